//! Armour, wounds, ongoing damage and being Helpless.

use super::gear::{self, ARMOUR};
use super::strike::{ENTANGLED, PINNED};
use super::verbs::Play;
use super::{BlackSword, HP, ONGOING, knows, level, pacts};
use crate::content::reader::split_effects;
use crate::mechanics::effects::{self, Cast};
use crate::mechanics::inventory::{USED, destroy};
use crate::mechanics::usage;
use crate::rules::{
    Context, DEAD, Item, Kind, Played, Rulebook, Scene, Sheet, Standing, Tone, Verb,
};

pub const RAGING: &str = "Raging";
pub const IMPAIRED: &str = "Impaired";
pub const INJURED: &str = "Injured";
/// Being at 0 HP, and the table that is rolled afterwards.
pub const HELPLESS: &str = "Helpless";
const LUCK: &str = "Survivor's luck";

pub fn standing(sheet: &Sheet) -> Standing {
    match (sheet.kind, sheet.scores.get(HP)) {
        _ if sheet.is(DEAD) => Standing::Dead,
        (Kind::Foe, ..=0) => Standing::Dead,
        (Kind::Character, ..=0) => Standing::Down(HELPLESS),
        _ => Standing::Up,
    }
}

pub fn is_down(sheet: &Sheet) -> bool {
    !standing(sheet).is_up()
}

/// Whether they are at 0 HP and have yet to roll for it.
pub fn is_helpless(sheet: &Sheet) -> bool {
    matches!(standing(sheet), Standing::Down(_))
}

pub fn armour(hero: &Sheet, rules: Rulebook) -> i64 {
    let gear = gear::sound(hero, rules);
    let best = gear.iter().filter_map(|(_, item)| gear::number(item, ARMOUR, rules)).max();
    let worked_out = match best {
        Some(worn) => worn + i64::from(knows(hero, "Trollish ruggedness", rules)),
        None => i64::from(knows(hero, "Armour of scars", rules)),
    };
    hero.derived(ARMOUR, worked_out).max(0)
}

/// What is left of a blow after armour. `fumbled` is a 20 on the defence roll.
fn absorb(sheet: &mut Sheet, damage: i64, fumbled: bool, ctx: &mut Context) -> i64 {
    let armour = armour(sheet, ctx.rules);
    let through = if fumbled { damage } else { (damage - armour).max(0) };
    if armour > 0 && fumbled {
        ctx.say("Armour is ignored.");
    } else if armour > 0 {
        ctx.say(&format!("{damage} − Armour {armour} = {through}."));
    }
    if sheet.is(RAGING) {
        ctx.say("Halved by rage.");
        return (through + 1) / 2;
    }
    through
}

/// Puts a blow through armour onto the sheet, and gives the HP lost.
pub fn wound(sheet: &mut Sheet, damage: i64, fumbled: bool, ctx: &mut Context) -> i64 {
    let (hp, rules) = (sheet.scores.get(HP), ctx.rules);
    let through = absorb(sheet, damage.max(0), fumbled, ctx);
    ctx.shift_named(sheet, HP, -through);
    if is_down(sheet) {
        let state = if sheet.kind == Kind::Foe { "down" } else { HELPLESS };
        ctx.say(&format!("{} is {state}.", sheet.name));
    }
    let lucky = sheet.items.iter().any(|item| gear::is(item, LUCK, rules) && !item.marks.has(USED));
    for (place, item) in gear::sound(sheet, rules) {
        let turns =
            (lucky && gear::is_weapon(item, rules)) || gear::is(item, "Prosthetic limb", rules);
        if damage > 0 && turns {
            ctx.offer(
                &format!("Lose {} instead", item.name()),
                Play::Sacrifice { place, hp }.by(sheet),
            );
        }
    }
    hp - sheet.scores.get(HP)
}

pub fn take_damage(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(sheet, "damage", ARMOUR);
    wound(sheet, ctx.number("How much damage, before armour?", 1)?, false, ctx);
    Ok(())
}

pub fn sacrifice(hero: &mut Sheet, place: usize, hp: i64, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "the blow is turned", "Defence");
    destroy(hero, place, ctx)?;
    if gear::is_weapon(hero.item(place)?, ctx.rules) {
        for gift in hero.items.iter_mut().filter(|item| gear::is(item, LUCK, ctx.rules)) {
            gift.marks.add(USED, 1);
        }
    }
    ctx.shift(hero, HP, hp - hero.scores.get(HP));
    Ok(())
}

pub fn heal(sheet: &mut Sheet, score: &str, amount: i64, ctx: &mut Context) {
    if score == HP && is_helpless(sheet) {
        let roll = Play::Helpless { surgeon: false }.by(sheet);
        ctx.offer(&format!("{}: roll {HELPLESS}", sheet.name), roll);
    }
    ctx.shift_named(sheet, score, amount);
}

pub fn ongoing(sides: i64) -> Item {
    Item::new(&format!("Wound (Ud{sides})")).listed(ONGOING)
}

pub fn afflict(hero: &mut Sheet, ctx: &mut Context) -> Played {
    let size = ctx.choose("How bad is it?", &["Ud4", "Ud6", "Ud8"])? as i64;
    hero.items.push(ongoing(4 + 2 * size));
    ctx.title_for(hero, ONGOING, ONGOING);
    ctx.say("Roll it each turn until it is depleted.");
    Ok(())
}

/// Rolls one source of ongoing damage, and drops it once it is depleted.
pub fn bleed(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    let sides = usage::die(sheet.item(place)?, ctx.rules).unwrap_or(4).max(4);
    ctx.hand_dice_to(sheet);
    let (damage, left) = usage::roll(sides, &format!("d{sides}"), ONGOING, ctx)?;
    usage::set(sheet.item_mut(place)?, left);
    if left == 0 {
        sheet.take_item(place)?;
    }
    ctx.say(&format!("{}:", sheet.name));
    ctx.shift(sheet, HP, -damage);
    Ok(())
}

pub fn end_turn(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    for condition in [ENTANGLED, PINNED] {
        sheet.set_condition(condition, false);
    }
    for place in (0..sheet.items.len()).rev() {
        if sheet.item(place)?.list == ONGOING && sheet.scores.get(HP) > 0 {
            bleed(sheet, place, ctx)?;
        }
    }
    Ok(())
}

pub fn helpless(
    game: &BlackSword,
    scene: &mut Scene,
    who: &str,
    surgeon: bool,
    ctx: &mut Context,
) -> Played {
    let hero = scene.sheet_mut(who)?;
    ctx.title_for(hero, HELPLESS, HELPLESS);
    if hero.fact(pacts::OMEN) == pacts::HUNGRY {
        ctx.say("The runic weapon turns on its wielder.");
        ctx.verdict(Tone::Bad, "Killed");
        hero.set_condition(DEAD, true);
        return Ok(());
    }
    let sides = if surgeon { 4 } else { 6 };
    let row = pacts::mishap(HELPLESS, sides, knows(hero, "Will to live", ctx.rules), ctx)?;
    let (prose, mut effects) = (split_effects(&row).0, effects::of_row(HELPLESS, &row, ctx.rules));
    ctx.say(prose);
    if effects.is_empty() {
        let prompt = format!("“{prose}” has no effects in braces. What becomes of them?");
        let dies = ctx.choose(&prompt, &["They live, with d4 HP", "They die"])? == 1;
        effects = split_effects(if dies { "{gain Dead}" } else { "{HP + d4}" }).1;
    }
    effects::apply(
        game,
        scene,
        &effects,
        &Cast { by: who, name: HELPLESS, ..Cast::default() },
        ctx,
    )?;
    announce(&row, ctx);
    let hero = scene.sheet_mut(who)?;
    if !hero.is(DEAD) && knows(hero, "Tough as nails", ctx.rules) {
        ctx.say("Tough as nails:");
        ctx.shift(hero, HP, level(hero));
    }
    Ok(())
}

/// Makes the name of a row written `Name: what happens` the verdict.
pub fn announce(row: &str, ctx: &mut Context) {
    ctx.verdict(Tone::Bad, split_effects(row).0.split(':').next().unwrap_or_default());
}
