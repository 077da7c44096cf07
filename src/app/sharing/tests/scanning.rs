use super::*;
use crate::app::Share;
use crate::mechanics::testing::flatten;
use crate::rules::Verb;
use crate::rules::widget::Piece;
use crate::save::tests::{mutate, seeded};

pub fn codes(phone: &Phone) -> Vec<String> {
    let widgets = phone.widgets();
    let codes = flatten(&widgets).into_iter().find_map(|widget| match widget.piece() {
        Piece::Codes(texts) => Some(texts.clone()),
        _ => None,
    });
    codes.unwrap()
}

fn long_loop(name: &str) -> Vec<String> {
    let mut sheet = Sheet { name: name.into(), ..rogue() };
    sheet.set_fact(
        "Saga",
        &(0..600u32).map(|n| n.wrapping_mul(2_654_435_761).to_string()).collect::<String>(),
    );
    let mut phone = holding(1, &sheet);
    phone.go("share/sheet/rogue");
    codes(&phone)
}

fn scanning() -> Phone {
    Phone::start(Default::default(), 2, "scan")
}

fn see(phone: &mut Phone, text: &str) {
    phone.app.act(Share::Scanned { text: text.into() }.action());
}

#[test]
fn a_loop_is_joined_at_any_frame_and_a_missed_one_is_caught_next_time_round() {
    let frames = long_loop("Thora");
    assert!(
        frames.len() > 3
            && frames.iter().all(|frame| crate::app::sharing::draw_code(frame).is_some())
    );
    for start in 0..frames.len() {
        let mut phone = scanning();
        let round = frames.iter().cycle().skip(start + 1).take(frames.len() - 1);
        round.clone().chain(round).for_each(|frame| see(&mut phone, frame));
        assert_eq!(phone.route(), "scan");
        see(&mut phone, &frames[start]);
        assert!(phone.text().starts_with("Thora"), "{}", phone.text());
    }
}

#[test]
fn a_phones_own_camera_opens_the_scanner_with_that_frame_read() {
    let frames = long_loop("Thora");
    let mut phone = Phone::start(Default::default(), 2, frames[0].split_once("#/").unwrap().1);
    frames[1..].iter().for_each(|frame| see(&mut phone, frame));
    assert!(phone.text().starts_with("Thora"), "{}", phone.text());
}

#[test]
fn another_loop_starts_afresh_and_a_foreign_code_is_refused_by_name() {
    let (mut phone, frames) = (scanning(), long_loop("Thora"));
    see(&mut phone, &long_loop("Sander")[0]);
    see(&mut phone, &frames[1]);
    see(&mut phone, "WIFI:S:The Inn;;");
    assert_shows(&phone, "That is not a Hackpack code. It says “WIFI:S:The Inn;;”.");
    see(&mut phone, "https://example.org/#/new/cairn");
    assert_eq!((phone.route(), records(&phone).len()), ("scan", 0));
    frames.iter().for_each(|frame| see(&mut phone, frame));
    assert!(phone.text().starts_with("Thora"), "{}", phone.text());
}

#[test]
fn a_mutated_frame_saves_nothing_and_stops_nothing() {
    let frames = long_loop("Thora");
    seeded(100, |random| {
        let mut phone = scanning();
        let (head, rest) = frames[0].split_at(60);
        see(&mut phone, &(mutate(random, head) + rest));
        frames[1..].iter().for_each(|frame| see(&mut phone, frame));
        phone.app.screen();
        assert_eq!(records(&phone), []);
    });
}
