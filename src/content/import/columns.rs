//! Cells laid out in other ways: rolls across the top, in a later column, in two, or not at all.

use crate::content::grid::{self, Cells, Grid, MAX_COLUMNS, cell};
use crate::content::{among, die, range};

use super::Import;
use super::sheet::is_roll;

/// Headers over two columns that make a range.
pub(super) const LOWER_ENDS: &str = "min|from|low|start|minimum|floor";
const UPPER_ENDS: &str = "max|to|high|end|maximum|ceiling";

/// Whether a header leaves no doubt that its column holds the rolls.
pub(super) fn is_die(header: &str) -> bool {
    die::normal(header).is_some() || among(header, "roll")
}

/// Moves the die's column ahead of other numbers, such as prices, that would be taken for rolls.
pub(super) fn lead_with_die(rows: &mut [Cells]) {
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
    if let Some(column) = column.filter(|_| !grid::names_rolls(cell(header, 0))) {
        for cells in rows.iter_mut().filter_map(|row| row.1.get_mut(..=column)) {
            cells.rotate_right(1);
        }
    }
}

/// Reads one block of cells, header first if it has one.
pub(super) fn read(mut rows: Vec<Cells>, title: &str, dice: &str, import: &mut Import) {
    arrange(&mut rows);
    let numbered = Grid::numbered(&rows).map(|grid| grid.tables(title, dice)).unwrap_or_default();
    if !numbered.is_empty() {
        return import.tables.extend(numbered);
    }
    let width = rows.iter().map(|row| row.1.len()).max().unwrap_or_default();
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
fn arrange(rows: &mut Vec<Cells>) {
    let Some((header, body)) = rows.split_first() else {
        return;
    };
    let columns = Grid { headers: Vec::new(), body };
    let width = header.1.len();
    let counts_up = |pair: &[String]| matches!(pair, [one, other] if range::whole(one).zip(range::whole(other)).is_some_and(|(one, other)| one.1 + 1 == other.0));
    let across =
        header.1.get(1..).is_some_and(|rolls| rolls.len() > 1 && rolls.windows(2).all(counts_up));
    if across && !columns.holds_rolls(0) && body.len() < MAX_COLUMNS {
        let line = header.0;
        *rows = (0..width)
            .map(|column| (line, rows.iter().map(|row| cell(row, column).to_owned()).collect()))
            .collect();
        return;
    }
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
