//! What the programs under `examples/` need: the crate's whole public surface for scripts.

mod odds;

pub use odds::{OddsTable, odds, roll};
