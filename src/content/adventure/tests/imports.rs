use super::*;

#[test]
fn markdown_is_kept_and_other_files_are_refused_by_name() {
    for text in [BARROW, "[Home](a.md)\n## 1", "## 0101 Fen\n0101 swamp\n0102 hills"] {
        assert_eq!(import(text).as_deref(), Ok(text));
    }
    for (text, why) in [
        (" \n", "empty"),
        ("{\\rtf1 a}", "RTF"),
        ("PK\0", "not a text"),
        ("{\"a\": 1}", "JSON"),
        ("[1, 2]", "JSON"),
        (&DUNGEON[..200], "cut short"),
        (&DUNGEON.replace("\"w\":4", "\"w\":4e12"), "2,000"),
    ] {
        assert!(import(text).unwrap_err().contains(why), "{why}");
    }
}

#[test]
fn each_room_of_a_dungeon_is_a_place_and_the_entrance_is_first() {
    let adventure = read(DUNGEON);
    assert_eq!((keys(&adventure), &adventure.problems), (vec!["2", "1", "3"], &vec![]));
    assert_eq!(exits(&adventure, "2"), "1 east door; 3! south secret door");
    assert_eq!(exits(&adventure, "1"), "2 north door");
}

#[test]
fn a_fence_or_a_decimal_point_changes_no_dungeon() {
    for text in [format!("```json\n{DUNGEON}\n```"), DUNGEON.replace(":6}", ":6.0}")] {
        assert_eq!(import(&text), import(DUNGEON));
    }
}

#[test]
fn a_dungeons_words_stay_text() {
    let adventure = read(DUNGEON);
    assert_eq!((adventure.title.as_str(), adventure.fields.len()), ("Salt *Cellar*", 0));
    let note = &shown(&adventure, &adventure.places[1].span)[0];
    assert_eq!(crate::content::plain(note), "# 9. <b>Eels</b> [[Loot]]");
    assert!(!note.contains("[["));
    assert_eq!(read(&DUNGEON.replace("Salt *Cellar*", "Room 101")).title, "Room 101");
}

#[test]
fn text_mappers_lines_are_hexes() {
    let adventure = read(MAPPED);
    let found = adventure.places.iter().map(|it| format!("{},{},{}", it.key, it.name, it.terrain));
    let expected = ["0101,Old Wood,forest", "0201,,hills", "0102,,water", "0202,,"];
    assert_eq!(found.collect::<Vec<_>>(), expected);
    assert_eq!(keys(&read(&format!("## 0102 Mere\n```map\n{MAPPED}```"))).len(), 4);
}

#[test]
fn a_key_with_no_headings_gets_them_and_keeps_its_lists() {
    let typed = "The Cellar\nd2 Rumours\n1. Rats\n2. Damp\n\n1. Stairs. Door north to 2.\n\
        2) Pantry - 3 rats. A hole leads to 3.\nOn the shelves:\n1. Jam\n2. Salt\n3. Mould\n\n\
        Room 3: Well\nIt is deep.\n4. A long dry hall with nothing in it at all.";
    let adventure = read(typed);
    let names: Vec<&str> = adventure.places.iter().map(|place| place.name.as_str()).collect();
    assert_eq!((&*adventure.title, names), ("The Cellar", vec!["Stairs", "Pantry", "Well", ""]));
    assert_eq!([exits(&adventure, "1"), exits(&adventure, "2")], ["2 north door", "3 hole"]);
    assert_eq!(adventure.tables[0].rows.len(), 2);
    let markdown = import(typed).unwrap();
    for kept in ["3 rats.", "1. Jam\n2. Salt\n3. Mould", "nothing in it at all."] {
        assert!(markdown.contains(kept), "{markdown}");
    }
    let table = "d3 Finds\n1. Jam\n2. Salt\n3. Mould";
    assert_eq!(import(table).as_deref(), Ok(table));
}

#[test]
fn a_key_copied_from_a_printed_page_keeps_its_levels_and_its_tables_apart() {
    let adventure = read(
        "Level 1\n1. Porch\nA rope hangs over the floor of area\n2. It will hold.\n2. Shaft\n\
        Search the urns (d2):\n1. Ash\n2. A key\nA door leads to room 3a.\n14\n3a) Nook\n\
        Level 2: Below\n1. Cells\n2. Crypt\nThe king.\nRandom encounters (1d2)\n1. Rats\n2. Bats",
    );
    let names: Vec<&str> = adventure.places.iter().map(|place| place.name.as_str()).collect();
    assert_eq!(names, ["Porch", "Shaft", "Nook", "Cells", "Crypt"]);
    let last_rows = adventure.tables.iter().map(|table| (&*table.name, &*table.rows[1].text));
    assert_eq!(
        last_rows.collect::<Vec<_>>(),
        [("Search the urns", "A key"), ("Random encounters", "Bats")]
    );
    assert_eq!(keys(&read("A1. Gate\nA2. Yard\nB1. Well")), ["A1", "A2", "B1"]);
}
