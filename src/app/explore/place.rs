//! The place where the party is: its text, what is there, its exits and the referee's notes.

use super::finds::{bestiary, offer};
use crate::app::App;
use crate::app::adventures::{drawn, field_of};
use crate::app::stage::Stage;
use crate::app::verbs::{Exploring, Live};
use crate::content::adventure::{Adventure, Place, Span};
use crate::content::plain;
use crate::mechanics::explore::finds::{Find, finds};
use crate::mechanics::explore::{Check, Explore};
use crate::rules::text::joined;
use crate::rules::widget::{button, field, pairs, primary, quiet, row, section, styled};
use crate::rules::{Fate, Given, Input, Verb, Widget};

const MOST_EXITS: usize = 40;

/// A span's text, with a button under each line that names foes or treasure.
pub fn live(
    app: &App,
    stage: &Stage,
    adventure: &Adventure,
    span: &Span,
    key: &str,
) -> Vec<Widget> {
    let (bestiary, mut offered) = (bestiary(app, stage), Vec::new());
    let (mut treasures, mut encounters) = (0, 0);
    let is_live = app.relay_of(&stage.campaign.id).is_some();
    let mut after = |line: &str, is_read_aloud: bool| {
        // It only hints at what the next lines say, so it has no finds.
        if is_read_aloud {
            let show =
                quiet("Show the players", Live::Show { text: Given::now(plain(line)) }.action());
            return (vec![show.when(is_live)], false);
        }
        let mut rows = Vec::new();
        for find in finds(line, &*stage.game, &bestiary, stage.rules()) {
            let (what, ..) = offer(find.clone(), "");
            if offered.contains(&what) {
                continue;
            }
            // By its place among its kind, so that rewording it does not restock it.
            let (kind, nth) = match find {
                Find::Treasure(_) => ("treasure", &mut treasures),
                _ => ("foes", &mut encounters),
            };
            *nth += 1;
            let keyed = if key.is_empty() { String::new() } else { format!("{key} {kind} {nth}") };
            let (_, word, action) = offer(find, &keyed);
            let named = |control: Widget, word: &str| control.spoken(&format!("{word} {what}"));
            let fate = stage.scene.expedition.fate(&keyed);
            let restock = named(
                quiet("Restock", Explore::Restock { keyed, what: what.clone() }.action()),
                "Restock",
            );
            let line = row(&what, "");
            rows.push(styled(
                "find",
                vec![match fate {
                    None => line.and(named(primary(word, action), word)),
                    Some(Fate::Met) => line.tag("Met").and(named(button(word, action), word)),
                    Some(Fate::Slain) => line.tag("Slain").and(restock),
                    Some(Fate::Taken) => line.tag("Taken").and(restock),
                }],
            ));
            offered.push(what);
        }
        let words = plain(line);
        let (label, rest) = words.split_once(':').unwrap_or_default();
        let is_exits =
            !key.is_empty() && label.eq_ignore_ascii_case("Exits") && adventure.problems.is_empty();
        let is_repeated =
            !rows.is_empty() && offered.last().is_some_and(|what| what == rest.trim());
        let is_setting = span == &adventure.opening && is_obeyed(adventure, label, rest.trim());
        (rows, is_exits || is_repeated || is_setting)
    };
    drawn(adventure, span, &mut after, true)
}

/// Whether a line of the opening is meant for the app, which shows what it has made of it.
fn is_obeyed(adventure: &Adventure, label: &str, value: &str) -> bool {
    field_of(adventure, label).any(|own| own == value)
        && match label.to_lowercase().as_str() {
            "game" => true,
            "start" => adventure.place(value).is_some(),
            "check" => Check::read(value).is_ok(),
            _ => false,
        }
}

fn way(spoken: &str, to: &Place, note: &str) -> Widget {
    let name = format!("{} {}", to.key, to.name);
    button(name.trim(), Exploring::Go { key: to.key.clone() }.action())
        .note(note)
        .spoken(&format!("{spoken} {}", name.trim()))
}

pub fn place(
    app: &App,
    stage: &Stage,
    adventure: &Adventure,
    here: usize,
    seen: &[bool],
) -> Widget {
    let (place, visit) = (&adventure.places[here], stage.scene.expedition.visit());
    let exits = place.exits.iter().take(MOST_EXITS).map(|exit| {
        let to = &adventure.places[exit.to];
        let marks =
            [(exit.secret && !exit.way.contains("secret"), "secret"), (seen[exit.to], "seen")];
        let marks = marks.into_iter().filter(|(holds, _)| *holds).map(|(_, word)| word.to_owned());
        way("Go to", to, &joined([exit.way.clone()].into_iter().chain(marks).collect(), " · "))
    });
    // A key seldom says that its doors open both ways.
    let leads_only_here = |&(from, other): &(usize, &Place)| {
        seen[from]
            && other.exits.iter().any(|exit| exit.to == here)
            && place.exits.iter().all(|exit| exit.to != from)
    };
    let back = adventure.places.iter().enumerate().filter(leads_only_here).take(MOST_EXITS);
    let back = back.map(|(_, from)| way("Go back to", from, "back, if the way allows"));
    let note = visit.and_then(|visit| visit.notes.iter().find(|(key, _)| *key == place.key));
    let noting = Exploring::Note { key: place.key.clone(), to: Given::LATER }.action();
    let mut body = live(app, stage, adventure, &place.span, &place.key);
    body.extend([
        pairs(exits.chain(back).collect()),
        field("Your notes on this place", note.map_or("", |(_, note)| note), Input::Lines, noting),
        quiet(
            "Only looking: hide it from the players' map",
            Exploring::Unsee { key: place.key.clone() }.action(),
        )
        .when(seen[here]),
    ]);
    let name = if place.name.is_empty() { &place.terrain } else { &place.name };
    section(format!("{} {name}", place.key).trim(), "", body)
}
