//! Sheets that are changed by hand.

use super::Player;
use super::classic::adventurer;
use super::sword::barbarian;
use crate::rules::{Context, Dice};

fn retype(player: &mut Player, class: &str) {
    for typed in (0..=class.len()).map(|end| &class[..end]) {
        player.play(&player.table.by(&player.id, "edit.fact").with("Class").with(typed), "");
    }
}

fn names(player: &Player, list: &str) -> Vec<String> {
    player.hero().list(list).iter().map(|(_, item)| item.name().to_owned()).collect()
}

#[test]
fn a_retyped_class_swaps_its_talents_and_keeps_the_players_own() {
    let mut player = adventurer("Warrior");
    player.play(&player.table.by(&player.id, "edit.add-item").with("Talents").with("Juggler"), "");
    retype(&mut player, "Cleric");
    assert_eq!(names(&player, "Talents"), ["Juggler", "Banish", "Hardy"]);
    retype(&mut player, "magic-user");
    assert_eq!(names(&player, "Talents"), ["Juggler", "Warded"]);
    assert_eq!(names(&player, ""), ["Sword", "Spellbook"]);
    assert_eq!(player.score("Level 1 slots"), 1);
    assert!(!player.text().contains("is none of"));
}

#[test]
fn an_unknown_class_says_what_it_plays_as() {
    let mut player = adventurer("Thief");
    retype(&mut player, "Bard");
    assert!(player.text().contains("“Bard” is none of Warrior, Thief, Cleric, Conjurer"));
}

#[test]
fn picking_a_background_asks_before_it_moves_a_score() {
    let scout = |answer: &str| {
        let player = barbarian();
        let (mut hero, answers) = (player.hero().clone(), vec!["4".to_owned(), answer.to_owned()]);
        hero.scores.fill("HP", 20);
        let mut ctx = Context::new(player.table.rules(), answers, Dice::Picked);
        player.table.game.roll_part(&mut hero, "Background 2", &mut ctx).unwrap();
        assert!(super::super::knows(&hero, "Scout", player.table.rules()));
        ["CON", "HP", "WIS"].map(|name| hero.scores.max(name))
    };
    assert_eq!([scout("0"), scout("1")], [[10, 19, 11], [11, 20, 10]]);
    let mut player = barbarian();
    let reroll = player.table.by(&player.id, "edit.reroll").with("Background 2");
    assert!(player.play(&reroll, "5").working(false).contains("WIS 10 to 11"));
}

#[test]
fn a_typed_level_offers_the_gifts_that_it_has_earned() {
    let mut player = barbarian();
    player.set("Level", 5);
    player.tap("Choose a gift", "6");
    player.tap("Choose a gift", "0");
    assert_eq!(names(&player, "Gifts"), ["Bloodlust", "Fortress of the mind"]);
    assert!(player.tap("New gift", "0").working(false).contains("only at levels 3, 5, 7 and 9"));
}
