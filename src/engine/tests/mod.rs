mod checks;
mod declared;
mod formulas;
mod guide;
mod loot;
mod mutations;
mod play;
mod posts;
mod recipes;
mod small_games;
mod without;

use super::{Hack, TEMPLATES};
use crate::mechanics::testing::{Playtest, control, find, flatten};
use crate::rules::Action;
use std::rc::Rc;

fn table(markdown: &str) -> Playtest {
    Playtest::new(Rc::new(Hack::new("test", markdown)))
}

fn template(title: &str) -> Playtest {
    table(TEMPLATES.iter().find(|(_, text)| text.contains(title)).unwrap().1)
}

fn problems(markdown: &str) -> Vec<String> {
    Hack::new("test", markdown).problems().iter().map(ToString::to_string).collect()
}

fn items(table: &Playtest, id: &str) -> Vec<String> {
    table.sheet(id).items.iter().map(|item| item.name().to_owned()).collect()
}

/// The fight's button for one attacker's weapon against one target.
fn attack(table: &Playtest, who: &str, whom: &str, weapon: &str) -> Action {
    find(&table.clash(&[who], &[whom]), weapon)
}
