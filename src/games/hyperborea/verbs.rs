//! What can be asked of Hyperborea.

use crate::rules::{choices, fields, verbs};

verbs! {
    /// Fear, madness, rest and an award are the whole band's if nobody is named.
    pub enum Play {
        /// `difficulty` is the option that holds the number to reach.
        Task { striving: Striving, difficulty: String } = "task",
        Attack { attack: Attack } = "attack",
        Wound = "wound",
        /// With no cost, the Judge is asked.
        Cast { spell: Option<String>, cost: Option<i64> } = "cast",
        Blast { targets: Vec<String> } = "blast",
        Learn { lesson: Lesson } = "learn",

        Fear = "fear",
        Madness { striving: Striving } = "madness",
        Rest = "rest",
        Award = "award",
        Abomination = "abomination",
    }
}

fields! {
    /// What someone puts into a roll.
    #[derive(Default)]
    pub struct Striving {
        /// The trait that fits, or nothing.
        fitting: String,
        effort: Option<i64>,
    }
}

fields! {
    /// The lists hold ids.
    pub struct Attack {
        striving: Striving,
        /// Its line, or nothing.
        weapon: String,
        attackers: Vec<String>,
        targets: Vec<String>,
    }
}

choices! {
    pub enum Lesson {
        Might = "might",
        Trait = "trait",
        Language = "language",
    }
}
