//! A game that ships, as it is known before its book and its code have arrived.

use super::{black_sword, bx, dungeon_core, hyperborea, travels};
use crate::content::{NotArrived, Text, part};
use crate::engine::Hack;
use crate::rules::{
    Action, Book, Card, Context, Game, Glance, Panels, Played, Scene, Sheet, View, refuse,
};
use std::rc::Rc;

pub struct Shipped {
    pub card: Card<'static>,
    pub book: Text,
    pub code: Code,
}

/// What plays a game.
pub enum Code {
    /// With any text that it shares with a sister game.
    Engine(Option<Text>),
    DungeonCore,
    BlackSword,
    Bx,
    Hyperborea,
    Travels,
}

type Maker = fn(&Shipped) -> Rc<dyn Game>;

part!(engine: Maker = |game| Rc::new(game.hack()));

// The splitter makes a file for each set of parts that share code. A part for each of these games
// came to fifty files, most of them a few hundred bytes.
part!(games: Maker = |game| match game.code {
    Code::DungeonCore => Rc::new(dungeon_core::DungeonCore::new()),
    Code::BlackSword => Rc::new(black_sword::BlackSword::new()),
    Code::Bx => Rc::new(bx::Bx::new()),
    Code::Hyperborea => Rc::new(hyperborea::Hyperborea::new()),
    Code::Travels => Rc::new(travels::Travels::new()),
    Code::Engine(_) => awaited(),
});

impl Shipped {
    fn sister(&self) -> Option<Text> {
        if let Code::Engine(sister) = self.code { sister } else { None }
    }

    pub fn texts(&self) -> impl Iterator<Item = Text> {
        std::iter::once(self.book).chain(self.sister())
    }

    /// What makes the game, once its texts are here.
    pub async fn maker(&self) -> Result<Maker, NotArrived> {
        match self.code {
            Code::Engine(_) => engine().await,
            _ => games().await,
        }
    }

    pub fn hack(&self) -> Hack {
        Hack::shipped(self.card, self.book.words(), self.sister().map_or("", Text::words))
    }
}

/// Stands in for a game that is on its way. Whatever is made with it is thrown away.
pub fn awaited() -> Rc<dyn Game> {
    Rc::new(Awaited(Book::new("".into())))
}

struct Awaited(Book);

impl Game for Awaited {
    fn card(&self) -> Card<'_> {
        Card { id: "", title: "", blurb: "", hero: "", group: "", accent: "", emblem: "" }
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn make(&self, _way: &str, _scene: &Scene, _ctx: &mut Context) -> Played<Sheet> {
        refuse("This game has not arrived.")
    }

    fn glance(&self, _sheet: &Sheet, _view: View) -> Glance {
        Glance::default()
    }

    fn sheet(&self, _sheet: &Sheet, _view: View) -> Panels {
        Panels::default()
    }

    fn apply(&self, _scene: &mut Scene, _action: &Action, _ctx: &mut Context) -> Played {
        refuse("This game has not arrived.")
    }
}
