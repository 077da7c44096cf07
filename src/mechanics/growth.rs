//! Gaining a level, and the rises that come with one.

use crate::rules::{Context, Played, Sheet, Tone, refuse};

pub const LEVEL: &str = "Level";
pub const XP: &str = "XP";

/// Raises Level by one, and gives the new level. One who goes ahead short of XP is given it.
pub fn next_level(
    sheet: &mut Sheet,
    top: Option<i64>,
    xp_needed: Option<i64>,
    ctx: &mut Context,
) -> Played<i64> {
    let (level, xp) = (sheet.scores.get(LEVEL).max(0) + 1, sheet.scores.get(XP));
    if let Some(top) = top.filter(|&top| level > top) {
        return refuse(&format!("Level {top} is the highest."));
    }
    if let Some(needed) = xp_needed.filter(|&needed| xp < needed) {
        let short = format!("Level {level} needs {needed} XP, and {} has {xp}.", sheet.name);
        if !ctx.confirm(&format!("{short} Go ahead?"))? {
            return refuse(&short);
        }
        ctx.shift(sheet, XP, needed - xp);
    }
    sheet.scores.set(LEVEL, level);
    ctx.verdict(Tone::Good, &format!("Level {level}"));
    Ok(level)
}

/// Changes a score's maximum for good, and the score with it.
pub fn grow(sheet: &mut Sheet, score: &str, amount: i64, ctx: &mut Context) {
    let max = sheet.scores.max(score);
    sheet.scores.set_max(score, max + amount);
    sheet.scores.add(score, amount);
    ctx.say(&format!("Maximum {score} {max} to {}.", max + amount));
}

/// Raises an ability by 1, with its maximum if it has one, if the roll beats it.
pub fn improve(sheet: &mut Sheet, ability: &str, dice: &str, ctx: &mut Context) -> Played {
    if ctx.roll(dice, ability)? <= sheet.scores.max(ability) {
        return Ok(());
    }
    match sheet.scores.find(ability).and_then(|score| score.max) {
        Some(_) => grow(sheet, ability, 1, ctx),
        None => ctx.shift(sheet, ability, 1),
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mechanics::testing::bare;

    #[test]
    fn a_level_stops_at_the_top_and_asks_when_xp_is_short() {
        let (table, id) = bare("", &[]);
        let rise = |script, top, needed| {
            let mut sheet = table.sheet(&id).clone();
            let risen = table.run(script, |ctx| next_level(&mut sheet, top, needed, ctx));
            let risen = risen.map(|(level, entry)| (level, entry.verdict, sheet.scores.get(XP)));
            risen.map_err(|why| why.to_string())
        };
        assert_eq!(rise("", Some(2), None), Ok((2, "Level 2".to_owned(), 0)));
        assert_eq!(rise("", Some(1), None).unwrap_err(), "Level 1 is the highest.");
        assert_eq!(rise("0", None, Some(50)).unwrap_err(), "Level 2 needs 50 XP, and Ann has 0.");
        assert_eq!(rise("1", None, Some(50)), Ok((2, "Level 2".to_owned(), 50)));
    }

    #[test]
    fn an_ability_improves_on_a_roll_over_its_maximum() {
        let (table, id) = bare("", &[]);
        for (face, expected) in [("10", (4, 10)), ("11", (5, 11))] {
            let mut sheet = table.sheet(&id).clone();
            sheet.scores.set("HP", 4);
            table.run(face, |ctx| improve(&mut sheet, "HP", "d20", ctx)).unwrap();
            assert_eq!((sheet.scores.get("HP"), sheet.scores.max("HP")), expected);
        }
    }
}
