//! How cells are named: a sign for the kind of cell, a letter for the list, and a name.
//!
//! A field that is in no list goes by its plain name. All this is frozen with format 2.

/// Where a number last started afresh.
pub const NUMBER: char = '#';
/// What each pen has added to that number, and how much of it the fresh start wiped.
pub const STEPS: char = '+';
pub const WIPED: char = '-';
pub const MAX: char = '^';
/// Present while a rule or a hand has put the number below 0, or above its maximum.
pub const BELOW: char = '<';
pub const ABOVE: char = '>';
pub const TEXT: char = '=';
pub const ORDER: char = '*';

pub const SCORES: &str = "s";
pub const COUNTERS: &str = "c";
pub const OVERRULED: &str = "o";
pub const FACTS: &str = "f";
pub const CONDITIONS: &str = "k";
pub const TIES: &str = "b";
pub const ITEMS: &str = "i";
/// Followed by an item's id and a colon.
pub const MARKS: &str = "m";
pub const OPTIONS: &str = "p";
pub const TABLES: &str = "a";
pub const MEMBERS: &str = "e";
pub const TIMERS: &str = "t";

pub fn key(sign: char, list: &str, name: &str) -> String {
    format!("{sign}{list}{name}")
}

pub fn marks_of(item: &str) -> String {
    format!("{MARKS}{item}:")
}

/// A key's sign, and the rest of it.
pub fn split(key: &str) -> (char, &str) {
    let mut letters = key.chars();
    (letters.next().unwrap_or_default(), letters.as_str())
}

/// The item and the name of the mark that a cell is about.
pub fn mark(key: &str) -> Option<(&str, &str)> {
    let (sign, rest) = split(key);
    rest.strip_prefix(MARKS).filter(|_| !sign.is_alphabetic())?.split_once(':')
}
