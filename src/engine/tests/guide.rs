//! The guide tells of everything, and all that it tells plays.

use super::*;
use crate::engine::ruleset::effects_in;
use crate::engine::ruleset::words::{DECLARING, ODD_RULES, SETTINGS};
use crate::engine::special;

const GUIDE: &str = include_str!("../../../docs/hacks.md");

fn example() -> &'static str {
    GUIDE
        .split("```")
        .find(|piece| piece.contains("# Lamp and Ladder"))
        .unwrap()
        .trim_start_matches("markdown")
}

/// Might 3 and Wits 1, with 6 HP, a sword, a jack and rations.
fn soldier() -> (Playtest, String) {
    let mut table = table(example());
    let id = table.make("", "3, 1, 6");
    (table, id)
}

#[test]
fn it_names_every_section_setting_and_rule() {
    let sections = DECLARING.map(|(title, _)| format!("## {title}"));
    let names = SETTINGS.map(|(name, _)| name).into_iter().chain(ODD_RULES.map(|(name, ..)| name));
    let rules = special::NAMES[2..].iter().map(|name| format!("`rule {name} "));
    for name in names.map(str::to_owned).chain(sections).chain(rules) {
        assert!(GUIDE.contains(&name), "{name}");
    }
}

#[test]
fn each_of_its_effects_is_read() {
    let table = GUIDE.split("| Effect | Does |").nth(1).unwrap().split("\n\n").next().unwrap();
    let written = table
        .lines()
        .skip(2)
        .flat_map(|row| row.split(" | ").next().unwrap().split('`').skip(1).step_by(2));
    let unread: Vec<&str> =
        written.clone().filter(|effect| effects_in(effect).1.len() != 1).collect();
    assert!(unread.is_empty() && written.count() > 40, "{unread:?}");
}

#[test]
fn a_class_gives_its_kit_talents_and_what_its_money_buys() {
    assert_eq!(problems(example()), [""; 0]);
    let (table, id) = soldier();
    assert_eq!(items(&table, &id), ["Second wind", "Sword", "Jack", "Rations"]);
    assert_eq!(["HP", "Silver", "Defence"].map(|name| table.score(&id, name)), [6, 3, 12]);
    assert!(table.text(&id).contains("Level 1 Soldier"), "{}", table.text(&id));
}

#[test]
fn an_attack_sees_the_level_table_the_foe_and_the_natural_roll() {
    let (mut table, id) = soldier();
    let (rat, ogre) = (table.foe("Rat: HD 1, HP 30", ""), table.foe("Ogre: HD 4, HP 30", ""));
    let blows = [
        (&rat, "7"),
        (&rat, "8, 2"),
        (&ogre, "9"),
        (&ogre, "10, 2"),
        (&rat, "20, 2, 5"),
        (&rat, "1"),
    ];
    let verdicts = blows.map(|(foe, dice)| table.fight(&[&id], &[foe], "Sword", dice).verdict);
    assert_eq!(verdicts, ["Miss", "2 damage", "Miss", "2 damage", "7 damage", "Miss"]);
    assert!(table.text(&id).contains("2 left"), "{}", table.text(&id));
}

#[test]
fn a_foe_attacks_by_its_defaults_and_a_deep_wound_kills() {
    for (damage, word) in [("8", "Down"), ("9", "Dead")] {
        let (mut table, id) = soldier();
        let ogre = table.foe("Ogre: HD 4, club (d10)", "1, 1, 1, 1");
        assert_eq!(table.fight(&[&ogre], &[&id], "Club", "8").verdict, "Miss");
        table.fight(&[&ogre], &[&id], "Club", &format!("9, {damage}"));
        assert_eq!(table.standing(&id).word(), word);
    }
}

#[test]
fn a_level_needs_its_xp_asks_what_rises_and_stops_with_the_table() {
    let (mut table, id) = soldier();
    assert!(table.prompt(&table.control(&id, "Level up"), "").contains("needs 1000 XP"));
    table.sheet_mut(&id).scores.set("XP", 1000);
    table.tap(&id, "Level up", "5, 1");
    assert_eq!(["Level", "HP", "Might", "Wits"].map(|name| table.score(&id, name)), [2, 11, 3, 2]);
    assert!(table.refusal(&table.control(&id, "Level up"), "").contains("highest"));
}

#[test]
fn a_spell_spends_a_slot_that_sleep_and_a_ration_bring_back() {
    let mut table = table(example());
    let id = table.make("Witch", "1, 4, 3, 2");
    let foes = ["Rat: HD 1, HP 4", "Ogre: HD 4, HP 9"].map(|line| table.foe(line, ""));
    table.tap(&id, "Cast: Lull", "0 1");
    assert_eq!(foes.each_ref().map(|foe| table.sheet(foe).is("Asleep")), [true, false]);
    assert_eq!(table.score(&id, "Level 1 slots"), 0);
    table.play(&table.by(&id, "edit.add-item").with("").with("Rations (2 uses)"), "");
    table.tap(&id, "Sleep", "1");
    assert!(table.score(&id, "Level 1 slots") == 1 && table.text(&id).contains("1 left"));
    assert!(!table.sheet(&foes[0]).is("Asleep"));
}

#[test]
fn a_modifier_counts_by_itself_or_once_it_is_chosen() {
    let mut table = table(example());
    let id = table.make("Witch", "1, 4, 3, 1");
    assert_eq!(table.tap(&id, "Wits", "12").verdict, "Passed");
    for line in ["Jack (Armour 1)", "Sling (d4, Ranged)"] {
        table.play(&table.by(&id, "edit.add-item").with("").with(line), "");
    }
    assert!(table.tap(&id, "Wits", "12").working(false).contains("Ironbound: -4"));
    assert!(table.text(&id).contains("Iron muddles"));
    let rat = table.foe("Rat: HD 1, HP 9", "");
    table.tap(&id, "Aimed", "");
    assert_eq!(
        ["9, 1", "9"].map(|dice| table.fight(&[&id], &[&rat], "Sling", dice).verdict),
        ["1 damage", "Miss"]
    );
}
