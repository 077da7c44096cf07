use super::*;
use crate::rules::Pause;

const SOUND: &str = "# Game\n## Character\n- STR: 3d6\n";

#[test]
fn each_problem_has_its_line_and_a_likely_fix() {
    for (added, problem) in [
        (
            "- Gear: [[Wepon]]\n## Weapon\n1. Axe",
            "Line 4: There is no table called “Wepon”. Did you mean “Weapon”?",
        ),
        ("- Gear: [[Hats]]", "Line 4: There is no table called “Hats”. Add the heading “## Hats”"),
        ("- Gear: [[Hats", "Line 4: A “[[” is never closed."),
        (
            "## Hats (d4)\n1. Cap\n3-4. Helm",
            "Line 6: Hats: No row covers 2. Add a row, or change the die.",
        ),
        (
            "- Pike (d8, Bluky)",
            "Line 4: “Bluky” is not a keyword, so it does nothing. Did you mean “Bulky”?",
        ),
        (
            "- HP: d6 + STT",
            "Line 4: “d6 + STT” holds something that is not dice, a number or a score. Did you mean “STR”?",
        ),
        (
            "## Rolls\n- Sneak: 2d6 + Grace",
            "Line 5: “2d6 + Grace” holds something that is not dice, a number or a score. The scores are STR.",
        ),
        ("## Rolls\n- Sneak: 2d6 on Result", "Line 5: There is no table called “Result”."),
        ("## Traks\n- Luck: 3", "Line 4: “Traks” is read as rule text. Did you mean “Tracks”?"),
        ("## Tracks\n- Luck", "Line 5: This needs a name and a colon"),
        ("## Game\n- Color: moss", "Line 5: “Color” is not a setting. Did you mean “Colour”?"),
        ("## Game\n- Damage: Grit", "Line 5: “Grit” is not a track."),
        (
            "- Pay: [[Wage by DEX]]\n## Wage\n1. Two",
            "Line 4: “DEX” is not a score that is set before Wage is looked up.",
        ),
        (
            "- Job: [[Job]]\n## Job\n1. Thief\n### Theif\n- Rope",
            "Line 7: No row gives the kit “Theif”.",
        ),
        ("## Foes\n### Rat\nIt bites.", "Line 5: A stat line needs HP"),
    ] {
        let found = problems(&[SOUND, added].concat());
        assert!(found.len() == 1 && found[0].starts_with(problem), "{found:?}");
    }
    assert_eq!(problems(&[SOUND, "- Mail (Armor 1, for a beast)"].concat()), [""; 0]);
}

#[test]
fn a_fault_that_only_some_rolls_would_meet_stops_every_roll() {
    let table = table(&[SOUND, "- Gear: [[Hats]]\n## Hats (d4)\n1-3. Cap"].concat());
    let Err(Pause::Refused(why)) = table.run("", |ctx| table.game.make("", &table.scene, ctx))
    else {
        panic!()
    };
    assert!(why.contains("Line 6: Hats: No row covers 4."), "{why}");
}

#[test]
fn odd_damage_with_no_strength_is_pointed_out() {
    let brawn = SOUND.replace("STR", "Brawn");
    assert!(problems(&brawn)[0].starts_with("Line 2: Wounds come off STR"));
}
