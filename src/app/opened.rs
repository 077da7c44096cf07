//! The adventure that is open, read once however many taps it takes.

use super::App;
use crate::content::adventure::{Adventure, Map};
use crate::games::adventures::SHIPPED;
use crate::save::{Record, Shelf};
use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

pub struct Opened {
    pub id: String,
    /// `None` for one that ships.
    source: Option<Rc<Record>>,
    pub adventure: Adventure,
    map: OnceCell<Map>,
    /// A game's id, and the lines of the foes that the adventure describes for it.
    pub foes: RefCell<Option<(String, Rc<Vec<String>>)>>,
}

impl Opened {
    pub fn map(&self) -> &Map {
        self.map.get_or_init(|| self.adventure.map())
    }
}

impl App {
    pub(super) fn adventure_text(&self, id: &str) -> Option<String> {
        let shipped =
            SHIPPED.iter().find(|one| one.id == id).map(|one| one.text.words().to_owned());
        shipped.or_else(|| Some(self.writing(Shelf::Adventure, id)?.text))
    }

    /// `None` if it is not on this phone, and an error if it is past a limit.
    pub(super) fn adventure(&self, id: &str) -> Option<Result<Rc<Opened>, String>> {
        let source = self.store.record(&Shelf::Adventure.key(id));
        let is_it = |opened: &&Rc<Opened>| {
            opened.id == id
                && opened.source.as_ref().map(Rc::as_ptr) == source.as_ref().map(Rc::as_ptr)
        };
        if let Some(opened) = self.opened.borrow().as_ref().filter(is_it) {
            return Some(Ok(opened.clone()));
        }
        Some(Adventure::read(&self.adventure_text(id)?).map(|adventure| {
            let (map, foes) = Default::default();
            let opened = Rc::new(Opened { id: id.to_owned(), source, adventure, map, foes });
            self.opened.replace(Some(opened.clone()));
            opened
        }))
    }
}
