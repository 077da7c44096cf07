use super::*;
use crate::rules::Span;

fn algora() -> (Playtest, String) {
    let mut table = table();
    let id = hero(&mut table, "Algora", "Fighter", 1, &[]);
    set(&mut table, &id, "HP", 4);
    table.scene.round = 1;
    (table, id)
}

fn state(table: &Playtest, id: &str) -> String {
    format!("{} {}", table.score(id, "HP"), table.sheet(id).conditions.join(" ")).trim().to_owned()
}

fn rounds(table: &mut Playtest, count: usize) {
    for _ in 0..count {
        pass(table, Span::Round, "");
    }
}

#[test]
fn the_fallen_bleed_from_the_next_round_and_die_at_minus_ten() {
    let (mut table, id) = algora();
    table.tap(&id, "Damage", "4");
    rounds(&mut table, 1);
    assert_eq!(state(&table, &id), "0 Dying Unconscious");
    rounds(&mut table, 1);
    assert_eq!(state(&table, &id), "-1 Dying Unconscious");
    rounds(&mut table, 8);
    assert_eq!(state(&table, &id), "-9 Dying Unconscious Scarred");
    assert_eq!(table.scene.round, 11);
    rounds(&mut table, 2);
    assert_eq!(state(&table, &id), "-10 Scarred Dead");
}

#[test]
fn a_blow_past_the_threshold_kills() {
    for (option, value, damage, left) in [
        ("threshold", "0", "5", "-1 Dead"),
        ("threshold", "-3", "5", "-1 Dying Unconscious"),
        ("threshold", "-3", "8", "-4 Dead"),
        ("dying", "off", "4", "0 Dead"),
    ] {
        let (mut table, id) = algora();
        table.option(option, value);
        table.tap(&id, "Damage", damage);
        assert_eq!(state(&table, &id), left);
    }
}

#[test]
fn another_blow_kills_the_dying() {
    let (mut table, id) = algora();
    table.tap(&id, "Damage", "4");
    table.tap(&id, "Damage", "1");
    assert_eq!(state(&table, &id), "-1 Dead");
    table.tap(&id, "Heal", "9");
    assert_eq!(state(&table, &id), "-1 Dead");
}

#[test]
fn aid_then_healing_lead_to_a_coma_a_week_abed_and_scars() {
    let (mut table, id) = algora();
    table.tap(&id, "Damage", "4");
    rounds(&mut table, 7);
    table.tap(&id, "Give aid", "");
    rounds(&mut table, 2);
    table.tap(&id, "Heal", "4");
    assert_eq!(state(&table, &id), "-2 Unconscious Scarred");
    has(&table.text(&id), "Stable");
    has(&table.tap(&id, "Heal", "5, 4").to_string(), "A coma for 4 turns, then 7 days' rest.");
    for _ in 0..4 {
        assert_eq!(state(&table, &id), "3 Scarred Coma");
        pass(&mut table, Span::Turn, "");
    }
    for _ in 0..7 {
        assert!(table.sheet(&id).is("Resting"));
        pass(&mut table, Span::Day, "2");
    }
    assert_eq!(state(&table, &id), "17 Scarred");
}

#[test]
fn treated_at_minus_nine_scars_and_at_minus_five_does_not() {
    for (lost, left) in [(9, "-8 Unconscious Scarred"), (5, "-4 Unconscious")] {
        let (mut table, id) = algora();
        table.tap(&id, "Damage", "4");
        for _ in 0..lost {
            table.tap(&id, "Bleed 1 HP", "");
        }
        table.tap(&id, "Heal", "1");
        rounds(&mut table, 2);
        assert_eq!(state(&table, &id), left);
    }
}

#[test]
fn hit_points_moved_by_hand_follow_the_same_rule() {
    let (mut table, id) = algora();
    for (hp, left) in [(0, "0 Dying Unconscious"), (-1, "-1 Dying Unconscious"), (2, "2 Coma")] {
        table.play(&table.control(&id, "HP").with(hp), "");
        assert_eq!(state(&table, &id), left);
    }
    table.tap(&id, "Roll the coma", "1");
    table.play(&table.control(&id, "Coma turns").with(0), "");
    has(&table.text(&id), "Rest days 7");
}

#[test]
fn monsters_bleed_too_and_a_turn_outlasts_the_unaided() {
    let (mut table, id) = algora();
    let orc = listed(&mut table, "Orc", 3);
    table.tap(&orc, "Damage", "3");
    table.tap(&id, "Damage", "4");
    rounds(&mut table, 2);
    assert_eq!(state(&table, &orc), "-1 Dying Unconscious");
    pass(&mut table, Span::Turn, "1");
    assert_eq!([state(&table, &id), state(&table, &orc)], ["-1 Unconscious", "-10 Dead"]);
}

#[test]
fn a_day_of_rest_heals_d3_but_not_the_dying() {
    let (mut table, id) = algora();
    table.tap(&id, "Rest a day", "3");
    table.tap(&id, "Damage", "7");
    let rest = table.control(&id, "Rest a day");
    has(&table.refusal(&rest, ""), "need aid");
}

#[test]
fn a_reopened_wound_bleeds_from_the_next_round() {
    let (mut table, id) = algora();
    table.option("threshold", "-3");
    table.tap(&id, "Damage", "4");
    rounds(&mut table, 1);
    table.tap(&id, "Give aid", "");
    table.tap(&id, "Damage", "1");
    rounds(&mut table, 1);
    assert_eq!(table.score(&id, "HP"), -1);
    rounds(&mut table, 1);
    assert_eq!(table.score(&id, "HP"), -2);
}
