//! Reading a challenge from its typed line.

use super::glimmer::FREE;
use super::skills::{Phrase, SKILLS};
use super::stress::STRESS;
use super::test_roll::DIE;
use super::valor::{self, RANK, VALOR};
use crate::content::capitalised;
use crate::rules::{Context, Game, Item, Kind, Played, Sheet, foes, refuse};

const DURABILITY: &str = "Durability";
const GLIMMER: &str = "Glimmer";
pub const LABELS: [&str; 7] =
    [DURABILITY, STRESS, RANK, VALOR, GLIMMER, "Hidden Rank", "Hidden Valor"];
const EXAMPLE: &str = "Write a challenge as “Owlbear: Ravenous +3, Ferocious +2, durability 2”.";

pub fn is_obstacle(sheet: &Sheet) -> bool {
    sheet.fact("Nature").eq_ignore_ascii_case("obstacle")
}

pub fn read(game: &dyn Game, text: &str, ctx: &mut Context) -> Played<Sheet> {
    let line = foes::stat_line(game, text, ctx)?;
    let mut foe = Sheet::new(super::ID, Kind::Foe);
    let (mut total, mut hidden) = (0, ctx.rules.on("hidden-valor"));
    for name in [RANK, VALOR] {
        let secret = ctx.roll_stat(&line, &format!("Hidden {name}"))?;
        hidden |= secret.is_some()
            || line.get(name).is_some_and(|stat| stat.aside.eq_ignore_ascii_case("hidden"));
        ctx.roll_stat(&line, name)?.or(secret).inspect(|&number| foe.scores.set(name, number));
    }
    if ctx.rules.on("glimmer") {
        ctx.roll_stat(&line, GLIMMER)?.inspect(|&amount| foe.scores.set(FREE, amount));
    }
    for part in &line.parts {
        let phrase = Phrase::read(&part.line);
        let name = phrase.name.strip_prefix("and ").unwrap_or(&phrase.name);
        match (name.to_ascii_lowercase().as_str(), phrase.numbers.as_slice()) {
            ("attack" | "damage", []) if !phrase.die.is_empty() => foe.set_fact(DIE, &phrase.die),
            ("obstacle", []) => foe.set_fact("Nature", "Obstacle"),
            ("hidden", []) => hidden = true,
            (_, &[rating]) if !name.is_empty() => {
                total += rating;
                let line =
                    format!("{} {} {}", capitalised(name), super::signed(rating), phrase.die);
                foe.items.push(Item::new(&line).listed(SKILLS));
            }
            _ => return refuse(&format!("“{}” needs a name and one number. {EXAMPLE}", part.line)),
        }
    }
    let limit = ctx.roll_stat(&line, STRESS)?;
    let durability = match ctx.roll_stat(&line, DURABILITY)? {
        None if limit.is_none() => ctx.assume("durability", ctx.rules.number("durability")),
        given => given.unwrap_or(0),
    };
    if foe.items.is_empty() && limit.is_none() {
        return refuse(&format!("It needs a rated skill, or a stress limit. {EXAMPLE}"));
    }
    foe.scores.set_max(STRESS, limit.unwrap_or(total.saturating_mul(durability)).max(1));
    if hidden {
        valor::hide(&mut foe);
    }
    Ok(foe)
}
