//! A post's cells, from a pipe table or copied from a page: tables, kits, prices or just a grid.

use super::line::{Line, dice, name};
use super::parts::{Lines, Reader};
use super::tables::{DETAILS, GEAR, counted};
use super::{Kind, Part, Role};
use crate::content::{Row, Table, among, import, numbered_row, plain, says};

type Grid = [Vec<String>];

fn cells(line: &str) -> Vec<String> {
    let cells: Vec<&str> = match line.trim().strip_prefix('|') {
        Some(inside) => inside.strip_suffix('|').unwrap_or(inside).split('|').collect(),
        None => line.split('\t').collect(),
    };
    cells.into_iter().map(|cell| plain(cell).replace('|', "/")).collect()
}

/// The rolls that a cell holds, if it holds nothing else.
fn rolls(cell: &str) -> Option<(i32, i32)> {
    numbered_row(cell).filter(|(_, _, text, _)| text.is_empty()).map(|(from, to, ..)| (from, to))
}

fn markdown(rows: &Grid) -> String {
    let width = rows.iter().map(Vec::len).max().unwrap_or_default();
    let mut lines: Vec<String> =
        rows.iter().map(|row| format!("| {} |", row.join(" | "))).collect();
    lines.insert(lines.len().min(1), format!("|{}", "---|".repeat(width)));
    lines.join("\n")
}

/// Rolls along the top, and their results beneath.
fn sideways(rows: &Grid) -> Option<Vec<Row>> {
    let [numbers, results] = rows else { return None };
    let row = |(numbers, text): (&String, &String)| {
        rolls(numbers).map(|(from, to)| Row { from, to, text: text.clone() })
    };
    numbers
        .iter()
        .zip(results)
        .map(row)
        .collect::<Option<_>>()
        .filter(|_| numbers.len() == results.len())
}

/// The columns that are rolled on, if every word under the header is in one.
fn columns(rows: &Grid) -> Option<Vec<Table>> {
    let first = rows.first()?.first()?;
    let has_header = rolls(first).is_none();
    if has_header && dice(first).is_none() && !among(first, "roll|result|die|#|") {
        return None;
    }
    let blank = vec![vec![String::new(); rows.first()?.len()]];
    let grid = if has_header { markdown(rows) } else { markdown(&[&blank, rows].concat()) };
    let found = import(&format!("## Rows\n\n{grid}"), "").ok()?;
    let is_whole = found.left_out.is_empty()
        && rows.iter().skip(1).all(|row| row.first().is_some_and(|cell| rolls(cell).is_some()));
    let is_sound =
        |table: &Table| table.problems.is_empty() || super::tables::is_outcome(&table.rows);
    (is_whole && found.tables.iter().all(is_sound)).then_some(found.tables)
}

/// Columns that describe the first, as one table: `Axe (d8, bulky)`.
fn joined(tables: &[Table]) -> Option<Vec<Row>> {
    let (first, others) = tables.split_first()?;
    let stands_alone = |table: &Table| {
        says(&table.header, "name|surname|birthname|matriname") || says(&table.header, DETAILS)
    };
    let is_apart = |table: &Table| table.rows.len() != first.rows.len() || stands_alone(table);
    if others.iter().any(is_apart) {
        return None;
    }
    let mut rows = first.rows.clone();
    for (place, row) in rows.iter_mut().enumerate().filter(|_| !others.is_empty()) {
        let more = others.iter().filter_map(|table| table.rows.get(place));
        let more: Vec<&str> = more.map(|row| row.text.as_str()).collect();
        row.text = format!("{} ({})", row.text, more.join(", "));
    }
    Some(rows)
}

impl Reader {
    pub fn grid<'a, 'b>(&mut self, intro: &str, lines: Lines<'a, 'b>) -> Lines<'a, 'b> {
        let count = lines.iter().take_while(|line| matches!(line, Line::Cells(_))).count();
        let (own, rest) = lines.split_at(count);
        let mut rows: Vec<Vec<String>> = own.iter().map(|line| cells(line.text())).collect();
        rows.retain(|row| row.iter().any(|cell| cell.contains(|mark| !"-: ".contains(mark))));
        if rows.is_empty() || self.kit_grid(&rows) || self.priced_grid(&rows) {
            return rest;
        }
        if let Some(results) = sideways(&rows) {
            self.table(intro, results);
        } else if let Some(tables) = columns(&rows) {
            match joined(&tables) {
                Some(results) => {
                    // A lone header may say more than the heading does.
                    let headers: Vec<&str> =
                        tables.iter().map(|table| table.header.as_str()).collect();
                    if headers
                        .iter()
                        .any(|header| !says(&self.heading, header) && !header.is_empty())
                    {
                        self.prose(&format!("*{}*", headers.join(", ")));
                    }
                    self.table(intro, results);
                }
                None => tables
                    .into_iter()
                    .for_each(|table| self.column(&table.header, &table.dice, table.rows)),
            }
        } else {
            let is_numbered = rows.last().and_then(|row| rolls(row.first()?)).is_some();
            let name = if is_numbered { name(&self.heading) } else { String::new() };
            self.parts.push(Part { name, markdown: markdown(&rows), ..Part::default() });
        }
        rest
    }

    /// A column of backgrounds, beside columns of what each carries.
    fn kit_grid(&mut self, rows: &Grid) -> bool {
        let Some((header, body)) = rows.split_first().filter(|(_, body)| body.len() > 1) else {
            return false;
        };
        let is_gear = |column: &usize| header.get(*column).is_some_and(|cell| says(cell, GEAR));
        let gear: Vec<usize> = (0..header.len()).filter(is_gear).collect();
        let column = header.iter().position(|cell| says(cell, "background|career|class|job"));
        // Rows of several faces are likelier than others, which a plain count would lose.
        let is_even = body.iter().all(|row| {
            row.first().and_then(|cell| rolls(cell)).is_none_or(|(from, to)| from == to)
        });
        let Some(column) = column.filter(|_| !gear.is_empty() && is_even) else { return false };
        let mut kits = Vec::new();
        for row in body {
            let title = self.unique(&name(row.get(column).map_or("", String::as_str)));
            let mut markdown = format!("### {title}\n\n");
            for item in gear.iter().filter_map(|column| row.get(*column)) {
                markdown += &format!("- {item}\n");
            }
            kits.push(Part { kind: Kind::Kit, name: title, markdown, ..Part::default() });
        }
        // The grid stays, since it may say more, and its first header must not make it a table.
        let mut kept = rows.to_vec();
        kept.iter_mut()
            .filter(|row| column < row.len())
            .for_each(|row| row[..=column].rotate_right(1));
        self.text(markdown(&kept));
        let label = header.get(column).map(|cell| name(cell));
        let title = self.entitle(label.as_deref().unwrap_or_default(), "");
        let results = counted(kits.iter().map(|kit| kit.name.as_str()));
        self.add_table(&title, label, results, Some(Role::Detail));
        self.parts.extend(kits);
        true
    }
}
