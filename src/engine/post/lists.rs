//! Lists as people write them in a sentence, and the things in them.

use super::line::dice;
use crate::content::{among, capitalised};
use crate::engine::odd::words::pieces;
use crate::rules::whole_number;

/// What divides the names of scores.
pub const NAME_MARKS: &str = ",;&/";

/// Splits at `and`, and at any of `marks`, outside brackets.
pub fn divided(list: &str, marks: &str) -> Vec<String> {
    let words = pieces(list, " ").into_iter();
    let words: Vec<&str> = words.map(|word| if among(word, "and") { "," } else { word }).collect();
    pieces(&words.join(" "), marks).into_iter().map(str::to_owned).collect()
}

/// The numbers of `+2, +1, 0`, if there is nothing else.
pub fn fixed_numbers(list: &str) -> Option<Vec<i64>> {
    let numbers: Option<Vec<i64>> =
        divided(list, NAME_MARKS).iter().map(|number| whole_number(number)).collect();
    numbers.filter(|numbers| numbers.len() > 1)
}

/// `knife (d4)` for `knife d4`.
pub fn bracketed(thing: &str) -> String {
    let split = dice(thing).and_then(|dice| Some((dice, thing.split_once(dice)?)));
    let Some((dice, (name, rest))) = split.filter(|_| !thing.contains(['(', '['])) else {
        return thing.to_owned();
    };
    match (name.trim_end_matches([' ', ',']), rest.trim_matches([' ', ','])) {
        (name, rest) if name.is_empty() || name.ends_with(" of") || rest.contains(' ') => {
            thing.to_owned()
        }
        (name, "") => format!("{name} ({dice})"),
        (name, rest) if among(rest, "damage|dmg") => format!("{name} ({dice} {rest})"),
        (name, rest) => format!("{name} ({dice}, {rest})"),
    }
}

/// `a knife d6` or `2d6 nails`, as a recipe has it.
pub fn item(text: &str) -> String {
    let text = text.trim_end_matches('.');
    match text.split_once(' ') {
        Some((article, name)) if among(article, "a|an") => capitalised(&bracketed(name)),
        Some((count, name)) if dice(count) == Some(count) => format!("[[{count}]] {name}"),
        _ => capitalised(&bracketed(text)),
    }
}

/// How many words a thing has outside its brackets.
pub fn length(thing: &str) -> usize {
    pieces(thing, " ").iter().filter(|word| !word.starts_with('(')).count()
}
