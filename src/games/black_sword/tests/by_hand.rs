//! Sheets that are changed by hand.

use super::barbarian;
use crate::rules::{Context, Dice};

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
    assert_eq!(player.names("Gifts"), ["Bloodlust", "Fortress of the mind"]);
    assert!(player.tap("New gift", "0").working(false).contains("only at levels 3, 5, 7 and 9"));
}
