//! Taps at random through every game, with awkward values, checking what must always hold.
//!
//! `HACKPACK_EVENINGS=20 cargo test random_play` plays twenty times as long, and
//! `HACKPACK_GAME=hyperborea` plays one game only (`template` for the hacks).

use crate::app::testing::Phone;
use crate::games::hack::TEMPLATES;
use crate::rules::testing::{control, flatten};
use crate::rules::{Action, Input, Widget};
use crate::save::{Disk, Record};
use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const NUMBERS: [&str; 12] =
    ["0", "1", "2", "3", "4", "6", "12", "-1", "999999999", "-999999999", "9e99", ""];
const TEXTS: [&str; 10] = [
    "",
    "3",
    "<b>Þóra O’Neil 龍🎲",
    "Saint's jawbone (d4, hums)",
    "Maul (1000d10000, Blast, Armour 999999999)",
    "((é) :",
    "Torch d4 rounds",
    "2 ghouls: STR 14, CHA 3, 5HP, thick hide (Armour 1), fists (d6)",
    "Owlbear: Ravenous +3, durability 2",
    "[[Loop]]",
];

/// Every record on the disk, bar the logs, which are never undone.
fn records(phone: &Phone) -> Vec<(String, String)> {
    let mut texts = phone.disk.texts.borrow().clone();
    texts.retain(|(key, _)| !key.starts_with("local:") && !key.contains("log:"));
    texts.sort();
    texts
}

fn random_action(phone: &Phone, random: &mut Xoshiro128PlusPlus) -> Option<Action> {
    let widgets = phone.widgets();
    let mut controls = flatten(&widgets);
    controls.retain(|widget| control(widget).is_some());
    // Rules are what is under test, so wandering off is made less likely.
    let weight = |widget: &&Widget| match control(widget).unwrap().1.verb.split_once('.') {
        None | Some(("question" | "referee", _)) => 8,
        _ => 2,
    };
    let weights: Vec<u32> = controls.iter().map(weight).collect();
    let mut left = random.random_range(0..weights.iter().sum::<u32>().max(1));
    let widget = *controls
        .iter()
        .zip(weights)
        .find(|(_, weight)| left.checked_sub(*weight).inspect(|rest| left = *rest).is_none())?
        .0;
    let action = control(widget)?.1.clone();
    Some(match widget {
        Widget::Track { now, .. } if random.random_bool(0.7) => action.with(now - 1),
        Widget::Track { .. } | Widget::Field { input: Input::Number, .. } => {
            action.with(NUMBERS.choose(random)?)
        }
        Widget::Field { .. } => action.with(TEXTS.choose(random)?),
        Widget::Select { options, .. } => action.with(options.choose(random)?),
        Widget::Switch { on, .. } => action.with(if *on { "off" } else { "on" }),
        Widget::File { .. } => action.with("file.txt").with(TEXTS.choose(random)?),
        _ => action,
    })
}

/// Goes to one of the places where a game is played, with someone to play.
fn move_on(phone: &mut Phone, game: &str, random: &mut Xoshiro128PlusPlus) {
    phone.app.act(Action::new("question.cancel"));
    if phone.app.current_campaign().is_none_or(|campaign| campaign.game != game) {
        phone.app.act(Action::new("campaign.new").with(game));
    }
    phone.go("table");
    let stage = phone.app.page_stage();
    let sheets = &stage.scene.sheets;
    let id = sheets.choose(random).map(|sheet| sheet.id.clone()).unwrap_or_default();
    match random.random_range(0..12) {
        0..=2 => {
            let ways = [stage.game.ways(), vec![String::new(); 3]].concat();
            phone.app.act(crate::app::characters::new(
                game,
                ways.choose(random).unwrap(),
                &stage.campaign.id,
            ));
        }
        3..=4 => phone.go(&format!("sheet/{id}")),
        5 => phone.go(&format!("edit/{id}")),
        6 => phone.go(["table/setup", "table/party", "tool/travellers-tales/journeys"]
            .choose(random)
            .unwrap()),
        7 if let Some(tool) = stage.game.tools().choose(random) => {
            phone.go(&format!("tool/{game}/{}/{id}", tool.id))
        }
        _ => {
            if let Some(foe) =
                stage.rules().book.children("Foes").choose(random).filter(|_| sheets.len() < 8)
            {
                phone.app.act(
                    Action::new("referee.add-foes")
                        .with(2)
                        .with(crate::rules::referee::foe_line(foe)),
                );
            }
            phone.app.act(Action::new("campaign.mark").with("targets"));
            for list in ["attackers", "targets", ["attackers", "targets"].choose(random).unwrap()] {
                let marked = phone.app.page_stage().scene.sheets.choose(random).cloned();
                let marked = marked.filter(|sheet| sheet.kind != crate::rules::Kind::Group);
                phone.app.act(
                    Action::new("campaign.mark").with(list).with(marked.unwrap_or_default().id),
                );
            }
        }
    }
}

fn play(mut phone: Phone, game: &str, seed: u64, taps: usize) {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
    for tap in 0..taps {
        if tap % 12 == 0 {
            move_on(&mut phone, game, &mut random);
        }
        let Some(action) = random_action(&phone, &mut random) else {
            continue;
        };
        let context = format!("{game}, seed {seed}, tap {tap} on {}: {action:?}", phone.route());
        let before = records(&phone);
        let acted = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            phone.app.act(action.clone());
            phone.app.screen()
        }));
        assert!(acted.is_ok(), "{context}");
        let result = phone.result();
        assert!(!result.contains("Nothing here knows"), "{context}: {result}");
        let after = records(&phone);
        for (key, text) in after.iter().filter(|record| !before.contains(record)) {
            assert_eq!(
                Record::read(text).map(|record| record.write()).as_ref(),
                Ok(text),
                "{context}: {key}"
            );
        }
        if after != before && phone.app.history.fresh && random.random_bool(0.15) {
            phone.app.act(Action::new("app.undo"));
            assert_eq!(records(&phone), before, "undoing {context}");
        } else if random.random_bool(0.02) {
            phone.reload();
            assert_eq!(records(&phone), after, "reloading after {context}");
        }
    }
    assert!(phone.disk.get("local:journal").is_none());
}

/// A seed for each evening of this game.
fn evenings(game: &str) -> std::ops::Range<u64> {
    let seeds = std::env::var("HACKPACK_EVENINGS").map_or(1, |seeds| seeds.parse().unwrap());
    let only = std::env::var("HACKPACK_GAME").unwrap_or_default();
    0..if game.contains(&only) { seeds } else { 0 }
}

#[test]
fn random_play_never_panics_and_undo_and_saves_are_exact() {
    for game in Phone::new(0).app.games() {
        for seed in evenings(game.card().id) {
            play(Phone::new(seed), game.card().id, seed, 500);
        }
    }
}

#[test]
fn random_play_holds_for_a_users_hack() {
    for (place, (_, text)) in TEMPLATES.iter().enumerate() {
        let id = format!("template-{place}");
        for seed in evenings(&id) {
            let mut phone = Phone::new(seed);
            phone.app.act(Action::new("hacks.type").with(&id).with(text));
            assert!(phone.app.games().iter().any(|game| game.card().id == id));
            play(phone, &id, seed, 250);
        }
    }
}
