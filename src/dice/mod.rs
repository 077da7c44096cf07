//! Dice notation, rolling and exact odds, all from one syntax tree.

mod find;
mod meaning;
mod odds;
mod parse;
mod print;
mod reach;
mod roll;
mod syntax;

pub use find::find;
pub use odds::{Chance, Odds, SURE};
pub use parse::Mistake;
pub use roll::{Face, Halt, Roll};
pub use syntax::{Expr, Repeat};

#[cfg(test)]
mod tests;
