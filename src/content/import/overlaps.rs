//! Foundry gives every result whose range holds the roll, where we give one row.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::table::Draft;
use crate::content::{MAX_BYTES, Row};

/// Rows that do not overlap, each holding all the results of its rolls. `None` if none overlapped.
///
/// # Errors
/// If the rows would be too large.
pub(super) fn joined(draft: &Draft) -> Result<Option<Draft>, String> {
    // The rows that start at each total, or have ended just before it.
    let mut edges: BTreeMap<i32, Vec<usize>> = BTreeMap::new();
    for (place, (_, row)) in draft.iter().enumerate() {
        edges.entry(row.from).or_default().push(place);
        edges.entry(row.to + 1).or_default().push(place);
    }
    let (mut open, mut rows) = (BTreeSet::new(), Draft::new());
    let (mut size, mut overlaps) = (0, false);
    for ((&from, places), &next) in edges.iter().zip(edges.keys().skip(1)) {
        for place in places {
            if !open.remove(place) {
                open.insert(*place);
            }
        }
        let texts = open.iter().filter_map(|place| Some(draft.get(*place)?.1.text.as_str()));
        let text = texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join("; ");
        size += text.len() + open.len();
        if size > MAX_BYTES {
            return Err(
                "So many of its results overlap that together they pass the limit of 2 MB.".into(),
            );
        }
        overlaps |= open.len() > 1;
        if !open.is_empty() {
            rows.push((0, Row { from, to: next - 1, text }));
        }
    }
    Ok(overlaps.then_some(rows))
}
