use super::*;
use crate::games::{copyable, missing};
use crate::mechanics::testing::flatten;
use crate::rules::widget::Piece;
use crate::rules::{Action, Widget};

fn chance(table: &Playtest, id: &str, score: &str) -> String {
    let page = table.page(id);
    let note = flatten(&page).into_iter().find_map(|widget| match widget.piece() {
        Piece::Stat { label, note, .. } if label == score => Some(note.clone()),
        _ => None,
    });
    note.unwrap()
}

fn set(table: &mut Playtest, id: &str, score: &str, value: i64) {
    table.play(&table.by(id, "edit.score").with(score).with(value), "");
}

/// Sir Barley: Brawn 2, Scurry 1, Whiskers 0, with a tack and a lid.
fn knight() -> (Playtest, String) {
    let mut table = template("Pantry Knights");
    let id = table.make("", "1, 3, 2, 1, 3");
    (table, id)
}

/// Tact 1, Nerve -1, Legwork 0.
fn clerk() -> (Playtest, String) {
    let mut table = template("Dead Letter");
    let id = table.make("", "1, 3, 1, 1, 1, 7");
    (table, id)
}

/// Fly 2, Fix 1, Fib 4.
fn spacer() -> (Playtest, String) {
    let mut table = template("Neptune");
    let id = table.make("", "1, 2, 1, 3, 4, 1, 2");
    (table, id)
}

#[test]
fn every_template_is_sound_and_rolls() {
    for (_, text) in TEMPLATES {
        assert_eq!(problems(text), [""; 0]);
        for seed in 0..5 {
            let mut table = table(text);
            let id = table.make_seeded("", seed);
            let text = table.text(&id);
            assert!(!text.contains("[[") && !text.contains("Nameless"), "{text}");
        }
    }
}

#[test]
fn a_copy_of_a_built_in_game_plays_exactly_like_it() {
    for game in copyable() {
        assert_eq!(problems(&game.book().text), [""; 0]);
        let (mut copy, mut original) = (table(&game.book().text), Playtest::new(game));
        for seed in 0..4 {
            let [ours, theirs] = [&mut copy, &mut original].map(|table| {
                let id = table.make_seeded("", seed);
                table.sheet_mut(&id).game = "test".to_owned();
                let page = table.game.sheet(table.sheet(&id), table.view()).laid_out();
                let first = table.game.abilities().remove(0);
                (page, table.tap(&id, &first, "4").to_string(), table.game.referee(table.view()))
            });
            assert_eq!(ours, theirs);
        }
    }
}

#[test]
fn a_target_is_met_by_the_die_plus_the_score() {
    let (mut table, id) = knight();
    assert_eq!(table.tap(&id, "Brawn", "10").verdict, "Passed");
    assert_eq!(table.tap(&id, "Brawn", "9").verdict, "Failed");
    assert_eq!(chance(&table, &id, "Brawn"), "55%");
    table.drafts = vec![("target".into(), "16".into()), ("modifier".into(), "-1".into())];
    assert_eq!(table.tap(&id, "Brawn", "15").working(false), "d20 + 2 - 1 vs 16: 16.");
    table.draft("modifier", "-1");
    assert_eq!(chance(&table, &id, "Brawn"), "30%");
}

#[test]
fn a_named_roll_with_no_dice_is_the_core_roll() {
    let (mut table, id) = knight();
    assert_eq!(table.tap(&id, "Roll Smell trouble", "10").working(false), "d20 + 2 vs 12: 12.");
    let mut table = template("Low Tide");
    let id = table.make("", "1, 4,4,4, 1,1,1, 3,3,3, 2");
    assert_eq!(table.tap(&id, "Roll Hold breath", "10").verdict, "Passed");
    assert_eq!(table.tap(&id, "Roll Hold breath", "11").verdict, "Failed");
}

#[test]
fn bands_give_the_row_for_the_total() {
    let (mut table, id) = clerk();
    for (dice, verdict) in [
        ("2,3", "Returned"),
        ("3,3", "Postage due"),
        ("4,4", "Postage due"),
        ("4,5", "Delivered"),
        ("6,6", "Delivered"),
    ] {
        assert_eq!(table.tap(&id, "Tact", dice).verdict, verdict);
        assert_eq!(table.tap(&id, "Roll Break the news", dice).verdict, verdict);
    }
    assert_eq!(table.tap(&id, "Nerve", "1,1").verdict, "Returned");
    assert_eq!(chance(&table, &id, "Legwork"), "58%");
}

#[test]
fn a_pool_counts_successes_or_keeps_the_highest() {
    let (mut table, id) = spacer();
    assert_eq!(table.sheet(&id).scores.get("Fib"), 4);
    assert_eq!(table.tap(&id, "Fly", "5,4").verdict, "Barely");
    assert_eq!(table.tap(&id, "Roll Slingshot", "5,6,1").verdict, "Smooth");
    assert_eq!(table.tap(&id, "Roll Pray", "5,5,5,5,5,5").verdict, "Failed");
    assert_eq!(table.tap(&id, "Roll Pray", "1,1,6,1,1,1").verdict, "Passed");
    assert_eq!(chance(&table, &id, "Fly"), "56%");
    table.drafts = vec![("modifier".into(), "-5".into())];
    assert_eq!(table.tap(&id, "Fly", "2").verdict, "Trouble");
}

#[test]
fn several_draws_of_gear_are_separate_items() {
    let (table, id) = spacer();
    assert_eq!(items(&table, &id), ["duct tape", "forged licence", "Air"]);
    assert!(table.text(&id).contains("Credits 70"));
}

#[test]
fn a_derived_value_never_overwrites_a_rolled_score() {
    let mut table = table("## Character\n- STR: 9\n## Derived\n- STR: STR + 1");
    let id = table.make("", "");
    assert_eq!(table.sheet(&id).scores.get("STR"), 9);
}

#[test]
fn a_condition_changes_the_scores_that_it_names() {
    let (mut table, id) = clerk();
    table.tap(&id, "Haunted", "");
    assert_eq!(table.tap(&id, "Nerve", "4,4").verdict, "Returned");
    assert_eq!(table.tap(&id, "Tact", "3,3").verdict, "Postage due");
    table.tap(&id, "Sleepless", "");
    assert_eq!(table.tap(&id, "Tact", "3,3").verdict, "Returned");
    assert_eq!(table.sheet(&id).scores.get("Tact"), 1);
}

#[test]
fn derived_values_and_maximums_keep_up_with_scores() {
    let (mut table, id) = knight();
    let text = table.text(&id);
    for part in ["Pluck 8/8", "Renown 0/9", "Guard 11", "Armour 1", "Slots 4/7", "Rank: Squire"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    set(&mut table, &id, "Scurry", 3);
    set(&mut table, &id, "Renown", 4);
    set(&mut table, &id, "Brawn", -2);
    let text = table.text(&id);
    for part in ["Guard 13", "Rank: Banneret", "Slots 4/3", "more than the slots"] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(table.sheet(&id).scores.max("Pluck"), 4);
}

#[test]
fn a_usage_die_shrinks_on_one_or_two() {
    let (mut table, id) = knight();
    for (die, face, verdict) in [(6, "3", "Ud6"), (6, "2", "Ud4"), (4, "1", "Depleted")] {
        assert_eq!(table.tap(&id, &format!("Ud{die}: Cheese"), face).verdict, verdict);
    }
    table.tap(&id, "Restock: Cheese", "");
    assert_eq!(table.tap(&id, "Ud6: Cheese", "6").verdict, "Ud6");
}

#[test]
fn a_grid_is_read_by_row_and_then_column() {
    let mut table = template("Low Tide");
    for (strength, hp, first) in [
        ("3,3,4", 3, "Flare pistol"),
        ("3,3,4", 4, "Eel spear"),
        ("3,4,4", 1, "Boathook"),
        ("6,6,6", 6, "Oyster knife"),
    ] {
        let id = table.make("", &format!("1, {strength}, 1,1,1, 1,1,1, {hp}"));
        assert_eq!(items(&table, &id)[0], first);
    }
}

#[test]
fn an_attack_rolls_against_the_target_and_then_takes_from_its_track() {
    let (mut table, id) = knight();
    let cat = table.foe("Cat: 7 Pluck, Guard 13, Brawn 4, claws (d8)", "");
    let (tack, claws) =
        (attack(&table, &id, &cat, "Carpet tack"), attack(&table, &cat, &id, "Claws"));
    assert_eq!(table.play(&tack, "10").verdict, "Miss");
    assert_eq!(table.play(&tack, "11, 4").verdict, "4 damage");
    assert_eq!(table.play(&claws, "7, 5").verdict, "4 damage");
    assert_eq!(table.sheet(&id).scores.get("Pluck"), 4);
    assert_eq!(table.play(&tack, "20, 3").verdict, "Cat is down");
    assert_eq!(table.standing(&cat).word(), "Down");
    let unhurtable = Action::new("referee.add-foes").with(1).with("Moth: Guard 9");
    assert!(table.attempt(&unhurtable, "").is_err());
}

#[test]
fn odd_damage_goes_with_any_core_roll_and_a_rest_leaves_tracks_alone() {
    let mut table = table(
        "## Game\n- Core roll: d20 + score vs 20\n- Damage: odd\n## Character\n- STR: 10\n- HP: 2\n## Tracks\n- Stress: 1 of 6",
    );
    let id = table.make("", "");
    assert_eq!(table.tap(&id, "STR", "12").verdict, "Passed");
    assert_eq!(table.play(&table.by(&id, "damage").with(5), "8").verdict, "Critical Damage");
    table.tap(&id, "Full Rest", "");
    let scores = &table.sheet(&id).scores;
    assert_eq!((scores.get("STR"), scores.get("Stress")), (10, 1));
}

#[test]
fn a_character_plays_without_its_hack() {
    let (mut table, id) = knight();
    table.game = missing("test");
    let text = table.text(&id);
    for part in [
        "Pantry Knights is not on this phone",
        "Brawn 2",
        "Pluck 8/8",
        "Guard 11",
        "Carpet tack",
        "Vow: Lid",
    ] {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(table.tap(&id, "Brawn", "10").verdict, "Passed");
    assert_eq!(table.tap(&id, "Attack: Carpet tack", "9, 5").verdict, "11 to hit, 5 damage");
    assert_eq!(table.tap(&id, "Ud6: Cheese", "1").verdict, "Ud4");

    let mut table = template("Low Tide");
    let id = table.make("", "1, 4,4,4, 1,1,1, 3,3,3, 2");
    table.game = missing("test");
    assert_eq!(table.play(&table.by(&id, "damage").with(5), "10").verdict, "Critical Damage");
}

#[test]
fn a_character_keeps_everything_when_its_hack_is_gutted() {
    let (mut table, id) = knight();
    table.game = Rc::new(Hack::new("test", "# Pantry Knights\n## Game\n- Damage: none"));
    set(&mut table, &id, "Pluck", 3);
    let text = table.text(&id);
    for part in ["Brawn 2", "Pluck 3/8", "Guard 11", "Carpet tack"] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn a_track_follows_its_maximum_down_and_if_full_up() {
    let (mut table, id) = knight();
    let pluck =
        |table: &Playtest| (table.score(&id, "Pluck"), table.sheet(&id).scores.max("Pluck"));
    let (full, _) = pluck(&table);
    set(&mut table, &id, "Brawn", 1);
    assert_eq!(pluck(&table), (full - 1, full - 1));
    set(&mut table, &id, "Brawn", 2);
    assert_eq!(pluck(&table), (full, full));
    set(&mut table, &id, "Pluck", 2);
    set(&mut table, &id, "Brawn", 3);
    assert_eq!(pluck(&table), (2, full + 1));
}
