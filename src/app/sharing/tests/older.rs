//! Living with format 1: its stored records, its links, and a tab of it that is still open.

use super::*;
use crate::rules::Action;
use crate::save::{MemoryDisk, Parcel, link};

fn format_1(sheet: &Sheet) -> Record {
    Record { version: 1, ..Record::new(Body::Sheet(sheet.clone()), 5) }
}

fn updated(seed: u64, sheet: &Sheet) -> Phone {
    let disk = MemoryDisk::default();
    disk.set("sheet:rogue", Some(&format_1(sheet).write()));
    Phone::start(disk, seed, "sheet/rogue")
}

fn hurt(phone: &mut Phone, by: i64) {
    let hp = phone.app.sheet("rogue").unwrap().scores.get("HP");
    phone.app.act_as_step(Action::by(&rogue(), "edit.score").with("HP").with(hp - by));
}

fn hp(phone: &Phone) -> i64 {
    phone.app.sheet("rogue").unwrap().scores.get("HP")
}

#[test]
fn a_record_stays_as_it_was_until_it_changes_and_there_is_room() {
    let mut phone = updated(1, &rogue());
    let text = format_1(&rogue()).write();
    phone.disk.room.set(Some(text.len() + 5));
    hurt(&mut phone, 1);
    assert_eq!((phone.disk.get("sheet:rogue"), hp(&phone)), (Some(text), 5));
    phone.disk.room.set(None);
    phone.app.follow_storage(None);
    phone.reload();
    assert_eq!((phone.app.store.record("sheet:rogue").unwrap().version, hp(&phone)), (2, 5));
}

#[test]
fn copies_that_were_alike_under_format_1_merge_even_if_one_lacked_the_secret() {
    let (mut one, mut other) = (updated(1, &rogue()), updated(2, &rogue().without_secrets()));
    hurt(&mut one, 1);
    hurt(&mut other, 2);
    paste(&mut one, &link_to(&mut other, "sheet/rogue"));
    one.tap("Merge");
    assert_eq!((hp(&one), one.app.sheet("rogue").unwrap().facts), (3, rogue().facts));
}

#[test]
fn copies_that_parted_under_format_1_are_chosen_between_once_and_then_merge() {
    let (mut one, mut other) =
        (updated(1, &rogue()), updated(2, &Sheet { name: "Thora".into(), ..rogue() }));
    hurt(&mut other, 1);
    paste(&mut one, &link_to(&mut other, "sheet/rogue"));
    assert_shows(&one, "share no history");
    one.tap("Update mine");
    hurt(&mut one, 1);
    hurt(&mut other, 2);
    paste(&mut other, &link_to(&mut one, "sheet/rogue"));
    other.tap("Merge");
    assert_eq!(hp(&other), 2);
}

#[test]
fn a_format_1_link_is_compared_and_chosen() {
    let mut phone = updated(1, &rogue());
    hurt(&mut phone, 1);
    let parcel = Parcel { records: vec![format_1(&rogue())], ..Parcel::default() };
    phone.go(&format!("c/{}", link::write(&parcel).unwrap()));
    assert_shows(&phone, "HP | 5/6 | 6/6");
    phone.tap("Update mine");
    assert_eq!(hp(&phone), 6);
}

#[test]
fn what_an_old_tab_sets_aside_comes_back_with_what_it_wrote() {
    let mut phone = updated(1, &rogue());
    hurt(&mut phone, 1);
    let old_log = r#"{"v":1,"body":{"log":{"id":"loose","lines":[["d6 = 4",""]]}}}"#;
    for (key, text) in [("log:loose", old_log), ("sheet:rogue", &format_1(&rogue()).write())] {
        phone.disk.set(&format!("kept:{}", key.len()), phone.disk.get(key).as_deref());
        phone.disk.set(key, Some(text));
        phone.app.follow_storage(Some(key));
    }
    let lines = phone.app.log_lines("loose");
    assert_eq!((lines.len(), &*lines[1].text, hp(&phone)), (2, "d6 = 4", 5));
    assert_eq!((phone.app.store.keys("kept:").len(), phone.app.store.keys("bin:").len()), (0, 1));
}
