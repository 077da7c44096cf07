//! Taps at random through every game, with awkward values, checking what must always hold.
//!
//! `HACKPACK_EVENINGS=20 cargo test random_play` plays twenty times as long, and
//! `HACKPACK_GAME=hyperborea` plays one game only (`template` for the hacks).

mod invariants;
mod journeys;
mod taps;

use crate::app::steps::Step;
use crate::app::testing::Phone;
use crate::app::{Tap, Taps, characters};
use crate::engine::TEMPLATES;
use crate::rules::foes::foe_line;
use crate::rules::{Action, Kind, Sheet};
use crate::save::{Disk, Record, UNDO};
use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use std::panic::{AssertUnwindSafe, catch_unwind};

const JOURNEYS: &str = "tool/travellers-tales/journeys";

/// Keys and what is stored under them.
type Records = Vec<(String, String)>;

/// Every record on the disk without its history, bar the logs. Neither is ever undone.
fn records(phone: &Phone) -> Records {
    let mut texts = phone.disk.texts.borrow().clone();
    texts.retain(|(key, _)| !key.starts_with("local:") && !key.contains("log:"));
    for (_, text) in &mut texts {
        *text = Record::new(Record::read(text).unwrap().body, 0).write();
    }
    texts.sort();
    texts
}

fn has_drafts(step: &Step) -> bool {
    step.after.iter().any(|(key, _)| key.starts_with("local:draft"))
}

struct Evening {
    phone: Phone,
    game: String,
    random: Xoshiro128PlusPlus,
    /// The records as they have stood, the present last.
    past: Vec<Records>,
    /// What is being done, for the report of a failure.
    doing: String,
    taps: Taps,
}

impl Evening {
    fn sheets(&self) -> Vec<Sheet> {
        let records = self.phone.app.store.records("sheet:");
        records.iter().filter_map(|record| record.sheet().cloned()).collect()
    }

    /// Does one thing, and checks all that it changed.
    fn act(&mut self, action: Action) {
        if action.verb == "app.undo" {
            return self.undo();
        }
        let skips = |step: &Step| {
            self.phone
                .app
                .steps
                .next(false, "", &|_| true)
                .is_some_and(|done| done.number > step.number)
        };
        if action.verb == "app.redo"
            && (self.is_out_of_turn(true) || self.phone.app.step(true).is_some_and(skips))
        {
            return self.turn_out_of_turn("app.redo");
        }
        let asked =
            self.phone.app.pending.as_ref().filter(|_| action.verb.starts_with("question."));
        let verb = asked.map_or(&action, |pending| &pending.action).verb.clone();
        self.doing = format!("{verb} on {:.60}: {action:?}", self.phone.route());
        let sheets = self.sheets();
        self.phone.app.act(action);
        let result = self.phone.result();
        assert!(!result.contains("Nothing here knows"), "{result}");
        let (app, before, after) =
            (&self.phone.app, self.past.last().unwrap(), records(&self.phone));
        if after == *before {
            return;
        }
        let by_rule = match verb.split_once('.') {
            Some((part, _)) => {
                part == "referee" || verb == "characters.new" || verb == "edit.reroll"
            }
            // These only pass on what a hand typed: a captain's INT, and a hidden Rank.
            None => !["int", "hide"].contains(&verb.as_str()),
        };
        let mut changed = Vec::new();
        for (key, _) in after.iter().filter(|record| !before.contains(record)) {
            let text = self.phone.disk.get(key).unwrap();
            let record = Record::read(&text).unwrap();
            assert_eq!(record.write(), text);
            invariants::check_record(app, key, &record);
            if let Some(sheet) = record.sheet().filter(|_| by_rule) {
                invariants::check_rule(&sheets, sheet);
            }
            changed.extend((!key.starts_with("bin:")).then_some(record.without_pen()));
        }
        invariants::check_members(app);
        for records in changed.chunks(100) {
            journeys::check_formats(records.to_vec());
        }
        self.past.push(after.clone());
        let has_drafts = app.step(false).is_some_and(has_drafts);
        if app.steps.fresh && !has_drafts && verb != "app.redo" && self.random.random_bool(0.1) {
            let before = self.past[self.past.len() - 2].clone();
            self.undo();
            assert_eq!(records(&self.phone), before, "after one undo");
            if self.random.random_bool(0.5) {
                self.act(Action::new("app.redo"));
                assert_eq!(records(&self.phone), after, "after a redo");
            }
        }
    }

    /// A step may hold several keystrokes, but must lead back to exactly how things once stood.
    fn undo(&mut self) {
        self.doing = format!("undoing {:?}", self.phone.app.step(false).map(|step| &step.what));
        if self.is_out_of_turn(false) {
            return self.turn_out_of_turn("app.undo");
        }
        // Drafts change outside Undo, and one that has been typed over is left alone.
        if self.phone.app.step(false).is_some_and(has_drafts) {
            return self.turn_out_of_turn("app.undo");
        }
        self.phone.app.act(Action::new("app.undo"));
        assert!(!self.phone.result().contains("Cannot undo"), "{}", self.phone.result());
        let now = records(&self.phone);
        let place = self.past.iter().rposition(|then| *then == now);
        self.past.truncate(place.expect("undo left a state that never was") + 1);
    }

    /// Whether another campaign's step comes between, so that the table will be as it never was.
    fn is_out_of_turn(&self, undone: bool) -> bool {
        let app = &self.phone.app;
        let next = app.steps.next(undone, "nowhere", &|_| true).map(|step| step.number);
        app.step(undone).is_some_and(|step| Some(step.number) != next)
    }

    fn turn_out_of_turn(&mut self, verb: &str) {
        self.phone.app.act(Action::new(verb));
        invariants::check_members(&self.phone.app);
        self.phone.disk.texts.borrow_mut().retain(|(key, _)| !key.starts_with(UNDO));
        self.past = vec![records(&self.phone)];
        self.reload();
    }

    fn reload(&mut self) {
        self.doing = format!("reloading {:.60}", self.phone.route());
        self.phone.reload();
        assert_eq!(Some(&records(&self.phone)), self.past.last());
    }

    fn go(&mut self, route: &str) {
        self.act(Action::go(route));
    }

    fn pick<T: Clone>(&mut self, options: &[T]) -> Option<T> {
        options.choose(&mut self.random).cloned()
    }

    /// Goes to one of the places where the game is played, with someone to play.
    fn move_on(&mut self) {
        let game = self.game.clone();
        self.act(Action::new("question.cancel"));
        if self.phone.app.current_campaign().is_none_or(|campaign| campaign.game != game) {
            self.act(Action::new("campaign.new").with(&game));
        }
        self.go("table");
        let stage = self.phone.app.page_stage();
        let someone = self.pick(&stage.scene.sheets).unwrap_or_default();
        let (id, real) = (someone.id.clone(), !someone.id.is_empty());
        match self.random.random_range(0..16) {
            0..=2 => {
                let way = self.pick(&[stage.game.ways(), vec![String::new(); 3]].concat());
                self.act(characters::new(&game, &way.unwrap(), &stage.campaign.id));
            }
            3..=4 => self.go(&format!("sheet/{id}")),
            5 => self.go(&format!("edit/{id}")),
            6 => {
                let route = self.pick(&["table/setup", "table/party", "table/explore", JOURNEYS]);
                self.go(route.unwrap());
            }
            7 if let Some(tool) = stage.game.tools().choose(&mut self.random) => {
                self.go(&format!("tool/{game}/{}/{id}", tool.id))
            }
            8 if let Some(score) = self.pick(&someone.scores.0) => {
                self.go(&format!("sheet/{id}"));
                let (verb, value) =
                    (self.pick(&["edit.score", "edit.max"]), self.pick(&taps::EXTREMES));
                self.act(Action::by(&someone, verb.unwrap()).with(score.name).with(value.unwrap()));
            }
            9 if real => {
                let route = journeys::link_to(taps::at_extremes(someone, &mut self.random));
                self.go(&route);
                self.phone.app.screen();
                self.act(Action::new("share.take").with("update"));
            }
            10 => {
                let real_dice = self.pick(&["on", "off", "off"]).unwrap();
                self.act(Action::new("app.setting").with("real-dice").with(real_dice));
                self.go(JOURNEYS);
                let masts = self.random.random_range(1..=3);
                self.act(Action::new("launch").with(masts));
            }
            _ => self.pick_a_fight(),
        }
    }

    fn pick_a_fight(&mut self) {
        let stage = self.phone.app.page_stage();
        let foe = self.pick(&stage.rules().book.children("Foes"));
        if let Some(foe) = foe.filter(|_| stage.scene.all(Kind::Foe).len() < 5) {
            self.act(Action::new("referee.add-foes").with(2).with(foe_line(foe)));
        }
        self.act(Action::new("campaign.mark").with("targets"));
        let mut fighters = self.phone.app.page_stage().scene.sheets;
        fighters.retain(|sheet| matches!(sheet.kind, Kind::Character | Kind::Foe));
        for list in ["attackers", "targets", self.pick(&["attackers", "targets"]).unwrap()] {
            let marked = self.pick(&fighters).unwrap_or_default();
            self.act(Action::new("campaign.mark").with(list).with(marked.id));
        }
    }

    /// Taps once or, now and then, twice: on the same control, or on any that has taken its place.
    fn tap(&mut self, milliseconds: f64) {
        let Some((first, action)) = taps::random_tap(&self.phone, &mut self.random) else { return };
        assert!(self.taps.admit(Tap { milliseconds, ..first.clone() }));
        self.act(action.clone());
        let second = match self.random.random_range(0..8) {
            0 => Some((first.clone(), action)),
            1 => taps::random_tap(&self.phone, &mut self.random),
            _ => None,
        };
        let Some((second, action)) = second else { return };
        let milliseconds = milliseconds + f64::from(self.random.random_range(60..300));
        if self.taps.admit(Tap { milliseconds, ..second.clone() }) {
            self.doing = format!("tapping {first:?} and then {second:?}");
            let is_stepper = second.keys.starts_with(&second.control);
            let keys = ["app.undo", "app.redo", "dice.key", "dice.roll", "question.answer"];
            assert!(is_stepper || keys.contains(&action.verb.as_str()));
            self.act(action);
        }
    }

    fn play(&mut self, taps: usize) {
        for tap in 0..taps {
            if tap % 12 == 0 {
                self.move_on();
            }
            self.tap(tap as f64 * 1000.0);
            match self.random.random_range(0..150) {
                0..=1 => self.reload(),
                2 => (0..self.random.random_range(2..12)).for_each(|_| self.undo()),
                _ => {}
            }
            if tap % 50 == 49 {
                self.doing = "sending a backup and a link".to_owned();
                journeys::check_backup(&self.phone);
                if let Some(sheet) = self.pick(&self.sheets()) {
                    journeys::check_link(&self.phone, &sheet);
                }
            }
        }
        assert!(self.phone.disk.get("local:journal").is_none());
    }
}

/// Plays each evening of a game, or of a hack with this text, and tells of those that failed.
fn failures(game: &str, hack: Option<&str>, taps: usize) -> Vec<String> {
    let evenings = std::env::var("HACKPACK_EVENINGS").map_or(1, |count| count.parse().unwrap());
    let chosen = game.contains(&std::env::var("HACKPACK_GAME").unwrap_or_default());
    let failure = |seed: u64| {
        let mut phone = Phone::new(seed);
        if let Some(text) = hack {
            phone.app.act(Action::new("hacks.type").with(game).with(text));
            phone.disk.texts.borrow_mut().retain(|(key, _)| !key.starts_with(UNDO));
            phone.reload();
        }
        assert!(phone.app.games().iter().any(|known| known.card().id == game));
        let mut evening = Evening {
            past: vec![records(&phone)],
            phone,
            game: game.to_owned(),
            // Games would otherwise all take the same path.
            random: Xoshiro128PlusPlus::seed_from_u64(
                game.bytes().map(u64::from).sum::<u64>() << 32 | seed,
            ),
            doing: String::new(),
            taps: Taps::default(),
        };
        catch_unwind(AssertUnwindSafe(|| evening.play(taps))).err()?;
        Some(format!("{game}, evening {seed}: {}", evening.doing))
    };
    (0..evenings).filter(|_| chosen).filter_map(failure).collect()
}

#[test]
fn random_play_holds_for_every_game() {
    let games = Phone::new(0).app.games();
    let failed = games.iter().flat_map(|game| failures(game.card().id, None, 400));
    assert_eq!(failed.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn random_play_holds_for_a_users_hack() {
    let hacks = TEMPLATES.iter().enumerate();
    let failed = hacks
        .flat_map(|(place, (_, text))| failures(&format!("template-{place}"), Some(text), 250));
    assert_eq!(failed.collect::<Vec<_>>().join("\n"), "");
}
