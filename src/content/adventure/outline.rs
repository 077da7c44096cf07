//! Which headings are places, and whose each block is.

use std::collections::{BTreeMap, BTreeSet};

use super::blocks::{ASIDE, Block, Kind};
use super::key::{self, Keyed, Keys};
use super::{Adventure, MAX_PLACES, Place, TOO_MANY_PLACES};
use crate::content::table::MAX_NAME;
use crate::content::text::shortened;
use crate::content::{Problem, among, die, fold};

#[derive(Default)]
pub struct Outline<'a> {
    pub opening: Vec<&'a Block>,
    /// Each place's blocks, without its own heading.
    pub places: Vec<Vec<&'a Block>>,
    pub rest: Vec<Vec<&'a Block>>,
    pub keys: Keys,
    /// Every heading's [`slug`], with its place if it is one.
    pub anchors: BTreeMap<String, Option<usize>>,
}

/// Sites spell anchors in their own ways, but agree on the letters and digits.
pub fn slug(text: &str) -> String {
    fold(text).chars().filter(|letter| letter.is_alphanumeric()).collect()
}

struct Heading<'a> {
    level: u8,
    keyed: Option<Keyed<'a>>,
}

fn headings(blocks: &[Block]) -> Vec<Heading<'_>> {
    let mut headings = Vec::new();
    let mut keys = BTreeSet::new();
    for block in blocks {
        if let Kind::Heading { level: level @ ..ASIDE, text } = &block.kind {
            // `D6` is a die, unless it follows `D5`.
            let keyed = key::heading(text.words.trim()).filter(|keyed| {
                let sides = keyed.key.strip_prefix('D').and_then(|sides| sides.parse().ok());
                match sides {
                    Some(sides @ (4 | 6 | 8 | 10 | 12 | 20 | 66 | 100)) if !keyed.worded => {
                        keys.contains(format!("D{}", sides - 1).as_str())
                    }
                    _ => !keyed.key.ends_with(['d', 'D']) || die::find(&text.words).is_none(),
                }
            });
            keys.extend(keyed.as_ref().map(|keyed| keyed.key));
            headings.push(Heading { level: *level, keyed });
        }
    }
    if starts_with_numbered_title(&headings) {
        headings[0].keyed = None;
    }
    headings
}

/// Tells `# 13 Skulls` and `# B2: The Keep` from a file that starts at its first place.
fn starts_with_numbered_title(headings: &[Heading]) -> bool {
    let [Heading { level, keyed: Some(first) }, others @ ..] = headings else { return false };
    let mut places = others.iter().filter_map(|it| Some((it.level, it.keyed.as_ref()?)));
    if first.worded || first.name.is_empty() || first.key.starts_with('0') {
        return false;
    }
    let number = |keyed: &Keyed| keyed.key.parse::<u32>().ok();
    match places.clone().find(|(other, _)| other <= level) {
        Some((_, next)) => {
            let counts_down = number(next).is_some() && number(first) > number(next);
            *level == 1 && first.bare && counts_down && key::hex(next.key).is_none()
        }
        None if places.next().is_some() => (*level == 1 && first.key != "1") || first.bare,
        None => *level == 1 && first.bare && first.key != "1",
    }
}

impl<'a> Outline<'a> {
    /// Also gives the adventure its title, fields and places.
    pub fn read(blocks: &'a [Block], adventure: &mut Adventure) -> Result<Self, String> {
        let headings = headings(blocks);
        if headings.iter().filter(|heading| heading.keyed.is_some()).count() > MAX_PLACES {
            return Err(TOO_MANY_PLACES.into());
        }
        let stated = adventure.fields.iter().find(|(name, _)| among(name, "title"));
        let mut title = stated.map(|(_, title)| title.clone());
        let mut outline = Outline::default();
        let mut headings = headings.into_iter().enumerate();
        // The places that are open, outermost first, and the level that the last of `rest` began at.
        let (mut open, mut rest_level) = (Vec::<(u8, usize)>::new(), ASIDE);
        let mut under_title = true;
        for block in blocks {
            if let Kind::Heading { level: ..ASIDE, text } = &block.kind
                && let Some((index, Heading { level, keyed })) = headings.next()
            {
                while open.pop_if(|(above, _)| *above >= level).is_some() {}
                let place = keyed.map(|keyed| outline.add_place(&keyed, block.line, adventure));
                for anchor in text.anchors.iter().map(|(_, id)| id).chain([&text.words]) {
                    outline.anchors.entry(slug(anchor)).or_insert(place);
                }
                under_title = index == 0 && place.is_none();
                if let Some(place) = place {
                    open.push((level, place));
                    rest_level = ASIDE;
                    continue;
                } else if under_title && *title.get_or_insert_with(|| text.plain()) == text.plain()
                {
                    continue;
                } else if open.is_empty() && !outline.places.is_empty() && level <= rest_level {
                    outline.rest.push(Vec::new());
                    rest_level = level;
                }
            }
            let place = open.last().map(|(_, place)| *place);
            if let Kind::Text { text, .. } = &block.kind
                && let Some((name, value)) = text.field().filter(|(_, value)| !value.is_empty())
            {
                if under_title {
                    adventure.fields.push((name.to_owned(), value.to_owned()));
                } else if let Some(place) = place.filter(|_| among(name, "terrain")) {
                    let terrain = shortened(value.trim_end_matches('.'), MAX_NAME);
                    adventure.places[place].terrain = terrain.to_lowercase();
                }
            }
            match place {
                Some(place) => outline.places[place].push(block),
                None => outline.rest.last_mut().unwrap_or(&mut outline.opening).push(block),
            }
        }
        adventure.title = shortened(title.as_deref().unwrap_or("Untitled adventure"), MAX_NAME);
        Ok(outline)
    }

    fn add_place(&mut self, keyed: &Keyed, line: usize, adventure: &mut Adventure) -> usize {
        let mut key = keyed.key.to_owned();
        if let (first, count @ 2..) = self.keys.add(&key) {
            let earlier = adventure.places[first].line;
            key = format!("{key} ({count})");
            let text = format!(
                "The key {} is already used on line {earlier}. This place is shown as {key}.",
                keyed.key
            );
            adventure.problems.push(Problem { line, text });
        }
        let name = shortened(keyed.name, MAX_NAME);
        adventure.places.push(Place { key, name, line, ..Place::default() });
        self.places.push(Vec::new());
        self.places.len() - 1
    }
}
