//! An adventure's map, as the referee sees it or as the players do.

use crate::content::adventure::{Adventure, Map};
use crate::rules::Widget;
use crate::rules::widget::{Chart, Piece, nothing};

#[derive(Default)]
pub struct Sight {
    pub here: Option<usize>,
    /// By place. Empty if nothing has been.
    pub seen: Vec<bool>,
    /// Only what has been seen is drawn, and nothing secret.
    pub is_players: bool,
    pub takes_taps: bool,
}

pub fn chart(adventure: &Adventure, map: &Map, sight: &Sight) -> Widget {
    let is_seen = |place: &usize| sight.seen.get(*place) == Some(&true);
    // One path for each paint keeps the page small, however many places there are.
    let mut layers: Vec<(String, String)> = Vec::new();
    for mark in &map.marks {
        let seen = mark.places.iter().any(is_seen);
        if sight.is_players && (mark.secret || !seen) {
            continue;
        }
        let is_place = matches!(mark.paint, "room" | "hex");
        let paints = [
            Some(mark.paint),
            (is_place && seen).then_some("seen"),
            mark.secret.then_some("secret"),
        ];
        let paint = paints.into_iter().flatten().collect::<Vec<_>>().join(" ");
        match layers.iter_mut().find(|(own, _)| *own == paint) {
            Some((_, path)) => path.push_str(&mark.path),
            None => {
                let kin =
                    layers.iter().rposition(|(own, _)| own.split(' ').next() == Some(mark.paint));
                layers.insert(kin.map_or(layers.len(), |kin| kin + 1), (paint, mark.path.clone()));
            }
        }
    }
    let spots = adventure.places.iter().zip(&map.spots).enumerate();
    let shown: Vec<_> = spots
        .filter(|(place, _)| !sight.is_players || is_seen(place))
        .map(|(_, spot)| spot)
        .collect();
    if shown.is_empty() {
        return nothing();
    }
    // The players must not learn how far it goes on.
    let bounds = if sight.is_players {
        around(&shown.iter().map(|(_, spot)| **spot).collect::<Vec<_>>())
    } else {
        [0, 0, map.width, map.height]
    };
    let drop = if adventure.is_hexes() { 34 } else { 0 };
    Widget::new(Piece::Map(Box::new(Chart {
        label: format!("Map of {}", adventure.title),
        bounds,
        layers,
        keys: shown.iter().map(|(place, (x, y))| (place.key.clone(), *x, y + drop)).collect(),
        is_hexes: adventure.is_hexes(),
        here: sight.here.and_then(|here| map.spots.get(here).copied()),
        takes_taps: sight.takes_taps,
    })))
}

fn around(spots: &[(i32, i32)]) -> [i32; 4] {
    const MARGIN: i32 = 130;
    let [left, top] =
        [spots.iter().map(|spot| spot.0).min(), spots.iter().map(|spot| spot.1).min()];
    let [right, bottom] =
        [spots.iter().map(|spot| spot.0).max(), spots.iter().map(|spot| spot.1).max()];
    let [left, top, right, bottom] = [left, top, right, bottom].map(Option::unwrap_or_default);
    [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN]
}
