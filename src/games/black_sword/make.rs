//! Rolling a character, one part at a time.

use super::roll::DOOM;
use super::{ABILITIES, BACKGROUNDS, COINS, HP, ID, LEVEL, gear, holds, knows, pacts, rows};
use crate::content::{Row, Table};

use crate::rules::{Context, Item, Kind, Played, Rulebook, Sheet, edit};

pub const ORIGIN: &str = "Origin";
pub const ORIGINS: [&str; 3] = ["Barbarian", "Civilised", "Decadent"];
pub const ORIGIN_LISTS: [&str; 3] =
    ["Barbarian backgrounds", "Civilised backgrounds", "Decadent backgrounds"];
pub const PARTS: [&str; 15] = [
    "Name",
    "STR",
    "DEX",
    "CON",
    "INT",
    "WIS",
    "CHA",
    ORIGIN,
    "Born",
    "Background 1",
    "Background 2",
    "Background 3",
    "Weapon 1",
    "Weapon 2",
    "Speaks",
];
/// The parts from here on follow from the origin.
const AFTER_ORIGIN: usize = 8;

pub fn character(origin: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut hero = Sheet::new(ID, Kind::Character);
    hero.scores.set(LEVEL, 1);
    for label in PARTS.iter().take(AFTER_ORIGIN - 1) {
        roll_part(&mut hero, label, ctx)?;
    }
    let origin = if origin.is_empty() { ctx.table("Origins")? } else { origin.to_owned() };
    set_origin(&mut hero, &origin, ctx)?;
    hero.scores.fill(DOOM, 6);
    hero.items.push(Item::new("Clothes"));
    Ok(hero)
}

fn set_origin(hero: &mut Sheet, origin: &str, ctx: &mut Context) -> Played {
    hero.set_fact(ORIGIN, origin);
    hero.remove_fact("Speaks");
    hero.scores.set(COINS, 25 << origin_place(hero));
    for label in PARTS.iter().skip(AFTER_ORIGIN) {
        replace(hero, label, Vec::new(), ctx.rules);
    }
    PARTS.iter().skip(AFTER_ORIGIN).try_for_each(|label| roll_part(hero, label, ctx))
}

/// An origin of the player's own invention uses the Civilised lists.
fn origin_place(hero: &Sheet) -> usize {
    ORIGINS.iter().position(|origin| origin.eq_ignore_ascii_case(hero.fact(ORIGIN))).unwrap_or(1)
}

fn bonus(hero: &Sheet, ability: &str, rules: Rulebook) -> i64 {
    let raises = |item: &Item| {
        let reading = rules.read(item);
        reading.value.all("Raises").any(|raise| raise.scores.iter().any(|score| score == ability))
    };
    hero.list(BACKGROUNDS).iter().filter(|(_, item)| raises(item)).count() as i64
}

/// Swaps a part's items, and with them what backgrounds add to attributes and so to HP.
fn replace(hero: &mut Sheet, label: &str, items: Vec<Item>, rules: Rulebook) {
    let before = ABILITIES.map(|ability| bonus(hero, ability, rules));
    hero.replace_part(label, items);
    for (ability, before) in ABILITIES.into_iter().zip(before) {
        set_ability(hero, ability, hero.scores.get(ability) - before + bonus(hero, ability, rules));
    }
}

fn set_ability(hero: &mut Sheet, ability: &str, score: i64) {
    if ability == "CON" {
        let change = score - hero.scores.get(ability);
        hero.scores.set_max(HP, hero.scores.max(HP) + change);
        hero.scores.shift(HP, change);
    }
    hero.scores.set(ability, score);
}

/// Rolls or picks a part again, and names the other scores that it moves. One who picks may be
/// copying a sheet whose scores already count it, and so is asked first.
pub fn change_part(hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    let before = hero.scores.clone();
    roll_part(hero, label, ctx)?;
    let mut moved = before.0;
    moved.retain(|old| {
        old.name != label && hero.scores.max(&old.name) != old.max.unwrap_or(old.now)
    });
    if moved.is_empty() {
        return Ok(());
    }
    let told = moved.iter().map(|old| {
        format!("{} {} to {}", old.name, old.max.unwrap_or(old.now), hero.scores.max(&old.name))
    });
    let told = told.collect::<Vec<_>>().join(", ");
    let options = ["Change my scores", "Keep my scores"];
    if ctx.is_picking() && ctx.choose(&format!("By the rules this takes {told}."), &options)? == 1 {
        for score in &mut hero.scores.0 {
            if let Some(old) = moved.iter().find(|old| old.name == score.name) {
                score.clone_from(old);
            }
        }
    } else {
        ctx.say(&format!("{told}."));
    }
    Ok(())
}

fn roll_part(hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    let (place, any) = (origin_place(hero), ["Background 3", "Weapon 2"].contains(&label));
    let origin = ORIGINS[place];
    match label.split(' ').next().unwrap_or_default() {
        "Name" => hero.name = ctx.table("Names")?,
        ORIGIN => set_origin(hero, &ctx.table("Origins")?, ctx)?,
        "Born" => hero.set_fact(label, &ctx.table(&format!("{origin} birthplaces"))?),
        "Speaks" => {
            let count = if knows(hero, "Diplomat", ctx.rules) { 3 } else { 1 };
            hero.set_fact(label, &ctx.expand(&format!("Thyrenian, [[{count} x Languages]]"))?);
        }
        "Weapon" => {
            let origin = if any { ctx.table("Origins")? } else { origin.to_owned() };
            let known =
                ORIGINS.into_iter().find(|known| *known == origin).unwrap_or(ORIGINS[place]);
            let weapon = Item::new(&ctx.table(&format!("{known} weapons"))?);
            hero.replace_part(
                label,
                (weapon.line != "None").then_some(weapon).into_iter().collect(),
            );
        }
        "Background" => {
            let was_diplomat = knows(hero, "Diplomat", ctx.rules);
            replace(hero, label, Vec::new(), ctx.rules);
            let rules = ctx.rules;
            let unique = |item: &Item| gear::has(item, "Unique", rules);
            let has_unique = hero.list(BACKGROUNDS).iter().any(|(_, item)| unique(item));
            let mut open =
                rows(if any { &ORIGIN_LISTS } else { &ORIGIN_LISTS[place..=place] }, ctx.rules);
            open.retain(|line| {
                !(holds(hero, line) || (has_unique && unique(&Item::new(line).listed(BACKGROUNDS))))
            });
            let background = draw(label, open, ctx)?.listed(BACKGROUNDS);
            let items = pacts::with_grants(hero, background, ctx)?;
            replace(hero, label, items, ctx.rules);
            if was_diplomat != knows(hero, "Diplomat", ctx.rules) && !hero.fact("Speaks").is_empty()
            {
                roll_part(hero, "Speaks", ctx)?;
            }
        }
        _ => {
            let score = edit::typed_number(&ctx.table("Attribute scores")?)?;
            let bonus = bonus(hero, label, ctx.rules);
            if bonus > 0 {
                ctx.say(&format!("{score}, and {bonus} more from backgrounds."));
            }
            set_ability(hero, label, score + bonus);
        }
    }
    Ok(())
}

/// Rolls evenly among `lines`, as a table, so that the result can be picked instead.
fn draw(name: &str, lines: Vec<String>, ctx: &mut Context) -> Played<Item> {
    let dice = format!("1d{}", lines.len());
    let rows = (1..).zip(lines).map(|(from, text)| Row { from, to: from, text }).collect();
    let table = Table { name: name.to_owned(), dice, rows, ..Table::default() };
    Ok(Item::new(&ctx.row_of(&table, &[])?.text))
}
