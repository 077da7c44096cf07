//! The things that a game's book lists, found by name.

use super::names::{name_key, nearly};
use super::split_effects;
use crate::content::{Block, Document, Section, plain, same_name};

/// The label, under `### Catalogue`, of a sheet's unnamed list.
pub const GEAR: &str = "Gear";

#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub name: String,
    /// As it stands on a sheet, with any effects.
    pub line: String,
    /// The sheet's list that it belongs in; empty for gear.
    pub list: String,
    /// Its own first, and then its other names'. One that starts with `-` is a word's ending.
    keys: Vec<String>,
}

#[derive(Default)]
pub struct Catalogue(pub Vec<Entry>);

/// A bullet or row without what follows a colon outside its brackets: a price or a description.
fn without_price(prose: &str) -> &str {
    let from = prose.split(':').next().filter(|start| start.contains('(')).and(prose.find("):"));
    let end = from
        .map(|from| from + 1)
        .or_else(|| prose.find(':').filter(|&colon| !prose[..colon].contains('(')));
    end.and_then(|end| prose.get(..end)).unwrap_or(prose)
}

impl Catalogue {
    /// Adds the bullets and rows of a section, and of those beneath it.
    pub fn add_section(&mut self, book: &Document, title: &str, list: &str) {
        let within = |section: &&Section| {
            let mut above =
                std::iter::successors(Some(*section), |inner| book.sections.get(inner.parent?));
            above.any(|outer| same_name(&outer.title, title))
        };
        let list = if list == GEAR { "" } else { list };
        for block in book.sections.iter().filter(within).flat_map(|section| &section.blocks) {
            match block {
                Block::List(lines) => lines.iter().for_each(|line| self.add(&line.text, list)),
                Block::Table(place) => {
                    let rows = book.tables.get(*place).into_iter().flat_map(|table| &table.rows);
                    rows.for_each(|row| self.add(&row.text, list));
                }
                _ => {}
            }
        }
    }

    /// `Axe or club (d6)` is an axe, a club, and itself.
    fn add(&mut self, written: &str, list: &str) {
        let written = plain(written);
        let prose = split_effects(&written).0;
        let (line, effects) =
            (without_price(prose), written.strip_prefix(prose).unwrap_or_default());
        let (names, detail) =
            line.split_at_checked(line.find('(').unwrap_or(line.len())).unwrap_or_default();
        let mut each: Vec<&str> = vec![names];
        if list.is_empty() && names.contains(" or ") {
            each.splice(..0, names.split(" or ").flat_map(|names| names.split(',')));
        }
        for name in
            each.into_iter().map(str::trim).filter(|name| !name.is_empty() && !name.contains("[["))
        {
            let name = crate::content::capitalised(name);
            if self.find(&name, Some(list)).is_none() {
                let line = format!("{name} {detail}").trim().to_owned() + effects;
                self.0.push(Entry {
                    keys: vec![name_key(&name)],
                    name,
                    line,
                    list: list.to_owned(),
                });
            }
        }
    }

    /// Reads `Sword: longsword, brand`, or `Flail (melee): morning star` for what is not sold.
    pub fn add_names(&mut self, bullet: &str) {
        let (prose, _) = split_effects(bullet);
        let line = without_price(prose);
        let key = name_key(line.split('(').next().unwrap_or_default());
        if line.contains('(')
            || prose.len() < bullet.len()
            || self.0.iter().all(|entry| entry.keys[0] != key)
        {
            self.add(bullet, "");
        }
        let others =
            prose.strip_prefix(line).unwrap_or_default().trim_start_matches(':').split(',');
        let other_key = |name: &str| match name.trim().strip_prefix('-') {
            Some(ending) => ["-", &name_key(ending)].concat(),
            None => name_key(name),
        };
        let others: Vec<String> = others.map(other_key).filter(|key| !key.is_empty()).collect();
        for entry in self.0.iter_mut().filter(|entry| entry.keys[0] == key) {
            entry.keys.extend_from_slice(&others);
        }
    }

    fn of<'a>(&'a self, list: Option<&str>) -> impl Iterator<Item = &'a Entry> {
        self.0.iter().filter(move |entry| list.is_none_or(|list| same_name(&entry.list, list)))
    }

    /// The entry whose whole name this is, in one list or any. Its own name outranks another's other name.
    pub fn find(&self, name: &str, list: Option<&str>) -> Option<&Entry> {
        let key = name_key(name);
        let own = self.of(list).find(|entry| entry.keys[0] == key);
        own.or_else(|| self.of(list).find(|entry| entry.keys.contains(&key)))
    }

    /// The gear that a name says it is a kind of: `Rusty short sword`, `Sword of Flame`.
    pub fn by_head(&self, name: &str) -> Option<&Entry> {
        let folded = crate::content::fold(name);
        let head = [" of ", " with ", " for ", " to ", " from ", " in ", ",", " '", " \"", " “"]
            .iter()
            .fold(folded.as_str(), |name, joint| name.split(joint).next().unwrap_or(name));
        let words: Vec<&str> = head.split_whitespace().rev().take(3).collect();
        let last = |count: usize| words.iter().take(count).rev().copied().collect::<String>();
        let key = name_key(&last(1));
        let ends_it =
            |ending: &String| ending.strip_prefix('-').is_some_and(|ending| key.ends_with(ending));
        let by_word = (1..=words.len()).rev().find_map(|count| self.find(&last(count), Some("")));
        by_word.or_else(|| self.of(Some("")).find(|entry| entry.keys.iter().any(ends_it)))
    }

    /// The entry that a name is one slip away from.
    pub fn by_slip(&self, name: &str, list: &str) -> Option<&Entry> {
        let key = name_key(name);
        self.of(Some(list)).find(|entry| entry.keys.iter().any(|known| nearly(known, &key)))
    }

    /// The entries that a half-typed name may be, the likeliest first.
    pub fn suggest(&self, typed: &str, list: Option<&str>) -> Vec<&Entry> {
        let key = name_key(typed);
        let starts = |entry: &&Entry| entry.keys.iter().any(|known| known.starts_with(&key));
        let holds =
            |entry: &&Entry| !starts(entry) && key.len() > 2 && entry.keys[0].contains(&key);
        let found = self.of(list).filter(starts).chain(self.of(list).filter(holds));
        found.filter(|_| key.len() > 1).collect()
    }
}
