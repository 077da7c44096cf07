//! Spells, pacts and rows act by their effects, whatever their words.

use super::Player;
use super::classic::adventurer;
use super::sword::{barbarian, with};
use crate::content::Table;
use crate::content::reader::split_effects;
use crate::mechanics::play;
use crate::rules::{Action, Context, Dice, Item, Rulebook};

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

#[test]
fn on_a_1_fire_goes_out_and_greed_empties_the_purse() {
    for (dice, hp, wounds) in [("1", 5, 0), ("3, 0, 4", 1, 1)] {
        let mut player = with("Spirits", "Fire");
        let foe = player.table.foe("Thug: Level 1", "");
        player.tap("Call: Fire", dice);
        let burning = player.table.sheet(&foe).list("Ongoing damage").len();
        assert_eq!((player.hp_of(&foe), burning), (hp, wounds));
    }
    for (dice, coins) in [("3, 1, 1, 1, 1", 25), ("1, 1, 1, 1, 1, 2, 2, 2, 2", 17)] {
        let mut player = with("Demons", "Greed");
        player.tap("Invoke: Greed", dice);
        assert_eq!(player.score("Coins"), coins);
    }
}

#[test]
fn every_pact_and_spell_can_be_played_on_a_1() {
    for list in ["Demons", "Spirits", "Spells"] {
        for line in super::super::rows(&[list], barbarian().table.rules()) {
            let mut player = barbarian();
            player.edit().items.push(Item::new(&line).listed(list));
            let action = Action::by(player.hero(), "use").with("").with(0);
            let action = action.with(player.hero().items.len() - 1);
            let entry = super::meanings::played(&mut player.table, &action, 1);
            assert!(entry.working(false).contains(&Item::new(&line).detail()), "{entry}");
        }
    }
}
