//! The small stroked signs for terrain.

use super::Point;
use crate::content::says;

/// The words for each, and its strokes from the middle of its foot. None is over 30 by 22.
const SIGNS: [(&str, &str); 11] = [
    ("ruin", "m-11 0v-16l5 4v5h6v-6l5-5l6 7v11z"),
    ("town|city|village|thorp|hamlet|settlement|farm|inn", "m-9 0v-11l9-8l9 8v11zm7 0v-7h4v7"),
    ("castle|keep|tower|fort|shrine|temple", "m-8 0v-20h4v4h2v-4h4v4h2v-4h4v20z"),
    ("cave|mine|dungeon|lair", "m-13 0q13-34 26 0zm8 0q5-14 10 0"),
    ("mountain|peak|volcano", "m-15 0l10-21l10 21m-4-9l5-7l9 16"),
    ("swamp|marsh|fen|bog|wetland", "m-13 0h26m-13 0v-14m-3 14l-6-11m12 11l6-11"),
    ("forest|wood|tree|fir|jungle|pine", "m-7 0v-5h-6l6-15l6 15h-6m14 5v-4h-6l6-12l6 12h-6"),
    ("hill|downs|highland", "m-15 0q9-24 18 0m-3-7q7-13 15 7"),
    ("water|lake|sea|ocean|coast|river", "m-14-4q4-6 7 0t7 0t7 0t7 0m-28-8q4-6 7 0t7 0t7 0t7 0"),
    ("desert|sand|dune|waste", "m-15 0q9-11 18-3m-6-7q9-10 18-2m-8 11h2m-19-13h2"),
    ("grass|plain|field|meadow|steppe|moor|heath|bush", "m-8 0l-3-8m3 8l2-9m13 9l-2-9m2 9l4-8"),
];

/// Up to two signs, above the key that is written at the spot.
pub fn path(terrain: &str, (x, y): Point) -> Option<String> {
    let mut signs = SIGNS.iter().filter(|(words, _)| says(terrain, words)).map(|sign| sign.1);
    let (first, foot) = (signs.next()?, y - 18);
    Some(match signs.next() {
        Some(second) => format!("M{} {foot}{first}M{} {foot}{second}", x - 16, x + 16),
        None => format!("M{x} {foot}{first}"),
    })
}
