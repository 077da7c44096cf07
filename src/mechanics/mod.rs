//! The one copy of each procedure that games share, and the playing of an action.
//!
//! Invariant: nothing here knows any one game.

pub mod aim;
pub mod effects;
mod play;
pub mod referee;
mod reward;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod time;

pub use play::play;
