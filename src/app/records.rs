//! Saving and deleting, for every kind of record.

use super::App;
use super::older_tab::KEPT;
use super::steps::Step;
use crate::rules::{Sheet, Tone, kit};
use crate::save::merge::Revision;
use crate::save::{Body, Campaign, Change, Record, Shelf, Writing, bin};

/// The bytes of a few lines of text.
const PASSAGE: usize = 200;

/// How many bytes of a stored record are gone from the next, its time and history aside.
fn wiped(old: &str, new: &str) -> usize {
    let [old, new] = [old, new].map(|text| Record::body_in(text).as_bytes());
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    old.len() - start - ends.take_while(|(a, b)| a == b).count()
}

/// Changes that happen together and are undone together.
#[derive(Default)]
pub struct Batch {
    /// Each is a change to the stored record, if there is one.
    pub put: Vec<Record>,
    /// Each says which copy it is a change to.
    pub revised: Vec<Revision>,
    /// Whether its changes to amounts are steps, which add up with other phones'.
    pub steps: bool,
    /// Whether Undo puts back the earlier copies, histories and all.
    pub whole: bool,
    /// Keys whose records move to the bin, even if `put` replaces them.
    pub bin: Vec<String>,
    /// Keys to remove outright.
    pub purge: Vec<String>,
    /// Anything else that is stored: drafts, settings and what a backup brings to the bin.
    pub also: Vec<Change>,
}

impl App {
    pub fn sheet(&self, id: &str) -> Option<Sheet> {
        self.store.record(&Shelf::Sheet.key(id))?.sheet().cloned()
    }

    pub fn campaign(&self, id: &str) -> Option<Campaign> {
        self.store.record(&Shelf::Campaign.key(id))?.campaign().cloned()
    }

    pub fn writing(&self, shelf: Shelf, id: &str) -> Option<Writing> {
        self.store.record(&shelf.key(id))?.writing().cloned()
    }

    /// A shelf's writings, the latest changed first.
    pub fn writings(&self, shelf: Shelf) -> Vec<Writing> {
        self.store
            .records(&shelf.key(""))
            .iter()
            .filter_map(|record| record.writing().cloned())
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

    /// Saves one thing as a step that can be undone.
    pub fn save(&mut self, what: &str, body: Body) {
        self.save_batch(what, Batch { put: vec![self.stamp(body)], ..Batch::default() });
    }

    /// Moves one record to the bin, says so, and leaves its pages for where they were opened
    /// from, or else for `then`.
    pub fn delete(&mut self, key: &str, then: &str) {
        let name =
            self.store.record(key).map(|record| record.body.name().to_owned()).unwrap_or_default();
        self.save_batch(
            &format!("deleting {name}"),
            Batch { bin: vec![key.to_owned()], ..Batch::default() },
        );
        let id = key.rsplit(':').next().unwrap_or_default();
        self.replace(&self.trail.before_pages_of(id).unwrap_or(then.to_owned()));
        self.tell(Tone::Plain, &format!("{name} is in the bin."));
    }

    pub fn save_batch(&mut self, what: &str, mut batch: Batch) {
        // Undo forgets in time, so a stroke that wipes out a passage leaves a copy in the bin.
        if let Some(record) = batch.put.first().filter(|_| what.starts_with("typing")) {
            let key = record.body.key();
            if self.store.text(&key).is_some_and(|old| wiped(&old, &record.write()) > PASSAGE) {
                batch.bin.push(key);
            }
        }
        let step = self.as_step(what, batch);
        let Step { before, after, .. } = &step;
        if before != after {
            // What is thrown out of the bin goes by itself, so that nothing else can hold it up.
            let thrown_out = |(key, text): &Change| {
                let own = bin::split(key).1;
                own != key && text.is_none() && after.iter().all(|(other, _)| other != own)
            };
            let (first, rest) = after.iter().cloned().partition(thrown_out);
            self.store.commit(first);
            self.store.commit(rest);
            self.saved(step);
        }
    }

    /// Like `save_batch`, but changes nothing unless storage takes it all.
    pub fn save_if_room(&mut self, what: &str, batch: Batch) -> bool {
        let step = self.as_step(what, batch);
        let saved = self.store.commit_if_room(&step.after);
        if saved {
            self.saved(step);
        }
        saved
    }

    fn as_step(&mut self, what: &str, batch: Batch) -> Step {
        let (steps, whole) = (batch.steps, batch.whole);
        let first = batch.put.first().map(|record| &record.body);
        let binned = batch.bin.first().and_then(|key| self.store.record(key));
        let first = first
            .or(batch.revised.first().map(|one| &one.body))
            .or(binned.as_ref().map(|one| &one.body));
        let campaign = match first {
            Some(Body::Sheet(sheet)) => sheet.campaign.clone(),
            Some(Body::Campaign(campaign)) => campaign.id.clone(),
            _ => String::new(),
        };
        let after = self.changes(batch);
        Step { before: self.before(&after), after, steps, whole, campaign, ..Step::new(what) }
    }

    fn saved(&mut self, step: Step) {
        if step.after.iter().any(|(key, _)| key.starts_with(super::drafts::DRAFT)) {
            self.load_drafts();
        }
        self.remember(step);
    }

    /// The texts to store, with each record's history brought up to date.
    pub(super) fn changes(&mut self, batch: Batch) -> Vec<Change> {
        let mut revisions = batch.revised;
        for record in batch.put {
            revisions.push(self.revision(record));
        }
        self.enrol(&mut revisions);
        let mut changes: Vec<Change> = Vec::new();
        for record in self.revised(&revisions, batch.steps) {
            let key = record.body.key();
            changes.extend(self.keep_if_damaged(&key));
            changes.push((key, Some(record.write())));
        }
        let mut slot = None;
        for key in batch.bin {
            let Some(text) = self.store.text(&key) else { continue };
            let slot = slot.get_or_insert_with(|| {
                bin::slots(&self.store, self.device.now).next().unwrap_or_default()
            });
            changes.push(([slot.as_str(), &key].concat(), Some(text)));
            if changes.iter().all(|(put, _)| *put != key) {
                changes.push((key, None));
            }
        }
        changes.extend(batch.purge.into_iter().map(|key| (key, None)));
        changes.extend(batch.also);
        changes
    }

    /// A record that cannot be read is set aside under `kept:`, never overwritten.
    pub(super) fn keep_if_damaged(&mut self, key: &str) -> Option<Change> {
        self.store.read(key)?.err()?;
        Some((format!("{KEPT}{}", self.fresh_id()), self.store.text(key)))
    }
}
