use super::*;
use crate::content::Document;
use crate::save::tests::{mutate, seeded};
use rand::seq::IndexedRandom;

const BOOK: &str = "## Bonus\n3-8. -1\n9-18. 2";
const FORMULAS: [(&str, &str); 11] = [
    ("2d6 + str", "2d6 + 12"),
    ("d20 + Quick wit", "d20 - 2"),
    ("(STR / 4) d6>=5", "3d6>=5"),
    ("Quick wit d6", "1d6"),
    ("2 × Hit Die", "2 × (d8+12)"),
    ("d6 + [[Bonus by STR]]", "d6 + 2"),
    ("d8 if STR >= 12 else d4", "d8"),
    ("1 if STR < 3 else 2 if Quick wit else 3", "3"),
    ("d6 + (4 if not (STR = 1 or Quick wit > 0))", "d6 + (4)"),
    ("1 + (STR at most 9)", "1 + ({12, 9}kl1)"),
    ("STR-1", "12-1"),
];

fn names(name: &str) -> Option<String> {
    let known =
        [("STR", "12"), ("Quick wit", "-2"), ("Hit Die", "d8+STR"), ("Loop", "Loop + Loop")];
    known.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, is)| is.to_string())
}

#[test]
fn names_choices_and_look_ups_are_filled_in() {
    let book = Document::read(BOOK);
    for (formula, expected) in FORMULAS {
        assert_eq!(dice(formula, &names, Rulebook::of(&book)).unwrap(), expected);
        assert!(check(formula, &names, Rulebook::of(&book)).is_ok(), "{formula}");
    }
}

#[test]
fn a_check_finds_a_mistake_in_the_branch_not_taken_and_a_circle_ends() {
    let book = Document::read(BOOK);
    for formula in ["1 if STR else Foo", "1 if STR or Foo else 2", "Loop"] {
        assert!(check(formula, &names, Rulebook::of(&book)).is_err(), "{formula}");
    }
}

#[test]
fn a_sum_is_tidied() {
    let sums = ["d8 + 2 × 1 + 0", "(2d6) + 3 - 3", "1 + 2", "(d8+1) - 2", "d6 × -1 + d4"];
    assert_eq!(sums.map(tidy), ["d8+2", "2d6", "3", "d8-1", "d6×-1+d4"]);
}

#[test]
fn a_mangled_formula_is_filled_or_refused_with_a_reason() {
    let book = Document::read(BOOK);
    seeded(500, |random| {
        let formula = FORMULAS.choose(random).unwrap().0;
        let text = mutate(random, formula);
        match dice(&text, &names, Rulebook::of(&book)) {
            Ok(dice) => assert_eq!(
                value(&tidy(&dice)).filter(|_| value(&dice).is_some()),
                value(&dice),
                "{dice}"
            ),
            Err(why) => assert!(!why.to_string().is_empty()),
        }
    });
}
