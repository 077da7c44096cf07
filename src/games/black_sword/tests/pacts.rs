use super::rules::{barbarian, with};
use crate::games::tests::meanings::played;
use crate::rules::{Action, Item};

#[test]
fn a_demon_rolls_doom_bites_on_a_1_and_takes_revenge_when_doom_runs_out() {
    let mut player = with("Demons", "Sloth");
    assert!(!player.tap("Invoke: Sloth", "2, 1").working(false).contains("never wake"));
    let second = player.tap("Invoke: Sloth", "4, 1, 1, 6, 1, 2, 3");
    assert!(second.working(false).contains("never wake") && player.text().contains("Broken"));
    assert_eq!((second.verdict.as_str(), player.score("HP")), ("Mauled", 5));
}

#[test]
fn a_spirit_takes_no_revenge() {
    let mut player = with("Spirits", "Pain");
    player.set("Doom", 4);
    assert_eq!(
        (player.verdict("Call: Pain", "2, 1").as_str(), player.score("Doom")),
        ("It answers", 0)
    );
}

#[test]
fn a_spell_is_harder_the_second_time_and_barred_by_failure() {
    let mut player = with("Spells", "Steal life");
    let foe = player.table.foe("Thug: Level 1", "");
    player.set("HP", 2);
    player.tap("Cast: Steal life", "9, 0, 4");
    assert_eq!([player.score("HP"), player.hp_of(&foe)], [6, 1]);
    player.tap("Cast: Steal life", "9, 10");
    assert!(player.text().contains("Barred"));
    player.tap("Long rest", "");
    assert!(!player.text().contains("Barred"));
}

#[test]
fn a_fumbled_spell_tears_the_veil() {
    for (dice, shown) in [("1", "Barred"), ("2, 4", "HP 7/11"), ("4", "HP 10/10"), ("5", "INT 9")] {
        let mut player = with("Spells", "Murmurs");
        player.tap("Cast: Murmurs", &format!("20, 6, {dice}"));
        assert!(player.text().contains(shown), "{}", player.text());
    }
}

#[test]
fn learning_a_spell_takes_an_int_test() {
    let mut player = barbarian();
    for (dice, known) in [("0, 10", 0), ("0, 9", 1)] {
        player.tap("Learn a spell", dice);
        assert_eq!(player.hero().list("Spells").len(), known);
    }
}

#[test]
fn faerie_ties_draw_on_doom() {
    let mut elf = with("Faerie ties", "Elfin secret");
    elf.tap("Use: Elfin", "");
    elf.tap("Use: Elfin", "1");
    let mut barrow = with("Faerie ties", "Barrow wisdom");
    barrow.tap("Use: Barrow", "15");
    let mut great = with("Faerie ties", "Doomed to greatness");
    great.tap("Use: Doomed", "2");
    great.tap("Doom", "1, 2");
    great.tap("Long rest", "");
    assert_eq!([&elf, &barrow, &great].map(|player| player.score("Doom")), [4; 3]);
    great.tap("Long rest", "");
    assert_eq!(great.score("Doom"), 6);
}

#[test]
fn an_inventor_pays_points_and_coins_for_marvels() {
    let mut player = with("Civilised backgrounds", "Inventor");
    player.set("Coins", 200);
    player.learn("Marvels", "Firelance", "");
    player.tap("New week", "");
    assert_eq!([player.score("Invention points"), player.score("Coins")], [7, 140]);
    player.tap("Build a marvel", "4");
    assert_eq!([player.score("Invention points"), player.score("Coins")], [3, 60]);
    assert!(
        player.tap("Use: Bomb", "1, 7").working(false).contains("They take 7")
            && player.text().contains("Used up")
    );
    assert!(player.tap("Attack: Firelance", "5, 3").working(false).contains("ongoing"));
    player.tap("Ud6: Firelance", "1");
    player.learn("Gifts of Law", "Resourceful", "Gifts");
    player.tap("Use: Resourceful", "");
    assert_eq!(player.verdict("Ud6: Firelance", "6"), "Ud6");
}

#[test]
fn a_herbalist_brews_doses_that_run_out() {
    let mut player = with("Barbarian backgrounds", "Herbalist");
    player.set("HP", 1);
    player.tap("Use: Herbalist", "0, 2");
    player.tap("Use: Healing balm", "0, 3");
    player.tap("Use: Healing balm", "0, 1");
    assert!(player.score("HP") == 7 && player.text().contains("Used up"));
}

#[test]
fn a_runic_weapon_deals_an_attribute_and_may_kill_its_helpless_wielder() {
    let mut player = barbarian();
    player.tap("Runic weapon", "1, 4, 6, 6, 3");
    let foe = player.table.foe("Thug: Level 1", "");
    player.set("HP", 1);
    assert_eq!(player.attack(&[&foe], "Winter", "5, 4").lines[0].text, "10 damage.");
    assert_eq!(player.score("HP"), 5);
    assert!(player.tap("New session", "12").working(true).contains("will kill"));
    player.set("HP", 0);
    assert_eq!(player.verdict("Helpless", ""), "Ashkar is dead");
}

#[test]
fn on_a_1_fire_goes_out_and_greed_empties_the_purse() {
    for (dice, hp, wounds) in [("1", 5, 0), ("3, 0, 4", 1, 1)] {
        let mut player = with("Spirits", "Fire");
        let foe = player.table.foe("Thug: Level 1", "");
        player.tap("Call: Fire", dice);
        let burning = player.table.sheet(&foe).list("Ongoing damage").len();
        assert_eq!((player.hp_of(&foe), burning), (hp, wounds));
    }
    for (dice, coins) in [("3, 1, 1, 1, 1", 25), ("1, 1, 1, 1, 1, 2, 2, 2, 2", 17)] {
        let mut player = with("Demons", "Greed");
        player.tap("Invoke: Greed", dice);
        assert_eq!(player.score("Coins"), coins);
    }
}

#[test]
fn every_pact_and_spell_can_be_played_on_a_1() {
    for list in ["Demons", "Spirits", "Spells"] {
        for line in barbarian().rows(list) {
            let mut player = barbarian();
            player.edit().items.push(Item::new(&line).listed(list));
            let action = Action::by(player.hero(), "use").with("").with(0);
            let action = action.with(player.hero().items.len() - 1);
            let entry = played(&mut player.table, &action, 1);
            assert!(entry.working(false).contains(&Item::new(&line).detail()), "{entry}");
        }
    }
}

#[test]
fn a_test_that_an_item_asks_of_its_user_has_the_edge_that_they_pressed() {
    let mut player = barbarian();
    player.carry("Lockpick {save DEX; on pass: Coins + 5}");
    player.press("edge", "Advantage");
    player.tap("Use: Lockpick", "19, 2");
    assert_eq!(player.score("Coins"), 30);
}
