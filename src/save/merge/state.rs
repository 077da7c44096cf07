//! A record's history, opened for work: what it shows, and how a change is written into it.

use super::cells::{Parts, flatten, rebuild};
use super::keys::{self, ITEMS, MAX, NUMBER, ORDER, STEPS, TEXT, WIPED};
use super::layer::{Cells, Layer, Value};
use super::numbers::Number;
use crate::save::Body;

#[derive(Clone, Debug, PartialEq)]
pub struct State {
    /// The open part, and then each [`Part`](super::Part).
    pub layers: [Layer; 3],
    /// The ids of the body's items or timers.
    pub ids: Vec<String>,
    /// The sheets that it has handed something to or had something from, in order.
    pub traded: Vec<String>,
}

/// Which changed numbers are amounts, whose changes are steps. The rest start afresh.
pub type IsStep<'a> = &'a dyn Fn(&str) -> bool;

pub fn shown(layer: &Layer) -> Cells {
    let mut cells = Cells::new();
    for (key, writes) in &layer.cells {
        let (key, value) = match keys::split(key) {
            (NUMBER | STEPS, name) => {
                (keys::key(NUMBER, name, ""), Number(name).shown(layer).map(Value::Number))
            }
            (WIPED, _) => continue,
            (ORDER, _) => {
                let names = writes.iter().rev().flat_map(|(_, names)| names.order());
                (key.clone(), Some(Value::Order(names.cloned().collect())))
            }
            _ => (key.clone(), layer.latest(key).cloned()),
        };
        if let Some(value) = value {
            cells.insert(key, value);
        }
    }
    cells
}

impl State {
    pub fn shown(&self) -> Parts {
        self.layers.each_ref().map(shown)
    }

    /// The body that it shows, whose ids it takes.
    pub fn body(&mut self, like: &Body) -> Body {
        let (body, ids) = rebuild(like, &self.shown());
        self.ids = ids;
        body
    }

    /// Writes whatever differs in this body, as one change by this pen.
    pub fn write(&mut self, body: &Body, ids: Vec<String>, pen: &str, is_step: IsStep) {
        for (layer, cells) in self.layers.iter_mut().zip(flatten(body, &ids)) {
            write(layer, &cells, pen, is_step);
        }
        self.ids = ids;
    }

    pub fn trade_with(&mut self, sheet: &str) {
        if let Err(place) = self.traded.binary_search_by(|other| other.as_str().cmp(sheet)) {
            self.traded.insert(place, sheet.to_owned());
        }
    }
}

fn write(layer: &mut Layer, after: &Cells, pen: &str, is_step: IsStep) {
    let (before, dot) = (shown(layer), layer.next_dot(pen));
    let gone = before.keys().filter(|key| !after.contains_key(*key));
    for key in gone.chain(after.keys()) {
        let (old, new) = (before.get(key), after.get(key));
        if old == new {
            continue;
        }
        layer.see(&dot);
        match (keys::split(key), new) {
            ((NUMBER, name), Some(new))
                if is_step(key) && has_item(&before, key) && !is_at_an_end(after, name) =>
            {
                Number(name).step(layer, &dot, old.map(Value::number), new.number());
            }
            ((NUMBER, name), _) => Number(name).start(layer, &dot, new.map(Value::number)),
            // A rival text stays until someone has seen it and picked.
            (_, Some(new @ Value::Text(_))) => {
                layer.write(key, &dot, new.clone(), &|(_, held)| Some(held) != old && held != new);
            }
            (_, Some(new)) => layer.write(key, &dot, new.clone(), &|_| false),
            (_, None) => _ = layer.cells.remove(key),
        }
    }
    layer.cells.retain(|key, _| has_item(after, key));
}

/// Filling a score, or emptying it, is a fresh start. Otherwise a rest that two phones both took
/// would leave a surplus, which would swallow the next blow.
fn is_at_an_end(cells: &Cells, name: &str) -> bool {
    let [now, max] =
        [NUMBER, MAX].map(|sign| cells.get(&keys::key(sign, name, "")).map(Value::number));
    max.is_some() && (now == max || now == Some(0))
}

/// False only of a mark whose item is not among these cells.
fn has_item(cells: &Cells, key: &str) -> bool {
    keys::mark(key).is_none_or(|(item, _)| cells.contains_key(&keys::key(TEXT, ITEMS, item)))
}
