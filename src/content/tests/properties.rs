use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// Pieces of text that mean something to one format or another.
const PIECES: [&str; 40] = [
    "Rats",
    "of",
    "Émeric",
    "12",
    "1.",
    "2-4",
    "00",
    "d6",
    "(2d6)",
    "[[Loot]]",
    "[[2d4*10]]",
    "*",
    "**",
    "_",
    "`",
    "\\",
    "|",
    ",",
    ";",
    "\"",
    "'",
    "=1+1",
    "-",
    "+",
    "@A[b]",
    "<b>",
    "&amp;",
    "[a](b)",
    "#",
    "##",
    ">",
    "---",
    "<!--",
    "-->",
    "–",
    "火",
    ":",
    "{",
    "[[/r",
    "99999",
];

fn jumble(rng: &mut Xoshiro128PlusPlus, most: u32, joints: &[&str]) -> String {
    let mut text = String::new();
    for _ in 0..rng.random_range(1..=most) {
        text += PIECES[rng.random_range(0..PIECES.len())];
        text += joints[rng.random_range(0..joints.len())];
    }
    text.trim().to_owned()
}

fn any_table(rng: &mut Xoshiro128PlusPlus, name: String, set: &str) -> Table {
    let shapes: [(&str, &[(i32, i32)]); 6] = [
        ("d4", &[(1, 1), (2, 2), (3, 3), (4, 4)]),
        ("d100", &[(1, 9), (10, 99), (100, 100)]),
        ("2d6", &[(-Row::OPEN, 2), (3, 11), (12, Row::OPEN)]),
        ("d66", &[(11, 26), (31, 66)]),
        ("d6-3", &[(-2, -1), (0, 0), (1, 3)]),
        ("d8", &[(1, 3), (3, 4), (7, 8)]),
    ];
    let (dice, ranges) = shapes[rng.random_range(0..shapes.len())];
    let rows = ranges
        .iter()
        .map(|&(from, to)| Row { from, to, text: jumble(rng, 4, &[" ", ""]) })
        .collect();
    Table { name, dice: dice.into(), rows, set: set.into(), ..Table::default() }
}

#[test]
fn every_export_comes_back_unchanged() {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(1);
    let essence = |tables: &[Table]| -> Vec<_> {
        tables
            .iter()
            .map(|t| (t.name.clone(), t.dice.clone(), t.set.clone(), t.rows.clone()))
            .collect()
    };
    for _ in 0..150 {
        let mut tables = Vec::new();
        for set in 0..rng.random_range(1..=3) {
            let columns = rng.random_range(1..=3);
            let set_name = if columns > 1 { format!("Set {set}") } else { String::new() };
            for column in 0..columns {
                let name = format!("T{set}{column} {}", jumble(rng, 2, &[" "]));
                tables.push(any_table(rng, name, &set_name));
            }
        }
        for (file, text) in [
            ("t.md", export::markdown(&tables)),
            ("t.csv", export::csv(&tables)),
            ("t.json", export::foundry(&tables)),
        ] {
            let back = import(&text, file).unwrap_or_else(|reason| panic!("{reason}\n{text}"));
            assert_eq!(essence(&back.tables), essence(&tables), "{text}");
        }
    }
}

#[test]
fn no_exported_cell_is_a_formula() {
    let tables = import("1. =SUM(A1)\n2. +1 sword\n3. @home\n4. -2 STR", "").unwrap().tables;
    let csv = export::csv(&tables);
    let cells: Vec<_> =
        csv.lines().filter_map(|line| Some(line.split_once(',')?.1)).skip(1).collect();
    assert_eq!(cells, ["\"'=SUM(A1)\"", "\"'+1 sword\"", "\"'@home\"", "\"'-2 STR\""]);
}

#[test]
fn no_text_panics_and_every_table_has_rows_and_a_die() {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(2);
    for _ in 0..1000 {
        let text = jumble(rng, 30, &["", " ", " ", "\n", "\n1 ", "\n2. ", "\n3,", "\t", "\r\n|"]);
        assert!(!Document::read(&text).sections.is_empty());
        for table in import(&text, "").map(|found| found.tables).unwrap_or_default() {
            assert!(!table.rows.is_empty() && table.dice.contains('d'), "{text:?}");
        }
    }
}

#[test]
fn a_problem_is_reported_exactly_when_a_roll_misses_or_lands_twice() {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(3);
    for _ in 0..300 {
        let (mut text, mut from) = (String::from("## Any (d8)\n"), 1);
        while from <= 8 {
            let to = (from + rng.random_range(0..3)).min(8);
            text += &format!("{from}-{to}. Row\n");
            from = (to + [1, 1, 1, 1, 0, 2][rng.random_range(0..6)]).max(from + 1);
        }
        let table = &Document::read(&text).tables[0];
        let once = |total| {
            table.rows.iter().filter(|row| (row.from..=row.to).contains(&total)).count() == 1
        };
        assert_eq!(table.problems.is_empty(), (1..=8).all(once), "{text}");
    }
}
