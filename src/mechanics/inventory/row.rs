//! An item's row on a sheet: its state, and what can be done with it.

use super::{BROKEN, Inventory, MOST_DOTS, USED_UP, count};
use super::{effects_of, is_armed, is_sound, is_usable, is_used_up, left, protects};
use crate::mechanics::usage;
use crate::rules::text::joined;
use crate::rules::widget::{Piece, Row, button, quiet, stepper};
use crate::rules::{Action, Edit, Given, Item, Kind, Rulebook, Sheet, Verb, Widget, kit, pictures};

/// The label of a button that uses an item, in any game.
pub const USING: &str = "Use";
/// The quality of words that are known and say nothing.
const FILLER: &str = "Filler";

/// `kit::item`, in which a line that is only a name shows what its entry makes it.
fn described(sheet: &Sheet, place: usize, item: &Item, rules: Rulebook) -> Widget {
    let (mut widget, reading) = (kit::item(sheet, place, item), rules.read(item));
    if let Piece::Row(row) = widget.piece_mut()
        && row.detail.is_empty()
        && reading.value.entry.is_some()
    {
        let written = reading.value.qualities.iter().filter(|quality| quality.name != FILLER);
        row.detail = joined(written.map(|quality| quality.text.clone()).collect(), ", ");
    }
    widget
}

/// An item with its stamps and what is left of it, and a way to put it right.
pub fn stamped(sheet: &Sheet, place: usize, item: &Item, rules: Rulebook) -> Widget {
    let (row, gear) = (described(sheet, place, item, rules), &rules.read(item).value);
    let put_right = |label: &str, verb: Inventory| {
        quiet(label, verb.by(sheet)).spoken(&format!("{label}: {}", item.name()))
    };
    let (die, full) = (usage::die(item, rules), usage::full(item, rules));
    let restock = |label| put_right(label, Inventory::Restock { place });
    if item.marks.has(BROKEN) {
        let mend = quiet("Mend", Inventory::Mend { place }.by(sheet));
        return row.tag(BROKEN).and(mend.spoken(&format!("Mend {}", item.name())));
    }
    if is_used_up(item, rules) {
        return row.tag(USED_UP).and(restock(if die.is_some() { "Restock" } else { "Refill" }));
    }
    // A stock's line says its number until some is spent.
    let as_written = |left: &i64| item.list.is_empty() && Some(*left) == gear.count;
    let left = left(item, rules).filter(|left| !as_written(left));
    let row = row.tag(&left.map(|left| format!("{left} left")).unwrap_or_default());
    match die.filter(|_| die != full) {
        Some(sides) => {
            let is_supply = item.list.is_empty() || item.list == usage::USAGE_DICE;
            row.tag(&format!("Now Ud{sides}")).and(restock("Restock").when(is_supply))
        }
        None => row,
    }
}

/// `stamped`, with a button that sends `using`. With no `label` it shows the item's usage die, or
/// Use, or is left off if there is nothing to do or spend.
pub fn row(
    sheet: &Sheet,
    place: usize,
    item: &Item,
    label: &str,
    using: Action,
    rules: Rulebook,
) -> Widget {
    let (row, gear) = (stamped(sheet, place, item, rules), &rules.read(item).value);
    let is_kit = item.list.is_empty() && (is_armed(gear) || protects(gear));
    let counted = left(item, rules).is_some() && !is_kit;
    let label = match usage::die(item, rules) {
        _ if !is_sound(item, rules) => return row,
        _ if !label.is_empty() => label,
        Some(sides) => &format!("Ud{sides}"),
        None if counted || is_usable(gear) || !effects_of(item, rules).is_empty() => USING,
        None => return row,
    };
    row.and(button(label, using).spoken(&format!("{label}: {}", item.name())))
}

/// `row`, for a game with no way of its own to use things.
pub fn plain_row(sheet: &Sheet, place: usize, item: &Item, rules: Rulebook) -> Widget {
    row(sheet, place, item, "", Inventory::Use { place }.by(sheet), rules)
}

/// Visits each row of a page that is an item's, with that item's place on its sheet.
pub fn each_item_row(widgets: &mut [Widget], visit: &mut dyn FnMut(usize, &mut Row)) {
    for widget in widgets {
        match widget.piece_mut() {
            Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                each_item_row(body, visit)
            }
            Piece::Row(row)
                if let Some(Edit::ItemMenu { place }) = row.action.as_ref().and_then(Edit::of) =>
            {
                visit(place, row)
            }
            _ => {}
        }
    }
}

/// Gives each item on a page its icon, and its dots or, for a large count, its stepper.
pub fn annotate(sheet: &Sheet, rules: Rulebook, widgets: &mut [Widget]) {
    each_item_row(widgets, &mut |place, row| {
        let Some(item) = sheet.items.get(place) else { return };
        let gear = &rules.read(item).value;
        row.art = pictures::icon(item).when(item.list.is_empty());
        // A foe's `2 × claw` is no stock.
        let counted =
            count(item, rules).filter(|_| sheet.kind != Kind::Foe || gear.count.is_none());
        // Text and paper need the stamp. Here the dots say it, or there is only the one.
        let stamp = format!("{} left", counted.map_or(1, |(left, _)| left));
        row.tags.retain(|tag| *tag != stamp);
        if let Some((left, full)) = counted {
            let set = Inventory::Left { place, to: Given::LATER }.by(sheet);
            let dots = Some(full.max(left)).filter(|&dots| dots <= MOST_DOTS);
            row.controls.insert(0, stepper("Left", item.name(), left, set).dots(dots.unwrap_or(0)));
        }
        // A row that its game has given nothing to tap gets what any game would.
        let is_button = |control: &Widget| matches!(control.piece(), Piece::Button(_));
        if !row.controls.iter().any(is_button)
            && sheet.kind != Kind::Group
            && (item.list.is_empty() && is_usable(gear) || counted.is_some())
            && let usual = plain_row(sheet, place, item, rules)
            && let Piece::Row(usual) = usual.piece()
        {
            row.controls.extend_from_slice(&usual.controls);
            let lacking = |tag: &&String| **tag != stamp && !row.tags.contains(tag);
            row.tags.extend(usual.tags.iter().filter(lacking).cloned().collect::<Vec<_>>());
        }
    });
}
