//! What leaves this phone for the live table. Nothing else does.

use super::link::{Link, Order, Signal};
use super::table::{Answer, Board, Foe, MapSoFar, Said, Slot, Table, VERSION};
use crate::app::App;
use crate::app::explore::players_chart;
use crate::app::sharing::books_of;
use crate::app::stage::Stage;
use crate::rules::{Entry, Kind, Reach, Sheet, Standing};
use crate::save::merge::{self, Part};
use crate::save::{Campaign, Record, Shelf, json};
use std::rc::Rc;

/// Rolls kept for a phone that has been away.
const MOST_SAID: usize = 40;

/// Foes and Rivals are the referee's alone.
pub fn is_shared(sheet: &Sheet) -> bool {
    !sheet.is_foe()
}

pub fn open_parts(record: &Record) -> Record {
    merge::for_sending(record, &[Part::Secrets, Part::Notes])
}

impl App {
    /// Connects to the table on screen, and says whether that is ready to be told things.
    pub(in crate::app) fn connect_to_table(&mut self) -> bool {
        let live = [self.campaign_on_screen(), self.store.local("campaign")];
        let live = live.into_iter().find_map(|id| Some((self.live_table(&id)?, id)));
        let to = live.map(|(table, id)| (id, table.relay, table.phone));
        if to != self.link.to {
            self.order(to.clone().map_or(Order::Leave(false), |(_, relay, phone)| Order::Join {
                address: relay.address,
                key: relay.key,
                phone,
            }));
            self.link = Link { to, ..Link::default() };
        }
        self.link.signal == Signal::Live
    }

    /// Tells the table whatever it lacks. It changes nothing on screen, so no tap waits for it.
    pub(in crate::app) fn tell_table(&mut self) {
        let to = self.link.to.clone().filter(|_| self.link.signal == Signal::Live);
        let Some((id, ..)) = to else { return };
        let Some((mut table, campaign)) = self.live_table(&id).zip(self.campaign(&id)) else {
            return;
        };
        let before = table.clone();
        self.send_sheets(&campaign, &mut table);
        if !self.has_joined(&id) {
            let mut books = books_of(self, &campaign);
            books.push(Shelf::Campaign.key(&id));
            self.send_records(&table, Slot::Books, &books);
            self.send_board(campaign, &mut table);
        }
        if !table.said.is_empty() {
            self.publish(&table, Slot::Said, &json(&table.said));
        }
        if table != before {
            self.keep_table(&id, &table);
        }
    }

    /// Who this phone is to the others.
    fn live_name(&self, table: &Table) -> String {
        let name = self.store.local("name").trim().replace('\n', " ");
        let Some((campaign, ..)) = self.link.to.as_ref().filter(|_| name.is_empty()) else {
            return name;
        };
        if !self.has_joined(campaign) {
            return "The referee".to_owned();
        }
        let own = table
            .known
            .iter()
            .filter(|id| !table.others.contains(id))
            .filter_map(|id| self.sheet(id));
        let mut own = own.filter(|sheet| sheet.kind == Kind::Character);
        own.next().map_or("A player".to_owned(), |sheet| {
            format!("{}'s player", sheet.name.replace('\n', " "))
        })
    }

    pub(super) fn publish(&mut self, table: &Table, slot: Slot, body: &str) {
        let text = format!("{VERSION}\n{}\n{body}", self.live_name(table));
        if self.link.swap(&table.phone, slot, &text) != text {
            self.order(Order::Publish(slot.word(), text));
        }
    }

    fn send_sheets(&mut self, campaign: &Campaign, table: &mut Table) {
        let mut keys = Vec::new();
        for id in &campaign.members {
            let key = Shelf::Sheet.key(id);
            let is_here = |record: &Record| {
                record
                    .sheet()
                    .is_some_and(|sheet| sheet.campaign == campaign.id && is_shared(sheet))
            };
            // The change that takes one from the table is the last to be told.
            let was_here = self.link.relayed(&key).is_some_and(is_here);
            if self.store.record(&key).is_some_and(|record| {
                is_here(&record) || (was_here && record.sheet().is_some_and(is_shared))
            }) {
                table.known.extend((!table.known.contains(id)).then(|| id.clone()));
                keys.push(key);
            }
        }
        self.send_records(table, Slot::Sheets, &keys);
    }

    /// The two halves of a gift go in one message, and so arrive together.
    fn send_records(&mut self, table: &Table, slot: Slot, keys: &[String]) {
        let mut has_news = false;
        for key in keys {
            let Some(record) = self.store.record(key) else { continue };
            if self.link.examined.get(key).is_some_and(|seen| Rc::ptr_eq(seen, &record)) {
                continue;
            }
            if self.link.learn(&open_parts(&record)) {
                has_news = true;
                self.link.carried.extend((!self.link.carried.contains(key)).then(|| key.clone()));
            }
            self.link.examined.insert(key.clone(), record);
        }
        if has_news {
            let is_its = |key: &&String| key.starts_with("sheet:") == (slot == Slot::Sheets);
            let carried =
                self.link.carried.iter().filter(is_its).filter_map(|key| self.link.relayed(key));
            self.publish(table, slot, &carried.map(Record::write).collect::<Vec<_>>().join("\n"));
        }
    }

    fn send_board(&mut self, campaign: Campaign, table: &mut Table) {
        let stage = self.stage(&campaign.game.clone(), Some(campaign));
        let (scene, expedition) = (&stage.scene, &stage.scene.expedition);
        let board = Board {
            round: scene.round,
            time: expedition.time(),
            party: scene.party().iter().map(|sheet| sheet.id.clone()).collect(),
            foes: scene.foes().into_iter().map(|foe| seen(self, &stage, foe)).collect(),
            ..table.board.clone()
        };
        table.attacks.retain(|_| !board.foes.is_empty());
        if board != table.board {
            table.board = Board { number: table.next_number(), ..board };
        }
        self.publish(table, Slot::Board, &json(&table.board));
        let visit = expedition.visit().map(|visit| (&visit.here, &visit.seen));
        let mapped = format!("{} {} {visit:?}", self.store.writing_changes(), expedition.adventure);
        if std::mem::replace(&mut self.link.mapped, mapped) != self.link.mapped {
            let map =
                MapSoFar { number: table.next_number(), chart: players_chart(self, expedition) };
            self.publish(table, Slot::Map, &json(&map));
        }
    }

    /// Tells the table of a roll, as far as it may be told.
    pub(in crate::app) fn announce(&mut self, campaign: &str, entry: &Entry) {
        let mut answers = self.answering.take();
        if let Some(Answer::Save { verdict, .. }) = &mut answers {
            verdict.clone_from(&entry.verdict);
        }
        let Some(table) = self.live_table(campaign) else { return };
        let is_secret = table.in_secret || entry.lines.iter().any(|line| line.secret);
        let text = match entry.reach {
            _ if is_secret || entry.rolls.is_empty() || !entry.rows.is_empty() => return,
            Reach::ThisPhone => return,
            Reach::Headline => [entry.title.as_str(), &entry.verdict].join(" · "),
            Reach::Table => entry.to_string(),
        };
        self.steps.told_to_the_table(&entry.title);
        self.say(campaign, table, Said { answers, ..Said::new(&text) });
    }

    /// Tells the table that a roll which it heard of is undone or redone.
    pub(in crate::app) fn announce_turned(&mut self, campaign: &str, turned: &str, title: &str) {
        if let Some(table) = self.live_table(campaign) {
            self.say(campaign, table, Said::new(&format!("{turned}: {title}")));
        }
    }

    pub(super) fn say(&mut self, campaign: &str, mut table: Table, said: Said) {
        let number = table.next_number();
        table.said.push(Said { number, ..said });
        table.said.drain(..table.said.len().saturating_sub(MOST_SAID));
        self.keep_table(campaign, &table);
    }
}

/// A foe by name and by what shows, with none of its numbers.
fn seen(app: &App, stage: &Stage, foe: &Sheet) -> Foe {
    let standing = stage.game.standing(foe, stage.rules());
    let is_hurt = |track: &String| match stage.game.rises(track) {
        true => foe.scores.get(track) > 0,
        false => foe.scores.get(track) < foe.scores.max(track),
    };
    let is_hurt = standing == Standing::Up
        && stage.game.glance(foe, stage.view(app)).tracks.iter().any(is_hurt);
    let words = [if is_hurt { "Hurt" } else { "" }, standing.unless_shown(foe)].map(str::to_owned);
    let mut looks = [&words[..], &foe.conditions].concat();
    looks.retain(|look| !look.is_empty() && !look.contains(|letter: char| letter.is_ascii_digit()));
    Foe { id: foe.id.clone(), name: foe.name.clone(), looks, is_up: standing.is_up() }
}
