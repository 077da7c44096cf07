//! Tests between those marked on the referee's table, and a challenge's reaction.

use super::skills::{self, Skill};
use super::stress;
use super::test_roll::{Side, Test};
use super::verbs::{Approach, Clash, Play};
use crate::mechanics::aim;
use crate::rules::widget::{hint, pairs, primary, select, styled};
use crate::rules::{
    Action, Context, Kind, Played, Rulebook, Scene, Sheet, Tone, Verb, View, Widget, kit, refuse,
};

/// The test that a clash asks of one pair.
fn test_between(attacker: &Sheet, target: &Sheet, clash: &Clash, rules: Rulebook) -> Test {
    let actor = side(attacker, &clash.approach.skill, clash);
    let combat = clash.approach.combat || attacker.kind == Kind::Foe;
    Test::new(&actor, &side(target, &clash.meets, clash), combat, rules)
}

/// Gear is always the character's.
fn side<'a>(sheet: &'a Sheet, skill: &str, clash: &Clash) -> Side<'a> {
    let gear = clash.approach.apt_gear && sheet.kind != Kind::Foe;
    Side { sheet, skill: skills::named(sheet, skill), gear }
}

pub fn choices(attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
    let mut defences = vec![Skill::default().label()];
    for skill in targets.iter().flat_map(|target| skills::all(target)) {
        if !defences.contains(&skill.name) {
            defences.push(skill.name);
        }
    }
    let defences: Vec<&str> = defences.iter().map(String::as_str).collect();
    let met = defences.iter().find(|name| **name == view.draft("meets")).or(defences.first());
    let met = met.copied().unwrap_or_default();
    let meets = select("Meets", &defences, met, Action::draft("meets"));
    let meets = styled("beside", vec![meets]);
    let mut rows = Vec::new();

    // Attackers with the same skills, such as a band of bandits, share a row.
    let mut left = attackers.to_vec();
    while let Some(&first) = left.first() {
        let mut approaches = skills::all(first);
        let labels = skills::labels(&approaches);
        let alike = |other: &&Sheet| skills::labels(&skills::all(other)) == labels;
        let band: Vec<&Sheet> = left.iter().copied().filter(alike).collect();
        left.retain(|other| !alike(other));
        approaches.push(Skill::default());
        let mut buttons = Vec::new();
        for skill in approaches {
            let clash = Clash {
                approach: Approach::drafted(&skill.name, view),
                meets: met.into(),
                attackers: aim::ids(&band),
                targets: aim::ids(targets),
            };
            let note = chances(first, targets, &clash, view.rules);
            buttons.push(primary(&skill.label(), Play::Clash { clash }.action()).note(&note));
        }
        rows.push(hint(&first.name).when(band.len() < attackers.len()));
        rows.push(pairs(buttons));
    }
    rows.push(super::pages::circumstances(view, meets));
    rows
}

/// The chance of success against each target and, against a lone challenge, of beating it.
fn chances(attacker: &Sheet, targets: &[&Sheet], clash: &Clash, rules: Rulebook) -> String {
    let mut notes = Vec::new();
    for target in targets.iter().take(3) {
        let test = test_between(attacker, target, clash, rules);
        let mut note =
            if test.secret { "?".to_owned() } else { kit::percent(test.chance(0, rules)) };
        if targets.len() == 1 && target.kind == Kind::Foe && !test.secret {
            let beating = test.chance(stress::room(target), rules).filter(|chance| chance.ways > 0);
            note.extend(beating.map(|chance| format!(", beats {}", chance.percent())));
        }
        notes.push(note);
    }
    notes.join(" / ")
}

/// Each attacker tests against each target that is still standing.
pub fn play(scene: &mut Scene, clash: &Clash, ctx: &mut Context) -> Played {
    let (attackers, targets) = (aim::borrowed(&clash.attackers), aim::borrowed(&clash.targets));
    let several = attackers.len() * targets.len() > 1;
    let (mut tests, mut successes) = (0, 0);
    let mut tested = Vec::new();
    let is_down =
        |scene: &Scene, id, rules| scene.sheet(id).is_ok_and(|sheet| stress::is_down(sheet, rules));
    // Those marked while down were meant. Only a fall during this action takes someone out of it.
    let mut up = [attackers.as_slice(), &targets].concat();
    up.retain(|id| !is_down(scene, *id, ctx.rules));
    for attacker in &attackers {
        for target in targets.iter().filter(|target| *target != attacker) {
            let (actor, defender) = (scene.sheet(attacker)?, scene.sheet(target)?);
            if [attacker, target]
                .iter()
                .any(|id| up.contains(id) && is_down(scene, **id, ctx.rules))
            {
                continue;
            }
            let skill = skills::named(actor, &clash.approach.skill).label();
            let title = format!("{}: {skill} against {}", actor.name, defender.name);
            ctx.title(if several { &skill } else { &title }, "Tests");
            if several {
                ctx.say(&format!("{} against {}:", actor.name, defender.name));
            }
            tests += 1;
            tested.push(*target);
            successes += i64::from(exchange(scene, attacker, target, clash, ctx)?);
        }
    }
    if tests == 0 {
        return refuse("Mark an attacker and a different target.");
    }
    aim::say_spared(scene, &targets, &tested, ctx)?;
    if several {
        ctx.verdict(Tone::Plain, &format!("{successes} of {tests} succeed"));
    }
    Ok(())
}

/// One test, and the challenge's reaction if a character fails it. Gives whether it succeeded.
fn exchange(
    scene: &mut Scene,
    attacker: &str,
    target: &str,
    clash: &Clash,
    ctx: &mut Context,
) -> Played<bool> {
    let test = test_between(scene.sheet(attacker)?, scene.sheet(target)?, clash, ctx.rules);
    ctx.hand_dice_to(scene.sheet(attacker)?);
    let outcome = test.roll(ctx)?;
    test.announce(outcome, ctx);
    if outcome.stress > 0 {
        stress::take(scene.sheet_mut(target)?, outcome.stress, ctx)?;
    }
    let (hero, foe) = (scene.sheet(attacker)?, scene.sheet(target)?);
    let provoked = !outcome.success && hero.kind != Kind::Foe && foe.kind == Kind::Foe;
    if provoked && ctx.rules.on("reactions") && !stress::is_down(foe, ctx.rules) {
        let mut reactor = side(foe, &clash.meets, clash);
        if reactor.skill.name.is_empty() {
            reactor.skill = skills::best(foe);
        }
        ctx.say(&format!("{} reacts with {}:", foe.name, reactor.skill.label()));
        ctx.hand_dice_to(foe);
        let reaction =
            Test::new(&reactor, &side(hero, &clash.approach.skill, clash), test.combat, ctx.rules)
                .roll(ctx)?;
        if reaction.success {
            ctx.verdict(Tone::Bad, "Failure, and it hits back");
            stress::take(scene.sheet_mut(attacker)?, reaction.stress, ctx)?;
        } else {
            ctx.say("No harm done.");
        }
    }
    Ok(outcome.success)
}
