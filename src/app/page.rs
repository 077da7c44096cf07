//! A page and a dialog, as each part of the app describes them.

use super::routes::split;
use crate::rules::widget::{Piece, button};
use crate::rules::{Action, Card, Look, Widget};

pub(super) const CLOSE: &str = "M6 6l12 12M18 6 6 18";
const BACK: &str = "M15 5l-7 7 7 7";

/// The four places of the bottom bar.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Place {
    #[default]
    Characters,
    Table,
    Dice,
    Library,
}

impl Place {
    /// Where a route belongs, unless its page says otherwise, as a foe's sheet does.
    pub fn of(route: &str) -> Self {
        match split(route).0 {
            "table" | "campaigns" | "map" | "spares" => Place::Table,
            "dice" | "odds" => Place::Dice,
            "library" | "rules" | "tables" | "hacks" | "adventures" | "backup" | "bin"
            | "credits" => Place::Library,
            _ => Place::Characters,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Page {
    pub title: String,
    pub subtitle: String,
    pub place: Place,
    pub emblem: String,
    pub accent: String,
    /// Stands in the emblem's place.
    pub portrait: Widget,
    /// Under the subtitle.
    pub motto: Widget,
    /// The title shares the top bar, to leave the screen to the page.
    pub slim: bool,
    /// The start of the top bar.
    pub back: Widget,
    /// The end of the top bar.
    pub menu: Vec<Widget>,
    /// Under the title, at full width: tabs or conditions.
    pub head: Widget,
    /// On a laptop these flow in columns, unless `wide`.
    pub body: Vec<Widget>,
    pub wide: bool,
    /// Kept in reach of the thumb.
    pub dock: Vec<Widget>,
    /// As this turns true, the fighters are scrolled clear of the blow's result.
    pub has_struck: bool,
}

impl Page {
    pub fn new(title: &str, body: Vec<Widget>) -> Self {
        Page { title: title.to_owned(), body, ..Page::default() }
    }

    pub fn at(self, place: Place) -> Self {
        Page { place, ..self }
    }

    pub fn subtitle(self, subtitle: &str) -> Self {
        Page { subtitle: subtitle.to_owned(), ..self }
    }

    /// Wears a game's emblem and accent.
    pub fn of(self, card: Card) -> Self {
        Page { emblem: card.emblem.to_owned(), accent: card.accent.to_owned(), ..self }
    }

    pub fn back(self, label: &str, route: &str) -> Self {
        let back = button(label, Action::go(route)).spoken(&format!("Back to {label}"));
        Page { back: back.look(Look::Icon(BACK)), ..self }
    }

    /// Sends its Back button, if it has one, to the page that it was opened from.
    pub fn back_instead(self, route: &str) -> Self {
        match self.back.piece() {
            Piece::Button(back) if back.action != Action::go(route) => {
                self.back("the last page", route)
            }
            _ => self,
        }
    }

    pub fn menu(mut self, button: Widget) -> Self {
        self.menu.push(button);
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    pub title: String,
    pub body: Vec<Widget>,
    pub close: Widget,
    /// What Escape does.
    pub dismiss: Action,
}

impl Dialog {
    pub fn new(title: &str, body: Vec<Widget>, dismiss: Action) -> Self {
        let close = button("Close", dismiss.clone()).look(Look::Icon(CLOSE));
        Dialog { title: title.to_owned(), body, close, dismiss }
    }
}
