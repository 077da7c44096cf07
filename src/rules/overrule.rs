//! Setting by hand a number that the rules work out, and handing it back to them.

use super::edit::typed_number;
use super::{Context, Game, Played, Sheet};

/// With nothing `typed`, it asks.
pub fn set(
    game: &dyn Game,
    sheet: &mut Sheet,
    name: &str,
    typed: Option<&str>,
    ctx: &mut Context,
) -> Played {
    let before = value(game, sheet, name, ctx);
    let after = match typed {
        Some(typed) => typed_number(typed)?,
        None if sheet.overruled.has(name)
            && ctx.choose(
                &format!("{name} is set by hand."),
                &["Change it", "Let the rules work it out"],
            )? == 1 =>
        {
            return release(game, sheet, name, ctx);
        }
        None => ctx.sum(&format!("Set {name} by hand"), before)?,
    };
    sheet.overruled.set(name, after);
    ctx.say(&format!("{name} {before} to {after}, until you release it."));
    Ok(())
}

pub fn release(game: &dyn Game, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played {
    sheet.overruled.remove(name);
    ctx.say(&format!("The rules make {name} {}.", value(game, sheet, name, ctx)));
    Ok(())
}

fn value(game: &dyn Game, sheet: &Sheet, name: &str, ctx: &Context) -> i64 {
    let derived = game.derived(sheet, ctx.rules);
    derived
        .iter()
        .find(|(known, _)| known == name)
        .map_or(sheet.overruled.get(name), |(_, value)| *value)
}
