use crate::app::testing::Phone;
use crate::app::{Exploring, characters};
use crate::content::adventure::Adventure;
use crate::games::adventures::SHIPPED;
use crate::mechanics::testing::flatten;
use crate::rules::widget::{Chart, Piece};
use crate::rules::{Action, Kind, Verb};
use crate::save::Shelf;
use crate::save::tests::{mutate, seeded};

const BX: &str = "bx-house-rules";
const CRYPT: &str = "# The <b>Crypt\nCheck: every 2 turns on Callers\n\n## Callers (d2)\n1. 3 skeletons, rattling\n2. Three skeletons, rattling\n\n\
    ## 1. Stair\nA door leads to 2.\n\n## 2. Hall (the host is a ghoul)\n2 bog wights guard 90 gp.\n\nExits: 1, 3 (secret)\n\n\
    ## 3. Vault\nThe duke is buried here.\n\n## Monsters\n### Bog wight\nHD 1, AC 5, claw (d4)\n";

fn referee(seed: u64, game: &str) -> Phone {
    let mut phone = Phone::new(seed);
    phone.app.act(Action::new("campaign.new").with(game));
    phone.app.act(characters::new(game, "", &phone.app.store.local("campaign")));
    phone.go("table/explore");
    phone
}

fn running(text: &str) -> Phone {
    let mut phone = referee(1, BX);
    phone.tap("Add your own");
    phone.fill("Paste an adventure", text);
    phone.tap("Add it");
    phone.tap("Run it");
    phone
}

fn chart(phone: &Phone) -> Box<Chart> {
    let widgets = phone.widgets();
    let chart = flatten(&widgets).into_iter().find_map(|widget| match widget.piece() {
        Piece::Map(chart) => Some(chart.clone()),
        _ => None,
    });
    chart.expect("no map")
}

fn foes(phone: &Phone) -> Vec<String> {
    phone.app.page_stage().scene.all(Kind::Foe).iter().map(|foe| foe.name.clone()).collect()
}

fn tap_on_map(phone: &mut Phone, key: &str) {
    let (_, x, y) = chart(phone).keys.iter().find(|(own, ..)| own == key).unwrap().clone();
    phone.app.act(Exploring::TapMap { x: i64::from(x) + 9, y: y.into() }.action());
}

#[test]
fn the_campaign_remembers_the_place_its_notes_and_what_was_taken() {
    let mut phone = running(CRYPT);
    tap_on_map(&mut phone, "2");
    phone.fill("Your notes on this place", "Door wedged");
    phone.tap("Stash 90 gp");
    phone.tap("Put it away");
    phone.tap("The <b>Crypt");
    phone.reload();
    let visit = phone.app.current_campaign().unwrap().expedition.visits.remove(0);
    assert_eq!(visit.notes, [("2".to_owned(), "Door wedged".to_owned())]);
    assert!(phone.controls().contains(&"Restock 90 gp".to_owned()));
}

#[test]
fn the_players_map_has_only_what_they_have_seen_and_no_secret_door() {
    let mut phone = running(CRYPT);
    for place in ["Start at 1", "Go to 2", "Go to 3", "Only looking"] {
        phone.tap(place);
    }
    assert!(chart(&phone).layers.iter().any(|(paint, _)| paint.contains("secret")));
    phone.tap("Players' map");
    let chart = chart(&phone);
    assert_eq!(chart.keys.iter().map(|(key, ..)| key).collect::<Vec<_>>(), ["1", "2"]);
    assert!(
        chart.here.is_none() && chart.layers.iter().all(|(paint, _)| !paint.contains("secret"))
    );
    assert!(!phone.text().contains("duke"));
    phone.go("table/log");
    phone.tap("Copy a recap");
    assert!(phone.sent().ends_with("Places: Stair; Hall."), "{}", phone.sent());
}

#[test]
fn a_keyed_foe_from_the_appendix_and_a_rolled_one_each_join_the_fight_in_one_tap() {
    let mut phone = running(CRYPT);
    tap_on_map(&mut phone, "2");
    phone.tap("Meet 2 × Bog wight");
    assert_eq!(
        (phone.route(), foes(&phone)),
        ("table", vec!["Bog wight 1".into(), "Bog wight 2".into()])
    );
    phone.tap("A turn passes");
    phone.tap("A turn passes");
    assert!(phone.result().ends_with("skeletons, rattling"), "{}", phone.result());
    phone.tap("Meet 3 × Skeleton");
    assert_eq!(foes(&phone).len(), 5);
}

#[test]
fn a_turn_with_all_that_it_brings_is_one_step_of_undo() {
    let mut phone = running(CRYPT);
    let before = (phone.app.page_stage().scene, phone.app.current_campaign());
    phone.tap("A day passes");
    assert_ne!(phone.app.page_stage().scene.sheets, before.0.sheets);
    phone.tap("Undo");
    assert_eq!((phone.app.page_stage().scene, phone.app.current_campaign()), before);
}

#[test]
fn a_table_of_the_users_is_pinned_or_checked_and_its_foes_come_from_any_page() {
    let mut phone = referee(1, BX);
    phone.go("tables/add");
    phone.fill("Paste or type here", "## Road (d2)\n1-2. Three wolves\n");
    phone.tap("Save");
    let id = phone.app.writings(Shelf::Table).remove(0).id;
    phone.go(&format!("tables/{id}"));
    phone.tap("Roll");
    phone.tap("Meet 3 × Wolf");
    phone.go("table/explore");
    phone.tap("Pin a table");
    phone.fill("Pin a table", "Road");
    phone.tap("Roll Road");
    phone.tap("Meet 3 × Wolf");
    assert_eq!(foes(&phone).len(), 6);
    phone.go("table/explore");
    phone.tap("Unpin Road");
    phone.fill("Add a check", "every turn on road");
    phone.tap("A turn passes");
    assert!(phone.result().contains("Three wolves"), "{}", phone.result());
}

#[test]
fn a_recap_tells_one_sessions_places_loot_deaths_and_notes_and_nothing_undone_or_secret() {
    let mut phone = running(CRYPT);
    phone.tap("Start at 1");
    phone.app.device.now += 7 * 86_400;
    for tap in ["Go to 2", "Stash 90 gp", "Go to 3", "Undo"] {
        phone.tap(tap);
    }
    let (stage, id) = (phone.app.page_stage(), phone.app.store.local("campaign"));
    let hero = stage.scene.party()[0];
    phone.app.act(Action::by(hero, "edit.score").with("HP").with(-20));
    phone.app.log(&id, "A new Mission.", "Steal the bell.");
    phone.go("table/log");
    phone.fill("Add a note", "The bell is cracked");
    assert!(phone.text().contains("15 January 2027"), "{}", phone.text());
    phone.tap("Copy a recap: 22 January 2027");
    let told =
        format!("Places: Hall.\nLoot: 90 gp.\nDeaths: {}.\n- The bell is cracked", hero.name);
    assert_eq!(phone.sent(), format!("{}, 22 January 2027\n{told}", stage.campaign.name));
    phone.fill("Show", "Places");
    phone.fill("Find", "STAIR");
    assert!(
        phone.text().ends_with("15 January 2027\nThe party goes to 1 Stair."),
        "{}",
        phone.text()
    );
}

#[test]
fn an_adventure_travels_by_link_and_never_with_the_table() {
    let mut phone = running(CRYPT);
    tap_on_map(&mut phone, "3");
    phone.fill("Your notes on this place", "hidden duke");
    phone.go(&format!("share/party/{}", phone.app.store.local("campaign")));
    phone.tap("Save as a file");
    assert!(!phone.sent().contains("duke") && !phone.sent().contains("expedition"));
    let id = phone.app.writings(Shelf::Adventure).remove(0).id;
    phone.go(&format!("share/adventure/{id}"));
    phone.tap("Copy link");
    let mut friend = Phone::new(2);
    friend.go(phone.sent().split_once("#/").unwrap().1);
    assert!(friend.text().contains("3 places, 1 table, no problems"), "{}", friend.text());
    friend.tap("Keep this adventure");
    assert_eq!(friend.app.writing(Shelf::Adventure, &id).unwrap().text, CRYPT);
}

/// Goes to every place, and takes up every find there.
fn play_through(phone: &mut Phone) -> usize {
    let id = phone.app.current_campaign().unwrap().expedition.adventure;
    let (text, mut finds) = (phone.app.adventure_text(&id).unwrap(), 0);
    let adventure = Adventure::read(&text).unwrap();
    assert_eq!(adventure.problems, [], "{text}");
    for place in &adventure.places {
        phone.app.act(Exploring::Go { key: place.key.clone() }.action());
        let controls = phone.controls();
        assert!(!controls.iter().any(|name| name.starts_with("Give stats")), "{}", phone.text());
        for name in
            controls.iter().filter(|name| name.starts_with("Meet ") || name.starts_with("Stash "))
        {
            phone.tap(name);
            assert!(
                !phone.app.has_refused() && phone.app.screen().dialog.is_none(),
                "{name}: {}",
                phone.result()
            );
            phone.go("table/explore");
            finds += 1;
        }
    }
    finds
}

#[test]
fn the_adventures_that_ship_start_their_own_campaign_and_all_that_they_key_plays() {
    for shipped in SHIPPED {
        let mut phone = Phone::start(Default::default(), 1, &format!("adventures/{}", shipped.id));
        phone.tap("Run it");
        assert_eq!(
            (phone.route(), &*phone.app.current_campaign().unwrap().game),
            ("table/explore", shipped.game)
        );
        assert!(
            play_through(&mut phone)
                >= shipped.text.words().matches("- Foes:").count()
                    + shipped.text.words().matches("- Treasure:").count()
        );
    }
}

#[test]
fn a_rolled_dungeon_is_stocked_and_connected_in_every_game() {
    for (seed, game) in (0..).zip(Phone::new(0).app.games()) {
        let mut phone = referee(seed, game.card().id);
        phone.tap("Roll a dungeon");
        assert_eq!(chart(&phone).keys.len(), 10, "{}", game.card().id);
        assert!(play_through(&mut phone) >= 2);
    }
}

#[test]
fn a_mutated_adventure_is_played_without_a_panic() {
    let time = |phone: &Phone| {
        let expedition = phone.app.current_campaign().unwrap().expedition;
        (expedition.day, expedition.turn)
    };
    seeded(40, |random| {
        let mut phone = running(CRYPT);
        let id = phone.app.writings(Shelf::Adventure).remove(0).id;
        let text = (0..3).fold(CRYPT.to_owned(), |text, _| mutate(random, &text));
        phone.app.act(Action::new("adventures.type").with(&id).with(&text));
        let before = time(&phone);
        for key in ["1", "2"] {
            phone.app.act(Exploring::Go { key: key.into() }.action());
            phone.tap("A turn passes");
        }
        assert!(time(&phone) > before, "{} in {text}", phone.result());
    });
}

#[test]
fn an_opening_leaves_out_the_settings_that_are_obeyed_and_shows_any_that_is_not() {
    let opening = |start| {
        let lines = format!("Game: {BX}\nStart: {start}\nLevels: 1 to 3\nCheck:");
        running(&CRYPT.replace("Check:", &lines)).text()
    };
    let text = opening("2");
    assert!(text.contains("Levels: 1 to 3"), "{text}");
    assert!(!["Game:", "Start:", "Check:"].iter().any(|label| text.contains(label)), "{text}");
    assert!(opening("9").contains("Start: 9"));
}

#[test]
fn a_character_with_no_campaign_lights_a_torch_and_burns_it_down_on_their_own_sheet() {
    let mut phone = Phone::new(1);
    phone.go("new/knave");
    let mut hero = phone.app.sheet(&phone.app.store.local("sheet")).unwrap();
    hero.items = vec![crate::rules::Item::new("2 torches")];
    phone.app.save("packing", crate::save::Body::Sheet(hero));
    assert!(!phone.controls().iter().any(|name| name.starts_with("Use: ")));
    phone.tap("Light: 2 torches");
    let sheet = phone.route().to_owned();
    phone.go("backup");
    assert!(!phone.text().contains("1 campaign"), "{}", phone.text());
    phone.go(&sheet);
    phone.step("turns", -6);
    assert!(phone.result().contains(", the last."), "{}", phone.result());
    phone.step("turns", -6);
    assert!(phone.result().contains("has no more Torch"), "{}", phone.result());
    assert!(!phone.controls().iter().any(|name| name.starts_with("Light:")));
}

#[test]
fn a_light_is_put_out_from_its_row_and_the_others_burn_on() {
    let mut phone = referee(1, "cairn");
    phone.app.act(characters::new("cairn", "", &phone.app.store.local("campaign")));
    let party = phone.app.current_campaign().unwrap().members;
    let heroes = party.iter().filter_map(|id| phone.app.sheet(id));
    let heroes: Vec<_> = heroes.filter(|sheet| sheet.kind == Kind::Character).collect();
    for (mut hero, line) in heroes.into_iter().zip(["2 oil flasks", "Torch (1 use)"]) {
        hero.items = vec![crate::rules::Item::new(line)];
        phone.app.save("packing", crate::save::Body::Sheet(hero.clone()));
        phone.go(&format!("sheet/{}", hero.id));
        phone.tap("Light: ");
        assert!(!phone.controls().iter().any(|name| name.starts_with("Light: ")));
        assert!(phone.text().contains("Alight"), "{}", phone.text());
    }
    phone.tap("Put out: Torch");
    let timers = phone.app.current_campaign().unwrap().timers;
    assert_eq!(timers.iter().map(|timer| timer.left).collect::<Vec<_>>(), [24]);
}

#[test]
fn a_place_offers_the_way_back_to_one_that_led_there() {
    let mut phone = running("## 1. Stair\nA door leads to 2.\n## 2. Pantry\n## 3. Loft\nExits: 2");
    phone.tap("Start at 1");
    phone.tap("Go to 2 Pantry");
    let ways = phone.controls().into_iter().filter(|name| name.starts_with("Go "));
    assert_eq!(ways.collect::<Vec<_>>(), ["Go back to 1 Stair"]);
}

#[test]
fn the_torch_that_is_lit_comes_from_the_row_that_was_tapped() {
    let mut phone = Phone::new(1);
    phone.go("new/cairn");
    let mut hero = phone.app.sheet(&phone.app.store.local("sheet")).unwrap();
    hero.items = ["Torch (1 use)", "3 torches"].map(crate::rules::Item::new).into();
    phone.app.save("packing", crate::save::Body::Sheet(hero));
    phone.tap("Light: 3 torches");
    assert!(phone.result().contains("Torch, 2 left."), "{}", phone.result());
}
