//! What a formula can see: a sheet, the other side, the item in hand and the last roll.

use super::{formula, inventory};
use crate::content::reader::name_key;
use crate::rules::{Game, Item, Noted, Played, Rulebook, Sheet, whole_number};

/// The names that a game adds to a sheet's scores.
pub trait Knows {
    fn value(&self, name: &str, scope: Scope) -> Option<String>;
}

impl Knows for &dyn Game {
    fn value(&self, name: &str, scope: Scope) -> Option<String> {
        Game::value(*self, name, scope.sheet, scope.item, scope.rules)
    }
}

#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub game: &'a dyn Knows,
    pub sheet: &'a Sheet,
    /// Whose scores `their Defence` reads. With nobody, each is 0.
    pub other: Option<&'a Sheet>,
    pub item: Option<&'a Item>,
    pub noted: Option<&'a Noted>,
    pub rules: Rulebook<'a>,
}

/// What follows a first word, in any letter case.
pub fn after<'a>(name: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = name.split_once(' ')?;
    first.eq_ignore_ascii_case(word).then_some(rest)
}

/// Whether an item in working order is meant by a name, a keyword, `weapon`, `armour` or `any item`.
pub fn answers_to(item: &Item, name: &str, rules: Rulebook) -> bool {
    let (gear, key) = (&rules.read(item).value, name_key(name));
    let is_meant = match name.to_ascii_lowercase().as_str() {
        "any item" => item.list.is_empty(),
        "weapon" => item.list.is_empty() && inventory::is_armed(gear),
        "armour" | "armor" => item.list.is_empty() && inventory::protects(gear),
        _ => {
            [&gear.name].into_iter().chain(&gear.entry).any(|own| name_key(own) == key)
                || gear.qualities.iter().any(|quality| quality.name.eq_ignore_ascii_case(name))
        }
    };
    is_meant && inventory::is_sound(item, rules)
}

impl<'a> Scope<'a> {
    pub fn new(game: &'a dyn Knows, sheet: &'a Sheet, rules: Rulebook<'a>) -> Self {
        Scope { game, sheet, other: None, item: None, noted: None, rules }
    }

    /// The same moment, as the other side sees it.
    pub fn theirs(self) -> Option<Self> {
        Some(Scope { other: Some(self.sheet), ..Scope::new(self.game, self.other?, self.rules) })
    }

    pub fn get(self, name: &str) -> Option<String> {
        let noted = self.noted.and_then(|noted| formula::of(&noted.numbers)(name));
        let known = noted
            .or_else(|| self.pressed(name))
            .or_else(|| self.game.value(name, self))
            .or_else(|| formula::of(&self.sheet.scores)(name));
        known.or_else(|| self.qualified(name))
    }

    fn pressed(self, name: &str) -> Option<String> {
        let noted = self.noted.filter(|noted| noted.by == self.sheet.id)?;
        noted.pressed.iter().any(|own| own.eq_ignore_ascii_case(name)).then(|| "1".to_owned())
    }

    /// `their HD`, `max HP`, `has Rope`, `count Bulky` and `faces 4-6`.
    fn qualified(self, name: &str) -> Option<String> {
        let sheet = self.sheet;
        if let Some(name) = after(name, "their") {
            let theirs = self.theirs().map(|theirs| Scope { other: None, ..theirs });
            return match theirs.filter(|theirs| theirs.get(name).is_some()) {
                Some(theirs) => theirs.dice(name).ok(),
                None => Scope { other: None, ..self }.get(name).map(|_| "0".to_owned()),
            };
        }
        let number = if let Some(name) = after(name, "max") {
            let score =
                sheet.scores.0.iter().find(|score| score.name.eq_ignore_ascii_case(name))?;
            score.max.unwrap_or(score.now)
        } else if let Some(name) = after(name, "count") {
            sheet.items.iter().filter(|item| answers_to(item, name, self.rules)).count() as i64
        } else if let Some(name) = after(name, "has") {
            let is_it = |item: &Item| {
                answers_to(item, name, self.rules) && inventory::left(item, self.rules) != Some(0)
            };
            (sheet.is(name) || sheet.items.iter().any(is_it)).into()
        } else {
            let range = after(name, "faces")?;
            let (least, most) = range.split_once('-').unwrap_or((range, range));
            let face = |end: &str| whole_number(end).or_else(|| whole_number(&self.get(end)?));
            let range = face(least)?..=face(most)?;
            let faces = self.noted.into_iter().flat_map(|noted| &noted.faces);
            faces.filter(|face| range.contains(face)).count() as i64
        };
        Some(number.to_string())
    }

    pub fn dice(self, text: &str) -> Played<String> {
        formula::dice(text, &|name| self.get(name), self.rules)
    }

    pub fn number(self, text: &str) -> Option<i64> {
        formula::number(text, &|name| self.get(name), self.rules)
    }

    /// An empty test always holds.
    pub fn holds(self, test: &str) -> bool {
        test.is_empty() || formula::holds(test, &|name| self.get(name), self.rules)
    }
}
