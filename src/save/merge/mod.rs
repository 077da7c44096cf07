//! Merging two copies of a record, and keeping the history that it needs.
//!
//! Invariant: [`merge`] is commutative, associative and idempotent, and reads no clock.
//!
//! A body is flattened into cells (`cells`), each holding the writes that no later one has replaced
//! (`layer`). The rules know nothing of this: `revise` works out what an action changed.

mod cells;
mod clashes;
mod ids;
mod keys;
mod layer;
mod numbers;
mod replay;
mod revise;
mod state;
mod stored;
#[cfg(test)]
mod tests;

pub use cells::Part;
pub use clashes::{Clash, Overlap, clashes, overlaps, pick};
pub use replay::replay;
pub use revise::{Counted, Double, Hand, Revision, revise, single_out};
pub use stored::History;

use super::{Body, Record};
use layer::{Dot, Layer};
use state::State;

/// Why two copies of a record cannot be merged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Apart {
    /// They have no history in common: they parted under format 1, or were made separately.
    Unrelated,
    /// One tells of changes that the other knows were not made so.
    Contradictory,
}

/// A history that has been damaged in storage starts again from the body.
fn state_of(record: &Record) -> State {
    stored::open(record).unwrap_or_else(|_| {
        let ids = ids::at_birth(&record.body);
        let layers = cells::flatten(&record.body, &ids).each_ref().map(Layer::born);
        State { layers, ids, traded: Vec::new() }
    })
}

/// Both sides' changes. It keeps the pen of `mine`.
pub fn merge(mine: &Record, theirs: &Record) -> Result<Record, Apart> {
    let changed = mine.changed.max(theirs.changed);
    if let (Body::Log(own), Body::Log(other)) = (&mine.body, &theirs.body) {
        return Ok(Record::new(Body::Log(own.joined(other)), changed));
    }
    let (mut state, other, pen) = (state_of(mine), state_of(theirs), &mine.history.pen);
    if state.layers[0].birth() != other.layers[0].birth() {
        return Err(Apart::Unrelated);
    }
    for (own, other) in state.layers.iter_mut().zip(&other.layers) {
        let is_foretold = |dot: &Dot| dot.pen == *pen && !own.has_seen(dot);
        if own.contradicts(other) || other.seen.iter().any(is_foretold) {
            return Err(Apart::Contradictory);
        }
        *own = own.join(other);
    }
    other.traded.iter().for_each(|sheet| state.trade_with(sheet));
    let body = state.body(&mine.body);
    Ok(Record { history: History::save(&state, &body, pen), ..Record::new(body, changed) })
}

/// Whether they descend from the same first state.
pub fn are_related(one: &Record, other: &Record) -> bool {
    state_of(one).layers[0].birth() == state_of(other).layers[0].birth()
}

/// Refuses a history that no phone could have written, and says what is wrong with it.
pub fn check(record: &Record) -> Result<(), String> {
    if record.history.is_empty() {
        return Ok(());
    }
    let checked = stored::open(record).and_then(|mut state| {
        let ids = state.ids.clone();
        let adds_up = state.body(&record.body) == record.body && state.ids == ids;
        adds_up.then_some(()).ok_or("does not add up to what it shows")
    });
    checked.map_err(|flaw| format!("It is forged or damaged: its history {flaw}."))
}

/// The record as it leaves this phone: without its pen, or any trace of the parts withheld.
pub fn for_sending(record: &Record, withheld: &[Part]) -> Record {
    let mut state = state_of(record);
    for part in withheld {
        state.layers[*part as usize] = Layer::default();
    }
    let body = state.body(&record.body);
    Record { history: History::save(&state, &body, ""), ..Record::new(body, record.changed) }
}

/// `theirs`, with those of my private parts that its sender left out.
pub fn adopt(mine: &Record, theirs: &Record) -> Record {
    let (own, mut state) = (state_of(mine), state_of(theirs));
    for (layer, own) in state.layers.iter_mut().zip(own.layers).skip(1) {
        if layer.seen.is_empty() {
            *layer = own;
        }
    }
    let body = state.body(&theirs.body);
    Record { history: History::save(&state, &body, ""), ..Record::new(body, theirs.changed) }
}
