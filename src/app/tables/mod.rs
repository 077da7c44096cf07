//! The user's own tables: adding, keeping, rolling and exporting them.
//!
//! Each is a writing that holds one table, or columns that came in together, as Markdown.

mod editor;
mod list;
mod rolling;
#[cfg(test)]
mod tests;
mod view;

use super::routes::split;
use super::{App, Page, Place};
use crate::content::{Document, Table, export, fold, plain, same_name};
use crate::rules::widget::{button, tiles};
use crate::rules::{Action, Pause, Played, Tone, Widget, refusal};
use crate::save::{Body, Shelf, Writing};

type Export = fn(&[Table]) -> String;

/// Each format's name, file ending and writer.
const FORMATS: [(&str, &str, Export); 3] = [
    ("Markdown", "md", export::markdown),
    ("CSV", "csv", export::csv),
    ("Foundry", "json", export::foundry),
];

pub fn page(app: &App, rest: &str) -> Option<Page> {
    let page = match split(rest) {
        ("", _) => list::page(app),
        ("add", _) => editor::page(app, None),
        ("edit", id) => editor::page(app, Some(&app.writing(Shelf::Table, id)?)),
        (id, _) => view::page(app, &app.writing(Shelf::Table, id)?),
    };
    Some(page.at(Place::Library))
}

/// The `tables.` verbs. Most take a table's id first.
pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    let writing = app.writing(Shelf::Table, action.arg(0));
    match (verb, writing) {
        ("open", _) => editor::open(app, action),
        ("try", writing) => editor::try_out(app, writing.as_ref(), action.place(1))?,
        ("save", writing) => editor::save(app, writing)?,
        ("export", writing) => download(app, writing, action.place(1)),
        ("copy-built-in", _) => copy_built_in(app, action.arg(0), action.arg(1))?,
        ("reset", _) => app.clear_drafts(&rolling::SETTINGS),
        (_, None) => return Err(gone()),
        ("roll" | "look-up", Some(writing)) => rolling::act(app, &writing, verb, action.arg(1))?,
        ("copy", Some(writing)) => copy(app, writing),
        ("delete", Some(writing)) => app.delete(&Shelf::Table.key(&writing.id), "tables"),
        ("group", Some(writing)) => {
            let folder = action.arg(1).to_owned();
            app.save("typing the group", Body::Writing(Writing { folder, ..writing }));
        }
        ("use", Some(writing)) => {
            let mut campaign = app.campaign(action.arg(1)).ok_or_else(gone)?;
            campaign.tables.retain(|id| *id != writing.id);
            if action.arg(2) == "on" {
                // Of two copies of one table, the first is used.
                campaign.tables.insert(0, writing.id);
            }
            app.save("changing a campaign's tables", Body::Campaign(campaign));
        }
        _ => action.unknown()?,
    }
    Ok(())
}

fn gone() -> Box<Pause> {
    refusal("That is no longer on this phone.".to_owned())
}

fn route(writing: &Writing) -> String {
    ["tables/", &writing.id].concat()
}

fn without_markup(mut tables: Vec<Table>) -> Vec<Table> {
    for row in tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.text = plain(&row.text);
    }
    tables
}

fn tables_of(writing: &Writing) -> Vec<Table> {
    without_markup(Document::read(&writing.text).tables)
}

/// What a set of columns, or a lone table, is called.
fn name_of(set: &[Table]) -> &str {
    match set {
        [table] => &table.name,
        [first, ..] => &first.set,
        [] => "",
    }
}

/// Puts a set of columns, or a lone table, in a writing.
fn written(set: &[Table], writing: Writing) -> Writing {
    Writing { name: name_of(set).to_owned(), text: export::markdown(set), ..writing }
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
fn headings(writing: &Writing) -> Document {
    let end = writing.text.match_indices('\n').nth(3).map(|(end, _)| end);
    Document::read(end.and_then(|end| writing.text.get(..end)).unwrap_or(&writing.text))
}

fn add(app: &mut App, writing: Writing, told: &str) {
    let writing = Writing { id: app.fresh_id(), ..writing };
    let route = route(&writing);
    app.save(&format!("copying {}", writing.name), Body::Writing(writing));
    app.go(&route);
    app.tell(Tone::Plain, told);
}

fn copy(app: &mut App, writing: Writing) {
    let mut tables = tables_of(&writing);
    // A copy of a game's table keeps the name by which generators ask for it.
    if writing.game.is_empty() {
        for table in &mut tables {
            if table.set.is_empty() { &mut table.name } else { &mut table.set }.push_str(" copy");
        }
    }
    add(app, written(&tables, writing), "This is the copy.");
}

fn copy_built_in(app: &mut App, game: &str, name: &str) -> Played {
    let source = app.game(game);
    let table = source.book().document().table(name).ok_or_else(gone)?;
    let writing = Writing {
        game: game.to_owned(),
        folder: source.card().title.to_owned(),
        ..Writing::default()
    };
    let writing = written(&without_markup(vec![table.into_owned()]), writing);
    add(app, writing, "This copy is yours to change. The game keeps its own.");
    Ok(())
}

/// Buttons that export a table, or with no id all those listed.
fn export_buttons(id: &str) -> Widget {
    let mut buttons = Vec::new();
    for (place, (name, ..)) in FORMATS.iter().enumerate() {
        buttons.push(
            button(name, Action::new("tables.export").with(id).with(place))
                .spoken(&format!("Export {name}")),
        );
    }
    tiles(buttons)
}

fn download(app: &mut App, writing: Option<Writing>, format: usize) {
    let Some((_, ending, write)) = FORMATS.get(format) else {
        return;
    };
    let stem = writing
        .as_ref()
        .map_or("Tables", |writing| &writing.name)
        .replace(|c: char| !c.is_alphanumeric(), " ");
    let mut tables = Vec::new();
    for writing in writing.map_or_else(|| list::matching(app), |writing| vec![writing]) {
        tables.append(&mut tables_of(&writing));
    }
    app.download(&format!("{}.{ending}", stem.trim()), write(&tables), "");
}
