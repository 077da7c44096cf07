//! Linked places set out on a grid, each in the best free cell near the one that leads to it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::untangle::{Way, untangle};
use super::{Drawing, Place, Point, STEP, furthest, shift};
use crate::content::{among, says};

/// The most neighbours that a place is drawn towards, which keeps a hub cheap.
const MAX_PULLS: usize = 8;

/// The direction that a way names, or `(0, 0)`.
fn heading(way: &str) -> Point {
    let words = || way.split(|letter: char| !letter.is_alphabetic());
    let has = |short: &str| i32::from(words().any(|word| among(word, short)));
    let names = |long: &str, short: &str| i32::from(says(way, long)).max(has(short));
    let across =
        names("east|northeast|southeast", "e|ne|se") - names("west|northwest|southwest", "w|nw|sw");
    match (across, names("south", "s|se|sw") - names("north", "n|ne|nw")) {
        (0, 0) => (0, has("down|downstairs|downward") - has("up|upstairs|upward")),
        compass => compass,
    }
}

pub fn ring((x, y): Point, radius: i32) -> impl Iterator<Item = Point> {
    let sides =
        move |along: i32| [(radius, along), (-along, radius), (-radius, -along), (along, -radius)];
    (-radius..radius).flat_map(sides).map(move |(across, down)| (x + across, y + down))
}

#[derive(Default)]
struct Grid {
    /// Each place's neighbours, and which way they should lie.
    neighbours: Vec<BTreeMap<usize, Point>>,
    cells: BTreeMap<usize, Point>,
    taken: BTreeSet<Point>,
    /// Twice the midpoint of each way. Two that share one cross.
    middles: BTreeSet<Point>,
    /// The least radius that may still have a free cell, around each cell.
    full: BTreeMap<Point, i32>,
    least: Point,
    most: Point,
    /// The widest and tallest that the map should grow.
    side: i32,
}

pub fn draw(places: &[Place]) -> Drawing {
    let mut grid = Grid { neighbours: vec![BTreeMap::new(); places.len()], ..Grid::default() };
    grid.side = i32::try_from(places.len().isqrt() * 2).unwrap_or_default().max(6);
    for (from, place) in places.iter().enumerate() {
        for exit in &place.exits {
            let (x, y) = heading(&exit.way);
            for (one, other, way) in [(from, exit.to, (x, y)), (exit.to, from, (-x, -y))] {
                let known = grid.neighbours[one].entry(other).or_default();
                *known = if *known == (0, 0) { way } else { *known };
            }
        }
    }
    for start in 0..places.len() {
        if !grid.cells.contains_key(&start) && !grid.neighbours[start].is_empty() {
            grid.spread_from(start);
        }
    }
    let ways = grid.neighbours.iter().enumerate().flat_map(|(from, neighbours)| {
        neighbours.range(from + 1..).map(move |(to, heading)| (from, *to, *heading))
    });
    untangle(&mut grid.cells, &ways.collect::<Vec<Way>>());
    let scaled = |cell: &Point| (cell.0 * STEP, cell.1 * STEP);
    let (x, y) = shift(grid.cells.values().map(scaled));
    let spots =
        grid.cells.iter().map(|(place, cell)| (*place, (scaled(cell).0 + x, scaled(cell).1 + y)));
    let spots: BTreeMap<usize, Point> = spots.collect();
    Drawing { corner: furthest(spots.values().copied()), spots, marks: Vec::new() }
}

impl Grid {
    fn spread_from(&mut self, start: usize) {
        self.put(start, (0, 0));
        let mut waiting = VecDeque::from([start]);
        while let Some(place) = waiting.pop_front() {
            // Those with a direction choose first.
            let (directed, free): (Vec<_>, Vec<_>) =
                self.neighbours[place].clone().into_iter().partition(|(_, way)| *way != (0, 0));
            for (next, _) in directed.into_iter().chain(free) {
                if !self.cells.contains_key(&next) {
                    self.put(next, self.cells[&place]);
                    waiting.push_back(next);
                }
            }
        }
    }

    fn put(&mut self, place: usize, near: Point) {
        let placed = self.neighbours[place].iter();
        let placed = placed.filter_map(|(other, way)| Some((*self.cells.get(other)?, *way)));
        let pulls: Vec<(Point, Point)> = placed.take(MAX_PULLS).collect();
        let is_free = |cell: &Point| !self.taken.contains(cell);
        let mut radius = self.full.get(&near).copied().unwrap_or(1);
        while !ring(near, radius).any(|cell| is_free(&cell)) {
            radius += 1;
        }
        // A second ring is worth its cost only near by.
        let further = ring(near, if radius == 1 { 2 } else { 0 });
        let cells = [near].into_iter().chain(ring(near, radius)).chain(further).filter(is_free);
        let cell = cells.min_by_key(|cell| self.cost(place, *cell, &pulls)).unwrap_or(near);
        self.full.insert(near, radius);
        self.cells.insert(place, cell);
        self.taken.insert(cell);
        self.middles.extend(pulls.iter().map(|(other, _)| (other.0 + cell.0, other.1 + cell.1)));
        self.least = (self.least.0.min(cell.0), self.least.1.min(cell.1));
        self.most = (self.most.0.max(cell.0), self.most.1.max(cell.1));
    }

    fn cost(&self, place: usize, (x, y): Point, pulls: &[(Point, Point)]) -> i32 {
        let width = self.most.0.max(x) - self.least.0.min(x) + 1;
        let height = self.most.1.max(y) - self.least.1.min(y) + 1;
        let too_large = (width - self.side).max(0) + (height - self.side).max(0);
        let mut cost = 200 * too_large + 4 * width.max(height) + width + height;
        cost += 40 * i32::from(self.middles.contains(&(x * 2, y * 2)));
        // A pull to the middle, too slight to matter until the map is large.
        cost += (x * x + y * y) / 4;
        for &(other, way) in pulls {
            let (across, down) = (other.0 - x, other.1 - y);
            let middle = (other.0 + x, other.1 + y);
            let is_through = across % 2 == 0
                && down % 2 == 0
                && self.taken.contains(&(middle.0 / 2, middle.1 / 2));
            cost += 20 * (across.abs() + down.abs());
            cost += 40 * i32::from(is_through || self.middles.contains(&middle));
            if way != (0, 0) {
                cost += 45 * ((across.signum() - way.0).abs() + (down.signum() - way.1).abs());
                cost += 45 * i32::from(across * way.0 + down * way.1 <= 0);
            }
        }
        // Leave room for the places that it leads on to.
        let onward = (self.neighbours[place].len() - pulls.len()).min(4);
        let sides = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)];
        let free = sides.iter().filter(|side| !self.taken.contains(side)).count();
        cost + [0, 15, 30, 45, 60][onward.saturating_sub(free)]
    }
}
