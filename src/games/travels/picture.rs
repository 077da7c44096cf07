//! The ship, drawn with the masts that still stand, and her enemy on the horizon.

use super::battle::{self, ENEMY_MASTS};
use super::ship::{MASTS, MOST_MASTS, mast_word, standing, summary};
use crate::rules::widget::{Piece, Shape};
use crate::rules::{Sheet, Widget};

/// Paints and paths, each path relative to the point where the figure stands.
type Figure = [(&'static str, &'static str)];

const SKY: &Figure = &[
    ("wash", "m290 28a18 18 0 1 0 36 0a18 18 0 1 0-36 0"),
    ("line", "m256 16q5-5 9 1q4-6 9-1m-10 16q4-4 7 1q3-5 7-1"),
    ("faint", "m0 112h340"),
];
const HULL: &Figure = &[
    ("line", "m88-8l42-17m-4 2q-8 14-24 24"),
    ("ink", "m-96-24h28l4 12h14l3 9q50 7 104-1l5-7h38q-6 32-36 46h-134q-22-20-26-59z"),
    ("paper", "m-87-17h6v7h-6zm10 0h6v7h-6zm-6 18q76 14 168-2l-2 4q-90 16-164 2z"),
    ("accent", "m-98-35h7v8h-7z"),
];
const MAST: &Figure = &[
    ("line", "m0 0v-104m0 24l-24 80m24-80l24 80"),
    ("paper", "m-22-58h44q10 20 1 40q-22-9-46 0q8-20 1-40z"),
    ("accent", "m-5-58h13q8 18 2 36q-7-1-14 0q6-18-1-36z"),
    ("paper", "m-15-88h30q8 12 3 25q-18-6-36 0q7-13 3-25z"),
    ("accent", "m0-104q10 0 22 5q-12 0-22 5z"),
];
/// Stands for whatever a ship has in place of a mast.
const CRYSTAL: &Figure = &[
    ("line", "m-10 2l6-26h8l6 26m-24-36q14 20 28 0m-36-34l-5-3m54 0l-5 3m-22-30v-6"),
    ("accent", "m0-30l-15-30l15-32l15 32z"),
    ("paper", "m0-30l5-30l-5-32l-4 32z"),
];
const STUMP: &Figure = &[("ink", "m-3 2v-20l2 5l2-8l2 7v16z"), ("faint", "m0-24v-70")];
const SEA: &Figure = &[
    (
        "paper",
        "m-20 0q15-10 30 0t30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0v30h-390z",
    ),
    (
        "wash",
        "m-20 0q15-10 30 0t30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0 30 0v30h-390z",
    ),
    ("line", "m24 13q8-5 16 0t16 0m60 2q8-5 16 0t16 0m70-2q8-5 16 0t16 0m40 2q8-5 16 0"),
];
const FAR_HULL: &Figure = &[("ink", "m-36-9h14l3 3h38l2-5h12q-2 10-9 13h-48q-8-3-12-11z")];
const FAR_MAST: &Figure = &[("ink", "m0-5v-38l-9 3l9 2m-6 3h12q-4 11 1 23q-7-3-14 0q-5-12 1-23z")];

pub fn draw(ship: &Sheet) -> Widget {
    let mut shapes = Vec::new();
    let mut put = |figure: &Figure, x: i64, y: i64| {
        for &(paint, path) in figure {
            shapes.push(Shape { path: format!("M{x} {y}{path}"), paint, ..Shape::default() });
        }
    };
    put(SKY, 0, 0);
    let fighting = battle::is_on(ship);
    if fighting {
        put(FAR_HULL, 300, 112);
        for nth in 0..ship.scores.get(ENEMY_MASTS).min(MOST_MASTS) {
            put(FAR_MAST, 283 + nth * 17, 112);
        }
    }
    let middle = if fighting { 116 } else { 164 };
    let built = ship.scores.max(MASTS).clamp(standing(ship).max(1), MOST_MASTS);
    let whole = if mast_word(ship).to_ascii_lowercase().contains("mast") { MAST } else { CRYSTAL };
    for nth in 0..built {
        let x = middle + 4 + nth * 54 - (built - 1) * 27;
        put(if nth < standing(ship) { whole } else { STUMP }, x, 110);
    }
    put(HULL, middle, 112);
    put(SEA, 0, 140);
    Widget::new(Piece::Picture { label: summary(ship), width: 340, height: 162, shapes })
}
