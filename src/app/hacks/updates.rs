//! Keeping a hack's characters in step with its text.

use super::Hacks;
use crate::app::App;
use crate::app::question::Roller;
use crate::app::records::Batch;
use crate::app::routes::split;
use crate::engine::Hack;
use crate::rules::widget::{nothing, primary};
use crate::rules::{Game, Kind, Pause, Played, Rulebook, Sheet, Tone, Verb, Widget, kit};
use crate::save::{Body, Record, Shelf, Writing};

/// Starts the key of a setting which says that a hack's characters have yet to follow a change.
const CHANGED: &str = "changed-hack:";

fn note_change(app: &mut App, id: &str) {
    let key = [CHANGED, id].concat();
    if app.store.local(&key).is_empty() {
        app.store.set_local(&key, "yes");
    }
}

/// Catches up once with a changed hack, before any of its characters is played.
pub fn page_opened(app: &mut App) {
    let game = match split(&app.route) {
        ("sheet" | "edit", id) => app.sheet(split(id).0).map(|sheet| sheet.game),
        ("table", _) => app.current_campaign().map(|campaign| campaign.game),
        _ => None,
    };
    let id = game.unwrap_or_default();
    let key = [CHANGED, &id].concat();
    if app.store.local(&key).is_empty() {
        return;
    }
    let Some(paper) = app.writing(Shelf::Hack, &id) else { return };
    let hack = Hack::new(&id, &paper.text);
    if hack.is_playable() {
        app.store.set_local(&key, "");
        if sheets_of(app, &id).iter().any(|sheet| hack.is_ahead_of(sheet)) {
            app.act(Hacks::CatchUp { id }.action());
        }
    }
}

fn sheets_of(app: &App, game: &str) -> Vec<Sheet> {
    let records = app.store.records("sheet:");
    let sheets = records.iter().filter_map(|record| record.sheet());
    sheets.filter(|sheet| sheet.game == game).cloned().collect()
}

/// The sheets that change, and a sentence that says so.
fn caught_up(app: &mut App, hack: &Hack, before: &[Sheet]) -> Played<(Vec<Record>, String)> {
    let mut sheets = before.to_vec();
    let rules = Rulebook::of(hack.book().document());
    app.roll(rules, Roller::App, &mut |ctx| hack.catch_up(&mut sheets, ctx))?;
    sheets.retain(|sheet| !before.contains(sheet));
    let said = match sheets.iter().filter(|sheet| sheet.kind == Kind::Character).count() {
        0 => String::new(),
        count => format!("Brought {} up to date.", kit::count(count as i64, "character")),
    };
    Ok((sheets.into_iter().map(|sheet| app.stamp(Body::Sheet(sheet))).collect(), said))
}

/// What to save and say along with records that arrive, if a hack among them has characters here.
pub fn following(app: &mut App, arriving: &[&Body]) -> Played<(Vec<Record>, String)> {
    let mut first = None;
    for body in arriving {
        let Body::Writing(paper @ Writing { shelf: Shelf::Hack, .. }) = body else { continue };
        let (hack, mut sheets) = (Hack::new(&paper.id, &paper.text), sheets_of(app, &paper.id));
        sheets.retain(|sheet| arriving.iter().all(|body| body.id() != sheet.id));
        if !sheets.iter().any(|sheet| hack.is_ahead_of(sheet)) {
            continue;
        }
        // An action asks its questions by one book, so a backup's other hacks wait their turn.
        match first {
            None => first = Some((hack, sheets)),
            Some(_) => note_change(app, &paper.id),
        }
    }
    let Some((hack, sheets)) = first else { return Ok(Default::default()) };
    caught_up(app, &hack, &sheets).or_else(|pause| match *pause {
        Pause::Refused(why) => Ok((Vec::new(), format!("Its characters are as they were. {why}"))),
        Pause::Ask(_) => Err(pause),
    })
}

/// Derived values follow each keystroke. The rest waits for [`offer`] or [`page_opened`], or
/// every half-typed name would become a track.
pub fn refreshed(app: &mut App, paper: &Writing) -> Vec<Record> {
    let (sheets, mut changes) = (sheets_of(app, &paper.id), Vec::new());
    if !sheets.is_empty() {
        note_change(app, &paper.id);
        let hack = Hack::new(&paper.id, &paper.text);
        for before in sheets {
            let mut sheet = before.clone();
            hack.refresh(&mut sheet);
            if sheet != before {
                changes.push(app.stamp(Body::Sheet(sheet)));
            }
        }
    }
    changes
}

/// The editor's button, while any character is behind the text.
pub fn offer(app: &App, hack: &Hack) -> Widget {
    let id = hack.card().id;
    match sheets_of(app, id).iter().filter(|sheet| hack.is_ahead_of(sheet)).count() {
        0 => nothing(),
        count => {
            let label = format!("Bring {} up to date", kit::count(count as i64, "character"));
            primary(&label, Hacks::CatchUp { id: id.to_owned() }.action())
        }
    }
}

pub fn catch_up(app: &mut App, id: &str) -> Played {
    let text = app.writing(Shelf::Hack, id).unwrap_or_default().text;
    let sheets = sheets_of(app, id);
    let (put, said) = caught_up(app, &Hack::new(id, &text), &sheets)?;
    app.save_batch("bringing characters up to date", Batch { put, ..Batch::default() });
    app.tell(Tone::Plain, if said.is_empty() { "Its characters are up to date." } else { &said });
    Ok(())
}
