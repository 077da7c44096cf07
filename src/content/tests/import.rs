use super::*;

/// Checks each text against its tables, and reports every difference at once.
pub(super) fn check(cases: &[(&str, &str)]) {
    let mut wrong = String::new();
    for (text, expected) in cases {
        let found = match import(text, "") {
            Ok(found) => found.tables.iter().map(brief).collect::<Vec<_>>().join("; "),
            Err(reason) => reason,
        };
        if found != *expected {
            wrong += &format!("{text:?}\n   gave {found}\n wanted {expected}\n");
        }
    }
    assert!(wrong.is_empty(), "{wrong}");
}

const VERMIN: &str = "Vermin d6: 1-3 Rats | 4-5 Bats | 6 Lice";

#[test]
fn numbers_are_read_however_they_are_typed() {
    let forms = [
        "Vermin\n1-3 Rats\n4-5 Bats\n6 Lice",
        "d6 Vermin\r\n1–3. Rats\r\n\r\n4—5. Bats\r\n\r\n6. Lice\r\n",
        "Vermin (1D6):\r1 - 3: Rats\r4, 5: Bats\r6: Lice",
        "\u{feff}Vermin:\n01-03) Rats\n04-05) Bats\n06) Lice",
        "**Vermin**\n- **1-3** Rats\n- **4-5:** Bats\n- **6.** Lice",
        "Vermin\n\nd6 Result\n1 to 3 - Rats\n4 or 5 - Bats\n6 - Lice",
        "Vermin\n======\n(1-3) Rats\n(4-5) Bats\n(6) Lice",
        "## Vermin\nRoll 1d6:\n\n1-3\n\nRats\n\n4-5\n\nBats\n\n6\n\nLice\n\nThey all bite.",
        "Vermin（１Ｄ６）\n１－３．Rats\n４～５　Bats\n６：Lice",
        "Vermin\n\n1-3\\. Rats\n\n4-5\\. Bats\n\n6\\. Lice",
        "Vermin\n#1-3 Rats\n#4~5 Bats\n6\u{fe0f}\u{20e3} Lice",
        "Vermin\n1/2/3 Rats\n4/5 Bats\n6 Lice",
        "Vermin\n1-3\tRats\n4-5\tBats\n6\tLice",
    ];
    check(&forms.map(|form| (form, VERMIN)));
}

#[test]
fn a_fraction_that_starts_a_plain_row_is_not_a_range() {
    check(&[(
        "d4 Larder\nA ham\n1/2 a loaf\nEels\nSalt",
        "Larder d4: 1 A ham | 2 1/2 a loaf | 3 Eels | 4 Salt",
    )]);
}

#[test]
fn cells_are_read_however_they_are_saved() {
    let forms = [
        "d6,Vermin\n1-3,Rats\n4-5,Bats\n6,Lice\n,\n",
        "sep=;\r\nVermin;\r\n;\r\nRoll;Result\r\n1-3;Rats\r\n4-5;Bats\r\n6;Lice",
        "\"Roll\", \"Vermin\"\n\"1-3\", \"Rats\"\n\"4-5\", \"Bats\"\n\"6\", \"Lice\"",
        "\t\t\n\tRoll\tVermin\t\n\t1-3\tRats\t\n\t\t\t\n\t4-5\tBats\t\n\t6\tLice\t",
        "Roll,Vermin\n１〜３,Rats\n４－５,Bats\n６,Lice",
        "| ｄ６ | Vermin |\n|-|-|\n| １-３ | Rats |\n| ４-５ | Bats |\n| ６ | Lice |",
        "Roll|Vermin\n1-3|Rats\n4-5|Bats\n6|Lice",
        "Roll,Vermin\n3-Jan,Rats\n4/5/2026,Bats\n6.0,Lice",
        "```csv\nRoll,Vermin\n1-3,Rats\n4-5,Bats\n6,Lice\n```",
        "Min,Max,Vermin\n1,3,Rats\n4,5,Bats\n6,6,Lice",
        "Vermin,d6\nRats,1-3\nBats,4-5\nLice,6",
        "d6 | Vermin\r--|--\r1-3 | Rats\r4-5 | Bats\r6 | Lice",
        "d6 | Vermin\n--|--\n1-3 | Rats\n4-5 | Bats\n6 | Lice",
        "| d6 | 1-3 | 4-5 | 6 |\n|-|-|-|-|\n| Vermin | Rats | Bats | Lice |",
        "| Score | Vermin |\n|-|-|\n| 1-3 | *Rats* |\n| 4-5 | [Bats](b.md) |\n| 6 | Lice |",
    ];
    check(&forms.map(|form| (form, VERMIN)));
}

#[test]
fn foundry_tables_are_read_old_and_new() {
    let forms = [
        r#"{"name":"Vermin","formula":"","results":[{"range":[1,3],"text":"<p>Rats</p>"},{"range":[4,5],"text":"@UUID[Actor.x]{Bats}"},{"range":[6,6],"text":"Lice"}]}"#,
        r#"[{"name":"Vermin","formula":"1d6","results":[{"range":[1,3],"name":"","description":"Rats"},{"range":[4,5],"name":"Bats"},{"range":["6","6"],"description":"Lice"}]}]"#,
        r#"{"name":"Vermin","results":[{"weight":3,"text":"Rats"},{"weight":2,"text":"Bats"},{"text":"Lice"}]}"#,
    ];
    check(&forms.map(|form| (form, VERMIN)));
    check(&[
        (
            r#"{"name":"Loot","results":["[[/r 1d6]] pence","Salt &amp; iron"]}"#,
            "Loot d2: 1 [[1d6]] pence | 2 Salt & iron",
        ),
        ("{\"name\":\n\"Loot\"", "This JSON is broken or cut short at line 2, column 6."),
    ]);
}

#[test]
fn the_die_is_worked_out_from_the_rows() {
    check(&[
        ("2-6 Foul\n7 Grey\n8-12 Fair", "Table 2d6: 2-6 Foul | 7 Grey | 8-12 Fair"),
        ("3-9 Low\n10-18 High", "Table 3d6: 3-9 Low | 10-18 High"),
        ("11-36 Odd\n41-66 Even", "Table d66: 11-36 Odd | 41-66 Even"),
        ("01-60 Dry\n61-99 Wet\n00 Frogs", "Table d100: 1-60 Dry | 61-99 Wet | 100 Frogs"),
        ("00-49 Dry\n50-99 Wet", "Table d100-1: 0-49 Dry | 50-99 Wet"),
        ("6-: Miss\n7-9: Cost\n10+: Hit", "Table 2d6: 6 or less Miss | 7-9 Cost | 10+ Hit"),
        ("1-2 Ash\n3-4 Elm\n7-8 Oak\n5-6 Yew", "Table d8: 1-2 Ash | 3-4 Elm | 7-8 Oak | 5-6 Yew"),
        ("3 Best\n2 Fair\n1 Worst", "Table d3: 3 Best | 2 Fair | 1 Worst"),
        ("1. Ash\n1. Elm\n1. Yew", "Table d3: 1 Ash | 2 Elm | 3 Yew"),
    ]);
}

#[test]
fn a_d66_is_two_digits_unless_its_rows_start_at_one() {
    let expression = |text| import(text, "").unwrap().tables[0].expression().to_owned();
    assert_eq!(expression("11-36 Odd\n41-66 Even"), "d66");
    assert_eq!(expression("1-33 Odd\n34-66 Even"), "d33*2-d2+1");
    assert_eq!(expression("111-366 Odd\n411-666 Even"), "d6*100+d6*10+d6");
}

#[test]
fn a_wrapped_line_is_not_a_row_even_if_it_starts_with_a_number() {
    check(&[
        (
            "1 A purse with\n30 coins in it.\n2 A map of\n3 rivers.\n3 A key.",
            "Table d3: 1 A purse with 30 coins in it. | 2 A map of 3 rivers. | 3 A key.",
        ),
        (
            "1 - 3 goblins\n2 - A troll\n3 - 10 rats",
            "Table d3: 1 3 goblins | 2 A troll | 3 10 rats",
        ),
        ("1. Pack\n   1. Rope\n   2. Oil\n2. Mule", "Table d2: 1 Pack 1. Rope 2. Oil | 2 Mule"),
        (
            "1\tA long\nrope\n2\t\"Run!\" she cries",
            "Table d2: 1 A long rope | 2 \"Run!\" she cries",
        ),
        (
            "Roll,Find\n1,Rope, frayed\n2,\"Oil,\nrancid\"",
            "Find d2: 1 Rope, frayed | 2 Oil, rancid",
        ),
    ]);
}

#[test]
fn rows_side_by_side_make_one_table() {
    let trees = "Table d4: 1 Ash | 2 Elm | 3 Oak | 4 Yew";
    check(&[
        ("| 1 | Ash | 3 | Oak |\n|-|-|-|-|\n| 2 | Elm | 4 | Yew |", trees),
        ("1,Ash,3,Oak\n2,Elm,4,Yew", trees),
        ("| 1 | Ash | 2 | Elm |\n|-|-|-|-|\n| 3 | Oak | 4 | Yew |", trees),
        ("1 Ash 3 Oak\n2 Elm 4 Yew", trees),
        ("1. Ash, 2. Elm, 3. Oak, 4. Yew", trees),
        ("1. Gain 3 coins\n2. Gain 4 coins", "Table d2: 1 Gain 3 coins | 2 Gain 4 coins"),
    ]);
}

#[test]
fn lists_need_no_numbers() {
    check(&[
        ("## Trees\n| |\n|-|\n| Ash |\n| Elm |", "Trees d2: 1 Ash | 2 Elm"),
        ("Ash\n\nElm\n\n10 yews", "Table d3: 1 Ash | 2 Elm | 3 10 yews"),
        ("d6 goblins\n2d4 rats\nA troll", "Table d3: 1 d6 goblins | 2 2d4 rats | 3 A troll"),
        ("Rope, frayed\nOil, rancid", "Table d2: 1 Rope, frayed | 2 Oil, rancid"),
        ("Odo, Brisa, Wat", "Table d3: 1 Odo | 2 Brisa | 3 Wat"),
        (
            "Trees:\n• Ash\n• Elm\n\nFish:\n• Eel\n• Dab",
            "Trees d2: 1 Ash | 2 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        (
            "d2 Trees\nAsh\nElm\n\nd2 Fish\nEel\nDab",
            "Trees d2: 1 Ash | 2 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        (
            "Name\tHabit\nOdo\tHums\nWat\tLies\nPim\t",
            "Name d3: 1 Odo | 2 Wat | 3 Pim; Habit d2: 1 Hums | 2 Lies",
        ),
    ]);
}

#[test]
fn several_tables_get_distinct_names() {
    check(&[
        (
            "Trees\n1-99 Ash\n00 Elm\nFish\n1 Eel\n2 Dab",
            "Trees d100: 1-99 Ash | 100 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        (
            "|d2|Tree|\n|-|-|\n|1|Ash|\n|2|Elm|\n|**d2**|**Fish**|\n|1|Eel|\n|2|Dab|",
            "Tree d2: 1 Ash | 2 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        (
            "Trees\n1. Ash\n2. Elm\n\nd2 Fish\nEel\nDab",
            "Trees d2: 1 Ash | 2 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        (
            "Trees\n1 Ash\n2 Elm\nFish\n1 Eel\n2 Dab",
            "Trees d2: 1 Ash | 2 Elm; Fish d2: 1 Eel | 2 Dab",
        ),
        ("1 Ash\n2 Elm\n\n1 Eel\n2 Dab", "Table d2: 1 Ash | 2 Elm; Table (2) d2: 1 Eel | 2 Dab"),
        (
            "# Traits\n|d2|Virtue|\n|1|Kind|\n|2|Bold|\n\n|d2|Vice|\n|1|Vain|\n|2|Idle|",
            "Virtue d2: 1 Kind | 2 Bold; Vice d2: 1 Vain | 2 Idle",
        ),
        (
            "## Kit\n1. [[Pet]]\n2. Rope\n## Pet\n- Cat\n- Eel\n## Rules\n- Be kind",
            "Kit d2: 1 [[Pet]] | 2 Rope; Pet d2: 1 Cat | 2 Eel",
        ),
    ]);
    assert_eq!(import("Ash\nElm", "old_trees.txt").unwrap().tables[0].name, "old trees");
}

#[test]
fn nothing_is_dropped_in_silence() {
    check(&[
        (
            "Odo\n\u{fffd}mile",
            "Table d2: 1 Odo | 2 \u{fffd}mile ! Row 2 has lost a letter. Save the file as UTF-8 (in Excel, “CSV UTF-8”), or paste its text.",
        ),
        ("1-2 Rats\n4-6 Bats", "Table d6: 1-2 Rats | 4-6 Bats ! No row covers 3."),
        (
            "1 Ash\n2 Elm\n2 Oak\n3 Yew",
            "Table d3: 1 Ash | 2 Elm | 2 Oak | 3 Yew ! More than one row covers 2.",
        ),
        (
            "d2 Trees\n1 Ash\n2 Elm\n3 Yew",
            "Trees d2: 1 Ash | 2 Elm | 3 Yew ! Row 3 cannot come up on d2 without a modifier.",
        ),
        (
            "d4 Trees\nAsh\nElm",
            "Trees d2: 1 Ash | 2 Elm ! It says d4 but has 2 results, so it is rolled on d2.",
        ),
        (
            "1,Ash\nx,Oak\n2,Elm\n3,",
            "Table d3: 1 Ash | 2 Elm | 3  ! Left out “Oak”: “x” is not a number or a range. ! Row 3 has no text.",
        ),
        (
            "1,Ash\n2,\"Elm\n3,Yew",
            "A quotation mark on line 2 is never closed. Close it or remove it.",
        ),
    ]);
    let left_out =
        import("# Wood\n1. Ash\n2. Elm\n\nRoll at dusk.\n\n- Bring an axe", "").unwrap().left_out;
    let found: Vec<_> = left_out.iter().map(|note| (note.line, note.text.as_str())).collect();
    assert_eq!(found, [(5, "Text: Roll at dusk."), (7, "Bullet: Bring an axe")]);
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    assert!(import(&"a".repeat(MAX_BYTES + 1), "").unwrap_err().contains("2 MB"));
    assert!(import(&"- a\n".repeat(MAX_ROWS + 1), "").unwrap_err().contains("20,000 rows"));
    assert!(import("PK\0\0", "").unwrap_err().contains("not a text file"));
    assert!(import(" \n", "").unwrap_err().contains("No table"));
}

#[test]
fn full_width_digits_number_a_row_and_stay_as_typed_in_its_text() {
    check(&[(
        "天気\n０１～５０、３日の雨\n５１～００、雪",
        "天気 d100: 1-50 ３日の雨 | 51-100 雪",
    )]);
}

#[test]
fn columns_lined_up_with_spaces_are_columns() {
    check(&[
        (
            "d2   Name      Fears\n1    Big Mags  Soap\n2    Pip       The dark",
            "Name d2: 1 Big Mags | 2 Pip; Fears d2: 1 Soap | 2 The dark",
        ),
        (
            "d4  Mishap    d4  Mishap\n1   Fog       3   Toll\n2   Wet boot  4   Wasps",
            "Mishap d4: 1 Fog | 2 Wet boot | 3 Toll | 4 Wasps",
        ),
        ("Mishap\n1.  Fog.  Stop.\n2.  Toll.  Pay.", "Mishap d2: 1 Fog. Stop. | 2 Toll. Pay."),
    ]);
}

#[test]
fn a_table_may_be_all_on_its_titles_line() {
    check(&[(
        "Hair (d3): 1. bald, 2. curly, 3. long\nEyes (d3): 1 blue; 2 brown; 3 red",
        "Hair d3: 1 bald | 2 curly | 3 long; Eyes d3: 1 blue | 2 brown | 3 red",
    )]);
}

#[test]
fn a_first_row_may_wrap_onto_the_second_rows_number() {
    check(&[(
        "Fen (2d3)\n2 A wisp leading\n3 pilgrims astray\n3 Mummies\n4-5 Mist\n6 A hag",
        "Fen 2d3: 2 A wisp leading 3 pilgrims astray | 3 Mummies | 4-5 Mist | 6 A hag",
    )]);
}

#[test]
fn a_word_split_at_the_end_of_a_line_is_joined() {
    check(&[(
        "Fen\n1 A well-\nfed eel\n2 Mist -\nor smoke",
        "Fen d2: 1 A well-fed eel | 2 Mist - or smoke",
    )]);
}

#[test]
fn bullets_beside_a_numbered_table_are_a_table_if_their_heading_has_a_die() {
    check(&[(
        "## Sky\n1. Sun\n2. Rain\n## Smells (d2)\n* Peat\n* Eggs\n## Gear\n* Rope\n* Pole",
        "Sky d2: 1 Sun | 2 Rain; Smells d2: 1 Peat | 2 Eggs",
    )]);
}

#[test]
fn a_d66_table_may_be_numbered_by_its_two_dice() {
    let rows = |write: fn(i32, i32) -> String| -> String {
        (1..=6).flat_map(|tens| (1..=6).map(move |units| write(tens, units))).collect()
    };
    let clean = import(&["Omens\n", &rows(|a, b| format!("{a}{b} Omen {b}{a}x\n"))].concat(), "");
    let clean = brief(&clean.unwrap().tables[0]);
    assert!(clean.starts_with("Omens d66: 11 Omen 11x | 12 Omen 21x") && !clean.contains('!'));
    let forms = [
        ["Omens\n", &rows(|a, b| format!("{a},{b} Omen {b}{a}x\n"))].concat(),
        ["d66 Omens\n", &rows(|a, b| format!("{a}, {b}: Omen {b}{a}x\n"))].concat(),
        ["## Omens\n", &rows(|a, b| format!("- **{a}-{b}** Omen {b}{a}x\n"))].concat(),
        ["d66\tOmens\n", &rows(|a, b| format!("{a}.{b}\tOmen {b}{a}x\n"))].concat(),
        ["d66,Omens\n", &rows(|a, b| format!("\"{a},{b}\",Omen {b}{a}x\n"))].concat(),
        ["| d66 | Omens |\n|-|-|\n", &rows(|a, b| format!("| {a},{b} | Omen {b}{a}x |\n"))]
            .concat(),
    ];
    check(&forms.each_ref().map(|form| (form.as_str(), clean.as_str())));
}

#[test]
fn two_dice_may_start_a_range_and_other_commas_keep_their_meaning() {
    check(&[
        (
            "d44 Sky\n1,1-2 Sun\n1,3-2,4 Rain\n3,1-4,4 Fog\n\nd4 Wind\n1,2 Calm\n3,4 Gale",
            "Sky d44: 11-12 Sun | 13-24 Rain | 31-44 Fog; Wind d4: 1-2 Calm | 3-4 Gale",
        ),
        ("Min,Max,Loot\n1,1,Gem\n2,4,Ale", "Loot d4: 1 Gem | 2-4 Ale"),
    ]);
}

#[test]
fn a_page_number_is_left_out_and_reported() {
    for (text, page) in [
        ("Vermin\n1-3 Rats\n47\n4-5 Bats\n6 Lice", "47"),
        ("Vermin\n1-3. Rats\n\n4\n\n\u{c}4-5. Bats\n6. Lice", "4"),
        ("Vermin\n1-3 Rats\n4-5 Bats\n2\n6 Lice", "2"),
        ("Vermin\n1-3 Rats\n4-5 Bats\n6 Lice\n112\n", "112"),
    ] {
        check(&[(text, VERMIN)]);
        assert_eq!(import(text, "").unwrap().left_out[0].text, format!("Page number: {page}"));
    }
    check(&[(
        "Loot\n1 Ale\n2 A gem worth\n50\n3 Rope",
        "Loot d3: 1 Ale | 2 A gem worth 50 | 3 Rope",
    )]);
}
