//! A release starts with its first part, and the others arrive when they can.

use super::Phone;
use crate::app::Part;
use crate::app::verbs::Shell;
use crate::games::SHIPPED;
use crate::rules::Verb;
use crate::save::MemoryDisk;

const CITY: Part = Part::Game("city-of-the-damned");

fn started(disk: &MemoryDisk, route: &str) -> Phone {
    let mut phone = Phone::with_first_part(disk.clone(), 5);
    phone.app.open(route);
    phone
}

fn awaited(phone: &Phone) -> Vec<Part> {
    phone.app.screen();
    phone.app.awaited()
}

fn sheets(phone: &Phone) -> usize {
    phone.app.store.keys("sheet:").len()
}

/// A disk with one mercenary on it, and the route to them.
fn played() -> (Phone, String) {
    let phone = Phone::start(MemoryDisk::default(), 1, "new/city-of-the-damned");
    let route = phone.route().to_owned();
    (phone, route)
}

#[test]
fn a_first_sheet_needs_only_its_own_game_and_is_the_one_that_the_whole_app_rolls() {
    for card in SHIPPED.iter().map(|game| game.card).filter(|card| !card.hero.is_empty()) {
        let (mut phone, mut whole) = (started(&MemoryDisk::default(), ""), Phone::new(5));
        assert_eq!((awaited(&phone), phone.text()), (vec![], whole.text()));
        phone.tap(card.title);
        assert_eq!((awaited(&phone), sheets(&phone)), (vec![Part::Game(card.id)], 0));
        phone.receive(Part::Game(card.id));
        whole.tap(card.title);
        assert_eq!((awaited(&phone), phone.text()), (vec![], whole.text()), "{}", card.id);
    }
}

#[test]
fn a_sheet_plays_before_the_rest_has_come_and_undo_waits_for_it() {
    let (first, route) = played();
    let mut phone = started(&first.disk, &route);
    assert_eq!(awaited(&phone), [CITY]);
    phone.receive(CITY);
    let hp = |phone: &Phone| phone.app.sheet(&route["sheet/".len()..]).unwrap().scores.get("HP");
    let full = hp(&phone);
    phone.step("HP", -1);
    assert_eq!((hp(&phone), awaited(&phone)), (full - 1, vec![]));
    phone.tap("Undo");
    assert_eq!((hp(&phone), awaited(&phone)), (full - 1, vec![Part::Rest]));
    phone.receive(Part::Rest);
    assert_eq!(hp(&phone), full);
}

#[test]
fn only_the_last_tap_waits() {
    let mut phone = started(&MemoryDisk::default(), "");
    for title in ["Cairn", "Cairn", "Knave"] {
        phone.tap(title);
    }
    phone.receive(Part::Game("cairn"));
    assert_eq!(sheets(&phone), 0);
    phone.receive(Part::Rest);
    let rolled = phone.app.store.records("sheet:");
    assert_eq!(rolled.iter().map(|one| &one.sheet().unwrap().game).collect::<Vec<_>>(), ["knave"]);
}

#[test]
fn a_tap_that_waits_is_dropped_when_its_page_is_left() {
    let mut phone = started(&MemoryDisk::default(), "");
    phone.tap("Cairn");
    phone.go("dice");
    phone.receive(Part::Rest);
    assert_eq!((phone.route(), sheets(&phone)), ("dice", 0));
}

#[test]
fn a_part_that_fails_is_asked_for_again_only_by_the_user_and_the_tap_is_kept() {
    let mut phone = started(&MemoryDisk::default(), "new/city-of-the-damned");
    phone.app.part_failed();
    assert!(phone.controls().contains(&"Try again".to_owned()));
    assert_eq!(awaited(&phone), []);
    phone.app.act(Shell::Retry.action());
    assert_eq!(awaited(&phone), [CITY]);
    phone.receive(CITY);
    assert_eq!(sheets(&phone), 1);
}

#[test]
fn every_page_ends_as_it_would_have_been_with_nothing_to_wait_for() {
    let (mut first, sheet) = played();
    first.tap("Start a company");
    let id = &sheet["sheet/".len()..];
    let routes = "characters table table/party table/explore dice library credits hacks/guide \
        spares/cairn adventures backup nowhere sheet/nobody";
    let own = [sheet.clone(), format!("edit/{id}"), format!("share/{sheet}")];
    for route in routes.split(' ').chain(own.iter().map(String::as_str)) {
        let mut phone = started(&first.disk, route);
        assert_eq!(phone.app.screen().page.title, "", "{route}");
        for part in awaited(&phone) {
            phone.receive(part);
        }
        assert_eq!(awaited(&phone), [], "{route}");
        assert_eq!(phone.text(), Phone::start(first.disk.clone(), 5, route).text(), "{route}");
    }
}

#[test]
fn a_question_that_was_left_is_kept_until_it_can_be_asked_again() {
    let (mut first, route) = played();
    first.app.store.set_local("real-dice", "on");
    first.tap("STR");
    let asked = first.app.screen().dialog;
    assert!(asked.is_some());
    let mut phone = started(&first.disk, &route);
    phone.receive(CITY);
    assert_eq!(awaited(&phone), [Part::Rest]);
    phone.receive(Part::Rest);
    assert_eq!(phone.app.screen().dialog, asked);
}

#[test]
fn a_live_sheet_takes_no_tap_until_the_table_could_hear_of_it() {
    let (mut first, route) = played();
    first.tap("Start a company");
    first.app.act(
        crate::app::verbs::Live::Connect {
            address: crate::rules::Given::now("wss://relay.example"),
        }
        .action(),
    );
    let mut phone = started(&first.disk, &route);
    phone.receive(CITY);
    assert_eq!((awaited(&phone), phone.controls()), (vec![Part::Rest], vec![]));
}

#[test]
fn a_tap_that_is_overtaken_while_it_waits_is_said_to_be_dropped() {
    let (first, route) = played();
    let mut phone = started(&first.disk, &route);
    phone.receive(CITY);
    let is_said =
        |phone: &Phone| format!("{:?}", phone.app.screen().notices).contains("not carried out");
    phone.tap("Undo");
    phone.tap("STR");
    phone.receive(Part::Rest);
    assert!(is_said(&phone) && sheets(&phone) == 1);
    phone.tap("STR");
    assert!(!is_said(&phone));
}

#[test]
fn the_list_of_games_stays_up_while_one_of_them_is_fetched() {
    let mut phone = started(&MemoryDisk::default(), "");
    let before = phone.app.screen();
    phone.tap("More ways to start: Cairn");
    let shown = phone.app.screen().after(&before);
    assert_eq!((&shown.page, shown.notices.len()), (&before.page, 1));
    phone.go("dice");
    let shown = phone.app.screen().after(&shown);
    assert_eq!((shown.page.title.as_str(), shown.page.place), ("", crate::app::Place::Dice));
}
