//! Named cells that several phones write, and the join of two copies of them.
//!
//! This is an observed-remove map with no tombstones: a write that a copy has seen and does not
//! hold is one that it has replaced or removed. So its size follows what is on the sheet, not how
//! long it has been played.

use std::collections::BTreeMap;

/// One write: the pen that made it, and a count above all that the pen had seen. A count of 0 is
/// a layer's birth, whose pen is a digest of what it was born with.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Dot {
    pub count: u32,
    pub pen: String,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Number(i64),
    Text(String),
    /// The names in a list, in order.
    Order(Vec<String>),
    /// What each pen's steps came to at one of its writes.
    Steps(Vec<(Dot, i64)>),
}

pub type Cells = BTreeMap<String, Value>;
pub type Write = (Dot, Value);

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layer {
    /// The last write seen from each pen, in order of pen.
    pub seen: Vec<Dot>,
    /// A cell's writes of which none has seen another, in order of dot. Never empty.
    pub cells: BTreeMap<String, Vec<Write>>,
}

/// Six letters and digits that stand for these texts, by FNV-1a. Frozen with format 2.
pub fn digest(texts: &[&str]) -> String {
    let bytes = texts.iter().flat_map(|text| text.bytes().chain([0xff]));
    let hash = bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    });
    (0..6)
        .filter_map(|place| char::from_digit((hash / 36_u64.pow(place) % 36) as u32, 36))
        .collect()
}

impl Value {
    pub fn number(&self) -> i64 {
        if let Value::Number(number) = self { *number } else { 0 }
    }

    pub fn text(&self) -> &str {
        if let Value::Text(text) = self { text } else { "" }
    }

    pub fn order(&self) -> &[String] {
        if let Value::Order(names) = self { names } else { &[] }
    }
}

impl Layer {
    /// With no history. Every phone that starts from the same cells has the same birth.
    pub fn born(cells: &Cells) -> Self {
        let mut layer = Layer::default();
        let pen = cells.iter().fold(String::new(), |sum, (key, value)| {
            digest(&[
                &sum,
                key,
                value.text(),
                &value.number().to_string(),
                &value.order().join("\n"),
            ])
        });
        let birth = Dot { count: 0, pen };
        for (key, value) in cells {
            layer.see(&birth);
            layer.cells.insert(key.clone(), vec![(birth.clone(), value.clone())]);
        }
        layer
    }

    pub fn birth(&self) -> Option<&Dot> {
        self.seen.iter().find(|dot| dot.count == 0)
    }

    pub fn has_seen(&self, dot: &Dot) -> bool {
        self.seen.iter().any(|last| last.pen == dot.pen && last.count >= dot.count)
    }

    pub fn see(&mut self, dot: &Dot) {
        if !self.has_seen(dot) {
            self.seen.retain(|last| last.pen != dot.pen);
            self.seen.insert(self.seen.partition_point(|last| last.pen < dot.pen), dot.clone());
        }
    }

    pub fn next_dot(&self, pen: &str) -> Dot {
        let last = self.seen.iter().map(|dot| dot.count).max().unwrap_or(0);
        Dot { count: last.saturating_add(1), pen: pen.to_owned() }
    }

    pub fn writes(&self, key: &str) -> &[Write] {
        self.cells.get(key).map_or(&[], Vec::as_slice)
    }

    /// Of rival writes, the one that shows until someone picks.
    pub fn latest(&self, key: &str) -> Option<&Value> {
        self.writes(key).last().map(|(_, value)| value)
    }

    /// Writes a cell with the newest dot, in place of all its writes but those that `stays`.
    pub fn write(&mut self, key: &str, dot: &Dot, value: Value, stays: &dyn Fn(&Write) -> bool) {
        self.see(dot);
        let mut writes = self.cells.remove(key).unwrap_or_default();
        writes.retain(stays);
        writes.push((dot.clone(), value));
        self.cells.insert(key.to_owned(), writes);
    }

    /// Whether both hold one write with two values, which honest copies never do.
    pub fn contradicts(&self, other: &Layer) -> bool {
        self.cells.iter().any(|(key, writes)| {
            let differs =
                |(dot, value): &Write| writes.iter().any(|(own, held)| own == dot && held != value);
            other.writes(key).iter().any(differs)
        })
    }

    pub fn join(&self, other: &Layer) -> Layer {
        let mut joined = Layer { seen: self.seen.clone(), ..Layer::default() };
        other.seen.iter().for_each(|dot| joined.see(dot));
        for (one, rival) in [(self, other), (other, self)] {
            for (key, writes) in &one.cells {
                let survives =
                    |write: &&Write| !rival.has_seen(&write.0) || rival.writes(key).contains(write);
                let mut kept = joined.cells.remove(key).unwrap_or_default();
                for write in writes.iter().filter(survives) {
                    if let Err(place) = kept.binary_search_by(|(dot, _)| dot.cmp(&write.0)) {
                        kept.insert(place, write.clone());
                    }
                }
                if !kept.is_empty() {
                    joined.cells.insert(key.clone(), kept);
                }
            }
        }
        joined
    }
}
