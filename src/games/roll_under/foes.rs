//! Both games' foes, from a stat line.

use super::{DAMAGE, HP, LEVEL};
use crate::content::reader::{StatLine, name_key};
use crate::rules::{Context, Game, Kind, Played, Sheet, foes, refuse, whole_number};

/// What a foe may carry, and the AP or HP that it adds.
const ARMOURS: [(&str, i64); 6] = [
    ("light armour", 2),
    ("light", 2),
    ("medium armour", 3),
    ("medium", 3),
    ("heavy armour", 4),
    ("heavy", 4),
];

pub fn labels(rank: &str) -> Vec<String> {
    [rank, HP, DAMAGE, "Attacks"].map(str::to_owned).into()
}

/// A foe with its rank, from 1 to 99, which may be all that the line says.
fn ranked(
    game: &dyn Game,
    rank: &str,
    text: &str,
    ctx: &mut Context,
) -> Played<Option<(Sheet, StatLine, i64)>> {
    let line = match whole_number(text) {
        Some(number) => foes::stat_line(game, &format!("{rank} {number}"), ctx)?,
        None => foes::stat_line(game, text, ctx)?,
    };
    let mut foe = Sheet::new(game.card().id, Kind::Foe);
    let number = line.number(rank).filter(|number| (1..=99).contains(number));
    foe.scores.set(rank, number.unwrap_or(0));
    Ok(number.map(|number| (foe, line, number)))
}

/// What the best of these that it carries adds. Its first attack gives its damage, and the rest are notes.
fn equip(
    foe: &mut Sheet,
    line: &StatLine,
    known: &[(&str, i64)],
    usual: &str,
    ctx: &mut Context,
) -> i64 {
    let (mut best, mut damage) = (0, None);
    for part in &line.parts {
        let dice = ctx.rules.read(&crate::rules::Item::new(&part.line)).value.damage().cloned();
        match known.iter().find(|(name, _)| name_key(name) == name_key(&part.line)) {
            Some((_, adds)) => best = best.max(*adds),
            None if part.is_attack && damage.is_none() && dice.is_some() => damage = dice,
            None => ctx.leave_unread(&part.line),
        }
    }
    let damage =
        damage.map_or_else(|| ctx.assume("damage", usual).to_owned(), |dice| dice.to_string());
    foe.set_fact(DAMAGE, &damage);
    best
}

pub fn sword(game: &dyn Game, text: &str, ctx: &mut Context) -> Played<Sheet> {
    let Some((mut foe, line, level)) = ranked(game, LEVEL, text, ctx)? else {
        return refuse(
            "Give the foe a level from 1 to 99, as in “Cultist: Level 2, light armour”.",
        );
    };
    let armour = equip(&mut foe, &line, &ARMOURS, &(level + 3).to_string(), ctx);
    foe.scores
        .fill(HP, ctx.roll_stat(&line, HP)?.unwrap_or_else(|| ctx.assume(HP, level * 5 + armour)));
    foe.set_fact("Stat line", text);
    Ok(foe)
}
