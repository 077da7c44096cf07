//! The one evaluator of sums that name things. It fills the names in, and the dice notation does the rest.
//!
//! ```text
//! 2d6 + DEX                   a name stands for its value
//! (Wits + 1) d6>=5            a pool: as many dice as that, and at least one
//! DEX if weapon Ranged else STR
//! [[Bonus by STR]]            the row of a table for a score
//! [[Kit by STR and HP]]       the cell of a grid: row, then column
//! HP < max HP and not Weary   a test; a number alone holds if it is above 0
//! ```

#[cfg(test)]
mod tests;

use crate::content::plain;
use crate::dice::Expr;
use crate::rules::{Context, Pause, Played, Rulebook, Scores, refusal, refuse, whole_number};
use std::cell::Cell;
use std::cmp::Ordering::{self, Equal, Greater, Less};

/// Gives what a name stands for: a number, dice, or a further formula.
pub type Names<'a> = &'a dyn Fn(&str) -> Option<String>;

const LONGEST: usize = 500;
/// In words.
const LONGEST_NAME: usize = 6;
/// How many formulas one formula may bring in, so that one which names itself comes to an end.
const MOST_NESTED: u32 = 60;
const COMPARISONS: [(&str, &[Ordering]); 8] = [
    (" >= ", &[Greater, Equal]),
    (" ≥ ", &[Greater, Equal]),
    (" <= ", &[Less, Equal]),
    (" ≤ ", &[Less, Equal]),
    (" != ", &[Less, Greater]),
    (" > ", &[Greater]),
    (" < ", &[Less]),
    (" = ", &[Equal]),
];

/// The names of these scores, in any letter case.
pub fn of(scores: &Scores) -> impl Fn(&str) -> Option<String> {
    |name| {
        let found = scores.0.iter().find(|score| score.name.eq_ignore_ascii_case(name));
        found.map(|score| score.now.to_string())
    }
}

/// The text with its choices, look-ups and names filled in, ready to roll.
pub fn dice(text: &str, names: Names, rules: Rulebook) -> Played<String> {
    Ok(counted(filled(text, names, rules)?))
}

/// The same, with any pool left for [`pool`] to count out.
pub fn filled(text: &str, names: Names, rules: Rulebook) -> Played<String> {
    Filler::new(names, rules).fill(text)
}

/// The value of a formula that has no dice.
pub fn number(text: &str, names: Names, rules: Rulebook) -> Option<i64> {
    value(&dice(text, names, rules).ok()?)
}

/// The value of plain arithmetic.
pub fn value(sum: &str) -> Option<i64> {
    sum.parse().ok().or_else(|| Some(sum.parse::<Expr>().ok()?.roll(&mut |_| None).ok()?.total))
}

/// Whether a test with no dice holds.
pub fn holds(test: &str, names: Names, rules: Rulebook) -> bool {
    Filler::new(names, rules).holds_unrolled(test).unwrap_or(false)
}

/// Whether a test holds, once any dice in it are rolled.
pub fn rolls_true(test: &str, names: Names, label: &str, ctx: &mut Context) -> Played<bool> {
    Filler::new(names, ctx.rules).holds(test, &mut |dice| ctx.roll(dice, label))
}

/// Refuses a formula that could not be rolled, whichever way its tests went.
pub fn check(text: &str, names: Names, rules: Rulebook) -> Played<Expr> {
    let filled = Filler { is_checking: true, ..Filler::new(names, rules) }.fill(text)?;
    counted(filled).parse().map_err(|_| unreadable(text))
}

/// Likewise for a test.
pub fn check_test(test: &str, may_roll: bool, names: Names, rules: Rulebook) -> Played {
    let filler = Filler { is_checking: true, ..Filler::new(names, rules) };
    let mut rolled = |dice: &str| dice.parse::<Expr>().map(|_| 1).map_err(|_| unreadable(test));
    if may_roll { filler.holds(test, &mut rolled) } else { filler.holds_unrolled(test) }.map(drop)
}

pub fn unreadable(sum: &str) -> Box<Pause> {
    refusal(format!("“{sum}” holds something that is not dice, a number or a score."))
}

/// Fills in each `[[Table by Score]]`, and leaves other calls to be rolled.
pub fn look_up(text: &str, names: Names, rules: Rulebook) -> Played<String> {
    Filler::new(names, rules).look_up(text)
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

/// With every pool counted out, and a bare number wherever the notation needs one.
pub fn counted(mut dice: String) -> String {
    while let Some(fewer) = pool(&dice, 0) {
        dice = fewer;
    }
    while let Some(barer) = unbracketed(&dice) {
        dice = barer;
    }
    dice
}

/// Works out one sum such as that of `kh(2 + 1)`, where the notation takes only a bare number.
fn unbracketed(dice: &str) -> Option<String> {
    ["kh(", "kl(", "<(", ">(", "=("].into_iter().find_map(|mark| {
        let (before, rest) = dice.split_at(dice.find(mark)? + mark.len() - 1);
        let (end, _) = outside(rest).nth(1).filter(|&(_, letter)| letter == ')')?;
        Some(format!("{before}{}{}", value(&rest[..=end])?, &rest[end + 1..]))
    })
}

/// The terms of a sum that have dice, and what the others come to: `d8 + 2 × 1 + 0` is `d8` and 2.
pub fn terms(sum: &str) -> (String, i64) {
    let (mut dice, mut plus, mut start) = (String::new(), 0, 0);
    let follows_a_value =
        |place: usize| sum[..place].trim_end().ends_with(|last: char| !"+-*/×÷=<>".contains(last));
    let signs = outside(sum).filter(|&(place, sign)| "+-".contains(sign) && follows_a_value(place));
    for end in signs.map(|(place, _)| place).chain([sum.len()]) {
        let term = sum[start..end].trim();
        match value(term.trim_start_matches('+')) {
            Some(number) => plus = number.saturating_add(plus),
            None => dice += &term.replace(' ', ""),
        }
        start = end;
    }
    let dice = dice.trim_start_matches('+');
    match bracketed(dice).map(terms) {
        Some((dice, more)) => (dice, more.saturating_add(plus)),
        None => (dice.to_owned(), plus),
    }
}

/// A sum as short as it can be written: `d8+2`.
pub fn tidy(sum: &str) -> String {
    match terms(sum) {
        (dice, plus) if dice.is_empty() => plus.to_string(),
        (dice, 0) => dice,
        (dice, plus) => format!("{dice}{plus:+}"),
    }
}

/// The letters that stand in no brackets, with their places. A bracket counts as outside itself.
fn outside(text: &str) -> impl Iterator<Item = (usize, char)> {
    let mut depth = 0_usize;
    text.char_indices().filter(move |&(_, letter)| {
        depth = depth.saturating_sub(")]}".contains(letter).into());
        let is_outside = depth == 0;
        depth += usize::from("([{".contains(letter));
        is_outside
    })
}

/// Splits at the first `word` that stands in no brackets.
pub fn split<'t>(text: &'t str, word: &str) -> Option<(&'t str, &'t str)> {
    let (place, _) = outside(text).find(|&(place, _)| text[place..].starts_with(word))?;
    Some((&text[..place], &text[place + word.len()..]))
}

/// What is inside, if one pair of brackets holds it all.
fn bracketed(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix('(')?.strip_suffix(')')?;
    (outside(text.trim()).count() == 2).then_some(inside)
}

struct Filler<'a> {
    names: Names<'a>,
    rules: Rulebook<'a>,
    /// Both sides of each choice are kept, so that a mistake in either shows.
    is_checking: bool,
    nested: Cell<u32>,
}

impl<'a> Filler<'a> {
    fn new(names: Names<'a>, rules: Rulebook<'a>) -> Self {
        Filler { names, rules, is_checking: false, nested: Cell::new(0) }
    }

    fn fill(&self, text: &str) -> Played<String> {
        if text.len() > LONGEST {
            return refuse(&format!("A formula holds up to {LONGEST} characters."));
        }
        self.substitute(&self.look_up(&self.choose(text)?)?)
    }

    /// Settles each `A if test else B`, and puts each `A at most B` into notation.
    fn choose(&self, text: &str) -> Played<String> {
        if !text.contains(" if ") && !text.contains(" at ") {
            return Ok(text.to_owned());
        }
        if let Some((first, rest)) = split(text, " if ") {
            let (test, other) = split(rest, " else ").unwrap_or((rest, "0"));
            return match self.holds_unrolled(test)? {
                _ if self.is_checking => {
                    Ok(format!("{} + {}", self.choose(first)?, self.choose(other)?))
                }
                true => self.choose(first),
                false => self.choose(other),
            };
        }
        for (word, keep) in [(" at most ", "kl1"), (" at least ", "kh1")] {
            if let Some((sum, bound)) = split(text, word) {
                return Ok(format!("{{{}, {}}}{keep}", self.choose(sum)?, self.choose(bound)?));
            }
        }
        let (mut chosen, mut done) = (String::new(), 0);
        for (place, letter) in outside(text) {
            chosen += &self.choose(&text[done..place])?;
            chosen.push(letter);
            done = place + letter.len_utf8();
        }
        Ok(chosen + &text[done..])
    }

    fn holds_unrolled(&self, test: &str) -> Played<bool> {
        self.holds(test, &mut |sum| value(sum).ok_or_else(|| unreadable(test)))
    }

    fn holds(&self, test: &str, total: &mut dyn FnMut(&str) -> Played<i64>) -> Played<bool> {
        let test = test.trim();
        if test.len() > LONGEST {
            return refuse(&format!("A formula holds up to {LONGEST} characters."));
        }
        for (word, settles) in [(" or ", true), (" and ", false)] {
            if let Some((first, second)) = split(test, word) {
                let is_settled = self.holds(first, total)? == settles && !self.is_checking;
                return if is_settled { Ok(settles) } else { self.holds(second, total) };
            }
        }
        if let Some(denied) = test.strip_prefix("not ") {
            return Ok(!self.holds(denied, total)?);
        } else if let Some(inner) = bracketed(test) {
            return self.holds(inner, total);
        }
        let compared =
            COMPARISONS.iter().find_map(|(sign, wanted)| Some((split(test, sign)?, *wanted)));
        let ((left, right), wanted) = compared.unwrap_or(((test, "0"), &[Greater]));
        let left = total(&counted(self.fill(left)?))?;
        Ok(wanted.contains(&left.cmp(&total(&counted(self.fill(right)?))?)))
    }

    /// Puts each name's value in its place, the longest name first.
    fn substitute(&self, text: &str) -> Played<String> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some(letter) = rest.chars().next() {
            let starts_word = !filled.ends_with(char::is_alphanumeric) && letter.is_alphabetic();
            let Some((mut value, after)) = starts_word.then(|| self.name(rest)).flatten() else {
                filled.push(letter);
                rest = &rest[letter.len_utf8()..];
                continue;
            };
            let mut needs_brackets = after.starts_with(" d");
            if value.parse::<i64>().is_err() {
                if self.nested.replace(self.nested.get() + 1) > MOST_NESTED {
                    return refuse(&format!("“{text}” goes round in a circle."));
                }
                value = self.fill(&value)?;
                let is_alone = filled.is_empty() && after.is_empty();
                needs_brackets |= !is_alone && value.contains(['+', '-', '*', '×', '/']);
            }
            filled += &if needs_brackets { format!("({value})") } else { value };
            rest = after;
        }
        Ok(filled.replace("+ -", "- "))
    }

    /// The value of the longest name that the text starts with, and what follows it.
    fn name<'t>(&self, text: &'t str) -> Option<(String, &'t str)> {
        let run = text.split(|letter| "+*/×÷()[]{},<>=".contains(letter)).next()?;
        let ends = run.char_indices().chain([(run.len(), ' ')]).filter(|&(place, letter)| {
            !letter.is_alphanumeric() && !run[..place].ends_with([' ', '-'])
        });
        let ends: Vec<usize> = ends.map(|(place, _)| place).take(LONGEST_NAME).collect();
        ends.into_iter().rev().find_map(|end| Some(((self.names)(&run[..end])?, &text[end..])))
    }

    fn look_up(&self, text: &str) -> Played<String> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, after)) = rest.split_once("[[")
            && let Some((call, after)) = after.split_once("]]")
            && filled.len() < 100_000
        {
            filled += before;
            filled += &match call.rsplit_once(" by ").filter(|_| self.rules.table(call).is_none()) {
                Some((name, keys)) => self.cell(name.trim(), keys)?,
                None => ["[[", call, "]]"].concat(),
            };
            rest = after;
        }
        Ok(filled + rest)
    }

    fn cell(&self, name: &str, keys: &str) -> Played<String> {
        let key = |key: &str| {
            let why = || {
                format!("“{}” is not a score that is set before {name} is looked up.", key.trim())
            };
            value(&self.fill(key)?).ok_or_else(|| refusal(why()))
        };
        let (down, across) = keys.split_once(" and ").unwrap_or((keys, ""));
        let down = key(down)?;
        let found = match self.rules.grid(name).split_first() {
            Some((header, rows)) => {
                let headers = header.get(1..).unwrap_or_default();
                let column =
                    if across.is_empty() { 0 } else { place(&mut headers.iter(), key(across)?) };
                let row = rows.get(place(&mut rows.iter().filter_map(|row| row.first()), down));
                row.and_then(|row| row.get(column + 1)).cloned()
            }
            None if across.is_empty() => match self.rules.table(name) {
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
        let found = plain(&found.ok_or_else(why)?);
        if found.contains("[[") && self.nested.replace(self.nested.get() + 1) > MOST_NESTED {
            return refuse(&format!("{name} goes round in a circle."));
        }
        self.look_up(&found)
    }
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
