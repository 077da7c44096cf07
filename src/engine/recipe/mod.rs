//! Recipes: the bullets that say how someone is made. Nothing here knows the rules of play.
//!
//! ```markdown
//! - STR: 3d6                  dice or a number make a score
//! - HP: +d6                   a leading plus adds to it
//! - Renown: 2 (number)        a score that is no ability; likewise (money) and (ability)
//! - Name: [[Names]]
//! - Gear: [[Weapon]]; Rope    items; each table is a part that can be rerolled alone
//! - Lantern                   a bullet with no label is an item too
//! - Calling: [[Calling]]      anything else is a fact
//! - Start from: Character     another recipe's bullets, which later ones overrule
//! ```
//!
//! If a fact's text is also a heading, that section is a kit: its bullets are followed too,
//! and there a leading minus takes from a score.

mod follow;
mod items;

pub use follow::{Start, follow, parts, reroll, settle};

use super::making::SAMPLES;
use super::odd::marks::POWERS;
use super::odd::words::{pieces, score_name};
use super::ruleset::lasting;
use super::ruleset::words::{CHARACTER, GAME};
use crate::content::reader::split_effects;
use crate::content::{Block, Line, Section, among, capitalised, plain};
use crate::dice::Expr;
use crate::mechanics::formula;
use crate::rules::text::Coins;
use crate::rules::{Rulebook, Scores, whole_number};

const GEAR: &str = "gear|equipment|kit|item|items|inventory|trappings|weapon|weapons|armour|armor|shield|trinket|trinkets";
/// How deep recipes may borrow from recipes, and kits hold kits.
const DEEPEST: usize = 3;
/// Scores that are plain numbers without being marked so.
const NUMBERS: &str = "xp|exp|experience|level|age|height|weight|debt";
pub const MOST_STEPS: usize = 60;
const MOST_ITEMS: usize = 200;
const MOST_LISTS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Makes {
    Name,
    Score,
    /// Items in this list of the sheet.
    Items(&'static str),
    Fact,
}

/// Whether a score is an ability, which has a maximum and is rolled with, or a plain number.
#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    /// Taken for an ability, since nothing says otherwise.
    Unmarked,
    Ability,
    Number,
    /// Taken for a number, since it is 0 and no save could be made with it.
    Zero,
}

/// How a step's items are come by.
#[derive(Clone, PartialEq)]
pub enum Form {
    /// As written, with any calls rolled.
    Listed,
    /// `Gear if room:` leaves out whatever would overload them.
    IfRoom,
    /// One line, taken word for word.
    Whole,
    /// `one of Sword; Axe`
    OneOf,
    /// `d4 from Divine 1, Divine 2`: so many different rows, the first from the first table.
    Drawn(String),
    /// `Spends 3d6 on: Rope; Mail or Leather`
    Bought(String),
}

/// One bullet, or one item of a bullet.
#[derive(Clone)]
pub struct Step {
    /// What it sets. For items, the part that they belong to, if they are rolled.
    pub label: String,
    pub value: String,
    pub makes: Makes,
    pub form: Form,
    pub sort: Sort,
    pub line: usize,
}

impl Step {
    pub fn is_number(&self) -> bool {
        matches!(self.sort, Sort::Number | Sort::Zero)
    }

    /// What it adds to a score, if that takes no dice.
    fn bonus(&self) -> Option<i64> {
        formula::value(self.value.strip_prefix('+').filter(|_| self.makes == Makes::Score)?)
    }

    pub fn is_rolled(&self) -> bool {
        matches!(self.form, Form::OneOf | Form::Drawn(_) | Form::Bought(_))
            || (self.form != Form::Whole && split_effects(&self.value).0.contains("[["))
            || (self.makes == Makes::Score && self.value.contains(['d', 'D']))
    }

    pub fn adds(&self) -> bool {
        matches!(self.makes, Makes::Items(_)) || self.value.starts_with('+')
    }

    /// The table, if the value is one call and nothing else.
    pub fn table(&self) -> Option<&str> {
        lone_call(&self.value)
    }
}

fn lone_call(text: &str) -> Option<&str> {
    let call = text.strip_prefix("[[")?.strip_suffix("]]")?;
    (!call.contains("[[")).then(|| call.trim())
}

/// The count and table of `[[2 x Junk]]`, which as gear gives separate items.
fn several(text: &str) -> Option<(&str, &str)> {
    crate::content::counted(lone_call(text)?)
}

/// The steps of the section with this title; none if there is no such section.
pub fn steps(rules: Rulebook, title: &str) -> Vec<Step> {
    rules.book.section(title).map(|section| steps_of(rules, section, 0)).unwrap_or_default()
}

pub fn bullets(section: &Section) -> impl Iterator<Item = &Line> {
    section.blocks.iter().flat_map(|block| match block {
        Block::List(lines) => lines.as_slice(),
        _ => &[],
    })
}

/// The first line of a recipe that is left out for being past the limit.
pub fn cut_at(rules: Rulebook, section: &Section) -> Option<usize> {
    let step = read(rules, section, 0).get(MOST_STEPS).map(|step| step.line);
    step.or(bullets(section).nth(MOST_STEPS).map(|bullet| bullet.number))
}

fn steps_of(rules: Rulebook, section: &Section, depth: usize) -> Vec<Step> {
    let mut steps = read(rules, section, depth);
    steps.truncate(MOST_STEPS);
    steps
}

fn read(rules: Rulebook, section: &Section, depth: usize) -> Vec<Step> {
    let (mut steps, mut borrowed): (Vec<Step>, bool) = (Vec::new(), false);
    let (coins, lists) = (Coins::of(rules), lists(rules));
    let samples = rules.book.children(SAMPLES);
    let is_sample = samples.iter().any(|sample| sample.title == section.title);
    for bullet in bullets(section).take(MOST_STEPS) {
        let (line, bullet) = (bullet.number, plain(&bullet.text));
        let labelled = bullet.split_once(':').filter(|(label, _)| !label.contains(['(', '[', '{']));
        let (label, value) = labelled.unwrap_or(("Gear", &bullet));
        let (label, value) = (score_name(label.trim()).unwrap_or(label.trim()), value.trim());
        let (label, form) = label
            .strip_suffix(" if room")
            .map_or((label, Form::Listed), |label| (label, Form::IfRoom));
        if among(label, "start from") {
            let base = rules.book.section(value).filter(|_| depth < DEEPEST && !borrowed);
            steps.extend(base.map(|base| steps_of(rules, base, depth + 1)).unwrap_or_default());
            borrowed = true;
        } else if let Some(money) =
            label.strip_prefix("Spends ").and_then(|rest| rest.strip_suffix(" on"))
        {
            let (label, form) = ("Gear".to_owned(), Form::Bought(money.to_owned()));
            steps.push(Step {
                label,
                value: value.to_owned(),
                makes: Makes::Items(""),
                form,
                sort: Sort::Unmarked,
                line,
            });
        } else if let Some(list) = list_of(label, &lists) {
            let makes = Makes::Items(list);
            if let Some((form, value)) = drawn(value, rules) {
                steps.push(Step {
                    label: label.to_owned(),
                    value: value.to_owned(),
                    makes,
                    form,
                    sort: Sort::Unmarked,
                    line,
                });
                continue;
            }
            let mut items = Vec::new();
            for piece in pieces(value, ";") {
                // A bare bullet is often a phrase, whose commas divide nothing.
                let is_list = labelled.is_some() || (piece.contains("), ") && piece.ends_with(')'));
                match is_list && among(label, GEAR) {
                    true => items.extend(at_commas(piece)),
                    false => items.push(piece.to_owned()),
                }
            }
            for piece in items.iter().take(MOST_STEPS + 1) {
                // A ready-made character's `Weapon: Sword` stands for a roll on that table.
                let rolled = piece.contains("[[") || (is_sample && rules.table(label).is_some());
                let part = lone_call(piece).unwrap_or(if rolled { label } else { "" });
                let (label, value) = (part.to_owned(), piece.clone());
                steps.push(Step {
                    label,
                    value,
                    makes,
                    form: form.clone(),
                    sort: Sort::Unmarked,
                    line,
                });
            }
        } else {
            // `Night sight (ability)` is no score, and keeps all its words.
            let (value, mark) = Some(marked(value))
                .filter(|(sum, mark)| {
                    !mark.is_empty()
                        && (is_sum(sum.trim_start_matches('+'), rules)
                            || coins.read(sum).is_some()
                            || rolls_a_number(sum, rules))
                })
                .unwrap_or((value, ""));
            // `Gold: 3d6 (money)` is so many of that coin, and the purse counts the smallest.
            let worth = coins
                .read(&format!("1 {label}"))
                .filter(|&worth| worth > 1 && among(mark, "money") && is_sum(value, rules));
            let scaled = worth.map(|worth| format!("({value}) * {worth}"));
            let value = scaled.as_deref().unwrap_or(value);
            let label = coins.purse().filter(|_| among(mark, "money")).unwrap_or(label);
            // A number from a table is otherwise only written down, as an age or a wage is.
            let is_score = !mark.is_empty() || label.chars().all(char::is_uppercase);
            let is_dice = is_sum(value.trim_start_matches('+'), rules)
                || is_score && rolls_a_number(value, rules);
            let price = coins.read(value).filter(|_| !is_dice);
            let value = price.map_or(value.to_owned(), |amount| amount.to_string());
            let (label, makes) = match label {
                _ if among(label, "name") => ("Name", Makes::Name),
                _ if is_dice || price.is_some() => (label, Makes::Score),
                _ => (label, Makes::Fact),
            };
            let sort = match mark {
                _ if among(mark, "ability") => Sort::Ability,
                "" if score_name(label).is_some() => Sort::Ability,
                "" if among(label, NUMBERS) || coins.is_coin(label) => Sort::Number,
                "" if value == "0" && rolls_under(rules, label) => Sort::Zero,
                "" => Sort::Unmarked,
                _ => Sort::Number,
            };
            let step =
                Step { label: label.to_owned(), value, makes, form: Form::Listed, sort, line };
            match steps
                .iter_mut()
                .find(|old| old.label == step.label && !old.adds() && !step.adds())
            {
                Some(overruled) => *overruled = step,
                None => steps.push(step),
            }
        }
    }
    steps
}

/// The lists that a game gives its sheets, beside gear.
pub fn lists(rules: Rulebook) -> Vec<&'static str> {
    pieces(rules.field(GAME, "Lists"), ",").into_iter().take(MOST_LISTS).map(lasting).collect()
}

fn list_of(label: &str, lists: &[&'static str]) -> Option<&'static str> {
    let is_it = |list: &&str| among(label, list) || among(label, list.trim_end_matches('s'));
    let usual =
        [(GEAR, ""), ("power|powers", POWERS)].into_iter().find(|(labels, _)| among(label, labels));
    lists.iter().copied().find(is_it).or(usual.map(|(_, list)| list))
}

/// The form of items that are picked at random, and what they are picked from.
pub fn drawn<'a>(value: &'a str, rules: Rulebook) -> Option<(Form, &'a str)> {
    if let Some(lines) = value.strip_prefix("one of ").filter(|lines| pieces(lines, ";").len() > 1)
    {
        return Some((Form::OneOf, lines));
    }
    let (count, tables) = value.split_once(" from ")?;
    let are_tables = pieces(tables, ",").iter().all(|name| rules.table(name).is_some());
    (are_tables && is_sum(count, rules)).then(|| (Form::Drawn(count.to_owned()), tables))
}

/// The two parts of `2d6 (money)`. The second is empty if the value has no such mark.
pub fn marked(value: &str) -> (&str, &str) {
    let split = value.strip_suffix(')').and_then(|value| value.rsplit_once('('));
    let split = split.filter(|(_, mark)| among(mark, "number|money|ability"));
    split.map_or((value, ""), |(value, mark)| (value.trim(), mark))
}

/// Whether an ability of this name would be saved against on a d20.
pub fn rolls_under(rules: Rulebook, label: &str) -> bool {
    among(rules.field("Game", "Core roll"), "|d20 under score")
        && !among(rules.field("Game", "Damage"), label)
}

/// The items of `Sword (d6), rope`. Sentences, `1,000 nails` and `Axe, club or mace (d6)` stay whole.
fn at_commas(text: &str) -> Vec<String> {
    if pieces(text, ".").len() > 1 {
        return vec![text.to_owned()];
    }
    let mut items: Vec<String> = Vec::new();
    for piece in pieces(text, ",").into_iter().take(MOST_ITEMS) {
        let name = piece.split_once('(').map_or("", |(name, _)| name);
        let is_digit = |letter: char| letter.is_ascii_digit();
        if name.contains(" or ") || piece.starts_with("or ") {
            let first = items.iter().rposition(|item| item.contains(['(', '[']));
            let mut choices = items.split_off(first.map_or(0, |place| place + 1));
            choices.push(piece.to_owned());
            items.push(choices.join(", "));
        } else if let Some(last) = items.last_mut()
            && last.ends_with(is_digit)
            && piece.starts_with(is_digit)
            && text.contains(&format!(",{piece}"))
        {
            *last += &format!(",{piece}");
        } else if items.is_empty() {
            items.push(piece.to_owned());
        } else {
            items.push(capitalised(piece.strip_prefix("and ").unwrap_or(piece)));
        }
    }
    items
}

/// Whether a value is dice or a number, once any scores and look-ups in it are filled in.
fn is_sum(value: &str, rules: Rulebook) -> bool {
    let names_scores = || {
        let mut scores = Scores::default();
        let fields = rules.book.section(CHARACTER).map(Section::fields);
        for (label, _) in fields.unwrap_or_default().into_iter().take(MOST_STEPS) {
            scores.set(score_name(label).unwrap_or(label), 1);
        }
        formula::check(value, &formula::of(&scores), rules).is_ok()
    };
    value.parse::<Expr>().is_ok() || names_scores()
}

/// Whether a value rolls a table whose rows are all numbers.
fn rolls_a_number(value: &str, rules: Rulebook) -> bool {
    let table = lone_call(value).and_then(|name| rules.table(name));
    table.is_some_and(|table| table.rows.iter().all(|row| whole_number(&row.text).is_some()))
}

/// The section that a fact's text names: its first words, up to any punctuation.
pub fn named<'a>(rules: Rulebook<'a>, text: &str) -> Option<&'a Section> {
    rules.book.section(text.split(['.', ':', ',', '(']).next().unwrap_or_default())
}

/// A kit is a sub-heading, or else a chapter that stands under a table's own heading.
pub fn is_kit(rules: Rulebook, section: &Section) -> bool {
    let parent = section.parent.filter(|place| *place > 0);
    let parent = parent.and_then(|place| rules.book.sections.get(place));
    let mut above = parent.into_iter().flat_map(|parent| &parent.blocks);
    section.level > 2 || above.any(|block| matches!(block, Block::Table(_)))
}

/// The steps of the kit that a fact's text names.
pub fn kit(rules: Rulebook, text: &str) -> Vec<Step> {
    let section = named(rules, text).filter(|section| is_kit(rules, section));
    section.map(|section| kit_of(rules, section)).unwrap_or_default()
}

pub fn kit_of(rules: Rulebook, section: &Section) -> Vec<Step> {
    let mut steps = steps_of(rules, section, 0);
    for step in &mut steps {
        if step.makes == Makes::Score && step.value.starts_with(['-', '−', '–']) {
            step.value.insert(0, '+');
        }
    }
    steps
}
