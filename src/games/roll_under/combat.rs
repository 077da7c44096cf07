//! Initiative, attacks, defence and wounds. The players roll for both sides.

use super::gear::{self, TWO_HANDED};
use super::roll::{Outcome, Purpose, Stance, Test};
use super::{DAMAGE, Engine, HP, is_down, knows, level};
use crate::mechanics::aim::Marked;
use crate::mechanics::inventory::{USED, destroy};
use crate::rules::{Action, Context, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, kit};

/// After the stance, an attack or a defence names its weapon or ability, then who and at whom.
const WITH: usize = Stance::NEXT;
pub const ATTACKERS: usize = WITH + 1;
pub const TARGETS: usize = WITH + 2;
/// In place of a weapon's place: whichever each attacker lists first.
pub const USUAL: &str = "usual";

pub fn initiative(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    ctx.title("Initiative", "Initiative");
    let mut first = Vec::new();
    for hero in &mut scene.sheets {
        let in_party = action.who.is_empty() && hero.kind == Kind::Character && !is_down(hero);
        if in_party || hero.id == action.who {
            ctx.say(&format!("{}:", hero.name));
            let test = Test::new(engine.terms().initiative, Purpose::Initiative);
            let outcome = test.roll(engine, hero, Stance { foe: 0, ..Stance::of(action) }, ctx)?;
            match (outcome, hero.scores.has(super::roll::DOOM)) {
                (Outcome::Critical, true) => ctx.say("Three actions on the first turn."),
                (Outcome::Fumbled, true) => ctx.say("Only one action on the first turn."),
                _ => {}
            }
            first.extend(outcome.passed().then_some(hero.name.as_str()));
        }
    }
    if first.is_empty() {
        ctx.verdict(Tone::Bad, "Foes act first");
    } else {
        ctx.verdict(Tone::Good, &format!("Before the foes: {}", first.join(", ")));
    }
    Ok(())
}

pub fn attack_test<'a>(hero: &Sheet, weapon: Option<&'a Item>, rules: Rulebook) -> Test<'a> {
    let by_dex = |item: &Item| {
        let light_blade = gear::has(item, "Blade", rules) && !gear::has(item, TWO_HANDED, rules);
        let nimble = hero.scores.get("DEX") > hero.scores.get("STR");
        gear::is_ranged(item, rules)
            || (light_blade && nimble && knows(hero, "Sword master", rules))
    };
    let mut test =
        Test::new(if weapon.is_some_and(by_dex) { "DEX" } else { "STR" }, Purpose::Attack);
    test.weapon = weapon;
    test
}

pub fn attack(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let (mut hits, mut dealt) = (0, 0);
    let mut stance = Stance::of(action);
    let (attackers, mut marked) = (action.ids(ATTACKERS), Marked::new(action.ids(TARGETS)));
    // From a sheet the blow is at nobody, and the only target named is its owner.
    marked.ids.retain(|target| attackers != [*target]);
    for &id in &attackers {
        let mut hero = scene.sheet(id)?.clone();
        ctx.hand_dice_to(&hero);
        let usual = gear::weapons(&hero, ctx.rules).first().map_or(usize::MAX, |&(place, _)| place);
        let weapon = if action.arg(WITH) == USUAL { usual } else { action.place(WITH) };
        ctx.title_for(&hero, hero.items.get(weapon).map_or("unarmed", Item::name), "Attacks");
        if attackers.len() > 1 {
            ctx.say(&format!("{}.", ctx.entry.title));
            ctx.title("The party attacks", "Attacks");
        }
        for _ in 0..engine.attacks(&hero, ctx.rules) {
            let Some(struck) = marked.first(scene, &|sheet| sheet.id != id && !is_down(sheet))
            else {
                ctx.say("No target is left standing.");
                break;
            };
            let mut nobody = Sheet::default();
            let target = scene.sheet_mut(struck).unwrap_or(&mut nobody);
            if !struck.is_empty() {
                stance.foe = level(target);
            }
            let Some(damage) = engine.strike(&mut hero, weapon, target, stance, ctx)? else {
                continue;
            };
            (hits, dealt) = (hits + 1, dealt + damage);
            let is_hit = |other: &str| other == struck || stance.has("Sweep") && other != id;
            for &victim in marked.ids.iter().filter(|other| damage > 0 && is_hit(other)) {
                marked.struck.push(victim);
                let victim = scene.sheet_mut(victim)?;
                wound(engine, victim, damage, false, ctx);
                if is_down(victim)
                    && let Some(read) = hero.items.get(weapon).map(|item| ctx.rules.read(item))
                    && let Some(dice) = read.value.get("Thirsty").and_then(|thirst| thirst.dice())
                {
                    let healed = ctx.roll(&dice.to_string(), "healing")?;
                    ctx.shift(&mut hero, HP, healed);
                }
            }
        }
        *scene.sheet_mut(id)? = hero;
    }
    marked.say_spared(scene, ctx)?;
    match (hits, dealt) {
        (0, _) => ctx.verdict(Tone::Bad, "Miss"),
        (_, 0) => ctx.verdict(Tone::Good, "Hit"),
        (1, _) => ctx.verdict(Tone::Good, &format!("{dealt} damage")),
        _ => ctx.verdict(Tone::Good, &format!("{}, {dealt} damage", kit::count(hits, "hit"))),
    }
    Ok(())
}

/// Foes and targets pair off in turn, until every one of each has had a blow. With no foe, the
/// player is asked the damage.
pub fn defend(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let (ability, foes, targets) = (action.arg(WITH), action.ids(ATTACKERS), action.ids(TARGETS));
    let defence = engine.terms().defences[usize::from(ability == "DEX")];
    let (mut hits, mut lost) = (0, 0);
    for (nth, target) in targets.iter().cycle().take(foes.len().max(targets.len())).enumerate() {
        let foe =
            foes.get(nth % foes.len().max(1)).map(|id| scene.sheet(id).cloned()).transpose()?;
        let (hero, mut stance) = (scene.sheet_mut(target)?, Stance::of(action));
        ctx.title_for(hero, defence, "Defence");
        if let Some(foe) = &foe {
            stance.foe = level(foe);
            ctx.say(&format!("{} attacks {}:", foe.name, hero.name));
        }
        let outcome = match hero.scores.has(ability) && !is_down(hero) {
            true => Test::new(ability, Purpose::Defence).roll(engine, hero, stance, ctx)?,
            false => Outcome::Failed,
        };
        if outcome.passed() {
            continue;
        }
        let usual = stance.foe.max(1) + engine.terms().damage_over_rank;
        let damage = match &foe {
            Some(foe) if ctx.rules.on("fixed-damage") => usual,
            Some(foe) => {
                ctx.hand_dice_to(foe);
                ctx.roll(foe.fact(DAMAGE), "damage")?
            }
            None => ctx.number("Hit! How much damage, before armour?", usual)?,
        };
        let fumbled = outcome == Outcome::Fumbled;
        lost += wound(engine, hero, damage, fumbled, ctx);
        hits += 1;
        if let Some(shield) =
            gear::carried(hero, &|item| gear::is_shield(item, ctx.rules), ctx.rules)
            && fumbled
            && defence == "Parry"
        {
            destroy(hero, shield, ctx)?;
        }
    }
    if targets.len() > 1 {
        ctx.title(defence, "Defence");
    }
    match hits {
        0 => ctx.verdict(Tone::Good, "Unharmed"),
        _ => ctx.verdict(Tone::Bad, &format!("{lost} HP lost")),
    }
    Ok(())
}

/// Puts a blow through armour onto the sheet, and gives the HP lost.
pub fn wound(
    engine: &dyn Engine,
    sheet: &mut Sheet,
    damage: i64,
    fumbled: bool,
    ctx: &mut Context,
) -> i64 {
    let (hp, ap) = (sheet.scores.get(HP), sheet.scores.get("AP"));
    let through = engine.absorb(sheet, damage.max(0), fumbled, ctx);
    let change = sheet.scores.shift(HP, -through);
    ctx.say(&format!("{}: {change}.", sheet.name));
    if is_down(sheet) {
        let state = if sheet.kind == Kind::Foe { "down" } else { engine.terms().fallen };
        ctx.say(&format!("{} is {state}.", sheet.name));
    }
    let rules = ctx.rules;
    let lucky = sheet.items.iter().any(|item| gear::is(item, LUCK, rules) && !item.marks.has(USED));
    let sunders = knows(sheet, "Sunder", rules);
    for (place, item) in gear::sound(sheet, rules) {
        let turns = (sunders && gear::is_shield(item, rules))
            || (lucky && gear::is_weapon(item, rules))
            || gear::is(item, "Prosthetic limb", rules);
        if damage > 0 && turns {
            let action = Action::by(sheet, "sacrifice").with(place).with(hp).with(ap);
            ctx.offer(&format!("Lose {} instead", item.name()), action);
        }
    }
    hp - sheet.scores.get(HP)
}

const LUCK: &str = "Survivor's luck";

/// Gives up an item to undo a wound. The action holds the HP and AP from before the blow.
pub fn sacrifice(
    engine: &dyn Engine,
    hero: &mut Sheet,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    ctx.title_for(hero, "the blow is turned", "Defence");
    destroy(hero, action.place(0), ctx)?;
    if gear::is_weapon(hero.item(action.place(0))?, ctx.rules) {
        for gift in hero.items.iter_mut().filter(|item| gear::is(item, LUCK, ctx.rules)) {
            gift.marks.add(USED, 1);
        }
    }
    ctx.shift(hero, HP, action.number(1) - hero.scores.get(HP));
    if hero.scores.has("AP") {
        hero.scores.set("AP", action.number(2));
    }
    engine.settle(hero, ctx.rules);
    Ok(())
}
