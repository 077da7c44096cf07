//! The list of what a link or file carries, and of what stays behind.

use super::{name_of, noun};
use crate::content::capitalised;
use crate::rules::widget::{row, stack};
use crate::rules::{Kind, Sheet, Widget, kit};
use crate::save::{Body, Parcel, Record, Relay};

/// Read from the parcel itself, beside the records as they are `kept` here, so it cannot be wrong.
pub fn manifest(kept: &[Record], parcel: &Parcel) -> Widget {
    let (mut rows, mut stays) = (Vec::new(), Vec::new());
    for (kept, sent) in kept.iter().zip(&parcel.records) {
        let mut goes = Vec::new();
        match (&kept.body, &sent.body) {
            (Body::Sheet(kept), Body::Sheet(sent)) => {
                goes = open_parts(sent);
                let private = private_parts(sent);
                for part in private_parts(kept) {
                    if !private.contains(&part) && !stays.contains(&part) {
                        stays.push(part);
                    }
                }
                goes.extend(private);
            }
            (_, Body::Campaign(_)) => {
                goes.push("its name, referee and house options".to_owned());
                let live = |relay: &Relay| {
                    format!(
                        "the key to its live table at {}, in the link or code alone",
                        relay.host()
                    )
                };
                goes.extend(parcel.relay.as_ref().map(live));
                let is_character = |sheet: &Sheet| sheet.kind == Kind::Character;
                let has_party = parcel.records.iter().filter_map(Record::sheet).any(is_character);
                let party = if has_party { "" } else { "the party, " };
                stays.push(format!("your notes, {party}foes, timers, adventure and log"));
            }
            _ => goes.push("all its text".to_owned()),
        }
        let detail = format!("{}: {}.", capitalised(noun(&sent.body)), goes.join(", "));
        rows.push(row(name_of(&sent.body), &detail));
    }
    let staying = capitalised(&stays.join("; ")) + ".";
    stack(rows).and(row("Stays here", &staying).when(!stays.is_empty()))
}

fn open_parts(sheet: &Sheet) -> Vec<String> {
    let details = sheet.facts.iter().filter(|fact| !fact.secret).count();
    let counts = [
        (sheet.scores.0.len() + sheet.counters.0.len(), "score"),
        (sheet.items.len(), "item"),
        (details, "detail"),
        (sheet.conditions.len(), "condition"),
    ];
    let held = counts.into_iter().filter(|(count, _)| *count > 0);
    let held = held.map(|(count, noun)| kit::count(count as i64, noun));
    ["name".to_owned()].into_iter().chain(held).collect()
}

fn private_parts(sheet: &Sheet) -> Vec<String> {
    let secrets = sheet.facts.iter().filter(|fact| fact.secret);
    let mut parts: Vec<String> = secrets.map(|fact| format!("the secret {}", fact.label)).collect();
    parts.extend((!sheet.notes.trim().is_empty()).then(|| "the sheet's notes".to_owned()));
    parts
}
