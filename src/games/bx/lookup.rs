//! Reading numbers and words out of the book, and out of what players type.

use crate::content::{Block, fold};
use crate::rules::{Rulebook, whole_number};

/// A section's grid, header first.
pub fn grid<'a>(rules: Rulebook<'a>, section: &str) -> &'a [Vec<String>] {
    let blocks = rules.book.section(section).map(|found| &found.blocks);
    let grid = blocks.into_iter().flatten().find_map(|block| match block {
        Block::Grid(rows) => Some(rows.as_slice()),
        _ => None,
    });
    grid.unwrap_or_default()
}

/// The cell in the last row that starts at or below `key`, or else in the first row.
pub fn cell<'a>(rules: Rulebook<'a>, section: &str, key: i64, column: &str) -> &'a str {
    let Some((header, rows)) = grid(rules, section).split_first() else {
        return "";
    };
    let reached = |row: &&Vec<String>| row.first().is_some_and(|from| number(from) <= key);
    let row = rows.iter().rfind(reached).or(rows.first());
    let place = header.iter().position(|name| name.eq_ignore_ascii_case(column));
    let found = row.zip(place).and_then(|(row, place)| row.get(place));
    found.map_or("", String::as_str)
}

/// The number that text starts with: the 4 of `4-5`, the -2 of `-2%`.
pub fn leading(text: &str) -> Option<i64> {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    whole_number(text.strip_suffix(rest)?)
}

pub fn number(text: &str) -> i64 {
    leading(text).unwrap_or(0)
}

/// One of a cell's numbers, which strokes separate.
pub fn nth(cell: &str, place: usize) -> i64 {
    cell.split('/').nth(place).map_or(0, number)
}

/// What follows a whole word or phrase, in any letter case.
pub fn after(text: &str, phrase: &str) -> Option<String> {
    let (text, phrase) = (fold(text), fold(phrase));
    text.match_indices(&phrase).find_map(|(start, _)| {
        let (before, rest) = (text.get(..start)?, text.get(start + phrase.len()..)?);
        let whole =
            !before.ends_with(char::is_alphabetic) && !rest.starts_with(char::is_alphabetic);
        (whole && !phrase.is_empty()).then(|| rest.trim().to_owned())
    })
}

pub fn mentions(text: &str, phrase: &str) -> bool {
    after(text, phrase).is_some()
}

/// The first dice in some text, or nothing.
pub fn dice_in(text: &str) -> &str {
    let first = crate::dice::find(text).into_iter().next();
    first.and_then(|range| text.get(range)).unwrap_or_default()
}

/// ` + 2`, ` - 1` or nothing, for a line of working.
pub fn plus(amount: i64) -> String {
    match amount {
        0 => String::new(),
        1.. => format!(" + {amount}"),
        _ => format!(" - {}", -amount),
    }
}
