//! Dice and their odds, for scripts.

use std::fmt;

use crate::dice::{Halt, Mistake, Odds, Repeat};

/// Exact odds. Prints as `total<TAB>ways` lines, ascending, then `of<TAB>denominator`.
pub struct OddsTable(Odds);

impl fmt::Display for OddsTable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (total, ways) in &self.0.ways {
            writeln!(f, "{total}\t{ways}")?;
        }
        writeln!(f, "of\t{}", self.0.out_of)
    }
}

/// The exact odds of some dice; of a repeat such as `6#3d6`, those of each roll.
///
/// ```
/// let odds = hackpack::script::odds("2d2kh1")?;
/// assert_eq!(odds.to_string(), "1\t1\n2\t3\nof\t4\n");
/// # Ok::<(), String>(())
/// ```
///
/// # Errors
/// If the text is not dice, can divide by zero, or would take over about a second.
pub fn odds(dice: &str) -> Result<OddsTable, String> {
    read(dice)?.expr.odds().map(OddsTable)
}

/// Rolls some dice for one total, or several if they repeat. `throw(sides)` gives `1..=sides`.
///
/// # Errors
/// If the text is not dice or divides by zero, or `throw` gives no face or an impossible one.
pub fn roll(dice: &str, throw: &mut dyn FnMut(u32) -> Option<u32>) -> Result<Vec<i64>, String> {
    let Repeat { times, expr } = read(dice)?;
    let total = |_| match expr.roll(throw) {
        Ok(roll) => Ok(roll.total),
        Err(Halt::NoFace) => Err("The faces ran out.".into()),
        Err(Halt::Refused(why)) => Err(why),
    };
    (0..times).map(total).collect()
}

fn read(dice: &str) -> Result<Repeat, String> {
    dice.parse().map_err(|Mistake { at, why }| format!("At character {}: {why}", at + 1))
}
