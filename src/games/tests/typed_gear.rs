//! Gear as players type it, and numbers that they overrule.

use super::player::Player;
use crate::games::black_sword::tests::barbarian;
use crate::games::open::tests::roll_under::adventurer;
use crate::rules::Item;

fn overrule(player: &mut Player, name: &str, value: i64) {
    player.play(&player.table.by(&player.id, "edit.overrule").with(name).with(value), "");
}

#[test]
fn a_name_makes_a_weapon_only_as_a_whole() {
    let lines = [
        ("Elbow guard", false, false),
        ("Gosling", false, false),
        ("Rainbow", false, false),
        ("Wand (Ud6. Use: 2d6 damage)", false, false),
        ("Opal (worth d6 gp)", false, false),
        ("Flail", true, false),
        ("Rapier", true, false),
        ("LONG-SWORDS", true, false),
        ("Khopesh (d8)", true, false),
        ("Short bow", true, true),
        ("Sling", true, true),
    ];
    for table in [adventurer("Warrior").table, barbarian().table] {
        for (line, weapon, ranged) in lines {
            let plays = table.game.plays(&table.rules().typed(line, ""), table.rules());
            assert_eq!((plays.weapon, plays.ranged), (weapon, ranged), "{line}");
        }
    }
}

#[test]
fn typed_armour_and_torches_play_as_the_shops() {
    let mut player = adventurer("Cleric");
    for line in ["chainmail", "Spiked shield (3 AP)", "Torches"] {
        player.carry(line);
    }
    assert!(player.score("AP") == 9 && !player.text().contains("not for your class"));
    assert_eq!(player.verdict("Ud6: Torches", "2"), "Ud4");
    player.carry("Plate +1");
    assert_eq!(player.score("AP"), 19);
    let mut wanderer = barbarian();
    wanderer.carry("Light armour");
    assert_eq!(wanderer.verdict("Dodge", "15, 5"), "4 HP lost");
}

#[test]
fn a_magic_bonus_counts_however_it_is_written_and_a_class_knows_its_kinds() {
    for line in ["Longsword +1", "+1 scimitar", "Elven sword (melee, +1)", "Magic sword (melee)"] {
        let mut player = adventurer("Thief");
        player.edit().replace_part("Weapon", Vec::new());
        player.carry(line);
        assert_eq!(player.verdict("Attack", "12, 3"), "4 damage", "{line}");
    }
}

#[test]
fn the_name_of_a_gift_is_the_gift() {
    let mut player = barbarian();
    player.carry("bloodlust");
    assert_eq!(player.hero().list("Gifts").len(), 1);
    assert_eq!(player.verdict("Attack: Warhammer", "5, 8"), "8 damage");
}

#[test]
fn a_potion_is_drunk_once_and_doses_can_be_topped_up() {
    for mut player in [adventurer("Warrior"), barbarian()] {
        player.set("HP", 1);
        player.carry("Healing potion");
        player.tap("Use: Healing potion", "0, 5");
        assert!(player.score("HP") == 6 && player.text().contains("Used up"));
        player.edit().items = vec![Item::new("Tonic (1 dose. Use: regain 1 HP)")];
        player.tap("Use: Tonic", "");
        assert!(player.text().contains("Used up"));
        player.play(&player.table.by(&player.id, "edit.left").with(0).with(2), "");
        player.tap("Use: Tonic", "");
        assert!(player.score("HP") == 8 && !player.text().contains("Used up"));
    }
}

#[test]
fn a_daily_limit_holds_in_any_letter_case_until_the_next_day() {
    for limit in ["once a day", "Once a day", "ONCE PER DAY", "1/day"] {
        for (mut player, rest) in
            [(adventurer("Thief"), "Rest all night"), (barbarian(), "Long rest")]
        {
            player.carry(&format!("Horn ({limit})"));
            player.tap("Use: Horn", "");
            assert!(player.text().contains("0 left"), "{limit}");
            player.tap(rest, "");
            assert!(player.text().contains("1 left"), "{limit}");
        }
    }
}

#[test]
fn dice_after_use_are_rolled() {
    let mut player = barbarian();
    player.carry("Lodestone (Use: points north for 2d6 hours)");
    assert!(player.tap("Use: Lodestone", "3, 4").working(false).contains("7."));
}

#[test]
fn overruled_armour_points_outlast_a_rest_until_they_are_released() {
    let mut player = adventurer("Warrior");
    player.carry("Leather");
    overrule(&mut player, "Max AP", 10);
    player.tap("Take damage", "7");
    player.tap("Rest an hour", "");
    assert!(player.score("AP") == 10 && player.text().contains("Max AP 10 [set by hand]"));
    player.tap("Max AP 10", "1");
    assert!(player.score("AP") == 4 && !player.text().contains("set by hand"));
}

#[test]
fn the_rules_use_every_overruled_number() {
    let mut cleric = adventurer("Cleric");
    for (name, value) in [("Max Level 1 slots", 2), ("Attacks", 2), ("Carrying limit", 30)] {
        overrule(&mut cleric, name, value);
    }
    assert!(cleric.score("Level 1 slots") == 2 && cleric.text().contains("Carrying 2 of 30"));
    assert_eq!(cleric.verdict("Attack: Mace", "5, 1, 5, 2"), "2 hits, 3 damage");
    let mut wanderer = barbarian();
    for (name, value) in [("Armour", 4), ("Weapon die", 10), ("Unarmed die", 8)] {
        overrule(&mut wanderer, name, value);
    }
    let verdicts =
        [("Dodge", "15, 5"), ("Attack: Warhammer", "5, 10"), ("Attack: Unarmed", "5, 8")];
    assert_eq!(
        verdicts.map(|(name, dice)| wanderer.verdict(name, dice)),
        ["1 HP lost", "10 damage", "8 damage"]
    );
}
