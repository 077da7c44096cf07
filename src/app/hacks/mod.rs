//! The user's hacks: starting one, editing it, and adding one from a file or the app's host.
//!
//! Each is a paper whose id is its game's id.

mod cover;
mod editor;
mod guide;
mod list;
mod post;
mod questions;
#[cfg(test)]
mod tests;
mod updates;

pub use editor::preview;
pub use guide::GUIDE;
pub use updates::{following, page_opened};

use super::records::Batch;
use super::routes::split;
use super::verbs::{Hacks, Share};
use super::{App, Effect, Page};
use crate::content::{fold, same_name};
use crate::engine::HOSTED;
use crate::engine::{Hack, TEMPLATES, readable, title_carried, within_limit};
use crate::rules::widget::text;
use crate::rules::{Game, Given, Played, Tone, Verb, refuse};
use crate::save::{Body, Change, Parcel, Shelf, Writing, backup};

/// Ends a hack's text, so that its file is the same game on every phone.
const STAMP: &str = "\n<!-- Hackpack id: ";

pub fn page(app: &App, rest: &str) -> Option<Page> {
    let page = match split(rest) {
        ("", _) => return Some(list::page(app).back("the library", "library")),
        ("edit", id) => editor::page(app, &app.writing(Shelf::Hack, id)?),
        ("guide", _) => Page::new("Writing a hack", guide::guide()),
        ("new", "post") => post::page(app),
        (name, _) => Page::new(name, vec![text("Looking for this hack…")]),
    };
    Some(page.back("Hacks", "hacks"))
}

/// `hacks/<name>` asks the app's host for `hacks/<name>.md`.
pub fn arrive(app: &mut App, name: &str) {
    if is_id(name) && name != "guide" {
        let then = Hacks::Hosted { name: name.to_owned(), text: Given::LATER }.action();
        app.effects.push(Effect::Fetch { path: format!("hacks/{name}.md"), then });
    } else if !matches!(split(name).0, "" | "edit" | "guide" | "new") {
        app.replace("hacks");
        app.tell(
            Tone::Warning,
            "A hosted hack’s name has only letters, digits and hyphens, 57 at most.",
        );
    }
}

fn is_id(id: &str) -> bool {
    (1..=57).contains(&id.len())
        && id.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
}

pub fn act(app: &mut App, _: &str, verb: Hacks) -> Played {
    match verb {
        Hacks::Template { roll } => {
            let template = TEMPLATES.iter().find(|(own, _)| *own == roll);
            start(app, template.map_or("", |(_, text)| text))?;
        }
        Hacks::Copy { game } => start(app, &copied(&*app.game(&game)))?,
        Hacks::TypePost { text } => post::keep(app, &text),
        Hacks::ReadPost => post::read(app)?,
        Hacks::Answer { question, answer } => post::answer(app, &question, &answer),
        Hacks::WriteFromPost => post::write(app)?,
        Hacks::Type { id, text } => rewrite(app, "typing the hack", &id, &text)?,
        Hacks::Cover { id, name } => {
            let Some(hack) = app.writing(Shelf::Hack, &id) else {
                return refuse("That hack is no longer on this phone.");
            };
            let text = cover::with_cover(unstamped(&hack.text).0, &name);
            rewrite(app, "picking a cover", &id, &text)?;
            app.set_draft(cover::PICKING, "");
            app.effects.push(Effect::ToTop);
        }
        Hacks::ShowLine { line } => app.effects.push(Effect::SelectLine(line)),
        Hacks::CatchUp { id } => updates::catch_up(app, &id)?,
        Hacks::Delete { id } => app.delete(&Shelf::Hack.key(&id), "hacks"),
        Hacks::File { text, .. } => {
            let (text, id) = unstamped(readable(&text)?);
            let by_title = id_by_title(app, Hack::new("", text).card().title);
            let taken = crate::games::SHIPPED.iter().any(|game| game.card.id == id);
            offer(app, paper(if is_id(id) && !taken { id } else { &by_title }, text)?);
        }
        Hacks::Hosted { name, text } => hosted(app, &name, &text)?,
    }
    Ok(())
}

fn rewrite(app: &mut App, what: &str, id: &str, text: &str) -> Played {
    let hack = paper(id, text)?;
    let mut put = updates::refreshed(app, &hack);
    put.insert(0, app.stamp(Body::Writing(hack)));
    app.save_batch(what, Batch { put, ..Batch::default() });
    Ok(())
}

fn hosted(app: &mut App, name: &str, text: &str) -> Played {
    // The answer may come after the page has been left.
    if split(&app.route) != ("hacks", name) {
        return Ok(());
    }
    app.replace("hacks");
    // Some hosts answer with their front page for a file that they lack.
    if text.is_empty() || text.starts_with("<!DOCTYPE") || text.starts_with("<!doctype") {
        return refuse(&format!(
            "The hack “{name}” could not be fetched. Check the link, and that you are online."
        ));
    }
    offer(app, paper(&[HOSTED, name].concat(), unstamped(readable(text)?).0)?);
    Ok(())
}

/// A game's whole text. Its Credits also say that it has been changed, as open licences ask.
fn copied(game: &dyn Game) -> String {
    let text = game.book().text.replacen('\n', ", hacked\n", 1);
    let credits = "\n## Credits\n";
    let adapted = format!("{credits}\nAdapted from {}, whose credits follow.\n", game.card().title);
    text.replacen(credits, &adapted, 1)
}

/// A file that never came from the app is known by its title.
fn id_by_title(app: &App, title: &str) -> String {
    let folded = fold(title);
    let letters = folded.replace(|letter: char| !letter.is_ascii_alphanumeric(), "-");
    let spelt: String = "file-".chars().chain(letters.chars()).take(50).collect();
    let is_spelt_whole = letters.contains(|letter| letter != '-')
        && !folded.contains(|letter: char| letter.is_alphanumeric() && !letter.is_ascii());
    // A hack or character that already goes by the bare id keeps it.
    let sheets = app.store.records("sheet:");
    let sheets = sheets.iter().filter_map(|record| record.sheet());
    let mut holders = (sheets.filter(|sheet| sheet.game == spelt))
        .map(|sheet| title_carried(sheet).to_owned())
        .chain(app.writing(Shelf::Hack, &spelt).map(|_| app.game(&spelt).card().title.to_owned()));
    if is_spelt_whole || holders.any(|held| same_name(&held, title)) {
        return spelt;
    }
    // FNV-1a, since the id must be the same on every phone and in every version.
    let mix = |hash: u32, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    format!("{spelt:.48}-{:08x}", folded.bytes().fold(0x811c_9dc5, mix))
}

/// Makes a hack's text name the id that its paper now has.
pub fn restamp(hack: &mut Writing) {
    hack.text = stamped(unstamped(&hack.text).0, &hack.id);
}

fn stamped(text: &str, id: &str) -> String {
    format!("{text}{STAMP}{id} -->\n")
}

/// A hack in the game's terms, for comparing with another version.
pub fn outline(hack: &Writing) -> Vec<(String, String)> {
    Hack::new(&hack.id, unstamped(&hack.text).0).outline()
}

/// A hack's text as its author sees it, and the id that it was stamped with.
fn unstamped(text: &str) -> (&str, &str) {
    let stamp = text
        .rsplit_once(STAMP)
        .and_then(|(text, stamp)| Some((text, stamp.trim_end().strip_suffix(" -->")?)));
    stamp.filter(|(_, id)| is_id(id)).unwrap_or((text, ""))
}

fn paper(id: &str, text: &str) -> Played<Writing> {
    let title = within_limit(text)?
        .lines()
        .find_map(|line| line.trim_start_matches('\u{feff}').strip_prefix("# "));
    Ok(Writing {
        id: id.to_owned(),
        shelf: Shelf::Hack,
        name: title.unwrap_or("Untitled hack").trim().to_owned(),
        text: stamped(text, id),
        ..Writing::default()
    })
}

fn start(app: &mut App, text: &str) -> Played {
    let hack = paper(&app.fresh_id(), text)?;
    edit(app, hack, Vec::new());
    Ok(())
}

fn edit(app: &mut App, hack: Writing, also: Vec<Change>) {
    let route = format!("hacks/edit/{}", hack.id);
    let (what, put) = (format!("starting {}", hack.name), vec![app.stamp(Body::Writing(hack))]);
    app.save_batch(&what, Batch { put, also, ..Batch::default() });
    app.go(&route);
}

/// Shows a hack as a link would: previewed, and compared with any copy already here.
fn offer(app: &mut App, hack: Writing) {
    let records = vec![app.stamp(Body::Writing(hack))];
    let file = backup::write_shared(&Parcel { records, ..Parcel::default() });
    app.act(Share::Open { file: Given::now(""), text: Given::now(file) }.action());
}
