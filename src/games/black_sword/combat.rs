//! Initiative, attacks, defence and morale. The players roll for both sides.

use super::roll::{Outcome, Purpose, Stance, Test};
use super::strike::strike;
use super::verbs::{Attack, Defence, UNARMED, Weapon};
use super::wounds::{is_down, wound};
use super::{DAMAGE, HP, gear, level};
use crate::mechanics::aim::{self, Marked};
use crate::mechanics::inventory::destroy;
use crate::rules::{Context, Item, Kind, Played, Scene, Sheet, Tone, kit, refuse};

pub fn initiative(scene: &mut Scene, who: &str, stance: &Stance, ctx: &mut Context) -> Played {
    ctx.title("Initiative", "Initiative");
    let mut first = Vec::new();
    for hero in aim::one_or_party(scene, who, &|hero| !is_down(hero)) {
        ctx.say(&format!("{}:", hero.name));
        let test = Test::new("WIS", Purpose::Initiative);
        let outcome = test.roll(hero, &stance.against(0), ctx)?;
        match outcome {
            Outcome::Critical => ctx.say("Three actions on the first turn."),
            Outcome::Fumbled => ctx.say("Only one action on the first turn."),
            _ => {}
        }
        first.extend(outcome.passed().then_some(hero.name.clone()));
    }
    if first.is_empty() {
        ctx.verdict(Tone::Bad, "Foes act first");
    } else {
        ctx.verdict(Tone::Good, &format!("Before the foes: {}", first.join(", ")));
    }
    Ok(())
}

pub fn attack(scene: &mut Scene, attack: &Attack, ctx: &mut Context) -> Played {
    let (mut hits, mut dealt) = (0, 0);
    let (attackers, mut marked) = (&attack.attackers, Marked::new(&attack.targets));
    // One who is marked as their own target strikes at nobody.
    marked.ids.retain(|target| attackers != &[*target]);
    for id in attackers {
        let mut hero = scene.sheet(id)?.clone();
        ctx.hand_dice_to(&hero);
        let weapon = match attack.weapon {
            Weapon::At(place) => place,
            Weapon::Usual => gear::weapons(&hero, ctx.rules).first().map_or(UNARMED, |held| held.0),
        };
        ctx.title_for(&hero, hero.items.get(weapon).map_or("unarmed", Item::name), "Attacks");
        if attackers.len() > 1 {
            ctx.say(&format!("{}.", ctx.entry.title));
            ctx.title("The party attacks", "Attacks");
        }
        let Some(struck) = marked.first(scene, &|sheet| sheet.id != *id && !is_down(sheet)) else {
            ctx.say("No target is left standing.");
            continue;
        };
        let (mut nobody, mut stance) = (Sheet::default(), attack.stance.clone());
        let target = scene.sheet_mut(struck).unwrap_or(&mut nobody);
        if !struck.is_empty() {
            stance.foe = Some(level(target));
        }
        if let Some(damage) = strike(&mut hero, weapon, target, &stance, ctx)? {
            (hits, dealt) = (hits + 1, dealt + damage);
            let is_hit = |other: &str| other == struck || stance.has("Sweep") && other != id;
            for &victim in marked.ids.iter().filter(|other| damage > 0 && is_hit(other)) {
                marked.struck.push(victim);
                let victim = scene.sheet_mut(victim)?;
                wound(victim, damage, false, ctx);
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
pub fn defend(scene: &mut Scene, defence: &Defence, ctx: &mut Context) -> Played {
    let Defence { stance, ability, foes, targets } = defence;
    let defence = if ability == "DEX" { "Dodge" } else { "Parry" };
    let (mut hits, mut lost) = (0, 0);
    for (nth, target) in targets.iter().cycle().take(foes.len().max(targets.len())).enumerate() {
        let foe =
            foes.get(nth % foes.len().max(1)).map(|id| scene.sheet(id).cloned()).transpose()?;
        let (hero, mut stance) = (scene.sheet_mut(target)?, stance.clone());
        ctx.title_for(hero, defence, "Defence");
        if let Some(foe) = &foe {
            stance.foe = Some(level(foe));
            ctx.say(&format!("{} attacks {}:", foe.name, hero.name));
        }
        let outcome = match hero.scores.has(ability) && !is_down(hero) {
            true => Test::new(ability, Purpose::Defence).roll(hero, &stance, ctx)?,
            false => Outcome::Failed,
        };
        if outcome.passed() {
            continue;
        }
        let usual = stance.foe.unwrap_or(0).max(1) + 3;
        let damage = match &foe {
            Some(foe) => {
                ctx.hand_dice_to(foe);
                ctx.roll(foe.fact(DAMAGE), "damage")?
            }
            None => ctx.number("Hit! How much damage, before armour?", usual)?,
        };
        let fumbled = outcome == Outcome::Fumbled;
        lost += wound(hero, damage, fumbled, ctx);
        hits += 1;
        if let Some(shield) = gear::shield(hero, ctx.rules)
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

pub fn morale(scene: &Scene, ctx: &mut Context) -> Played {
    let standing = scene.all(Kind::Foe).into_iter().filter(|foe| !is_down(foe));
    let Some(highest) = standing.map(level).max() else {
        return refuse("Morale needs a foe who is still standing.");
    };
    let roll = ctx.roll("d12", "morale")?;
    ctx.title("Morale", "Morale");
    ctx.say(&format!("{roll} against level {highest}."));
    ctx.verdict(Tone::Plain, if roll >= highest { "They flee" } else { "They hold" });
    Ok(())
}
