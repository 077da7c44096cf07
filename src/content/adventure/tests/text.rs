use super::*;

#[test]
fn a_numbered_heading_is_a_place() {
    for (heading, key, name) in [
        ("## 1. Gate", "1", "Gate"),
        ("### 12a) Crypt", "12a", "Crypt"),
        ("# Room 3: Well", "3", "Well"),
        ("## Area 4 - Hall", "4", "Hall"),
        ("### A1 Cellar", "A1", "Cellar"),
        ("## 0304 Fen", "0304", "Fen"),
        ("## Hex 03.04", "03.04", ""),
        ("## **5** Pit", "5", "Pit"),
        ("## [6] Pit {#pit}", "6", "Pit"),
        ("## <a id=\"x\"></a>2.4—Pit", "2.4", "Pit"),
        ("8. Pit\n------", "8", "Pit"),
        ("Room 9\n======", "9", ""),
        ("## 7", "7", ""),
    ] {
        for text in [format!("# Title\n\n{heading}\nText."), format!("{heading}\nText.")] {
            let places = read(&text).places;
            let found: Vec<_> = places.iter().map(|it| (&*it.key, &*it.name)).collect();
            assert_eq!(found, [(key, name)], "{text}");
        }
    }
}

#[test]
fn dice_levels_titles_and_code_are_no_places() {
    let text = "# 13 Skulls\n## d6 Rumours\n## D6 Omens\n## 2d6 Encounters\n## 1d4 Rats\n\
        # Level 1\n## 1st Floor\n## 10-foot pits\n```\n## 9. Code\n```\n## 1. Gate\n";
    let adventure = read(text);
    assert_eq!((adventure.title.as_str(), keys(&adventure)), ("13 Skulls", vec!["1"]));
    assert_eq!(keys(&read("# 13 Skulls\n# 1. Gate\n# 2. Hall")), ["1", "2"]);
    assert_eq!(keys(&read("# 1 Gate\n# 2 Hall")), ["1", "2"]);
    assert_eq!(keys(&read("## D5 Gate\n## D6 Hall")), ["D5", "D6"]);
    assert!(problems("# Notes\nText.")[0].contains("no places"));
}

#[test]
fn each_block_has_one_owner() {
    let text = "# T\nOpen\n## Hooks\nGame: no\n## 1 Hall\nA\n### 1a Nook\nB\n### Loot\nC\n\
        # Level 2\nD\n## Air\nE\n## 2 Pit\nF\n## Appendix\nG";
    let adventure = read(text);
    assert_eq!(shown(&adventure, &adventure.opening), ["Open", "#Hooks", "Game: no"]);
    assert_eq!(shown(&adventure, &adventure.places[0].span), ["A", "#Loot", "C"]);
    let rest: Vec<_> = adventure.rest.iter().map(|span| shown(&adventure, span).concat()).collect();
    assert_eq!(rest, ["#Level 2D#AirE", "#AppendixG"]);
    assert!(adventure.fields.is_empty());
}

#[test]
fn fields_come_from_front_matter_and_the_opening() {
    let fields =
        read("---\ntitle: \"Deep\"\n---\nGame: cairn\nCheck: a\n\n- **Check:** b\n").fields;
    let fields: Vec<_> = fields.iter().map(|(name, value)| format!("{name}={value}")).collect();
    assert_eq!(fields, ["title=Deep", "Game=cairn", "Check=a", "Check=b"]);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for end in ["\r\n", "\r"] {
        assert_eq!(read(&format!("\u{feff}{}", BARROW.replace('\n', end))), read(BARROW));
    }
    assert_eq!(read(BARROW).problems, []);
}

#[test]
fn a_line_keeps_only_bold_web_links_and_calls() {
    for (text, expected) in [
        ("*A* __b__ `c`\nd\nLoot: e", &["A **b** c d", "Loot: e"][..]),
        ("[a](https://x.org) [b](b.md) ![c](https://x.org/c.png)", &["[a](https://x.org) b c"]),
        ("[a][1]\n\n[1]: https://x.org", &["[a](https://x.org)"]),
        ("[[2d6*10]] or [[d4*100]]", &["[[2d6*10]] or [[d4*100]]"]),
        ("<!-- a\n\nb -->\nC <!-- d --><b>e \\*\\*", &["C \\<b>e \\*\\*"]),
        ("> A\n> - b\n>   - c\n\n1. d\n\n1. e", &[">A", ">-b", ">--c", "-1. d", "-2. e"]),
        ("| A | B |\n|-|-|\n| *c* | d |\n\n```\ne\n```", &["grid A,B,c,d", "code e"]),
        ("It ends.\n---\nMore", &["It ends.", "More"]),
    ] {
        let adventure = read(&format!("## 1\n{text}"));
        assert_eq!(shown(&adventure, &adventure.places[0].span), expected);
    }
}

#[test]
fn a_repeated_key_is_a_problem_and_exits_keep_to_their_level() {
    let adventure = read("## 1\nExits: 2\n## 2\n# Below\n## 1\nExits: 2\n## 2");
    assert_eq!(keys(&adventure), ["1", "2", "1 (2)", "2 (2)"]);
    assert_eq!(exits(&adventure, "1 (2)"), "2 (2)");
    assert!(adventure.problems.iter().any(|it| it.line == 5 && it.text.contains("line 1")));
}

#[test]
fn tables_are_found_anywhere_and_named_apart() {
    let text = "# T\n| d2 | Rats |\n|-|-|\n|1|a|\n|2|b|\n## 1. Den (2d6)\n1. Pull\n2. Push\n\n\
        **Rats (d2)**\n1. a\n2. b\n### d4 Finds\n1-2. a\n3. b\n### 2d4 Noise\n2-4 a\n5-8 b\n\
        ### d2 Smells\n- a\n- b\n### Steps\n1. a\n3. b";
    let tables = read(text).tables;
    let found: Vec<_> = tables.iter().map(|it| format!("{} {}", it.name, it.dice)).collect();
    assert_eq!(found, ["Rats d2", "Rats 2 d2", "Finds d4", "Noise 2d4", "Smells d2"]);
    assert_eq!(problems(text), ["Line 15: Finds: No row covers 4."]);
}

#[test]
fn what_is_past_a_limit_is_refused_by_name() {
    let places = |count| (1..=count).map(|key| format!("## {key}\n")).collect::<String>();
    let most = read(&places(MAX_PLACES));
    assert_eq!((most.places.len(), most.is_hexes()), (MAX_PLACES, false));
    let padded = format!("{0}\n{1}\n{2}\n", "|a".repeat(500), "|-".repeat(500), "x\n".repeat(3000));
    for (text, why) in [(places(2001), "2,000"), ("a".repeat(3 << 20), "2 MB"), (padded, "cells")] {
        assert!(Adventure::read(&text).unwrap_err().contains(why));
    }
}

#[test]
fn a_treasure_ends_where_the_next_sentence_starts() {
    for (text, expected) in [
        ("Treasure: 200 gp\nThe air is damp.", vec!["Treasure: 200 gp", "The air is damp."]),
        ("Loot: 200 gp,\nSword +1", vec!["Loot: 200 gp, Sword +1"]),
        ("Hoard: a Ring of\nFire", vec!["Hoard: a Ring of Fire"]),
        ("Treasure:\nSword +1", vec!["Treasure: Sword +1"]),
        ("Treasure: a frog\nworth 50 gp", vec!["Treasure: a frog worth 50 gp"]),
        ("Note: ask for\nMarl", vec!["Note: ask for Marl"]),
    ] {
        let adventure = read(&format!("## 1 Hall\n{text}"));
        assert_eq!(shown(&adventure, &adventure.places[0].span), expected);
    }
}
