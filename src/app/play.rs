//! Plays an action on the page's stage, then saves and shows what came of it.

use super::App;
use super::question::Roller;
use super::records::Batch;
use super::stage::Stage;
use crate::mechanics::explore::Explore;
use crate::mechanics::inventory::Inventory;
use crate::mechanics::play;
use crate::rules::{Action, Edit, Entry, Kind, Played, Reach, Referee, Scene, Sheet, Verb};
use crate::save::{Body, Campaign, LogLine, Shelf};

impl App {
    /// Plays a game's verb, an [`Edit`] or the [`Referee`]'s.
    pub(super) fn play(&mut self, action: &Action) -> Played {
        let (mut stage, edit) = (self.page_stage(), Edit::of(action));
        if let Some(sheet) = self.sheet(&action.who) {
            let foreign = edit.is_some() && sheet.game != stage.game.card().id;
            if foreign || stage.scene.sheet(&sheet.id).is_err() {
                stage = self.stage_of_sheet(&sheet);
            }
        }
        // Saving a change to a sheet asks its own game how it adds up.
        if self.parts.rest.is_none() {
            stage.scene.sheets.iter().for_each(|sheet| _ = self.game(&sheet.game));
        }
        let roller = match (&edit, Referee::of(action)) {
            (Some(Edit::Pick { .. }), _) => Roller::Picker,
            (_, Some(Referee::AddFoes { .. })) => Roller::App,
            _ => Roller::Player,
        };
        let reach = self.reach_of(&stage, action);
        let mut scene = Scene { stamp: self.fresh_id(), ..std::mem::take(&mut stage.scene) };
        let seated: Vec<String> = scene.sheets.iter().map(|sheet| sheet.id.clone()).collect();
        let mut entry = self
            .roll(stage.rules(), roller, &mut |ctx| play(&*stage.game, &mut scene, action, ctx))?;
        // A table that a character rolls tells of them, and not of what they meet.
        entry.rows.retain(|_| action.who.is_empty());
        entry.reach = reach;
        let steps = self.is_step || !is_by_hand(action);
        let what = if entry.is_silent() { unspoken(edit).to_owned() } else { summary(&entry) };
        let batch = self.scene_batch(&stage, seated, scene);
        self.save_batch(&what, Batch { steps, ..batch });
        self.show(&stage.campaign.id, entry);
        Ok(())
    }

    /// Who may hear of an action at a live table. In doubt, fewer do.
    fn reach_of(&self, stage: &Stage, action: &Action) -> Reach {
        let is_own_affair = Edit::of(action).is_some() || Explore::of(action).is_some();
        let is_behind_screen = action.who.is_empty()
            && match Referee::of(action) {
                Some(Referee::Table { .. } | Referee::AddFoes { .. }) => true,
                // Beside the fight, these are the dice in a place's text and its lights.
                Some(Referee::Roll { .. } | Referee::Timer { .. }) if self.shows_spread() => true,
                _ => self.route == super::explore::ROUTE && !self.shows_spread(),
            };
        let is_at_fight = self.route == "table" || self.shows_spread();
        let is_foes = stage.scene.sheet(&action.who).is_ok_and(Sheet::is_foe);
        match stage.scene.foes().is_empty() {
            _ if is_own_affair || is_behind_screen || (is_foes && !is_at_fight) => Reach::ThisPhone,
            true => Reach::Table,
            false => Reach::Headline,
        }
    }

    /// Whatever differs from storage, and the removal of those of `seated` who have left.
    fn scene_batch(&self, stage: &Stage, mut seated: Vec<String>, scene: Scene) -> Batch {
        let mut batch = Batch::default();
        let mut campaign = Campaign {
            round: scene.round as i32,
            timers: scene.timers,
            memo: scene.memo,
            expedition: scene.expedition,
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
            let unwritten = gone.kind == Kind::Foe && gone.notes.trim().is_empty();
            let keys = if unwritten { &mut batch.purge } else { &mut batch.bin };
            keys.push(Shelf::Sheet.key(&gone.id));
            campaign.members.retain(|id| *id != gone.id);
        }
        if campaign != stage.campaign {
            batch.put.push(self.stamp(Body::Campaign(campaign)));
        }
        batch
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
            self.steps.fresh = false;
        } else {
            if let Some(rest) = self.parts.rest {
                rest.follow_up(self, campaign, &mut entry);
            }
            let (text, secret, tells) =
                (entry.to_string(), entry.working(true), entry.tells.clone());
            self.log_own(campaign, LogLine { text, secret, tells, ..LogLine::default() });
            self.result = Some(entry);
        }
    }
}

/// Whether it sets numbers outright, where a rule would add to them.
fn is_by_hand(action: &Action) -> bool {
    let is_count = matches!(Inventory::of(action), Some(Inventory::Left { .. }));
    is_count || Edit::of(action).is_some_and(|edit| !matches!(edit, Edit::GiveCoins { .. }))
}

/// What to call a step that has no result to show.
fn unspoken(edit: Option<Edit>) -> &'static str {
    match edit {
        Some(Edit::Name { .. }) => "typing the name",
        Some(Edit::Player { .. }) => "typing the player",
        Some(Edit::Notes { .. }) => "typing the notes",
        Some(Edit::Fact { .. }) => "typing the fact",
        Some(Edit::Item { .. }) => "typing the item",
        _ => "the last change",
    }
}

/// A few words by which to know a step.
fn summary(entry: &Entry) -> String {
    let outcome =
        if entry.verdict.is_empty() { entry.working(false) } else { entry.verdict.clone() };
    crate::rules::text::joined(vec![entry.title.clone(), outcome.chars().take(80).collect()], " · ")
}
