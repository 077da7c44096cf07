//! Saves, damage and rests.

use super::gear::{Gear, Key, Loss};
use super::marks::*;
use super::words::{DEX, HP, STR};
use super::{items, scars};
use crate::engine::Hack;
use crate::engine::ruleset::OddRule;
use crate::mechanics::scope::Scope;
use crate::rules::{Context, Kind, Played, Rulebook, Sheet, Standing, Tone};

/// What damage did, mildest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Fate {
    Standing,
    Scarred,
    KnockedOut,
    Critical,
    Dead,
}

impl Fate {
    /// Sums up the result: the fate, or else the damage.
    pub fn announce(self, damage: i64, tone: Tone, ctx: &mut Context) {
        match self {
            Fate::Standing if damage <= 0 => ctx.verdict(Tone::Plain, "No damage"),
            Fate::Standing => ctx.verdict(Tone::Plain, &format!("{damage} damage")),
            Fate::Scarred => ctx.verdict(Tone::Warning, "Scarred"),
            Fate::KnockedOut => ctx.verdict(tone, KNOCKED_OUT),
            Fate::Critical => ctx.verdict(tone, CRITICAL),
            Fate::Dead => ctx.verdict(tone, DEAD),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    Attack,
    NonLethal,
    /// An attack whose wounds come off this ability, and not STR.
    Against(&'static str),
    /// A psychic power's cost, or a Scar's own damage, which leaves no Scar.
    Strain,
}

pub fn standing(game: &Hack, sheet: &Sheet) -> Standing {
    match Standing::by_conditions(sheet, &[CRITICAL, KNOCKED_OUT], &[ROUTED]) {
        _ if is_spent(sheet, STR) => Standing::Dead,
        fallen @ (Standing::Dead | Standing::Down(_)) => fallen,
        unhurt if !game.has(OddRule::Paralysis) => unhurt,
        _ if is_spent(sheet, DEX) => Standing::Down("Paralysed"),
        _ if is_spent(sheet, will(game, sheet)) && sheet.is(PERILS) => Standing::Down(PERILS),
        _ if is_spent(sheet, will(game, sheet)) => Standing::Down("Mind broken"),
        unhurt => unhurt,
    }
}

pub fn is_dead(sheet: &Sheet) -> bool {
    sheet.is(DEAD) || is_spent(sheet, STR)
}

pub fn is_spent(sheet: &Sheet, ability: &str) -> bool {
    sheet.scores.has(ability) && sheet.scores.get(ability) <= 0
}

pub fn is_down(game: &Hack, sheet: &Sheet) -> bool {
    !standing(game, sheet).is_up()
}

fn kill(sheet: &mut Sheet) {
    sheet.set_condition(DEAD, true);
    settle(sheet);
}

/// Drops the conditions that no longer mean anything.
pub fn settle(sheet: &mut Sheet) {
    if sheet.is(DEAD) {
        sheet.set_condition(CRITICAL, false);
        sheet.set_condition(KNOCKED_OUT, false);
    }
    if !sheet.is(CRITICAL) {
        sheet.set_condition(TENDED, false);
    }
}

/// Keeps STR and “Dead” in step, whichever of them a hand has changed.
pub fn edited(game: &Hack, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) {
    for score in [HP, STR, DEX, will(game, before)] {
        ctx.floor(sheet, score);
    }
    if before.is(DEAD) && !sheet.is(DEAD) && is_spent(sheet, STR) {
        sheet.scores.set(STR, 1);
        ctx.say("Alive again, with STR 1.");
    } else if is_spent(sheet, STR) {
        kill(sheet);
    } else if is_spent(before, STR) && sheet.is(DEAD) {
        sheet.set_condition(DEAD, false);
        ctx.say("No longer Dead.");
    }
}

/// The ability of mind and presence, which the games name differently.
pub fn will<'a>(game: &'a Hack, sheet: &Sheet) -> &'a str {
    let named = ["WIL", "CHA"].into_iter().find(|name| sheet.scores.has(name));
    named.or(game.abilities.last().map(String::as_str)).unwrap_or("WIL")
}

/// The highest d20 that passes: a 1 always does, and a 20 never.
pub fn save_target(score: i64) -> i64 {
    score.clamp(1, 19)
}

pub fn is_immune(sheet: &Sheet, ability: &str, rules: Rulebook) -> bool {
    sheet.items.iter().any(|item| Gear::of(item, rules).immune.iter().any(|own| own == ability))
}

fn shrugs_off(sheet: &Sheet, ability: &str, ctx: &mut Context) -> bool {
    let immune = is_immune(sheet, ability, ctx.rules);
    if immune {
        ctx.say(&format!("{} ignores anything that targets {ability}.", sheet.name));
    }
    immune
}

pub fn save(game: &Hack, sheet: &Sheet, ability: &str, ctx: &mut Context) -> Played<bool> {
    if shrugs_off(sheet, ability, ctx) {
        return Ok(true);
    }
    let noted = ctx.noted.clone();
    let roll =
        game.plan_save(ability, Scope { noted: Some(&noted), ..game.scope(sheet, ctx.rules) })?;
    ctx.hand_dice_to(sheet);
    let outcome = roll.throw(&format!("{ability} save"), ctx)?;
    let result = if outcome.passed == Some(true) { "passed" } else { "failed" };
    ctx.say(&format!(
        "{} {} against {ability} {}: {result}.",
        roll.dice, outcome.total, roll.target
    ));
    roll.reasons.iter().for_each(|reason| ctx.say(reason));
    Ok(outcome.passed == Some(true))
}

/// A save that is the whole of the result.
pub fn announce_save(game: &Hack, sheet: &Sheet, ability: &str, ctx: &mut Context) -> Played<bool> {
    let passed = save(game, sheet, ability, ctx)?;
    ctx.verdict(if passed { Tone::Good } else { Tone::Bad }, &game.verdicts[usize::from(!passed)]);
    Ok(passed)
}

/// Takes damage that Armour has already lessened. `working` starts the line.
pub fn wound(
    game: &Hack,
    sheet: &mut Sheet,
    damage: i64,
    cause: Cause,
    working: &str,
    ctx: &mut Context,
) -> Played<Fate> {
    if damage <= 0 {
        ctx.say(&format!("{working}: no damage."));
        return Ok(Fate::Standing);
    }
    let (overflow, was_up) = ((damage - sheet.scores.get(HP).max(0)).max(0), !is_down(game, sheet));
    let fate = injure(game, sheet, damage, cause, working, ctx)?;
    game.wounded(sheet, [damage, overflow], was_up && fate == Fate::Critical, ctx)?;
    Ok(fate)
}

fn injure(
    game: &Hack,
    sheet: &mut Sheet,
    damage: i64,
    cause: Cause,
    working: &str,
    ctx: &mut Context,
) -> Played<Fate> {
    let hp = sheet.scores.get(HP).max(0);
    let lost = sheet.scores.shift(HP, -damage);
    if damage <= hp {
        ctx.say(&format!("{working}: {lost}."));
        if damage < hp
            || cause == Cause::Strain
            || sheet.kind == Kind::Foe
            || !game.has(OddRule::Scars)
        {
            return Ok(Fate::Standing);
        }
        return scars::take(game, sheet, damage, ctx);
    }
    let ability = if let Cause::Against(ability) = cause { ability } else { STR };
    let strength = sheet.scores.get(ability);
    let spared = cause == Cause::NonLethal && damage - hp >= strength;
    let excess = if spared { (strength - 1).max(0) } else { damage - hp };
    ctx.say(&format!("{working}: {lost}, {}.", sheet.scores.shift(ability, -excess)));
    let (fate, condition) = if !spared && excess >= strength && ability == STR {
        (Fate::Dead, DEAD)
    } else if !spared && (!game.has(OddRule::CriticalDamage) || save(game, sheet, ability, ctx)?) {
        return Ok(Fate::Standing);
    } else if cause == Cause::NonLethal {
        (Fate::KnockedOut, KNOCKED_OUT)
    } else {
        (Fate::Critical, CRITICAL)
    };
    sheet.set_condition(condition, true);
    // A new wound needs new tending.
    sheet.set_condition(TENDED, false);
    settle(sheet);
    Ok(fate)
}

/// Takes damage less Armour, showing the sum.
pub fn hit(
    game: &Hack,
    sheet: &mut Sheet,
    damage: i64,
    armour: i64,
    cause: Cause,
    ctx: &mut Context,
) -> Played<Fate> {
    let through = (damage - armour).max(0);
    let sum = if armour > 0 { format!(" − Armour {armour} = {through}") } else { String::new() };
    let working = format!("{} takes {damage}{sum}", sheet.name);
    wound(game, sheet, through, cause, &working, ctx)
}

/// Damage that the player taps in.
pub fn take_damage(
    game: &Hack,
    sheet: &mut Sheet,
    damage: i64,
    armoured: bool,
    ctx: &mut Context,
) -> Played {
    let armour =
        if armoured { game.wards(sheet, ctx.rules).ask("What hit you?", ctx)? } else { 0 };
    hit(game, sheet, damage, armour, Cause::Attack, ctx)?.announce(damage - armour, Tone::Bad, ctx);
    Ok(())
}

/// Damage from an effect, which Armour lessens as it would a blow.
pub fn hurt(game: &Hack, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
    let cause = if game.is_in_aftermath.get() { Cause::Strain } else { Cause::Attack };
    let armour = game.wards(sheet, ctx.rules).ask(&format!("What hit {}?", sheet.name), ctx)?;
    hit(game, sheet, damage, armour, cause, ctx).map(drop)
}

/// Takes ability points directly.
pub fn drain(sheet: &mut Sheet, loss: &Loss, ctx: &mut Context) -> Played<Fate> {
    if shrugs_off(sheet, &loss.ability, ctx) {
        return Ok(Fate::Standing);
    }
    ctx.hand_dice_to(sheet);
    let amount = ctx.roll(&loss.dice, &format!("{} loss", loss.ability))?;
    let lost = sheet.scores.shift(&loss.ability, -amount);
    ctx.say(&format!("{} loses {amount}: {lost}.", sheet.name));
    if !is_spent(sheet, STR) {
        return Ok(Fate::Standing);
    }
    kill(sheet);
    Ok(Fate::Dead)
}

fn restore(sheet: &mut Sheet, score: &str, ctx: &mut Context) {
    let missing = sheet.scores.max(score) - sheet.scores.get(score);
    if missing > 0 {
        ctx.shift(sheet, score, missing);
    }
}

/// Powder is good for one fight.
pub fn end_fight(sheet: &mut Sheet, ctx: &mut Context) {
    for item in sheet.items.iter_mut().filter(|item| marked(item, ACTIVE)) {
        let gear = Gear::of(item, ctx.rules);
        if gear.lends.is_some() && gear.has(Key::OneUse) {
            items::spend(item, ctx);
        }
    }
}

pub fn rest(game: &Hack, sheet: &mut Sheet, full: bool, ctx: &mut Context) -> Played {
    end_fight(sheet, ctx);
    for item in &mut sheet.items {
        if [MISFIRED, UNLOADED, STALLED].iter().any(|mark| item.marks.has(mark)) {
            item.marks
                .0
                .retain(|mark| ![MISFIRED, UNLOADED, STALLED].contains(&mark.name.as_str()));
            ctx.say(&format!("{} is ready again.", item.name()));
        }
        if item.marks.get(HP) < item.marks.max(HP) {
            let healed = item.marks.shift(HP, item.marks.max(HP) - item.marks.get(HP));
            ctx.say(&format!("{}: {healed}.", item.name()));
        }
    }
    if sheet.is(DEPRIVED) && game.has(OddRule::Deprived) {
        ctx.verdict(Tone::Bad, DEPRIVED);
        ctx.say("The Deprived recover nothing by resting.");
        if sheet.is(CRITICAL) {
            sheet.set_condition(TENDED, true);
            ctx.say("Tended, they will live, but cannot act until they can truly rest.");
        }
        return Ok(());
    }
    for score in sheet
        .scores
        .clone()
        .0
        .iter()
        .filter(|score| full && !game.is_extra(&score.name) || score.name == HP)
    {
        restore(sheet, &score.name, ctx);
    }
    for condition in [CRITICAL, KNOCKED_OUT, ROUTED] {
        if sheet.is(condition) {
            sheet.set_condition(condition, false);
            ctx.say("Back on their feet.");
        }
    }
    ctx.verdict(Tone::Good, "Rested");
    Ok(())
}
