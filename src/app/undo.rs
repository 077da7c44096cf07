//! Undo and Redo, for every kind of record. Each is a new change that reverses one made here, so
//! whatever has been merged in since is left alone.

use super::App;
use super::records::Batch;
use super::routes::split;
use super::steps::Step;
use crate::rules::{Played, Tone, refuse};
use crate::save::merge::{self, Revision};
use crate::save::{Change, Record, Shelf};

fn read(text: &Option<String>) -> Option<Record> {
    Record::read(text.as_ref()?).ok()
}

impl App {
    /// What is stored now under the keys of these changes.
    pub(super) fn before(&self, changes: &[Change]) -> Vec<Change> {
        changes.iter().map(|(key, _)| (key.clone(), self.store.text(key))).collect()
    }

    /// Makes a change that has been saved a step. One whose `what` starts with "typing" may
    /// join the last.
    pub(super) fn remember(&mut self, mut step: Step) {
        if !self.is_campaign(&step.campaign) {
            step.campaign = self.campaign_on_screen();
        }
        (step.route, step.time) = (self.route.clone(), self.device.now);
        self.steps.push(step, &self.store);
    }

    /// Adds a note to a log, as a step.
    pub(super) fn write_note(&mut self, campaign: &str, note: String) {
        self.remember(Step { note: Some(note.clone()), ..Step::new("writing a note") });
        self.log(campaign, &note, "");
        self.steps.fresh = false;
    }

    /// The id of the campaign that the page is about, or nothing.
    pub(super) fn campaign_on_screen(&self) -> String {
        let id = match split(&self.route) {
            ("sheet" | "edit", id) => {
                let record = self.store.record(&Shelf::Sheet.key(split(id).0));
                record.and_then(|record| Some(record.sheet()?.campaign.clone())).unwrap_or_default()
            }
            ("table", _) => self.store.local("campaign"),
            ("tool" | "copy" | "spares", _) => self.page_stage().campaign.id,
            _ => String::new(),
        };
        if self.is_campaign(&id) { id } else { String::new() }
    }

    /// The step that Undo would take back here, or that Redo would make again.
    pub(super) fn step(&self, undone: bool) -> Option<&Step> {
        // What these pages show is not on this phone yet.
        if matches!(split(&self.route).0, "c" | "file" | "scan") {
            return self.steps.next(undone, &self.route, &|_| false);
        }
        let on_screen = self.campaign_on_screen();
        let belongs = |step: &Step| {
            step.campaign == on_screen
                || (on_screen.is_empty() && !self.is_campaign(&step.campaign))
        };
        self.steps.next(undone, &self.route, &belongs)
    }

    pub(super) fn undo(&mut self) -> Played {
        self.turn(false, ["undo", "Undone"])
    }

    pub(super) fn redo(&mut self) -> Played {
        self.turn(true, ["redo", "Redone"])
    }

    fn turn(&mut self, undone: bool, [verb, done]: [&str; 2]) -> Played {
        let Some(step) = self.step(undone).cloned() else {
            return refuse(&format!("There is nothing to {verb}."));
        };
        let (from, to) =
            if undone { (&step.before, &step.after) } else { (&step.after, &step.before) };
        let what = &step.what;
        let Some(batch) = self.replayed(from, to, step.whole) else {
            self.steps.drop(step.number, &self.store);
            return refuse(&format!("Cannot {verb} {what}: it has been changed elsewhere since."));
        };
        let changes = self.changes(Batch { steps: step.steps, ..batch });
        self.store.commit(changes);
        self.steps.turn(step.number, &self.store);
        // Show what has come back, and leave a page that has just ceased to be.
        if step.route != self.route {
            self.go(&step.route);
        }
        self.load_drafts();
        let told = format!("{done}: {what}");
        match (&step.log, &step.note) {
            (Some(log), Some(note)) if !undone => self.strike_out(log, note),
            (Some(log), note) => self.log(log, note.as_ref().unwrap_or(&told), ""),
            (None, _) => {}
        }
        if let Some(log) = step.log.as_ref().filter(|_| !step.tells.is_empty()) {
            self.retell(log, &step.tells, undone);
        }
        if let Some(title) = &step.told_as {
            self.announce_turned(&step.campaign, done, title);
        }
        self.tell(Tone::Plain, &told);
        Ok(())
    }

    /// What makes the change from one state to another again, unless a later change is in its
    /// way. With `whole`, the earlier copy comes back with its history.
    pub(super) fn replayed(&self, from: &[Change], to: &[Change], whole: bool) -> Option<Batch> {
        let mut batch = Batch::default();
        for ((key, from), (_, to)) in from.iter().zip(to) {
            let now = self.store.text(key);
            match [from, to, &now].map(read) {
                [Some(from), Some(to), Some(now)] if !whole && merge::are_related(&from, &now) => {
                    batch.revised.push(merge::replay(&from, &to, &now)?);
                }
                [old, new, held] => {
                    let is_as_left =
                        old.zip(held).map_or(*from == now, |(old, held)| old.body == held.body);
                    is_as_left.then_some(())?;
                    match new.filter(|new| new.body.key() == *key) {
                        Some(new) => batch.revised.push(Revision::of(new.without_pen())),
                        None => batch.also.push((key.clone(), to.clone())),
                    }
                }
            }
        }
        Some(batch)
    }
}
