//! A floor plan. Each mark keeps to one piece, so it shows only with that piece.

use std::collections::BTreeMap;

use super::super::plan::{Cell, DOORS, Piece, Plan, SIDES, Use};
use super::{Drawing, Mark, Point, furthest, shift};

/// The side of a square.
const SQUARE: i32 = 20;
const PAINTS: [&str; 7] = ["floor", "room", "water", "grid", "column", "stairs", "door"];

pub fn draw(plan: &Plan) -> Drawing {
    let ground = plan.ground();
    let sights = sights(plan, &ground);
    let (across, down) = shift(ground.keys().map(|(x, y)| (x * SQUARE, y * SQUARE)));
    let corner = |(x, y): Cell| (x * SQUARE + across, y * SQUARE + down);
    let mut drawing = Drawing::default();
    let mut paths = BTreeMap::<(usize, usize), String>::new();
    let mut add = |paint: &str, piece: usize, path: &str| {
        let layer = PAINTS.iter().position(|known| *known == paint).unwrap_or_default();
        paths.entry((layer, piece)).or_default().push_str(path);
    };
    for (at, piece) in plan.pieces.iter().enumerate() {
        let (x, y) = corner((piece.x, piece.y));
        let (width, height) = (piece.width * SQUARE, piece.height * SQUARE);
        let (middle, outline) = ((x + width / 2, y + height / 2), rectangle((x, y), width, height));
        match piece.is {
            Use::Room { place, .. } => {
                drawing.spots.entry(place).or_insert(middle);
                add("room", at, &radius(piece).map_or(outline, |radius| circle(middle, radius)));
                add("grid", at, &grid(piece, middle));
            }
            Use::Floor => {
                add("floor", at, &outline);
                add("grid", at, &grid(piece, middle));
            }
            Use::Door { side, kind } => {
                add("floor", at, &outline);
                let (paint, strokes) = door(DOORS[kind].0);
                add(paint, at, &turned(strokes, middle, SIDES[side].1));
            }
            Use::Water | Use::Column => {
                for (cell, &under) in piece.cells().filter_map(|it| Some((it, ground.get(&it)?))) {
                    if piece.is == Use::Column {
                        add("column", under, &circle(corner(cell), 3));
                    } else if holds(&plan.pieces[under], cell) {
                        add("water", under, &rectangle(corner(cell), SQUARE, SQUARE));
                    }
                }
            }
        }
    }
    for ((layer, piece), path) in paths.into_iter().filter(|(_, path)| !path.is_empty()) {
        let (places, secret) = sights[piece].clone();
        drawing.marks.push(Mark { paint: PAINTS[layer], path, places, secret });
    }
    drawing.corner = furthest(ground.keys().map(|(x, y)| corner((x + 1, y + 1))));
    drawing
}

/// For each piece, the places that it is seen from, and whether it is secret. What can be walked
/// to openly is never shown for a room that reaches it only through a secret door.
fn sights(plan: &Plan, ground: &BTreeMap<Cell, usize>) -> Vec<(Vec<usize>, bool)> {
    let joins = plan.joins(ground);
    let mut from = vec![[Vec::new(), Vec::new()]; plan.pieces.len()];
    let rooms = plan.pieces.iter().enumerate().filter_map(|(at, it)| Some((at, it.place()?)));
    for (room, place) in rooms.take(super::super::MAX_PLACES * 2) {
        for step in plan.walk(&joins, room) {
            from[step.piece][usize::from(step.secret)].push(place);
        }
    }
    let sight = |(piece, [open, hidden]): (&Piece, [Vec<usize>; 2])| match piece.place() {
        Some(place) => (vec![place], false),
        None if open.is_empty() && !hidden.is_empty() => (hidden, true),
        None => (open, piece.door() == Some("secret")),
    };
    plan.pieces.iter().zip(from).map(sight).collect()
}

fn rectangle((x, y): Point, width: i32, height: i32) -> String {
    format!("M{x} {y}h{width}v{height}h-{width}z")
}

fn circle((x, y): Point, radius: i32) -> String {
    let (half, across) = (format!("a{radius} {radius} 0 1 0"), radius * 2);
    format!("M{} {y}{half} {across} 0{half} -{across} 0z", x - radius)
}

/// A round room bulges just enough to meet both sides of a door.
fn radius(piece: &Piece) -> Option<i32> {
    let is_round = matches!(piece.is, Use::Room { round: true, .. }) && piece.width == piece.height;
    is_round.then(|| ((piece.width.pow(2) + 1) * (SQUARE / 2).pow(2)).isqrt() + 1)
}

/// Whether a cell's middle is well within the walls.
fn holds(piece: &Piece, (x, y): Cell) -> bool {
    let off = |at: i32, start: i32| ((at - start) * 2 + 1 - piece.width) * SQUARE / 2;
    radius(piece).is_none_or(|radius| {
        off(x, piece.x).pow(2) + off(y, piece.y).pow(2) <= (radius - SQUARE / 2).pow(2)
    })
}

fn grid(piece: &Piece, (x, y): Point) -> String {
    let (half_width, half_height) = (piece.width * SQUARE / 2, piece.height * SQUARE / 2);
    let reach = |off: i32, half: i32| {
        radius(piece).map_or(half, |radius| (radius.pow(2) - off.pow(2)).isqrt())
    };
    let mut path = String::new();
    for off in (1..piece.width).map(|line| line * SQUARE - half_width) {
        let half = reach(off, half_height);
        path += &format!("M{} {}v{}", x + off, y - half, half * 2);
    }
    for off in (1..piece.height).map(|line| line * SQUARE - half_height) {
        let half = reach(off, half_width);
        path += &format!("M{} {}h{}", x - half, y + off, half * 2);
    }
    path
}

/// Each stroke's points: across the doorway, then along the way through it.
type Strokes = &'static [&'static [Point]];

fn door(kind: &str) -> (&'static str, Strokes) {
    const LEAF: &[Point] = &[(-8, -3), (8, -3), (8, 3), (-8, 3), (-8, -3)];
    match kind {
        "open" => ("door", &[]),
        "arch" => ("door", &[&[(-10, 0), (-6, 0)], &[(6, 0), (10, 0)]]),
        "portcullis" => ("door", &[&[(-8, 0), (-5, 0)], &[(-2, 0), (2, 0)], &[(5, 0), (8, 0)]]),
        "double" => ("door", &[LEAF, &[(0, -3), (0, 3)]]),
        "steel" => ("door", &[LEAF, &[(-8, 0), (8, 0)]]),
        "secret" => ("door", &[&[(5, -6), (-5, -6), (-5, 0), (5, 0), (5, 6), (-5, 6)]]),
        "out" | "down" => {
            ("stairs", &[&[(-9, -6), (9, -6)], &[(-6, 0), (6, 0)], &[(-3, 6), (3, 6)]])
        }
        "stairs" => ("stairs", &[&[(-9, -6), (9, -6)], &[(-9, 0), (9, 0)], &[(-9, 6), (9, 6)]]),
        _ => ("door", &[LEAF]),
    }
}

fn turned(strokes: Strokes, (x, y): Point, facing: Point) -> String {
    let mut path = String::new();
    for (at, (across, along)) in strokes.iter().flat_map(|stroke| stroke.iter().enumerate()) {
        let (x, y) =
            (x + along * facing.0 - across * facing.1, y + along * facing.1 + across * facing.0);
        path += &format!("{}{x} {y}", if at == 0 { 'M' } else { 'L' });
    }
    path
}
