//! The rules that only this game's effects call on, such as `{rule Ongoing 6}`.

use super::pacts::{BARRED, RESTS_OWED, choose_item};
use super::roll::{self, Edge};
use super::wounds::{ongoing, wound};
use super::{HP, SPELLS, gear, pick, rows};
use crate::mechanics::effects::{self, Cast};
use crate::mechanics::inventory::{self, BROKEN};
use crate::mechanics::usage::USAGE_DIE;
use crate::rules::edit::typed_number;
use crate::rules::{Context, Item, Played, Scene, Sheet, Tone, no_such_rule};

pub fn play(name: &str, with: &str, cast: &Cast, scene: &mut Scene, ctx: &mut Context) -> Played {
    let hero = scene.sheet_mut(cast.by)?;
    match name {
        "Bar" | "Sever" => {
            if let Some(place) = cast.item {
                hero.item_mut(place)?.marks.set(if name == "Bar" { BARRED } else { BROKEN }, 1);
            }
        }
        "Silence" => {
            for spell in hero.items.iter_mut().filter(|item| item.list == SPELLS) {
                spell.marks.set(BARRED, 1);
            }
        }
        "Doom" => drop(roll::doom(hero, Edge::default(), ctx)?),
        "Owe" => hero.scores.set(RESTS_OWED, ctx.roll(with, "long rests")?),
        "Guard" => {
            let damage = ctx.number("How much damage was meant for them?", 4)?;
            wound(hero, (damage + 1) / 2, false, ctx);
        }
        "Brew" => brew(hero, ctx)?,
        "Refill" => refill(hero, ctx)?,
        "Pass" => {
            let wounds = (hero.scores.max(HP) - hero.scores.get(HP)).max(0);
            let passed = ctx.number("How many HP was the wound?", wounds)?.clamp(0, wounds);
            ctx.shift_named(hero, HP, passed);
            for id in &cast.targets {
                ctx.shift_named(scene.sheet_mut(id)?, HP, -passed);
            }
        }
        "Smash" => {
            for id in &cast.targets {
                smash(scene.sheet_mut(id)?, ctx)?;
            }
        }
        "Ongoing" => {
            let sides = typed_number(with)?;
            ctx.say(&format!("It deals Ud{sides} ongoing damage."));
            for id in &cast.targets {
                scene.sheet_mut(id)?.items.push(ongoing(sides));
            }
        }
        "Roll" => {
            let (dice, what) = with.split_once(' ').unwrap_or((with, ""));
            let total = effects::roll(dice, hero, what, ctx)?;
            ctx.say(&(format!("{total} {what}").trim_end().to_owned() + "."));
        }
        "Steal" => {
            let amount = effects::roll(with, hero, "damage", ctx)?.max(0);
            for id in &cast.targets {
                wound(scene.sheet_mut(id)?, amount, false, ctx);
            }
            ctx.shift_named(scene.sheet_mut(cast.by)?, HP, amount);
            ctx.verdict(Tone::Good, &format!("Steals {amount} HP"));
        }
        _ => return no_such_rule(name),
    }
    Ok(())
}

/// Breaks a random item.
fn smash(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let gear = gear::sound(sheet, ctx.rules);
    if gear.is_empty() {
        ctx.say(&format!("{} has nothing listed to break.", sheet.name));
        return Ok(());
    }
    let nth = ctx.roll(&format!("1d{}", gear.len()), "item")? as usize;
    let place = gear.get(nth.wrapping_sub(1)).map_or(usize::MAX, |&(place, _)| place);
    inventory::destroy(sheet, place, ctx)
}

fn brew(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let brew = pick(hero, "Brew what?", rows(&["Brews"], ctx.rules), ctx)?;
    let (doses, effects) = (ctx.roll("d6", "doses")?, brew.line.strip_prefix(brew.prose()));
    ctx.verdict(Tone::Good, &format!("{} × {doses}", brew.name()));
    let line = format!("{} (doses: {doses}. {})", brew.name(), brew.detail());
    hero.items.push(Item::new(&(line + effects.unwrap_or_default())));
    Ok(())
}

fn refill(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let worn = |item: &Item| item.list.is_empty() && item.marks.has(USAGE_DIE);
    if let Some(worn) = choose_item(hero, &worn, ctx)? {
        inventory::restock(worn, ctx);
    }
    Ok(())
}
