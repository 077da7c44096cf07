//! Plays the effects of a row, spell, power or item, on targets that it asks for.

mod change;
mod targets;
#[cfg(test)]
mod tests;

pub use crate::rules::Cast;

use crate::content::plain;
use crate::content::reader::{Aim, Does, Effect, When, name_key, split_effects};
use crate::mechanics::{inventory, time};
use crate::rules::{Action, Context, Game, Played, Rulebook, Scene, Sheet, Timer, Tone, refuse};

/// Rows may roll tables whose rows roll others.
const DEEPEST: usize = 5;
const MOST_BLOWS: i64 = 100;

/// Plays the effects in order, and makes the last damage, healing or condition the verdict.
pub fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    effects: &[Effect],
    cast: &Cast,
    ctx: &mut Context,
) -> Played {
    Playing { game, cast, aimed: None, saves: Vec::new(), depth: 0 }.all(effects, scene, ctx)
}

/// Rolls on a table, and gives the row's prose and its effects.
pub fn roll_row(table: &str, ctx: &mut Context) -> Played<(String, Vec<Effect>)> {
    let row = plain(&ctx.table(table)?);
    Ok((split_effects(&row).0.to_owned(), of_row(table, &row, ctx.rules)))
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
    depth: usize,
}

impl Playing<'_> {
    fn all(&mut self, effects: &[Effect], scene: &mut Scene, ctx: &mut Context) -> Played {
        for effect in effects {
            let actor = Some(self.cast.by.to_owned());
            // Nobody is asked for until something may happen to them.
            if self.aimed.is_none() && !self.holds(&effect.when, &actor) {
                continue;
            }
            let mut subjects = match (&effect.aim, &self.aimed) {
                _ if matches!(effect.does, Does::Spend | Does::Timer(_)) => vec![actor],
                (Aim::Actor, _) => vec![actor],
                (_, Some(aimed)) => aimed.clone(),
                (_, None) => self
                    .aimed
                    .insert(targets::find(self.game, effect, self.cast, scene, ctx)?)
                    .clone(),
            };
            subjects.retain(|subject| self.holds(&effect.when, subject));
            if subjects.is_empty() {
                continue;
            }
            self.one(&effect.does, &subjects, scene, ctx)?;
            for id in subjects.iter().flatten() {
                self.game.settle(scene.sheet_mut(id)?, ctx.rules);
            }
        }
        Ok(())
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
            When::Always => true,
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
                let blows =
                    times.as_ref().map(|times| roll(times, &actor, "blows", ctx)).transpose()?;
                // One roll hits all, unless several blows are dealt round the targets.
                let shared =
                    blows.is_none().then(|| roll(amount, &actor, "damage", ctx)).transpose()?;
                let blows =
                    blows.map_or(subjects.len(), |blows| blows.clamp(0, MOST_BLOWS) as usize);
                let mut total = 0;
                for subject in subjects.iter().cycle().take(blows) {
                    ctx.hand_dice_to(&actor);
                    let whole =
                        shared.map_or_else(|| roll(amount, &actor, "damage", ctx), Ok)?.max(0);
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
                let amount = roll(amount, &actor, "healing", ctx)?.max(0);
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
                            let saver = scene.sheet_mut(id)?;
                            ctx.hand_dice_to(saver);
                            game.save(saver, name, ctx)?
                        }
                        None => {
                            ctx.say(&format!("They save against {name}. If they fail:"));
                            false
                        }
                    };
                    self.saves.push((subject.clone(), passed));
                }
            }
            Does::Gain { condition, length } => {
                ctx.verdict(Tone::Strong, condition);
                let timer = length
                    .as_ref()
                    .map(|length| timer(condition, length, &actor, ctx))
                    .transpose()?;
                for id in subjects.iter().flatten() {
                    let sheet = scene.sheet_mut(id)?;
                    by_hand(game, sheet, ctx, &|sheet, _| sheet.set_condition(condition, true))?;
                    ctx.say(&format!("{}: {condition}.", sheet.name));
                    let then = Some(Action::by(sheet, "edit.drop-condition").with(condition));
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
                scene.timers.push(timer(
                    &format!("{}'s {}", actor.name, cast.name),
                    length,
                    &actor,
                    ctx,
                )?);
            }
            Does::Spend => {
                if let Some(place) = cast.item {
                    inventory::spend(scene.sheet_mut(cast.by)?.item_mut(place)?, 1, ctx);
                }
            }
            Does::Roll(_) if self.depth >= DEEPEST => {
                return refuse(&format!(
                    "Effects may roll tables {DEEPEST} deep. Do some roll each other?"
                ));
            }
            Does::Roll(table) => {
                for subject in subjects {
                    let (prose, effects) = roll_row(table, ctx)?;
                    ctx.say(&format!("{table}: {prose}"));
                    if let Some(by) = subject {
                        let cast = &Cast { by, name: table, ..Cast::default() };
                        let depth = self.depth + 1;
                        Playing { game, cast, aimed: None, saves: Vec::new(), depth }
                            .all(&effects, scene, ctx)?;
                    }
                }
            }
            Does::Rule { name, with } => {
                let targets = subjects.iter().flatten().map(String::as_str).collect();
                game.own_effect(name, with, &Cast { targets, ..cast.clone() }, scene, ctx)?;
            }
            _ => {
                let amount = match does {
                    Does::Change { amount, score, .. } => roll(amount, &actor, score, ctx)?,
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
    game.settle(sheet, ctx.rules);
    game.edited(&before, sheet, ctx)
}

/// Rolls an amount in which the sheet's scores may stand: `(Level)d6`, `6 + Level`.
pub fn roll(amount: &str, sheet: &Sheet, label: &str, ctx: &mut Context) -> Played<i64> {
    let dice = filled(amount, sheet, label, ctx)?;
    ctx.roll(&dice, label)
}

fn filled(amount: &str, sheet: &Sheet, label: &str, ctx: &mut Context) -> Played<String> {
    let mut dice = String::new();
    for piece in amount.split_inclusive(|letter: char| !letter.is_alphabetic()) {
        let word = piece.trim_end_matches(|letter: char| !letter.is_alphabetic());
        match sheet.scores.find(word) {
            Some(score) => dice += &piece.replacen(word, &format!("({})", score.now), 1),
            None => dice += piece,
        }
    }
    // The notation wants a plain number of dice.
    if let Some((count, rest)) = dice.split_once(")d").filter(|_| dice.starts_with('(')) {
        dice = format!("{}d{rest}", ctx.roll(&[count, ")"].concat(), label)?.max(1));
    }
    Ok(dice)
}

fn timer(name: &str, length: &str, actor: &Sheet, ctx: &mut Context) -> Played<Timer> {
    let (amount, unit) = length.rsplit_once(' ').unwrap_or_default();
    time::timer(name, &filled(amount, actor, name, ctx)?, unit, ctx)
}
