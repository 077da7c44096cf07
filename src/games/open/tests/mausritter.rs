//! The rules of Mausritter, with scripted dice.

use crate::engine::Hack;
use crate::mechanics::testing::{Playtest, control, find, flatten};
use crate::mechanics::{inventory, shop};
use crate::rules::{Action, Item, Standing, foes};
use std::rc::Rc;

const BOOK: &str = include_str!("../mausritter.md");
const ABILITIES: [&str; 3] = ["STR", "DEX", "WIL"];

fn table() -> Playtest {
    Playtest::new(Rc::new(Hack::new("mausritter", BOOK)))
}

/// A worm wrangler with STR 10, DEX 9, WIL 8 and 4 HP, who has a sword, torches and rations.
fn mouse() -> (Playtest, String) {
    let mut table = table();
    let id = table.make("", "1, 1, 5, 5, 1, 5, 4, 1, 4, 4, 1, 4, 2, 3, 1, 1, 1, 1");
    (table, id)
}

/// Adds something by name, with three dots.
fn give(table: &mut Playtest, id: &str, name: &str) {
    let line = format!("{name} (3 uses)");
    table.play(&table.by(id, "edit.add-item").with("").with(line.as_str()), "");
}

fn afflict(table: &mut Playtest, id: &str, condition: &str) {
    table.play(&table.by(id, "edit.add-condition").with(condition), "");
}

fn items(table: &Playtest, id: &str) -> Vec<String> {
    table.sheet(id).items.iter().map(|item| item.name().to_owned()).collect()
}

fn dots(table: &Playtest, id: &str, name: &str) -> i64 {
    let item = table.sheet(id).items.iter().rfind(|item| item.name() == name).unwrap();
    inventory::left(item, table.rules()).unwrap()
}

fn value(table: &Playtest, id: &str, name: &str) -> i64 {
    table.game.value(name, table.sheet(id), None, table.rules()).unwrap().parse().unwrap()
}

fn referee(table: &mut Playtest, name: &str, dice: &str) -> String {
    let action = find(&table.game.referee(table.view()), name);
    table.play(&action, dice).verdict
}

#[test]
fn the_book_has_no_problems() {
    let hack = Hack::new("mausritter", BOOK);
    assert_eq!(hack.problems().iter().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn hp_and_pips_give_the_background_and_its_items() {
    let (table, id) = mouse();
    let scores = ["STR", "DEX", "WIL", "HP", "Pips"].map(|name| table.score(&id, name));
    assert_eq!(scores, [10, 9, 8, 4, 2]);
    assert_eq!(table.sheet(&id).fact("Background"), "Worm wrangler");
    assert_eq!(items(&table, &id), ["Wooden pole", "Soap", "Sword", "Torches", "Rations"]);
}

#[test]
fn a_weak_mouse_has_a_spare_item_and_a_feeble_one_two() {
    for (will, spares, spare) in [("5, 4", "4", 1), ("4, 3", "4, 4", 2)] {
        let mut table = table();
        let dice = format!("1, 1, 1, 1, 1, 1, 1, 1, {will}, 1, 4, 2, 3, {spares}, 1, 1, 1, 1");
        let id = table.make("", &dice);
        assert_eq!(items(&table, &id)[5..], ["Cookpots", "Be Understood"][..spare]);
    }
}

#[test]
fn two_hundred_mice_are_legal() {
    let mut table = table();
    for seed in 0..200 {
        table.scene.sheets.clear();
        let id = table.make_seeded("", seed);
        let (sheet, scores) = (table.sheet(&id), ABILITIES.map(|name| table.score(&id, name)));
        assert!(scores.iter().all(|score| (2..=12).contains(score)));
        assert!(["HP", "Pips"].iter().all(|name| (1..=6).contains(&table.score(&id, name))));
        assert!(sheet.name.contains(' ') && !sheet.is("Encumbered"), "{}", table.text(&id));
        assert!(sheet.items.iter().any(|item| table.game.plays(item, table.rules()).weapon));
        let spare = [9, 7].iter().filter(|most| scores.iter().all(|score| score <= most)).count();
        let stones = usize::from(items(&table, &id).contains(&"Stones".to_owned()));
        assert_eq!(sheet.items.len(), 5 + spare + stones, "{}", table.text(&id));
    }
}

#[test]
fn every_ware_and_foe_reads_whole() {
    let mut table = table();
    let rules = table.rules();
    let stock: Vec<_> = shop::shelves(rules).into_iter().flat_map(shop::stock).collect();
    assert_eq!(stock.len(), 77);
    for (_, bullet) in stock {
        let item = Item::new(&shop::priced(&bullet, rules).0);
        assert!(rules.read(&item).unread.is_empty(), "{bullet}");
        assert!(shop::ware(item.name(), "Pips", rules).is_some(), "{bullet}");
    }
    let lines: Vec<_> = rules.book.children("Foes").into_iter().map(foes::foe_line).collect();
    assert_eq!(lines.len(), 11);
    for line in lines {
        let id = table.foe(&line, "");
        let (foe, rules) = (table.sheet(&id), table.rules());
        assert!(line.contains(&format!("{} HP", table.score(&id, "HP"))), "{line}");
        assert!(foe.items.iter().all(|item| rules.read(item).unread.is_empty()), "{line}");
        assert!(!foes::damages(&*table.game, foe, rules).is_empty(), "{line}");
    }
}

#[test]
fn a_save_passes_on_the_score_and_advantage_keeps_the_lower_die() {
    let (mut table, id) = mouse();
    assert_eq!(["10", "11"].map(|die| table.tap(&id, "STR", die).verdict), ["Passed", "Failed"]);
    table.tap(&id, "Advantage", "");
    assert_eq!(table.tap(&id, "STR", "18, 3").verdict, "Passed");
}

#[test]
fn gear_conditions_and_pips_fill_ten_slots() {
    let (mut table, id) = mouse();
    give(&mut table, &id, "Heavy armour");
    give(&mut table, &id, "Spear");
    afflict(&mut table, &id, "Hungry");
    assert_eq!(["Load", "Slots"].map(|name| value(&table, &id, name)), [10, 10]);
    assert!(!table.sheet(&id).is("Encumbered"));
    afflict(&mut table, &id, "Exhausted");
    assert_eq!(table.tap(&id, "WIL", "1, 9").verdict, "Failed");
    for (pips, slots) in [(0, 10), (250, 10), (251, 9), (500, 9), (501, 8)] {
        table.sheet_mut(&id).scores.set("Pips", pips);
        assert_eq!(value(&table, &id, "Slots"), slots, "{pips}");
    }
}

#[test]
fn attacks_always_hit_with_the_die_that_the_moment_gives() {
    let (mut table, id) = mouse();
    let foe = table.foe("Toad: 40 HP, Armour 1, bite (d6)", "");
    assert_eq!(table.fight(&[&id], &[&foe], "Sword d6", "6").verdict, "5 damage");
    table.fight(&[&id], &[&foe], "Both paws d8", "8");
    assert_eq!(table.score(&foe, "HP"), 28);
    for (stance, button, die) in [("Impaired", "Sword d4", "4"), ("Enhanced", "Sword d12", "12")] {
        table.fight(&[&id], &[&foe], stance, "");
        table.fight(&[&id], &[&foe], button, die);
    }
    assert_eq!((table.score(&foe, "HP"), dots(&table, &id, "Sword")), (14, 3));
}

#[test]
fn critical_damage_injures_and_a_short_rest_gets_them_up() {
    let (mut table, id) = mouse();
    let rat = table.foe("Rat", "");
    table.fight(&[&rat], &[&id], "Cleaver", "4");
    assert_eq!((table.score(&id, "HP"), items(&table, &id).len()), (0, 5));
    table.fight(&[&rat], &[&id], "Cleaver", "2, 9");
    assert!(!table.standing(&id).is_up() && table.sheet(&id).is("Injured"));
    table.tap(&id, "Short rest", "2");
    assert!(table.standing(&id).is_up());
    assert_eq!(["HP", "STR"].map(|name| table.score(&id, name)), [3, 8]);
    assert_eq!(table.tap(&id, "DEX", "1, 10").verdict, "Failed");
    assert_eq!(table.tap(&id, "WIL", "1").verdict, "Passed");
    table.tap(&id, "Full rest", "");
    assert!(table.score(&id, "STR") == 10 && !table.sheet(&id).is("Injured"));
    table.fight(&[&rat], &[&id], "Cleaver", "6, 1");
    table.fight(&[&rat], &[&id], "Cleaver", "6, 1");
    table.fight(&[&rat], &[&id], "Cleaver", "2");
    assert_eq!(table.standing(&id), Standing::Dead);
}

#[test]
fn a_long_rest_eats_a_meal_to_heal_hp_or_else_an_ability() {
    let (mut table, id) = mouse();
    table.sheet_mut(&id).scores.set("HP", 1);
    table.sheet_mut(&id).scores.set("STR", 5);
    afflict(&mut table, &id, "Exhausted");
    table.tap(&id, "Long rest", "");
    assert_eq!(["HP", "STR"].map(|name| table.score(&id, name)), [4, 5]);
    assert!(!table.sheet(&id).is("Exhausted"));
    table.tap(&id, "Long rest", "3");
    assert_eq!((table.score(&id, "STR"), dots(&table, &id, "Rations")), (8, 1));
    afflict(&mut table, &id, "Hungry");
    table.tap(&id, "Use: Rations", "");
    assert!(!table.sheet(&id).is("Hungry"));
    table.tap(&id, "Long rest", "");
    assert_eq!(table.score(&id, "STR"), 8);
}

#[test]
fn a_torch_burns_six_turns_a_dot_and_foraging_finds_meals() {
    let (mut table, id) = mouse();
    table.tap(&id, "Use: Torches", "");
    assert_eq!((dots(&table, &id, "Torches"), table.scene.timers[0].left), (2, 6));
    table.tap(&id, "Forage", "2");
    assert_eq!(dots(&table, &id, "Rations"), 2);
}

#[test]
fn arms_wear_after_a_fight_on_four_or_more() {
    let (mut table, id) = mouse();
    give(&mut table, &id, "Arrows");
    give(&mut table, &id, "Light armour");
    table.foe("Rat", "");
    table.play(&Action::new("referee.end-fight"), "4, 3, 6");
    assert_eq!(["Sword", "Arrows", "Light armour"].map(|name| dots(&table, &id, name)), [2, 3, 2]);
    give(&mut table, &id, "Silvered dagger");
    table.tap(&id, "Wear", "3");
    assert_eq!(dots(&table, &id, "Silvered dagger"), 2);
}

#[test]
fn a_spell_goes_by_its_dice_and_a_six_miscasts() {
    let (mut table, id) = mouse();
    table.tap(&id, "Add a spell", "2");
    let foe = table.foe("Toad: 40 HP, bite (d6)", "");
    table.tap(&id, "Cast: Magic Missile", "2, 1, 3, 4, 0");
    assert_eq!((table.score(&foe, "HP"), dots(&table, &id, "Magic Missile")), (29, 2));
    table.tap(&id, "Cast: Magic Missile", "1, 6, 2, 3, 6, 0");
    assert_eq!([table.score(&foe, "HP"), table.score(&id, "WIL")], [19, 5]);
    assert!(table.sheet(&id).is("Drained") && dots(&table, &id, "Magic Missile") == 1);
}

#[test]
fn each_spell_does_what_it_says() {
    // Each is cast with Power 2 and a Sum of 5. The rat is the first target unless it is a cure.
    let spells = [
        ("Fireball", ", 0, 1", "takes 7"),
        ("Heal", ", 0", "STR 3 to 8"),
        ("Fear", ", 0", "Rat: Frightened"),
        ("Darkness", "", "10 inches"),
        ("Restore", ", 1, 0", "no longer Exhausted"),
        ("Be Understood", "", "by 2"),
        ("Ghost Beetle", "", "6 slots"),
        ("Light", ", 0, 0, 9", "Rat: Stunned"),
        ("Light", ", 1", "5 Turns"),
        ("Invisible Ring", "", "12 inches"),
        ("Knock", ", 18", "It opens"),
        ("Knock", ", 19", "It holds"),
        ("Grease", ", 0, 9", "Rat: Prone"),
        ("Grow", ", 0", "times 3"),
        ("Invisibility", ", 0", "Rat: Invisible"),
        ("Catnip", "", "No cat"),
    ];
    for (spell, more, says) in spells {
        let (mut table, id) = mouse();
        table.foe("Rat", "");
        table.sheet_mut(&id).scores.set("STR", 3);
        afflict(&mut table, &id, "Exhausted");
        give(&mut table, &id, spell);
        let entry = table.tap(&id, &format!("Cast: {spell}"), &format!("1, 2, 3{more}"));
        let told = format!("{} {}", entry.verdict, entry.working(false));
        assert!(told.contains(says), "{spell}: {told}");
    }
}

#[test]
fn a_level_rerolls_hp_and_grit_holds_a_condition() {
    let (mut table, id) = mouse();
    assert!(table.prompt(&table.control(&id, "Level up"), "").contains("1000 XP"));
    table.sheet_mut(&id).scores.set("XP", 6000);
    table.tap(&id, "Level up", "10, 10, 1, 5, 4");
    assert_eq!(["Level", "STR", "DEX", "HP"].map(|name| table.score(&id, name)), [2, 10, 10, 9]);
    afflict(&mut table, &id, "Injured");
    afflict(&mut table, &id, "Hungry");
    table.tap(&id, "Use Grit", "3");
    assert_eq!(table.tap(&id, "STR", "10").verdict, "Passed");
    assert_eq!(value(&table, &id, "Load"), 6);
    let page = table.page(&id);
    let mut controls = flatten(&page).into_iter().filter_map(control);
    assert!(!controls.any(|(name, _)| name == "Use Grit"));
    table.tap(&id, "Level up", "1, 1, 1, 3, 3, 3");
    assert_eq!(table.score(&id, "HP"), 10);
    table.tap(&id, "Level up", "1, 1, 1, 1, 1, 1, 1");
    assert!(table.prompt(&table.control(&id, "Level up"), "").contains("11000 XP"));
}

#[test]
fn a_hireling_has_six_slots_and_a_warband_starts_at_ten() {
    let mut table = table();
    let hireling = table.make("Lackey", "1, 1, 3, 4, 3, 4, 3, 4, 5");
    assert_eq!([value(&table, &hireling, "Slots"), table.score(&hireling, "STR")], [6, 7]);
    let band = table.make("Warband", "3");
    assert_eq!(["STR", "HP"].map(|name| table.score(&band, name)), [10, 3]);
}

#[test]
fn a_lone_mouse_cannot_hurt_a_cat() {
    let (mut table, id) = mouse();
    let cat = table.foe("Cat", "");
    let blow = find(&table.clash(&[&id], &[&cat]), "Sword");
    assert!(table.prompt(&blow, "6").contains("lone mice"));
    let verdicts = ["6, 1", "6, 0"].map(|dice| table.play(&blow, dice).verdict);
    assert_eq!(verdicts, ["No damage", "5 damage"]);
}

#[test]
fn the_referee_rolls_initiative_morale_reactions_and_encounters() {
    let (mut table, _) = mouse();
    let rat = table.foe("Rat", "");
    assert!(referee(&mut table, "Initiative", "9").contains("Alder"));
    assert!(referee(&mut table, "Initiative", "10").contains("nobody"));
    assert!(referee(&mut table, "Reaction", "1, 1").contains("Hostile"));
    assert!(referee(&mut table, "Encounter", "2").contains("omen"));
    referee(&mut table, "Morale", "8");
    assert!(!table.sheet(&rat).is("Routed"));
    referee(&mut table, "Morale", "9");
    assert!(table.sheet(&rat).is("Routed"));
}

#[test]
fn a_background_brings_a_spell_that_is_ready_to_cast() {
    let mut table = table();
    let id = table.make("", "1, 1, 5, 5, 1, 5, 4, 1, 4, 4, 1, 1, 1, 3, 1, 1, 1, 1");
    let foe = table.foe("Toad: 40 HP, bite (d6)", "");
    table.tap(&id, "Cast: Magic Missile", "0, 5, 0");
    assert_eq!([table.score(&foe, "HP"), dots(&table, &id, "Magic Missile")], [34, 2]);
    assert_eq!(["Armour", "Load"].map(|name| value(&table, &id, name)), [1, 6]);
}

#[test]
fn a_spiders_bite_goes_from_hp_to_dex() {
    let (mut table, id) = mouse();
    table.sheet_mut(&id).scores.set("HP", 2);
    let (before, spider) =
        (["STR", "DEX"].map(|name| table.score(&id, name)), table.foe("Spider", ""));
    let bite = table.fight(&[&spider], &[&id], "Poison bite", "4, 1");
    assert_eq!(["STR", "DEX"].map(|name| table.score(&id, name)), [before[0], before[1] - 2]);
    assert!(bite.working(false).contains("against DEX"), "{bite}");
}

#[test]
fn a_pasted_sting_is_named_and_wounds_what_its_bracket_says() {
    let (mut table, id) = mouse();
    let wasp = table.foe(super::pasted::WASP, "");
    table.fight(&[&wasp], &[&id], "Sting", "6, 1");
    assert_eq!(["HP", "STR", "DEX"].map(|name| table.score(&id, name)), [0, 10, 7]);
}

#[test]
fn a_long_rest_offers_only_the_abilities_that_are_down() {
    let (mut table, id) = mouse();
    table.sheet_mut(&id).scores.set("DEX", 7);
    table.sheet_mut(&id).scores.set("WIL", 2);
    table.tap(&id, "Long rest", "0, 6");
    assert_eq!(ABILITIES.map(|name| table.score(&id, name)), [10, 9, 2]);
    table.tap(&id, "Long rest", "4");
    assert_eq!(ABILITIES.map(|name| table.score(&id, name)), [10, 9, 6]);
}

#[test]
fn the_shop_says_where_each_armour_is_worn() {
    let table = table();
    let stock: Vec<_> = shop::shelves(table.rules()).into_iter().flat_map(shop::stock).collect();
    for (name, worn) in
        [("Light armour", "a paw and the body"), ("Heavy armour", "both on the body")]
    {
        assert!(stock.iter().any(|(_, line)| line.starts_with(name) && line.contains(worn)));
    }
}
