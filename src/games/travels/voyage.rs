//! A voyage: the captain's test, the perils of the sea and the count of days.

use super::ship::{DAMAGE, captains_int, helm, standing, unseaworthy};
use super::verbs::Play;
use super::{battle, journey};
use crate::mechanics::effects::{self, Cast};
use crate::rules::widget::{
    Bar, Piece, field, fold, hint, pairs, primary, section, stack, stat, text, toned,
};
use crate::rules::{
    Context, Fraction, Game, Given, Input, Item, Played, Rulebook, Scene, Sheet, Tone, Verb, View,
    Widget, kit, no_such_rule, odds, refuse, whole_number,
};

const VOYAGE: &str = "Voyage";
const LOST: &str = "Days lost";
const LOG: &str = "Ship's log";
const OFF_COURSE: &str = "Off course";

const UNDER_WAY: &str = "Under way";
const RETEST: &str = "Captain must test again";
const WRECKED: &str = "Shipwrecked";
pub const TAKEN: &str = "Ship taken";
/// By the result of the test, from a critical success down.
const RESULTS: [&str; 4] = ["Time halved", "On time", "Time doubled", "Peril"];
const PERIL: usize = 3;

/// A d20 under a score: 0 is a critical success, 1 a success, 2 a failure, 3 a critical failure.
pub fn test(dice: &str, label: &str, score: i64, ctx: &mut Context) -> Played<usize> {
    let roll = ctx.roll(dice, label)?;
    ctx.say(&format!("{roll} against {label} {score}."));
    Ok(match roll {
        1 => 0,
        20 => 3,
        _ if roll < score => 1,
        _ => 2,
    })
}

fn captains_test(ship: &Sheet, int: i64, ctx: &mut Context) -> Played<usize> {
    test(if standing(ship) > 1 { "2d20kl1" } else { "d20" }, "INT", int, ctx)
}

pub fn set_sail(ship: &mut Sheet, place: &str, ctx: &mut Context) -> Played {
    if battle::is_on(ship) {
        return refuse("End the sea fight before starting a new voyage.");
    }
    let hindrance = unseaworthy(ship);
    if !hindrance.is_empty() {
        return refuse(&hindrance);
    }
    journey::set_out(ship, place, ctx)?;
    ship.items.retain(|item| item.list != LOG);
    ship.scores.set(LOST, 0);
    ship.set_condition(OFF_COURSE, false);
    ship.set_fact(VOYAGE, UNDER_WAY);
    Ok(())
}

pub fn sail(game: &dyn Game, scene: &mut Scene, id: &str, ctx: &mut Context) -> Played {
    let int = captains_int(scene.sheet(id)?, scene);
    let ship = scene.sheet_mut(id)?;
    ctx.title_for(ship, "captain's test", "Voyages");
    let result = captains_test(ship, int, ctx)?;
    if result == PERIL {
        return peril(game, scene, id, ctx);
    }
    ship.set_fact(VOYAGE, RESULTS[result]);
    ship.set_condition(OFF_COURSE, false);
    let total = total_days(ship, ctx.rules);
    ctx.verdict(if result < 2 { Tone::Good } else { Tone::Bad }, &format!("Landfall in {total}"));
    note(ship, &format!("{}.", RESULTS[result]), ctx);
    Ok(())
}

/// Plays `{rule Name with}`. The book's Shorthand lists them.
pub fn own_effect(ship: &mut Sheet, peril: &str, name: &str, with: &str) -> Played {
    match (name, with.split_once(' ').map(|(masts, crew)| [masts, crew].map(whole_number))) {
        ("Damage", _) => ship.items.push(Item::new(with).listed(DAMAGE)),
        ("Wreck", _) => end(ship, WRECKED),
        ("Enemy", Some([Some(masts), Some(crew)])) => battle::begin(ship, peril, masts, crew),
        ("Enemy", _) => return refuse("Give an enemy's masts and crew, as in {rule Enemy 2 5}."),
        _ => return no_such_rule(name),
    }
    Ok(())
}

fn peril(game: &dyn Game, scene: &mut Scene, id: &str, ctx: &mut Context) -> Played {
    let (peril, effects) = effects::roll_row("Perils of the sea", ctx)?;
    let (name, ship) = (peril.split(':').next().unwrap_or_default(), scene.sheet_mut(id)?);
    note(ship, &peril, ctx);
    ship.set_fact(VOYAGE, RETEST);
    effects::apply(game, scene, &effects, &Cast { by: id, name, ..Cast::default() }, ctx)?;
    ctx.verdict(Tone::Bad, name);
    let ship = scene.sheet(id)?;
    if battle::is_on(ship) {
        ctx.offer("Roll a round", Play::Round.by(ship));
    }
    remind(ship, ctx);
    Ok(())
}

/// Offers the test that is owed once a peril is over.
pub fn remind(ship: &Sheet, ctx: &mut Context) {
    if ship.fact(VOYAGE) == RETEST && !battle::is_on(ship) {
        ctx.offer("Test again", Play::Sail.by(ship));
    }
}

pub fn end(ship: &mut Sheet, how: &str) {
    ship.set_fact(VOYAGE, how);
}

pub fn is_lost(ship: &Sheet) -> bool {
    [WRECKED, TAKEN].contains(&ship.fact(VOYAGE))
}

pub fn salvage(ship: &mut Sheet) {
    if is_lost(ship) {
        ship.remove_fact(VOYAGE);
    }
}

fn is_at_sea(ship: &Sheet) -> bool {
    [UNDER_WAY, RETEST].contains(&ship.fact(VOYAGE))
}

/// The fight or the voyage that is waiting to be played, or nothing.
pub fn doing(ship: &Sheet) -> String {
    if battle::is_on(ship) {
        format!("Sea fight: {}", ship.fact(battle::ENEMY))
    } else if is_at_sea(ship) {
        ship.fact(VOYAGE).to_owned()
    } else {
        String::new()
    }
}

/// Says something and writes it in the ship's log.
pub fn note(ship: &mut Sheet, line: &str, ctx: &mut Context) {
    ctx.say(line);
    ship.items.push(Item::new(line).listed(LOG));
}

/// The passage as the test left it, plus the days lost, which are never scaled.
pub fn total_days(ship: &Sheet, rules: Rulebook) -> String {
    let days = ship.scores.get(journey::DAYS).max(0);
    let halves = match RESULTS.iter().position(|result| *result == ship.fact(VOYAGE)) {
        Some(0) if rules.on("half-days") => days,
        Some(0) => days + days % 2,
        Some(2) => days * 4,
        _ => days * 2,
    };
    match (halves / 2 + ship.scores.get(LOST), halves % 2) {
        (whole, 0) => kit::count(whole, "day"),
        (0, _) => "½ day".to_owned(),
        (whole, _) => format!("{whole}½ days"),
    }
}

/// The chance of each of `RESULTS` on one test.
pub fn test_odds(ship: &Sheet, int: i64, rules: Rulebook) -> Vec<(&'static str, Fraction)> {
    let outcomes = odds(rules, &|ctx| Ok(captains_test(ship, int, ctx)? as i64));
    let named = |(result, chance)| Some((*RESULTS.get(result as usize)?, chance));
    outcomes.unwrap_or_default().into_iter().filter_map(named).collect()
}

/// How the voyage ends. Five perils in six lead back to the test, so those drop out.
pub fn final_odds(mut one_test: Vec<(&'static str, Fraction)>) -> Vec<(&'static str, Fraction)> {
    let Some((_, peril)) = one_test.pop() else {
        return one_test;
    };
    let settled = 6 * peril.of - 5 * peril.ways;
    for (_, chance) in &mut one_test {
        *chance = Fraction::new(chance.ways * 6 * peril.of, chance.of * settled);
    }
    one_test.push((WRECKED, Fraction::new(peril.ways, settled)));
    one_test
}

pub fn bars(chances: &[(&str, Fraction)]) -> Widget {
    let bar = |&(label, chance): &(&str, Fraction)| Bar {
        label: label.to_owned(),
        share: chance.share(),
        value: format!("{} ({chance})", chance.percent()),
        series: 0,
    };
    Widget::new(Piece::Bars(chances.iter().map(bar).collect()))
}

pub fn panel(ship: &Sheet, view: View) -> Widget {
    let (state, int) = (ship.fact(VOYAGE), captains_int(ship, view.scene));
    let free = !battle::is_on(ship) && unseaworthy(ship).is_empty();
    let begun = ship.scores.has(journey::DAYS);
    let label = if state == RETEST { "Test again" } else { "Captain's test" };
    let advantage = if standing(ship) > 1 { ", with Advantage" } else { "" };
    let set_sail = |place| Play::SetSail { place }.by(ship);
    let new_voyage = vec![
        hint("It starts a new ship's log in place of this one.").when(!ship.list(LOG).is_empty()),
        journey::destinations(&set_sail),
        field("Or days by your own map", "", Input::Submit("Set sail"), set_sail(Given::LATER)),
    ];
    let one_test = test_odds(ship, int, view.rules);
    let chances = vec![
        text("On one test"),
        bars(&one_test),
        text("By the end, if every fight is survived with no mast lost"),
        bars(&final_odds(one_test)),
    ];
    let total = stat("Total", &total_days(ship, view.rules));
    let body = vec![
        toned(Tone::Strong, state),
        primary(label, Play::Sail.by(ship))
            .note(&format!("INT {int}{advantage}"))
            .when(is_at_sea(ship) && !battle::is_on(ship)),
        helm(ship, view),
        pairs(vec![total, kit::track(ship, LOST)]).when(begun),
        stack(ship.list(LOG).iter().map(|(_, entry)| toned(Tone::Muted, &entry.line)).collect()),
        journey::plan(ship, view),
        hint("Set sail for the nearest:").when(!begun && free),
        if begun { fold("New voyage", new_voyage) } else { stack(new_voyage) }.when(free),
        fold("Odds for a voyage", chances),
    ];
    section("Voyage", "Voyages", body)
}
