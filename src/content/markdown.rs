//! The Markdown reader: one pass, a line at a time.

use std::mem::take;

use super::grid::{self, Cells, Grid};
use super::table::Draft;
use super::text::{append, plain};
use super::{
    Block, Document, Line, MAX_BYTES, MAX_ROWS, Origin, Problem, Row, Section, TOO_LONG,
    TOO_MANY_ROWS, Table, die, range,
};

const ORIGINS: [(&str, Origin); 2] =
    [("(our ruling)", Origin::Ruling), ("(our addition)", Origin::Addition)];

/// What a wrapped line would continue.
#[derive(Clone, Copy, Default, PartialEq)]
enum Open {
    #[default]
    Nothing,
    Paragraph,
    Bullet,
    Row,
}

#[derive(Default)]
struct Reader {
    document: Document,
    section: Section,
    open: Open,
    after_blank: bool,
    /// The numbered list being read, and how far its first row is indented.
    rows: Draft,
    indent: usize,
    cells: Vec<Cells>,
}

impl Document {
    /// Reads Markdown. This never fails: whatever is wrong is listed in `problems`.
    pub fn read(markdown: &str) -> Document {
        if markdown.len() > MAX_BYTES {
            return refused(TOO_LONG);
        }
        read(&lines(markdown))
    }
}

/// Reads the lines of a text whose size has been checked.
pub(super) fn read(lines: &[&str]) -> Document {
    let mut reader = Reader::default();
    (reader.section.level, reader.section.line) = (1, 1);
    for (index, line) in lines.iter().enumerate() {
        reader.line(index + 1, line, lines.get(index + 1).copied().unwrap_or_default());
    }
    reader.end_section();
    let mut document = reader.document;
    if document.tables.iter().map(|table| table.rows.len()).sum::<usize>() > MAX_ROWS {
        return refused(TOO_MANY_ROWS);
    }
    for table in &document.tables {
        for problem in &table.problems {
            document.problems.push(Problem {
                line: problem.line,
                text: format!("{}: {}", table.name, problem.text),
            });
        }
    }
    document
}

fn refused(reason: &str) -> Document {
    let problems = vec![Problem { line: 0, text: reason.to_owned() }];
    Document { sections: vec![Section::default()], problems, ..Document::default() }
}

/// The text's lines, however they end, with front matter, comments and code fences blanked.
pub(super) fn lines(text: &str) -> Vec<&str> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines: Vec<&str> =
        text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r')).collect();
    if let [first, second, ..] = lines.as_slice()
        && first.trim() == "---"
        && second
            .split_once(':')
            .is_some_and(|(key, _)| key.starts_with(char::is_alphabetic) && !key.contains(' '))
        && let Some(end) = lines.iter().skip(1).position(|line| line.trim() == "---")
    {
        lines.iter_mut().take(end + 2).for_each(|line| *line = "");
    }
    let last_closed = lines.iter().rposition(|line| line.contains("-->"));
    let mut in_comment = false;
    for (index, line) in lines.iter_mut().enumerate() {
        in_comment |= line.trim_start().starts_with("<!--") && Some(index) <= last_closed;
        if in_comment {
            let after = line.split_once("-->").map(|(_, after)| after);
            (in_comment, *line) = (after.is_none(), after.unwrap_or_default());
        } else if line.trim_start().starts_with("```") {
            *line = "";
        }
    }
    lines
}

/// The level and text of a `#` heading.
pub(super) fn heading(line: &str) -> Option<(u8, &str)> {
    let text = line.trim_start_matches('#');
    let level =
        u8::try_from(line.len() - text.len()).ok().filter(|level| (1..=6).contains(level))?;
    text.starts_with(char::is_whitespace).then(|| (level, text.trim_end_matches('#').trim()))
}

/// The text of a bullet.
pub(super) fn bullet(line: &str) -> Option<&str> {
    let text = line.strip_prefix(['-', '*', '+', '•', '◦', '▪', '●', '–'])?;
    (text.is_empty() || text.starts_with(char::is_whitespace) || line.starts_with('•'))
        .then(|| text.trim())
}

/// Whether a line is a horizontal rule, or the underline of a heading.
pub(super) fn is_break(line: &str) -> bool {
    line.len() >= 3
        && ['-', '*', '_', '='].iter().any(|mark| line.chars().all(|c| c == *mark || c == ' '))
}

impl Reader {
    fn line(&mut self, number: usize, raw: &str, next: &str) {
        let line = raw.trim().trim_start_matches("> ");
        let indent = raw.len() - raw.trim_start().len() + usize::from(raw.starts_with('\t')) * 3;
        if line.starts_with('|')
            || (line.contains('|') && (!self.cells.is_empty() || grid::is_rule(next)))
        {
            if !grid::is_rule(line) {
                self.cells((number, grid::split_pipes(line)));
            }
            return;
        }
        self.end_grid();
        let blank = line.is_empty() || line == ">";
        if blank {
        } else if is_break(line) {
            self.open = Open::Nothing;
        } else if let Some((level, text)) = heading(line) {
            self.start_section(number, level, text);
        } else if let Some(row) = range::row(line).filter(|row| self.takes(row, indent)) {
            self.row(number, row, indent);
        } else if let Some(text) = bullet(line) {
            self.bullet(number, text, indent);
        } else if let Some(text) = self.wrapped(indent) {
            // A word split over two lines keeps its hyphen, since it may be the word's own.
            let end = text.len();
            let split =
                text.strip_suffix('-').is_some_and(|word| word.ends_with(char::is_alphabetic));
            if split && line.starts_with(char::is_lowercase) {
                text.push_str(line);
            } else {
                append(text, line);
            }
            self.section.wraps.push(end);
        } else if is_break(next) && next.starts_with(['=', '-']) {
            self.start_section(number, if next.starts_with('=') { 1 } else { 2 }, line);
        } else {
            self.section.blocks.push(Block::Paragraph(Line { text: line.to_owned(), number }));
            self.open = Open::Paragraph;
        }
        self.after_blank = blank;
    }

    /// The text that a wrapped line continues.
    fn wrapped(&mut self, indent: usize) -> Option<&mut String> {
        if self.after_blank && (indent < 2 || self.open == Open::Paragraph) {
            return None;
        }
        match (self.open, self.section.blocks.last_mut()) {
            (Open::Row, _) => self.rows.last_mut().map(|(_, row)| &mut row.text),
            (Open::Paragraph, Some(Block::Paragraph(line))) => Some(&mut line.text),
            (Open::Bullet, Some(Block::List(lines))) => lines.last_mut().map(|line| &mut line.text),
            _ => None,
        }
    }

    /// Whether a numbered line is a row, rather than a wrapped line that starts with a number.
    fn takes(&mut self, row: &Row, indent: usize) -> bool {
        match self.open {
            Open::Row => indent < self.indent + 3,
            _ if row.from <= 3 || row.from == 11 => true,
            _ => self.wrapped(indent).is_none_or(|text| text.ends_with(['.', ':'])),
        }
    }

    fn row(&mut self, number: usize, row: Row, indent: usize) {
        if let (Some((_, first)), Some((_, last))) = (self.rows.first(), self.rows.last()) {
            let restarts = row.from == first.from && row.from < last.from;
            if restarts || (self.open != Open::Row && row.from <= last.to) {
                self.end_rows();
            }
        }
        if self.rows.is_empty() {
            self.section.blocks.push(Block::Table(self.document.tables.len()));
        }
        self.rows.push((number, row));
        (self.open, self.indent) = (Open::Row, indent);
    }

    fn bullet(&mut self, number: usize, text: &str, indent: usize) {
        if self.open == Open::Row
            && indent >= self.indent + 2
            && let Some((_, row)) = self.rows.last_mut()
        {
            if row.text.ends_with(char::is_alphanumeric) {
                row.text.push(';');
            }
            return append(&mut row.text, text);
        }
        let line = Line { text: text.to_owned(), number };
        match self.section.blocks.last_mut() {
            _ if text.is_empty() => return,
            Some(Block::List(lines)) if self.open == Open::Bullet => lines.push(line),
            _ => self.section.blocks.push(Block::List(vec![line])),
        }
        self.open = Open::Bullet;
    }

    fn cells(&mut self, mut row: Cells) {
        let first = plain(grid::cell(&row, 0));
        let blank = |row: &Cells| row.1.iter().all(String::is_empty);
        // Some authors leave the header blank, and put the real one in the first row.
        let real_header = matches!(self.cells.as_slice(), [header] if blank(header))
            && (grid::cell(&row, 0).starts_with("**") || grid::names_rolls(&first));
        let names_dice = die::normal(&first).is_some();
        if range::whole(&first).is_none() && (self.cells.is_empty() || real_header || names_dice) {
            row.1.iter_mut().for_each(|cell| *cell = plain(cell));
            // A second header with its own dice starts a second table.
            let after_rows =
                self.cells.last().is_some_and(|last| range::whole(grid::cell(last, 0)).is_some());
            if real_header {
                self.cells.clear();
            } else if after_rows && self.cells.first().is_some_and(|header| header.1 != row.1) {
                self.end_grid();
            }
        }
        if self.cells.is_empty() || !blank(&row) {
            self.cells.push(row);
        }
    }

    fn end_rows(&mut self) {
        let mut rows = take(&mut self.rows);
        // Markdown lets every item of a list be numbered 1.
        if rows.iter().all(|(_, row)| (row.from, row.to) == (1, 1)) {
            for (total, (_, row)) in (1..).zip(&mut rows) {
                (row.from, row.to) = (total, total);
            }
        }
        if !rows.is_empty() {
            self.document.tables.push(Table::numbered(
                &self.section.title,
                &self.section.dice,
                rows,
            ));
        }
    }

    fn end_grid(&mut self) {
        if self.cells.is_empty() {
            return;
        }
        self.end_rows();
        self.open = Open::Nothing;
        let cells = take(&mut self.cells);
        let Section { title, dice, blocks, .. } = &mut self.section;
        let rolled = Grid::numbered(&cells)
            .filter(|grid| !dice.is_empty() || grid::names_rolls(grid.header(0)));
        let tables = rolled.map(|grid| grid.tables(title, dice)).unwrap_or_default();
        if tables.is_empty() {
            blocks.push(Block::Grid(cells.into_iter().map(|(_, row)| row).collect()));
        }
        for table in tables {
            blocks.push(Block::Table(self.document.tables.len()));
            self.document.tables.push(table);
        }
    }

    fn end_section(&mut self) {
        self.end_grid();
        self.end_rows();
        self.document.sections.push(take(&mut self.section));
    }

    fn start_section(&mut self, line: usize, level: u8, heading: &str) {
        let heading = plain(heading);
        let marked = ORIGINS.iter().find_map(|(mark, origin)| {
            let (title, end) = heading.split_at_checked(heading.len().checked_sub(mark.len())?)?;
            end.eq_ignore_ascii_case(mark).then_some((title, *origin))
        });
        let (title, dice) = die::split_heading(marked.map_or(&heading, |(title, _)| title));
        let is_title = level == 1 && self.document.title.is_empty();
        if is_title {
            self.document.title = title.to_owned();
        }
        self.end_rows();
        self.open = Open::Nothing;
        if !is_title || !self.document.sections.is_empty() {
            self.end_section();
        }
        let sections = &self.document.sections;
        let mut parent = sections.len().checked_sub(1);
        while let Some(above) =
            parent.and_then(|index| sections.get(index)).filter(|above| above.level >= level)
        {
            parent = above.parent;
        }
        let inherited = parent
            .and_then(|index| sections.get(index))
            .map_or(Origin::Source, |above| above.origin);
        let origin = marked.map_or(inherited, |(_, origin)| origin);
        let blocks = take(&mut self.section.blocks);
        self.section = Section {
            title: title.to_owned(),
            dice,
            level,
            parent,
            line,
            origin,
            blocks,
            wraps: Vec::new(),
        };
    }
}
