//! The sheet of a game that this phone does not have: every value, and no rules.

use crate::rules::widget::{pairs, warning};
use crate::rules::{
    Action, Book, Card, Context, Game, Glance, Played, Scene, Sheet, View, Widget, kit, refuse,
};

const MISSING: &str = "This game is not on this phone. Ask whoever sent the sheet for its hack, and open that link or file.";

pub struct Plain {
    id: String,
    book: Book,
}

impl Plain {
    pub fn new(id: &str) -> Self {
        Plain {
            id: id.to_owned(),
            book: Book::new("".into()),
        }
    }
}

impl Game for Plain {
    fn card(&self) -> Card<'_> {
        Card {
            id: &self.id,
            title: "Unknown game",
            blurb: "",
            hero: "",
            group: "Party",
            accent: "slate",
            emblem: "M12 6h18l7 7v29H12zM18 20h13M18 27h13M18 34h8",
        }
    }

    fn book(&self) -> &Book {
        &self.book
    }

    fn make(&self, _way: &str, _scene: &Scene, _at: &mut Context) -> Played<Sheet> {
        refuse(&format!(
            "There is no game called “{}” on this phone.",
            self.id
        ))
    }

    fn glance(&self, _sheet: &Sheet, _view: View) -> Glance {
        Glance::default()
    }

    fn sheet(&self, sheet: &Sheet, _view: View) -> Vec<Widget> {
        let tracks = sheet
            .scores
            .0
            .iter()
            .map(|score| kit::track(sheet, &score.name));
        vec![
            warning(MISSING),
            pairs(tracks.collect()),
            kit::gear(sheet, "Gear"),
            kit::facts(sheet, &[]),
        ]
    }

    fn apply(&self, _scene: &mut Scene, _action: &Action, _at: &mut Context) -> Played {
        refuse(MISSING)
    }
}
