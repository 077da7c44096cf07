//! Rolling on tables, and the `[[calls]]` in their rows.

use super::{Context, Dice, Pause, Played, refusal, refuse};
use crate::content::reader::split_effects;
use crate::content::{Row, Table, counted, first_call, plain, same_name};
use crate::dice::Expr;
use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

const DEEPEST: usize = 20;
const MOST_ROLLS: u32 = 1000;

/// The places of the rows that are rolled again.
fn spent(table: &Table, taken: &[String]) -> BTreeSet<usize> {
    let taken: BTreeSet<&String> = taken.iter().collect();
    let rows = table.rows.iter().enumerate();
    let rows = rows.filter(|(_, row)| row.is_reroll() || taken.contains(&row.text));
    rows.map(|(place, _)| place).collect()
}

impl<'a> Context<'a> {
    /// Rolls on the named table and fills in the row's calls.
    pub fn table(&mut self, name: &str) -> Played<String> {
        self.table_except(name, &[])
    }

    /// Like `table`, rolling again on a row whose text is `taken`.
    pub fn table_except(&mut self, name: &str, taken: &[String]) -> Played<String> {
        self.table_rolls = 0;
        self.call(name, taken, &mut Vec::new())
    }

    /// Rolls a row of any table, rolling again on a `Reroll` row or one whose text is `taken`.
    pub fn row_of(&mut self, table: &Table, taken: &[String]) -> Played<Row> {
        self.draw(table, &spent(table, taken), false)
    }

    /// Fills in `[[2d4]]`, `[[Table]]` and `[[3 x Table]]`, which draws different rows.
    /// A call to a user's table of several columns rolls each.
    pub fn expand(&mut self, text: &str) -> Played<String> {
        self.table_rolls = 0;
        self.fill(text, &mut Vec::new())
    }

    fn draw(&mut self, table: &Table, spent: &BTreeSet<usize>, may_type: bool) -> Played<Row> {
        if spent.len() == table.rows.len() {
            return refuse(&format!("{} has no rows left to draw.", table.name));
        }
        if matches!(self.dice, Dice::Picked) {
            let rows = table.rows.iter().enumerate().filter(|(place, _)| !spent.contains(place));
            let open: Vec<&Row> = rows.map(|(_, row)| row).collect();
            let shown = |row: &&Row| {
                plain(&split_effects(&row.text).0.replace("[[", "‹").replace("]]", "›"))
            };
            let mut options: Vec<String> = open.iter().map(shown).collect();
            options.extend(may_type.then(|| "Type your own".to_owned()));
            return match open.get(self.choose_from(&table.name, options)?) {
                Some(&row) => Ok(row.clone()),
                None => Ok(Row { from: 0, to: 0, text: self.text(&table.name, "")? }),
            };
        }
        let rows = spent.iter().filter_map(|&place| table.rows.get(place));
        let again: Vec<i64> =
            rows.flat_map(|row| row.from..=row.to).take(100_000).map(i64::from).collect();
        let total = self.roll_except(table.expression(), &table.name, &again)?;
        match table.nearest(total) {
            Some(row) => Ok(row.clone()),
            None => refuse(&format!("{} rolled {total}, which no row covers.", table.name)),
        }
    }

    fn call(&mut self, name: &str, taken: &[String], callers: &mut Vec<String>) -> Played<String> {
        let table = self.rules.table(name).ok_or_else(|| missing(name))?;
        let row = self.draw(&table, &spent(&table, taken), true)?;
        self.fill_row(&table, &row, callers)
    }

    fn fill_row(&mut self, table: &Table, row: &Row, callers: &mut Vec<String>) -> Played<String> {
        if callers.len() >= DEEPEST {
            let name = &table.name;
            return refuse(&format!("{name} is in a loop: tables may call tables {DEEPEST} deep."));
        }
        callers.push(table.name.clone());
        let text = self.fill(&row.text, callers);
        callers.pop();
        text
    }

    fn fill(&mut self, text: &str, callers: &mut Vec<String>) -> Played<String> {
        let (mut filled, mut rest) = (String::new(), text);
        while let Some((before, call, after)) = first_call(rest) {
            filled.push_str(before);
            // In an effect, a call that is no table is a formula, for when the effect is played.
            let waits = filled.rfind('{') > filled.rfind('}') && self.columns(call).is_empty();
            filled += &if waits {
                format!("[[{call}]]")
            } else {
                self.answer_call(call.trim(), callers)?
            };
            if filled.len() > 100_000 {
                return refuse("One result may hold 100,000 characters, and this one holds more.");
            }
            rest = after;
        }
        Ok(filled + rest)
    }

    /// The table of this name, or the columns of the user's set. The user's come before the book's.
    fn columns(&self, name: &str) -> Vec<Cow<'a, Table>> {
        let own = self.rules.tables;
        if own.iter().all(|table| !same_name(&table.name, name))
            && own.iter().any(|table| table.is_column_of(name))
        {
            let from_first = own.iter().skip_while(|table| !table.is_column_of(name));
            return from_first
                .take_while(|table| table.is_column_of(name))
                .map(Cow::Borrowed)
                .collect();
        }
        self.rules.table(name).into_iter().collect()
    }

    fn answer_call(&mut self, call: &str, callers: &mut Vec<String>) -> Played<String> {
        self.count_roll()?;
        let columns = self.columns(call);
        if let [table] = columns.as_slice() {
            let row = self.draw(table, &spent(table, &[]), true)?;
            return self.fill_row(table, &row, callers);
        }
        if !columns.is_empty() {
            return self.draw_several(&columns, 1, callers);
        }
        if call.parse::<Expr>().is_ok() {
            let label = callers.last().cloned().unwrap_or_default();
            return Ok(self.roll(call, &label)?.to_string());
        }
        let (count, name) = counted(call).ok_or_else(|| missing(call))?;
        let columns = self.columns(name);
        if columns.is_empty() {
            return Err(missing(name));
        }
        let count = self.roll(count, name)?;
        self.draw_several(&columns, count, callers)
    }

    /// Draws different rows, with a die for each column.
    fn draw_several(
        &mut self,
        columns: &[Cow<Table>],
        count: i64,
        callers: &mut Vec<String>,
    ) -> Played<String> {
        let mut draws: Vec<String> = Vec::new();
        for table in columns {
            let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
            for (place, row) in table.rows.iter().enumerate() {
                places.entry(&row.text).or_default().push(place);
            }
            let mut spent = spent(table, &[]);
            for nth in 0..usize::try_from(count).unwrap_or(0) {
                self.count_roll()?;
                let row = self.draw(table, &spent, true)?;
                let mut text = self.fill_row(table, &row, callers)?;
                spent.extend(places.remove(row.text.as_str()).unwrap_or_default());
                if columns.len() > 1 && !table.header.is_empty() {
                    text = format!("{}: {text}", table.header);
                }
                match draws.get_mut(nth) {
                    Some(draw) => draw.extend([", ", &text]),
                    None => draws.push(text),
                }
            }
        }
        Ok(draws.join(if columns.len() > 1 { "; " } else { ", " }))
    }

    fn count_roll(&mut self) -> Played {
        self.table_rolls += 1;
        if self.table_rolls > MOST_ROLLS {
            return refuse(
                "One result may take 1,000 rolls. Do some tables call each other in a loop?",
            );
        }
        Ok(())
    }
}

fn missing(name: &str) -> Box<Pause> {
    refusal(format!("There is no table called “{name}”."))
}
