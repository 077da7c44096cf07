//! Records by key, on a disk that may be full, blocked or shared with another tab.

use super::Record;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

/// Holds what a change to several keys replaced, until all of it is written.
pub(super) const JOURNAL: &str = "local:journal";

/// Starts the key of a step of Undo, which gives up its room to anything else.
pub const UNDO: &str = "local:undo:";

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
    /// Changes that the disk would not take, from which play goes on. Each group is written
    /// whole or not at all, and shares no key with another, so a large one holds up no other.
    unsaved: Vec<Vec<Change>>,
    /// Records read so far, sorted by key.
    read: RefCell<Vec<(String, Reading)>>,
    writing_changes: Cell<u64>,
}

impl Store {
    /// Opens the disk, first taking back any change that was cut off half-way.
    pub fn new(disk: Box<dyn Disk>) -> Self {
        let store = Store {
            disk,
            unsaved: Vec::new(),
            read: RefCell::default(),
            writing_changes: Cell::new(0),
        };
        if let Some(journal) = store.disk.get(JOURNAL) {
            store.roll_back(&serde_json::from_str::<Vec<Change>>(&journal).unwrap_or_default());
            store.disk.set(JOURNAL, None);
        }
        store
    }

    pub fn all_saved(&self) -> bool {
        self.unsaved.is_empty()
    }

    pub fn text(&self, key: &str) -> Option<String> {
        match self.unsaved.iter().flatten().find(|(held, _)| held == key) {
            Some((_, text)) => text.clone(),
            None => self.disk.get(key),
        }
    }

    /// The keys that start with `prefix`, in no order.
    pub fn keys(&self, prefix: &str) -> Vec<String> {
        let mut keys = self.disk.keys();
        for (key, text) in self.unsaved.iter().flatten() {
            keys.retain(|held| held != key);
            keys.extend(text.as_ref().map(|_| key.clone()));
        }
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

    /// Rises whenever a table, hack or adventure may have changed, here or in another tab.
    pub fn writing_changes(&self) -> u64 {
        self.writing_changes.get()
    }

    /// Drops what was read of a key, or of all keys, after another tab has written.
    pub fn forget(&self, key: Option<&str>) {
        if key.is_none_or(|key| {
            ["table:", "hack:", "adventure:"].iter().any(|shelf| key.starts_with(shelf))
        }) {
            self.writing_changes.update(|count| count + 1);
        }
        self.read.borrow_mut().retain(|(held, _)| key.is_some_and(|key| held != key));
    }

    /// Makes all the changes, on disk if it will take them all and in memory otherwise.
    pub fn commit(&mut self, changes: Vec<Change>) {
        let shares_a_key = |group: &mut Vec<Change>| group.iter().any(|held| has(&changes, held));
        let mut group: Vec<Change> = self.unsaved.extract_if(.., shares_a_key).flatten().collect();
        for change in changes {
            self.forget(Some(&change.0));
            group.retain(|(key, _)| *key != change.0);
            group.push(change);
        }
        // The latest goes first, since it may free the room that the others wait for.
        self.unsaved.insert(0, group);
        self.retry();
    }

    /// Writes whatever is waiting and now fits.
    pub fn retry(&mut self) {
        let mut unsaved = std::mem::take(&mut self.unsaved);
        unsaved.retain(|group| !self.write(group));
        self.unsaved = unsaved;
    }

    /// Makes all the changes on disk, or none anywhere, and says which.
    pub fn commit_if_room(&mut self, changes: &[Change]) -> bool {
        let written = self.write(changes);
        if written {
            self.forget(None);
            self.unsaved.iter_mut().for_each(|group| group.retain(|held| !has(changes, held)));
            self.retry();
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

    /// Writes what the app can do without, if there is room, and says whether there was.
    pub fn set_spare(&self, key: &str, text: Option<&str>) -> bool {
        self.disk.set(key, text)
    }

    fn write(&self, changes: &[Change]) -> bool {
        self.write_whole(changes) || (self.drop_spares() && self.write_whole(changes))
    }

    fn drop_spares(&self) -> bool {
        let spares = self.disk.keys().into_iter().filter(|key| key.starts_with(UNDO));
        spares.filter(|key| self.disk.set(key, None)).count() > 0
    }

    fn write_whole(&self, changes: &[Change]) -> bool {
        // Removals go first, to make room for the rest.
        let (removed, put): (Vec<&Change>, _) = changes.iter().partition(|(_, new)| new.is_none());
        let ordered = [removed, put].concat();
        let set = |(key, text): &&Change| self.disk.set(key, text.as_deref());
        if ordered.len() < 2 {
            return ordered.iter().all(set);
        }
        let before: Vec<Change> =
            ordered.iter().map(|(key, _)| (key.clone(), self.disk.get(key))).collect();
        let attempt = || {
            let done = ordered.iter().take_while(|change| set(change)).count();
            if done < ordered.len() {
                self.roll_back(&before[..done]);
            }
            done == ordered.len()
        };
        let journal = serde_json::to_string(&before).ok();
        let written = self.disk.set(JOURNAL, journal.as_deref()) && attempt();
        self.disk.set(JOURNAL, None);
        // A disk with no room for the journal must still take a change that frees room.
        written || attempt()
    }

    /// In reverse, since each earlier state is known to have fitted.
    fn roll_back(&self, before: &[Change]) {
        for (key, text) in before.iter().rev() {
            self.disk.set(key, text.as_deref());
        }
    }

    /// A setting of this phone, which no link carries.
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

fn has(changes: &[Change], (key, _): &Change) -> bool {
    changes.iter().any(|(changed, _)| changed == key)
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
    fn a_change_that_does_not_fit_holds_up_only_those_that_touch_its_keys() {
        let disk = MemoryDisk::default();
        disk.room.set(Some(50));
        let mut store = Store::new(Box::new(disk.clone()));
        store.commit(vec![change("tome", &"x".repeat(99)), change("reader", "has the tome")]);
        store.commit(vec![change("hero", "Sander")]);
        store.commit(vec![change("reader", "has read it")]);
        assert_eq!(disk.keys(), ["hero"]);
        assert_eq!(store.text("reader").unwrap(), "has read it");
    }

    #[test]
    fn a_full_disk_still_moves_and_removes() {
        let disk = MemoryDisk::default();
        disk.room.set(Some(100));
        let mut store = Store::new(Box::new(disk.clone()));
        let tome = "x".repeat(100);
        store.commit(vec![change("tome", &tome)]);
        store.commit(vec![change("binned", &tome), ("tome".to_owned(), None)]);
        assert_eq!((store.all_saved(), disk.keys()), (true, vec!["binned".to_owned()]));
        store.commit(vec![change("hero", "Sander"), ("binned".to_owned(), None)]);
        assert_eq!((store.all_saved(), disk.keys()), (true, vec!["hero".to_owned()]));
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
