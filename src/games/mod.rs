//! The games: one folder for each engine or game, its Markdown beside its code.

mod bx;
mod dungeon_core;
pub mod hack;
mod hyperborea;
mod odd;
mod plain;
mod roll_under;
#[cfg(test)]
mod tests;
mod travels;

pub use plain::{HOSTED, Plain};

use crate::rules::Game;
use std::rc::Rc;

/// Every game that ships, in the order they are listed. None reads its book until asked.
pub fn built_in() -> Vec<Rc<dyn Game>> {
    let games: Vec<Rc<dyn Game>> = vec![
        odd::shipped::city_of_the_damned(),
        odd::shipped::outlaw_merchant_2e(),
        odd::shipped::outlaw_merchant_1e(),
        Rc::new(dungeon_core::DungeonCore::new()),
        Rc::new(roll_under::BlackSword::new()),
        Rc::new(roll_under::RollUnderHack::new()),
        Rc::new(bx::Bx::new()),
        Rc::new(hyperborea::Hyperborea::new()),
        // Journeys and ships, which any campaign may use
        Rc::new(travels::Travels::new()),
    ];
    games
}

/// A user's hack.
pub fn from_markdown(id: &str, markdown: &str) -> Rc<dyn Game> {
    Rc::new(hack::Hack::new(id, markdown))
}

/// The games whose whole book is a hack, and so can be copied as one.
pub fn copyable() -> [Rc<dyn Game>; 3] {
    use odd::shipped::*;
    [city_of_the_damned(), outlaw_merchant_2e(), outlaw_merchant_1e()]
}

/// Stands in for a game that is not on this phone.
pub fn missing(id: &str) -> Rc<dyn Game> {
    Rc::new(plain::Plain::new(id))
}
