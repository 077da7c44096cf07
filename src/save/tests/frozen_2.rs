//! Files as version 2 wrote them. People hold the like, so these are never edited or remade.

use super::frozen::restored;
use crate::app::testing::Phone;
use crate::engine::Hack;
use crate::rules::{Action, Kind, Span};
use crate::save::{Disk, MemoryDisk, Record, Shelf, backup, link};
use std::collections::BTreeMap;

/// For each of twelve games and two hacks, a campaign with a character, a foe and a timer. Each
/// character has lost 2 of 10 Pluck and found a map. There is one of every other record too.
const BACKUP: &str = include_str!("fixtures/backup-2.json");
/// Those characters from other phones, where each lost 3 of the 10 and found a key.
const LINKS: &str = include_str!("fixtures/links-2.txt");
const INVITATIONS: &str = include_str!("fixtures/invitations-2.txt");
/// The backup's table, a hack and its adventure.
const PAPER_LINKS: &str = include_str!("fixtures/paper-links-2.txt");
const HACKS: [&str; 2] =
    [include_str!("fixtures/hack-2.md"), include_str!("fixtures/classes-2.md")];
/// Every key of a player's phone at a live table, with steps to undo and a question open.
const STORAGE: &str = include_str!("fixtures/storage-2.json");
/// That table's invitation, and then each message on its relay, unsealed.
const LIVE: &str = include_str!("fixtures/live-2.json");
const GAMES: usize = 14;

fn records() -> Vec<Record> {
    backup::read(BACKUP).unwrap().records
}

#[test]
fn a_backup_is_read_with_no_field_lost_and_holds_every_kind_of_record() {
    let parcel = backup::read(BACKUP).unwrap();
    assert_eq!((parcel.faults.len(), parcel.bin.len()), (0, 1));
    let written = BACKUP.lines().filter(|line| line.starts_with("{\"v\""));
    let written: Vec<&str> = written.map(|line| line.trim_end_matches(',')).collect();
    assert_eq!(parcel.records.len() + parcel.bin.len(), written.len());
    for line in written {
        assert_eq!(Record::read(line).unwrap().write(), line);
    }
    for shelf in "sheet campaign log table hack adventure foe dice photo".split(' ') {
        assert!(parcel.records.iter().any(|one| one.body.key().starts_with(shelf)), "{shelf}");
    }
    for kind in [Kind::Character, Kind::Foe, Kind::Group, Kind::Ship] {
        assert!(parcel.records.iter().filter_map(Record::sheet).any(|sheet| sheet.kind == kind));
    }
}

#[test]
fn every_sheet_is_drawn_by_its_own_game() {
    let mut phone = restored(BACKUP);
    for sheet in records().iter().filter_map(Record::sheet) {
        assert!(phone.app.books().iter().any(|game| game.card().id == sheet.game));
        phone.go(&format!("sheet/{}", sheet.id));
        let text = phone.text();
        assert!(text.starts_with(&sheet.name), "{text}");
        assert!(sheet.list("").iter().all(|(_, item)| text.contains(item.name())), "{text}");
        assert!(
            sheet.portrait.is_empty() || crate::rules::pictures::known(&sheet.portrait).is_some()
        );
    }
}

#[test]
fn a_fight_of_every_game_goes_on() {
    let (mut phone, records) = (restored(BACKUP), records());
    let campaigns: Vec<_> =
        records.iter().filter_map(Record::campaign).filter(|one| one.id != "loose").collect();
    assert_eq!(campaigns.len(), GAMES);
    for campaign in campaigns {
        phone.app.act(Action::new("campaign.open").with(&campaign.id));
        phone.go("table");
        let stage = phone.app.page_stage();
        let (heroes, foes) = (stage.scene.all(Kind::Character), stage.scene.all(Kind::Foe));
        assert!(stage.game.standing(foes[0], stage.rules()).is_up(), "{}", campaign.game);
        assert!(!stage.game.clash(&heroes, &foes, stage.view(&phone.app)).is_empty());
        phone.app.act(Action::new("referee.pass").with(Span::Turn as usize));
        assert_eq!(
            phone.app.current_campaign().unwrap().timers[0].left,
            campaign.timers[0].left - 1
        );
    }
}

#[test]
fn a_character_of_every_game_merges_with_its_copy_from_another_phone() {
    let mut phone = restored(BACKUP);
    assert_eq!(LINKS.lines().count(), GAMES);
    for payload in LINKS.lines() {
        let id = link::read(payload).unwrap().records[0].body.id().to_owned();
        phone.go(&format!("c/{payload}"));
        phone.tap("Merge");
        let sheet = phone.app.sheet(&id).unwrap();
        assert_eq!((sheet.counters.get("Pluck"), &*sheet.notes), (5, "Owes Þóra a favour"));
        for found in ["Brass key", "Old map"] {
            assert!(sheet.items.iter().any(|item| item.line == found), "{}", sheet.game);
        }
    }
}

#[test]
fn an_invitation_to_every_game_is_accepted() {
    assert_eq!(INVITATIONS.lines().count(), GAMES);
    for payload in INVITATIONS.lines() {
        let mut phone = Phone::new(1);
        phone.go(&format!("c/{payload}"));
        phone.tap("Join and roll");
        assert_eq!(phone.app.page_stage().scene.party().len(), 1);
    }
}

#[test]
fn a_table_a_hack_and_an_adventure_come_whole_by_link() {
    let (records, shelves) = (records(), [Shelf::Table, Shelf::Hack, Shelf::Adventure]);
    for (payload, shelf) in PAPER_LINKS.lines().zip(shelves) {
        let sent = link::read(payload).unwrap().records.remove(0);
        assert_eq!(sent.writing().unwrap().shelf, shelf);
        assert!(records.iter().any(|own| own.body == sent.body));
    }
}

#[test]
fn the_hack_files_have_no_problems() {
    for text in HACKS {
        assert_eq!(Hack::new("frozen", text).problems(), [] as [&crate::content::Problem; 0]);
    }
}

#[test]
fn an_adventure_goes_on_where_it_was_left() {
    let mut phone = restored(BACKUP);
    let records = records();
    let exploring = records
        .iter()
        .filter_map(Record::campaign)
        .find(|one| !one.expedition.adventure.is_empty());
    phone.app.act(Action::new("campaign.open").with(&exploring.unwrap().id));
    phone.go("table/explore");
    assert!(phone.text().contains("2 Vault"), "{}", phone.text());
    let expedition = phone.app.current_campaign().unwrap().expedition;
    assert_eq!(expedition.visit().unwrap().notes, [("2".into(), "The lid is off".into())]);
}

#[test]
fn a_stored_phone_asks_its_question_again_and_undoes_its_last_step() {
    let disk = MemoryDisk::default();
    for (key, text) in serde_json::from_str::<BTreeMap<String, String>>(STORAGE).unwrap() {
        disk.set(&key, Some(&text));
    }
    let mut phone = Phone::start(disk, 1, "");
    assert!(phone.app.screen().dialog.unwrap().title.contains("DEX save"));
    phone.tap("Close");
    let id = phone.app.store.local("sheet");
    assert_eq!(phone.app.sheet(&id).unwrap().scores.get("HP"), 1);
    phone.tap("Undo");
    let scores = phone.app.sheet(&id).unwrap().scores;
    assert!(scores.get("HP") == scores.max("HP") && scores.get("HP") > 1);
    phone.go("table");
    assert!(phone.text().contains("Beware the well"), "{}", phone.text());
}

#[test]
fn a_live_table_is_joined_and_understood() {
    let wire: Vec<String> = serde_json::from_str(LIVE).unwrap();
    let mut phone = Phone::new(9);
    phone.go(&wire[0]);
    phone.tap("Join and roll");
    phone.app.follow_table();
    phone.app.tell_the_table();
    wire[1..].iter().for_each(|message| phone.app.hear(message));
    phone.go("table");
    for part in ["Ogre", "Beware the well", "STR save"] {
        assert!(phone.text().contains(part), "{part} in {}", phone.text());
    }
}
