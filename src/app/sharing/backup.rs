//! The backup page, the reminder to use it, and records that cannot be read.

use super::{arrival::choose_file, tally};
use crate::app::calendar::{DAY, date};
use crate::app::routes::split;
use crate::app::verbs::Share;
use crate::app::{App, Effect, Page, Safari};
use crate::rules::widget::{
    button, hint, primary, quiet, row, section, stack, styled, text, toned, warning, wrap,
};
use crate::rules::{Action, Look, Played, Tone, Verb, Widget, kit, refuse};
use crate::save::{Body, Change, Parcel, backup, bin};

const LONGEST_WAIT: i64 = 30 * DAY;
/// Settings: when the last backup was taken, and when to suggest the next.
const BACKED_UP: &str = "backed-up";
const REMIND: &str = "remind";

const NOTHING: &str = "There is nothing here to back up yet.";
const SAFARI: &str = "Safari erases a site's data after seven days of browsing without a visit to it, which a fortnightly game can easily reach. An installed app is spared.";
const INSTALLED: &str = "The installed app starts empty, so restore the backup there. Links may still open in Safari: copy them, and use Open a link.";

fn safari(app: &App) -> Option<Widget> {
    let (title, how) = match app.device.safari? {
        Safari::Mobile => {
            ("On iPhone and iPad", "tap Safari's Share button, then Add to Home Screen")
        }
        Safari::Mac => ("In Safari on a Mac", "then choose Add to Dock from the File menu"),
    };
    let install = format!("Save a backup, {how}. {INSTALLED}");
    Some(section(title, "", vec![text(SAFARI), text(&install)]))
}

fn holds_anything(app: &App) -> bool {
    !(backup::keys(&app.store).is_empty() && app.store.keys(bin::BIN).is_empty())
}

/// One that a wrong clock has put further off than it could be counts as unset.
fn time(app: &App, setting: &str) -> Option<i64> {
    let ahead = if setting == REMIND { LONGEST_WAIT } else { DAY };
    app.store.local(setting).parse().ok().filter(|&time| time <= app.device.now + ahead)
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
        "" if !holds_anything(app) => NOTHING.to_owned(),
        "" => "A backup puts the bin and this phone's settings in one file.".to_owned(),
        all => format!(
            "This browser holds the only copy of {all}. A backup puts it all in one file, with secrets, the bin and your settings."
        ),
    };
    let any_unreadable = !unreadable.is_empty();
    unreadable.insert(0, hint("These are kept just as they were found, and go into every backup."));
    let body = vec![
        stack(vec![
            toned(Tone::Strong, &age(app)),
            text(&held),
            primary("Save a backup", Share::Backup.action()).when(holds_anything(app)),
            quiet("Download it instead", Share::DownloadBackup.action())
                .when(app.device.shares_files && holds_anything(app)),
        ]),
        section("Cannot be read", "", unreadable).when(any_unreadable),
        safari(app).unwrap_or_default(),
        section(
            "Restore",
            "",
            vec![
                text(
                    "A backup adds to what is here. Where two copies differ, you see how before they merge.",
                ),
                choose_file("Restore a backup"),
            ],
        ),
    ];
    Page::new("Backup", body).back("the library", "library")
}

fn unreadable_row(key: &str, why: &str) -> Widget {
    let control =
        |label, verb: Share| button(label, verb.action()).spoken(&format!("{label}: {key}"));
    let controls = vec![
        control("Save as a file", Share::Export { key: key.into() }),
        control("Discard", Share::Discard { key: key.into() }).look(Look::Danger),
    ];
    stack(vec![row(key, why), wrap(controls)])
}

/// It counts as taken only once the share sheet, or the user, says that it has arrived.
pub fn save(app: &mut App, by_share_sheet: bool) -> Played {
    if !holds_anything(app) {
        return refuse(NOTHING);
    }
    let text = backup::write_all(&app.store, &[(BACKED_UP, app.device.now.to_string())]);
    let (year, month, day) = date(app.device.now);
    let (name, then) =
        (format!("hackpack-backup-{year}-{month:02}-{day:02}"), Share::BackedUp.action());
    if by_share_sheet {
        // Share sheets refuse a name that ends in .json.
        app.effects.push(Effect::ShareFile { name: name + ".txt", text, then });
    } else {
        app.download(&(name + ".json"), text, "Keep a copy somewhere else too.");
        app.offer("I have it", then);
    }
    Ok(())
}

pub fn confirm(app: &mut App) {
    app.store.set_local(BACKED_UP, &app.device.now.to_string());
    postpone(app);
    app.tell(Tone::Plain, "Backed up.");
}

/// What a backup would bring besides its records.
pub struct Extras {
    pub binned: Vec<Change>,
    pub settings: Vec<Change>,
    /// Empty if there is nothing worth restoring it for.
    pub told: String,
}

/// The deleted records that this phone lacks, and the settings that it has not set.
pub fn extras(app: &App, parcel: &Parcel) -> Extras {
    let held: Vec<_> = app.store.records(bin::BIN);
    let mut binned: Vec<Change> = Vec::new();
    for record in parcel.bin.iter().filter(|record| held.iter().all(|mine| **mine != **record)) {
        let key = record.body.key();
        let copies = binned.iter().filter(|(other, _)| bin::split(other).1 == key).count();
        // The first free slot is left for what the restore itself replaces.
        let slot = bin::slots(&app.store, app.device.now).nth(copies + 1).unwrap_or_default();
        binned.push((slot + &key, Some(record.write())));
    }
    let is_new = |(name, _): &&(String, String)| {
        app.store.local(name).is_empty() && ![BACKED_UP, REMIND].contains(&name.as_str())
    };
    let set = |name: &str, value: &str| (["local:", name].concat(), Some(value.to_owned()));
    let mut settings: Vec<Change> =
        parcel.settings.iter().filter(is_new).map(|(name, value)| set(name, value)).collect();
    let told = match (binned.len() as i64, settings.is_empty()) {
        (0, true) => String::new(),
        (0, false) => "Also its settings, where this phone has none.".to_owned(),
        (count, _) => {
            format!("Also its settings, and {} for the bin.", kit::count(count, "record"))
        }
    };
    // The file is a backup, as of when it was taken or else its latest change.
    let noted = parcel.settings.iter().find(|(name, _)| name == BACKED_UP);
    let changed = parcel.records.iter().map(|record| record.changed);
    let taken = noted.and_then(|(_, time)| time.parse().ok()).or(changed.max());
    let taken = taken.filter(|&taken| parcel.is_backup && taken <= app.device.now);
    if taken > time(app, BACKED_UP) {
        settings.push(set(BACKED_UP, &taken.unwrap_or(0).to_string()));
    }
    Extras { binned, settings, told }
}

/// One record alone, as a backup that a newer app or a mended copy can be restored from.
pub fn export(app: &mut App, key: &str) {
    let text = backup::write(&app.store, &[key.to_owned()]);
    app.download("hackpack-record.json", text, "");
}

fn remind_in(app: &mut App, seconds: i64) {
    app.store.set_local(REMIND, &app.device.now.saturating_add(seconds).to_string());
}

pub fn postpone(app: &mut App) {
    remind_in(app, if app.device.safari.is_some() { 6 * DAY } else { LONGEST_WAIT });
    app.sharing.remind = false;
}

pub fn check_reminder(app: &mut App) {
    let (due, page) = (time(app, REMIND), split(&app.route).0);
    let playing = matches!(page, "sheet" | "table");
    app.sharing.remind =
        (playing || page == "characters") && due.is_some_and(|due| due <= app.device.now);
    if due.is_none() && playing {
        // Safari may have erased everything by the second evening, so warn during the first.
        remind_in(app, if app.device.safari.is_some() { 1800 } else { 7 * DAY });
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
        "adventures" => Some("adventure:"),
        _ => None,
    };
    let keys = listed.map(|shelf| app.store.keys(shelf)).unwrap_or_default();
    let unreadable = keys.iter().filter(|key| app.store.record(key).is_none()).count();
    if unreadable > 0 {
        let told = format!("{} cannot be read.", kit::count(unreadable as i64, "saved record"));
        notices.push(wrap(vec![warning(&told), button("See why", Action::go("backup"))]));
    }
    if app.sharing.remind && app.store.all_saved() {
        let (why, offer) = match app.device.safari.is_some() {
            true => (
                "Safari may erase your characters after a week away.".to_owned(),
                button("Keep them safe", Action::go("backup")),
            ),
            false => (age(app), button("Back up now", Share::Backup.action())),
        };
        let later = quiet("Later", Share::Later.action());
        notices.push(styled("reminder", vec![text(&why), offer, later]));
    }
    notices
}
