mod by_hand;
mod rules;
mod spells;

pub use rules::adventurer;

use crate::games::tests::meanings::check;
use crate::games::tests::player::Player;
use crate::mechanics::testing::Playtest;
use std::rc::Rc;

#[test]
fn released_roll_under_lines_keep_their_meaning() {
    check(Rc::new(crate::games::open::ROLL_UNDER.hack()), "Warrior", include_str!("lines.txt"));
}

#[test]
fn a_stat_line_reads_the_same_however_it_is_typed() {
    let lines = [
        "HD 3, HP 12",
        "3 HD 12 HP",
        "hd3 hp12",
        "HD: 3; HP: 12.",
        "HP=12 hd = 3",
        "(3 hd, 12 hp)",
        "HD\t3\tHP\t12",
        "é, 9 rats, HD 3, hdd, HP 12",
    ];
    let mut table = Playtest::new(Rc::new(crate::games::open::ROLL_UNDER.hack()));
    for line in lines {
        let foe = table.foe(&format!("Orc: {line}"), "");
        assert_eq!([table.score(&foe, "HD"), table.score(&foe, "HP")], [3, 12], "{line}");
    }
    let foe = table.foe("Orc: HD 1, HP 1, Damage d6 + d8", "");
    assert_eq!(table.sheet(&foe).fact("Damage"), "d6+d8");
}
