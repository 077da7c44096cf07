//! What formulas and effects can see, and what happens to a line that cannot play.

use super::*;

const DUEL: &str = "# Duel
## Game
- Core roll: d20 + score vs 12
- Without: Ability loss
- Damage: Grit
- Weapon damage: weapon + margin / 5
- Each turn: Heat + 1
- When hurt: Heat + harm
## Character
- Edge: 2
- Gear: Foil (d6)
## Tracks
- Grit: 9
- Heat: 0 of 9
## Rolls
- Attack: d20 + Edge vs their d20 + Edge
- Gamble: 3d6 {Heat + faces 6}
## Modifiers
- Helped (by choice): helper's die
- Blinded (by choice): roll d8
## Actions
- Wager (when Heat < 5): ask Stake up to 3; throw (Stake)d6; if total > 7: Grit - Stake; else: Heat + Stake; then: say Lost [[Stake]]
- Pray: if Heat: stop Too hot to pray; pick from Boons
## Boons
- Vigour {max Grit + 2}
- A gift {gain item [[Gifts]]}
## Gifts
Rose, Glove
";

fn duellist() -> (Playtest, String) {
    assert_eq!(problems(DUEL), [""; 0]);
    let mut table = table(DUEL);
    let id = table.make("", "");
    (table, id)
}

#[test]
fn the_other_side_rolls_too_and_the_margin_adds_to_damage() {
    let (mut table, id) = duellist();
    let foe = table.foe("Fop: Grit 20, Edge 5", "");
    assert_eq!(table.fight(&[&id], &[&foe], "Foil", "10, 8").verdict, "Miss");
    assert_eq!(table.fight(&[&id], &[&foe], "Foil", "10, 7, 3").verdict, "3 damage");
    assert_eq!(table.fight(&[&id], &[&foe], "Foil", "19, 5, 3").verdict, "5 damage");
}

#[test]
fn a_rolls_effects_count_its_faces() {
    let (mut table, id) = duellist();
    assert_eq!(table.tap(&id, "Roll Gamble", "6, 2, 6").verdict, "14");
    assert_eq!(table.score(&id, "Heat"), 2);
}

#[test]
fn a_helper_lends_a_die_and_a_hindrance_swaps_one() {
    let (mut table, id) = duellist();
    table.tap(&id, "Helped", "");
    assert_eq!(
        table.tap(&id, "Edge", "4, 3, 10").working(false),
        "Help from Someone with a d12. {d20,d12}kh1 + 2 vs 12: 12."
    );
    table.tap(&id, "Blinded", "");
    assert_eq!(table.tap(&id, "Edge", "8").working(false), "d8 + 2 vs 12: 10. Blinded: d8.");
}

#[test]
fn an_action_asks_tests_and_is_offered_only_while_its_own_test_holds() {
    let (mut table, id) = duellist();
    assert_eq!(table.tap(&id, "Wager", "1, 6, 2").verdict, "Lost 2");
    table.tap(&id, "Wager", "2, 1, 1, 1");
    assert_eq!(["Grit", "Heat"].map(|name| table.score(&id, name)), [7, 3]);
    table.tap(&id, "Wager", "2, 1, 1, 1");
    assert!(
        flatten(&table.page(&id))
            .into_iter()
            .filter_map(control)
            .all(|(label, _)| label != "Wager")
    );
}

#[test]
fn a_picked_row_plays_and_a_stop_changes_nothing() {
    let (mut table, id) = duellist();
    table.tap(&id, "Pray", "0");
    table.tap(&id, "Pray", "1, 2");
    assert!(table.score(&id, "Grit") == 11 && items(&table, &id) == ["Foil", "Glove"]);
    table.sheet_mut(&id).scores.set("Heat", 1);
    assert_eq!(table.refusal(&table.control(&id, "Pray"), ""), "Too hot to pray.");
}

#[test]
fn time_and_wounds_set_off_their_effects() {
    let (mut table, id) = duellist();
    table.play(&Action::new("referee.pass").with(1), "");
    table.tap(&id, "Take damage", "3");
    assert_eq!(["Grit", "Heat"].map(|name| table.score(&id, name)), [6, 4]);
}

#[test]
fn a_line_that_cannot_play_is_one_problem_and_the_rest_still_plays() {
    for (from, to, said) in [
        ("weapon + margin", "weapon + marjin", "“weapon + marjin / 5” holds something"),
        ("Each turn", "Each tern", "Did you mean “Each turn”?"),
        ("Heat + harm", "It stings", "only rule text"),
        ("their d20 + Edge", "their d20 + Egde", "Did you mean “Edge”?"),
        ("(by choice): roll", ": roll", "Say when this counts"),
        ("when Heat < 5", "when Heat is low", "holds something"),
        ("if total > 7", "on a seven", "never happens"),
        ("{max Grit + 2}", "{max Girt + 2}", "“Girt” is not a score"),
        ("Ability loss", "Gravity", "not a rule to switch off"),
        ("- Heat: 0 of 9", "- Heat: 0 of 9\n- Heat: 3", "already on line"),
    ] {
        let text = DUEL.replace(from, to);
        let line =
            1 + text.lines().position(|line| line.contains(to.lines().last().unwrap())).unwrap();
        let found = problems(&text);
        assert!(
            matches!(&found[..], [one] if one.starts_with(&format!("Line {line}: ")) && one.contains(said)),
            "{found:?}"
        );
        let mut table = table(&text);
        let id = table.make("", "");
        assert_eq!(table.tap(&id, "Edge", "10").verdict, "Passed");
    }
}

#[test]
fn a_renamed_usage_die_or_condition_is_asked_about() {
    let text =
        "# Game\n## Character\n- STR: 9\n## Tracks\n- Luck: Ud6\n## Conditions\n- Sore: -1 STR";
    let mut table = table(text);
    let id = table.make("", "");
    table.tap(&id, "Sore", "");
    let (newer, mut sheets) = (
        Hack::new("test", &text.replace("Luck", "Fate").replace("Sore", "Aching")),
        table.scene.sheets.clone(),
    );
    table.run("0, 0", |ctx| newer.catch_up(&mut sheets, ctx)).unwrap();
    assert!(
        sheets[0].conditions == ["Aching"]
            && sheets[0].items.iter().map(|die| &die.line).eq(["Fate (Ud6)"])
    );
}
