//! Cells laid out in other ways: rolls across the top, in a later column, in two, or not at all.

use crate::content::grid::{self, Cells, Grid, INDEX_WORDS, MAX_COLUMNS, cell};
use crate::content::{among, die, range};

use super::sheet::is_roll;
use super::{Doubt, Import, weights};

/// Headers over two columns that make a range.
pub(super) const LOWER_ENDS: &str = "min|from|low|start|minimum|floor";
const UPPER_ENDS: &str = "max|to|high|end|maximum|ceiling";

/// Whether a header leaves no doubt that its column holds the rolls.
pub(super) fn is_die(header: &str) -> bool {
    die::normal(header).is_some() || among(header, "roll")
}

/// Moves the die's column ahead of other numbers, such as prices, that would be taken for rolls.
pub(super) fn lead_with_die(rows: &mut [Cells], import: &mut Import) {
    let Some((header, body)) = rows.split_first() else {
        return;
    };
    // A die in any other column starts a second table beside the first.
    let last = header.1.iter().rposition(|cell| !cell.is_empty()).unwrap_or_default();
    let rolled = |column: &usize| {
        let rolls = body.iter().filter(|row| is_roll(cell(row, *column)));
        is_die(cell(header, *column)) && rolls.count() * 2 > body.len()
    };
    let column = [1, last].into_iter().find(rolled);
    let is_index = among(cell(header, 0), INDEX_WORDS)
        && body.iter().filter(|row| cell(row, 0).parse::<u32>().is_ok()).count() * 2 > body.len();
    let Some(column) = column.filter(|_| is_index || !grid::names_rolls(cell(header, 0))) else {
        return;
    };
    if is_index {
        import.leave_out(header.0, "Column of row numbers, beside", cell(header, column));
    }
    for (_, cells) in rows.iter_mut().filter(|row| row.1.len() > column) {
        let rolls = cells.remove(column);
        cells.splice(..usize::from(is_index).min(cells.len()), [rolls]);
    }
}

/// Whether these cells, at least so many, are ranges that follow on from one another.
pub(super) fn counts_across(cells: &[String], least: usize) -> bool {
    let counts_up = |pair: &[String]| matches!(pair, [one, other] if range::whole(one).zip(range::whole(other)).is_some_and(|(one, other)| one.1 + 1 == other.0));
    cells.len() >= least && cells.windows(2).all(counts_up)
}

/// Turns a table whose rolls run along its top, and says whether it was one.
pub(super) fn turn(rows: &mut Vec<Cells>) -> bool {
    // Markdown needs a header, so one that is not wanted is left blank.
    let blank = usize::from(rows.first().is_some_and(|row| row.1.iter().all(String::is_empty)));
    let table = rows.get(blank..).unwrap_or_default();
    let Some((header, body)) = table.split_first() else {
        return false;
    };
    let across = counts_across(header.1.get(1..).unwrap_or_default(), 2)
        && !Grid { headers: Vec::new(), body }.holds_rolls(0)
        && body.len() < MAX_COLUMNS;
    if across {
        let turned = |column| table.iter().map(|row| cell(row, column).to_owned()).collect();
        *rows = (0..header.1.len()).map(|column| (header.0, turned(column))).collect();
    }
    across
}

/// Reads one block of cells, header first if it has one. Markdown is `headed` for certain.
pub(super) fn read(
    mut rows: Vec<Cells>,
    title: &str,
    dice: &str,
    headed: bool,
    import: &mut Import,
) {
    if !turn(&mut rows) {
        weights::number(&mut rows, import);
        arrange(&mut rows);
    }
    let numbered = Grid::numbered(&rows).map(|grid| grid.tables(title, dice)).unwrap_or_default();
    if !numbered.is_empty() {
        return import.tables.extend(numbered);
    }
    let width = rows.iter().map(|row| row.1.len()).max().unwrap_or_default();
    if let Some((line, cells)) = rows.first().filter(|_| !headed)
        && !import.guess(Doubt::Header, true, &cells.join(", "))
    {
        rows.insert(0, (*line, Vec::new()));
    }
    let Some((first, body)) = rows.split_first() else {
        return;
    };
    if width > MAX_COLUMNS {
        import.leave_out(first.0, "Columns past the limit of 100, from", cell(first, MAX_COLUMNS));
    }
    let mut tables = Vec::new();
    for column in 0..width.min(MAX_COLUMNS) {
        let filled =
            body.iter().map(|row| (row.0, cell(row, column))).filter(|(_, text)| !text.is_empty());
        let results: Vec<_> = filled.collect();
        let header = cell(first, column);
        if !results.is_empty() {
            let (name, stated) = die::split_heading(header);
            tables.push(super::listed(
                name,
                if stated.is_empty() { dice } else { &stated },
                &results,
            ));
        } else if !header.is_empty() {
            import.leave_out(first.0, "Column with no results", header);
        }
    }
    grid::name_columns(&mut tables, title);
    import.tables.append(&mut tables);
}

/// Brings the rolls to the first column.
fn arrange(rows: &mut [Cells]) {
    let Some((header, body)) = rows.split_first() else {
        return;
    };
    let columns = Grid { headers: Vec::new(), body };
    let width = header.1.len();
    let is = |column, words| {
        among(cell(header, column).trim_start_matches("Range").trim(), words)
            && columns.holds_rolls(column)
    };
    let pair = (0..width.min(MAX_COLUMNS)).find(|&column| {
        (is(column, LOWER_ENDS) && is(column + 1, UPPER_ENDS))
            || (is(column, UPPER_ENDS) && is(column + 1, LOWER_ENDS))
    });
    let reversed = pair.is_some_and(|column| is(column, UPPER_ENDS));
    let names = |column: &usize| {
        cell(header, *column).starts_with(|c: char| c.is_alphanumeric() || c == '#')
            && range::whole(cell(header, *column)).is_none()
            && grid::names_rolls(cell(header, *column))
            && columns.holds_rolls(*column)
    };
    let later = (1..width.min(MAX_COLUMNS)).find(names).filter(|_| !columns.holds_rolls(0));
    let Some(column) = pair.or(later) else { return };
    for (index, (_, cells)) in rows.iter_mut().enumerate() {
        cells.resize(cells.len().max(column + 2), String::new());
        let mut rolls = cells.remove(column + usize::from(reversed));
        if pair.is_some() {
            let to = cells.remove(column);
            rolls = match index {
                0 => "Roll".into(),
                _ if to.is_empty() => rolls,
                // It may mean the one number, or all below it.
                _ if rolls.is_empty() => format!("?-{to}"),
                _ => [rolls, to]
                    .map(|end| range::formatted(&end).map_or(end, |value| value.to_string()))
                    .join("-"),
            };
        }
        cells.insert(0, rolls);
    }
}
