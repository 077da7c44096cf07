//! Saving the question that is waiting, and asking it again after a reload or an update.
//!
//! The rule, the hack or the sheet may have changed since, and old answers could then mean
//! something else. So the action is rehearsed on a copy of the app: resuming can only ever ask.

use super::question::{Answers, Asked, HALF_ANSWER, Pending};
use super::{App, Device};
use crate::rules::{Action, Pause, Question, Tone};
use crate::save::MemoryDisk;
use serde::{Deserialize, Serialize};

const SETTING: &str = "question";
const DROPPED: &str =
    "A question was waiting here, but it no longer fits, so it was dropped. Nothing was changed.";

/// A route, the action begun there, its answers so far and what was asked, the waiting question
/// last. The first release did not save what was asked.
#[derive(Serialize, Deserialize)]
struct Saved(String, Action, Vec<String>, #[serde(default)] Vec<Asked>);

impl App {
    pub(super) fn set_pending(&mut self, pending: Option<Pending>) {
        if pending.is_none() && self.pending.is_none() {
            return;
        }
        let saved = pending.as_ref().and_then(|pending| {
            let Answers { given, mut asked, .. } = pending.answers.clone();
            asked.push(pending.asked());
            serde_json::to_string(&Saved(self.route.clone(), pending.action.clone(), given, asked))
                .ok()
        });
        self.store.set_local(SETTING, &saved.unwrap_or_default());
        self.pending = pending;
    }

    /// Whether a question was left, here or on another page, and has not been asked again.
    pub(super) fn has_a_question_left(&self) -> bool {
        self.pending.is_none() && !self.store.local(SETTING).is_empty()
    }

    /// Asks again what was being asked on this page when it was left or reloaded.
    pub(super) fn resume(&mut self) {
        let text = self.store.local(SETTING);
        if text.is_empty() || self.pending.is_some() {
            return;
        }
        let saved = serde_json::from_str::<Saved>(&text).ok();
        if saved.as_ref().is_some_and(|Saved(route, ..)| *route != self.route) {
            return;
        }
        self.store.set_local(SETTING, "");
        match saved.and_then(|saved| self.understudy().still_asks(saved)) {
            Some(pending) => self.set_pending(Some(pending)),
            None => {
                self.clear_drafts(&HALF_ANSWER);
                self.tell(Tone::Warning, DROPPED);
            }
        }
    }

    /// A copy of the app on this page, whose changes go nowhere.
    fn understudy(&self) -> App {
        let device = Device { now: self.device.now, ..Device::default() };
        let (disk, keys) = (MemoryDisk::default(), self.store.keys("").into_iter());
        disk.texts.replace(
            keys.filter_map(|key| self.store.text(&key).map(|text| (key, text))).collect(),
        );
        let mut copy = App::new(Box::new(disk), device, 0);
        (copy.route, copy.drafts) = (self.route.clone(), self.drafts.clone());
        (copy.parts, copy.sharing) = (self.parts.clone(), self.sharing.clone());
        copy
    }

    fn still_asks(mut self, Saved(_, action, given, mut asked): Saved) -> Option<Pending> {
        for earlier in &asked {
            (self.asks(&action, given.get(..earlier.0)?)?.asked() == *earlier).then_some(())?;
        }
        let mut pending = self.asks(&action, &given)?;
        // A face that its die lacks also stops a rule, which then never takes a further answer.
        let further = [given.as_slice(), &["1".to_owned()]].concat();
        if self.rehearse(&action, further).is_some() && self.answers.used <= given.len() {
            return None;
        }
        asked.pop();
        pending.answers.asked = asked;
        Some(pending)
    }

    /// What the action asks straight after these answers, if anything.
    fn asks(&mut self, action: &Action, given: &[String]) -> Option<Pending> {
        let question = self.rehearse(action, given.to_vec())?;
        let answers = std::mem::take(&mut self.answers);
        (answers.given == given).then(|| Pending { action: action.clone(), answers, question })
    }

    fn rehearse(&mut self, action: &Action, given: Vec<String>) -> Option<Question> {
        self.answers = Answers { given, ..Answers::default() };
        match *self.dispatch(action).err()? {
            Pause::Ask(question) => Some(question),
            Pause::Refused(_) => None,
        }
    }
}
