//! Rows of a d66 table that are numbered by their two dice, as `1,1` or `1-1`.

use crate::content::range::DASHES;

/// The two faces that `text` starts with, as one number, and what follows.
fn pair(text: &str) -> Option<(u32, &str)> {
    let (tens, rest) = face(text)?;
    let joined = rest.strip_prefix([',', '.', '/']).or(rest.strip_prefix(DASHES))?;
    let (units, rest) = face(joined.trim_start_matches(' '))?;
    Some((tens * 10 + units, rest))
}

fn face(text: &str) -> Option<(u32, &str)> {
    let face = text.chars().next()?.to_digit(10).filter(|face| (1..=8).contains(face))?;
    let rest = text.get(1..).filter(|rest| !rest.starts_with(char::is_alphanumeric))?;
    Some((face, rest))
}

/// What stands before a line's pair, the pair, and what follows.
fn row(line: &str) -> Option<(&str, u32, &str)> {
    let start = line.trim_start_matches([' ', '\t', '|', '"', '*', '-', '(']);
    let (roll, rest) = pair(start)?;
    // In CSV, `1,1,Rats` is three cells.
    (!rest.starts_with(',') || start.get(1..2) != Some(",")).then_some((
        line.strip_suffix(start)?,
        roll,
        rest,
    ))
}

/// The text with such rows numbered 11, 12 and so on. They start at `1,1`, which no range does,
/// and last while they rise.
pub(super) fn renumbered(text: &str) -> String {
    let lines: Vec<&str> = text.split_inclusive('\n').collect();
    let (mut written, mut last) = (String::new(), None);
    for (place, line) in lines.iter().enumerate() {
        let Some((before, roll, rest)) = row(line) else {
            written += line;
            continue;
        };
        let next = || lines.iter().skip(place + 1).take(9).find_map(|line| row(line));
        let starts = roll == 11 && next().is_some_and(|(_, next, _)| (12..=18).contains(&next));
        last = (starts || last.is_some_and(|last| roll > last)).then_some(roll);
        // `1,1-1,3` and `1,1-3` are ranges.
        let end = rest.strip_prefix(DASHES).and_then(|end| {
            pair(end).or(face(end).map(|(units, rest)| (roll / 10 * 10 + units, rest)))
        });
        written += &match (last, end) {
            (None, _) => (*line).to_owned(),
            (_, Some((to, rest))) => format!("{before}{roll}-{to}{rest}"),
            (_, None) => format!("{before}{roll}{rest}"),
        };
    }
    written
}
