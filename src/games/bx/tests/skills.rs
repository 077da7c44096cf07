use super::*;

fn thief(table: &mut Playtest, level: i64, dexterity: i64) -> String {
    let id = table.make_seeded("Thief", 1);
    set(table, &id, "Level", level);
    set(table, &id, "DEX", dexterity);
    id
}

fn odds(table: &Playtest, id: &str, skill: &str) -> String {
    table
        .chance(&table.control(id, &format!("Roll {skill}")), |_, entry| entry.verdict == "Success")
}

#[test]
fn a_dex_bonus_helps_every_thief_skill_but_climbing_and_hearing() {
    let mut table = table();
    let id = thief(&mut table, 3, 13);
    let text = table.text(&id);
    for part in
        ["Move silently: 35%", "Open locks: 30%", "Climb sheer surfaces: 89%", "Hear noise: 3-in-6"]
    {
        has(&text, part);
    }
    assert!(!text.contains("Read languages"));
    assert_eq!(odds(&table, &id, "Move silently"), "7/20");
    table.option("dex-skills", "off");
    has(&table.text(&id), "Move silently: 30%");
}

#[test]
fn a_dex_penalty_applies_only_by_option() {
    let mut table = table();
    let id = thief(&mut table, 4, 5);
    has(&table.text(&id), "Move silently: 35%");
    table.option("dex-penalty", "on");
    has(&table.text(&id), "Move silently: 25%");
    has(&table.text(&id), "Read languages: 80%");
}

#[test]
fn like_skills_of_other_classes_get_the_bonus() {
    let mut table = table();
    let id = table.make_seeded("Halfling", 1);
    set(&mut table, &id, "DEX", 13);
    set(&mut table, &id, "STR", 16);
    let own =
        ["Tightrope (40%)", "Disguise (40%, no DEX)"].map(|line| Item::new(line).listed("skills"));
    table.sheet_mut(&id).items.extend(own);
    for part in ["Hide in woods: 95%", "Tightrope: 45%", "Disguise: 40%", "Open doors: 4-in-6"] {
        has(&table.text(&id), part);
    }
}

#[test]
fn a_pickpocket_can_always_fail_and_is_noticed_past_twice_the_chance() {
    let mut table = table();
    let id = thief(&mut table, 1, 10);
    let mut noticed =
        |face| table.tap(&id, "Roll Pick pockets", face).to_string().contains("notices");
    assert_eq!([noticed("40"), noticed("41")], [false, true]);
    set(&mut table, &id, "Level", 14);
    assert_eq!(table.tap(&id, "Roll Pick pockets", "100").verdict, "Failure");
}

fn meet(table: &mut Playtest, id: &str, distance: &str, name: &str) -> Action {
    table.draft("distance", distance);
    table.control(id, "Language met").with(name)
}

#[test]
fn a_language_is_known_on_one_in_six_with_int_and_distance() {
    for (intelligence, distance, minimum, chance) in [
        (16, "Foreign", "off", "1/3"),
        (10, "Local", "off", "1/6"),
        (10, "Foreign", "off", "0/1"),
        (10, "Foreign", "on", "1/6"),
        (18, "Exotic", "off", "1/3"),
        (18, "Dead", "off", "1/6"),
    ] {
        let mut table = table();
        table.option("language-minimum", minimum);
        let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
        set(&mut table, &id, "INT", intelligence);
        let action = meet(&mut table, &id, distance, "Ogre");
        assert_eq!(table.chance(&action, |_, entry| entry.verdict == "Knows it"), chance);
    }
}

#[test]
fn each_language_is_tried_once_and_a_magical_one_never() {
    let mut table = table();
    let id = hero(&mut table, "Ann", "Fighter", 1, &[]);
    set(&mut table, &id, "INT", 16);
    for (name, script, verdict) in [
        ("Ogre", "2", "Knows it"),
        ("harpy", "3", "Does not know it"),
        (" HARPY ", "", "Does not know it"),
        ("ogre", "", "Knows it"),
    ] {
        let action = meet(&mut table, &id, "Foreign", name);
        assert_eq!(table.play(&action, script).verdict, verdict);
    }
    has(&table.text(&id), "Speaks: Common, Ogre; the Lawful tongue\n- Does not know: Harpy");
    let runes = meet(&mut table, &id, "Magical", "Runes");
    has(&table.refusal(&runes, ""), "magical");
}

#[test]
fn finding_languages_in_play_replaces_the_starting_extras() {
    let mut table = table();
    for (class, native) in
        [("Dwarf", "Common, Dwarvish"), ("Elf", "Common, Elvish"), ("Halfling", "Common")]
    {
        let id = table.make_seeded(class, 1);
        assert_eq!(table.sheet(&id).fact("Languages"), native);
    }
    table.option("languages", "off");
    // INT 13 gives one more. Goblin, on 9, is known already.
    let id = table.make("Dwarf", &format!("{} 1,1, 1, 1,1,1, 1,1,1, 9, 3", "5,4,4,".repeat(6)));
    assert_eq!(
        table.sheet(&id).fact("Languages"),
        "Common, Dwarvish, Gnomish, Goblin, Kobold, Dragon"
    );
}
