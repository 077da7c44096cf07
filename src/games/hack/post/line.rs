//! What one line of a blog post looks like, taken alone.

use crate::dice::find;
use crate::games::odd::words::{ability, among, number, words};
use crate::rules::referee::capitalised;

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Heading(&'a str),
    /// Its first and last numbers, and its text.
    Row(i64, i64, &'a str),
    Bullet(&'a str),
    Stats(&'a str),
    Prose(&'a str),
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Self {
        let bullet = ["•", "◦", "- ", "* "]
            .iter()
            .find_map(|mark| line.strip_prefix(mark));
        let text = bullet.unwrap_or(line).trim();
        let bare = text.trim_matches(['#', '*', ' ']);
        if let Some(row) = row(text) {
            row
        } else if bullet.is_some() {
            Line::Bullet(text)
        } else if is_stats(bare) {
            Line::Stats(bare)
        } else if line.starts_with('#') || is_heading(bare) {
            Line::Heading(bare)
        } else {
            Line::Prose(text)
        }
    }

    pub fn text(self) -> &'a str {
        match self {
            Line::Heading(text)
            | Line::Row(.., text)
            | Line::Bullet(text)
            | Line::Stats(text)
            | Line::Prose(text) => text,
        }
    }
}

/// `4. Pike`, `1-2: Club`, `[3] Thief` or `(3) Thief`.
fn row(line: &str) -> Option<Line<'_>> {
    let (range, text) = line
        .trim_start_matches(['[', '('])
        .split_once(['.', ':', ')', ']', '\t'])?;
    let (from, to) = range.split_once(['-', '–']).unwrap_or((range, range));
    let is_row = !text.starts_with(|first: char| first.is_ascii_digit());
    is_row.then_some(Line::Row(number(from)?, number(to)?, text.trim()))
}

fn is_stats(line: &str) -> bool {
    let words: Vec<&str> = line.split(',').flat_map(words).collect();
    let starts = words.first().is_some_and(|first| {
        ability(first).is_some() || among(first, "hp") || number(first).is_some()
    });
    starts
        && line.contains(',')
        && line.contains(|letter: char| letter.is_ascii_digit())
        && words.iter().any(|word| among(word, "hp"))
}

fn is_heading(line: &str) -> bool {
    let introduces_table = line.split(' ').count() > 1
        && !line
            .split('(')
            .next()
            .unwrap_or(line)
            .contains(char::is_lowercase);
    line.starts_with(char::is_uppercase)
        && line.split(' ').count() <= 6
        && !line.contains('|')
        && !line.ends_with(['.', '!', '?', ',', ';'])
        && (!line.ends_with(':') || introduces_table)
}

/// The first dice that a text names.
pub fn dice(text: &str) -> Option<&str> {
    text.get(find(text).into_iter().next()?)
}

/// A heading's or row's words as a name: without its dice, its lead-in or its shouting.
pub fn name(text: &str) -> String {
    let text = text
        .split(['(', '.', ':', '[', ']'])
        .next()
        .unwrap_or_default()
        .trim_matches(['*', ' ']);
    let text = if text.contains(char::is_lowercase) {
        text.to_owned()
    } else {
        text.to_ascii_lowercase()
    };
    let lead_ins = ["here are some ", "Here are some ", "An ", "A "];
    capitalised(
        lead_ins
            .iter()
            .find_map(|lead_in| text.strip_prefix(lead_in))
            .unwrap_or(&text),
    )
}

/// The Patron of `Roll a d3 to determine your PATRON.`
pub fn determined(text: &str) -> Option<String> {
    let (_, rest) = ["determine your ", "determine the "]
        .iter()
        .find_map(|phrase| text.split_once(phrase))?;
    let words: Vec<&str> = rest.split(['.', ',']).next()?.split(' ').collect();
    let capitals = words
        .iter()
        .take_while(|word| word.starts_with(char::is_uppercase))
        .count();
    Some(name(&words.get(..capitals.max(1))?.join(" ")))
}
