//! What can be asked of Traveller's Tales.

use crate::rules::{Given, verbs};

verbs! {
    /// The sheet that acts is a ship. A `place` is a kind of settlement, or a number of days.
    pub enum Play {
        Journey { place: Given } = "journey",
        /// Part of a ship's journey or, with nobody named, of the last one by land.
        Reroll { part: String } = "reroll",

        Launch { masts: i64 } = "launch",
        Captain { name: Given } = "captain",
        CaptainsInt { to: Given } = "int",
        Rig { masts: Given } = "rig",
        Refit = "refit",
        SetSail { place: Given } = "set-sail",
        /// The captain's test.
        Sail = "sail",

        Engage { masts: i64 } = "engage",
        Round = "round",
        Fell = "fell",
        Board = "board",
        Flee = "flee",
        BreakOff = "break-off",
        Lose { score: String } = "lose",
        Boarded = "boarded",
        CrewTest = "crew-test",
        /// Settles a boarding by how many characters passed and failed.
        Characters { passed: i64, failed: i64 } = "characters",
    }
}
