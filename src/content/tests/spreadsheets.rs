use super::brief;
use super::import::check;

const VERMIN: &str = "Vermin d12: 1-10 Rats | 11 Bats | 12 Lice";

#[test]
fn a_roll_is_the_same_in_any_number_format() {
    let trees = [
        "Roll\tTree\n1.00E+00\tAsh\n2.00E+00\tElm\n3.00E+00\tYew",
        "Roll,Tree\n1E+00,Ash\n2e+00,Elm\n3E+0,Yew",
        "Roll,Tree\n1.0,Ash\n2.0,Elm\n3.0,Yew",
        "Roll;Tree\n1,00;Ash\n2,0;Elm\n3,00E+00;Yew",
    ];
    check(&trees.map(|form| (form, "Tree d3: 1 Ash | 2 Elm | 3 Yew")));
    check(&[
        ("Min,Max,Vermin\n1.0,10.0,Rats\n11.0,11.0,Bats\n12.0,12.0,Lice", VERMIN),
        ("Min,Max,Vermin\n1E+00,1E+01,Rats\n1.1E+01,11,Bats\n1.20E+01,12,Lice", VERMIN),
        ("Min,Max,Sky\n01,95,Dry\n96,00,Wet", "Sky d100: 1-95 Dry | 96-100 Wet"),
        ("Roll,Price\n1,1.20E+03\n2,4.0", "Price d2: 1 1.20E+03 | 2 4.0"),
    ]);
}

#[test]
fn a_fraction_or_a_huge_number_is_no_roll() {
    for roll in ["1.5", "1.55E+01", "1,000", "9E+09", "99999E+04"] {
        let wanted = format!(
            "Tree d2: 1 Ash | 2 Elm ! Left out “Oak”: “{roll}” is not a number or a range."
        );
        check(&[(&format!("Roll\tTree\n1\tAsh\n{roll}\tOak\n2\tElm"), &wanted)]);
    }
}

#[test]
fn a_space_after_a_comma_does_not_join_the_headers_columns() {
    check(&[
        ("Min,Max,Vermin\n1,10, Rats \n11,11,Bats\n12,12,Lice", VERMIN),
        (
            "d2, Find, Price\n1, Rope, 3\n2,\"Oil, rancid\", 2",
            "Find d2: 1 Rope | 2 Oil, rancid; Price d2: 1 3 | 2 2",
        ),
    ]);
}

#[test]
fn a_stray_row_under_the_header_is_named_and_the_header_kept() {
    check(&[
        (
            "Roll\tTree\nn/a\tAsh\n2\tElm\n3\tYew\n4\tOak\n5\tFir",
            "Tree d5: 2 Elm | 3 Yew | 4 Oak | 5 Fir ! No row covers 1. ! Left out “Ash”: “n/a” is not a number or a range.",
        ),
        (
            "d2,Find,Price\n,,gp\n1,Rope,3\n2,Oil,2",
            "Find d2: 1 Rope | 2 Oil; Price d2: 1 3 | 2 2 ! Left out “gp”: “” is not a number or a range.",
        ),
        (
            "Min,Max,Tree\n,2,Ash\n3,4,Elm\n5,6,Yew",
            "Tree d6: 3-4 Elm | 5-6 Yew ! No row covers 1-2. ! Left out “Ash”: “?-2” is not a number or a range.",
        ),
    ]);
}

#[test]
fn the_dies_column_holds_the_rolls_though_other_numbers_come_first() {
    let forms = [
        "Price,Find,d4\n30,Rope,1-2\n2.5,Oil,3\n30,Salt,4",
        "Price,Roll,Find\n30,1-2,Rope\n2.5,3,Oil\n30,4,Salt",
    ];
    let wanted = "Price d4: 1-2 30 | 3 2.5 | 4 30; Find d4: 1-2 Rope | 3 Oil | 4 Salt";
    check(&forms.map(|form| (form, wanted)));
}

#[test]
fn notes_above_a_header_do_not_hide_its_columns() {
    check(&[(
        "# Townsfolk\n# Second draft\nName,Job\nOdo,Baker\nWat,Thief",
        "Name d2: 1 Odo | 2 Wat; Job d2: 1 Baker | 2 Thief",
    )]);
}

#[test]
fn a_header_alone_is_no_table() {
    check(&[(
        "d6,Result,Price\n",
        "No table was found. Put one result on each line, with or without numbers.",
    )]);
}

#[test]
fn ranges_that_became_dates_are_restored_in_a_later_column() {
    check(&[(
        "Vermin,d6\nRats,3-Jan\nBats,5-Apr\nLice,6",
        "Vermin d6: 1-3 Rats | 4-5 Bats | 6 Lice",
    )]);
}

fn opened(text: &str, file_name: &str) -> Vec<String> {
    crate::content::import(text, file_name).unwrap().tables.iter().map(brief).collect()
}

#[test]
fn a_file_of_one_column_loses_its_quotation_marks_and_no_row() {
    assert_eq!(
        opened("Rats\n\"Bats, angry\"\n\"The \"\"Ooze\"\"\"\n", "Cellar.csv"),
        ["Cellar d3: 1 Rats | 2 Bats, angry | 3 The \"Ooze\""]
    );
    for text in [
        "\"Rats, sad\"\n\"Bats, angry\"\n",
        "sep=,\n\"Rats, sad\",\n\"Bats, angry\",\n",
        "\"Rats,\nsad\"\n\"Bats, angry\"",
    ] {
        assert_eq!(opened(text, "Cellar.csv"), ["Cellar d2: 1 Rats, sad | 2 Bats, angry"]);
    }
}

#[test]
fn a_tsv_file_keeps_its_columns_though_they_start_with_digits() {
    assert_eq!(
        opened("Watch\tSound\n1st\tOwls\n2nd\tWolves", "Night.tsv"),
        ["Watch d2: 1 1st | 2 2nd", "Sound d2: 1 Owls | 2 Wolves"]
    );
}

#[test]
fn the_ends_of_a_range_may_come_in_either_order() {
    check(&[
        ("Vermin,Max,Min\nRats,10,1\nBats,11,11\nLice,12,12", VERMIN),
        ("Max,Min,Vermin\n10,1,Rats\n11,11,Bats\n12,12,Lice", VERMIN),
    ]);
}
