//! What gear is in both games, by the qualities under Shorthand in their books.

use crate::content::reader::{COUNT, DAMAGE, PlaysAs};
use crate::mechanics::inventory::{is_armed, is_sound};
use crate::rules::{Item, Plays, Rulebook, Sheet};

pub const TWO_HANDED: &str = "Two-handed";
const RANGED: &str = "Ranged";
const MELEE: &str = "Melee";
const SHIELD: &str = "Shield";

pub fn has(item: &Item, quality: &str, rules: Rulebook) -> bool {
    rules.read(item).value.has(quality)
}

pub fn number(item: &Item, quality: &str, rules: Rulebook) -> Option<i64> {
    rules.read(item).value.number(quality)
}

/// Whether it plays as the catalogue's entry of this name.
pub fn is(item: &Item, entry: &str, rules: Rulebook) -> bool {
    rules.read(item).value.is(entry)
}

/// The entry that it is a kind of, even where it takes nothing from it: an `Elven sword (melee)`
/// is a Sword to a class that may use one.
pub fn kind(item: &Item, rules: Rulebook) -> Option<String> {
    match item.plays_as {
        PlaysAs::Typed => rules.read(&Item::new(&item.line)).value.entry.clone(),
        _ => rules.read(item).value.entry.clone(),
    }
}

pub fn is_ranged(item: &Item, rules: Rulebook) -> bool {
    has(item, RANGED, rules) || has(item, "Bow", rules)
}

pub fn is_weapon(item: &Item, rules: Rulebook) -> bool {
    item.list.is_empty() && is_armed(&rules.read(item).value)
}

pub fn is_shield(item: &Item, rules: Rulebook) -> bool {
    // One with armour points of its own has no near miss to accept.
    let by_kind = || matches!(kind(item, rules).as_deref(), Some("Small shield" | "Large shield"));
    has(item, SHIELD, rules) || (has(item, "AP", rules) && by_kind())
}

/// The gear that is neither broken nor used up, with each piece's place.
pub fn sound<'a>(sheet: &'a Sheet, rules: Rulebook) -> Vec<(usize, &'a Item)> {
    let mut gear = sheet.list("");
    gear.retain(|(_, item)| is_sound(item, rules));
    gear
}

pub fn weapons<'a>(sheet: &'a Sheet, rules: Rulebook) -> Vec<(usize, &'a Item)> {
    let mut gear = sound(sheet, rules);
    gear.retain(|(_, item)| is_weapon(item, rules));
    gear
}

/// The place of the first sound piece of gear that fits.
pub fn carried(sheet: &Sheet, fits: &dyn Fn(&Item) -> bool, rules: Rulebook) -> Option<usize> {
    sound(sheet, rules).into_iter().find(|(_, item)| fits(item)).map(|(place, _)| place)
}

/// The greatest number that any sound gear has for a quality.
pub fn best(sheet: &Sheet, quality: &str, rules: Rulebook) -> Option<i64> {
    sound(sheet, rules).iter().filter_map(|(_, item)| number(item, quality, rules)).max()
}

/// `armour` is the game's quality that protects.
pub fn plays(item: &Item, armour: &str, rules: Rulebook) -> Plays {
    let (gear, weapon) = (&rules.read(item).value, is_weapon(item, rules));
    let mut says = Vec::new();
    for quality in &gear.qualities {
        match quality.name.as_str() {
            MELEE | RANGED | COUNT => {}
            DAMAGE if weapon => {
                says.push(format!("the wielder’s damage in place of {}", quality.text))
            }
            _ => says.push(quality.text.clone()),
        }
    }
    Plays {
        weapon,
        attacks: Vec::new(),
        ranged: weapon && is_ranged(item, rules),
        protects: gear.has(armour) || is_shield(item, rules),
        says,
    }
}
