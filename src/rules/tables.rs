//! Rolling on tables, and the `[[calls]]` in their rows.

use super::{Context, Dice, Pause, Played, refusal, refuse};
use crate::content::reader::split_effects;
use crate::content::{Row, Table, plain};
use crate::dice::Expr;
use std::collections::{BTreeMap, BTreeSet};

const DEEPEST: usize = 20;
const MOST_ROLLS: u32 = 1000;

fn is_reroll(row: &Row) -> bool {
    row.text.trim_end_matches('.').eq_ignore_ascii_case("reroll")
}

/// The places of the rows that are rolled again.
fn spent(table: &Table, taken: &[String]) -> BTreeSet<usize> {
    let taken: BTreeSet<&String> = taken.iter().collect();
    let rows = table.rows.iter().enumerate();
    let rows = rows.filter(|(_, row)| is_reroll(row) || taken.contains(&row.text));
    rows.map(|(place, _)| place).collect()
}

impl Context<'_> {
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
        while let Some((before, after)) = rest.split_once("[[")
            && let Some((call, after)) = after.split_once("]]")
        {
            filled.push_str(before);
            // In an effect, a call that is no table is a formula, for when the effect is played.
            let waits = filled.rfind('{') > filled.rfind('}') && self.rules.table(call).is_none();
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

    fn answer_call(&mut self, call: &str, callers: &mut Vec<String>) -> Played<String> {
        self.count_roll()?;
        if self.rules.table(call).is_some() {
            return self.call(call, &[], callers);
        }
        if call.parse::<Expr>().is_ok() {
            let label = callers.last().cloned().unwrap_or_default();
            return Ok(self.roll(call, &label)?.to_string());
        }
        let (count, name) = call.split_once(" x ").ok_or_else(|| missing(call))?;
        let table = self.rules.table(name).ok_or_else(|| missing(name))?;
        let mut places: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (place, row) in table.rows.iter().enumerate() {
            places.entry(&row.text).or_default().push(place);
        }
        let (mut spent, mut texts) = (spent(&table, &[]), Vec::new());
        for _ in 0..self.roll(count, name)? {
            self.count_roll()?;
            let row = self.draw(&table, &spent, true)?;
            texts.push(self.fill_row(&table, &row, callers)?);
            spent.extend(places.remove(row.text.as_str()).unwrap_or_default());
        }
        Ok(texts.join(", "))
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
