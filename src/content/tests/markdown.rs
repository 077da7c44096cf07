use super::*;

const HACK: &str = "# Gutter Knights

Knights of
the drains.

## Character
- **STR:** 3d6
- Gear: [[Weapon]];
  Rope

## Weapon (d6)
1-3. Cudgel (d6)
4-5. Pike (d8,
   Bulky)
6. Reroll

## Callings (d2) (our addition)
### Rat-catcher
### Mudlark (our ruling)

## Names
Odo, Brisa, Émeric.

## Levels
| Level | XP |
|---|---|
| 1 | 0 |
";

fn table(markdown: &str, name: &str) -> String {
    brief(&Document::read(markdown).table(name).unwrap())
}

#[test]
fn a_hack_is_read_into_sections() {
    let hack = Document::read(HACK);
    assert_eq!((hack.title.as_str(), hack.problems.len()), ("Gutter Knights", 0));
    assert_eq!(hack.sections[0].paragraphs(), ["Knights of the drains."]);
    assert_eq!(
        hack.section("character").unwrap().fields(),
        [("STR", "3d6"), ("Gear", "[[Weapon]]; Rope")]
    );
    let origins: Vec<_> = hack.children("Callings").iter().map(|kit| kit.origin).collect();
    assert_eq!(origins, [Origin::Addition, Origin::Ruling]);
    assert!(
        matches!(&hack.section("Levels").unwrap().blocks[..], [Block::Grid(rows)] if rows.len() == 2)
    );
}

#[test]
fn numbers_bullets_headings_and_commas_all_make_tables() {
    assert_eq!(
        table(HACK, "WEAPON"),
        "Weapon d6: 1-3 Cudgel (d6) | 4-5 Pike (d8, Bulky) | 6 Reroll"
    );
    assert_eq!(table(HACK, "Callings"), "Callings d2: 1 Rat-catcher | 2 Mudlark");
    assert_eq!(table(HACK, "Names"), "Names d3: 1 Odo | 2 Brisa | 3 Émeric");
    assert_eq!(table("## Pets (d6)\n- Cat\n- Eel", "Pets"), "Pets d2: 1 Cat | 2 Eel");
}

#[test]
fn gaps_and_overlaps_are_named_with_their_lines() {
    let problems = Document::read("## Vermin (d6)\n1-2. Rats\n2. Bats\n4-5. Lice").problems;
    let found: Vec<_> =
        problems.iter().map(|problem| (problem.line, problem.text.as_str())).collect();
    assert_eq!(
        found,
        [
            (3, "Vermin: More than one row covers 2."),
            (4, "Vermin: No row covers 3."),
            (4, "Vermin: No row covers 6.")
        ]
    );
}

#[test]
fn open_ends_cover_any_modified_total() {
    let book = Document::read("## Mood (2d6)\n2 or less. Attack\n3-11. Wary\n12+. Kind");
    assert_eq!(book.problems, []);
    assert_eq!(book.tables[0].row(-3).unwrap().text, "Attack");
    assert_eq!(book.tables[0].row(15).unwrap().text, "Kind");
}

#[test]
fn each_column_of_a_pipe_table_is_a_table() {
    let markdown =
        "## Folk\n| d2 | Name | Habit |\n|-|-|-|\n| 1 | Odo | Hums |\n| 2 | Wat | Lies |";
    assert_eq!(table(markdown, "Habit"), "Habit d2: 1 Hums | 2 Lies");
    assert_eq!(table(markdown, "Folk"), "Name d2: 1 Odo | 2 Wat");
}

#[test]
fn markup_goes_and_text_stays() {
    for (written, shown) in [
        ("**War**. A _long_ ***old*** `bow`", "War. A long old bow"),
        ("**Bold *and* more**", "Bold and more"),
        ("[**Scars**](/rules#scars) and ![a map](map.png)", "Scars and a map"),
        ("2d6*10 or 3*4, snake_case, 5 * 2, a star*", "2d6*10 or 3*4, snake_case, 5 * 2, a star*"),
        ("[[2d4*10]] [[Odd_name]] [3 hp] \\*", "[[2d4*10]] [[Odd_name]] [3 hp] *"),
        ("Salt &amp; iron<br>for <name>", "Salt & iron for <name>"),
    ] {
        assert_eq!(plain(written), shown);
    }
}

#[test]
fn names_match_whatever_their_case_or_accents() {
    assert_eq!(fold("ÉMERIC’s"), "emeric's");
    assert!(same_name("Émeric’s", " emeric's") && same_name("E\u{301}mu", "ÉMU"));
    assert!(!same_name("Name", "Names") && !same_name("Émeric", "America"));
}
