//! The games: one folder for each engine or game, its Markdown beside its code.

mod bx;
mod plain;
#[cfg(test)]
mod tests;

use crate::rules::Game;
use std::rc::Rc;

/// Every game that ships, in the order they are listed. None reads its book until asked.
pub fn built_in() -> Vec<Rc<dyn Game>> {
    let games: Vec<Rc<dyn Game>> = vec![
        // Bastionland hacks

        // Dungeon Core

        // Roll-under games

        // B/X
        Rc::new(bx::Bx::new()),
        // Hyperborea

        // Journeys and ships, which any campaign may use
    ];
    games
}

/// A user's hack.
pub fn from_markdown(id: &str, _markdown: &str) -> Rc<dyn Game> {
    missing(id)
}

/// Stands in for a game that is not on this phone.
pub fn missing(id: &str) -> Rc<dyn Game> {
    Rc::new(plain::Plain::new(id))
}
