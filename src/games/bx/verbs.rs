//! What can be asked of B/X.

use crate::rules::{Given, fields, verbs};

verbs! {
    /// The lists hold ids, and a `place` is an item's.
    pub enum Play {
        Attack { attack: Attack } = "attack",
        /// `form` names another form of the spell, or is empty.
        Cast { place: usize, targets: Vec<String>, form: String } = "cast",
        Turn { targets: Vec<String> } = "turn",
        Wake { sleepers: Vec<String> } = "wake",
        /// Ends the command that a timer of this name kept.
        Release { bond: String } = "release",

        Damage { targets: Vec<String> } = "damage",
        Heal { targets: Vec<String>, by: Vec<String> } = "heal",
        Aid { targets: Vec<String>, by: Vec<String> } = "aid",
        Bleed { targets: Vec<String> } = "bleed",
        Coma { targets: Vec<String> } = "coma",
        Rest = "rest",
        Refresh = "refresh",

        Check { ability: String, modifier: i64 } = "check",
        Save { name: String, modifier: Option<i64>, magic: bool } = "save",
        Skill { place: usize, modifier: i64 } = "skill",
        Language { distance: String, name: Given } = "language",
        AddXp = "xp",
        LevelUp = "level-up",
        Customise = "customise",
        /// Asks which of the book's classes an unknown one is like.
        Model = "model",

        Surprise = "surprise",
        Initiative = "initiative",
        Reaction { modifier: Option<i64> } = "reaction",
        Morale { modifier: Option<i64> } = "morale",
        ShareXp { suggested: Option<i64> } = "share-xp",
        FoeByHitDice = "foe-by-hd",
    }
}

fields! {
    pub struct Attack {
        attackers: Vec<String>,
        targets: Vec<String>,
        /// With none, a monster's whole routine or a character's first weapon.
        weapon: Option<usize>,
        manner: String,
        modifier: i64,
        waives_first_strikes: bool,
    }
}
