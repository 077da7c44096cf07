//! The games: one folder for each engine or game, its Markdown beside its code.

pub mod adventures;
mod bastionland;
mod black_sword;
mod bx;
mod dungeon_core;
mod hyperborea;
mod open;
mod shipped;
#[cfg(test)]
mod tests;
mod travels;

pub use shipped::{Shipped, awaited};

use crate::content::at_once;
use crate::engine::{Absent, Hack};
use crate::rules::Game;
use shipped::Code;
use std::rc::Rc;

/// Every game that ships, in the order they are listed.
pub static SHIPPED: [Shipped; 13] = [
    bastionland::CITY_OF_THE_DAMNED,
    bastionland::OUTLAW_MERCHANT_2E,
    bastionland::OUTLAW_MERCHANT_1E,
    dungeon_core::SHIPPED,
    black_sword::SHIPPED,
    open::ROLL_UNDER,
    bx::SHIPPED,
    hyperborea::SHIPPED,
    open::CAIRN,
    open::KNAVE,
    open::MAUSRITTER,
    open::TWENTY_FOUR,
    // Journeys and ships, which any campaign may use
    travels::SHIPPED,
];

/// Those games, where nothing has to be fetched. None reads its book until asked.
pub fn built_in() -> Vec<Rc<dyn Game>> {
    SHIPPED.iter().filter_map(|game| Some(at_once(game.maker())?(game))).collect()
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
