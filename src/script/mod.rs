//! What the programs under `examples/` need: the crate's whole public surface for scripts.

mod odds;
mod tables;

pub use odds::{OddsTable, odds, roll};
pub use tables::tables;
