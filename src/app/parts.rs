//! Which parts of the app have arrived, and what is waiting for the others.
//!
//! The first part lists the games, rolls a character and plays a sheet. Each game is a part, and
//! all else is one more: the [`Rest`].
//!
//! Invariant: the rest arrives only with every game and text, so nothing in it ever waits.

use super::stage::Stage;
use super::verbs::Shell;
use super::{App, Page, Place, Screen};
use crate::content::Table;
use crate::games;
use crate::rules::widget::{hint, primary, quiet, stack, styled, text, warning, wrap};
use crate::rules::{Action, Entry, Game, Played, Verb, Widget, refusal};
use std::cell::RefCell;
use std::rc::Rc;

const NOT_ARRIVED: &str = "This part of Hackpack has not arrived. It needs a signal once, and then works without. Nothing is lost.";

const DROPPED: &str =
    "Your earlier tap was still waiting for its part of the app, so it was not carried out.";
const OUTDATED: &str = "If there is a signal, a new version may have taken this one's place.";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    /// By its id.
    Game(&'static str),
    Rest,
}

/// All that the first part asks of the rest. A direct call would pull that code into the first part.
pub trait Rest {
    fn page(&self, app: &App) -> Page;
    /// What a route does on being opened.
    fn arrive(&self, app: &mut App);
    /// `None` if the action is a game's.
    fn act(&self, app: &mut App, action: &Action) -> Option<Played>;
    /// Undoes a step or, with `again`, redoes one.
    fn turn(&self, app: &mut App, again: bool) -> Played;
    /// Adds its own questions, notices and dialogs.
    fn surround(&self, app: &App, screen: &mut Screen);
    /// Passes a result on to the live table, and offers what it has turned up.
    fn follow_up(&self, app: &mut App, campaign: &str, entry: &mut Entry);
    /// A user's hack or, with no text, a stand-in for one that is not here.
    fn hack(&self, id: &str, markdown: Option<&str>) -> Rc<dyn Game>;
    /// The user's copies of a game's tables.
    fn copies(&self, app: &App, game: &dyn Game, ids: &[String]) -> Rc<Vec<Table>>;
    /// Those, after the adventure's tables and the pinned ones.
    fn tables_at_hand(&self, app: &App, stage: &Stage) -> Rc<Vec<Table>>;
    fn hear(&self, app: &mut App, relayed: &str);
    fn follow_table(&self, app: &mut App) -> bool;
    fn tell_the_table(&self, app: &mut App);
    /// A QR code's side and path.
    fn draw_code(&self, text: &str) -> Option<(i32, String)>;
}

#[derive(Clone, Default)]
pub struct Parts {
    games: Vec<Rc<dyn Game>>,
    pub(super) rest: Option<&'static dyn Rest>,
    /// What the action that is running, or the screen that was last drawn, went without.
    missed: RefCell<Vec<Part>>,
    /// The last action, if it went without something, and what that was.
    held: Option<(Action, Vec<Part>)>,
    /// The last tap took the place of one that was waiting.
    has_dropped: bool,
    /// Nothing more is asked for until the user does something.
    has_failed: bool,
}

impl Parts {
    /// A game that ships, or a stand-in until it has arrived. `None` for any other.
    pub(super) fn game(&self, id: &str) -> Option<Rc<dyn Game>> {
        let arrived = self.games.iter().find(|game| game.card().id == id).cloned();
        arrived.or_else(|| {
            let shipped = games::SHIPPED.iter().find(|game| game.card.id == id)?;
            self.miss(Part::Game(shipped.card.id));
            Some(games::awaited())
        })
    }

    /// The rest, for what cannot be done or drawn without it.
    pub(super) fn need_rest(&self) -> Played<&'static dyn Rest> {
        self.rest.ok_or_else(|| {
            self.miss(Part::Rest);
            refusal(NOT_ARRIVED.to_owned())
        })
    }

    fn miss(&self, part: Part) {
        let mut missed = self.missed.borrow_mut();
        if !missed.contains(&part) {
            missed.push(part);
        }
    }

    /// Starts afresh, and gives what was missed since the last start.
    pub(super) fn take_missed(&self) -> Vec<Part> {
        self.missed.take()
    }

    /// Stops an action before it can play a rule of a stand-in.
    pub(super) fn check(&self) -> Played {
        if self.missed.borrow().is_empty() { Ok(()) } else { Err(refusal(NOT_ARRIVED.to_owned())) }
    }

    pub(super) fn hold(&mut self, action: Action, missed: Vec<Part>) {
        (self.held, self.has_dropped) = (Some((action, missed)), false);
    }

    /// The user has moved on, and a tap that came true later would surprise them.
    pub(super) fn move_on(&mut self) {
        self.has_dropped |= self.held.take().is_some();
        self.has_failed = false;
    }

    /// The same, for a tap, which also sweeps away what was said of the last.
    pub(super) fn tap_on(&mut self) {
        self.has_dropped = false;
        self.move_on();
    }

    /// What to say of a tap that is waiting.
    pub(super) fn notice(&self) -> Option<Widget> {
        match (&self.held, self.has_failed) {
            (Some(_), true) => Some(wrap(vec![warning(NOT_ARRIVED), retry()])),
            (Some(_), false) => Some(fetching()),
            (None, _) => self.has_dropped.then(|| wrap(vec![warning(DROPPED)])),
        }
    }

    /// The screen or, if it went without something, what stands in for it.
    pub(super) fn or_waiting(&self, screen: Screen) -> Screen {
        if self.check().is_ok() {
            return screen;
        }
        let reload = quiet("Reload", Shell::Update.action());
        let page = match self.has_failed {
            true => Page::new(
                "Not here yet",
                vec![stack(vec![text(NOT_ARRIVED), retry(), hint(OUTDATED), reload])],
            ),
            false => Page::new("", vec![fetching()]),
        };
        let place = Place::of(&screen.route);
        Screen { page: page.at(place), dialog: None, is_waiting: !self.has_failed, ..screen }
    }
}

impl Screen {
    /// A page that only needs a part to show more of itself stays up while it waits.
    pub fn after(mut self, last: &Screen) -> Screen {
        if self.is_waiting && self.route == last.route && !last.page.title.is_empty() {
            self.page = last.page.clone();
            self.notices.push(fetching());
        }
        self
    }
}

/// The stylesheet shows it only once the wait is long enough to notice.
fn fetching() -> Widget {
    styled("fetching", vec![text("Fetching this part of Hackpack. It is kept from then on.")])
}

fn retry() -> Widget {
    primary("Try again", Shell::Retry.action())
}

impl App {
    /// What the last screen and the last tap are waiting for.
    pub fn awaited(&self) -> Vec<Part> {
        let Parts { missed, held, has_failed, .. } = &self.parts;
        let held = held.iter().flat_map(|(_, parts)| parts);
        missed.borrow().iter().chain(held).copied().filter(|_| !has_failed).collect()
    }

    pub fn receive_game(&mut self, game: Rc<dyn Game>) {
        if self.parts.games.iter().all(|own| own.card().id != game.card().id) {
            self.parts.games.push(game);
            self.run_held();
        }
    }

    /// Only once every game has been received.
    pub fn receive_rest(&mut self, rest: &'static dyn Rest) {
        if self.parts.rest.replace(rest).is_none() {
            self.parts.take_missed();
            self.finish_opening();
            self.run_held();
        }
    }

    pub fn part_failed(&mut self) {
        self.parts.has_failed = true;
    }

    /// Asks again for whatever failed to arrive.
    pub fn retry(&mut self) {
        self.parts.has_failed = false;
    }

    /// If it still lacks a part, it is held again.
    fn run_held(&mut self) {
        if let Some((action, _)) = self.parts.held.take() {
            self.run(action, Default::default());
        }
    }

    pub fn hear(&mut self, relayed: &str) {
        if let Some(rest) = self.parts.rest {
            rest.hear(self, relayed);
        }
    }

    /// Due after each change. True if there is a live table to be told of it.
    pub fn follow_table(&mut self) -> bool {
        self.parts.rest.is_some_and(|rest| rest.follow_table(self))
    }

    pub fn tell_the_table(&mut self) {
        if let Some(rest) = self.parts.rest {
            rest.tell_the_table(self);
        }
    }

    pub fn draw_code(&self, text: &str) -> Option<(i32, String)> {
        self.parts.rest?.draw_code(text)
    }
}
