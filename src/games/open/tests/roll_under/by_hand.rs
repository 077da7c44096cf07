//! Sheets that are changed by hand.

use super::{Player, adventurer};

fn retype(player: &mut Player, class: &str) {
    for typed in (0..=class.len()).map(|end| &class[..end]) {
        player.play(&player.table.by(&player.id, "edit.fact").with("Class").with(typed), "");
    }
}

#[test]
fn a_retyped_class_swaps_its_talents_and_keeps_the_players_own() {
    let mut player = adventurer("Warrior");
    player.play(&player.table.by(&player.id, "edit.add-item").with("Talents").with("Juggler"), "");
    retype(&mut player, "Cleric");
    assert_eq!(player.names("Talents"), ["Juggler", "Banish", "Hardy"]);
    retype(&mut player, "magic-user");
    assert_eq!(player.names("Talents"), ["Juggler", "Warded"]);
    assert_eq!(player.names(""), ["Sword", "Spellbook"]);
    assert_eq!(player.score("Level 1 slots"), 1);
    assert!(!player.text().contains("is none of"));
}

#[test]
fn an_unknown_class_says_what_it_plays_as() {
    let mut player = adventurer("Thief");
    retype(&mut player, "Bard");
    assert!(player.text().contains("“Bard” is none of Warrior, Thief, Cleric, Conjurer"));
}
