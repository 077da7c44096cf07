//! What follows from abilities, class and level.

use super::SAVES;
use super::lookup::{nth, number};
use crate::content::{fold, same_name};
use crate::rules::{Context, Item, Played, Rulebook, Sheet};

pub const CLASSES: [&str; 7] =
    ["Cleric", "Dwarf", "Elf", "Fighter", "Halfling", "Magic-User", "Thief"];
const OTHER_NAMES: [(&str, &str); 8] = [
    ("MU", "Magic-User"),
    ("Mage", "Magic-User"),
    ("Wizard", "Magic-User"),
    ("Priest", "Cleric"),
    ("Priestess", "Cleric"),
    ("Fighting man", "Fighter"),
    ("Warrior", "Fighter"),
    ("Rogue", "Thief"),
];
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

/// The classic class that goes by this name, whatever its spacing or letter case.
pub fn called(name: &str) -> Option<&'static str> {
    let letters = |name: &str| fold(name).replace(|letter: char| !letter.is_alphanumeric(), "");
    let (name, own) = (letters(name), CLASSES.map(|class| (class, class)));
    let mut names = own.into_iter().chain(OTHER_NAMES);
    names.find(|(other, _)| letters(other) == name).map(|(_, class)| class)
}

/// The classic class whose tables apply. One that is not known plays as a Fighter.
pub fn of(sheet: &Sheet) -> &'static str {
    called(sheet.fact(BASE)).or_else(|| called(sheet.fact("Class"))).unwrap_or("Fighter")
}

/// Whether nothing on the sheet says whose tables apply.
pub fn is_unknown(sheet: &Sheet) -> bool {
    !is_monster(sheet) && [BASE, "Class"].iter().all(|label| called(sheet.fact(label)).is_none())
}

/// The abilities that one of a class's lines names: `CON 9 and DEX 9`.
pub fn abilities_in<'a>(class: &str, label: &str, rules: Rulebook<'a>) -> Vec<&'a str> {
    let each = rules.field(class, label).split_terminator(" and ");
    each.filter_map(|ability| ability.split(' ').next()).collect()
}

pub fn skills(sheet: &Sheet, rules: Rulebook) -> Vec<Item> {
    let lines = field(sheet, "Skills", rules).split_terminator("; ");
    lines.map(|line| Item::new(line).listed("skills").of_part("Skills")).collect()
}

/// Swaps the old class's skills for the new one's. Those that the player wrote stay.
pub fn follow_change(before: &Sheet, sheet: &mut Sheet, rules: Rulebook) {
    if of(before) == of(sheet) {
        return;
    }
    let old = skills(before, rules);
    sheet
        .items
        .retain(|item| !old.iter().any(|it| (&it.list, &it.line) == (&item.list, &item.line)));
    for skill in skills(sheet, rules) {
        if !sheet.list("skills").iter().any(|(_, held)| same_name(held.name(), skill.name())) {
            sheet.items.push(skill);
        }
    }
}

/// Makes a class that the book lacks a custom one, on the model that the player picks.
pub fn choose_model(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let before = sheet.clone();
    let model = CLASSES.get(ctx.choose("Which class is it most like?", &CLASSES)?);
    sheet.set_fact(BASE, model.unwrap_or(&""));
    customise(sheet, ctx.rules);
    follow_change(&before, sheet, ctx.rules);
    ctx.say(&format!("Now a custom class that advances as: {}.", of(sheet)));
    Ok(())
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
    sheet.derived(name, own.unwrap_or_else(|| tabled(sheet, name, rules)))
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
