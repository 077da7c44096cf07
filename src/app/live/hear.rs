//! What arrives from the live table. A message that is stale or malformed changes nothing.

use super::attack::SENT;
use super::link::{Link, Signal, two_lines_and_the_rest};
use super::send::{is_shared, open_parts};
use super::table::{Answer, Board, MapSoFar, Said, Slot, Table, VERSION, map_setting};
use crate::app::App;
use crate::app::records::Batch;
use crate::app::sharing::in_words;
use crate::app::verbs::Live;
use crate::content::shortened;
use crate::rules::{Kind, Tone, Verb};
use crate::save::merge::{self, Apart, Revision};
use crate::save::{Body, LogLine, Record, Shelf, link};

const MOST_PHONES: usize = 200;
const MOST_SHEETS: usize = 300;
const MOST_WAITING: usize = 20;
const MOST_FOES: usize = 200;

impl App {
    pub(in crate::app) fn hear_relay(&mut self, relayed: &str) {
        let Some([slot, phone, text]) = two_lines_and_the_rest(relayed) else { return };
        let Some((campaign, ..)) = self.link.to.clone() else { return };
        match (slot, text) {
            ("signal", "catching-up") => {
                self.link = Link {
                    to: self.link.to.take(),
                    awaited: self.link.awaited.take(),
                    ..Link::default()
                }
            }
            ("signal", "live") => self.link.signal = Signal::Live,
            ("signal", "too-large") => {
                "A hack or table is too large for the relay. Send it as a file."
                    .clone_into(&mut self.link.trouble);
            }
            ("signal", fault) => self.link.signal = Signal::Offline(fault.to_owned()),
            _ => _ = self.hear_from(&campaign, phone, slot, text),
        }
    }

    fn hear_from(&mut self, campaign: &str, phone: &str, slot: &str, text: &str) -> Option<()> {
        let (slot, mut table) = (Slot::read(slot)?, self.live_table(campaign)?);
        let [version, from, body] = two_lines_and_the_rest(text)?;
        if version != VERSION.to_string() {
            "A phone at this table has another version of Hackpack. Update both."
                .clone_into(&mut self.link.trouble);
            return None;
        }
        (self.link.texts.len() < 6 * MOST_PHONES).then_some(())?;
        let (last, from) = (self.link.swap(phone, slot, text), &LogLine::signed(from));
        (last != text).then_some(())?;
        let (before, is_player) = (table.clone(), self.has_joined(campaign));
        match slot {
            Slot::Sheets | Slot::Books => {
                let fresh: Vec<&str> = body
                    .split('\n')
                    .filter(|line| !last.split('\n').any(|old| old == *line))
                    .collect();
                let records = link::read_records(&fresh).ok()?;
                let is_own = phone == table.phone;
                self.hear_records(campaign, &mut table, records, from, is_own);
            }
            Slot::Said if phone != table.phone => {
                self.hear_said(campaign, &mut table, serde_json::from_str(body).ok()?, phone, from);
            }
            Slot::Board if is_player => {
                let board: Board = serde_json::from_str(body).ok()?;
                (board.number > table.board.number && board.foes.len() <= MOST_FOES)
                    .then_some(())?;
                table.board = board;
            }
            Slot::Map if is_player => {
                let number =
                    |text: &str| serde_json::from_str::<MapSoFar>(text).ok().map(|map| map.number);
                (number(body) > number(&self.store.local(&map_setting(campaign)))).then_some(())?;
                self.store.set_local(&map_setting(campaign), body);
            }
            Slot::End if is_player => {
                self.forget_table(campaign);
                let why = match body {
                    "key" => {
                        "The referee has changed the live table's key. Scan the new invitation to go on."
                    }
                    _ => {
                        "The referee has ended the live table. Your characters stay on this phone."
                    }
                };
                self.interrupt(Tone::Warning, why);
            }
            _ => {}
        }
        if table != before {
            self.keep_table(campaign, &table);
        }
        Some(())
    }

    fn hear_said(
        &mut self,
        campaign: &str,
        table: &mut Table,
        said: Vec<Said>,
        phone: &str,
        from: &str,
    ) {
        let last = table
            .heard
            .extract_if(.., |(own, _)| own == phone)
            .next()
            .map_or(0, |(_, number)| number);
        table
            .heard
            .push((phone.to_owned(), said.iter().map(|said| said.number).fold(last, u64::max)));
        for said in said.into_iter().filter(|said| said.number > last).take(100) {
            let Said { text, .. } = Said::new(&said.text);
            self.log_heard(campaign, &text, from);
            if let Some(Answer::Save { asked, sheet, verdict }) = &said.answers
                && table.board.save.as_ref().is_some_and(|(number, _)| number == asked)
                && table.board.party.contains(sheet)
            {
                table.verdicts.retain(|(own, _)| own != sheet);
                table.verdicts.push((sheet.clone(), shortened(verdict, 60)));
            }
            let is_awaited = said.answers.is_some() && said.answers == self.link.awaited;
            if is_awaited && let Some(sent) = self.result.take_if(|shown| shown.verdict == SENT) {
                self.interrupt(Tone::Strong, &format!("{}.", text.trim_end_matches('.')));
                let news = sent.lines.into_iter().skip(1);
                self.result.get_or_insert_default().lines.extend(news);
            }
            let Some(attack) = said.attack.filter(|_| !self.has_joined(campaign)) else { continue };
            if table.attacks.len() < MOST_WAITING {
                let apply = Live::Apply { label: attack.label.clone() }.action();
                table.attacks.push(attack);
                // The Fight tab lists it.
                if self.route != "table" && self.pending.is_none() {
                    self.interrupt(Tone::Plain, &text);
                    self.offer("Apply it", apply);
                }
            }
        }
    }

    /// Shows news, which is no step of this phone's to undo.
    fn interrupt(&mut self, tone: Tone, text: &str) {
        self.tell(tone, text);
        self.steps.fresh = false;
    }

    fn log_heard(&mut self, campaign: &str, text: &str, from: &str) {
        self.log_line(
            campaign,
            LogLine { text: text.to_owned(), by: from.to_owned(), ..LogLine::default() },
        );
    }

    /// Whether the table may write this: its own sheets and, on a player's phone, the referee's books.
    fn is_the_tables(&self, campaign: &str, table: &Table, sent: &Record) -> bool {
        let mine = self.store.record(&sent.body.key());
        match (&sent.body, mine.as_ref().and_then(|mine| mine.sheet())) {
            (Body::Sheet(sheet), Some(mine)) => {
                is_shared(sheet)
                    && is_shared(mine)
                    && [&sheet.campaign, &mine.campaign].contains(&&campaign.to_owned())
            }
            (Body::Sheet(sheet), None) => {
                let is_new = !table.known.contains(&sheet.id) && table.known.len() < MOST_SHEETS;
                is_shared(sheet) && sheet.campaign == campaign && is_new
            }
            _ if !self.has_joined(campaign) => false,
            (Body::Campaign(own), _) => own.id == campaign,
            (Body::Writing(writing), _) => match writing.shelf {
                Shelf::Hack => self.campaign(campaign).is_some_and(|own| own.game == writing.id),
                shelf => shelf == Shelf::Table,
            },
            (Body::Log(_), _) => false,
        }
    }

    fn hear_records(
        &mut self,
        campaign: &str,
        table: &mut Table,
        records: Vec<Record>,
        from: &str,
        is_own: bool,
    ) {
        let mut arrived: Vec<Record> = Vec::new();
        for sent in records.iter().map(open_parts) {
            let key = sent.body.key();
            self.store.forget(Some(&key));
            self.link.learn(&sent);
            self.link
                .carried
                .extend((is_own && !self.link.carried.contains(&key)).then(|| key.clone()));
            if !self.is_the_tables(campaign, table, &sent) {
                continue;
            }
            let Some(mine) = self.store.record(&key) else {
                if let Some(sheet) = sent.sheet() {
                    table.known.push(sheet.id.clone());
                    let is_anothers = sheet.kind == Kind::Character && self.has_joined(campaign);
                    table.others.extend(is_anothers.then(|| sheet.id.clone()));
                }
                arrived.push(sent);
                continue;
            };
            // If another tab has overwritten a change of mine, the relay knows more of my pen than I do.
            let again = |_: Apart| merge::merge(&Record::clone(&mine).without_pen(), &sent);
            match merge::merge(&mine, &sent).or_else(again) {
                Ok(merged) if merged.history == mine.history && merged.body == mine.body => {}
                Ok(merged) => arrived.push(merged),
                Err(_) => {
                    let name = mine.body.name();
                    self.link.trouble = format!(
                        "{from} has a copy of {name} that cannot be merged with this one. Send it by link, once, and choose."
                    );
                }
            }
        }
        if !arrived.is_empty() {
            self.store_heard(campaign, table, arrived, from);
        }
    }

    fn store_heard(&mut self, campaign: &str, table: &Table, mut arrived: Vec<Record>, from: &str) {
        arrived.iter_mut().for_each(|record| record.changed = self.device.now);
        let members = self.campaign(campaign).unwrap_or_default().members;
        let rest = members.iter().filter(|id| arrived.iter().all(|record| record.body.id() != *id));
        let rest: Vec<_> = rest.filter_map(|id| self.store.record(&Shelf::Sheet.key(id))).collect();
        let all: Vec<&Record> = arrived.iter().chain(rest.iter().map(|record| &**record)).collect();
        let (mut revised, doubles) = merge::single_out(&all);
        arrived.retain(|record| revised.iter().all(|one| one.body.key() != record.body.key()));
        revised.extend(arrived.into_iter().map(Revision::of));

        let (mut lines, mut mine) = (Vec::new(), Vec::new());
        for Revision { body, .. } in &revised {
            let line = match self.store.record(&body.key()) {
                Some(before) if before.body == *body || before.body.name() != body.name() => {
                    continue;
                }
                Some(before) => format!("{}: {}.", body.name(), in_words(self, &before.body, body)),
                None => format!("{} arrives.", body.name()),
            };
            let is_mine = matches!(body, Body::Sheet(sheet) if sheet.kind == Kind::Character && !table.others.contains(&sheet.id));
            mine.extend((is_mine && self.has_joined(campaign)).then(|| line.clone()));
            lines.push(line);
        }
        lines.extend(
            doubles
                .iter()
                .map(|one| format!("{} is with {}, not {}.", one.line, one.keeper, one.loser)),
        );
        let changes = self.changes(Batch { revised, ..Batch::default() });
        self.store.commit(changes);
        lines.iter().for_each(|line| self.log_heard(campaign, line, from));
        if !mine.is_empty() && self.pending.is_none() {
            self.show_news(from, mine.join(" "));
        }
    }

    /// A blow may change its striker's sheet, and that arrives before the answer to it.
    fn show_news(&mut self, from: &str, text: String) {
        match self.result.as_mut().filter(|shown| shown.verdict == SENT) {
            Some(sent) => sent.lines.push(crate::rules::Said { text, secret: false }),
            None => {
                self.interrupt(Tone::Plain, &text);
                from.clone_into(&mut self.result.get_or_insert_default().title);
            }
        }
    }
}
