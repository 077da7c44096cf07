use super::*;

mod foundry;
mod import;
mod layouts;
mod markdown;
mod properties;
mod spreadsheets;

/// A table in one line: `Name d6: 1-3 Rats | 4-6 Bats ! problem`.
fn brief(table: &Table) -> String {
    let rows: Vec<_> =
        table.rows.iter().map(|row| format!("{} {}", row.label(), row.text)).collect();
    let problems: String =
        table.problems.iter().map(|problem| format!(" ! {}", problem.text)).collect();
    format!("{} {}: {}{problems}", table.name, table.dice, rows.join(" | "))
}
