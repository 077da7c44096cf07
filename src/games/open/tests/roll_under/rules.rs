use super::Player;
use crate::engine::Play;
use crate::rules::{Action, Game, Pause, Verb, kit};

fn referee(name: &str) -> Action {
    Play::Referee { name: name.to_owned() }.action()
}

/// Every stat 12, and these three dice for coins.
fn outfitted(class: &str, coins: &str) -> Player {
    let rest = match class {
        "Cleric" => "4, 1, 1, 1",
        "Conjurer" => "4, 1, 1, 4, 4, 4",
        _ => "6, 1",
    };
    Player::new(
        crate::games::open::ROLL_UNDER.hack(),
        class,
        &format!("1, {}{rest}, {coins}", "4, ".repeat(18)),
    )
}

/// With 120 coins in place of the kit.
pub fn adventurer(class: &str) -> Player {
    let mut player = outfitted(class, "4, 4, 4");
    player.edit().replace_part("Gear", Vec::new());
    player.set("Coins", 120);
    player
}

#[test]
fn each_class_spends_its_coins_on_a_kit() {
    let kits = [
        ("Warrior", "1, 1, 1", "Backpack, Wineskin, Rope", 14, 0),
        ("Warrior", "6, 6, 6", "Leather, Small shield, Backpack, Wineskin, Rope", 14, 6),
        (
            "Thief",
            "6, 6, 6",
            "Thieves' tools, Gambeson, Backpack, Bow, Quiver, Wineskin, Rope",
            29,
            2,
        ),
        ("Cleric", "4, 4, 4", "Holy symbol, Gambeson, Backpack, Wineskin, Holy water", 5, 2),
        (
            "Conjurer",
            "4, 4, 4",
            "Backpack, Wineskin, Common herbs, Lantern, Flask of oil, Pole",
            82,
            0,
        ),
    ];
    for (class, dice, gear, coins, armour) in kits {
        let player = outfitted(class, dice);
        assert_eq!(
            kit::part(player.hero(), "Gear").shown,
            format!("Torches, Flint and steel, Fresh rations, {gear}")
        );
        assert_eq!([player.score("Coins"), player.score("AP")], [coins, armour]);
    }
}

#[test]
fn a_new_conjurer_always_has_a_spell_for_the_first_slot() {
    let mut table = adventurer("Thief").table;
    for seed in 0..20 {
        let id = table.make_seeded("Conjurer", seed);
        let spells = table.sheet(&id).list("Spells");
        assert!(spells[0].1.line.contains("level 1"), "{}", spells[0].1.line);
    }
}

#[test]
fn a_kit_never_encumbers() {
    let script = format!("1, 1,1,1, {}6, 1, 6,6,6", "4, ".repeat(15));
    let player = Player::new(crate::games::open::ROLL_UNDER.hack(), "Warrior", &script);
    assert!(player.text().contains("Carrying 5 of 5"));
}

#[test]
fn a_glance_shows_armour_points_and_every_stat() {
    let mut player = outfitted("Warrior", "6, 6, 6");
    let orc = player.table.foe("Orc: HD 3, HP 9", "");
    let line = |id| player.table.game.glance(player.table.sheet(id), player.table.view()).line;
    assert_eq!(
        line(&player.id).replace('\u{a0}', " "),
        "AP 6\nSTR 12 DEX 12 CON 12 INT 12 WIS 12 CHA 12"
    );
    assert_eq!(line(&orc), "HD 3 · AP 2 · damage\u{a0}2d4");
}

#[test]
fn a_thiefs_choice_of_attack_does_not_pass_to_a_warrior() {
    let mut player = adventurer("Warrior");
    player.press("twist", "From behind");
    assert_eq!(player.verdict("Attack", "4, 3"), "3 damage");
}

#[test]
fn each_class_has_its_hp_damage_and_spells() {
    let classes =
        [("Warrior", 10, 8, 0), ("Thief", 10, 6, 0), ("Cleric", 8, 6, 1), ("Conjurer", 8, 4, 3)];
    for (class, hp, die, spells) in classes {
        let mut player = adventurer(class);
        assert_eq!(
            (player.score("HP"), player.score("Coins"), player.hero().list("Spells").len()),
            (hp, 120, spells)
        );
        assert!(
            player.table.attempt(&player.action("Attack"), &format!("11, {}", die + 1)).is_err()
        );
        assert_eq!(player.verdict("Attack", &format!("11, {die}")), format!("{die} damage"));
    }
    assert_eq!(adventurer("Conjurer").verdict("Attack: Unarmed", "5"), "1 damage");
}

#[test]
fn a_15_makes_the_next_stat_2d6_plus_2_and_the_best_stat_picks_the_class() {
    let player = Player::new(
        crate::games::open::ROLL_UNDER.hack(),
        "",
        "1, 2,2,2, 5,5,5, 6,6, 1,1,1, 1,1,1, 1,1,1, 6, 1, 1,1,1",
    );
    assert_eq!(
        (player.score("CON"), player.score("INT"), player.hero().fact("Class")),
        (14, 3, "Thief")
    );
}

#[test]
fn the_lists_are_whole() {
    let player = adventurer("Thief");
    let counts =
        |school| [1, 2, 3, 4, 5, 6, 7].map(|level| player.count(&format!("{school} {level}")));
    assert_eq!(
        [counts("Divine"), counts("Arcane")],
        [[5, 5, 6, 4, 6, 6, 7], [6, 5, 5, 6, 7, 5, 5]]
    );
    let lists = ["Out of Action", "Reactions", "Armour and shields", "Weapons", "Supplies", "Foes"];
    assert_eq!(lists.map(|name| player.count(name)), [6, 8, 6, 7, 20, 14]);
}

#[test]
fn the_reserved_names_appear_only_in_the_copyright_notice() {
    let game = crate::games::open::ROLL_UNDER.hack();
    let (rules, notice) =
        game.book().text.split_once("- Open Game License v 1.0 Copyright").unwrap();
    let reserved: Vec<_> = notice.split('"').skip(1).step_by(2).collect();
    assert_eq!(reserved.len(), 6);
    assert!(!reserved.iter().any(|name| rules.contains(name)));
    assert_eq!(game.book().document().section("Credits").unwrap().bullets().len(), 14);
}

#[test]
fn armour_points_soak_damage_until_an_hours_rest() {
    let mut player = adventurer("Warrior");
    player.buy("Leather", "");
    assert_eq!([player.score("Coins"), player.score("AP")], [20, 4]);
    assert_eq!(player.verdict("Defend melee", "12, 3"), "0 HP lost");
    assert_eq!(player.verdict("Defend ranged", "20, 3"), "5 HP lost");
    player.carry("Gambeson (2 AP)");
    player.carry("Small shield (2 AP, magic)");
    assert_eq!([player.score("AP"), player.hero().scores.max("AP")], [4, 8]);
    player.tap("Rest an hour", "2");
    player.tap("Rest an hour", "");
    assert_eq!([player.score("AP"), player.score("HP")], [8, 7]);
}

#[test]
fn the_shop_asks_before_selling_what_cannot_be_afforded() {
    let mut player = adventurer("Warrior");
    player.buy("Plate", "1");
    assert_eq!([player.score("Coins"), player.score("AP")], [120, 0]);
}

#[test]
fn arms_of_another_class_hinder() {
    let mut player = adventurer("Thief");
    player.carry("Mace (melee, blunt)");
    assert_eq!(player.verdict("Attack: Mace", "2, 12"), "Miss");
    player.carry("Chain mail (6 AP)");
    player.set("AP", 0);
    assert_eq!(
        ["5", "6, 1"].map(|dice| player.verdict("Defend melee", dice)),
        ["Unharmed", "1 HP lost"]
    );
    assert_eq!(player.verdict("STR", "11"), "Success");
}

#[test]
fn two_handed_magic_and_critical_blows_change_the_numbers() {
    let mut player = adventurer("Warrior");
    player.carry("Greatsword (two-handed)");
    player.carry_as("Elf bow (magic +2)", "Bow");
    assert_eq!(
        ["10", "9, 3", "1, 3"].map(|dice| player.verdict("Attack: Great", dice)),
        ["Miss", "5 damage", "10 damage"]
    );
    assert_eq!(player.verdict("Attack: Elf", "13, 3"), "5 damage");
}

#[test]
fn a_thief_strikes_from_behind() {
    let mut player = adventurer("Thief");
    player.press("twist", "From behind");
    assert_eq!(player.verdict("Attack", "19, 4, 3, 5"), "9 damage");
}

#[test]
fn a_warrior_attacks_once_per_level_heals_and_sunders_a_shield() {
    let mut player = adventurer("Warrior");
    player.set("Level", 3);
    let foes = [0; 2].map(|_| player.table.foe("Goblin: HD 1", "4"));
    assert_eq!(
        player.attack(&[&foes[0], &foes[1]], "Sword", "5, 6, 15, 5, 1").lines[0].text,
        "2 hits, 7 damage."
    );
    assert_eq!([player.hp_of(&foes[0]), player.hp_of(&foes[1])], [0, 3]);
    player.carry("Small shield (2 AP)");
    let hit = player.defend(&[&foes[1]], "Defend melee", "20, 4");
    assert_eq!(player.score("HP"), 4);
    player.play(&hit.offers[0].action, "");
    assert_eq!([player.score("HP"), player.hero().scores.max("AP")], [10, 0]);
    player.set("HP", 1);
    player.tap("Use: Second breath", "5");
    assert!(player.score("HP") == 6 && player.text().contains("0 left"));
}

#[test]
fn usage_dice_step_down_and_each_torch_has_its_own() {
    let mut player = adventurer("Thief");
    player.carry("Arrows (Ud20)");
    let dice = [(20, "3"), (20, "2"), (12, "1"), (10, "1"), (8, "1"), (6, "1"), (4, "1")];
    let left = dice.map(|(die, roll)| player.verdict(&format!("Ud{die}: Arrows"), roll));
    assert_eq!(left, ["Ud20", "Ud12", "Ud10", "Ud8", "Ud6", "Ud4", "Depleted"]);
    player.buy("Torches", "");
    player.tap("Ud6: Torches", "1");
    player.tap("Ud4: Torches", "2");
    assert!(player.text().contains("5 left") && player.verdict("Ud6: Torches", "6") == "Ud6");
}

#[test]
fn more_items_than_str_encumber_and_a_backpack_holds_two() {
    let mut player = adventurer("Thief");
    player.set("STR", 3);
    for item in ["Backpack", "Rope", "Pole", "Wine", "Sack"] {
        player.carry(item);
    }
    assert_eq!(player.verdict("DEX", "5"), "Success");
    player.carry("Lantern");
    assert_eq!(player.verdict("DEX", "5, 15"), "Failure");
}

#[test]
fn out_of_action_has_six_fates() {
    let fates = [
        ("1, 2", 2, "11", "Success"),
        ("2, 2", 2, "11, 12", "Failure"),
        ("3, 2", 2, "10", "Failure"),
        ("4, 1, 2", 2, "10", "Failure"),
        ("5, 2", 2, "11", "Success"),
        ("6", 0, "11", "Success"),
    ];
    for (dice, hp, test, verdict) in fates {
        let mut player = adventurer("Thief");
        player.set("HP", 0);
        let fate = player.verdict("Out of Action", dice);
        assert_eq!(
            (player.score("HP"), player.verdict("DEX", test).as_str()),
            (hp, verdict),
            "{fate}"
        );
        assert_eq!(
            (player.score("CHA") == 4, player.hero().is("Dead")),
            (fate == "Disfigured", fate == "Dead")
        );
    }
}

#[test]
fn a_spell_works_first_and_a_failed_test_then_costs_a_slot() {
    let mut player = adventurer("Conjurer");
    let foe = player.table.foe("Ogre: HD 4, AP 0", "5, 5, 5, 5");
    player.set("Level", 3);
    assert_eq!(player.verdict("Cast: Magic Missile", "0, 1, 2, 3, 10"), "Cast, slot kept");
    assert_eq!(player.verdict("Cast: Shield", "11"), "Cast, slot lost");
    assert_eq!([player.hp_of(&foe), player.score("AP"), player.score("Level 1 slots")], [14, 6, 2]);
    player.tap("Rest all night", "");
    assert_eq!(
        [player.score("AP"), player.score("Level 1 slots"), player.score("Level 2 slots")],
        [0, 3, 1]
    );
}

#[test]
fn a_cleric_has_no_slots_until_level_2_and_learns_and_memorises_spells() {
    let mut player = adventurer("Cleric");
    player.set("HP", 1);
    let declined = player.table.attempt(&player.action("Cast: Cure"), "0");
    assert!(matches!(declined, Err(Pause::Refused(why)) if why.contains("not cast")));
    assert_eq!(player.verdict("Cast: Cure", "1, 0, 5"), "Cast without a slot");
    assert_eq!(player.score("HP"), 6);
    player.set("Level", 10);
    assert_eq!(
        [1, 2, 3, 4, 5, 6, 7].map(|level| player.score(&format!("Level {level} slots"))),
        [3, 3, 3, 2, 2, 2, 1]
    );
    player.tap("Learn a spell", "4, 0");
    player.edit().items.retain(|item| item.line != "Spellbook");
    assert!(player.tap("Cast: Commune", "6").working(false).contains("needs your spellbook"));
    player.tap("Memorise", "1");
    let cast = player.tap("Cast: Commune", "7");
    assert!(!cast.working(false).contains("spellbook") && player.score("Level 5 slots") == 1);
}

#[test]
fn banishing_adds_hit_dice_once_and_wears_off() {
    let mut player = adventurer("Cleric");
    let foe = player.table.foe("Wight: HD 3", "1, 1, 1");
    assert_eq!(player.verdict("Use: Banish", "3, 9"), "Failure");
    player.buy("Holy symbol", "");
    assert_eq!(player.attack(&[&foe], "Banish", "10, 1, 1").verdict, "They flee for 2 Moments");
    for banished in [true, false] {
        player.play(&Action::new("referee.pass").with(0), "");
        assert_eq!(player.table.sheet(&foe).is("Banished"), banished);
    }
}

#[test]
fn a_level_adds_a_hit_die_and_raises_each_stat_that_the_die_beats() {
    let stats = |player: &Player| {
        ["Level", "HP", "STR", "DEX", "CON", "WIS"].map(|name| player.score(name))
    };
    let mut warrior = adventurer("Warrior");
    warrior.tap("Level up", "7, 20, 20, 1, 13, 12, 1, 1, 1");
    assert_eq!(stats(&warrior), [2, 17, 13, 13, 12, 12]);
    let mut thief = adventurer("Thief");
    thief.tap("Level up", "3, 1, 1, 1, 1, 1, 1, 13, 1");
    assert_eq!(stats(&thief), [2, 13, 12, 12, 12, 13]);
    thief.set("Level", 10);
    assert!(thief.table.attempt(&thief.action("Level up"), "").is_err());
}

#[test]
fn foes_follow_their_hit_dice_and_powerful_ones_add_to_rolls() {
    let mut player = adventurer("Thief");
    let giant = player.table.foe("Giant: 12 HD, HP 50, large shield", "");
    let orc = player.table.foe("Orc: HD 3, shield", "1, 2, 3");
    let read = |id| {
        (
            player.hp_of(id),
            player.table.sheet(id).scores.get("AP"),
            player.table.sheet(id).fact("Damage"),
        )
    };
    assert_eq!([read(&giant), read(&orc)], [(50, 10, "d10+d12"), (6, 4, "2d4")]);
    assert_eq!(player.defend(&[&orc], "Defend melee", "9").verdict, "Unharmed");
    assert_eq!(player.defend(&[&orc], "Defend melee", "10, 1, 2").verdict, "3 HP lost");
    player.table.option("fixed-damage", "on");
    assert_eq!(player.defend(&[&orc], "Defend melee", "10").verdict, "4 HP lost");
    player.attack(&[&orc], "Short sword", "9, 5");
    assert_eq!(player.hp_of(&orc), 5);
}

#[test]
fn reactions_roll_again_when_told_and_half_of_checks_bring_an_encounter() {
    let mut player = adventurer("Thief");
    assert_eq!(player.play(&referee("Reaction"), "3").verdict, "They want to trade");
    assert_eq!(
        player.play(&referee("Reaction"), "1, 4").verdict,
        "They flee, then roll again: They offer help"
    );
    assert_eq!(
        player.table.chance(&referee("Encounter"), |_, entry| !entry.offers.is_empty()),
        "1/2"
    );
    assert_eq!(player.play(&referee("Initiative"), "11").verdict, "Before the foes: Addle Finch");
}
