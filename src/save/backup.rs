//! Parcels as files: JSON, with one record to a line. See `docs/formats.md`.
//!
//! The crash page in `assets/boot.js` writes the same format.

use super::bin::BIN;
use super::store::{JOURNAL, UNDO};
use super::{Parcel, Record, Shelf, Store, json};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

const VERSION: u32 = 2;
const BACKUP: &str = "hackpack-backup";
const SHARED: &str = "hackpack-share";
const LARGEST: usize = 20_000_000;
const MOST_RECORDS: usize = 20_000;

#[derive(Default, Deserialize)]
#[serde(default)]
struct File<'a> {
    format: String,
    version: u32,
    from: String,
    #[serde(borrow)]
    records: Vec<&'a RawValue>,
    #[serde(borrow)]
    bin: Vec<&'a RawValue>,
    settings: Map<String, Value>,
}

/// The keys of every record outside the bin, readable or not.
pub fn keys(store: &Store) -> Vec<String> {
    let mut keys = store.keys("");
    keys.retain(|key| {
        let shelf = key.split(':').next();
        shelf == Some("kept") || Shelf::ALL.iter().any(|known| shelf == Some(known.word()))
    });
    keys
}

/// A journal or a step of Undo could rewrite any record, and a live table's settings
/// hold its key. So none of them leaves or enters a phone.
fn is_setting(key: &str) -> bool {
    key != JOURNAL && !key.starts_with(UNDO) && !key.starts_with("local:live:")
}

/// All that is stored, with `noted` in place of any settings of the same names.
pub fn write_all(store: &Store, noted: &[(&str, String)]) -> String {
    let mut settings = Map::new();
    for key in store.keys("local:").iter().filter(|key| is_setting(key)) {
        let name = key.trim_start_matches("local:");
        settings.insert(name.to_owned(), store.local(name).into());
    }
    settings.extend(noted.iter().map(|(name, value)| ((*name).to_owned(), value.as_str().into())));
    let bin = list(&stored(store, &store.keys(BIN)));
    let more = format!(",\"bin\":{bin},\"settings\":{}", Value::Object(settings));
    file(BACKUP, "", &stored(store, &keys(store)), &more)
}

/// What is stored under these keys alone.
pub fn write(store: &Store, keys: &[String]) -> String {
    file(BACKUP, "", &stored(store, keys), "")
}

/// What would otherwise go in a link.
pub fn write_shared(parcel: &Parcel) -> String {
    file(SHARED, &parcel.from, &parcel.texts(), "")
}

fn stored(store: &Store, keys: &[String]) -> Vec<String> {
    let texts = keys.iter().filter_map(|key| store.text(key));
    // A record that is not even JSON goes in as a string, so that it spoils no other.
    let texts = texts.map(|text| match serde_json::from_str::<&RawValue>(&text) {
        Ok(_) => text,
        Err(_) => json(&text),
    });
    texts.collect()
}

fn list(records: &[String]) -> String {
    format!("[\n{}\n]", records.join(",\n"))
}

fn file(format: &str, from: &str, records: &[String], more: &str) -> String {
    let (from, records) = (json(from), list(records));
    format!(
        "{{\"format\":\"{format}\",\"version\":{VERSION},\"from\":{from},\"records\":{records}{more}}}\n"
    )
}

/// Whether this is meant as a backup or shared file, whole or not.
pub fn is_ours(text: &str) -> bool {
    text.contains("\"hackpack-")
}

pub fn read(text: &str) -> Result<Parcel, String> {
    const FOREIGN: &str = "This is not a Hackpack backup or shared file. Open a table under Library, Tables, and a hack under Library, Hacks.";
    if text.len() > LARGEST {
        return Err("This file is over the limit of 20 MB.".to_owned());
    }
    let file: File = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(file) => file,
        Err(fault) if is_ours(text) => {
            let how = match fault.is_eof() {
                true => "has been cut short: its end is missing".to_owned(),
                false => format!("has been altered near line {}", fault.line()),
            };
            return Err(format!("This file {how}. Find another copy of it, or save it again."));
        }
        Err(_) => return Err(FOREIGN.to_owned()),
    };
    let refusal = if file.format != BACKUP && file.format != SHARED {
        FOREIGN
    } else if file.version > VERSION {
        "This file was made by a newer Hackpack. Update the app to open it."
    } else if file.records.is_empty() && file.bin.is_empty() {
        "This file holds no records."
    } else if file.records.len() + file.bin.len() > MOST_RECORDS {
        "This file is over the limit of 20,000 records."
    } else {
        return Ok(file.into_parcel());
    };
    Err(refusal.to_owned())
}

impl File<'_> {
    fn into_parcel(self) -> Parcel {
        let mut parcel =
            Parcel { from: self.from, is_backup: self.format == BACKUP, ..Parcel::default() };
        parcel.fill(&self.records.iter().map(|raw| raw.get()).collect::<Vec<_>>());
        if !parcel.is_backup {
            return parcel;
        }
        for raw in self.bin {
            match Record::read(raw.get()) {
                Ok(record) => parcel.bin.push(record),
                Err(fault) => parcel.faults.push(fault),
            }
        }
        for (name, value) in self.settings {
            if let Value::String(value) = value
                && is_setting(&["local:", &name].concat())
            {
                parcel.settings.push((name, value));
            }
        }
        parcel
    }
}
