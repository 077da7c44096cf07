//! The whole app as a state machine: actions in, a screen of widgets and effects out.
//!
//! Invariant: nothing here calls the browser, so every screen is tested natively.

mod characters;
mod dice;
mod drafts;
mod hacks;
mod library;
mod log;
mod play;
mod question;
mod records;
mod routes;
mod screen;
mod sharing;
mod stage;
mod table;
mod tables;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

pub use drafts::typing;
pub use routes::Place;
pub use screen::{Dialog, Page, Screen};

use crate::games;
use crate::rules::{Action, Entry, Game, Pause, Played, Said, Sheet, Tone};
use crate::save::{Disk, Record, Shelf, Store};
use question::Pending;
use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;
use std::cell::RefCell;
use std::rc::Rc;

/// Something for the browser to do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Puts `#/route` in the address bar, as a new step in the history unless `replace`.
    Address {
        hash: String,
        replace: bool,
    },
    Copy(String),
    Download {
        name: String,
        text: String,
    },
    /// The system's share sheet, or else the clipboard.
    Share {
        title: String,
        url: String,
    },
    Print,
    /// Reads a file beside the app and adds its text to `then`, or nothing if it is not there.
    Fetch {
        path: String,
        then: Action,
    },
    Update,
}

/// What the browser tells the app about itself.
#[derive(Default)]
pub struct Device {
    /// Seconds since 1970.
    pub now: i64,
    /// The app's address, up to the `#`.
    pub home: String,
    /// An iPhone or iPad, in Safari and not installed.
    pub ios_tab: bool,
    pub update_ready: bool,
}

/// A user's hack, with the record it was last read from.
type ReadHack = (Rc<Record>, Rc<dyn Game>);

pub struct App {
    pub device: Device,
    pub store: Store,
    pub effects: Vec<Effect>,
    built_in: Vec<Rc<dyn Game>>,
    hacks: RefCell<Vec<ReadHack>>,
    copies: RefCell<stage::Copies>,
    random: Xoshiro128PlusPlus,
    /// Decoded, and without its `#/`.
    route: String,
    drafts: drafts::Drafts,
    history: records::History,
    result: Option<Entry>,
    /// The answers so far to the action that is running.
    answers: question::Answers,
    pending: Option<Pending>,
    /// The section of the book that is open over the page.
    rule: Option<String>,
    /// Whether the result was rolled from that section, and so shows over it.
    rolled_in_rule: bool,
    /// Rolled for printing, and not saved.
    spares: Vec<Sheet>,
    sharing: sharing::Sharing,
}

impl App {
    pub fn new(disk: Box<dyn Disk>, device: Device, seed: u64) -> Self {
        let store = Store::new(disk);
        App {
            device,
            drafts: drafts::Drafts::load(&store),
            store,
            effects: Vec::new(),
            built_in: games::built_in(),
            hacks: RefCell::default(),
            copies: RefCell::default(),
            random: Xoshiro128PlusPlus::seed_from_u64(seed),
            route: String::new(),
            history: records::History::default(),
            result: None,
            answers: question::Answers::default(),
            pending: None,
            rule: None,
            rolled_in_rule: false,
            spares: Vec::new(),
            sharing: sharing::Sharing::default(),
        }
    }

    /// Does what a tap asks for.
    pub fn act(&mut self, action: Action) {
        match action.verb.split_once('.') {
            Some(("question", verb)) => self.reply(verb, &action),
            _ => self.run(action, question::Answers::default()),
        }
    }

    fn run(&mut self, action: Action, answers: question::Answers) {
        self.answers = answers;
        self.history.fresh &=
            matches!(action.verb.as_str(), "app.draft" | "app.rule" | "app.close-rule");
        self.rolled_in_rule |= !action.verb.starts_with("app.");
        let outcome = self.dispatch(&action);
        let answers = std::mem::take(&mut self.answers);
        match outcome.map_err(|pause| *pause) {
            Ok(()) => self.clear_submitted(&action),
            Err(Pause::Ask(question)) => {
                self.set_pending(Some(Pending { action, answers, question }))
            }
            Err(Pause::Refused(why)) => self.tell(Tone::Warning, &why),
        }
    }

    /// Shows a sentence where results appear.
    pub fn tell(&mut self, tone: Tone, text: &str) {
        let lines = vec![Said { text: text.to_owned(), secret: false }];
        self.result = Some(Entry { tone, lines, ..Entry::default() });
    }

    /// A built-in game, a user's hack, or a stand-in for one that is not here.
    pub fn game(&self, id: &str) -> Rc<dyn Game> {
        if let Some(game) = self.built_in.iter().find(|game| game.card().id == id) {
            return game.clone();
        }
        let Some(record) = self.store.record(&Shelf::Hack.key(id)) else {
            return games::missing(id);
        };
        let mut hacks = self.hacks.borrow_mut();
        if let Some((_, hack)) = hacks.iter().find(|(source, _)| Rc::ptr_eq(source, &record)) {
            return hack.clone();
        }
        let hack = games::from_markdown(id, record.paper().map_or("", |paper| &paper.text));
        hacks.retain(|(source, _)| source.body.id() != id);
        hacks.push((record, hack.clone()));
        hack
    }

    /// Every game with a book, users' hacks last.
    pub fn books(&self) -> Vec<Rc<dyn Game>> {
        let hacks = self.store.records("hack:");
        let hacks = hacks.iter().map(|hack| self.game(hack.body.id()));
        self.built_in.iter().cloned().chain(hacks).collect()
    }

    /// The games that make characters.
    pub fn games(&self) -> Vec<Rc<dyn Game>> {
        let mut games = self.books();
        games.retain(|game| !game.card().hero.is_empty());
        games
    }

    pub fn fresh_id(&mut self) -> String {
        crate::save::fresh_id(&mut self.random)
    }

    /// The `app.` verbs.
    fn steer(&mut self, verb: &str, action: &Action) -> Played {
        match verb {
            "go" => self.go(action.arg(0)),
            "draft" => self.set_draft(action.arg(0), action.arg(1)),
            "rule" => (self.rule, self.rolled_in_rule) = (Some(action.arg(0).to_owned()), false),
            "close-rule" => self.rule = None,
            "close-result" => self.result = None,
            "undo" => self.undo()?,
            "setting" => self.store.set_local(action.arg(0), action.arg(1)),
            "print" => self.effects.push(Effect::Print),
            "update" => self.effects.push(Effect::Update),
            "refuse" => crate::rules::refuse(action.arg(0))?,
            _ => action.unknown()?,
        }
        Ok(())
    }
}
