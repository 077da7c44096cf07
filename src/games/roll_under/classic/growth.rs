//! Rolling a character, resting and gaining levels.

use super::super::{ABILITIES, COINS, HP, LEVEL, RESTED, SPELLS, TOP_LEVEL, draw};
use super::{AP, CLASS, ID, class, derived, fight, magic};
use crate::mechanics::{growth, inventory, shop};
use crate::rules::{Action, Context, Kind, Played, Sheet};

/// In the order of the stats that suit them.
pub const CLASSES: [&str; 4] = ["Warrior", "Thief", "Cleric", "Conjurer"];
const SUITS: [&str; 4] = ["STR", "DEX", "WIS", "INT"];
pub const PARTS: [&str; 12] =
    ["Name", "STR", "DEX", "CON", "INT", "WIS", "CHA", CLASS, HP, "Weapon", SPELLS, GEAR];
/// The parts after this one follow from the class.
const CLASS_PART: usize = 7;
const GEAR: &str = "Gear";

pub fn character(way: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut hero = Sheet::new(ID, Kind::Character);
    hero.scores.set(LEVEL, 1);
    for label in PARTS.iter().take(CLASS_PART) {
        roll_part(&mut hero, label, ctx)?;
    }
    let best = CLASSES.into_iter().zip(SUITS).rev().max_by_key(|(_, stat)| hero.scores.get(stat));
    set_class(&mut hero, best.filter(|_| way.is_empty()).map_or(way, |best| best.0), ctx)?;
    Ok(hero)
}

fn set_class(hero: &mut Sheet, name: &str, ctx: &mut Context) -> Played {
    hero.set_fact(CLASS, name);
    hero.replace_part(CLASS, class::brings(name, ctx.rules));
    PARTS.iter().skip(CLASS_PART + 1).try_for_each(|label| roll_part(hero, label, ctx))
}

pub fn roll_part(hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    match label {
        "Name" => hero.name = ctx.table("Names")?,
        GEAR => outfit(hero, ctx)?,
        CLASS => set_class(hero, draw(CLASS, CLASSES.map(str::to_owned).into(), ctx)?.name(), ctx)?,
        HP => hero.scores.fill(HP, ctx.roll(class(hero, "Starting HP", ctx.rules), HP)?),
        "Weapon" => {
            let weapons = class(hero, "Starts with one of", ctx.rules).split("; ");
            hero.replace_part(label, vec![draw(label, weapons.map(str::to_owned).collect(), ctx)?]);
        }
        SPELLS => {
            let (mut open, mut spells) = (magic::spells(hero, 1..=2, ctx.rules), Vec::new());
            let count =
                if open.is_empty() { 0 } else { ctx.roll(class(hero, SPELLS, ctx.rules), SPELLS)? };
            for _ in 0..count.min(open.len() as i64) {
                // The first is of level 1, so that the first slot has a use.
                let offered = if spells.is_empty() {
                    magic::spells(hero, 1..=1, ctx.rules)
                } else {
                    open.clone()
                };
                let spell = draw("Spell", offered, ctx)?.listed(SPELLS);
                open.retain(|line| *line != spell.line);
                spells.push(spell);
            }
            hero.replace_part(label, spells);
        }
        _ => {
            let gifted =
                ABILITIES.windows(2).any(|pair| pair[1] == label && hero.scores.get(pair[0]) >= 15);
            hero.scores.set(label, ctx.roll(if gifted { "2d6+2" } else { "3d6" }, label)?);
        }
    }
    Ok(())
}

/// Rolls coins and works down the class's kit, taking the first choice that it can afford and carry.
fn outfit(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let (coins, rules) = (ctx.roll("3d6×10", COINS)?, ctx.rules);
    let fits =
        |laden: &Sheet| matches!(derived::load(laden, rules), (items, most) if items <= most);
    shop::outfit(hero, class(hero, "Buys", rules), coins, COINS, &fits, rules);
    Ok(())
}

/// An hour's rest, or a night's sleep, which is a rest and then a new day.
pub fn rest(hero: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
    ctx.title_for(hero, &action.verb, "Rests");
    hero.scores.set(AP, hero.scores.max(AP));
    ctx.say("Armour points are back.");
    if hero.is(RESTED) {
        ctx.say("Rest heals only once a day.");
    } else if hero.scores.get(HP) < hero.scores.max(HP) {
        let rolled = ctx.roll(class(hero, "Hit Die", ctx.rules), "Hit Die")?;
        ctx.shift(hero, HP, rolled);
        hero.set_condition(RESTED, true);
    }
    hero.set_condition(fight::FAT_HEAD, false);
    inventory::refresh(hero, inventory::HOURLY, ctx.rules);
    if action.verb == "sleep" {
        for slots in
            hero.scores.0.iter_mut().filter(|score| magic::SLOTS.contains(&score.name.as_str()))
        {
            slots.now = slots.max.unwrap_or(slots.now);
        }
        hero.set_condition(RESTED, false);
        fight::mend(hero);
        inventory::refresh(hero, inventory::DAILY, ctx.rules);
        ctx.say("A new day, with any spell slots full.");
    }
    Ok(())
}

pub fn level_up(hero: &mut Sheet, _action: &Action, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "new level", "Levels");
    growth::next_level(hero, Some(TOP_LEVEL), None, ctx)?;
    let favoured: Vec<_> = class(hero, "Rolls twice for", ctx.rules).split(" or ").collect();
    let twice = favoured[ctx.choose("Roll twice for which stat?", &favoured)?];
    growth::grow(hero, HP, ctx.roll(class(hero, "Hit Die", ctx.rules), HP)?, ctx);
    for stat in ABILITIES {
        growth::improve(hero, stat, if twice.contains(stat) { "2d20kh1" } else { "d20" }, ctx)?;
    }
    Ok(())
}
