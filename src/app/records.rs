//! Saving, deleting and undoing, for every kind of record.

use super::App;
use crate::rules::{Played, Sheet, Tone, kit, refuse};
use crate::save::{Body, Campaign, Change, Paper, Record, Shelf};

/// Steps that can be undone.
const STEPS: usize = 100;

struct Step {
    what: String,
    before: Vec<Change>,
    after: Vec<Change>,
    /// Where it was done.
    route: String,
    /// The log that told of it, and so must tell of its undoing.
    log: Option<String>,
}

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    /// Whether the last step is the one whose result is showing.
    pub fresh: bool,
}

impl History {
    pub fn last(&self) -> Option<&str> {
        self.steps.last().map(|step| step.what.as_str())
    }

    /// Notes that this campaign's log has told of the step just taken.
    pub fn logged_in(&mut self, campaign: &str) {
        if let Some(step) = self.steps.last_mut().filter(|_| self.fresh) {
            step.log = Some(campaign.to_owned());
        }
    }
}

/// Changes that happen together and are undone together.
#[derive(Default)]
pub struct Batch {
    pub put: Vec<Record>,
    /// Keys to move to the bin.
    pub bin: Vec<String>,
    /// Keys to remove outright.
    pub purge: Vec<String>,
}

impl App {
    pub fn sheet(&self, id: &str) -> Option<Sheet> {
        self.store.record(&Shelf::Sheet.key(id))?.sheet().cloned()
    }

    pub fn campaign(&self, id: &str) -> Option<Campaign> {
        self.store.record(&Shelf::Campaign.key(id))?.campaign().cloned()
    }

    pub fn paper(&self, shelf: Shelf, id: &str) -> Option<Paper> {
        self.store.record(&shelf.key(id))?.paper().cloned()
    }

    /// A shelf's papers, the latest changed first.
    pub fn papers(&self, shelf: Shelf) -> Vec<Paper> {
        self.store
            .records(&shelf.key(""))
            .iter()
            .filter_map(|record| record.paper().cloned())
            .collect()
    }

    /// How old a copy is: `3 days ago`.
    pub fn ago(&self, changed: i64) -> String {
        let seconds = self.device.now.saturating_sub(changed);
        let units = [(86_400, "day"), (3600, "hour"), (60, "minute")];
        match units.into_iter().find(|&(length, _)| seconds >= length) {
            Some((length, unit)) => format!("{} ago", kit::count(seconds / length, unit)),
            None => "just now".to_owned(),
        }
    }

    /// A record changed just now.
    pub fn stamp(&self, body: Body) -> Record {
        Record::new(body, self.device.now)
    }

    /// Saves one thing as a step that can be undone. Steps in a row whose `what` is the
    /// same and starts with "typing" are undone as one.
    pub fn save(&mut self, what: &str, body: Body) {
        self.save_batch(what, Batch { put: vec![self.stamp(body)], ..Batch::default() });
    }

    /// Moves one record to the bin and says so.
    pub fn delete(&mut self, key: &str, then: &str) {
        let name =
            self.store.record(key).map(|record| record.body.name().to_owned()).unwrap_or_default();
        self.save_batch(
            &format!("deleting {name}"),
            Batch { bin: vec![key.to_owned()], ..Batch::default() },
        );
        self.replace(then);
        self.tell(Tone::Plain, &format!("{name} is in the bin."));
    }

    pub fn save_batch(&mut self, what: &str, batch: Batch) {
        let after = self.changes(batch);
        if !after.is_empty() {
            self.remember(what, &after);
            self.store.commit(after);
        }
    }

    /// Like `save_batch`, but changes nothing unless storage takes it all.
    pub fn save_if_room(&mut self, what: &str, batch: Batch) -> bool {
        let after = self.changes(batch);
        self.remember(what, &after);
        let saved = self.store.commit_if_room(&after);
        if !saved {
            self.history.steps.pop();
            self.history.fresh = false;
        }
        saved
    }

    fn changes(&mut self, mut batch: Batch) -> Vec<Change> {
        self.enrol(&mut batch.put);
        let mut changes: Vec<Change> = Vec::new();
        for record in &batch.put {
            let key = record.body.key();
            changes.extend(self.keep_if_damaged(&key));
            changes.push((key, Some(record.write())));
        }
        for key in batch.bin {
            if let Some(text) = self.store.text(&key) {
                changes.extend([(format!("bin:{key}"), Some(text)), (key, None)]);
            }
        }
        changes.extend(batch.purge.into_iter().map(|key| (key, None)));
        changes
    }

    /// A record that cannot be read is set aside under `kept:`, never overwritten.
    pub(super) fn keep_if_damaged(&mut self, key: &str) -> Option<Change> {
        self.store.read(key)?.err()?;
        Some((format!("kept:{}", self.fresh_id()), self.store.text(key)))
    }

    /// Keeps each campaign's list of members true, however a sheet or campaign arrived.
    fn enrol(&self, records: &mut Vec<Record>) {
        let mut sheets: Vec<(String, String)> = Vec::new();
        let membership = |record: &Record| {
            record.sheet().map(|sheet| (sheet.id.clone(), sheet.campaign.clone()))
        };
        if records
            .iter()
            .filter_map(Record::campaign)
            .any(|campaign| self.campaign(&campaign.id).is_none())
        {
            sheets.extend(
                self.store.records("sheet:").iter().filter_map(|record| membership(record)),
            );
        }
        sheets.extend(records.iter().filter_map(membership));
        for (id, campaign) in sheets.into_iter().filter(|(_, campaign)| !campaign.is_empty()) {
            if !records.iter().filter_map(Record::campaign).any(|held| held.id == campaign) {
                let stored =
                    self.campaign(&campaign).filter(|stored| !stored.members.contains(&id));
                records.extend(stored.map(|stored| self.stamp(Body::Campaign(stored))));
            }
            for record in records.iter_mut() {
                if let Body::Campaign(held) = &mut record.body
                    && held.id == campaign
                    && !held.members.contains(&id)
                {
                    held.members.push(id.clone());
                }
            }
        }
    }

    fn remember(&mut self, what: &str, after: &[Change]) {
        let history = &mut self.history;
        history.fresh = !what.starts_with("typing");
        let same_keys = |step: &Step| {
            step.after.iter().map(|(key, _)| key).eq(after.iter().map(|(key, _)| key))
        };
        match history.steps.last_mut() {
            Some(step) if !history.fresh && step.what == what && same_keys(step) => {
                step.after = after.to_vec()
            }
            _ => {
                let before =
                    after.iter().map(|(key, _)| (key.clone(), self.store.text(key))).collect();
                if history.steps.len() == STEPS {
                    history.steps.remove(0);
                }
                let (what, route) = (what.to_owned(), self.route.clone());
                history.steps.push(Step { what, before, after: after.to_vec(), route, log: None });
            }
        }
    }

    pub(super) fn undo(&mut self) -> Played {
        let Some(step) = self.history.steps.pop() else {
            return refuse("There is nothing to undo.");
        };
        if step.after.iter().any(|(key, text)| self.store.text(key) != *text) {
            return refuse(&format!(
                "Cannot undo {}: another tab has changed it since.",
                step.what
            ));
        }
        self.store.commit(step.before);
        // Show what has come back, and leave a page that has just ceased to be.
        if step.route != self.route {
            self.go(&step.route);
        }
        let told = format!("Undone: {}", step.what);
        if let Some(log) = step.log {
            self.log(&log, &told, "");
        }
        self.tell(Tone::Plain, &told);
        Ok(())
    }
}
