//! What can be asked of Into the Odd's own procedures.

use crate::engine::Pressed;
use crate::rules::{Played, Word, fields, verbs};

verbs! {
    /// A `place` is an item's.
    pub enum Odd {
        Attack { attack: Attack } = "attack",
        Save { ability: String, pressed: Pressed } = "save",
        /// With no amount, it asks.
        Damage { amount: Option<i64>, ignores_armour: bool } = "damage",
        Rest { full: bool } = "rest",
        HealScar { place: usize } = "heal",
        Mark { place: usize, mark: String } = "mark",
        Venom { place: usize } = "venom",
        Power { place: usize, cost: String, reckless: bool } = "power",
        Learn = "learn",
        /// Asks for the text of a fact.
        Write { label: String } = "write",

        Gain = "gain",
        Spend = "spend",
        PayDebt = "pay-debt",
        Recruit { way: String } = "recruit",
        Promote = "promote",

        Morale = "morale",
        Reaction = "reaction",
        Surprise = "surprise",
        Luck = "luck",

        /// Opens an item's line in its builder.
        Build { bench: String, line: String } = "build",
        RollBuild { bench: String } = "roll-build",
    }
}

fields! {
    /// The lists hold ids. The last three make its `Edge`.
    pub struct Attack {
        attackers: Vec<String>,
        weapon: Weapon,
        targets: Vec<String>,
        stance: String,
        /// The sides of a bonus die.
        bonus: Option<i64>,
        boosted: bool,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    /// A place among the attacker's items.
    At(usize),
    /// Each attacker's best.
    Best,
    /// Whichever the referee says.
    Ask,
}

impl Word for Weapon {
    fn written(&self) -> Option<String> {
        match self {
            Weapon::At(place) => place.written(),
            Weapon::Best => Some("best".to_owned()),
            Weapon::Ask => Some("ask".to_owned()),
        }
    }

    fn read(word: Option<&str>) -> Played<Self> {
        match word {
            Some("best") => Ok(Weapon::Best),
            Some("ask") => Ok(Weapon::Ask),
            _ => usize::read(word).map(Weapon::At),
        }
    }
}
