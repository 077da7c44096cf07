use serde_json::Value;

use super::import::check;
use super::*;

#[test]
fn results_that_share_a_roll_all_apply() {
    let text = r#"{"name":"Kit","formula":"1d4","results":[{"range":[1,3],"text":"Bow"},{"range":[2,4],"text":"Arrows"}]}"#;
    check(&[(text, "Kit d4: 1 Bow | 2-3 Bow; Arrows | 4 Arrows")]);
    assert!(import(text, "").unwrap().notes[0].text.contains("all apply"));
}

#[test]
fn a_result_that_is_a_table_calls_it() {
    check(&[(
        r#"[{"_id":"a","name":"Meal","results":[
            {"name":"Old name","documentUuid":"Compendium.inn.tables.RollTable.b"},
            {"text":"Pie","collection":"RollTable","resultId":"elsewhere"},
            {"text":"Meal","documentCollection":"RollTable","documentId":"a"},
            {"name":"Ladle","documentUuid":"Item.c"}]},
          {"_id":"b","name":"Soup","results":["Leek"]}]"#,
        "Meal d4: 1 [[Soup]] | 2 [[Pie]] | 3 Reroll | 4 Ladle; Soup d1: 1 Leek",
    )]);
}

#[test]
fn inline_rolls_and_references_read_cleanly() {
    for (written, read) in [
        ("[[/gmr 3d4 # Geese]] geese", "[[3d4]] geese"),
        ("[[/r 1d8 + 1]]{a few} yards", "[[1d8 + 1]] yards"),
        ("[[2d6[cold]]] harm", "[[2d6]] harm"),
        ("[[/damage 1d4 type=acid]], &amp;Reference[Prone]", "[[1d4]] acid, Prone"),
        ("[[/save ability=dex dc=12]]", "save dex 12"),
    ] {
        let found = import(&format!(r#"{{"results":["{written}"]}}"#), "").unwrap();
        assert_eq!(found.tables[0].rows[0].text, read);
    }
}

#[test]
fn calls_and_rerolls_are_exported_for_foundry_to_roll() {
    let text =
        "## Meal\n1. [[Soup]]\n2. Bread and [[2 x Soup]]\n3. Reroll\n## Soup\n1. Leek\n2. Eel";
    let tables = import(text, "").unwrap().tables;
    let exported = export::foundry(&tables);
    let json: Value = serde_json::from_str(&exported).unwrap();
    let results = json[0]["results"].as_array().unwrap();
    let ids: Vec<&Value> = results.iter().map(|result| &result["documentId"]).collect();
    let (meal, soup) = (&json[0]["_id"], &json[1]["_id"]);
    assert_eq!(ids, [soup, &Value::Null, soup, soup, meal]);
    assert_eq!(import(&exported, "").unwrap().tables[0].rows, tables[0].rows);
}
