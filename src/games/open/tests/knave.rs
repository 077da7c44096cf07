//! The rules of Knave, with scripted dice.

use crate::engine::Hack;
use crate::mechanics::testing::{Playtest, control, find, flatten};
use crate::mechanics::{inventory, shop};
use crate::rules::{Entry, Item, foes};
use std::rc::Rc;

const DUMMY: &str = "Dummy: HD 2, HP 40, AC 13, club (d8)";

fn hack() -> Hack {
    Hack::new("knave", include_str!("../knave.md"))
}

fn table() -> Playtest {
    Playtest::new(Rc::new(hack()))
}

/// STR 2, DEX 1, CON 1, INT 4, WIS 3 and CHA 1, with 6 HP, a sword and these rolls for armour.
fn armoured(armour: &str) -> (Playtest, String) {
    let mut table = table();
    let abilities = "2, 2, 6, 5, 1, 4, 6, 6, 1, 4, 5, 6, 6, 3, 3, 1, 1, 1";
    let traits = ["1"; 11].join(", ");
    let id = table.make("", &format!("1, {abilities}, 6, 6, {armour}, 1, 20, 3, 7, {traits}"));
    (table, id)
}

/// In a gambeson.
fn knave() -> (Playtest, String) {
    armoured("4, 1")
}

fn give(table: &mut Playtest, id: &str, line: &str) {
    table.play(&table.by(id, "edit.add-item").with("").with(line), "");
}

fn items(table: &Playtest, id: &str) -> Vec<String> {
    table.sheet(id).items.iter().map(|item| item.name().to_owned()).collect()
}

fn left(table: &Playtest, id: &str, name: &str) -> i64 {
    let named = table.sheet(id).items.iter().filter(|item| item.name() == name);
    named.map(|item| inventory::left(item, table.rules()).unwrap()).sum()
}

/// The slots that are filled, and those there are.
fn slots(table: &Playtest, id: &str) -> [i64; 2] {
    let value = |name| table.game.value(name, table.sheet(id), None, table.rules());
    ["Load", "Slots"].map(|name| value(name).unwrap().parse().unwrap())
}

fn referee(table: &mut Playtest, name: &str, dice: &str) -> Entry {
    table.press(&find(&table.game.referee(table.view()), name), dice)
}

#[test]
fn the_book_has_no_problems() {
    let problems: Vec<String> = hack().problems().iter().map(ToString::to_string).collect();
    assert_eq!(problems, [""; 0]);
}

#[test]
fn a_knave_keeps_the_lowest_of_three_dice_and_rolls_for_gear() {
    let (table, id) = knave();
    let scores = ["STR", "DEX", "CON", "INT", "WIS", "CHA", "HP", "Defence", "Level"];
    assert_eq!(scores.map(|name| table.score(&id, name)), [2, 1, 1, 4, 3, 1, 6, 12, 1]);
    let gear = ["Sword", "Gambeson", "Rope", "Torches", "Shovel", "Soap", "Rations", "Rations"];
    assert_eq!(items(&table, &id), gear);
    assert_eq!((slots(&table, &id), table.sheet(&id).fact("Alignment")), ([9, 11], "Law"));
}

#[test]
fn every_knave_is_named_armed_and_within_their_slots() {
    let mut table = table();
    for seed in 0..200 {
        table.scene.sheets.clear();
        let id = table.make_seeded("", seed);
        let (sheet, [filled, most]) = (table.sheet(&id), slots(&table, &id));
        assert!(!sheet.name.is_empty() && filled <= most, "{}", table.text(&id));
        assert_eq!(most, 10 + table.score(&id, "CON"));
        assert!(
            table.game.abilities().iter().all(|name| (1..=6).contains(&table.score(&id, name)))
        );
        assert!((1..=8).contains(&table.score(&id, "HP")));
        assert!(table.game.plays(&sheet.items[0], table.rules()).weapon);
        assert!(left(&table, &id, "Rations") == 2 || filled == most);
    }
}

#[test]
fn the_heaviest_start_leaves_its_rations_behind() {
    let (table, id) = armoured("20, 20");
    assert_eq!((slots(&table, &id), left(&table, &id, "Rations")), ([11, 11], 0));
}

#[test]
fn defence_is_the_best_suit_and_one_each_for_helmet_and_shield() {
    for (dice, defence) in [("1, 1", 11), ("1, 14", 12), ("15, 17", 14), ("20, 20", 16)] {
        let (table, id) = armoured(dice);
        assert_eq!(table.score(&id, "Defence"), defence, "{dice}");
    }
    let (mut table, id) = armoured("4, 17");
    for line in ["Full plate", "Shield"] {
        give(&mut table, &id, line);
    }
    assert_eq!(table.score(&id, "Defence"), 17);
}

#[test]
fn each_hundred_coins_take_a_slot() {
    let (mut table, id) = knave();
    table.sheet_mut(&id).scores.set("Copper", 299);
    assert_eq!(slots(&table, &id), [9, 9]);
    table.option("coin-slots", "off");
    assert_eq!(slots(&table, &id), [9, 11]);
}

#[test]
fn a_save_needs_more_than_fifteen_or_than_their_defence() {
    let (mut table, id) = knave();
    assert_eq!(["13", "14"].map(|die| table.tap(&id, "STR", die).verdict), ["Failure", "Success"]);
    for (edge, verdict) in [("Advantage", "Success"), ("Disadvantage", "Failure")] {
        table.tap(&id, edge, "");
        assert_eq!(table.tap(&id, "STR", "3, 14").verdict, verdict);
    }
    for (die, verdict) in [("10", "Failure"), ("11", "Success")] {
        table.draft("target", "12");
        assert_eq!(table.tap(&id, "STR", die).verdict, verdict);
    }
}

#[test]
fn a_blow_adds_strength_and_a_shot_adds_wisdom_and_spends_an_arrow() {
    let (mut table, id) = knave();
    let foe = table.foe(DUMMY, "");
    for line in ["Bow", "Arrows (20)"] {
        give(&mut table, &id, line);
    }
    let blows = [("Sword", "11"), ("Sword", "12, 8"), ("Bow", "10"), ("Bow", "11, 6")];
    let verdicts = blows.map(|(weapon, dice)| table.fight(&[&id], &[&foe], weapon, dice).verdict);
    assert_eq!(verdicts, ["Miss", "8 damage", "Miss", "6 damage"]);
    assert_eq!((table.score(&foe, "HP"), left(&table, &id, "Arrows")), (26, 18));
}

#[test]
fn a_twenty_and_an_ideal_weapon_each_add_a_die() {
    let (mut table, id) = knave();
    let foe = table.foe(DUMMY, "");
    assert_eq!(table.fight(&[&id], &[&foe], "Sword", "20, 3, 8").verdict, "11 damage");
    table.tap(&id, "Ideal weapon", "");
    assert_eq!(table.fight(&[&id], &[&foe], "Sword", "12, 2, 7").verdict, "9 damage");
    table.tap(&id, "Ideal weapon", "");
    assert_eq!(table.fight(&[&id], &[&foe], "Sword", "20, 1, 2, 3").verdict, "6 damage");
}

#[test]
fn three_ones_destroy_the_weapon_in_hand() {
    let (mut table, id) = knave();
    let foe = table.foe(DUMMY, "");
    table.fight(&[&id], &[&foe], "Unarmed", "1");
    for quality in [2, 1, 0] {
        table.fight(&[&id], &[&foe], "Sword", "1");
        assert_eq!(left(&table, &id, "Sword"), quality);
    }
    assert!(!inventory::is_sound(&table.sheet(&id).items[0], table.rules()));
}

#[test]
fn a_foe_adds_its_hit_dice_and_its_twenty_wears_the_chosen_armour() {
    let (mut table, id) = armoured("4, 14");
    let foe = table.foe(DUMMY, "");
    let verdicts = ["11", "12, 1", "20, 1, 1, 0", "20, 1, 1, 1"]
        .map(|dice| table.fight(&[&foe], &[&id], "Club", dice).verdict);
    assert_eq!(verdicts, ["Miss", "1 damage", "2 damage", "2 damage"]);
    assert_eq!(["Gambeson", "Helmet"].map(|name| left(&table, &id, name)), [2, 0]);
    assert_eq!(table.score(&id, "Defence"), 12);
}

#[test]
fn a_defender_may_roll_their_armour_bonus_instead() {
    let (mut table, id) = knave();
    let verdicts = ["3, 11", "3, 12", "3, 1"].map(|dice| table.tap(&id, "Defend", dice).verdict);
    assert_eq!(verdicts, ["Hit", "Missed", "Hit"]);
    assert_eq!(left(&table, &id, "Gambeson"), 2);
}

#[test]
fn a_stunt_must_beat_their_defence_and_does_no_damage() {
    let (mut table, id) = knave();
    let foe = table.foe("Ogre: HD 4", "");
    let verdicts = ["0, 12", "0, 13"].map(|dice| table.tap(&id, "Stunt", dice).verdict);
    assert_eq!(verdicts, ["Failure", "The stunt works"]);
    assert_eq!(table.score(&foe, "HP"), 16);
}

#[test]
fn no_hit_points_is_unconscious_and_fewer_is_dead() {
    for (blows, word) in [(&["6"][..], "Unconscious"), (&["7"], "Dead"), (&["6", "1"], "Dead")] {
        let (mut table, id) = knave();
        for damage in blows {
            table.tap(&id, "Take damage", damage);
        }
        assert_eq!(table.standing(&id).word(), word);
    }
}

#[test]
fn sleep_heals_only_with_a_meal_and_a_haven_heals_all() {
    let (mut table, id) = knave();
    table.sheet_mut(&id).scores.set_max("HP", 20);
    for (die, hp, rations) in [("3", 10, 1), ("1", 12, 0), ("", 12, 0)] {
        table.tap(&id, "Sleep", die);
        assert_eq!((table.score(&id, "HP"), left(&table, &id, "Rations")), (hp, rations));
    }
    table.tap(&id, "Safe haven", "");
    assert_eq!(table.score(&id, "HP"), 20);
}

#[test]
fn a_thousand_xp_reroll_hit_points_and_raise_three_abilities() {
    for (dice, most) in [("5, 6", 11), ("3, 3", 6), ("2, 3", 7)] {
        let (mut table, id) = knave();
        for _ in 0..5 {
            assert!(table.prompt(&table.control(&id, "Level up"), "").contains("needs 1000 XP"));
            table.tap(&id, "Gain XP", "2");
        }
        table.sheet_mut(&id).scores.set("DEX", 10);
        assert_eq!(table.tap(&id, "Level up", &format!("{dice}, 0, 0, 0")).verdict, "Level 2");
        assert_eq!(table.sheet(&id).scores.max("HP"), most);
        let scores = ["Level", "STR", "DEX", "CON", "INT"].map(|name| table.score(&id, name));
        assert_eq!((scores, slots(&table, &id)[1]), ([2, 3, 10, 2, 5], 12));
    }
}

#[test]
fn a_spellbook_fills_a_slot_and_is_cast_once_a_day_against_their_defence() {
    let (mut table, id) = knave();
    let foe = table.foe("Ogre: HD 4", "");
    table.tap(&id, "Add spellbook", "73");
    assert_eq!(slots(&table, &id), [10, 11]);
    table.tap(&id, "Cast: Sleep", "0, 10");
    assert!(!table.sheet(&foe).is("Asleep"));
    assert!(table.prompt(&table.control(&id, "Cast: Sleep"), "").contains("no use left"));
    table.tap(&id, "Safe haven", "");
    table.tap(&id, "Cast: Sleep", "0, 11");
    assert!(table.sheet(&foe).is("Asleep") && table.scene.timers.len() == 1);
}

#[test]
fn a_spell_above_the_casters_level_is_refused() {
    let (mut table, id) = knave();
    give(&mut table, &id, "Fireball (spellbook, once a day, level 3)");
    assert!(table.refusal(&table.control(&id, "Cast: Fireball"), "").contains("above your level"));
    table.sheet_mut(&id).scores.set("Level", 3);
    assert_eq!(table.tap(&id, "Cast: Fireball", "").verdict, "Cast");
}

#[test]
fn all_hundred_spells_can_be_cast() {
    let (mut table, id) = knave();
    table.foe(DUMMY, "");
    let start = table.scene.clone();
    for nth in 0..100 {
        table.scene = start.clone();
        table.tap(&id, "Add spellbook", &nth.to_string());
        let book = table.sheet(&id).items.last().unwrap().clone();
        let script = match &book.line {
            line if line.contains("rule Beat") => "0, 19",
            line if line.contains("targets:") => "0",
            line if line.contains("throw (") => "4, 17",
            _ => "",
        };
        table.tap(&id, &format!("Cast: {}", book.name()), script);
        assert_eq!((left(&table, &id, book.name()), slots(&table, &id)[0]), (0, 10));
        assert_eq!(
            !table.scene.timers.is_empty(),
            book.line.contains("timer") || book.line.contains("gain "),
            "{}",
            book.line
        );
    }
}

#[test]
fn the_referee_rolls_initiative_reactions_morale_and_spellbooks() {
    let mut table = table();
    let sides = ["3", "4"].map(|die| referee(&mut table, "Initiative", die).verdict);
    assert_eq!(sides, ["Foes first", "Knaves first"]);
    let moods = ["1, 1", "2, 3", "4, 4", "4, 5", "6, 6"];
    let moods = moods.map(|dice| referee(&mut table, "Reaction", dice).verdict);
    assert_eq!(moods, ["Hostile", "Unfriendly", "Unsure", "Talkative", "Helpful"]);
    assert!(referee(&mut table, "Spellbook", "98").verdict.starts_with("Web"));
    let foe = table.foe("Goblin", "");
    assert_eq!(referee(&mut table, "Morale", "3, 3").verdict, "They stand");
    assert!(table.standing(&foe).is_up());
    assert_eq!(referee(&mut table, "Morale", "3, 4").verdict, "They break");
    assert!(!table.standing(&foe).is_up());
}

#[test]
fn old_school_stat_lines_are_converted() {
    let mut table = table();
    let read = |table: &mut Playtest, line| {
        let foe = table.foe(line, "");
        ["HP", "Defence", "Attack", "Morale", "DEX"].map(|name| table.score(&foe, name))
    };
    for (line, scores) in [
        ("Orc: AC 6 [13], HD 1 (5hp), Att 1 × weapon (1d6), MV 120' (40'), ML 6", [5, 13, 1, 6, 1]),
        ("Bear: HD 4+1, AC 15, Attacks 2 claws (1d3), ML 9", [16, 15, 4, 9, 4]),
        ("Duellist: HD 2, AC 7, sword (d8), Attack +3, DEX 5", [8, 12, 3, 7, 5]),
        ("Knight: HD 3, AC 2, AB +6", [12, 17, 6, 7, 3]),
    ] {
        assert_eq!(read(&mut table, line), scores, "{line}");
    }
    table.option("tough-foes", "on");
    table.option("advanced-ac", "on");
    assert_eq!(read(&mut table, "Gnoll: HD 2, AC 5"), [10, 15, 2, 7, 2]);
}

#[test]
fn every_foe_and_ware_reads_whole() {
    let table = table();
    let (game, rules) = (&*table.game, table.rules());
    let listed = rules.book.children("Foes");
    assert_eq!(listed.len(), 10);
    for foe in listed {
        let found = foes::find(game, &foe.title, rules).unwrap();
        assert_eq!(found[0].sample(game, 0, rules).unwrap().unread, [""; 0], "{}", foe.title);
    }
    let stock: Vec<_> = shop::shelves(rules).into_iter().flat_map(shop::stock).collect();
    assert!(stock.len() > 160);
    for (_, bullet) in stock {
        let (line, price) = shop::priced(&bullet, rules);
        let item = Item::new(&line);
        let is_measure = |note: &String| note.ends_with(" ft") || note.ends_with(" lb");
        assert!(rules.read(&item).unread.iter().all(is_measure), "{bullet}");
        let plays = game.plays(&item, rules);
        assert_eq!(plays.weapon || plays.protects, line.contains("quality"), "{bullet}");
        assert!(shop::Price::read(&price, "Copper", rules).is_some(), "{bullet}");
    }
}

#[test]
fn a_torch_is_bought_for_a_penny_and_burns_for_an_hour() {
    let (mut table, id) = knave();
    table.sheet_mut(&id).scores.set("Copper", 5);
    let page = table.game.tool("shop", Some(table.sheet(&id)), table.view());
    table.play(&find(&page, "Buy Torch"), "");
    table.tap(&id, "Use: Torch", "");
    assert_eq!((table.score(&id, "Copper"), left(&table, &id, "Torch")), (4, 0));
    assert_eq!(table.scene.timers[0].left, 6);
}

#[test]
fn starting_torches_are_ticked_off_and_timed() {
    let (mut table, id) = knave();
    assert_eq!(table.sheet(&id).items[3].detail(), "5, burns 1 hour");
    table.tap(&id, "Use: Torches", "");
    assert_eq!((left(&table, &id, "Torches"), table.scene.timers[0].left), (4, 6));
}

#[test]
fn a_foe_may_have_half_a_hit_die_or_several_attacks() {
    let mut table = table();
    let id = table.make_seeded("", 1);
    table.sheet_mut(&id).scores.fill("HP", 20);
    let kobold = table.foe("Kobold: HD 1/2, AC 7", "");
    assert_eq!(["HD", "Defence"].map(|name| table.score(&kobold, name)), [1, 12]);
    let bear = table.foe("Bear: HD 4, AC 6, Attacks 2 claws (1d3), bite (1d6)", "");
    assert_eq!(table.score(&bear, "Attack"), 4);
    let clash = table.clash(&[&bear], &[&id]);
    let blows: Vec<_> =
        flatten(&clash).into_iter().filter_map(control).map(|(_, action)| action.clone()).collect();
    assert_eq!(table.play(&blows[0], "19, 1, 19, 2").verdict, "2 hits, 3 damage");
    assert_eq!(table.play(&blows[1], "19, 6").verdict, "6 damage");
}
