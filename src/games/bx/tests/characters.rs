use super::super::{SAVES, class, gear, lookup, shop};
use super::*;
use crate::rules::{Context, Dice, Rulebook};

#[test]
fn the_book_lists_everything() {
    let table = table();
    let rules = table.rules();
    let classes: Vec<_> = rules.book.children("Classes").iter().map(|class| &class.title).collect();
    assert_eq!(classes, class::CLASSES);
    let levels = class::CLASSES.map(|class| rules.grid(class).len() - 1);
    assert_eq!(levels, [14, 12, 10, 14, 8, 14, 14]);
    let spells = |list| -> Vec<_> {
        rules.book.children(list).iter().map(|level| level.fields().len()).collect()
    };
    assert_eq!(spells("Cleric spells"), [8, 8, 6, 6, 6]);
    assert_eq!(spells("Magic-user spells"), [12; 6]);
    assert_eq!(
        ["Weapons", "Armour", "Equipment"].map(|shelf| rules.bullets(shelf).len()),
        [22, 4, 25]
    );
    assert_eq!(rules.table("Other languages").unwrap().rows.len(), 20);
    assert_eq!(rules.book.children("House rules").len(), 7);
    assert_eq!(rules.book.children("Foes").len(), 47);
    assert_eq!(rules.bullets("Credits").len(), 25);
}

#[test]
fn each_house_rule_is_on_by_default() {
    let table = table();
    for id in
        "assassination command-undead multiple-attacks dying first-strike languages dex-skills"
            .split(' ')
    {
        assert!(table.rules().on(id), "{id}");
    }
}

#[test]
fn a_fighter_is_rolled_in_order_and_shops_with_the_gold() {
    let mut table = table();
    // The first STR is under 9, and so is rolled again.
    let abilities = "1,1,1, 6,5,5, 3,3,3, 2,2,2, 5,4,4, 6,6,6, 4,3,3";
    let id = table.make("Fighter", &format!("{abilities}, 1, 1, 5, 4,4,4, 1, 1, 1"));
    let text = table.text(&id);
    for part in [
        "Aldith Crowe",
        "Lawful Fighter 1",
        "HP 8/8",
        "AC 1 [18]",
        "THAC0 19 [+0]",
        "Move 60 ft",
        "STR 16, INT 9, WIS 6, DEX 13, CON 18, CHA 10",
        "Death 12, Wands 13, Paralysis 14, Breath 15, Spells 16",
    ] {
        has(&text, part);
    }
    let names: Vec<_> = table.sheet(&id).list("").iter().map(|(_, item)| item.name()).collect();
    assert_eq!(
        names.join(", "),
        "Sword, Rations, Waterskin, Torches, Tinder box, Plate mail, Shield, Short bow, Arrows"
    );
    assert_eq!(table.score(&id, "gp"), 0);
}

#[test]
fn every_class_starts_legal_armed_and_solvent() {
    let mut table = table();
    for seed in 0..48 {
        let way = class::CLASSES.get(seed % 8).unwrap_or(&"");
        let id = table.make_seeded(way, seed as u64);
        let (sheet, rules) = (table.sheet(&id), table.rules());
        let text = table.text(&id);
        assert!(way.is_empty() || sheet.fact("Class") == *way);
        assert!(
            !text.contains("Not for") && !text.contains("Unarmed") && !text.contains("no hand"),
            "{text}"
        );
        for (class, ability) in
            [("Dwarf", "CON"), ("Elf", "INT"), ("Halfling", "CON"), ("Halfling", "DEX")]
        {
            assert!(sheet.fact("Class") != class || sheet.scores.get(ability) >= 9, "{text}");
        }
        for (class, tool) in [("Cleric", "Holy symbol"), ("Thief", "Thieves' tools")] {
            assert!(sheet.fact("Class") != class || text.contains(tool), "{text}");
        }
        let wares: Vec<_> = ["Weapons", "Armour", "Equipment"]
            .iter()
            .flat_map(|shelf| rules.book.section(shelf).unwrap().fields())
            .collect();
        let price =
            |item: &Item| lookup::number(wares.iter().find(|ware| ware.0 == item.line).unwrap().1);
        let purse = sheet.list("").iter().map(|(_, item)| price(item)).sum::<i64>()
            + sheet.scores.get("gp");
        assert!(
            (30..=180).contains(&purse) && purse % 10 == 0 && sheet.scores.get("gp") >= 0,
            "{text}"
        );
    }
}

#[test]
fn a_plain_roll_takes_a_class_that_suits_the_best_score() {
    let mut table = table();
    // DEX is best, and CON is too low for a halfling: only the thief is left.
    let id = table.make("", "3,3,3, 3,3,3, 3,3,3, 6,6,5, 2,2,2, 3,3,3, 5,4,7, 1,1, 1, 1,1,1, 1,1");
    assert_eq!(table.sheet(&id).fact("Class"), "Thief");
    assert_eq!(table.score(&id, "HP"), 1);
}

#[test]
fn a_higher_level_brings_its_hit_points_and_numbers() {
    let mut table = table();
    let script = format!("1, 11, {} 1,1, {} 1,1,1, 1,1,1", "5,4,4,".repeat(6), "4,".repeat(9));
    let id = table.make("Higher level", &script);
    let text = table.text(&id);
    for part in [
        "Dwarf 11",
        "HP 51/51",
        "THAC0 12 [+7]",
        "Death 2, Wands 3, Paralysis 4, Breath 4, Spells 6",
        "XP 530000",
    ] {
        has(&text, part);
    }
    let too_high = table.run("4, 9", |ctx| table.game.make("Higher level", &table.scene, ctx));
    assert_eq!(too_high.unwrap_err(), Pause::Refused("This class has levels 1 to 8.".to_owned()));
}

#[test]
fn a_custom_class_has_its_own_numbers_and_advances_with_its_model() {
    let mut table = table();
    let script = format!("Assassin, 6, 4, {} 6, 3,1, 6,6,6,6, 1,1,1, 1,1", "4,3,3,".repeat(6));
    let id = table.make("Custom class", &script);
    has(&table.text(&id), "Chaotic Assassin 4");
    assert_eq!(table.score(&id, "HP"), 24);
    for (label, value) in [("Death", "9"), ("Attack bonus", "1"), ("Martial", "on")] {
        let action = table.by(&id, if label == "Martial" { "edit.fact" } else { "edit.score" });
        table.play(&action.with(label).with(value), "");
    }
    table.play(&table.by(&id, "level-up"), "1, 5");
    assert_eq!(["HP", "Death", "Attack bonus"].map(|name| table.score(&id, name)), [29, 8, 3]);
    assert!(class::is_martial(table.sheet(&id), table.rules()));
    table.control(&id, "Assassinate");
}

#[test]
fn any_class_can_become_a_custom_one() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Cleric", 5, &[]);
    table.tap(&id, "Make this a custom class", "");
    table.play(&table.control(&id, "Class name").with("Druid"), "");
    assert_eq!(SAVES.map(|save| table.score(&id, save)), [9, 10, 12, 14, 12]);
    has(&table.text(&id), "Level 2: 0 of 2");
}

#[test]
fn rerolling_the_class_refits_the_character() {
    let mut table = table();
    let id = table.make_seeded("Magic-User", 1);
    set(&mut table, &id, "CON", 10);
    table.play(&table.by(&id, "edit.reroll").with("Class"), "4, 8, 6,6,6, 1,1,1");
    let text = table.text(&id);
    has(&text, "HP 8/8");
    has(&text, "Plate mail");
    assert!(table.sheet(&id).list("spells").is_empty(), "{text}");
}

#[test]
fn low_first_hit_points_may_be_rolled_again() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
    table.option("reroll-hp", "on");
    table.play(&table.by(&id, "edit.reroll").with("HP"), "1, 2, 3");
    assert_eq!(table.sheet(&id).scores.max("HP"), 3);
}

#[test]
fn modifiers_follow_the_ability_table() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
    let modifiers = (2..=19).map(|value| {
        set(&mut table, &id, "STR", value);
        class::modifier(table.sheet(&id), "STR", table.rules())
    });
    assert_eq!(
        modifiers.collect::<Vec<_>>(),
        [-3, -3, -2, -2, -1, -1, -1, 0, 0, 0, 0, 1, 1, 1, 2, 2, 3, 3]
    );
}

#[test]
fn armour_class_counts_the_best_suit_shields_magic_and_dex() {
    let mut table = table();
    let gear = ["Leather", "chainmail +1", "Shield", "Ring (AC +1)", "Leather satchel (empty)"];
    let id = hero(&mut table, "Ann", "Fighter", 1, &gear);
    set(&mut table, &id, "DEX", 7);
    has(&table.text(&id), "AC 3 [16]");
    table.tap(&id, "Stow chainmail +1", "");
    assert_eq!(gear::armour(table.sheet(&id), table.rules()), (6, 90));
    table.option("ascending-ac", "on");
    has(&table.text(&id), "AC 13 [6]");
    has(&table.text(&id), "Attack +0 [19]");
}

#[test]
fn gear_that_a_class_may_not_use_is_stamped() {
    for (class, line, barred) in [
        ("Cleric", "Sword", true),
        ("Cleric", "War hammer", false),
        ("Cleric", "Holy water", false),
        ("Dwarf", "Long bow", true),
        ("Dwarf", "Sword", false),
        ("Magic-User", "Silver dagger", false),
        ("Magic-User", "Leather", true),
        ("Thief", "Shield", true),
        ("Thief", "Leather", false),
    ] {
        let mut table = table();
        let id = hero(&mut table, "Ann", class, 1, &[line]);
        assert_eq!(table.text(&id).contains("Not for this class"), barred, "{class}: {line}");
    }
}

#[test]
fn the_shop_takes_any_coin_and_gives_change() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
    for (coin, held) in [("gp", 2), ("sp", 5), ("pp", 2)] {
        set(&mut table, &id, coin, held);
    }
    let buy =
        find(&table.game.tool("shop", Some(table.sheet(&id)), table.view()), "Buy Sword for 10 gp");
    table.play(&buy, "");
    assert_eq!(["gp", "sp", "pp"].map(|coin| table.score(&id, coin)), [2, 5, 0]);
    has(&table.text(&id), "Sword: d8, Melee");
    assert_eq!(table.prompt(&buy, ""), "It costs 10 gp, and you have 2 gp 5 sp.");
}

#[test]
fn prime_requisites_change_an_award() {
    for (class, scores, earned) in [
        ("Fighter", [5, 10, 10], 80),
        ("Fighter", [16, 10, 10], 110),
        ("Elf", [13, 15, 10], 105),
        ("Elf", [13, 16, 10], 110),
        ("Elf", [12, 18, 10], 100),
        ("Halfling", [10, 10, 13], 105),
        ("Halfling", [13, 10, 13], 110),
    ] {
        let mut table = table();
        let id = hero(&mut table, "Ann", class, 1, &[]);
        for (ability, value) in ["STR", "INT", "DEX"].into_iter().zip(scores) {
            set(&mut table, &id, ability, value);
        }
        table.tap(&id, "Add XP", "100");
        assert_eq!(table.score(&id, "XP"), earned, "{class} {scores:?}");
    }
}

#[test]
fn one_award_gives_one_level_at_most() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 3, &[]);
    let award = table.tap(&id, "Add XP", "50000");
    assert_eq!(table.score(&id, "XP"), 15999);
    let entry = table.play(&award.offers[0].action, "6");
    has(&entry.to_string(), "Maximum HP 20 to 26. Attack bonus 2. Death 10.");
    assert_eq!(table.score(&id, "Level"), 4);
}

#[test]
fn checks_roll_under_and_saves_roll_over_with_wis_against_magic() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
    set(&mut table, &id, "WIS", 16);
    let chance = |table: &Playtest, name| {
        table.chance(&table.control(&id, name), |_, entry| entry.verdict != "Failed")
    };
    assert_eq!(
        ["STR", "Death", "Spells"].map(|name| chance(&table, name)),
        ["1/2", "9/20", "7/20"]
    );
    table.draft("magic", "on");
    assert_eq!(chance(&table, "Death"), "11/20");
    table.draft("modifier", "4");
    assert_eq!(chance(&table, "WIS"), "19/20");
}

#[test]
fn a_glance_shows_armour_class_and_every_ability() {
    let mut table = table();
    let id = hero(&mut table, "Algora", "Fighter", 1, &["Chainmail"]);
    set(&mut table, &id, "STR", 16);
    let line = table.game.glance(table.sheet(&id), table.view()).line;
    assert_eq!(line.replace('\u{a0}', " "), "AC 5 [14]\nSTR 16 INT 10 WIS 10 DEX 10 CON 10 CHA 10");
}

#[test]
fn a_new_party_has_a_name_of_its_own() {
    let table = table();
    let (party, _) = table.run("4", |ctx| table.game.make_group(None, ctx)).unwrap();
    assert_eq!(party.name, "The Marching Order");
}

#[test]
fn a_class_is_known_however_it_is_spelled() {
    let mut table = table();
    for typed in ["Magic User", "magicuser", "M-U", " Wizard"] {
        let id = hero(&mut table, "Ann", typed, 1, &[]);
        assert_eq!(class::of(table.sheet(&id)), "Magic-User");
        assert!(!table.text(&id).contains("not a class"), "{typed}");
    }
}

#[test]
fn an_unknown_class_says_what_it_plays_as_until_a_model_is_chosen() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Bard", 1, &[]);
    has(&table.text(&id), "“Bard” is not a class in this book, so it plays as a Fighter.");
    table.tap(&id, "Choose what it plays as", "6");
    let text = table.text(&id);
    has(&text, "Lawful Bard 1");
    has(&text, "Open locks: 15%");
    assert!(!text.contains("not a class") && table.score(&id, "Death") == 13, "{text}");
}

#[test]
fn a_retyped_class_trades_its_skills_and_keeps_the_players_own() {
    let mut table = table();
    let id = table.make_seeded("Thief", 1);
    table.sheet_mut(&id).items.push(Item::new("Juggle (3-in-8)").listed("skills"));
    for typed in ["", "Dw", "Dwarf"] {
        table.play(&table.by(&id, "edit.fact").with("Class").with(typed), "");
    }
    let text = table.text(&id);
    has(&text, "Listen at doors: 2-in-6");
    has(&text, "Juggle: 3-in-8");
    assert!(!text.contains("Open locks") && text.matches("Listen").count() == 1, "{text}");
}

#[test]
fn a_kit_gives_what_the_shop_does_not_sell() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Magic-User", 1, &[]);
    let mut oddments = table.rules().table("Oddments").unwrap().into_owned();
    oddments.rows[0].text = "Jar with a toad in it; Rope".to_owned();
    let (mut sheet, tables) = (table.sheet(&id).clone(), [oddments]);
    let (rules, mut ones) = (Rulebook { tables: &tables, ..table.rules() }, |_| Some(1));
    super::super::create::roll_part(
        &mut sheet,
        "Gear",
        &mut Context::new(rules, Vec::new(), Dice::Thrown(&mut ones)),
    )
    .unwrap();
    let lines: Vec<&str> = sheet.items.iter().map(|item| item.line.as_str()).collect();
    has(&lines.join("; "), "Jar with a toad in it; Rope (50 ft)");
}
