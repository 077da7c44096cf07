//! The rules of Cairn, with scripted dice.

use crate::engine::Hack;
use crate::mechanics::testing::{Playtest, find};
use crate::mechanics::{shop, slots};
use crate::rules::{Entry, Item, Referee, Span, Verb, foes};
use std::rc::Rc;

const BOOK: &str = include_str!("../cairn.md");
const CRITICAL: &str = "Critical Damage";

fn table() -> Playtest {
    Playtest::new(Rc::new(Hack::new("cairn", BOOK)))
}

fn add(table: &mut Playtest, id: &str, line: &str) {
    table.play(&table.by(id, "edit.add-item").with("").with(line), "");
}

/// Someone with 10 in every ability, this much HP and only this gear.
fn hero(hp: i64, gear: &[&str]) -> (Playtest, String) {
    let mut table = table();
    let id = table.make_seeded("Hireling", 1);
    let sheet = table.sheet_mut(&id);
    sheet.items.clear();
    for (name, score) in [("STR", 10), ("DEX", 10), ("WIL", 10), ("HP", hp)] {
        sheet.scores.fill(name, score);
    }
    gear.iter().for_each(|line| add(&mut table, &id, line));
    (table, id)
}

fn hurt(table: &mut Playtest, id: &str, damage: i64, dice: &str) -> Entry {
    table.play(&table.by(id, "damage").with(damage).with(""), dice)
}

fn deprive(table: &mut Playtest, id: &str) {
    table.play(&table.by(id, "edit.add-condition").with("Deprived"), "");
}

fn names(table: &Playtest, id: &str) -> Vec<String> {
    table.sheet(id).items.iter().map(|item| item.name().to_owned()).collect()
}

fn fatigue(table: &Playtest, id: &str) -> usize {
    names(table, id).iter().filter(|name| *name == "Fatigue").count()
}

fn load(table: &Playtest, id: &str) -> i64 {
    table.sheet(id).items.iter().map(|item| slots::fills(item, table.rules()).0).sum()
}

fn referee(table: &mut Playtest, name: &str, dice: &str) -> String {
    table.press(&find(&table.game.referee(table.view()), name), dice).verdict
}

fn book_foe(table: &mut Playtest, name: &str) -> String {
    let line = foes::foe_line(table.rules().book.section(name).unwrap());
    table.foe(&line, "")
}

#[test]
fn the_book_has_no_problems() {
    let problems: Vec<_> =
        Hack::new("cairn", BOOK).problems().iter().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
}

#[test]
fn a_character_is_rolled_from_the_tables() {
    let mut table = table();
    let person = "1, 2, 3, 2, 4, 6, 3, 3, 3, 4, 4, 5, 5, 9, 7, 8, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1";
    let id = table.make("", &format!("{person}, 1, 2, 3, 6, 2, 15, 14, 16, 7, 20, 18, 14"));
    assert_eq!(table.sheet(&id).name, "Beatrice Burl");
    let scores = ["STR", "DEX", "WIL", "HP", "Gold"].map(|name| table.score(&id, name));
    assert_eq!(scores, [12, 9, 13, 5, 6]);
    assert_eq!(
        names(&table, &id).join(", "),
        "Rations, Torch, Mace, Chainmail, Helmet, Rope, Crowbar, Whistle, Charm book"
    );
    let text = table.text(&id);
    assert!(["Herbalist", "25 years", "Armour 3"].iter().all(|part| text.contains(part)), "{text}");
}

#[test]
fn every_character_is_complete_and_has_a_slot_free() {
    let mut table = table();
    for seed in 0..200 {
        table.scene.sheets.clear();
        let id = table.make_seeded("", seed);
        let (sheet, text) = (table.sheet(&id), table.text(&id));
        assert!(sheet.name.contains(' ') && !text.contains("[["), "{text}");
        for name in ["STR", "DEX", "WIL", "Gold"] {
            assert!((3..=18).contains(&table.score(&id, name)), "{text}");
        }
        assert!((1..=6).contains(&sheet.scores.max("HP")) && sheet.items.len() >= 6, "{text}");
        assert!(sheet.items.iter().any(|item| table.game.plays(item, table.rules()).weapon));
        assert!(!text.contains("Full inventory") && table.score(&id, "HP") > 0, "{text}");
    }
}

#[test]
fn every_package_leaves_a_slot_free() {
    let mut table = table();
    let ways = table.game.ways();
    assert_eq!(ways.len(), 11);
    for way in ways {
        let id = table.make_seeded(&way, 3);
        assert!((1..10).contains(&load(&table, &id)) && table.score(&id, "HP") > 0, "{way}");
        assert_eq!(names(&table, &id).contains(&"Torch".to_owned()), way != "Hireling");
        let books = names(&table, &id).iter().filter(|name| name.ends_with(" book")).count();
        let due = ["Elf package", "Magic User package"].iter().position(|name| *name == way);
        assert_eq!(books, due.map_or(0, |place| place + 1), "{way}");
    }
}

#[test]
fn a_save_passes_on_the_score_or_less_and_1_and_20_are_certain() {
    let (mut table, id) = hero(3, &[]);
    for (score, die, verdict) in
        [(10, "10", "Passed"), (10, "11", "Failed"), (20, "20", "Failed"), (0, "1", "Passed")]
    {
        table.sheet_mut(&id).scores.fill("WIL", score);
        assert_eq!(table.tap(&id, "WIL", die).verdict, verdict);
    }
}

#[test]
fn armour_adds_up_to_three_and_comes_off_damage() {
    let (mut table, id) = hero(6, &["Brigandine", "Helmet"]);
    assert_eq!(hurt(&mut table, &id, 4, "").verdict, "2 damage");
    ["Shield", "Gambeson"].iter().for_each(|line| add(&mut table, &id, line));
    assert_eq!(hurt(&mut table, &id, 4, "").verdict, "1 damage");
}

#[test]
fn damage_past_hp_takes_str_and_calls_for_a_save() {
    for (damage, die, strength, word) in
        [(5, "8", 8, ""), (5, "9", 8, CRITICAL), (13, "", 0, "Dead")]
    {
        let (mut table, id) = hero(3, &[]);
        hurt(&mut table, &id, damage, die);
        assert_eq!((table.score(&id, "STR"), table.standing(&id).word()), (strength, word));
    }
}

#[test]
fn only_the_highest_die_counts_and_position_changes_it() {
    let (mut table, id) = hero(3, &["Two daggers (d6+d6)", "Sword"]);
    let [ox, yak] =
        ["Ox: 90 HP, horn (d6)", "Yak: 90 HP, horn (d8)"].map(|line| table.foe(line, ""));
    assert_eq!(table.fight(&[&id], &[&ox], "Two daggers", "2, 5").verdict, "5 damage");
    for (stance, button, die) in [("Impaired", "Sword d4", "4"), ("Enhanced", "Sword d12", "12")] {
        table.fight(&[&id], &[&ox], stance, "");
        assert_eq!(table.fight(&[&id], &[&ox], button, die).verdict, format!("{die} damage"));
    }
    assert_eq!(table.fight(&[&ox, &yak], &[&id], "Gang up", "1, 2").verdict, "2 damage");
}

#[test]
fn a_blast_rolls_for_each_target() {
    let (mut table, id) = hero(9, &["Bomb (d8, Blast)"]);
    let herd = ["Ox: 9 HP", "Yak: 9 HP"].map(|line| table.foe(line, ""));
    table.fight(&[&id], &[&herd[0], &herd[1]], "Bomb", "2, 7");
    assert_eq!(herd.map(|foe| table.score(&foe, "HP")), [7, 2]);
}

#[test]
fn each_scar_changes_what_its_row_says() {
    let scars = [
        (1, "3, 6", None, "HP", 6),
        (2, "1", None, "HP", 2),
        (3, "", Some("4"), "HP", 7),
        (4, "5", Some("4, 5"), "HP", 9),
        (5, "", Some("6, 2"), "HP", 8),
        (6, "3, 5, 5, 5", None, "DEX", 15),
        (7, "", Some("4, 4, 4"), "DEX", 12),
        (8, "10, 3", None, "WIL", 13),
        (8, "11", None, "WIL", 10),
        (9, "6, 6, 2", None, "WIL", 14),
        (10, "2, 6", None, "WIL", 16),
        (11, "", Some("1, 2"), "HP", 3),
    ];
    for (row, dice, healing, score, most) in scars {
        let (mut table, id) = hero(row, &[]);
        hurt(&mut table, &id, row, dice);
        assert_eq!(table.sheet(&id).list("Scars").len(), 1, "{row}");
        assert_eq!(table.sheet(&id).is("Deprived"), [3, 11].contains(&row), "{row}");
        assert_eq!(table.standing(&id).is_up(), row != 11, "{row}");
        if let Some(dice) = healing {
            table.tap(&id, "Healed", dice);
        }
        assert_eq!(table.sheet(&id).scores.max(score), most, "{row}");
        assert!(!table.sheet(&id).is("Deprived") && table.standing(&id).is_up(), "{row}");
    }
}

#[test]
fn the_doomed_die_or_grow_by_their_next_critical_save() {
    for (dice, is_dead, most) in [("10", true, 12), ("9, 5, 5, 5", false, 15)] {
        let (mut table, id) = hero(12, &[]);
        hurt(&mut table, &id, 12, "");
        hurt(&mut table, &id, 1, dice);
        let sheet = table.sheet(&id);
        assert_eq!((sheet.is("Dead"), sheet.scores.max("HP")), (is_dead, most));
        if !is_dead {
            hurt(&mut table, &id, 1, "20");
            assert_eq!(table.standing(&id).word(), CRITICAL);
        }
    }
}

#[test]
fn each_rest_restores_more_than_the_last() {
    let (mut table, id) = hero(3, &[]);
    hurt(&mut table, &id, 5, "20");
    table.tap(&id, "Add Fatigue", "");
    for (rest, left) in [("Short Rest", (8, 1)), ("Sleep", (8, 0)), ("Full Rest", (10, 0))] {
        table.tap(&id, rest, "");
        assert_eq!((table.score(&id, "STR"), fatigue(&table, &id)), left, "{rest}");
        assert!(table.score(&id, "HP") == 3 && table.standing(&id).is_up());
    }
}

#[test]
fn the_deprived_regain_nothing_and_tire_each_day() {
    let (mut table, id) = hero(3, &[]);
    hurt(&mut table, &id, 2, "");
    deprive(&mut table, &id);
    for (rest, tired) in [("Short Rest", 0), ("Sleep", 1), ("Sleep", 2), ("Full Rest", 2)] {
        table.tap(&id, rest, "");
        assert_eq!((table.score(&id, "HP"), fatigue(&table, &id)), (1, tired));
    }
    table.play(&Referee::Pass { span: Span::Day }.action(), "");
    assert_eq!(fatigue(&table, &id), 3);
}

#[test]
fn casting_tires_until_the_pack_is_full_and_hp_is_0() {
    let (mut table, id) = hero(4, &["Haste book", "Plate", "Halberd", "Bow", "Rope", "Chalk"]);
    for (tired, hp) in [(1, 4), (2, 0)] {
        table.tap(&id, "Cast: Haste book", "");
        assert_eq!((fatigue(&table, &id), table.score(&id, "HP")), (tired, hp));
    }
    assert!(table.sheet(&id).is("Hasted"));
    assert!(table.refusal(&table.control(&id, "Cast: Haste book"), "").contains("No slot"));
    table.tap(&id, "Short Rest", "");
    assert_eq!(table.score(&id, "HP"), 0);
    table.tap(&id, "Sleep", "");
    assert_eq!(table.score(&id, "HP"), 4);
}

#[test]
fn the_item_that_fills_a_pack_says_that_hp_has_dropped() {
    let (mut table, id) = hero(4, &["Anvil (8 slots)"]);
    let mut add =
        |line| table.play(&table.by(&id, "edit.add-item").with("").with(line), "").to_string();
    assert!(!add("Rock").contains("HP"));
    assert!(add("Brick").contains("HP drops from 4 to 0"));
}

#[test]
fn a_mule_makes_room() {
    let (table, id) = hero(4, &["Mule", "Anvil (10 slots)"]);
    assert!(table.score(&id, "HP") == 4 && table.text(&id).contains("10/16"));
}

#[test]
fn cure_wounds_restores_str_once_a_day() {
    let (mut table, id) = hero(4, &["Cure Wounds book"]);
    table.sheet_mut(&id).scores.set("STR", 5);
    table.tap(&id, "Cast: Cure Wounds book", "0, 3");
    assert_eq!((table.score(&id, "STR"), fatigue(&table, &id)), (8, 1));
    assert!(
        table.prompt(&table.control(&id, "Cast: Cure Wounds book"), "").contains("no use left")
    );
}

#[test]
fn a_scroll_or_relic_gives_no_fatigue_and_a_leycap_clears_one() {
    let (mut table, id) = hero(4, &["Charm (scroll, one use)", "Honeyclasp", "Leycap"]);
    table.tap(&id, "Use: Charm", "");
    table.tap(&id, "Use: Honeyclasp", "");
    assert!(load(&table, &id) == 0 && table.text(&id).contains("2 left"), "{}", table.text(&id));
    table.tap(&id, "Add Fatigue", "");
    table.tap(&id, "Use: Leycap", "11");
    assert!(fatigue(&table, &id) == 0 && table.sheet(&id).is("Deprived"));
}

#[test]
fn the_warden_rolls_for_order_reaction_fate_and_morale() {
    let (mut table, id) = hero(4, &[]);
    let first = format!("Before the foes: {}", table.sheet(&id).name);
    let goblin = book_foe(&mut table, "Root Goblin");
    for (roll, dice, verdict) in [
        ("Who is first", "10", first.as_str()),
        ("Who is first", "11", "Before the foes: nobody"),
        ("Reaction", "1, 1", "Hostile"),
        ("Reaction", "4, 5", "Kind"),
        ("Die of Fate", "3", "Bad luck"),
        ("Die of Fate", "4", "Good luck"),
        ("Morale", "8", "They hold"),
        ("Morale", "9", "They flee"),
    ] {
        assert_eq!(referee(&mut table, roll, dice), verdict);
    }
    assert!(table.sheet(&goblin).is("Routed"));
}

#[test]
fn a_foe_may_do_worse_on_critical_damage() {
    let (mut table, id) = hero(1, &[]);
    let cultist = book_foe(&mut table, "Hooded Men");
    table.fight(&[&cultist], &[&id], "Leystaff", "3, 20, 4");
    assert_eq!(["STR", "WIL"].map(|name| table.score(&id, name)), [8, 6]);
}

#[test]
fn every_foe_and_ware_is_read_whole() {
    let table = table();
    let rules = table.rules();
    let bestiary = rules.book.children("Foes");
    assert_eq!(bestiary.len(), 145);
    for foe in bestiary {
        let found = foes::find(&*table.game, &foes::foe_line(foe), rules).unwrap();
        let (read, _) = table.run("", |ctx| found[0].make(&*table.game, 0, ctx)).unwrap();
        assert_eq!(read.unread, [""; 0], "{}", foe.title);
        assert!(read.assumed.iter().all(|one| one.about == "attack"), "{}", foe.title);
        for item in read.value.items {
            assert_eq!(rules.read(&item).unread, [""; 0], "{}", item.line);
        }
    }
    let wares: Vec<_> = shop::shelves(rules).into_iter().flat_map(shop::stock).collect();
    assert_eq!(wares.len(), 78);
    for (_, bullet) in wares {
        let item = Item::new(&shop::priced(&bullet, rules).0);
        assert_eq!(rules.read(&item).unread, [""; 0], "{bullet}");
        assert!(
            shop::ware(item.name(), "Gold", rules).is_some_and(|(_, gold)| gold > 0),
            "{bullet}"
        );
    }
}

#[test]
fn all_hundred_spellbooks_are_cast_and_fill_one_slot() {
    let table = table();
    let rules = table.rules();
    let rows = rules.table("Spellbooks").unwrap().rows.clone();
    assert_eq!(rows.len(), 100);
    for book in rows.iter().map(|row| Item::new(&row.text)) {
        let plays = table.game.plays(&book, rules);
        assert!(rules.read(&book).value.has("Spell"), "{}", book.line);
        assert!(!plays.weapon && !plays.protects, "{}", book.line);
        assert_eq!(slots::fills(&book, rules), (1, 0), "{}", book.line);
    }
}
