//! Exploring in any game: time that does the bookkeeping, and results that become things.

mod encounter;
pub mod finds;
mod money;
mod procedure;
mod supplies;
#[cfg(test)]
mod tests;
mod treasure;

pub(super) use encounter::fight_ends;
pub use procedure::{Check, EXPLORING, Procedure, TREASURE_TYPES, Terrain};
pub use supplies::{bearers, burns, is_light, is_named, light_in, lights};
pub use treasure::haul;

use super::{effects, time};
use crate::rules::{Context, Fate, Game, Played, Scene, Span, Tone, refuse, verbs};

verbs! {
    /// `keyed` names an encounter or treasure of the adventure's, or is empty for one that was rolled.
    pub enum Explore {
        /// `lost` is a chance in 6, and `checks` are a line each.
        Pass { span: Span, lost: i64, checks: String } = "explore.pass",
        /// The sheet that acts lights one of these from its pack.
        Light { item: String } = "explore.light",
        LightThis { place: usize } = "explore.light-this",
        Relight { item: String } = "explore.relight",
        /// The lights of the sheet that acts, or else everyone's.
        PutOut = "explore.put-out",
        Encounter { foes: String, keyed: String } = "explore.encounter",
        Stash { treasure: String, keyed: String } = "explore.stash",
        /// Rolls one of the book's treasure types.
        Hoard { name: String } = "explore.hoard",
        Split = "explore.split",
        /// Forgets that it was met, slain or taken.
        Restock { keyed: String, what: String } = "explore.restock",
    }
}

pub(super) fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    verb: Explore,
    ctx: &mut Context,
) -> Played {
    match verb {
        Explore::Pass { span, lost, checks } => pass(game, scene, span, lost, &checks, ctx),
        Explore::Light { item } => match supplies::light(scene, who, &item, ctx)? {
            true => Ok(()),
            false => refuse(&format!("There is no {item} left to light.")),
        },
        Explore::LightThis { place } => supplies::light_this(scene, who, place, ctx),
        Explore::Relight { item } => supplies::relight(scene, who, &item, ctx),
        Explore::PutOut => {
            let bearer = scene.sheet(who).ok().map(|sheet| sheet.name.clone());
            scene
                .timers
                .retain(|timer| burns(timer).is_none_or(|(own, _)| bearer.is_some() && own != who));
            ctx.say(&bearer.map_or("The lights are put out.".to_owned(), |name| {
                format!("{name}'s light is put out.")
            }));
            Ok(())
        }
        Explore::Encounter { foes, keyed } => encounter::begin(game, scene, &foes, &keyed, ctx),
        Explore::Stash { treasure, keyed } => treasure::stash(game, scene, &treasure, &keyed, ctx),
        Explore::Hoard { name } => treasure::roll(&name, ctx),
        Explore::Split => treasure::split(game, scene, ctx),
        Explore::Restock { keyed, what } => {
            let is_loot = scene.expedition.fate(&keyed) == Some(Fate::Taken);
            if is_loot && !ctx.confirm("Restock it? The party keeps what it took.")? {
                return Ok(());
            }
            scene.expedition.set_fate(&keyed, None);
            ctx.say(&format!("Restocked: {what}."));
            Ok(())
        }
    }
}

/// Says only what needs attention: most turns, nothing does.
fn pass(
    game: &dyn Game,
    scene: &mut Scene,
    span: Span,
    lost: i64,
    checks: &str,
    ctx: &mut Context,
) -> Played {
    let day = scene.expedition.day;
    time::pass(game, scene, span, ctx)?;
    let is_new_day = scene.expedition.day > day;
    if is_new_day {
        supplies::eat(game, scene, ctx)?;
    }
    let mut news = Vec::new();
    if span == Span::Day && lost > 0 && ctx.roll("d6", "getting lost")? <= lost {
        ctx.say("The party is lost, and strays from its course: choose where it ends up.");
        news.push("Lost".to_owned());
    }
    for check in checks.lines().filter_map(|check| Check::read(check).ok()) {
        let elapsed =
            if check.span == Span::Day { scene.expedition.day } else { scene.expedition.turn };
        let is_due = if check.span == Span::Day { is_new_day } else { span == Span::Turn };
        if is_due && elapsed % check.every == 0 && check.comes_up(ctx)? {
            news.push(roll_check(&check.table, ctx)?);
        }
    }
    ctx.title(&scene.expedition.time(), "");
    match news.is_empty() {
        true => {
            ctx.entry.rolls.clear();
            ctx.verdict(Tone::Plain, &format!("A {} passes", span.word()));
        }
        false => ctx.verdict(Tone::Bad, &news.join(", ")),
    }
    Ok(())
}

/// Time must pass even if the table has gone.
fn roll_check(table: &str, ctx: &mut Context) -> Played<String> {
    if ctx.rules.table(table).is_some() {
        let (row, _) = effects::roll_row(table, ctx)?;
        ctx.say(&row);
    } else {
        ctx.say(&format!("The check comes up, but there is no table called “{table}”."));
    }
    Ok(if table.eq_ignore_ascii_case("Foes") { "Something comes" } else { table }.to_owned())
}
