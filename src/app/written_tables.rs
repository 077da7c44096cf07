//! Reading the user's tables from their Markdown, and finding those that they call.

use super::App;
use crate::content::{Document, Table, fold, plain, same_name};
use crate::save::{Shelf, Writing};

pub fn without_markup(mut tables: Vec<Table>) -> Vec<Table> {
    for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.text = plain(&row.text);
    }
    tables
}

pub fn tables_of(writing: &Writing) -> Vec<Table> {
    without_markup(Document::read(&writing.text).tables)
}

/// The user's other tables that this one calls, directly or through others. Where two share
/// a name, the one in the caller's group is meant.
pub fn called_by(app: &App, caller: &Writing) -> Vec<Writing> {
    let mut others = Vec::new();
    for writing in app.writings(Shelf::Table).into_iter().filter(|writing| writing.id != caller.id)
    {
        // A copy of a game's table answers only for that game.
        if writing.game.is_empty() || caller.game.is_empty() || writing.game == caller.game {
            others.insert(if writing.folder == caller.folder { 0 } else { others.len() }, writing);
        }
    }
    let mut found = vec![caller.clone()];
    let mut sought: Vec<String> = tables_of(caller).iter().map(|table| fold(&table.name)).collect();
    let mut next = 0;
    while let Some(text) = found.get(next).map(|writing| writing.text.clone()) {
        for (call, _) in text.split("[[").skip(1).filter_map(|rest| rest.split_once("]]")) {
            let name = fold(call.split_once(" x ").map_or(call, |(_, name)| name).trim());
            if sought.len() < 1000 && !sought.contains(&name) {
                let place = others.iter().position(|writing| {
                    headings(writing).tables.iter().any(|table| same_name(&table.name, &name))
                });
                found.extend(place.map(|place| others.remove(place)));
                sought.push(name);
            }
        }
        next += 1;
    }
    found.split_off(1)
}

/// A writing read only as far as its first row, for its tables' names and dice.
pub fn headings(writing: &Writing) -> Document {
    let end = writing.text.match_indices('\n').nth(3).map(|(end, _)| end);
    Document::read(end.and_then(|end| writing.text.get(..end)).unwrap_or(&writing.text))
}
