//! Lackeys, captains and companies, and renaming them.

use super::{named, sander};
use crate::app::testing::Phone;
use crate::rules::{Action, Kind, Sheet};
use crate::save::Body;

/// Empties the name and types another, a letter at a time.
fn rename(phone: &mut Phone, sheet: &Sheet, name: &str) {
    phone.go(&format!("edit/{}", sheet.id));
    (0..=name.len()).for_each(|typed| phone.fill("Name", &name[..typed]));
    phone.tap("Done");
}

fn with_lackey() -> (Phone, Sheet) {
    let mut phone = sander();
    phone.tap("Roll a Lackey");
    let lackey = phone.app.page_stage().scene.sheets[0].clone();
    assert_eq!(lackey.fact("Serves"), "Sander van Okker");
    (phone, lackey)
}

#[test]
fn a_lackey_with_no_company_is_linked_inherits_and_joins_a_new_one() {
    let (mut phone, lackey) = with_lackey();
    for name in ["Lantern", &format!("Give to {}", lackey.name), &lackey.name] {
        phone.tap(name);
    }
    assert!(phone.text().contains("- Lantern"));
    phone.tap("Sander");
    phone.tap("Start a company");
    assert_eq!(phone.app.page_stage().scene.party().len(), 2);
}

#[test]
fn a_new_name_reaches_serves_and_captain_even_in_a_save_with_no_ties() {
    let (mut phone, lackey) = with_lackey();
    for sheet in [named(&phone, "Sander"), lackey.clone()] {
        phone.app.save("an old save", Body::Sheet(Sheet { ties: Vec::new(), ..sheet }));
    }
    let master = named(&phone, "Sander");
    rename(&mut phone, &master, "Odo");
    assert_eq!(phone.app.sheet(&lackey.id).unwrap().fact("Serves"), "Odo");
    assert!(phone.controls().contains(&lackey.name));
    phone.tap("Start a company");
    rename(&mut phone, &master, "Ulrike");
    let scene = phone.app.page_stage().scene;
    assert_eq!(scene.group().unwrap().fact("Captain"), "Ulrike");
    assert_eq!(scene.sheet(&lackey.id).unwrap().fact("Serves"), "Ulrike");
}

#[test]
fn typing_through_the_captains_name_does_not_make_a_lackey_captain() {
    let (mut phone, lackey) = with_lackey();
    phone.tap("Start a company");
    rename(&mut phone, &lackey, "Sander van Okker II");
    assert_eq!(phone.app.page_stage().scene.group().unwrap().fact("Captain"), "Sander van Okker");
}

#[test]
fn a_renamed_captain_keeps_the_helm() {
    let mut phone = Phone::start(Default::default(), 1, "new/roll-under-hack");
    let hero = named(&phone, "");
    phone.go("tool/travellers-tales/journeys");
    phone.tap("1 mast");
    phone.fill("Captain", &hero.name);
    rename(&mut phone, &hero, "Ysolde");
    let ships = phone.app.stage_of_sheet(&Sheet::new("travellers-tales", Kind::Ship)).scene;
    let ship = ships.all(Kind::Ship)[0];
    assert_eq!(ship.fact("Captain"), "Ysolde");
    assert!(ship.refers_to("Captain", &hero));
}

#[test]
fn a_campaign_follows_its_companys_name_until_it_has_its_own() {
    let mut phone = sander();
    phone.tap("Start a company");
    let group = named(&phone, "The ");
    rename(&mut phone, &group, "The Rats");
    phone.go("characters");
    assert!(phone.text().contains("The Rats") && !phone.text().contains(&group.name));
    phone.go(&format!("edit/{}", group.id));
    phone.tap("Reroll Name");
    let name = phone.app.sheet(&group.id).unwrap().name;
    assert!(name != "The Rats" && phone.app.current_campaign().unwrap().name == name);
    phone.app.act(Action::new("campaign.name").with("Tuesdays"));
    rename(&mut phone, &group, "The Mice");
    assert_eq!(phone.app.current_campaign().unwrap().name, "Tuesdays");
}

#[test]
fn money_is_given_in_any_coin() {
    let (mut phone, lackey) = with_lackey();
    phone.app.act(Action::by(&named(&phone, "Sander"), "edit.score").with("Pennies").with(520));
    for (typed, told) in [
        ("3gc", "has 2gc 3s 4p, and cannot give 3gc."),
        ("1gc", "1gc 3s 4p left."),
        ("1gc 3s", "has 4p left."),
        ("3p", "has 1p left."),
    ] {
        phone.tap("Give Pennies");
        phone.fill("Your words", typed);
        assert!(phone.result().ends_with(told), "{}", phone.result());
    }
    assert_eq!(phone.app.sheet(&lackey.id).unwrap().scores.get("Pennies"), 519);
}
