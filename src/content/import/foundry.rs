//! Foundry's RollTable JSON, old and new, and the simpler JSON that people write by hand.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::content::table::Draft;
use crate::content::text::one_line;
use crate::content::{MAX_ROWS, Problem, Row, TOO_MANY_ROWS, Table, die, range, same_name};

use super::enrichers::without_markup;
use super::{Import, overlaps};

/// The names of a file's tables, by their ids.
type Names<'a> = BTreeMap<&'a str, &'a str>;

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
    let mut values = Vec::new();
    match serde_json::from_str(text) {
        Ok(value) => values.push(value),
        // An old compendium has a table on each line.
        Err(_)
            if text
                .lines()
                .all(|line| line.is_empty() || (line.starts_with('{') && line.ends_with('}'))) =>
        {
            for line in text.lines().filter(|line| !line.is_empty()) {
                values.push(serde_json::from_str(line).map_err(broken)?);
            }
        }
        Err(error) => return Err(broken(error)),
    }
    let mut found = Vec::new();
    values.iter().for_each(|value| find_tables(value, &mut found));
    let mut names = Names::new();
    for (table, _) in found.iter().filter(|(table, _)| !self::text(table, "_id").is_empty()) {
        names.insert(self::text(table, "_id"), self::text(table, "name"));
    }
    let mut rows = 0;
    for (table, results) in found {
        rows += read_table(table, results, &names, import)?;
        if rows > MAX_ROWS {
            return Err(TOO_MANY_ROWS.into());
        }
    }
    if import.tables.is_empty() {
        return Err("This JSON has no table in it: a Foundry table has a list of “results”.".into());
    }
    Ok(())
}

/// Looks through lists and folders. The JSON parser has bounded their depth.
fn find_tables<'a>(value: &'a Value, found: &mut Vec<(&'a Value, &'a [Value])>) {
    let results = first_of(value, &["results", "entries", "rows"]).and_then(Value::as_array);
    match (results, value) {
        (Some(results), _) => found.push((value, results)),
        (_, Value::Array(items)) if items.iter().all(Value::is_string) => {
            found.push((value, items))
        }
        (_, Value::Array(items)) => items.iter().for_each(|item| find_tables(item, found)),
        _ => {
            if let Some(inside) = first_of(value, &["tables", "items"]) {
                find_tables(inside, found);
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

/// What our own export noted on a table or result.
fn our_flags(value: &Value) -> &Value {
    value.get("flags").and_then(|flags| flags.get("hackpack")).unwrap_or(&Value::Null)
}

/// Gives the number of rows read.
fn read_table(
    table: &Value,
    results: &[Value],
    names: &Names,
    import: &mut Import,
) -> Result<usize, String> {
    let ours = our_flags(table);
    let name = one_line(text(table, "name"));
    let mut draft = Draft::new();
    let mut next = 1;
    // We export a call inside a sentence twice: as a link, and as a result that Foundry rolls.
    for result in results.iter().filter(|result| our_flags(result).get("linked").is_none()) {
        let weight = result.get("weight").and_then(whole_number).unwrap_or(1).max(1);
        let (from, to) = stated_range(result).unwrap_or((next, (next + weight - 1).min(Row::OPEN)));
        next = (to + 1).min(Row::OPEN);
        let text =
            call(result, table, names).unwrap_or_else(|| result_text(result, !ours.is_null()));
        draft.push((0, Row { from, to, text }));
    }
    if draft.is_empty() {
        import.leave_out(0, "Table with no results", &name);
        return Ok(0);
    }
    if ours.is_null()
        && let Some(joined) = overlaps::joined(&draft)?
    {
        draft = joined;
        import.note(0, "Results that share a roll all apply in Foundry, so each such roll has one row with them all.");
    }
    let rows = draft.len();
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
    Ok(rows)
}

/// The call for a result that is another table, which Foundry rolls in turn.
fn call(result: &Value, table: &Value, names: &Names) -> Option<String> {
    let either =
        |keys: &[&str]| keys.iter().map(|key| text(result, key)).find(|text| !text.is_empty());
    let address = either(&["documentUuid", "documentId", "resultId"])?;
    let id = address.rsplit('.').next()?;
    let is_table = address.contains("RollTable.")
        || either(&["documentCollection", "collection"]) == Some("RollTable");
    let own = either(&["name", "text"]);
    if id == text(table, "_id") {
        let row = Row { from: 0, to: 0, text: own.unwrap_or_default().to_owned() };
        return Some(if row.is_reroll() { row.text } else { "Reroll".to_owned() });
    }
    let own = own.filter(|_| is_table);
    // A result keeps the name that its table had when it was added.
    let name = names.get(id).copied().filter(|name| !own.is_some_and(|own| same_name(own, name)));
    Some(format!("[[{}]]", one_line(name.or(own)?)))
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
fn result_text(result: &Value, ours: bool) -> String {
    let old = without_markup(result.as_str().unwrap_or(text(result, "text")), ours);
    let (name, description) =
        (one_line(text(result, "name")), without_markup(text(result, "description"), ours));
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
