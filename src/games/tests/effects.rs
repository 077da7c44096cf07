//! Rows act by their effects, whatever their words.

use super::player::Player;
use crate::content::Table;
use crate::content::reader::split_effects;
use crate::games::black_sword::tests::barbarian;
use crate::games::open::tests::roll_under::adventurer;
use crate::mechanics::play;
use crate::rules::{Context, Dice, Rulebook};

/// Falls to 0 HP, and rolls on a copy of the table whose sixth row is `last`.
fn fall_on(mut player: Player, table: &str, last: &str, script: &[&str]) -> (bool, i64) {
    player.set("HP", 0);
    let mut copy: Table = player.table.rules().table(table).unwrap().into_owned();
    copy.rows[5].text = last.to_owned();
    let (mut scene, copies, mut no_dice) = (player.table.scene.clone(), [copy], |_| None);
    let rules = Rulebook { tables: &copies, ..player.table.rules() };
    let answers = script.iter().map(|&answer| answer.to_owned()).collect();
    let mut ctx = Context::new(rules, answers, Dice::Thrown(&mut no_dice));
    play(&*player.table.game, &mut scene, &player.action(table), &mut ctx).unwrap();
    (scene.sheets[0].is("Dead"), scene.sheets[0].scores.get("HP"))
}

#[test]
fn every_brace_in_the_books_holds_effects() {
    for player in [adventurer("Thief"), barbarian()] {
        for line in player.table.game.book().text.lines().filter(|line| line.contains('{')) {
            assert!(!split_effects(line).1.is_empty(), "{line}");
        }
    }
}

#[test]
fn a_reworded_fate_keeps_its_effect_and_one_with_none_asks() {
    let games: [(fn() -> Player, _, _); 2] = [
        (barbarian, "Helpless", "Killed: alas"),
        (|| adventurer("Thief"), "Out of Action", "dead."),
    ];
    for (player, table, bare) in games {
        assert_eq!(fall_on(player(), table, "C'est la fin. {gain Dead}", &["6"]), (true, 0));
        assert_eq!(fall_on(player(), table, "Dead: or not. {HP + 2}", &["6"]), (false, 2));
        assert_eq!(fall_on(player(), table, bare, &["6"]), (true, 0));
        assert_eq!(fall_on(player(), table, "Slain", &["6", "1"]), (true, 0));
        assert_eq!(fall_on(player(), table, "Winded", &["6", "0", "3"]), (false, 3));
    }
}
