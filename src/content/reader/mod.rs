//! The one reader of what people type and paste: items, stat blocks and effects.
//!
//! There is one grammar. A game gives only its [`Vocabulary`], under `## Shorthand` in its book.
//! See `docs/reading.md`.
//!
//! Invariant: every word of a text is understood or is handed back as unread.

mod amount;
mod attacks;
mod catalogue;
mod effect;
mod item;
mod labels;
mod layout;
mod names;
mod paste;
mod phrase;
mod stat_line;
#[cfg(test)]
mod tests;
mod tokens;
mod vocabulary;

pub use amount::Amount;
pub use catalogue::Entry;
pub use effect::{Aim, Change, Does, Effect, LEVEL_UP, OFFER, When, split_effects};
pub use item::{COUNT, DAMAGE, Gear, PlaysAs};
pub use labels::{Labels, Stat};
pub use names::{name_key, singular};
pub use paste::Pasted;
pub use phrase::Quality;
pub use stat_line::StatLine;
pub use vocabulary::Vocabulary;

/// What a text was taken to mean.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading<T> {
    pub value: T,
    /// What the text did not say, and the reader supplied.
    pub assumed: Vec<Assumption>,
    /// The pieces that do nothing, and stay as notes.
    pub unread: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Assumption {
    /// What it is about: `Morale`.
    pub about: String,
    /// What was taken for it: `8`.
    pub taken: String,
}

impl<T> Reading<T> {
    pub fn assume(&mut self, about: &str, taken: &dyn std::fmt::Display) {
        self.assumed.push(Assumption { about: about.to_owned(), taken: taken.to_string() });
    }
}

impl std::fmt::Display for Assumption {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{} {}", self.about, self.taken)
    }
}
