use super::*;
use crate::mechanics::play;
use crate::mechanics::shop::priced;
use crate::rules::text::widgets_text;
use crate::rules::{Context, Dice};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

const PSYKER: &str = "3,4,5, 6,6,1, 2,2,3, 4, 6, 3, 1, 1, 1, 2, 2, 24";

/// The armoury's line for something.
fn sold(name: &str) -> String {
    let table = first();
    let shelves = table.rules().book.children("Armoury");
    let mut bullets = shelves.iter().flat_map(|shelf| shelf.bullets());
    priced(bullets.find(|bullet| bullet.starts_with(name)).unwrap(), table.rules()).0
}

fn psyker(table: &mut Playtest, line: &str) -> String {
    let id = seat(table, line);
    table.sheet_mut(&id).items.push(Item::new("Far Sight (Divination)").listed("Powers"));
    id
}

#[test]
fn a_background_brings_its_trappings_and_a_psyker_a_power() {
    let mut table = second();
    let id = table.make("", PSYKER);
    assert_eq!(scores(&table, &id, ["STR", "DEX", "WIL", "HP"]), [12, 13, 7, 4]);
    assert_eq!(
        lines(&table, &id),
        [
            "Staff (d6, Bulky)",
            "Sanctioning brand",
            "Psykana mercy blade (d4)",
            "Manipulate Flames (Pyromancy)"
        ]
    );
    assert_eq!(table.sheet(&id).fact("Descriptors"), "Pale, Cursed, Tired");
    assert!(table.text(&id).contains("Witch-Sight"));
    table.tap(&id, "Add Pronouns", "she/her");
    assert_eq!(table.sheet(&id).fact("Pronouns"), "she/her");
    let band = found(&mut table, Some(&id), "1, 1, 4");
    assert!(table.sheet(&band).fact("Inquisitor").starts_with("Kharkiv"));
}

#[test]
fn a_new_background_takes_away_all_that_the_old_one_gave() {
    let mut table = second();
    let id = table.make("", PSYKER);
    table.sheet_mut(&id).items.push(Item::new("Loot"));
    table.play(&table.by(&id, "edit.reroll").with("Discipline"), "5");
    assert_eq!(lines(&table, &id)[3], "Telepathic Link (Telepathy)");
    table.play(&table.by(&id, "edit.reroll").with("Background"), "1");
    assert_eq!(
        lines(&table, &id),
        ["Stub gun (d6)", "Imperial robes", "Auto-quill", "Collection of rare records", "Loot"]
    );
    assert!(!table.text(&id).contains("Witch-Sight") && !table.text(&id).contains("Discipline"));
}

#[test]
fn lackeys_roll_two_dice_and_rivals_more_hp() {
    let mut table = second();
    let lackey = table.make("Lackey", "1,2, 6,6, 3,4, 2, 1");
    assert_eq!(scores(&table, &lackey, ["STR", "DEX", "WIL", "HP"]), [3, 12, 7, 1]);
    assert_eq!(lines(&table, &lackey), ["Antique powder-rifle (d6, Bulky)"]);
    let rival = table.make("Rival", "1,1,1, 1,1,1, 1,1,1, 3, 1, 1, 1, 1, 2, 3, 5");
    assert_eq!(scores(&table, &rival, ["HP"]), [8]);
    table.play(&table.by(&rival, "edit.reroll").with("HP"), "6, 6");
    assert_eq!(scores(&table, &rival, ["HP"]), [12]);
    table.tap(&rival, "Roll a Lackey", "1,2, 6,6, 3,4, 2, 1");
    assert_eq!(table.scene.sheets[2].fact("Serves"), "Absalom Ashlar");
}

#[test]
fn bonus_dice_keep_the_highest() {
    let glove = "glove (Armour 1 against d6 or lower)";
    assert_eq!(through(second(), "Lasgun (d6, Bonus damage, Bulky)", glove, "2, 5"), 4);
    assert_eq!(through(second(), "Boltgun (d8, Bonus damage)", glove, "2, 5"), 5);
    assert_eq!(through(second(), "Brass knuckles (d6 each)", "", "6, 5"), 6);
}

#[test]
fn implants_do_not_add_to_worn_armour() {
    assert_eq!(
        through(second(), "Sword (d6)", "Mechanicus implants (Armour 1), carapace (Armour 1)", "4"),
        3
    );
}

#[test]
fn a_shoddy_chainsword_is_impaired_until_restarted() {
    let mut table = second();
    let id = seat(&mut table, "4 HP, chainsword (d6, Bonus damage, Quirk: stalls on a 1)");
    assert_eq!(table.tap(&id, "Attack with Chainsword", "1, 1").verdict, "1 damage");
    assert_eq!(table.tap(&id, "Attack with Chainsword", "4").rolls[0].dice, "d4");
    table.tap(&id, "Restart", "");
    assert_eq!(table.tap(&id, "Attack with Chainsword", "6, 1").verdict, "6 damage");
}

#[test]
fn an_agreed_cost_ignores_armour_and_can_reach_str() {
    let mut table = second();
    let id = psyker(&mut table, "3 HP, STR 10, WIL 11, mesh (Armour 1)");
    table.tap(&id, "d8", "");
    assert_eq!(note(&table.page(&id), "d8"), "63%");
    let cast = find(&table.page(&id), "Use Far Sight");
    assert_eq!(table.chance(&cast, |scene, _| scene.sheets[0].scores.get("STR") < 10), "5/8");
    assert_eq!(table.play(&cast, "5, 9").verdict, "Critical Damage");
    assert_eq!(scores(&table, &id, ["HP", "STR"]), [0, 8]);
}

#[test]
fn a_drawback_lowers_the_cost_and_recklessness_risks_catastrophe() {
    let mut table = second();
    let id = psyker(&mut table, "4 HP, WIL 11");
    table.tap(&id, "Drawback", "");
    table.tap(&id, "Reckless", "");
    assert_eq!(note(&table.page(&id), "Reckless"), "45% catastrophe");
    let cast = find(&table.page(&id), "Use Far Sight");
    assert_eq!(table.chance(&cast, |_, entry| entry.verdict == "Catastrophe"), "9/20");
    let entry = table.play(&cast, "4, 11");
    assert_eq!((&*entry.verdict, &*entry.rolls[0].dice), ("It works", "d4"));
    assert!(table.sheet(&id).list("Scars").is_empty());
}

#[test]
fn an_option_sends_the_excess_to_wil() {
    let mut table = second();
    table.option("excess-wil", "on");
    let id = psyker(&mut table, "3 HP");
    table.tap(&id, "Use Far Sight", "5");
    assert_eq!(scores(&table, &id, ["HP", "STR", "WIL"]), [0, 10, 8]);
}

#[test]
fn powers_are_learned_or_written_under_disciplines() {
    let mut table = second();
    let id = seat(&mut table, "3 HP");
    table.tap(&id, "Learn a power", "2, Wall of Cinders");
    table.tap(&id, "Learn a power", "5, Chronomancy, Borrowed Hour");
    assert_eq!(lines(&table, &id), ["Wall of Cinders (Pyromancy)", "Borrowed Hour (Chronomancy)"]);
}

#[test]
fn the_first_edition_keeps_its_own_numbers() {
    let mut table = first();
    let smiter = table.make("", "1,1,1, 1,1,1, 1,1,1, 5, 2, 6, 6, 1, 1, 1");
    assert_eq!(table.sheet(&smiter).list("Powers")[0].1.name(), "Smite");
    assert_eq!(scores(&table, &smiter, ["CHA", "Thrones"]), [3, 2]);
    let guard = table.make("", "1,1,1, 1,1,1, 1,1,1, 5, 2, 5, 1, 1");
    assert_eq!(table.tap(&guard, "Attack with Lasgun", "8").rolls[0].dice, "d8");
    assert!(!table.game.book().text.contains("WIL"));

    let foe = table.foe("Guard: 9 HP, plate (Armour 2)", "");
    table.fight(&[&smiter], &[&foe], "Smite", "4");
    assert_eq!([scores(&table, &smiter, ["HP"]), scores(&table, &foe, ["HP"])], [[0], [5]]);
}

#[test]
fn exhausting_magic_takes_all_hp_and_then_a_rising_die_of_cha() {
    let mut table = first();
    let id = psyker(&mut table, "5 HP, CHA 7");
    let cast = find(&table.page(&id), "Use Far Sight");
    table.play(&cast, "");
    assert_eq!((scores(&table, &id, ["HP"]), table.sheet(&id).items.len()), ([0], 1));
    let twice = |ctx: &mut crate::rules::Context| {
        let mut scene = table.scene.clone();
        table.game.apply(&mut scene, &cast, ctx)?;
        table.game.apply(&mut scene, &cast, ctx)?;
        Ok(scene.sheets[0].is("Perils of the Warp"))
    };
    assert_eq!(crate::rules::chance(table.rules(), &twice).unwrap().to_string(), "5/12");
    table.play(&cast, "3");
    assert!(table.text(&id).contains("costs d6 CHA. Chance of Perils: 50%"));
    assert_eq!(table.play(&cast, "5").verdict, "Perils of the Warp");
    assert_eq!(scores(&table, &id, ["CHA"]), [0]);
    // A psyker in the Perils is warned, and goes ahead.
    let dice: Vec<String> =
        (0..4).map(|_| table.play(&cast, "1, 1").rolls[0].dice.clone()).collect();
    assert_eq!(dice, ["d8", "d10", "d12", "d12"]);
    table.tap(&id, "Short Rest", "");
    table.play(&cast, "1");
    assert_eq!(table.play(&cast, "1, 1").rolls[0].dice, "d4");
}

#[test]
fn plasma_hits_and_then_overheats_or_explodes_on_its_maximum() {
    let mut table = first();
    let id = seat(&mut table, &format!("20 HP, {}", sold("Plasma pistol")));
    let [full, low] =
        ["Full power with", "Attack with Plasma"].map(|name| find(&table.page(&id), name));
    let odds = |table: &Playtest, action: &Action| {
        let says =
            |word: &str| table.chance(action, |_, entry| entry.working(false).contains(word));
        [says("takes"), says("explodes")]
    };
    assert_eq!([odds(&table, &full), odds(&table, &low)], [["15/64", "15/128"], ["1/8", "1/16"]]);
    assert_eq!(table.play(&full, "8, 3, 5").verdict, "8 damage");
    assert_eq!(scores(&table, &id, ["HP"]), [19]);
    table.sheet_mut(&id).items.push(Item::new(&sold("Flak")));
    table.play(&low, "8, 3, 6");
    assert_eq!(scores(&table, &id, ["HP"]), [14]);
    table.option("full-power-only", "on");
    assert_eq!([&odds(&table, &full)[0], &odds(&table, &low)[0]], ["15/64", "0/1"]);
}

#[test]
fn each_special_in_the_armoury_works() {
    for (weapon, armour, script, damage) in [
        ("Eviscerator", "Power armour", "1", 0),
        ("Eviscerator", "Power armour", "6", 5),
        ("Meltagun", "Power armour", "6", 6),
        ("Multi-melta", "Conversion", "6, 9", 9),
        ("Storm bolter", "Mesh", "6, 9", 8),
        ("Lasgun", "Reflec", "6", 4),
        ("Autogun", "Reflec", "6", 5),
        ("Autogun", "Flak", "6", 6),
        ("Heavy flamer", "Flak", "6, 0", 6),
        ("Heavy stubber", "Flak", "6, 1", 5),
        ("Autogun", "Refractor", "6", 4),
        ("Autogun", "Power field", "6", 3),
        ("Hand weapon", "Refractor", "6", 6),
        ("Hand weapon", "Conversion", "6", 6),
        ("Hand weapon", "Power field", "6", 6),
        ("Power hammer", "Power armour", "6", 4),
    ] {
        assert_eq!(
            through(first(), &sold(weapon), &sold(armour), script),
            damage,
            "{weapon} on {armour}"
        );
    }
}

#[test]
fn switches_and_settings_change_what_gear_does() {
    let mut table = first();
    let hero = seat(
        &mut table,
        &format!("9 HP, {}, {}, {}", sold("Power fist"), sold("Shotgun"), sold("Power armour")),
    );
    let foe = table.foe(&format!("Noble: 30 HP, {}, mesh (Armour 1)", sold("Conversion")), "");
    table.tap(&hero, "Switch on", "");
    assert_eq!(table.fight(&[&hero], &[&foe], "Power fist", "8").verdict, "8 damage");
    assert!(!table.fight(&[&hero], &[&foe], "Shotgun", "5").working(false).contains("flashes"));
    assert!(
        table.fight(&[&hero], &[&foe], "Point blank", "2, 6").working(false).contains("flashes")
    );
    table.tap(&hero, "Power off", "");
    assert!(table.text(&hero).contains("Cannot move"));
}

#[test]
fn a_shock_maul_knocks_out_and_a_bolter_does_not() {
    let mut table = first();
    let hero = seat(&mut table, &format!("9 HP, {}, {}", sold("Shock maul"), sold("Bolter")));
    let clerk = table.foe("Clerk: STR 2, 1 HP", "");
    assert_eq!(table.fight(&[&hero], &[&clerk], "Shock maul", "6").verdict, "Clerk: Knocked out");
    assert_eq!(scores(&table, &clerk, ["STR"]), [1]);
    let line = crate::rules::foes::foe_line(table.rules().book.section("Body Snatcher").unwrap());
    let snatcher = table.foe(&line, "");
    assert_eq!(
        table.fight(&[&hero], &[&snatcher], "Bolter", "9, 12").verdict,
        "Body Snatcher: Critical Damage"
    );
    assert_eq!(scores(&table, &snatcher, ["HP", "STR", "DEX"]), [0, 11, 10]);
    assert_eq!(table.tap(&snatcher, "CHA", "").verdict, "Passed");
}

#[test]
fn the_armoury_is_searched_and_takes_thrones() {
    let mut table = first();
    let id = seat(&mut table, "9 HP");
    table.sheet_mut(&id).scores.set("Thrones", 1200);
    let shop = |table: &Playtest| table.game.tool("armoury", Some(table.sheet(&id)), table.view());
    let [sword, bolter, field] =
        ["Buy Power sword", "Buy Bolter", "Grant Refractor"].map(|name| find(&shop(&table), name));
    table.play(&sword, "1");
    assert_eq!(lines(&table, &id), ["Power axe (d6, ignores Armour when activated)"]);
    assert_eq!(table.prompt(&bolter, ""), "It costs 2000 Thrones, and you have 200 Thrones.");
    table.play(&bolter, "1");
    assert_eq!(table.refusal(&field, "0"), "It cannot be bought.");
    table.play(&field, "1");
    assert_eq!((scores(&table, &id, ["Thrones"]), lines(&table, &id).len()), ([200], 2));
    table.drafts.push(("find".to_owned(), "MELTA bulky".to_owned()));
    assert_eq!(widgets_text(&shop(&table)).matches("\n- ").count(), 2);
}

#[test]
fn every_list_is_whole() {
    let shared = [
        ("Inquisitor", 6),
        ("Lackey weapon", 6),
        ("Discipline", 5),
        ("Given names", 64),
        ("Surnames", 40),
    ];
    let own = [
        ("Background", 8),
        ("Descriptors", 24),
        ("Weapon classes", 5),
        ("Armour classes", 5),
        ("Weapon samples", 9),
        ("Armour samples", 8),
    ];
    for (name, length) in shared.into_iter().chain(own) {
        assert_eq!(rows(&second(), name), length, "{name}");
    }
    let table = first();
    for (name, length) in shared.into_iter().chain([("Past Life", 8), ("The hive", 4)]) {
        assert_eq!(rows(&table, name), length, "{name}");
    }
    let shelves: Vec<usize> =
        table.rules().book.children("Armoury").iter().map(|shelf| shelf.bullets().len()).collect();
    assert_eq!(shelves, [6, 3, 2, 6, 3, 3, 2, 3, 3, 2, 4, 1]);
}

#[test]
fn the_armoury_knows_what_shoots() {
    use crate::engine::odd::gear::{Gear, Key};
    let table = first();
    for shelf in table.rules().book.children("Armoury").iter().skip(2) {
        for gear in
            shelf.bullets().into_iter().map(|bullet| gear(&table, &priced(bullet, table.rules()).0))
        {
            assert!(
                gear.is_weapon() && gear.has(Key::Ranged) != shelf.title.contains("melee"),
                "{}",
                gear.reading.value.name
            );
        }
    }
}

#[test]
fn a_promotion_names_every_gain_and_never_overloads() {
    let mut set_aside = 0;
    for seed in 0..40 {
        let mut table = super::city();
        let master = table.make_seeded("", seed);
        table.tap(&master, "Roll a Lackey", "2, 6,6, 1,1, 3,3, 1");
        let id = table.scene.sheets[1].id.clone();
        let mut random = Xoshiro128PlusPlus::seed_from_u64(seed + 100);
        let mut throw = |sides| Some(random.random_range(1..=sides));
        let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut throw));
        let mut scene = table.scene.clone();
        play(&*table.game, &mut scene, &table.by(&id, "promote"), &mut ctx).unwrap();
        let (told, promoted) = (ctx.entry.to_string(), scene.sheet(&id).unwrap());
        assert_eq!(promoted.fact("Patron"), table.sheet(&master).fact("Patron"));
        assert!(promoted.items.iter().filter(|item| item.line.contains("Bulky")).count() < 3);
        assert!(promoted.items[1..].iter().all(|item| told.contains(item.name())), "{told}");
        assert!(told.contains(&format!("Gains {}p", promoted.scores.get("Pennies"))), "{told}");
        set_aside += told.matches("is left behind").count();
    }
    assert!(set_aside > 0);
}
