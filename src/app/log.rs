//! Keeping each campaign's log. A roll is never taken out: the log tells of its undoing.

use super::App;
use super::verbs::Logs;
use crate::rules::widget::{button, quiet, styled, text};
use crate::rules::{Played, Tone, Topic, Verb, Widget, kit};
use crate::save::{Body, Log, LogLine, Record, Shelf};
use std::rc::Rc;

/// A log is written whole at every tap, so past this many rolls the app offers to trim it.
const LONG: usize = 1500;
/// The rolls that a trim leaves.
const KEPT: usize = 500;
/// Starts a line that a person wrote.
pub const NOTE: &str = "Note: ";

/// The offer to trim a campaign's log.
#[derive(Default)]
pub struct LongLog {
    due: Option<String>,
    /// Settled when a page opens, so that it never appears under a moving thumb.
    shown: Option<String>,
    put_off: bool,
}

impl LongLog {
    pub fn page_opened(&mut self) {
        self.shown = self.due.clone().filter(|_| !self.put_off);
    }

    pub fn put_off(&mut self) {
        (self.put_off, self.shown) = (true, None);
    }
}

/// Notes, and what a recap is made from, are never trimmed.
fn is_roll(line: &LogLine) -> bool {
    !line.text.starts_with(NOTE) && line.tells.is_empty()
}

fn rolls(lines: &[LogLine]) -> usize {
    lines.iter().filter(|line| is_roll(line)).count()
}

fn lines(record: Option<Rc<Record>>) -> Vec<LogLine> {
    match record.map(Rc::unwrap_or_clone).map(|record| record.body) {
        Some(Body::Log(log)) => log.lines,
        _ => Vec::new(),
    }
}

impl App {
    /// What happened, oldest first.
    pub fn log_lines(&self, campaign: &str) -> Vec<LogLine> {
        lines(self.store.record(&Shelf::Log.key(campaign)))
    }

    pub fn log(&mut self, campaign: &str, text: &str, secret: &str) {
        let (text, secret) = (text.to_owned(), secret.to_owned());
        self.log_own(campaign, LogLine { text, secret, ..LogLine::default() });
    }

    /// Under this phone's name.
    pub(super) fn log_own(&mut self, campaign: &str, line: LogLine) {
        self.steps.logged_in(campaign, &line.tells, &self.store);
        let by = self.store.local("name").trim().to_owned();
        self.log_line(campaign, LogLine { by, ..line });
    }

    pub(super) fn log_line(&mut self, campaign: &str, line: LogLine) {
        let key = Shelf::Log.key(campaign);
        if let Some(kept) = self.keep_if_damaged(&key) {
            self.store.commit(vec![kept]);
        }
        let record = self.store.record(&key);
        // Once the store lets go, a thousand lines are moved and not copied.
        self.store.forget(Some(&key));
        let mut log = Log { id: campaign.to_owned(), lines: lines(record) };
        log.push(LogLine { tag: self.fresh_pen(), time: self.device.now, ..line });
        if rolls(&log.lines) > LONG {
            self.long_log.due = Some(campaign.to_owned());
        }
        self.store.put(self.stamp(Body::Log(log)));
    }

    /// Its lines, each with an id that dropping others will not change.
    fn numbered_lines(&self, campaign: &str) -> Vec<LogLine> {
        let mut log = Log { id: String::new(), lines: self.log_lines(campaign) };
        log.number();
        log.lines
    }

    /// Takes from the recap what a step that has been undone told, or gives it back.
    pub(super) fn retell(&mut self, campaign: &str, tells: &[(Topic, String)], again: bool) {
        let mut lines = self.numbered_lines(campaign);
        let line = if again {
            lines.last_mut()
        } else {
            lines.iter_mut().rfind(|line| line.tells == tells)
        };
        if let Some(line) = line {
            line.tells = if again { tells.to_vec() } else { Vec::new() };
            self.put_log(campaign, lines);
        }
    }

    /// Takes it from every recap.
    pub(super) fn untell(&mut self, campaign: &str, tells: &[(Topic, String)]) {
        let mut lines = self.numbered_lines(campaign);
        lines.iter_mut().filter(|line| line.tells == tells).for_each(|line| line.tells.clear());
        self.put_log(campaign, lines);
    }

    pub(super) fn strike_out(&mut self, campaign: &str, note: &str) {
        let mut lines = self.numbered_lines(campaign);
        if let Some(place) = lines.iter().rposition(|line| line.text == note) {
            lines.remove(place);
            self.put_log(campaign, lines);
        }
    }

    fn put_log(&mut self, campaign: &str, lines: Vec<LogLine>) {
        self.store.put(self.stamp(Body::Log(Log { id: campaign.to_owned(), lines })));
    }

    pub(super) fn long_log_notice(&self) -> Option<Widget> {
        let campaign = self.long_log.shown.as_ref()?;
        let parts = vec![
            text("The log has grown long, which slows each tap."),
            button("Save it", Logs::Save.action().of(campaign)),
            button("Trim it", Logs::Trim.action().of(campaign)),
            quiet("Later", Logs::Later.action()),
        ];
        Some(styled("reminder", parts))
    }

    /// Drops the older rolls, once the user has agreed.
    pub(super) fn trim_log(&mut self, campaign: &str) -> Played {
        let mut lines = self.numbered_lines(campaign);
        let mut surplus = rolls(&lines).saturating_sub(KEPT);
        let dropped = kit::count(surplus as i64, "older roll");
        let question = format!("Drop {dropped} for good? Notes and the last {KEPT} rolls stay.");
        if self.confirm(&question, "Drop them")? {
            lines.retain(|line| {
                let drop = surplus > 0 && is_roll(line);
                surplus -= usize::from(drop);
                !drop
            });
            self.put_log(campaign, lines);
            self.long_log = LongLog::default();
            self.tell(Tone::Plain, &format!("Dropped {dropped}."));
        }
        Ok(())
    }
}
