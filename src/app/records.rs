//! Saving and deleting, for every kind of record.

use super::App;
use crate::rules::{Sheet, Tone, kit};
use crate::save::{Body, Campaign, Change, Record, Shelf, Writing, bin};

/// The bytes of a few lines of text.
const PASSAGE: usize = 200;

/// How many bytes of a stored record are gone from the next, its time aside.
fn wiped(old: &str, new: &str) -> usize {
    let [old, new] =
        [old, new].map(|text| text.split_once("body").unwrap_or_default().1.as_bytes());
    let start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let ends = old[start..].iter().rev().zip(new[start..].iter().rev());
    old.len() - start - ends.take_while(|(a, b)| a == b).count()
}

/// Changes that happen together and are undone together.
#[derive(Default)]
pub struct Batch {
    pub put: Vec<Record>,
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
        // Undo ends with the page, so a stroke that wipes out a passage leaves a copy in the bin.
        for record in batch.put.iter().filter(|_| what.starts_with("typing")) {
            let key = record.body.key();
            if self.store.text(&key).is_some_and(|old| wiped(&old, &record.write()) > PASSAGE) {
                batch.bin.push(key);
            }
        }
        let after = self.changes(batch);
        let before = self.before(&after);
        if before != after {
            // What is thrown out of the bin goes by itself, so that nothing else can hold it up.
            let thrown_out = |(key, text): &Change| {
                let own = bin::split(key).1;
                own != key && text.is_none() && after.iter().all(|(other, _)| other != own)
            };
            let (first, rest) = after.iter().cloned().partition(thrown_out);
            self.store.commit(first);
            self.store.commit(rest);
            self.saved(what, before, after);
        }
    }

    /// Like `save_batch`, but changes nothing unless storage takes it all.
    pub fn save_if_room(&mut self, what: &str, batch: Batch) -> bool {
        let after = self.changes(batch);
        let before = self.before(&after);
        let saved = self.store.commit_if_room(&after);
        if saved {
            self.saved(what, before, after);
        }
        saved
    }

    fn saved(&mut self, what: &str, before: Vec<Change>, after: Vec<Change>) {
        if after.iter().any(|(key, _)| key.starts_with(super::drafts::DRAFT)) {
            self.load_drafts();
        }
        self.remember(what, before, after);
    }

    fn changes(&mut self, mut batch: Batch) -> Vec<Change> {
        self.enrol(&mut batch.put);
        let mut changes: Vec<Change> = Vec::new();
        for record in &batch.put {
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
}
