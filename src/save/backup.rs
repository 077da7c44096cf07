//! Parcels as files: JSON, with one record to a line. See `docs/formats.md`.
//!
//! The crash page in `assets/boot.js` writes the same format.

use super::{Parcel, Shelf, Store};
use serde::Deserialize;
use serde_json::value::RawValue;

const VERSION: u32 = 1;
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
}

/// The keys that a backup carries: every record, readable or not, bar those in the bin.
pub fn keys(store: &Store) -> Vec<String> {
    let mut keys = store.keys("");
    keys.retain(|key| {
        let shelf = key.split(':').next();
        shelf == Some("kept") || Shelf::ALL.iter().any(|known| shelf == Some(known.word()))
    });
    keys
}

/// What is stored under these keys, exactly as it stands.
pub fn write(store: &Store, keys: &[String]) -> String {
    let texts = keys.iter().filter_map(|key| store.text(key));
    // A record that is not even JSON goes in as a string, so that it spoils no other.
    let texts = texts.map(|text| match serde_json::from_str::<&RawValue>(&text) {
        Ok(_) => text,
        Err(_) => quoted(&text),
    });
    file(BACKUP, "", &texts.collect::<Vec<_>>())
}

/// What would otherwise go in a link.
pub fn write_shared(parcel: &Parcel) -> String {
    file(SHARED, &parcel.from, &parcel.texts())
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

fn file(format: &str, from: &str, records: &[String]) -> String {
    let (from, records) = (quoted(from), records.join(",\n"));
    format!(
        "{{\"format\":\"{format}\",\"version\":{VERSION},\"from\":{from},\"records\":[\n{records}\n]}}\n"
    )
}

pub fn read(text: &str) -> Result<Parcel, String> {
    const FOREIGN: &str = "This is not a Hackpack backup or shared file. Open a table under Library, Tables, and a hack under Library, Hacks.";
    if text.len() > LARGEST {
        return Err("This file is over the limit of 20 MB.".to_owned());
    }
    let file: File = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(file) => file,
        Err(fault) if text.contains("\"hackpack-") => {
            return Err(format!("This file has been cut short or altered: {fault}."));
        }
        Err(_) => return Err(FOREIGN.to_owned()),
    };
    let refusal = if file.format != BACKUP && file.format != SHARED {
        FOREIGN
    } else if file.version > VERSION {
        "This file was made by a newer Hackpack. Update the app to open it."
    } else if file.records.is_empty() {
        "This file holds no records."
    } else if file.records.len() > MOST_RECORDS {
        "This file is over the limit of 20,000 records."
    } else {
        let mut parcel =
            Parcel { from: file.from, is_backup: file.format == BACKUP, ..Parcel::default() };
        parcel.fill(&file.records.iter().map(|raw| raw.get()).collect::<Vec<_>>());
        return Ok(parcel);
    };
    Err(refusal.to_owned())
}
