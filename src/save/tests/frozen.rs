//! Files as version 1 wrote them. People hold the like, so these are never edited or remade.
//!
//! The links were packed by zlib from the steps in `docs/formats.md`, not by this crate.

use crate::app::testing::Phone;
use crate::games;
use crate::rules::Action;
use crate::save::{Record, backup, link};

const BACKUP: &str = include_str!("fixtures/backup-1.json");
/// One for each record of the backup, bar its log.
const LINKS: &str = include_str!("fixtures/links-1.txt");

#[test]
fn a_first_version_backup_is_read_with_no_field_lost() {
    let written: Vec<&str> = BACKUP.lines().filter(|line| line.starts_with("{\"v\"")).collect();
    assert_eq!(backup::read(BACKUP).unwrap().texts().join(",\n"), written.join("\n"));
    assert_eq!(written.len(), 17);
}

#[test]
fn first_version_links_still_open() {
    let opened = LINKS.lines().flat_map(|payload| link::read(payload).unwrap().records);
    assert_eq!(opened.collect::<Vec<_>>(), backup::read(BACKUP).unwrap().records[..16]);
}

#[test]
fn a_first_version_sheet_of_every_game_is_drawn_by_its_game() {
    let mut phone = Phone::new(1);
    phone.app.act(Action::new("share.open").with("backup.json").with(BACKUP));
    phone.tap("Restore");
    let records = backup::read(BACKUP).unwrap().records;
    for sheet in records.iter().filter_map(Record::sheet) {
        assert!(games::built_in().iter().any(|game| game.card().id == sheet.game));
        phone.go(&format!("sheet/{}", sheet.id));
        assert!(phone.text().starts_with(&sheet.name), "{}", phone.text());
        let gear = sheet.list("");
        assert!(
            gear.iter().all(|(_, item)| phone.text().contains(item.name())),
            "{}",
            phone.text()
        );
    }
}
