//! How long a trip takes and what happens on it, noted on the memo or on a ship.

use super::verbs::Play;
use crate::rules::widget::{button, fold, row, stack, text, tiles, toned};
use crate::rules::{Action, Context, Given, Played, Sheet, Tone, Verb, View, Widget, edit, kit};

pub const BOUND_FOR: &str = "Bound for";
pub const DAYS: &str = "Days of travel";
pub const EVENT: [&str; 2] = ["Theme", "Subject"];
const PLACES: [(&str, &str); 3] = [("City", "d4+3"), ("Town", "d4"), ("Village", "1")];

/// `place` is one of `PLACES`, or a number of days from the referee's own map.
pub fn set_out(log: &mut Sheet, place: &str, ctx: &mut Context) -> Played {
    log.set_fact(BOUND_FOR, place);
    // With it goes any maximum that a hand gave the last journey's.
    log.scores.remove(DAYS);
    if days_dice(log).is_none() {
        log.set_fact(BOUND_FOR, "Landfall");
        log.scores.set(DAYS, edit::typed_number(place)?.max(1));
    }
    for part in [DAYS, EVENT[0], EVENT[1]] {
        reroll(log, part, ctx)?;
    }
    Ok(())
}

fn days_dice(log: &Sheet) -> Option<&'static str> {
    PLACES.iter().find(|(place, _)| *place == log.fact(BOUND_FOR)).map(|&(_, dice)| dice)
}

/// Rolls the days, the Theme or the Subject, and leaves the rest.
pub fn reroll(log: &mut Sheet, part: &str, ctx: &mut Context) -> Played {
    if EVENT.contains(&part) {
        log.set_fact(part, &ctx.table(part)?);
    } else if let Some(dice) = days_dice(log) {
        log.scores.set(DAYS, ctx.roll(dice, "days")?);
    }
    let [theme, subject] = EVENT.map(|part| log.fact(part));
    ctx.title(log.fact(BOUND_FOR), "Journeys");
    ctx.verdict(Tone::Plain, &format!("{}: {theme}, {subject}", days(log)));
    Ok(())
}

fn days(log: &Sheet) -> String {
    kit::count(log.scores.get(DAYS), "day")
}

pub fn destinations(going: &dyn Fn(Given) -> Action) -> Widget {
    let to = |(place, dice): (&str, &str)| {
        let unit = if dice == "1" { "day" } else { "days" };
        button(place, going(Given::now(place))).note(&format!("{dice} {unit}"))
    };
    tiles(PLACES.map(to).into())
}

/// The days and the event, each with its own reroll, and prompts for reading the event.
pub fn plan(log: &Sheet, view: View) -> Widget {
    let again = |part: &str| {
        button("Reroll", Play::Reroll { part: part.into() }.by(log))
            .spoken(&format!("Reroll {part}"))
    };
    let length =
        row(&days(log), log.fact(BOUND_FOR)).and(again(DAYS).when(days_dice(log).is_some()));
    let (mut rows, mut ideas) = (vec![length], Vec::new());
    for part in EVENT {
        let result = log.fact(part);
        rows.push(row(result, part).and(again(part)));
        ideas.push(toned(Tone::Strong, result));
        ideas.extend(view.rules.bullets(result).into_iter().map(text));
    }
    stack(vec![stack(rows), fold("Ideas for this event", ideas)]).when(log.scores.has(DAYS))
}
