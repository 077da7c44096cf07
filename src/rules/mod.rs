//! What every game shares: sheets, scenes, dice and choices handed in, and widgets.
//!
//! Invariant: nothing here knows any one game, storage or the browser.

mod action;
mod context;
pub mod edit;
mod entry;
mod game;
pub mod kit;
mod odds;
pub mod prose;
pub mod referee;
mod rulebook;
mod scene;
mod sheet;
mod tables;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
pub mod text;
pub mod widget;

pub use action::Action;
pub use context::{Asking, Context, Dice, Pause, Played, Question, refusal, refuse};
pub use entry::{Entry, Said, Thrown};
pub use game::{Book, Card, Game, Glance, Part, Tool, View, play};
pub use odds::{Fraction, chance, chances, odds};
pub use rulebook::{HouseOption, Rulebook};
pub use scene::{Scene, Span, Timer};
pub use sheet::{Fact, Item, Kind, Score, Scores, Sheet, leading, whole_number};
pub use widget::{Button, Input, Layout, Look, Tone, Widget};
