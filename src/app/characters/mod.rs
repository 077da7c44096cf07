//! The Characters place: the games, the roster, a sheet and its editor.

pub mod copy;
mod edit;
mod roster;
mod sheet;
mod spares;

pub use edit::edit;
pub use roster::{games, last_seen, roster};
pub use sheet::{conditions, sheet, title_of, tool};
pub use spares::{SPARES, spares};

use super::App;
use super::question::Roller;
use super::records::Batch;
use crate::rules::{Action, Button, Context, Entry, Game, Played, Scene, Sheet, Tone, refuse};
use crate::save::{Body, Record, Shelf};

const NAME_REROLLS: usize = 20;

pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    match verb {
        "new" => make(app, action)?,
        "spares" => spares::roll(app, action)?,
        "keep-spare" => spares::keep(app, action.place(0)),
        "delete" => {
            let foe = acting(app, action)?.kind == crate::rules::Kind::Foe;
            app.delete(&Shelf::Sheet.key(&action.who), if foe { "table" } else { "characters" });
        }
        "move" => {
            let sheet = acting(app, action)?;
            let told = match app.campaign(action.arg(0)) {
                Some(campaign) => format!("{} joins {}.", sheet.name, campaign.name),
                None => format!("{} has no campaign now.", sheet.name),
            };
            let put = moved(app, with_lackeys(app, sheet), action.arg(0));
            app.save_batch(&told, Batch { put, ..Batch::default() });
            app.tell(Tone::Plain, &told);
        }
        _ => action.unknown()?,
    }
    Ok(())
}

pub fn acting(app: &App, action: &Action) -> Played<Sheet> {
    app.sheet(&action.who).map_or_else(|| refuse("That sheet is no longer on this phone."), Ok)
}

/// A character, and all who serve them where they are.
pub fn with_lackeys(app: &App, master: Sheet) -> Vec<Sheet> {
    let stage = app.stage_of_sheet(&master);
    let mut sheets =
        if stage.is_loose() { app.unattached_naming(&master) } else { stage.scene.sheets };
    sheets.retain(|sheet| sheet.serves(&master));
    sheets.insert(0, master);
    sheets
}

/// The sheets as members of a campaign, ready to save.
pub fn moved(app: &App, sheets: Vec<Sheet>, campaign: &str) -> Vec<Record> {
    let member = |sheet| app.stamp(Body::Sheet(Sheet { campaign: campaign.to_owned(), ..sheet }));
    sheets.into_iter().map(member).collect()
}

/// Rolls someone whose name none of `others` has. A sample keeps its name, and a short list of
/// names may have no other to give.
fn make_another(game: &dyn Game, way: &str, others: &Scene, ctx: &mut Context) -> Played<Sheet> {
    let mut sheet = game.make(way, others, ctx)?;
    for _ in 0..NAME_REROLLS {
        if !is_taken(&sheet.name, others)
            || sheet.name == way
            || game.roll_part(&mut sheet, "Name", ctx).is_err()
        {
            break;
        }
    }
    Ok(sheet)
}

fn is_taken(name: &str, scene: &Scene) -> bool {
    scene.sheets.iter().any(|other| other.name == name)
}

/// Takes the game, the way, and then `replace`, a campaign's id or nothing. With a last word,
/// it stays on the page, for a referee who is rolling a whole party.
fn make(app: &mut App, action: &Action) -> Played {
    let stage = app.stage(action.arg(0), app.campaign(action.arg(2)));
    let mut sheet = Sheet::default();
    app.roll(stage.rules(), Roller::App, &mut |ctx| {
        sheet = make_another(&*stage.game, action.arg(1), &stage.scene, ctx)?;
        Ok(())
    })?;
    sheet.id = app.fresh_id();
    if !stage.is_loose() {
        sheet.campaign.clone_from(&stage.campaign.id);
    }
    let (route, name) = (format!("sheet/{}", sheet.id), sheet.name.clone());
    app.save(&format!("rolling {name}"), Body::Sheet(sheet));
    let told = format!("{name} joins.");
    if !stage.is_loose() {
        app.log(&stage.campaign.id, &told, "");
    }
    if action.arg(2) == "replace" {
        app.replace(&route)
    } else if !action.arg(3).is_empty() {
        let offers = vec![Button::new("Open their sheet", Action::go(&route))];
        app.result = Some(Entry { title: told, offers, ..Entry::default() });
    } else {
        app.go(&route)
    }
    Ok(())
}

/// Rolls a character, in a campaign unless its id is empty.
pub fn new(game: &str, way: &str, campaign: &str) -> Action {
    Action::new("characters.new").with(game).with(way).with(campaign)
}
