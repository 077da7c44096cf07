//! Rows that give a weight or a percentage in place of a roll.

use crate::content::grid::{self, Cells, Grid, MAX_COLUMNS, cell};
use crate::content::{among, range};

use super::columns::{LOWER_ENDS, is_die};
use super::{Doubt, Import};

const WEIGHTS: &str = "weight|weights|weighting|frequency|freq|likelihood";
/// These may head rolls too, and are weights only where they add up to 100.
const SHARES: &str = "chance|%|percent|probability|odds";

fn weight(cell: &str) -> Option<i32> {
    range::whole(cell).filter(|(from, to)| from == to && *from >= 0).map(|(weight, _)| weight)
}

fn find(header: &Cells, body: &[Cells]) -> Option<usize> {
    let columns = || 0..header.1.len().min(MAX_COLUMNS);
    let column = columns().find(|&column| {
        let weights = || body.iter().filter_map(|row| weight(cell(row, column)));
        let name = cell(header, column);
        (among(name, WEIGHTS) && weights().count() * 2 > body.len())
            || (among(name, SHARES) && weights().map(i64::from).sum::<i64>() == 100)
    })?;
    let grid = Grid { headers: Vec::new(), body };
    let has_rolls = columns().filter(|other| *other != column).any(|other| {
        let name = cell(header, other);
        (grid::names_rolls(name) || among(name, LOWER_ENDS)) && grid.holds_rolls(other)
    });
    (header.1.len() > 1 && !has_rolls).then_some(column)
}

/// Puts rolls before rows that have only weights. The first row is the header.
pub(super) fn number(rows: &mut [Cells], import: &mut Import) {
    let Some((header, body)) = rows.split_first() else { return };
    let end = body.iter().position(|row| is_die(cell(row, 0))).unwrap_or(body.len());
    let Some(column) = find(header, body.get(..end).unwrap_or_default()) else { return };
    let name = cell(header, column).to_owned();
    let weighed = import.guess(Doubt::Weights, true, &name);
    let mut reached = 0_i32;
    for row in rows.iter_mut().take(end + 1).filter(|row| row.1.len() > column) {
        let typed = cell(row, column).to_owned();
        let rolls = match if weighed { weight(&typed) } else { Some(1) } {
            _ if typed == name => {
                reached = 0;
                "Roll".to_owned()
            }
            Some(weight @ 1..) => {
                let from = reached.saturating_add(1);
                reached = reached.saturating_add(weight);
                format!("{from}-{reached}")
            }
            // It is no roll, so the row is reported as left out.
            _ => format!("{name} {typed}"),
        };
        if weighed {
            row.1.remove(column);
        }
        row.1.insert(0, rolls);
    }
}
