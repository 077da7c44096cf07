//! Whatever a character has been through, their plain text gives them back.

use super::{paste, save, text_of};
use crate::app::testing::Phone;
use crate::engine::TEMPLATES;
use crate::mechanics::testing::{control, flatten};
use crate::rules::widget::Piece;
use crate::rules::{Action, Item, Scores, Sheet};
use rand::rngs::Xoshiro128PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const LOOT: [&str; 6] = [
    "Rope, frayed",
    "Map: the north",
    "Ring [cursed]",
    "Saint's jawbone (d4, hums) of Ulm",
    "Þóra’s 龍 (((",
    "Longsword +1",
];

/// All that matters of a sheet, one thing to a line, in an order of its own.
fn contents(sheet: &Sheet) -> Vec<String> {
    let numbers = |kind: &str, scores: &Scores| -> Vec<String> {
        let held = scores.0.iter().filter(|score| score.now != 0 || score.max.is_some());
        let mut held: Vec<String> = held.map(|score| format!("{kind} {score:?}")).collect();
        held.sort();
        held
    };
    let mut all = [numbers("score", &sheet.scores), numbers("counter", &sheet.counters)].concat();
    all.extend(numbers("overruled", &sheet.overruled));
    let facts = sheet.facts.iter().filter(|fact| !fact.text.is_empty());
    all.extend(facts.map(|fact| format!("fact {}: {}", fact.label, fact.text)));
    for item in &sheet.items {
        // What a healed scar once did is left out of the text.
        let is_over = item.list == "Scars" && !item.marks.has("Unhealed");
        let line = if is_over { item.prose() } else { &item.line }.to_owned();
        let bare = Item { line, part: String::new(), marks: Scores::default(), ..item.clone() };
        all.push(format!("{bare:?} {:?}", numbers("mark", &item.marks)));
    }
    let (scores, counters, overruled, facts, items, ties) = Default::default();
    let (id, mut conditions) = (String::new(), sheet.conditions.clone());
    conditions.sort();
    all.push(format!(
        "{:?}",
        Sheet { id, scores, counters, overruled, facts, items, conditions, ties, ..sheet.clone() }
    ));
    all.sort();
    all
}

fn answer(phone: &mut Phone, random: &mut Random) {
    for _ in 0..20 {
        if phone.app.screen().dialog.is_none() {
            return;
        }
        phone.app.act(Action::new("question.answer").with(random.random_range(1..=3)));
    }
    phone.app.act(Action::new("question.cancel"));
}

/// Gains a level where there are any, taps about the sheet, and changes it by hand.
fn live(phone: &mut Phone, id: &str, random: &mut Random) {
    let by = |verb| Action::new(verb).of(id);
    let sheet = phone.app.sheet(id).unwrap();
    let mut actions = vec![
        by("edit.add-item").with("").with(LOOT.choose(random).unwrap()),
        by("edit.add-condition").with(["Poisoned", "Cold, wet"].choose(random).unwrap()),
        by("edit.counter").with("Grudges, old").with(random.random_range(1..9)),
        by("edit.fact").with("Eyes").with("One: green\nOne glass"),
        by("edit.notes").with("Owes 3gc.\n\nGear\n- STR 18"),
    ];
    for score in sheet.scores.0.iter().filter(|score| score.max.is_some() && score.now > 1) {
        let wound = by("edit.score").with(&score.name).with(score.now - 1);
        actions.extend((score.name != "Doom").then_some(wound));
    }
    let gear = sheet.list("").choose(random).map_or(0, |(place, _)| *place);
    actions.push(by("edit.plays-as").with(gear).with(["", "Just gear"].choose(random).unwrap()));
    actions.push(by("edit.mark").with(gear).with("Notches").with(3));
    let stage = phone.app.stage_of_sheet(&sheet);
    if let Some((name, _)) = stage.game.derived(&sheet, stage.rules()).choose(random) {
        actions.push(by("edit.overrule").with(name).with(random.random_range(31..40)));
    }
    let hp = sheet.scores.get("HP");
    actions.splice(..0, stage.rules().table("Scars").map(|_| by("damage").with(hp).with("on")));
    actions.retain(|_| random.random_bool(0.4));
    actions.extend(sheet.scores.has("Level").then(|| by("level-up")));
    for action in actions {
        phone.app.act(action);
        answer(phone, random);
    }
    for _ in 0..8 {
        phone.go(&format!("sheet/{id}"));
        let page = phone.app.screen().page.body;
        let mut taps = flatten(&page);
        taps.retain(|widget| matches!(widget.piece(), Piece::Button(_) | Piece::Stat { .. }));
        let taps = taps.into_iter().filter_map(control).map(|(_, action)| action);
        let plays =
            |action: &&Action| action.verb.starts_with("edit.") || !action.verb.contains('.');
        let taps: Vec<&Action> = taps.filter(plays).collect();
        phone.app.act((*taps.choose(random).unwrap()).clone());
        answer(phone, random);
    }
}

/// Tells of each way in which characters of this game came back changed.
fn losses(phone: &mut Phone, game: &str) -> Vec<String> {
    let (mut random, mut losses) = (Random::seed_from_u64(game.len() as u64), Vec::new());
    for way in [vec![String::new(); 2], phone.app.game(game).ways()].concat() {
        phone.go(&format!("new/{game}/{way}"));
        answer(phone, &mut random);
        let id = phone.route().strip_prefix("sheet/").unwrap().to_owned();
        for _ in 0..4 {
            let mut sheet = phone.app.sheet(&id).unwrap();
            sheet.facts.iter_mut().for_each(|fact| fact.secret = false);
            let text = text_of(phone, &sheet);
            phone.go("paste");
            paste(phone, &text);
            let unread = phone.app.draft("unread").to_owned();
            phone.app.set_draft("unread", "");
            let (sent, back) = (contents(&sheet), contents(&save(phone)));
            if sent != back || !unread.is_empty() {
                let lost: Vec<_> = sent.iter().filter(|one| !back.contains(one)).collect();
                let gained: Vec<_> = back.iter().filter(|one| !sent.contains(one)).collect();
                losses.push(format!(
                    "{text}\n! {game} lost {lost:?}, gained {gained:?}, unread {unread:?}"
                ));
            }
            phone.go(&format!("sheet/{id}"));
            live(phone, &id, &mut random);
        }
    }
    losses
}

#[test]
fn the_text_of_any_character_gives_them_back() {
    let games = Phone::new(0).app.games();
    let losses =
        (0..).zip(&games).flat_map(|(seed, game)| losses(&mut Phone::new(seed), game.card().id));
    let losses: Vec<String> = losses.collect();
    assert!(losses.is_empty(), "{}", losses.join("\n\n"));
}

#[test]
fn the_text_of_a_hacks_character_gives_them_back() {
    let losses = (0..).zip(TEMPLATES).flat_map(|(seed, (_, text))| {
        let mut phone = Phone::new(seed);
        phone.app.act(Action::new("hacks.type").with("template").with(text));
        losses(&mut phone, "template")
    });
    let losses: Vec<String> = losses.collect();
    assert!(losses.is_empty(), "{}", losses.join("\n\n"));
}
