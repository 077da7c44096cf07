//! The numbers that start a row: `4`, `01–05`, `96-00`, `12+`, `2 or less`.

use super::Row;

pub(super) const DASHES: [char; 7] = ['-', '‐', '‑', '‒', '–', '—', '−'];
const LOWEST: [&str; 5] = [" or less", " or lower", " or below", " or under", " or fewer"];
const HIGHEST: [&str; 8] =
    ["+", "＋", " or more", " or higher", " or above", " or over", " or greater", " and up"];

/// A full-width digit or mark, as Chinese and Japanese keyboards type them, in its usual form.
pub(super) fn narrow(letter: char) -> char {
    match letter {
        '！'..='～' => char::from_u32(u32::from(letter) - 0xfee0).unwrap_or(letter),
        '、' | '。' => '.',
        _ => letter,
    }
}

/// Reads the digits that `text` starts with, and returns what follows.
pub(super) fn number(text: &str) -> Option<(i32, &str)> {
    let rest = text.trim_start_matches(|c| narrow(c).is_ascii_digit());
    let digits = text.strip_suffix(rest)?.chars();
    let value = digits.clone().take(5).filter_map(|c| narrow(c).to_digit(10));
    let value = value.fold(0, |value, digit| value * 10 + digit.cast_signed());
    (1..=5).contains(&digits.count()).then_some((value, rest))
}

fn signed(text: &str) -> Option<(i32, &str)> {
    match text.strip_prefix(DASHES) {
        Some(digits) => number(digits).map(|(value, rest)| (-value, rest)),
        None => number(text),
    }
}

fn after_any<'a>(text: &'a str, starts: &[&str]) -> Option<&'a str> {
    starts.iter().find_map(|start| {
        let (head, rest) = text.split_at_checked(start.len())?;
        head.eq_ignore_ascii_case(start).then_some(rest)
    })
}

/// Reads the range that `text` starts with, and returns its ends and what follows.
pub(super) fn leading(text: &str) -> Option<(i32, i32, &str)> {
    for (signs, below, step) in [
        (["≤", "<="], true, 0),
        (["≥", ">="], false, 0),
        (["<"; 2], true, -1),
        ([">"; 2], false, 1),
    ] {
        if let Some(rest) = after_any(text, &signs) {
            let (edge, rest) = signed(rest.trim_start())?;
            return Some(if below {
                (-Row::OPEN, edge + step, rest)
            } else {
                (edge + step, Row::OPEN, rest)
            });
        }
    }
    let (from, rest) = signed(text)?;
    if let Some(rest) = after_any(rest, &HIGHEST) {
        return Some((from, Row::OPEN, rest));
    }
    let ends = |rest: &&str| rest.is_empty() || rest.starts_with([':', '.']);
    if let Some(rest) = after_any(rest, &LOWEST).or(rest.strip_prefix(DASHES).filter(ends)) {
        return Some((-Row::OPEN, from, rest));
    }
    let (mut to, mut rest) = upper_end(from, rest).unwrap_or((from, rest));
    // `4, 5 or 6` and `5/6` are ranges too.
    while let Some((next, after)) =
        after_any(rest.trim_start(), &[",", "/", "or "]).and_then(|more| number(more.trim_start()))
        && next == to + 1
        && !after.starts_with(char::is_alphanumeric)
    {
        (to, rest) = (next, after);
    }
    Some((from, to, rest))
}

fn upper_end(from: i32, text: &str) -> Option<(i32, &str)> {
    let joint = text.trim_start_matches(' ');
    // In `-4--1` the second dash is a minus.
    let digits = after_any(joint, &["--", "to ", "..", "~", "～", "〜", "－"])
        .filter(|_| from >= 0 || !joint.starts_with("--"))
        .or(joint.strip_prefix(DASHES))?
        .trim_start_matches(' ');
    let (mut to, rest) = signed(digits)?;
    if to == 0 && from > 0 {
        // Percentile dice show 100 as 00, and a d10 shows 10 as 0.
        let zeros = digits.strip_suffix(rest)?.chars().count();
        to = 10_i32.checked_pow(u32::try_from(zeros).ok()?)?;
    }
    if let Some(rest) = rest.strip_prefix('+') {
        return Some((Row::OPEN, rest));
    }
    // In `1 - 2d6 rats` the second number belongs to the text.
    (to >= from && !rest.starts_with(char::is_alphanumeric)).then_some((to, rest))
}

/// A whole number as a spreadsheet may format it: 40 as `40.0`, `40,00` or `4.00E+01`.
pub(super) fn formatted(cell: &str) -> Option<i32> {
    let (digits, power) = cell.split_once("E+").or(cell.split_once("e+")).unwrap_or((cell, "0"));
    let (units, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    // `1,000` may be a thousand.
    if units == cell || (digits == cell && fraction.len() > 2) {
        return None;
    }
    let ((mut value, ""), (power @ 0..=4, "")) = (number(units)?, number(power)?) else {
        return None;
    };
    let mut fraction = fraction.chars();
    for _ in 0..power {
        value = value * 10 + fraction.next().unwrap_or('0').to_digit(10)?.cast_signed();
    }
    (value < 100_000 && fraction.all(|digit| digit == '0')).then_some(value)
}

/// Reads a cell that holds a range and nothing else.
pub(super) fn whole(cell: &str) -> Option<(i32, i32)> {
    if let Some(value) = formatted(cell) {
        return Some((value, value));
    }
    let (from, to, rest) = leading(cell.trim_matches(['*', '_', '`', ' ', '(', '[', '\'']))?;
    // A spreadsheet may write 4 as 4.000.
    let rest = rest.strip_prefix('.').map_or(rest, |zeros| zeros.trim_start_matches('0'));
    rest.chars().all(|c| ".)]:% ".contains(narrow(c))).then_some((from, to))
}

/// Reads a Markdown row such as `1-3. Cudgel` or `4) Pike`.
pub(super) fn row(line: &str) -> Option<Row> {
    let (from, to, rest) = leading(line)?;
    let text = rest.strip_prefix(|c| ".):".contains(narrow(c)))?;
    let wide = !rest.starts_with(['.', ')', ':']);
    (wide || text.is_empty() || text.starts_with(char::is_whitespace)).then(|| Row {
        from,
        to,
        text: text.trim().to_owned(),
    })
}
