//! A game's words, from the `## Shorthand` of its book, and then those that all games share.

use super::catalogue::{Catalogue, GEAR};
use super::phrase::Phrase;
use super::tokens::tokens;
use super::{Entry, Gear, PlaysAs, Quality, Reading};
use crate::content::{Document, Section};
use std::cell::RefCell;
use std::rc::Rc;

const COMMON: &str = include_str!("common.md");
/// Every tap redraws every fighter, and a whole table carries few different lines.
const MOST_REMEMBERED: usize = 300;

type Remembered = (String, String, PlaysAs, Rc<Reading<Gear>>);

#[derive(Default)]
pub struct Vocabulary {
    pub(super) scores: Vec<Phrase>,
    pub(super) item_words: Vec<Phrase>,
    /// Each label of a stat line, and the ways that it is written.
    pub(super) stat_words: Vec<(String, String)>,
    pub(super) catalogue: Catalogue,
    /// A line with any of these qualities takes from its entry only those that are always lent.
    pub(super) complete_with: Vec<String>,
    pub(super) always_lent: Vec<String>,
    /// Each foe of a paste asks for the same.
    pub(super) last_labels: RefCell<Rc<super::labels::Phrases>>,
    remembered: RefCell<Vec<Remembered>>,
}

fn names(listed: &str) -> impl Iterator<Item = &str> {
    listed.split(',').map(str::trim)
}

/// The sub-sections of every `## Shorthand` with this title.
fn parts<'a>(book: &'a Document, title: &'a str) -> impl Iterator<Item = &'a Section> {
    let is_shorthand =
        |parent: usize| book.sections.get(parent).is_some_and(|parent| parent.title == "Shorthand");
    book.sections
        .iter()
        .filter(move |part| part.title == title && part.parent.is_some_and(is_shorthand))
}

impl Vocabulary {
    pub(in crate::content) fn of(book: &Document) -> Self {
        let mut words = Vocabulary::default();
        for book in [book, &Document::read(COMMON)] {
            let fields = |title| parts(book, title).flat_map(Section::fields);
            for (name, others) in fields("Scores") {
                words.scores.extend(Phrase::all(name, &format!("{name}, {others}")));
            }
            words
                .item_words
                .extend(fields("Item words").flat_map(|(name, listed)| Phrase::all(name, listed)));
            let labels = fields("Stat words").chain(fields("Scores"));
            words
                .stat_words
                .extend(labels.map(|(name, others)| (name.to_owned(), others.to_owned())));
            for (label, listed) in fields("Catalogue") {
                match label {
                    "Complete with" => words.complete_with.extend(names(listed).map(str::to_owned)),
                    "Always lent" => words.always_lent.extend(names(listed).map(str::to_owned)),
                    list => names(listed)
                        .for_each(|title| words.catalogue.add_section(book, title, list)),
                }
            }
            if fields("Catalogue").all(|(label, _)| label != GEAR) {
                words.catalogue.add_section(book, "Shop", GEAR);
            }
            for bullet in parts(book, "Other names").flat_map(Section::bullets) {
                words.catalogue.add_names(bullet);
            }
        }
        words
    }

    /// What a line of one of a sheet's lists means.
    pub fn item(&self, line: &str, list: &str, plays_as: &PlaysAs) -> Rc<Reading<Gear>> {
        let is_it =
            |known: &&Remembered| known.0 == line && known.1 == list && known.2 == *plays_as;
        if let Some((.., reading)) = self.remembered.borrow().iter().find(is_it) {
            return reading.clone();
        }
        let reading = Rc::new(super::item::read(self, line, list, plays_as));
        let mut remembered = self.remembered.borrow_mut();
        if remembered.len() >= MOST_REMEMBERED {
            remembered.clear();
        }
        remembered.push((line.to_owned(), list.to_owned(), plays_as.clone(), reading.clone()));
        reading
    }

    /// The qualities in a text that has no name, such as a fact: `fear, 2 claws, huge`.
    pub fn qualities(&self, text: &str) -> Vec<Quality> {
        super::item::clauses(self, text, &tokens(text)).value
    }

    /// The quality of this name, as the book spells it.
    pub fn quality(&self, name: &str) -> Option<&str> {
        let mut known = self.item_words.iter().map(|phrase| phrase.name.as_str());
        known.find(|known| known.eq_ignore_ascii_case(name))
    }

    pub fn entries(&self) -> &[Entry] {
        &self.catalogue.0
    }

    /// The entry whose whole name this is, in one of a sheet's lists or in any.
    pub fn entry(&self, name: &str, list: Option<&str>) -> Option<&Entry> {
        self.catalogue.find(name, list)
    }

    /// The entries that a half-typed name may be, the likeliest first.
    pub fn suggest(&self, typed: &str, list: Option<&str>) -> Vec<&Entry> {
        self.catalogue.suggest(typed, list)
    }
}
