//! Joining places by their exits, and finding those that nothing reaches.

use std::collections::{BTreeMap, BTreeSet};

use percent_encoding::percent_decode_str;

use super::blocks::{Block, Kind};
use super::inline::Inline;
use super::outline::{Outline, slug};
use super::ways::{Line, Target};
use super::{Adventure, Exit, Place, key};
use crate::content::{Problem, among};

const LABELS: &str = "exits|exit|connections|ways out|leads to";

struct Reader<'a> {
    outline: &'a Outline<'a>,
    places: &'a [Place],
    names: BTreeMap<String, usize>,
    /// Those that only a map's lines name are not in the outline.
    hexes: BTreeMap<(i32, i32), usize>,
    problems: &'a mut Vec<Problem>,
}

pub fn read(outline: &Outline, adventure: &mut Adventure) {
    let Adventure { places, problems, hexes, .. } = adventure;
    let names = places.iter().enumerate().rev().map(|(at, place)| (bare(&place.name), at));
    let at_hex = hexes.as_ref().map(|hexes| hexes.places.clone()).unwrap_or_default();
    let mut reader = Reader { outline, names: names.collect(), places, hexes: at_hex, problems };
    let exits: Vec<_> = (0..outline.places.len()).map(|place| reader.exits(place)).collect();
    places.iter_mut().zip(exits).for_each(|(place, exits)| place.exits = exits);
    match hexes {
        Some(hexes) => hexes.join(places),
        None => problems.extend(unreached(places)),
    }
}

fn bare(name: &str) -> String {
    let name = name.trim();
    slug(name.split_once(' ').filter(|(first, _)| among(first, "the")).map_or(name, |it| it.1))
}

fn is_label(words: &str) -> bool {
    among(words.trim_matches([' ', ':', '.']), LABELS)
}

/// Where the exits start, in a line that lists them.
fn list_start(text: &Inline) -> Option<usize> {
    let field = text.field().filter(|(name, _)| is_label(name));
    let start = field.map(|(_, value)| text.words.trim_end().len() - value.len());
    start.or(text.lead().or(Some(&text.words)).filter(|lead| is_label(lead)).map(str::len))
}

/// Each line, with where its list of exits starts if it is one.
fn lines<'a>(blocks: &[&'a Block]) -> Vec<(usize, &'a Inline, Option<usize>)> {
    let mut lines = Vec::new();
    // Under an `Exits` heading or a bare label: the least depth of an item, and whether any came.
    let mut list: Option<(u8, bool)> = None;
    for block in blocks {
        match &block.kind {
            Kind::Heading { text, .. } => {
                list = is_label(&text.words).then_some((0, false));
                lines.extend(list_start(text).map(|start| (block.line, text, Some(start))));
            }
            Kind::Text { text, depth, .. } => {
                let listed = list.filter(|(least, any)| depth >= least && (*depth > 0 || !any));
                let start = list_start(text);
                list = match start {
                    Some(start) if text.words[start..].trim().is_empty() => {
                        Some((depth.saturating_add(1), false))
                    }
                    _ => listed.map(|(least, _)| (least, true)),
                };
                lines.push((block.line, text, start.or(listed.map(|_| after_count(text)))));
            }
            _ => list = None,
        }
    }
    lines
}

/// Skips the number of an item such as `1. North to 4`, which is no key.
fn after_count(text: &Inline) -> usize {
    let numbered = text.words.split_once(". ").filter(|(count, rest)| {
        key::is_key(count) && (rest.contains(char::is_numeric) || !text.anchors.is_empty())
    });
    numbered.map_or(0, |(count, _)| count.len() + 2)
}

impl Reader<'_> {
    fn keyed(&self, key: &str, from: usize) -> Option<usize> {
        self.outline.keys.find(key, from).or_else(|| self.hexes.get(&key::hex(key)?).copied())
    }

    /// The place that an anchor names, or else the key that it seems to. Other links give nothing.
    fn anchored(&self, anchor: &str, from: usize) -> Option<Result<usize, String>> {
        let anchor = percent_decode_str(anchor).decode_utf8_lossy();
        if let Some(heading) = self.outline.anchors.get(&slug(&anchor)) {
            return heading.map(Ok);
        }
        let spaced = anchor.replace(['-', '_'], " ");
        let key = key::heading(&spaced)?.key;
        Some(self.keyed(key, from).ok_or_else(|| key.to_owned()))
    }

    fn exits(&mut self, from: usize) -> Vec<Exit> {
        let mut exits = Vec::<(Exit, bool)>::new();
        let mut known = BTreeMap::new();
        let mut problems = Vec::new();
        let name_of = |key: &str| Some(self.places[self.keyed(key, from)?].name.as_str());
        for (line, text, list) in lines(&self.outline.places[from]) {
            let links = text.anchors.iter().filter(|link| self.anchored(&link.1, from).is_some());
            let links: Vec<_> = links.map(|(bytes, id)| (bytes.clone(), id.as_str())).collect();
            let words = Line::new(&text.words, list.unwrap_or_default(), &links, &name_of);
            let listed = list.is_some();
            for way in if listed { words.listed() } else { words.mentioned() } {
                let found = match way.target {
                    Target::Key(key) => Some(self.keyed(key, from).ok_or_else(|| key.to_owned())),
                    Target::Anchor(anchor) => self.anchored(anchor, from),
                    Target::Name(name) => {
                        let name = Some(bare(name)).filter(|name| !name.is_empty());
                        name.and_then(|name| self.names.get(&name).copied().map(Ok))
                    }
                };
                match found {
                    Some(Ok(to)) if to != from => {
                        let exit = Exit { to, secret: way.secret, way: way.words };
                        let at = *known.entry(to).or_insert(exits.len());
                        match exits.get_mut(at) {
                            Some(old) if outranks((&exit, listed), old) => *old = (exit, listed),
                            Some(_) => {}
                            None => exits.push((exit, listed)),
                        }
                    }
                    Some(Err(key)) => {
                        let here = &self.places[from].key;
                        let text =
                            format!("{here} has an exit to {key}, but there is no such place.");
                        problems.push(Problem { line, text });
                    }
                    _ => {}
                }
            }
        }
        self.problems.append(&mut problems);
        exits.into_iter().map(|(exit, _)| exit).collect()
    }
}

/// Of two exits to one place, a listed one beats a mention. Two listed are two ways, so the open
/// one is kept; two mentions are likelier the same way, so it stays secret.
fn outranks((new, listed): (&Exit, bool), (old, was_listed): &(Exit, bool)) -> bool {
    match (listed, was_listed) {
        (true, true) => old.secret && !new.secret,
        (false, false) => new.secret && !old.secret,
        _ => listed,
    }
}

/// One problem for each place that no exit names, and for each group that is cut off.
fn unreached(places: &[Place]) -> Vec<Problem> {
    let named: BTreeSet<usize> = places.iter().flat_map(|it| &it.exits).map(|it| it.to).collect();
    let unnamed = (0..places.len()).filter(|place| *place == 0 || !named.contains(place));
    let (mut reached, mut problems) = (vec![false; places.len()], Vec::new());
    for start in unnamed.chain(0..places.len()) {
        if start > 0 && !reached[start] {
            let (Place { key, line, .. }, first) = (&places[start], &places[0].key);
            let text = if named.contains(&start) {
                format!("Nothing leads to {key} from {first}.")
            } else {
                format!("Nothing leads to {key}.")
            };
            problems.push(Problem { line: *line, text });
        }
        let mut waiting = vec![start];
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut reached[place], true) {
                waiting.extend(places[place].exits.iter().map(|exit| exit.to));
            }
        }
    }
    problems
}
