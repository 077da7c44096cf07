use super::*;
use crate::rules::Span;

fn cleric(table: &mut Playtest, name: &str, alignment: &str, level: i64) -> String {
    let id = hero(table, name, "Cleric", level, &[]);
    table.sheet_mut(&id).set_fact("Alignment", alignment);
    id
}

fn those(table: &Playtest, condition: &str) -> Vec<String> {
    let sheets = table.scene.sheets.iter().filter(|sheet| sheet.is(condition));
    sheets.map(|sheet| sheet.name.clone()).collect()
}

#[test]
fn turned_undead_obey_for_a_turn_per_level_and_then_flee() {
    let mut table = table();
    let gog = cleric(&mut table, "Gog", "Chaotic", 2);
    let skeletons = [(); 8].map(|()| listed(&mut table, "Skeleton", 4));
    let entry =
        table.fight(&[&gog], &skeletons.each_ref().map(String::as_str), "Command undead", "3, 4");
    assert_eq!(entry.verdict, "Commanded for 2 turns");
    pass(&mut table, Span::Turn, "");
    assert_eq!(those(&table, "Commanded").len(), 7);
    pass(&mut table, Span::Turn, "");
    assert_eq!([those(&table, "Commanded").len(), those(&table, "Fled").len()], [0, 7]);
}

#[test]
fn undead_that_would_be_destroyed_obey_for_days_and_follow_the_party() {
    let mut table = table();
    let gog = cleric(&mut table, "Gog", "Chaotic", 6);
    let foes = ["Skeleton", "Wight"].map(|name| listed(&mut table, name, 4));
    table.fight(&[&gog], &foes.each_ref().map(String::as_str), "Command undead", "3, 4");
    let timers: Vec<_> = table.scene.timers.iter().map(|timer| (timer.left, timer.span)).collect();
    assert_eq!(timers, [(6, Span::Turn), (6, Span::Day)]);
    table.play(&Action::new("referee.end-fight"), "");
    for _ in 0..5 {
        pass(&mut table, Span::Day, "");
    }
    assert_eq!(those(&table, "Commanded"), ["Skeleton"]);
    has(&pass(&mut table, Span::Day, "").to_string(), "Skeleton flees");
    assert_eq!(table.scene.sheets.len(), 1);
}

#[test]
fn turning_by_another_cleric_breaks_control() {
    let mut table = table();
    let (gog, ann) =
        (cleric(&mut table, "Gog", "Chaotic", 2), cleric(&mut table, "Ann", "Lawful", 1));
    let skeleton = listed(&mut table, "Skeleton", 4);
    table.fight(&[&gog], &[&skeleton], "Command undead", "1, 1");
    assert_eq!(table.fight(&[&ann], &[&skeleton], "Turn undead", "3, 3").verdict, "No effect");
    assert!(table.sheet(&skeleton).is("Commanded"));
    has(
        &table.fight(&[&ann], &[&skeleton], "Turn undead", "3, 4, 1, 1").to_string(),
        "Gog's command is broken",
    );
    assert_eq!(table.sheet(&skeleton).conditions, ["Fled"]);
    assert_eq!(table.scene.timers, []);
}

#[test]
fn a_neutral_cleric_turns_or_commands_as_the_deity_grants() {
    let mut table = table();
    let id = cleric(&mut table, "Ann", "Neutral", 4);
    assert_eq!(table.tap(&id, "Turn undead", "0, 1, 1").verdict, "Destroyed");
    table.play(&table.control(&id, "Deity commands undead").with("on"), "");
    assert_eq!(table.tap(&id, "Command undead", "0, 1, 1").verdict, "Commanded for 4 days");
    table.option("command-undead", "off");
    assert_eq!(table.tap(&id, "Turn undead", "1, 1, 1").verdict, "Turned");
}

#[test]
fn the_weakest_are_affected_first_and_always_at_least_one() {
    let mut table = table();
    let ann = cleric(&mut table, "Ann", "Lawful", 11);
    let foes =
        ["Vampire", "Wolf", "Ghoul", "Zombie", "Skeleton"].map(|name| listed(&mut table, name, 4));
    table.fight(&[&ann], &foes.each_ref().map(String::as_str), "Turn undead", "2, 2");
    assert_eq!(those(&table, "Dead"), ["Zombie", "Skeleton"]);
    table.fight(&[&ann], &[&foes[0]], "Turn undead", "1, 1");
    assert!(table.sheet(&foes[0]).is("Dead"));
}

#[test]
fn the_list_has_an_undead_for_each_column_of_the_table() {
    let kinds = ["Skeleton", "Zombie", "Ghoul", "Wight", "Wraith", "Mummy", "Spectre", "Vampire"];
    for (level, kind) in (1..).zip(kinds) {
        let mut table = table();
        let ann = cleric(&mut table, "Ann", "Lawful", level);
        let foe = listed(&mut table, kind, 4);
        assert_eq!(table.fight(&[&ann], &[&foe], "Turn undead", "3, 3").verdict, "No effect");
        assert_eq!(table.fight(&[&ann], &[&foe], "Turn undead", "3, 4, 1, 1").verdict, "Turned");
    }
}

#[test]
fn undead_beyond_the_table_cannot_be_turned() {
    let mut table = table();
    let ann = cleric(&mut table, "Ann", "Lawful", 14);
    let lich = table.foe("Lich: HD 11, HP 50, undead", "");
    assert_eq!(table.fight(&[&ann], &[&lich], "Turn undead", "").verdict, "No effect");
}

#[test]
fn a_cleric_can_face_all_the_undead_at_once_and_count_down_on_the_sheet() {
    let mut table = table();
    let gog = cleric(&mut table, "Gog", "Chaotic", 2);
    let skeletons = [(); 3].map(|()| listed(&mut table, "Skeleton", 4));
    table.fight(&[&gog], &[&skeletons[0]], "All 3 undead", "1, 1");
    assert_eq!(those(&table, "Commanded").len(), 2);
    table.tap(&gog, "Command undead", "1, 1");
    table.play(&table.control(&gog, "turns").with(0), "");
    assert_eq!(those(&table, "Commanded"), ["Skeleton 3"]);
}
