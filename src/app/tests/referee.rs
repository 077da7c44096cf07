mod fights;

use super::{named, sander};
use crate::app::characters;
use crate::app::testing::Phone;
use crate::rules::{Action, Kind};
use std::collections::BTreeSet;

/// Sander's company, on the Fight tab.
fn company() -> Phone {
    let mut phone = sander();
    phone.tap("Start a company");
    phone.go("table");
    phone
}

fn add_foes(phone: &mut Phone, line: &str) {
    phone.tap("Add foes");
    phone.fill("Find a foe", line);
    phone.tap("Add as typed");
}

fn foes(phone: &Phone) -> Vec<String> {
    phone.app.page_stage().scene.all(Kind::Foe).iter().map(|foe| foe.name.clone()).collect()
}

#[test]
fn foes_come_in_numbered_groups_each_with_its_own_hp() {
    let mut phone = company();
    add_foes(&mut phone, "6 goblins: STR 8, d12 HP, knife (d6)");
    add_foes(&mut phone, "Goblin: 1HP");
    add_foes(&mut phone, "Ogre: STR 17, 9HP");
    assert_eq!(
        foes(&phone),
        [
            "Goblin 1", "Goblin 2", "Goblin 3", "Goblin 4", "Goblin 5", "Goblin 6", "Goblin 7",
            "Ogre"
        ]
    );
    let hp = |nth| named(&phone, &format!("Goblin {nth}")).scores.get("HP");
    assert!((2..=6).any(|nth| hp(nth) != hp(1)));
}

#[test]
fn a_number_and_a_listed_name_are_enough_to_add_foes() {
    let mut phone = company();
    add_foes(&mut phone, "2 cellar rats");
    assert_eq!(foes(&phone), ["Cellar rat 1", "Cellar rat 2"]);
    assert!(!named(&phone, "Cellar rat 2").fact("Behaviour").is_empty());
}

#[test]
fn a_stat_line_that_cannot_be_read_is_explained_and_stays_typed() {
    let mut phone = company();
    add_foes(&mut phone, "Ogre: big");
    assert!(phone.result().starts_with("A stat line needs HP"));
    assert_eq!(phone.app.draft("foe"), "Ogre: big");
}

#[test]
fn a_saved_foe_is_offered_in_another_campaign_of_the_game() {
    let mut phone = company();
    phone.tap("Add foes");
    phone.fill("Find a foe", "Ogre: STR 17, 9HP");
    phone.tap("Save for reuse");
    phone.go("campaigns");
    phone.tap("City of the Damned");
    phone.go("table");
    phone.tap("Ogre");
    assert_eq!(foes(&phone), ["Ogre"]);
}

#[test]
fn an_attack_writes_to_the_targets_sheet_and_the_marks_survive_a_reload() {
    let mut phone = company();
    phone.app.store.set_local("real-dice", "on");
    add_foes(&mut phone, "Ogre: STR 17, 9HP, club (d8)");
    phone.tap("Attacker: Ogre");
    phone.tap("Target: Sander");
    phone.reload();
    phone.tap("Club");
    phone.tap("5");
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 2);
    phone.tap("Undo");
    assert_eq!(named(&phone, "Sander").scores.get("HP"), 6);
}

#[test]
fn timers_tick_with_their_own_span_and_end_with_a_longer_one() {
    let mut phone = company();
    add_foes(&mut phone, "Rat: 1HP");
    for timer in ["Fire: 3 rounds", "Torch 2 Turns", "Fever 1 day"] {
        phone.fill("Add a timer", timer);
    }
    let left = |phone: &Phone| {
        phone.app.page_stage().scene.timers.iter().map(|timer| timer.left).collect::<Vec<_>>()
    };
    phone.tap("Next round");
    assert_eq!(left(&phone), [2, 2, 1]);
    phone.tap("A turn passes");
    assert_eq!(left(&phone), [1, 1]);
    assert!(phone.result().contains("Fire: time is up."));
    phone.fill("Add a timer", "Torch");
    assert!(phone.result().starts_with("End a timer with its length"));
}

#[test]
fn ending_a_fight_clears_its_foes_and_can_be_undone() {
    let mut phone = company();
    add_foes(&mut phone, "2 rats: 1HP");
    phone.tap("End the fight");
    assert_eq!((foes(&phone).len(), phone.app.store.keys("sheet:").len()), (0, 2));
    phone.tap("Undo");
    assert_eq!(foes(&phone), ["Rat 1", "Rat 2"]);
}

#[test]
fn an_item_keeps_its_state_in_the_stash_and_coins_change_hands() {
    let mut phone = company();
    phone.app.store.set_local("real-dice", "on");
    phone.tap("Sander");
    phone.fill("Add an item", "Pistol (d6, misfires on a 1)");
    for name in ["Attack with Pistol", "1", "Pistol", "Give to", "Give Pennies"] {
        phone.tap(name);
    }
    phone.fill("Your words", "1");
    let group = phone.app.page_stage().scene.group().unwrap().clone();
    assert!(group.items.last().unwrap().marks.has("Misfired"));
    assert_eq!(
        (group.scores.get("Pennies"), named(&phone, "Sander").scores.get("Pennies")),
        (1, 0)
    );
}

#[test]
fn sheets_obey_the_campaigns_options_and_the_defaults_once_they_leave() {
    let mut phone = company();
    phone.tap("Setup");
    phone.fill("A buckler adds", "on");
    let id = named(&phone, "Sander").id;
    phone.go(&format!("sheet/{id}"));
    assert!(phone.app.page_stage().rules().on("buckler-adds"));
    phone.tap("Edit");
    phone.tap("None");
    assert!(!phone.app.page_stage().rules().on("buckler-adds"));
}

#[test]
fn the_exported_log_is_escaped_and_leaves_secrets_out_unless_asked() {
    let mut phone = company();
    let id = phone.app.current_campaign().unwrap().id;
    phone.app.log(&id, "A new Mission.", "Steal the bell.");
    phone.tap("Log");
    phone.fill("Add a note", "<b>*Þóra*");
    phone.tap("Copy");
    assert!(
        phone.sent().ends_with("- A new Mission.\n- Note: \\<b\\>\\*Þóra\\*\n"),
        "{}",
        phone.sent()
    );
    phone.fill("Include secrets", "on");
    phone.tap("Save as Markdown");
    assert!(phone.sent().contains("  - Secret: Steal the bell.\n"));
}

#[test]
fn search_forgives_case_and_accents_and_a_table_rolls_where_it_is_read() {
    let mut phone = company();
    phone.tap("Rules");
    phone.fill("Search the rules", "BLÚNDERBUSS");
    phone.tap("Weapon");
    phone.tap("Roll Weapon");
    assert!(phone.result().starts_with("Weapon · Weapon d12 = "), "{}", phone.result());
    assert!(phone.app.screen().result_in_dialog);
}

#[test]
fn a_deleted_campaign_comes_back_from_the_bin_with_its_group_and_party() {
    let mut phone = company();
    let before = phone.app.page_stage().scene.sheets;
    phone.tap("Setup");
    phone.tap("Delete the campaign");
    assert_eq!(phone.app.store.keys("sheet:").len(), 1);
    phone.go("bin");
    phone.tap("Restore");
    phone.go("table");
    assert_eq!(phone.app.page_stage().scene.sheets, before);
}

#[test]
fn a_campaigns_copy_of_a_table_can_call_another_of_the_users() {
    use crate::save::{Body, Writing};
    let mut phone = company();
    let mut campaign = phone.app.current_campaign().unwrap();
    let tables = [("Weapon", super::CITY, "[[Cutlery]] (d6)"), ("Cutlery", "", "Spoon")];
    for (name, game, row) in tables {
        let text = format!("## {name} (d6)\n1-6. {row}");
        let writing = Writing {
            id: name.into(),
            name: name.into(),
            game: game.into(),
            text,
            ..Writing::default()
        };
        phone.app.save("a table", Body::Writing(writing));
    }
    campaign.tables.push("Weapon".into());
    phone.app.save("using it", Body::Campaign(campaign));
    phone.tap("Party");
    phone.tap("Roll a new mercenary");
    phone.tap("Open their sheet");
    assert!(phone.text().contains("- Spoon: d6"), "{}", phone.text());
}

#[test]
fn a_rival_is_not_of_the_party_and_outlives_a_fight() {
    let mut phone = company();
    phone.tap("Party");
    phone.tap("Rival");
    phone.go("table");
    add_foes(&mut phone, "Rat: 1HP");
    phone.tap("End the fight");
    let scene = phone.app.page_stage().scene;
    assert_eq!((scene.party().len(), scene.all(Kind::Character).len()), (1, 2));
}

#[test]
fn a_timer_may_edit_a_sheet_but_never_passes_time() {
    use crate::rules::{Action, Timer};
    let mut phone = company();
    let mut campaign = phone.app.current_campaign().unwrap();
    let tire = Action::by(&named(&phone, "Sander"), "edit.add-condition").with("Tired");
    for then in [Action::new("referee.pass").with(0), tire] {
        campaign.timers.push(Timer { then: Some(then), ..Timer::default() });
    }
    phone.app.save("timers", crate::save::Body::Campaign(campaign));
    phone.tap("A turn passes");
    assert!(named(&phone, "Sander").is("Tired"));
    assert_eq!(phone.app.page_stage().scene.round, 0);
}

#[test]
fn a_party_is_rolled_in_a_tap_each_and_rests_in_one() {
    for (game, rest) in [
        ("city-of-the-damned", "Short Rest"),
        ("black-sword-hack", "Long rest"),
        ("roll-under-hack", "Rest an hour"),
        ("bx-house-rules", "Rest a day"),
    ] {
        let mut phone = Phone::new(1);
        phone.app.act(crate::rules::Action::new("campaign.new").with(game));
        (0..3).for_each(|_| phone.tap("Roll a new"));
        phone.tap("Fight");
        let party = |phone: &Phone| -> Vec<crate::rules::Sheet> {
            phone.app.page_stage().scene.party().into_iter().cloned().collect()
        };
        for (place, mut sheet) in party(&phone).into_iter().enumerate() {
            sheet.scores.fill("HP", 9);
            sheet.scores.set("HP", 1);
            sheet.set_condition("Dead", place == 0);
            phone.app.save("a wound", crate::save::Body::Sheet(sheet));
        }
        phone.tap(rest);
        assert_eq!(party(&phone).len(), 3);
        for sheet in party(&phone) {
            assert_eq!(sheet.scores.get("HP") == 1, sheet.is("Dead"), "{game}");
            let named = phone.result().matches(&format!("{}: ", sheet.name)).count();
            assert_eq!(named, usize::from(!sheet.is("Dead")), "{}", phone.result());
        }
    }
}

#[test]
fn every_game_rolls_a_name_for_its_campaign() {
    for game in Phone::new(0).app.games() {
        let (mut phone, card) = (Phone::new(1), game.card());
        phone.app.act(crate::rules::Action::new("campaign.new").with(card.id));
        let name = phone.app.current_campaign().unwrap().name;
        assert_ne!(name, format!("The {}", card.group.to_lowercase()));
    }
}

#[test]
fn no_two_of_a_party_are_rolled_the_same_name() {
    for game in ["outlaw-merchant-2e", "black-sword-hack", "bx-house-rules"] {
        let mut phone = Phone::new(1);
        phone.app.act(Action::new("campaign.new").with(game));
        let campaign = phone.app.current_campaign().unwrap().id;
        for _ in 0..16 {
            phone.app.act(characters::new(game, "", &campaign).with("stay"));
        }
        let scene = phone.app.page_stage().scene;
        let names: BTreeSet<&str> = scene.party().iter().map(|sheet| sheet.name.as_str()).collect();
        assert_eq!(names.len(), 16, "{game}");
    }
}
