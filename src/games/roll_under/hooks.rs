//! What effects ask of both games: healing, saves, the fate of the fallen and shared rules.

use super::roll::{Purpose, Stance, Test};
use super::{Engine, HP, combat, has_fallen};
use crate::content::reader::split_effects;
use crate::mechanics::effects::{self, Cast};
use crate::rules::{Action, Context, DEAD, Played, Scene, Sheet, Tone, refuse};

pub fn heal(
    engine: &dyn Engine,
    sheet: &mut Sheet,
    score: Option<&str>,
    amount: i64,
    ctx: &mut Context,
) -> Played {
    let score = score.unwrap_or(HP);
    if score == HP && has_fallen(sheet) {
        let label = format!("{}: roll {}", sheet.name, engine.terms().fallen);
        ctx.offer(&label, Action::by(sheet, "fallen"));
    }
    ctx.shift_named(sheet, score, amount);
    Ok(())
}

/// Foes have nothing to test, so for them the table decides.
pub fn save(
    engine: &dyn Engine,
    sheet: &mut Sheet,
    ability: &str,
    ctx: &mut Context,
) -> Played<bool> {
    if !sheet.scores.has(ability) {
        return ctx.confirm(&format!("{} has no {ability} to test. Do they resist?", sheet.name));
    }
    Ok(Test::new(ability, Purpose::Plain).roll(engine, sheet, Stance::default(), ctx)?.passed())
}

/// Plays a row of the table for those at 0 HP.
pub fn fate(
    engine: &dyn Engine,
    scene: &mut Scene,
    who: &str,
    row: &str,
    ctx: &mut Context,
) -> Played {
    let (table, prose) = (engine.terms().fallen, split_effects(row).0);
    ctx.say(prose);
    let mut effects = effects::of_row(table, row, ctx.rules);
    if effects.is_empty() {
        let prompt = format!("“{prose}” has no effects in braces. What becomes of them?");
        let dies = ctx.choose(&prompt, &["They live, with d4 HP", "They die"])? == 1;
        effects = split_effects(if dies { "{gain Dead}" } else { "{HP + d4}" }).1;
    }
    effects::apply(
        engine,
        scene,
        &effects,
        &Cast { by: who, name: table, ..Cast::default() },
        ctx,
    )?;
    announce(row, ctx);
    Ok(())
}

/// Makes the name of a row written `Name: what happens` the verdict.
pub fn announce(row: &str, ctx: &mut Context) {
    ctx.verdict(Tone::Bad, split_effects(row).0.split(':').next().unwrap_or_default());
}

/// One who rests at 0 HP is safe at last, and rolls for it first. Gives whether they then rest.
pub fn come_round(
    engine: &dyn Engine,
    scene: &mut Scene,
    who: &str,
    ctx: &mut Context,
) -> Played<bool> {
    let hero = scene.sheet(who)?;
    if !has_fallen(hero) {
        return Ok(true);
    }
    engine.apply(scene, &Action::by(hero, "fallen"), ctx)?;
    Ok(!scene.sheet(who)?.is(DEAD))
}

/// `rule Roll d4 facts` and `rule Steal d6`.
pub fn own_effect(
    engine: &dyn Engine,
    name: &str,
    with: &str,
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    match name {
        "Roll" => {
            let (dice, what) = with.split_once(' ').unwrap_or((with, ""));
            let total = effects::roll(dice, scene.sheet(cast.by)?, what, ctx)?;
            ctx.say(&(format!("{total} {what}").trim_end().to_owned() + "."));
        }
        "Steal" => {
            let amount = effects::roll(with, scene.sheet(cast.by)?, "damage", ctx)?.max(0);
            for id in &cast.targets {
                combat::wound(engine, scene.sheet_mut(id)?, amount, false, ctx);
            }
            ctx.shift_named(scene.sheet_mut(cast.by)?, HP, amount);
            ctx.verdict(Tone::Good, &format!("Steals {amount} HP"));
        }
        _ => return refuse(&format!("This game has no rule called “{name}”.")),
    }
    Ok(())
}
