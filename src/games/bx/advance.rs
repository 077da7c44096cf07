//! Experience and levels.

use super::class;
use super::lookup::number;
use super::verbs::Play;
use crate::mechanics::growth;
use crate::rules::{Action, Context, Kind, Played, Rulebook, Scene, Sheet, Standing, Verb, refuse};

/// The XP that a level needs, if the class reaches it.
pub fn xp_for(sheet: &Sheet, level: i64, rules: Rulebook) -> Option<i64> {
    let reachable = level <= class::top_level(sheet, rules);
    reachable.then(|| number(rules.cell(class::of(sheet), level, "XP")))
}

pub fn level_is_due(sheet: &Sheet, rules: Rulebook) -> bool {
    let next = xp_for(sheet, class::level(sheet) + 1, rules);
    next.is_some_and(|next| sheet.scores.get("XP") >= next)
}

/// The percentage that prime requisites add to an award.
pub fn prime_bonus(sheet: &Sheet, rules: Rulebook) -> i64 {
    let prime = class::field(sheet, "Prime", rules);
    let Some((first, second)) = prime.split_once(" and ") else {
        return class::by_ability(sheet, prime, "XP", rules);
    };
    let (first, second) = (sheet.scores.get(first), sheet.scores.get(second));
    match (class::of(sheet), first, second) {
        ("Elf", 16.., 13..) | ("Halfling", 13.., 13..) => 10,
        ("Elf", 13.., 13..) | ("Halfling", 13.., _) | ("Halfling", _, 13..) => 5,
        _ => 0,
    }
}

pub fn award(sheet: &mut Sheet, amount: i64, ctx: &mut Context) -> Played {
    if amount < 0 {
        return refuse("An award cannot be negative. Lower XP by hand instead.");
    }
    let (bonus, before) = (prime_bonus(sheet, ctx.rules), sheet.scores.get("XP"));
    let earned = before + amount * (100 + bonus) / 100;
    let too_far = xp_for(sheet, class::level(sheet) + 2, ctx.rules);
    let after = too_far.map_or(earned, |too_far| earned.min(too_far - 1).max(before));
    sheet.scores.set("XP", after);
    ctx.say(&format!("{}: {amount} at {bonus:+}%, XP {before} to {after}.", sheet.name));
    if after < earned {
        ctx.say("One award gives one level at most.");
    }
    if level_is_due(sheet, ctx.rules) {
        ctx.offer(&format!("Level up {}", sheet.name), Play::LevelUp.by(sheet));
    }
    Ok(())
}

/// Splits XP evenly among the living.
pub fn share(scene: &mut Scene, suggested: i64, ctx: &mut Context) -> Played {
    let earns = |sheet: &Sheet| {
        sheet.kind == Kind::Character
            && !class::is_monster(sheet)
            && super::wounds::standing(sheet) != Standing::Dead
    };
    let shares = scene.sheets.iter().filter(|sheet| earns(sheet)).count() as i64;
    if shares == 0 {
        return refuse("Nobody living is in the party to earn it.");
    }
    ctx.title("Experience", "Experience");
    let total = ctx.sum("How much XP in all, counting 1 for each gp recovered?", suggested)?;
    let mut earners = scene.sheets.iter_mut().filter(|sheet| earns(sheet));
    earners.try_for_each(|sheet| award(sheet, total / shares, ctx))
}

/// The hit points that one level brings.
pub fn roll_hp(sheet: &Sheet, level: i64, ctx: &mut Context) -> Played<i64> {
    if level > 9 {
        return Ok(number(class::field(sheet, "HP after level 9", ctx.rules)));
    }
    let sides = class::hit_die(sheet, ctx.rules);
    let spared = level == 1 && sides > 2 && ctx.rules.on("reroll-hp");
    let rolled = ctx.roll_except(&format!("d{sides}"), "HP", if spared { &[1, 2] } else { &[] })?;
    Ok((rolled + class::modifier(sheet, "CON", ctx.rules)).max(1))
}

pub fn level_up(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title(&sheet.name, "Experience");
    let (before, top) = (sheet.clone(), class::top_level(sheet, ctx.rules));
    let needed = xp_for(sheet, class::level(sheet) + 1, ctx.rules);
    let level = growth::next_level(sheet, Some(top), needed, ctx)?;
    growth::grow(sheet, "HP", roll_hp(sheet, level, ctx)?, ctx);
    super::wounds::settle(sheet, ctx.rules);
    move_ratings(sheet, &before, ctx);
    if !class::field(sheet, "Magic", ctx.rules).is_empty() {
        let route = format!("tool/{}/spells/{}", super::ID, sheet.id);
        ctx.offer("Choose spells", Action::go(&route));
    }
    Ok(())
}

/// Follows a change of level. A custom class keeps its own numbers, moved by the same steps.
pub fn move_ratings(sheet: &mut Sheet, before: &Sheet, ctx: &mut Context) {
    for name in class::ratings() {
        let step = class::tabled(sheet, name, ctx.rules) - class::tabled(before, name, ctx.rules);
        if sheet.scores.has(name) {
            sheet.scores.add(name, step);
        }
        if step != 0 {
            ctx.say(&format!("{name} {}.", class::rating(sheet, name, ctx.rules)));
        }
    }
}
