//! The steps that Undo and Redo go through. The latest are stored too, to outlast a reload.

use crate::rules::Topic;
use crate::save::{Change, Record, Store, UNDO, json};
use serde::{Deserialize, Serialize};

/// Steps that can be undone, and the bytes that they may hold between them.
const STEPS: usize = 100;
const BYTES: usize = 16_000_000;
/// Those of them that are stored. Every start reads them, and they share the room with play.
const STORED_STEPS: usize = 30;
const STORED_BYTES: usize = 250_000;
/// Typing starts a new step after this many keystrokes, or a pause of this many seconds.
const KEYSTROKES: u32 = 15;
const PAUSE: i64 = 3;
/// A larger change in length is a paste or a cut, which is a step by itself.
const KEYSTROKE_BYTES: usize = 12;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Step {
    #[serde(skip)]
    pub number: u32,
    pub what: String,
    pub before: Vec<Change>,
    pub after: Vec<Change>,
    /// As in the `Batch` that made it.
    pub steps: bool,
    pub whole: bool,
    /// The id of the campaign that it belongs to, if any.
    pub campaign: String,
    /// Where and when it was done.
    pub route: String,
    #[serde(skip)]
    pub time: i64,
    /// The log that told of it, and so must tell of its undoing.
    pub log: Option<String>,
    /// What it added to the recap there.
    #[serde(default)]
    pub tells: Vec<(Topic, String)>,
    /// The title under which a live table heard of it.
    #[serde(default)]
    pub told_as: Option<String>,
    /// The note that it wrote there, if that is all it did.
    pub note: Option<String>,
    pub undone: bool,
    /// How many more keystrokes may join it.
    #[serde(skip)]
    pub room: u32,
    #[serde(skip)]
    pub is_stored: bool,
}

fn texts(changes: &[Change]) -> impl Iterator<Item = &str> {
    changes.iter().filter_map(|(_, text)| text.as_deref())
}

impl Step {
    pub fn new(what: &str) -> Self {
        Step { what: what.to_owned(), ..Step::default() }
    }

    fn is_typing(&self) -> bool {
        self.what.starts_with("typing")
    }

    fn is_keystroke(&self) -> bool {
        let length =
            |changes| texts(changes).map(|text| Record::body_in(text).len()).sum::<usize>();
        length(&self.before).abs_diff(length(&self.after)) <= KEYSTROKE_BYTES
    }

    /// Whether it is more typing in the same place.
    fn continues(&self, earlier: &Step) -> bool {
        self.is_typing() && self.what == earlier.what && self.before == earlier.after
    }

    fn bytes(&self) -> usize {
        texts(&self.before).chain(texts(&self.after)).map(str::len).sum()
    }

    fn store(&mut self, store: &Store, wanted: bool) {
        let key = format!("{UNDO}{}", self.number);
        let text = wanted.then(|| json(self));
        self.is_stored = wanted && store.set_spare(&key, text.as_deref());
        if !self.is_stored {
            store.set_spare(&key, None);
        }
    }
}

#[derive(Default)]
pub struct Steps {
    /// In order of number.
    all: Vec<Step>,
    /// The step last taken or turned, and the page where that left the user. It is in reach
    /// there whoever it belongs to, since deleting a character leaves their campaign's pages.
    at_hand: Option<(u32, Option<String>)>,
    /// Whether the last step is the one whose result is showing.
    pub fresh: bool,
}

impl Steps {
    /// Reads what an earlier visit or another tab has stored under keys that start so.
    pub fn load(&mut self, store: &Store, prefix: &str) {
        for key in store.keys(prefix) {
            let number = key.strip_prefix(UNDO).and_then(|number| number.parse().ok());
            let step = store.text(&key).and_then(|text| serde_json::from_str::<Step>(&text).ok());
            let Some((number, step)) = number.zip(step) else { continue };
            self.all.retain(|held| held.number != number);
            let place = self.all.partition_point(|held| held.number < number);
            self.all.insert(place, Step { number, is_stored: true, ..step });
        }
    }

    pub fn next(
        &self,
        undone: bool,
        route: &str,
        belongs: &dyn Fn(&Step) -> bool,
    ) -> Option<&Step> {
        let is_at_hand = |step: &&Step| {
            let at_hand = self.at_hand.as_ref().filter(|(number, _)| *number == step.number);
            at_hand.is_some_and(|(_, left_at)| left_at.as_deref().is_none_or(|page| page == route))
        };
        let mut steps = self.all.iter().filter(|step| step.undone == undone);
        steps.clone().find(is_at_hand).or_else(|| match undone {
            true => steps.find(|step| belongs(step)),
            false => steps.rfind(|step| belongs(step)),
        })
    }

    /// An action has ended on this page.
    pub fn left_at(&mut self, route: &str) {
        if let Some((_, left_at @ None)) = &mut self.at_hand {
            *left_at = Some(route.to_owned());
        }
    }

    /// Notes that a live table has heard of the step just taken. It is stored once it is logged.
    pub fn told_to_the_table(&mut self, title: &str) {
        if let Some(step) = self.all.last_mut().filter(|step| self.fresh && step.log.is_none()) {
            step.told_as = Some(title.to_owned());
        }
    }

    /// Notes that this campaign's log has told of the step just taken.
    pub fn logged_in(&mut self, campaign: &str, tells: &[(Topic, String)], store: &Store) {
        if let Some(step) = self.all.last_mut().filter(|step| self.fresh && step.log.is_none()) {
            (step.log, step.tells) = (Some(campaign.to_owned()), tells.to_vec());
            step.store(store, step.is_stored);
        }
    }

    pub fn push(&mut self, mut step: Step, store: &Store) {
        self.fresh = !step.is_typing();
        step.number = self.all.last().map_or(1, |last| last.number.saturating_add(1));
        step.room = if step.is_keystroke() { KEYSTROKES - 1 } else { 0 };
        match self.all.last_mut() {
            Some(last)
                if step.continues(last)
                    && last.room.min(step.room) > 0
                    && (0..PAUSE).contains(&(step.time - last.time)) =>
            {
                (last.after, last.time, last.room) = (step.after, step.time, last.room - 1);
            }
            _ => {
                let ends = |held: &mut Step| held.undone && held.campaign == step.campaign;
                self.all.extract_if(.., ends).for_each(|mut ended| ended.store(store, false));
                self.all.push(step);
            }
        }
        let held = |steps: &[Step]| steps.iter().map(Step::bytes).sum::<usize>();
        while self.all.len() > STEPS || (self.all.len() > 2 && held(&self.all) > BYTES) {
            self.make_room(store);
        }
        let mut bytes = 0;
        for (age, step) in self.all.iter_mut().rev().enumerate() {
            bytes += step.bytes();
            let fits = age < STORED_STEPS && bytes <= STORED_BYTES;
            if age == 0 || (step.is_stored && !fits) {
                step.store(store, fits);
            }
        }
        self.at_hand = self.all.last().map(|step| (step.number, None));
    }

    /// Makes the last two steps one, where one tap has taken both.
    pub fn join(&mut self, store: &Store) {
        let [.., first, last] = &mut self.all[..] else { return };
        for (before, after) in last.before.iter().zip(&last.after) {
            match first.after.iter_mut().find(|(key, _)| *key == after.0) {
                Some(own) => own.clone_from(after),
                None => {
                    first.before.push(before.clone());
                    first.after.push(after.clone());
                }
            }
        }
        first.store(store, first.is_stored && last.is_stored);
        let (kept, joined) = (first.number, last.number);
        self.drop(joined, store);
        self.at_hand = Some((kept, None));
    }

    /// Joins the oldest run of typing, so that the text as it first stood stays in reach.
    fn make_room(&mut self, store: &Store) {
        let place = self.all.windows(2).position(|pair| pair[1].continues(&pair[0]));
        let place = place.filter(|&place| place < STEPS / 2).unwrap_or(0);
        let mut oldest = self.all.remove(place);
        oldest.store(store, false);
        if let Some(next) = self.all.get_mut(place).filter(|next| next.continues(&oldest)) {
            next.before = oldest.before;
            next.store(store, next.is_stored);
        }
    }

    /// Marks a step as undone, or as done again.
    pub fn turn(&mut self, number: u32, store: &Store) {
        if let Some(step) = self.all.iter_mut().find(|step| step.number == number) {
            (step.undone, step.room) = (!step.undone, 0);
            step.store(store, step.is_stored);
        }
        self.at_hand = Some((number, None));
    }

    pub fn drop(&mut self, number: u32, store: &Store) {
        let dropped = self.all.extract_if(.., |step| step.number == number);
        dropped.for_each(|mut step| step.store(store, false));
    }
}
