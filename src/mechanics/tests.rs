//! The context, tables and odds, on a book of their own.

use crate::content::Document;
use crate::rules::*;

const BOOK: &str = "# Test
## Options
- luck (off, on): Luck.
- limit (6): The limit.
- Purse (Purse, Colour): Which table.
## Purse (d4)
1-2. [[2d4]] coins
3. A [[Colour]] gem
4. Reroll
## Colour
- red
- green
- blue
## Loop (d2)
1-2. again [[Loop]]
";

fn run<T>(
    answers: &[&str],
    picked: bool,
    rule: impl FnOnce(&mut Context) -> Played<T>,
) -> Result<T, Pause> {
    let book = Document::read(BOOK);
    let mut throw = |_| answers.is_empty().then_some(1);
    let dice = if picked { Dice::Picked } else { Dice::Thrown(&mut throw) };
    rule(&mut Context::new(
        Rulebook::of(&book),
        answers.iter().map(ToString::to_string).collect(),
        dice,
    ))
    .map_err(|pause| *pause)
}

/// With no answers at all, every die shows 1.
fn scripted<T>(answers: &[&str], rule: impl FnOnce(&mut Context) -> Played<T>) -> Result<T, Pause> {
    run(answers, false, rule)
}

#[test]
fn rows_roll_dice_and_call_tables() {
    assert_eq!(scripted(&["2", "3", "4"], |ctx| ctx.table("Purse")).unwrap(), "7 coins");
    assert_eq!(scripted(&["4", "3", "2"], |ctx| ctx.table("purse")).unwrap(), "A green gem");
}

#[test]
fn several_draws_are_all_different() {
    assert_eq!(
        scripted(&["3", "3", "1"], |ctx| ctx.expand("[[2 x Colour]]")).unwrap(),
        "blue, red"
    );
    let spent = scripted(&["1", "2", "3"], |ctx| ctx.expand("[[4 x Colour]]"));
    assert_eq!(spent, Err(Pause::Refused("Colour has no rows left to draw.".to_owned())));
}

#[test]
fn a_loop_of_tables_is_stopped_and_named() {
    assert_eq!(
        scripted(&[], |ctx| ctx.table("Loop")),
        Err(Pause::Refused("Loop is in a loop: tables may call tables 20 deep.".to_owned()))
    );
    let many = scripted(&[], |ctx| ctx.expand(&"[[d6]]".repeat(1001)));
    assert!(matches!(many, Err(Pause::Refused(why)) if why.contains("1,000 rolls")));
    assert_eq!(
        scripted(&[], |ctx| ctx.expand("[[Hats]]")),
        Err(Pause::Refused("There is no table called “Hats”.".to_owned()))
    );
}

#[test]
fn running_out_of_answers_asks_for_the_next_die() {
    let asked = Question {
        prompt: "Roll 2d6 damage, die 2".to_owned(),
        asking: Asking::Face(6),
        about: Widget::default(),
    };
    assert_eq!(scripted(&["4"], |ctx| ctx.roll("2d6", "damage")), Err(Pause::Ask(asked)));
}

#[test]
fn picking_offers_the_rows_and_then_ones_own_words() {
    assert_eq!(run(&["1", "2"], true, |ctx| ctx.table("Purse")).unwrap(), "A blue gem");
    assert_eq!(run(&["2", "A toad"], true, |ctx| ctx.table("Purse")).unwrap(), "A toad");
}

#[test]
fn odds_are_exact_and_leave_out_what_is_rolled_again() {
    let book = Document::read(BOOK);
    let exactly = |rule: &dyn Fn(&mut Context) -> Played<bool>| {
        chance(Rulebook::of(&book), rule).map(|chance| chance.to_string())
    };
    assert_eq!(exactly(&|ctx| Ok(ctx.table("Purse")? == "A red gem")).unwrap(), "1/9");
    assert_eq!(exactly(&|ctx| Ok(ctx.table("Purse")? == "5 coins")).unwrap(), "1/6");
    assert_eq!(
        exactly(&|ctx| Ok(ctx.throw("2d6", "")?.faces.iter().any(|face| face.value == 1))).unwrap(),
        "11/36"
    );
    assert_eq!(exactly(&|ctx| Ok(ctx.throw("8d6", "")?.total > 8)), None, "too much work");
}

#[test]
fn only_a_certainty_shows_as_none_or_all() {
    let shown = [(0, 1), (1, 1000), (5, 8), (999, 1000), (1, 1)]
        .map(|(ways, of)| Fraction::new(ways, of).percent());
    assert_eq!(shown, ["0%", "<1%", "63%", ">99%", "100%"]);
}

#[test]
fn options_fall_back_on_the_book_and_can_swap_a_table() {
    let book = Document::read(BOOK);
    let chosen =
        [("luck", "on"), ("Purse", "Colour")].map(|(id, value)| (id.to_owned(), value.to_owned()));
    let (printed, house) =
        (Rulebook::of(&book), Rulebook { chosen: &chosen, ..Rulebook::of(&book) });
    assert_eq!((printed.on("luck"), house.on("luck"), house.number("limit")), (false, true, 6));
    assert_eq!(house.table("Purse").unwrap().name, "Colour");
}

#[test]
fn a_score_moves_between_zero_and_its_maximum_and_never_overflows() {
    let mut scores = Scores::default();
    scores.fill("HP", 4);
    assert_eq!(
        [-6, 9, 1].map(|amount| scores.shift("HP", amount)),
        ["HP 4 to 0", "HP 0 to 4", "HP stays 4"]
    );
    scores.add("Gold", i64::MAX);
    scores.add("Gold", i64::MAX);
    assert_eq!(scores.get("Gold"), 999_999_999);
}

#[test]
fn many_different_rows_are_drawn_from_a_long_table_without_a_wait() {
    let rows: String = (1..=10_000).map(|row| format!("- Name {}\n", (row + 1) / 2)).collect();
    let book = Document::read(&format!("# Long\n## Names\n{rows}"));
    let mut faces = 1..;
    let mut throw = |_| faces.next();
    let mut ctx = Context::new(Rulebook::of(&book), Vec::new(), Dice::Thrown(&mut throw));
    let started = std::time::Instant::now();
    let drawn = ctx.expand("[[999 x Names]]").unwrap();
    let names: Vec<String> = (1..=999).map(|name| format!("Name {name}")).collect();
    assert_eq!(drawn, names.join(", "));
    assert!(started.elapsed().as_secs() < 5, "{:?}", started.elapsed());
}
