//! One piece of Armour, and the blows that it counts against.

use super::gear::{FILLER, Gear, Key};
use crate::content::reader::{DAMAGE, PlaysAs};
use crate::rules::Rulebook;
use crate::rules::text::joined;
use std::fmt;

pub const EXPLOSIVE: &str = "Explosive";
const LAS: &str = "Las";

/// What Armour needs to know about an attack.
#[derive(Clone, Default)]
pub struct Blow {
    /// The sides of its largest die, if known.
    pub die: Option<u32>,
    pub ranged: Option<bool>,
    pub blast: bool,
    pub pierce: i64,
    /// The names of its qualities, such as `Las`.
    pub kinds: Vec<String>,
    /// Whether the catalogue knows the weapon, and so would have said if it were las.
    pub listed: bool,
    /// The wording of the conditions that it is known to meet.
    pub meets: Vec<String>,
}

impl Blow {
    pub fn of(gear: &Gear) -> Blow {
        let line = &gear.reading.value;
        Blow {
            die: gear.dice.iter().max().copied(),
            ranged: Some(gear.has(Key::Ranged)),
            blast: gear.has(Key::Blast),
            pierce: gear.pierce,
            kinds: line.qualities.iter().map(|quality| quality.name.clone()).collect(),
            listed: line.entry.is_some(),
            meets: Vec::new(),
        }
    }

    /// Whether it has a quality, or `None` if only the referee can say.
    fn is(&self, kind: &str) -> Option<bool> {
        match kind {
            _ if self.kinds.iter().any(|own| own == kind) => Some(true),
            EXPLOSIVE if !self.blast => Some(false),
            LAS if self.listed || self.ranged != Some(true) => Some(false),
            _ => None,
        }
    }
}

/// What follows `against`. The default is met by any blow.
#[derive(Clone, Default)]
pub struct Condition {
    /// As written, in lower case.
    pub text: String,
    /// `melee ≤d6`
    pub brief: String,
    most: Option<u32>,
    ranged: Option<bool>,
    /// The qualities of which a blow needs one.
    kinds: Vec<String>,
    /// It is not in the book's words, so only the referee can say.
    unread: bool,
}

impl Condition {
    pub fn read(text: &str, rules: Rulebook) -> Condition {
        if text.is_empty() {
            return Condition::default();
        }
        let text = text.to_lowercase().trim_end_matches(" only").to_owned();
        let reading = rules.book.vocabulary().item(&format!("It ({text})"), "", &PlaysAs::Written);
        if !reading.unread.is_empty() {
            return Condition { brief: text.clone(), text, unread: true, ..Condition::default() };
        }
        let (mut condition, mut brief) = (Condition { text, ..Condition::default() }, Vec::new());
        for quality in reading.value.qualities.iter().filter(|quality| quality.name != FILLER) {
            let mut shown = quality.text.clone();
            match (quality.name.as_str(), quality.dice().and_then(|dice| dice.dice.first())) {
                (DAMAGE | "Up to", Some(&(_, sides))) => {
                    (condition.most, shown) = (Some(sides), format!("≤d{sides}"));
                }
                // Both together are any blow.
                (reach @ ("Ranged" | "Melee"), _) => {
                    condition.ranged = condition.ranged.xor(Some(reach == "Ranged"));
                }
                (kind, _) => {
                    shown.insert_str(0, if condition.kinds.is_empty() { "" } else { "or " });
                    condition.kinds.push(kind.to_owned());
                }
            }
            brief.push(shown);
        }
        Condition { brief: joined(brief, " "), ..condition }
    }

    /// Whether a blow meets it, or `None` if only the referee can say.
    pub fn met_by(&self, blow: &Blow) -> Option<bool> {
        let too_big = self.most.is_some_and(|most| blow.die.is_none_or(|sides| sides > most));
        let kinds: Vec<Option<bool>> = self.kinds.iter().map(|kind| blow.is(kind)).collect();
        if too_big || self.ranged.is_some_and(|ranged| blow.ranged != Some(ranged)) {
            Some(false)
        } else if blow.meets.contains(&self.text) || kinds.contains(&Some(true)) {
            Some(true)
        } else if self.unread || kinds.contains(&None) {
            None
        } else {
            Some(kinds.is_empty())
        }
    }

    /// Whether it is met whenever the other is, as light armour's is for a buckler's.
    pub fn covers(&self, other: &Condition) -> bool {
        let nameless = Blow { meets: Vec::new(), ..other.foil() };
        self.text == other.text || self.met_by(&nameless) == Some(true)
    }

    /// The plainest blow that meets it.
    pub fn foil(&self) -> Blow {
        let meets = vec![self.text.clone()];
        Blow { die: self.most, ranged: self.ranged, meets, ..Blow::default() }
    }

    /// Whether it names a die and nothing else.
    pub fn is_a_die(&self) -> bool {
        self.most.is_some() && self.ranged.is_none() && self.kinds.is_empty()
    }
}

/// Armour that an item gives.
#[derive(Clone, Default)]
pub struct Ward {
    pub value: i64,
    /// Written `+1`: it adds to the best of the rest.
    pub adds: bool,
    pub against: Condition,
}

impl fmt::Display for Ward {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.adds {
            true => write!(f, "{:+} Armour", self.value)?,
            false => write!(f, "Armour {}", self.value)?,
        }
        match &self.against {
            Condition { text, unread: true, .. } => write!(f, " against {text} (it will ask)"),
            Condition { text, .. } if !text.is_empty() => write!(f, " against {text}"),
            _ => Ok(()),
        }
    }
}
