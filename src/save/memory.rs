//! A disk in memory, for rehearsals and for tests, which can make it fill up.

use super::Disk;
use std::cell::RefCell;
use std::rc::Rc;

/// A disk that lasts as long as the program, shared between its clones.
#[derive(Clone, Default)]
pub struct MemoryDisk {
    pub texts: Rc<RefCell<Vec<(String, String)>>>,
    /// The most bytes it holds, if limited.
    pub room: Rc<std::cell::Cell<Option<usize>>>,
}

impl Disk for MemoryDisk {
    fn get(&self, key: &str) -> Option<String> {
        self.texts.borrow().iter().find(|(held, _)| held == key).map(|(_, text)| text.clone())
    }

    fn set(&self, key: &str, text: Option<&str>) -> bool {
        let mut texts = self.texts.borrow_mut();
        let others = texts.iter().filter(|(held, _)| held != key).map(|(_, text)| text.len());
        if let (Some(text), Some(room)) = (text, self.room.get())
            && others.sum::<usize>() + text.len() > room
        {
            return false;
        }
        texts.retain(|(held, _)| held != key);
        texts.extend(text.map(|text| (key.to_owned(), text.to_owned())));
        true
    }

    fn keys(&self) -> Vec<String> {
        self.texts.borrow().iter().map(|(key, _)| key.clone()).collect()
    }
}
