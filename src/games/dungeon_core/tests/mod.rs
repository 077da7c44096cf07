mod challenges;
mod characters;
mod glimmer;
mod meanings;
mod valor;

use super::{DungeonCore, ID, skills};
use crate::mechanics::testing::{Playtest, find, flatten};
use crate::rules::widget::Piece;
use crate::rules::{Action, Entry, Item, Kind, Pause, Sheet, Widget};
use std::rc::Rc;

const OWLBEAR: &str = "Owlbear: Ravenous +3, Ferocious +2, Massive +1, durability 2";

fn table() -> Playtest {
    Playtest::new(Rc::new(DungeonCore::new()))
}

/// Seats Edda, with a limit of 6 and these skills.
fn hero(table: &mut Playtest, skills: &[&str]) -> String {
    let mut sheet = Sheet::new(ID, Kind::Character);
    sheet.name = "Edda".to_owned();
    sheet.scores.set_max("Stress", 6);
    sheet.set_fact("Damage die", "d8");
    sheet.items.extend(skills.iter().map(|line| Item::new(line).listed("Skills")));
    table.scene.add(sheet)
}

fn warrior(table: &mut Playtest, valor: i64) -> String {
    let id = hero(table, &["Swordplay +0", "Climbing +0"]);
    table.sheet_mut(&id).scores.set("Valor", valor);
    id
}

/// The second line of the button with this name.
#[track_caller]
fn note(widgets: &[Widget], label: &str) -> String {
    let action = find(widgets, label);
    let notes = flatten(widgets).into_iter().find_map(|widget| match widget.piece() {
        Piece::Button(button) if button.action == action => Some(button.note.clone()),
        _ => None,
    });
    notes.unwrap()
}

fn ratings(table: &Playtest, id: &str) -> Vec<String> {
    skills::labels(&skills::all(table.sheet(id)))
}
