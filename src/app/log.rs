//! Keeping each campaign's log. A log is never undone: it tells of the undoing.

use super::App;
use crate::save::{Body, Log, Record, Shelf};
use std::rc::Rc;

const LINES: usize = 1000;

fn lines(record: Option<Rc<Record>>) -> Vec<(String, String)> {
    match record.map(Rc::unwrap_or_clone).map(|record| record.body) {
        Some(Body::Log(log)) => log.lines,
        _ => Vec::new(),
    }
}

impl App {
    /// What happened, oldest first, each with its secret part.
    pub fn log_lines(&self, campaign: &str) -> Vec<(String, String)> {
        lines(self.store.record(&Shelf::Log.key(campaign)))
    }

    pub fn log(&mut self, campaign: &str, text: &str, secret: &str) {
        self.history.logged_in(campaign);
        let key = Shelf::Log.key(campaign);
        if let Some(kept) = self.keep_if_damaged(&key) {
            self.store.commit(vec![kept]);
        }
        let record = self.store.record(&key);
        // Once the store lets go, a thousand lines are moved and not copied.
        self.store.forget(Some(&key));
        let mut lines = lines(record);
        lines.push((text.to_owned(), secret.to_owned()));
        lines.drain(..lines.len().saturating_sub(LINES));
        let log = Log { id: campaign.to_owned(), lines };
        self.store.put(self.stamp(Body::Log(log)));
    }
}
