//! Rolling a user's table: several draws, a modifier, another die, columns together.

use super::{name_of, tables_of};
use crate::app::App;
use crate::app::question::Roller;
use crate::app::stage::LOOSE;
use crate::app::verbs::Columns;
use crate::app::written_tables::{helpers, in_play};
use crate::content::reader::split_effects;
use crate::content::{Row, Table, export, plain};
use crate::dice::Expr;
use crate::rules::{Context, Fraction, Played, Rulebook, Tone, refuse, whole_number};
use crate::save::Writing;

pub const COUNT: &str = "count";
pub const NO_REPEATS: &str = "no-repeats";
pub const MODIFIER: &str = "modifier";
pub const DICE: &str = "dice";
/// The drafts that make a [`Way`].
pub const SETTINGS: [&str; 4] = [COUNT, NO_REPEATS, MODIFIER, DICE];

const MOST_DRAWS: i64 = 50;
/// A longer result is shown as ordinary text.
const LONGEST_VERDICT: usize = 40;
/// No die has over 10,000 sides. A longer table rolls this, and again if it is past the end.
const LONG_DIE: &str = "d10000+(d2-1)*10000";

/// Where the totals for a table's columns come from.
#[derive(Clone, Copy, PartialEq)]
pub enum How {
    Each,
    Together,
    LookUp(i64),
}

/// How the user has asked for a table to be rolled.
pub struct Way {
    count: i64,
    repeats: bool,
    modifier: i64,
    /// Empty for the table's own.
    dice: String,
}

/// A total that the dice can give, and what comes of it.
struct Landing {
    total: i64,
    ways: u64,
    row: Option<usize>,
    /// It is never kept.
    rolled_again: bool,
}

impl Way {
    pub fn chosen(app: &App) -> Way {
        Way {
            count: whole_number(app.draft(COUNT)).unwrap_or(1),
            repeats: app.draft(NO_REPEATS) != "on",
            modifier: whole_number(app.draft(MODIFIER)).unwrap_or(0),
            dice: app.draft(DICE).trim().to_owned(),
        }
    }

    /// As on the button: `d6`, or `3 × d8+2`.
    pub fn label(&self, table: &Table) -> String {
        let mut label = if self.count == 1 { String::new() } else { format!("{} × ", self.count) };
        label.extend(if self.dice.is_empty() { &table.dice } else { &self.dice }.chars().take(24));
        if self.modifier != 0 {
            label += &format!("{:+}", self.modifier);
        }
        label
    }

    fn dice<'a>(&'a self, table: &'a Table) -> &'a str {
        match table.bounds() {
            _ if !self.dice.is_empty() => &self.dice,
            (1, 10_001..=20_000) => LONG_DIE,
            _ => table.expression(),
        }
    }

    /// Every total in ascending order, or nothing where the odds are too much work.
    fn landings(&self, table: &Table) -> Vec<Landing> {
        let dice = self.dice(table);
        let odds = dice.parse::<Expr>().ok().and_then(|expr| expr.odds().ok()?.small());
        let last = if dice == LONG_DIE { table.bounds().1.into() } else { i64::MAX };
        let mut landings = Vec::new();
        for (total, ways) in odds.unwrap_or_default().0 {
            landings.push(Landing { total, ways, row: None, rolled_again: total > last });
        }
        let low = table.rows.iter().map(|row| row.from).min().unwrap_or(0);
        let high = table.rows.iter().map(|row| row.to).max().unwrap_or(0);
        let looked_up = |landing: &Landing| {
            landing.total.saturating_add(self.modifier).max(low.into()).min(high.into())
        };
        // Backwards, since the first of two rows that overlap is the one that is rolled.
        for (place, row) in table.rows.iter().enumerate().rev() {
            let start = landings.partition_point(|landing| looked_up(landing) < row.from.into());
            let end = landings.partition_point(|landing| looked_up(landing) <= row.to.into());
            for landing in landings.get_mut(start..end).unwrap_or_default() {
                landing.row = Some(place);
            }
        }
        for landing in &mut landings {
            let row = landing.row.and_then(|place| table.rows.get(place));
            landing.rolled_again |= row.is_some_and(Row::is_reroll);
        }
        landings
    }

    /// Each row's chance on one draw, or nothing where that cannot be worked out.
    pub fn chances(&self, table: &Table) -> Vec<String> {
        let (mut ways, mut all) = (vec![0; table.rows.len()], 0);
        for landing in self.landings(table).iter().filter(|landing| !landing.rolled_again) {
            all += landing.ways;
            if let Some(sum) = landing.row.and_then(|place| ways.get_mut(place)) {
                *sum += landing.ways;
            }
        }
        ways.iter().filter(|_| all > 0).map(|ways| Fraction::new(*ways, all).percent()).collect()
    }

    /// Rolls a total with its modifier, or gives `None` if no row is left. `open` loses the
    /// row that is drawn, unless repeats are allowed.
    fn draw(&self, ctx: &mut Context, table: &Table, open: &mut [Landing]) -> Played<Option<i64>> {
        if !open.is_empty() && open.iter().all(|landing| landing.rolled_again) {
            return Ok(None);
        }
        let again: Vec<i64> = open
            .iter()
            .filter(|landing| landing.rolled_again)
            .map(|landing| landing.total)
            .collect();
        let total = ctx.roll_except(self.dice(table), &table.name, &again)?;
        if !self.repeats {
            let Some(drawn) =
                open.iter().find(|landing| landing.total == total).map(|landing| landing.row)
            else {
                return refuse("These dice have too many totals to draw without repeats.");
            };
            open.iter_mut()
                .filter(|landing| landing.row == drawn)
                .for_each(|landing| landing.rolled_again = true);
        }
        Ok(Some(total + self.modifier))
    }

    fn play(&self, ctx: &mut Context, columns: &[Table], how: How, is_copy: bool) -> Played {
        let count = if matches!(how, How::LookUp(_)) { 1 } else { self.count };
        if !(1..=MOST_DRAWS).contains(&count) {
            return refuse("Draw from 1 to 50 at a time.");
        }
        let mut open: Vec<Vec<Landing>> =
            columns.iter().map(|table| self.landings(table)).collect();
        let (mut draws, mut totals) = (Vec::new(), Vec::new());
        let mut ran_out = false;
        for _ in 0..count {
            let mut shared = if let How::LookUp(total) = how { Some(total) } else { None };
            let mut parts = Vec::new();
            for (table, open) in columns.iter().zip(&mut open) {
                let total = if shared.is_some() { shared } else { self.draw(ctx, table, open)? };
                let Some(total) = total else {
                    ran_out = true;
                    if how == How::Each { continue } else { break }
                };
                totals.extend(shared.is_none().then(|| total.to_string()));
                shared = Some(total).filter(|_| how != How::Each);
                let row = if matches!(how, How::LookUp(_)) {
                    table.row(total)
                } else {
                    table.nearest(total)
                };
                let result = result(ctx, row, total, is_copy)?;
                parts.push(if columns.len() > 1 {
                    format!("{}: {result}", table.name)
                } else {
                    result
                });
            }
            draws.extend(
                (!parts.is_empty()).then(|| parts.join(if count == 1 { "\n" } else { " · " })),
            );
        }
        if let How::LookUp(total) = how {
            totals.push(total.to_string());
        }
        ctx.title(&format!("{}: {}", name_of(columns), totals.join(", ")), "");
        match draws.as_slice() {
            [only] if only.chars().count() <= LONGEST_VERDICT && columns.len() == 1 => {
                ctx.verdict(Tone::Plain, only)
            }
            _ => ctx.say(&draws.join("\n")),
        }
        if ran_out {
            ctx.say("\nNo rows are left to draw.");
        }
        Ok(())
    }
}

fn result(ctx: &mut Context, row: Option<&Row>, total: i64, is_copy: bool) -> Played<String> {
    Ok(match row {
        Some(row) if row.text.is_empty() => "(blank)".to_owned(),
        Some(row) => {
            let text = plain(&ctx.expand(&export::escaped(&row.text))?);
            // A game's row may end in effects, which are for its rules and not for reading.
            if is_copy { split_effects(&text).0.to_owned() } else { text }
        }
        None => format!("No row covers {total}."),
    })
}

pub fn roll_columns(app: &mut App, writing: &Writing, columns: Columns) -> Played {
    let tables = tables_of(writing);
    match columns {
        Columns::Each => roll(app, writing, &tables, How::Each),
        Columns::Together => roll(app, writing, &tables, How::Together),
        Columns::Only(place) => match tables.get(place) {
            Some(column) => roll(app, writing, std::slice::from_ref(column), How::Each),
            None => refuse("This table no longer has that column."),
        },
    }
}

pub fn look_up(app: &mut App, writing: &Writing, typed: &str) -> Played {
    let tables = tables_of(writing);
    let total = match whole_number(typed) {
        // Percentile dice show 100 as 00.
        Some(0) if typed.trim() == "00" && tables.iter().all(|table| table.row(0).is_none()) => 100,
        Some(total) => total,
        None => return refuse(&format!("“{typed}” is not a whole number.")),
    };
    roll(app, writing, &tables, How::LookUp(total))
}

/// Rolls these columns. Their calls go to the writing's own tables, then to the user's others,
/// then to the game's as the campaign has them.
pub fn roll(app: &mut App, writing: &Writing, columns: &[Table], how: How) -> Played {
    if columns.is_empty() {
        return refuse("This has no rows to roll. Edit it to add some.");
    }
    let campaign = app.current_campaign();
    let played = campaign.as_ref().map_or("", |campaign| &campaign.game);
    let stage = app.stage_of_game(if writing.game.is_empty() { played } else { &writing.game });
    let tables = [in_play(writing), helpers(app, writing), stage.rules().tables.to_vec()].concat();
    let is_copy = !writing.game.is_empty();
    let way = Way::chosen(app);
    let rules = Rulebook { tables: &tables, ..stage.rules() };
    let mut entry =
        app.roll(rules, Roller::Player, &mut |ctx| way.play(ctx, columns, how, is_copy))?;
    entry.rows =
        entry.lines.iter().map(|line| &line.text).chain([&entry.verdict]).cloned().collect();
    app.show(campaign.as_ref().map_or(LOOSE, |campaign| &campaign.id), entry);
    Ok(())
}
