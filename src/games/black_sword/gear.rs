//! What gear is, by the qualities under Shorthand in the book.

use crate::content::reader::{COUNT, DAMAGE};
use crate::mechanics::inventory::{is_armed, is_sound};
use crate::rules::{Item, Plays, Rulebook, Sheet};

pub const ARMOUR: &str = "Armour";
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

pub fn is_ranged(item: &Item, rules: Rulebook) -> bool {
    has(item, RANGED, rules)
}

pub fn is_weapon(item: &Item, rules: Rulebook) -> bool {
    item.list.is_empty() && is_armed(&rules.read(item).value)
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

pub fn shield(sheet: &Sheet, rules: Rulebook) -> Option<usize> {
    carried(sheet, &|item| has(item, SHIELD, rules), rules)
}

pub fn plays(item: &Item, rules: Rulebook) -> Plays {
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
    says.extend(
        (gear.magic != 0).then(|| format!("its {:+} does nothing in this game", gear.magic)),
    );
    Plays {
        weapon,
        attacks: Vec::new(),
        ranged: weapon && is_ranged(item, rules),
        protects: gear.has(ARMOUR) || gear.has(SHIELD),
        says,
    }
}
