//! Which page a route shows, and which part of the app a verb goes to.
//!
//! Routes are bookmarked and shared, so one that has been released never goes away.

use super::{App, Effect, Page, characters, library, sharing, table};
use crate::rules::widget::{primary, stack, text};
use crate::rules::{Action, Played};

/// The four places of the bottom bar.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Characters,
    Table,
    Dice,
    Library,
}

/// A route's first word, and the rest.
pub fn split(route: &str) -> (&str, &str) {
    route.split_once('/').unwrap_or((route, ""))
}

/// `#/route`, escaped so that it survives a chat message.
pub fn hash(route: &str) -> String {
    let mut hash = "#/".to_owned();
    for byte in route.bytes() {
        if byte.is_ascii_alphanumeric() || b"/-_.~".contains(&byte) {
            hash.push(byte.into());
        } else {
            hash.push_str(&format!("%{byte:02X}"));
        }
    }
    hash
}

impl App {
    pub(super) fn page(&self) -> Page {
        let (first, rest) = split(&self.route);
        let page = match first {
            "characters" => Some(characters::roster(self)),
            "" | "games" | "new" => Some(characters::games(self)),
            "sheet" => characters::sheet(self, rest),
            "edit" => characters::edit(self, rest),
            "tool" => characters::tool(self, rest),
            "spares" => Some(characters::spares(self)),
            "table" => Some(table::page(self, rest)),
            "campaigns" => Some(table::campaigns(self)),
            "library" => Some(library::home(self)),
            "rules" => Some(library::rules(self, split(rest).1)),
            "credits" => Some(library::credits(self)),
            "bin" => Some(library::bin(self)),
            "dice" => Some(super::dice::roller(self, rest)),
            "odds" => Some(super::dice::odds(self, rest)),
            "tables" => super::tables::page(self, rest),
            "hacks" => super::hacks::page(self, rest),
            "share" => sharing::share(self),
            "paste" => Some(sharing::paste()),
            "c" | "file" => Some(sharing::arrival(self)),
            "backup" => Some(sharing::backup(self)),
            _ => None,
        };
        page.unwrap_or_else(|| {
            let why =
                text("There is nothing at this address on this phone. It may have been deleted.");
            Page::new(
                "Not here",
                vec![stack(vec![why, primary("See the characters", Action::go("characters"))])],
            )
        })
    }

    pub(super) fn dispatch(&mut self, action: &Action) -> Played {
        match action.verb.split_once('.') {
            Some(("app", verb)) => self.steer(verb, action),
            Some(("characters", verb)) => characters::act(self, verb, action),
            Some(("campaign", verb)) => table::act(self, verb, action),
            Some(("bin", verb)) => library::act_on_bin(self, verb, action),
            Some(("dice", verb)) => super::dice::act(self, verb, action),
            Some(("tables", verb)) => super::tables::act(self, verb, action),
            Some(("hacks", verb)) => super::hacks::act(self, verb, action),
            Some(("share", verb)) => sharing::act(self, verb, action),
            _ => self.play(action),
        }
    }

    /// What a route does on being opened, besides showing a page.
    fn arrive(&mut self) {
        sharing::page_opened(self);
        let route = self.route.clone();
        match split(&route) {
            ("", _) => self.replace(&characters::last_seen(self)),
            ("hacks", rest) => super::hacks::arrive(self, rest),
            ("spares", game) if self.spares.iter().all(|spare| spare.game != game) => {
                self.act(Action::new("characters.spares").with(characters::SPARES));
            }
            ("new", rest) => {
                let (game, way) = split(rest);
                // Replaced first, so that a reload never rolls again.
                self.replace("games");
                self.act(Action::new("characters.new").with(game).with(way).with("replace"));
            }
            ("sheet", id)
                if self
                    .sheet(id)
                    .is_some_and(|sheet| sheet.kind == crate::rules::Kind::Character) =>
            {
                self.store.set_local("sheet", id);
            }
            _ => {}
        }
    }

    /// Follows the address bar: at the start, on Back, or from a link.
    pub fn open(&mut self, route: &str) {
        route.clone_into(&mut self.route);
        (self.result, self.rule, self.pending) = (None, None, None);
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
        self.open(route);
    }

    /// The whole address of a route, for sharing.
    pub fn address(&self, route: &str) -> String {
        format!("{}{}", self.device.home, hash(route))
    }
}
