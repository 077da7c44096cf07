//! Classes, and the tables that give values by level.

use super::words::{GAME, HP};
use super::{Formula, Harm, Ruleset};
use crate::content::{Section, among, plain, same_name};
use crate::engine::recipe::{self, Form, Makes, Sort, Step, bullets};
use crate::mechanics::growth::{LEVEL, XP};
use crate::rules::{Item, Kind, Rulebook, Sheet, leading, whole_number};

const MOST_CLASSES: usize = 40;

pub struct Class {
    pub name: String,
    /// What formulas may name, such as its Hit Die.
    pub values: Vec<Formula>,
    /// What it gives a new character.
    pub kit: Vec<Step>,
    /// A row for each level, header first.
    pub levels: Vec<Vec<String>>,
}

impl Class {
    pub fn value(&self, name: &str) -> Option<&str> {
        let found = self.values.iter().find(|value| value.name.eq_ignore_ascii_case(name));
        found.map(|value| value.text.as_str())
    }

    /// The items that everyone of the class has.
    pub fn brings(&self) -> impl Iterator<Item = Item> {
        self.kit.iter().filter(|step| !step.is_rolled()).filter_map(|step| match step.makes {
            Makes::Items(list) => Some(Item::new(&step.value).listed(list)),
            _ => None,
        })
    }
}

/// A level table's cell, in the last row that the level has reached.
fn cell<'a>(grid: &'a [Vec<String>], level: i64, column: &str) -> Option<&'a str> {
    let (header, rows) = grid.split_first()?;
    let place = header.iter().skip(1).position(|name| name.eq_ignore_ascii_case(column))?;
    let reached = |row: &&Vec<String>| row.first().and_then(|from| leading(from)) <= Some(level);
    rows.iter().rfind(reached).or(rows.first())?.get(place + 1).map(String::as_str)
}

impl Ruleset {
    pub(super) fn read_classes(&mut self, rules: Rulebook) {
        let heading = rules.field(GAME, "Classes");
        if heading.is_empty() {
            return;
        }
        let mut calls = self.recipe.iter();
        let step = calls.find(|step| step.table().is_some_and(|table| same_name(table, heading)));
        self.class_label = step.map_or("Class", |step| &step.label).to_owned();
        let sections = rules.book.children(heading).into_iter().take(MOST_CLASSES);
        self.classes = sections.map(|section| self.read_class(section, rules)).collect();
    }

    /// A bullet that gives items or sets one of the sheet's scores is its kit. The rest are values.
    fn read_class(&self, section: &Section, rules: Rulebook) -> Class {
        let is_the_sheets = |label: &str| {
            label == HP
                || self.recipe.iter().any(|step| step.label == label)
                || matches!(&self.harm, Harm::Tracks { health, .. } if among(label, health))
        };
        let mut kit = recipe::kit_of(rules, section);
        kit.retain(|step| match step.makes {
            Makes::Score => is_the_sheets(&step.label) && !self.is_extra(&step.label),
            Makes::Fact => {
                is_the_sheets(&step.label)
                    || step.table().is_some_and(|call| rules.table(call).is_some())
            }
            _ => true,
        });
        let mut values = Vec::new();
        for line in bullets(section).filter(|line| kit.iter().all(|step| step.line != line.number))
        {
            if let Some((name, text)) = plain(&line.text).split_once(':') {
                values.push(Formula { name: name.trim().to_owned(), text: text.trim().to_owned() });
            }
        }
        // `#### Warrior talents` gives everything under it.
        for &list in &self.lists {
            let own = rules.book.section(&format!("{} {list}", section.title));
            let step = |line: &crate::content::Line| Step {
                label: String::new(),
                value: plain(&line.text),
                makes: Makes::Items(list),
                form: Form::Whole,
                sort: Sort::Unmarked,
                line: line.number,
            };
            kit.splice(..0, own.into_iter().flat_map(bullets).take(recipe::MOST_STEPS).map(step));
        }
        Class {
            name: section.title.clone(),
            values,
            kit,
            levels: rules.grid(&section.title).to_vec(),
        }
    }

    /// The class that goes by this name, or by one under its `Also called`.
    pub fn class_named(&self, typed: &str) -> Option<&Class> {
        let spaced = typed.trim().replace('-', " ");
        self.classes.iter().find(|class| {
            let others = class.value("Also called").into_iter().flat_map(|names| names.split(','));
            others
                .chain([class.name.as_str()])
                .any(|name| same_name(name, typed) || same_name(name, &spaced))
        })
    }

    /// A class of the player's own invention plays as the first, and the sheet says so.
    pub fn class_of(&self, sheet: &Sheet) -> Option<&Class> {
        let first = self.classes.first().filter(|_| sheet.kind == Kind::Character)?;
        self.class_named(sheet.fact(&self.class_label)).or(Some(first))
    }

    /// One of their class's values, or a column of a level table at their level.
    pub fn by_class<'a>(&'a self, sheet: &Sheet, name: &str) -> Option<&'a str> {
        let (class, level) = (self.class_of(sheet), sheet.scores.get(LEVEL));
        let own =
            class.and_then(|class| class.value(name).or_else(|| cell(&class.levels, level, name)));
        own.or_else(|| cell(&self.levels, level, name).filter(|_| sheet.kind == Kind::Character))
    }

    /// The highest level, unless the last row is written `10+`, and the XP that the next one needs.
    pub fn next_level(&self, sheet: &Sheet) -> (Option<i64>, Option<i64>) {
        let own =
            self.class_of(sheet).map(|class| &class.levels).filter(|levels| !levels.is_empty());
        let (grid, next) = (own.unwrap_or(&self.levels), sheet.scores.get(LEVEL) + 1);
        let last = grid.last().and_then(|row| row.first()).filter(|level| !level.ends_with('+'));
        let last = last.and_then(|levels| whole_number(levels.rsplit(['-', '–']).next()?));
        let needed = cell(grid, next, XP).or(cell(&self.levels, next, XP)).and_then(|needed| {
            let level = |name: &str| among(name, LEVEL).then(|| next.to_string());
            let book = crate::content::Document::default();
            whole_number(needed)
                .or_else(|| crate::mechanics::formula::number(needed, &level, Rulebook::of(&book)))
        });
        (self.top_level.or(last), needed)
    }
}
