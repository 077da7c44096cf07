//! The Sleep spell: who falls to it, and waking.

use super::verbs::Play;
use super::{class, undead, wounds};
use crate::content::reader::split_effects;
use crate::mechanics::aim;
use crate::mechanics::effects::{self, Cast};
use crate::rules::{Action, Context, Game, Played, Scene, Sheet, Tone, Verb};

pub const ASLEEP: &str = "Asleep";

/// Hit Dice, and the plus after them.
type Strength = (i64, i64);

fn strength(sheet: &Sheet) -> Strength {
    (class::level(sheet), sheet.scores.get("HD bonus"))
}

/// The living among those marked, up to a strength.
pub fn weakest_first<'a>(
    scene: &Scene,
    marked: &[&'a str],
    most: Strength,
) -> Played<Vec<(Strength, &'a str)>> {
    let mut open = Vec::new();
    for &id in marked {
        let sheet = scene.sheet(id)?;
        if !undead::is_undead(sheet) && !sheet.is("Dead") && strength(sheet) <= most {
            let place = open.partition_point(|(other, _)| *other <= strength(sheet));
            open.insert(place, (strength(sheet), id));
        }
    }
    Ok(open)
}

/// Plays `2d8 for 4d4 turns`: the Hit Dice that fall asleep, and for how long.
pub fn cast(
    game: &dyn Game,
    with: &str,
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    let (dice, length) = with.split_once(" for ").unwrap_or((with, ""));
    let hit_dice = effects::roll(dice, scene.sheet(cast.by)?, "Hit Dice", ctx)?;
    ctx.verdict(Tone::Good, &format!("{}: {hit_dice} HD", cast.name));
    let wake = lull(scene, &cast.targets, hit_dice, ctx)?;
    let running = scene.timers.len();
    effects::apply(game, scene, &split_effects(&format!("{{timer {length}}}")).1, cast, ctx)?;
    if let Some(timer) = scene.timers.get_mut(running) {
        timer.then = wake;
    }
    Ok(())
}

/// Puts so many Hit Dice to sleep, weakest first, and gives the action that wakes them.
fn lull(
    scene: &mut Scene,
    marked: &[&str],
    mut hit_dice: i64,
    ctx: &mut Context,
) -> Played<Option<Action>> {
    let mut open = weakest_first(scene, marked, (4, 1))?;
    open.retain(|(_, id)| scene.sheet(id).is_ok_and(|sheet| !wounds::is_down(sheet)));
    let mut sleepers = Vec::new();
    for (strength, id) in open {
        hit_dice -= strength.0.max(1);
        // One of 4+1 HD takes the whole spell, whatever was rolled.
        let resists = if strength == (4, 1) { !sleepers.is_empty() } else { hit_dice < 0 };
        if resists {
            break;
        }
        scene.sheet_mut(id)?.set_condition(ASLEEP, true);
        sleepers.push(id);
    }
    if !sleepers.is_empty() {
        ctx.say(&format!("Asleep: {}.", aim::names(scene, &sleepers)?.join(", ")));
    }
    aim::say_spared(scene, marked, &sleepers, ctx)?;
    Ok((!sleepers.is_empty()).then(|| Play::Wake { sleepers: super::owned(&sleepers) }.action()))
}

pub fn wake(scene: &mut Scene, sleepers: &[String], ctx: &mut Context) -> Played {
    for sheet in &mut scene.sheets {
        if sleepers.contains(&sheet.id) && sheet.is(ASLEEP) {
            sheet.set_condition(ASLEEP, false);
            ctx.say(&format!("{} wakes.", sheet.name));
        }
    }
    Ok(())
}
