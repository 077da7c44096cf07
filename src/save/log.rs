//! A campaign's log, and joining two copies of one.

use crate::rules::Topic;
use serde::{Deserialize, Serialize, Serializer};

/// Kept under its campaign's id.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Log {
    pub id: String,
    pub lines: Vec<LogLine>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "SavedLine")]
pub struct LogLine {
    pub text: String,
    /// The part of what happened that is secret.
    pub secret: String,
    /// The name of whoever did it, if they gave one.
    pub by: String,
    /// Above that of every line that its phone had then. 0 in a line of format 1.
    pub number: u32,
    /// Tells it from a line that another phone gave the same number.
    pub tag: String,
    /// In seconds since 1970, or 0 if that is not known. It only dates the session.
    pub time: i64,
    /// What it adds to the session's recap.
    pub tells: Vec<(Topic, String)>,
}

/// Format 1 has only the first two.
#[derive(Deserialize)]
struct SavedLine(String, String, #[serde(default)] Option<SavedMore>);

#[derive(Default, Deserialize)]
struct SavedMore(
    u32,
    String,
    String,
    #[serde(default)] i64,
    #[serde(default)] Vec<(Topic, String)>,
);

impl From<SavedLine> for LogLine {
    fn from(SavedLine(text, secret, more): SavedLine) -> Self {
        let SavedMore(number, tag, by, time, tells) = more.unwrap_or_default();
        LogLine { text, secret, by, number, tag, time, tells }
    }
}

/// As a `SavedLine`, but with no copy made: every line is written at every tap.
impl Serialize for LogLine {
    fn serialize<S: Serializer>(&self, saved: S) -> Result<S::Ok, S::Error> {
        let LogLine { text, secret, by, number, tag, time, tells } = self;
        match (number, tells.is_empty()) {
            (0, _) => (text, secret).serialize(saved),
            (_, true) => (text, secret, (number, tag, by, time)).serialize(saved),
            (_, false) => (text, secret, (number, tag, by, time, tells)).serialize(saved),
        }
    }
}

impl LogLine {
    /// As much of a name from another phone as a line is signed with.
    pub fn signed(name: &str) -> String {
        name.chars().take(60).collect()
    }

    fn id(&self) -> (u32, &str, &str, &str) {
        (self.number, &self.tag, &self.text, &self.secret)
    }
}

impl Log {
    /// Numbers each line of format 1 by its place, so that a trim changes no line's id.
    pub fn number(&mut self) {
        for (place, line) in (1..).zip(&mut self.lines).filter(|(_, line)| line.number == 0) {
            line.number = place;
        }
    }

    pub fn push(&mut self, line: LogLine) {
        self.number();
        let number = self.lines.last().map_or(1, |last| last.number.saturating_add(1));
        self.lines.push(LogLine { number, ..line });
    }

    /// Every line of both, once.
    pub fn joined(&self, other: &Log) -> Log {
        let (mut joined, mut other) = (self.clone(), other.clone());
        joined.number();
        other.number();
        for line in other.lines {
            if let Err(place) = joined.lines.binary_search_by(|own| own.id().cmp(&line.id())) {
                joined.lines.insert(place, line);
            }
        }
        if joined.lines.len() == self.lines.len() { self.clone() } else { joined }
    }
}
