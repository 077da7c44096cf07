//! A key that was typed with no headings, or lost them as it was copied from a page.

use super::key::{self, Keyed, PLACE_WORDS};
use crate::content::among;
use crate::content::range::DASHES;

/// More words than this are a place's text, and no name.
const LONGEST_NAME: usize = 6;

/// `Pantry - Two rats.` as its name and its text.
fn named(words: &str) -> (&str, &str) {
    let ends = |&(at, mark): &(usize, char)| {
        let is_spaced = words[at + mark.len_utf8()..].starts_with(' ');
        is_spaced && (".:".contains(mark) || DASHES.contains(&mark))
    };
    let (name, text) = match words.char_indices().find(ends) {
        Some((at, mark)) => (words[..at].trim(), words[at + mark.len_utf8()..].trim()),
        None => (words.trim_end_matches(['.', ':']), ""),
    };
    if name.split_whitespace().count() > LONGEST_NAME { ("", words) } else { (name, text) }
}

/// `B12a` as `B`, 12 and `a`, which rise through a key.
type Rank<'a> = (&'a str, u32, &'a str);

fn rank(key: &str) -> Option<Rank<'_>> {
    let (before, rest) = key.split_at(key.find(|letter: char| letter.is_ascii_digit())?);
    let after = rest.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let is_range = after.len() > 1;
    Some((before, rest.strip_suffix(after).filter(|_| !is_range)?.parse().ok()?, after))
}

/// A number alone is a page's, and one after `leads to area` ends a sentence that was wrapped.
fn numbered<'a>(line: &'a str, above: &str) -> Option<(Rank<'a>, Keyed<'a>)> {
    let last_word = above.split_whitespace().next_back().unwrap_or_default();
    let is_wrapped = last_word.starts_with(char::is_lowercase)
        && (among(last_word, PLACE_WORDS) || among(last_word, "to|and"));
    let keyed = key::heading(line).filter(|keyed| !keyed.bare && keyed.key != line.trim())?;
    (!is_wrapped && !line.starts_with(' ')).then_some((rank(keyed.key)?, keyed))
}

fn starts_a_level(line: &str) -> bool {
    let mut words = line.split([' ', ':']);
    words.next().is_some_and(|word| among(word, "level|floor"))
        && words.next().is_some_and(key::is_key)
}

/// The text with a heading for each numbered line, if at least two look like places. A number
/// that does not rise starts a list within a place, and stays as it is.
pub fn with_headings(text: &str) -> Option<String> {
    let (mut markdown, mut places, mut last) = (String::new(), 0, None);
    // The number of the last row of the list that is open, or 0 under a table's title.
    let mut listed = None;
    for (above, line) in std::iter::once("").chain(text.lines()).zip(text.lines()) {
        let is_short = line.split_whitespace().count() <= LONGEST_NAME;
        let written = match numbered(line, above) {
            Some((("", number, ""), _)) if listed == number.checked_sub(1) && number > 0 => {
                listed = Some(number);
                line.to_owned()
            }
            Some((rank, keyed)) if Some(rank) > last => {
                let (name, text) = named(keyed.name);
                (places, last, listed) = (places + 1, Some(rank), None);
                format!("\n## {}. {name}\n\n{text}", keyed.key)
            }
            Some((("", 1, ""), _)) => {
                listed = Some(1);
                line.to_owned()
            }
            _ if line.trim().is_empty() => {
                listed = listed.filter(|row| *row == 0);
                String::new()
            }
            _ if is_short && starts_a_level(line) => {
                (last, listed) = (None, None);
                format!("\n# {line}")
            }
            // Markdown would run a line into the row or the paragraph above it.
            _ if listed > Some(0) && line.starts_with(char::is_uppercase) => {
                listed = is_a_title(line).then_some(0);
                format!("\n{line}")
            }
            _ if is_a_title(line) => {
                listed = Some(0);
                format!("\n{line}")
            }
            _ if markdown.is_empty() && is_short && !line.contains([':', '#']) => {
                format!("# {line}")
            }
            _ => {
                listed = listed.filter(|row| *row > 0);
                line.to_owned()
            }
        };
        markdown.extend([&written, "\n"]);
    }
    (places >= 2).then(|| markdown.replace("\n\n\n", "\n\n"))
}

/// Of a table: `d6 Rumours` or `Search the urns (d4):`, but not `It holds d6 rats.`
fn is_a_title(line: &str) -> bool {
    line.split_whitespace().count() <= LONGEST_NAME
        && !line.starts_with(char::is_whitespace)
        && !line.trim_end().ends_with('.')
        && !crate::dice::find(line).is_empty()
}
