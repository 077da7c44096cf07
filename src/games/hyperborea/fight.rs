//! Attacks, from a sheet or between those marked on the Judge's table.

use super::MIGHT;
use super::foes::{BONUS, FLEEING, has};
use super::might::{self, DEAD, EFFORT, TRAIT};
use super::verbs::{Attack, Play, Striving};
use crate::content::reader::{PlaysAs, name_key};
use crate::mechanics::aim::{self, Marked};
use crate::mechanics::inventory::is_sound;
use crate::rules::widget::{button, hint, nothing, pairs, primary, wrap};
use crate::rules::{
    Context, Item, Kind, Played, Plays, Rulebook, Scene, Sheet, Standing, Tone, Verb, View, Widget,
    chance, kit, refuse,
};

const CARRIED_OFF: &str = "Carried off";
const TWO_HANDED: &str = "Two-handed";
const CARRYING_TOTAL: i64 = 12;

pub fn standing(sheet: &Sheet) -> Standing {
    Standing::by_conditions(sheet, &[CARRIED_OFF], &[FLEEING])
}

pub fn is_down(sheet: &Sheet) -> bool {
    !standing(sheet).is_up()
}

pub fn is_weapon(item: &Item, rules: Rulebook) -> bool {
    let gear = &rules.read(item).value;
    // A campaign may keep its own kinds of weapon in a table.
    let head = name_key(gear.name.rsplit(' ').next().unwrap_or_default());
    let own = rules.table("Weapon words").filter(|_| item.plays_as != PlaysAs::Gear);
    gear.has("Weapon")
        || gear.has(TWO_HANDED)
        || own.is_some_and(|kinds| kinds.rows.iter().any(|kind| name_key(&kind.text) == head))
}

/// Damage comes from the roll to hit, so a weapon has no dice.
pub fn plays(item: &Item, rules: Rulebook) -> Plays {
    let (gear, weapon) = (&rules.read(item).value, is_weapon(item, rules));
    let acting = gear.qualities.iter().filter(|it| it.name == TWO_HANDED || !it.effects.is_empty());
    let mut says: Vec<String> = acting.map(|quality| quality.text.clone()).collect();
    says.extend(gear.damage().map(|dice| format!("{dice} is not rolled in this game")));
    Plays { weapon, ranged: weapon && gear.has("Ranged"), says, ..Plays::default() }
}

/// Rolls to hit, and gives the total and the damage.
fn swing(sheet: &mut Sheet, attack: &Attack, ctx: &mut Context) -> Played<(i64, i64)> {
    let rules = ctx.rules;
    let bonus = sheet.scores.get(BONUS);
    let bonus_unless = |only| {
        if rules.option("monster-bonus") == only { 0 } else { bonus }
    };
    let target = rules.number("to-hit");
    let total = might::strive(sheet, &attack.striving, bonus_unless("damage"), target, ctx)?;
    if total < target {
        return Ok((total, 0));
    }
    let damage =
        rules.number(if total >= rules.number("great-hit") { "great-damage" } else { "damage" });
    let mut held = sheet.items.iter().filter(|item| item.line == attack.weapon);
    let heavy =
        held.any(|item| rules.read(item).value.has(TWO_HANDED)) || has(sheet, "Huge", rules);
    Ok((
        total,
        (damage + i64::from(heavy) * rules.number("heavy-damage") + bonus_unless("attack")).max(0),
    ))
}

/// A button that attacks with a weapon's line.
pub fn attack_button(
    label: &str,
    weapon: &str,
    attackers: &[&Sheet],
    targets: &[&Sheet],
    view: View,
) -> Widget {
    let Some(&first) = attackers.first() else {
        return nothing();
    };
    let striving =
        if first.kind == Kind::Foe { Striving::default() } else { might::striving(view) };
    let attack = Attack {
        striving,
        weapon: weapon.into(),
        attackers: aim::ids(attackers),
        targets: aim::ids(targets),
    };
    let dealing = |least: i64| {
        chance(view.rules, &|ctx| Ok(swing(&mut first.clone(), &attack, ctx)?.1 >= least))
    };
    let mut note = kit::percent(dealing(1));
    if targets.is_empty() {
        note = format!("{}+, {note}", view.rules.number("to-hit"));
    } else if let [target] = targets {
        let fatal = target.scores.get(MIGHT) + i64::from(view.rules.option("zero-might") != "dead");
        let killing = dealing(fatal.max(1)).filter(|chance| chance.ways > 0);
        note.extend(killing.map(|chance| format!(", kills {}", chance.percent())));
    }
    primary(label, Play::Attack { attack }.by(first)).note(&note)
}

pub fn clash(attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let (foes, heroes): (Vec<&Sheet>, Vec<&Sheet>) =
        attackers.iter().partition(|sheet| sheet.kind == Kind::Foe);
    let helps = vec![
        kit::dial(view, "Effort", EFFORT, 0),
        kit::toggle(view, "Fitting trait", TRAIT, TRAIT),
    ];
    let mut rows = Vec::new();
    for &hero in &heroes {
        let mut buttons = pairs(Vec::new());
        let to_hand = |item: &Item| is_weapon(item, view.rules) && is_sound(item, view.rules);
        for (_, item) in hero.list("").into_iter().filter(|(_, item)| to_hand(item)) {
            buttons = buttons.and(attack_button(item.name(), &item.line, &[hero], targets, view));
        }
        let blast = button("High magic", Play::Blast { targets: aim::ids(targets) }.by(hero));
        let able = view.rules.on("high-magic") && super::pages::is_sorcerer(hero, view.rules);
        rows.push(hint(&hero.name).when(attackers.len() > 1));
        rows.push(
            buttons.and(attack_button("Unarmed", "", &[hero], targets, view)).and(blast.when(able)),
        );
    }
    rows.push(attack_button("Attack", "", &foes, targets, view));
    rows.push(wrap(helps).when(!heroes.is_empty()));
    rows
}

/// The attackers take the standing targets in turn. With none marked, they just roll.
pub fn attack(scene: &mut Scene, who: &str, attack: &Attack, ctx: &mut Context) -> Played {
    let (attackers, mut marked) = (&attack.attackers, Marked::new(&attack.targets));
    let several = attackers.len() > 1;
    let who = if several { "The foes" } else { &scene.sheet(who)?.name };
    ctx.title(&format!("{who}: attack"), "Fighting");
    let mut dealt = None;
    for id in attackers {
        let Some(target) =
            marked.in_turn(scene, &|sheet| !sheet.is(DEAD) && !sheet.is(CARRIED_OFF))
        else {
            break;
        };
        let attacker = scene.sheet_mut(id)?;
        if several {
            ctx.say(&format!("{}:", attacker.name));
        }
        let (total, damage) = swing(attacker, attack, ctx)?;
        let large = attacker.scores.max(MIGHT) >= ctx.rules.number("large-flier");
        let carries = ctx.rules.on("carry-off") && has(attacker, "Carries off", ctx.rules) && large;
        *dealt.get_or_insert(0) += damage;
        if damage > 0
            && let Ok(target) = scene.sheet_mut(target)
        {
            might::wound(target, damage, ctx);
            if carries
                && total >= CARRYING_TOTAL
                && ctx.confirm(&format!("Is {} small enough to carry off?", target.name))?
            {
                target.set_condition(CARRIED_OFF, true);
                ctx.say(&format!("{} is carried off.", target.name));
            }
        }
    }
    marked.say_spared(scene, ctx)?;
    match dealt {
        None => return refuse("Mark a target who is still in the fight."),
        Some(0) => ctx.verdict(Tone::Bad, "Miss"),
        Some(damage) => ctx.verdict(Tone::Good, &format!("{damage} damage")),
    }
    Ok(())
}

/// High magic: a point of Might for each point of damage.
pub fn blast(scene: &mut Scene, who: &str, targets: &[String], ctx: &mut Context) -> Played {
    ctx.title_for(scene.sheet(who)?, "high magic", "Sorcery");
    for id in targets {
        let damage = ctx.number(&format!("How much damage to {}?", scene.sheet(id)?.name), 1)?;
        might::spend(scene.sheet_mut(who)?, MIGHT, damage, ctx)?;
        might::wound(scene.sheet_mut(id)?, damage, ctx);
    }
    Ok(())
}
