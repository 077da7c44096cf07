//! The effects that change one sheet and ask nothing of the game.

use super::by_hand;
use crate::content::plain;
use crate::content::reader::{Change, Does, name_key, split_effects};
use crate::rules::{Context, Game, Item, Played, Sheet, refuse};

/// The sizes that a die steps through. 0 is a die that has run out.
const STEPS: [i64; 7] = [0, 4, 6, 8, 10, 12, 20];

/// `amount` is what a `Change` has rolled.
pub(super) fn apply(
    game: &dyn Game,
    does: &Does,
    amount: i64,
    sheet: &mut Sheet,
    ctx: &mut Context,
) -> Played {
    match does {
        Does::Change { score, max, how, .. } => by_hand(game, sheet, ctx, &|sheet, ctx| {
            let before = if *max { sheet.scores.max(score) } else { sheet.scores.get(score) };
            let step = match how {
                Change::Add => amount,
                Change::Subtract => -amount,
                Change::Set => amount - before,
                Change::AtLeast => (amount - before).max(0),
            };
            if *max {
                raise_max(sheet, score, step, ctx)
            } else {
                ctx.shift_named(sheet, score, step)
            }
        })?,
        Does::Fill(score) => {
            let missing = (sheet.scores.max(score) - sheet.scores.get(score)).max(0);
            game.heal(sheet, Some(score), missing, ctx)?;
        }
        Does::Step { score, up } => {
            let now = sheet.scores.get(score);
            let next = match up {
                true => STEPS.into_iter().find(|&sides| sides > now),
                false => STEPS.into_iter().rfind(|&sides| sides < now),
            };
            let next = next.unwrap_or(now);
            sheet.scores.set(score, next);
            if sheet.scores.find(score).is_some_and(|die| die.max.is_some_and(|max| max < next)) {
                sheet.scores.set_max(score, next);
            }
            ctx.say(&format!("{}: {score} d{now} to d{}.", sheet.name, sheet.scores.get(score)));
        }
        Does::Lose(condition) if sheet.is(condition) => {
            ctx.say(&format!("{} is no longer {condition}.", sheet.name));
            by_hand(game, sheet, ctx, &|sheet, _| sheet.set_condition(condition, false))?;
        }
        Does::GainItem(line) => gain(sheet, line, ctx),
        Does::LoseItem(name) => {
            let place = sheet.items.iter().position(|item| name_key(item.name()) == name_key(name));
            let lost = place.map(|place| sheet.items.remove(place));
            ctx.say(&format!(
                "{} {} {name}.",
                sheet.name,
                if lost.is_some() { "loses" } else { "has no" }
            ));
        }
        Does::Choose(table) => {
            let Some(table) = ctx.rules.table(table) else {
                return refuse(&format!("There is no table called “{table}”."));
            };
            let rows: Vec<String> = table.rows.iter().map(|row| plain(&row.text)).collect();
            let shown = rows.iter().map(|row| split_effects(row).0.to_owned()).collect();
            let place = ctx.choose_from(&table.name, shown)?;
            gain(sheet, &rows[place], ctx);
        }
        _ => {}
    }
    Ok(())
}

fn gain(sheet: &mut Sheet, line: &str, ctx: &mut Context) {
    let item = Item::new(line);
    let entry = ctx.rules.book.vocabulary().entry(item.name(), None);
    ctx.say(&format!("{} gains {}.", sheet.name, item.name()));
    sheet.items.push(item.listed(entry.map_or("", |entry| &entry.list)));
}

/// A score that was full stays full.
fn raise_max(sheet: &mut Sheet, score: &str, step: i64, ctx: &mut Context) {
    let (now, before) = (sheet.scores.get(score), sheet.scores.max(score));
    let after = (before + step).max(before.min(0));
    sheet.scores.set(score, if now == before { after } else { now.min(after) });
    if sheet.scores.find(score).is_some_and(|score| score.max.is_some()) {
        sheet.scores.set_max(score, after);
    }
    let change =
        if after == before { format!("stays {after}") } else { format!("{before} to {after}") };
    ctx.say(&format!("{}: maximum {score} {change}.", sheet.name));
}

/// What to tell someone who is not on this phone.
pub(super) fn for_another(does: &Does, amount: i64) -> String {
    match does {
        Does::Change { score, max, how, .. } => {
            let how = match how {
                Change::Add => "rises by",
                Change::Subtract => "falls by",
                Change::Set => "becomes",
                Change::AtLeast => "becomes at least",
            };
            format!("Their {}{score} {how} {amount}.", if *max { "maximum " } else { "" })
        }
        Does::Fill(score) => format!("They regain all {score}."),
        Does::Step { score, up } => {
            format!("Their {score} steps {}.", if *up { "up" } else { "down" })
        }
        Does::Lose(condition) => format!("They are no longer {condition}."),
        Does::GainItem(item) => format!("They gain {item}."),
        Does::LoseItem(item) => format!("They lose {item}."),
        Does::Choose(table) => format!("They choose from {table}."),
        _ => String::new(),
    }
}
