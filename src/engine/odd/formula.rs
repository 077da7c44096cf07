//! Sums that name scores, and tables that are looked up by them.
//!
//! ```text
//! 2d6 + DEX                  a score stands for its value
//! (Wits + 1) d6>=5           a pool: as many dice as that, and at least one
//! [[Bonus by STR]]           the row of a table for a score
//! [[Kit by STR and HP]]      the cell of a grid: row, then column
//! ```

use crate::content::plain;
use crate::dice::Expr;
use crate::rules::{Played, Rulebook, Scores, refusal, refuse, whole_number};

/// The text with its look-ups and scores filled in, ready to roll.
pub fn dice(text: &str, scores: &Scores, rules: Rulebook) -> Played<String> {
    let dice = substitute(&look_up(text, scores, rules)?, scores);
    Ok(pool(&dice, 0).unwrap_or(dice))
}

/// The value of a sum that has no dice.
pub fn value(sum: &str) -> Option<i64> {
    let sum: Expr = sum.parse().ok()?;
    Some(sum.roll(&mut |_| None).ok()?.total)
}

/// Puts each score's value in place of its name, the longest name first.
pub fn substitute(text: &str, scores: &Scores) -> String {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        let starts_word = !filled.ends_with(char::is_alphanumeric) && letter.is_alphabetic();
        let named = scores.0.iter().filter(|_| starts_word).filter_map(|score| {
            let (name, after) = rest.split_at_checked(score.name.len().max(1))?;
            let whole = !after.starts_with(char::is_alphanumeric);
            (whole && name.eq_ignore_ascii_case(&score.name)).then_some((after, score.now))
        });
        rest = match named.min_by_key(|(after, _)| after.len()) {
            Some((after, now)) => {
                let counts_dice = after.starts_with(" d");
                filled += &if counts_dice { format!("({now})") } else { now.to_string() };
                after
            }
            None => {
                filled.push(letter);
                rest.get(letter.len_utf8()..).unwrap_or_default()
            }
        };
    }
    filled.replace("+ -", "- ")
}

/// Counts out a pool such as `(2 + 1) d6`, with `extra` dice. `None` if there is no pool.
pub fn pool(dice: &str, extra: i64) -> Option<String> {
    let (count, die) = dice.split_once(") d").or_else(|| dice.split_once(")d"))?;
    let mut depth = 1;
    let (before, count) = count.rsplit_once(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth == 0
    })?;
    let count = value(count)?.saturating_add(extra).max(1);
    Some(format!("{before}{count}d{die}"))
}

/// Fills in each `[[Table by Score]]`, and leaves other calls to be rolled.
pub fn look_up(text: &str, scores: &Scores, rules: Rulebook) -> Played<String> {
    let (mut filled, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("[[")
        && let Some((call, after)) = after.split_once("]]")
        && filled.len() < 100_000
    {
        filled += before;
        filled += &match call.rsplit_once(" by ").filter(|_| rules.table(call).is_none()) {
            Some((name, keys)) => cell(name.trim(), keys, scores, rules)?,
            None => ["[[", call, "]]"].concat(),
        };
        rest = after;
    }
    Ok(filled + rest)
}

fn cell(name: &str, keys: &str, scores: &Scores, rules: Rulebook) -> Played<String> {
    let key = |key: &str| {
        let why =
            || format!("“{}” is not a score that is set before {name} is looked up.", key.trim());
        value(&substitute(key, scores)).ok_or_else(|| refusal(why()))
    };
    let (down, across) = keys.split_once(" and ").unwrap_or((keys, ""));
    let down = key(down)?;
    let found = match rules.grid(name).split_first() {
        Some((header, rows)) => {
            let headers = header.get(1..).unwrap_or_default();
            let column =
                if across.is_empty() { 0 } else { place(&mut headers.iter(), key(across)?) };
            let row = rows.get(place(&mut rows.iter().filter_map(|row| row.first()), down));
            row.and_then(|row| row.get(column + 1)).cloned()
        }
        None if across.is_empty() => match rules.table(name) {
            Some(table) => table.nearest(down).map(|row| row.text.clone()),
            None => return refuse(&format!("There is no table called “{name}”.")),
        },
        None => {
            return refuse(&format!(
                "Two scores need a grid under the heading “{name}”, with no die in its heading or corner."
            ));
        }
    };
    let why = || refusal(format!("{name} has nothing for {keys} at {down}."));
    found.map(|text| plain(&text)).ok_or_else(why)
}

/// The first of some rising labels (`3-9`, `10`, `11+`) that reaches `key`, or else the last.
fn place(labels: &mut dyn Iterator<Item = &String>, key: i64) -> usize {
    let mut found = 0;
    for (place, label) in labels.enumerate() {
        found = place;
        let mut numbers = label.rsplit(|letter: char| !letter.is_ascii_digit());
        let top =
            label.rsplit(' ').find_map(whole_number).or_else(|| numbers.find_map(whole_number));
        if top.is_some_and(|top| key <= top) {
            break;
        }
    }
    found
}
