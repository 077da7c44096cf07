//! Parcels as the payload of `#/c/<payload>`. The format is set out in `docs/formats.md`.

use super::{Body, Parcel, Record, Relay};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_with_limit};
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};

/// What every link is compressed against. Changing one byte breaks every link ever sent:
/// a better dictionary needs a new version, with this one kept for reading.
const DICTIONARY: &[u8] = include_bytes!("link-1.dictionary");
const VERSION: char = '1';
/// Chat apps drop a final `-` or `_`, so a letter comes last.
const END: char = 'z';
/// iMessage breaks a link with a much longer unbroken run.
const RUN: usize = 250;

/// Starts the last line of an invitation to a live table.
const RELAY: &str = "{\"address\"";

const LONGEST: usize = 64 * 1024;
const LARGEST_UNPACKED: usize = 1024 * 1024;
/// The longest link, wrapped at 60 columns.
const MOST_RUNS: usize = 1100;
const MOST_RECORDS: usize = 100;
const MOST_SHEET_LINES: usize = 1000;

const BROKEN: &str = "This link has been cut short or altered. Ask for it again, or for a file.";
const NEWER: &str = "This link was made by a newer Hackpack. Update the app to open it.";
const TOO_LONG: &str = "This is too big for a link, which holds 64 KB, or 1 MB once unpacked.";
const TOO_MANY: &str = "A link holds up to 100 things, and a sheet in it up to 1,000 lines.";

pub fn write(parcel: &Parcel) -> Result<String, String> {
    let mut lines = parcel.texts();
    lines.insert(0, parcel.from.replace('\n', " "));
    lines.extend(parcel.relay.iter().filter_map(|relay| serde_json::to_string(relay).ok()));
    let text = lines.join("\n");
    if text.len() > LARGEST_UNPACKED {
        return Err(TOO_LONG.to_owned());
    }
    if parcel.records.len() > MOST_RECORDS || parcel.records.iter().any(crowded) {
        return Err(TOO_MANY.to_owned());
    }
    let payload = pack(text.as_bytes());
    if payload.len() > LONGEST {
        return Err(TOO_LONG.to_owned());
    }
    Ok(payload)
}

/// The payload that `text` starts with, without what mail and chat apps put in and after it:
/// line breaks, quote marks, escapes, invisible spaces, tracking codes and the sentence's end.
pub fn find(text: &str) -> String {
    let is_digit = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let is_filler = |letter: char| {
        letter.is_whitespace()
            || ">\\\u{ad}\u{200b}\u{200c}\u{200d}\u{2060}\u{feff}".contains(letter)
    };
    let span = text.split(|letter| !is_digit(letter) && !is_filler(letter)).next();
    let runs = span.unwrap_or_default().split(is_filler).filter(|run| !run.is_empty());
    let mut payload = String::new();
    for run in runs.take(MOST_RUNS) {
        payload.push_str(run);
        let whole = payload.trim_end_matches(['-', '_']);
        if whole.ends_with(END) && unpack(whole) != Err(BROKEN) {
            return whole.to_owned();
        }
    }
    payload
}

pub fn read(payload: &str) -> Result<Parcel, String> {
    let text = unpack(&find(payload))?;
    let (from, records) = text.split_once('\n').ok_or(BROKEN)?;
    let mut records: Vec<&str> = records.split('\n').collect();
    let relay = records.pop_if(|last| last.starts_with(RELAY));
    let relay =
        relay.map(|line| serde_json::from_str(line).ok().filter(Relay::is_sound).ok_or(BROKEN));
    let (relay, records) = (relay.transpose()?, read_records(&records)?);
    Ok(Parcel { from: from.to_owned(), records, relay, ..Parcel::default() })
}

/// All of them or none, within a link's limits. A live table's messages are read so too.
pub fn read_records(texts: &[&str]) -> Result<Vec<Record>, String> {
    if texts.len() > MOST_RECORDS {
        return Err(TOO_MANY.to_owned());
    }
    let mut parcel = Parcel::default();
    parcel.fill(texts);
    if let Some(fault) = parcel.faults.first() {
        return Err(format!("What this link holds cannot be opened. {fault}"));
    }
    if parcel.records.iter().any(crowded) {
        return Err(TOO_MANY.to_owned());
    }
    Ok(parcel.records)
}

/// A few kilobytes can unpack into more rows than a phone could draw.
fn crowded(record: &Record) -> bool {
    let Body::Sheet(sheet) = &record.body else {
        return false;
    };
    let numbers = sheet.scores.0.len() + sheet.counters.0.len() + sheet.overruled.0.len();
    numbers + sheet.facts.len() + sheet.items.len() + sheet.conditions.len() > MOST_SHEET_LINES
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    mz_adler32_oxide(MZ_ADLER32_INIT, bytes).to_be_bytes()
}

pub(super) fn pack(text: &[u8]) -> String {
    let mut compressor = CompressorOxide::new(create_comp_flags_from_zip_params(10, -15, 0));
    let mut bytes = Vec::new();
    // The flush ends the dictionary on a whole byte, so its own output can be dropped.
    for (input, flush) in [(DICTIONARY, TDEFLFlush::Sync), (text, TDEFLFlush::Finish)] {
        bytes.clear();
        compress_to_output(&mut compressor, input, flush, |output| {
            bytes.extend_from_slice(output);
            true
        });
    }
    bytes.extend_from_slice(&checksum(&bytes));
    let digits = format!("{VERSION}{}{END}", URL_SAFE_NO_PAD.encode(bytes));
    let mut payload = String::new();
    for (place, digit) in digits.chars().enumerate() {
        if place > 0 && place % RUN == 0 {
            payload.push('-');
        }
        payload.push(digit);
    }
    payload
}

fn unpack(payload: &str) -> Result<String, &'static str> {
    if payload.len() > LONGEST {
        return Err(TOO_LONG);
    }
    if payload.starts_with(|version: char| version.is_ascii_digit() && version > VERSION) {
        return Err(NEWER);
    }
    // A hyphen is also a digit, so the separators are known by their places.
    let places = payload.chars().enumerate();
    let digits = places.filter(|(place, _)| place % (RUN + 1) != RUN);
    let digits: String = digits.map(|(_, digit)| digit).collect();
    let digits = digits.strip_prefix(VERSION).and_then(|rest| rest.strip_suffix(END));
    let bytes = URL_SAFE_NO_PAD.decode(digits.ok_or(BROKEN)?).or(Err(BROKEN))?;
    let (packed, _) =
        bytes.split_last_chunk().filter(|(packed, sum)| checksum(packed) == **sum).ok_or(BROKEN)?;

    // The dictionary goes back in front, as a DEFLATE block that is stored and not final.
    let length = DICTIONARY.len() as u16;
    let stream = [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), DICTIONARY, packed];
    match decompress_to_vec_with_limit(&stream.concat(), DICTIONARY.len() + LARGEST_UNPACKED) {
        Ok(whole) => {
            let text = whole.strip_prefix(DICTIONARY).ok_or(BROKEN)?;
            String::from_utf8(text.to_vec()).or(Err(BROKEN))
        }
        Err(fault) if fault.status == TINFLStatus::HasMoreOutput => Err(TOO_LONG),
        Err(_) => Err(BROKEN),
    }
}
