//! All that is on screen at once, as plain data.

use super::page::CLOSE;
use super::verbs::Shell;
use super::{App, Dialog, Offline, Page, portraits, sharing};
use crate::rules::widget::{Piece, button, covered, primary, stack, styled, toned, warning, wrap};
use crate::rules::{Action, Entry, Look, Tone, Verb, Widget};

const UNDO: &str = "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3";
const REDO: &str = "M15 5l5 5-5 5M20 10H10a5 5 0 0 0 0 10h3";

pub(super) const UPDATE_WAITS: &str = "A new version will wait until your play is saved.";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Screen {
    pub route: String,
    pub page: Page,
    /// What lasts until it is dealt with: an update, or storage that is not saving.
    pub notices: Vec<Widget>,
    pub result: Vec<Widget>,
    pub dialog: Option<Dialog>,
    /// Whether the result belongs in the dialog, which would otherwise cover it.
    pub result_in_dialog: bool,
    /// `light`, `dark`, or anything else to follow the system.
    pub theme: String,
    pub keep_awake: bool,
    /// Its page is only a stand-in, while a part of the app is on its way.
    pub is_waiting: bool,
    /// Its page is only the top of itself, until that has been painted.
    pub is_cut: bool,
}

impl App {
    pub fn screen(&self) -> Screen {
        self.parts.take_missed();
        let mut screen = self.first_part_of_screen();
        match self.parts.rest {
            Some(rest) => rest.surround(self, &mut screen),
            None => {
                if self.has_a_live_table()
                    || self.has_a_question_left()
                    || sharing::has_clashes(self)
                {
                    _ = self.parts.need_rest();
                }
                // It holds the live table's place, so that no button is made anew under a finger.
                screen.page.menu.insert(0, Widget::default());
            }
        }
        self.restore_typing(&mut screen.page.body);
        self.restore_typing(&mut screen.page.dock);
        portraits::put_in_photos(self, &mut screen.page);
        self.parts.or_waiting(screen)
    }

    fn first_part_of_screen(&self) -> Screen {
        let mut page = self.page();
        let step = |what: Option<&str>, label: &str, verb: Shell, icon| {
            let spoken = format!("{label}: {}", what.unwrap_or_default());
            let button = button(label, verb.action()).spoken(&spoken).look(Look::Icon(icon));
            button.counted_as(label).when(what.is_some())
        };
        let what = |undone| self.step(undone).map(|step| step.what.as_str());
        // Redo comes and goes on the outside, so that Undo stays under the thumb.
        page.menu.insert(0, step(what(false), "Undo", Shell::Undo, UNDO));
        page.menu.insert(0, step(what(true), "Redo", Shell::Redo, REDO));
        Screen {
            route: self.route.clone(),
            page,
            notices: self.notices(),
            result: self
                .result
                .as_ref()
                .map(|entry| self.result_widgets(entry))
                .unwrap_or_default(),
            dialog: self.question_dialog(),
            result_in_dialog: self.rule.is_some() && self.pending.is_none() && self.rolled_in_rule,
            theme: self.store.local("theme").to_lowercase(),
            keep_awake: self.keeps_awake(),
            is_waiting: false,
            is_cut: false,
        }
    }

    pub fn keeps_awake(&self) -> bool {
        self.store.local("awake") == "on"
    }

    /// Whether the app would open with no signal, in a sentence.
    pub fn offline_state(&self) -> Widget {
        let (tone, words) = match self.device.offline {
            Offline::Ready => (Tone::Good, "Ready to play with no signal."),
            Offline::Preparing => (Tone::Muted, "Getting ready to play with no signal…"),
            Offline::Unavailable => (
                Tone::Warning,
                "Not ready to play with no signal: the app is not stored in this browser. Open it again online, outside a private tab or a chat app.",
            ),
        };
        styled("offline", vec![toned(tone, words)])
    }

    fn notices(&self) -> Vec<Widget> {
        let mut notices = sharing::notices(self);
        notices.extend(self.parts.notice());
        notices.extend(self.long_log_notice());
        if !self.store.all_saved() {
            let why = "Not saved: storage is full or blocked. Back up before you close the page.";
            let why = [why, if self.device.update_ready { UPDATE_WAITS } else { "" }].join(" ");
            let offer = match self.route.as_str() {
                "backup" => button("Free room", Action::go("bin")),
                _ => button("Back up", Action::go("backup")),
            };
            notices.push(wrap(vec![warning(why.trim()), offer]));
        } else if self.device.update_ready {
            let ready = toned(Tone::Strong, "A new version is ready.");
            notices.push(wrap(vec![ready, primary("Update", Shell::Update.action())]));
        }
        notices
    }

    fn result_widgets(&self, entry: &Entry) -> Vec<Widget> {
        let faces = entry.rolls.iter().flat_map(|thrown| thrown.roll.faces.iter().cloned());
        let secret = entry.working(true);
        let dice = Widget::new(Piece::Dice(faces.take(40).collect())).when(secret.is_empty());
        let verdict = styled("verdict", vec![toned(entry.tone, &entry.verdict), dice]);
        let tone = if entry.verdict.is_empty() { entry.tone } else { Tone::Plain };
        let mut offers: Vec<Widget> =
            entry.offers.iter().cloned().map(Piece::Button).map(Widget::new).collect();
        if self.steps.fresh {
            offers.push(button("Undo", Shell::Undo.action()).look(Look::Quiet));
        }
        if !entry.rule.is_empty() {
            offers.push(button("Rule", Action::rule(&entry.rule)).look(Look::Quiet));
        }
        vec![
            stack(vec![
                toned(Tone::Muted, &entry.title),
                verdict,
                toned(tone, &entry.working(false)),
                covered("Secret", &secret).when(!secret.is_empty()),
                wrap(offers),
            ]),
            button("Close the result", Shell::CloseResult.action()).look(Look::Icon(CLOSE)),
        ]
    }
}
