//! Foes from stat lines.

use super::harm::will;
use super::words::HP;
use crate::content::plain;
use crate::engine::Hack;
use crate::rules::{Context, Game, Item, Kind, Played, Sheet, foes, refuse};

const UNLISTED: i64 = 10;
const ARMOUR: &str = "Armour";
/// A line from a sister game may call the third ability by its other name.
const WILLS: [&str; 2] = ["WIL", "CHA"];

pub fn labels(abilities: Vec<String>) -> Vec<String> {
    let others = [HP, ARMOUR, "Attacks", "Damage"].into_iter().chain(WILLS);
    abilities.into_iter().chain(others.map(str::to_owned)).collect()
}

/// From `STR 14, CHA 3, 5HP, thick hide (Armour 1), fists (d6)`.
pub fn make(game: &Hack, text: &str, ctx: &mut Context) -> Played<Sheet> {
    let lines: Vec<String> = text.lines().map(plain).collect();
    let line = &foes::stat_line(game, &lines.join("\n"), ctx)?;
    let (mut foe, abilities) = (Sheet::new(game.card().id, Kind::Foe), &game.abilities());
    for ability in abilities {
        foe.scores.fill(ability, UNLISTED);
    }
    let (own_will, mut unlisted) = (will(game, &foe).to_owned(), abilities.to_vec());
    for stat in
        line.stats.iter().filter(|stat| !["Attacks", "Damage"].contains(&stat.label.as_str()))
    {
        let value = ctx.roll_stat(line, &stat.label)?.unwrap_or(0);
        let sister = WILLS.contains(&stat.label.as_str()) && !abilities.contains(&stat.label);
        let name = if sister && foe.scores.has(&own_will) { &own_will } else { &stat.label };
        unlisted.retain(|ability| ability != name);
        match name.as_str() {
            ARMOUR if stat.aside.is_empty() => {
                foe.items.push(Item::new(&format!("{ARMOUR} ({ARMOUR} {value})")))
            }
            ARMOUR => {
                foe.items.push(Item::new(&format!("{ARMOUR} ({ARMOUR} {value}, {})", stat.aside)))
            }
            _ => foe.scores.fill(name, value),
        }
    }
    if !foe.scores.has(HP) {
        return refuse(
            "A stat line needs HP, as in “STR 14, 5HP, thick hide (Armour 1), fists (d6)”.",
        );
    }
    for ability in unlisted {
        ctx.assume(&ability, UNLISTED);
    }
    foe.items.extend(foes::carried(line, ctx));
    if foes::damages(game, &foe, ctx.rules).is_empty() {
        ctx.assume("attack", "unarmed, d4");
    }
    Ok(foe)
}
