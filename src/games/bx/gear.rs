//! Weapons and armour, read from their lines.

use super::class;
use super::lookup::{dice_in, number};
use crate::content::{following, mentions};
use crate::rules::{Item, Rulebook, Sheet, leading};

pub const STOWED: &str = "Stowed";
/// Marks a monster's attack that is made in place of its others.
pub const INSTEAD: &str = "Instead";

pub struct Weapon {
    /// Its place among the sheet's items.
    pub place: usize,
    pub name: String,
    /// Empty if a hit does no damage.
    pub dice: String,
    /// How many attacks it makes: the 2 of `2 × claw`.
    pub count: i64,
    /// The 1 of `Sword +1`.
    pub magic: i64,
    pub instead: bool,
    words: String,
}

impl Weapon {
    pub fn is(&self, quality: &str) -> bool {
        mentions(&self.words, quality)
    }

    pub fn is_melee(&self) -> bool {
        self.is("Melee") || !self.is("Missile")
    }

    /// Its length in rank. Missiles and natural attacks have none.
    pub fn reach(&self, rules: Rulebook) -> Option<i64> {
        let mut ranks = Vec::new();
        for (rank, names) in rules.fields("Reach") {
            ranks.extend(names.split(", ").map(|name| (name, rank)));
        }
        let typed = following(&self.words, "Reach").and_then(|rest| leading(&rest));
        let reach =
            typed.or_else(|| best_match(&self.name, &ranks).and_then(|(_, rank)| leading(rank)));
        reach.filter(|_| self.is_melee())
    }
}

pub fn ware_name(line: &str) -> &str {
    line.split(" (").next().unwrap_or(line)
}

/// The longest name wins, so that a short sword is not taken for a sword.
fn best_match<'a>(name: &str, known: &[(&'a str, &'a str)]) -> Option<(&'a str, &'a str)> {
    let named = known.iter().filter(|(line, _)| mentions(name, ware_name(line)));
    named.max_by_key(|(line, _)| ware_name(line).len()).copied()
}

fn magic(item: &Item) -> i64 {
    let signed = item.name().split(' ').find(|word| word.starts_with(['+', '-']));
    signed.map_or(0, number)
}

/// Reads a line as a weapon. The book fills in whatever the line leaves out.
pub fn weapon(sheet: &Sheet, place: usize, rules: Rulebook) -> Option<Weapon> {
    let item = sheet.items.get(place).filter(|item| item.list.is_empty())?;
    let (mut words, monster) = (item.detail(), class::is_monster(sheet));
    let ranged = |words: &str| mentions(words, "Melee") || mentions(words, "Missile");
    if !ranged(&words)
        && let Some((line, _)) = best_match(item.name(), &rules.fields("Weapons"))
    {
        words = format!("{words}, {}", Item::new(line).detail());
    }
    let dice = dice_in(&words);
    if !monster && (dice.is_empty() || !(ranged(&words) || words.starts_with(dice))) {
        return None;
    }
    let fixed = !monster && !rules.on("variable-damage") && !mentions(&words, "Splash");
    let flat = leading(&words).map(|damage| damage.to_string()).filter(|_| dice.is_empty());
    Some(Weapon {
        place,
        name: item.name().to_owned(),
        dice: if fixed { "d6".to_owned() } else { flat.unwrap_or(dice.to_owned()) },
        count: if monster { number(item.name()).clamp(1, 20) } else { 1 },
        magic: magic(item),
        instead: item.marks.has(INSTEAD),
        words,
    })
}

/// The weapons to hand or, failing those, fists.
pub fn weapons(sheet: &Sheet, rules: Rulebook) -> Vec<Weapon> {
    let held = sheet.list("").into_iter().filter(|(_, item)| item.marks.get(STOWED) == 0);
    let mut all: Vec<Weapon> = held.filter_map(|(place, _)| weapon(sheet, place, rules)).collect();
    if !all.iter().any(Weapon::is_melee) {
        all.push(Weapon {
            place: sheet.items.len(),
            name: "Unarmed".to_owned(),
            dice: "d2".to_owned(),
            count: 1,
            magic: 0,
            instead: false,
            words: String::new(),
        });
    }
    all
}

/// What follows `AC` in an item's line or the book's: `5 [14]` for a suit, `+1` for a shield.
pub fn protection(item: &Item, rules: Rulebook) -> Option<String> {
    let listed = || following(best_match(item.name(), &rules.fields("Armour"))?.0, "AC");
    let found =
        following(&item.detail(), "AC").or_else(|| listed().filter(|_| item.detail().is_empty()));
    found.filter(|text| leading(text).is_some())
}

/// A descending AC, from a number that may be written either way.
pub fn descending(written: i64) -> i64 {
    if written > 9 { 19 - written } else { written }
}

/// Descending armour class, and the feet moved in a turn.
pub fn armour(sheet: &Sheet, rules: Rulebook) -> (i64, i64) {
    let (mut best, mut bonus, mut feet) = (9, class::modifier(sheet, "DEX", rules), 120);
    for (_, item) in sheet.list("") {
        match protection(item, rules).filter(|_| item.marks.get(STOWED) == 0) {
            Some(text) if text.starts_with('+') => bonus += number(&text) + magic(item),
            Some(text) => {
                let suit = descending(number(&text));
                best = best.min(suit - magic(item));
                feet = feet.min(if suit < 7 { 60 } else { 90 });
            }
            None => {}
        }
    }
    (sheet.scores.find("AC").map_or(best - bonus, |own| own.now), feet)
}

/// `5 [14]`, with the campaign's way of counting first.
pub fn both_ways(ac: i64, rules: Rulebook) -> String {
    let (first, second) = if rules.on("ascending-ac") { (19 - ac, ac) } else { (ac, 19 - ac) };
    format!("{first} [{second}]")
}

/// A stamp for something on one of the shop's shelves that the class may not use.
pub fn barred(sheet: &Sheet, shelf: &str, item: &Item, rules: Rulebook) -> &'static str {
    let allowed = class::field(sheet, shelf, rules);
    let mut listed = allowed.trim_start_matches("any but ").split(", ");
    let named = listed.any(|name| mentions(item.name(), name));
    let ware = best_match(item.name(), &rules.fields(shelf));
    let ruled = ware.is_some_and(|(line, _)| !mentions(line, "Splash"));
    let exempt = allowed.is_empty() || class::is_custom(sheet);
    if ruled && !exempt && named == allowed.starts_with("any") { "Not for this class" } else { "" }
}
