//! The page on which a character is copied from paper, or from a pasted sheet.
//!
//! All that is typed is kept in the page's drafts, and the character is made from them afresh.

mod page;
#[cfg(test)]
mod tests;

pub use page::{or_a_sheet, page};

use crate::app::App;
use crate::app::question::Roller;
use crate::app::records::Batch;
use crate::app::routes::split;
use crate::app::stage::Stage;
use crate::app::verbs::Copying;
use crate::mechanics::play;
use crate::rules::copying::{self, Copied, NONE, is_sheet_of, key, list_text};
use crate::rules::widget::or_nameless;
use crate::rules::{Action, Edit, Given, Item, Played, Scene, Tone, Verb, refuse};
use crate::save::Body;

/// The drafts of the pasted text, and of what in it was not understood.
const PASTED: &str = "pasted";
const UNREAD: &str = "unread";
/// The id of the character until they are saved.
const UNSAVED: &str = "paper";

/// Opens the page, for a campaign unless its id is empty.
pub fn open(game: &str, campaign: &str) -> Action {
    Action::go(format!("copy/{game}/{campaign}").trim_end_matches('/'))
}

fn copied(app: &App, stage: &Stage) -> Copied {
    let mut copied = copying::fill(&*stage.game, stage.view(app));
    UNSAVED.clone_into(&mut copied.sheet.id);
    copied
}

pub fn act(app: &mut App, _who: &str, verb: Copying) -> Played {
    let stage = app.page_stage();
    match verb {
        Copying::Read => {
            let text = app.draft(PASTED).to_owned();
            paste(app, &text)?;
        }
        Copying::Save => save(app, &stage)?,
        Copying::Clear => {
            rewrite(app, "clearing the page", &[], Batch::default());
            app.tell(Tone::Plain, "The page is blank again.");
        }
        Copying::Choose { key, option } if &*option == page::UNPICKED => app.set_draft(&key, ""),
        Copying::Choose { key, option } => app.set_draft(&key, &option),
        Copying::Pick { list, option } => pick(app, &stage, &list, &option),
        Copying::ItemMenu { place } => edit(app, &stage, Edit::ItemMenu { place })?,
        Copying::DropItem { place } => edit(app, &stage, Edit::DropItem { place })?,
        Copying::PlaysAs { place, correction } => {
            edit(app, &stage, Edit::PlaysAs { place, correction: Given::now(correction) })?;
        }
    }
    Ok(())
}

/// Replaces all that is on the page, as one step of undo with the batch.
fn rewrite(app: &mut App, what: &str, drafts: &[(String, String)], batch: Batch) {
    let kept = |key: &String| drafts.iter().any(|(other, _)| other == key);
    let gone = app.drafts().iter().filter(|(key, _)| !kept(key)).map(|(key, _)| (key.as_str(), ""));
    let all: Vec<_> = gone.chain(drafts.iter().map(|(key, value)| (&**key, &**value))).collect();
    let also = app.drafted(&all);
    app.save_batch(what, Batch { also, ..batch });
    app.load_drafts();
}

/// The id of the game whose plain-text sheet this is.
pub fn game_of(app: &App, text: &str) -> Option<String> {
    let games = std::iter::once(app.page_stage().game).chain(app.games());
    let mut games = games.filter(|game| !game.card().hero.is_empty());
    games.find(|game| is_sheet_of(text, game.card().title)).map(|game| game.card().id.to_owned())
}

/// Fills the page from a pasted sheet, first opening that of its game if need be.
pub fn paste(app: &mut App, text: &str) -> Played {
    if text.trim().is_empty() {
        return refuse("Paste a character's text first.");
    }
    let (place, rest) = split(&app.route);
    let here = (place == "copy" && !rest.is_empty()).then(|| split(rest).0.to_owned());
    let Some(game) = game_of(app, text).or(here.clone()) else {
        return refuse(
            "The second line does not name a game on this phone. Tap Copy from paper, choose the game and paste it there.",
        );
    };
    let moves = here.as_ref() != Some(&game);
    let stage = if moves { app.stage(&game, None) } else { app.page_stage() };
    let mut pasted = copying::read(&*stage.game, text, stage.view(app))?;
    if pasted.drafts.iter().all(|(key, _)| key == key::NAME) {
        return refuse("Nothing in this text fits the sheet. Write scores as in “STR 9, DEX 13”.");
    }
    if moves {
        app.set_draft(PASTED, "");
        app.act(open(&game, ""));
    }
    pasted.drafts.push((UNREAD.to_owned(), pasted.unread.join("\n")));
    rewrite(app, "pasting a sheet", &pasted.drafts, Batch::default());
    Ok(())
}

fn save(app: &mut App, stage: &Stage) -> Played {
    let Copied { mut sheet, faults, .. } = copied(app, stage);
    if let Some((_, why)) = faults.first() {
        return refuse(why);
    }
    sheet.id = app.fresh_id();
    sheet.name = or_nameless(&sheet.name).to_owned();
    if !app.draft(UNREAD).is_empty() {
        let notes =
            format!("{}\n\nNot understood when pasted:\n{}", sheet.notes, app.draft(UNREAD));
        notes.trim().clone_into(&mut sheet.notes);
    }
    if !stage.is_loose() {
        sheet.campaign.clone_from(&stage.campaign.id);
        app.log(&stage.campaign.id, &format!("{} joins.", sheet.name), "");
    }
    let (route, what) = (format!("sheet/{}", sheet.id), format!("copying {}", sheet.name));
    let put = vec![app.stamp(Body::Sheet(sheet))];
    rewrite(app, &what, &[], Batch { put, ..Batch::default() });
    app.replace(&route);
    Ok(())
}

/// Adds one of a list's options to it.
fn pick(app: &mut App, stage: &Stage, list: &str, option: &str) {
    let Copied { blank, .. } = copied(app, stage);
    if let Some(space) = blank.list(list)
        && let Some(line) = space.option(option)
    {
        let held = match app.draft(&space.key()).trim() {
            "" => &space.usual,
            NONE => "",
            held => held,
        };
        let lines = format!(
            "{held}\n{}",
            list_text(&[&Item::new(line).listed(list)], space, &blank, stage.rules())
        );
        app.set_draft(&space.key(), lines.trim());
    }
}

/// Plays an edit on the unsaved character, and writes the lists back to their fields.
fn edit(app: &mut App, stage: &Stage, edit: Edit) -> Played {
    let Copied { sheet, blank, .. } = copied(app, stage);
    let edit = edit.by(&sheet);
    let mut scene = Scene { sheets: vec![sheet.clone()], ..Scene::default() };
    app.roll(stage.rules(), Roller::App, &mut |ctx| play(&*stage.game, &mut scene, &edit, ctx))?;
    let edited = scene.sheet(UNSAVED)?;
    for space in blank.spaces().filter(|space| space.holds == copying::Holds::List) {
        let [before, after] = [&sheet, edited].map(|sheet| {
            sheet.items.iter().filter(|item| item.list == space.name).collect::<Vec<_>>()
        });
        if before != after || !app.draft(&space.key()).is_empty() {
            app.set_draft(&space.key(), &list_text(&after, space, &blank, stage.rules()));
        }
    }
    Ok(())
}
