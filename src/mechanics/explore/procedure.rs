//! How a game explores, from the bullets of its book's `## Exploring`.

use crate::content::reader::{Effect, split_effects};
use crate::content::{fold, same_name};
use crate::mechanics::span_of;
use crate::rules::kit::count;
use crate::rules::{Context, Played, Rulebook, Span, leading, whole_number};
use std::fmt;

pub const EXPLORING: &str = "Exploring";
pub const TREASURE_TYPES: &str = "Treasure types";
const TERRAIN: &str = "Terrain";

/// Ours, for a book with no such section.
const USUAL: [(&str, &str); 2] = [("Light", "Torch for 6 turns"), ("Food", "Rations")];

#[derive(Default)]
pub struct Procedure {
    /// Each thing that burns, and the turns that one use of it lasts.
    pub lights: Vec<(String, i32)>,
    pub food: Vec<String>,
    pub hunger: Vec<Effect>,
    pub checks: Vec<Check>,
    /// The name of a table.
    pub reaction: String,
    /// So much XP for so many of a coin.
    pub xp: Vec<(i64, i64, String)>,
    /// A modest treasure, with its calls.
    pub hoard: String,
    /// Each bullet that could not be read, and how to mend it.
    pub problems: Vec<(String, String)>,
}

/// A table that is rolled again and again: `1 in 6 every 2 turns on Wandering monsters`.
#[derive(Clone, Debug, PartialEq)]
pub struct Check {
    /// So many in so many. With none, the table is always rolled.
    pub chance: Option<(i64, i64)>,
    pub every: u32,
    pub span: Span,
    pub table: String,
}

/// A row of the book's Terrain grid. Its chances are in 6.
pub struct Terrain<'a> {
    pub names: &'a str,
    pub lost: i64,
    pub encounter: i64,
    pub table: &'a str,
    pub miles: &'a str,
}

impl Check {
    pub fn read(text: &str) -> Result<Check, String> {
        let read = || {
            let text = text.trim().trim_end_matches('.');
            let (when, table) = text.split_once(" on ")?;
            let when = when.to_lowercase().replace('-', " ");
            let (chance, length) = when.split_once("every ").or(when.split_once("each "))?;
            let chance = match chance.trim().trim_end_matches(',').split_once(" in ") {
                Some((some, all)) => Some((whole_number(some)?, whole_number(all)?)),
                None => chance.trim().is_empty().then_some(None)?,
            };
            let (every, span) =
                span_of(length).or_else(|| span_of(&format!("1 {}", length.trim())))?;
            let every =
                u32::try_from(every).ok().filter(|&every| every > 0 && span != Span::Round)?;
            let is_sound = chance.is_none_or(|(some, all)| some >= 0 && (2..=100).contains(&all));
            let table = table.trim().trim_matches(['[', ']']).to_owned();
            (is_sound && !table.is_empty()).then_some(Check { chance, every, span, table })
        };
        read().ok_or_else(|| {
            "Write a check as “1 in 6 every 2 turns on Wandering monsters”.".to_owned()
        })
    }

    pub(super) fn comes_up(&self, ctx: &mut Context) -> Played<bool> {
        Ok(match self.chance {
            Some((0, _)) => false,
            Some((some, all)) => {
                ctx.roll(&format!("d{all}"), &format!("check on {}", self.table))? <= some
            }
            None => true,
        })
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some((some, all)) = self.chance {
            write!(f, "{some} in {all} ")?;
        }
        let length = count(self.every.into(), self.span.word());
        write!(f, "every {} on {}", length.strip_prefix("1 ").unwrap_or(&length), self.table)
    }
}

impl Procedure {
    pub fn of(rules: Rulebook) -> Self {
        let mut procedure = Procedure::default();
        let has_own = rules.book.section(EXPLORING).is_some();
        for (label, value) in if has_own { rules.fields(EXPLORING) } else { USUAL.to_vec() } {
            if let Err(mend) = procedure.read(label, value.trim_end_matches('.'), rules) {
                procedure.problems.push((format!("{label}: {value}"), mend));
            }
        }
        if procedure.reaction.is_empty() {
            let own =
                ["Reaction", "Reactions"].into_iter().find(|name| rules.table(name).is_some());
            own.unwrap_or_default().clone_into(&mut procedure.reaction);
        }
        procedure
    }

    fn read(&mut self, label: &str, value: &str, rules: Rulebook) -> Result<(), String> {
        let table = |name: &str| {
            rules
                .table(name)
                .map(|_| name.to_owned())
                .ok_or(format!("There is no table called “{name}”."))
        };
        match fold(label).as_str() {
            "light" => {
                let burning =
                    value.rsplit_once(" for ").and_then(|(item, length)| match span_of(length)? {
                        (turns @ 1.., Span::Turn) => {
                            Some((item.trim().to_owned(), i32::try_from(turns).ok()?))
                        }
                        _ => None,
                    });
                self.lights.push(burning.ok_or("Write a light as “Torch for 6 turns”.")?);
            }
            "food" => self.food.extend(value.split(',').map(|name| name.trim().to_owned())),
            "without food" => {
                self.hunger = split_effects(&format!("{{{}}}", value.trim_matches(['{', '}']))).1;
                if self.hunger.is_empty() {
                    return Err("Give effects, such as “gain Hungry”.".to_owned());
                }
            }
            "check" => {
                let check = Check::read(value)?;
                table(&check.table)?;
                self.checks.push(check);
            }
            "reaction" => self.reaction = table(value)?,
            "treasure xp" => {
                let rate = |rate: &str| {
                    let (xp, rest) = rate.split_once(" for ")?;
                    let (coins, coin) = rest.trim().split_once(' ')?;
                    Some((
                        whole_number(xp)?,
                        whole_number(coins).filter(|&coins| coins > 0)?,
                        coin.to_owned(),
                    ))
                };
                let rates = value.split(',').map(rate).collect::<Option<_>>();
                self.xp = rates.ok_or("Write each rate as “1 for 1 gp”.")?;
            }
            "hoard" => value.clone_into(&mut self.hoard),
            // Any other bullet is rule text.
            _ => {}
        }
        Ok(())
    }
}

impl<'a> Terrain<'a> {
    pub fn all(rules: Rulebook<'a>) -> Vec<Self> {
        let Some((header, rows)) = rules.grid(TERRAIN).split_first() else { return Vec::new() };
        let terrain = |row: &'a Vec<String>| {
            let cell = |name: &str| {
                let place = header.iter().position(|own| same_name(own, name));
                place.and_then(|place| row.get(place)).map_or("", String::as_str)
            };
            let chance = |name| leading(cell(name)).unwrap_or(0).clamp(0, 6);
            Terrain {
                names: cell(TERRAIN),
                lost: chance("Lost"),
                encounter: chance("Encounter"),
                table: cell("Table"),
                miles: cell("Miles"),
            }
        };
        rows.iter().map(terrain).collect()
    }

    pub fn name(&self) -> &'a str {
        self.names.split(',').next().unwrap_or_default().trim()
    }

    /// The row for a hex's terrain, such as `forest hills`. Its first known word decides.
    pub fn named(terrain: &str, rules: Rulebook<'a>) -> Option<Self> {
        let words = [terrain].into_iter().chain(terrain.split([' ', ',', '-']));
        let mut rows = Terrain::all(rules);
        let place = words.filter(|word| !word.is_empty()).find_map(|word| {
            rows.iter()
                .position(|row| row.names.split(',').any(|name| same_name(name.trim(), word)))
        })?;
        Some(rows.swap_remove(place))
    }
}
