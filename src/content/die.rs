//! A table's die: found in a heading, or worked out from the rows.

use super::range::{DASHES, narrow, number};
use super::{Row, among};
use crate::dice::Expr;

const USUAL_SIDES: [i32; 7] = [3, 4, 6, 8, 10, 12, 20];

/// The totals that a table's dice can give.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub low: i32,
    pub high: i32,
    /// For dice read as digits, such as d66: the highest digit.
    pub digit: Option<i32>,
}

impl Span {
    /// The span of a sum of dice and numbers, such as `d20`, `d8+d12`, `4dF` or `2d6kh1`.
    pub fn of(dice: &str) -> Option<Span> {
        Span::of_plain(dice).or_else(|| Span::of_pool(&pool(dice)?))
    }

    fn of_pool(dice: &Expr) -> Option<Span> {
        let (low, high) = dice.ends()?;
        let end =
            |end| i32::try_from(end).ok().filter(|end| (1 - Row::OPEN..Row::OPEN).contains(end));
        Some(Span { low: end(low)?, high: end(high)?, digit: None })
    }

    fn of_plain(dice: &str) -> Option<Span> {
        if let Some((low, high, digit)) = digit_dice(dice) {
            return Some(Span { low, high, digit: Some(digit) });
        }
        let (mut low, mut high, mut rest) = (0_i32, 0_i32, dice);
        while !rest.is_empty() {
            let minus = rest.starts_with('-');
            let term = rest.strip_prefix(['+', '-']).unwrap_or(rest);
            let count = number(term);
            let (least, after) = count.unwrap_or((1, term));
            let (sides, after) = match after.strip_prefix('d') {
                Some(sides) => number(sides).filter(|(sides, _)| *sides > 0 && least > 0)?,
                None => (1, count?.1),
            };
            let most = least.checked_mul(sides)?;
            low = low.checked_add(if minus { -most } else { least })?;
            high = high.checked_add(if minus { -least } else { most })?;
            // The `d1` of `4d6d1` drops a die.
            rest = Some(after).filter(|after| !after.starts_with('d'))?;
        }
        (dice.contains('d') && low > -Row::OPEN && high < Row::OPEN).then_some(Span {
            low,
            high,
            digit: None,
        })
    }

    /// Whether the dice can show this total: a d66 cannot show 17.
    pub fn holds(self, total: i32) -> bool {
        let shown = |digit| {
            [1, 10, 100]
                .iter()
                .all(|place| total < *place || (1..=digit).contains(&(total / place % 10)))
        };
        (self.low..=self.high).contains(&total) && self.digit.is_none_or(shown)
    }

    /// The totals from `from` to `to` that the dice can show.
    pub fn within(self, from: i32, to: i32) -> impl DoubleEndedIterator<Item = i32> {
        (from.max(self.low)..=to.min(self.high)).filter(move |total| self.holds(*total))
    }
}

const DIGIT_DICE: [(&str, i32, i32, i32); 4] =
    [("d44", 11, 44, 4), ("d66", 11, 66, 6), ("d88", 11, 88, 8), ("d666", 111, 666, 6)];

fn digit_dice(dice: &str) -> Option<(i32, i32, i32)> {
    DIGIT_DICE.iter().find(|known| known.0 == dice).map(|&(_, low, high, digit)| (low, high, digit))
}

/// Dice in the form that tables keep: `1D20` is `d20`, `d%` is `d100`.
pub(super) fn normal(text: &str) -> Option<String> {
    if text.len() > 24 || !text.contains(['d', 'D', 'ｄ', 'Ｄ']) {
        return None;
    }
    let mut dice = String::new();
    for letter in text.chars().map(narrow).filter(|letter| *letter != ' ') {
        match letter {
            '%' => dice.push_str("100"),
            'd' | 'D' => {
                if dice == "1" || dice.ends_with("+1") {
                    dice.pop();
                }
                dice.push('d');
            }
            _ => dice.push(if DASHES.contains(&letter) { '-' } else { letter }),
        }
    }
    if dice == "d00" {
        dice = "d100".into();
    }
    if Span::of_plain(&dice).is_some() {
        return (!dice.starts_with(['+', '-'])).then_some(dice);
    }
    pool(&dice).filter(|pool| Span::of_pool(pool).is_some()).map(|pool| pool.to_string())
}

/// Dice in the roller's full notation. They need a digit, since `DF` may be a word.
fn pool(dice: &str) -> Option<Expr> {
    let likely = dice.starts_with(|c: char| c == 'd' || c.is_ascii_digit())
        && dice.contains(|c: char| c.is_ascii_digit());
    likely.then(|| dice.parse().ok()).flatten().filter(Expr::has_dice)
}

/// Dice at the end of a name that no table can be rolled on, as in `Luck (d6!)`.
pub(super) fn unusable(name: &str) -> Option<&str> {
    let (_, dice) = name.strip_suffix(')')?.rsplit_once('(')?;
    (dice.parse().is_ok_and(|dice: Expr| dice.has_dice()) && normal(dice).is_none()).then_some(dice)
}

/// The first dice named anywhere in a text, as in `dice: 1d100` or `Roll (2d6)`.
pub(super) fn find(text: &str) -> Option<String> {
    let mut words = text.split(|c: char| !c.is_alphanumeric() && c != '%');
    normal(text).or_else(|| words.find_map(normal))
}

/// Splits a heading such as `Weapon (d6)`, `d20 Omens` or `Your bow? Roll 1d6:` into name and dice.
pub(super) fn split_heading(heading: &str) -> (&str, String) {
    let heading = heading.trim();
    let bracketed = || {
        let (name, inside) = heading
            .trim_end_matches(':')
            .strip_suffix([')', ']', '）'])?
            .rsplit_once(['(', '[', '（'])?;
        let inside = inside
            .split_once(' ')
            .filter(|(word, _)| among(word, "roll"))
            .map_or(inside, |(_, dice)| dice);
        Some((name, normal(inside)?))
    };
    let first = || {
        let (word, name) = heading.split_once(char::is_whitespace)?;
        Some((name.trim_start_matches(DASHES), normal(word.trim_end_matches([':', '.']))?))
    };
    let last = || {
        let (name, word) = heading.trim_end_matches([':', '.']).rsplit_once(' ')?;
        let name = name
            .rsplit_once(' ')
            .filter(|(_, word)| among(word, "roll"))
            .map_or(name, |(name, _)| name);
        Some((name.trim_end_matches(DASHES).trim_end_matches([':', ',']), normal(word)?))
    };
    match bracketed().or_else(first).or_else(last) {
        Some((name, dice)) => (name.trim(), dice),
        None => (heading, String::new()),
    }
}

/// The dice for these rows: the `stated` ones, unless there are none or the rows say otherwise.
pub(super) fn work_out(stated: &str, rows: &[Row]) -> String {
    let ends =
        || rows.iter().flat_map(|row| [row.from, row.to]).filter(|end| end.abs() < Row::OPEN);
    let (low, high) = (ends().min().unwrap_or(1), ends().max().unwrap_or(1));
    let from_zero = || format!("d{}-1", high + 1);
    match Span::of(stated) {
        Some(span) if (span.low, span.high) == (1, high + 1) && low == 0 => return from_zero(),
        // `Roll 2d6` over rows from 1 means two results, where `d6` over a row 0 means a modifier.
        Some(span)
            if low == 1 && span.digit.is_none() && span.low > 1 && high * span.low == span.high => {
        }
        _ if !stated.is_empty() => return stated.to_owned(),
        _ => {}
    }
    for (dice, first, last, digit) in DIGIT_DICE {
        let span = Span { low: first, high: last, digit: Some(digit) };
        if low == first && high / 10 == last / 10 && ends().all(|end| span.holds(end)) {
            return dice.to_owned();
        }
    }
    let open_below = rows.iter().any(|row| row.from == -Row::OPEN);
    match low {
        2.. if high % low == 0 && USUAL_SIDES.contains(&(high / low)) && low <= 4 => {
            format!("{low}d{}", high / low)
        }
        2.. if open_below && high <= 20 => if high <= 13 { "2d6" } else { "d20" }.to_owned(),
        0 if high > 0 && !open_below => from_zero(),
        _ => format!("d{}", high.max(1)),
    }
}
