//! Copying a character from paper, or from the app's own plain text.
//!
//! A game describes its [`Blank`] sheet. What has been written in its spaces is a list of drafts,
//! from which [`fill`] makes the character. [`read`] turns a pasted sheet into such drafts.
//!
//! Invariant: a number that was written is never changed, and whatever was not is reported.

mod blank;
mod clauses;
mod fill;
mod lists;
mod read;
mod write;

pub use blank::{Blank, Holds, Space};
pub use clauses::{clauses, quoted};
pub use fill::{Copied, OTHER, fill, key};
pub use lists::{NONE, list_text};
pub use read::{is_sheet_of, read};
pub(super) use write::complete;
