//! The ids of items and timers, which the rules never see.
//!
//! An id is six letters and digits, and then a dot and a count once the item has changed hands.
//! After each action the rows that it left are matched with those that it found, so no rule can
//! copy or lose an id.

use super::cells::rows;
use super::layer::digest;
use crate::save::Body;

/// What stays the same wherever the item goes.
pub fn identity(id: &str) -> &str {
    id.split_once('.').map_or(id, |(identity, _)| identity)
}

/// How often it has changed hands.
pub fn hands(id: &str) -> u32 {
    id.split_once('.').and_then(|(_, hands)| hands.parse().ok()).unwrap_or(0)
}

pub fn handed_on(id: &str) -> String {
    format!("{}.{}", identity(id), hands(id).saturating_add(1))
}

pub fn is_well_formed(id: &str) -> bool {
    (1..=20).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'.')
}

/// They follow from the body, so that a new character's link need not carry them.
pub fn at_birth(body: &Body) -> Vec<String> {
    let rows = rows(body).into_iter().enumerate();
    rows.map(|(place, row)| digest(&[body.id(), &place.to_string(), &row])).collect()
}

/// What each row is called: an item's line, or a timer's name.
pub fn names(body: &Body) -> Vec<&str> {
    match body {
        Body::Sheet(sheet) => sheet.items.iter().map(|item| item.line.as_str()).collect(),
        Body::Campaign(campaign) => campaign.timers.iter().map(|timer| &*timer.name).collect(),
        Body::Log(_) | Body::Writing(_) => Vec::new(),
    }
}

fn is_same(before: &Body, old: usize, after: &Body, new: usize) -> bool {
    match (before, after) {
        (Body::Sheet(before), Body::Sheet(after)) => before.items.get(old) == after.items.get(new),
        (Body::Campaign(before), Body::Campaign(after)) => {
            before.timers.get(old) == after.timers.get(new)
        }
        _ => false,
    }
}

/// For each row of `after`, its place in `before` if it was there under the same name.
pub fn places(before: &Body, after: &Body) -> Vec<Option<usize>> {
    let (old_names, new_names) = (names(before), names(after));
    let mut places = vec![None; new_names.len()];
    let mut free: Vec<usize> = (0..old_names.len()).collect();
    // The surest match first, since a sheet may hold three ropes.
    let tests: [&dyn Fn(usize, usize) -> bool; 3] = [
        &|old, new| old == new && places_stand(before, after) && is_same(before, old, after, new),
        &|old, new| is_same(before, old, after, new),
        &|old, new| old_names[old] == new_names[new],
    ];
    for test in tests {
        for (new, place) in places.iter_mut().enumerate().filter(|(_, place)| place.is_none()) {
            *place = free.iter().position(|&old| test(old, new)).map(|nth| free.remove(nth));
        }
    }
    places
}

/// Whether a row that is in the same place may be taken for the same row.
pub fn places_stand(before: &Body, after: &Body) -> bool {
    let count = |body: &Body| match body {
        Body::Sheet(sheet) => sheet.items.len(),
        Body::Campaign(campaign) => campaign.timers.len(),
        Body::Log(_) | Body::Writing(_) => 0,
    };
    count(before) == count(after)
}
