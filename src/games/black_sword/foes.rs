//! A foe, from its stat line.

use super::{DAMAGE, HP, ID, LEVEL};
use crate::content::reader::name_key;
use crate::rules::{Context, Game, Item, Kind, Played, Sheet, foes, refuse, whole_number};

/// What a foe may carry, and the HP that it adds.
const ARMOURS: [(&str, i64); 6] = [
    ("light armour", 2),
    ("light", 2),
    ("medium armour", 3),
    ("medium", 3),
    ("heavy armour", 4),
    ("heavy", 4),
];

fn armour_of(words: &str) -> Option<i64> {
    ARMOURS.iter().find(|(name, _)| name_key(name) == name_key(words)).map(|(_, adds)| *adds)
}

pub const LABELS: [&str; 4] = [LEVEL, HP, DAMAGE, "Attacks"];

/// Its level may be all that the line says. Its first attack gives its damage, and the rest are notes.
pub fn make(game: &dyn Game, text: &str, ctx: &mut Context) -> Played<Sheet> {
    let line = match whole_number(text) {
        Some(number) => foes::stat_line(game, &format!("{LEVEL} {number}"), ctx)?,
        None => foes::stat_line(game, text, ctx)?,
    };
    let Some(level) = line.number(LEVEL).filter(|level| (1..=99).contains(level)) else {
        return refuse(
            "Give the foe a level from 1 to 99, as in “Cultist: Level 2, light armour”.",
        );
    };
    let (mut armour, mut damage, mut others) = (0, None, Vec::new());
    for part in &line.parts {
        let item = Item::new(&part.line);
        let dice = ctx.rules.read(&item).value.damage().map(ToString::to_string);
        if part.is_attack && damage.is_none() && dice.is_some() {
            damage = dice;
            // What follows `damage 7` is read as the attack's name, or else as a clause of it.
            armour = armour.max(armour_of(item.name()).unwrap_or_default());
            others.extend(item.detail().split(", ").skip(1).map(str::to_owned));
        } else {
            others.push(part.line.clone());
        }
    }
    for other in others {
        match armour_of(&other) {
            Some(adds) => armour = armour.max(adds),
            None => ctx.leave_unread(&other),
        }
    }
    let mut foe = Sheet::new(ID, Kind::Foe);
    foe.scores.set(LEVEL, level);
    foe.set_fact(DAMAGE, &damage.unwrap_or_else(|| ctx.assume("damage", level + 3).to_string()));
    let hp = ctx.roll_stat(&line, HP)?.unwrap_or_else(|| ctx.assume(HP, level * 5 + armour));
    foe.scores.fill(HP, hp);
    foe.set_fact("Stat line", text);
    Ok(foe)
}
