//! The one shape that every character, foe, group and ship has, whatever its game.
//!
//! Editing, links, undo and "what changed" are written once against it. These types
//! are also the saved format: see `docs/formats.md` before changing a field.

mod ties;

use super::refusal;
use crate::content::reader::{PlaysAs, split_effects};
use serde::{Deserialize, Serialize};

/// Scores stay this small, so that a product of two cannot overflow.
const LARGEST: i64 = 999_999_999;
/// The fact that sets a Rival and his Lackeys against the party.
const SIDE: &str = "Side";
const ENEMY: &str = "Enemy";

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    #[default]
    Character,
    Foe,
    /// A company, band or Cell, with its shared stash.
    Group,
    Ship,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    pub id: String,
    pub game: String,
    pub name: String,
    #[serde(rename = "is")]
    pub kind: Kind,
    /// Who plays it, to tell copies apart.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub player: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub campaign: String,
    /// The name of a chosen picture. Without one, `pictures` works out what suits.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub portrait: String,
    /// Numbers that the rules use, under the names that players see.
    #[serde(skip_serializing_if = "Scores::is_empty")]
    pub scores: Scores,
    /// Numbers that the player added.
    #[serde(skip_serializing_if = "Scores::is_empty")]
    pub counters: Scores,
    /// Numbers that the rules would work out, such as AC, and a hand has set instead.
    #[serde(skip_serializing_if = "Scores::is_empty")]
    pub overruled: Scores,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub facts: Vec<Fact>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<Item>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conditions: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// Labels, and the ids of the sheets that they stand for: a captain, a master, a Lackey.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ties: Vec<(String, String)>,
}

/// A labelled line, such as a Patron or a Background.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Fact {
    pub label: String,
    pub text: String,
    /// Covered on screen, and left out of whatever is shared.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub secret: bool,
}

/// One line of a list: gear, or a skill, spell, power or scar.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    /// As a player writes it: `Pike (d8, Bulky)`.
    pub line: String,
    /// The list it stands in; empty for gear, which alone can be handed over.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub list: String,
    /// The part of the generator that gave it, which replaces it on a reroll.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub part: String,
    /// Its state, which travels with it: `Misfired` 1, a hound's `HP`.
    #[serde(skip_serializing_if = "Scores::is_empty")]
    pub marks: Scores,
    #[serde(rename = "as", skip_serializing_if = "PlaysAs::is_unsaid")]
    pub plays_as: PlaysAs,
}

type SavedScore = (String, i64, Option<i64>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "SavedScore", into = "SavedScore")]
pub struct Score {
    pub name: String,
    pub now: i64,
    pub max: Option<i64>,
}

impl From<SavedScore> for Score {
    fn from((name, now, max): SavedScore) -> Self {
        Score { name, now: bounded(now), max: max.map(bounded) }
    }
}

impl From<Score> for SavedScore {
    fn from(score: Score) -> Self {
        (score.name, score.now, score.max)
    }
}

pub(super) fn bounded(number: i64) -> i64 {
    number.clamp(-LARGEST, LARGEST)
}

/// A number as people type it: `+2`, ` 1,000 `, `−1`.
pub fn whole_number(text: &str) -> Option<i64> {
    let digits = text.trim().replace('−', "-").replace(',', "");
    digits.parse().ok().filter(|&number| bounded(number) == number)
}

/// The number that text starts with: the 4 of `4-5`, the -2 of `-2%`.
pub fn leading(text: &str) -> Option<i64> {
    let text = text.trim();
    let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let rest = digits.trim_start_matches(|letter: char| letter.is_ascii_digit());
    whole_number(text.strip_suffix(rest)?)
}

/// Named numbers in the order they were first set. A missing one reads as 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores(pub Vec<Score>);

impl Scores {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn find(&self, name: &str) -> Option<&Score> {
        self.0.iter().find(|score| score.name == name)
    }

    pub fn has(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn get(&self, name: &str) -> i64 {
        self.find(name).map_or(0, |score| score.now)
    }

    /// Its maximum or, where it has none, its value.
    pub fn max(&self, name: &str) -> i64 {
        self.find(name).map_or(0, |score| score.max.unwrap_or(score.now))
    }

    fn write(&mut self, name: &str, now: i64, max: Option<i64>) {
        let score = Score::from((name.to_owned(), now, max));
        match self.0.iter_mut().find(|old| old.name == name) {
            Some(old) => *old = score,
            None => self.0.push(score),
        }
    }

    pub fn set(&mut self, name: &str, now: i64) {
        self.write(name, now, self.find(name).and_then(|score| score.max));
    }

    pub fn set_max(&mut self, name: &str, max: i64) {
        self.write(name, self.get(name), Some(max));
    }

    /// Sets the value and the maximum alike.
    pub fn fill(&mut self, name: &str, full: i64) {
        self.write(name, full, Some(full));
    }

    pub fn add(&mut self, name: &str, amount: i64) {
        self.set(name, self.get(name).saturating_add(amount));
    }

    /// Moves a score, no lower than 0 and no higher than its maximum, and gives
    /// the working: `HP 4 to 0`.
    pub fn shift(&mut self, name: &str, amount: i64) -> String {
        let before = self.get(name);
        let max = self.find(name).and_then(|score| score.max);
        let ceiling = max.unwrap_or(LARGEST).max(before);
        let after = before.saturating_add(amount).min(ceiling).max(before.min(0));
        self.set(name, after);
        if before == after {
            format!("{name} stays {after}")
        } else {
            format!("{name} {before} to {after}")
        }
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|score| score.name != name);
    }
}

impl Item {
    pub fn new(line: &str) -> Self {
        Item { line: line.trim().to_owned(), ..Item::default() }
    }

    pub fn listed(mut self, list: &str) -> Self {
        list.clone_into(&mut self.list);
        self
    }

    pub fn of_part(mut self, part: &str) -> Self {
        part.clone_into(&mut self.part);
        self
    }

    /// What stands before the brackets.
    pub fn name(&self) -> &str {
        match self.prose().split_once('(') {
            Some((name, _)) if !name.trim().is_empty() => name.trim(),
            _ => self.prose(),
        }
    }

    /// Its line without any effects.
    pub fn prose(&self) -> &str {
        split_effects(&self.line).0
    }

    /// What stands in and after the brackets.
    pub fn detail(&self) -> String {
        let rest = self.prose().trim().strip_prefix(self.name()).unwrap_or_default().trim();
        let rest = rest.strip_prefix('(').unwrap_or(rest);
        match rest.rsplit_once(')') {
            Some((inside, after)) => [inside, after].concat(),
            None => rest.to_owned(),
        }
    }
}

impl Sheet {
    pub fn new(game: &str, kind: Kind) -> Self {
        Sheet { game: game.to_owned(), kind, ..Sheet::default() }
    }

    /// A foe, or a character such as a Rival, who outlives the fight but is on their side.
    pub fn is_foe(&self) -> bool {
        self.kind == Kind::Foe || self.fact(SIDE) == ENEMY
    }

    /// Sets a character against the party.
    pub fn make_enemy(&mut self) {
        self.set_fact(SIDE, ENEMY);
    }

    /// A number that the rules work out, unless a hand has overruled it.
    pub fn derived(&self, name: &str, worked_out: i64) -> i64 {
        self.overruled.find(name).map_or(worked_out, |typed| typed.now)
    }

    /// The fact's text, or nothing.
    pub fn fact(&self, label: &str) -> &str {
        let fact = self.facts.iter().find(|fact| fact.label == label);
        fact.map_or("", |fact| &fact.text)
    }

    pub fn set_fact(&mut self, label: &str, text: &str) {
        self.untie(label);
        match self.facts.iter_mut().find(|fact| fact.label == label) {
            Some(fact) => text.clone_into(&mut fact.text),
            None => self.facts.push(Fact {
                label: label.to_owned(),
                text: text.to_owned(),
                secret: false,
            }),
        }
    }

    pub fn set_secret(&mut self, label: &str, secret: bool) {
        for fact in self.facts.iter_mut().filter(|fact| fact.label == label) {
            fact.secret = secret;
        }
    }

    pub fn remove_fact(&mut self, label: &str) {
        self.untie(label);
        self.facts.retain(|fact| fact.label != label);
    }

    pub fn without_secrets(&self) -> Sheet {
        let mut sheet = self.clone();
        sheet.facts.retain(|fact| !fact.secret);
        sheet
    }

    /// Whether it has this condition.
    pub fn is(&self, condition: &str) -> bool {
        self.conditions.iter().any(|held| held.eq_ignore_ascii_case(condition))
    }

    pub fn set_condition(&mut self, condition: &str, on: bool) {
        if !on {
            self.conditions.retain(|held| !held.eq_ignore_ascii_case(condition));
        } else if !self.is(condition) {
            self.conditions.push(condition.to_owned());
        }
    }

    /// One list's items, each with its place in `items`.
    pub fn list(&self, list: &str) -> Vec<(usize, &Item)> {
        let items = self.items.iter().enumerate();
        items.filter(|(_, item)| item.list == list).collect()
    }

    pub fn item(&self, place: usize) -> super::Played<&Item> {
        self.items.get(place).ok_or_else(item_gone)
    }

    pub fn item_mut(&mut self, place: usize) -> super::Played<&mut Item> {
        self.items.get_mut(place).ok_or_else(item_gone)
    }

    pub fn take_item(&mut self, place: usize) -> super::Played<Item> {
        self.item(place)?;
        Ok(self.items.remove(place))
    }

    /// Puts `items` where those that came from `part` stood.
    pub fn replace_part(&mut self, part: &str, items: Vec<Item>) {
        let first = self.items.iter().position(|item| item.part == part);
        self.items.retain(|item| item.part != part);
        let first = first.unwrap_or(self.items.len());
        for (place, item) in (first..).zip(items) {
            self.items.insert(place, item.of_part(part));
        }
    }
}

fn item_gone() -> Box<super::Pause> {
    refusal("That item is no longer on the sheet.".to_owned())
}
