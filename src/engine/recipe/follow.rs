//! Following a recipe, and rolling one of its parts again.

use super::items::{item_line, picked};
use super::{DEEPEST, Form, MOST_ITEMS, MOST_STEPS, Makes, Sort, Step, several};
use crate::content::plain;
use crate::engine::odd::words::{pieces, score_name};
use crate::engine::ruleset::{Class, OddRule, Ruleset};
use crate::mechanics::{formula, shop};
use crate::rules::text::Coins;
use crate::rules::{Context, Item, Kind, Played, Rulebook, Sheet, refuse};

/// What is settled before any die is rolled.
#[derive(Clone, Copy, Default)]
pub struct Start<'a> {
    /// Where this has a fact that the recipe would roll, that is taken instead.
    pub shared: Option<&'a Sheet>,
    pub class: Option<&'a Class>,
    /// Someone new gets the class that suits their best ability, where classes say which that is.
    pub is_new: bool,
}

/// The steps that a fact brings: its class's, or its kit's.
fn kit(game: &Ruleset, rules: Rulebook, label: &str, text: &str) -> Vec<Step> {
    match game.class_named(text).filter(|_| label == game.class_label) {
        Some(class) => class.kit.clone(),
        None => super::kit(rules, text),
    }
}

/// What the kit of a row that `step` drew adds to scores.
fn bonuses(step: &Step, line: &str, rules: Rulebook) -> Vec<Step> {
    let mut steps = super::kit(rules, line);
    steps.retain(|inner| matches!(step.form, Form::Drawn(_)) && inner.bonus().is_some());
    steps
}

pub fn follow(
    game: &Ruleset,
    steps: &[Step],
    sheet: &mut Sheet,
    start: Start,
    ctx: &mut Context,
) -> Played {
    let mut maker = Maker { game, sheet, start, effort: 0 };
    steps.iter().try_for_each(|step| maker.take(step, &step.label, 0, ctx))
}

/// Takes the maximum from any plain number that was an ability when the sheet was made.
pub fn settle(game: &Ruleset, sheet: &mut Sheet) {
    let numbers =
        game.recipe.iter().filter(|step| step.is_number() && score_name(&step.label).is_none());
    for step in numbers.filter(|step| sheet.kind == Kind::Character && !game.is_extra(&step.label))
    {
        sheet
            .scores
            .0
            .iter_mut()
            .filter(|score| score.name == step.label)
            .for_each(|score| score.max = None);
    }
}

/// Every step that can be rolled again on this sheet, or adds to one, those of its kits included.
fn rolled_steps(
    game: &Ruleset,
    rules: Rulebook,
    steps: &[Step],
    sheet: &Sheet,
    depth: usize,
) -> Vec<Step> {
    let mut found = Vec::new();
    for step in steps {
        if found.len() > MOST_STEPS {
            break;
        }
        found.extend((step.is_rolled() || step.bonus().is_some()).then(|| step.clone()));
        if step.makes == Makes::Fact && depth < DEEPEST && sheet.kind != Kind::Group {
            found.extend(rolled_steps(
                game,
                rules,
                &kit(game, rules, &step.label, sheet.fact(&step.label)),
                sheet,
                depth + 1,
            ));
        }
    }
    found
}

/// The labels of the parts that can be rolled again alone, the name first.
pub fn parts(game: &Ruleset, rules: Rulebook, steps: &[Step], sheet: &Sheet) -> Vec<String> {
    let mut labels = Vec::new();
    for step in rolled_steps(game, rules, steps, sheet, 0) {
        if step.is_rolled() && !labels.contains(&step.label) {
            labels.insert(if step.makes == Makes::Name { 0 } else { labels.len() }, step.label);
        }
    }
    labels
}

pub fn reroll(
    game: &Ruleset,
    steps: &[Step],
    label: &str,
    sheet: &mut Sheet,
    ctx: &mut Context,
) -> Played {
    let mut again = rolled_steps(game, ctx.rules, steps, sheet, 0);
    again.retain(|step| step.label == label);
    let Some(first) = again.iter().find(|step| step.is_rolled()) else {
        return refuse(&format!("{label} cannot be rolled."));
    };
    let place = sheet.items.iter().position(|item| item.part == label);
    forget(game, ctx.rules, first, sheet, 0);
    let kept = sheet.items.len();
    follow(game, &again, sheet, Start::default(), ctx)?;
    // The new items stand where the old ones did.
    let new = sheet.items.len().saturating_sub(kept);
    if let Some(moved) = place.and_then(|place| sheet.items.get_mut(place..)) {
        moved.rotate_right(new.min(moved.len()));
    }
    Ok(())
}

/// Takes away what a step gave, and what its kit did.
fn forget(game: &Ruleset, rules: Rulebook, step: &Step, sheet: &mut Sheet, depth: usize) {
    let given = sheet.items.iter().filter(|item| item.part == step.label);
    for bonus in given.flat_map(|item| bonuses(step, &item.line, rules)).collect::<Vec<_>>() {
        forget(game, rules, &bonus, sheet, depth + 1);
    }
    sheet.items.retain(|item| item.part.is_empty() || item.part != step.label);
    if step.makes == Makes::Name && depth == 0 {
        sheet.name.clear();
    } else if let Some(bonus) = step.bonus().filter(|_| sheet.scores.has(&step.label)) {
        let before = sheet.scores.max(&step.label).saturating_sub(bonus);
        let start = game.recipe.iter().find(|own| own.label == step.label);
        let starts_above_zero = start.and_then(|own| formula::value(&own.value)) > Some(0);
        match sheet.scores.find(&step.label).and_then(|score| score.max) {
            _ if before == 0 && start.is_none() => sheet.scores.remove(&step.label),
            // A hand has lowered it so far that the bonus is no longer in it.
            max if before <= 0 && bonus > 0 && (max.is_some() || starts_above_zero) => {}
            Some(_) => sheet.scores.fill(&step.label, before),
            None => sheet.scores.set(&step.label, before),
        }
    } else if step.makes == Makes::Fact && depth < DEEPEST && sheet.kind != Kind::Group {
        let kit = kit(game, rules, &step.label, sheet.fact(&step.label));
        // Emptied first, so that kits which name each other are each read once.
        sheet.set_fact(&step.label, "");
        for inner in &kit {
            forget(game, rules, inner, sheet, depth + 1);
            sheet.remove_fact(&inner.label);
        }
    }
}

struct Maker<'a> {
    game: &'a Ruleset,
    sheet: &'a mut Sheet,
    start: Start<'a>,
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
        let value = &formula::look_up(&step.value, &formula::of(&self.sheet.scores), ctx.rules)?;
        match *makes {
            // A new kit leaves the name that someone already has.
            Makes::Name if depth > 0 && !self.sheet.name.is_empty() => {}
            Makes::Name => self.sheet.name = plain(&ctx.expand(value)?),
            Makes::Score => {
                let before = if step.adds() { self.sheet.scores.max(label) } else { 0 };
                let value =
                    if step.table().is_some() { &plain(&ctx.expand(value)?) } else { value };
                let dice = formula::dice(
                    value.trim_start_matches('+'),
                    &formula::of(&self.sheet.scores),
                    ctx.rules,
                )?;
                let total = before + ctx.roll(&dice, label)?;
                // A kit need not say again what sort of score it changes.
                let is_number = match self.sheet.scores.find(label) {
                    Some(held) if matches!(step.sort, Sort::Unmarked | Sort::Zero) => {
                        held.max.is_none()
                    }
                    _ => step.is_number(),
                };
                let is_steady =
                    !self.game.has(OddRule::AbilityLoss) && self.game.abilities.contains(label);
                if self.sheet.kind == Kind::Group || is_number || is_steady {
                    self.sheet.scores.set(label, total);
                } else {
                    self.sheet.scores.fill(label, total);
                }
            }
            Makes::Items(_) if let Form::Bought(money) = &step.form => {
                let (game, rules) = (self.game, ctx.rules);
                let purse = Coins::of(rules).purse().unwrap_or("Coins");
                let coins = ctx
                    .roll(&formula::dice(money, &formula::of(&self.sheet.scores), rules)?, purse)?;
                self.sheet.scores.set(purse, 0);
                let fits = |laden: &Sheet| game.can_carry(laden, rules);
                shop::outfit(self.sheet, value, coins, purse, &fits, rules);
            }
            Makes::Items(_) if step.form == Form::IfRoom => {
                let before = self.sheet.items.len();
                self.take(&Step { form: Form::Listed, ..step.clone() }, part, depth, ctx)?;
                while self.sheet.items.len() > before && !self.game.can_carry(self.sheet, ctx.rules)
                {
                    self.sheet.items.pop();
                }
            }
            Makes::Items(list) if step.form != Form::Listed => {
                let lines = picked(label, value, &step.form, self.sheet, ctx)?;
                self.sheet
                    .items
                    .extend(lines.iter().map(|line| Item::new(line).listed(list).of_part(part)));
                for bonus in
                    lines.iter().flat_map(|line| bonuses(step, line, ctx.rules)).collect::<Vec<_>>()
                {
                    self.take(&bonus, part, depth + 1, ctx)?;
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

    fn class(&self) -> Option<&Class> {
        let suited =
            self.game.classes.iter().rev().filter_map(|class| Some((class, class.value("Suits")?)));
        let best = suited.max_by_key(|(_, ability)| self.sheet.scores.get(ability));
        self.start.class.or(best.filter(|_| self.start.is_new).map(|(class, _)| class))
    }

    fn fact(&mut self, step: &Step, value: &str, depth: usize, ctx: &mut Context) -> Played {
        let shared = self.start.shared.map_or("", |shared| shared.fact(&step.label));
        let inherits = step.is_rolled() && !shared.is_empty();
        let text = match self.class().filter(|_| step.label == self.game.class_label) {
            Some(class) => class.name.clone(),
            None if inherits => shared.to_owned(),
            None => plain(&ctx.expand(value)?),
        };
        self.sheet.set_fact(&step.label, &text);
        if self.sheet.kind == Kind::Group || depth >= DEEPEST {
            return Ok(());
        }
        let mut steps = kit(self.game, ctx.rules, &step.label, &text);
        // A group's own Patron has no kit, so its people borrow one of the book's.
        if let (true, true, Some(table)) = (inherits, steps.is_empty(), step.table()) {
            steps = kit(self.game, ctx.rules, &step.label, &ctx.table(table)?);
        }
        for inner in &steps {
            let part = if inner.label.is_empty() { &step.label } else { &inner.label };
            self.take(inner, part, depth + 1, ctx)?;
        }
        Ok(())
    }
}
