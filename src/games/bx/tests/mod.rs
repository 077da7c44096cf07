mod characters;
mod dying;
mod fights;
mod loot;
mod magic;
mod meanings;
mod monsters;
mod skills;
mod undead;

use super::{ABILITIES, Bx, ID};
use crate::mechanics::referee;
use crate::mechanics::testing::{Playtest, find};
use crate::rules::text::widgets_text;
use crate::rules::{Action, Entry, Item, Kind, Pause, Sheet, Widget};
use std::rc::Rc;

fn table() -> Playtest {
    Playtest::new(Rc::new(Bx::new()))
}

/// Seats a Lawful character with 10 in everything, 20 HP and this gear.
fn hero(table: &mut Playtest, name: &str, class: &str, level: i64, gear: &[&str]) -> String {
    let mut sheet = Sheet::new(ID, Kind::Character);
    sheet.name = name.to_owned();
    sheet.set_fact("Class", class);
    sheet.set_fact("Alignment", "Lawful");
    sheet.set_fact("Languages", "Common");
    ABILITIES.iter().for_each(|ability| sheet.scores.set(ability, 10));
    sheet.scores.set("Level", level);
    sheet.scores.fill("HP", 20);
    sheet.items = gear.iter().map(|line| Item::new(line)).collect();
    table.scene.add(sheet)
}

/// Adds one of the book's foes, with these hit points.
fn listed(table: &mut Playtest, name: &str, hp: i64) -> String {
    let line = crate::rules::foes::foe_line(table.rules().book.section(name).unwrap());
    table.foe(&format!("{line}, HP {hp}"), "")
}

fn set(table: &mut Playtest, id: &str, score: &str, value: i64) {
    table.sheet_mut(id).scores.set(score, value);
}

fn advice(table: &Playtest, by: &str, targets: &[&str]) -> String {
    widgets_text(&table.clash(&[by], targets))
}

#[track_caller]
fn pass(table: &mut Playtest, span: crate::rules::Span, script: &str) -> Entry {
    table.play(&Action::new("referee.pass").with(span as usize), script)
}

#[track_caller]
fn has(text: &str, part: &str) {
    assert!(text.contains(part), "no “{part}” in: {text}");
}
