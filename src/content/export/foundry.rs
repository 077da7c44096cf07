//! Foundry's RollTable JSON, in the fields of both old and new versions.

use crate::content::{Row, Table, called_table, counted, first_call, fold};

/// The most results that one `[[3 x Loot]]` becomes.
const MOST_DRAWS: usize = 20;

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap_or_default()
}

/// Sixteen characters that depend only on the name, so that separate exports find each other.
fn id(name: &str) -> String {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    format!("{:016x}", fold(name.trim()).bytes().fold(0xcbf2_9ce4_8422_2325, step))
}

fn html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('@', "&#64;").replace("[[/", "[[&#47;")
}

/// The fields of a result that has Foundry roll the table `name`.
fn document(name: &str, label: &str) -> String {
    let (id, label) = (id(name), quoted(label));
    format!(
        r#""type": "document", "name": {label}, "text": {label}, "documentUuid": "RollTable.{id}", "documentCollection": "RollTable", "documentId": "{id}""#
    )
}

/// The results for a row, without their range. Foundry rolls a table only as a whole result,
/// and gives all the results that share a roll.
fn results(row: &Row, table: &Table, all: &[Table]) -> Vec<String> {
    if row.is_reroll() {
        // Foundry rolls again on a drawn result, even where it has given the table another id.
        return vec![document(&table.name, &row.text) + r#", "drawn": true"#];
    }
    let (mut text, mut rest, mut results) = (String::new(), row.text.as_str(), Vec::new());
    while let Some((before, call, after)) = first_call(rest) {
        rest = after;
        let Some(name) = called_table(call).filter(|_| !call.contains(['[', '{', '}', '/'])) else {
            text += &html(&[before, "[[", call, "]]"].concat());
            continue;
        };
        let columns = all.iter().filter(|column| column.is_column_of(name));
        let mut names: Vec<&str> = columns.map(|column| column.name.as_str()).collect();
        if names.is_empty() {
            if row.text.len() == name.trim().len() + 4 && id(name) != id(&table.name) {
                return vec![document(name, name)];
            }
            names.push(name);
        }
        let first = id(names.first().unwrap_or(&name));
        text += &format!("{}@UUID[RollTable.{first}]{{{call}}}", html(before));
        let count = counted(call).and_then(|(count, _)| count.parse().ok()).unwrap_or(1_usize);
        for name in names.repeat(count.min(MOST_DRAWS)) {
            results.push(document(name, name) + r#", "flags": {"hackpack": {"linked": true}}"#);
        }
    }
    let text = quoted(&(text + &html(rest)));
    results.insert(0, format!(r#""text": {text}, "description": {text}"#));
    results
}

/// Several tables make a list.
pub fn foundry(tables: &[Table]) -> String {
    let mut written = Vec::new();
    for table in tables {
        let mut lines = Vec::new();
        let (low, high) = table.bounds();
        for row in &table.rows {
            let (from, to) = (row.from, row.to);
            let weight = (to.min(high) - from.max(low) + 1).max(1);
            for fields in results(row, table, tables) {
                lines.push(format!(
                    r#"    {{"range": [{from}, {to}], "weight": {weight}, {fields}}}"#
                ));
            }
        }
        // Foundry reads d66 as one die.
        let formula = if table.expression() == "d66" { "d6*10+d6" } else { table.expression() };
        written.push(format!(
            "{{\n  \"_id\": \"{}\",\n  \"name\": {},\n  \"formula\": {},\n  \"replacement\": true,\n  \"flags\": {{\"hackpack\": {{\"dice\": {}, \"set\": {}}}}},\n  \"results\": [\n{}\n  ]\n}}",
            id(&table.name),
            quoted(&table.name),
            quoted(formula),
            quoted(&table.dice),
            quoted(&table.set),
            lines.join(",\n"),
        ));
    }
    let all = written.join(",\n");
    if tables.len() == 1 { all + "\n" } else { format!("[{all}]\n") }
}
