use super::import::check;
use super::*;

#[test]
fn dice_that_keep_drop_or_are_fates_stay_the_tables_dice() {
    check(&[
        (
            "Tide (2dF)\n-2--1 Ebb\n0 Slack\n1-2 Flood",
            "Tide 2dF: -2 to -1 Ebb | 0 Slack | 1-2 Flood",
        ),
        ("Knack (2d4kh1)\n1-2 Poor\n3-4 Deft", "Knack 2d4kh1: 1-2 Poor | 3-4 Deft"),
        ("## Wit (3d4d1)\n2-5. Dull\n6-8. Keen", "Wit 3d4dl1: 2-5 Dull | 6-8 Keen"),
        ("2d4kl1,Knack\n1-2,Poor\n3-4,Deft", "Knack 2d4kl1: 1-2 Poor | 3-4 Deft"),
        ("## DF notes\n1. Ash\n2. Elm", "DF notes d2: 1 Ash | 2 Elm"),
    ]);
    let notes = import("Knack (d4!)\n1-2 Poor\n3-4 Deft", "").unwrap().notes;
    assert!(notes[0].text.contains("cannot keep d4! as its dice, so it is rolled on d4"));
}

#[test]
fn rolls_may_run_along_the_top_with_no_header() {
    let forms = [
        "## Sea\n| | | |\n|-|-|-|\n| 2-5 | 6-8 | 9-12 |\n| Calm | Choppy | Wild |",
        "## Sea\n| 2-5 | 6-8 | 9-12 |\n|-|-|-|\n| Calm | Choppy | Wild |",
        "Sea\t\t\n2-5\t6-8\t9-12\nCalm\tChoppy\tWild",
    ];
    check(&forms.map(|form| (form, "Sea 2d6: 2-5 Calm | 6-8 Choppy | 9-12 Wild")));
}

#[test]
fn each_column_of_rolls_makes_a_table_of_the_rows_it_reaches() {
    let forms = [
        "| Day: d2 | Night: d8 | Bird |\n|-|-|-|\n| | 1-2 | Owl |\n| | 3 | Bat |\n| 1 | 4-5 | Rook |\n| 2 | 6-8 | Wren |",
        "Day: d2,Night: d8,Bird\n,1-2,Owl\n,3,Bat\n1,4-5,Rook\n2,6-8,Wren",
    ];
    let wanted =
        "Bird, Day d2: 1 Rook | 2 Wren; Bird, Night d8: 1-2 Owl | 3 Bat | 4-5 Rook | 6-8 Wren";
    check(&forms.map(|form| (form, wanted)));
}

#[test]
fn weights_become_rolls_unless_the_user_says_they_are_not_chances() {
    let forms = [
        "Weight,Tree\n2,Ash\n1,Elm\n1,Oak\n2,Yew",
        "Tree;Frequency\nAsh;2\nElm;1\nOak;1\nYew;2",
        "| Tree | Weight |\n|-|-|\n| Ash | 2 |\n| Elm | 1 |\n| Oak | 1 |\n| Yew | 2 |",
    ];
    check(&forms.map(|form| (form, "Tree d6: 1-2 Ash | 3 Elm | 4 Oak | 5-6 Yew")));
    check(&[
        ("Chance,Tree\n70%,Ash\n30%,Elm", "Tree d100: 1-70 Ash | 71-100 Elm"),
        ("d2,Gear,Weight\n1,Axe,4\n2,Saw,3", "Gear d2: 1 Axe | 2 Saw; Weight d2: 1 4 | 2 3"),
    ]);
    let heavy = import_otherwise("Gear,Weight\nAxe,4\nSaw,3", "", &[Doubt::Weights]).unwrap();
    assert_eq!(brief(&heavy.tables[1]), "Weight d2: 1 4 | 2 3");
}

#[test]
fn a_column_of_row_numbers_is_not_the_rolls() {
    let forms = [
        ",d4,Tree\n0,1-2,Ash\n1,3,Elm\n2,4,Yew",
        "id,Tree,Roll\n7,Ash,1-2\n8,Elm,3\n9,Yew,4",
        "| # | d4 | Tree |\n|-|-|-|\n| 1 | 1-2 | Ash |\n| 2 | 3 | Elm |\n| 3 | 4 | Yew |",
    ];
    check(&forms.map(|form| (form, "Tree d4: 1-2 Ash | 3 Elm | 4 Yew")));
    check(&[(
        ",d2,Tree\n,-,kind\n0,1,Ash\n1,2,Elm",
        "Tree d2: 1 Ash | 2 Elm ! Left out “kind”: “-” is not a number or a range.",
    )]);
}

#[test]
fn a_note_under_the_last_row_is_no_part_of_it() {
    let found = import("d2,Tree\n1,Ash\n2,Elm\n,Add one in spring", "").unwrap();
    assert_eq!(brief(&found.tables[0]), "Tree d2: 1 Ash | 2 Elm");
    assert_eq!(found.left_out[0].to_string(), "Line 4: Text: Add one in spring");
    check(&[
        ("d2,Tree\n1,Ash\n2,An elm\n,in leaf", "Tree d2: 1 Ash | 2 An elm in leaf"),
        (
            "|d2|Tree|\n|-|-|\n|1|Ash|\n|2|Elm|\n||Add one|",
            "Tree d2: 1 Ash | 2 Elm ! Left out “Add one”: it has no roll.",
        ),
    ]);
    assert_eq!(import("d2,Tree\n1,Ash\n,Tall\n2,Elm", "").unwrap().notes[0].line, 3);
}

#[test]
fn dates_in_other_languages_are_ranges_again_and_that_is_said() {
    for text in
        ["W6;Baum\n01. Mrz;Ash\n04. Mai;Elm\n6;Yew", "d6;Baum\n01-mars;Ash\n05-avr.;Elm\n6;Yew"]
    {
        let found = import(text, "").unwrap();
        assert_eq!(brief(&found.tables[0]), "Baum d6: 1-3 Ash | 4-5 Elm | 6 Yew");
        assert!(found.notes[0].text.contains("made dates"));
    }
}

#[test]
fn a_first_row_that_may_be_a_header_can_be_read_either_way() {
    for (text, likely, otherwise) in [
        ("Tree\nAsh\nElm", "wood d3: 1 Tree | 2 Ash | 3 Elm", "Tree d2: 1 Ash | 2 Elm"),
        (
            "Ash,Tall\nElm,Sick\nYew,Old",
            "Ash d2: 1 Elm | 2 Yew",
            "Columns 1 d3: 1 Ash | 2 Elm | 3 Yew",
        ),
    ] {
        for (overruled, wanted) in [(&[][..], likely), (&[Doubt::Header], otherwise)] {
            let found = import_otherwise(text, "wood.csv", overruled).unwrap();
            assert_eq!((brief(&found.tables[0]).as_str(), found.guesses.len()), (wanted, 1));
        }
    }
    assert_eq!(import("d2,Tree\n1,Ash\n2,Elm", "wood.csv").unwrap().guesses, []);
}

#[test]
fn stars_that_are_not_emphasis_stay() {
    for text in
        ["Imp (HD 1*), hag (HD 5*)", "Lich 7**, mummy 5**", "[[d6]]*10 or [[d4]]*5", "2*d6 or 3*d4"]
    {
        assert_eq!(plain(text), text);
    }
}

#[test]
fn rich_text_is_refused_by_name() {
    assert!(import("{\\rtf1\\ansi Ash\\\nElm}", "").unwrap_err().contains("rich text"));
}

#[test]
fn obsidians_calls_are_calls_and_its_links_are_words() {
    check(&[
        (
            "| dice: d2 | Meal |\n|-|-|\n| 1 | `dice: [[Inn#^pot]]` |\n| 2 | `dice: 2d4` eggs |\n^meal\n\n| Soup |\n|-|\n| leek |\n| eel |\n\n^pot",
            "Meal d2: 1 [[Soup]] | 2 [[2d4]] eggs; Soup d2: 1 leek | 2 eel",
        ),
        ("1. Fears [[Town/Watch|the watch]]\n2. Bold", "Table d2: 1 Fears the watch | 2 Bold"),
        ("|d2|Fear|\n|-|-|\n|1|[[Watch\\|Guards]]|\n|2|Owls|", "Fear d2: 1 Guards | 2 Owls"),
    ]);
}

#[test]
fn two_grids_without_titles_are_two_sets() {
    let text = "d2,Tree,Age\n1,Ash,Old\n2,Elm,Young\n\nd2,Fish,Size\n1,Eel,Long\n2,Dab,Flat";
    assert_eq!(export::sets(&import(text, "").unwrap().tables).count(), 2);
}

#[test]
fn a_count_may_be_written_with_any_times_sign() {
    for call in ["2 x Pearl", "2x Pearl", "2 × Pearl", "2×Pearl", "2 X Pearl", "2xPearl"] {
        assert_eq!(counted(call), Some(("2", "Pearl")), "{call}");
    }
    for call in ["2 Xorns", "d6 x 10", "Box of tricks", "Power × 6"] {
        assert_eq!(counted(call), None, "{call}");
    }
}
