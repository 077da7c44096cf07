//! What two phones wrote differently at once, and picking between them.

use super::keys::{self, FACTS, ITEMS, NUMBER, ORDER, STEPS, TEXT, WIPED};
use super::layer::{Layer, Value};
use super::numbers::Number;
use super::state::State;
use super::stored::History;
use super::{Hand, state_of};
use crate::save::{Body, Record};

/// One thing with rival versions.
pub struct Clash {
    /// Names it to [`pick`].
    pub cell: String,
    /// The whole record with each version, the one that shows first.
    pub versions: Vec<Body>,
    /// The place of the version that this phone wrote, if it wrote any.
    pub mine: Option<usize>,
    /// Whether it is prose, whose versions may be kept one after the other.
    pub joins: bool,
}

/// A forged history could hold thousands, each of which costs a copy of the record.
const MOST_CLASHES: usize = 10;
const MOST_VERSIONS: usize = 6;

fn rivals<'a>(layer: &'a Layer, key: &str) -> Vec<&'a Value> {
    let mut values = Vec::new();
    for (_, value) in layer.writes(key).iter().rev() {
        if !values.contains(&value) && values.len() < MOST_VERSIONS {
            values.push(value);
        }
    }
    values
}

fn with(state: &State, part: usize, key: &str, value: Value, pen: &str) -> State {
    let mut state = state.clone();
    let layer = &mut state.layers[part];
    layer.write(key, &layer.next_dot(pen), value, &|_| false);
    state
}

pub fn clashes(record: &Record) -> Vec<Clash> {
    if record.history.is_empty() {
        return Vec::new();
    }
    let (state, mut clashes) = (state_of(record), Vec::new());
    for (part, layer) in state.layers.iter().enumerate() {
        for key in
            layer.cells.keys().filter(|key| !matches!(keys::split(key).0, STEPS | WIPED | ORDER))
        {
            let rivals = rivals(layer, key);
            if rivals.len() < 2 || clashes.len() == MOST_CLASHES {
                continue;
            }
            let version =
                |value: &&Value| with(&state, part, key, (*value).clone(), "").body(&record.body);
            let versions: Vec<Body> = rivals.iter().map(version).collect();
            // Not if it is about an item that has gone.
            if versions.iter().any(|version| *version != versions[0]) {
                let joins = key == "notes" || key.starts_with(&keys::key(TEXT, FACTS, ""));
                let own = layer.writes(key).iter().rfind(|(dot, _)| dot.pen == record.history.pen);
                let mine =
                    rivals.iter().position(|value| own.is_some_and(|(_, own)| own == *value));
                clashes.push(Clash { cell: format!("{part}{key}"), versions, mine, joins });
            }
        }
    }
    clashes
}

/// Keeps one of a clash's versions or, with none named, all of them one after the other.
pub fn pick(record: &Record, cell: &str, version: Option<usize>, hand: &Hand) -> Option<Record> {
    let (part, key) = keys::split(cell);
    let (state, part) = (state_of(record), part.to_digit(10)? as usize);
    let rivals = Some(rivals(state.layers.get(part)?, key)).filter(|rivals| rivals.len() > 1)?;
    let value = match version {
        Some(version) => (*rivals.get(version)?).clone(),
        None => {
            let texts: Vec<&str> = rivals.iter().map(|value| value.text()).collect();
            Value::Text(texts.join(if key == "notes" { "\n\n" } else { " / " }))
        }
    };
    let pen = hand.pen_for(record);
    let mut state = with(&state, part, key, value, pen);
    let body = state.body(&record.body);
    Some(Record { history: History::save(&state, &body, pen), ..Record::new(body, hand.now) })
}

/// Where a merge could not simply keep both sides' changes.
#[derive(Debug, PartialEq)]
pub enum Overlap {
    /// A score's name, what the steps come to, and where it stops.
    Stopped(String, i64, i64),
    /// A score with no maximum, such as a purse, that only the merge takes below 0.
    Overdrawn(String),
    /// An item's line. It was used on one phone, and handed on or dropped on the other.
    UsedAndGone(String),
}

/// Those that are new in `merged`, of which `copies` were the two sides.
pub fn overlaps(copies: [&Record; 2], merged: &Record) -> Vec<Overlap> {
    let [open, ..] = state_of(merged).layers;
    let (states, mut overlaps) = (copies.map(state_of), Vec::new());
    for score in merged.sheet().iter().flat_map(|sheet| &sheet.scores.0) {
        let name = keys::key(NUMBER, keys::SCORES, &score.name);
        let number = Number(keys::split(&name).1);
        let sum = number.sum(&open).filter(|&sum| sum != score.now);
        if let Some(sum) = sum.filter(|_| number.sum(&states[0].layers[0]) != sum) {
            overlaps.push(Overlap::Stopped(score.name.clone(), sum, score.now));
        }
        let was_sound =
            |copy: &&Record| copy.sheet().is_some_and(|sheet| sheet.scores.get(&score.name) >= 0);
        if score.now < 0 && score.max.is_none() && copies.iter().all(was_sound) {
            overlaps.push(Overlap::Overdrawn(score.name.clone()));
        }
    }
    for (copy, state) in copies.iter().zip(&states) {
        for (item, id) in copy.sheet().iter().flat_map(|sheet| &sheet.items).zip(&state.ids) {
            let is_its = |key: &String| keys::mark(key).is_some_and(|(own, _)| own == id);
            if open.latest(&keys::key(TEXT, ITEMS, id)).is_none() && open.cells.keys().any(is_its) {
                overlaps.push(Overlap::UsedAndGone(item.name().to_owned()));
            }
        }
    }
    overlaps
}
