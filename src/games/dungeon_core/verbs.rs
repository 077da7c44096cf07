//! What can be asked of Dungeon Core.

use crate::rules::{View, choices, fields, verbs};

verbs! {
    pub enum Play {
        /// From a lone sheet, against what the referee calls out.
        Test { test: Described } = "test",
        Clash { clash: Clash } = "clash",
        Feat { place: usize } = "feat",
        TakeClass { class: String } = "play-as",
        Mission { turn: Mission } = "mission",

        Suffer = "suffer",
        Lift = "lift",
        MendMarks = "marks",
        /// With nobody named, the party rests.
        Rest = "rest",

        /// Hides Valor, or reveals it.
        Hide = "hide",
        Yield = "yield",

        Glimmer { step: Glimmer } = "glimmer",
        /// Takes the Glimmer of the foe that acts.
        Wrest = "wrest",
        /// Claims what a beaten foe left.
        Spoils { amount: Option<i64> } = "spoils",
    }
}

fields! {
    /// How someone goes about a test. An empty skill is none.
    pub struct Approach {
        skill: String,
        apt_gear: bool,
        combat: bool,
    }
}

impl Approach {
    pub fn drafted(skill: &str, view: View) -> Self {
        Approach { skill: skill.into(), apt_gear: view.is_on("gear"), combat: view.is_on("combat") }
    }
}

fields! {
    pub struct Described {
        approach: Approach,
        opposing_skill: i64,
        foes_valor: i64,
    }
}

fields! {
    /// The lists hold ids.
    pub struct Clash {
        approach: Approach,
        /// The targets' skill.
        meets: String,
        attackers: Vec<String>,
        targets: Vec<String>,
    }
}

choices! {
    pub enum Mission {
        Done = "Done",
        Failed = "Failed",
        Reveal = "Reveal",
        Conceal = "Conceal",
    }
}

choices! {
    pub enum Glimmer {
        Begin = "Begin",
        Find = "Find",
        Trade = "Trade",
        Absorb = "Absorb",
        Die = "Die",
        Manifest = "Manifest",
        Enhance = "Enhance",
        FindItem = "Find an item",
    }
}
