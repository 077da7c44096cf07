//! An adventure: one Markdown file whose numbered headings are places.

use super::{Problem, Table};

pub const MAX_PLACES: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Adventure {
    pub title: String,
    pub fields: Vec<(String, String)>,
    pub opening: Span,
    pub rest: Vec<Span>,
    pub places: Vec<Place>,
    pub tables: Vec<Table>,
    pub problems: Vec<Problem>,
    text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    bytes: std::ops::Range<usize>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Place {
    pub key: String,
    pub name: String,
    pub line: usize,
    pub span: Span,
    pub exits: Vec<Exit>,
    pub terrain: String,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Exit {
    pub to: usize,
    pub secret: bool,
    pub way: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Passage {
    Heading(String),
    Text { line: String, depth: u8, quoted: bool },
    Table(usize),
    Grid(Vec<Vec<String>>),
    Code(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Map {
    pub width: i32,
    pub height: i32,
    pub spots: Vec<(i32, i32)>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub paint: &'static str,
    pub path: String,
    pub places: Vec<usize>,
    pub secret: bool,
}

pub fn import(text: &str) -> Result<String, String> {
    Ok(text.to_owned())
}

impl Adventure {
    pub fn read(text: &str) -> Result<Adventure, String> {
        let mut adventure = Adventure { text: text.to_owned(), ..Adventure::default() };
        let mut at = 0;
        for (index, line) in text.split_inclusive('\n').enumerate() {
            at += line.len();
            if let Some((key, name)) = line.strip_prefix("## ").and_then(|it| it.split_once(". ")) {
                let (key, name, span) = (key.into(), name.trim().into(), Span { bytes: at..at });
                adventure.places.push(Place { key, name, line: index + 1, span, ..Place::default() });
            } else if let Some(title) = line.strip_prefix("# ") {
                adventure.title = title.trim().into();
            }
            let last = adventure.places.last_mut();
            last.map_or(&mut adventure.opening, |place| &mut place.span).bytes.end = at;
        }
        Ok(adventure)
    }

    pub fn place(&self, key: &str) -> Option<usize> {
        self.places.iter().position(|place| place.key == key)
    }

    pub fn passages(&self, span: &Span) -> Vec<Passage> {
        let lines = self.text[span.bytes.clone()].lines().filter(|line| !line.is_empty());
        lines.map(|line| Passage::Text { line: line.into(), depth: 0, quoted: false }).collect()
    }

    pub fn is_hexes(&self) -> bool {
        false
    }

    pub fn map(&self) -> Map {
        let mut map = Map { width: 600, height: 600, ..Map::default() };
        for place in 0..self.places.len() {
            let (x, y) = (place as i32 % 5 * 100 + 100, place as i32 / 5 * 100 + 100);
            map.spots.push((x, y));
            let path = format!("M{} {}h56v44h-56z", x - 28, y - 22);
            map.marks.push(Mark { paint: "room", path, places: vec![place], secret: false });
        }
        map
    }
}
