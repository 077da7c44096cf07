//! Using an item, talent or spell: its limit, usage die and stock, and then its effects.

use super::Engine;
use super::gear::{self, USED_UP};
use super::roll::{self, ADVANTAGE, DISADVANTAGE, Edge, Purpose, Stance, Test};
use crate::content::capitalised;
use crate::content::reader::{Aim, Does, Effect, Gear, When};
use crate::mechanics::effects::{self, Cast};
use crate::rules::items::SPENT;
use crate::rules::{Action, Context, Item, Played, Rulebook, Scene, Sheet, Tone};

/// Marks: uses since the last rest, and the usage die as it now stands.
pub const USED: &str = "Used";
pub const USAGE_DIE: &str = "Usage die";
/// The qualities that limit uses.
pub const HOURLY: &str = "Hourly";
pub const DAILY: &str = "Daily";
pub const EACH_SESSION: &str = "Each session";
const LIMITS: [&str; 4] = [HOURLY, DAILY, "Each rest", EACH_SESSION];
const SINGLE_USE: &str = "Single use";
const ROLLS: &str = "Rolls";

pub fn usage_die(item: &Item, rules: Rulebook) -> Option<i64> {
    let written = gear::number(item, USAGE_DIE, rules)?;
    Some(item.marks.find(USAGE_DIE).map_or(written, |mark| mark.now))
}

/// Whether its line gives it something to do, or to count, when it is used.
pub fn is_usable(gear: &Gear) -> bool {
    let qualities = ["Use", ROLLS, SINGLE_USE, USAGE_DIE].iter().chain(&LIMITS);
    !gear.effects.is_empty() || qualities.into_iter().any(|quality| gear.has(quality))
}

fn limit(gear: &Gear) -> Option<i64> {
    LIMITS.iter().find_map(|limit| gear.get(limit)).map(|limit| limit.number().unwrap_or(1))
}

/// A potion with nothing else to run down is drunk once.
fn stock(item: &Item, gear: &Gear) -> Option<i64> {
    let lasts = limit(gear).is_some() || gear.has(USAGE_DIE);
    let drunk = !lasts && gear.effects.iter().any(|effect| effect.does == Does::Spend);
    gear.count.or((drunk || gear.has(SINGLE_USE)).then_some(1)).filter(|_| item.list.is_empty())
}

/// What remains of its uses until a rest or a new session, or else of a stock with no count to show.
pub fn left(item: &Item, rules: Rulebook) -> Option<i64> {
    let gear = &rules.read(item).value;
    let uses = limit(gear).or(gear.count.filter(|_| !item.list.is_empty()));
    let uses = uses.map(|limit| limit - item.marks.get(USED));
    uses.or(stock(item, gear).map(|stock| stock - item.marks.get(SPENT)))
}

/// Keeps the Used up stamp in step with counts that were changed by hand.
pub fn tally(sheet: &mut Sheet, rules: Rulebook) {
    for item in sheet.items.iter_mut().filter(|item| item.list.is_empty()) {
        match rules.read(item).value.count {
            Some(count) if item.marks.get(SPENT) >= count => item.marks.set(USED_UP, 1),
            Some(_) if item.marks.has(USED_UP) => {
                item.marks.remove(USED_UP);
                item.marks.remove(USAGE_DIE);
            }
            _ => {}
        }
    }
}

/// Gives back the uses of whatever has this limit.
pub fn refresh(hero: &mut Sheet, limit: &str, rules: Rulebook) {
    for item in hero.items.iter_mut().filter(|item| gear::has(item, limit, rules)) {
        item.marks.remove(USED);
    }
}

/// Its effects or, with none, those that its bare dice stand for.
pub fn effects_of(item: &Item, rules: Rulebook) -> Vec<Effect> {
    let gear = &rules.read(item).value;
    let effect = |aim, does| vec![Effect { when: When::Always, aim, does }];
    match (gear.damage(), gear.get(ROLLS).and_then(|rolls| rolls.dice())) {
        _ if !gear.effects.is_empty() => gear.effects.clone(),
        // A known talent that names dice, as Vicious does, is not a blow.
        _ if gear.entry.is_some() && !item.list.is_empty() => Vec::new(),
        (Some(dice), _) if !gear::is_weapon(item, rules) => effect(
            Aim::Many(None),
            Does::Deal { amount: dice.to_string(), halved: false, times: None },
        ),
        (_, Some(dice)) => {
            effect(Aim::Actor, Does::Rule { name: "Roll".to_owned(), with: dice.to_string() })
        }
        _ => Vec::new(),
    }
}

pub fn use_item(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let (hero, place) = (scene.sheet_mut(&action.who)?, action.place(Stance::NEXT));
    let item = hero.item(place)?.clone();
    ctx.title_for(hero, item.name(), if item.list.is_empty() { "Usage dice" } else { &item.list });
    ctx.verdict(Tone::Plain, item.name());
    wear(hero.item_mut(place)?, ctx)?;
    let (effects, gear) = (effects_of(&item, ctx.rules), &ctx.rules.read(&item).value);
    if gear.has("Use") || gear.has(ROLLS) || !item.list.is_empty() {
        describe(&item, ctx);
    }
    let again = item.marks.has(USED).then_some("again");
    perform(engine, scene, action, &effects, again, ctx)
}

/// Says what its line says, for whatever part of that the table plays.
pub fn describe(item: &Item, ctx: &mut Context) {
    let detail = item.detail();
    if !detail.is_empty() {
        ctx.say(&format!("{}.", capitalised(detail.trim_end_matches('.'))));
    }
}

/// Counts one use against an item's limit, usage die and stock.
fn wear(item: &mut Item, ctx: &mut Context) -> Played {
    let gear = &ctx.rules.read(item).value;
    if left(item, ctx.rules).is_some_and(|left| left <= 0) {
        ctx.say("By the rules there is no use of this left.");
    }
    if !item.list.is_empty() || limit(gear).is_some() {
        item.marks.add(USED, 1);
    }
    let stock = stock(item, gear);
    if let Some(sides) = usage_die(item, ctx.rules).filter(|&sides| sides > 0) {
        let (_, after) = roll::usage(sides, Edge::default(), item.name(), ctx)?;
        item.marks.set(USAGE_DIE, after);
        if after > 0 {
            ctx.verdict(if after < sides { Tone::Bad } else { Tone::Good }, &format!("Ud{after}"));
            return Ok(());
        }
        ctx.verdict(Tone::Bad, "Depleted");
    } else if stock.is_none() {
        return Ok(());
    }
    item.marks.add(SPENT, 1);
    if item.marks.get(SPENT) < stock.unwrap_or(1) {
        item.marks.remove(USAGE_DIE);
    } else {
        item.marks.set(USED_UP, 1);
    }
    Ok(())
}

/// Plays effects for the item that a `use` action names. Its user's own tests are rolled here,
/// where the buttons that they pressed are known, and `wear` has done any spending.
pub fn perform(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    effects: &[Effect],
    outcome: Option<&str>,
    ctx: &mut Context,
) -> Played {
    let (place, stance) = (action.place(Stance::NEXT), Stance::of(action));
    let name = scene.sheet(&action.who)?.item(place)?.name().to_owned();
    let edges = [ADVANTAGE, DISADVANTAGE].into_iter().filter(|edge| stance.has(edge));
    let outcomes = edges.chain(outcome).collect();
    let mut cast =
        Cast { by: &action.who, name: &name, item: Some(place), outcomes, ..Cast::default() };
    let mut waiting = Vec::new();
    for effect in effects {
        match effect {
            Effect { does: Does::Spend, .. } => {}
            Effect { when: When::Always, aim: Aim::Actor, does: Does::Save(ability) }
                if scene.sheet(cast.by)?.scores.has(ability) =>
            {
                effects::apply(engine, scene, &std::mem::take(&mut waiting), &cast, ctx)?;
                let (hero, test) = (scene.sheet_mut(cast.by)?, Test::new(ability, Purpose::Plain));
                let passed = test.roll(engine, hero, stance, ctx)?.passed();
                cast.outcomes.retain(|outcome| !["pass", "fail"].contains(outcome));
                cast.outcomes.push(if passed { "pass" } else { "fail" });
            }
            _ => waiting.push(effect.clone()),
        }
    }
    effects::apply(engine, scene, &waiting, &cast, ctx)
}

/// The Advantage or Disadvantage that `perform` passed on.
pub fn stance_of(cast: &Cast, foe: i64) -> Stance<'static> {
    let pressed = [ADVANTAGE, DISADVANTAGE].into_iter().find(|edge| cast.outcomes.contains(edge));
    Stance { pressed: pressed.unwrap_or_default(), foe }
}
