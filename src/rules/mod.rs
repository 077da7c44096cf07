//! What every game shares: sheets, scenes, dice and choices handed in, and widgets.
//!
//! Invariant: nothing here knows any one game, storage or the browser.

mod action;
mod context;
pub mod copying;
pub mod edit;
mod entry;
mod expedition;
pub mod foes;
mod game;
pub mod items;
pub mod kit;
mod odds;
mod overrule;
mod panels;
mod picking;
pub mod pictures;
pub mod prose;
pub mod reading;
mod rulebook;
mod scene;
mod sheet;
pub mod standing;
mod tables;
pub mod text;
mod verb;
mod verbs;
pub mod widget;

pub use action::Action;
pub use context::{Asking, Context, Dice, Noted, Pause, Played, Question, refusal, refuse};
pub use copying::Blank;
pub use entry::{Entry, Reach, Said, Thrown};
pub use expedition::{Expedition, Fate, Topic};
pub use game::{Book, Card, Cast, Deed, Game, Glance, Part, Tool, View, no_such_rule};
pub use items::Plays;
pub use odds::{Fraction, chance, chances, odds};
pub use panels::Panels;
pub use rulebook::{HouseOption, Rulebook};
pub use scene::{Scene, Span, Timer};
pub use sheet::{Fact, Item, Kind, Score, Scores, Sheet, leading, whole_number};
pub use standing::{DEAD, Standing};
pub use verb::{Field, Given, Verb, Word, unknown_verb};
pub(crate) use verb::{choices, fields, verbs};
pub use verbs::{Edit, Referee, Steer};
pub use widget::{Button, Input, Layout, Look, Tone, Widget};
