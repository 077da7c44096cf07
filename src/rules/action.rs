//! What a tap asks for, as plain data that can be saved and run again.

use super::{Given, Sheet, Steer, Verb};
use serde::{Deserialize, Serialize};
use std::fmt::Display;
use std::ops::{Deref, DerefMut};

/// A [`Verb`] written out as words. One that no part of the app knows goes to the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Action(Box<Words>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Words {
    pub verb: String,
    /// The id of the sheet that acts, if any.
    pub who: String,
    /// A field, switch or menu adds its value as the last of these.
    pub args: Vec<String>,
}

impl Deref for Action {
    type Target = Words;

    fn deref(&self) -> &Words {
        &self.0
    }
}

impl DerefMut for Action {
    fn deref_mut(&mut self) -> &mut Words {
        &mut self.0
    }
}

impl Action {
    /// Says who acts, by their sheet's id.
    pub fn of(mut self, who: &str) -> Self {
        who.clone_into(&mut self.who);
        self
    }

    /// Adds the value that a control or a draft is given.
    pub fn with(self, arg: impl Display) -> Self {
        self.push(&arg)
    }

    // Kept apart from `with`, so that it is compiled once and not for each type.
    fn push(mut self, arg: &dyn Display) -> Self {
        self.args.push(arg.to_string());
        self
    }

    /// Opens a route, written without its `#/`.
    pub fn go(route: &str) -> Self {
        Steer::Go { route: route.into() }.action()
    }

    pub fn open(sheet: &Sheet) -> Self {
        Action::go(&format!("sheet/{}", sheet.id))
    }

    /// Shows a section of the game's book over the page.
    pub fn rule(section: &str) -> Self {
        Steer::Rule { section: section.into() }.action()
    }

    /// Sets a draft: a half-made choice that `View::draft` reads and nothing saves.
    pub fn draft(key: &str) -> Self {
        Steer::Draft { key: key.into(), to: Given::LATER }.action()
    }

    pub fn is_draft(&self) -> bool {
        matches!(Steer::of(self), Some(Steer::Draft { .. }))
    }
}

/// Tests write actions word by word, as a saved one is.
#[cfg(test)]
impl Action {
    pub fn new(verb: &str) -> Self {
        Action(Box::new(Words { verb: verb.to_owned(), ..Words::default() }))
    }

    pub fn by(sheet: &Sheet, verb: &str) -> Self {
        Action::new(verb).of(&sheet.id)
    }

    /// Adds the sheets' ids as one argument.
    pub fn with_ids(self, sheets: &[&Sheet]) -> Self {
        let ids: Vec<&str> = sheets.iter().map(|sheet| sheet.id.as_str()).collect();
        self.with(ids.join(" "))
    }

    pub fn arg(&self, place: usize) -> &str {
        self.args.get(place).map_or("", String::as_str)
    }
}
