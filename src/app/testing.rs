//! A phone for tests to tap on, with no browser.

use super::{App, Device, Effect, Part, Screen};
use crate::mechanics::testing::{control, find, flatten};
use crate::rules::text::widgets_text;
use crate::rules::widget::Piece;
use crate::rules::{Action, Widget};
use crate::save::MemoryDisk;

pub struct Phone {
    pub app: App,
    pub disk: MemoryDisk,
}

impl Phone {
    /// Phones with different seeds roll different dice and ids.
    pub fn new(seed: u64) -> Self {
        Phone::start(MemoryDisk::default(), seed, "")
    }

    pub fn start(disk: MemoryDisk, seed: u64, route: &str) -> Self {
        let mut phone = Phone::with_first_part(disk, seed);
        phone.app.open(route);
        phone.receive(Part::Rest);
        phone
    }

    /// As a release starts, before any page is open.
    pub fn with_first_part(disk: MemoryDisk, seed: u64) -> Self {
        let device = Device {
            now: 1_800_000_000,
            home: "https://example.org/hackpack/".to_owned(),
            ..Device::default()
        };
        Phone { app: App::new(Box::new(disk.clone()), device, seed), disk }
    }

    pub fn receive(&mut self, part: Part) {
        for game in crate::games::built_in() {
            if part == Part::Rest || matches!(part, Part::Game(id) if id == game.card().id) {
                self.app.receive_game(game);
            }
        }
        if part == Part::Rest {
            self.app.receive_rest(crate::content::at_once(super::rest()).unwrap());
        }
    }

    pub fn reload(&mut self) {
        let seed = self
            .app
            .fresh_id()
            .bytes()
            .fold(0u64, |sum, byte| sum.wrapping_mul(131) ^ u64::from(byte));
        *self = Phone::start(self.disk.clone(), seed, &self.app.route);
    }

    pub fn route(&self) -> &str {
        &self.app.route
    }

    /// What can be reached: the dialog if one is open, and otherwise everything else.
    pub fn widgets(&self) -> Vec<Widget> {
        let Screen { page, notices, result, dialog, .. } = self.app.screen();
        match dialog {
            Some(dialog) => [dialog.body, vec![dialog.close]].concat(),
            None => [result, page.dock, page.body, vec![page.head, page.back], page.menu, notices]
                .concat(),
        }
    }

    /// Taps the control with this name, or the first that starts with it.
    #[track_caller]
    pub fn tap(&mut self, name: &str) {
        self.app.act(find(&self.widgets(), name));
    }

    /// Gives a value to a field, track, menu or switch.
    #[track_caller]
    pub fn fill(&mut self, name: &str, value: &str) {
        self.app.act(find(&self.widgets(), name).with(value));
    }

    /// Taps a track's − or +, or its dots, as often as it takes to move it by this much.
    #[track_caller]
    pub fn step(&mut self, name: &str, by: i64) {
        for _ in 0..by.abs() {
            let widgets = self.widgets();
            let action = find(&widgets, name);
            let now = flatten(&widgets).into_iter().find_map(|widget| match widget.piece() {
                Piece::Track { now, action: own, .. } if *own == action => Some(*now),
                _ => None,
            });
            self.app.act_as_step(action.with(now.expect("not a track") + by.signum()));
        }
    }

    /// The name of every control.
    pub fn controls(&self) -> Vec<String> {
        flatten(&self.widgets())
            .into_iter()
            .filter_map(control)
            .map(|(name, _)| name.to_owned())
            .collect()
    }

    /// The title and the page as text, without controls or hints.
    pub fn text(&self) -> String {
        let page = self.app.screen().page;
        format!("{}\n{}\n{}", page.title, page.subtitle, widgets_text(&page.body))
    }

    /// The result or message that is showing.
    pub fn result(&self) -> String {
        self.app.result.as_ref().map(ToString::to_string).unwrap_or_default()
    }

    /// The last text that was copied, shared or saved as a file.
    #[track_caller]
    pub fn sent(&self) -> String {
        let sent = self.app.effects.iter().rev().find_map(|effect| match effect {
            Effect::Copy(text)
            | Effect::Download { text, .. }
            | Effect::ShareFile { text, .. }
            | Effect::Share { url: text, .. } => Some(text.clone()),
            _ => None,
        });
        sent.expect("nothing was sent")
    }

    pub fn go(&mut self, route: &str) {
        self.app.act(Action::go(route));
    }
}
