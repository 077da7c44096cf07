//! The rules that only this game's effects call on, such as `{rule Beat WIS to deal 3d8}`.

use super::super::roll::{Purpose, Test};
use super::super::{HP, hooks, level, powers};
use super::{AP, RollUnderHack, magic};
use crate::content::reader::{Does, Effect, split_effects};
use crate::mechanics::effects::{self, Cast};
use crate::rules::edit::typed_number;
use crate::rules::{Action, Context, Played, Scene, Span, Timer, Tone, refuse};

/// A rule may hold another, so this bounds how deep they go.
const LONGEST: usize = 200;
const MOST_REPEATS: i64 = 10;

pub fn play(
    game: &RollUnderHack,
    name: &str,
    with: &str,
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    let (first, then) = with.split_once(" to ").unwrap_or((with, ""));
    let actor = scene.sheet(cast.by)?.clone();
    let reached = match name {
        "Beat" => beaten(game, first, then, cast, scene, ctx)?,
        "Among" => among(first, cast, scene, ctx)?,
        "Share" => shared(effects::roll(first, &actor, "HD", ctx)?, cast, scene, ctx)?,
        "Repeat" => {
            let (times, most) = first.split_once(" on ").unwrap_or((first, "1"));
            let effects = inner(&format!("{most} targets"), then)?;
            let cast = Cast { targets: Vec::new(), ..cast.clone() };
            let mut repeats = 0..typed_number(times)?.min(MOST_REPEATS);
            return repeats.try_for_each(|_| effects::apply(game, scene, &effects, &cast, ctx));
        }
        _ => return simple(game, name, with, cast, scene, ctx),
    };
    if reached.is_empty() {
        return Ok(());
    }
    let cast = Cast { targets: reached, ..cast.clone() };
    effects::apply(game, scene, &inner("targets", then)?, &cast, ctx)
}

/// The effect that follows `to`. A table or a repeat there could go on without end.
fn inner(aim: &str, statement: &str) -> Played<Vec<Effect>> {
    let effects = split_effects(&format!("{{{aim}: {statement}}}")).1;
    let ends = |effect: &Effect| match &effect.does {
        Does::Rule { name, .. } => name != "Repeat",
        does => !matches!(does, Does::Roll(_)),
    };
    if statement.len() > LONGEST || effects.is_empty() || !effects.iter().all(ends) {
        return refuse(&format!("“{statement}” is not an effect that can follow “to”."));
    }
    Ok(effects)
}

/// Those against whom the caster passes a test, in which powerful opponents count.
fn beaten<'a>(
    game: &RollUnderHack,
    ability: &str,
    then: &str,
    cast: &Cast<'a>,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played<Vec<&'a str>> {
    let beats = |hd, scene: &mut Scene, ctx: &mut Context| -> Played<bool> {
        let (hero, test) = (scene.sheet_mut(cast.by)?, Test::new(ability, Purpose::Plain));
        Ok(test.roll(game, hero, powers::stance_of(cast, hd), ctx)?.passed())
    };
    let mut beaten = Vec::new();
    for &id in &cast.targets {
        let target = scene.sheet(id)?;
        ctx.say(&format!("Against {}:", target.name));
        beaten.extend(beats(level(target), scene, ctx)?.then_some(id));
    }
    if cast.targets.is_empty() && beats(ctx.number("How many HD has the target?", 1)?, scene, ctx)?
    {
        match inner("targets", then)?.first().map(|effect| &effect.does) {
            Some(Does::Deal { amount, .. }) => {
                let damage = effects::roll(amount, scene.sheet(cast.by)?, "damage", ctx)?;
                ctx.say(&format!("They take {damage}."));
            }
            _ => ctx.say("It works on them."),
        }
    }
    Ok(beaten)
}

/// Those within a range, written `HD 0-4` or `HP 0-50`.
fn among<'a>(
    written: &str,
    cast: &Cast<'a>,
    scene: &Scene,
    ctx: &mut Context,
) -> Played<Vec<&'a str>> {
    let (score, range) = written.split_once(' ').unwrap_or_default();
    let (least, most) = range.split_once('-').unwrap_or_default();
    let (range, mut within) = (typed_number(least)?..=typed_number(most)?, Vec::new());
    for &id in &cast.targets {
        let target = scene.sheet(id)?;
        let value = if score == "HD" { level(target) } else { target.scores.get(score) };
        match range.contains(&value) {
            true => within.push(id),
            false => {
                ctx.say(&format!("{} has {value} {score}, not {least} to {most}.", target.name))
            }
        }
    }
    Ok(within)
}

/// As many as these Hit Dice cover, the weakest first.
fn shared<'a>(
    mut hd: i64,
    cast: &Cast<'a>,
    scene: &Scene,
    ctx: &mut Context,
) -> Played<Vec<&'a str>> {
    ctx.say(&format!("It reaches {hd} HD."));
    let (mut targets, mut covered) = (cast.targets.clone(), Vec::new());
    targets.sort_by_key(|id| scene.sheet(id).map_or(0, level));
    for id in targets {
        let target = scene.sheet(id)?;
        hd -= level(target).max(1);
        match hd {
            0.. => covered.push(id),
            _ => ctx.say(&format!("Too few are left for {}.", target.name)),
        }
    }
    Ok(covered)
}

fn simple(
    game: &RollUnderHack,
    name: &str,
    with: &str,
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    match name {
        "Banish" => magic::banish(game, scene, cast.by, powers::stance_of(cast, 0), &[], ctx)?,
        "Ward" => {
            let points = effects::roll(with, scene.sheet(cast.by)?, AP, ctx)?;
            ctx.verdict(Tone::Good, &format!("{points} more AP"));
            for id in &cast.targets {
                let sheet = scene.sheet_mut(id)?;
                // They stand above the maximum until they are spent, or until a rest.
                sheet.scores.add(AP, points);
                ctx.say(&format!("{} has {} AP.", sheet.name, sheet.scores.get(AP)));
            }
        }
        "Plague" => {
            let (dice, length) = with.split_once(' ').unwrap_or((with, "1"));
            let moments = ctx.roll(length, "Moments")?;
            for id in &cast.targets {
                let action = Action::by(scene.sheet(id)?, "plague").with(dice).with(moments);
                plague(scene, &action, ctx)?;
            }
        }
        "Cripple" => {
            let limbs = ["STR", "DEX"];
            let limb = limbs[ctx.choose(&format!("Lose {with} from which?"), &limbs)?];
            ctx.shift(scene.sheet_mut(cast.by)?, limb, -typed_number(with)?);
        }
        "Disfigure" => {
            let hero = scene.sheet_mut(cast.by)?;
            ctx.shift(hero, "CHA", (typed_number(with)? - hero.scores.get("CHA")).min(0));
        }
        _ => hooks::own_effect(game, name, with, cast, scene, ctx)?,
    }
    Ok(())
}

/// One Moment of a plague. The action holds its dice and the Moments left.
pub fn plague(scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let (victim, left) = (scene.sheet_mut(&action.who)?, action.number(1) - 1);
    let bite = ctx.roll(action.arg(0), "plague")?;
    ctx.shift_named(victim, HP, -bite);
    if left > 0 && victim.scores.get(HP) > 0 {
        let then = Some(Action::by(victim, "plague").with(action.arg(0)).with(left));
        let name = format!("{}'s plague, {left} to come", victim.name);
        scene.timers.push(Timer { name, left: 1, span: Span::Round, then });
    }
    Ok(())
}
