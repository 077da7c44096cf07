//! One saved thing in its envelope. See `docs/formats.md` before changing a field.

use super::Log;
use super::merge::History;
use crate::rules::{Expedition, Sheet, Timer};
use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;
use serde::{Deserialize, Serialize};

/// The newest format that this build reads, and the one it writes.
pub const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(rename = "v")]
    pub version: u32,
    /// When it last changed, in seconds since 1970 by some phone's clock. Only ever shown.
    #[serde(default)]
    pub changed: i64,
    pub body: Body,
    #[serde(default, skip_serializing_if = "History::is_empty")]
    pub history: History,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(clippy::large_enum_variant, reason = "records are kept behind an Rc")]
pub enum Body {
    Sheet(Sheet),
    Campaign(Campaign),
    Log(Log),
    #[serde(rename = "paper")]
    Writing(Writing),
}

/// The kinds of record, each with its own run of storage keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shelf {
    Sheet,
    Campaign,
    Log,
    #[default]
    Table,
    Hack,
    Adventure,
    /// Stat lines saved for reuse.
    Foe,
    /// Favourite dice.
    Dice,
    /// A JPEG in base64, under the id of its sheet. Only a backup carries one.
    Photo,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Campaign {
    pub id: String,
    pub game: String,
    pub name: String,
    /// The referee's name.
    pub referee: String,
    /// The referee's own, never shared.
    pub notes: String,
    /// House options that differ from the book's, by id.
    pub options: Vec<(String, String)>,
    /// The ids of tables that stand in for the book's.
    pub tables: Vec<String>,
    /// The ids of its sheets, so that opening it need not read all the others.
    pub members: Vec<String>,
    pub round: i32,
    pub timers: Vec<Timer>,
    pub memo: Sheet,
    #[serde(skip_serializing_if = "Expedition::is_unbegun")]
    pub expedition: Expedition,
}

/// Something a user wrote, kept as text: a table, hack or adventure in Markdown, a stat line, dice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Writing {
    pub id: String,
    pub shelf: Shelf,
    pub name: String,
    /// The game it belongs with, if any.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub game: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub folder: String,
    pub text: String,
}

/// An id that nothing else on any phone is likely to have.
pub fn fresh_id(random: &mut Xoshiro128PlusPlus) -> String {
    (0..9).filter_map(|_| char::from_digit(random.random_range(0..36), 36)).collect()
}

impl Shelf {
    pub const ALL: [Shelf; 9] = [
        Shelf::Sheet,
        Shelf::Campaign,
        Shelf::Log,
        Shelf::Table,
        Shelf::Hack,
        Shelf::Adventure,
        Shelf::Foe,
        Shelf::Dice,
        Shelf::Photo,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Shelf::Sheet => "sheet",
            Shelf::Campaign => "campaign",
            Shelf::Log => "log",
            Shelf::Table => "table",
            Shelf::Hack => "hack",
            Shelf::Adventure => "adventure",
            Shelf::Foe => "foe",
            Shelf::Dice => "dice",
            Shelf::Photo => "photo",
        }
    }

    /// The storage key of the record with this id.
    pub fn key(self, id: &str) -> String {
        [self.word(), id].join(":")
    }
}

impl Body {
    pub fn id(&self) -> &str {
        match self {
            Body::Sheet(Sheet { id, .. })
            | Body::Campaign(Campaign { id, .. })
            | Body::Log(Log { id, .. })
            | Body::Writing(Writing { id, .. }) => id,
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Body::Sheet(Sheet { name, .. })
            | Body::Campaign(Campaign { name, .. })
            | Body::Writing(Writing { name, .. }) => name,
            Body::Log(_) => "Log",
        }
    }

    pub fn shelf(&self) -> Shelf {
        match self {
            Body::Sheet(_) => Shelf::Sheet,
            Body::Campaign(_) => Shelf::Campaign,
            Body::Log(_) => Shelf::Log,
            Body::Writing(writing) => writing.shelf,
        }
    }

    pub fn key(&self) -> String {
        self.shelf().key(self.id())
    }
}

impl Record {
    pub fn new(body: Body, changed: i64) -> Self {
        Record { version: VERSION, changed, body, history: History::default() }
    }

    /// Whether it was written before there were histories, and so may be of any age.
    pub fn is_format_1(&self) -> bool {
        self.version < 2
    }

    /// For a copy that comes from elsewhere or from the past, whose pen may have written since.
    pub fn without_pen(mut self) -> Self {
        self.history.pen.clear();
        self
    }

    pub fn write(&self) -> String {
        super::json(self)
    }

    /// The part of a written record that is its body, to weigh a change without reading it.
    pub fn body_in(text: &str) -> &str {
        let text = text.split_once("\"body\"").map_or(text, |(_, body)| body);
        text.rsplit_once(",\"history\":{")
            .map_or(text.trim_end_matches('}'), |(body, _)| body.trim_end_matches('}'))
    }

    /// The one way in, for storage, links and backups alike.
    pub fn read(text: &str) -> Result<Record, String> {
        let newer = || "It was saved by a newer Hackpack. Update the app to open it.".to_owned();
        let record: Record = serde_json::from_str(text).map_err(|fault| {
            // A newer format may be of any shape, bar its version.
            let value: serde_json::Value = serde_json::from_str(text).unwrap_or_default();
            match value["v"].as_u64() {
                Some(version) if version > VERSION.into() => newer(),
                _ if fault.is_eof() => "It is damaged: its end is missing.".to_owned(),
                _ => "It is damaged: part of it has been altered.".to_owned(),
            }
        })?;
        let id = record.body.id();
        // Ids go into routes and keys.
        let fit = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'-';
        let misfiled = matches!(&record.body, Body::Writing(writing) if matches!(writing.shelf, Shelf::Sheet | Shelf::Campaign | Shelf::Log));
        if record.version > VERSION {
            Err(newer())
        } else if id.is_empty() || id.len() > 64 || !id.bytes().all(fit) || misfiled {
            Err("It is damaged: its id is missing or malformed.".to_owned())
        } else {
            Ok(record)
        }
    }

    pub fn sheet(&self) -> Option<&Sheet> {
        if let Body::Sheet(sheet) = &self.body { Some(sheet) } else { None }
    }

    pub fn campaign(&self) -> Option<&Campaign> {
        if let Body::Campaign(campaign) = &self.body { Some(campaign) } else { None }
    }

    pub fn writing(&self) -> Option<&Writing> {
        if let Body::Writing(writing) = &self.body { Some(writing) } else { None }
    }
}
