//! The buttons for whoever is marked in a fight.

use super::attack::{self, ASSASSINATE, BACK_STAB, Blow, CHARGE, THROW};
use super::gear::{self, Weapon};
use super::verbs::{Attack, Play};
use super::{class, spells, undead};
use crate::mechanics::aim::ids;
use crate::rules::widget::{button, fold, hint, pairs, primary, toned, warning, wrap};
use crate::rules::{Action, Context, Sheet, Tone, Verb, View, Widget, chance, kit};

pub fn modifier(view: View) -> Widget {
    kit::dial(view, "Modifier", "modifier", 0)
}

fn manners(by: &Sheet, view: View) -> Vec<&'static str> {
    let throws = |weapon: &Weapon| weapon.is("Melee") && weapon.is("Missile");
    let assassin = class::switched(by, "Assassin");
    let open = [
        (CHARGE, true),
        (THROW, gear::weapons(by, view.rules).iter().any(throws)),
        (BACK_STAB, class::of(by) == "Thief" && !assassin),
        (ASSASSINATE, assassin),
    ];
    open.into_iter().filter_map(|(manner, open)| open.then_some(manner)).collect()
}

/// How they attack. A choice made for someone else does not carry over to one who lacks it.
fn manner(by: &Sheet, view: View) -> &'static str {
    let chosen = manners(by, view).into_iter().find(|&manner| manner == view.draft("manner"));
    chosen.unwrap_or_default()
}

pub fn manner_toggles(by: &Sheet, view: View) -> Vec<Widget> {
    let manners = manners(by, view).into_iter();
    manners.map(|manner| kit::toggle(view, manner, "manner", manner)).collect()
}

pub fn blow(by: &Sheet, weapon: &Weapon, view: View) -> Blow {
    Blow::new(by, weapon, manner(by, view), view.number("modifier", 0), view.rules)
}

pub fn action(
    attackers: &[&Sheet],
    targets: &[&Sheet],
    weapon: Option<&Weapon>,
    view: View,
) -> Action {
    let attack = Attack {
        attackers: ids(attackers),
        targets: ids(targets),
        weapon: weapon.map(|weapon| weapon.place),
        manner: attackers.first().map_or("", |by| manner(by, view)).into(),
        modifier: view.number("modifier", 0),
        waives_first_strikes: view.is_on("waived"),
    };
    Play::Attack { attack }.action()
}

/// The chance to hit one target and, for a single blow, to drop it.
fn prospects(by: &Sheet, weapon: &Weapon, targets: &[&Sheet], view: View) -> String {
    let blow = blow(by, weapon, view);
    let [target] = targets else {
        return blow.summary();
    };
    let ac = gear::against(target, blow.shot, view.rules);
    let hits = |ctx: &mut Context| Ok(blow.hits(ctx.roll("d20", "")?, ac));
    let hit = kit::percent(chance(view.rules, &hits));
    let drops = |ctx: &mut Context| Ok(hits(ctx)? && blow.damage(ctx)? >= target.scores.get("HP"));
    let simple = weapon.count == 1 && manner(by, view) != ASSASSINATE;
    match simple.then(|| chance(view.rules, &drops)).flatten() {
        Some(drop) if drop.ways > 0 => format!("hit {hit}, drop {}", drop.percent()),
        _ => format!("hit {hit}"),
    }
}

/// What the house rules make of one attacker against these targets.
fn advice(by: &Sheet, targets: &[&Sheet], view: View) -> Widget {
    let (rules, manner) = (view.rules, manner(by, view));
    if manner == ASSASSINATE && !targets.iter().all(|target| attack::is_person(target, rules)) {
        return warning(attack::NOT_A_PERSON);
    }
    if let Some((legal, why)) = attack::spread(by, targets, rules) {
        return toned(if legal { Tone::Good } else { Tone::Warning }, &why);
    }
    let [target] = targets else {
        return hint("No multiple attacks: each attack goes to the next target.");
    };
    let strikes_first = |[by, target]: [&Sheet; 2], manner| {
        let weapon = gear::weapons(by, rules).into_iter().next()?;
        attack::first_strike(view.scene, [by, target], &weapon, manner, rules)
    };
    if let Some((guard, braced)) = strikes_first([by, target], manner) {
        let why = if braced { "braced" } else { "longer" };
        let words = format!("{} strikes first: {} is {why}.", target.name, guard.name);
        wrap(vec![warning(&words), kit::toggle(view, "Waive", "waived", "on")])
    } else if strikes_first([target, by], "").is_some() {
        toned(Tone::Good, "Longer reach: always strikes first.")
    } else {
        hint("Has already attacked this round.").when(attack::has_struck(view.scene, by))
    }
}

pub fn draw(attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let Some(&by) = attackers.first() else {
        return Vec::new();
    };

    let (alone, weapons) = (attackers.len() == 1, gear::weapons(by, view.rules));
    let (mut buttons, bonus) = (Vec::new(), view.number("modifier", 0));
    if targets.iter().any(|target| target.is("Dying")) {
        let aid = Play::Aid { targets: ids(targets), by: ids(attackers) };
        buttons.push(primary("Give aid", aid.action()));
    }
    if !alone
        || (class::is_monster(by) && weapons.iter().filter(|weapon| !weapon.instead).count() > 1)
    {
        buttons.push(primary("All attacks", action(attackers, targets, None, view)));
    }
    let mut more = vec![
        button("Damage", Play::Damage { targets: ids(targets) }.action()),
        button("Heal", Play::Heal { targets: ids(targets), by: ids(attackers) }.action()),
    ];
    if alone {
        for weapon in &weapons {
            let attack = primary(&weapon.name, action(attackers, targets, Some(weapon), view));
            buttons.push(attack.note(&prospects(by, weapon, targets, view)));
        }
        if undead::can_turn(by) && targets.iter().any(|target| undead::is_undead(target)) {
            let turn = Play::Turn { targets: ids(targets) }.by(by);
            buttons.push(primary(undead::label(by, view.rules), turn));
            let all = undead::at_large(by, view);
            let turn_all = Play::Turn { targets: ids(&all) }.by(by);
            let label = format!("All {} undead", all.len());
            buttons.push(button(&label, turn_all).when(all.len() > targets.len()));
        }
        more.extend(spells::castable(by, targets, view.rules));
    }
    buttons.extend(manner_toggles(by, view));
    vec![
        advice(by, targets, view).when(alone),
        pairs(buttons),
        warning(&format!("Modifier {bonus:+}")).when(bonus != 0),
        fold("Spells, damage and modifier", vec![wrap(more), modifier(view)]),
    ]
}
