//! Up, down and dead mean the same in every game.

use super::{hero, table};
use crate::mechanics::testing::find;
use crate::mechanics::testing::{Playtest, control, flatten};
use crate::rules::{Action, Deed, Entry, Standing, Tone};

/// Every game that has fights, with one of its stat lines.
const FOES: [(&str, &str); 9] = [
    ("city-of-the-damned", "5HP, bite (d4)"),
    ("outlaw-merchant-2e", "5HP, bite (d4)"),
    ("outlaw-merchant-1e", "5HP, bite (d4)"),
    ("dungeon-core", "Bite +1"),
    ("black-sword-hack", "Level 1"),
    ("roll-under-hack", "HD 1, HP 4"),
    ("bx-house-rules", "HD 1, HP 4"),
    ("hyperborea", "Might 3"),
    ("d20 against a target", "Pluck 4, bite (d4)"),
];

fn type_score(table: &mut Playtest, id: &str, score: &str, value: i64) -> Entry {
    table.play(&table.by(id, "edit.score").with(score).with(value), "")
}

#[test]
fn every_blow_from_the_dead_asks_first_and_may_be_overruled() {
    for (game, line) in FOES {
        let mut table = table(game);
        let (ann, rat) = (hero(&mut table), table.foe(&format!("Rat: {line}"), ""));
        for (by, on, name) in [(&ann, &rat, "Ann"), (&rat, &ann, "Rat")] {
            table.play(&table.by(by, "edit.add-condition").with("Dead"), "");
            let dock = table.clash(&[by], &[on]);
            let buttons = flatten(&dock).into_iter().filter_map(control);
            let mut blows: Vec<&Action> = buttons.map(|(_, action)| action).collect();
            // The referee's own Damage comes from nobody.
            blows.retain(|action| !action.is_draft() && action.verb != "damage");
            assert!(!blows.is_empty(), "{game}");
            for blow in blows {
                assert!(matches!(table.game.deed(blow), Some(Deed::Effort { .. })), "{blow:?}");
                let warning = format!("{name} is dead. Go ahead anyway?");
                assert_eq!(table.prompt(blow, ""), warning, "{game}");
                assert!(table.refusal(blow, "0").ends_with("Nothing was done."));
                assert_ne!(table.prompt(blow, "1"), warning, "{game}");
            }
            table.play(&table.by(by, "edit.drop-condition").with("Dead"), "");
            assert_eq!(table.standing(by), Standing::Up, "{game}");
        }
    }
}

#[test]
fn a_score_typed_past_its_end_has_the_end_that_the_rules_give_it() {
    for (game, score, typed, kept, verdict, word) in [
        ("city-of-the-damned", "STR", -2, 0, "Ann is dead", "Dead"),
        ("city-of-the-damned", "CHA", 0, 0, "Ann: Mind broken", "Mind broken"),
        ("city-of-the-damned", "HP", -1, 0, "", ""),
        ("black-sword-hack", "HP", -1, 0, "Ann: Helpless", "Helpless"),
        ("roll-under-hack", "HP", -1, 0, "Ann: Out of Action", "Out of Action"),
        ("bx-house-rules", "HP", 0, 0, "Ann: Dying", "Dying"),
        ("bx-house-rules", "HP", -10, -10, "Ann is dead", "Dead"),
        ("hyperborea", "Might", -1, 0, "Ann is dead", "Dead"),
        ("d20 against a target", "Pluck", -1, 0, "Ann is down", "Down"),
    ] {
        let mut table = table(game);
        let ann = hero(&mut table);
        let entry = type_score(&mut table, &ann, score, typed);
        assert_eq!((&*entry.verdict, table.score(&ann, score)), (verdict, kept), "{game}");
        assert_eq!(entry.tone == Tone::Bad, !verdict.is_empty(), "{game}");
        assert_eq!(table.standing(&ann).word(), word, "{game}");
        assert_eq!(table.sheet(&ann).is("Dead"), word == "Dead", "{game}");
    }
}

#[test]
fn a_death_is_overruled_by_its_stamp_or_by_its_score() {
    for (game, score, fatal) in [
        ("city-of-the-damned", "STR", 0),
        ("bx-house-rules", "HP", -10),
        ("hyperborea", "Might", -1),
    ] {
        let mut table = table(game);
        let ann = hero(&mut table);
        let stamp = table.by(&ann, "edit.drop-condition").with("Dead");
        for revival in [stamp, table.by(&ann, "edit.score").with(score).with(1)] {
            type_score(&mut table, &ann, score, fatal);
            table.play(&revival, "");
            assert_eq!(table.standing(&ann), Standing::Up, "{game}");
            assert!(table.sheet(&ann).conditions.is_empty(), "{game}");
        }
    }
}

#[test]
fn stress_stepped_to_its_limit_leaves_a_condition() {
    let mut table = table("dungeon-core");
    let (ann, rat) = (hero(&mut table), table.foe("Rat: Bite +1, stress 3", ""));
    let limit = table.sheet(&ann).scores.max("Stress");
    table.play(&table.by(&ann, "edit.score").with("Stress").with(limit), "Winded, 0, 0");
    assert_eq!((table.score(&ann, "Stress"), table.sheet(&ann).is("Winded")), (0, true));
    assert_eq!(type_score(&mut table, &rat, "Stress", 7).verdict, "Rat: Beaten");
    assert_eq!(table.score(&rat, "Stress"), 3);
}

#[test]
fn a_rest_at_no_hp_rolls_for_the_fall_first() {
    for (game, rest) in [
        ("black-sword-hack", "Short rest"),
        ("black-sword-hack", "Long rest"),
        ("roll-under-hack", "Rest an hour"),
        ("roll-under-hack", "Rest all night"),
    ] {
        let mut table = table(game);
        let ann = hero(&mut table);
        type_score(&mut table, &ann, "HP", 0);
        let fallen = table.standing(&ann).word();
        let for_all = find(&table.game.referee(table.view()), rest);
        for action in [&table.control(&ann, rest), &for_all] {
            assert_eq!(table.prompt(action, ""), format!("Ann: roll d6 {fallen}"));
        }
        assert_eq!(table.play(&for_all, "6").verdict, "Ann is dead");
        assert_eq!(table.score(&ann, "HP"), 0);
    }
}

#[test]
fn real_dice_are_asked_of_whoever_rolls_them() {
    let mut table = table("city-of-the-damned");
    let (ann, rat) = (hero(&mut table), table.foe("Rat: 1HP, bite (d12)", ""));
    table.sheet_mut(&ann).items.clear();
    let hp = table.score(&ann, "HP");
    let bite = crate::mechanics::testing::find(&table.clash(&[&rat], &[&ann]), "Bite");
    assert_eq!(table.prompt(&bite, ""), "Rat: roll d12 Bite");
    assert_eq!(table.prompt(&bite, &(hp + 1).to_string()), "Ann: roll d20 STR save");
}
