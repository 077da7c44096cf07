//! Tables written out as Markdown, CSV or Foundry JSON. Each comes back in unchanged.

use super::import::is_formula;
use super::{Table, plain};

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
fn escaped(text: &str) -> String {
    let special = |letter| "\\*_~`[]<&|".contains(letter);
    let safe = plain(text) == text && !text.contains('|');
    let mut written = String::new();
    for letter in text.chars() {
        if !safe && special(letter) {
            written.push('\\');
        }
        written.push(letter);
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

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// Foundry's RollTable JSON, in the fields of both old and new versions. Several tables make a list.
pub fn foundry(tables: &[Table]) -> String {
    let mut written = Vec::new();
    for table in tables {
        let mut results = Vec::new();
        let (low, high) = table.bounds();
        for row in &table.rows {
            let html = row
                .text
                .replace('&', "&amp;")
                .replace('<', "&lt;")
                .replace('>', "&gt;")
                .replace('@', "&#64;");
            let text = quoted(&html.replace("[[/", "[[&#47;"));
            let (from, to) = (row.from, row.to);
            let weight = (to.min(high) - from.max(low) + 1).max(1);
            results.push(format!(r#"    {{"range": [{from}, {to}], "weight": {weight}, "text": {text}, "description": {text}}}"#));
        }
        // Foundry reads d66 as one die.
        let formula = if table.expression() == "d66" { "d6*10+d6" } else { table.expression() };
        written.push(format!(
            "{{\n  \"name\": {},\n  \"formula\": {},\n  \"replacement\": true,\n  \"flags\": {{\"hackpack\": {{\"dice\": {}, \"set\": {}}}}},\n  \"results\": [\n{}\n  ]\n}}",
            quoted(&table.name),
            quoted(formula),
            quoted(&table.dice),
            quoted(&table.set),
            results.join(",\n"),
        ));
    }
    let all = written.join(",\n");
    if tables.len() == 1 { all + "\n" } else { format!("[{all}]\n") }
}
