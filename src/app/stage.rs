//! Gathers the game, campaign and sheets that a page is about.

use super::App;
use super::routes::split;
use super::written_tables::{called_by, helpers, in_play, tables_of};
use crate::content::{Row, Table, fold};
use crate::rules::{Expedition, Game, Kind, Rulebook, Scene, Sheet, View};
use crate::save::{Campaign, Shelf, Writing};
use std::rc::Rc;

/// The id of the table that holds the log and timers of whatever has no campaign.
pub const LOOSE: &str = "loose";
/// The game whose journeys and ships any campaign may use.
pub const TRAVELS: &str = "travellers-tales";

pub struct Stage {
    pub game: Rc<dyn Game>,
    pub campaign: Campaign,
    pub scene: Scene,
    tables: Rc<Vec<Table>>,
}

/// The table copies that were last read. Every tap needs them twice: to play, and to draw.
#[derive(Default)]
pub struct Copies {
    key: String,
    tables: Rc<Vec<Table>>,
}

impl Stage {
    pub fn rules(&self) -> Rulebook<'_> {
        Rulebook {
            book: self.game.book().document(),
            chosen: &self.campaign.options,
            tables: &self.tables,
        }
    }

    pub fn view<'a>(&'a self, app: &'a App) -> View<'a> {
        View { rules: self.rules(), scene: &self.scene, drafts: app.drafts() }
    }

    pub fn is_loose(&self) -> bool {
        self.campaign.id == LOOSE
    }
}

impl App {
    /// The campaign on the referee's table.
    pub fn current_campaign(&self) -> Option<Campaign> {
        self.campaign(&self.store.local("campaign"))
    }

    /// A game as played in a campaign, or on its defaults with nobody at the table.
    pub fn stage(&self, game: &str, campaign: Option<Campaign>) -> Stage {
        let loose = || Campaign { id: LOOSE.to_owned(), ..Campaign::default() };
        let campaign = campaign.or_else(|| self.campaign(LOOSE)).unwrap_or_else(loose);
        let members = campaign.members.iter().filter_map(|id| self.sheet(id));
        let scene = Scene {
            sheets: members.filter(|sheet| sheet.campaign == campaign.id).collect(),
            round: campaign.round.into(),
            timers: campaign.timers.clone(),
            memo: campaign.memo.clone(),
            expedition: campaign.expedition.clone(),
            stamp: String::new(),
        };
        let game = self.game(game);
        let rest = (!campaign.tables.is_empty()).then(|| self.parts.need_rest().ok()).flatten();
        let tables =
            rest.map(|rest| rest.copies(self, &*game, &campaign.tables)).unwrap_or_default();
        Stage { tables, game, campaign, scene }
    }

    /// The user's copies of a game's tables, read again only when a table or hack has changed.
    pub(super) fn copies(&self, game: &dyn Game, ids: &[String]) -> Rc<Vec<Table>> {
        let key = format!("{} {} {}", self.store.writing_changes(), game.card().id, ids.join(" "));
        if self.copies.borrow().key != key {
            let copies = ids.iter().filter_map(|id| self.writing(Shelf::Table, id));
            let copies: Vec<Writing> = copies.filter(|copy| copy.game == game.card().id).collect();
            let called = copies.iter().flat_map(|copy| helpers(self, copy));
            let tables = copies.iter().flat_map(in_play).chain(called);
            self.copies.replace(Copies { key, tables: Rc::new(tables.collect()) });
        }
        self.copies.borrow().tables.clone()
    }

    /// The adventure's tables, and those of the user's that are pinned or checked, before the rest.
    pub(super) fn with_tables_at_hand(&self, stage: &Stage) -> Rc<Vec<Table>> {
        let Expedition { adventure, pins, checks, .. } = &stage.campaign.expedition;
        if adventure.is_empty() && pins.is_empty() && checks.is_empty() {
            return stage.tables.clone();
        }
        let (changes, campaign) = (self.store.writing_changes(), &stage.campaign);
        let key = format!(
            "{changes} {adventure} {pins:?} {checks:?} {} {:?}",
            campaign.game, campaign.tables
        );
        if self.at_hand.borrow().key != key {
            let opened = self.adventure(adventure).and_then(Result::ok);
            let mut tables =
                opened.map(|opened| opened.adventure.tables.clone()).unwrap_or_default();
            tables.extend(stage.tables.iter().cloned());
            let is_wanted = |own: &Writing| {
                let is_checked =
                    |check: &String| fold(check).ends_with(&format!(" on {}", fold(&own.name)));
                own.game.is_empty() && (pins.contains(&own.name) || checks.iter().any(is_checked))
            };
            for own in self.writings(Shelf::Table).into_iter().filter(is_wanted) {
                let mut read = tables_of(&own);
                // A set of columns is pinned by the set's name, and rolls them all.
                if read.iter().all(|table| table.name != own.name) {
                    let calls: Vec<String> =
                        read.iter().map(|table| format!("[[{}]]", table.name)).collect();
                    let rows = vec![Row { from: 1, to: 1, text: calls.join(" · ") }];
                    read.push(Table {
                        name: own.name.clone(),
                        dice: "1".to_owned(),
                        rows,
                        ..Table::default()
                    });
                }
                tables.extend(
                    read.into_iter().chain(called_by(self, &own).iter().flat_map(tables_of)),
                );
            }
            self.at_hand.replace(Copies { key, tables: Rc::new(tables) });
        }
        self.at_hand.borrow().tables.clone()
    }

    /// A game in the current campaign, if that plays it.
    pub fn stage_of_game(&self, game: &str) -> Stage {
        let plays = |campaign: &Campaign| campaign.game == game || game == TRAVELS;
        self.stage(game, self.current_campaign().filter(plays))
    }

    /// A sheet among its campaign's, or alone. It need not be saved: a link's preview is not.
    pub fn stage_of_sheet(&self, sheet: &Sheet) -> Stage {
        let mut stage = self.stage(&sheet.game, self.campaign(&sheet.campaign));
        if sheet.kind == Kind::Ship {
            self.seat_the_unattached(&mut stage);
            self.leave_the_fallen_ashore(&mut stage);
        } else if stage.is_loose() {
            // With no campaign, a master and their Lackeys still go about together.
            let tied = sheet.ties.iter().filter_map(|(_, id)| self.sheet(id));
            let bound = |other: &Sheet| other.serves(sheet) || sheet.serves(other);
            stage.scene.sheets = tied
                .filter(|other| bound(other) && self.campaign(&other.campaign).is_none())
                .collect();
        }
        match stage.scene.sheet_mut(&sheet.id) {
            Ok(seated) => seated.clone_from(sheet),
            Err(_) => stage.scene.sheets.push(sheet.clone()),
        }
        stage
    }

    /// A ship's rules cannot tell who is on their feet: only each character's own game can.
    fn leave_the_fallen_ashore(&self, stage: &mut Stage) {
        stage.scene.sheets.retain(|sheet| {
            let game = self.game(&sheet.game);
            let rules = Rulebook {
                chosen: &stage.campaign.options,
                ..Rulebook::of(game.book().document())
            };
            sheet.kind != Kind::Character || game.standing(sheet, rules).is_up()
        });
    }

    /// The sheets with no campaign that name this one. It reads every sheet, so play never asks.
    pub fn unattached_naming(&self, named: &Sheet) -> Vec<Sheet> {
        let records = self.store.records("sheet:");
        let sheets = records.iter().filter_map(|record| record.sheet());
        let names = |sheet: &&Sheet| {
            (sheet.kind == Kind::Ship && sheet.names(named) || sheet.serves(named))
                && self.campaign(&sheet.campaign).is_none()
        };
        sheets.filter(names).cloned().collect()
    }

    /// With no campaign, a tool may still hand things to any character who has none.
    fn seat_the_unattached(&self, stage: &mut Stage) {
        if stage.is_loose() {
            let records = self.store.records("sheet:");
            let sheets = records.iter().rev().filter_map(|record| record.sheet());
            let free = |sheet: &&Sheet| {
                matches!(sheet.kind, Kind::Character | Kind::Ship)
                    && self.campaign(&sheet.campaign).is_none()
            };
            stage.scene.sheets = sheets.filter(free).cloned().collect();
        }
    }

    /// What the page is about.
    pub fn page_stage(&self) -> Stage {
        let (first, rest) = split(&self.route);
        let (second, rest) = split(rest);
        match (first, self.current_campaign()) {
            ("sheet" | "edit", _) if let Some(sheet) = self.sheet(second) => {
                let mut stage = self.stage_of_sheet(&sheet);
                // A new name has to reach whatever holds the old one.
                if first == "edit" && stage.is_loose() {
                    let mut others = self.unattached_naming(&sheet);
                    others.retain(|other| stage.scene.sheet(&other.id).is_err());
                    stage.scene.sheets.extend(others);
                }
                stage
            }
            ("tool", current) => {
                let anyone = self.game(second).card().hero.is_empty();
                let campaign = match self.sheet(split(rest).1) {
                    Some(sheet) => self.campaign(&sheet.campaign),
                    None => current.filter(|campaign| anyone || campaign.game == second),
                };
                let mut stage = self.stage(second, campaign);
                self.seat_the_unattached(&mut stage);
                stage
            }
            ("copy", _) => {
                self.stage(second, self.campaign(rest).filter(|campaign| campaign.game == second))
            }
            ("rules" | "spares", _) => self.stage_of_game(second),
            ("table", Some(campaign)) => {
                let mut stage = self.stage(&campaign.game.clone(), Some(campaign));
                if matches!(second, "" | "explore")
                    && let Ok(rest) = self.parts.need_rest()
                {
                    stage.tables = rest.tables_at_hand(self, &stage);
                }
                stage
            }
            _ => self.stage("", None),
        }
    }
}
