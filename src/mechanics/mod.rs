//! The one copy of each procedure that games share, and the playing of an action.
//!
//! Invariant: nothing here knows any one game.

pub mod aim;
pub mod effects;
pub mod explore;
pub mod formula;
pub mod growth;
pub mod inventory;
mod play;
pub mod referee;
mod reward;
pub mod scope;
pub mod shop;
pub mod slots;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod time;
pub mod torch;
pub mod usage;

pub use play::play;
pub use time::span_of;
