mod by_hand;
mod pacts;
mod rules;

pub use rules::barbarian;

use super::BlackSword;
use crate::games::tests::meanings::check;
use crate::games::tests::player::Player;
use crate::mechanics::testing::Playtest;
use std::rc::Rc;

#[test]
fn released_black_sword_lines_keep_their_meaning() {
    check(Rc::new(BlackSword::new()), "", include_str!("lines.txt"));
}

#[test]
fn a_foe_attacks_every_marked_target() {
    let mut table = Playtest::new(Rc::new(BlackSword::new()));
    let heroes = [1, 2].map(|seed| table.make_seeded("", seed));
    let thug = table.foe("Thug: Level 1", "");
    let entry = table.fight(&[&thug], &[&heroes[0], &heroes[1]], "Dodge", "19, 19");
    for hero in heroes.map(|id| table.sheet(&id)) {
        assert!(hero.scores.get("HP") < hero.scores.max("HP"), "{entry}");
    }
}
