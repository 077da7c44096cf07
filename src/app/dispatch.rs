//! Which page a route shows, and which part of the app a verb goes to.
//!
//! Routes are bookmarked and shared, so one that has been released never goes away.

use super::routes::{hash, split};
use super::screen::UPDATE_WAITS;
use super::verbs::{Characters, Joining, Shell};
use super::{
    App, Effect, Page, adventures, characters, dice, explore, hacks, library, live, portraits,
    referee, sharing, tables,
};
use crate::rules::widget::{primary, stack, text};
use crate::rules::{Action, Given, Played, Steer, Verb, kit, refuse};
use crate::save::{Shelf, bin};

type Draw = fn(&App, &str) -> Option<Page>;
/// Gives `None` if the action is not this part's.
type Part = fn(&mut App, &Action) -> Option<Played>;

// In a `match` these would be inlined into one huge function, which the browser would have to
// compile whole before it could show any page.

/// The pages, by a route's first word. Each is given the rest.
const PAGES: &[(&str, Draw)] = &[
    ("", |app, _| Some(characters::games(app))),
    ("games", |app, _| Some(characters::games(app))),
    ("new", |app, _| Some(characters::games(app))),
    ("characters", |app, _| Some(characters::roster(app))),
    ("sheet", characters::sheet),
    ("edit", characters::edit),
    ("portrait", portraits::page),
    ("copy", characters::copy::page),
    ("tool", characters::tool),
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
    ("paste", |app, _| Some(characters::copy::with_paste_box(app, sharing::paste()))),
    ("scan", |app, _| Some(sharing::scan(app))),
    ("c", |app, _| Some(sharing::arrival(app))),
    ("file", |app, _| Some(sharing::arrival(app))),
    ("backup", |app, _| Some(sharing::backup(app))),
];

/// The parts of the app. Each is given who acts, and a verb of its own enum.
const PARTS: &[Part] = &[
    |app, action| offer(app, action, steer),
    |app, action| offer(app, action, shell),
    |app, action| offer(app, action, characters::act),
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

fn offer<V: Verb>(
    app: &mut App,
    action: &Action,
    act: fn(&mut App, &str, V) -> Played,
) -> Option<Played> {
    Some(V::read(action).transpose()?.and_then(|verb| act(app, &action.who, verb)))
}

fn steer(app: &mut App, _who: &str, verb: Steer) -> Played {
    match verb {
        Steer::Go { route } => app.go(&route),
        Steer::Draft { key, to } => {
            // On a sheet a draft sets up the next action, which the last result would cover.
            if app.route.starts_with("sheet/") && !key.starts_with(kit::TYPING) {
                app.result = None;
            }
            app.set_draft(&key, &to);
        }
        Steer::Rule { section } => (app.rule, app.rolled_in_rule) = (Some(section), false),
    }
    Ok(())
}

fn shell(app: &mut App, _who: &str, verb: Shell) -> Played {
    match verb {
        Shell::CloseRule => app.rule = None,
        Shell::CloseResult => app.result = None,
        Shell::Undo => app.undo()?,
        Shell::Redo => app.redo()?,
        Shell::Setting { name, to } => app.store.set_local(&name, &to),
        Shell::Print => app.effects.push(Effect::Print),
        Shell::Update if !app.store.all_saved() => refuse(UPDATE_WAITS)?,
        Shell::Update => app.effects.push(Effect::Update),
    }
    Ok(())
}

impl App {
    pub(super) fn page(&self) -> Page {
        let (first, rest) = split(&self.route);
        let known = PAGES.iter().find(|(word, _)| *word == first);
        let page = known.and_then(|(_, page)| page(self, rest)).unwrap_or_else(|| self.not_here());
        match self.trail.back() {
            Some(from) => page.back_instead(from),
            None => page,
        }
    }

    /// Says what has become of the record that the route names.
    fn not_here(&self) -> Page {
        let id = self.route.rsplit('/').next().unwrap_or_default();
        let keys = Shelf::ALL.map(|shelf| shelf.key(id));
        let fault = keys.iter().find_map(|key| self.store.read(key)?.err());
        let is_it = |key: &String| keys.iter().any(|own| own == bin::split(key).1);
        let (why, label, route) = match fault {
            Some(why) => (
                format!("This is saved here, but cannot be read. {why}"),
                "See what can be done",
                "backup",
            ),
            None if self.store.keys(bin::BIN).iter().any(is_it) => {
                ("This is in the bin.".to_owned(), "Open the bin", "bin")
            }
            None => {
                let why = "There is nothing at this address on this phone. To send something to another phone, use its Share button.";
                (why.to_owned(), "See the characters", "characters")
            }
        };
        Page::new("Not here", vec![stack(vec![text(&why), primary(label, Action::go(route))])])
    }

    pub(super) fn dispatch(&mut self, action: &Action) -> Played {
        PARTS.iter().find_map(|part| part(self, action)).unwrap_or_else(|| self.play(action))
    }

    /// What a route does on being opened, besides showing a page.
    fn arrive(&mut self) {
        sharing::page_opened(self);
        hacks::page_opened(self);
        self.long_log.page_opened();
        let route = self.route.clone();
        match split(&route) {
            ("", _) => self.replace(&characters::last_seen(self)),
            ("hacks", rest) => hacks::arrive(self, rest),
            ("spares", _) => {
                self.act(
                    Characters::Spares { count: characters::SPARES, way: Given::LATER }.action(),
                );
            }
            ("new", rest) => {
                let (game, way) = split(rest);
                // Replaced first, so that a reload never rolls again.
                self.replace("games");
                let (game, way) = (game.to_owned(), way.to_owned());
                self.act(
                    Characters::New { game, way, joining: Joining::FromLink, stay: false }.action(),
                );
            }
            ("sheet", id) if self.sheet(id).is_some_and(|sheet| self.is_own(&sheet)) => {
                self.store.set_local("sheet", id);
            }
            _ => {}
        }
    }

    /// Follows the address bar: at the start, on Back, or from a link.
    pub fn open(&mut self, route: &str) {
        route.clone_into(&mut self.route);
        (self.result, self.rule, self.pending) = (None, None, None);
        self.trail.visit(route);
        self.drafts.clear();
        self.load_drafts();
        self.arrive();
        self.resume();
    }

    pub fn go(&mut self, route: &str) {
        self.effects.push(Effect::Address { hash: hash(route), replace: route == self.route });
        self.open(route);
    }

    /// Like `go`, for a page that Back should not return to.
    pub fn replace(&mut self, route: &str) {
        self.effects.push(Effect::Address { hash: hash(route), replace: true });
        self.trail.leave();
        self.open(route);
    }

    /// The whole address of a route, for sharing.
    pub fn address(&self, route: &str) -> String {
        format!("{}{}", self.device.home, hash(route))
    }
}
