//! What a campaign remembers of exploring: the time, the party's place, and what it has found.
//!
//! These types are also the saved format: see `docs/formats.md` before changing a field.

use super::{Scores, Span};
use serde::{Deserialize, Serialize};

const TURNS_A_DAY: i64 = 144;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Expedition {
    /// Days that have passed, and turns since the last of them.
    pub day: u32,
    pub turn: u32,
    /// The id of the adventure that is being run, if any.
    pub adventure: String,
    pub visits: Vec<Visit>,
    /// What the party is crossing, where no hex says.
    pub terrain: String,
    /// Coins that have been stashed and not yet split, and what the valuables with them are worth.
    pub haul: Scores,
    pub worth: Scores,
    /// The keyed encounters that are in the fight.
    pub fighting: Vec<String>,
    /// The names of tables to keep at hand.
    pub pins: Vec<String>,
    /// The referee's own repeating checks, and any check that is switched off, as they are worded.
    pub checks: Vec<String>,
    pub muted: Vec<String>,
}

/// What has happened in one adventure. Places go by their keys.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Visit {
    pub adventure: String,
    pub here: String,
    pub seen: Vec<String>,
    /// Each keyed encounter or treasure, such as `3 treasure 1`, and what became of it.
    pub done: Vec<(String, Fate)>,
    /// The referee's own, by place.
    pub notes: Vec<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Met,
    Slain,
    Taken,
}

/// What a session's recap gathers from the log.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Topic {
    Places,
    Foes,
    Loot,
    Levels,
    Deaths,
}

impl Expedition {
    pub fn is_unbegun(&self) -> bool {
        *self == Expedition::default()
    }

    pub fn advance(&mut self, count: i64, span: Span) {
        let (days, turns) = match span {
            Span::Round => return,
            Span::Turn => (0, i64::from(self.turn).saturating_add(count.max(0))),
            Span::Day => (count.max(0), 0),
        };
        let days = u32::try_from(days + turns / TURNS_A_DAY).unwrap_or(u32::MAX);
        (self.day, self.turn) = (self.day.saturating_add(days), (turns % TURNS_A_DAY) as u32);
    }

    /// `Day 2 · Turn 4`.
    pub fn time(&self) -> String {
        format!("Day {} · Turn {}", u64::from(self.day) + 1, self.turn)
    }

    pub fn visit(&self) -> Option<&Visit> {
        self.visits.iter().find(|visit| visit.adventure == self.adventure)
    }

    pub fn visit_mut(&mut self) -> &mut Visit {
        let place = self.visits.iter().position(|visit| visit.adventure == self.adventure);
        let place = place.unwrap_or_else(|| {
            self.visits.push(Visit { adventure: self.adventure.clone(), ..Visit::default() });
            self.visits.len() - 1
        });
        &mut self.visits[place]
    }

    pub fn fate(&self, keyed: &str) -> Option<Fate> {
        self.visit()?.done.iter().find(|(own, _)| own == keyed).map(|(_, fate)| *fate)
    }

    /// What was rolled, and not keyed, has no name here and is not remembered.
    pub fn set_fate(&mut self, keyed: &str, fate: Option<Fate>) {
        if !keyed.is_empty() {
            let done = &mut self.visit_mut().done;
            done.retain(|(own, _)| own != keyed);
            done.extend(fate.map(|fate| (keyed.to_owned(), fate)));
        }
    }
}
