use super::*;
use crate::mechanics::testing::{Playtest, bare, find, flatten};
use crate::rules::text::widgets_text;
use crate::rules::widget::Piece;

const BOOK: &str = "## Shorthand\n### Item words\n- Slots: <number> slots\n- Bulky: bulky\n\
                    - Tiny: tiny\n- Armour: armour <number>";
const MOUSE: [(&str, i64); 3] = [("Paws", 2), ("Body", 2), ("Pack", 2)];

fn pack(table: &Playtest, id: &str, places: &[(&str, i64)]) -> Pack {
    let held = |(place, item): (usize, &Item)| Held {
        name: item.name().to_owned(),
        slots: fills(item, table.rules()).0,
        place: Some(place),
    };
    Pack {
        places: places.iter().map(|&(name, slots)| (name.to_owned(), slots)).collect(),
        held: table.sheet(id).list("").into_iter().map(held).collect(),
    }
}

fn lodged(table: &Playtest, id: &str) -> Vec<&'static str> {
    let lodged = pack(table, id, &MOUSE).lodged(table.sheet(id), table.rules());
    lodged.into_iter().map(|lodging| MOUSE[lodging].0).collect()
}

#[test]
fn an_item_fills_one_slot_unless_it_says_otherwise() {
    let (table, _) = bare(BOOK, &[]);
    let lines = ["Rope", "Pike (Bulky)", "Key (tiny)", "Anvil (3 slots)", "Sack (+4 slots)"];
    let filled = lines.map(|line| fills(&Item::new(line), table.rules()));
    assert_eq!(filled, [(1, 0), (2, 0), (0, 0), (3, 0), (0, 4)]);
}

#[test]
fn weapons_and_armour_have_their_places_and_the_rest_spill_over() {
    let (table, id) = bare(BOOK, &["Rope", "Jerkin (armour 1)", "Needle (d6)", "Chalk", "Soap"]);
    assert_eq!(lodged(&table, &id), ["Pack", "Body", "Paws", "Pack", "Body"]);
}

#[test]
fn what_is_moved_stays_put_and_turns_out_what_was_there() {
    let (mut table, id) = bare(BOOK, &["Spear (d10, Bulky)", "Torch"]);
    let grid = [pack(&table, &id, &MOUSE).grid(table.sheet(&id), table.rules())];
    table.play(&find(&grid, "Pack: Torch"), "0");
    assert_eq!(lodged(&table, &id), ["Pack", "Paws"]);
}

#[test]
fn a_cell_shows_what_is_left_and_what_has_no_room_and_is_not_written_out() {
    let (mut table, id) = bare(BOOK, &["Rations (3)", "Oil (Ud6)", "Arrows (20)"]);
    table.tap(&id, "Use: Rations", "");
    let pack = pack(&table, &id, &[("", 2)]);
    let grid = [pack.grid(table.sheet(&id), table.rules())];
    let notes = flatten(&grid).into_iter().filter_map(|widget| match widget.piece() {
        Piece::Button(button) => Some(button.note.as_str()),
        _ => None,
    });
    assert_eq!(notes.collect::<Vec<_>>(), ["●●○", "Ud6", "20 left, No room"]);
    assert!(pack.is_overfull() && widgets_text(&grid).is_empty());
    assert_eq!(Edit::of(&find(&grid, "Slot: Oil")), Some(Edit::ItemMenu { place: 1 }));
}
