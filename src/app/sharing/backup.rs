//! The backup page, the reminder to use it, and records that cannot be read.

use super::{arrival::choose_file, tally};
use crate::app::routes::split;
use crate::app::{App, Effect, Page, Place};
use crate::rules::widget::{
    button, hint, primary, quiet, row, section, stack, styled, text, toned, warning, wrap,
};
use crate::rules::{Action, Look, Tone, Widget, kit};
use crate::save::{Body, backup};

const DAY: i64 = 86_400;
/// Settings: when the last backup was taken, and when to suggest the next.
const BACKED_UP: &str = "backed-up";
const REMIND: &str = "remind";

const SAFARI: &str = "Safari erases a site's data after seven days of browsing without a visit to it, which a fortnightly game can easily reach. An app on the Home Screen is spared.";
const INSTALL: &str = "Save a backup, tap Safari's Share button, then Add to Home Screen. The installed app starts empty, so restore the backup there. Links still open in Safari: copy them, and use Open a link.";

fn time(app: &App, setting: &str) -> Option<i64> {
    app.store.local(setting).parse().ok()
}

fn age(app: &App) -> String {
    match time(app, BACKED_UP) {
        Some(time) => format!("Last backup: {}.", app.ago(time)),
        None => "No backup yet.".to_owned(),
    }
}

pub fn backup(app: &App) -> Page {
    let (mut records, mut unreadable) = (Vec::new(), Vec::new());
    for key in backup::keys(&app.store) {
        match app.store.read(&key) {
            Some(Ok(record)) => records.push(record),
            Some(Err(why)) => unreadable.push(unreadable_row(&key, &why)),
            None => {}
        }
    }
    let bodies: Vec<&Body> = records.iter().map(|record| &record.body).collect();
    let held = match tally(&bodies).as_str() {
        "" => "There is nothing here to back up yet.".to_owned(),
        all => format!(
            "This browser holds the only copy of {all}. A backup puts it all in one file, secrets included."
        ),
    };
    let any_unreadable = !unreadable.is_empty();
    unreadable.insert(0, hint("These are kept just as they were found, and go into every backup."));
    let body = vec![
        stack(vec![
            toned(Tone::Strong, &age(app)),
            text(&held),
            primary("Save a backup", Action::new("share.backup")),
        ]),
        section("Cannot be read", "", unreadable).when(any_unreadable),
        section("On iPhone and iPad", "", vec![text(SAFARI), text(INSTALL)])
            .when(app.device.ios_tab),
        section(
            "Restore",
            "",
            vec![
                text(
                    "A backup adds to what is here. Where two copies differ, you see how and choose.",
                ),
                choose_file("Restore a backup"),
            ],
        ),
    ];
    Page::new("Backup", body).at(Place::Library).back("the library", "library")
}

fn unreadable_row(key: &str, why: &str) -> Widget {
    let control =
        |label, verb| button(label, Action::new(verb).with(key)).spoken(&format!("{label}: {key}"));
    let controls = vec![
        control("Save as a file", "share.export"),
        control("Discard", "share.discard").look(Look::Danger),
    ];
    stack(vec![row(key, why), wrap(controls)])
}

pub fn save(app: &mut App) {
    let text = backup::write(&app.store, &backup::keys(&app.store));
    let name = format!("hackpack-backup-{}.json", date(app.device.now));
    app.tell(Tone::Plain, &format!("{name} is in your downloads. Keep a copy somewhere else too."));
    app.effects.push(Effect::Download { name, text });
    app.store.set_local(BACKED_UP, &app.device.now.to_string());
    postpone(app);
}

/// One record alone, as a backup that a newer app or a mended copy can be restored from.
pub fn export(app: &mut App, key: &str) {
    let text = backup::write(&app.store, &[key.to_owned()]);
    app.effects.push(Effect::Download { name: "hackpack-record.json".to_owned(), text });
}

/// `2027-01-15`, in UTC. Every fourth year is a leap year until 2100.
fn date(seconds: i64) -> String {
    let days = (seconds / DAY).max(0);
    let (mut year, mut month, mut day) = (1970 + days / 1461 * 4, 1, days % 1461);
    loop {
        let length = match month {
            2 if year % 4 == 0 => 29,
            2 => 28,
            4 | 6 | 9 | 11 => 30,
            _ => 31,
        };
        if day < length {
            return format!("{year}-{month:02}-{:02}", day + 1);
        }
        (year, month, day) = (year + month / 12, month % 12 + 1, day - length);
    }
}

fn remind_in(app: &mut App, seconds: i64) {
    app.store.set_local(REMIND, &app.device.now.saturating_add(seconds).to_string());
}

pub fn postpone(app: &mut App) {
    remind_in(app, if app.device.ios_tab { 6 * DAY } else { 30 * DAY });
    app.sharing.remind = false;
}

pub fn check_reminder(app: &mut App) {
    let (due, page) = (time(app, REMIND), split(&app.route).0);
    let playing = matches!(page, "sheet" | "table");
    app.sharing.remind =
        (playing || page == "characters") && due.is_some_and(|due| due <= app.device.now);
    if due.is_none() && playing {
        // Safari may have erased everything by the second evening, so warn during the first.
        remind_in(app, if app.device.ios_tab { 1800 } else { 7 * DAY });
    }
}

pub fn notices(app: &App) -> Vec<Widget> {
    let mut notices = Vec::new();
    // A list that lacks something says so.
    let listed = match app.route.as_str() {
        "characters" => Some("sheet:"),
        "campaigns" => Some("campaign:"),
        "tables" => Some("table:"),
        "hacks" => Some("hack:"),
        _ => None,
    };
    let keys = listed.map(|shelf| app.store.keys(shelf)).unwrap_or_default();
    let unreadable = keys.iter().filter(|key| app.store.record(key).is_none()).count();
    if unreadable > 0 {
        let told = format!("{} cannot be read.", kit::count(unreadable as i64, "saved record"));
        notices.push(wrap(vec![warning(&told), button("See why", Action::go("backup"))]));
    }
    if app.sharing.remind && app.store.all_saved() {
        let (why, offer) = match app.device.ios_tab {
            true => (
                "Safari may erase your characters after a week away.".to_owned(),
                button("Keep them safe", Action::go("backup")),
            ),
            false => (age(app), button("Back up now", Action::new("share.backup"))),
        };
        let later = quiet("Later", Action::new("share.later"));
        notices.push(styled("reminder", vec![text(&why), offer, later]));
    }
    notices
}
