//! Nothing typed or kept is lost: the bin, drafts, the log and full storage.

use super::{named, sander};
use crate::app::testing::Phone;
use crate::app::{Effect, Offline};
use crate::rules::Action;
use crate::rules::text::widgets_text;
use crate::save::{Body, Disk, Log, LogLine, UNDO};

fn notices(phone: &Phone) -> String {
    widgets_text(&phone.app.screen().notices)
}

/// Without the steps of Undo, which give up their room when it is needed.
fn used(phone: &Phone) -> usize {
    let texts = phone.disk.texts.borrow();
    texts.iter().filter(|(key, _)| !key.starts_with(UNDO)).map(|(_, text)| text.len()).sum()
}

fn fill_up(phone: &Phone, spare: usize) {
    phone.disk.texts.borrow_mut().retain(|(key, _)| !key.starts_with(UNDO));
    phone.disk.room.set(Some(used(phone) + spare));
}

#[test]
fn the_bin_keeps_every_copy_and_restores_one_beside_the_copy_that_is_here() {
    let mut phone = sander();
    let first = named(&phone, "Sander");
    for notes in ["Second", "Third"] {
        phone.app.delete(&format!("sheet:{}", first.id), "bin");
        phone.app.save(
            "arriving",
            Body::Sheet(crate::rules::Sheet { notes: notes.into(), ..first.clone() }),
        );
    }
    assert!(
        phone.text().contains("Character · City of the Damned · another copy, binned just now")
    );
    phone.tap("Restore Sander");
    phone.tap("Restore Sander");
    let records = phone.app.store.records("sheet:");
    let mut notes: Vec<_> = records.iter().map(|record| &record.sheet().unwrap().notes).collect();
    notes.sort();
    assert_eq!(notes, ["", "Second", "Third"]);
    assert_eq!(phone.app.sheet(&first.id).unwrap().notes, "Third");
}

#[test]
fn emptying_the_bin_asks_first() {
    let mut phone = sander();
    phone.app.delete(&format!("sheet:{}", named(&phone, "Sander").id), "bin");
    phone.tap("Empty the bin");
    assert_eq!(phone.app.screen().dialog.unwrap().title, "Throw away 1 thing for good?");
    phone.tap("Cancel");
    assert_eq!(phone.app.store.keys("bin:").len(), 1);
}

#[test]
fn deleting_and_emptying_the_bin_frees_room_however_little_is_left() {
    for spare in [0, 100, 20_000] {
        let mut phone = sander();
        phone.tap("Start a company");
        phone.app.act(
            Action::new("hacks.type")
                .with("tome")
                .with("# Tome\n".to_owned() + &"x".repeat(50_000)),
        );
        fill_up(&phone, spare);
        phone.app.delete(&format!("sheet:{}", named(&phone, "Sander").id), "bin");
        phone.app.delete("hack:tome", "bin");
        assert!(phone.app.store.all_saved(), "{spare}");
        phone.tap("Empty the bin");
        phone.tap("Throw away");
        let used = used(&phone);
        assert!(phone.app.store.all_saved() && used < 5000, "{spare}: {used}");
    }
}

#[test]
fn an_update_waits_until_play_is_saved() {
    let mut phone = sander();
    phone.app.device.update_ready = true;
    fill_up(&phone, 0);
    phone.fill("Notes", "Found a key");
    assert!(notices(&phone).contains("A new version will wait"));
    assert!(!phone.controls().contains(&"Update".to_owned()));
    phone.app.act(Action::new("app.update"));
    assert!(!phone.app.effects.contains(&Effect::Update));
    phone.disk.room.set(None);
    phone.app.follow_storage(None);
    phone.tap("Update");
    assert!(phone.app.effects.contains(&Effect::Update));
}

#[test]
fn drafts_of_any_length_outlast_other_tabs_other_pages_and_a_reload() {
    let mut phone = Phone::new(1);
    let mut tab = Phone::start(phone.disk.clone(), 2, "paste");
    let long = "1 A row of a long table\n".repeat(15_000);
    phone.go("hacks/new/post");
    phone.fill("Paste the post", &long);
    for page in 0..20 {
        tab.go(&format!("dice/{page}"));
        tab.tap("7");
    }
    phone.reload();
    assert_eq!(phone.app.draft("post"), long);
}

#[test]
fn the_first_releases_drafts_are_still_there() {
    let phone = Phone::new(1);
    phone.disk.set("local:drafts", Some(r#"[["hacks/new/post",[["post","My game"]]]]"#));
    let phone = Phone::start(phone.disk, 1, "hacks/new/post");
    assert_eq!((phone.app.draft("post"), phone.disk.get("local:drafts")), ("My game", None));
}

#[test]
fn a_long_log_drops_nothing_until_asked_and_never_a_note() {
    let mut phone = Phone::new(1);
    let line =
        |nth: usize| if nth == 7 { "Note: the duke lies".to_owned() } else { nth.to_string() };
    let lines = (0..2000).map(|nth| LogLine { text: line(nth), ..LogLine::default() }).collect();
    phone.app.store.put(phone.app.stamp(Body::Log(Log { id: "c".to_owned(), lines })));
    phone.app.log("c", "last", "");
    assert_eq!((phone.app.log_lines("c").len(), notices(&phone)), (2001, String::new()));
    phone.go("dice");
    phone.tap("Trim it");
    phone.tap("Drop them");
    let lines: Vec<String> = phone.app.log_lines("c").into_iter().map(|line| line.text).collect();
    assert_eq!((lines.len(), &*lines[0], &*lines[1]), (501, "Note: the duke lies", "1501"));
    assert_eq!(notices(&phone), "");
}

#[test]
fn the_logs_secrets_go_only_the_time_they_are_asked_for() {
    let mut phone = Phone::start(Default::default(), 1, "table/log");
    phone.app.log("loose", "A new Mission.", "Steal the bell.");
    let copy = |phone: &mut Phone| {
        phone.tap("Copy");
        phone.sent().contains("bell")
    };
    phone.fill("Include secrets", "on");
    assert_eq!([copy(&mut phone), copy(&mut phone)], [true, false]);
    phone.fill("Include secrets", "on");
    phone.reload();
    assert!(!copy(&mut phone));
}

#[test]
fn the_app_says_whether_it_is_ready_for_offline_play() {
    let mut phone = Phone::new(1);
    let states = [
        (Offline::Preparing, "Getting ready"),
        (Offline::Ready, "Ready to"),
        (Offline::Unavailable, "Not ready"),
    ];
    for (offline, words) in states {
        phone.app.device.offline = offline;
        for route in ["games", "library"] {
            phone.go(route);
            assert!(phone.text().contains(words), "{route}");
        }
    }
}

#[test]
fn a_half_typed_roll_outlasts_a_reload_but_not_its_question() {
    let mut phone = Phone::start(Default::default(), 1, "dice");
    phone.app.store.set_local("real-dice", "on");
    let typed = |phone: &Phone| phone.app.draft("typing:Your roll").to_owned();
    phone.tap("d100");
    phone.app.act(crate::app::typing("Your roll", "4"));
    phone.reload();
    assert_eq!(typed(&phone), "=4");
    phone.tap("Close");
    phone.tap("d100");
    assert_eq!(typed(&phone), "");
}
