//! The Roller tab: one-tap dice, favourites, typed dice and the history.

use super::pad::Pad;
use super::{read, tabbed};
use crate::app::question::Roller;
use crate::app::stage::LOOSE;
use crate::app::verbs::Dice;
use crate::app::{App, Page};
use crate::rules::text::joined;
use crate::rules::widget::{
    button, fold, hint, quiet, row, section, stack, styled, tiles, toned, wrap,
};
use crate::rules::{Action, Entry, Given, Played, Tone, Verb, Widget, refuse};
use crate::save::{Body, Shelf, Writing};

const ONE_TAP: [&str; 8] = ["d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6"];
/// Kept on this phone, the latest first: a line per roll of dice, total and faces, parted by tabs.
pub const HISTORY: &str = "dice-history";
const ROLLS_KEPT: usize = 50;
const FACES_KEPT: usize = 30;
/// The draft that keeps typed dice in their field, to be rolled again.
const ROLLED: &str = "rolled";
/// A rule's totals stop here, so one that gets this far may have been cut short.
const LARGEST: i64 = 999_999_999;

fn rolling(name: &str) -> Action {
    Dice::Roll { name: name.into(), dice: Given::LATER }.action()
}

fn pad(app: &App, linked: &str) -> Pad {
    let rolled = app.draft(ROLLED);
    let untouched = if rolled.is_empty() { linked } else { rolled };
    Pad::new(app, untouched, "Roll", rolling(""))
}

/// `linked` is dice from the route, which wait in the field and are never rolled unasked.
pub fn roller(app: &App, linked: &str) -> Page {
    let one_tap = ONE_TAP.map(|dice| button(dice, rolling("").with(dice)).counted_as("dice"));
    let (mut favourites, mut removals) = (Vec::new(), Vec::new());
    for Writing { id, name, text, .. } in app.writings(Shelf::Dice) {
        favourites.push(button(&name, rolling(&name).with(&text)).note(&text));
        let forget = Dice::Forget { key: Shelf::Dice.key(&id) }.action();
        let remove = quiet("Remove", forget).spoken(&["Remove ", &name].concat());
        removals.push(row(&name, &text).and(remove));
    }
    let any_favourites = !favourites.is_empty();
    let pad = pad(app, linked);
    let dice = read(&pad.typed).map(|dice| dice.to_string()).unwrap_or_default();
    let share = Dice::Share { title: dice.clone(), route: ["dice/", &dice].concat() };
    let keeping = wrap(vec![
        button("Save as a favourite", Dice::Save { dice: pad.typed.clone() }.action()),
        button("Share", share.action()).when(!dice.is_empty()),
    ]);
    let body = vec![
        stack(vec![
            styled("one-tap", one_tap.into()),
            tiles(favourites).when(any_favourites),
            pad.widget(),
            keeping,
        ]),
        stack(vec![
            history(app),
            fold("Edit favourites", removals).when(any_favourites),
            app.real_dice_switch(),
        ]),
    ];
    tabbed("Dice", true, ["odds/", &dice].concat().trim_end_matches('/'), body)
}

fn history(app: &App) -> Widget {
    let mut rows = Vec::new();
    for line in app.store.local(HISTORY).lines() {
        let mut cells = line.split('\t');
        let mut cell = || cells.next().unwrap_or_default();
        let (dice, total, faces) = (cell(), toned(Tone::Strong, cell()), cell());
        rows.push(row(dice, faces).tap(rolling("").with(dice)).and(total));
    }
    let any = !rows.is_empty();
    let rows = styled("rolls", rows);
    let clear = quiet("Clear the history", Dice::ClearHistory.action());
    section("History", "", vec![rows, hint("The last 50 rolls. The log has them all."), clear])
        .when(any)
}

pub fn roll(app: &mut App, name: &str, typed: &str) -> Played {
    let repeat = read(typed)?;
    let (dice, each) = (repeat.to_string(), repeat.expr.to_string());
    let stage = app.stage("", None);
    let entry = app.roll(stage.rules(), Roller::Player, &mut |ctx| {
        let mut totals = Vec::new();
        for _ in 0..repeat.times {
            let total = ctx.roll(&each, "")?;
            if total.abs() >= LARGEST {
                return refuse("That total is too large to show: it must be under a billion.");
            }
            totals.push(total.to_string());
        }
        ctx.title(&joined(vec![name.to_owned(), dice.clone()], ": "), "");
        ctx.verdict(Tone::Plain, &totals.join(", "));
        if let Some(caution) = repeat.expr.caution() {
            ctx.say(&caution);
        }
        Ok(())
    })?;
    if pad(app, "").typed == typed {
        app.set_draft(ROLLED, typed);
    }
    remember(app, &dice, &entry);
    let campaign = app.current_campaign();
    app.show(campaign.as_ref().map_or(LOOSE, |campaign| &campaign.id), entry);
    Ok(())
}

fn remember(app: &mut App, dice: &str, entry: &Entry) {
    let mut history = [dice, "\t", &entry.verdict, "\t"].concat();
    let faces = entry.rolls.iter().flat_map(|thrown| &thrown.roll.faces);
    for (place, face) in faces.enumerate().take(FACES_KEPT + 1) {
        history.push_str(&match face.kept {
            _ if place == FACES_KEPT => "…".to_owned(),
            true if face.success => format!("{}✓ ", face.value),
            true => format!("{} ", face.value),
            false => format!("({}) ", face.value),
        });
    }
    for line in app.store.local(HISTORY).lines().take(ROLLS_KEPT - 1) {
        history.push('\n');
        history.push_str(line);
    }
    app.store.set_local(HISTORY, &history);
}

/// Asks for a name. A favourite that has it already takes the new dice.
pub fn save(app: &mut App, typed: &str) -> Played {
    if typed.trim().is_empty() {
        return refuse("Type the dice first, then save them.");
    }
    let text = read(typed)?.to_string();
    let (stage, mut name) = (app.stage("", None), String::new());
    app.roll(stage.rules(), Roller::App, &mut |ctx| {
        name = ctx.text(&format!("A name for {text}"), "")?;
        Ok(())
    })?;
    if name.is_empty() {
        name.clone_from(&text);
    }
    let mut favourites = app.writings(Shelf::Dice).into_iter();
    let (id, told) = match favourites.find(|favourite| favourite.name == name) {
        Some(old) => (old.id, format!("{name} is now {text}, and was {}.", old.text)),
        None => (app.fresh_id(), format!("{name} is a favourite.")),
    };
    let favourite = Writing { id, shelf: Shelf::Dice, name, text, ..Writing::default() };
    // Otherwise the field would be emptied, as after any action that carries its text.
    app.set_draft(ROLLED, typed);
    app.save("saving a favourite", Body::Writing(favourite));
    app.tell(Tone::Plain, &told);
    Ok(())
}
