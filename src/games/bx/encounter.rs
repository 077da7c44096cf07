//! The referee's rolls, and the end of a fight.

use super::lookup::plus;
use super::verbs::Play;
use super::{attack, class, undead, wounds};
use crate::rules::widget::{button, pairs, section};
use crate::rules::{Context, Kind, Played, Scene, Sheet, Tone, Verb, View, Widget, kit, refuse};

const PASSES: &str = "Morale checks passed";

pub fn draw(view: View) -> Vec<Widget> {
    let modifier = Some(view.number("mood", 0));
    let rolls = [
        ("Surprise", Play::Surprise),
        ("Initiative", Play::Initiative),
        ("Reaction", Play::Reaction { modifier }),
        ("Morale", Play::Morale { modifier }),
        ("Foe by HD", Play::FoeByHitDice),
        ("Share XP", Play::ShareXp { suggested: None }),
    ];
    let rolls = rolls.map(|(label, verb)| button(label, verb.action()));
    let rolls = pairs(rolls.into()).and(kit::party_rest("Rest a day", Play::Rest));
    let dial = kit::dial(view, "Reaction and morale modifier", "mood", 0);
    vec![section("Referee’s rolls", "Encounters", vec![rolls, dial])]
}

/// A d6 for the party, and one for the foes.
fn roll_sides(title: &str, ctx: &mut Context) -> Played<(i64, i64)> {
    let (party, foes) = (ctx.roll("d6", "party")?, ctx.roll("d6", "foes")?);
    ctx.title(title, "Encounters");
    ctx.say(&format!("Party {party}, foes {foes}."));
    Ok((party, foes))
}

pub fn surprise(ctx: &mut Context) -> Played {
    match roll_sides("Surprise", ctx)? {
        (..=2, ..=2) => ctx.verdict(Tone::Plain, "Both sides are surprised"),
        (..=2, _) => ctx.verdict(Tone::Bad, "The party is surprised"),
        (_, ..=2) => ctx.verdict(Tone::Good, "The foes are surprised"),
        _ => ctx.verdict(Tone::Plain, "Nobody is surprised"),
    }
    Ok(())
}

pub fn initiative(scene: &mut Scene, ctx: &mut Context) -> Played {
    match roll_sides("Initiative", ctx)? {
        (party, foes) if party > foes => ctx.verdict(Tone::Good, "The party acts first"),
        (party, foes) if party < foes => ctx.verdict(Tone::Bad, "The foes act first"),
        _ => ctx.verdict(Tone::Plain, "Both sides act at once"),
    }
    scene.round = scene.round.max(1);
    Ok(())
}

pub fn reaction(modifier: i64, ctx: &mut Context) -> Played {
    let rolled = ctx.roll("2d6", "reaction")?;
    ctx.title("Reaction", "Encounters");
    ctx.say(&format!("2d6 {rolled}{}.", plus(modifier)));
    let table = ctx.rules.table("Monster reaction");
    let row = table.as_ref().and_then(|table| table.row((rolled + modifier).clamp(2, 12)));
    ctx.verdict(Tone::Plain, row.map_or("", |row| &row.text));
    Ok(())
}

fn is_fighting(sheet: &Sheet) -> bool {
    sheet.kind == Kind::Foe && !is_beaten(sheet)
}

fn is_beaten(sheet: &Sheet) -> bool {
    sheet.kind == Kind::Foe && (wounds::is_down(sheet) || sheet.is("Commanded"))
}

pub fn beaten(scene: &Scene) -> usize {
    scene.sheets.iter().filter(|sheet| is_beaten(sheet)).count()
}

/// Offers a check if the foes have just taken their first loss, or lost half their number.
pub fn offer_morale(scene: &Scene, before: usize, ctx: &mut Context) {
    let (now, half) = (beaten(scene), scene.all(Kind::Foe).len().div_ceil(2));
    let shaken = [1, half].iter().any(|&mark| before < mark && mark <= now);
    let wavers = |foe: &Sheet| is_fighting(foe) && foe.scores.get("Morale") < 12;
    if shaken && scene.sheets.iter().any(wavers) && scene.memo.scores.get(PASSES) < 2 {
        ctx.offer("Check morale", Play::Morale { modifier: None }.action());
    }
}

/// One roll for the side, against each foe's own score.
pub fn morale(scene: &mut Scene, modifier: i64, ctx: &mut Context) -> Played {
    ctx.title("Morale", "Encounters");
    if !scene.sheets.iter().any(is_fighting) {
        return refuse("No foe is left in the fight to check.");
    }
    if scene.memo.scores.get(PASSES) >= 2 {
        ctx.verdict(Tone::Bad, "They fight on");
        ctx.say("They have passed twice, and check no more.");
        return Ok(());
    }
    let (rolled, modifier) = (ctx.roll("2d6", "morale")?, modifier.clamp(-2, 2));
    let mut routed = Vec::new();
    for foe in scene.sheets.iter_mut().filter(|sheet| is_fighting(sheet)) {
        let (score, modifier) = (foe.scores.get("Morale"), modifier + attack::blessing(foe));
        ctx.say_once(&format!("2d6 {rolled} against morale {score}{}.", plus(modifier)));
        if score <= 2 || (score < 12 && rolled > score + modifier) {
            foe.set_condition("Routed", true);
            routed.push(foe.name.clone());
        }
    }
    ctx.judge(!routed.is_empty(), "They flee or surrender", "They fight on");
    if !routed.is_empty() {
        ctx.say(&format!("Routed: {}.", routed.join(", ")));
    }
    scene.memo.scores.add(PASSES, scene.sheets.iter().any(is_fighting).into());
    Ok(())
}

pub fn end(scene: &mut Scene, ctx: &mut Context) {
    let mut xp = 0;
    scene.memo.scores.remove(PASSES);
    for sheet in &scene.sheets {
        scene.memo.remove_fact(&sheet.id);
        scene.memo.scores.remove(&sheet.id);
        wounds::offer_aid(sheet, ctx);
        if is_beaten(sheet) && class::is_monster(sheet) {
            xp += sheet.scores.get("XP");
        }
    }
    undead::follow_party(scene, ctx);
    if xp > 0 {
        scene.owe(&format!("Share {xp} XP"), Play::ShareXp { suggested: None }, xp);
    }
}
