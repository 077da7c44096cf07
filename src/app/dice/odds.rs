//! The Odds tab. All that it shows comes from its route, `odds/<view>/<dice>;<dice>`,
//! so the address bar is always a link to the chart.

use super::chart::{Axis, chart};
use super::pad::Pad;
use super::{read, tabbed};
use crate::app::page::CLOSE;
use crate::app::routes::split;
use crate::app::verbs::Dice;
use crate::app::{App, Page};
use crate::dice::{Chance, Odds, Repeat, SURE};
use crate::rules::widget::{
    button, field, fold, grid, hint, row, section, stack, styled, warning, wrap,
};
use crate::rules::{Action, Given, Input, Look, Played, Verb, Widget, refuse, whole_number};
use std::cell::RefCell;
use std::rc::Rc;

const COMPARED: usize = 4;
const TOO_MANY: &str = "Up to four can be compared. Remove one to make room.";
const SERIES: [&str; COMPARED] = ["key series-0", "key series-1", "key series-2", "key series-3"];
const EXAMPLES: [(&str, &str); 3] = [
    ("3d6 or 4d6 drop lowest", "3d6;4d6dl1"),
    ("Advantage on a d20", "d20;2d20kh1;2d20kl1"),
    ("An exploding d6", "d6!"),
];
/// Rows of the table at first, and once it is asked for in full.
const ROWS: (i64, i64) = (120, 1000);
/// The table leaves out one roll in this many at each end, until it is asked for in full.
const RARE: u64 = 20_000;

/// A way to read the odds: its word in the route, its label and its figure.
type View = (&'static str, &'static str, fn(&Chance) -> u64);

const VIEWS: [View; 3] = [
    ("exactly", "Exactly", |chance| chance.exactly),
    ("at-least", "At least", |chance| chance.at_least),
    ("at-most", "At most", |chance| chance.at_most),
];

/// Dice whose odds are known.
pub struct Series {
    pub dice: String,
    pub odds: Rc<Odds>,
    /// Its place among those compared, which gives it its colour.
    pub place: usize,
}

fn view_and_dice(rest: &str) -> (View, Vec<&str>) {
    let (word, after) = split(rest);
    let (view, dice) = match VIEWS.iter().find(|view| view.0 == word) {
        Some(&view) => (view, after),
        None => (VIEWS[0], rest),
    };
    (view, dice.split(';').filter(|dice| !dice.is_empty()).collect())
}

fn route(view: View, dice: &[&str]) -> String {
    ["odds/", view.0, "/", &dice.join(";")].concat()
}

fn show(view: View, dice: &[&str]) -> Action {
    Dice::Show { route: route(view, dice) }.action()
}

/// Adds typed dice to those in the route `rest`.
pub fn compare(app: &mut App, rest: &str, typed: &str) -> Played {
    let expr = read(typed)?.expr.to_string();
    let (view, mut dice) = view_and_dice(rest);
    dice.retain(|other| *other != expr);
    if dice.len() >= COMPARED {
        return refuse(TOO_MANY);
    }
    if let Err(why) = weigh(&expr) {
        return refuse(&why);
    }
    dice.push(&expr);
    app.clear_drafts(&["typing:"]);
    app.replace(&route(view, &dice));
    Ok(())
}

/// The meaning and odds of some dice. The page is redrawn at each keystroke, so the latest
/// odds are remembered.
fn weigh(dice: &str) -> Result<(String, Rc<Odds>), String> {
    thread_local! {
        static KNOWN: RefCell<Vec<(String, Rc<Odds>)>> = const { RefCell::new(Vec::new()) };
    }
    let repeat = dice.parse::<Repeat>().map_err(|mistake| mistake.why)?;
    KNOWN.with_borrow_mut(|known| {
        let odds = match known.iter().position(|(other, _)| other == dice) {
            Some(place) => known.remove(place).1,
            None => Rc::new(repeat.expr.odds()?),
        };
        known.truncate(COMPARED);
        known.insert(0, (dice.to_owned(), odds.clone()));
        Ok((Repeat { times: 1, ..repeat }.meaning(), odds))
    })
}

pub fn odds(app: &App, rest: &str) -> Page {
    let (view, mut dice) = view_and_dice(rest);
    let left_out =
        warning("This link has more than four; the rest are left out.").when(dice.len() > COMPARED);
    dice.truncate(COMPARED);
    let (mut series, mut keys) = (Vec::new(), vec![left_out]);
    for (place, (&text, class)) in dice.iter().zip(SERIES).enumerate() {
        let mut others = dice.clone();
        others.remove(place);
        let remove =
            button(&["Remove ", text].concat(), show(view, &others)).look(Look::Icon(CLOSE));
        let key = match weigh(text) {
            Ok((meaning, odds)) => {
                let key = row(text, &[summary(&odds), meaning].join("\n"));
                let dice = text.to_owned();
                series.push(Series { dice, odds, place });
                key
            }
            Err(why) => row(text, &why).tag("No odds"),
        };
        keys.push(styled(class, vec![key.and(remove)]));
    }
    let compare = Dice::Compare { shown: rest.into(), dice: Given::LATER };
    let pad = Pad::new(app, "", "Add", compare.action()).widget();
    let roller = dice.last().map_or("dice".to_owned(), |last| ["dice/", last].concat());
    if series.is_empty() {
        let examples = EXAMPLES.map(|(label, dice)| button(label, show(view, &[dice])));
        keys.extend([hint("The exact odds of any dice, and up to four compared."), pad]);
        let body = vec![stack(keys), section("Or try", "", vec![wrap(examples.into())])];
        return tabbed("Odds", false, &roller, body);
    }
    let views = VIEWS.map(|other| button(other.1, show(other, &dice)).pressed(other.0 == view.0));
    let share = Dice::Share { title: dice.join(" or "), route: route(view, &dice) };
    let cut_off = "Exploding dice are followed until under one roll in a billion is left out.";
    let body = vec![
        stack(vec![
            styled("views", views.into()),
            chart(&series, view.1, view.2),
            stack(keys),
            hint(cut_off).when(series.iter().any(|series| series.odds.cut_off)),
            fold("Compare with other dice", vec![pad]).when(dice.len() < COMPARED),
            button("Share this chart", share.action()),
        ]),
        table(app, &series, view),
    ];
    tabbed("Odds", false, &roller, body)
}

fn summary(odds: &Odds) -> String {
    let (low, high) = odds.ends();
    let mean = hundredths(odds.mean());
    match odds.cut_off {
        true => format!("Mean {mean}."),
        false => format!("Mean {mean}, from {low} to {high}."),
    }
}

fn table(app: &App, series: &[Series], view: View) -> Widget {
    let (sought, whole) = (app.draft("total"), app.draft("whole") == "on");
    let axis = match whole_number(sought) {
        Some(total) => Axis::only(total),
        None if whole => Axis::over(series, ROWS.1, None),
        None => Axis::over(series, ROWS.0, Some(RARE)),
    };
    // One expression has room for all three views.
    let (mut header, mut columns) = (vec!["Total".to_owned()], Vec::new());
    for one in series {
        let chances = axis.chances(&one.odds);
        if series.len() == 1 {
            header.extend(VIEWS.map(|view| view.1.to_owned()));
            columns.extend(VIEWS.map(|view| (chances.clone(), view.2)));
        } else {
            header.push(one.dice.clone());
            columns.push((chances, view.2));
        }
    }
    let mut rows = vec![header];
    for place in 0..axis.count {
        let (mut cells, mut possible) = (vec![axis.label(place)], axis.count == 1);
        for (chances, figure) in &columns {
            if let Some(chance) = chances.get(place) {
                possible |= chance.exactly > 0;
                cells.push(percent(figure(chance)));
            }
        }
        if possible {
            rows.push(cells);
        }
    }
    let banded =
        "Totals are in bands: at least the first, at most the last. Look one up for its own odds.";
    let body = vec![
        field("Look up a total", sought, Input::Line, Action::draft("total")),
        warning("A total is a whole number.")
            .when(!matches!(sought.trim(), "" | "-") && whole_number(sought).is_none()),
        hint(banded).when(axis.banded()),
        styled("figures", vec![grid(rows)]),
        button("Show the rarest totals too", Action::draft("whole").with("on")).when(axis.trimmed),
    ];
    section(if series.len() == 1 { "Chances" } else { view.1 }, "", body)
}

/// `12.5` for 1250.
fn hundredths(number: i64) -> String {
    let (sign, size) = (if number < 0 { "-" } else { "" }, number.unsigned_abs());
    let text = format!("{sign}{}.{:02}", size / 100, size % 100);
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Only the impossible shows as 0% and the certain as 100%.
fn percent(chance: u64) -> String {
    const HUNDREDTH: u64 = SURE / 10_000;
    match (chance + HUNDREDTH / 2) / HUNDREDTH {
        _ if chance == 0 => "0%".to_owned(),
        _ if chance == SURE => "100%".to_owned(),
        0 => "<0.01%".to_owned(),
        10_000 => ">99.99%".to_owned(),
        share => format!("{}.{:02}%", share / 100, share % 100),
    }
}
