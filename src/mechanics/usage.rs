//! The usage die, and the ladder of dice that it and skills step along.

use crate::content::reader::Quality;
pub use crate::rules::items::USAGE_DIE;
use crate::rules::{Context, Item, Played, Rulebook};

/// The mark `USAGE_DIE` in a hack of the first release, and a hack's list of dice that are not gear.
pub const USAGE_DICE: &str = "Usage dice";
const LADDER: [i64; 6] = [4, 6, 8, 10, 12, 20];

/// The next die down, or 0 below a d4.
pub fn smaller(sides: i64) -> i64 {
    LADDER.into_iter().rfind(|&smaller| smaller < sides).unwrap_or(0)
}

/// The next die up, if there is one.
pub fn larger(sides: i64) -> Option<i64> {
    LADDER.into_iter().find(|&larger| larger > sides)
}

/// The sides of `Ud6` or `usage die d6`.
pub fn sides(quality: &Quality) -> Option<i64> {
    let rolled = quality.dice().and_then(|dice| dice.dice.first()).map(|&(_, sides)| sides.into());
    rolled
        .or(quality.number())
        .filter(|sides| quality.name == USAGE_DIE && (2..=100).contains(sides))
}

/// An item's die as its line has it.
pub fn full(item: &Item, rules: Rulebook) -> Option<i64> {
    rules.read(item).value.qualities.iter().find_map(sides)
}

/// An item's die as it now stands: 0 once it is depleted.
pub fn die(item: &Item, rules: Rulebook) -> Option<i64> {
    let mark = item.marks.find(USAGE_DIE).or(item.marks.find(USAGE_DICE));
    full(item, rules).map(|full| mark.map_or(full, |mark| mark.now))
}

pub fn set(item: &mut Item, sides: i64) {
    restock(item);
    item.marks.set(USAGE_DIE, sides);
}

/// Puts an item's die back as its line has it.
pub fn restock(item: &mut Item) {
    item.marks.remove(USAGE_DIE);
    item.marks.remove(USAGE_DICE);
}

/// Rolls `dice`, which is the usage die with any Advantage, and gives the roll and the die left.
pub fn roll(sides: i64, dice: &str, label: &str, ctx: &mut Context) -> Played<(i64, i64)> {
    let roll = ctx.roll(dice, label)?;
    if roll > 2 {
        ctx.say(&format!("{label} stays Ud{sides}."));
        return Ok((roll, sides));
    }
    Ok((roll, step_down(sides, label, ctx)))
}

/// Gives the die that is left, and says so.
pub fn step_down(sides: i64, label: &str, ctx: &mut Context) -> i64 {
    let left = smaller(sides);
    ctx.say(&match left {
        0 => format!("{label} is depleted."),
        _ => format!("{label} drops to Ud{left}."),
    });
    left
}
