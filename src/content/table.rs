//! A table that is rolled on, and the check that each roll lands on exactly one row.

use std::collections::BinaryHeap;

use super::die::{self, Span};
use super::text::shortened;
use super::{Problem, same_name};

/// The most characters that a table's name keeps.
pub(super) const MAX_NAME: usize = 200;

/// One result, and the totals that give it.
#[derive(Clone, Debug, PartialEq)]
pub struct Row {
    pub from: i32,
    pub to: i32,
    /// Keeps `[[calls]]` as written.
    pub text: String,
}

/// A table that is rolled on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Table {
    pub name: String,
    /// As in `d20`, `2d6` or `d66`.
    pub dice: String,
    pub rows: Vec<Row>,
    /// Gaps and overlaps.
    pub problems: Vec<Problem>,
    /// The name shared by columns that came in together; empty for a table on its own.
    pub set: String,
    /// Its column's header, if it had one.
    pub header: String,
    /// The line that it starts on.
    pub line: usize,
}

/// Rows as they were read, each with its line.
pub(super) type Draft = Vec<(usize, Row)>;

impl Row {
    /// The upper end of a row such as `12+`. Its negative is the lower end of `2 or less`.
    pub const OPEN: i32 = 1_000_000;

    /// The row's numbers as they are written: `4`, `1-3`, `12+` or `2 or less`.
    pub fn label(&self) -> String {
        label(self.from, self.to)
    }

    /// Whether it says only to roll again.
    pub fn is_reroll(&self) -> bool {
        self.text.trim_end_matches('.').eq_ignore_ascii_case("reroll")
    }
}

fn label(from: i32, to: i32) -> String {
    match (from, to) {
        _ if from == to => from.to_string(),
        (_, Row::OPEN) => format!("{from}+"),
        _ if from == -Row::OPEN => format!("{to} or less"),
        _ if from < 0 => format!("{from} to {to}"),
        _ => format!("{from}-{to}"),
    }
}

impl Table {
    /// Whether it is one of the columns that came in together under this name.
    pub fn is_column_of(&self, name: &str) -> bool {
        !self.set.is_empty() && same_name(&self.set, name)
    }

    /// The first row that covers this total.
    pub fn row(&self, total: i64) -> Option<&Row> {
        self.rows.iter().find(|row| (row.from.into()..=row.to.into()).contains(&total))
    }

    /// The row for a modified total: one past either end of the table gives that end's row.
    pub fn nearest(&self, total: i64) -> Option<&Row> {
        if let Some(row) = self.row(total) {
            return Some(row);
        }
        let low = self.rows.iter().map(|row| row.from).min()?;
        let high = self.rows.iter().map(|row| row.to).max()?;
        self.row(total.max(low.into()).min(high.into()))
    }

    /// The totals that its dice give. A d66 whose rows start at 1 is one die of 66 sides.
    pub(super) fn span(&self) -> Option<Span> {
        let span = Span::of(&self.dice)?;
        let one_die = span.digit.is_some() && self.rows.iter().any(|row| row.from == 1);
        Some(if one_die { Span { low: 1, digit: None, ..span } } else { span })
    }

    /// The lowest and highest totals that its dice give.
    pub fn bounds(&self) -> (i32, i32) {
        self.span().map_or((1, 1), |span| (span.low, span.high))
    }

    /// What to roll, in dice notation. This is `dice`, but for those that notation has no word for.
    pub fn expression(&self) -> &str {
        match (self.dice.as_str(), self.span().and_then(|span| span.digit)) {
            ("d66", None) => "d33*2-d2+1",
            ("d44", Some(_)) => "d4*10+d4",
            ("d88", Some(_)) => "d8*10+d8",
            ("d666", Some(_)) => "d6*100+d6*10+d6",
            (dice, _) => dice,
        }
    }

    /// Builds a table from numbered rows. `dice` may be empty, and is then worked out.
    pub(super) fn numbered(name: &str, dice: &str, draft: Draft) -> Table {
        let (lines, mut rows): (Vec<usize>, Vec<Row>) = draft.into_iter().unzip();
        if let [.., before, last] = rows.as_mut_slice()
            && (last.from, last.to) == (0, 0)
            && before.to > 1
        {
            // A closing 0 or 00 is the die's highest face.
            last.from = [10, 100].into_iter().find(|face| before.to < *face).unwrap_or(1000);
            last.to = last.from;
        }
        let line = lines.first().copied().unwrap_or_default();
        let mut table = Table {
            name: shortened(name, MAX_NAME),
            dice: die::work_out(dice, &rows),
            rows,
            line,
            ..Table::default()
        };
        table.check(&lines);
        table
    }

    /// Builds a table from results without numbers, on the stated dice if it has a total for each.
    pub(super) fn listed(name: &str, dice: &str, results: &[(usize, &str)]) -> Table {
        let fitting = Span::of(dice).filter(|span| {
            span.within(span.low, span.high).take(results.len() + 1).count() == results.len()
        });
        let span = fitting.unwrap_or(Span { low: 1, high: Row::OPEN, digit: None });
        let mut draft = Draft::new();
        for (total, (line, text)) in span.within(span.low, span.high).zip(results) {
            draft.push((*line, Row { from: total, to: total, text: (*text).to_owned() }));
        }
        Table::numbered(name, fitting.map_or("", |_| dice), draft)
    }

    /// Names each gap, each overlap and any rows that the dice cannot reach.
    pub(super) fn check(&mut self, lines: &[usize]) {
        let Some(span) = self.span() else {
            return;
        };
        // A heap sorts in far less code than the slice's own sort.
        let mut ranges = BinaryHeap::new();
        for (index, row) in self.rows.iter().enumerate() {
            ranges.push((row.from, row.to, lines.get(index).copied().unwrap_or(self.line)));
        }
        let ranges = ranges.into_sorted_vec();
        let mut report = |line, what: &str, from, to| {
            let mut totals = span.within(from, to);
            if let Some(first) = totals.next() {
                let text = format!("{what} {}.", label(first, totals.next_back().unwrap_or(first)));
                self.problems.push(Problem { line, text });
            }
        };
        let (mut covered, mut last_line) = (-Row::OPEN - 1, self.line);
        for &(from, to, line) in &ranges {
            report(line, "No row covers", covered + 1, from - 1);
            report(line, "More than one row covers", from, to.min(covered));
            (covered, last_line) = (covered.max(to), line);
        }
        report(last_line, "No row covers", covered + 1, span.high);
        // An open end shows that the table is meant for a modified roll.
        let modified = ranges.iter().any(|&(from, to, _)| from == -Row::OPEN || to == Row::OPEN);
        let beyond = |&&(from, to, _): &&(i32, i32, usize)| span.within(from, to).next().is_none();
        if let Some(&(from, to, line)) = ranges.iter().find(beyond).filter(|_| !modified) {
            let text = format!(
                "Row {} cannot come up on {} without a modifier.",
                label(from, to),
                self.dice
            );
            self.problems.push(Problem { line, text });
        }
    }
}
