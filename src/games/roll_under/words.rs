//! Reads the keywords in a typed line: `Bone bow (ranged, two-handed)`, `HD 3, shield`.

use crate::content::names_a;
use crate::rules::{Item, Sheet, whole_number};

pub const BROKEN: &str = "Broken";
pub const USED_UP: &str = "Used up";
const WEAPONS: &str = "melee|two-handed|sword|axe|dagger|knife|spear|mace|hammer|club|staff";

fn is_amount(word: &str) -> bool {
    word.trim_start_matches(['d', '+']).starts_with(|letter: char| letter.is_ascii_digit())
}

/// The number or dice that go with a lower-case key: `HD 3`, `3 HD`, `hd3`, `HD: 3`, `bundle of 3`.
pub fn amount(text: &str, key: &str) -> Option<String> {
    let text = text.to_ascii_lowercase();
    // The odds ask this of every item on every roll, and most have no such key.
    let text = text.contains(key).then(|| text.replace(" + ", "+"))?;
    for clause in text.split([',', ';', '.', '(', ')']) {
        let words = clause.split([' ', '\t', ':', '=']).filter(|word| !["", "of"].contains(word));
        let words: Vec<&str> = words.collect();
        let numbers_lead = words.first().is_some_and(|word| is_amount(word));
        for (place, word) in words.iter().enumerate() {
            let beside = match word.strip_prefix(key) {
                Some("") => [words.get(place + 1), words.get(place.wrapping_sub(1))],
                Some(joined) if is_amount(joined) => return Some(joined.to_owned()),
                _ => continue,
            };
            let mut beside = beside.into_iter().flatten().filter(|word| is_amount(word));
            if let Some(found) = if numbers_lead { beside.next_back() } else { beside.next() } {
                return Some((*found).to_owned());
            }
        }
    }
    None
}

pub fn number(text: &str, key: &str) -> Option<i64> {
    whole_number(&amount(text, key)?)
}

pub fn is_ranged(item: &Item) -> bool {
    names_a(&item.line, "ranged|bow|sling")
}

pub fn is_weapon(item: &Item) -> bool {
    item.list.is_empty() && (is_ranged(item) || names_a(&item.line, WEAPONS))
}

pub fn is_sound(item: &Item) -> bool {
    !item.marks.has(BROKEN) && !item.marks.has(USED_UP)
}

/// The gear that is neither broken nor used up, with each piece's place.
pub fn sound_gear(sheet: &Sheet) -> Vec<(usize, &Item)> {
    let mut gear = sheet.list("");
    gear.retain(|(_, item)| is_sound(item));
    gear
}

pub fn weapons(sheet: &Sheet) -> Vec<(usize, &Item)> {
    let mut gear = sound_gear(sheet);
    gear.retain(|(_, item)| is_weapon(item));
    gear
}

/// The place of the first sound piece of gear with this word in its name.
pub fn carried(sheet: &Sheet, word: &str) -> Option<usize> {
    sound_gear(sheet).iter().find(|(_, item)| names_a(item.name(), word)).map(|&(place, _)| place)
}
