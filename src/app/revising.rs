//! Giving what is saved its history, under this phone's pen.

use super::App;
use crate::rules::Sheet;
use crate::save::merge::{self, Counted, Hand, Revision};
use crate::save::{Body, Record};

/// Letters in a pen, of which a record may come to hold a few dozen.
const PEN: usize = 5;

impl App {
    pub(super) fn fresh_pen(&mut self) -> String {
        crate::save::fresh_id(&mut self.pens)[..PEN].to_owned()
    }

    /// With `steps`, changes to amounts add up with other phones'.
    pub(super) fn with_hand<T>(&mut self, steps: bool, write: &dyn Fn(&Hand) -> T) -> T {
        let fresh_pen = &self.fresh_pen();
        let steps = &|sheet: &Sheet, counted: Counted| {
            steps
                && match counted {
                    Counted::Score(name) => !self.game(&sheet.game).is_grade(name),
                    Counted::Mark(name) => self.game(&sheet.game).is_tally(name),
                    Counted::Counter => true,
                }
        };
        write(&Hand { fresh_pen, now: self.device.now, steps })
    }

    pub(super) fn revised(&mut self, revisions: &[Revision], steps: bool) -> Vec<Record> {
        self.with_hand(steps, &|hand| merge::revise(revisions, hand))
    }

    /// This record as a change to the one that is stored, if any is.
    pub(super) fn revision(&mut self, record: Record) -> Revision {
        let key = record.body.key();
        let seen = self.store.record(&key);
        self.store.forget(Some(&key));
        match (seen, self.store.record(&key)) {
            // Another tab has written, and word of it has not come yet.
            (Some(seen), Some(stored)) if seen != stored => {
                let meant = self.revised(&[Revision::new(&seen, record.body.clone())], false);
                let replayed = meant.first().and_then(|meant| merge::replay(&seen, meant, &stored));
                replayed.unwrap_or_else(|| Revision::new(&stored, record.body))
            }
            (_, Some(stored)) => Revision::new(&stored, record.body),
            (_, None) => Revision::of(record.without_pen()),
        }
    }

    /// Keeps each campaign's list of members true, however a sheet or campaign arrived.
    pub(super) fn enrol(&self, revisions: &mut Vec<Revision>) {
        let membership = |body: &Body| match body {
            Body::Sheet(sheet) => Some((sheet.id.clone(), sheet.campaign.clone())),
            _ => None,
        };
        let is_new = |one: &Revision| matches!(&one.body, Body::Campaign(campaign) if !self.is_campaign(&campaign.id));
        let mut sheets: Vec<(String, String)> = Vec::new();
        if revisions.iter().any(is_new) {
            let stored = self.store.records("sheet:");
            sheets.extend(stored.iter().filter_map(|record| membership(&record.body)));
        }
        sheets.extend(revisions.iter().filter_map(|one| membership(&one.body)));
        for (id, campaign) in sheets.into_iter().filter(|(_, campaign)| !campaign.is_empty()) {
            let key = crate::save::Shelf::Campaign.key(&campaign);
            if revisions.iter().all(|one| one.body.key() != key) {
                let lacks = |stored: &Record| {
                    stored.campaign().is_some_and(|own| !own.members.contains(&id))
                };
                let stored = self.store.record(&key).filter(|stored| lacks(stored));
                revisions.extend(stored.map(|stored| Revision::of(Record::clone(&stored))));
            }
            for one in revisions.iter_mut() {
                if let Body::Campaign(held) = &mut one.body
                    && held.id == campaign
                    && !held.members.contains(&id)
                {
                    held.members.push(id.clone());
                }
            }
        }
    }
}
