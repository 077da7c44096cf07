//! A line's words, kept apart from its markup so that exits are read from words alone.

use std::ops::Range;

use crate::content::among;
use crate::content::text::{one_line, until};

#[derive(Default)]
pub struct Inline {
    pub words: String,
    /// Markup, and where in the words it stands.
    marks: Vec<(usize, String)>,
    /// Links within the file, or a heading's own ids: their words, and the anchor.
    pub anchors: Vec<(Range<usize>, String)>,
}

impl Inline {
    pub fn mark(&mut self, markup: &str) {
        self.marks.push((self.words.len(), markup.to_owned()));
    }

    pub fn plain(&self) -> String {
        one_line(&self.words)
    }

    /// The words with their markup, escaped wherever they could be taken for more.
    pub fn line(&self) -> String {
        let mut line = String::new();
        let mut marks = self.marks.iter().peekable();
        let mut before = ' ';
        for (at, letter) in self.words.char_indices() {
            while let Some((_, markup)) = marks.next_if(|(place, _)| *place <= at) {
                line.push_str(markup);
            }
            let rest = &self.words[at + letter.len_utf8()..];
            let after = rest.chars().next().unwrap_or(' ');
            let is_markup = match letter {
                '\\' | '`' | '<' => true,
                '*' => !(before.is_alphanumeric() && after.is_ascii_digit()),
                '_' => !(before.is_alphanumeric() && after.is_alphanumeric()),
                '~' => after == '~',
                '&' => after != ' ' && until(rest, ";").is_some_and(|it| !it.0.contains(' ')),
                _ => false,
            };
            line.extend(is_markup.then_some('\\'));
            line.push(letter);
            before = letter;
        }
        line.extend(marks.map(|(_, markup)| markup.as_str()));
        one_line(&line)
    }

    /// The label and value of a `Label: value` line. An escaped colon makes no label.
    pub fn field(&self) -> Option<(&str, &str)> {
        let (name, value) = label(&self.words)?;
        let colon = self.words.len() - value.len() - 1;
        let escaped = self.marks.iter().any(|(at, markup)| *at == colon && markup == "\\");
        (!escaped).then_some((name, value.trim()))
    }

    /// The words in bold that it starts with.
    pub fn lead(&self) -> Option<&str> {
        match self.marks.as_slice() {
            [(0, open), (end, close), ..] if open == "**" && close == "**" => {
                self.words.get(..*end)
            }
            _ => None,
        }
    }
}

/// Splits `Label: value`, where the label is a few words and may be in bold.
pub fn label(line: &str) -> Option<(&str, &str)> {
    let (name, value) = until(line, ":")?;
    let name = name.trim_matches(['*', '_', ' ']);
    let is_label = name.len() <= 30
        && name.starts_with(char::is_alphabetic)
        && name.split(' ').count() <= 3
        && name.chars().all(|letter| letter.is_alphanumeric() || " -'’".contains(letter))
        && !value.starts_with("//")
        && (!value.starts_with(char::is_alphanumeric) || !name.ends_with(char::is_numeric));
    is_label.then_some((name, value))
}

/// Whether a line of source starts with a label. Wrapped prose starts in lower case.
pub fn starts_field(line: &str) -> bool {
    let labels = |name: &str| {
        name.starts_with(char::is_uppercase) || among(name, "exits|exit|terrain|game|check")
    };
    line.starts_with("**Exits") || label(line).is_some_and(|(name, _)| labels(name))
}
