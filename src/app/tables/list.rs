//! All the user's tables, by group, with a search through their names and rows.

use std::collections::BinaryHeap;

use super::{export_buttons, headings, route};
use crate::app::verbs::{Columns, Tables};
use crate::app::{App, Page};
use crate::content::{fold, plain};
use crate::rules::widget::{self, button, field, hint, primary, row, section, stack, text};
use crate::rules::{Action, Input, Verb, Widget};
use crate::save::{Shelf, Writing};

const SEARCH: &str = "search";
const MOST_LISTED: usize = 200;

/// The tables that hold every word searched for, by group and then by name.
pub fn matching(app: &App) -> Vec<Writing> {
    let sought = fold(app.draft(SEARCH));
    let writings = app.writings(Shelf::Table);
    let mut order = BinaryHeap::new();
    for (place, writing) in writings.iter().enumerate() {
        let key = fold(&[writing.folder.trim(), "\n", &writing.name].concat());
        let rows = if sought.is_empty() { String::new() } else { fold(&writing.text) };
        if sought.split_whitespace().all(|word| key.contains(word) || rows.contains(word)) {
            order.push((key, place));
        }
    }
    order.into_sorted_vec().iter().filter_map(|(_, place)| writings.get(*place).cloned()).collect()
}

pub fn page(app: &App) -> Page {
    let sought = app.draft(SEARCH);
    let writings = matching(app);
    let none_yet = writings.is_empty() && sought.is_empty();
    let mut body = vec![stack(vec![
        field("Search your tables", sought, Input::Line, Action::draft(SEARCH)).when(!none_yet),
        text("Paste a table from a blog, a PDF or a spreadsheet, just as it is, and roll it. It stays on this phone.").when(none_yet),
        hint("No table has those words.").when(writings.is_empty() && !none_yet),
        hint("Only the first 200 are listed. Search for the rest.").when(writings.len() > MOST_LISTED),
    ])];
    let listed = writings.get(..MOST_LISTED).unwrap_or(&writings);
    for group in listed.chunk_by(|one, other| fold(one.folder.trim()) == fold(other.folder.trim()))
    {
        let rows = stack(group.iter().map(|writing| line(writing, sought)).collect());
        body.push(match group.first().map_or("", |writing| writing.folder.trim()) {
            "" => rows,
            name => section(name, "", vec![rows]),
        });
    }
    let mut games = vec![hint("Open a table in a game's rules and tap “Copy to my tables”.")];
    for game in app.books() {
        games
            .push(row(game.card().title, "").tap(Action::go(&["rules/", game.card().id].concat())));
    }
    body.push(stack(vec![
        widget::fold("Change a game's table", games),
        widget::fold("Export these tables", vec![export_buttons("")]).when(!writings.is_empty()),
    ]));
    let dock = vec![primary("Add tables", Action::go("tables/add"))];
    Page { dock, ..Page::new("Tables", body).back("Library", "library") }
}

fn line(writing: &Writing, sought: &str) -> Widget {
    let tables = headings(writing).tables;
    let word = fold(sought.split_whitespace().next().unwrap_or_default());
    let mut rows = writing.text.lines().skip(1).filter(|_| !word.is_empty());
    let detail = match rows.find(|row| fold(row).contains(&word)) {
        Some(found) => plain(found).trim_matches(['|', ' ']).chars().take(120).collect(),
        None if tables.len() > 1 => {
            tables.iter().map(|table| table.name.as_str()).collect::<Vec<_>>().join(", ")
        }
        None => String::new(),
    };
    let dice = tables.first().map_or("", |table| &table.dice);
    let roll = Tables::Roll { id: writing.id.clone(), columns: Columns::Each };
    let roll = button(&format!("Roll {dice}"), roll.action());
    row(&writing.name, &detail)
        .tap(Action::go(&route(writing)))
        .and(roll.spoken(&format!("Roll {}", writing.name)))
}
