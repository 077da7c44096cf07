//! Tables as people really have them: pasted, saved from a spreadsheet or exported from Foundry.
//!
//! Invariant: whatever is not in a table is named in [`Import::left_out`] or a table's problems.

mod columns;
mod enrichers;
mod foundry;
mod guess;
mod lists;
mod numbered;
mod obsidian;
mod overlaps;
mod pairs;
mod sheet;
mod unfold;
mod weights;

use crate::content::among;
use std::collections::BinaryHeap;

use super::text::shortened;
use super::{
    Block, Document, MAX_BYTES, MAX_ROWS, Problem, Section, TOO_LONG, TOO_MANY_ROWS, Table,
    called_table, calls, die, fold, grid, markdown, plain, range,
};

pub use guess::{Doubt, Guess};
pub use numbered::numbered_row;
pub(super) use sheet::is_formula;

/// Column headers that say nothing of what a table is.
const VAGUE_NAMES: &str = "result|results|text|entry|outcome|effect|description";

/// What was understood of a file or a paste.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Import {
    /// The title over all the tables, if there is one.
    pub title: String,
    /// At least one. Names are distinct, and rows are without markup.
    pub tables: Vec<Table>,
    /// The prose, lists and stray cells that are in no table.
    pub left_out: Vec<Problem>,
    /// What was changed on the way in, for the user to check.
    pub notes: Vec<Problem>,
    pub guesses: Vec<Guess>,
    overruled: Vec<Doubt>,
}

/// Finds the tables in a text. `file_name` is empty for a paste.
///
/// # Errors
/// Says why, if the text is past a limit, is broken or holds no table.
pub fn import(text: &str, file_name: &str) -> Result<Import, String> {
    import_otherwise(text, file_name, &[])
}

/// Like [`import`], with these doubts settled the other way.
///
/// # Errors
/// As for [`import`].
pub fn import_otherwise(
    text: &str,
    file_name: &str,
    overruled: &[Doubt],
) -> Result<Import, String> {
    if text.len() > MAX_BYTES {
        return Err(TOO_LONG.into());
    }
    if text.contains('\0') {
        return Err(
            "This is not a text file. Save it as CSV, Markdown or plain text, in UTF-8.".into()
        );
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if text.trim_start().starts_with("{\\rtf") {
        return Err("This is rich text (RTF). Paste its words here, or save it as plain text: in TextEdit, Format, Make Plain Text.".into());
    }
    let text = &pairs::renumbered(unfenced(&text).unwrap_or(&text));
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((file_name, ""));
    let named_csv = among(extension, "csv|tsv");
    let mut import = Import { overruled: overruled.to_vec(), ..Import::default() };
    if foundry::is_json(text) {
        foundry::read(text, &mut import)?;
    } else if named_csv && let Some(lines) = sheet::one_column(text) {
        read_lines(&lines, &mut import)?;
    } else if !sheet::read(text, named_csv, &mut import)? {
        read_lines(text, &mut import)?;
    }
    if import.tables.is_empty() {
        return Err(
            "No table was found. Put one result on each line, with or without numbers.".into()
        );
    }
    if import.tables.iter().map(|table| table.rows.len()).sum::<usize>() > MAX_ROWS {
        return Err(TOO_MANY_ROWS.into());
    }
    for table in &mut import.tables {
        if table.name.is_empty()
            || (!stem.is_empty() && table.set.is_empty() && among(&table.name, VAGUE_NAMES))
        {
            table.name = if stem.is_empty() { "Table".into() } else { stem.replace('_', " ") };
        }
        if let Some(row) =
            table.rows.iter().find(|row| row.text.contains(char::REPLACEMENT_CHARACTER))
        {
            let text = format!(
                "Row {} has lost a letter. Save the file as UTF-8 (in Excel, “CSV UTF-8”), or paste its text.",
                row.label()
            );
            table.problems.push(Problem { line: table.line, text });
        }
        if let Some(row) = table.rows.iter().find(|row| row.text.is_empty()) {
            table.problems.push(Problem {
                line: table.line,
                text: format!("Row {} has no text.", row.label()),
            });
        }
    }
    for table in &import.tables {
        if let Some(dice) = die::unusable(&table.name) {
            let text = format!(
                "A table cannot keep {dice} as its dice, so it is rolled on {}. Type {dice} under “Another die” to roll that.",
                table.dice
            );
            import.notes.push(Problem { line: table.line, text });
        }
    }
    part_untitled(&mut import.tables);
    tell_apart(&mut import.tables);
    Ok(import)
}

/// What is inside, if the whole text is in a code fence as chat programs show it.
fn unfenced(text: &str) -> Option<&str> {
    let inside = text.trim().strip_prefix("```")?.strip_suffix("```")?;
    inside.get(inside.find('\n')?..)
}

impl Import {
    fn leave_out(&mut self, line: usize, what: &str, text: &str) {
        self.left_out.push(Problem { line, text: format!("{what}: {}", shortened(text, 80)) });
    }

    /// Says a thing once, at the first line that it is true of.
    fn note(&mut self, line: usize, text: &str) {
        if self.notes.iter().all(|note| note.text != text) {
            self.notes.push(Problem { line, text: text.to_owned() });
        }
    }
}

/// Reads Markdown or plain text. In a bare list, nothing shows whether the first line is its name.
fn read_lines(text: &str, import: &mut Import) -> Result<(), String> {
    let text = obsidian::rewritten(text);
    read_text(&text, import)?;
    let start = text.trim_start();
    let first = plain(start.lines().next().unwrap_or_default());
    let is_bare = matches!(import.tables.as_slice(), [table]
        if table.rows.len() > 1 && table.rows.first().is_some_and(|row| row.text == first));
    if is_bare && import.guess(Doubt::Header, false, &first) {
        import.tables.clear();
        import.left_out.clear();
        read_text(&[text.strip_suffix(start).unwrap_or_default(), "## ", start].concat(), import)?;
    }
    Ok(())
}

/// Reads Markdown or plain text, by first tidying it into the Markdown that games are written in.
fn read_text(text: &str, import: &mut Import) -> Result<(), String> {
    let mut lines = markdown::lines(text);
    for index in numbered::page_numbers(&lines) {
        if let Some(line) = lines.get_mut(index) {
            import.leave_out(index + 1, "Page number", std::mem::take(line).trim());
        }
    }
    let mut tidied = numbered::tidy(&lines);
    lists::number_titled(&mut tidied);
    let mut document = read_tidied(&tidied)?;
    let has = |document: &Document, kind: fn(&Block) -> bool| {
        document.sections.iter().flat_map(|section| &section.blocks).any(kind)
    };
    if !has(&document, |block| !matches!(block, Block::Paragraph(_))) {
        tidied = lists::tidy(&lines);
        document = read_tidied(&tidied)?;
    }
    import.title.clone_from(&document.title);
    let called: Vec<&str> = calls(text).take(500).filter_map(called_table).collect();
    for section in &document.sections {
        // Beside numbered tables, bullets are usually rules or gear, unless called or given a die.
        let wanted = document.tables.is_empty()
            || !section.dice.is_empty()
            || called.iter().any(|call| call.eq_ignore_ascii_case(&section.title));
        for block in &section.blocks {
            read_block(&document, section, block, wanted, import);
        }
    }
    for row in import.tables.iter_mut().flat_map(|table| &mut table.rows) {
        row.text = plain(&row.text);
    }
    Ok(())
}

fn read_tidied(lines: &[String]) -> Result<Document, String> {
    let document = markdown::read(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    match document.problems.first() {
        Some(refusal) if refusal.line == 0 => Err(refusal.text.clone()),
        _ => Ok(document),
    }
}

fn read_block(
    document: &Document,
    section: &Section,
    block: &Block,
    wanted: bool,
    import: &mut Import,
) {
    match block {
        Block::Table(index) => {
            if let Some(table) = document.tables.get(*index) {
                import
                    .tables
                    .push(unfold::unfolded(table, &section.dice).unwrap_or_else(|| table.clone()));
            }
        }
        Block::List(lines) if wanted => {
            let results: Vec<_> =
                lines.iter().map(|line| (line.number, line.text.as_str())).collect();
            import.tables.push(listed(&section.title, &section.dice, &results));
        }
        Block::List(lines) => {
            for line in lines {
                import.leave_out(line.number, "Bullet", &plain(&line.text));
            }
        }
        Block::Grid(rows) => {
            let cells = rows.iter().map(|row| (section.line, row.clone())).collect();
            let header = rows.first().map(|header| header.join(", ")).unwrap_or_default();
            let says_roll = |cell: &String| {
                die::normal(cell).is_some()
                    || cell.split(' ').any(|word| among(word, "roll|die|dice"))
            };
            let rolled = rows.first().is_some_and(|header| header.iter().any(says_roll))
                && rows
                    .iter()
                    .flatten()
                    .any(|cell| range::whole(cell).is_some_and(|(from, _)| from <= 2));
            let sideways = rows.iter().take(2).any(|row| columns::counts_across(row, 3));
            if wanted || rolled || sideways {
                columns::read(cells, &section.title, &section.dice, true, import);
            } else {
                import.leave_out(section.line, "Table with no die", &plain(&header));
            }
        }
        Block::Paragraph(line) => import.leave_out(line.number, "Text", &plain(&line.text)),
    }
}

/// A table of results without numbers, which says so if they do not fit the stated dice.
fn listed(name: &str, dice: &str, results: &[(usize, &str)]) -> Table {
    let mut table = Table::listed(name, dice, results);
    if !dice.is_empty() && table.dice != dice {
        let text = format!(
            "It says {dice} but has {} results, so it is rolled on {}.",
            results.len(),
            table.dice
        );
        table.problems.push(Problem { line: table.line, text });
    }
    table
}

/// Keeps apart the columns of two grids that have no titles, which would pass for one set.
fn part_untitled(tables: &mut [Table]) {
    let (mut count, mut last) = (0, None);
    for table in tables.iter_mut().filter(|table| table.set == grid::UNTITLED) {
        count += usize::from(last.is_none_or(|last| table.line > last + 1));
        last = Some(table.line);
        if count > 1 {
            table.set = format!("{} ({count})", table.set);
        }
    }
}

/// Makes names distinct: by column header or set where that helps, and then by number.
fn tell_apart(tables: &mut [Table]) {
    for by_number in [false, true] {
        let mut names = BinaryHeap::new();
        for (index, table) in tables.iter().enumerate() {
            names.push((fold(&table.name), index));
        }
        let names = names.into_sorted_vec();
        for namesakes in
            names.chunk_by(|one, other| one.0 == other.0).filter(|namesakes| namesakes.len() > 1)
        {
            for (count, (_, index)) in namesakes.iter().enumerate() {
                let Some(table) = tables.get_mut(*index) else {
                    continue;
                };
                if by_number && count > 0 {
                    table.name = format!("{} ({})", table.name, count + 1);
                } else if !by_number && !table.set.is_empty() {
                    table.name = format!("{}: {}", table.set, table.name);
                } else if !by_number
                    && !table.header.is_empty()
                    && !among(&table.header, VAGUE_NAMES)
                {
                    table.name.clone_from(&table.header);
                }
            }
        }
    }
}
