//! Undo, Redo and Back.

use super::{CITY, named, sander};
use crate::app::testing::Phone;
use crate::rules::Action;

fn type_out(phone: &mut Phone, label: &str, start: &str, more: &str) {
    for (end, _) in more.char_indices() {
        phone.fill(label, &[start, &more[..=end]].concat());
    }
}

fn notes(phone: &Phone) -> String {
    named(phone, "Sander").notes
}

#[test]
fn undo_goes_back_through_text_a_few_words_at_a_time_and_redo_returns() {
    let mut phone = sander();
    let text = "The ferryman knows the way to the drowned chapel";
    phone.fill("Notes", ">");
    phone.app.device.now += 60;
    type_out(&mut phone, "Notes", ">", text);
    let mut lengths = Vec::new();
    for _ in 0..4 {
        phone.tap("Undo: typing");
        lengths.push(notes(&phone).len());
    }
    assert_eq!(lengths, [46, 31, 16, 1]);
    (0..4).for_each(|_| phone.tap("Redo: typing"));
    assert_eq!(notes(&phone), [">", text].concat());
    assert!(!phone.controls().iter().any(|name| name.starts_with("Redo")));
}

#[test]
fn a_paste_or_a_cut_is_a_step_by_itself() {
    let mut phone = sander();
    let page = "A page of notes. ".repeat(9);
    for text in ["a", &page, "x", "xy"] {
        phone.fill("Notes", text);
    }
    for expected in ["x", &page, "a"] {
        phone.tap("Undo: typing");
        assert_eq!(notes(&phone), expected);
    }
}

#[test]
fn however_long_the_typing_the_first_text_stays_in_reach() {
    let mut phone = sander();
    phone.fill("Notes", "As it first stood");
    phone.fill("HP", "3");
    type_out(&mut phone, "Notes", "As it first stood", &"word ".repeat(400));
    while phone.app.step(false).unwrap().what.starts_with("typing") {
        phone.tap("Undo: typing");
    }
    assert_eq!(notes(&phone), "As it first stood");
}

#[test]
fn a_new_change_ends_redo() {
    let mut phone = sander();
    phone.fill("HP", "3");
    phone.tap("Undo");
    phone.fill("HP", "5");
    phone.app.act(Action::new("app.redo"));
    assert_eq!(phone.result(), "There is nothing to redo.");
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 5);
}

#[test]
fn starting_a_table_again_or_saving_it_can_be_undone_back_to_the_text() {
    let mut phone = Phone::new(1);
    phone.go("tables/add");
    for button in ["Start again", "Save"] {
        phone.fill("Paste or type here", "1 Tar\n2 Rot");
        phone.tap(button);
        phone.tap("Undo");
        assert_eq!((phone.route(), phone.app.draft("text")), ("tables/add", "1 Tar\n2 Rot"));
    }
}

#[test]
fn back_returns_to_where_a_page_with_several_ways_in_was_opened() {
    let mut phone = sander();
    phone.tap("Start a company");
    let (sheet, spares) =
        (format!("sheet/{}", named(&phone, "Sander").id), format!("spares/{CITY}"));
    for (from, page) in [("games", &*spares), ("dice", "hacks/guide"), ("table/party", &sheet)] {
        phone.go(from);
        phone.go(page);
        phone.tap("Back to");
        assert_eq!(phone.route(), from);
    }
    phone.go(&sheet);
    phone.tap("Edit");
    phone.tap("Delete");
    assert_eq!(phone.route(), "table/party");
    phone.app.open(&sheet);
    assert!(phone.text().contains("This is in the bin."));
}

#[test]
fn undo_takes_back_a_note_and_not_the_step_before_it() {
    let mut phone = sander();
    phone.fill("HP", "3");
    phone.go("table/log");
    phone.fill("Add a note", "Tpyo");
    for (arrow, noted) in [("Undo", false), ("Redo", true)] {
        phone.tap(arrow);
        assert_eq!(phone.text().contains("Tpyo"), noted);
    }
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 3);
}

#[test]
fn wiping_out_a_passage_leaves_a_copy_in_the_bin() {
    let mut phone = sander();
    let page = "A page of notes. ".repeat(20);
    for text in [&page[..], &page[..300], "x"] {
        phone.fill("Notes", text);
    }
    phone.reload();
    let binned = phone.app.store.records("bin:");
    let binned: Vec<_> = binned.iter().map(|record| &record.sheet().unwrap().notes).collect();
    assert_eq!(binned, [&page[..300]]);
}
