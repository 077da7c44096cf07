//! Tidies loosely numbered text into Markdown, line for line, so that line numbers stay true.
//!
//! The hard part is telling `12 Rats`, a row, from `12 of them wept`, a wrapped line.

use crate::content::range::{self, DASHES, narrow};
use crate::content::{Row, among, die, grid, markdown, plain};

use super::VAGUE_NAMES;

/// The longest line that is taken for a title.
pub(super) const TITLE_LENGTH: usize = 80;

/// A line that starts with a number, and so may be a row.
#[derive(Clone, Copy)]
struct Numbered<'a> {
    index: usize,
    indent: usize,
    from: i32,
    to: i32,
    text: &'a str,
    /// What stands between the number and the text: a space if nothing else.
    mark: char,
    /// Whether its table has counted upwards so far.
    rising: bool,
    /// The line without its bullet.
    line: &'a str,
}

impl<'a> Numbered<'a> {
    fn read(index: usize, raw: &'a str) -> Option<Self> {
        let line = raw.trim().trim_start_matches("> ");
        let line = markdown::bullet(line).unwrap_or(line);
        let (from, to, rest) =
            range::leading(line.trim_start_matches(['*', '_', '(', '（', '[', '#']))?;
        let bold = line.starts_with(['*', '_']);
        // Markdown editors write `1\.`, and chat programs draw a key round the digit.
        let rest = rest.trim_start_matches(|c| {
            "%\\\u{fe0f}\u{20e3}".contains(c) || (bold && "*_".contains(c))
        });
        let is_mark = |c: &char| {
            ".):]=,\t".contains(narrow(*c))
                || (DASHES.contains(c)
                    && (rest.starts_with(' ')
                        || rest.chars().nth(1).is_some_and(|c| c == ' ' || c.is_uppercase())))
        };
        let spaced = rest.trim_start_matches(' ');
        let (mark, text) = match spaced.chars().next().filter(is_mark) {
            Some(mark) => (mark, spaced.get(mark.len_utf8()..)?),
            None if rest.is_empty() || rest.starts_with(char::is_whitespace) => (' ', rest),
            None => return None,
        };
        // Not `1.5 miles`, `1,000 coins` or `12:30`.
        if ".,:".contains(mark) && text.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let text = text.strip_prefix(')').unwrap_or(text);
        let text =
            if bold && !text.starts_with(' ') { text.trim_start_matches(['*', '_']) } else { text };
        let indent = raw.len() - raw.trim_start().len() + usize::from(raw.starts_with('\t')) * 3;
        Some(Numbered {
            index,
            indent,
            from,
            to,
            text: text.trim(),
            mark: narrow(mark),
            rising: false,
            line,
        })
    }

    /// Whether this is the number to expect after `last`, counting up, down or by a d66's digits.
    fn follows(&self, last: &Numbered) -> bool {
        let next_ten = last.to > 10
            && [4, 6, 8].contains(&(last.to % 10))
            && self.from == last.to / 10 * 10 + 11;
        let counts_down =
            !last.rising && self.to + 1 == last.from && self.to > 0 && self.is_capital();
        let closing_zero = self.to == 0 && last.to % 10 == 9;
        self.from == last.to + 1
            || counts_down
            || (last.to % 100 == 66 && self.from == last.to + 45)
            || next_ten
            || closing_zero
    }

    fn is_capital(&self) -> bool {
        !self.text.starts_with(char::is_lowercase)
    }

    /// Whether it is written as only a row would be.
    fn is_marked(&self) -> bool {
        ".):]\t".contains(self.mark) && !self.text.is_empty()
    }

    /// Reads `1 - 3 goblins` as row 1, where the rows around it show that it is.
    fn settle_dash(&mut self, last: Option<&Numbered>, next: Option<&Numbered>) {
        let single = last.is_some_and(|last| DASHES.contains(&last.mark))
            || next.is_some_and(|next| next.from == self.from + 1);
        if let Some((from, rest)) = range::number(self.line).filter(|_| single && self.mark == ' ')
            && let Some(text) = rest.strip_prefix(' ').and_then(|rest| rest.strip_prefix(DASHES))
        {
            (self.to, self.mark, self.text) = (from, '-', text.trim());
        }
    }

    /// Whether it is the next row of the table whose last row is `last`.
    fn continues(&self, last: &Numbered, ahead: &[Numbered]) -> bool {
        let next = ahead.first();
        if self.follows(last) {
            return self.mark != ' '
                || self.is_capital()
                || next.is_none_or(|next| next.from != self.from);
        }
        if self.is_marked() {
            return self.from > last.from
                || next.is_none_or(|next| !next.follows(self))
                || self.from > 3;
        }
        let repeats = (last.from..=last.to).contains(&self.from)
            && self.is_capital()
            && !self.text.is_empty();
        let interrupts = ahead.iter().take(3).any(|later| later.from == last.to + 1);
        let alike = self.is_capital() == last.is_capital()
            && self.mark == last.mark
            && self.text.is_empty() == last.text.is_empty();
        let in_step = next.is_some_and(|next| next.follows(self));
        let near = self.index - last.index <= 6 && self.from - last.to <= 100;
        let shuffled = self.from < self.to && self.from > 3 && self.is_capital();
        near && (self.from >= last.from || shuffled)
            && (repeats || shuffled || (!interrupts && (alike || in_step || self.from != self.to)))
    }

    /// Whether it is the first row of a table.
    fn starts(&self, ahead: &[Numbered]) -> bool {
        let Some(next) = ahead.first().filter(|next| next.index - self.index < 30) else {
            return self.is_marked() && (self.from <= 1 || self.mark == '.');
        };
        let ranged = self.from != self.to || self.mark != ' ';
        let second = ahead.iter().take(3).any(|later| later.follows(self));
        let third = ahead.iter().skip(1).take(2).any(|third| third.follows(next));
        let rises =
            next.from > self.from && (self.is_capital() || ranged) && next.index - self.index <= 4;
        self.is_marked()
            || (self.from <= 1 && (second || rises))
            || (next.follows(self) && (third || ranged))
    }
}

/// A line's first and last numbers, its text, and whether it is written as only a row would be.
pub fn numbered_row(line: &str) -> Option<(i32, i32, &str, bool)> {
    Numbered::read(0, line).map(|row| (row.from, row.to, row.text, row.is_marked()))
}

/// Whether a line is Markdown that ends any list: a heading or part of a pipe table.
fn is_structure(line: &str) -> bool {
    markdown::heading(line.trim()).is_some()
        || line.trim_start().starts_with('|')
        || grid::is_rule(line)
}

/// The lines that hold only a number, out of step with rows that have their text beside them.
pub(super) fn page_numbers(lines: &[&str]) -> Vec<usize> {
    let numbered = lines.iter().enumerate().filter_map(|(index, line)| Numbered::read(index, line));
    let numbered: Vec<Numbered> = numbered.collect();
    let mut pages = Vec::new();
    for (place, line) in numbered.iter().enumerate() {
        let row = |place: usize| numbered.get(place).filter(|row| !row.text.is_empty());
        let Some(last) = row(place.wrapping_sub(1)) else { continue };
        let stray = match numbered.get(place + 1) {
            Some(_) => row(place + 1).is_some_and(|next| next.follows(last)),
            None => {
                !line.follows(last)
                    && row(place.wrapping_sub(2)).is_some_and(|before| last.follows(before))
            }
        };
        // `Gold pieces:` goes on to its number.
        let above = lines.get(line.index.wrapping_sub(1)).map_or("", |above| above.trim_end());
        let open = above.ends_with([':', ',', '+', '×'])
            || among(above.rsplit(' ').next().unwrap_or(above), "of|to|by|for|worth|at|and|or");
        if stray && !open && line.line.bytes().all(|byte| byte.is_ascii_digit()) {
            pages.push(line.index);
        }
    }
    pages
}

pub(super) fn tidy(lines: &[&str]) -> Vec<String> {
    let mut tidied: Vec<String> = lines.iter().map(|line| (*line).to_owned()).collect();
    let mut start = 0;
    for part in lines.split_inclusive(|line| is_structure(line)) {
        let mut numbered = Vec::new();
        for (index, line) in (start..).zip(part) {
            // A pipe table may have no outer pipes.
            numbered.extend(
                Numbered::read(index, line)
                    .filter(|row| !row.text.starts_with('|') && !is_structure(line)),
            );
        }
        tidy_part(&numbered, &mut tidied);
        start += part.len();
    }
    if !lines.iter().any(|line| markdown::heading(line.trim()).is_some()) {
        // Lists and pipe tables in plain text have titles too.
        let listed = |line: &str| line.starts_with('|') || markdown::bullet(line).is_some();
        for (index, line) in lines.iter().enumerate() {
            if tidied.get(index).is_some_and(|kept| kept == line && listed(line)) {
                entitle(&mut tidied, index, false);
            }
        }
    }
    tidied
}

/// Tidies the numbered lines that stand between two headings.
fn tidy_part(numbered: &[Numbered], tidied: &mut [String]) {
    let mut last: Option<Numbered> = None;
    for (position, line) in numbered.iter().enumerate() {
        let (mut line, ahead) = (*line, numbered.get(position + 1..).unwrap_or_default());
        line.settle_dash(last.as_ref(), ahead.first());
        let nested = |last: &Numbered| {
            line.indent >= last.indent + 3
                || (line.indent == last.indent + 2 && line.from <= last.from)
        };
        match last {
            Some(last) if nested(&last) => {
                indent(tidied, last.index + 1, line.index + 1);
                continue;
            }
            Some(last) if line.continues(&last, ahead) => {
                if line.to == 0 && last.to % 10 == 9 {
                    (line.from, line.to) = (last.to + 1, last.to + 1);
                }
                line.rising = last.rising || line.from > last.from;
                indent(tidied, last.index + 1, line.index);
            }
            Some(last) if line.from > 3 && line.from > last.from && !line.is_marked() => continue,
            _ if line.starts(ahead) => {
                finish(last, tidied);
                entitle(tidied, line.index, last.is_none());
            }
            _ => continue,
        }
        if let Some(kept) = tidied.get_mut(line.index) {
            let label = Row { from: line.from, to: line.to, text: String::new() }.label();
            *kept = format!("{label}. {}", line.text);
        }
        last = Some(line);
    }
    finish(last, tidied);
}

/// Gives a table's last row the text below it, if its number stood on a line of its own.
fn finish(last: Option<Numbered>, tidied: &mut [String]) {
    if let Some(last) = last.filter(|last| last.text.is_empty())
        && let Some(index) = (last.index + 1..tidied.len())
            .find(|index| tidied.get(*index).is_some_and(|line| !line.trim().is_empty()))
    {
        indent(tidied, index, index + 1);
    }
}

/// Makes these lines part of the row above them.
fn indent(tidied: &mut [String], from: usize, to: usize) {
    for line in tidied.get_mut(from..to).unwrap_or_default().iter_mut().rev() {
        if line.starts_with(WRAPPED) {
            break;
        }
        if !is_structure(line) {
            *line = format!("{WRAPPED}{}", line.trim());
        }
    }
}

/// An indent that Markdown reads as a wrapped line, and that people do not type.
const WRAPPED: &str = "   \u{2003}";

/// Turns the line above a table into its heading, if it reads like one.
fn entitle(tidied: &mut [String], first_row: usize, first_in_section: bool) {
    let above = tidied.get_mut(first_row.saturating_sub(8)..first_row).unwrap_or_default();
    let mut above = above.iter_mut().rev().filter(|line| !line.trim().is_empty());
    let Some(nearest) = above.next() else { return };
    let second = above.next();
    let is_text = |line: &str| {
        let taken = line.starts_with(' ')
            || is_structure(line)
            || markdown::is_break(line)
            || markdown::bullet(line).is_some();
        !taken && range::row(line).is_none()
    };
    if let Some((_, text)) = markdown::heading(nearest) {
        // A common export puts a description, marked `###`, under a title that starts with its die.
        if let Some(title) = second.filter(|title| {
            title.split(' ').next().and_then(die::normal).is_some() && title.len() <= TITLE_LENGTH
        }) {
            (*title, *nearest) = (format!("## {title}"), text.to_owned());
        }
        return;
    }
    let caption = plain(nearest);
    if !is_text(nearest.trim_start_matches(' '))
        || nearest.starts_with(WRAPPED)
        || caption.len() > TITLE_LENGTH * 2
    {
        return;
    }
    let (name, stated) = die::split_heading(&caption);
    let dice = if stated.is_empty() {
        die::find(&caption)
            .filter(|_| caption.len() < 30 || caption.contains("oll "))
            .unwrap_or_default()
    } else {
        stated
    };
    let suffix = if dice.is_empty() { String::new() } else { format!(" ({dice})") };
    // `d6 Result` and `Roll 2d6:` give the die, and leave the name to the line above.
    let vague = name.split(' ').all(|word| among(word, VAGUE_NAMES) || grid::names_rolls(word));
    let sentence = name.ends_with('.') && !name.ends_with("..");
    match second {
        Some(heading) if first_in_section && markdown::heading(heading).is_some() => {
            if die::find(heading).is_none() && !heading.ends_with(')') {
                heading.push_str(&suffix);
            }
            if vague {
                nearest.clear();
            }
        }
        Some(title)
            if (vague || (sentence && first_in_section))
                && is_text(title)
                && title.len() <= TITLE_LENGTH
                && !title.ends_with('.') =>
        {
            let own = die::find(title).is_some();
            *title = format!(
                "## {}{}",
                title.trim().trim_end_matches(':'),
                if own { "" } else { &suffix }
            );
            if vague {
                nearest.clear();
            }
        }
        _ if !dice.is_empty()
            || (caption.len() <= TITLE_LENGTH
                && !sentence
                && (first_in_section || !name.starts_with(char::is_lowercase))) =>
        {
            let name = if die::normal(name).is_some() { "" } else { name.trim_end_matches(':') };
            *nearest = format!("## {name}{suffix}");
        }
        _ => {}
    }
}
