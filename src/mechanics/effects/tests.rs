use crate::mechanics::testing::{Playtest, bare};
use crate::rules::*;

const BOOK: &str =
    "## Fate (d2)\n1. Spared {HP + d4}\n2. Again {roll Fate}\n## Gifts\n- Sight\n- Speed";

/// Ann, who holds the line, then Bo and Cy.
fn table(line: &str) -> (Playtest, Action) {
    let (mut table, ann) = bare(BOOK, &[line]);
    for id in [ann.clone(), table.make("Bo", ""), table.make("Cy", "")] {
        let scores = &mut table.sheet_mut(&id).scores;
        scores.fill("HP", 20);
        scores.set("Level", 3);
        scores.set("Doom", 6);
    }
    let action = table.by(&ann, "item.use").with(0);
    (table, action)
}

fn hp(table: &Playtest) -> Vec<i64> {
    table.scene.sheets.iter().map(|sheet| sheet.scores.get("HP")).collect()
}

#[test]
fn one_roll_hits_every_target_and_a_save_halves_it() {
    let (mut table, cast) = table("Fire {targets: save DEX; deal (Level)d6, half on pass}");
    assert_eq!(table.play(&cast, "1 2, 1, 0, 3, 3, 3").verdict, "9 damage");
    assert_eq!(hp(&table), [20, 16, 11]);
}

#[test]
fn several_blows_go_round_the_targets() {
    let (mut table, cast) = table("Darts {targets: deal d6+1, Level times}");
    assert_eq!(table.play(&cast, "1 2, 1, 2, 3").verdict, "9 damage");
    assert_eq!(hp(&table), [20, 14, 17]);
}

#[test]
fn a_condition_hangs_on_a_failed_save_and_ends_with_its_timer() {
    let (mut table, cast) =
        table("Hold {d4 targets: save WIS; on fail: gain Held for Level - 2 turns}");
    table.play(&cast, "2, 1 2, 1, 0");
    let held = |table: &Playtest| -> Vec<bool> {
        table.scene.sheets.iter().map(|sheet| sheet.is("Held")).collect()
    };
    assert_eq!(held(&table), [false, false, true]);
    table.play(&Action::new("referee.pass").with(1), "");
    assert_eq!(held(&table), [false; 3]);
}

#[test]
fn nobody_is_asked_for_after_the_actor_fails() {
    let (mut table, cast) = table("Hex {test INT; on pass: target: deal 2; on fail: HP - 1}");
    table.play(&cast, "0");
    table.play(&cast, "1, 2");
    assert_eq!(hp(&table), [19, 20, 18]);
}

#[test]
fn a_potion_heals_whoever_is_chosen_until_it_is_used_up() {
    let (mut table, drink) = table("Tonic (2 doses, heals d6)");
    table.scene.sheets[1].scores.set("HP", 5);
    assert_eq!(table.play(&drink, "1, 4").verdict, "Heals 4");
    assert!(table.play(&drink, "3, 2").working(false).contains("They regain 2 HP."));
    assert_eq!(
        (hp(&table), table.refusal(&drink, "")),
        (vec![20, 9, 20], "Tonic is used up.".into())
    );
}

#[test]
fn scores_dice_and_items_change() {
    let line = "Boon {max HP + d4; max HP at least 9; Level = 1; step Doom down; gain item Rope; choose from Gifts; lose item rope}";
    let (mut table, boon) = table(line);
    table.play(&boon, "2, 1");
    let ann = &table.scene.sheets[0];
    assert_eq!(["HP", "Level", "Doom"].map(|name| ann.scores.get(name)), [22, 1, 4]);
    assert_eq!(ann.items.iter().map(Item::name).collect::<Vec<_>>(), ["Boon", "Speed"]);
}

#[test]
fn a_rolled_row_plays_its_own_effects_and_a_loop_is_refused() {
    let (mut table, dare) = table("Dare {HP = 1; roll Fate}");
    table.play(&dare, "2, 1, 3");
    assert_eq!(hp(&table)[0], 4);
    assert!(table.refusal(&dare, "2, 2, 2, 2, 2").contains("5 deep"));
}

#[test]
fn a_copied_row_with_no_braces_takes_the_effects_of_the_books_row_of_its_name() {
    let (table, _) = table("");
    let effects = |row| super::of_row("Fate", row, table.rules()).len();
    assert_eq!(
        ["spared: by a hair", "Saved", "Saved {fill HP; lose Dead}"].map(effects),
        [1, 0, 2]
    );
}

#[test]
fn a_mob_is_ticked_at_once_and_the_dead_are_named_last() {
    let (mut table, cast) = table("Fire {targets: deal 3}");
    for name in ["Rat", "Imp", "Bat", "Eel", "Ape"] {
        let id = table.make(name, "");
        table.sheet_mut(&id).kind = Kind::Foe;
        table.sheet_mut(&id).set_condition("Dead", name == "Rat");
    }
    let Err(Pause::Ask(Question { asking: Asking::Many(options, _), .. })) =
        table.attempt(&cast, "")
    else {
        panic!("it should ask for targets");
    };
    assert_eq!(
        options.join(", "),
        "All 4 foes, Imp, Bat, Eel, Ape, Ann, Bo, Cy, Rat (Dead), Someone else"
    );
    table.play(&cast, "0 6");
    assert_eq!(hp(&table), [20, 17, 20, 10, 7, 7, 7, 7]);
}
