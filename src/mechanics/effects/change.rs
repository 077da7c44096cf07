//! The effects that change one sheet and ask nothing of the game.

use super::by_hand;
use crate::content::reader::{Change, Does};
use crate::mechanics::usage;
use crate::rules::{Context, Game, Played, Sheet};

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
                Change::AtMost => (amount - before).min(0),
            };
            if step == 0 && matches!(how, Change::Set | Change::AtMost) {
                return;
            }
            if *max {
                raise_max(sheet, score, step, ctx)
            } else {
                ctx.shift_named(sheet, score, step)
            }
        })?,
        Does::Fill(score) => {
            let missing = (sheet.scores.max(score) - sheet.scores.get(score)).max(0);
            if missing > 0 || !sheet.scores.has(score) {
                game.heal(sheet, Some(score), missing, ctx)?;
            }
        }
        Does::Step { score, up } => {
            let now = sheet.scores.get(score);
            let next = if *up { usage::larger(now).unwrap_or(now) } else { usage::smaller(now) };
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
        _ => {}
    }
    Ok(())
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
                Change::AtMost => "becomes at most",
            };
            format!("Their {}{score} {how} {amount}.", if *max { "maximum " } else { "" })
        }
        Does::Fill(score) => format!("They regain all {score}."),
        Does::Step { score, up } => {
            format!("Their {score} steps {}.", if *up { "up" } else { "down" })
        }
        Does::Lose(condition) => format!("They are no longer {condition}."),
        _ => String::new(),
    }
}
