//! A hex map, with its terrain, roads and rivers.

use super::super::hexes::{Hex, Hexes, centre};
use super::{Drawing, Mark, Place, furthest, shift, signs};

pub fn draw(hexes: &Hexes, places: &[Place]) -> Drawing {
    let (across, down) = shift(hexes.places.keys().copied().map(centre));
    let spot = |hex: Hex| (centre(hex).0 + across, centre(hex).1 + down);
    let mut drawing = Drawing::default();
    for (&hex, &place) in &hexes.places {
        let (x, y) = spot(hex);
        drawing.spots.insert(place, (x, y));
        let outline = format!("M{} {y}l29-50h58l29 50l-29 50h-58z", x - 58);
        drawing.marks.push(Mark::of(place, "hex", outline));
    }
    for &(paint, secret, one, other) in &hexes.steps {
        // Each hex has its own half, so that a road shows nothing of a hex unseen.
        for (here, there) in [(one, other), (other, one)] {
            if let Some(&place) = hexes.places.get(&here) {
                // A river runs a little aside, or a road beside it would hide it.
                let aside = if paint == "river" { 7 } else { 0 };
                let ((x, y), to) = (spot(here), spot(there));
                let (edge_x, edge_y) = ((x + to.0) / 2 + aside, (y + to.1) / 2 + aside);
                let path = format!("M{} {}L{edge_x} {edge_y}", x + aside, y + aside);
                drawing.marks.push(Mark { secret, ..Mark::of(place, paint, path) });
            }
        }
    }
    for (&place, &spot) in &drawing.spots {
        let sign = signs::path(&places[place].terrain, spot);
        drawing.marks.extend(sign.map(|path| Mark::of(place, "sign", path)));
    }
    drawing.corner = furthest(drawing.spots.values().copied());
    drawing
}
