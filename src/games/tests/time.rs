//! Rounds, rests and timers.

use super::{hero, table};
use crate::mechanics::testing::Playtest;
use crate::mechanics::testing::find;
use crate::rules::{Action, Span};

fn start(table: &mut Playtest, timers: &[&str]) {
    for timer in timers {
        table.play(&Action::new("referee.add-timer").with(timer), "");
    }
}

fn left(table: &Playtest) -> Vec<i32> {
    table.scene.timers.iter().map(|timer| timer.left).collect()
}

#[test]
fn a_timer_takes_minutes_hours_and_weeks() {
    for (typed, left, span) in [
        ("Torch 1 hour", 6, Span::Turn),
        ("Fuse 2 minutes", 12, Span::Round),
        ("Watch 25 min", 3, Span::Turn),
        ("Fever 2 Weeks", 14, Span::Day),
        ("Siege 100 rounds", 100, Span::Round),
    ] {
        let mut table = table("hyperborea");
        start(&mut table, &[typed]);
        assert_eq!((table.scene.timers[0].left, table.scene.timers[0].span), (left, span));
    }
    let endless = Action::new("referee.add-timer").with("Curse 999999999 weeks");
    assert!(!table("hyperborea").refusal(&endless, "").is_empty());
}

#[test]
fn a_day_takes_only_its_own_hours_from_a_timer() {
    let mut table = table("hyperborea");
    start(&mut table, &["Lantern 4 hours", "Ward 25 hours"]);
    table.play(&Action::new("referee.pass").with(Span::Day as usize), "");
    assert_eq!(left(&table), [6]);
}

#[test]
fn the_next_round_counts_down_but_a_corrected_one_does_not_and_the_fight_ends_them() {
    let mut table = table("city-of-the-damned");
    table.foe("Rat: 1HP", "");
    start(&mut table, &["Fire 3 rounds", "Torch 6 turns"]);
    for round in [2, 1, 9] {
        table.play(&Action::new("referee.round").with(round), "");
        assert_eq!((table.scene.round, left(&table)), (round, vec![2, 6]));
    }
    table.play(&Action::new("referee.end-fight"), "");
    assert_eq!(left(&table), [6]);
}

#[test]
fn the_partys_rest_passes_its_time_once() {
    for (game, rest, script, expected) in [
        ("city-of-the-damned", "Short Rest", "", &[11, 3][..]),
        ("black-sword-hack", "Short rest", "", &[6, 3]),
        ("black-sword-hack", "Long rest", "", &[2]),
        ("roll-under-hack", "Rest an hour", "", &[6, 3]),
        ("bx-house-rules", "Rest a day", "1, 1", &[2]),
    ] {
        let mut table = table(game);
        hero(&mut table);
        hero(&mut table);
        start(&mut table, &["Fire 3 rounds", "Torch 2 hours", "Fever 3 days"]);
        table.play(&find(&table.game.referee(table.view()), rest), script);
        assert_eq!(left(&table), expected, "{game}");
    }
}

#[test]
fn one_members_rest_ends_what_it_outlasts_and_a_lone_rest_passes_its_time() {
    let mut table = table("bx-house-rules");
    let ann = hero(&mut table);
    start(&mut table, &["Torch 6 turns", "Fever 3 days"]);
    table.tap(&ann, "Rest a day", "1");
    assert_eq!(left(&table), [2]);
    hero(&mut table);
    start(&mut table, &["Torch 6 turns"]);
    table.tap(&ann, "Rest a day", "1");
    assert_eq!(left(&table), [2]);
}
