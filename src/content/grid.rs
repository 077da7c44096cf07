//! Rows of cells, from Markdown or a spreadsheet, read as tables: one for each result column.

use super::table::{Draft, MAX_NAME};
use super::text::{append, fold, plain, shortened};
use super::{Problem, Row, Table, among, die, range};

/// The cells of one line, and its number.
pub(super) type Cells = (usize, Vec<String>);

pub(super) const MAX_COLUMNS: usize = 100;
const ROLL_WORDS: &str = "roll|rolls|rolled|die|dice|result|range|no|nr|num|number|total|d|chance";

/// Headers over the numbers that a spreadsheet or database gives its rows.
pub(super) const INDEX_WORDS: &str = "|#|id|index|no|no.|nr|row|unnamed: 0";
/// What columns with no title over them are called.
pub(super) const UNTITLED: &str = "Columns";

/// Splits a line of a pipe table.
pub(super) fn split_pipes(line: &str) -> Vec<String> {
    let line = line.trim();
    let mut cells = Vec::new();
    let mut cell = String::new();
    let mut escaped = false;
    for letter in line.strip_prefix('|').unwrap_or(line).chars() {
        if letter == '|' && !escaped {
            cells.push(cell.trim().to_owned());
            cell.clear();
        } else {
            cell.push(letter);
        }
        escaped = letter == '\\' && !escaped;
    }
    if !cell.is_empty() {
        cells.push(cell.trim().to_owned());
    }
    cells
}

/// Whether this is the line of dashes under a pipe table's header.
pub(super) fn is_rule(line: &str) -> bool {
    line.contains('-') && line.contains(['|', '+']) && line.chars().all(|c| "-|:+ \t".contains(c))
}

pub(super) fn cell(row: &Cells, column: usize) -> &str {
    row.1.get(column).map_or("", String::as_str)
}

/// Whether a header says that its column holds the rolls.
pub(super) fn names_rolls(header: &str) -> bool {
    let folded = fold(header);
    let mut words = folded.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    die::find(header).is_some() || words.all(|word| among(word, ROLL_WORDS))
}

/// Which of the rows above the numbered ones is the header: one that names the rolls, or the last.
pub(super) fn find_header(above: &[Cells]) -> Option<usize> {
    let names = |row: &Cells| {
        cell(row, 0).contains(char::is_alphabetic)
            && names_rolls(cell(row, 0))
            && !cell(row, 1).is_empty()
    };
    above.iter().rposition(names).or(above.len().checked_sub(1))
}

/// A grid's headers, and the rows beneath them.
pub(super) struct Grid<'a> {
    pub headers: Vec<String>,
    pub body: &'a [Cells],
}

impl<'a> Grid<'a> {
    /// Finds the header, if the first column is numbered.
    pub fn numbered(rows: &'a [Cells]) -> Option<Grid<'a>> {
        let start = rows.iter().take(9).position(|row| range::whole(cell(row, 0)).is_some())?;
        let header = find_header(rows.get(..start)?);
        let headers =
            header.and_then(|index| rows.get(index)).map(|row| row.1.clone()).unwrap_or_default();
        let grid = Grid { headers, body: rows.get(header.map_or(0, |index| index + 1)..)? };
        grid.holds_rolls(0).then_some(grid)
    }

    pub fn header(&self, column: usize) -> &str {
        self.headers.get(column).map_or("", String::as_str)
    }

    pub fn holds_rolls(&self, column: usize) -> bool {
        let filled =
            || self.body.iter().map(|row| cell(row, column)).filter(|cell| !cell.is_empty());
        filled().filter_map(range::whole).count() * 2 > filled().count()
    }

    /// The width of each part, where one table is printed as halves side by side.
    fn part_width(&self, width: usize) -> usize {
        let starts =
            |column| self.body.iter().filter_map(move |row| range::whole(cell(row, column)));
        let last = starts(0).map(|(_, to)| to).max().unwrap_or_default();
        let continues = |column: &usize| {
            let header = self.header(*column);
            let first = starts(*column).next().map_or(0, |(from, _)| from);
            let follows = self.counts_across(*column)
                || first == last + 1
                || (first > last && (header.is_empty() || header == self.header(0)));
            *column + 1 < width && names_rolls(header) && follows && self.holds_rolls(*column)
        };
        (2..width.min(12)).find(continues).unwrap_or(width)
    }

    /// Whether the numbers run along each line, through this column, rather than down.
    fn counts_across(&self, column: usize) -> bool {
        let at =
            |row: usize, column| self.body.get(row).and_then(|row| range::whole(cell(row, column)));
        let same_dice = self.header(column).is_empty() || self.header(column) == self.header(0);
        matches!((at(0, 0), at(0, column), at(1, 0)), (Some(first), Some(beside), Some(below)) if same_dice && beside.0 == first.1 + 1 && below.0 > beside.1)
    }

    /// Whether a column starts a table of its own, printed beside the one before.
    fn starts_table(&self, column: usize) -> bool {
        let header = self.header(column);
        let repeats = || self.body.iter().all(|row| cell(row, column) == cell(row, 0));
        (die::normal(header).is_some() || repeats())
            && names_rolls(header)
            && self.holds_rolls(column)
    }

    /// Whether a column is headed by dice, and runs through their totals from end to end.
    fn runs_through_its_dice(&self, column: usize) -> bool {
        let Some(span) = die::find(self.header(column)).and_then(|dice| die::Span::of(&dice))
        else {
            return false;
        };
        let cells = self.body.iter().map(|row| cell(row, column)).filter(|cell| !cell.is_empty());
        let ranges = cells.map(range::whole).collect::<Option<Vec<_>>>().unwrap_or_default();
        matches!(ranges.as_slice(), [first, .., last] if first.0 <= span.low && last.1 >= span.high)
            && ranges.is_sorted_by(|one, next| one.1 < next.0)
    }

    /// Where several columns of rolls stand before the results, the tables that each of them makes.
    fn on_several_dice(&self, title: &str) -> Option<Vec<Table>> {
        let start = usize::from(among(self.header(0), INDEX_WORDS));
        let results = (1..8).find(|column| !self.runs_through_its_dice(*column))?;
        let has_dice = start == 1 || die::find(self.header(0)).is_some();
        if results < 2 || results >= self.headers.len() || !has_dice {
            return None;
        }
        let mut tables = Vec::new();
        for rolls in start..results {
            let cells = |row: &[String]| -> Vec<String> {
                row.get(rolls).into_iter().chain(row.iter().skip(results)).cloned().collect()
            };
            // A row with no roll in this column cannot come up on its dice.
            let body = self.body.iter().filter(|row| !cell(row, rolls).is_empty());
            let body: Vec<Cells> = body.map(|row| (row.0, cells(&row.1))).collect();
            let mut columns = Grid { headers: cells(&self.headers), body: &body }.columns("");
            for table in columns.iter_mut().filter(|_| results - start > 1) {
                table.name =
                    format!("{}, {}", table.name, die::split_heading(self.header(rolls)).0);
            }
            tables.append(&mut columns);
        }
        name_columns(&mut tables, title);
        Some(tables)
    }

    /// One table for each result column. A lone column takes the `title`.
    pub fn tables(&self, title: &str, dice: &str) -> Vec<Table> {
        let title = shortened(title, MAX_NAME);
        self.on_several_dice(&title).unwrap_or_else(|| {
            let mut tables = self.columns(dice);
            name_columns(&mut tables, &title);
            tables
        })
    }

    fn columns(&self, dice: &str) -> Vec<Table> {
        let width = self
            .body
            .iter()
            .filter_map(|row| row.1.iter().rposition(|cell| !cell.is_empty()))
            .max()
            .unwrap_or(0)
            + 1;
        let (too_wide, width) = (width > MAX_COLUMNS, width.min(MAX_COLUMNS));
        let part = self.part_width(width);
        let mut tables = Vec::new();
        let (mut rolls, mut size) = (0, 0);
        for column in 1..part {
            if column > rolls + 1 && column + 1 < part && self.starts_table(column) {
                rolls = column;
                continue;
            }
            let mut draft = Draft::new();
            let mut strays = Vec::new();
            let offsets: Vec<usize> = (0..width).step_by(part).collect();
            let is_rolled =
                |row: &&Cells| offsets.iter().any(|at| !cell(row, rolls + at).is_empty());
            let end = self.body.iter().rfind(is_rolled).map_or(0, |row| row.0);
            for offsets in offsets.chunks(if self.counts_across(part) { width } else { 1 }) {
                for row in self.body {
                    for offset in offsets {
                        self.read_cell(
                            row,
                            rolls + offset,
                            column + offset,
                            row.0 > end,
                            &mut draft,
                            &mut strays,
                        );
                    }
                }
            }
            size += self.body.len();
            if draft.iter().any(|(_, row)| !row.text.is_empty()) {
                let stated = die::find(self.header(rolls));
                let mut table =
                    Table::numbered(self.header(column), stated.as_deref().unwrap_or(dice), draft);
                table.problems.append(&mut strays);
                table.header.clone_from(&table.name);
                tables.push(table);
            }
            // Enough to pass the limit on rows, so the whole will be refused.
            if size > super::MAX_ROWS * 50 {
                break;
            }
        }
        if too_wide && let Some(table) = tables.last_mut() {
            table.problems.push(Problem {
                line: table.line,
                text: "Left out the columns past the limit of 100.".into(),
            });
        }
        tables
    }

    fn read_cell(
        &self,
        row: &Cells,
        rolls: usize,
        column: usize,
        at_foot: bool,
        draft: &mut Draft,
        strays: &mut Vec<Problem>,
    ) {
        let (numbers, text) = (cell(row, rolls), cell(row, column));
        match (range::whole(numbers), draft.last_mut()) {
            (Some((from, to)), _) => draft.push((row.0, Row { from, to, text: text.to_owned() })),
            _ if at_foot && is_footnote(text) => {
                let text = format!("Left out “{}”: it has no roll.", shortened(text, 60));
                strays.push(Problem { line: row.0, text });
            }
            (None, Some((_, above))) if numbers.is_empty() => append(&mut above.text, text),
            _ if numbers.is_empty() && text.is_empty() => {}
            // A long table repeats its header on each page.
            _ if plain(numbers) == self.header(rolls) && plain(text) == self.header(column) => {}
            _ => {
                let (text, numbers) = (shortened(text, 60), shortened(numbers, 60));
                let text = format!("Left out “{text}”: “{numbers}” is not a number or a range.");
                strays.push(Problem { line: row.0, text });
            }
        }
    }
}

/// Whether text under the last row is a note on the table, and not the end of that row's sentence.
pub(super) fn is_footnote(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_lowercase())
}

/// A lone column takes the title; several keep their headers and share the title as their set.
pub(super) fn name_columns(tables: &mut [Table], title: &str) {
    if let [table] = tables {
        if !title.is_empty() {
            table.name = title.to_owned();
        }
        return;
    }
    for (index, table) in tables.iter_mut().enumerate() {
        table.set = if title.is_empty() { UNTITLED } else { title }.to_owned();
        if table.name.is_empty() || range::whole(&table.name).is_some() {
            let column =
                if table.name.is_empty() { (index + 1).to_string() } else { table.name.clone() };
            table.name = format!("{} {column}", table.set);
        }
    }
}
