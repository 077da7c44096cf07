//! An adventure: one Markdown file whose numbered headings are places.
//!
//! The text is cut into `blocks` once. `outline` gives each to a place, and `exits` and `tables`
//! read them. Invariant: reading is linear in the text, and draws no map.

mod blocks;
mod dungeon;
mod exits;
mod hexes;
mod import;
mod inline;
mod key;
mod map;
mod outline;
mod plan;
mod source;
mod tables;
mod unmarked;
mod ways;

use std::collections::BinaryHeap;
use std::ops::Range;

use super::{MAX_BYTES, Problem, TOO_LONG, Table};
use blocks::Kind;
use hexes::Hexes;
use outline::Outline;
use plan::Plan;

pub use import::import;
pub use map::Map;

pub const MAX_PLACES: usize = 2000;
pub const TREASURE_LABELS: &str = "treasure|loot|hoard";

const TOO_MANY_PLACES: &str =
    "This has more than the limit of 2,000 places. Split it into smaller parts.";
const NO_PLACES: &str = "There are no places. Give each a numbered heading, such as “## 1. Gate”.";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adventure {
    pub title: String,
    /// The front matter, then the `Label: value` lines under the title. Repeats are kept.
    pub fields: Vec<(String, String)>,
    /// What stands before the first place.
    pub opening: Span,
    /// Later sections that belong to no place, each with its heading.
    pub rest: Vec<Span>,
    pub places: Vec<Place>,
    pub tables: Vec<Table>,
    pub problems: Vec<Problem>,
    passages: Vec<Passage>,
    plan: Option<Plan>,
    hexes: Option<Hexes>,
}

/// A part of the text, for [`Adventure::passages`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span(Range<usize>);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    /// As written, but that a second `3` is `3 (2)`.
    pub key: String,
    pub name: String,
    pub line: usize,
    pub span: Span,
    pub exits: Vec<Exit>,
    /// In lower case; empty where none is given.
    pub terrain: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    /// An index into [`Adventure::places`].
    pub to: usize,
    pub secret: bool,
    /// As in `north door`; may be empty.
    pub way: String,
}

/// Only a `Text`'s line has markup: bold, web links, calls and backslash escapes.
#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Heading(String),
    /// `depth` is 0 for a paragraph, and counts the lists around an item.
    Text {
        line: String,
        depth: u8,
        quoted: bool,
    },
    /// An index into [`Adventure::tables`].
    Table(usize),
    /// A pipe table that is not rolled on, header first.
    Grid(Vec<Vec<String>>),
    Code(String),
}

impl Adventure {
    /// Refuses only what is past a limit. Whatever else is wrong is listed in `problems`.
    pub fn read(text: &str) -> Result<Adventure, String> {
        if text.len() > MAX_BYTES {
            return Err(TOO_LONG.into());
        }
        let (front_matter, body) = source::split(text);
        let blocks = blocks::read(&body)?;
        let mut adventure = Adventure { fields: front_matter, ..Adventure::default() };
        let outline = Outline::read(&blocks, &mut adventure)?;
        let fenced = |wanted: &'static str| {
            let code = blocks.iter().filter_map(move |block| match &block.kind {
                Kind::Code { tag, text } if tag == wanted => Some((block.line + 1, text)),
                _ => None,
            });
            code.flat_map(|(first, text)| (first..).zip(text.lines()))
        };
        adventure.plan = Plan::read(fenced("plan"), &outline.keys, &mut adventure.problems);
        if adventure.plan.is_none() {
            adventure.hexes = Hexes::read(fenced("map"), &mut adventure.places)?;
        }
        exits::read(&outline, &mut adventure);
        tables::lay_out(&outline, &mut adventure);
        if adventure.places.is_empty() {
            adventure.problems.push(Problem { line: 0, text: NO_PLACES.into() });
        }
        adventure.problems = in_order(adventure.problems);
        Ok(adventure)
    }

    /// The place with this key, however it is spelt: `12A` finds `12a`.
    pub fn place(&self, key: &str) -> Option<usize> {
        self.places.iter().position(|place| place.key == key).or_else(|| {
            let wanted = key::normal(key);
            self.places.iter().position(|place| key::normal(&place.key) == wanted)
        })
    }

    pub fn passages(&self, span: &Span) -> Vec<Passage> {
        self.passages.get(span.0.clone()).unwrap_or_default().to_vec()
    }

    pub fn is_hexes(&self) -> bool {
        self.hexes.is_some()
    }
}

fn in_order(problems: Vec<Problem>) -> Vec<Problem> {
    let heap: BinaryHeap<_> = problems.into_iter().map(|it| (it.line, it.text)).collect();
    let mut sorted = heap.into_sorted_vec();
    sorted.dedup();
    sorted.into_iter().map(|(line, text)| Problem { line, text }).collect()
}

#[cfg(test)]
mod tests;
