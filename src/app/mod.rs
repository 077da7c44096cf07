//! The whole app as a state machine: actions in, a screen of widgets and effects out.
//!
//! Invariant: nothing here calls the browser, so every screen is tested natively.

mod adventures;
mod calendar;
mod characters;
mod dice;
mod dispatch;
mod drafts;
mod explore;
mod frozen;
mod hacks;
mod library;
mod live;
mod log;
mod older_tab;
mod opened;
mod page;
mod parts;
mod play;
mod portraits;
mod question;
mod records;
mod referee;
mod rest;
mod resume;
mod revising;
mod routes;
mod screen;
mod screenful;
mod seats;
mod sharing;
mod stage;
mod steps;
mod tables;
mod taps;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod trail;
mod undo;
mod verbs;
mod written_tables;

pub use drafts::typing;
pub use page::{Dialog, Page, Place};
pub use parts::Part;
pub use rest::{rest, texts};
pub use routes::route_of;
pub use screen::Screen;
pub use taps::{Tap, Taps};
pub use verbs::{Exploring, Share};

use crate::games;
use crate::rules::{Action, Entry, Game, Pause, Played, Said, Steer, Tone, Verb};
use crate::save::{Disk, Record, Shelf, Store, UNDO};
use question::Pending;
use rand::SeedableRng;
use rand::rngs::Xoshiro128PlusPlus;
use std::cell::RefCell;
use std::rc::Rc;
use verbs::{Reply, Shell};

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
    /// Hands a file to the system's share sheet, and sends `then` once it has gone.
    ShareFile {
        name: String,
        text: String,
        then: Action,
    },
    /// The system's share sheet, or else the clipboard.
    Share {
        title: String,
        url: String,
    },
    /// An order for `assets/canvas.js`, in JSON.
    Canvas(String),
    Print,
    /// Starts the page from its top, as if it had just been opened.
    ToTop,
    /// Selects this line of the text that is being edited, counting from 1, and brings it into view.
    SelectLine(usize),
    /// Reads a file beside the app and adds its text to `then`, or nothing if it is not there.
    Fetch {
        path: String,
        then: Action,
    },
    Update,
    Relay(live::Order),
}

/// What the browser tells the app about itself.
#[derive(Default)]
pub struct Device {
    /// Seconds since 1970.
    pub now: i64,
    /// Seconds that the local time is ahead of that.
    pub utc_offset: i64,
    /// The app's address, up to the `#`.
    pub home: String,
    /// Safari, while the app is not installed.
    pub safari: Option<Safari>,
    /// A phone whose share sheet takes files.
    pub shares_files: bool,
    /// A screen with room for three columns.
    pub wide: bool,
    pub offline: Offline,
    pub update_ready: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Safari {
    Mobile,
    Mac,
}

/// Whether the app would open with no signal.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Offline {
    Ready,
    #[default]
    Preparing,
    Unavailable,
}

/// A user's hack, with the record it was last read from.
type ReadHack = (Rc<Record>, Rc<dyn Game>);

pub struct App {
    pub device: Device,
    pub store: Store,
    pub effects: Vec<Effect>,
    parts: parts::Parts,
    hacks: RefCell<Vec<ReadHack>>,
    copies: RefCell<stage::Copies>,
    at_hand: RefCell<stage::Copies>,
    opened: RefCell<Option<Rc<opened::Opened>>>,
    random: Xoshiro128PlusPlus,
    /// Apart from `random`, so that saving changes no roll.
    pens: Xoshiro128PlusPlus,
    /// Whether the action that is running came from a stepper.
    is_step: bool,
    /// Decoded, and without its `#/`.
    route: String,
    drafts: drafts::Drafts,
    steps: steps::Steps,
    trail: trail::Trail,
    /// A campaign whose log is due to be trimmed.
    long_log: log::LongLog,
    result: Option<Entry>,
    refused: bool,
    /// The answers so far to the action that is running.
    answers: question::Answers,
    pending: Option<Pending>,
    /// The section of the book that is open over the page.
    rule: Option<String>,
    /// Whether the result was rolled from that section, and so shows over it.
    rolled_in_rule: bool,
    sharing: sharing::Sharing,
    link: live::Link,
    /// A player's dice, by sides and face, which the action that is running rolls first.
    lent: Vec<(u32, u32)>,
    /// What the action that is running is an answer to, at a live table.
    answering: Option<live::Answer>,
}

impl App {
    pub fn new(disk: Box<dyn Disk>, device: Device, seed: u64) -> Self {
        let mut store = Store::new(disk);
        drafts::migrate(&mut store);
        let mut app = App {
            device,
            drafts: drafts::Drafts::new(),
            store,
            effects: Vec::new(),
            parts: parts::Parts::default(),
            hacks: RefCell::default(),
            copies: RefCell::default(),
            at_hand: RefCell::default(),
            opened: RefCell::default(),
            random: Xoshiro128PlusPlus::seed_from_u64(seed),
            route: String::new(),
            pens: Xoshiro128PlusPlus::seed_from_u64(!seed),
            is_step: false,
            steps: steps::Steps::default(),
            trail: trail::Trail::default(),
            long_log: log::LongLog::default(),
            result: None,
            refused: false,
            answers: question::Answers::default(),
            pending: None,
            rule: None,
            rolled_in_rule: false,
            sharing: sharing::Sharing::default(),
            link: live::Link::default(),
            lent: Vec::new(),
            answering: None,
        };
        app.steps.load(&app.store, UNDO);
        app.take_back_kept();
        app
    }

    /// Does what a tap asks for.
    pub fn act(&mut self, action: Action) {
        if Shell::of(&action) != Some(Shell::Retry) {
            self.parts.tap_on();
        }
        match Reply::of(&action) {
            Some(reply) => self.reply(reply),
            None => {
                if self.pending.is_none() {
                    self.clear_drafts(&question::HALF_ANSWER);
                }
                self.lent.clear();
                self.answering = None;
                self.run(action, question::Answers::default());
            }
        }
    }

    /// Like `act`, for − and +. Their changes add up with another phone's, as typing does not.
    pub fn act_as_step(&mut self, action: Action) {
        self.is_step = true;
        self.act(action);
        self.is_step = false;
    }

    /// Whether the last action was refused.
    pub fn has_refused(&self) -> bool {
        self.refused
    }

    /// Catches up with another tab, which has written this key or, for `None`, any.
    pub fn follow_storage(&mut self, key: Option<&str>) {
        self.store.forget(key);
        self.store.retry();
        if key.is_none_or(|key| key.starts_with(UNDO)) {
            self.steps.load(&self.store, key.unwrap_or(UNDO));
        }
        // An older tab sets a record aside just before it writes the key.
        if key.is_none_or(|key| !key.starts_with("local:") && !key.starts_with(older_tab::KEPT)) {
            self.take_back_kept();
        }
        if key.is_none_or(|key| key.starts_with(drafts::DRAFT)) {
            self.load_drafts();
        }
    }

    fn run(&mut self, action: Action, answers: question::Answers) {
        self.answers = answers;
        let (steer, shell) = (Steer::of(&action), Shell::of(&action));
        self.steps.fresh &= matches!(steer, Some(Steer::Draft { .. } | Steer::Rule { .. }))
            || shell == Some(Shell::CloseRule);
        self.rolled_in_rule |= steer.is_none() && shell.is_none();
        self.parts.take_missed();
        let outcome = self.dispatch(&action);
        self.steps.left_at(&self.route);
        let answers = std::mem::take(&mut self.answers);
        let missed = self.parts.take_missed();
        if outcome.is_err() && !missed.is_empty() {
            self.refused = false;
            return self.parts.hold(action, missed);
        }
        let outcome = outcome.map_err(|pause| *pause);
        self.refused = matches!(outcome, Err(Pause::Refused(_)));
        match outcome {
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

    /// Asks before something that Undo will not always bring back, and says whether to go on.
    pub fn confirm(&mut self, question: &str, yes: &str) -> Played<bool> {
        let (stage, mut agreed) = (self.stage("", None), false);
        self.roll(stage.rules(), question::Roller::App, &mut |ctx| {
            agreed = ctx.choose(question, &[yes, "Cancel"])? == 0;
            Ok(())
        })?;
        Ok(agreed)
    }

    /// A built-in game, a user's hack, or a stand-in for one that is not here.
    pub fn game(&self, id: &str) -> Rc<dyn Game> {
        if let Some(game) = self.parts.game(id) {
            return game;
        }
        let Ok(rest) = self.parts.need_rest() else {
            return games::awaited();
        };
        let Some(record) = self.store.record(&Shelf::Hack.key(id)) else {
            return rest.hack(id, None);
        };
        let mut hacks = self.hacks.borrow_mut();
        if let Some((_, hack)) = hacks.iter().find(|(source, _)| Rc::ptr_eq(source, &record)) {
            return hack.clone();
        }
        let hack = rest.hack(id, Some(record.writing().map_or("", |writing| &writing.text)));
        hacks.retain(|(source, _)| source.body.id() != id);
        hacks.push((record, hack.clone()));
        hack
    }

    /// Every game with a book, users' hacks last.
    pub fn books(&self) -> Vec<Rc<dyn Game>> {
        let shipped = games::SHIPPED.iter().map(|game| self.game(game.card.id));
        shipped.chain(self.own_games()).collect()
    }

    /// The user's hacks.
    pub fn own_games(&self) -> Vec<Rc<dyn Game>> {
        self.store.records("hack:").iter().map(|hack| self.game(hack.body.id())).collect()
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
}
