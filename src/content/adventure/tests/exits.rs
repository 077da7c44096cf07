use super::*;

fn check(cases: &[(&str, &str)]) {
    let others = "## 2\n## 4. Old Crypt\n## 5. Secret Library\n## 6\n## 7\n## 9\n## 10\n## A1";
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let found = exits(&read(&format!("## 1\n{text}\n\n{others}")), "1");
        (found != *expected).then(|| format!("{text:?} gave {found:?}"))
    });
    assert_eq!(wrong.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn exits_are_listed() {
    check(&[
        ("Exits: 2 (north door), 5 (secret), east to 7", "2 north door; 5!; 7 east"),
        ("Dark.\n**Exits:** 2 and 4.", "2; 4"),
        ("- **Exits**: north: 2; hidden hatch → room 4", "2 north; 4! hidden hatch"),
        ("**Exits** 2, a1", "2; A1"),
        (
            "### Exits\n- North to 2\n- 4 (DC 10, concealed)\n\n6 rats.",
            "2 North; 4! DC 10, concealed",
        ),
        ("- Exits:\n  - 2\n  - 4\n- 6 rats", "2; 4"),
        ("Exits:\n1. North to 4\n2. South to 5", "4 North; 5 South"),
        ("Exits: 10 ft tunnel to 7, 2 doors (to 4)", "7 10 ft tunnel; 4 2 doors"),
        ("Exits: 5 (Secret Library), 6, secret", "5; 6!"),
        ("Exits: 4. Old Crypt (west), 2", "4 west; 2"),
        ("Exits: west to the Old Crypt, [up](#7)", "4 west; 7"),
        ("Exits: secret door, to 4", "4! secret door"),
        ("Exits: none", ""),
    ]);
}

#[test]
fn words_of_going_are_exits() {
    check(&[
        ("The north door leads to 4.", "4 north door"),
        ("Stairs down to room 9 are wet.", "9 stairs down"),
        ("Door north to 2, hole down to room 4.", "2 north door; 4 hole down"),
        ("A ladder goes up to 2 and 4.", "2 ladder up; 4 ladder up"),
        ("Crack → 4, hole -> A1", "4; A1 hole"),
        ("It leads to\n4. It leads to the well (area 6) or leads to the pit (7).", "4; 6; 7"),
        ("Try [the Secret Library](#5-secret-library).", "5"),
        ("A door leads to 2, and a secret door leads to 4.", "2 door; 4! door"),
        ("Hidden behind the altar, a tunnel leads to 4.", "4! tunnel"),
        ("A door leads to 4, where gold is hidden.", "4 door"),
        ("A hidden key. A door leads to 4 (concealed).", "4! door"),
        ("It leads to 4.\nExits: 4 (secret)", "4!"),
    ]);
}

#[test]
fn other_numbers_are_not_exits() {
    let texts = [
        "The door hides up to 4 goblins.",
        "The bridge holds up to 4.",
        "The door opens on 1 to 6.",
        "The shaft drops to 10 feet.",
        "The passage narrows to 5'.",
        "A door leads to 4 cells.",
        "A door leads to 4 or 5 cells.",
        "See area 4.",
        "His STR drops to 2.",
        "Behind the door is the key to room 4.",
        "Stairs lead to level 2.",
        "HP 6 → 4",
    ];
    check(&texts.map(|text| (text, "")));
}

#[test]
fn a_missing_place_and_an_unreached_one_are_problems() {
    let text = "## 1\nIt leads to 8.\n## 2\nExits: 1\n## 3\nExits: 4\n## 4\nExits: 3";
    let expected = [
        "Line 2: 1 has an exit to 8, but there is no such place.",
        "Line 3: Nothing leads to 2.",
        "Line 5: Nothing leads to 3 from 1.",
    ];
    assert_eq!(problems(text), expected);
}

#[test]
fn a_hex_leads_to_its_neighbours() {
    let adventure = read("## 0101\nTerrain: Dark Forest\n## 0102\n## 02.01\n## 0202\n## 0909");
    assert!(adventure.is_hexes() && adventure.problems.is_empty());
    assert_eq!(exits(&adventure, "0101"), "02.01 south-east; 0102 south");
    assert_eq!(exits(&adventure, "0201"), "0202 south; 0102 south-west; 0101 north-west");
    assert_eq!(adventure.places[0].terrain, "dark forest");
}
