//! Conditions, edges, slots, actions and the referee's rolls.

use super::*;
use crate::mechanics::testing::flatten;
use crate::rules::widget::Piece;

const MICE: &str = "# Mice
## Game
- Core roll: d20 + score vs 12
- Damage: Pluck
- Slots: 2 + Brawn
- Full pack: Laden
- Advantage: 2d20kh
- Disadvantage: 2d20kl
## Character
- Brawn: d4
- Quick wit: d4
- Gear: Needle (d8)
## Tracks
- Pluck: 6
- Stress: 0 of 6
## Derived
- Guard: 10 + Brawn
## Rolls
- Attack: d20 + Brawn vs their Guard
- Pray: 2d6 on Omen
## Omen (2d6)
2-6. Silence. {Stress + 1}
7-12. A sign.
## Conditions
- Drunk: +2 Brawn, -2 Quick wit. Ends at dawn.
- Cowed: Guard -1 and Attack -3
- Weary: 1 slot
- Laden: disadvantage on Brawn
- Lucky: advantage
## Actions
- Nap: Pluck + d4 + 1; lose Weary
- Grow: Once a season. {max Pluck + d6; choose from Gifts}
- Leap: test Brawn; on fail: Pluck - 2
## Gifts
- Long tail
- Sharp ears
## Referee
- Reaction: d2 on Mood
- Morale: 2d6 under their Nerve
- Initiative: d6
## Mood (d2)
1. Hostile.
2. Curious.
";

/// Brawn 2 and Quick wit 3.
fn mouse() -> (Playtest, String) {
    let mut table = table(MICE);
    let id = table.make("", "2, 3");
    (table, id)
}

fn add(table: &mut Playtest, id: &str, line: &str) {
    table.play(&table.by(id, "edit.add-item").with("").with(line), "");
}

fn referee(table: &mut Playtest, name: &str, script: &str) -> String {
    let action = find(&table.game.referee(table.view()), name);
    table.play(&action, script).verdict
}

#[test]
fn a_condition_moves_each_score_its_own_way_and_derived_values_follow() {
    assert_eq!(problems(MICE), [""; 0]);
    let (mut table, id) = mouse();
    table.tap(&id, "Drunk", "");
    assert_eq!(table.tap(&id, "Brawn", "8").verdict, "Passed");
    assert_eq!(table.tap(&id, "Quick wit", "10").verdict, "Failed");
    assert_eq!((table.score(&id, "Brawn"), table.score(&id, "Guard")), (2, 14));
    table.tap(&id, "Cowed", "");
    assert_eq!(table.score(&id, "Guard"), 13);
    assert_eq!(
        table.tap(&id, "Attack: Needle", "10, 1").working(false),
        "d20 + 4 - 3: 11. Cowed: -3."
    );
}

#[test]
fn a_condition_bears_on_the_default_saves_and_a_reaction_table_is_rolled() {
    let mut table = table(
        "# Odd\n## Character\n- STR: d20\n- DEX: d20\n- HP: d6\n## Conditions\n- Sore: STR -2\n\
         ## Reaction (d2)\n1. Wary\n2. Warm",
    );
    let id = table.make("", "10, 10, 3");
    table.tap(&id, "Sore", "");
    assert_eq!(table.tap(&id, "STR", "9").verdict, "Failed");
    assert_eq!(table.tap(&id, "DEX", "9").verdict, "Passed");
    assert_eq!(referee(&mut table, "Reaction", "2"), "Warm");
}

#[test]
fn an_edge_comes_by_hand_or_from_a_condition_and_two_cancel_out() {
    let (mut table, id) = mouse();
    table.draft("edge", "-1");
    assert_eq!(table.tap(&id, "Brawn", "19, 2").verdict, "Failed");
    table.draft("edge", "");
    table.tap(&id, "Lucky", "");
    assert_eq!(table.tap(&id, "Brawn", "19, 2").verdict, "Passed");
    assert_eq!(table.tap(&id, "Roll Pray", "6, 6").verdict, "A sign");
    table.draft("edge", "-1");
    assert_eq!(table.tap(&id, "Brawn", "10").verdict, "Passed");
    table.draft("edge", "");
    let foe = table.foe("Rat: Pluck 9, Guard 15", "");
    assert_eq!(table.fight(&[&id], &[&foe], "Needle", "1, 13, 4").verdict, "4 damage");
}

#[test]
fn conditions_fill_slots_a_cart_adds_them_and_a_full_pack_tells() {
    let (mut table, id) = mouse();
    add(&mut table, &id, "Spoon (3 slots)");
    assert!(table.text(&id).contains("Slots 4/4") && !table.sheet(&id).is("Laden"));
    table.tap(&id, "Weary", "");
    assert!(table.sheet(&id).is("Laden"));
    assert_eq!(table.tap(&id, "Brawn", "19, 2").verdict, "Failed");
    assert_eq!(table.tap(&id, "Quick wit", "19").verdict, "Passed");
    add(&mut table, &id, "Cart (+2 slots)");
    assert!(table.text(&id).contains("Slots 5/6") && !table.sheet(&id).is("Laden"));
    let page = table.page(&id);
    let cells = flatten(&page).into_iter().filter_map(|widget| match widget.piece() {
        Piece::Text(_, text) if ["Spoon", "Weary", "Empty"].contains(&text.as_str()) => {
            Some(text.as_str())
        }
        Piece::Button(cell) if cell.spoken == "Slot: Spoon" => Some(cell.note.as_str()),
        _ => None,
    });
    assert_eq!(cells.collect::<Vec<_>>(), ["3 slots", "Weary", "Empty"]);
}

#[test]
fn three_bulky_things_are_no_burden_where_slots_are_counted() {
    let mut table = template("Low Tide");
    let id = table.make_seeded("", 1);
    for _ in 0..3 {
        add(&mut table, &id, "Anvil (Bulky)");
    }
    assert!(!table.text(&id).contains("drop HP to 0"));
}

#[test]
fn actions_and_the_rows_of_a_roll_play_their_effects() {
    let (mut table, id) = mouse();
    table.tap(&id, "Leap", "3");
    table.tap(&id, "Leap", "3");
    table.tap(&id, "Leap", "10");
    table.tap(&id, "Weary", "");
    table.tap(&id, "Nap", "1");
    assert_eq!((table.score(&id, "Pluck"), table.sheet(&id).is("Weary")), (4, false));
    table.tap(&id, "Grow", "3, 1");
    assert_eq!(table.sheet(&id).scores.max("Pluck"), 9);
    assert_eq!(items(&table, &id), ["Needle", "Sharp ears"]);
    assert_eq!(table.tap(&id, "Roll Pray", "1, 2").verdict, "Silence");
    assert_eq!(table.score(&id, "Stress"), 1);
}

#[test]
fn a_sheet_carries_its_actions_and_edges_to_a_phone_without_the_hack() {
    let (table, id) = mouse();
    let mut other = Playtest::new(crate::games::missing("test"));
    other.scene = table.scene;
    other.draft("edge", "-1");
    assert_eq!(other.tap(&id, "Brawn", "19, 2").verdict, "Failed");
    other.draft("edge", "");
    other.tap(&id, "Leap", "3");
    assert_eq!(other.score(&id, "Pluck"), 4);
}

#[test]
fn the_referee_rolls_on_a_table_against_a_foes_score_or_for_a_number() {
    let (mut table, _) = mouse();
    assert_eq!(referee(&mut table, "Reaction", "2"), "Curious");
    assert_eq!(referee(&mut table, "Initiative", "5"), "5");
    assert_eq!(referee(&mut table, "Morale", "9, 4, 5"), "Passed");
    table.foe("Rat: Pluck 3, Nerve 6", "");
    assert_eq!(referee(&mut table, "Morale", "3, 4"), "Failed");
    table.foe("Cat: Pluck 9", "");
    assert_eq!(referee(&mut table, "Morale", "1, 10, 3, 4"), "Passed");
}

#[test]
fn whatever_would_do_nothing_is_a_problem_on_its_line() {
    for (from, to, said) in [
        ("+2 Brawn, -2 Quick wit", "-1 Brawn after a fall", "“after a fall” is not read"),
        ("+2 Brawn,", "+2 Brawm,", "Brawn"),
        ("2d20kl", "the worse", "not dice or a modifier"),
        ("2 + Brawn", "Paws 2, Pack big", "not a sum"),
        ("Pluck + d4 + 1; lose Weary", "Have a lie down", "gets no button"),
        ("Pluck + d4", "Pluk + d4", "“Pluk” is not a score"),
        ("from Gifts", "from Boons", "no table called “Boons”"),
        ("+2 Brawn, -2 Quick wit", "Brawn is halved", "changes nothing"),
        ("Advantage: 2d20kh", "Advantage: 2d20kl", "keeps the worse die"),
        ("on fail: Pluck - 2", "on fail: deal 2", "falls on whoever acts"),
        ("lose Weary", "lose Waery", "Weary"),
        ("lose Weary", "d6 damage", "“d6 damage” is not an effect"),
        ("on Mood", "on Temper", "no table called “Temper”"),
        ("Initiative: d6", "Initiative: whoever shouts", "Write it as"),
    ] {
        let line = 1 + MICE.lines().position(|line| line.contains(from)).unwrap();
        let hack = Hack::new("test", &MICE.replace(from, to));
        let found = hack.problems();
        assert!(
            matches!(found[..], [one] if one.line == line && one.text.contains(said)),
            "{found:?}"
        );
    }
}

#[test]
fn advice_under_referee_leaves_the_usual_rolls() {
    let mut table =
        table("# Odd\n## Character\n- STR: 3d6\n- WIL: 3d6\n## Referee\n- Be fair: always.");
    assert_eq!(referee(&mut table, "Reaction", "12, 3"), "Favourable");
}

#[test]
fn an_action_that_starts_with_a_cost_asks_when_it_cannot_be_paid() {
    let mut table = table(&MICE.replace("## Actions", "## Actions\n- Hex: Pluck - 4; Stress + 1"));
    let id = table.make("", "2, 3");
    table.tap(&id, "Hex", "");
    let refusal = table.refusal(&table.control(&id, "Hex"), "0");
    assert!(refusal.starts_with("That costs 4 Pluck, and"), "{refusal}");
    table.tap(&id, "Hex", "1");
    assert_eq!((table.score(&id, "Pluck"), table.score(&id, "Stress")), (0, 2));
}

#[test]
fn a_skill_may_be_a_die_that_steps_up() {
    let text = "# Crew\n## Game\n- Core roll: 1d score on Risk\n- Damage: none\n## Character\n- Climb: 6\n\
        ## Risk\n1-2. Disaster.\n3-4. Setback.\n5+. Success.\n## Actions\n- Train: step Climb up";
    let mut table = table(text);
    let id = table.make("", "");
    table.tap(&id, "Train", "");
    assert!(table.text(&id).contains("Climb d8"), "{}", table.text(&id));
    assert_eq!(table.tap(&id, "Climb", "8").verdict, "Success");
}

#[test]
fn armour_that_a_formula_counts_is_not_taken_off_damage_too() {
    let text = MICE.replace("10 + Brawn", "11 + Armour");
    assert_eq!(problems(&text), [""; 0]);
    let mut table = table(&text);
    let [one, other] = [(); 2].map(|()| table.make("", "2, 3"));
    add(&mut table, &other, "Lid (Armour 2)");
    assert_eq!(table.score(&other, "Guard"), 13);
    assert_eq!(table.fight(&[&one], &[&other], "Needle", "10").verdict, "Miss");
    assert_eq!(table.fight(&[&one], &[&other], "Needle", "11, 5").verdict, "5 damage");
}

#[test]
fn a_foe_attacks_with_its_own_bonus_or_with_the_plain_numbers_that_it_is_given() {
    let text =
        MICE.replace("d20 + Brawn vs", "d20 + Level vs").replace("- Gear:", "- Level: 1\n- Gear:");
    let mut table = table(&text);
    let id = table.make("", "2, 3");
    for (line, misses, hits) in
        [("", "11", "12, 1"), (", Level 2", "9", "10, 1"), (", Attack +4", "7", "8, 1")]
    {
        let foe = table.foe(&format!("Rat: Pluck 3{line}, bite (d4)"), "");
        assert_eq!(table.fight(&[&foe], &[&id], "Bite", misses).verdict, "Miss");
        assert_eq!(table.fight(&[&foe], &[&id], "Bite", hits).verdict, "1 damage");
    }
}

#[test]
fn advantage_helps_a_roll_that_goes_the_other_way_from_the_core_roll() {
    let mut table = table(&MICE.replace("- Pray:", "- Hide: d20 under Brawn\n- Pray:"));
    let id = table.make("", "2, 3");
    table.tap(&id, "Lucky", "");
    assert_eq!(table.tap(&id, "Roll Hide", "19, 2").verdict, "Passed");
}

#[test]
fn a_derived_value_keeps_its_condition_while_the_hack_is_edited() {
    let (mut table, id) = mouse();
    table.tap(&id, "Drunk", "");
    Hack::new("test", &MICE.replace("10 + Brawn", "9 + Brawn")).refresh(table.sheet_mut(&id));
    assert_eq!(table.score(&id, "Guard"), 13);
}

#[test]
fn starting_money_is_counted_in_the_coin_that_it_names() {
    let text = MICE.replace("- Gear:", "- Gold: d6 x 10 (money)\n- Gear:");
    let mut table = table(&(text + "## Coins\n- Gold (gp): 10\n- Silver (sp): 1"));
    let id = table.make("", "2, 3, 4");
    assert!(table.text(&id).contains("40gp"), "{}", table.text(&id));
}
