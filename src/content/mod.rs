//! Markdown in; tables, rule text and problems out.
//!
//! Built-in games, users' hacks and pasted tables all go through [`Document::read`].
//! Invariant: nothing here knows of storage, screens or any one game.

pub mod adventure;
mod call;
mod die;
mod document;
pub mod export;
mod grid;
mod import;
mod keywords;
mod markdown;
mod parts;
mod range;
pub mod reader;
mod table;
mod text;

pub use call::{called_table, calls, counted, first_call};
pub use document::{Block, Document, Line, Origin, Problem, Section};
pub use import::{Doubt, Import, import, import_otherwise, numbered_row};
pub use keywords::{among, says};
pub use parts::{NotArrived, Text, at_once};
pub(crate) use parts::{part, shipped_text};
pub use table::{Row, Table};
pub use text::{capitalised, fold, plain, same_name, shortened};

/// The most text that is read at once.
pub const MAX_BYTES: usize = 2 * 1024 * 1024;
/// The most table rows that are read at once.
pub const MAX_ROWS: usize = 20_000;

const TOO_LONG: &str = "This is larger than the limit of 2 MB. Split it into smaller parts.";
const TOO_MANY_ROWS: &str =
    "This has more than the limit of 20,000 rows. Split it into smaller parts.";

#[cfg(test)]
mod tests;
