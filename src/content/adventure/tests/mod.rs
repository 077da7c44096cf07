mod exits;
mod imports;
mod maps;
mod properties;
mod text;

use super::*;

/// The front door, a hall, a corridor that turns, a round room, and a vault behind a secret door.
const DUNGEON: &str = r##"{"title": "Salt *Cellar*", "story": "Game: over",
  "rects": [{"x":1,"y":-1,"w":4,"h":3}, {"x":6,"y":0,"w":2,"h":1}, {"x":7,"y":1,"w":1,"h":2},
    {"x":6,"y":4,"w":3,"h":3,"rotunda":true}, {"x":2,"y":3,"w":1,"h":2}, {"x":1,"y":6,"w":3,"h":2},
    {"x":0,"y":0,"w":1,"h":1}, {"x":5,"y":0,"w":1,"h":1}, {"x":7,"y":3,"w":1,"h":1},
    {"x":2,"y":2,"w":1,"h":1}, {"x":2,"y":5,"w":1,"h":1}],
  "doors": [{"x":0,"y":0,"dir":{"x":1,"y":0},"type":3}, {"x":5,"y":0,"dir":{"x":1,"y":0},"type":1},
    {"x":7,"y":3,"dir":{"x":0,"y":1},"type":0}, {"x":2,"y":2,"dir":{"x":0,"y":1},"type":6},
    {"x":2,"y":5,"dir":{"x":0,"y":1},"type":0}],
  "notes": [{"text":"# 9. <b>Eels</b> [[Loot]]","ref":"1","pos":{"x":7.5,"y":5.5}}],
  "columns": [{"x":2,"y":0}], "water": [{"x":2,"y":2}, {"x":7,"y":5}, {"x":30,"y":30}]}"##;

const MAPPED: &str = "# The vale\n0101 green forest \"Old Wood\"\n0201 dark-grey hills\n\
    0102 water\n0202 light-green\n0101-0202 road\ninclude gnomeyland.txt\n";

const BARROW: &str = "---\ngame: cairn\n---\n# Barrow\n\n**Check:** 1 in 6 on Rats\n\n\
    | d4 | Rats |\n|-|-|\n| 1-3 | One |\n| 4 | *Two* |\n\n## 1. Gate\n> Cold.\n\n\
    Exits: 2 (north door), 3 (secret)\n\n## 2. Hall\nStairs lead down to [the well](#3-well).\n\n\
    ### d4 Finds\n1-2. Bones\n3-4. [[2d6*10]] gp\n\n## 3. Well\n- Deep\n  - Wet\n\n# Notes\nEnd.\n";

fn read(text: &str) -> Adventure {
    Adventure::read(&import(text).unwrap()).unwrap()
}

fn keys(adventure: &Adventure) -> Vec<&str> {
    adventure.places.iter().map(|place| place.key.as_str()).collect()
}

fn problems(text: &str) -> Vec<String> {
    read(text).problems.iter().map(Problem::to_string).collect()
}

/// A place's exits, as `2 north door; 3!`, where `!` is secret.
fn exits(adventure: &Adventure, key: &str) -> String {
    let exits = adventure.places[adventure.place(key).unwrap()].exits.iter().map(|exit| {
        let (key, secret) = (&adventure.places[exit.to].key, if exit.secret { "!" } else { "" });
        format!("{key}{secret} {}", exit.way).trim().to_owned()
    });
    exits.collect::<Vec<_>>().join("; ")
}

/// Passages a line each, with `>` for a quote and `-` for each depth of list.
fn shown(adventure: &Adventure, span: &Span) -> Vec<String> {
    let shown = adventure.passages(span).into_iter().map(|passage| match passage {
        Passage::Heading(text) => format!("#{text}"),
        Passage::Text { line, depth, quoted } => {
            format!("{}{}{line}", if quoted { ">" } else { "" }, "-".repeat(depth.into()))
        }
        Passage::Table(table) => format!("table {}", adventure.tables[table].name),
        Passage::Grid(rows) => format!("grid {}", rows.concat().join(",")),
        Passage::Code(code) => format!("code {code}"),
    });
    shown.collect()
}
