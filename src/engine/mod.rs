//! Games that are Markdown alone: those that ship, and users' hacks.
//!
//! The text compiles once, to a [`Ruleset`] and a list of problems. Into the Odd's way of fighting
//! is in `odd`, and every other game's is in `fight` and `wounds`.
//!
//! Invariant: no code names a game.

mod absent;
mod actions;
mod book;
mod carried;
mod changes;
mod check;
mod fight;
mod foes;
mod magic;
mod making;
pub mod odd;
mod paper;
mod play;
pub mod post;
mod pressed;
mod recipe;
mod referee;
mod roll;
mod ruleset;
mod settle;
mod sheet;
mod special;
mod spelling;
#[cfg(test)]
mod tests;
mod values;
mod verbs;
mod wounds;

pub use absent::{Absent, HOSTED};
pub use carried::CARRIED;
pub use carried::title_carried;
pub use changes::{readable, within_limit};
#[cfg(test)]
pub use verbs::Play;

use crate::content::Problem;
use crate::rules::{Book, Card, Game, Played, Rulebook, refuse};
use check::Problems;
use pressed::Pressed;
use ruleset::Ruleset;
use std::cell::{Cell, OnceCell};
use std::ops::Deref;

/// Each core roll, and a small game to start from that uses it.
pub const TEMPLATES: [(&str, &str); 4] = [
    ("Roll under a score", include_str!("templates/under.md")),
    ("d20 against a target", include_str!("templates/target.md")),
    ("2d6 bands", include_str!("templates/bands.md")),
    ("A pool of dice", include_str!("templates/pool.md")),
];

pub struct Hack {
    id: String,
    /// A shipped game's, which lists it without reading its book.
    card: Option<Card<'static>>,
    /// The author's text alone.
    own: Book,
    /// Any that it shares with a sister game.
    sister: &'static str,
    /// What looks for problems, if anything does.
    checker: Option<&'static Checker>,
    /// It is only what a sheet carries of a hack that is not on this phone.
    is_absent: bool,
    /// All that, and the shared rules that it takes.
    book: OnceCell<Book>,
    /// With what is wrong in its declarations.
    compiled: OnceCell<(Ruleset, Problems)>,
    problems: OnceCell<Problems>,
    is_in_aftermath: Cell<bool>,
}

/// Held by pointer, so that a game that ships can be played before this code has arrived.
struct Checker {
    sound_part: fn(Ruleset, &Book, Rulebook) -> (Ruleset, Problems),
    check: fn(&Hack) -> Problems,
}

/// A game is its ruleset, compiled when it is first needed.
impl Deref for Hack {
    type Target = Ruleset;

    fn deref(&self) -> &Ruleset {
        &self.compiled().0
    }
}

impl Hack {
    pub fn new(id: &str, markdown: &str) -> Self {
        let checker = Some(&Checker { sound_part: check::sound_part, check: check::check });
        Hack { checker, ..Hack::unchecked(id, markdown) }
    }

    fn unchecked(id: &str, markdown: &str) -> Self {
        Hack {
            checker: None,
            id: id.to_owned(),
            card: None,
            own: Book::new(markdown.to_owned().into()),
            sister: "",
            is_absent: false,
            book: OnceCell::new(),
            compiled: OnceCell::new(),
            problems: OnceCell::new(),
            is_in_aftermath: Cell::new(false),
        }
    }

    /// A game that ships. Tests hold it to having no problems, so a phone does not look for any.
    pub fn shipped(card: Card<'static>, markdown: &'static str, sister: &'static str) -> Self {
        Hack {
            card: Some(card),
            own: Book::new(markdown.into()),
            sister,
            ..Hack::unchecked(card.id, "")
        }
    }

    fn is_absent(&self) -> bool {
        self.is_absent
    }

    fn rules(&self) -> Rulebook<'_> {
        Rulebook::of(self.book().document())
    }

    fn compiled(&self) -> &(Ruleset, Problems) {
        self.compiled.get_or_init(|| {
            let (title, declared) = (self.card().title, ruleset::declarations(self.own.document()));
            let read = Ruleset::read(title, declared, self.rules());
            match self.checker {
                Some(checker) => (checker.sound_part)(read, &self.own, self.rules()),
                None => (read, Problems::default()),
            }
        })
    }

    fn checked(&self) -> &Problems {
        self.problems
            .get_or_init(|| self.checker.map(|checker| (checker.check)(self)).unwrap_or_default())
    }

    fn refuse_if_faulty(&self) -> Played {
        match self.checked().faults.first() {
            Some(fault) => refuse(&format!("This hack needs mending. {fault}")),
            None => Ok(()),
        }
    }

    /// The headings of its own that the app reads, each with its line.
    pub fn parts(&self) -> Vec<(&str, usize)> {
        let sections = check::HEADINGS
            .iter()
            .chain(&["Shop"])
            .filter_map(|title| self.own.document().section(title));
        sections.map(|section| (section.title.as_str(), section.line)).collect()
    }

    /// What the author should mend: first whatever stops a character from being rolled.
    pub fn problems(&self) -> Vec<&Problem> {
        let found = self.checked();
        found.faults.iter().chain(&found.doubts).collect()
    }
}
