//! Using an item, talent or spell: its limit, usage die and stock, and then its effects.

use super::{BROKEN, ROLLS, SPENT, USE, USED, USED_UP};
use super::{in_stock, is_armed, is_used_up, left, limit, settle_item, stock};
use crate::content::capitalised;
use crate::content::reader::{Aim, Does, Effect, When};
use crate::mechanics::effects::{self, Cast};
use crate::mechanics::{slots, usage};
use crate::rules::edit::typed_number;
use crate::rules::{
    Context, Game, Given, Item, Played, Rulebook, Scene, Sheet, Tone, refuse, verbs,
};

verbs! {
    /// What can be done with an item in any game.
    pub enum Inventory {
        Use { place: usize } = "item.use",
        Left { place: usize, to: Given } = "edit.left",
        /// Makes it as its line has it again.
        Restock { place: usize } = "item.restock",
        Mend { place: usize } = "item.mend",
        /// Asks which of a pack's places it goes to. Their names are a line each.
        Move { place: usize, among: String } = "item.move",
    }
}

pub fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    verb: Inventory,
    ctx: &mut Context,
) -> Played {
    let sheet = scene.sheet_mut(who)?;
    ctx.title(&sheet.name, "");
    match verb {
        Inventory::Use { place } => use_item(game, scene, who, place, ctx)?,
        Inventory::Left { place, to } => set_left(sheet.item_mut(place)?, typed_number(&to)?, ctx),
        Inventory::Restock { place } => restock(sheet.item_mut(place)?, ctx),
        Inventory::Mend { place } => {
            let item = sheet.item_mut(place)?;
            item.marks.remove(BROKEN);
            ctx.say(&format!("{} is mended.", item.name()));
        }
        Inventory::Move { place, among } => slots::ask_move(sheet, place, &among, ctx)?,
    }
    game.settle(scene.sheet_mut(who)?, ctx.rules);
    Ok(())
}

pub fn restock(item: &mut Item, ctx: &mut Context) {
    [SPENT, USED, USED_UP].into_iter().for_each(|mark| item.marks.remove(mark));
    usage::restock(item);
    ctx.say(&match usage::full(item, ctx.rules) {
        Some(sides) => format!("{} is back to Ud{sides}.", item.name()),
        None => format!("{} is full again.", item.name()),
    });
}

fn set_left(item: &mut Item, left: i64, ctx: &mut Context) {
    let (gear, left) = (&ctx.rules.read(item).value, left.max(0));
    let (mark, full) = match (gear.count.filter(|_| item.list.is_empty()), limit(item, gear)) {
        (None, Some(limit)) => (USED, limit),
        (count, _) => (SPENT, count.unwrap_or(1)),
    };
    // More than it started with, as when arrows are picked up, is a spending below 0.
    item.marks.remove(mark);
    if left != full {
        item.marks.set(mark, full - left);
    }
    settle_item(item, ctx.rules);
    ctx.say(&format!(
        "{}: {left} left.",
        if gear.count.is_some() { capitalised(&gear.name) } else { item.name().to_owned() }
    ));
}

fn use_item(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    place: usize,
    ctx: &mut Context,
) -> Played {
    let sheet = scene.sheet_mut(who)?;
    let item = sheet.item(place)?.clone();
    let mut effects = begin(sheet, place, ctx)?;
    // Whatever else its line says, a weapon's dice are for attacks.
    if game.plays(&item, ctx.rules).weapon && ctx.rules.read(&item).value.effects.is_empty() {
        effects.clear();
    }
    let outcomes = item.marks.has(USED).then_some("again").into_iter().collect();
    let cast = Cast { by: who, name: item.name(), item: Some(place), outcomes, ..Cast::default() };
    effects::apply(game, scene, &effects, &cast, ctx)
}

/// All of using an item but its effects, which it gives to be played.
pub fn begin(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played<Vec<Effect>> {
    let item = sheet.item(place)?.clone();
    if is_used_up(&item, ctx.rules) {
        return refuse(&format!("{} is used up.", item.name()));
    }
    let gear = &ctx.rules.read(&item).value;
    let rule = if gear.has(usage::USAGE_DIE) { usage::USAGE_DICE } else { &item.list };
    ctx.title_for(sheet, item.name(), ctx.rules.book.section(rule).map_or("", |_| rule));
    ctx.verdict(Tone::Plain, if item.list.is_empty() { "Used" } else { item.name() });
    let mut effects = effects_of(&item, ctx.rules);
    effects.retain(|effect| effect.does != Does::Spend || effect.when != When::Always);
    // `on fail: spend a use` says that nothing else spends one.
    if !effects.iter().any(Effect::spends_own_use) {
        wear(sheet.item_mut(place)?, ctx)?;
    }
    let says_more = !ctx.rules.read(&item).unread.is_empty() || gear.has(USE) || gear.has(ROLLS);
    if says_more || !item.list.is_empty() && !gear.has(usage::USAGE_DIE) {
        describe(&item, ctx);
    }
    Ok(effects)
}

/// Its effects or, with none, those that its bare dice stand for.
pub fn effects_of(item: &Item, rules: Rulebook) -> Vec<Effect> {
    let gear = &rules.read(item).value;
    let effect = |aim, does| vec![Effect { when: When::Always, aim, does }];
    match (gear.damage(), gear.get(ROLLS).and_then(|rolls| rolls.dice())) {
        _ if !gear.effects.is_empty() => gear.effects.clone(),
        // A known talent that names dice, as Vicious does, is not a blow.
        _ if gear.entry.is_some() && !item.list.is_empty() => Vec::new(),
        (Some(dice), _) if !item.list.is_empty() || !is_armed(gear) => effect(
            Aim::Many(None),
            Does::Deal { amount: dice.to_string(), halved: false, times: None },
        ),
        (_, Some(dice)) => {
            effect(Aim::Actor, Does::Rule { name: "Roll".to_owned(), with: dice.to_string() })
        }
        _ => Vec::new(),
    }
}

/// Says what its line says, for whatever part of that the table plays.
pub fn describe(item: &Item, ctx: &mut Context) {
    let detail = item.detail();
    if !detail.is_empty() {
        ctx.say(&format!("{}.", capitalised(detail.trim_end_matches('.'))));
    }
}

/// Counts one use against an item's limit, usage die and stock.
pub fn wear(item: &mut Item, ctx: &mut Context) -> Played {
    let gear = &ctx.rules.read(item).value;
    if left(item, ctx.rules) == Some(0) {
        ctx.say("By the rules there is no use of this left.");
    }
    if !item.list.is_empty() || limit(item, gear).is_some() {
        item.marks.add(USED, 1);
    }
    let Some(sides) = usage::die(item, ctx.rules).filter(|&sides| sides > 0) else {
        if stock(item, gear).is_some() {
            take_stock(item, 1, ctx);
        }
        return Ok(());
    };
    let (_, after) = usage::roll(sides, &format!("d{sides}"), item.name(), ctx)?;
    usage::set(item, after);
    match after {
        0 => ctx.verdict(Tone::Bad, "Depleted"),
        _ => ctx.verdict(if after < sides { Tone::Bad } else { Tone::Good }, &format!("Ud{after}")),
    }
    next_of_bundle(item, ctx);
    Ok(())
}

/// Once one of a bundle is depleted, the next starts with a whole die.
fn next_of_bundle(item: &mut Item, ctx: &mut Context) {
    if usage::die(item, ctx.rules) == Some(0) && item.list.is_empty() {
        take_stock(item, 1, ctx);
        if !item.marks.has(USED_UP) {
            usage::restock(item);
        }
    }
}

/// Spends uses with no roll: of its limit, or steps of its usage die, or else of its stock.
pub fn spend(item: &mut Item, uses: i64, ctx: &mut Context) {
    let gear = &ctx.rules.read(item).value;
    if uses <= 0 {
        return;
    }
    if limit(item, gear).is_some() {
        item.marks.add(USED, uses);
        ctx.say(&format!("{}: {} left.", item.name(), left(item, ctx.rules).unwrap_or(0)));
    } else if let Some(mut sides) = usage::die(item, ctx.rules) {
        for _ in 0..uses {
            if sides <= 0 {
                break;
            }
            sides = usage::step_down(sides, item.name(), ctx);
        }
        usage::set(item, sides);
        next_of_bundle(item, ctx);
    } else if item.list.is_empty() {
        take_stock(item, uses, ctx);
    } else {
        item.marks.set(USED_UP, 1);
        ctx.say(&format!("{} is used up.", item.name()));
    }
}

fn take_stock(item: &mut Item, uses: i64, ctx: &mut Context) {
    let gear = &ctx.rules.read(item).value;
    item.marks.add(SPENT, uses.min(in_stock(item, gear).unwrap_or(1)));
    settle_item(item, ctx.rules);
    ctx.say(&match in_stock(item, gear) {
        Some(left @ 1..) => format!("{}: {left} left.", capitalised(&gear.name)),
        _ if gear.count > Some(1) => format!("{}: 0 left.", capitalised(&gear.name)),
        _ => format!("{} is used up.", item.name()),
    });
}

/// Breaks an item, which stays on the sheet to be mended.
pub fn destroy(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    let item = sheet.item_mut(place)?;
    item.marks.set(BROKEN, 1);
    ctx.say(&format!("{} breaks.", item.name()));
    Ok(())
}
