//! The effects written `rule Name`, most of which pick out targets for another: `rule Beat WIS to deal 3d8`.

use super::book::about;
use super::verbs::Play;
use super::{Hack, odd};
use crate::content::reader::{Does, Effect, LEVEL_UP, OFFER, split_effects};
use crate::mechanics::scope::Scope;
use crate::mechanics::{effects, growth};
use crate::rules::edit::typed_number;
use crate::rules::{Cast, Context, Game, Played, Scene, Sheet, Span, Timer, Tone, Verb, refuse};

pub const NAMES: [&str; 12] = [
    LEVEL_UP, OFFER, "Beat", "Among", "Share", "Repeat", "Ward", "Plague", "Roll", "Steal",
    "Drain", "Suffer",
];
/// A rule may hold another, so this bounds how deep they go.
const LONGEST: usize = 200;
const MOST_REPEATS: i64 = 10;

/// The effect that follows `to`. A table or a repeat there could go on without end.
fn inner(aim: &str, statement: &str) -> Played<Vec<Effect>> {
    let effects = split_effects(&format!("{{{aim}: {statement}}}")).1;
    let ends = |effect: &Effect| match &effect.does {
        Does::Rule { name, .. } => name != "Repeat",
        does => !matches!(does, Does::Roll(_) | Does::Pick(_)),
    };
    if statement.len() > LONGEST || effects.is_empty() || !effects.iter().all(ends) {
        return refuse(&format!("“{statement}” is not an effect that can follow “to”."));
    }
    Ok(effects)
}

impl Hack {
    /// A foe's rank, or a character's level.
    pub fn rank_of(&self, sheet: &Sheet) -> i64 {
        sheet
            .scores
            .find(&self.fighting.rank)
            .map_or(sheet.scores.get(growth::LEVEL), |rank| rank.now)
    }

    fn rank_name(&self) -> &str {
        if self.fighting.rank.is_empty() { growth::LEVEL } else { &self.fighting.rank }
    }

    fn amount(&self, written: &str, sheet: &Sheet, label: &str, ctx: &mut Context) -> Played<i64> {
        let dice =
            Scope { noted: Some(&ctx.noted), ..self.scope(sheet, ctx.rules) }.dice(written)?;
        ctx.roll(&dice, label)
    }

    pub(super) fn special(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (first, then) = with.split_once(" to ").unwrap_or((with, ""));
        let reached = match name {
            "Beat" => self.beaten(first, then, cast, scene, ctx)?,
            "Among" => self.among(first, cast, scene, ctx)?,
            "Share" => self.shared(first, cast, scene, ctx)?,
            "Repeat" => {
                let (times, most) = first.split_once(" on ").unwrap_or((first, "1"));
                let effects = inner(&format!("{most} targets"), then)?;
                let cast = Cast { targets: Vec::new(), ..cast.clone() };
                let mut repeats = 0..typed_number(times)?.min(MOST_REPEATS);
                return repeats.try_for_each(|_| effects::apply(self, scene, &effects, &cast, ctx));
            }
            _ => return self.simple(name, with, cast, scene, ctx),
        };
        if reached.is_empty() {
            return Ok(());
        }
        effects::apply(
            self,
            scene,
            &inner("targets", then)?,
            &Cast { targets: reached, ..cast.clone() },
            ctx,
        )
    }

    /// Those against whom the actor passes a roll.
    fn beaten<'a>(
        &self,
        roll: &str,
        then: &str,
        cast: &Cast<'a>,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<Vec<&'a str>> {
        let (actor, mut beaten) = (scene.sheet(cast.by)?, Vec::new());
        let beats = |other: &Sheet, ctx: &mut Context| {
            Played::Ok(self.make_roll(roll, actor, Some(other), None, ctx)?.passed == Some(true))
        };
        for &id in &cast.targets {
            let target = scene.sheet(id)?;
            ctx.say(&format!("Against {}:", target.name));
            beaten.extend(beats(target, ctx)?.then_some(id));
        }
        let rank = self.rank_name();
        if cast.targets.is_empty()
            && beats(&Hack::stranger(rank, ctx.number(&format!("Give their {rank}."), 1)?), ctx)?
        {
            match inner("targets", then)?.first().map(|effect| &effect.does) {
                Some(Does::Deal { amount, .. }) => {
                    let damage = self.amount(amount, actor, "damage", ctx)?;
                    ctx.say(&format!("They take {damage}."));
                }
                _ => ctx.say("It works on them."),
            }
        }
        Ok(beaten)
    }

    /// Those within a range, written `HD 0-4` or `HP 0-50`.
    fn among<'a>(
        &self,
        written: &str,
        cast: &Cast<'a>,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<Vec<&'a str>> {
        let (score, range) = written.rsplit_once(' ').unwrap_or_default();
        let (least, most) = range.split_once('-').unwrap_or_default();
        let (range, mut within) = (typed_number(least)?..=typed_number(most)?, Vec::new());
        for &id in &cast.targets {
            let target = scene.sheet(id)?;
            let value = if score == self.rank_name() {
                self.rank_of(target)
            } else {
                target.scores.get(score)
            };
            match range.contains(&value) {
                true => within.push(id),
                false => {
                    ctx.say(&format!("{} has {value} {score}, not {least} to {most}.", target.name))
                }
            }
        }
        Ok(within)
    }

    /// As many as a total of ranks covers, the weakest first.
    fn shared<'a>(
        &self,
        total: &str,
        cast: &Cast<'a>,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<Vec<&'a str>> {
        let mut left = self.amount(total, scene.sheet(cast.by)?, self.rank_name(), ctx)?;
        ctx.say(&format!("It reaches {left} {}.", self.rank_name()));
        let (mut targets, mut covered) = (cast.targets.clone(), Vec::new());
        targets.sort_by_key(|id| scene.sheet(id).map_or(0, |sheet| self.rank_of(sheet)));
        for id in targets {
            let target = scene.sheet(id)?;
            left -= self.rank_of(target).max(1);
            match left {
                0.. => covered.push(id),
                _ => ctx.say(&format!("Too few are left for {}.", target.name)),
            }
        }
        Ok(covered)
    }

    fn simple(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (actor, (dice, rest)) =
            (scene.sheet(cast.by)?, with.split_once(' ').unwrap_or((with, "")));
        match name {
            LEVEL_UP => {
                let (top, needed) = self.next_level(actor);
                about(&["Levels", "Advancement"], ctx.rules).clone_into(&mut ctx.entry.rule);
                growth::next_level(scene.sheet_mut(cast.by)?, top, needed, ctx)?;
            }
            OFFER => self.offer(with, Some(actor), ctx),
            "Roll" => {
                let total = self.amount(dice, actor, rest, ctx)?;
                ctx.say(&(format!("{total} {rest}").trim_end().to_owned() + "."));
            }
            "Ward" if let Some(track) = self.soak().first() => {
                let points = self.amount(with, actor, track, ctx)?;
                ctx.verdict(Tone::Good, &format!("{points} more {track}"));
                for id in &cast.targets {
                    let sheet = scene.sheet_mut(id)?;
                    // They stand above the maximum until they are spent, or the track is set.
                    sheet.scores.add(track, points);
                    ctx.say(&format!("{} has {} {track}.", sheet.name, sheet.scores.get(track)));
                }
            }
            "Steal" => {
                let amount = self.amount(with, actor, "damage", ctx)?.max(0);
                for id in &cast.targets {
                    self.hurt(scene.sheet_mut(id)?, amount, ctx)?;
                }
                self.heal(scene.sheet_mut(cast.by)?, None, amount, ctx)?;
                ctx.verdict(Tone::Good, &format!("Steals {amount}"));
            }
            "Plague" => {
                let rounds =
                    self.amount(if rest.is_empty() { "1" } else { rest }, actor, "rounds", ctx)?;
                cast.targets.iter().try_for_each(|id| self.linger(id, dice, rounds, scene, ctx))?;
            }
            "Drain" if let Some((dice, ability)) = with.rsplit_once(' ') => {
                let dice =
                    Scope { noted: Some(&ctx.noted), ..self.scope(actor, ctx.rules) }.dice(dice)?;
                odd::items::own_effect(name, &format!("{dice} {ability}"), cast, scene, ctx)?;
            }
            _ => odd::items::own_effect(name, with, cast, scene, ctx)?,
        }
        Ok(())
    }

    /// One round of damage that no armour stops, and a timer for the next.
    pub(super) fn linger(
        &self,
        who: &str,
        dice: &str,
        rounds: i64,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (victim, left, damage) = (scene.sheet_mut(who)?, rounds - 1, ctx.roll(dice, "plague")?);
        let health = self.health(victim).unwrap_or("HP").to_owned();
        ctx.shift_named(victim, &health, -damage);
        if left > 0 && victim.scores.get(&health) > 0 {
            let then = Some(Play::Linger { dice: dice.to_owned(), left }.by(victim));
            let name = format!("{}'s plague, {left} to come", victim.name);
            scene.timers.push(Timer { name, left: 1, span: Span::Round, then });
        }
        Ok(())
    }
}
