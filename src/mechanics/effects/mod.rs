//! Plays the effects of a row, spell, power or item, on targets that it asks for.

mod change;
mod items;
mod scores;
mod targets;
#[cfg(test)]
mod tests;

pub use crate::rules::Cast;
pub use scores::{GROUPS, limited};

use crate::content::plain;
use crate::content::reader::{Aim, Does, Effect, When, name_key, split_effects};
use crate::mechanics::scope::Scope;
use crate::mechanics::{formula, time};
use crate::rules::{
    Context, Edit, Game, Played, Rulebook, Scene, Sheet, Timer, Tone, Verb, edit, refuse,
};

/// Rows may roll tables whose rows roll others.
const DEEPEST: usize = 5;
const MOST_EFFECTS: u32 = 5000;
const MOST_BLOWS: i64 = 100;
/// A number up to this is asked for with a key each.
const MOST_KEYS: i64 = 12;

/// Plays the effects in order, and makes the last damage, healing or condition the verdict.
pub fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    effects: &[Effect],
    cast: &Cast,
    ctx: &mut Context,
) -> Played {
    Playing::new(game, cast, 0).all(effects, scene, ctx)
}

/// Rolls on a table, and gives the row's prose and its effects.
pub fn roll_row(table: &str, ctx: &mut Context) -> Played<(String, Vec<Effect>)> {
    let row = plain(&ctx.table(table)?);
    ctx.entry.rows.push(split_effects(&row).0.to_owned());
    Ok((split_effects(&row).0.to_owned(), of_row(table, &row, ctx.rules)))
}

fn pick_row(name: &str, ctx: &mut Context) -> Played<(String, Vec<Effect>)> {
    let Some(table) = ctx.rules.table(name) else {
        return refuse(&format!("There is no table called “{name}”."));
    };
    let shown = table.rows.iter().map(|row| plain(split_effects(&row.text).0)).collect();
    let row = &table.rows[ctx.choose_from(&table.name, shown)?];
    let row = plain(&ctx.expand(&row.text)?);
    let (prose, effects) = split_effects(&row);
    Ok((prose.to_owned(), effects))
}

/// A row's effects. A copy that was made before rows had any takes those of the book's row of
/// the same name, which is what stands before its first colon, bracket or stop.
pub fn of_row(table: &str, row: &str, rules: Rulebook) -> Vec<Effect> {
    let name = |row: &str| name_key(row.split([':', '(', '.', '{']).next().unwrap_or_default());
    let own = split_effects(row).1;
    match rules.book.table(table).filter(|_| own.is_empty()) {
        Some(book) => {
            let same = book.rows.iter().find(|known| name(&known.text) == name(row));
            same.map(|known| split_effects(&known.text).1).unwrap_or_default()
        }
        None => own,
    }
}

/// A sheet's id, or nothing for someone who is not on this phone.
type Subject = Option<String>;

struct Playing<'a> {
    game: &'a dyn Game,
    cast: &'a Cast<'a>,
    /// The targets, once they have been asked for.
    aimed: Option<Vec<Subject>>,
    /// Whether each has passed their last save.
    saves: Vec<(Subject, bool)>,
    /// Whether the last `if` held for each.
    tested: Vec<(Subject, bool)>,
    /// The scores that have been chosen, which `another ability` leaves out.
    chosen: Vec<String>,
    depth: usize,
}

impl<'a> Playing<'a> {
    fn new(game: &'a dyn Game, cast: &'a Cast<'a>, depth: usize) -> Self {
        let (saves, tested, chosen) = Default::default();
        Playing { game, cast, aimed: None, saves, tested, chosen, depth }
    }

    fn all(&mut self, effects: &[Effect], scene: &mut Scene, ctx: &mut Context) -> Played {
        for effect in effects {
            ctx.effects_played += 1;
            let nests = matches!(effect.does, Does::Roll(_) | Does::Pick(_) | Does::Save(_));
            if nests && self.depth >= DEEPEST || ctx.effects_played > MOST_EFFECTS {
                return refuse(&format!(
                    "Effects may roll tables {DEEPEST} deep, and play {MOST_EFFECTS} in all. Do some roll each other?"
                ));
            }
            let actor = Some(self.cast.by.to_owned());
            // Nobody is asked for until something may happen to them.
            if self.aimed.is_none() && !self.holds(&effect.when, &actor) {
                continue;
            }
            let mut subjects = match (&effect.aim, &self.aimed) {
                _ if matches!(effect.does, Does::Spend | Does::Timer(_)) => vec![actor],
                (Aim::Actor, _) => vec![actor],
                (Aim::Marked, _) => {
                    self.cast.targets.iter().map(|&id| Some(id.to_owned())).collect()
                }
                (_, Some(aimed)) => aimed.clone(),
                (aim, None) => {
                    let most = match aim {
                        Aim::Many(Some(most)) => {
                            self.roll(most, "targets", scene, ctx)?.max(1) as usize
                        }
                        Aim::Many(None) => usize::MAX,
                        _ => 1,
                    };
                    self.aimed
                        .insert(targets::find(self.game, effect, most, self.cast, scene, ctx)?)
                        .clone()
                }
            };
            if let When::If(test) = &effect.when {
                self.tested.clear();
                for subject in &subjects {
                    let held = self.test(test, subject, scene, ctx)?;
                    self.tested.push((subject.clone(), held));
                }
                subjects.retain(|subject| self.holds(&When::Then, subject));
            }
            subjects.retain(|subject| self.holds(&effect.when, subject));
            if subjects.is_empty() {
                continue;
            }
            for does in self.spelt_out(&effect.does, &subjects, scene, ctx)? {
                self.one(&does, &subjects, scene, ctx)?;
            }
            for id in subjects.iter().flatten() {
                edit::settle(self.game, scene.sheet_mut(id)?, ctx);
            }
        }
        Ok(())
    }

    /// Looks through the actor's eyes. The other side is this subject, or else the first target.
    fn see<T>(
        &self,
        subject: &Subject,
        scene: &Scene,
        ctx: &mut Context,
        look: impl FnOnce(Scope, &mut Context) -> Played<T>,
    ) -> Played<T> {
        let (actor, mut noted) = (scene.sheet(self.cast.by)?, ctx.noted.clone());
        if let Some(passed) = self.passed(subject) {
            noted.numbers.set("pass", passed.into());
            noted.numbers.set("fail", (!passed).into());
        }
        let aimed =
            self.aimed.iter().flatten().chain([subject]).rev().flatten().map(String::as_str);
        let other = aimed.chain(self.cast.targets.iter().copied()).find(|id| *id != self.cast.by);
        let scope = Scope {
            other: other.and_then(|id| scene.sheet(id).ok()),
            item: self.cast.item.and_then(|place| actor.items.get(place)),
            noted: Some(&noted),
            ..Scope::new(&self.game, actor, ctx.rules)
        };
        look(scope, ctx)
    }

    fn test(
        &self,
        test: &str,
        subject: &Subject,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<bool> {
        self.see(subject, scene, ctx, |scope, ctx| {
            formula::rolls_true(test, &|name| scope.get(name), self.cast.name, ctx)
        })
    }

    fn filled(
        &self,
        amount: &str,
        label: &str,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<String> {
        let dice = self.see(&None, scene, ctx, |scope, _| scope.dice(amount))?;
        // The notation wants a plain number of dice, which `(d4)d6` has yet to roll.
        match dice.split_once(")d").filter(|_| dice.starts_with('(')) {
            Some((count, rest)) => {
                Ok(format!("{}d{rest}", ctx.roll(&[count, ")"].concat(), label)?.max(1)))
            }
            None => Ok(dice),
        }
    }

    /// An amount with dice in it becomes the `total`.
    fn roll(&self, amount: &str, label: &str, scene: &Scene, ctx: &mut Context) -> Played<i64> {
        let dice = self.filled(amount, label, scene, ctx)?;
        if formula::value(&dice).is_some() {
            ctx.roll(&dice, label)
        } else {
            ctx.roll_noted(&dice, label)
        }
    }

    fn timer(&self, name: &str, length: &str, scene: &Scene, ctx: &mut Context) -> Played<Timer> {
        let (amount, unit) = length.rsplit_once(' ').unwrap_or_default();
        time::timer(name, &self.filled(amount, name, scene, ctx)?, unit, ctx)
    }

    /// Fills in each `[[formula]]` and `[[Table]]`.
    fn worded(&self, words: &str, scene: &Scene, ctx: &mut Context) -> Played<String> {
        let mut filled = words.to_owned();
        for call in words.split("[[").skip(1).filter_map(|rest| Some(rest.split_once("]]")?.0)) {
            let value = self.see(&None, scene, ctx, |scope, _| Ok(scope.dice(call)))?;
            if let Some(value) = value.ok().filter(|dice| dice.parse::<crate::dice::Expr>().is_ok())
            {
                filled = filled.replace(&format!("[[{call}]]"), &format!("[[{value}]]"));
            }
        }
        Ok(plain(&ctx.expand(&filled)?))
    }

    /// Their own last save or, failing that, the actor's or else the first target's.
    fn passed(&self, subject: &Subject) -> Option<bool> {
        let of = |id: Option<&str>| self.saves.iter().rfind(|(saver, _)| saver.as_deref() == id);
        let is_actor = subject.as_deref() == Some(self.cast.by);
        let save = of(subject.as_deref())
            .or(of(Some(self.cast.by)))
            .or(self.saves.first().filter(|_| is_actor));
        save.map(|(_, passed)| *passed)
    }

    fn holds(&self, when: &When, subject: &Subject) -> bool {
        let came = |outcome: &str| {
            let saved = self.passed(subject).map(|passed| if passed { "pass" } else { "fail" });
            saved == Some(outcome) || self.cast.outcomes.contains(&outcome)
        };
        match when {
            When::Always | When::If(_) => true,
            When::Then | When::Else => {
                let own = self.tested.iter().find(|(tested, _)| tested == subject);
                own.or(self.tested.first()).is_some_and(|(_, held)| *held == (*when == When::Then))
            }
            When::On(outcome) => came(outcome),
            When::Unless(outcome) => !came(outcome),
        }
    }

    fn one(
        &mut self,
        does: &Does,
        subjects: &[Subject],
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (game, cast) = (self.game, self.cast);
        let actor = scene.sheet(cast.by)?.clone();
        ctx.hand_dice_to(&actor);
        match does {
            Does::Deal { amount, halved, times } => {
                let blows = times
                    .as_ref()
                    .map(|times| self.roll(times, "blows", scene, ctx))
                    .transpose()?;
                // One roll hits all, unless several blows are dealt round the targets.
                let shared =
                    blows.is_none().then(|| self.roll(amount, "damage", scene, ctx)).transpose()?;
                let blows =
                    blows.map_or(subjects.len(), |blows| blows.clamp(0, MOST_BLOWS) as usize);
                let mut total = 0;
                for subject in subjects.iter().cycle().take(blows) {
                    ctx.hand_dice_to(&actor);
                    let whole =
                        shared.map_or_else(|| self.roll(amount, "damage", scene, ctx), Ok)?.max(0);
                    let spared = *halved && self.passed(subject) == Some(true);
                    let damage = if spared { (whole / 2).max(whole.min(1)) } else { whole };
                    total += damage;
                    match subject {
                        Some(id) => game.hurt(scene.sheet_mut(id)?, damage, ctx)?,
                        None => ctx.say(&format!(
                            "They take {damage}{}.",
                            if *halved { ", or half on a save" } else { "" }
                        )),
                    }
                }
                let own = subjects == [Some(cast.by.to_owned())];
                ctx.verdict(
                    if own { Tone::Bad } else { Tone::Good },
                    &format!("{} damage", shared.unwrap_or(total).max(0)),
                );
            }
            Does::Heal { amount, score } => {
                let amount = self.roll(amount, "healing", scene, ctx)?.max(0);
                ctx.verdict(Tone::Good, &format!("Heals {amount}"));
                for subject in subjects {
                    match subject {
                        Some(id) => {
                            game.heal(scene.sheet_mut(id)?, score.as_deref(), amount, ctx)?
                        }
                        None => ctx.say(&format!(
                            "They regain {amount} {}.",
                            score.as_deref().unwrap_or("HP")
                        )),
                    }
                }
            }
            Does::Save(name) => {
                for subject in subjects {
                    let passed = match subject {
                        Some(id) => {
                            let mut against = cast.targets.clone();
                            against.retain(|_| id == cast.by);
                            let against = against.iter().filter_map(|id| scene.sheet(id).ok());
                            let against: Vec<Sheet> = against.cloned().collect();
                            let saver = scene.sheet_mut(id)?;
                            ctx.hand_dice_to(saver);
                            game.test(saver, name, &against, ctx)?
                        }
                        None => {
                            ctx.say(&format!("They save against {name}. If they fail:"));
                            false
                        }
                    };
                    self.saves.push((subject.clone(), passed));
                    let (due, outcomes) = std::mem::take(&mut ctx.noted.due);
                    if let Some(by) = subject.as_deref().filter(|_| !due.is_empty()) {
                        let own = if by == cast.by { cast.clone() } else { Cast::default() };
                        let cast = &Cast { by, name, outcomes, ..own };
                        Playing::new(game, cast, self.depth + 1).all(&due, scene, ctx)?;
                    }
                }
            }
            Does::Gain { condition, length } => {
                ctx.verdict(Tone::Strong, condition);
                let timer = length
                    .as_ref()
                    .map(|length| self.timer(condition, length, scene, ctx))
                    .transpose()?;
                for id in subjects.iter().flatten() {
                    let sheet = scene.sheet_mut(id)?;
                    by_hand(game, sheet, ctx, &|sheet, _| sheet.set_condition(condition, true))?;
                    ctx.say(&format!("{}: {condition}.", sheet.name));
                    let then = Some(Edit::DropCondition { name: condition.clone() }.by(sheet));
                    let name = format!("{}: {condition}", sheet.name);
                    // The same again starts afresh, and is not cut short by the first.
                    scene.timers.retain(|running| running.then != then);
                    scene.timers.extend(timer.clone().map(|timer| Timer { name, then, ..timer }));
                }
                if subjects.contains(&None) {
                    ctx.say(&format!("They are {condition}."));
                    scene.timers.extend(timer);
                }
            }
            Does::Timer(length) => {
                let timer =
                    self.timer(&format!("{}'s {}", actor.name, cast.name), length, scene, ctx)?;
                scene.timers.push(timer);
            }
            Does::Spend => items::wear("", 1, cast, scene.sheet_mut(cast.by)?, ctx)?,
            Does::Wear { what, amount } => {
                let uses = self.roll(amount, "uses", scene, ctx)?;
                for id in subjects.iter().flatten() {
                    items::wear(what, uses, cast, scene.sheet_mut(id)?, ctx)?;
                }
            }
            Does::GainItem(_)
            | Does::LoseItem(_)
            | Does::LoseItems(_)
            | Does::Break(_)
            | Does::Refresh(_)
            | Does::Choose(_) => {
                let does = match does {
                    Does::GainItem(line) => &Does::GainItem(self.worded(line, scene, ctx)?),
                    _ => does,
                };
                for subject in subjects {
                    match subject {
                        Some(id) => items::apply(does, cast, scene.sheet_mut(id)?, ctx)?,
                        None => ctx.say(&items::for_another(does)),
                    }
                }
            }
            Does::Throw(dice) => {
                let total = self.roll(dice, cast.name, scene, ctx)?;
                ctx.noted.numbers.set("total", total);
                ctx.verdict(Tone::Plain, &total.to_string());
            }
            Does::Keep { amount, name } => {
                let value = self.roll(amount, name, scene, ctx)?;
                ctx.noted.numbers.set(name, value);
            }
            Does::Ask { name, most } => {
                let most =
                    most.as_ref().map(|most| self.roll(most, name, scene, ctx)).transpose()?;
                let answer = match most {
                    Some(..=0) => return refuse(&format!("There is no {name} to be had.")),
                    Some(most @ ..=MOST_KEYS) => {
                        let options = (1..=most).map(|number| number.to_string()).collect();
                        ctx.choose_from(&format!("{name}?"), options)? as i64 + 1
                    }
                    _ => ctx.sum(&format!("{name}?"), 1)?.min(most.unwrap_or(i64::MAX)),
                };
                ctx.noted.numbers.set(name, answer);
                ctx.say(&format!("{name} {answer}."));
            }
            Does::Say { words, headline: true } => {
                let words = self.worded(words, scene, ctx)?;
                ctx.verdict(Tone::Strong, &words);
            }
            Does::Say { words, .. } | Does::Stop(words) => {
                let sentence = self.worded(words.trim_end_matches('.'), scene, ctx)? + ".";
                if matches!(does, Does::Stop(_)) {
                    return refuse(&sentence);
                }
                ctx.say(&sentence);
            }
            Does::Improve { score, dice, twice } => self.improve(score, dice, twice, scene, ctx)?,
            Does::Takes(_) => {}
            Does::Roll(table) | Does::Pick(table) => {
                for subject in subjects {
                    let (prose, effects) = match does {
                        Does::Roll(_) => roll_row(table, ctx)?,
                        _ => pick_row(table, ctx)?,
                    };
                    let stop = if prose.ends_with(char::is_alphanumeric) { "." } else { "" };
                    ctx.say(&format!("{table}: {prose}{stop}"));
                    if ctx.entry.verdict == cast.name && matches!(does, Does::Roll(_)) {
                        ctx.verdict(
                            Tone::Plain,
                            prose.split(['.', ':']).next().unwrap_or_default(),
                        );
                    }
                    if let Some(by) = subject {
                        let item = cast.item.filter(|_| by == cast.by);
                        let cast = &Cast { by, name: table, item, ..Cast::default() };
                        Playing::new(game, cast, self.depth + 1).all(&effects, scene, ctx)?;
                    }
                }
            }
            Does::Rule { name, with } => {
                let targets = subjects.iter().flatten().map(String::as_str).collect();
                game.own_effect(name, with, &Cast { targets, ..cast.clone() }, scene, ctx)?;
            }
            _ => {
                let amount = match does {
                    Does::Change { amount, score, .. } => self.roll(amount, score, scene, ctx)?,
                    _ => 0,
                };
                for subject in subjects {
                    match subject {
                        Some(id) => change::apply(game, does, amount, scene.sheet_mut(id)?, ctx)?,
                        None => ctx.say(&change::for_another(does, amount)),
                    }
                }
            }
        }
        Ok(())
    }
}

/// Changes a sheet as a hand might, so that the game plays out a death or a revival.
fn by_hand(
    game: &dyn Game,
    sheet: &mut Sheet,
    ctx: &mut Context,
    change: &dyn Fn(&mut Sheet, &mut Context),
) -> Played {
    let before = sheet.clone();
    change(sheet, ctx);
    edit::settle(game, sheet, ctx);
    game.edited(&before, sheet, ctx)
}

/// Rolls an amount in which the sheet's scores may stand: `(Level)d6`, `6 + Level`.
pub fn roll(amount: &str, sheet: &Sheet, label: &str, ctx: &mut Context) -> Played<i64> {
    let dice = formula::dice(amount, &formula::of(&sheet.scores), ctx.rules)?;
    ctx.roll(&dice, label)
}
