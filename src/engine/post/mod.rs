//! A pasted post: what is found in it, what it suggests, and the hack that the answers make.
//!
//! Invariants: none of the post's words is dropped, and no rule is chosen for its author. What
//! the post does not say stays unanswered.

mod answers;
mod grids;
mod hints;
mod kits;
mod line;
mod lists;
mod parts;
mod prices;
mod recipe;
mod tables;
mod write;

pub use answers::{Answers, Choice, CoreRoll, Harm, Question, Role, TARGET, WRITTEN_OUTCOME};
pub use write::Written;

use crate::content::{Document, Row, plain};
use line::Line;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    #[default]
    Text,
    Heading,
    Table,
    Kit,
    /// A price list.
    Shelf,
    Foe,
    /// A ready-made character.
    Sample,
}

/// A piece of the post, as Markdown.
#[derive(Clone, Default)]
pub struct Part {
    pub kind: Kind,
    pub name: String,
    markdown: String,
    /// A table's rows, or a price list's wares.
    pub rows: Vec<Row>,
    /// What a table's name and place suggest that it is for.
    role: Option<Role>,
    /// What a table's result is called on a sheet.
    label: String,
}

pub struct Post {
    parts: Vec<Part>,
    /// Front matter and the like, which is kept out of sight.
    markup: String,
    hints: hints::Hints,
}

/// Whether a text has a recipe already, and so needs no questions.
pub fn is_hack(text: &str) -> bool {
    let document = Document::read(text);
    let is_step = |(_, value): &(&str, &str)| {
        let value = value.split('(').next().unwrap_or_default().trim();
        value.starts_with("[[") || value.parse::<crate::dice::Expr>().is_ok()
    };
    document.section("Character").is_some_and(|recipe| recipe.fields().iter().any(is_step))
}

impl Post {
    pub fn read(text: &str) -> Self {
        // Web pages are full of spaces that do not break.
        let text = text.trim_start_matches('\u{feff}').replace('\u{a0}', " ").replace("\r\n", "\n");
        let (texts, markup) = line::texts(&text);
        let (title, subtitle) = texts.first().and_then(|first| line::title(first.text)).unzip();
        let lines = Line::read_all(texts.get(usize::from(title.is_some())..).unwrap_or_default());
        let parts = parts::read(subtitle.unwrap_or_default(), &lines);
        let hints = hints::read(&plain(title.unwrap_or_default()), subtitle, &lines, &parts);
        Post { parts, markup: markup.join(" ").replace("-->", "→"), hints }
    }

    pub fn parts(&self, kind: Kind) -> impl Iterator<Item = &Part> {
        self.parts.iter().filter(move |part| part.kind == kind)
    }

    /// The tables whose rows read like failure and success.
    pub fn outcomes(&self) -> impl Iterator<Item = &Part> {
        self.parts(Kind::Table).filter(|table| tables::is_outcome(&table.rows))
    }

    /// The names of the coins, if the post says what they are worth.
    pub fn coins(&self) -> Vec<&str> {
        self.hints.coins.iter().map(|(name, _)| name.as_str()).collect()
    }

    /// What the characters own and owe together.
    pub fn shared(&self) -> Vec<&str> {
        self.hints.group.lines().map(|bullet| bullet.trim_start_matches("- ")).collect()
    }

    /// The post's own answer, if it seems to give one.
    pub fn suggests(&self, question: &Question) -> Option<&str> {
        let hint = self.hints.answers.iter().find(|hint| hint.question == *question);
        hint.map(|hint| hint.answer.as_str())
    }

    /// The words that a suggestion rests on.
    pub fn evidence(&self, question: &Question) -> &str {
        let hint = self.hints.answers.iter().find(|hint| hint.question == *question);
        hint.map_or("", |hint| &hint.evidence)
    }
}
