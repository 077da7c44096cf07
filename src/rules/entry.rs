//! What came of an action: shown at once as the result, and kept in the log.

use super::{Button, Tone, Topic};
use crate::dice::Roll;
use std::fmt;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// Who did what: `Sander: STR save`.
    pub title: String,
    /// The answer in a word or two, shown large: `Passed`, `6 damage`.
    pub verdict: String,
    pub tone: Tone,
    pub rolls: Vec<Thrown>,
    /// The working.
    pub lines: Vec<Said>,
    /// What the player may well do next.
    pub offers: Vec<Button>,
    /// The section of the book that explains it.
    pub rule: String,
    /// The rows that tables gave, in which the app looks for foes and treasure to offer.
    pub rows: Vec<String>,
    /// What it adds to the session's recap.
    pub tells: Vec<(Topic, String)>,
    /// Who may hear of it at a live table.
    pub reach: Reach,
    /// A route to open afterwards.
    pub go: Option<String>,
    pub drafts: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reach {
    #[default]
    Table,
    /// Only its title and verdict, since its working may hold a foe's numbers.
    Headline,
    ThisPhone,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Thrown {
    pub label: String,
    pub dice: String,
    pub roll: Roll,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Said {
    pub text: String,
    pub secret: bool,
}

impl Entry {
    /// Whether there is nothing to show, as after a keystroke in the notes.
    pub fn is_silent(&self) -> bool {
        self.verdict.is_empty() && self.rolls.is_empty() && self.lines.is_empty()
    }

    /// The lines that are secret, or those that are not, as one text.
    pub fn working(&self, secret: bool) -> String {
        let lines = self.lines.iter().filter(|line| line.secret == secret);
        lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ")
    }
}

impl fmt::Display for Thrown {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.label, self.dice)?;
        if self.roll.faces.len() > 1 {
            let mut before = " (";
            for face in self.roll.faces.iter().take(20) {
                let dropped = if face.kept { "" } else { " dropped" };
                let success = if face.success { "✓" } else { "" };
                write!(f, "{before}{}{success}{dropped}", face.value)?;
                before = ", ";
            }
            f.write_str(if self.roll.faces.len() > 20 { ", …)" } else { ")" })?;
        }
        write!(f, " = {}", self.roll.total)
    }
}

/// The log's line, without secrets.
impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut parts = vec![self.title.clone(), self.verdict.clone()];
        // The dice would give away a secret rolled on a known table.
        if !self.lines.iter().any(|line| line.secret) {
            parts.extend(self.rolls.iter().map(|roll| roll.to_string().trim().to_owned()));
        }
        parts.push(self.working(false));
        parts.retain(|part| !part.is_empty());
        f.write_str(&parts.join(" · "))
    }
}
