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
use super::verbs::{Characters, Joining};
use crate::rules::{
    Action, Button, Context, Entry, Game, Played, Scene, Sheet, Tone, Verb, refuse,
};
use crate::save::{Body, Record, Shelf};

const NAME_REROLLS: usize = 20;

pub fn act(app: &mut App, who: &str, verb: Characters) -> Played {
    match verb {
        Characters::New { game, way, joining, stay } => make(app, &game, &way, joining, stay)?,
        Characters::Spares { count, way } => spares::roll(app, count, &way)?,
        Characters::KeepSpare { place } => spares::keep(app, place),
        Characters::Delete => {
            let foe = acting(app, who)?.kind == crate::rules::Kind::Foe;
            app.delete(&Shelf::Sheet.key(who), if foe { "table" } else { "characters" });
        }
        Characters::Move { campaign } => {
            let sheet = acting(app, who)?;
            let told = match app.campaign(&campaign) {
                Some(campaign) => format!("{} joins {}.", sheet.name, campaign.name),
                None => format!("{} has no campaign now.", sheet.name),
            };
            let put = moved(app, with_lackeys(app, sheet), &campaign);
            app.save_batch(&told, Batch { put, ..Batch::default() });
            app.tell(Tone::Plain, &told);
        }
    }
    Ok(())
}

pub fn acting(app: &App, who: &str) -> Played<Sheet> {
    app.sheet(who).map_or_else(|| refuse("That sheet is no longer on this phone."), Ok)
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

fn make(app: &mut App, game: &str, way: &str, joining: Joining, stay: bool) -> Played {
    let campaign = match &joining {
        Joining::Campaign(id) if !id.is_empty() => app.campaign(id),
        _ => match &app.seats_in(game)[..] {
            [] => None,
            [only] if app.has_joined(&only.id) => Some(only.clone()),
            campaigns => {
                // A new action, since the generator's own questions start from no answers.
                let campaign = app.ask_seat(campaigns)?;
                app.act(new(game, way, &campaign));
                return Ok(());
            }
        },
    };
    let stage = app.stage(game, campaign);
    let mut sheet = Sheet::default();
    app.roll(stage.rules(), Roller::App, &mut |ctx| {
        sheet = make_another(&*stage.game, way, &stage.scene, ctx)?;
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
    if joining == Joining::FromLink {
        app.replace(&route)
    } else if stay {
        let offers = vec![Button::new("Open their sheet", Action::go(&route))];
        app.result = Some(Entry { title: told, offers, ..Entry::default() });
    } else {
        app.go(&route)
    }
    if !stay && app.has_joined(&stage.campaign.id) && !app.is_live(&stage.campaign.id) {
        let campaign = &stage.campaign.name;
        app.tell(Tone::Plain, &format!("{name} joins {campaign}. The referee needs a copy."));
        app.offer("Show the referee", Action::go(&format!("share/{route}")));
    }
    Ok(())
}

/// Rolls a character in a campaign or, with no id, in any that this phone has joined.
pub fn new(game: &str, way: &str, campaign: &str) -> Action {
    let joining = Joining::Campaign(campaign.into());
    Characters::New { game: game.into(), way: way.into(), joining, stay: false }.action()
}
