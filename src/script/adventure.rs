//! Reading an adventure, for scripts.

use serde_json::{Value, json};

use crate::content::adventure::{Adventure, Passage, Place, import};
use crate::content::{Problem, plain};

/// An adventure as JSON: `{"title", "places": [{"key", "name", "text", "exits"}], "problems"}`.
///
/// The text is Markdown, a One Page Dungeon export or Text Mapper's lines.
///
/// # Errors
/// Says why, if the text is empty, is none of those or is past a limit.
pub fn adventure(text: &str) -> Result<String, String> {
    let adventure = Adventure::read(&import(text)?)?;
    let places = adventure.places.iter().map(|place| {
        let exits = place.exits.iter().map(|exit| adventure.places[exit.to].key.as_str());
        json!({
            "key": place.key,
            "name": place.name,
            "text": words(&adventure, place),
            "exits": exits.collect::<Value>(),
        })
    });
    let problems = adventure.problems.iter().map(Problem::to_string);
    let (places, problems): (Value, Value) = (places.collect(), problems.collect());
    Ok(json!({"title": adventure.title, "places": places, "problems": problems}).to_string())
}

fn words(adventure: &Adventure, place: &Place) -> String {
    let mut lines = Vec::new();
    for passage in adventure.passages(&place.span) {
        match passage {
            Passage::Heading(text) | Passage::Code(text) => lines.push(text),
            Passage::Text { line, .. } => lines.push(plain(&line)),
            Passage::Grid(rows) => lines.extend(rows.iter().map(|row| row.join(" | "))),
            Passage::Table(table) => {
                let table = &adventure.tables[table];
                if lines.last().is_none_or(|heading| !heading.contains(&table.name)) {
                    lines.push(format!("{} ({})", table.name, table.dice));
                }
                let rows = table.rows.iter();
                lines.extend(rows.map(|row| format!("{}. {}", row.label(), plain(&row.text))));
            }
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_adventure_is_written_as_plain_text_and_keys() {
        let text = "# Keep\n## 1. Gate\n**Shut**.\n### Loot\nExits: 2, 9\n## 2\n";
        let expected = json!({
            "title": "Keep",
            "places": [
                {"key": "1", "name": "Gate", "text": "Shut.\nLoot\nExits: 2, 9", "exits": ["2"]},
                {"key": "2", "name": "", "text": "", "exits": []},
            ],
            "problems": ["Line 5: 1 has an exit to 9, but there is no such place."],
        });
        assert_eq!(adventure(text), Ok(expected.to_string()));
    }
}
