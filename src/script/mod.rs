//! What the programs under `examples/` need: the crate's whole public surface for scripts.

mod adventure;
mod character;
mod hack;
mod line;
mod odds;
mod tables;

pub use adventure::adventure;
pub use character::{Generator, open_link};
pub use hack::hack_problems;
pub use odds::{OddsTable, odds, roll};
pub use tables::tables;
