//! Pasting, opening or editing tables, beside a preview of what is understood.

use super::view::{grids, warnings};
use super::{calls, name_of, rolling, route, written};
use crate::app::records::Batch;
use crate::app::verbs::Tables;
use crate::app::written_tables::is_the_games;
use crate::app::{App, Page};
use crate::content::{Doubt, Import, Table, export, import_otherwise, same_name};
use crate::rules::widget::{
    button, card, field, file, fold, hint, pairs, primary, quiet, row, stack, styled, switch, text,
    warning,
};
use crate::rules::{Action, Given, Input, Played, Tone, Verb, Widget, kit, refuse};
use crate::save::{Body, Change, Writing};

const TEXT: &str = "text";
const FILE: &str = "file";
const NAME: &str = "name";
/// Set once the text has been touched, so that an emptied text differs from an unchanged one.
const TOUCHED: &str = "touched";
/// Past so many, only tables with problems are previewed.
const MOST_PREVIEWS: usize = 30;
const ROWS_PREVIEWED: usize = 100;
const MOST_LEFT_OUT: usize = 200;

const KINDS: &str = "A list with or without numbers, Markdown, spreadsheet cells, CSV or Foundry's JSON. Several tables at once are fine.";
const EXAMPLE: &str = "d6 On the towpath\n1-2 [[2d4]] bargees, [[Mood]]\n3-5 A toll-keeper, [[Mood]]\n6 A heron in a hat\n\nMood (2d6)\n2-5 spoiling for a fight\n6-8 wary\n9-12 glad of company";
const HELP: &str = "In a row, [[2d6]] rolls dice, [[Name]] rolls another table and [[3 x Name]] draws three different rows from it.";

fn typed<'a>(app: &'a App, writing: Option<&'a Writing>) -> &'a str {
    match writing {
        Some(writing) if app.draft(TOUCHED).is_empty() => &writing.text,
        _ => app.draft(TEXT),
    }
}

/// The draft that is set where the user has settled this doubt the other way.
fn overruling(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::Header => "overrule-header",
        Doubt::Weights => "overrule-weights",
    }
}

/// What the text holds, under the name that the user has given it.
fn understood(app: &App, writing: Option<&Writing>) -> Result<Import, String> {
    let mut overruled = Doubt::ALL.to_vec();
    overruled.retain(|doubt| !app.draft(overruling(*doubt)).is_empty());
    let mut found = import_otherwise(typed(app, writing), app.draft(FILE), &overruled)?;
    let name = app.draft(NAME).trim();
    if export::sets(&found.tables).count() > 1 {
        let file = app.draft(FILE).rsplit_once('.').map_or("", |(stem, _)| stem);
        if !name.is_empty() || found.title.is_empty() {
            if name.is_empty() { file } else { name }.clone_into(&mut found.title);
        }
    } else if !name.is_empty() {
        found.tables.iter_mut().for_each(|table| {
            name.clone_into(if table.set.is_empty() { &mut table.name } else { &mut table.set })
        });
    }
    Ok(found)
}

pub fn page(app: &App, writing: Option<&Writing>) -> Page {
    let source = typed(app, writing);
    let id = writing.map_or("", |writing| &writing.id);
    let open = |file| Tables::Open { file, text: Given::LATER }.action();
    let label = if writing.is_some() { "The table" } else { "Paste or type here" };
    let entry = vec![
        field(label, source, Input::Page, open(Given::now(app.draft(FILE)))).note(KINDS),
        file("Open a file", open(Given::LATER)).when(writing.is_none()),
        hint(HELP).when(writing.is_some()),
    ];
    let (mut preview, mut dock) = (Vec::new(), Vec::new());
    match understood(app, writing) {
        Err(_) if source.trim().is_empty() => {
            preview.push(hint(HELP).when(writing.is_none()));
            preview.push(quiet("Try an example", open(Given::now("")).with(EXAMPLE)));
        }
        Err(why) => preview.push(warning(&why)),
        Ok(found) => {
            let count = export::sets(&found.tables).count();
            let name = field(
                if count > 1 { "Name the group" } else { "Give it another name" },
                app.draft(NAME),
                Input::Line,
                Action::draft(NAME),
            );
            preview = assumptions(app, &found);
            preview.extend(writing.map(|before| calls::renamed(app, before, &found.tables)));
            preview.push(calls::doubtful(app, &unsaved(&found, writing)));
            preview.retain(|widget| !widget.is_nothing());
            preview.extend(previews(&found, id, count));
            preview.push(name.when(writing.is_none()));
            let label = if count > 1 { format!("Save {count} tables") } else { "Save".to_owned() };
            dock.push(primary(&label, Tables::Save { id: id.into() }.action()));
        }
    }
    let body = vec![
        styled(if writing.is_some() { "stack" } else { "stack pasting" }, entry),
        stack(preview),
    ];
    let page = match writing {
        Some(writing) => {
            Page::new("Edit", body).subtitle(&writing.name).back(&writing.name, &route(writing))
        }
        None => Page::new("Add tables", body).back("Tables", "tables"),
    };
    if !app.draft(TOUCHED).is_empty() {
        dock.insert(0, button("Start again", Tables::StartAgain.action()));
        dock = vec![pairs(dock)];
    }
    Page { dock, ..page }
}

/// What was changed on the way in, and a switch for each guess.
fn assumptions(app: &App, found: &Import) -> Vec<Widget> {
    let notes = found.notes.iter().take(MOST_PREVIEWS);
    let mut widgets: Vec<Widget> = notes.map(|note| text(&note.to_string())).collect();
    for guess in &found.guesses {
        let key = overruling(guess.doubt);
        let flip = Action::draft(key).with(if app.draft(key).is_empty() { "yes" } else { "" });
        widgets.push(
            switch(guess.doubt.claim(), guess.holds, flip).note(&format!("“{}”", guess.about)),
        );
    }
    widgets
}

fn unsaved(found: &Import, writing: Option<&Writing>) -> Writing {
    written(&found.tables, writing.cloned().unwrap_or_default())
}

fn previews(found: &Import, id: &str, count: usize) -> Vec<Widget> {
    let mut cards = Vec::new();
    for (place, set) in export::sets(&found.tables).enumerate() {
        let sound = set.iter().all(|table| table.problems.is_empty());
        if place < MOST_PREVIEWS || (!sound && cards.len() < MOST_PREVIEWS * 3) {
            cards.push(preview(set, Tables::Try { id: id.into(), place }.action(), count == 1));
        }
    }
    if cards.len() < count {
        cards.push(text(&format!("And {} more.", count - cards.len())));
    }
    if !found.left_out.is_empty() {
        let mut lines: Vec<Widget> = found
            .left_out
            .iter()
            .take(MOST_LEFT_OUT)
            .map(|piece| text(&piece.to_string()))
            .collect();
        lines.push(
            hint("Only the first 200 are listed.").when(found.left_out.len() > MOST_LEFT_OUT),
        );
        cards.insert(
            0,
            fold(
                &format!("Left out: {} of text", kit::count(found.left_out.len() as i64, "piece")),
                lines,
            ),
        );
    }
    cards
}

fn preview(set: &[Table], roll: Action, alone: bool) -> Widget {
    let name = name_of(set);
    let (dice, length) = set.first().map_or(("", 0), |table| (&table.dice, table.rows.len()));
    let mut detail = format!("{dice}, {}", kit::count(length as i64, "row"));
    if set.len() > 1 {
        detail += &format!(", {} columns", set.len());
    }
    let mut rows = grids(set, ROWS_PREVIEWED, &|_| Vec::new());
    rows.push(hint("These are the first 100 rows.").when(length > ROWS_PREVIEWED));
    card(vec![
        row(name, &detail).and(button("Roll", roll).spoken(&format!("Roll {name}"))),
        warnings(set, true),
        if alone && length <= 20 { stack(rows) } else { fold("Rows", rows) },
    ])
}

pub fn open(app: &mut App, file: &str, source: &str) {
    let file = if source.is_empty() { "" } else { file };
    // What was said of one file is not true of the next.
    if source.is_empty() || file != app.draft(FILE) {
        app.clear_drafts(&Doubt::ALL.map(overruling));
    }
    let also = app.drafted(&[(TOUCHED, "yes"), (FILE, file), (TEXT, source)]);
    app.save_batch("typing the table", Batch { also, ..Batch::default() });
}

pub fn start_again(app: &mut App) {
    app.save_batch("starting again", Batch { also: cleared(app), ..Batch::default() });
    app.set_draft(NAME, "");
}

fn cleared(app: &App) -> Vec<Change> {
    let keys = [TOUCHED, FILE, TEXT].into_iter().chain(Doubt::ALL.map(overruling));
    app.drafted(&keys.map(|key| (key, "")).collect::<Vec<_>>())
}

/// Rolls a table that is not saved yet.
pub fn try_out(app: &mut App, writing: Option<&Writing>, place: usize) -> Played {
    let found = understood(app, writing)?;
    let set = export::sets(&found.tables).nth(place).unwrap_or_default();
    rolling::roll(app, &unsaved(&found, writing), set, rolling::How::Each)
}

/// Saves each table in a writing of its own. The one being edited is replaced by the table
/// that has its name, or else by one that its game knows, or else by the first.
pub fn save(app: &mut App, writing: Option<Writing>) -> Played {
    let found = understood(app, writing.as_ref())?;
    let count = export::sets(&found.tables).count();
    let folder = if count > 1 { found.title.clone() } else { String::new() };
    let like = writing.unwrap_or(Writing { id: app.fresh_id(), folder, ..Writing::default() });
    let then = if count > 1 { "tables".to_owned() } else { route(&like) };
    let mut batch = Batch { also: cleared(app), ..Batch::default() };
    let names = || export::sets(&found.tables).map(name_of);
    let heir = names().position(|name| same_name(name, &like.name));
    let heir =
        heir.or_else(|| names().position(|name| is_the_games(app, &like, name))).unwrap_or(0);
    for (place, set) in export::sets(&found.tables).enumerate() {
        let mut writing = written(set, like.clone());
        if place != heir {
            writing.id = app.fresh_id();
            if !is_the_games(app, &like, &writing.name) {
                writing.game.clear();
            }
        }
        batch.put.push(app.stamp(Body::Writing(writing)));
    }
    let what = kit::count(count as i64, "table");
    if !app.save_if_room(&format!("saving {what}"), batch) {
        return refuse(
            "There is no room to save this: the browser's storage is full or blocked. Your text is still here.",
        );
    }
    app.set_draft(NAME, "");
    app.replace(&then);
    app.tell(Tone::Plain, &format!("Saved {what}."));
    Ok(())
}
