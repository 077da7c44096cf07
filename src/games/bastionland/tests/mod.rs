//! A table for each game, and shortcuts for playing at it.

mod builder;
mod city;
mod damage;
mod fights;
mod hacks;
mod loot;
mod meanings;
mod merchant;
mod shorthand;

use crate::engine::odd::gear::Gear;
use crate::games::bastionland as shipped;
use crate::mechanics::testing::{Playtest, find};
use crate::rules::widget::Piece;
use crate::rules::{Action, Asking, Entry, Item, Kind, Pause, Sheet, Widget};

fn city() -> Playtest {
    Playtest::new(std::rc::Rc::new(shipped::CITY_OF_THE_DAMNED.hack()))
}

fn second() -> Playtest {
    Playtest::new(std::rc::Rc::new(shipped::OUTLAW_MERCHANT_2E.hack()))
}

fn first() -> Playtest {
    Playtest::new(std::rc::Rc::new(shipped::OUTLAW_MERCHANT_1E.hack()))
}

fn gear(table: &Playtest, line: &str) -> Gear {
    Gear::of(&Item::new(line), table.rules())
}

/// Seats a character described by a stat line.
fn seat(table: &mut Playtest, line: &str) -> String {
    let (mut sheet, _) = table.run("", |ctx| table.game.make_foe(line, ctx)).unwrap();
    sheet.kind = Kind::Character;
    sheet.name = format!("Hero {}", table.scene.sheets.len());
    table.game.settle(&mut sheet, table.rules());
    table.scene.add(sheet)
}

fn found(table: &mut Playtest, founder: Option<&str>, script: &str) -> String {
    let founder = founder.map(|id| table.sheet(id));
    let (group, _) = table.run(script, |ctx| table.game.make_group(founder, ctx)).unwrap();
    table.scene.add(group)
}

#[track_caller]
fn hurt(table: &mut Playtest, id: &str, damage: i64, script: &str) -> Entry {
    table.tap(id, "Take damage", "");
    table.tap(id, &format!("Take {damage} damage"), script)
}

/// The damage that gets through when `weapon` rolls `script` against `armour`.
#[track_caller]
fn through(mut table: Playtest, weapon: &str, armour: &str, script: &str) -> i64 {
    let attacker = seat(&mut table, &format!("5 HP, {weapon}"));
    let target = seat(&mut table, &format!("30 HP, {armour}"));
    table.fight(&[&attacker], &[&target], Item::new(weapon).name(), script);
    30 - table.sheet(&target).scores.get("HP")
}

fn scores<const N: usize>(table: &Playtest, id: &str, names: [&str; N]) -> [i64; N] {
    names.map(|name| table.sheet(id).scores.get(name))
}

fn lines<'a>(table: &'a Playtest, id: &str) -> Vec<&'a str> {
    table.sheet(id).items.iter().map(|item| item.line.as_str()).collect()
}

fn rows(table: &Playtest, name: &str) -> usize {
    let table = table.rules().table(name).unwrap();
    let mut texts: Vec<&str> = table.rows.iter().map(|row| row.text.as_str()).collect();
    texts.retain(|text| *text != "Reroll");
    texts.sort_unstable();
    texts.dedup();
    texts.len()
}

#[track_caller]
fn choices(table: &mut Playtest, action: &Action, script: &str) -> Vec<String> {
    match table.attempt(action, script) {
        Err(Pause::Ask(crate::rules::Question { asking: Asking::One(options), .. })) => options,
        other => panic!("no choice: {other:?}"),
    }
}

/// The second line of the button with this label.
#[track_caller]
fn note(widgets: &[Widget], label: &str) -> String {
    let buttons = crate::mechanics::testing::flatten(widgets).into_iter().find_map(|widget| {
        match widget.piece() {
            Piece::Button(button) if button.label.starts_with(label) => Some(button.note.clone()),
            _ => None,
        }
    });
    buttons.unwrap()
}
