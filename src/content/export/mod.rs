//! Tables written out as Markdown, CSV or Foundry JSON. Each comes back in unchanged.

mod foundry;

use super::import::is_formula;
use super::text::until;
use super::{Table, plain};

pub use foundry::foundry;

/// The tables in runs: columns that came in together, or one table on its own.
pub fn sets(tables: &[Table]) -> impl Iterator<Item = &[Table]> {
    tables.chunk_by(|one, other| !one.set.is_empty() && one.set == other.set)
}

/// Whether two columns are rolled on the same dice and split them in the same places.
pub fn in_step(one: &Table, other: &Table) -> bool {
    let mut pairs = one.rows.iter().zip(&other.rows);
    one.dice == other.dice
        && one.rows.len() == other.rows.len()
        && pairs.all(|(one, other)| (one.from, one.to) == (other.from, other.to))
}

/// Writes a set as lines of cells, header first. A column has its own rolls only where they differ.
fn write_cells(set: &[Table], out: &mut String, write_line: fn(&[String], bool, &mut String)) {
    let own_rolls = |index: usize| !matches!(set.get(index.saturating_sub(1)..=index), Some([before, table]) if in_step(before, table));
    let own_rolls: Vec<bool> = (0..set.len()).map(own_rolls).collect();
    for line in 0..=set.iter().map(|table| table.rows.len()).max().unwrap_or_default() {
        let mut cells = Vec::new();
        for (table, own_rolls) in set.iter().zip(&own_rolls) {
            let (rolls, text) = match line.checked_sub(1).map(|index| table.rows.get(index)) {
                None => (table.dice.clone(), table.name.clone()),
                // A spreadsheet would make a date of 1-3, but leaves 1–3 alone.
                Some(Some(row)) => (row.label().replace('-', "–"), row.text.clone()),
                Some(None) => Default::default(),
            };
            if *own_rolls {
                cells.push(rolls);
            }
            cells.push(text);
        }
        write_line(&cells, line == 0, out);
    }
}

/// Text as Markdown, with backslashes only if it would otherwise be read as something else.
/// Calls are left as they are, to be found and rolled.
pub fn escaped(text: &str) -> String {
    if plain(text) == text && !text.contains('|') {
        return text.to_owned();
    }
    let (mut written, mut rest) = (String::new(), text);
    while let Some(letter) = rest.chars().next() {
        if rest.starts_with("[[")
            && let Some((call, after)) = until(rest, "]]")
            && !call.trim_start_matches("[[").contains(['[', '|', '\\', '`'])
        {
            written.extend([call, "]]"]);
            rest = after;
            continue;
        }
        if "\\*_~`[]<&|".contains(letter) {
            written.push('\\');
        }
        written.push(letter);
        rest = rest.get(letter.len_utf8()..).unwrap_or_default();
    }
    written
}

/// The form that games are written in, and that tables are edited in.
pub fn markdown(tables: &[Table]) -> String {
    let mut out = String::new();
    for set in sets(tables) {
        if !out.is_empty() {
            out.push('\n');
        }
        if let [table] = set {
            out.extend(["## ", &escaped(&table.name), " (", &table.dice, ")\n"]);
            for row in &table.rows {
                out.extend([&row.label(), ". ", &escaped(&row.text), "\n"]);
            }
        } else if let Some(first) = set.first() {
            out.extend(["## ", &escaped(&first.set), " (", &first.dice, ")\n"]);
            write_cells(set, &mut out, |cells, header, out| {
                for cell in cells {
                    out.extend(["| ", &escaped(cell), " "]);
                }
                out.push_str("|\n");
                if header {
                    out.extend([&"|---".repeat(cells.len()), "|\n"]);
                }
            });
        }
    }
    out
}

/// CSV that a spreadsheet will not run as formulas. The opening mark tells Excel that it is UTF-8.
pub fn csv(tables: &[Table]) -> String {
    let write_line: fn(&[String], bool, &mut String) = |cells, _, out| {
        for (index, cell) in cells.iter().enumerate() {
            out.extend([
                if index == 0 { "\"" } else { ",\"" },
                if is_formula(cell) { "'" } else { "" },
                &cell.replace('"', "\"\""),
                "\"",
            ]);
        }
        out.push_str("\r\n");
    };
    let mut out = String::from('\u{feff}');
    for set in sets(tables) {
        if let [first, _, ..] = set {
            write_line(&[format!("{} ({})", first.set, first.dice)], false, &mut out);
        }
        write_cells(set, &mut out, write_line);
        out.push_str("\r\n");
    }
    out
}
