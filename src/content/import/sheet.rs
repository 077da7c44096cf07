//! CSV with any usual separator, and cells copied from a spreadsheet.

use std::mem::take;

use csv_core::{ReadFieldResult, ReaderBuilder};

use crate::content::grid::{self, Cells, Grid, cell};
use crate::content::text::{append, one_line};
use crate::content::{among, die, fold, markdown, range};

use super::columns::{self, LOWER_ENDS, is_die};
use super::{Import, weights};

/// As spreadsheets shorten them in English, German, French, Spanish, Italian, Portuguese and Dutch.
const MONTHS: [&str; 12] = [
    "jan|janv|ene|gen",
    "feb|fevr|fev",
    "mar|mrz|marz|mars|mrt",
    "apr|avr|abr",
    "may|mai|mag|mei",
    "jun|juni|juin|giu",
    "jul|juli|juil|lug",
    "aug|aout|ago",
    "sep|sept|set",
    "oct|okt|ott|out",
    "nov",
    "dec|dez|dic",
];

/// Whether a spreadsheet would run this cell. Exports guard such a cell with an apostrophe.
pub(in crate::content) fn is_formula(text: &str) -> bool {
    text.trim_start_matches('\'').starts_with(['=', '+', '-', '@'])
}

/// Reads the text if it is rows of cells, and says whether it was.
pub(super) fn read(text: &str, named_csv: bool, import: &mut Import) -> Result<bool, String> {
    if text.lines().any(|line| {
        grid::is_rule(line)
            || (line.starts_with('|') && line.ends_with('|'))
            || (line.starts_with("## ") && !line.contains('\t'))
    }) {
        return Ok(false);
    }
    let tabbed = aligned(text);
    let text = tabbed.as_deref().unwrap_or(text);
    let Some(separator) = separator(text, named_csv) else {
        return Ok(false);
    };
    let mut rows = records(text, separator)?;
    rows.retain(|row| filled(row) > 0 && !names_separator(row));
    let margin = rows
        .iter()
        .filter(|row| filled(row) > 1)
        .filter_map(|row| row.1.iter().position(|cell| !cell.is_empty()))
        .min()
        .unwrap_or(0);
    for (_, cells) in &mut rows {
        let empty = cells.iter().take(margin).take_while(|cell| cell.is_empty()).count();
        cells.drain(..empty);
    }
    let header = rows.iter().position(|row| filled(row) > 1).unwrap_or_default();
    let mut table = rows.split_off(header);
    // With no header before them, rolls along the top would pass for a first row.
    if matches!(table.as_slice(), [top, below, ..] if columns::counts_across(&top.1, 3) && !is_roll(cell(below, 0)))
    {
        columns::turn(&mut table);
    }
    weights::number(&mut table, import);
    columns::lead_with_die(&mut table, import);
    rows.append(&mut table);
    restore_dates(&mut rows, import);
    let mut block: Vec<Cells> = Vec::new();
    let mut above: Vec<Cells> = Vec::new();
    let mut first: Option<i32> = None;
    for row in rows {
        let Some((from, _)) = range::whole(cell(&row, 0)).filter(|_| row.1.len() > 1) else {
            // Text with a tab after each number may wrap; a spreadsheet fills out its rows.
            let goes_on =
                cell(&row, 0).is_empty() && row.1.iter().any(|cell| range::whole(cell).is_some());
            match block.last_mut().filter(|last| above.is_empty() && last.0 + 1 == row.0) {
                Some((_, cells))
                    if separator == b'\t'
                        && row.1.len() == 1
                        && cell(&row, 0).starts_with(char::is_lowercase)
                        && die::find(cell(&row, 0)).is_none() =>
                {
                    if let Some(text) = cells.last_mut() {
                        append(text, cell(&row, 0));
                    }
                }
                // A table printed beside a shorter one goes on alone.
                Some(_) if goes_on => block.push(row),
                _ => above.push(row),
            }
            continue;
        };
        let new_header = above.last().is_some_and(|header| {
            die::normal(cell(header, 0)).is_some()
                && !block.iter().take(9).any(|row| row.1 == header.1)
        });
        if first
            .is_some_and(|first| from == first || (!above.is_empty() && from < first) || new_header)
            && (!above.is_empty() || block.len() > 2)
        {
            read_block(take(&mut block), separator, import);
            first = None;
        }
        first = first.or(Some(from));
        block.append(&mut above);
        block.push(row);
    }
    if first.is_none() {
        block.append(&mut above);
    }
    let wraps = |row: &&Cells| cell(row, 0).is_empty() && !grid::is_footnote(&row.1.concat());
    let wrapped = above.iter().take_while(wraps).count();
    block.extend(above.drain(..wrapped));
    read_block(block, separator, import);
    for row in &above {
        import.leave_out(row.0, "Text", row.1.join(" ").trim());
    }
    Ok(true)
}

/// The lines of a CSV file that has one column, without the quotation marks that guard its commas.
pub(super) fn one_column(text: &str) -> Option<String> {
    if text.split('"').step_by(2).any(|unquoted| unquoted.contains([';', '\t', '|'])) {
        return None;
    }
    let (mut lines, mut reached) = (String::new(), 1);
    for row in records(text, b',').ok()?.iter().filter(|row| !names_separator(row)) {
        if filled(row) > 1 {
            return None;
        }
        lines += &"\n".repeat(row.0.saturating_sub(reached));
        lines += &row.1.concat();
        reached = row.0;
    }
    Some(lines)
}

/// Whether this is the `sep=,` line that Excel reads.
fn names_separator(row: &Cells) -> bool {
    row.0 == 1 && cell(row, 0).starts_with("sep=")
}

/// The text with tabs between its columns, if they are lined up with spaces under a die's header.
fn aligned(text: &str) -> Option<String> {
    let (mut tabbed, mut width) = (String::new(), 0);
    for line in text.lines() {
        let mut cells: Vec<&str> = line.split("  ").map(str::trim).collect();
        cells.retain(|cell| !cell.is_empty());
        match cells.first() {
            Some(first) if cells.len() > 2 && die::normal(first).is_some() => width = cells.len(),
            Some(first) if width > 0 && (cells.len() != width || range::whole(first).is_none()) => {
                return None;
            }
            _ => {}
        }
        tabbed += &cells.join("\t");
        tabbed.push('\n');
    }
    (width > 0).then_some(tabbed)
}

fn filled(row: &Cells) -> usize {
    row.1.iter().filter(|cell| !cell.is_empty()).count()
}

/// The separator that makes cells of the text, judged from its first lines.
fn separator(text: &str, named_csv: bool) -> Option<u8> {
    let telling = |line: &&str| line.contains(char::is_alphanumeric) && !line.starts_with("# ");
    let lines: Vec<&str> = text.lines().filter(telling).take(200).collect();
    let (mut best, mut best_score) = (None, 0);
    for separator in *b"\t;,|" {
        let mark = char::from(separator);
        let (mut numbered, mut split, mut wide) = (0, 0, 0);
        for line in &lines {
            let mut cells = line
                .split(mark)
                .map(|cell| cell.trim_matches(['"', '=', ' ']))
                .filter(|cell| !cell.is_empty());
            let rolls = cells.next().is_some_and(is_roll);
            // In `1,2 Rats` and `1,000 coins` the comma is part of the number.
            let in_number = mark == ','
                && range::leading(line).is_some_and(|(_, _, rest)| {
                    let listed = line.strip_suffix(rest).is_some_and(|rolls| rolls.contains(','));
                    rest.starts_with(",000 ") || (listed && rest.starts_with([' ', '.', ':']))
                });
            let more = if rolls && !in_number { cells.count() } else { 0 };
            numbered += usize::from(more > 0);
            wide += usize::from(more > 1);
            // A comma in a sentence has a space after it.
            let bare = line
                .trim()
                .split(mark)
                .skip(1)
                .any(|cell| named_csv || mark == '\t' || !cell.starts_with(' '));
            split += usize::from(
                bare && range::row(line.trim()).is_none()
                    && markdown::bullet(line.trim()).is_none(),
            );
        }
        let starts_numbered =
            lines.iter().filter(|line| line.starts_with(|c: char| c.is_ascii_digit())).count();
        let cells = |line: &str| line.trim().split(mark).map(str::to_owned).collect::<Vec<_>>();
        let sideways = lines.windows(2).take(9).any(|pair| matches!(pair, [top, below] if columns::counts_across(&cells(top), 3) && cells(top).len() == cells(below).len()));
        let score = if numbered * 2 >= lines.len()
            || sideways
            || (numbered > 0 && named_csv)
            || (mark == '\t' && wide > 1)
        {
            numbered * 1000
        } else if split > 1
            && split * 4 >= lines.len() * 3
            && (starts_numbered * 2 < lines.len() || (named_csv && mark == '\t'))
        {
            split
        } else {
            0
        };
        if score > best_score {
            (best, best_score) = (Some(separator), score);
        }
    }
    best
}

/// Splits the text into rows of cells, each with its line.
fn records(text: &str, separator: u8) -> Result<Vec<Cells>, String> {
    let mut reader = ReaderBuilder::new().delimiter(separator).build();

    let (mut input, mut output) = (text.as_bytes(), vec![0; text.len() + 1]);
    let (mut rows, mut cells, mut start, mut line) = (Vec::new(), Vec::<String>::new(), 1, 1);
    let mut begun = input;
    let (mut length, mut header_width) = (0, 0);
    loop {
        let (result, read, written) =
            reader.read_field(input, output.get_mut(length..).unwrap_or_default());
        input = input.get(read..).unwrap_or_default();
        length += written;
        let record_end = match result {
            ReadFieldResult::InputEmpty => continue,
            ReadFieldResult::Field { record_end } => record_end,
            ReadFieldResult::OutputFull | ReadFieldResult::End => return Ok(rows),
        };
        let raw =
            String::from_utf8_lossy(begun.get(..begun.len() - input.len()).unwrap_or_default());
        let typed = raw.trim_start_matches('\n');
        if cells.is_empty() {
            start = line + raw.len() - typed.len();
        }
        line += raw.matches('\n').count();
        let typed = typed.strip_suffix([char::from(separator), '\n']).unwrap_or(typed);
        let parsed = String::from_utf8_lossy(output.get(..take(&mut length)).unwrap_or_default());
        // `"Run!" she cries` only starts with a quotation.
        let stray_quote = typed.starts_with('"') && !typed.trim_end().ends_with('"');
        if stray_quote && typed.trim_end().contains('\n') {
            return Err(format!(
                "A quotation mark on line {start} is never closed. Close it or remove it."
            ));
        }
        cells.push(if stray_quote { typed } else { &parsed }.to_owned());
        begun = input;
        if record_end {
            let row = (start, clean(take(&mut cells), separator, header_width));
            if filled(&row) > 1 && range::whole(cell(&row, 0)).is_none() {
                header_width = row.1.len();
            }
            rows.push(row);
        }
    }
}

/// Trims cells and takes off their guards. A sentence's own comma is put back where it was typed.
fn clean(mut cells: Vec<String>, separator: u8, header_width: usize) -> Vec<String> {
    if let [rolls, text, rest @ ..] = cells.as_slice()
        && cells.len() > header_width
        && b",;".contains(&separator)
        && range::whole(rolls).is_some()
        && (!text.starts_with(' ') || text.starts_with(" \""))
        && !rest.is_empty()
        && rest.iter().all(|cell| cell.starts_with(' ') && !cell.starts_with(" \""))
    {
        let text = cells.split_off(1).join(if separator == b',' { "," } else { ";" });
        cells.push(text);
    }
    for cell in &mut cells {
        let quoted = cell.strip_prefix(" \"").or(cell
            .strip_prefix("=\"")
            .filter(|inside| range::whole(inside.trim_end_matches('"')).is_some()));
        let text = quoted.and_then(|inside| inside.strip_suffix('"')).unwrap_or(cell);
        *cell = one_line(text.strip_prefix('\'').filter(|text| is_formula(text)).unwrap_or(text));
    }
    cells
}

pub(super) fn is_roll(cell: &str) -> bool {
    range::whole(cell).is_some() || date_range(cell).is_some()
}

/// The range that a spreadsheet took for a date: `1-3` becomes `3-Jan`, `01. Mrz` or `1/3/2026`.
fn date_range(text: &str) -> Option<(i32, i32)> {
    let part = |part: &str| {
        let month = (1..).zip(MONTHS).find(|(_, names)| among(&fold(part), names));
        month.map(|(month, _)| month).or(part.parse().ok())
    };
    let mut parts = text.trim_end_matches('.').split(['-', '/', '.']).map(str::trim).map(part);
    let (one, other) = match (parts.next()??, parts.next()??, parts.next()) {
        (1900.., one, Some(Some(other))) | (one, other, Some(Some(_))) => (one, other),
        (one, other, None) if text.contains(char::is_alphabetic) => (one, other),
        _ => return None,
    };
    (one.max(other) <= 100).then_some((one.min(other), one.max(other)))
}

fn restore_dates(rows: &mut [Cells], import: &mut Import) {
    for (line, cells) in rows {
        if let Some(first) = cells.first_mut()
            && let Some((from, to)) = date_range(first)
        {
            import.note(
                *line,
                "The spreadsheet made dates of some rolls. They are read as ranges again.",
            );
            *first = format!("{from}-{to}");
        }
    }
}

/// Reads one table's rows, with any titles and header above them.
fn read_block(mut rows: Vec<Cells>, separator: u8, import: &mut Import) {
    let numbered =
        rows.iter().position(|row| range::whole(cell(row, 0)).is_some() && row.1.len() > 1);
    let body = rows.get(numbered.unwrap_or_default()..).unwrap_or_default();
    let numbered = numbered.filter(|_| Grid { headers: Vec::new(), body }.holds_rolls(0));
    let start = match numbered {
        Some(first) => {
            let header = first.checked_sub(1).and_then(|above| rows.get(above));
            let headed = header.is_some_and(|row| filled(row) > 1 || cell(row, 0).is_empty());
            // A row of units, or one whose roll is mistyped, may stand below the header.
            let named = rows.iter().take(first).rposition(|row| {
                let name = cell(row, 0);
                filled(row) > 1
                    && (is_die(name) || die::find(name).is_some() || among(name, LOWER_ENDS))
            });
            // So may rows that only a second column of rolls reaches.
            let unrolled = |named: &usize| {
                rows.iter().take(first).skip(named + 1).all(|row| cell(row, 0).is_empty())
            };
            named
                .filter(|named| named + 2 == first || unrolled(named))
                .unwrap_or(first - usize::from(headed))
        }
        None => rows.iter().position(|row| filled(row) > 1).unwrap_or_default(),
    };
    let mut body = rows.split_off(start);
    let titles: Vec<(usize, String)> =
        rows.iter().map(|row| (row.0, one_line(row.1.join(" ").trim_start_matches('#')))).collect();
    let with_die = titles.iter().rposition(|(_, title)| !die::split_heading(title).1.is_empty());
    let chosen = with_die.unwrap_or(if import.tables.is_empty() {
        0
    } else {
        titles.len().saturating_sub(1)
    });
    for (index, (line, text)) in titles.iter().enumerate().filter(|(index, _)| *index != chosen) {
        if index == 0 && import.tables.is_empty() {
            import.title.clone_from(text);
        } else {
            import.leave_out(*line, "Text", text);
        }
    }
    // Cells past the header's last are commas that were never quoted.
    let width = body
        .first()
        .filter(|header| range::whole(cell(header, 0)).is_none())
        .map_or(usize::MAX, |header| header.1.len());
    for (_, cells) in
        body.iter_mut().filter(|row| separator == b',' && row.1.len() > width && width > 1)
    {
        let text = cells.split_off(width - 1).join(", ");
        cells.push(text.trim_end_matches([',', ' ']).to_owned());
    }
    let (title, dice) = die::split_heading(titles.get(chosen).map_or("", |(_, title)| title));
    let joined = |row: &&Cells| cell(row, 0).is_empty() && !row.1.iter().any(|cell| is_roll(cell));
    let rolled = body.iter().skip_while(|row| !is_roll(cell(row, 0)));
    if let Some((line, _)) = rolled.filter(|_| numbered.is_some()).find(joined) {
        import.note(*line, "A row with no roll is joined to the row above it.");
    }
    columns::read(body, title, &dice, false, import);
}
