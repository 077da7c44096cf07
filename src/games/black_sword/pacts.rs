//! Demons, spirits, sorcery, faerie ties, twisted science and runic weapons.

use super::roll::{Edge, Outcome, Purpose, Stance, Test};
use super::{COINS, SPELLS, gear, holds, pick, rows};
use crate::rules::{Context, Item, Played, Rulebook, Sheet, Tone, kit};

pub const DEMONS: &str = "Demons";
pub const SPIRITS: &str = "Spirits";
pub const FAERIE: &str = "Faerie ties";
pub const POINTS: &str = "Invention points";
pub const RESTS_OWED: &str = "Long rests until Doom returns";
pub const BARRED: &str = "Barred";
pub const ALLIED: &str = "Allied";
pub const OMEN: &str = "Runic omen";
pub const HUNGRY: &str = "The weapon will kill a Helpless wielder.";
const MARVELS: &str = "Marvels";
const SCIENCE: &str = "Twisted science";
const COINS_A_POINT: i64 = 20;

/// Who starts with how many of what.
const GRANTS: [(&str, usize, &str); 6] = [
    ("Warlock", 2, DEMONS),
    ("Shaman", 2, SPIRITS),
    ("Forbidden knowledge", 4, SPELLS),
    ("Changeling", 2, FAERIE),
    ("Silversmith sorcerer", 2, SPELLS),
    ("Inventor", 2, MARVELS),
];

/// A background or faerie tie, followed by whatever it brings.
pub fn with_grants(hero: &Sheet, source: Item, ctx: &mut Context) -> Played<Vec<Item>> {
    let mut items = vec![source];
    for (name, count, table) in GRANTS {
        if items.iter().any(|item| gear::is(item, name, ctx.rules)) {
            let mut taken = rows(&[table], ctx.rules);
            taken.retain(|line| holds(hero, line) || items.iter().any(|item| item.line == *line));
            for _ in 0..count {
                let line = ctx.table_except(table, &taken)?;
                items.push(Item::new(&line).listed(if table == MARVELS { "" } else { table }));
                taken.push(line);
            }
        }
    }
    Ok(items)
}

/// Rolls on a d6 table of mishaps, where Advantage keeps the lower die.
pub fn mishap(name: &str, sides: i64, advantage: bool, ctx: &mut Context) -> Played<String> {
    let table = ctx.rules.table(name).filter(|table| table.dice == "d6");
    let Some(table) = table else {
        return ctx.table(name);
    };
    let total = ctx.roll(&Edge { up: advantage, down: false }.dice(sides, true), name)?;
    ctx.expand(table.row(total).map_or("", |row| &row.text))
}

/// Asks for one of the items that fit, if any does.
pub fn choose_item<'a>(
    hero: &'a mut Sheet,
    fits: &dyn Fn(&Item) -> bool,
    ctx: &mut Context,
) -> Played<Option<&'a mut Item>> {
    let items: Vec<_> = hero.items.iter_mut().filter(|item| fits(item)).collect();
    if items.is_empty() {
        return Ok(None);
    }
    let names = items.iter().map(|item| item.name().to_owned()).collect();
    Ok(items.into_iter().nth(ctx.choose_from("Which one?", names)?))
}

pub fn learn(hero: &mut Sheet, list: &str, ctx: &mut Context) -> Played {
    let item = pick(hero, list, rows(&[list], ctx.rules), ctx)?.listed(list);
    ctx.title_for(hero, item.name(), list);
    if list == SPELLS {
        if hero.list(SPELLS).len() as i64 >= hero.scores.get("INT") {
            ctx.say("By the rules nobody knows more spells than their INT.");
        }
        let outcome = Test::new("INT", Purpose::Plain).roll(hero, &Stance::default(), ctx)?;
        if !outcome.passed() {
            let never = outcome == Outcome::Fumbled;
            ctx.say(if never {
                "You can never learn it."
            } else {
                "You must find another source for it."
            });
            return Ok(());
        }
    }
    ctx.say(&format!("{} is yours.", item.name()));
    let items = with_grants(hero, item, ctx)?;
    hero.items.extend(items);
    Ok(())
}

fn cost(marvel: &Item, rules: Rulebook) -> i64 {
    gear::number(marvel, "Marvel", rules).unwrap_or(0).clamp(0, 99)
}

pub fn new_week(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "a week's upkeep", SCIENCE);
    let upkeep =
        gear::sound(hero, ctx.rules).iter().map(|(_, item)| cost(item, ctx.rules)).sum::<i64>() / 2;
    let points = (hero.scores.get("INT") - upkeep).max(0);
    hero.scores.set(POINTS, points);
    ctx.verdict(Tone::Plain, &kit::count(points, "invention point"));
    ctx.say(&format!("INT {} − {upkeep} for upkeep.", hero.scores.get("INT")));
    pay(hero, upkeep, ctx);
    Ok(())
}

pub fn build(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let marvel = pick(hero, "Build what?", rows(&[MARVELS], ctx.rules), ctx)?;
    ctx.title_for(hero, marvel.name(), SCIENCE);
    let cost = cost(&marvel, ctx.rules);
    if cost > hero.scores.get(POINTS) {
        ctx.say("By the rules this needed more invention points.");
    }
    ctx.shift(hero, POINTS, -cost);
    pay(hero, cost, ctx);
    hero.items.push(marvel);
    Ok(())
}

fn pay(hero: &mut Sheet, points: i64, ctx: &mut Context) {
    let price = points * COINS_A_POINT;
    if price > hero.scores.get(COINS) {
        ctx.say(&format!("The materials cost {price} coins, more than you have."));
    }
    ctx.shift(hero, COINS, -price);
}

pub fn runic_weapon(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let line = "[[Runic names]] (melee, runic, deals [[Runic tempers]], INT [[Attribute scores]]. [[Runic kills]])";
    let weapon = Item::new(&ctx.expand(line)?);
    ctx.title_for(hero, "a runic weapon", "Runic weapons");
    ctx.verdict(Tone::Plain, weapon.name());
    hero.items.push(weapon);
    Ok(())
}

/// The runic weapons' secret tests as a session starts.
pub fn stir(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let mut omen = None;
    for (_, item) in gear::weapons(hero, ctx.rules) {
        if let Some(int) = gear::number(item, "Mind", ctx.rules) {
            let hungry =
                ctx.secretly(|ctx| ctx.roll("d20", item.name()))? < int || omen == Some(HUNGRY);
            omen = Some(if hungry { HUNGRY } else { "The weapon sleeps." });
        }
    }
    hero.remove_fact(OMEN);
    if let Some(omen) = omen {
        hero.set_fact(OMEN, omen);
        hero.set_secret(OMEN, true);
        ctx.whisper(omen);
    }
    Ok(())
}
