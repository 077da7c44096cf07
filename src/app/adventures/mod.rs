//! The user's adventures: adding, editing, checking and printing them.

mod editor;
mod key;
mod list;
mod map;
mod passages;

pub use editor::preview;
pub use map::{Sight, chart};
pub use passages::drawn;

use super::question::Roller;
use super::records::Batch;
use super::routes::split;
use super::verbs::Adventures;
use super::{App, Effect, Page};
use crate::content::adventure::{self, Adventure};
use crate::games::adventures::{dungeon_tables, roll_dungeon};
use crate::rules::{Played, Rulebook, refuse};
use crate::save::{Body, Shelf, Writing};

const PASTED: &str = "pasted";

pub fn page(app: &App, rest: &str) -> Option<Page> {
    let page = match split(rest) {
        ("", _) => list::page(app).back("the library", "library"),
        ("edit", id) => {
            editor::page(app, &app.writing(Shelf::Adventure, id)?).back("Adventures", "adventures")
        }
        (id, _) => key::page(app, id)?.back("Adventures", "adventures"),
    };
    Some(page)
}

pub fn act(app: &mut App, _who: &str, verb: Adventures) -> Played {
    match verb {
        Adventures::Add { text, .. } => {
            let id = add(app, &adventure::import(&text)?)?;
            app.clear_drafts(&[PASTED]);
            app.go(&format!("adventures/edit/{id}"));
        }
        Adventures::Copy { id } => {
            let id = add(app, &app.adventure_text(&id).unwrap_or_default())?;
            app.go(&format!("adventures/edit/{id}"));
        }
        Adventures::Type { id, text } => {
            let put = vec![app.stamp(Body::Writing(writing(id, &text)?))];
            app.save_batch("typing the adventure", Batch { put, ..Batch::default() });
        }
        Adventures::RollDungeon { game } => {
            let id = dungeon(app, &game)?;
            app.go(&format!("adventures/{id}"));
        }
        Adventures::ShowLine { line } => app.effects.push(Effect::SelectLine(line)),
        Adventures::Delete { id } => app.delete(&Shelf::Adventure.key(&id), "adventures"),
    }
    Ok(())
}

/// The values of the `Label: value` lines in an adventure's opening.
pub fn field_of<'a>(adventure: &'a Adventure, label: &str) -> impl Iterator<Item = &'a str> {
    let fields = adventure.fields.iter().filter(move |(own, _)| own.eq_ignore_ascii_case(label));
    fields.map(|(_, value)| value.as_str())
}

/// The game that an adventure says it is for, if that is on this phone.
pub fn game_of(app: &App, id: &str) -> Option<String> {
    let opened = app.adventure(id)?.ok()?;
    let named = field_of(&opened.adventure, "Game").next()?;
    let games = app.games();
    let is_it = |id: &str, title: &str| id == named || title.eq_ignore_ascii_case(named);
    Some(
        games.iter().map(|game| game.card()).find(|card| is_it(card.id, card.title))?.id.to_owned(),
    )
}

fn writing(id: String, text: &str) -> Played<Writing> {
    let name = match Adventure::read(text)?.title {
        title if title.trim().is_empty() => "Untitled adventure".to_owned(),
        title => title,
    };
    Ok(Writing { id, shelf: Shelf::Adventure, name, text: text.to_owned(), ..Writing::default() })
}

/// Gives its id, or that of the same text if it is here already.
fn add(app: &mut App, text: &str) -> Played<String> {
    if let Some(same) = app.writings(Shelf::Adventure).into_iter().find(|own| own.text == text) {
        return Ok(same.id);
    }
    let writing = writing(app.fresh_id(), text)?;
    let (id, what) = (writing.id.clone(), format!("adding {}", writing.name));
    app.save(&what, Body::Writing(writing));
    Ok(id)
}

/// Rolls and saves one, and gives its id.
pub fn dungeon(app: &mut App, game: &str) -> Played<String> {
    let (stage, mut text) = (app.stage_of_game(game), String::new());
    if stage.rules().book.children("Foes").is_empty() {
        return refuse("This game lists no foes to stock a dungeon with.");
    }
    let tables = dungeon_tables();
    app.roll(Rulebook { tables: &tables, ..stage.rules() }, Roller::App, &mut |ctx| {
        text = roll_dungeon(&*stage.game, ctx)?;
        Ok(())
    })?;
    add(app, &text)
}
