//! What a phone keeps of a live table, and what it tells the others.
//!
//! The messages are a format: see `docs/live.md` before changing a field.

use crate::app::App;
use crate::rules::widget::Chart;
use crate::rules::{Action, Kind, Sheet};
use crate::save::{Relay, json};
use serde::{Deserialize, Serialize};

/// The version of the messages. One of any other is ignored.
pub const VERSION: u32 = 1;

/// Each phone has one message of each kind on the relay: its latest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Slot {
    /// The only one that the relay does not keep.
    End,
    Sheets,
    /// The referee's campaign, hack and tables.
    Books,
    Board,
    Map,
    Said,
}

impl Slot {
    const ALL: [Slot; 6] =
        [Slot::End, Slot::Sheets, Slot::Books, Slot::Board, Slot::Map, Slot::Said];

    pub fn read(word: &str) -> Option<Slot> {
        Slot::ALL.get(word.parse::<usize>().ok()?).copied()
    }

    pub fn word(self) -> String {
        (self as u8).to_string()
    }
}

/// Stored outside backups, since it holds the key.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub relay: Relay,
    /// This phone's name on the relay.
    pub phone: String,
    /// Numbers all that this phone says, so that a replay is known by its number.
    pub count: u64,
    /// The last number heard from each phone.
    pub heard: Vec<(String, u64)>,
    /// The latest of what this phone has said.
    pub said: Vec<Said>,
    /// The ids of the sheets that have been here, so that one that is deleted stays so.
    pub known: Vec<String>,
    /// Those of them that are other players'.
    pub others: Vec<String>,
    pub board: Board,
    /// The saves that this phone has rolled, by number and sheet, and the last board whose handout it saw.
    pub saved: Vec<(u64, String)>,
    pub read: u64,
    /// The referee's: attacks that wait, and whether rolls are kept back.
    pub attacks: Vec<Attack>,
    pub in_secret: bool,
    /// The referee's: what has come of the save that is asked for, by sheet.
    pub verdicts: Vec<(String, String)>,
}

/// All that the players see of the referee's screen.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Board {
    pub number: u64,
    pub round: i64,
    pub time: String,
    pub party: Vec<String>,
    pub foes: Vec<Foe>,
    /// The save that everyone is asked for, and a handout, each under a number.
    pub save: Option<(u64, String)>,
    pub handout: Option<(u64, String)>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Foe {
    pub id: String,
    pub name: String,
    /// What anyone could see: `Hurt`, `Asleep`, `Dead`.
    pub looks: Vec<String>,
    pub is_up: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct MapSoFar {
    pub number: u64,
    pub chart: Option<Chart>,
}

/// An open roll, or an attack.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub number: u64,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub attack: Option<Attack>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answer>,
}

/// What another phone asked for, and has been waiting to hear.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    /// By its id.
    Attack(String),
    /// By the number under which it was asked.
    Save { asked: u64, sheet: String, verdict: String },
}

impl Said {
    /// The characters of its text that are sent, and that are heard.
    const LONGEST: usize = 600;

    /// It is numbered as it is said.
    pub fn new(text: &str) -> Self {
        Said {
            number: 0,
            text: text.chars().take(Self::LONGEST).collect(),
            attack: None,
            answers: None,
        }
    }
}

/// A player's dice, for the referee's phone to play against the foe as it really is.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub id: String,
    pub label: String,
    pub action: Action,
    /// Each die's sides and face.
    pub faces: Vec<(u32, u32)>,
}

impl Table {
    pub fn next_number(&mut self) -> u64 {
        self.count = self.count.saturating_add(1);
        self.count
    }
}

pub fn setting(campaign: &str) -> String {
    ["live:table:", campaign].concat()
}

pub fn map_setting(campaign: &str) -> String {
    ["live:map:", campaign].concat()
}

impl App {
    pub(in crate::app) fn is_live(&self, campaign: &str) -> bool {
        !self.store.local(&setting(campaign)).is_empty()
    }

    pub(in crate::app) fn has_a_live_table(&self) -> bool {
        !self.store.keys(&format!("local:{}", setting(""))).is_empty()
    }

    /// `None` unless the campaign is on this phone, and live.
    pub(super) fn live_table(&self, campaign: &str) -> Option<Table> {
        serde_json::from_str(&self.store.local(&setting(campaign)))
            .ok()
            .filter(|_| self.is_campaign(campaign))
    }

    pub(super) fn keep_table(&mut self, campaign: &str, table: &Table) {
        self.store.set_local(&setting(campaign), &json(table));
    }

    pub(super) fn forget_table(&mut self, campaign: &str) {
        self.store.set_local(&setting(campaign), "");
        self.store.set_local(&map_setting(campaign), "");
    }

    /// The relay that an invitation to this campaign names.
    pub(in crate::app) fn relay_of(&self, campaign: &str) -> Option<Relay> {
        Some(self.live_table(campaign)?.relay)
    }

    /// Whether taking this invitation would connect the phone anew. An old one never does.
    pub(in crate::app) fn would_connect(&self, campaign: &str, relay: &Relay) -> bool {
        let is_own = self.runs(campaign) && self.is_campaign(campaign);
        !is_own
            && self.relay_of(campaign).is_none_or(|own| own != *relay && own.issue <= relay.issue)
    }

    pub(in crate::app) fn connect(&mut self, campaign: &str, relay: Relay) {
        let table = self.live_table(campaign).unwrap_or_default();
        // A referee who has started afresh counts from nothing again.
        let (phone, known, others) = (self.fresh_id(), table.known, table.others);
        self.forget_table(campaign);
        self.keep_table(campaign, &Table { relay, phone, known, others, ..Table::default() });
    }

    /// Whether it is a character, and not another player's.
    pub(in crate::app) fn is_own(&self, sheet: &Sheet) -> bool {
        sheet.kind == Kind::Character && !self.others_at(&sheet.campaign).contains(&sheet.id)
    }

    /// The ids of the other players' characters, who are here only because the table is live.
    pub(in crate::app) fn others_at(&self, campaign: &str) -> Vec<String> {
        // A first sheet asks this, and can do without the code that reads a whole table.
        #[derive(Deserialize)]
        struct Seats {
            others: Vec<String>,
        }
        let seats = serde_json::from_str::<Seats>(&self.store.local(&setting(campaign))).ok();
        seats.filter(|_| self.is_campaign(campaign)).map(|seats| seats.others).unwrap_or_default()
    }
}
