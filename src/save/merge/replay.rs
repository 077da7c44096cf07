//! Making again, on a record as it now stands, a change that was made to an earlier state of it.
//!
//! Undo replays a change backwards, and so leaves alone what other phones have done since.

use super::cells::{Parts, flatten, rebuild};
use super::ids::{handed_on, identity};
use super::keys::{self, ABOVE, BELOW, ITEMS, MAX, NUMBER, ORDER, TEXT};
use super::layer::{Cells, Value};
use super::{Revision, stored};
use crate::save::Record;

/// Items go by their identities, since one that is put back has changed hands again.
fn cells(record: &Record) -> Parts {
    let ids = stored::ids(record);
    flatten(&record.body, &ids.iter().map(|id| identity(id).to_owned()).collect::<Vec<_>>())
}

/// `None` if something that the change touched has been changed otherwise since, bar a number.
pub fn replay(from: &Record, to: &Record, onto: &Record) -> Option<Revision> {
    let mut parts = cells(onto);
    for ((now, from), to) in parts.iter_mut().zip(cells(from)).zip(cells(to)) {
        replay_part(&from, &to, now)?;
    }
    let (body, identities) = rebuild(&onto.body, &parts);
    let known = stored::ids(to);
    let id =
        |own: String| known.iter().find(|id| identity(id) == own).map_or(own, |id| handed_on(id));
    Some(Revision { base: onto.clone(), body, ids: Some(identities.into_iter().map(id).collect()) })
}

fn replay_part(from: &Cells, to: &Cells, now: &mut Cells) -> Option<()> {
    let found = now.clone();
    let has_item = |cells: &Cells, item: &str| cells.contains_key(&keys::key(TEXT, ITEMS, item));
    // An item that has been used since cannot go back as it was.
    let leaves = |key: &&String| {
        keys::mark(key).is_some_and(|(item, _)| has_item(from, item) && !has_item(to, item))
    };
    found
        .keys()
        .chain(from.keys())
        .filter(leaves)
        .all(|key| from.get(key) == found.get(key))
        .then_some(())?;
    let added = to.keys().filter(|key| !from.contains_key(*key));
    for key in from.keys().chain(added).filter(|key| from.get(*key) != to.get(*key)) {
        let (old, new, held) = (from.get(key), to.get(key), found.get(key));
        let is_orphan = keys::mark(key)
            .is_some_and(|(item, _)| has_item(from, item) && !has_item(&found, item));
        let value = match keys::split(key) {
            _ if is_orphan => return None,
            _ if held == old => new.cloned(),
            (NUMBER, name) => {
                let [old, new, held] = [old, new, held].map(|value| value.map_or(0, Value::number));
                let sum = held + new - old;
                // It goes past 0 or its maximum no further than it has been.
                let within = |max: &Value| {
                    sum.min(max.number().max(new).max(held)).max(new.min(held).min(0))
                };
                Some(Value::Number(to.get(&keys::key(MAX, name, "")).map_or(sum, within)))
            }
            (ORDER, _) => {
                let names = new.into_iter().chain(held).flat_map(Value::order);
                Some(Value::Order(names.cloned().collect()))
            }
            (ABOVE | BELOW, _) => None,
            _ => return None,
        };
        match value {
            Some(value) => now.insert(key.clone(), value),
            None => now.remove(key),
        };
    }
    Some(())
}
