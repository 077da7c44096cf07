//! A place's key: `3`, `12a`, `A1`, `2.4` or `0304`.

use std::collections::BTreeMap;

use crate::content::among;
use crate::content::range::DASHES;

/// Words that may stand before a key.
pub const PLACE_WORDS: &str =
    "room|rooms|area|areas|hex|location|place|site|cave|chamber|zone|point|node";

/// A numbered heading.
pub struct Keyed<'a> {
    pub key: &'a str,
    pub name: &'a str,
    /// It starts with a word such as `Room`.
    pub worded: bool,
    /// Only a space follows the key, as in a title such as `13 Skulls`.
    pub bare: bool,
}

/// Splits off the key that a text starts with.
fn leading(text: &str) -> Option<(&str, &str)> {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let number = text.trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let letters = &text[..text.len() - number.len()];
    let number = number.strip_prefix('-').filter(|_| !letters.is_empty()).unwrap_or(number);
    let mut rest = number.trim_start_matches(is_digit);
    if rest.len() == number.len() || letters.len() > 2 || letters == "d" {
        return None;
    }
    if let Some(part) = rest.strip_prefix(['.', '-']).filter(|part| part.starts_with(is_digit)) {
        rest = part.trim_start_matches(is_digit);
    }
    rest = rest.strip_prefix(|letter: char| letter.is_ascii_alphabetic()).unwrap_or(rest);
    let key = &text[..text.len() - rest.len()];
    (key.len() <= 10 && !rest.starts_with(char::is_alphanumeric)).then_some((key, rest))
}

pub fn is_key(word: &str) -> bool {
    leading(word).is_some_and(|(_, rest)| rest.is_empty())
}

pub fn heading(text: &str) -> Option<Keyed<'_>> {
    // An emoji or a bracket may come first.
    let text = text.trim_start_matches(|letter: char| !letter.is_alphanumeric());
    let after_word = text.trim_start_matches(char::is_alphabetic);
    let worded = among(&text[..text.len() - after_word.len()], PLACE_WORDS);
    let text = if worded { after_word.trim_start_matches([' ', '#', ':']) } else { text };
    let (key, rest) = leading(text)?;
    let is_joint = |letter: char| " .):]|·".contains(letter) || DASHES.contains(&letter);
    let name = rest.trim_start_matches(is_joint);
    // `10-foot pit`, `1,000 coins` and `50% off` are phrases.
    let runs_on = rest.strip_prefix('-').is_some_and(|word| {
        word.starts_with(|letter: char| letter.is_lowercase() || letter.is_numeric())
    });
    let bare = !worded && !name.is_empty() && rest.trim_start() == name;
    let is_place = rest.is_empty() || (name != rest && !runs_on);
    is_place.then_some(Keyed { key, name, worded, bare })
}

/// The column and row of `0304` or `03.04`.
pub fn hex(key: &str) -> Option<(i32, i32)> {
    let (column, row) = key.split_at_checked(2)?;
    let two_digits = |part: &str| match part.as_bytes() {
        [b'0'..=b'9', b'0'..=b'9'] => part.parse().ok(),
        _ => None,
    };
    Some((two_digits(column)?, two_digits(row.strip_prefix('.').unwrap_or(row))?))
}

/// One spelling for all that mean the same key.
pub fn normal(key: &str) -> String {
    match hex(key) {
        Some((column, row)) => format!("{column:02}{row:02}"),
        None => key.trim_start_matches('0').to_ascii_lowercase(),
    }
}

/// The places by key. Where numbering starts again, as on a new level, a new run starts.
#[derive(Default)]
pub struct Keys {
    /// The first place with each key, and how many have it.
    first: BTreeMap<String, (usize, usize)>,
    in_run: BTreeMap<(usize, String), usize>,
    runs: Vec<usize>,
}

impl Keys {
    /// Adds the next place. Gives the first with its key, and how many now have it.
    pub fn add(&mut self, key: &str) -> (usize, usize) {
        let (key, place) = (normal(key), self.runs.len());
        let mut run = self.runs.last().copied().unwrap_or_default();
        run += usize::from(self.in_run.contains_key(&(run, key.clone())));
        self.runs.push(run);
        self.in_run.insert((run, key.clone()), place);
        let first = self.first.entry(key).or_insert((place, 0));
        first.1 += 1;
        *first
    }

    /// The place that `from` means by this key.
    pub fn find(&self, key: &str, from: usize) -> Option<usize> {
        let sought = (self.runs.get(from).copied().unwrap_or_default(), normal(key));
        self.in_run.get(&sought).or(self.first.get(&sought.1).map(|first| &first.0)).copied()
    }
}
