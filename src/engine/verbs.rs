//! What can be asked of a Markdown game, beside the verbs of Into the Odd's own procedures.

use super::pressed::Pressed;
use crate::rules::verbs;

verbs! {
    /// The lists hold ids. With no `weapon` an attack is unarmed.
    pub enum Play {
        Roll { name: String, pressed: Pressed } = "hack-test",
        Act { name: String, pressed: Pressed } = "hack-act",
        Use { place: usize, targets: Vec<String>, pressed: Pressed } = "hack-use",
        Strike { weapon: Option<usize>, targets: Vec<String>, pressed: Pressed } = "hack-strike",
        /// Each strikes with the first weapon that they have.
        AllStrike { attackers: Vec<String>, targets: Vec<String>, pressed: Pressed } = "hack-all-strike",
        Defend { roll: String, foes: Vec<String>, targets: Vec<String>, pressed: Pressed } = "hack-defend",
        Hurt = "hack-hurt",
        /// Breaks an item to undo a blow. `before` is each track that damage comes off, in order.
        Sacrifice { place: usize, before: Vec<String> } = "hack-sacrifice",
        /// Rolls for the fate of someone who is down.
        Fallen = "hack-fallen",
        /// One round of damage that comes again.
        Linger { dice: String, left: i64 } = "hack-linger",
        Learn = "hack-learn",
        Memorise = "hack-memorise",
        Referee { name: String } = "hack-referee",
    }
}
