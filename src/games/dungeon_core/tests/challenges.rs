use super::*;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

#[test]
fn meeting_ten_plus_the_opposing_skill_succeeds() {
    for (skill, against, least, odds, shown) in [
        ("Climb +2", "3", 11, "1/2", "50%"),
        ("Climb", "0", 10, "11/20", "55%"),
        ("Climb +3", "1", 8, "13/20", "65%"),
    ] {
        let mut table = table();
        let edda = hero(&mut table, &[skill]);
        table.draft("against", against);
        let roll = find(&table.page(&edda), "Roll Climb");
        assert_eq!(note(&table.page(&edda), "Roll Climb"), shown);
        assert_eq!(table.chance(&roll, |_, entry| entry.verdict != "Failure"), odds);
        assert_eq!(table.play(&roll, &format!("{least}, 6")).verdict, "Success: 6 stress");
        assert_eq!(table.play(&roll, &(least - 1).to_string()).verdict, "Failure");
    }
}

#[test]
fn a_limit_is_skills_times_durability_unless_it_is_set() {
    let mut table = table();
    for (line, limit) in [
        (OWLBEAR, 12),
        ("Door: Rusted +2, Jammed +1", 3),
        ("Cliff: 10 stress", 10),
        ("Cliff: Sheer +2, Stress: 10", 10),
        ("Puddle: Wet -1", 1),
        ("Owlbear: ravenous+3; Ferocious (2), and + 1 Massive,, DURABILITY: 2.", 12),
    ] {
        let foe = table.foe(line, "");
        assert_eq!(table.sheet(&foe).scores.max("Stress"), limit, "{line}");
    }
    let last = table.scene.sheets.last().unwrap().id.clone();
    assert_eq!(ratings(&table, &last), ["Ravenous +3", "Ferocious +2", "Massive +1"]);
}

#[test]
fn a_challenge_that_cannot_be_read_names_the_part() {
    let mut table = table();
    let add = |line: &str| Action::new("referee.add-foes").with(1).with(line);
    assert!(table.refusal(&add("Bear: Big +1, Hairy"), "").starts_with("“Hairy” needs"));
    assert!(table.refusal(&add("Bear: Big +1 Hairy +2"), "").contains("one number"));
    assert!(table.refusal(&add("Bear: durability 2"), "").contains("rated skill"));
}

#[test]
fn any_typed_challenge_is_read_or_refused() {
    let words = [
        "Big",
        "+3",
        "-999999999",
        "999999999",
        "durability",
        "stress",
        ",",
        ",",
        "d8",
        "é",
        "Valor",
        "hidden",
        "(",
    ];
    let (mut random, table) = (Xoshiro128PlusPlus::seed_from_u64(1), table());
    let mut read = 0;
    for _ in 0..400 {
        let line: Vec<&str> = (0..random.random_range(1..7))
            .map(|_| words[random.random_range(0..words.len())])
            .collect();
        if let Ok((foe, _)) = table.run("", |ctx| table.game.make_foe(&line.join(" "), ctx)) {
            assert!(foe.scores.max("Stress") >= 1, "{line:?}");
            read += 1;
        }
    }
    assert!(read > 20, "{read}");
}

#[test]
fn an_approach_that_meets_no_skill_needs_ten() {
    let mut table = table();
    let (edda, owlbear) = (hero(&mut table, &[]), table.foe(OWLBEAR, ""));
    let entry = table.fight(&[&edda], &[&owlbear], "No skill", "10, 4");
    assert!(entry.working(false).contains("= 10 against 10"));
    assert_eq!(table.score(&owlbear, "Stress"), 4);
}

#[test]
fn apt_gear_adds_one_and_a_challenge_is_beaten_at_its_limit() {
    let mut table = table();
    let edda = hero(&mut table, &["Hauling +1"]);
    let door = table.foe("Door: Rusted +2, Jammed +1", "");
    table.draft("meets", "Jammed");
    table.draft("gear", "on");
    assert_eq!(note(&table.clash(&[&edda], &[&door]), "Hauling"), "60%, beats 40%");
    table.option("apt-gear", "off");
    assert_eq!(note(&table.clash(&[&edda], &[&door]), "Hauling"), "55%, beats 37%");
    table.option("apt-gear", "on");
    table.option("reactions", "off");
    let shove = find(&table.clash(&[&edda], &[&door]), "Hauling");
    let broken = |scene: &crate::rules::Scene, _: &Entry| {
        scene.sheet(&door).unwrap().scores.get("Stress") == 3
    };
    assert_eq!(table.chance(&shove, broken), "2/5");
    assert!(table.play(&shove, "9, 3").working(false).ends_with("Door is beaten."));
    assert_eq!(table.standing(&door).word(), "Beaten");
    assert!(table.sheet(&door).conditions.is_empty());
}

#[test]
fn a_failure_brings_a_reaction_and_the_limit_a_condition_with_two_marks() {
    for (carry, left) in [("off", 0), ("on", 3)] {
        let mut table = table();
        table.option("carry-over", carry);
        let edda = hero(&mut table, &["Fight +2", "Lying +1", "Climb +0"]);
        let owlbear = table.foe(OWLBEAR, "");
        table.sheet_mut(&edda).scores.set("Stress", 4);
        table.draft("meets", "Ferocious");
        let entry = table.fight(&[&edda], &[&owlbear], "Fight", "9, 10, 5, Mauled, 0, 1");
        assert!(
            entry
                .working(false)
                .contains("reacts with Ferocious +2: d20 10, skill +2 = 12 against 12")
        );
        assert_eq!(table.sheet(&edda).conditions, ["Mauled"]);
        assert_eq!(table.score(&edda, "Stress"), left);
        assert_eq!(ratings(&table, &edda), ["Fight +1", "Lying +1", "Climb -1"]);
    }
}

#[test]
fn an_unmet_challenge_reacts_with_its_best_skill_and_gear_helps_in_defence() {
    let mut table = table();
    let (edda, owlbear) = (hero(&mut table, &["Lying +1"]), table.foe(OWLBEAR, ""));
    table.draft("gear", "on");
    let working = table.fight(&[&edda], &[&owlbear], "Lying", "2, 8").working(false);
    assert!(
        working.ends_with("Ravenous +3: d20 8, skill +3 = 11 against 12. No harm done."),
        "{working}"
    );
    table.option("reactions", "off");
    assert_eq!(table.fight(&[&edda], &[&owlbear], "Lying", "2").verdict, "Failure");
}

#[test]
fn lifting_a_condition_frees_any_two_marks_and_three_put_you_out() {
    let mut table = table();
    let edda = hero(&mut table, &["Fight +2", "Lying +1", "Climb +0"]);
    for script in ["6, Cut, 0, 0", "6, Cut, 0, 1", "9, , 0, 0"] {
        assert!(!table.text(&edda).contains("Out of action"));
        table.tap(&edda, "Take stress", script);
    }
    assert_eq!(table.sheet(&edda).conditions, ["Cut", "Cut again", "Battered"]);
    assert_eq!(ratings(&table, &edda), ["Fight -1", "Lying -1", "Climb -1"]);
    assert!(table.text(&edda).contains("Out of action"));
    table.option("out-at", "0");
    assert!(!table.text(&edda).contains("Out of action"));

    table.tap(&edda, "Lift a condition", "1, 0, 0");
    assert_eq!(ratings(&table, &edda), ["Fight +1", "Lying -1", "Climb -1"]);
    table.play(&table.by(&edda, "edit.drop-condition").with("Cut"), "");
    table.tap(&edda, "Free 2 marks", "2, 1");
    assert_eq!(ratings(&table, &edda), ["Fight +1", "Lying +0", "Climb +0"]);
    table.play(&table.by(&edda, "edit.drop-condition").with("Battered"), "");
    assert_eq!(ratings(&table, &edda), ["Fight +2", "Lying +1", "Climb +0"]);
}

#[test]
fn stress_raised_by_hand_offers_the_condition_and_rest_clears_it() {
    let mut table = table();
    let edda = hero(&mut table, &["Climb +1"]);
    table.sheet_mut(&edda).scores.set("Stress", 6);
    table.tap(&edda, "Take a condition", "Winded");
    table.tap(&edda, "Take stress", "5");
    table.tap(&edda, "Rest", "");
    assert_eq!(
        (table.score(&edda, "Stress"), ratings(&table, &edda)),
        (0, vec!["Climb +0".to_owned()])
    );
}

#[test]
fn effectiveness_is_the_damage_die_in_combat_and_a_skills_own_by_option() {
    let mut table = table();
    let edda = hero(&mut table, &["Axework +1", "Flail +1 (combat)", "Climb +1 (d12)"]);
    let die =
        |table: &mut Playtest, skill: &str| table.tap(&edda, skill, "20, 1").rolls[1].dice.clone();
    assert_eq!(
        ["Roll Axework", "Roll Flail", "Roll Climb"].map(|skill| die(&mut table, skill)),
        ["d8", "d8", "d6"]
    );
    table.option("effect-die", "d4");
    assert_eq!(die(&mut table, "Roll Climb"), "d4");
    table.draft("combat", "on");
    assert_eq!(die(&mut table, "Roll Climb"), "d8");
    table.option("skill-dice", "on");
    assert_eq!(die(&mut table, "Roll Climb"), "d12");
}

#[test]
fn a_band_shares_a_button_and_stops_when_its_target_is_down() {
    let mut table = table();
    table.option("out-at", "1");
    let edda = hero(&mut table, &[]);
    let rats = [(); 3].map(|()| table.foe("Rat: Bite +1", ""));
    let band = rats.each_ref().map(|rat| table.sheet(rat));
    let bite = find(&table.game.clash(&band, &[table.sheet(&edda)], table.view()), "Bite");
    let entry = table.play(&bite, "8, 9, 6, Bitten");
    assert_eq!(
        (&*entry.verdict, &*entry.lines[0].text),
        ("Edda: Out of action", "1 of 2 succeed.")
    );
}

#[test]
fn the_book_ships_fifteen_challenges_that_all_read() {
    let mut table = table();
    let lines: Vec<String> =
        table.rules().book.children("Foes").into_iter().map(crate::rules::foes::foe_line).collect();
    let foes: Vec<String> = lines.iter().map(|line| table.foe(line, "")).collect();
    let limits: Vec<i64> = foes.iter().map(|foe| table.sheet(foe).scores.max("Stress")).collect();
    assert_eq!((limits.len(), &limits[..3]), (15, &[10, 12, 3][..]));
}

#[test]
fn stress_that_carries_over_stays_below_the_limit() {
    let mut table = table();
    table.option("carry-over", "on");
    let edda = hero(&mut table, &[]);
    let mut sheet = table.sheet(&edda).clone();
    table.run("Mauled", |ctx| super::super::stress::take(&mut sheet, 20, ctx)).unwrap();
    assert_eq!((sheet.scores.get("Stress"), sheet.conditions.len()), (5, 1));
}
