//! Gathers the game, campaign and sheets that a page is about, and plays actions on them.

use super::App;
use super::question::Roller;
use super::records::Batch;
use super::routes::split;
use crate::content::{Document, Table};
use crate::rules::{Action, Entry, Game, Kind, Played, Rulebook, Scene, Sheet, View, play};
use crate::save::{Body, Campaign, Paper, Shelf};
use std::rc::Rc;

/// The id of the table that holds the log and timers of whatever has no campaign.
pub const LOOSE: &str = "loose";

pub struct Stage {
    pub game: Rc<dyn Game>,
    pub campaign: Campaign,
    pub scene: Scene,
    tables: Vec<Table>,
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
            stamp: String::new(),
        };
        let copies = campaign.tables.iter().filter_map(|id| self.paper(Shelf::Table, id));
        let mut papers: Vec<Paper> = copies.filter(|copy| copy.game == game).collect();
        // The tables that a copy calls come along, unless the book answers to that name.
        let game = self.game(game);
        for copy in papers.clone().iter().filter(|copy| copy.text.contains("[[")) {
            let called = super::tables::called_by(self, copy).into_iter();
            papers
                .extend(called.filter(|paper| game.book().document().table(&paper.name).is_none()));
        }
        let tables = papers.iter().flat_map(|paper| Document::read(&paper.text).tables).collect();
        Stage { game, campaign, scene, tables }
    }

    /// A game in the current campaign, if that plays it.
    pub fn stage_of_game(&self, game: &str) -> Stage {
        self.stage(game, self.current_campaign().filter(|campaign| campaign.game == game))
    }

    /// A sheet among its campaign's, or alone. It need not be saved: a link's preview is not.
    pub fn stage_of_sheet(&self, sheet: &Sheet) -> Stage {
        let mut stage = self.stage(&sheet.game, self.campaign(&sheet.campaign));
        if sheet.kind == Kind::Ship {
            self.seat_the_unattached(&mut stage);
        }
        match stage.scene.sheet_mut(&sheet.id) {
            Ok(seated) => seated.clone_from(sheet),
            Err(_) => stage.scene.sheets.push(sheet.clone()),
        }
        stage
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
                self.stage_of_sheet(&sheet)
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
            ("rules" | "spares", _) => self.stage_of_game(second),
            ("table", Some(campaign)) => self.stage(&campaign.game.clone(), Some(campaign)),
            _ => self.stage("", None),
        }
    }

    /// Plays a game's verb, or an `edit.` or `referee.` one.
    pub(super) fn play(&mut self, action: &Action) -> Played {
        let mut stage = self.page_stage();
        if let Some(sheet) = self.sheet(&action.who) {
            let foreign = action.verb.starts_with("edit.") && sheet.game != stage.game.card().id;
            if foreign || stage.scene.sheet(&sheet.id).is_err() {
                stage = self.stage_of_sheet(&sheet);
            }
        }
        let roller = match action.verb.as_str() {
            "edit.pick" => Roller::Picker,
            "referee.add-foes" => Roller::App,
            _ => Roller::Player,
        };
        let mut scene = Scene { stamp: self.fresh_id(), ..std::mem::take(&mut stage.scene) };
        let seated: Vec<String> = scene.sheets.iter().map(|sheet| sheet.id.clone()).collect();
        let entry =
            self.roll(stage.rules(), roller, &mut |at| play(&*stage.game, &mut scene, action, at))?;
        let what = match (entry.is_silent(), action.verb.strip_prefix("edit.")) {
            (true, Some(field)) => format!("typing the {field}"),
            (true, None) => "the last change".to_owned(),
            _ => summary(&entry),
        };
        self.save_scene(&what, &stage, seated, scene);
        self.show(&stage.campaign.id, entry);
        Ok(())
    }

    /// Saves whatever differs from storage, and removes those of `seated` who have left.
    fn save_scene(&mut self, what: &str, stage: &Stage, mut seated: Vec<String>, scene: Scene) {
        let mut batch = Batch::default();
        let mut campaign = Campaign {
            round: scene.round as i32,
            timers: scene.timers,
            memo: scene.memo,
            ..stage.campaign.clone()
        };
        for mut sheet in scene.sheets {
            if let Some(place) = seated.iter().position(|id| *id == sheet.id) {
                seated.remove(place);
            } else if !stage.is_loose() {
                sheet.campaign.clone_from(&campaign.id);
            }
            let stored = self.store.record(&Shelf::Sheet.key(&sheet.id));
            if stored.as_ref().and_then(|record| record.sheet()) != Some(&sheet) {
                batch.put.push(self.stamp(Body::Sheet(sheet)));
            }
        }
        for gone in seated.iter().filter_map(|id| self.sheet(id)) {
            let keys = if gone.kind == Kind::Foe { &mut batch.purge } else { &mut batch.bin };
            keys.push(Shelf::Sheet.key(&gone.id));
            campaign.members.retain(|id| *id != gone.id);
        }
        if campaign != stage.campaign {
            batch.put.push(self.stamp(Body::Campaign(campaign)));
        }
        self.save_batch(what, batch);
    }

    /// Shows a result and adds it to a campaign's log.
    pub fn show(&mut self, campaign: &str, mut entry: Entry) {
        if let Some(route) = entry.go.take() {
            self.go(&route);
        }
        for (key, value) in std::mem::take(&mut entry.drafts) {
            self.set_draft(&key, &value);
        }
        if entry.is_silent() {
            self.history.fresh = false;
        } else {
            self.log(campaign, &entry.to_string(), &entry.working(true));
            self.result = Some(entry);
        }
    }
}

/// A few words by which to know a step.
fn summary(entry: &Entry) -> String {
    let outcome =
        if entry.verdict.is_empty() { entry.working(false) } else { entry.verdict.clone() };
    crate::rules::text::joined(vec![entry.title.clone(), outcome.chars().take(80).collect()], " · ")
}
