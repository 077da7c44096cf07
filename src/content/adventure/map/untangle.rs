//! Moves the places of a small map about, until fewer of its ways cross one another or a third place.

use super::Point;
use std::collections::BTreeMap;

/// Each try looks at every way, so a map with more keeps its first layout.
const MOST_WAYS: usize = 24;
const ROUNDS: usize = 6;

/// Its two places, and where the second should lie from the first, or `(0, 0)`.
pub type Way = (usize, usize, Point);
type Cells = BTreeMap<usize, Point>;

/// Twice the area of the triangle, signed by which side of `from` and `to` the point is on.
fn side(from: Point, to: Point, point: Point) -> i32 {
    (to.0 - from.0) * (point.1 - from.1) - (to.1 - from.1) * (point.0 - from.0)
}

fn crosses((a, b): (Point, Point), (c, d): (Point, Point)) -> bool {
    side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0
}

/// Whether the line passes between its ends, and within about a third of a cell of this one.
fn grazes((from, to): (Point, Point), cell: Point) -> bool {
    let along = (cell.0 - from.0) * (to.0 - cell.0) + (cell.1 - from.1) * (to.1 - cell.1);
    let length_squared = (to.0 - from.0).pow(2) + (to.1 - from.1).pow(2);
    along > 0 && 9 * side(from, to, cell).pow(2) < length_squared
}

/// How tangled a layout is, and what it costs with its length and wrong directions as well.
fn judge(cells: &Cells, ways: &[Way]) -> (usize, i32) {
    let lines: Vec<(Point, Point)> =
        ways.iter().map(|(from, to, _)| (cells[from], cells[to])).collect();
    let (mut knots, mut cost) = (0, 0);
    for (place, (&line, &(.., heading))) in lines.iter().zip(ways).enumerate() {
        knots += lines[..place].iter().filter(|other| crosses(line, **other)).count();
        knots += 2 * cells.values().filter(|cell| grazes(line, **cell)).count();
        let (across, down) = (line.1.0 - line.0.0, line.1.1 - line.0.1);
        cost += across.abs() + down.abs();
        if heading != (0, 0) {
            cost += 4 * ((across.signum() - heading.0).abs() + (down.signum() - heading.1).abs());
        }
    }
    (knots, cost + 5 * knots as i32)
}

/// Puts a place in a cell, and whichever was there in the place's own.
fn swapped(cells: &Cells, place: usize, to: Point) -> Cells {
    let moved = |(&own, &cell): (&usize, &Point)| match (own == place, cell == to) {
        (true, _) => (own, to),
        (_, true) => (own, cells[&place]),
        _ => (own, cell),
    };
    cells.iter().map(moved).collect()
}

pub fn untangle(cells: &mut Cells, ways: &[Way]) {
    if ways.len() > MOST_WAYS {
        return;
    }
    let mut best = judge(cells, ways);
    for _ in 0..ROUNDS {
        let before = best;
        for (place, neighbour) in
            ways.iter().flat_map(|&(one, other, _)| [(one, other), (other, one)])
        {
            if best.0 == 0 {
                return;
            }
            for cell in super::layout::ring(cells[&neighbour], 1) {
                let tried = swapped(cells, place, cell);
                let judged = judge(&tried, ways);
                if judged.1 < best.1 {
                    (*cells, best) = (tried, judged);
                }
            }
        }
        if best == before {
            return;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::adventure::Adventure;

    #[test]
    fn a_crossing_and_a_way_over_a_place_are_knots_and_a_shared_end_is_none() {
        assert!(crosses(((0, 0), (1, 1)), ((1, 0), (0, 1))));
        assert!(!crosses(((0, 0), (1, 1)), ((1, 1), (2, 0))));
        let over = |cell| grazes(((0, 0), (3, 1)), cell);
        assert_eq!([(1, 0), (1, 1), (3, 1), (6, 2)].map(over), [true, false, false, false]);
    }

    #[test]
    fn a_house_with_many_loops_is_drawn_with_one_crossing() {
        let exits = ["2, 7, 9", "3, 4, 5", "7, 8", "9", "6, 7", "10", "1", "9, 10", "10", "9"];
        let rooms = (1..).zip(exits).map(|(key, exits)| format!("## {key}\nExits: {exits}\n"));
        let adventure = Adventure::read(&rooms.collect::<String>()).unwrap();
        let spots = adventure.map().spots.into_iter().map(|(x, y)| (x / 100, y / 100));
        let links = super::super::links(&adventure.places).into_keys();
        let ways: Vec<Way> = links.map(|(from, to)| (from, to, (0, 0))).collect();
        let (knots, _) = judge(&spots.enumerate().collect(), &ways);
        assert!(ways.len() == 15 && knots <= 1, "{knots} knots in {} ways", ways.len());
    }
}
