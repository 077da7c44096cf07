//! Weapons and armour, read from their lines.

use super::class;
use crate::content::reader::{Amount, COUNT, Gear, PlaysAs, Quality, Reading, name_key};
use crate::mechanics::inventory::is_sound;
use crate::rules::{Item, Plays, Rulebook, Sheet, leading};
use std::rc::Rc;

pub const AC: &str = "AC";
pub const MOVE: &str = "Move";
/// The quality of a potion whose dice heal.
pub const DRAUGHT: &str = "Draught";
/// The condition that the Shield spell gives.
const SHIELDED: &str = "Shielded";
pub const NOT_FOR_CLASS: &str = "Not for this class";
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
    reading: Rc<Reading<Gear>>,
}

impl Weapon {
    pub fn is(&self, quality: &str) -> bool {
        self.reading.value.has(quality)
    }

    pub fn is_melee(&self) -> bool {
        self.is("Melee") || !self.is("Missile")
    }

    /// Its length in rank. Missiles and natural attacks have none.
    pub fn reach(&self, rules: Rulebook) -> Option<i64> {
        let gear = &self.reading.value;
        let ranked = || {
            let key = name_key(gear.entry.as_ref().unwrap_or(&gear.name));
            let mut ranks = rules.fields("Reach").into_iter();
            leading(ranks.find(|(_, names)| names.split(", ").any(|name| name_key(name) == key))?.0)
        };
        gear.number("Reach").or_else(ranked).filter(|_| self.is_melee())
    }
}

fn magic(gear: &Gear) -> i64 {
    if gear.magic == 0 { gear.number("Bonus").unwrap_or(0) } else { gear.magic }
}

/// A character's weapon has dice that do not heal.
fn damage(gear: &Gear) -> Option<&Amount> {
    gear.damage().filter(|_| !gear.has(DRAUGHT))
}

/// A monster's every line is an attack, so an amount that opens its brackets is damage.
fn natural_damage(item: &Item, rules: Rulebook) -> Option<Amount> {
    let opening = || {
        let detail = item.detail();
        let found = rules.book.vocabulary().qualities(detail.split([' ', ',']).next()?);
        found.first()?.amount().filter(|amount| !amount.signed).cloned()
    };
    damage(&rules.read(item).value).cloned().or_else(opening)
}

/// Reads a line as a weapon. The book fills in whatever the line leaves out.
pub fn weapon(sheet: &Sheet, place: usize, rules: Rulebook) -> Option<Weapon> {
    let item =
        sheet.items.get(place).filter(|item| item.list.is_empty() && is_sound(item, rules))?;
    let (reading, monster) = (rules.read(item), class::is_monster(sheet));
    let gear = &reading.value;
    let dice = if monster && item.plays_as != PlaysAs::Gear {
        natural_damage(item, rules).map(|dice| dice.to_string()).unwrap_or_default()
    } else {
        let own = damage(gear)?;
        let fixed = !rules.on("variable-damage") && !gear.has("Splash");
        if fixed { "d6".to_owned() } else { own.to_string() }
    };
    Some(Weapon {
        place,
        name: item.name().to_owned(),
        dice,
        count: leading(item.name()).filter(|_| monster).unwrap_or(1).clamp(1, 20),
        magic: magic(gear),
        instead: item.marks.has(INSTEAD),
        reading,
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
            reading: Rc::default(),
        });
    }
    all
}

pub enum Protection {
    /// Its descending AC before magic, and its magic.
    Suit(i64, i64),
    /// What it improves AC by.
    Bonus(i64),
}

pub fn protection(item: &Item, rules: Rulebook) -> Option<Protection> {
    let Reading { value: gear, assumed, .. } = &*rules.read(item);
    // `Chain` is armour. `Chain (10 ft)` and `Chain of office` are not.
    let doubtful = gear.is("Chain") || gear.is("Plate");
    let unworn = doubtful && (gear.has("Length") || !assumed.is_empty());
    Some(match gear.get(AC).filter(|_| !unworn)?.amounts.as_slice() {
        [bonus] if bonus.signed => Protection::Bonus(bonus.plus + magic(gear)),
        [suit] => Protection::Suit(descending(suit.plus), magic(gear)),
        // In `AC 5 [14]` or `AC 14 [5]`, the lower is the descending one.
        both => Protection::Suit(both.iter().map(|ac| ac.plus).min()?, magic(gear)),
    })
}

pub fn plays(item: &Item, rules: Rulebook) -> Plays {
    let gear = &rules.read(item).value;
    let (dice, protection) = (damage(gear), protection(item, rules));
    let told = |quality: &Quality| match (quality.name.as_str(), &protection) {
        (AC, Some(Protection::Suit(ac, magic))) => {
            Some(format!("AC {}", both_ways(ac - magic, rules)))
        }
        (AC, Some(Protection::Bonus(bonus @ 0..))) => Some(format!("AC better by {bonus}")),
        (AC, Some(Protection::Bonus(penalty))) => Some(format!("AC worse by {}", -penalty)),
        (DRAUGHT, _) if !gear.has("Heals") => Some(format!("heals {}", gear.damage()?)),
        (AC | DRAUGHT | COUNT | "Damage" | "Melee" | "Bonus" | "Length", _) => None,
        _ => Some(quality.text.trim_start_matches(['+', ' ']).to_owned()),
    };
    let mut says: Vec<String> = gear.qualities.iter().filter_map(told).collect();
    if dice.is_some() && magic(gear) != 0 {
        says.insert(0, format!("{:+} to hit and damage", magic(gear)));
    }
    Plays {
        weapon: dice.is_some(),
        attacks: dice.iter().map(ToString::to_string).collect(),
        ranged: dice.is_some() && gear.has("Missile") && !gear.has("Melee"),
        protects: protection.is_some(),
        says,
    }
}

/// A descending AC, from a number that may be written either way.
pub fn descending(written: i64) -> i64 {
    if written > 9 { 19 - written } else { written }
}

/// Descending armour class, and the feet moved in a turn.
pub fn armour(sheet: &Sheet, rules: Rulebook) -> (i64, i64) {
    let (mut best, mut bonus, mut feet) = (9, class::modifier(sheet, "DEX", rules), 120);
    for (_, item) in sheet.list("") {
        match protection(item, rules)
            .filter(|_| item.marks.get(STOWED) == 0 && is_sound(item, rules))
        {
            Some(Protection::Bonus(more)) => bonus += more,
            Some(Protection::Suit(suit, magic)) => {
                best = best.min(suit - magic);
                feet = feet.min(if suit < 7 { 60 } else { 90 });
            }
            None => {}
        }
    }
    let ac = match sheet.overruled.find(AC) {
        Some(typed) => typed_ac(typed.now, rules),
        None => sheet.scores.find(AC).map_or(best - bonus, |own| own.now),
    };
    (if sheet.is(SHIELDED) { ac.min(4) } else { ac }, sheet.derived(MOVE, feet))
}

/// An AC set by hand, as a descending one. One that could be either follows the campaign's way.
fn typed_ac(typed: i64, rules: Rulebook) -> i64 {
    let least_ascending = if rules.on("ascending-ac") { 7 } else { 13 };
    if typed >= least_ascending { 19 - typed } else { typed }
}

/// The descending AC that one attack must hit.
pub fn against(sheet: &Sheet, shot: bool, rules: Rulebook) -> i64 {
    let (ac, _) = armour(sheet, rules);
    if shot && sheet.is(SHIELDED) { ac.min(2) } else { ac }
}

/// `5 [14]`, with the campaign's way of counting first.
pub fn both_ways(ac: i64, rules: Rulebook) -> String {
    let (first, second) = if rules.on("ascending-ac") { (19 - ac, ac) } else { (ac, 19 - ac) };
    format!("{first} [{second}]")
}

/// A stamp for something on one of the shop's shelves that the class may not use.
pub fn barred(sheet: &Sheet, shelf: &str, item: &Item, rules: Rulebook) -> &'static str {
    let (allowed, gear) = (class::field(sheet, shelf, rules), &rules.read(item).value);
    let Some(entry) = &gear.entry else { return "" };
    let ruled = match shelf {
        "Weapons" => {
            damage(gear).is_some() && gear.has("Melee") | gear.has("Missile") && !gear.has("Splash")
        }
        "Armour" => {
            gear.is("Shield") || matches!(protection(item, rules), Some(Protection::Suit(..)))
        }
        _ => false,
    };
    let mut listed = allowed.trim_start_matches("any but ").split(", ");
    let named = listed.any(|name| name_key(name) == name_key(entry) || gear.has(name));
    let exempt = allowed.is_empty() || class::is_custom(sheet);
    if ruled && !exempt && named == allowed.starts_with("any") { NOT_FOR_CLASS } else { "" }
}
