//! Money, which the engine shares with giving and with the table of changes.

pub use crate::rules::text::Coins;
