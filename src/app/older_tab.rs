//! Mending what a tab of the first release does while it is still open.
//!
//! A record moves to format 2 only when it next changes, so there is no migration to cut off. But
//! an old tab cannot read one that has moved. If it needs the key, it sets the record aside.

use super::App;
use crate::save::{Body, Record, bin};

pub const KEPT: &str = "kept:";

impl App {
    /// Puts back each record that was set aside and can be read.
    pub(super) fn take_back_kept(&mut self) {
        for kept in self.store.keys(KEPT) {
            let Some(Ok(record)) = self.store.text(&kept).map(|text| Record::read(&text)) else {
                continue;
            };
            let (key, mut record) = (record.body.key(), record.without_pen());
            let mut changes = vec![(kept, None)];
            match (&mut record.body, self.store.read(&key)) {
                (_, None) => {}
                (_, Some(Err(_))) => continue,
                (body, Some(Ok(since))) => match (body, &since.body) {
                    (Body::Log(log), Body::Log(since)) => {
                        since.lines.iter().for_each(|line| log.push(line.clone()));
                    }
                    _ => {
                        let slot = bin::slots(&self.store, self.device.now).next();
                        changes.push((slot.unwrap_or_default() + &key, Some(since.write())));
                    }
                },
            }
            changes.push((key, Some(record.write())));
            self.store.commit_if_room(&changes);
        }
    }
}
