//! A key that was typed with no headings, or lost them as it was copied from a page.

use super::key;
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

/// The text with a heading for each numbered line, if at least two look like places. A number
/// that does not rise starts a list within a place, and stays as it is.
pub fn with_headings(text: &str) -> Option<String> {
    let (mut lines, mut places, mut last, mut listed) = (Vec::new(), 0, 0, 0);
    let mut is_table = false;
    for line in text.lines() {
        let keyed = key::heading(line).filter(|keyed| !keyed.bare && !line.starts_with(' '));
        let keyed = keyed.and_then(|keyed| Some((keyed.key.parse::<u32>().ok()?, keyed)));
        match keyed {
            Some((number, _)) if number == listed + 1 && (is_table || number <= last) => {
                (listed, is_table) = (number, true);
                lines.push(line.to_owned());
            }
            Some((number, keyed)) if number > last => {
                let (name, text) = named(keyed.name);
                lines.push(format!("\n## {number}. {name}\n\n{text}"));
                (places, last, listed, is_table) = (places + 1, number, 0, false);
            }
            _ if line.trim().is_empty() => {
                (listed, is_table) = (0, is_table && listed == 0);
                lines.push(String::new());
            }
            _ => {
                let is_short = line.split_whitespace().count() <= LONGEST_NAME;
                is_table = is_short && !crate::dice::find(line).is_empty();
                let is_title =
                    lines.is_empty() && is_short && !is_table && !line.contains([':', '#']);
                lines.push(if is_title { format!("# {line}") } else { line.to_owned() });
            }
        }
    }
    (places >= 2).then(|| lines.join("\n") + "\n")
}
