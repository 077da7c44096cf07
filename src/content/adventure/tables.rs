//! Turning blocks into passages, and those that are rolled on into tables.

use std::collections::BTreeMap;

use super::blocks::{Block, Kind};
use super::inline::Inline;
use super::outline::Outline;
use super::{Adventure, Passage, Span};
use crate::content::grid::{Cells, Grid};
use crate::content::table::{Draft, MAX_NAME};
use crate::content::text::{append, shortened};
use crate::content::{MAX_ROWS, Problem, Row, Table, among, die, fold, range, says};

/// What stands over a table.
#[derive(Clone, Default)]
struct Caption {
    name: String,
    dice: String,
    /// It is the table's own, and not a place's or the adventure's.
    own: bool,
}

impl Caption {
    fn of(text: &str, own: bool) -> Caption {
        let (name, dice) = die::split_heading(text);
        let dice = Some(dice).filter(|dice| !dice.is_empty()).or_else(|| die::find(text));
        let name = shortened(name.trim_end_matches([':', '.']), MAX_NAME);
        let own = own && !among(&name, "tables|random tables");
        Caption { name, dice: dice.unwrap_or_default(), own }
    }

    /// A short line that brings a table in: `**Rumours**`, or `Roll d6:`.
    fn lead_in(text: &Inline, heading: &Caption) -> Option<Caption> {
        let words = text.words.trim();
        let is_bold = text.lead().is_some_and(|lead| lead.len() + 10 > words.len());
        let mut caption = Caption::of(words, true);
        let is_name = words.len() < 60 && !says(&caption.name, "roll") && !words.ends_with('.');
        if caption.dice.is_empty() {
            caption.dice.clone_from(&heading.dice);
            return Some(caption).filter(|_| is_bold && is_name);
        } else if !is_name || die::normal(&caption.name).is_some() {
            (caption.name, caption.own) = (heading.name.clone(), heading.own);
        }
        Some(caption).filter(|_| is_bold || is_name || says(words, "roll"))
    }
}

#[derive(Default)]
struct Writer {
    passages: Vec<Passage>,
    tables: Vec<Table>,
    problems: Vec<Problem>,
    /// How often each name of a table, or of a set, has been asked for.
    names: BTreeMap<(bool, String), usize>,
    rows: usize,
}

pub fn lay_out(outline: &Outline, adventure: &mut Adventure) {
    let mut writer = Writer::default();
    adventure.opening = writer.span(&outline.opening, &adventure.title);
    for (place, blocks) in adventure.places.iter_mut().zip(&outline.places) {
        place.span =
            writer.span(blocks, if place.name.is_empty() { &place.key } else { &place.name });
    }
    adventure.rest = outline.rest.iter().map(|blocks| writer.span(blocks, "")).collect();
    (adventure.passages, adventure.tables) = (writer.passages, writer.tables);
    adventure.problems.append(&mut writer.problems);
}

/// The row that a line such as `1-2. Rats` or `**3** Bats` is.
fn row(text: &Inline) -> Option<Row> {
    let read = |line: &str| {
        let (from, to, rest) = range::leading(line.trim_start_matches('*'))?;
        let rest = if line.starts_with('*') { rest.replacen("**", "", 1) } else { rest.to_owned() };
        let text = rest.strip_prefix(['.', ')', ':']).unwrap_or(&rest).strip_prefix(' ')?;
        let text =
            text.strip_prefix(range::DASHES).filter(|it| it.starts_with(' ')).unwrap_or(text);
        Some(Row { from, to, text: text.trim().to_owned() })
    };
    range::leading(&text.words).and_then(|_| read(&text.line()))
}

/// The list that these blocks start with, and how many it takes. Bullets are numbered 0.
fn list(blocks: &[&Block]) -> (Draft, usize) {
    let (mut rows, mut top) = (Draft::new(), 0);
    for (taken, block) in blocks.iter().enumerate() {
        let Kind::Text { text, depth, item, .. } = &block.kind else { return (rows, taken) };
        let bullet = || (*item).then(|| Row { from: 0, to: 0, text: text.line() });
        let Some((_, last)) = rows.last_mut() else {
            let Some(first) = row(text).or_else(bullet) else { return (rows, 0) };
            (rows, top) = (vec![(block.line, first)], *depth);
            continue;
        };
        let numbered = last.to != 0 || row(text).is_some_and(|row| row.from == 1 && last.from == 0);
        match if numbered { row(text) } else { bullet() } {
            Some(next) if *depth <= top.max(1) && (numbered || *depth == top) => {
                if numbered && next.from == 1 && last.from > 1 {
                    return (rows, taken);
                }
                rows.push((block.line, next));
            }
            _ if *depth > top || (*depth > 0 && !item) => append(&mut last.text, &text.line()),
            _ => return (rows, taken),
        }
    }
    (rows, blocks.len())
}

/// `sure` is for the first list under a heading of dice. Any other must fit its dice exactly, for
/// it may be a list of steps.
fn listed(rows: Draft, caption: &Caption, sure: bool) -> Option<Table> {
    let table = if rows.iter().all(|(_, row)| row.to == 0) {
        let results: Vec<_> = rows.iter().map(|(line, row)| (*line, row.text.as_str())).collect();
        Some(Table::listed(&caption.name, &caption.dice, &results))
            .filter(|it| it.dice == caption.dice)?
    } else {
        Table::numbered(&caption.name, &caption.dice, rows)
    };
    (table.rows.len() > 1 && (sure || table.problems.is_empty())).then_some(table)
}

fn piped(rows: &[(usize, Vec<Inline>)], caption: &Caption) -> Vec<Table> {
    let cells = rows.iter().enumerate().map(|(down, (line, cells))| {
        let cells = cells.iter().enumerate();
        let cells = cells.map(|(at, it)| if down == 0 || at == 0 { it.plain() } else { it.line() });
        (*line, cells.collect())
    });
    let cells: Vec<Cells> = cells.collect();
    let rolled = Grid::numbered(&cells).filter(|grid| {
        let header = grid.header(0);
        die::find(header).is_some()
            || says(header, "roll|die|dice")
            || (caption.own && !caption.dice.is_empty())
    });
    let mut tables = rolled.map(|it| it.tables(&caption.name, &caption.dice)).unwrap_or_default();
    if let [table] = tables.as_mut_slice()
        && !caption.own
        && !among(&table.header, "|result|effect|outcome")
    {
        table.name.clone_from(&table.header);
    }
    tables
}

fn passage(block: &Block) -> Option<Passage> {
    Some(match &block.kind {
        Kind::Heading { text, .. } => Passage::Heading(text.plain()),
        Kind::Text { text, depth, quoted, .. } => {
            Passage::Text { line: text.line(), depth: *depth, quoted: *quoted }
        }
        Kind::Grid(rows) => Passage::Grid(
            rows.iter().map(|row| row.1.iter().map(Inline::plain).collect()).collect(),
        ),
        // These are drawn.
        Kind::Code { tag, .. } if among(tag, "map|plan") => return None,
        Kind::Code { text, .. } => Passage::Code(text.clone()),
    })
}

impl Writer {
    fn span(&mut self, mut blocks: &[&Block], name: &str) -> Span {
        let start = self.passages.len();
        let mut heading = Caption::of(name, false);
        let mut lead_in = None;
        while let [block, ..] = blocks {
            let led = lead_in.take();
            let caption = led.as_ref().unwrap_or(&heading);
            let (tables, taken) = match &block.kind {
                Kind::Grid(rows) => (piped(rows, caption), 1),
                Kind::Text { .. } if !caption.dice.is_empty() => {
                    let (rows, taken) = list(blocks);
                    let sure = heading.own && heading.dice == caption.dice;
                    (listed(rows, caption, sure).into_iter().collect(), taken.max(1))
                }
                _ => (Vec::new(), 1),
            };
            let (these, later) = blocks.split_at(taken);
            blocks = later;
            if self.add(tables) {
                heading.own = false;
                continue;
            }
            self.passages.extend(these.iter().filter_map(|block| passage(block)));
            match &block.kind {
                Kind::Heading { text, .. } => heading = Caption::of(&text.plain(), true),
                Kind::Text { text, .. } if taken == 1 => lead_in = Caption::lead_in(text, &heading),
                _ => {}
            }
        }
        Span(start..self.passages.len())
    }

    /// Says whether there were any, and room for them.
    fn add(&mut self, tables: Vec<Table>) -> bool {
        let Some(first) = tables.first().filter(|_| self.rows <= MAX_ROWS) else { return false };
        self.rows += tables.iter().map(|table| table.rows.len()).sum::<usize>();
        if self.rows > MAX_ROWS {
            let text = "Tables past the limit of 20,000 rows are shown, but not rolled.".into();
            self.problems.push(Problem { line: first.line, text });
            return false;
        }
        let set = if first.set.is_empty() { String::new() } else { self.unique(true, &first.set) };
        for mut table in tables {
            table.name =
                self.unique(false, if table.name.is_empty() { "Table" } else { &table.name });
            table.set.clone_from(&set);
            self.problems.extend(table.problems.iter().map(|problem| Problem {
                line: problem.line,
                text: format!("{}: {}", table.name, problem.text),
            }));
            self.passages.push(Passage::Table(self.tables.len()));
            self.tables.push(table);
        }
        true
    }

    fn unique(&mut self, of_set: bool, name: &str) -> String {
        let mut name = name.to_owned();
        loop {
            let count = self.names.entry((of_set, fold(&name))).or_default();
            *count += 1;
            if *count == 1 {
                return name;
            }
            name = format!("{name} {count}");
        }
    }
}
