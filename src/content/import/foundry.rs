//! Foundry's RollTable JSON, old and new, and the simpler JSON that people write by hand.

use serde_json::Value;

use crate::content::table::Draft;
use crate::content::text::{html, one_line, until};
use crate::content::{Problem, Row, Table, die, range};

use super::Import;

/// Whether a text sets out to be JSON, unlike a row that starts `[[Weapon]]` or `[1]`.
pub(super) fn is_json(text: &str) -> bool {
    let inside = text.trim_start().strip_prefix(['{', '[']);
    inside.is_some_and(|inside| inside.trim_start().starts_with(['"', '{', '}']))
        || text.contains("\"results\":")
}

pub(super) fn read(text: &str, import: &mut Import) -> Result<(), String> {
    let broken = |error: serde_json::Error| {
        format!(
            "This JSON is broken or cut short at line {}, column {}.",
            error.line(),
            error.column()
        )
    };
    match serde_json::from_str(text) {
        Ok(value) => find_tables(&value, import),
        // An old compendium has a table on each line.
        Err(_)
            if text
                .lines()
                .all(|line| line.is_empty() || (line.starts_with('{') && line.ends_with('}'))) =>
        {
            for line in text.lines().filter(|line| !line.is_empty()) {
                find_tables(&serde_json::from_str(line).map_err(broken)?, import);
            }
        }
        Err(error) => return Err(broken(error)),
    }
    if import.tables.is_empty() {
        return Err("This JSON has no table in it: a Foundry table has a list of “results”.".into());
    }
    Ok(())
}

/// Looks through lists and folders. The JSON parser has bounded their depth.
fn find_tables(value: &Value, import: &mut Import) {
    let results = first_of(value, &["results", "entries", "rows"]).and_then(Value::as_array);
    match (results, value) {
        (Some(results), _) => read_table(value, results, import),
        (_, Value::Array(items)) if items.iter().all(Value::is_string) => {
            read_table(value, items, import)
        }
        (_, Value::Array(items)) => items.iter().for_each(|item| find_tables(item, import)),
        _ => {
            if let Some(inside) = first_of(value, &["tables", "items"]) {
                find_tables(inside, import);
            }
        }
    }
}

fn first_of<'a>(value: &'a Value, keys: &[&str]) -> Option<&'a Value> {
    keys.iter().find_map(|key| value.get(key))
}

fn text<'a>(value: &'a Value, key: &str) -> &'a str {
    value.get(key).and_then(Value::as_str).unwrap_or_default()
}

fn read_table(table: &Value, results: &[Value], import: &mut Import) {
    let name = one_line(text(table, "name"));
    let mut draft = Draft::new();
    let mut next = 1;
    for result in results {
        let weight = result.get("weight").and_then(whole_number).unwrap_or(1).max(1);
        let (from, to) = stated_range(result).unwrap_or((next, (next + weight - 1).min(Row::OPEN)));
        next = (to + 1).min(Row::OPEN);
        draft.push((0, Row { from, to, text: result_text(result) }));
    }
    if draft.is_empty() {
        return import.leave_out(0, "Table with no results", &name);
    }
    let ours = table.get("flags").and_then(|flags| flags.get("hackpack")).unwrap_or(&Value::Null);
    let formula = text(table, "formula");
    let stated = die::normal(text(ours, "dice")).or_else(|| die::normal(formula));
    let dice = stated.as_deref().unwrap_or_default();
    let mut read = if results.iter().all(Value::is_string) {
        let results: Vec<_> = draft.iter().map(|(_, row)| (0, row.text.as_str())).collect();
        super::listed(&name, dice, &results)
    } else {
        Table::numbered(&name, dice, draft)
    };
    if stated.is_none()
        && !formula.trim().is_empty()
        && read.span().is_none_or(|span| span.digit.is_none())
    {
        let text =
            format!("Its formula, {formula}, is not plain dice, so it is rolled on {}.", read.dice);
        read.problems.push(Problem { line: 0, text });
    }
    read.set = one_line(text(ours, "set"));
    import.tables.push(read);
}

fn whole_number(value: &Value) -> Option<i32> {
    let number = value
        .as_f64()
        .map(|number| number as i64)
        .or_else(|| value.as_str()?.trim().parse().ok())?;
    i32::try_from(if number.unsigned_abs() < 100_000 {
        number
    } else {
        number.signum() * i64::from(Row::OPEN)
    })
    .ok()
}

fn stated_range(result: &Value) -> Option<(i32, i32)> {
    let (from, to) = match result.get("range")? {
        Value::String(cell) => range::whole(cell)?,
        Value::Array(ends) => (whole_number(ends.first()?)?, whole_number(ends.last()?)?),
        one => (whole_number(one)?, whole_number(one)?),
    };
    Some((from.min(to), from.max(to)))
}

/// Foundry kept a result in `text` until version 13, and since then in `name` and `description`.
fn result_text(result: &Value) -> String {
    let old = without_markup(result.as_str().unwrap_or(text(result, "text")));
    let (name, description) =
        (one_line(text(result, "name")), without_markup(text(result, "description")));
    if !old.is_empty() {
        old
    } else if name.is_empty() || description.starts_with(&name) {
        description
    } else if description.is_empty() {
        name
    } else {
        format!("{name}: {description}")
    }
}

/// Removes HTML, leaves `@UUID[...]{Label}` as its label and `[[/r 1d6]]` as `[[1d6]]`.
fn without_markup(text: &str) -> String {
    let text = text.replace("[[/roll ", "[[").replace("[[/r ", "[[");
    let (mut shown, mut rest) = (String::new(), text.as_str());
    while let Some(first) = rest.chars().next() {
        rest = link(rest, &mut shown).or_else(|| html(rest, &mut shown)).unwrap_or_else(|| {
            shown.push(first);
            rest.get(first.len_utf8()..).unwrap_or_default()
        });
    }
    one_line(&shown)
}

fn link<'a>(text: &'a str, shown: &mut String) -> Option<&'a str> {
    let address =
        text.strip_prefix('@')?.trim_start_matches(char::is_alphabetic).strip_prefix('[')?;
    let (target, rest) = until(address, "]")?;
    let (label, rest) =
        rest.strip_prefix('{').and_then(|label| until(label, "}")).unwrap_or((target, rest));
    shown.push_str(label);
    Some(rest)
}
