//! Between fights: rests, sessions, upkeep, stories and levels.

use super::roll::DOOM;
use super::strike::RIDDLE;
use super::verbs::Play;
use super::wounds::{IMPAIRED, INJURED, RAGING};
use super::{
    ABILITIES, COINS, GIFTS, HP, RESTED, TOP_LEVEL, gear, knows, level, pacts, pick, rows,
};
use crate::mechanics::{growth, inventory};
use crate::rules::{Context, Item, Played, Sheet, Verb};

pub const STORIES: &str = "Stories";

fn restore(hero: &mut Sheet, score: &str, ctx: &mut Context) {
    ctx.shift(hero, score, (hero.scores.max(score) - hero.scores.get(score)).max(0));
}

pub fn short_rest(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "short rest", "Rests");
    if hero.is(RESTED) {
        ctx.say("The rules allow only one short rest a day.");
    }
    hero.set_condition(RESTED, true);
    ctx.shift(hero, HP, hero.scores.get("CON").max(0) / 2);
    if knows(hero, "Meditation", ctx.rules) {
        restore(hero, DOOM, ctx);
    }
    Ok(())
}

pub fn long_rest(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "long rest", "Rests");
    restore(hero, HP, ctx);
    if hero.scores.get(pacts::RESTS_OWED) > 1 {
        ctx.shift(hero, pacts::RESTS_OWED, -1);
    } else {
        hero.scores.remove(pacts::RESTS_OWED);
        restore(hero, DOOM, ctx);
    }
    for item in
        hero.items.iter_mut().filter(|item| !gear::has(item, inventory::EACH_SESSION, ctx.rules))
    {
        item.marks.remove(inventory::USED);
        item.marks.remove(pacts::BARRED);
    }
    for condition in [RESTED, RAGING] {
        hero.set_condition(condition, false);
    }
    Ok(())
}

pub fn new_session(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "new session", "Rests");
    ctx.say("Injuries fade, and what can be used once a session is ready again.");
    inventory::refresh(hero, inventory::EACH_SESSION, ctx.rules);
    for condition in [IMPAIRED, INJURED] {
        hero.set_condition(condition, false);
    }
    pacts::stir(hero, ctx)
}

pub fn upkeep(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "upkeep", "Gear");
    let due = hero.scores.get("CON").max(0);
    if hero.scores.get(COINS) < due {
        ctx.say(&format!("Upkeep is {due} coins, which is too many: take a job or a loan."));
    } else {
        ctx.shift(hero, COINS, -due);
    }
    Ok(())
}

pub fn story(hero: &mut Sheet, name: &str, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "a story to tell", STORIES);
    let name = Some(name.trim()).filter(|name| !name.is_empty());
    hero.items.push(Item::new(name.unwrap_or("An untold tale")).listed(STORIES));
    ctx.shift(hero, STORIES, 1);
    if hero.scores.get(STORIES) >= level(hero) && level(hero) < TOP_LEVEL {
        ctx.offer(&format!("Reach level {}", level(hero) + 1), Play::LevelUp.by(hero));
    }
    Ok(())
}

pub fn level_up(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "new level", STORIES);
    let (from, to) = (level(hero), growth::next_level(hero, Some(TOP_LEVEL), None, ctx)?);
    if hero.scores.get(STORIES) < from {
        ctx.say("By the rules this needed more stories.");
    }
    if !ctx.rules.on("running-stories") {
        hero.scores.shift(STORIES, -from);
    }
    match to {
        TOP_LEVEL => {
            hero.scores.fill(DOOM, 8);
            ctx.say("Doom is now Ud8.");
            return Ok(());
        }
        2 | 6 => raise(hero, 1, ctx)?,
        4 | 8 => raise(hero, 2, ctx)?,
        _ => gift(hero, ctx)?,
    }
    growth::grow(hero, HP, 1, ctx);
    Ok(())
}

fn raise(hero: &mut Sheet, count: usize, ctx: &mut Context) -> Played {
    let mut open: Vec<_> =
        ABILITIES.into_iter().filter(|name| hero.scores.get(name) < 18).collect();
    for _ in 0..count.min(open.len()) {
        let options = open.iter().map(|name| format!("{name} {}", hero.scores.get(name)));
        let ability = open.remove(ctx.choose_from("Raise which attribute?", options.collect())?);
        ctx.shift(hero, ability, 1);
    }
    Ok(())
}

/// The gifts that their level has earned and that are not on the sheet.
pub fn gifts_due(hero: &Sheet) -> i64 {
    (level(hero).min(TOP_LEVEL) - 1) / 2 - hero.list(GIFTS).len() as i64
}

pub fn new_gift(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "a gift", GIFTS);
    if gifts_due(hero) <= 0 {
        ctx.say("By the rules gifts come only at levels 3, 5, 7 and 9.");
    }
    gift(hero, ctx)
}

fn gift(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let gifts = rows(&["Gifts of Balance", "Gifts of Chaos", "Gifts of Law"], ctx.rules);
    let gift = pick(hero, "Choose a gift.", gifts, ctx)?.listed(GIFTS);
    ctx.say(&format!("New gift: {}.", gift.name()));
    let rules = ctx.rules;
    let favoured = match gift.name() {
        RIDDLE => {
            pacts::choose_item(hero, &|item| gear::is_weapon(item, rules), ctx)?.zip(Some(RIDDLE))
        }
        "Spirit alliance" => pacts::choose_item(hero, &|item| item.list == pacts::SPIRITS, ctx)?
            .zip(Some(pacts::ALLIED)),
        _ => None,
    };
    if let Some((item, mark)) = favoured {
        item.marks.set(mark, 1);
    }
    hero.items.push(gift);
    Ok(())
}
