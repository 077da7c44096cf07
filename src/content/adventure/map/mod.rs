//! An adventure's map, as paths to paint and who may see each.

mod floor;
mod hexes;
mod layout;
mod signs;
mod untangle;

use std::collections::{BTreeMap, BTreeSet};

use super::{Adventure, Place};

type Point = (i32, i32);

/// The distance between neighbouring places.
const STEP: i32 = 100;
const MARGIN: i32 = 70;
/// Half the width and height of a linked place's box.
const BOX: Point = (28, 22);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    /// Each place's centre.
    pub spots: Vec<(i32, i32)>,
    /// In painting order.
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub paint: &'static str,
    /// An SVG path in whole numbers, with an absolute start.
    pub path: String,
    /// Players see it once they have seen any of these.
    pub places: Vec<usize>,
    pub secret: bool,
}

impl Mark {
    fn of(place: usize, paint: &'static str, path: String) -> Mark {
        Mark { paint, path, places: vec![place], secret: false }
    }
}

/// What one kind of map has drawn. Places that it leaves out are put in rows beneath.
#[derive(Default)]
struct Drawing {
    spots: BTreeMap<usize, Point>,
    marks: Vec<Mark>,
    /// The furthest that anything reaches.
    corner: Point,
}

/// Each joined pair of places, the lower first, and whether either end calls the way secret.
fn links(places: &[Place]) -> BTreeMap<(usize, usize), bool> {
    let mut links = BTreeMap::new();
    for (from, place) in places.iter().enumerate() {
        for exit in &place.exits {
            *links.entry((from.min(exit.to), from.max(exit.to))).or_default() |= exit.secret;
        }
    }
    links
}

impl Adventure {
    pub fn map(&self) -> Map {
        let Drawing { spots, mut marks, corner } = match (&self.plan, &self.hexes) {
            (Some(plan), _) => floor::draw(plan),
            (_, Some(hexes)) => hexes::draw(hexes, &self.places),
            _ => layout::draw(&self.places),
        };
        let is_linked = self.plan.is_none() && self.hexes.is_none();
        let is_box = |place: usize| is_linked || !spots.contains_key(&place);
        let (all, corner) = with_rows(&spots, self.places.len(), corner);
        let taken: BTreeSet<Point> = all.iter().copied().collect();
        for ((from, to), secret) in links(&self.places) {
            let (start, end) = (all[from], all[to]);
            let is_far = (start.0 - end.0).abs().max((start.1 - end.1).abs()) > STEP;
            if is_box(from) || is_box(to) || (self.is_hexes() && (is_far || secret)) {
                let path = way(start, end, &taken);
                marks.push(Mark { paint: "way", path, places: vec![from, to], secret });
            }
        }
        let boxes = all.iter().enumerate().filter(|(place, _)| is_box(*place));
        marks.extend(boxes.map(|(place, spot)| Mark::of(place, "room", rounded_box(*spot))));
        Map { width: corner.0 + MARGIN, height: corner.1 + MARGIN, spots: all, marks }
    }
}

/// A spot for every place, and the corner that they then reach.
fn with_rows(spots: &BTreeMap<usize, Point>, count: usize, corner: Point) -> (Vec<Point>, Point) {
    let square = i32::try_from(count.saturating_sub(1).isqrt()).unwrap_or_default() + 1;
    let columns = square.max((corner.0 - MARGIN) / STEP + 1);
    let top = if spots.is_empty() { MARGIN } else { corner.1 + STEP };
    let mut rows = (0..).map(|at| (MARGIN + at % columns * STEP, top + at / columns * STEP));
    let all = (0..count).filter_map(|place| spots.get(&place).copied().or_else(|| rows.next()));
    let all: Vec<Point> = all.collect();
    let corner = furthest(all.iter().copied().chain([corner, (MARGIN, MARGIN)]));
    (all, corner)
}

fn furthest(points: impl Iterator<Item = Point>) -> Point {
    points.fold((0, 0), |most, point| (most.0.max(point.0), most.1.max(point.1)))
}

/// What to add to these points to bring them just inside the margin.
fn shift(points: impl Iterator<Item = Point>) -> Point {
    let least = points.reduce(|least, point| (least.0.min(point.0), least.1.min(point.1)));
    least.map_or((0, 0), |least| (MARGIN - least.0, MARGIN - least.1))
}

fn rounded_box((x, y): Point) -> String {
    format!("M{} {}h40q8 0 8 8v28q0 8-8 8h-40q-8 0-8-8v-28q0-8 8-8z", x - 20, y - BOX.1)
}

/// A line between two boxes' edges, bowed where it would run through a third.
fn way(start: Point, end: Point, taken: &BTreeSet<Point>) -> String {
    let (across, down) = (end.0 - start.0, end.1 - start.1);
    let length = across.abs().max(down.abs()).max(1);
    let passes =
        |step| (start.0 + across * step * STEP / length, start.1 + down * step * STEP / length);
    if (1..(length / STEP).min(20)).any(|step| taken.contains(&passes(step))) {
        // Bowing right or down keeps even the control point positive.
        let bow = if across == 0 { (90, 0) } else { (0, 90) };
        let (x, y) = (start.0 + across / 2 + bow.0, start.1 + down / 2 + bow.1);
        return format!("M{} {}Q{x} {y} {} {}", start.0, start.1, end.0, end.1);
    }
    let (edge, whole) = if across.abs() * BOX.1 > down.abs() * BOX.0 {
        (BOX.0, across.abs())
    } else {
        (BOX.1, down.abs().max(1))
    };
    let (x, y) = (across * edge / whole, down * edge / whole);
    format!("M{} {}L{} {}", start.0 + x, start.1 + y, end.0 - x, end.1 - y)
}
