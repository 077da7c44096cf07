//! Spells act by their effects, whatever their words.

use super::{Player, adventurer};
use crate::rules::{Action, Item};

/// A level 10 caster who knows this spell, and foes of these Hit Dice with 20 HP.
fn caster(class: &str, spell: &str, foes: &[i64]) -> (Player, Vec<String>) {
    let mut player = adventurer(class);
    player.set("Level", 10);
    player.edit().replace_part("Spells", vec![Item::new(spell).listed("Spells")]);
    let foe = |hd: &i64| player.table.foe(&format!("Foe: HD {hd}, HP 20, AP 0"), "");
    let foes = foes.iter().map(foe).collect();
    (player, foes)
}

fn have(player: &Player, foes: &[String], condition: &str) -> Vec<bool> {
    foes.iter().map(|foe| player.table.sheet(foe).is(condition)).collect()
}

#[test]
fn a_spell_does_the_same_reworded_or_by_name_alone() {
    let lines = ["Fireball", "Boule de feu (level 3. Tout brûle) {d6 targets: deal (Level)d6}"];
    for line in lines {
        let (mut player, foes) = caster("Conjurer", line, &[1, 1]);
        player.tap("Cast", &format!("2, 0 1, {}19", "1, ".repeat(10)));
        let after = [player.hp_of(&foes[0]), player.hp_of(&foes[1]), player.score("Level 3 slots")];
        assert_eq!(after, [10, 10, 2], "{line}");
    }
}

#[test]
fn a_spell_of_no_known_level_says_so() {
    let (mut player, foes) = caster("Conjurer", "Zap (2d6 damage)", &[1]);
    assert!(player.tap("Cast", "0, 3, 4, 5").working(false).contains("cast as level 1"));
    assert_eq!(player.hp_of(&foes[0]), 13);
}

#[test]
fn sleep_takes_the_weakest_first() {
    let (mut player, foes) = caster("Conjurer", "Sleep", &[4, 1, 2]);
    player.tap("Cast", "0 1 2, 1, 1, 1, 2, 5");
    assert_eq!(have(&player, &foes, "Asleep"), [false, true, true]);
}

#[test]
fn a_holy_word_sorts_its_targets_by_hit_dice() {
    let (mut player, foes) = caster("Cleric", "Holy Word", &[4, 6, 11]);
    player.tap("Cast", "0 1 2, 2, 3");
    assert_eq!(have(&player, &foes, "Dead"), [true, false, false]);
    assert_eq!(have(&player, &foes, "Paralysed"), [false, true, false]);
}

#[test]
fn a_plague_bites_each_moment_those_whom_the_caster_beats() {
    let (mut player, foes) = caster("Cleric", "Plague", &[1, 12]);
    player.tap("Cast", "0 1, 10, 10, 2, 1, 2, 3");
    for (dice, hp) in [("4, 4", 9), ("", 9)] {
        player.play(&Action::new("referee.pass").with(0), dice);
        assert_eq!([player.hp_of(&foes[0]), player.hp_of(&foes[1])], [hp, 20]);
    }
}

#[test]
fn blessing_prayer_and_feeblemind_change_tests() {
    let (mut player, _) = caster("Cleric", "Bless", &[]);
    player.tap("Cast", "0, 3");
    assert_eq!(player.verdict("Defend melee", "12"), "Unharmed");
    player.edit().conditions = vec!["In Prayer".to_owned(), "Feebleminded".to_owned()];
    assert_eq!(player.verdict("Defend melee", "19, 11"), "Unharmed");
    assert_eq!(player.verdict("INT", "4"), "Failure");
}

#[test]
fn a_rule_cannot_hold_one_that_might_never_end() {
    let (mut player, _) = caster("Conjurer", "Loop {rule Among HD 0-99 to roll Reactions}", &[]);
    assert!(player.table.refusal(&player.action("Cast"), "").contains("can follow"));
}
