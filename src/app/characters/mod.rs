//! The Characters place: the games, the roster, a sheet and its editor.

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
use crate::rules::{Action, Button, Entry, Played, Sheet, Tone, refuse};
use crate::save::{Body, Shelf};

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
            let sheet = Sheet { campaign: action.arg(0).to_owned(), ..acting(app, action)? };
            let told = match app.campaign(&sheet.campaign) {
                Some(campaign) => format!("{} joins {}.", sheet.name, campaign.name),
                None => format!("{} has no campaign now.", sheet.name),
            };
            app.save(&told, Body::Sheet(sheet));
            app.tell(Tone::Plain, &told);
        }
        _ => action.unknown()?,
    }
    Ok(())
}

pub fn acting(app: &App, action: &Action) -> Played<Sheet> {
    app.sheet(&action.who).map_or_else(|| refuse("That sheet is no longer on this phone."), Ok)
}

/// Takes the game, the way, and then `replace`, a campaign's id or nothing. With a last word,
/// it stays on the page, for a referee who is rolling a whole party.
fn make(app: &mut App, action: &Action) -> Played {
    let stage = app.stage(action.arg(0), app.campaign(action.arg(2)));
    let mut sheet = Sheet::default();
    app.roll(stage.rules(), Roller::App, &mut |at| {
        sheet = stage.game.make(action.arg(1), &stage.scene, at)?;
        // A sample keeps its name, and a short list of names may have no other to give.
        let taken = |name: &str| stage.scene.sheets.iter().any(|other| other.name == name);
        for _ in 0..NAME_REROLLS {
            if !taken(&sheet.name)
                || sheet.name == action.arg(1)
                || stage.game.roll_part(&mut sheet, "Name", at).is_err()
            {
                break;
            }
        }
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
