//! What any game can do, done with a user's hack.

use super::*;

/// A phone with the d20 template and a character of it, and the hack's id.
fn playing() -> (Phone, String) {
    let mut phone = writing(TEMPLATES[1].1);
    let id = phone.route().strip_prefix("hacks/edit/").unwrap().to_owned();
    phone.tap("Roll a character");
    (phone, id)
}

#[test]
fn a_hacks_rules_are_searched_and_its_tables_rolled() {
    let (mut phone, id) = playing();
    phone.go(&format!("rules/{id}"));
    phone.fill("Search the rules", "scars");
    assert!(!phone.text().contains("Scars"), "{}", phone.text());
    phone.fill("Search the rules", "TREACLE");
    phone.tap("Names");
    phone.tap("Roll Names");
    let result = phone.result();
    let (roll, name) = result.rsplit_once(" · ").unwrap();
    assert!(roll.contains("d8") && TEMPLATES[1].1.contains(name), "{result}");
}

#[test]
fn a_hacks_spares_are_printed_with_their_tracks_and_rolls() {
    let (mut phone, id) = playing();
    phone.go(&format!("spares/{id}"));
    phone.tap("Roll");
    for part in ["Renown 0/9", "Smell trouble"] {
        assert_eq!(phone.text().matches(part).count(), 6, "{}", phone.text());
    }
    phone.tap("Print");
    assert!(matches!(phone.app.effects.last(), Some(Effect::Print)));
}

#[test]
fn a_backup_brings_a_hack_its_campaign_and_its_character_to_another_phone() {
    let (mut phone, id) = playing();
    let sheet = phone.route().to_owned();
    phone.tap("Start a watch");
    phone.go(&sheet);
    let before = phone.text();
    phone.go("backup");
    phone.tap("Save a backup");

    let mut other = Phone::new(2);
    other.app.act(Action::new("share.open").with("backup.json").with(phone.sent()));
    other.tap("Restore");
    other.go(&sheet);
    assert_eq!(other.text(), before);
    let campaign = other.app.sheet(&sheet["sheet/".len()..]).unwrap().campaign;
    assert_eq!(other.app.campaign(&campaign).unwrap().game, id);
}

#[test]
fn an_invited_player_gets_the_hack_and_rolls_in_the_campaign() {
    let (mut referee, id) = playing();
    referee.app.act(Action::new("campaign.new").with(&id));
    let campaign = referee.app.current_campaign().unwrap().id;
    referee.go(&format!("share/campaign/{campaign}"));
    referee.tap("Copy link");

    let mut player = Phone::new(2);
    player.go(referee.sent().split_once("#/").unwrap().1);
    player.tap("Join and roll");
    assert!(player.text().contains("Renown 0/9"), "{}", player.text());
    let sheet = player.app.sheet(&player.route()["sheet/".len()..]);
    assert_eq!(sheet.unwrap().campaign, campaign);
}
