//! Reading the user's tables from their Markdown, and finding those that they call.

use super::App;
use crate::content::{Document, Table, called_table, calls, export, fold, plain};
use crate::save::{Body, Shelf, Writing};

/// Starts the name of a group whose tables answer only one another's calls.
const RECEIVED: &str = "Received #";
const MOST_CALLS: usize = 1000;

pub fn without_markup(mut tables: Vec<Table>) -> Vec<Table> {
    for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.text = plain(&row.text);
    }
    tables
}

pub fn tables_of(writing: &Writing) -> Vec<Table> {
    without_markup(Document::read(&writing.text).tables)
}

/// A writing's tables as a game's are kept, in Markdown, since results are read as that.
pub fn in_play(writing: &Writing) -> Vec<Table> {
    let mut tables = tables_of(writing);
    for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.text = export::escaped(&row.text);
    }
    tables
}

/// The tables that this one calls, ready to be rolled.
pub fn helpers(app: &App, caller: &Writing) -> Vec<Table> {
    let mut tables: Vec<Table> = called_by(app, caller).iter().flat_map(in_play).collect();
    // A helper's column must not stand in for the game's table of that name.
    for table in tables.iter_mut().filter(|table| is_the_games(app, caller, &table.name)) {
        table.name = format!("{}: {}", table.set, table.name);
    }
    tables
}

/// Whether the caller is a copy whose game has a table of this name.
pub fn is_the_games(app: &App, caller: &Writing, name: &str) -> bool {
    !caller.game.is_empty() && app.game(&caller.game).book().document().table(name).is_some()
}

/// Each name that a call finds these tables by, folded.
pub fn names_of(tables: &[Table]) -> Vec<String> {
    let names = tables.iter().flat_map(|table| [&table.name, &table.set]);
    names.filter(|name| !name.is_empty()).map(|name| fold(name.trim())).collect()
}

/// The different calls in a writing's rows, dice aside.
pub fn calls_in(writing: &Writing) -> Vec<String> {
    let mut found: Vec<String> = Vec::new();
    let tables = if writing.text.contains('[') { tables_of(writing) } else { Vec::new() };
    for call in tables.iter().flat_map(|table| &table.rows).flat_map(|row| calls(&row.text)) {
        if found.len() < MOST_CALLS
            && found.iter().all(|seen| seen != call)
            && called_table(call).is_some()
        {
            found.push(call.to_owned());
        }
    }
    found
}

/// The names that a call may mean: `2 x 4` could be a table's own.
pub fn meanings(call: &str) -> [&str; 2] {
    [call, called_table(call).unwrap_or(call)]
}

/// The tables that may answer this one's calls, with their names, those in its own group first.
pub fn within_reach(app: &App, caller: &Writing) -> Vec<(Vec<String>, Writing)> {
    let mut others = Vec::new();
    for writing in app.writings(Shelf::Table).into_iter().filter(|writing| writing.id != caller.id)
    {
        let near = writing.folder == caller.folder;
        // A copy of a game's table answers only for that game.
        let plays =
            writing.game.is_empty() || caller.game.is_empty() || writing.game == caller.game;
        if plays && (near || !writing.folder.starts_with(RECEIVED)) {
            let names = names_of(&headings(&writing).tables);
            others.insert(if near { 0 } else { others.len() }, (names, writing));
        }
    }
    others
}

/// The user's other tables that this one calls, directly or through others. Where two share
/// a name, the one in the caller's group is meant. A copy leaves its game's names to the game.
pub fn called_by(app: &App, caller: &Writing) -> Vec<Writing> {
    let mut waiting = calls_in(caller);
    if waiting.is_empty() {
        return Vec::new();
    }
    let (mut others, mut found) = (within_reach(app, caller), Vec::new());
    let mut sought = names_of(&tables_of(caller));
    let mut next = 0;
    while let Some(call) = waiting.get(next).cloned() {
        for name in meanings(&call).map(fold) {
            if sought.len() >= 2 * MOST_CALLS || sought.contains(&name) {
                continue;
            }
            let place = others.iter().position(|(names, _)| names.contains(&name));
            if let Some(place) = place.filter(|_| !is_the_games(app, caller, &name)) {
                let (_, writing) = others.remove(place);
                waiting.append(&mut calls_in(&writing));
                found.push(writing);
            }
            sought.push(name);
        }
        next += 1;
    }
    found
}

/// Whether any of a writing's own calls is to one of these folded names.
pub fn calls_any(writing: &Writing, names: &[String]) -> bool {
    calls_in(writing).iter().flat_map(|call| meanings(call)).any(|name| names.contains(&fold(name)))
}

/// Puts tables that arrive in a group of their own, if one of them would otherwise take over
/// the user's calls. Gives a sentence that says so, or nothing.
pub fn set_apart<'a>(app: &App, bodies: impl Iterator<Item = &'a mut Body>) -> String {
    let tables = bodies.filter_map(|body| match body {
        Body::Writing(writing) if writing.shelf == Shelf::Table => Some(writing),
        _ => None,
    });
    let (new, known): (Vec<_>, Vec<_>) =
        tables.partition(|table| app.writing(Shelf::Table, &table.id).is_none());
    if new.is_empty() {
        return String::new();
    }
    let mine = app.writings(Shelf::Table);
    let taken: Vec<String> = mine.iter().flat_map(|own| names_of(&headings(own).tables)).collect();
    let game = app.game(&app.current_campaign().unwrap_or_default().game);
    let clashes = |table: &&&mut Writing| {
        let mut names = names_of(&headings(table).tables);
        names.iter().any(|name| taken.contains(name)) || {
            names.retain(|name| game.book().document().table(name).is_some());
            !names.is_empty() && mine.iter().any(|own| calls_any(own, &names))
        }
    };
    let Some(name) = new.iter().find(clashes).map(|table| table.name.clone()) else {
        return String::new();
    };
    // A table that was set apart before goes on calling those that come with it.
    let earlier =
        known.iter().map(|table| table.folder.clone()).find(|group| group.starts_with(RECEIVED));
    let unused = |group: &String| mine.iter().all(|own| own.folder != *group);
    let fresh = || (1..).map(|count| format!("{RECEIVED}{count}")).find(unused);
    let group = earlier.or_else(fresh).unwrap_or_default();
    new.into_iter().for_each(|table| table.folder.clone_from(&group));
    format!(
        "{name} has a name that your tables use already, so it is in the group “{group}”. Your calls roll what they did before."
    )
}

/// A writing read only as far as its first row, for its tables' names and dice.
pub fn headings(writing: &Writing) -> Document {
    let end = writing.text.match_indices('\n').nth(3).map(|(end, _)| end);
    Document::read(end.and_then(|end| writing.text.get(..end)).unwrap_or(&writing.text))
}
