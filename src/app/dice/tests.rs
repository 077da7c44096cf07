use crate::app::testing::Phone;
use crate::app::typing;
use crate::mechanics::testing::flatten;
use crate::rules::Widget;
use crate::rules::widget::Piece;

fn ctx(route: &str) -> Phone {
    let mut phone = Phone::new(1);
    phone.go(route);
    phone
}

/// Types in the field and presses Enter.
fn enter(phone: &mut Phone, dice: &str) {
    phone.app.act(typing("Dice", dice));
    phone.fill("Dice", dice);
}

fn tap_all(phone: &mut Phone, names: &str) {
    names.split(' ').for_each(|name| phone.tap(name));
}

fn with_real_dice() -> Phone {
    let mut phone = ctx("dice");
    phone.fill("Use real dice", "on");
    phone
}

fn typed(phone: &Phone) -> String {
    let widgets = phone.widgets();
    let field = flatten(&widgets).into_iter().find_map(|widget| match widget.piece() {
        Piece::Field { label, value, .. } if label == "Dice" => Some(value.clone()),
        _ => None,
    });
    field.unwrap()
}

/// The page's text, hints too.
#[track_caller]
fn assert_shows(phone: &Phone, words: &str) {
    let mut text = phone.text();
    for widget in flatten(&phone.widgets()) {
        if let Piece::Text(_, line) = widget.piece() {
            text.push_str(line);
        }
    }
    assert!(text.contains(words), "no “{words}” in {text}");
}

#[test]
fn one_tap_rolls_a_die_into_the_history_and_the_log() {
    let mut phone = with_real_dice();
    tap_all(&mut phone, "d20 17");
    assert!(phone.result().starts_with("d20 · 17"), "{}", phone.result());
    phone.reload();
    assert_shows(&phone, "- d20: 17  [17]");
    assert_eq!(phone.app.log_lines("loose").len(), 1);
    phone.tap("Clear the history");
    assert!(!phone.text().contains("History"));
}

#[test]
fn the_history_keeps_the_latest_fifty() {
    let mut phone = ctx("dice");
    phone.tap("d4");
    (0..50).for_each(|_| phone.tap("d8"));
    assert_eq!(phone.text().matches("- d8").count(), 50);
    assert!(!phone.text().contains("- d4"));
}

#[test]
fn the_keypad_types_dice_that_stay_to_be_rolled_again() {
    let mut phone = with_real_dice();
    tap_all(&mut phone, "9 Clear 2 d 2 0 kh 7 Delete − 1");
    assert_eq!(typed(&phone), "2d20kh−1");
    assert_shows(&phone, "Roll (two d20, keep the highest), minus 1.");
    phone.fill("Dice", "2d20kh−1");
    tap_all(&mut phone, "4 15");
    assert_shows(&phone, "- 2d20kh1-1: (4) 15  [14]");
    assert_eq!(typed(&phone), "2d20kh−1");
    phone.tap("0");
    assert_eq!((typed(&phone).as_str(), phone.result().as_str()), ("2d20kh−10", ""));
}

#[test]
fn a_repeat_gives_each_total() {
    let mut phone = with_real_dice();
    enter(&mut phone, "3x d6+1");
    tap_all(&mut phone, "1 6 3");
    assert!(phone.result().starts_with("3#d6+1 · 2, 7, 4"));
}

#[test]
fn a_mistake_is_pointed_at_and_nothing_is_rolled_or_lost() {
    let mut phone = ctx("dice");
    enter(&mut phone, "2×d6 d8");
    assert_shows(&phone, "2×d6 d8\n     ^");
    assert_eq!(phone.result(), "Put + - * or / before this.");
    assert_eq!(typed(&phone), "2×d6 d8");
    enter(&mut phone, "d6*9999999999");
    assert!(phone.result().contains("too large"));
    assert!(!phone.text().contains("History"));
}

#[test]
fn a_favourite_is_named_rolled_changed_and_removed() {
    let mut phone = with_real_dice();
    let save = |phone: &mut Phone, dice| {
        phone.app.act(typing("Dice", dice));
        phone.tap("Save as a favourite");
        phone.fill("Your words", "<b>Þóra’s axe</b>");
    };
    save(&mut phone, "d8");
    save(&mut phone, "D8 + 2");
    assert!(phone.result().ends_with("is now d8+2, and was d8."));
    phone.reload();
    phone.tap("<b>");
    phone.tap("5");
    assert!(phone.result().starts_with("<b>Þóra’s axe</b>: d8+2 · 7"));
    phone.tap("Remove <b>");
    assert!(!phone.controls().iter().any(|name| name.starts_with("<b>")));
    phone.tap("Undo");
    assert!(phone.controls().iter().any(|name| name.starts_with("<b>")));
}

#[test]
fn linked_dice_wait_to_be_rolled_and_lead_to_their_odds() {
    let mut phone = ctx("dice/2d6/2+1");
    assert_eq!((typed(&phone).as_str(), phone.result().as_str()), ("2d6/2+1", ""));
    phone.tap("Share");
    assert!(phone.sent().ends_with("#/dice/2d6/2%2B1"));
    phone.tap("Odds");
    assert_shows(&phone, "Mean 4.25, from 2 to 7.");
}

#[test]
fn one_expression_is_tabled_all_three_ways() {
    let phone = ctx("odds/3d6");
    assert_shows(&phone, "Total | Exactly | At least | At most\n3 | 0.46% | 100% | 0.46%");
    assert_shows(&phone, "10 | 12.50% | 62.50% | 50.00%");
    assert_shows(&ctx("odds/3d6*10"), "30 | 0.46% | 100% | 0.46%\n40 | 1.39%");
    assert_shows(&ctx("odds/d2-2"), "Mean -0.5, from -1 to 0.");
    assert_shows(&ctx("odds/d6!"), "one roll in a billion");
}

#[test]
fn up_to_four_are_compared_and_the_route_holds_them() {
    let mut phone = ctx("odds");
    for dice in ["d4", "D6", "d8", "2d4"] {
        enter(&mut phone, dice);
    }
    phone.tap("At least");
    assert_eq!(phone.route(), "odds/at-least/d4;d6;d8;2d4");
    assert_shows(&phone, "5 | 0% | 33.33% | 50.00% | 62.50%");
    assert!(!phone.controls().contains(&"Dice".to_owned()));
    phone.tap("Remove d6");
    phone.tap("Share this chart");
    assert!(phone.sent().ends_with("#/odds/at-least/d4%3Bd8%3B2d4"));
}

#[test]
fn long_tables_are_trimmed_or_banded_and_any_total_can_be_looked_up() {
    let mut phone = ctx("odds/20d6");
    assert!(!phone.text().contains("\n20 |"));
    phone.tap("Show the rarest");
    assert_shows(&phone, "\n20 | <0.01% | 100% | <0.01%\n21 | <0.01% | >99.99%");
    phone.go("odds/d1000");
    assert_shows(&phone, "\n1 to\u{a0}9 | 0.90% | 100% | 0.90%");
    phone.fill("Look up a total", "750");
    assert_shows(&phone, "\n750 | 0.10% | 25.10% | 75.00%");
}

#[test]
fn dice_without_odds_say_why_and_spare_the_rest() {
    let mut phone = ctx("odds/exactly/1000d10000;2d;d4;d6;d8");
    for words in ["over a second", "how many sides", "more than four", "Total | d4 | d6\n"] {
        assert_shows(&phone, words);
    }
    phone.go("odds");
    enter(&mut phone, "6/(d6-1)");
    assert_eq!((phone.route(), phone.result().as_str()), ("odds", "That divides by zero."));
}

#[test]
fn the_chart_stays_inside_its_picture() {
    for dice in ["5", "5;5+0", "d2*499999999999999;-d2*499999999999999", "at-most/d66;4dF", "d6!"] {
        let widgets = ctx(&format!("odds/{dice}")).widgets();
        let shapes = flatten(&widgets).into_iter().find_map(|widget| match widget.piece() {
            Piece::Picture { shapes, .. } => Some(shapes),
            _ => None,
        });
        for shape in shapes.unwrap() {
            let numbers = shape.path.split(|letter: char| letter.is_alphabetic() || letter == ' ');
            for number in numbers.filter(|number| !number.is_empty()) {
                assert!((0..=330).contains(&number.parse().unwrap()), "{dice}");
            }
        }
    }
}
