use super::*;
use crate::rules::text::Coins;
use crate::rules::{Context, Played, chance};

/// Abilities of 8, 15 and 8, 6 HP and a penny.
const SCORES: &str = "2,3,3, 5,5,5, 1,3,4, 6, 1";

fn with_trinket(script: &str) -> (Playtest, String) {
    let mut table = city();
    let id = table.make("", &format!("{SCORES}, 1, 1, 10, {script}, 1, 1, 1, 1, 1"));
    (table, id)
}

#[test]
fn one_tap_rolls_a_whole_mercenary() {
    let mut table = city();
    let id = table.make("", &format!("{SCORES}, 5, 2, 4, 2, 16, 2, 1, 3, 9, 3"));
    assert_eq!(scores(&table, &id, ["STR", "DEX", "CHA", "HP", "Pennies"]), [8, 15, 8, 6, 1]);
    assert_eq!(
        lines(&table, &id),
        ["Heavy armour (Armour 1, Bulky)", "Sword (d6)", "Lantern (with a shutter)"]
    );
    let sheet = table.sheet(&id);
    assert_eq!(sheet.name, "Anselm Grabner");
    assert_eq!(table.game.glance(sheet, table.view()).role, "Veteran · Reikland");
    assert!(sheet.fact("Traits").starts_with("Brave"));
}

#[test]
fn trinkets_roll_their_nested_tables() {
    for (script, name) in [
        ("18, 6, 5", "Master map"),
        ("15, 2", "Hound"),
        ("1, 3", "Dark Venom coating"),
        ("2", "Ether leaves"),
        ("3", "Lucky charm"),
        ("19", "Cathayan silk cloak"),
    ] {
        let (table, id) = with_trinket(script);
        assert_eq!(table.sheet(&id).items[1].name(), name);
    }
    let master = |ctx: &mut Context| Ok(ctx.table("Trinket")?.starts_with("Master map"));
    assert_eq!(chance(city().rules(), &master).unwrap().to_string(), "1/100");
}

#[test]
fn an_option_makes_vague_maps_twice_as_common() {
    let mut table = city();
    let vague = |ctx: &mut Context| Ok(ctx.table("Trinket")?.starts_with("Vague map"));
    assert_eq!(chance(table.rules(), &vague).unwrap().to_string(), "1/100");
    table.option("Map", "Vaguer map");
    assert_eq!(chance(table.rules(), &vague).unwrap().to_string(), "1/60");
}

#[test]
fn starting_gear_has_the_odds_of_its_tables() {
    let all = |tables: &[&str], word: &str| {
        let rule = |ctx: &mut Context| -> Played<bool> {
            let rows: Vec<String> =
                tables.iter().map(|name| ctx.table(name)).collect::<Played<_>>()?;
            Ok(rows.iter().all(|row| row.contains(word)))
        };
        chance(city().rules(), &rule).unwrap().to_string()
    };
    assert_eq!(all(&["Armour", "Shield"], "No "), "2/9");
    assert_eq!(all(&["Armour", "Shield", "Weapon"], "Bulky"), "1/27");
}

#[test]
fn every_list_is_whole() {
    let table = city();
    let lists = [
        ("Armour", 3),
        ("Shield", 3),
        ("Weapon", 8),
        ("Trinket", 20),
        ("Poison", 3),
        ("Animal", 4),
        ("Map", 5),
        ("Patron", 3),
        ("Lackey weapon", 6),
        ("Samples", 3),
        ("Scars", 12),
        ("Foes", 12),
    ];
    for (name, length) in lists {
        assert_eq!(rows(&table, name), length, "{name}");
    }
    for patron in ["Reikland", "Middenheim", "Marienburg"] {
        let lengths =
            ["names", "surnames", "traits"].map(|list| rows(&table, &format!("{patron} {list}")));
        assert_eq!(lengths, [32, 32, 3]);
    }
}

#[test]
fn a_part_is_rerolled_alone_and_keeps_its_place() {
    let (mut table, id) = with_trinket("16");
    let parts = table.game.parts(table.sheet(&id), table.view());
    let labels: Vec<&str> = parts.iter().map(|part| part.label.as_str()).collect();
    assert_eq!(
        labels.join(" "),
        "Name STR DEX CHA HP Pennies Armour Shield Weapon Trinket Standing Patron Traits"
    );
    let reroll = |table: &mut Playtest, part: &str, script: &str| {
        table.play(&table.by(&id, "edit.reroll").with(part), script)
    };
    reroll(&mut table, "Weapon", "7, 2");
    assert_eq!(lines(&table, &id), ["Bow (d6, Bulky)", "Lantern (with a shutter)"]);
    reroll(&mut table, "Patron", "2, 2");
    assert_eq!(table.sheet(&id).name, "Adelheid Achterberg");
    assert!(table.sheet(&id).fact("Traits").starts_with("Famously fierce"));
    reroll(&mut table, "Name", "1, 1");
    assert_eq!(table.sheet(&id).name, "Arnulf Axtmann");
    reroll(&mut table, "Trinket", "15, 2");
    assert_eq!(table.sheet(&id).items[1].marks.max("HP"), 5);
}

#[test]
fn the_company_follows_its_founder_and_recruits_follow_the_company() {
    let mut table = city();
    let werner = table.make_seeded("Werner \"the Howler\"", 1);
    let company = found(&mut table, Some(&werner), "1, 5");
    let sheet = table.sheet(&company);
    assert_eq!(
        [&sheet.name, sheet.fact("Patron"), sheet.fact("Captain")],
        ["The Ashen Crows", "Middenheim", "Werner \"the Howler\""]
    );
    assert_eq!(sheet.items.len(), 3);
    for patron in ["Middenheim", "The Countess of Nuln"] {
        table.sheet_mut(&company).set_fact("Patron", patron);
        for seed in 0..4 {
            let id = table.make_seeded("", seed);
            assert_eq!(table.sheet(&id).fact("Patron"), patron);
            assert!(!table.sheet(&id).name.starts_with("Nameless"));
        }
    }
}

#[test]
fn the_debt_is_paid_in_crowns_shillings_and_pennies() {
    let mut table = city();
    let company = found(&mut table, None, "1, 1, 1");
    assert_eq!(scores(&table, &company, ["Debt", "Wyrdstone"]), [12_000, 0]);
    assert_eq!(table.tap(&company, "Pay off", "3gc 7s 5p").verdict, "46gc 12s 7p to go");
    table.tap(&company, "Gain", "100 crowns");
    assert_eq!(table.tap(&company, "Pay off", "60gc, 0").verdict, "Paid off");
    assert_eq!(scores(&table, &company, ["Debt", "Pennies"]), [0, 24_000 - 11_191]);
    let spend = table.by(&company, "spend");
    assert!(table.refusal(&spend, "99gc").contains("cannot spend 99gc"));
    assert!(table.refusal(&spend, "3 groats").contains("“3 groats” is not an amount"));
}

#[test]
fn money_reads_as_people_write_it() {
    let table = city();
    let coins = Coins::of(table.rules());
    for typed in [
        "3gc 7s 5p",
        "3GC7S5P",
        "809",
        "3 gold crowns, 7 shillings and 5 pennies",
        "67s 4p 1 penny.",
    ] {
        assert_eq!(coins.read(typed), Some(809), "{typed}");
    }
    for typed in ["", "gc", "-3p", "1.5gc", "999999999gc"] {
        assert_eq!(coins.read(typed), None, "{typed}");
    }
    for amount in (0..3000).step_by(7) {
        assert_eq!(coins.read(&coins.show(amount)), Some(amount));
    }
}

#[test]
fn the_samples_are_ready_to_play() {
    let mut table = city();
    let expected = [[8, 15, 8, 6, 1], [12, 12, 12, 4, 3], [15, 13, 11, 6, 4]];
    for (way, expected) in table.game.ways()[2..].iter().zip(expected) {
        let id = table.make(way, "1");
        assert_eq!(&table.sheet(&id).name, way);
        assert_eq!(scores(&table, &id, ["STR", "DEX", "CHA", "HP", "Pennies"]), expected);
        assert!(table.text(&id).contains("Armour 1"));
    }
}

#[test]
fn a_promoted_lackey_keeps_the_better_of_each_score() {
    let mut table = city();
    let company = found(&mut table, None, "1, 1, 3");
    assert_eq!(table.tap(&company, "Roll a Lackey", "2, 6,6, 1,1, 3,3, 2").verdict, "Bucket");
    let id = table.scene.sheets[1].id.clone();
    table.tap(&id, "Promote", &format!("{SCORES}, 1, 1, 10, 7, 1, 1, 1, 1"));
    assert_eq!(scores(&table, &id, ["STR", "DEX", "CHA", "HP", "Pennies"]), [12, 15, 8, 6, 1]);
    let sheet = table.sheet(&id);
    assert_eq!(
        [&sheet.name, sheet.fact("Standing"), sheet.fact("Patron")],
        ["Bucket", "Youngblood", "Marienburg"]
    );
    assert_eq!(sheet.items.len(), 3);
}

#[test]
fn an_animal_has_its_own_hp_and_bite() {
    let (mut table, id) = with_trinket("15, 2");
    assert_eq!(table.tap(&id, "Attack with Hound", "6").verdict, "6 damage");
    let bite = find(&table.page(&id), "Attack with Hound");
    table.play(&table.by(&id, "edit.mark").with(1).with("HP").with(0), "");
    assert_eq!(table.refusal(&bite, ""), "Hound is marked Down.");
    table.tap(&id, "Short Rest", "");
    assert_eq!(table.sheet(&id).items[1].marks.get("HP"), 5);
}

#[test]
fn poison_herbs_and_tears_have_one_use_and_ether_has_many() {
    let (mut table, id) = with_trinket("1, 1");
    assert_eq!(table.tap(&id, "Use: Vial", "0, 9").verdict, "Dead");
    assert!(table.text(&id).contains("[Used up]"));

    let (mut table, id) = with_trinket("12");
    for ability in ["STR", "DEX", "CHA"] {
        table.sheet_mut(&id).scores.set(ability, 2);
    }
    let herbs = find(&table.page(&id), "Use: Healing herbs");
    table.play(&herbs, "0");
    assert_eq!(scores(&table, &id, ["STR", "DEX", "CHA"]), [8, 15, 2]);
    assert!(table.refusal(&herbs, "").contains("is used up"));

    let (mut table, id) = with_trinket("20");
    assert_eq!(table.tap(&id, "Use: Tears", "").verdict, "Used");

    let (mut table, id) = with_trinket("2");
    assert_eq!(table.tap(&id, "Use: Ether", "0, 9").verdict, "Passed out");
    assert_eq!(table.tap(&id, "Use: Ether", "0, 8").verdict, "Passed");
}

#[test]
fn powder_adds_a_die_to_guns_for_one_fight() {
    let (mut table, id) = with_trinket("17");
    table.sheet_mut(&id).items.push(Item::new("Crossbow (d6)"));
    table.tap(&id, "Load: Superior", "");
    assert_eq!(table.tap(&id, "Attack with Pistol", "1, 5").verdict, "5 damage");
    assert_eq!(table.tap(&id, "Attack with Crossbow", "2").verdict, "2 damage");
    table.play(&Action::new("referee.end-fight"), "");
    assert_eq!(table.tap(&id, "Attack with Pistol", "3").verdict, "3 damage");
}

#[test]
fn three_bulky_items_warn_that_hp_drops_to_nothing() {
    let mut table = city();
    let id = table.make("", &format!("{SCORES}, 5, 6, 1, 1, 7, 1, 1, 1, 1, 1"));
    assert!(table.text(&id).contains("Carrying 3 Bulky items"));
    table.tap(&id, "Drop HP to 0", "");
    assert_eq!(scores(&table, &id, ["HP"]), [0]);
    let stow = table.tap(&id, "Attack with Zweihander", "4").offers[0].action.clone();
    assert!(table.text(&id).contains("Armour 2"));
    table.play(&stow, "");
    assert!(!table.text(&id).contains("Armour 2"));
}

#[test]
fn traits_show_once_on_the_sheet_and_in_its_text() {
    let mut table = city();
    let id = table.make_seeded("", 1);
    let text = crate::rules::text::widgets_text(&table.page(&id));
    assert_eq!(text.matches(table.sheet(&id).fact("Traits")).count(), 1);
    let drawn = format!("{:?}", table.page(&id));
    assert_eq!(drawn.matches(table.sheet(&id).fact("Traits")).count(), 1);
}

#[test]
fn a_reroll_replaces_a_ready_made_characters_weapon() {
    let mut table = city();
    let id = table.make_seeded("Sander van Okker", 1);
    let before = table.sheet(&id).items.clone();
    table.play(&table.by(&id, "edit.reroll").with("Weapon"), "12");
    let after = &table.sheet(&id).items;
    assert_ne!(after[0], before[0]);
    assert_eq!(after[1..], before[1..]);
}
