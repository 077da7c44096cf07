//! What follows from abilities, class and level.

use super::SAVES;
use super::lookup::{nth, number};
use crate::content::same_name;
use crate::rules::{Rulebook, Sheet};

pub const CLASSES: [&str; 7] =
    ["Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief"];
/// The fact that makes a class a custom one, and names the class whose tables it follows.
pub const BASE: &str = "Advances as";
pub const ATTACK: &str = "Attack bonus";

/// Monsters have Hit Dice, whichever side they are on.
pub fn is_monster(sheet: &Sheet) -> bool {
    sheet.scores.has("HD")
}

pub fn is_custom(sheet: &Sheet) -> bool {
    !sheet.fact(BASE).is_empty()
}

/// A fact that a switch sets.
pub fn switched(sheet: &Sheet, label: &str) -> bool {
    ["on", "yes"].iter().any(|yes| same_name(sheet.fact(label), yes))
}

/// The classic class whose tables apply.
pub fn of(sheet: &Sheet) -> &'static str {
    let named = |label| CLASSES.into_iter().find(|class| same_name(class, sheet.fact(label)));
    named(BASE).or(named("Class")).unwrap_or("Fighter")
}

/// A line of the class's entry in the book. Monsters have none.
pub fn field<'a>(sheet: &Sheet, label: &str, rules: Rulebook<'a>) -> &'a str {
    if is_monster(sheet) { "" } else { rules.field(of(sheet), label) }
}

/// Level or Hit Dice, counting under 1 as 1.
pub fn level(sheet: &Sheet) -> i64 {
    let name = if is_monster(sheet) { "HD" } else { "Level" };
    sheet.scores.get(name).clamp(1, 100)
}

pub fn top_level(sheet: &Sheet, rules: Rulebook) -> i64 {
    (rules.grid(of(sheet)).len() as i64 - 1).max(1)
}

/// A column of the ability table, read with one of the sheet's abilities.
pub fn by_ability(sheet: &Sheet, ability: &str, column: &str, rules: Rulebook) -> i64 {
    let score = sheet.scores.find(ability).map_or(10, |score| score.now);
    number(rules.cell("Abilities", score, column))
}

pub fn modifier(sheet: &Sheet, ability: &str, rules: Rulebook) -> i64 {
    by_ability(sheet, ability, "Modifier", rules)
}

/// The attack bonus or a save, as the class's table has it.
pub fn tabled(sheet: &Sheet, name: &str, rules: Rulebook) -> i64 {
    let column = |column| rules.cell(of(sheet), level(sheet), column);
    match SAVES.iter().position(|&save| save == name) {
        Some(place) => nth(column("Saves"), place),
        None => number(column("Attack")),
    }
}

/// The attack bonus or a save: the sheet's own, if it has one.
pub fn rating(sheet: &Sheet, name: &str, rules: Rulebook) -> i64 {
    let own = sheet.scores.find(name).map(|score| score.now);
    own.unwrap_or_else(|| tabled(sheet, name, rules))
}

pub fn ratings() -> impl Iterator<Item = &'static str> {
    [ATTACK].into_iter().chain(SAVES)
}

pub fn hit_die(sheet: &Sheet, rules: Rulebook) -> i64 {
    match sheet.scores.find("Hit die") {
        Some(own) => own.now.clamp(1, 100),
        None => number(field(sheet, "Hit die", rules).trim_start_matches('d')),
    }
}

pub fn is_martial(sheet: &Sheet, rules: Rulebook) -> bool {
    switched(sheet, "Martial")
        || (sheet.fact("Martial").is_empty() && field(sheet, "Martial", rules) == "yes")
}

/// Copies the class's numbers on to the sheet, where they can be changed.
pub fn customise(sheet: &mut Sheet, rules: Rulebook) {
    sheet.set_fact(BASE, of(sheet));
    sheet.set_fact("Martial", if is_martial(sheet, rules) { "on" } else { "off" });
    sheet.scores.set("Hit die", hit_die(sheet, rules));
    for name in ratings() {
        sheet.scores.set(name, tabled(sheet, name, rules));
    }
}
