//! Shows how a line was read: what it will do, what was assumed and what stays a note.

use super::items::{self, AS_WRITTEN, JUST_GEAR};
use super::text::joined;
use super::widget::{Piece, button, hint, quiet, stack, styled, toned, warning, wrap};
use super::{Action, Edit, Game, Given, Item, Rulebook, Sheet, Tone, Verb, View, Widget};
use crate::content::capitalised;
use crate::content::reader::Assumption;

const SUGGESTIONS: usize = 4;

/// What it will do, as a sentence: `Ranged weapon, d6 damage, Bulky.`
pub fn summary(game: &dyn Game, item: &Item, rules: Rulebook) -> String {
    let (plays, reading) = (game.plays(item, rules), rules.read(item));
    let mut parts = Vec::new();
    if plays.weapon {
        parts.push(if plays.ranged { "Ranged weapon" } else { "Melee weapon" }.to_owned());
        parts.extend(plays.attacks.iter().map(|dice| format!("{dice} damage")));
    }
    parts.extend(plays.says);
    let effects = &reading.value.effects;
    if !effects.is_empty()
        && reading.value.qualities.iter().all(|quality| quality.effects.is_empty())
    {
        parts.push("acts when used".to_owned());
    }
    if parts.is_empty() {
        parts.push(if item.list.is_empty() { JUST_GEAR } else { "Played by hand" }.to_owned());
    }
    parts.extend(reading.value.count.map(|count| format!("{count} to spend")));
    capitalised(&parts.join(", ")) + "."
}

/// What was assumed and what stays a note, each on a line if there is any.
pub fn doubts(assumed: &[Assumption], unread: &[String]) -> [Widget; 2] {
    let line = |label: &str, parts: Vec<String>| match parts.is_empty() {
        true => String::new(),
        false => format!("{label}: {}.", parts.join("; ").trim_end_matches('.')),
    };
    [
        warning(&line("Assumed", assumed.iter().map(ToString::to_string).collect())),
        toned(Tone::Muted, &line("Only a note", unread.to_vec())),
    ]
}

/// An item's reading, with a button for each correction. `correct` makes the action for one:
/// it is given `JUST_GEAR`, `AS_WRITTEN`, an entry's name, or nothing to ask which entry.
pub fn panel(
    game: &dyn Game,
    item: &Item,
    rules: Rulebook,
    correct: &dyn Fn(&str) -> Action,
) -> Widget {
    let near = rules.read(item).value.near.clone();
    let near = near.map(|near| button(&format!("Plays as {near}?"), correct(&near)));
    let others = items::corrections(item, rules).into_iter().map(|(label, correction)| {
        quiet(label, correct(correction)).spoken(&format!("{label}: {}", item.name()))
    });
    explained(game, item, rules).and(wrap(near.into_iter().chain(others).collect()))
}

/// An item's reading alone.
pub fn explained(game: &dyn Game, item: &Item, rules: Rulebook) -> Widget {
    let reading = rules.read(item);
    let gear = &reading.value;
    let does = match gear.entry.as_ref().filter(|entry| !entry.eq_ignore_ascii_case(&gear.name)) {
        Some(entry) => format!("As {entry}. {}", summary(game, item, rules)),
        None => summary(game, item, rules),
    };
    let [assumed, notes] = doubts(&reading.assumed, &reading.unread);
    styled("understood", vec![toned(Tone::Strong, &does), assumed, notes])
}

/// Adds to a sheet's page what is the same in every game: each item's correction and near miss, and
/// the reading of a line that is being typed.
pub fn annotate(game: &dyn Game, sheet: &Sheet, view: View, widgets: &mut [Widget]) {
    for widget in widgets {
        match widget.piece_mut() {
            Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                annotate(game, sheet, view, body)
            }
            Piece::Row(row) => {
                if let Some(Edit::ItemMenu { place }) = row.action.as_ref().and_then(Edit::of)
                    && let Some(item) = sheet.items.get(place)
                {
                    *widget = with_state(std::mem::take(widget), sheet, place, item, view.rules);
                }
            }
            Piece::Field { label, action, .. }
                if let Some(Edit::AddItem { list, .. }) = Edit::of(action) =>
            {
                let typed = typed(game, sheet, &list, view.typed(label), view.rules);
                *widget = stack(vec![std::mem::take(widget), typed]);
            }
            _ => {}
        }
    }
}

fn with_state(
    mut row: Widget,
    sheet: &Sheet,
    place: usize,
    item: &Item,
    rules: Rulebook,
) -> Widget {
    let gear = &rules.read(item).value;
    let plays_as = |to: &str| Edit::PlaysAs { place, correction: Given::now(to) }.by(sheet);
    row = row.tag(&items::stamp(item));
    match &gear.near {
        Some(near) => {
            let answer = |label: &str, correction: &str| quiet(label, plays_as(correction));
            let no = answer("No", AS_WRITTEN).spoken(&format!("{} is not {near}", item.name()));
            stack(vec![
                row,
                styled("near-miss", vec![answer(&format!("Plays as {near}?"), near), no]),
            ])
        }
        None => row,
    }
}

/// The reading of a half-typed line, and the entries that it may be. Any of its buttons adds it.
fn typed(game: &dyn Game, sheet: &Sheet, list: &str, line: &str, rules: Rulebook) -> Widget {
    let words = rules.book.vocabulary();
    let known = words.entries().iter().any(|entry| entry.list == list);
    if line.trim().is_empty() || !(known || list.is_empty()) {
        return Widget::default();
    }
    let add = |list: &str, added: &str, correction: &str| {
        // The field is emptied when an action ends in its text.
        Edit::AddAs { list: list.into(), line: added.into(), correction: correction.into() }
            .by(sheet)
            .with(line)
    };
    if list.is_empty()
        && let lines @ [_, _, ..] = rules.several(line).as_slice()
    {
        let each = lines.iter().map(|line| {
            toned(Tone::Plain, &format!("{line}: {}", summary(game, &rules.typed(line, ""), rules)))
        });
        let heading = toned(Tone::Strong, &format!("{} items.", lines.len()));
        let one = quiet("Add as one item", add(list, line, AS_WRITTEN));
        let read = styled("understood", [heading].into_iter().chain(each).collect());
        return styled("screen-only", vec![read.and(wrap(vec![one]))]);
    }
    let item = rules.typed(line, list);
    let mut suggested = words.suggest(line, Some(list));
    if suggested.is_empty() && list.is_empty() {
        suggested = words.suggest(line, None);
    }
    suggested.retain(|entry| rules.read(&item).value.entry.as_ref() != Some(&entry.name));
    let suggested = suggested.iter().take(SUGGESTIONS).map(|entry| {
        let detail: String = Item::new(&entry.line).detail().chars().take(30).collect();
        button(&entry.name, add(&entry.list, &entry.line, AS_WRITTEN))
            .note(&joined(vec![entry.list.clone(), detail], ": "))
            .spoken(&format!("Add {}", entry.name))
    });
    styled(
        "screen-only",
        vec![
            hint(&format!("It goes under {}.", item.list)).when(item.list != list),
            wrap(suggested.collect()),
            panel(game, &item, rules, &|correction| add(list, line, correction)),
        ],
    )
}
