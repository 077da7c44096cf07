//! What can be asked of Black Sword Hack.

use super::roll::Stance;
use crate::rules::{Given, Played, Word, fields, verbs};

verbs! {
    /// A `place` is an item's.
    pub enum Play {
        Test { stance: Stance, ability: String } = "test",
        Use { stance: Stance, place: usize } = "use",
        Doom = "doom",

        /// With nobody named, it is the whole party's.
        Initiative { stance: Stance } = "initiative",
        Attack { attack: Attack } = "attack",
        Defend { defence: Defence } = "defend",
        Morale = "morale",
        Hurt = "hurt",
        /// Gives up an item to undo a wound. `hp` is from before the blow.
        Sacrifice { place: usize, hp: i64 } = "sacrifice",
        Afflict = "afflict",
        Helpless { surgeon: bool } = "fallen",

        ShortRest = "short-rest",
        LongRest = "long-rest",
        NewSession = "session",
        Upkeep = "upkeep",
        Story { name: Given } = "story",
        LevelUp = "level-up",
        Gift = "gift",

        Learn { list: String } = "learn",
        NewWeek = "week",
        Build = "build",
        RunicWeapon = "runic",
    }
}

fields! {
    /// The lists hold ids.
    pub struct Attack {
        stance: Stance,
        weapon: Weapon,
        attackers: Vec<String>,
        targets: Vec<String>,
    }
}

fields! {
    /// STR parries and DEX dodges. The lists hold ids.
    pub struct Defence {
        stance: Stance,
        ability: String,
        foes: Vec<String>,
        targets: Vec<String>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Weapon {
    /// A place among the attacker's items, or `UNARMED`.
    At(usize),
    /// Whichever each attacker lists first.
    Usual,
}

pub const UNARMED: usize = usize::MAX;

impl Word for Weapon {
    fn written(&self) -> Option<String> {
        match self {
            Weapon::At(place) => place.written(),
            Weapon::Usual => Some("usual".to_owned()),
        }
    }

    fn read(word: Option<&str>) -> Played<Self> {
        match word {
            Some("usual") => Ok(Weapon::Usual),
            _ => usize::read(word).map(Weapon::At),
        }
    }
}
