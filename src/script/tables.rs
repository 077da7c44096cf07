//! The table importer, for scripts.

use std::mem::take;

use serde_json::{Value, json};

use crate::content::{Problem, Row, import};

/// The tables in a text, as JSON: `[{"name", "dice", "rows": [{"from", "to", "text"}], "problems"}]`.
///
/// The first table also lists, under `left_out`, any text that is in no table. An open-ended row,
/// such as `12+`, ends where the dice do.
///
/// # Errors
/// Says why, if the text is past a limit, is broken or holds no table.
pub fn tables(text: &str, file_name: &str) -> Result<String, String> {
    let found = import(text, file_name)?;
    let mut left_out = found.left_out;
    let mut notes = found.notes;
    notes.extend(found.guesses.iter().map(|guess| {
        let answer = if guess.holds { "yes" } else { "no" };
        Problem {
            line: 0,
            text: format!("{} (“{}”)? Taken as {answer}.", guess.doubt.claim(), guess.about),
        }
    }));
    let mut tables = Vec::new();
    for table in &found.tables {
        let (low, high) = table.bounds();
        let rows = table.rows.iter().map(|row| {
            let from = if row.from == -Row::OPEN { low.min(row.to) } else { row.from };
            let to = if row.to == Row::OPEN { high.max(row.from) } else { row.to };
            json!({"from": from, "to": to, "text": row.text})
        });
        let mut written = json!({
            "name": table.name,
            "dice": table.dice,
            "rows": rows.collect::<Value>(),
            "problems": described(&table.problems),
        });
        if let Some(fields) = written.as_object_mut().filter(|_| !left_out.is_empty()) {
            fields.insert("left_out".into(), described(&take(&mut left_out)));
        }
        if let Some(fields) = written.as_object_mut().filter(|_| !notes.is_empty()) {
            fields.insert("notes".into(), described(&take(&mut notes)));
        }
        tables.push(written);
    }
    Ok(Value::Array(tables).to_string())
}

fn described(problems: &[Problem]) -> Value {
    problems.iter().map(Problem::to_string).collect()
}
