use super::*;
use crate::rules::text::widgets_text;
use crate::save::Campaign;
use crate::save::tests::{any_record, mutate, seeded};

const DAY: i64 = 86_400;

fn other(id: &str) -> Sheet {
    Sheet { id: id.into(), name: id.into(), ..rogue() }
}

fn backup(phone: &mut Phone) -> String {
    phone.go("backup");
    phone.tap("Save a backup");
    phone.sent()
}

fn notices(phone: &mut Phone, route: &str) -> String {
    phone.go(route);
    widgets_text(&phone.app.screen().notices)
}

#[test]
fn a_backup_restores_everything_exactly_on_an_empty_phone() {
    let mut old = holding(1, &Sheet { campaign: "war".into(), ..rogue() });
    old.app.save(
        "setting up",
        Body::Campaign(Campaign { id: "war".into(), notes: "Plot".into(), ..Campaign::default() }),
    );
    old.app.log("war", "d6 = 4", "a secret");
    let mut new = Phone::new(2);
    open_file(&mut new, &backup(&mut old));
    assert_shows(&new, "New: 1 character, 1 campaign, 1 log.");
    new.tap("Restore");
    assert_eq!(records(&new), records(&old));

    open_file(&mut new, &backup(&mut old));
    assert_shows(&new, "already has all of this");
}

#[test]
fn restoring_merges_and_replaces_only_what_was_chosen() {
    let (mut old, mut new) = (holding(1, &other("Lost")), holding(2, &other("Recent")));
    for id in ["Ada", "Bo"] {
        old.app.save("setting up", Body::Sheet(other(id)));
        new.app.save("setting up", Body::Sheet(Sheet { player: "Since".into(), ..other(id) }));
    }
    open_file(&mut new, &backup(&mut old));
    assert_shows(&new, "New: 1 character.\nDifferent from yours: 2 characters.");
    new.fill("Leave Bo as it is", "on");
    new.tap("Update mine");
    let players = ["Lost", "Recent", "Ada", "Bo"].map(|id| new.app.sheet(id).unwrap().player);
    assert_eq!(players, ["", "", "", "Since"]);
}

#[test]
fn two_logs_are_joined_with_every_roll_however_it_is_worded_and_only_once() {
    let (mut old, mut new) = (Phone::new(1), Phone::new(2));
    old.app.log("war", "Before", "");
    open_file(&mut new, &backup(&mut old));
    new.tap("Restore");
    old.app.log("war", "d6 = 4", "");
    for line in ["d6 = 4", "After"] {
        new.app.log("war", line, "");
    }
    let file = backup(&mut old);
    open_file(&mut new, &file);
    new.tap("Restore");
    let lines: Vec<String> = new.app.log_lines("war").into_iter().map(|line| line.text).collect();
    assert_eq!(lines, ["Before", "d6 = 4", "d6 = 4", "After"]);
    open_file(&mut new, &file);
    assert_shows(&new, "already has all of this");
}

#[test]
fn a_backup_that_does_not_fit_changes_nothing_but_can_be_played_unsaved() {
    let mut old = Phone::new(1);
    for id in ["Ada", "Bo", "Cy", "Di"] {
        old.app.save("setting up", Body::Sheet(other(id)));
    }
    let mut new = holding(2, &rogue());
    new.disk.room.set(Some(900));
    let before = records(&new);
    open_file(&mut new, &backup(&mut old));
    new.tap("Restore");
    assert!(new.result().contains("no room"));
    assert_eq!((records(&new), new.app.sheet("Ada")), (before.clone(), None));

    new.tap("Open it without saving");
    assert_eq!((records(&new), new.app.sheet("Di")), (before, Some(other("Di"))));
    assert!(notices(&mut new, "characters").contains("Not saved"));
}

#[test]
fn an_unreadable_record_is_reported_exported_and_never_overwritten() {
    let newer = r#"{"v":3,"shape":"unknown"}"#;
    let mut phone = holding(1, &other("Ada"));
    phone.disk.set("sheet:rogue", Some(newer));
    assert_eq!(notices(&mut phone, "characters"), "1 saved record cannot be read.");
    assert_shows(&phone, "Ada");
    phone.go("sheet/rogue");
    assert_shows(&phone, "cannot be read. It was saved by a newer Hackpack");
    phone.tap("See what");
    assert_shows(&phone, "newer Hackpack");
    phone.tap("Save as a file: sheet:rogue");
    assert!(phone.sent().contains(newer));

    open_file(&mut phone, &backup(&mut holding(2, &rogue())));
    phone.tap("Restore");
    assert_eq!(phone.app.sheet("rogue"), Some(rogue()));
    assert!(backup(&mut phone).contains(newer));
    phone.tap("Discard");
    phone.tap("Discard it");
    assert!(!backup(&mut phone).contains(newer));
}

#[test]
fn a_reminder_comes_after_a_week_and_a_backup_or_later_quiets_it() {
    let mut phone = holding(1, &rogue());
    assert_eq!(notices(&mut phone, "sheet/rogue"), "");
    phone.app.device.now += 7 * DAY;
    assert_eq!(notices(&mut phone, "sheet/rogue"), "No backup yet.");
    phone.tap("Back up now");
    assert!(phone.result().starts_with("Look for hackpack-backup-2027-01-22.json"));
    // The download may have come to nothing.
    assert_eq!(widgets_text(&phone.app.screen().notices), "No backup yet.");
    phone.tap("I have it");
    assert_eq!(notices(&mut phone, "sheet/rogue"), "");
    phone.app.device.now += 30 * DAY;
    assert_eq!(notices(&mut phone, "characters"), "Last backup: 30 days ago.");
    phone.tap("Later");
    assert_eq!(notices(&mut phone, "characters"), "");
}

#[test]
fn a_clock_that_is_a_year_out_does_not_stop_the_reminder() {
    let mut fast = holding(1, &rogue());
    fast.app.device.now += 365 * DAY;
    let (file, mut phone) = (backup(&mut fast), Phone::new(2));
    fast.tap("I have it");
    open_file(&mut phone, &file);
    phone.tap("Restore");
    fast.app.device.now -= 365 * DAY;
    for phone in [&mut phone, &mut fast] {
        phone.go("sheet/rogue");
        phone.app.device.now += 7 * DAY;
        assert_eq!(notices(phone, "sheet/rogue"), "No backup yet.");
    }
}

#[test]
fn safari_users_hear_of_the_seven_day_rule_on_their_first_evening() {
    let mut phone = holding(1, &rogue());
    phone.app.device.safari = Some(crate::app::Safari::Mobile);
    phone.go("sheet/rogue");
    phone.app.device.now += 1800;
    assert!(notices(&mut phone, "sheet/rogue").contains("Safari"));
    phone.tap("Keep them safe");
    assert_shows(&phone, "seven days");
    assert_shows(&phone, "Add to Home Screen");
}

#[test]
fn a_backup_is_named_for_its_day_across_leap_days_and_new_years() {
    let mut phone = holding(1, &rogue());
    for (now, day) in [
        (1_835_395_200, "2028-02-29"),
        (1_861_919_999, "2028-12-31"),
        (1_861_920_000, "2029-01-01"),
    ] {
        phone.app.device.now = now;
        backup(&mut phone);
        assert!(phone.result().contains(day), "{}", phone.result());
    }
}

#[test]
fn a_mutated_stored_record_costs_only_itself_and_stays_in_the_backup() {
    seeded(60, |random| {
        let mut phone = holding(1, &rogue());
        let record = any_record(random);
        let (key, text) = (record.body.key(), mutate(random, &record.write()));
        phone.disk.set(&key, Some(&text));
        for route in ["campaigns", "games", &format!("sheet/{}", record.body.id()), "characters"] {
            phone.go(route);
            phone.app.screen();
        }
        assert_shows(&phone, AWKWARD);
        let parcel = crate::save::backup::read(&backup(&mut phone)).unwrap();
        assert_eq!(parcel.records.len() + parcel.faults.len(), 2);
        assert_eq!(phone.disk.get(&key), Some(text));
    });
}

#[test]
fn a_backup_brings_the_bin_and_settings_and_counts_as_the_last_backup() {
    let mut old = holding(1, &rogue());
    for notes in ["First", "Second"] {
        old.app.save("setting up", Body::Sheet(Sheet { notes: notes.into(), ..other("Ada") }));
        old.app.delete("sheet:Ada", "bin");
    }
    old.app.store.set_local("theme", "Dark");
    old.app.store.set_local("name", "Ana");
    let (file, mut new) = (backup(&mut old), Phone::new(2));
    new.app.device.now += 2 * DAY;
    new.app.store.set_local("name", "Bo");
    open_file(&mut new, &file);
    assert_shows(&new, "its settings, and 2 records for the bin");
    new.tap("Restore");
    assert_eq!(new.app.store.records("bin:").len(), 2);
    assert_eq!(["theme", "name"].map(|name| new.app.store.local(name)), ["Dark", "Bo"]);
    new.go("backup");
    assert_shows(&new, "Last backup: 2 days ago.");
    open_file(&mut new, &file);
    assert_shows(&new, "already has all of this");
}

#[test]
fn an_empty_phone_saves_no_backup() {
    let mut phone = Phone::new(1);
    phone.go("backup");
    assert!(!phone.controls().contains(&"Save a backup".to_owned()));
    phone.app.act(crate::rules::Action::new("share.backup"));
    assert_eq!(phone.result(), "There is nothing here to back up yet.");
}

#[test]
fn a_backup_that_would_not_download_can_be_copied_and_pasted() {
    let (mut old, mut new) = (holding(1, &rogue()), Phone::new(2));
    backup(&mut old);
    old.tap("Not there? Copy it");
    paste(&mut new, &old.sent().replace('\n', " "));
    new.tap("Restore");
    assert_eq!(new.app.sheet("rogue"), Some(rogue()));
}

#[test]
fn safari_on_a_mac_is_told_of_the_dock() {
    let mut phone = Phone::new(1);
    phone.app.device.safari = Some(crate::app::Safari::Mac);
    phone.go("backup");
    assert!(phone.text().contains("Add to Dock") && !phone.text().contains("iPhone"));
}
