//! The user's own tables: adding, keeping, rolling and exporting them.
//!
//! Each is a writing that holds one table, or columns that came in together, as Markdown.

mod calls;
mod editor;
mod list;
mod rolling;
#[cfg(test)]
mod tests;
mod view;

pub use view::preview;

use super::question::Roller;
use super::routes::split;
use super::verbs::Tables;
use super::written_tables::{headings, names_of, tables_of, without_markup};
use super::{App, Page};
use crate::content::{Table, export, fold};
use crate::rules::widget::{button, tiles};
use crate::rules::{Pause, Played, Tone, Verb, Widget, refusal, refuse};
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
    Some(page)
}

pub fn act(app: &mut App, _who: &str, verb: Tables) -> Played {
    let saved = |app: &App, id: &str| app.writing(Shelf::Table, id);
    let kept = |app: &App, id: &str| saved(app, id).ok_or_else(gone);
    match verb {
        Tables::Open { file, text } => editor::open(app, &file, &text),
        Tables::StartAgain => editor::start_again(app),
        Tables::Try { id, place } => editor::try_out(app, saved(app, &id).as_ref(), place)?,
        Tables::Save { id } => editor::save(app, saved(app, &id))?,
        Tables::Export { id, format } => download(app, saved(app, &id), format)?,
        Tables::CopyBuiltIn { game, name } => copy_built_in(app, &game, &name)?,
        Tables::Roll { id, columns } => rolling::roll_columns(app, &kept(app, &id)?, columns)?,
        Tables::LookUp { id, total } => rolling::look_up(app, &kept(app, &id)?, &total)?,
        Tables::Reset => app.clear_drafts(&rolling::SETTINGS),
        Tables::Copy { id } => copy(app, kept(app, &id)?),
        Tables::Delete { id } => delete(app, &kept(app, &id)?)?,
        Tables::Group { id, to } => {
            let writing = Writing { folder: to.to_string(), ..kept(app, &id)? };
            app.save("typing the group", Body::Writing(writing));
        }
        Tables::Use { id, campaign, on } => {
            let (id, mut campaign) =
                (kept(app, &id)?.id, app.campaign(&campaign).ok_or_else(gone)?);
            campaign.tables.retain(|other| *other != id);
            if on {
                // Of two copies of one table, the first is used.
                campaign.tables.insert(0, id);
            }
            app.save("changing a campaign's tables", Body::Campaign(campaign));
        }
    }
    Ok(())
}

fn gone() -> Box<Pause> {
    refusal("That is no longer on this phone.".to_owned())
}

fn route(writing: &Writing) -> String {
    ["tables/", &writing.id].concat()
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

fn add(app: &mut App, writing: Writing, told: &str) {
    let writing = Writing { id: app.fresh_id(), ..writing };
    let route = route(&writing);
    app.save(&format!("copying {}", writing.name), Body::Writing(writing));
    app.go(&route);
    app.tell(Tone::Plain, told);
}

/// Asks first if other tables call it.
fn delete(app: &mut App, writing: &Writing) -> Played {
    let mut sure = true;
    if let Some(callers) = calls::callers(app, writing, &names_of(&tables_of(writing))) {
        let asked = format!("{} is called by {callers}. Delete it anyway?", writing.name);
        app.roll(app.stage("", None).rules(), Roller::App, &mut |ctx| {
            sure = ctx.confirm(&asked)?;
            Ok(())
        })?;
    }
    if sure {
        app.delete(&Shelf::Table.key(&writing.id), "tables");
    }
    Ok(())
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
            button(name, Tables::Export { id: id.into(), format: place }.action())
                .spoken(&format!("Export {name}")),
        );
    }
    tiles(buttons)
}

fn download(app: &mut App, writing: Option<Writing>, format: usize) -> Played {
    let Some((_, ending, write)) = FORMATS.get(format) else {
        return refuse("Tables cannot be exported in that format.");
    };
    let stem = writing
        .as_ref()
        .map_or("Tables", |writing| &writing.name)
        .replace(|c: char| !c.is_alphanumeric(), " ");
    let (mut tables, mut names) = (Vec::new(), Vec::new());
    for writing in writing.map_or_else(|| list::matching(app), |writing| vec![writing]) {
        let mut set = tables_of(&writing);
        // Side by side in one file, two of one name would be read as one.
        let name = fold(name_of(&set));
        let namesakes = names.iter().filter(|other| **other == name).count();
        for table in set.iter_mut().filter(|_| namesakes > 0) {
            let name = if table.set.is_empty() { &mut table.name } else { &mut table.set };
            *name = format!("{name} ({})", namesakes + 1);
        }
        names.push(name);
        tables.append(&mut set);
    }
    app.download(&format!("{}.{ending}", stem.trim()), write(&tables), "");
    Ok(())
}
