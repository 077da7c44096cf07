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

use super::coins::Coins;
use super::formula;
use super::marks::POWERS;
use super::words::{pieces, score_name};
use crate::content::capitalised;
use crate::content::reader::split_effects;
use crate::content::{Block, Line, Row, Section, Table, among, plain};
use crate::dice::Expr;
use crate::rules::{Context, Item, Kind, Played, Rulebook, Scores, Sheet, refuse};

const GEAR: &str = "gear|equipment|kit|item|items|inventory|trappings|weapon|weapons|armour|armor|shield|trinket|trinkets";
/// How deep recipes may borrow from recipes, and kits hold kits.
const DEEPEST: usize = 3;
/// Scores that are plain numbers without being marked so.
const NUMBERS: &str = "xp|exp|experience|level|age|height|weight|debt";
pub const MOST_STEPS: usize = 60;
const MOST_ITEMS: usize = 200;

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

/// One bullet, or one item of a bullet.
#[derive(Clone)]
pub struct Step {
    /// What it sets. For items, the part that they belong to, if they are rolled.
    pub label: String,
    pub value: String,
    pub makes: Makes,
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

    fn is_rolled(&self) -> bool {
        self.value.contains("[[") || (self.makes == Makes::Score && self.value.contains(['d', 'D']))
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
    let (count, table) = lone_call(text)?.split_once(" x ")?;
    (count.parse::<Expr>().is_ok() && table.parse::<Expr>().is_err()).then_some((count, table))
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
    let coins = Coins::of(rules);
    let samples = rules.book.children(super::SAMPLES);
    let is_sample = samples.iter().any(|sample| sample.title == section.title);
    for bullet in bullets(section).take(MOST_STEPS) {
        let (line, bullet) = (bullet.number, plain(&bullet.text));
        let labelled = bullet.split_once(':').filter(|(label, _)| !label.contains(['(', '[', '{']));
        let (label, value) = labelled.unwrap_or(("Gear", &bullet));
        let (label, value) = (score_name(label.trim()).unwrap_or(label.trim()), value.trim());
        if among(label, "start from") {
            let base = rules.book.section(value).filter(|_| depth < DEEPEST && !borrowed);
            steps.extend(base.map(|base| steps_of(rules, base, depth + 1)).unwrap_or_default());
            borrowed = true;
        } else if among(label, GEAR) || among(label, "power|powers") {
            let makes = Makes::Items(if among(label, GEAR) { "" } else { POWERS });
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
                steps.push(Step { label, value, makes, sort: Sort::Unmarked, line });
            }
        } else {
            // `Night sight (ability)` is no score, and keeps all its words.
            let (value, mark) = Some(marked(value))
                .filter(|(sum, mark)| {
                    !mark.is_empty()
                        && (is_sum(sum.trim_start_matches('+'), rules) || coins.read(sum).is_some())
                })
                .unwrap_or((value, ""));
            // `Gold: 3d6 (money)` is so many of that coin, and the purse counts the smallest.
            let worth = coins
                .read(&format!("1 {label}"))
                .filter(|&worth| worth > 1 && among(mark, "money") && is_sum(value, rules));
            let scaled = worth.map(|worth| format!("({value}) * {worth}"));
            let value = scaled.as_deref().unwrap_or(value);
            let label = coins.purse().filter(|_| among(mark, "money")).unwrap_or(label);
            let is_dice = is_sum(value.trim_start_matches('+'), rules);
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
            let step = Step { label: label.to_owned(), value, makes, sort, line };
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
        let fields = rules.book.section(super::CHARACTER).map(Section::fields);
        for (label, _) in fields.unwrap_or_default().into_iter().take(MOST_STEPS) {
            scores.set(score_name(label).unwrap_or(label), 1);
        }
        formula::dice(value, &scores, rules).is_ok_and(|dice| dice.parse::<Expr>().is_ok())
    };
    value.parse::<Expr>().is_ok() || names_scores()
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
    let mut steps = section.map(|section| steps_of(rules, section, 0)).unwrap_or_default();
    for step in &mut steps {
        if step.makes == Makes::Score && step.value.starts_with(['-', '−', '–']) {
            step.value.insert(0, '+');
        }
    }
    steps
}

/// Follows a recipe. Where `shared` has a fact that it would roll, that is taken instead.
pub fn follow(
    steps: &[Step],
    sheet: &mut Sheet,
    shared: Option<&Sheet>,
    ctx: &mut Context,
) -> Played {
    let mut maker = Maker { sheet, shared, effort: 0 };
    steps.iter().try_for_each(|step| maker.take(step, &step.label, 0, ctx))
}

/// Takes the maximum from any plain number that was an ability when the sheet was made.
pub fn settle(sheet: &mut Sheet, rules: Rulebook) {
    let is_own = |name: &str| score_name(name).is_none() && rules.field("Tracks", name).is_empty();
    let mut own: Vec<_> = sheet.scores.0.iter_mut().collect();
    own.retain(|score| score.max.is_some() && is_own(&score.name));
    if own.is_empty() || sheet.kind != Kind::Character {
        return;
    }
    let steps = steps(rules, super::CHARACTER);
    for score in own {
        if steps.iter().any(|step| step.label == score.name && step.is_number()) {
            score.max = None;
        }
    }
}

/// Every step that can be rolled again on this sheet, or adds to one, those of its kits included.
fn rolled_steps(rules: Rulebook, steps: &[Step], sheet: &Sheet, depth: usize) -> Vec<Step> {
    let mut found = Vec::new();
    for step in steps {
        if found.len() > MOST_STEPS {
            break;
        }
        found.extend((step.is_rolled() || step.bonus().is_some()).then(|| step.clone()));
        if step.makes == Makes::Fact && depth < DEEPEST && sheet.kind != Kind::Group {
            found.extend(rolled_steps(
                rules,
                &kit(rules, sheet.fact(&step.label)),
                sheet,
                depth + 1,
            ));
        }
    }
    found
}

/// The labels of the parts that can be rolled again alone, the name first.
pub fn parts(rules: Rulebook, steps: &[Step], sheet: &Sheet) -> Vec<String> {
    let mut labels = Vec::new();
    for step in rolled_steps(rules, steps, sheet, 0) {
        if step.is_rolled() && !labels.contains(&step.label) {
            labels.insert(if step.makes == Makes::Name { 0 } else { labels.len() }, step.label);
        }
    }
    labels
}

pub fn reroll(steps: &[Step], label: &str, sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let mut again = rolled_steps(ctx.rules, steps, sheet, 0);
    again.retain(|step| step.label == label);
    let Some(first) = again.iter().find(|step| step.is_rolled()) else {
        return refuse(&format!("{label} cannot be rolled."));
    };
    let place = sheet.items.iter().position(|item| item.part == label);
    forget(ctx.rules, first, sheet, 0);
    let kept = sheet.items.len();
    follow(&again, sheet, None, ctx)?;
    // The new items stand where the old ones did.
    let new = sheet.items.len().saturating_sub(kept);
    if let Some(moved) = place.and_then(|place| sheet.items.get_mut(place..)) {
        moved.rotate_right(new.min(moved.len()));
    }
    Ok(())
}

/// Takes away what a step gave, and what its kit did.
fn forget(rules: Rulebook, step: &Step, sheet: &mut Sheet, depth: usize) {
    sheet.items.retain(|item| item.part.is_empty() || item.part != step.label);
    if step.makes == Makes::Name && depth == 0 {
        sheet.name.clear();
    } else if let Some(bonus) = step.bonus().filter(|_| sheet.scores.has(&step.label)) {
        let before = sheet.scores.max(&step.label).saturating_sub(bonus);
        let is_everyones = steps(rules, super::CHARACTER).iter().any(|own| own.label == step.label);
        match sheet.scores.find(&step.label).and_then(|score| score.max) {
            _ if before == 0 && !is_everyones => sheet.scores.remove(&step.label),
            Some(_) => sheet.scores.fill(&step.label, before),
            None => sheet.scores.set(&step.label, before),
        }
    } else if step.makes == Makes::Fact && depth < DEEPEST && sheet.kind != Kind::Group {
        let kit = kit(rules, sheet.fact(&step.label));
        // Emptied first, so that kits which name each other are each read once.
        sheet.set_fact(&step.label, "");
        for inner in &kit {
            forget(rules, inner, sheet, depth + 1);
            sheet.remove_fact(&inner.label);
        }
    }
}

struct Maker<'a> {
    sheet: &'a mut Sheet,
    shared: Option<&'a Sheet>,
    effort: usize,
}

impl Maker<'_> {
    /// `part` is what any items will belong to.
    fn take(&mut self, step: &Step, part: &str, depth: usize, ctx: &mut Context) -> Played {
        self.effort += 1;
        if self.effort > 5 * MOST_STEPS || self.sheet.items.len() > MOST_ITEMS {
            return refuse(
                "This recipe takes more than 300 steps or gives more than 200 items. Does a kit name itself?",
            );
        }
        let Step { label, makes, .. } = step;
        let value = &formula::look_up(&step.value, &self.sheet.scores, ctx.rules)?;
        match *makes {
            // A new kit leaves the name that someone already has.
            Makes::Name if depth > 0 && !self.sheet.name.is_empty() => {}
            Makes::Name => self.sheet.name = plain(&ctx.expand(value)?),
            Makes::Score => {
                let before = if step.adds() { self.sheet.scores.max(label) } else { 0 };
                let dice =
                    formula::dice(value.trim_start_matches('+'), &self.sheet.scores, ctx.rules)?;
                let total = before + ctx.roll(&dice, label)?;
                // A kit need not say again what sort of score it changes.
                let is_number = match self.sheet.scores.find(label) {
                    Some(held) if matches!(step.sort, Sort::Unmarked | Sort::Zero) => {
                        held.max.is_none()
                    }
                    _ => step.is_number(),
                };
                if self.sheet.kind == Kind::Group || is_number {
                    self.sheet.scores.set(label, total);
                } else {
                    self.sheet.scores.fill(label, total);
                }
            }
            Makes::Items(_) if let Some((count, table)) = several(value) => {
                let mut taken = Vec::new();
                let count = ctx.roll(count, table)?;
                if count > MOST_ITEMS as i64 {
                    return refuse(&format!(
                        "A recipe gives {MOST_ITEMS} items at most, and this asks for {count}."
                    ));
                }
                for _ in 0..count {
                    let value = ctx.table_except(table, &taken)?;
                    taken.push(value.clone());
                    let one = Step { value, ..step.clone() };
                    self.take(&one, part, depth, ctx)?;
                }
            }
            Makes::Items(list) => {
                let text = plain(&ctx.expand(value)?);
                // In `Net. Man-sized; heavy` the semicolon is prose, not a second item.
                let prose = pieces(&text, ".").len() > 1;
                for line in pieces(&text, if prose { "" } else { ";" }) {
                    let item = item_line(line, ctx)?.map(|line| Item::new(&line));
                    self.sheet.items.extend(item.map(|item| item.listed(list).of_part(part)));
                }
            }
            Makes::Fact => self.fact(step, value, depth, ctx)?,
        }
        Ok(())
    }

    fn fact(&mut self, step: &Step, value: &str, depth: usize, ctx: &mut Context) -> Played {
        let shared = self.shared.map_or("", |shared| shared.fact(&step.label));
        let inherits = step.is_rolled() && !shared.is_empty();
        let text = if inherits { shared.to_owned() } else { plain(&ctx.expand(value)?) };
        self.sheet.set_fact(&step.label, &text);
        if self.sheet.kind == Kind::Group || depth >= DEEPEST {
            return Ok(());
        }
        let mut steps = kit(ctx.rules, &text);
        // A group's own Patron has no kit, so its people borrow one of the book's.
        if let (true, true, Some(table)) = (inherits, steps.is_empty(), step.table()) {
            steps = kit(ctx.rules, &ctx.table(table)?);
        }
        for inner in &steps {
            let part = if inner.label.is_empty() { &step.label } else { &inner.label };
            self.take(inner, part, depth + 1, ctx)?;
        }
        Ok(())
    }
}

/// Tidies a table's row into an item. `No shield` is none, `Net. Man-sized.` gains brackets,
/// and `Axe or club (d6)` becomes one of the two.
fn item_line(text: &str, ctx: &mut Context) -> Played<Option<String>> {
    let prose = split_effects(text).0;
    let effects = text.strip_prefix(prose).unwrap_or_default();
    let text = prose.trim_end_matches('.');
    let first = text.split([' ', '.']).next().unwrap_or_default();
    if among(first, "no|none|nothing|") {
        return Ok(None);
    }
    let line = match text.split_once(". ") {
        Some((name, rest)) if !name.contains('(') && name.len() > 3 => format!("{name} ({rest})"),
        _ => text.to_owned(),
    } + effects;
    let names = variants(&line);
    let Some((_, rest)) = line.split_once('(').filter(|_| names.len() > 1) else {
        return Ok(Some(line));
    };
    let rows =
        (1..).zip(&names).map(|(roll, name)| Row { from: roll, to: roll, text: name.clone() });
    let dice = format!("d{}", names.len());
    let table =
        Table { name: "Which one?".to_owned(), dice, rows: rows.collect(), ..Table::default() };
    Ok(Some(format!("{} ({rest}", ctx.row_of(&table, &[])?.text)))
}

/// The names in `Dagger, sword or mace (d6)`.
pub fn variants(line: &str) -> Vec<String> {
    let name = line.split_once('(').map_or("", |(name, _)| name);
    let listed = if name.contains(" or ") { name.replace(" or ", ",") } else { String::new() };
    pieces(&listed, ",").into_iter().map(capitalised).collect()
}
