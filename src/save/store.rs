//! Records by key, on a disk that may be full, blocked or shared with another tab.

use super::Record;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Holds what a change to several keys replaced, until all of it is written.
const JOURNAL: &str = "local:journal";

/// Text by key. The browser's is localStorage, under a prefix.
pub trait Disk {
    fn get(&self, key: &str) -> Option<String>;
    /// Writes or removes, and says whether it could.
    fn set(&self, key: &str, text: Option<&str>) -> bool;
    fn keys(&self) -> Vec<String>;
}

/// A key and its new text, or `None` to remove it.
pub type Change = (String, Option<String>);

/// A record, or why it cannot be read.
type Reading = Result<Rc<Record>, String>;

pub struct Store {
    disk: Box<dyn Disk>,
    /// Changes that the disk would not take. Play goes on from these.
    unsaved: Vec<Change>,
    /// Records read so far, sorted by key.
    read: RefCell<Vec<(String, Reading)>>,
    paper_changes: Cell<u64>,
}

impl Store {
    /// Opens the disk, first taking back any change that was cut off half-way.
    pub fn new(disk: Box<dyn Disk>) -> Self {
        let store = Store {
            disk,
            unsaved: Vec::new(),
            read: RefCell::default(),
            paper_changes: Cell::new(0),
        };
        if let Some(journal) = store.disk.get(JOURNAL) {
            store.roll_back(&serde_json::from_str::<Vec<Change>>(&journal).unwrap_or_default());
        }
        store
    }

    pub fn all_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        match self.unsaved.iter().find(|(held, _)| held == key) {
            Some((_, text)) => text.clone(),
            None => self.disk.get(key),
        }
    }

    /// The keys that start with `prefix`, in no order.
    pub fn keys(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.disk.keys();
        keys.retain(|key| !self.unsaved.iter().any(|(held, _)| held == key));
        keys.extend(
            self.unsaved.iter().filter(|(_, text)| text.is_some()).map(|(key, _)| key.clone()),
        );
        keys.retain(|key| key.starts_with(prefix));
        keys
    }

    /// `None` if there is nothing under the key.
    pub fn read(&self, key: &str) -> Option<Reading> {
        let mut read = self.read.borrow_mut();
        let place = read.partition_point(|(held, _)| held.as_str() < key);
        if let Some((_, reading)) = read.get(place).filter(|(held, _)| held == key) {
            return Some(reading.clone());
        }
        let reading = Record::read(&self.text(key)?).and_then(|record| {
            match key.ends_with(&record.body.key()) {
                true => Ok(Rc::new(record)),
                false => Err("It is damaged: it is filed under another id.".to_owned()),
            }
        });
        read.insert(place, (key.to_owned(), reading.clone()));
        Some(reading)
    }

    pub fn record(&self, key: &str) -> Option<Rc<Record>> {
        self.read(key)?.ok()
    }

    /// Every readable record whose key starts with `prefix`, the latest changed first.
    pub fn records(&self, prefix: &str) -> Vec<Rc<Record>> {
        let mut records: Vec<Rc<Record>> = Vec::new();
        for record in self.keys(prefix).iter().filter_map(|key| self.record(key)) {
            let newer = |other: &Rc<Record>| {
                (other.changed, other.body.id()) > (record.changed, record.body.id())
            };
            records.insert(records.partition_point(newer), record);
        }
        records
    }

    /// Rises whenever a table or hack may have changed, here or in another tab.
    pub fn paper_changes(&self) -> u64 {
        self.paper_changes.get()
    }

    /// Drops what was read of a key, or of all keys, after another tab has written.
    pub fn forget(&self, key: Option<&str>) {
        if key.is_none_or(|key| key.starts_with("table:") || key.starts_with("hack:")) {
            self.paper_changes.update(|count| count + 1);
        }
        self.read.borrow_mut().retain(|(held, _)| key.is_some_and(|key| held != key));
    }

    /// Makes all the changes, on disk if it will take them all and in memory otherwise.
    pub fn commit(&mut self, changes: Vec<Change>) {
        let frees_room = changes.iter().all(|(_, text)| text.is_none());
        for change in changes {
            self.forget(Some(&change.0));
            self.unsaved.retain(|(key, _)| *key != change.0);
            self.unsaved.push(change);
        }
        if frees_room {
            // A full disk has no room even for the journal, and must still be emptied.
            self.unsaved.retain(|(key, text)| text.is_some() || !self.disk.set(key, None));
        }
        if self.write(&self.unsaved) {
            self.unsaved.clear();
        }
    }

    /// Makes all the changes on disk, or none anywhere, and says which.
    pub fn commit_if_room(&mut self, changes: &[Change]) -> bool {
        let written = self.write(changes);
        if written {
            self.forget(None);
            self.unsaved.retain(|(key, _)| !changes.iter().any(|(changed, _)| changed == key));
        }
        written
    }

    /// Commits one record without having to read it back, which matters for a long log.
    pub fn put(&mut self, record: Record) {
        let key = record.body.key();
        self.commit(vec![(key.clone(), Some(record.write()))]);
        let read = self.read.get_mut();
        read.insert(read.partition_point(|(held, _)| *held < key), (key, Ok(Rc::new(record))));
    }

    fn write(&self, changes: &[Change]) -> bool {
        let set = |(key, text): &Change| self.disk.set(key, text.as_deref());
        if changes.len() < 2 {
            return changes.iter().all(set);
        }
        let before: Vec<Change> =
            changes.iter().map(|(key, _)| (key.clone(), self.disk.get(key))).collect();
        if !self.disk.set(JOURNAL, serde_json::to_string(&before).ok().as_deref()) {
            return false;
        }
        let written = changes.iter().all(set);
        self.roll_back(if written { &[] } else { &before });
        written
    }

    /// In reverse, since each earlier state is known to have fitted.
    fn roll_back(&self, before: &[Change]) {
        for (key, text) in before.iter().rev() {
            self.disk.set(key, text.as_deref());
        }
        self.disk.set(JOURNAL, None);
    }

    /// A setting of this phone alone, which no link or backup carries.
    pub fn local(&self, name: &str) -> String {
        self.text(&format!("local:{name}")).unwrap_or_default()
    }

    pub fn set_local(&mut self, name: &str, value: &str) {
        if self.local(name) != value {
            let text = (!value.is_empty()).then(|| value.to_owned());
            self.commit(vec![(format!("local:{name}"), text)]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::save::MemoryDisk;

    fn change(key: &str, text: &str) -> Change {
        (key.to_owned(), Some(text.to_owned()))
    }

    #[test]
    fn a_change_to_several_keys_reaches_the_disk_whole_or_not_at_all() {
        for room in 4..120 {
            let disk = MemoryDisk::default();
            disk.room.set(Some(room));
            let mut store = Store::new(Box::new(disk.clone()));
            store.commit(vec![change("a", "old")]);
            store.commit(vec![change("a", "a longer text"), change("b", "and another")]);
            let expected = if store.all_saved() { ("a longer text", 2) } else { ("old", 1) };
            assert_eq!((disk.get("a").unwrap().as_str(), disk.keys().len()), expected);
            assert_eq!(store.text("b").unwrap(), "and another");
        }
    }

    #[test]
    fn unsaved_changes_are_written_once_there_is_room() {
        let disk = MemoryDisk::default();
        disk.room.set(Some(100));
        let mut store = Store::new(Box::new(disk.clone()));
        store.commit(vec![change("junk", &"x".repeat(99))]);
        store.commit(vec![change("hero", "Sander")]);
        assert!(!store.all_saved());
        store.commit(vec![("junk".to_owned(), None)]);
        assert!(store.all_saved());
        assert_eq!(disk.get("hero").unwrap(), "Sander");
    }

    #[test]
    fn a_change_cut_off_half_way_is_taken_back_at_the_next_start() {
        let disk = MemoryDisk::default();
        disk.set(JOURNAL, Some(r#"[["giver","sword"],["taker",null]]"#));
        disk.set("giver", Some("nothing"));
        let store = Store::new(Box::new(disk.clone()));
        assert_eq!(store.text("giver").unwrap(), "sword");
        assert_eq!(disk.keys(), ["giver"]);
    }
}
