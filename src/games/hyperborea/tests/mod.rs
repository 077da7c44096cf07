mod adventurers;
mod meanings;
mod world;

use super::{Hyperborea, fight, foes, gazetteer, generator};
use crate::mechanics::play;
use crate::mechanics::testing::{Playtest, find, flatten};
use crate::rules::foes::foe_line;
use crate::rules::text::widgets_text;
use crate::rules::{Action, Item, Scene, Widget, chance};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

/// A table with Ralibar Vooz at it.
fn table() -> (Playtest, String) {
    let mut table = Playtest::new(Rc::new(Hyperborea::new()));
    let ralibar = table.make("Ralibar Vooz", "");
    (table, ralibar)
}

fn listed(table: &mut Playtest, name: &str, script: &str) -> String {
    let line = foe_line(table.rules().book.section(name).unwrap());
    table.foe(&line, script)
}

fn might(table: &Playtest, id: &str) -> i64 {
    table.sheet(id).scores.get("Might")
}

fn rows(table: &Playtest, name: &str) -> Vec<String> {
    table.rules().table(name).unwrap().rows.iter().map(|row| row.text.clone()).collect()
}

fn next_round() -> Action {
    Action::new("referee.pass").with(0)
}
