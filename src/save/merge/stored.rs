//! A history as it is saved and sent. See `docs/formats.md` before changing it.
//!
//! It says only what the body does not: a cell that is as it was born is left out, and so is a
//! value that the body shows. A record that has never changed has no history at all.

use super::cells::{flatten, rows};
use super::ids::at_birth;
use super::keys::{self, WIPED};
use super::layer::{Cells, Dot, Layer, Value, Write};
use super::state::State;
use crate::save::{Body, Record};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json, json};

/// A pen is added by each phone, and again whenever one restores the record.
const MOST_PENS: usize = 500;
const MOST_CELLS: usize = 20_000;
const MOST_TRADED: usize = 1000;
const MOST_CHANGES: u64 = 1_000_000_000;
const LARGEST_TOTAL: u64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct History {
    /// Who writes to this copy. A copy that arrives never keeps it, so no two phones share one.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub pen: String,
    /// With spaces between them.
    #[serde(skip_serializing_if = "String::is_empty")]
    ids: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub traded: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    open: Option<SavedLayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<SavedLayer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<SavedLayer>,
}

/// Each pen with its last count, and then the cells, which name a pen by its place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct SavedLayer(Vec<(String, u32)>, Map<String, Json>);

/// What is wrong with a history, to follow “its history”.
pub type Flaw = &'static str;
const MALFORMED: Flaw = "is malformed";

impl History {
    pub fn is_empty(&self) -> bool {
        *self == History::default()
    }

    pub(super) fn save(state: &State, body: &Body, pen: &str) -> Self {
        let parts = flatten(body, &state.ids);
        let [open, secrets, notes] = [0, 1, 2].map(|part| save(&state.layers[part], &parts[part]));
        let ids = if state.ids == at_birth(body) { String::new() } else { state.ids.join(" ") };
        History { pen: pen.to_owned(), ids, traded: state.traded.clone(), open, secrets, notes }
    }
}

pub fn ids(record: &Record) -> Vec<String> {
    match record.history.ids.as_str() {
        "" => at_birth(&record.body),
        ids => ids.split(' ').map(str::to_owned).collect(),
    }
}

pub fn open(record: &Record) -> Result<State, Flaw> {
    let (history, ids) = (&record.history, ids(record));
    let is_id = |id: &String| super::ids::is_well_formed(id);
    if ids.len() != rows(&record.body).len() || !ids.iter().all(is_id) {
        return Err("does not name each of its items");
    }
    if history.traded.len() > MOST_TRADED || !history.traded.is_sorted() {
        return Err(MALFORMED);
    }
    let mut layers = <[Layer; 3]>::default();
    let saved = [&history.open, &history.secrets, &history.notes];
    for ((layer, saved), cells) in layers.iter_mut().zip(saved).zip(flatten(&record.body, &ids)) {
        *layer =
            saved.as_ref().map_or_else(|| Ok(Layer::born(&cells)), |saved| read(saved, &cells))?;
    }
    Ok(State { layers, ids, traded: history.traded.clone() })
}

fn save(layer: &Layer, body: &Cells) -> Option<SavedLayer> {
    if layer.seen.len() < 2 && *layer == Layer::born(body) {
        return None;
    }
    let mut cells = Map::new();
    for key in body.keys().filter(|key| !layer.cells.contains_key(*key)) {
        cells.insert(key.clone(), json!([]));
    }
    for (key, writes) in &layer.cells {
        match writes.as_slice() {
            [(dot, value)] if body.get(key) == Some(value) && layer.birth() == Some(dot) => None,
            [(dot, value)] if body.get(key) == Some(value) => {
                cells.insert(key.clone(), save_dot(layer, dot).into())
            }
            _ => cells.insert(key.clone(), save_writes(layer, writes)),
        };
    }
    Some(SavedLayer(layer.seen.iter().map(|dot| (dot.pen.clone(), dot.count)).collect(), cells))
}

fn save_dot(layer: &Layer, dot: &Dot) -> Vec<Json> {
    vec![layer.seen.partition_point(|last| last.pen < dot.pen).into(), dot.count.into()]
}

/// Pen, count and value, over and over in one array.
fn save_writes(layer: &Layer, writes: &[Write]) -> Json {
    let mut saved = Vec::new();
    for (dot, value) in writes {
        saved.extend(save_dot(layer, dot));
        saved.push(match value {
            Value::Number(number) => (*number).into(),
            Value::Text(text) => text.as_str().into(),
            Value::Order(names) => names.as_slice().into(),
            Value::Steps(steps) => {
                let steps = steps.iter().map(|(dot, total)| (dot.clone(), Value::Number(*total)));
                save_writes(layer, &steps.collect::<Vec<_>>())
            }
        });
    }
    saved.into()
}

fn read(SavedLayer(seen, cells): &SavedLayer, body: &Cells) -> Result<Layer, Flaw> {
    if seen.len() > MOST_PENS || cells.len() > MOST_CELLS {
        return Err("names more than 500 phones or 20,000 things");
    }
    if seen.iter().any(|(_, count)| u64::from(*count) > MOST_CHANGES) {
        return Err("claims more than a billion changes");
    }
    if !seen.is_sorted_by(|a, b| a.0 < b.0) || seen.iter().any(|(pen, _)| pen.len() > 16) {
        return Err(MALFORMED);
    }
    let seen = seen.iter().map(|(pen, count)| Dot { pen: pen.clone(), count: *count }).collect();
    let mut layer = Layer { seen, ..Layer::default() };
    for (key, value) in body.iter().filter(|(key, _)| !cells.contains_key(*key)) {
        let birth = layer.birth().ok_or("has no beginning")?.clone();
        layer.cells.insert(key.clone(), vec![(birth, value.clone())]);
    }
    for (key, saved) in cells {
        let writes = match saved.as_array().ok_or(MALFORMED)?.as_slice() {
            [] => continue,
            [pen, count] => {
                vec![(read_dot(&layer, pen, count)?, body.get(key).ok_or(MALFORMED)?.clone())]
            }
            saved => read_writes(&layer, saved, keys::split(key).0 == WIPED)?,
        };
        layer.cells.insert(key.clone(), writes);
    }
    Ok(layer)
}

fn read_dot(layer: &Layer, pen: &Json, count: &Json) -> Result<Dot, Flaw> {
    let last = pen.as_u64().and_then(|place| layer.seen.get(usize::try_from(place).ok()?));
    match last.zip(count.as_u64()) {
        Some((last, count)) if count <= last.count.into() => {
            Ok(Dot { count: count as u32, pen: last.pen.clone() })
        }
        _ => Err("holds a change that no phone made"),
    }
}

fn read_writes(layer: &Layer, saved: &[Json], are_steps: bool) -> Result<Vec<Write>, Flaw> {
    let (triples, []) = saved.as_chunks() else { return Err(MALFORMED) };
    let mut writes: Vec<Write> = Vec::new();
    for [pen, count, value] in triples {
        let value = match value {
            Json::String(text) => Value::Text(text.clone()),
            Json::Array(steps) if are_steps => {
                let steps = read_writes(layer, steps, false)?.into_iter();
                Value::Steps(steps.map(|(dot, total)| (dot, total.number())).collect())
            }
            Json::Array(names) => {
                let names = names.iter().map(|name| name.as_str().map(str::to_owned));
                Value::Order(names.collect::<Option<_>>().ok_or(MALFORMED)?)
            }
            _ => {
                let number = value.as_i64().filter(|number| number.unsigned_abs() <= LARGEST_TOTAL);
                Value::Number(number.ok_or("holds an absurd number")?)
            }
        };
        writes.push((read_dot(layer, pen, count)?, value));
    }
    if writes.len() <= 2 * MOST_PENS && writes.is_sorted_by(|a, b| a.0 < b.0) {
        Ok(writes)
    } else {
        Err(MALFORMED)
    }
}
