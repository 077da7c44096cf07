//! Finds the rows hidden in other rows, where a page set them side by side or ran them together.

use crate::content::table::Draft;
use crate::content::{Row, Table};

/// The table with its hidden rows brought out, if that is plainly what it means.
pub(super) fn unfolded(table: &Table, stated: &str) -> Option<Table> {
    let last = table.rows.last()?.to;
    let whole = !stated.is_empty() && table.problems.is_empty();
    if whole || !table.header.is_empty() || table.rows.iter().any(|row| row.from != row.to) {
        return None;
    }
    // `1 Ash 2 Elm` counts along the line; `1 Ash 4 Elm` counts down each column.
    [1, last].into_iter().find_map(|step| {
        let mut draft = Draft::new();
        for row in &table.rows {
            let (mut total, mut text) = (row.from, row.text.as_str());
            while let Some((before, after)) =
                split_at_number(text, total + step).filter(|_| step > 0 && total < Row::OPEN / 10)
            {
                draft.push((table.line, Row { from: total, to: total, text: before.to_owned() }));
                (total, text) = (total + step, after);
            }
            draft.push((table.line, Row { from: total, to: total, text: text.to_owned() }));
        }
        if draft.len() < table.rows.len() + table.rows.len().saturating_sub(1).max(2) {
            return None;
        }
        let mut ordered = vec![None; draft.len()];
        let first = table.rows.first()?.from;
        for entry in draft {
            let place = ordered.get_mut(usize::try_from(entry.1.from - first).ok()?)?;
            *place = Some(entry);
        }
        let mut draft = Draft::new();
        for entry in ordered {
            draft.push(entry?);
        }
        Some(Table::numbered(&table.name, stated, draft)).filter(|table| table.problems.is_empty())
    })
}

/// Splits `Ash 2. Elm` at the 2. Without its stop, the number must follow a comma or precede a capital.
fn split_at_number(text: &str, number: i32) -> Option<(&str, &str)> {
    let number = format!(" {number}");
    text.match_indices(&number).find_map(|(at, _)| {
        let rest = text.get(at + number.len()..)?;
        let marked = rest.strip_prefix(['.', ')', ':']);
        let after = marked.unwrap_or(rest).strip_prefix(char::is_whitespace)?.trim_start();
        let before = text.get(..at)?.trim_end_matches([' ', ',', ';']);
        let word = after.starts_with(char::is_uppercase)
            && !after.chars().nth(1).is_some_and(char::is_uppercase);
        let listed =
            text.get(..at)?.ends_with([',', ';']) && !after.starts_with(char::is_uppercase);
        (marked.is_some() || word || listed).then_some((before, after))
    })
}
