//! The user's hacks: starting one, editing it, and adding one from a file or the app's host.
//!
//! Each is a paper whose id is its game's id.

mod editor;
mod guide;
#[cfg(test)]
mod tests;
mod updates;

pub use editor::preview;
pub use updates::{following, page_opened};

use super::records::Batch;
use super::routes::split;
use super::{App, Effect, Page, Place, characters};
use crate::content::{fold, same_name};
use crate::engine::HOSTED;
use crate::engine::{Hack, Setup, TEMPLATES, readable, tidy, within_limit};
use crate::games::copyable;
use crate::rules::widget::{field, file, hint, primary, quiet, row, section, stack, text};
use crate::rules::{Action, Game, Input, Played, Tone, refuse};
use crate::save::{Body, Change, Parcel, Shelf, Writing, backup};

const POST: &str = "post";
/// Ends a hack's text, so that its file is the same game on every phone.
const STAMP: &str = "\n<!-- Hackpack id: ";

pub fn page(app: &App, rest: &str) -> Option<Page> {
    let page = match split(rest) {
        ("", _) => return Some(list(app).back("the library", "library").at(Place::Library)),
        ("edit", id) => editor::page(app, &app.writing(Shelf::Hack, id)?),
        ("guide", _) => Page::new("Writing a hack", guide::guide()),
        ("new", POST) => from_post(app),
        (name, _) => Page::new(name, vec![text("Looking for this hack…")]),
    };
    Some(page.back("Hacks", "hacks").at(Place::Library))
}

/// `hacks/<name>` asks the app's host for `hacks/<name>.md`.
pub fn arrive(app: &mut App, name: &str) {
    if is_id(name) && name != "guide" {
        let then = Action::new("hacks.hosted").with(name);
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

fn list(app: &App) -> Page {
    let mut mine = Vec::new();
    for paper in app.writings(Shelf::Hack) {
        let game = app.game(&paper.id);
        let card = game.card();
        let roll = primary("Roll", characters::new(card.id, "", ""))
            .spoken(&format!("Roll a character: {}", card.title));
        let edit = Action::go(&format!("hacks/edit/{}", card.id));
        mine.push(row(card.title, "Edit or share").emblem(card).tap(edit).and(roll));
    }
    let start = |verb, what: &str| Action::new(verb).with(what);
    let templates = TEMPLATES.iter().map(|(roll, text)| {
        let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        row(roll, title).tap(start("hacks.template", roll))
    });
    let copies = copyable().map(|game| {
        let card = game.card();
        row(card.title, "").emblem(card).tap(start("hacks.copy", card.id))
    });
    let own = vec![
        row("Start from a post", "Paste it, and tidy what was not understood")
            .tap(Action::go("hacks/new/post")),
        row("Start from nothing", "").tap(start("hacks.template", "")),
        file("Open a hack’s file", Action::new("hacks.file")),
    ];
    let any = !mine.is_empty();
    let body = vec![
        section("Yours", "", vec![stack(mine)]).when(any),
        section("Your own text", "", vec![stack(own)]),
        section("From a template", "", vec![stack(templates.collect())]),
        section("From a copy", "", vec![stack(copies.into())]),
    ];
    Page::new("Hacks", body)
        .subtitle("One Markdown file makes a whole game.")
        .menu(quiet("Guide", Action::go("hacks/guide")))
}

fn from_post(app: &App) -> Page {
    let body = stack(vec![
        field("Paste the post", app.draft(POST), Input::Page, Action::new("hacks.type-post")),
        hint("Its tables, kits and stat lines are found, and its prose is kept as rules."),
    ]);
    let dock = vec![primary("Make it a hack", Action::new("hacks.post"))];
    Page { dock, wide: true, ..Page::new("Start from a post", vec![body]) }
}

/// The `hacks.` verbs.
pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    let (first, second) = (action.arg(0), action.arg(1));
    match verb {
        "template" => {
            let template = TEMPLATES.iter().find(|(roll, _)| *roll == first);
            start(app, template.map_or("", |(_, text)| text))?;
        }
        "copy" => start(app, &app.game(first).book().text.replacen('\n', ", hacked\n", 1))?,
        "post" => {
            let post = app.draft(POST).to_owned();
            let hack = paper(&app.fresh_id(), &tidy(readable(&post)?))?;
            edit(app, hack, app.drafted(&[(POST, "")]));
        }
        "type-post" => {
            let also = app.drafted(&[(POST, first)]);
            app.save_batch("typing the post", Batch { also, ..Batch::default() });
        }
        "type" => {
            let hack = paper(first, second)?;
            let (also, put) =
                (updates::refreshed(app, &hack), vec![app.stamp(Body::Writing(hack))]);
            app.save_batch("typing the hack", Batch { put, also, ..Batch::default() });
        }
        "catch-up" => updates::catch_up(app, first)?,
        "delete" => app.delete(&Shelf::Hack.key(first), "hacks"),
        "file" => {
            let (text, id) = unstamped(readable(second)?);
            let by_title = id_by_title(app, Hack::new("", text).card().title);
            let taken = app.built_in.iter().any(|game| game.card().id == id);
            offer(app, paper(if is_id(id) && !taken { id } else { &by_title }, text)?);
        }
        // The answer may come after the page has been left.
        "hosted" if split(&app.route) == ("hacks", first) => {
            app.replace("hacks");
            // Some hosts answer with their front page for a file that they lack.
            if second.is_empty()
                || second.starts_with("<!DOCTYPE")
                || second.starts_with("<!doctype")
            {
                return refuse(&format!(
                    "The hack “{first}” could not be fetched. Check the link, and that you are online."
                ));
            }
            offer(app, paper(&[HOSTED, first].concat(), unstamped(readable(second)?).0)?);
        }
        "hosted" => {}
        _ => action.unknown()?,
    }
    Ok(())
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
        .map(|sheet| Setup::carried(sheet).title)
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
    app.act(Action::new("share.open").with("").with(file));
}
