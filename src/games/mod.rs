//! The games: one folder for each engine or game, its Markdown beside its code.

pub mod adventures;
mod bastionland;
mod black_sword;
mod bx;
mod dungeon_core;
mod hyperborea;
mod open;

#[cfg(test)]
mod tests;
mod travels;

use crate::engine::{Absent, Hack};
use crate::rules::Game;
use std::rc::Rc;

/// Every game that ships, in the order they are listed. None reads its book until asked.
pub fn built_in() -> Vec<Rc<dyn Game>> {
    let games: Vec<Rc<dyn Game>> = vec![
        bastionland::city_of_the_damned(),
        bastionland::outlaw_merchant_2e(),
        bastionland::outlaw_merchant_1e(),
        Rc::new(dungeon_core::DungeonCore::new()),
        Rc::new(black_sword::BlackSword::new()),
        Rc::new(open::roll_under()),
        Rc::new(bx::Bx::new()),
        Rc::new(hyperborea::Hyperborea::new()),
        Rc::new(open::cairn()),
        Rc::new(open::knave()),
        Rc::new(open::mausritter()),
        Rc::new(open::twenty_four()),
        // Journeys and ships, which any campaign may use
        Rc::new(travels::Travels::new()),
    ];
    games
}

/// A user's hack.
pub fn from_markdown(id: &str, markdown: &str) -> Rc<dyn Game> {
    Rc::new(Hack::new(id, markdown))
}

/// The games whose whole book is a hack, and so can be copied as one.
pub fn copyable() -> Vec<Rc<dyn Game>> {
    built_in().into_iter().filter(|game| game.is_markdown()).collect()
}

/// Stands in for a game that is not on this phone.
pub fn missing(id: &str) -> Rc<dyn Game> {
    Rc::new(Absent::new(id))
}
