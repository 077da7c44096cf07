//! Which page a route shows, and which part of the app a verb goes to. Those that a first sheet
//! can do without are in `rest`.
//!
//! Routes are bookmarked and shared, so one that has been released never goes away.

use super::routes::{hash, split};
use super::screen::UPDATE_WAITS;
use super::verbs::{Characters, Joining, Shell, is_for_the_rest};
use super::{App, Effect, Page, Place, characters, sharing};
use crate::rules::{Action, Played, Steer, Verb, kit, refuse};

pub(super) type Draw = fn(&App, &str) -> Option<Page>;
/// Gives `None` if the action is not this part's.
pub(super) type Handler = fn(&mut App, &Action) -> Option<Played>;

/// The pages, by a route's first word. Each is given the rest.
const PAGES: &[(&str, Draw)] = &[
    ("", |app, _| Some(characters::games(app))),
    ("games", |app, _| Some(characters::games(app))),
    ("new", |app, _| Some(characters::games(app))),
    ("characters", |app, _| Some(characters::roster(app))),
    ("sheet", characters::sheet),
    ("tool", characters::tool),
];

/// Each part of the app is given who acts, and a verb of its own enum.
const HANDLERS: &[Handler] = &[
    |app, action| offer(app, action, steer),
    |app, action| offer(app, action, shell),
    |app, action| offer(app, action, characters::act),
];

pub(super) fn offer<V: Verb>(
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
        Steer::Rule { section } => {
            app.parts.need_rest()?;
            (app.rule, app.rolled_in_rule) = (Some(section), false);
        }
    }
    Ok(())
}

fn shell(app: &mut App, _who: &str, verb: Shell) -> Played {
    match verb {
        Shell::CloseRule => app.rule = None,
        Shell::CloseResult => app.result = None,
        Shell::Undo => app.parts.need_rest()?.turn(app, false)?,
        Shell::Redo => app.parts.need_rest()?.turn(app, true)?,
        Shell::Setting { name, to } => app.store.set_local(&name, &to),
        Shell::Retry => app.retry(),
        Shell::Print => app.effects.push(Effect::Print),
        Shell::Update if !app.store.all_saved() => refuse(UPDATE_WAITS)?,
        Shell::Update => app.effects.push(Effect::Update),
    }
    Ok(())
}

impl App {
    pub(super) fn page(&self) -> Page {
        let page = self.page_among(PAGES);
        let mut page =
            page.or_else(|| Some(self.parts.need_rest().ok()?.page(self))).unwrap_or_default();
        if page.place == Place::default() {
            page.place = Place::of(&self.route);
        }
        match self.trail.back() {
            Some(from) => page.back_instead(from),
            None => page,
        }
    }

    pub(super) fn page_among(&self, pages: &[(&str, Draw)]) -> Option<Page> {
        let (first, rest) = split(&self.route);
        pages.iter().find(|(word, _)| *word == first).and_then(|(_, page)| page(self, rest))
    }

    pub(super) fn dispatch(&mut self, action: &Action) -> Played {
        let played = match is_for_the_rest(action) {
            true => self.parts.need_rest()?.act(self, action),
            false => HANDLERS.iter().find_map(|handler| handler(self, action)),
        };
        played.unwrap_or_else(|| self.play(action))
    }

    /// What a route does on being opened, besides showing a page.
    fn arrive(&mut self) {
        sharing::page_opened(self);
        self.long_log.page_opened();
        let route = self.route.clone();
        match split(&route) {
            ("", _) => self.replace(&characters::last_seen(self)),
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
        self.parts.move_on();
        self.arrive();
        // It may have led to another page, which is open by now.
        if self.route == route {
            self.finish_opening();
        }
    }

    /// What needs the rest of the app, and so may have to wait for it.
    pub(super) fn finish_opening(&mut self) {
        if let Some(rest) = self.parts.rest {
            rest.arrive(self);
            self.resume();
        }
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
