//! Files as version 1 wrote them. People hold the like, so these are never edited or remade.
//!
//! The links in `links-1.txt` were packed by zlib from the steps in `docs/formats.md`, not by
//! this crate.

use crate::app::testing::Phone;
use crate::content::import;
use crate::games;
use crate::mechanics::testing::Playtest;
use crate::rules::{Action, Kind, Span};
use crate::save::{Disk, MemoryDisk, Record, backup, link};

const BACKUP: &str = include_str!("fixtures/backup-1.json");
/// One for each record of the backup, bar its log.
const LINKS: &str = include_str!("fixtures/links-1.txt");

/// For every game, a campaign in a fight with every option set; and a ship at sea.
const CAMPAIGNS: &str = include_str!("fixtures/campaigns-1.json");
/// One for each of those campaigns, the first of them also as a file.
const INVITATIONS: &str = include_str!("fixtures/invitations-1.txt");
const SHARED: &str = include_str!("fixtures/shared-1.json");

/// The games that version 1 had. Later ones have no files of that age.
const GAMES: [&str; 8] = [
    "city-of-the-damned",
    "outlaw-merchant-2e",
    "outlaw-merchant-1e",
    "dungeon-core",
    "black-sword-hack",
    "roll-under-hack",
    "bx-house-rules",
    "hyperborea",
];

pub fn restored(backup: &str) -> Phone {
    let mut phone = Phone::new(1);
    phone.app.act(Action::new("share.open").with("backup.json").with(backup));
    phone.tap("Restore");
    phone
}

#[test]
fn a_first_version_backup_is_read_with_no_field_lost() {
    for (file, count) in [(BACKUP, 17), (CAMPAIGNS, 41), (SHARED, 2)] {
        let written: Vec<&str> = file.lines().filter(|line| line.starts_with("{\"v\"")).collect();
        assert_eq!(backup::read(file).unwrap().texts().join(",\n"), written.join("\n"));
        assert_eq!(written.len(), count);
    }
}

#[test]
fn first_version_links_still_open() {
    let opened = LINKS.lines().flat_map(|payload| link::read(payload).unwrap().records);
    assert_eq!(opened.collect::<Vec<_>>(), backup::read(BACKUP).unwrap().records[..16]);
}

#[test]
fn a_first_version_sheet_of_every_game_is_drawn_by_its_game() {
    let mut phone = restored(BACKUP);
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

#[test]
fn a_first_version_fight_of_every_game_goes_on() {
    let mut phone = restored(CAMPAIGNS);
    let records = backup::read(CAMPAIGNS).unwrap().records;
    for id in GAMES {
        let game = phone.app.game(id);
        let mut campaigns = records.iter().filter_map(Record::campaign);
        let campaign = campaigns.find(|campaign| campaign.game == id).unwrap();
        phone.app.act(Action::new("campaign.open").with(&campaign.id));
        phone.go("table");
        let stage = phone.app.page_stage();
        let options = stage.rules().options();
        for (id, value) in &campaign.options {
            let option = options.iter().find(|option| option.id == id).expect(id);
            assert!(
                option.values().len() == 1 || option.values().contains(&value.as_str()),
                "{id}"
            );
        }
        let (heroes, foes) = (stage.scene.all(Kind::Character), stage.scene.all(Kind::Foe));
        assert!(game.standing(foes[0], stage.rules()).is_up(), "{}", campaign.game);
        assert!(!game.clash(&heroes, &foes, stage.view(&phone.app)).is_empty());
        phone.app.act(Action::new("referee.pass").with(Span::Turn as usize));
        assert_eq!(phone.app.current_campaign().unwrap().timers[0].left, 5);
    }
}

#[test]
fn every_score_of_a_first_version_character_still_has_its_name() {
    let records = backup::read(CAMPAIGNS).unwrap().records;
    for old in records.iter().filter_map(Record::sheet).filter(|old| old.kind == Kind::Character) {
        let mut table = Playtest::new(Phone::new(1).app.game(&old.game));
        let ids: Vec<_> = (1..=20).map(|seed| table.make_seeded("", seed)).collect();
        let given = |name: &&str| ids.iter().any(|id| table.sheet(id).scores.has(name));
        let names = old.scores.0.iter().map(|score| score.name.as_str());
        let lost: Vec<_> = names.filter(|name| !given(name)).collect();
        assert!(lost.is_empty(), "{}: {lost:?}", old.game);
    }
}

#[test]
fn a_first_version_ship_sails_on() {
    let mut phone = restored(CAMPAIGNS);
    phone.go("sheet/xzb16ol2i3");
    phone.tap("Captain's test");
    assert!(phone.result().starts_with("Stubborn Bride: captain's test"), "{}", phone.result());
}

#[test]
fn a_first_version_invitation_to_every_game_is_accepted() {
    let mut games = Vec::new();
    for payload in INVITATIONS.lines() {
        let mut phone = Phone::new(1);
        phone.go(&format!("c/{payload}"));
        phone.tap("Join and roll");
        let stage = phone.app.page_stage();
        assert_eq!((stage.scene.party().len(), stage.scene.all(Kind::Group).len()), (1, 1));
        games.push(stage.campaign.game);
    }
    assert!(GAMES.iter().all(|id| games.iter().any(|game| game == id)));
    assert_eq!(backup::read(SHARED), link::read(INVITATIONS.lines().next().unwrap()));
}

#[test]
fn first_version_storage_keys_are_still_read() {
    let disk = MemoryDisk::default();
    let texts = backup::read(BACKUP).unwrap().texts();
    let keys = [
        "sheet:company",
        "bin:sheet:ghoul",
        "sheet:gull",
        "campaign:war",
        "table:smells",
        "hack:gutter-knights",
        "foe:rat",
        "dice:stats",
        "log:war",
    ];
    for (key, text) in keys.iter().zip(&texts[8..]) {
        disk.set(key, Some(text));
    }
    disk.set("local:campaign", Some("war"));
    // A change that was cut off, having added one record.
    disk.set("sheet:0djt0looh", Some(&texts[0]));
    disk.set("local:journal", Some(r#"[["sheet:0djt0looh",null]]"#));
    let mut phone = Phone::start(disk, 1, "bin");
    assert!(phone.text().contains("Ghoul 1"), "{}", phone.text());
    assert!(keys.iter().all(|key| phone.app.store.record(key).is_some()));
    assert_eq!(phone.app.sheet("0djt0looh"), None);
    phone.go("table");
    assert!(phone.text().starts_with("The Long War"), "{}", phone.text());
}

#[test]
fn first_version_table_exports_give_the_same_tables() {
    for (file, text) in [
        ("tables.md", include_str!("fixtures/tables-1.md")),
        ("tables.csv", include_str!("fixtures/tables-1.csv")),
        ("tables.json", include_str!("fixtures/tables-1.json")),
    ] {
        let tables = import(text, file).unwrap().tables.into_iter().map(|table| {
            let rows = table.rows.iter().map(|row| format!(" | {} {}", row.label(), row.text));
            format!("{}/{} {}{}", table.set, table.name, table.dice, rows.collect::<String>())
        });
        let expected = [
            "Travellers/Who 2d6 | 2-6 Þóra, \"the Bold\" | 7 [[d4]] rats & a <cat> | 8-12 [[Omens]]",
            "Travellers/Mood 2d6 | 2-6 =glum | 7 Wary | 8-12 Glad",
            "/Omens d66 | 11-36 Crows | 41-66 A comet",
        ];
        assert_eq!(tables.collect::<Vec<_>>(), expected, "{file}");
    }
}

#[test]
fn a_first_version_roll_under_sheet_is_just_as_its_markdown_would_have_it() {
    let game = games::built_in().into_iter().find(|game| game.card().id == "roll-under-hack");
    let table = Playtest::new(game.unwrap());
    let records = [BACKUP, CAMPAIGNS].map(|file| backup::read(file).unwrap().records).concat();
    let sheets =
        records.iter().filter_map(Record::sheet).filter(|sheet| sheet.game == "roll-under-hack");
    assert!(sheets.clone().filter(|sheet| sheet.kind == Kind::Character).count() > 1);
    for sheet in sheets {
        let mut settled = sheet.clone();
        table.game.settle(&mut settled, table.rules());
        assert_eq!(&settled, sheet);
    }
}
