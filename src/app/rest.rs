//! The pages and verbs that arrive after the first sheet: all but `dispatch`'s own.

use super::dispatch::{Draw, Handler, offer};
use super::parts::Rest;
use super::routes::split;
use super::stage::Stage;
use super::verbs::Characters;
use super::{
    App, Page, Screen, adventures, characters, dice, explore, hacks, library, live, portraits,
    referee, sharing, tables,
};
use crate::content::{Table, Text, part};
use crate::games;
use crate::rules::widget::{primary, stack, text};
use crate::rules::{Action, Entry, Game, Given, Played, Verb};
use crate::save::{Shelf, bin};
use std::rc::Rc;

part!(pub rest: &'static dyn Rest = &Everything);

/// What it reads, besides the games' books.
pub fn texts() -> Vec<Text> {
    let adventures = games::adventures::SHIPPED.map(|adventure| adventure.text);
    [&[hacks::GUIDE, library::OPEN_GAME_LICENSE, games::adventures::DUNGEON][..], &adventures]
        .concat()
}

// In a `match` these would be inlined into one huge function, which the browser would have to
// compile whole before it could show any page.
const PAGES: &[(&str, Draw)] = &[
    ("edit", characters::edit),
    ("portrait", portraits::page),
    ("copy", characters::copy::page),
    ("spares", |app, _| Some(characters::spares(app))),
    ("table", |app, rest| Some(referee::page(app, rest))),
    ("campaigns", |app, _| Some(referee::campaigns(app))),
    ("dice", |app, rest| Some(dice::roller(app, rest))),
    ("odds", |app, rest| Some(dice::odds(app, rest))),
    ("library", |app, _| Some(library::home(app))),
    ("rules", |app, rest| Some(library::rules(app, split(rest).1))),
    ("credits", |app, _| Some(library::credits(app))),
    ("bin", |app, _| Some(library::bin(app))),
    ("tables", tables::page),
    ("hacks", hacks::page),
    ("adventures", adventures::page),
    ("map", |app, _| explore::players_map(app)),
    ("share", |app, _| sharing::share(app)),
    ("paste", |app, _| Some(sharing::paste(characters::copy::or_a_sheet(app)))),
    ("scan", |app, _| Some(sharing::scan(app))),
    ("c", |app, _| Some(sharing::arrival(app))),
    ("file", |app, _| Some(sharing::arrival(app))),
    ("backup", |app, _| Some(sharing::backup(app))),
];

/// Each of these enums is also named in `verbs::is_for_the_rest`.
const HANDLERS: &[Handler] = &[
    |app, action| offer(app, action, characters::copy::act),
    |app, action| offer(app, action, portraits::act),
    |app, action| offer(app, action, referee::act),
    |app, action| offer(app, action, referee::act_on_log),
    |app, action| offer(app, action, explore::act),
    |app, action| offer(app, action, adventures::act),
    |app, action| offer(app, action, live::act),
    |app, action| offer(app, action, dice::act),
    |app, action| offer(app, action, library::act_on_bin),
    |app, action| offer(app, action, tables::act),
    |app, action| offer(app, action, sharing::act),
    |app, action| offer(app, action, hacks::act),
];

struct Everything;

impl Rest for Everything {
    fn page(&self, app: &App) -> Page {
        app.page_among(PAGES).unwrap_or_else(|| not_here(app))
    }

    fn arrive(&self, app: &mut App) {
        sharing::scan_opened(app);
        hacks::page_opened(app);
        match split(&app.route.clone()) {
            ("hacks", rest) => hacks::arrive(app, rest),
            ("spares", _) => {
                app.act(
                    Characters::Spares { count: characters::SPARES, way: Given::LATER }.action(),
                );
            }
            _ => {}
        }
    }

    fn act(&self, app: &mut App, action: &Action) -> Option<Played> {
        HANDLERS.iter().find_map(|handler| handler(app, action))
    }

    fn turn(&self, app: &mut App, again: bool) -> Played {
        if again { app.redo() } else { app.undo() }
    }

    fn surround(&self, app: &App, screen: &mut Screen) {
        screen.page.body.splice(..0, sharing::clashes(app));
        screen.page.menu.insert(0, live::mark(app));
        screen.notices.extend(live::notices(app));
        let rule = || Some(library::rule_dialog(app, app.rule.as_ref()?));
        screen.dialog = screen.dialog.take().or_else(|| sharing::copy_dialog(app)).or_else(rule);
    }

    fn follow_up(&self, app: &mut App, campaign: &str, entry: &mut Entry) {
        app.announce(campaign, entry);
        app.offer_finds(campaign, entry);
    }

    fn hack(&self, id: &str, markdown: Option<&str>) -> Rc<dyn Game> {
        markdown.map_or_else(|| games::missing(id), |markdown| games::from_markdown(id, markdown))
    }

    fn copies(&self, app: &App, game: &dyn Game, ids: &[String]) -> Rc<Vec<Table>> {
        app.copies(game, ids)
    }

    fn tables_at_hand(&self, app: &App, stage: &Stage) -> Rc<Vec<Table>> {
        app.with_tables_at_hand(stage)
    }

    fn hear(&self, app: &mut App, relayed: &str) {
        app.hear_relay(relayed);
    }

    fn follow_table(&self, app: &mut App) -> bool {
        app.connect_to_table()
    }

    fn tell_the_table(&self, app: &mut App) {
        app.tell_table();
    }

    fn draw_code(&self, text: &str) -> Option<(i32, String)> {
        sharing::draw_code(text)
    }
}

/// Says what has become of the record that the route names.
fn not_here(app: &App) -> Page {
    let id = app.route.rsplit('/').next().unwrap_or_default();
    let keys = Shelf::ALL.map(|shelf| shelf.key(id));
    let fault = keys.iter().find_map(|key| app.store.read(key)?.err());
    let is_it = |key: &String| keys.iter().any(|own| own == bin::split(key).1);
    let (why, label, route) = match fault {
        Some(why) => (
            format!("This is saved here, but cannot be read. {why}"),
            "See what can be done",
            "backup",
        ),
        None if app.store.keys(bin::BIN).iter().any(is_it) => {
            ("This is in the bin.".to_owned(), "Open the bin", "bin")
        }
        None => {
            let why = "There is nothing at this address on this phone. To send something to another phone, use its Share button.";
            (why.to_owned(), "See the characters", "characters")
        }
    };
    Page::new("Not here", vec![stack(vec![text(&why), primary(label, Action::go(route))])])
}
