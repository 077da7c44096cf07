use super::*;

const START: &str = "# Game\n## Character\n- STR: 10\n- DEX: 10\n- HP: 4\n";

fn hack(added: &str) -> Playtest {
    let text = [START, added].concat();
    assert_eq!(problems(&text), [""; 0]);
    table(&text)
}

fn assert_problem(added: &str, problem: &str) {
    let found = problems(&[START, added].concat());
    assert!(found.len() == 1 && found[0].starts_with(problem), "{found:?}");
}

#[test]
fn a_kits_minus_lowers_a_score_until_the_kit_is_rolled_away() {
    let mut table =
        hack("- Job: [[Job]]\n## Job\n1. Brute\n2. Clerk\n### Brute\n- STR: +2\n- DEX: -1");
    let id = table.make("", "1");
    let mut sheet = table.sheet(&id).clone();
    assert_eq!(["STR", "DEX"].map(|name| sheet.scores.max(name)), [12, 9]);
    let before = sheet.clone();
    let reroll = |ctx: &mut crate::rules::Context| {
        let mut sheet = before.clone();
        table.game.roll_part(&mut sheet, "Job", ctx).map(|()| sheet)
    };
    sheet = table.run("2", reroll).unwrap().0;
    assert_eq!(["STR", "DEX"].map(|name| sheet.scores.get(name)), [10, 10]);
}

#[test]
fn a_kit_rolled_away_takes_nothing_from_a_score_that_a_hand_has_lowered_past_its_bonus() {
    let mut table =
        hack("- Job: [[Job]]\n## Job\n1. Brute\n2. Clerk\n### Brute\n- STR: +2\n- HP: +2");
    let id = table.make("", "1");
    let mut before = table.sheet(&id).clone();
    before.scores.remove("STR");
    before.scores.set("STR", 1);
    before.scores.fill("HP", 2);
    let reroll = |ctx: &mut crate::rules::Context| {
        let mut sheet = before.clone();
        table.game.roll_part(&mut sheet, "Job", ctx).map(|()| sheet)
    };
    let sheet = table.run("2", reroll).unwrap().0;
    assert_eq!(["STR", "HP"].map(|name| sheet.scores.get(name)), [1, 2]);
}

#[test]
fn commas_outside_brackets_divide_gear() {
    let mut table = hack(
        "- Gear: Sword (d6, Bulky), rope; 1,000 nails, and chalk\n- Weapon: Axe, club or mace (d6)\n- A hat, slightly burnt",
    );
    let id = table.make("", "2");
    assert_eq!(
        items(&table, &id),
        ["Sword", "Rope", "1,000 nails", "Chalk", "Club", "A hat, slightly burnt"]
    );
}

#[test]
fn a_kit_under_a_chapter_heading_works_or_is_a_problem() {
    let mut table = hack("- Job: [[Job]]\n# Job\n1. Ratter\n2. Clerk\n## Ratter\n- Trap");
    let id = table.make("", "1");
    assert_eq!(items(&table, &id), ["Trap"]);
    for level in ["#", "##"] {
        let added = format!("- Job: [[Job]]\n## Job\n1. Ratter\n2. Clerk\n{level} Ratter\n- Trap");
        assert_problem(&added, "Line 10: “Ratter” is read as rule text");
    }
}

#[test]
fn plain_numbers_and_money_are_not_abilities() {
    let mut table = hack(
        "- Level: 1\n- Age: 15 + d20\n- Renown: 2 (number)\n- Savings: 2d6 (money)\n- Luck: d6 (ability)\n- XP: 0\n- Job: Bard\n### Bard\n- Renown: +1\n## Coins\n- Shells: 1",
    );
    let id = table.make("", "5, 3,4, 2");
    assert_eq!(table.game.abilities(), ["STR", "DEX", "Luck"]);
    for (name, value) in [("Level", 1), ("Age", 20), ("Renown", 3), ("Shells", 7), ("XP", 0)] {
        let score = table.sheet(&id).scores.find(name).unwrap();
        assert_eq!((score.now, score.max), (value, None), "{name}");
    }
    assert!(table.text(&id).contains("Renown") && !table.text(&id).contains("Mind broken"));
}

#[test]
fn a_number_that_was_saved_as_an_ability_is_put_right() {
    let mut before = hack("- XP: 0 (ability)");
    let id = before.make("", "");
    assert!(before.text(&id).contains("Mind broken"));
    let (after, mut sheet) = (hack("- XP: 0"), before.sheet(&id).clone());
    after.game.settle(&mut sheet, after.rules());
    let maxima = ["XP", "STR"].map(|name| sheet.scores.find(name).unwrap().max);
    assert_eq!(maxima, [None, Some(10)]);
}

#[test]
fn words_that_end_like_a_mark_stay_words() {
    let mut table = hack("- Gift: Night sight (ability)");
    let id = table.make("", "");
    assert_eq!(table.sheet(&id).fact("Gift"), "Night sight (ability)");
}

#[test]
fn a_guess_or_a_silent_failure_is_a_problem() {
    for (added, problem) in [
        ("- Renown: 0", "Line 6: “Renown” is taken for a plain number"),
        ("- Shells: 3d6 * 10", "Line 6: “Shells” is taken for an ability"),
        ("- Gold: 3d6 gp", "Line 6: “3d6 gp” is written on the sheet unrolled"),
        ("- Armour: 1", "Line 6: This gives an item called “1”"),
        ("- Grit: 2 + WIL\n- WIL: 3d6", "Line 6: “WIL” is used before it is set"),
        ("- Pay: [[Pay by WIL]]\n- WIL: 3d6\n## Pay\n1. Two", "Line 6: “WIL” is used before"),
        ("- Job: Monk\n- WIL: 3d6\n### Monk\n- HP: WIL / 2", "Line 9: “WIL” is used before"),
        ("## Tracks\n- Wax: d4 + Oil\n- Oil: d6", "Line 7: “Oil” is used before"),
        ("## Derived\n- Guard: Poise + 1\n- Poise: DEX", "Line 7: “Poise” is used before"),
        ("## Armoury\nAsk the smith.", "Line 6: The shop is empty"),
        ("## Armoury\n- Rope: 5", "Line 7: Nobody has a purse"),
        ("## Armoury\n- Rope: 5 eels\n## Coins\n- Gold: 1", "Line 7: “5 eels” is not a price"),
        (
            "- Name: [[Names]]\n## Names\nSt. Odo\nWren",
            "Line 8: These lines are read as one result",
        ),
    ] {
        assert_problem(added, problem);
    }
}

#[test]
fn passing_a_limit_is_one_problem_at_the_first_line_left_out() {
    let many = |count, value| -> String {
        (0..count).map(|place| format!("- Thing{place}: {value}\n")).collect::<Vec<_>>().concat()
    };
    hack(&many(57, "word"));
    assert_problem(&(many(57, "word") + "- WIL: 3d6\n- CHA: d6 + WIL"), "Line 63: A recipe has 60");
    assert_problem(&format!("- Gear: {}", "Nail; ".repeat(58)), "Line 6: A recipe has 60");
    for (title, value) in
        [("Tracks", "3"), ("Derived", "STR"), ("Rolls", "d20 under STR"), ("Conditions", "-1 STR")]
    {
        hack(&format!("## {title}\n{}", many(40, value)));
        let added = format!("## {title}\n{}", many(45, value));
        assert_problem(&added, &format!("Line 47: “{title}” holds 40 at most"));
    }
}

#[test]
fn a_price_list_under_armoury_is_a_shop() {
    let grid = "| Item | Damage | Cost |\n|-|-|-|\n| Sword | d6 | 10gp |\n| Rope | | 2gp |";
    for list in ["- Sword (d6): 10gp\n- Rope: 2gp", grid] {
        let mut table = hack(&format!("- Gold: 15\n## Coins\n- Gold (gp): 1\n## Armoury\n{list}"));
        let id = table.make("", "");
        for ware in ["Buy Sword", "Buy Rope"] {
            let page = table.game.tool("armoury", Some(table.sheet(&id)), table.view());
            table.play(&find(&page, ware), "");
        }
        assert_eq!(items(&table, &id), ["Sword", "Rope"]);
        assert_eq!(table.sheet(&id).scores.get("Gold"), 3);
    }
}

#[test]
fn names_one_to_a_line_are_so_many_names() {
    let mut table = hack("- Name: [[Names]]\n## Names\nOld Odo\nWren\nÉlise");
    let names = ["1", "2", "3"].map(|die| {
        let id = table.make("", die);
        table.sheet(&id).name.clone()
    });
    assert_eq!(names, ["Old Odo", "Wren", "Élise"]);
}
