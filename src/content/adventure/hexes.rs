//! Places that are hexes, and Text Mapper's lines about them.

use std::collections::{BTreeMap, BTreeSet};

use super::{Exit, MAX_PLACES, Place, TOO_MANY_PLACES, key};
use crate::content::table::MAX_NAME;
use crate::content::text::shortened;
use crate::content::{among, says};

/// Column and row.
pub type Hex = (i32, i32);

const COLOURS: &str = "light|dark|white|black|grey|gray|green|blue|red|yellow|brown|orange|purple|\
    soil|dust|rock|poisoned|empty";
/// The most steps of road and river that are followed.
const MAX_STEPS: usize = 20_000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Hexes {
    pub places: BTreeMap<Hex, usize>,
    /// Each step of a road or river: its paint, whether it is secret, and its ends.
    pub steps: BTreeSet<(&'static str, bool, Hex, Hex)>,
}

/// A line of Text Mapper's.
pub enum Entry<'a> {
    Hex { key: &'a str, hex: Hex, terrain: String, name: &'a str },
    Trail { through: Vec<Hex>, kind: &'a str },
}

pub fn entry(line: &str) -> Option<Entry<'_>> {
    let line = line.trim();
    let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let mut parts = rest.split(['"', '“', '”']);
    let (kind, name) = (parts.next()?, parts.next().unwrap_or_default());
    let through: Vec<Hex> = key.split('-').map(key::hex).collect::<Option<_>>()?;
    let [hex] = through[..] else { return Some(Entry::Trail { through, kind }) };
    let is_terrain = |word: &&str| {
        word.starts_with(char::is_alphabetic) && !word.split('-').all(|part| among(part, COLOURS))
    };
    let words: Vec<&str> = kind.split_whitespace().filter(is_terrain).collect();
    Some(Entry::Hex {
        key,
        hex,
        terrain: shortened(&words.join(" "), MAX_NAME).to_lowercase(),
        name,
    })
}

/// Flat-topped, with even columns half a hex lower, as Text Mapper draws them.
pub fn centre((column, row): Hex) -> (i32, i32) {
    (column * 87, row * 100 + if column % 2 == 0 { 50 } else { 0 })
}

pub fn neighbours((column, row): Hex) -> [(Hex, &'static str); 6] {
    let upper = row - column.rem_euclid(2);
    [
        ((column, row - 1), "north"),
        ((column + 1, upper), "north-east"),
        ((column + 1, upper + 1), "south-east"),
        ((column, row + 1), "south"),
        ((column - 1, upper + 1), "south-west"),
        ((column - 1, upper), "north-west"),
    ]
}

impl Hexes {
    /// Nothing, unless this is a hex map. A hex that only the lines name becomes a place too.
    pub fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
        places: &mut Vec<Place>,
    ) -> Result<Option<Hexes>, String> {
        let keyed = places.iter().enumerate().rev();
        let keyed = keyed.filter_map(|(at, place)| Some((key::hex(&place.key)?, at)));
        let mut hexes = Hexes { places: keyed.collect(), ..Hexes::default() };
        let (mut mapped, mut steps) = (false, 0..MAX_STEPS);
        for (line, text) in lines {
            match entry(text) {
                Some(Entry::Hex { key, hex, terrain, name }) => {
                    let at = *hexes.places.entry(hex).or_insert(places.len());
                    if at == MAX_PLACES {
                        return Err(TOO_MANY_PLACES.into());
                    } else if at == places.len() {
                        places.push(Place { key: key.to_owned(), line, ..Place::default() });
                    }
                    let place = &mut places[at];
                    if place.name.is_empty() {
                        place.name = shortened(name, MAX_NAME);
                    }
                    if place.terrain.is_empty() {
                        place.terrain = terrain;
                    }
                    mapped = true;
                }
                Some(Entry::Trail { through, kind }) => hexes.follow(&through, kind, &mut steps),
                None => {}
            }
        }
        let most = !places.is_empty() && hexes.places.len() * 2 >= places.len();
        // Rooms that are counted up past 999 only look like hexes.
        let counted = places.iter().any(|place| place.key == "999");
        Ok((mapped || (most && !counted)).then_some(hexes))
    }

    fn follow(&mut self, through: &[Hex], kind: &str, steps: &mut impl Iterator) {
        let paint = if says(kind, "river|stream|creek|canal|canyon") { "river" } else { "road" };
        let secret = says(kind, "secret|hidden|concealed");
        for leg in through.windows(2) {
            let (mut here, goal) = (leg[0], centre(leg[1]));
            let distance = |hex: &Hex| {
                let (x, y) = centre(*hex);
                (x - goal.0).pow(2) + (y - goal.1).pow(2)
            };
            while here != leg[1] && steps.next().is_some() {
                let around = neighbours(here).into_iter().map(|(hex, _)| hex);
                let next = around.min_by_key(distance).unwrap_or(leg[1]);
                self.steps.insert((paint, secret, here.min(next), here.max(next)));
                here = next;
            }
        }
    }

    /// Gives each hex an exit to each neighbour that it has none written for.
    pub fn join(&self, places: &mut [Place]) {
        for (hex, place) in &self.places {
            let exits = &mut places[*place].exits;
            for (neighbour, way) in neighbours(*hex) {
                if let Some(&to) = self.places.get(&neighbour)
                    && exits.iter().all(|exit| exit.to != to)
                {
                    exits.push(Exit { to, secret: false, way: way.to_owned() });
                }
            }
        }
    }
}
