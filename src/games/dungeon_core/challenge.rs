//! Reading a challenge from its typed line.

use super::glimmer::FREE;
use super::skills::{Phrase, SKILLS};
use super::stress::STRESS;
use super::test_roll::DIE;
use super::valor::{self, RANK, VALOR};
use crate::rules::referee::capitalised;
use crate::rules::{Context, Item, Kind, Played, Sheet, refuse};

const EXAMPLE: &str = "Write a challenge as “Owlbear: Ravenous +3, Ferocious +2, durability 2”.";

pub fn is_obstacle(sheet: &Sheet) -> bool {
    sheet.fact("Nature").eq_ignore_ascii_case("obstacle")
}

pub fn read(line: &str, at: &mut Context) -> Played<Sheet> {
    let mut foe = Sheet::new(super::ID, Kind::Foe);
    let (mut durability, mut limit) = (at.rules.number("durability"), None);
    let (mut total, mut hidden) = (0, at.rules.on("hidden-valor"));
    for piece in line.split([',', ';', '\n']) {
        let phrase = Phrase::read(piece);
        let name = phrase.name.strip_prefix("and ").unwrap_or(&phrase.name);
        let word = name.to_ascii_lowercase().replace("valour", "valor");
        match (word.as_str(), phrase.numbers.as_slice()) {
            ("", []) if phrase.die.is_empty() => {}
            ("" | "damage", []) => foe.set_fact(DIE, &phrase.die),
            ("obstacle", []) => foe.set_fact("Nature", "Obstacle"),
            ("hidden", []) => hidden = true,
            ("durability", &[number]) => durability = number,
            ("stress" | "hp", &[number]) => limit = Some(number),
            ("rank" | "rank hidden" | "hidden rank", &[number]) => {
                foe.scores.set(RANK, number);
                hidden |= word != "rank";
            }
            ("valor" | "valor hidden" | "hidden valor", &[number]) => {
                foe.scores.set(VALOR, number);
                hidden |= word != "valor";
            }
            ("glimmer", _) if !at.rules.on("glimmer") => {}
            ("glimmer", numbers) => {
                let rolled = if phrase.die.is_empty() { 0 } else { at.roll(&phrase.die, FREE)? };
                foe.scores.set(FREE, rolled + numbers.first().unwrap_or(&0));
            }
            (_, &[rating]) if !name.is_empty() => {
                total += rating;
                let line =
                    format!("{} {} {}", capitalised(name), super::signed(rating), phrase.die);
                foe.items.push(Item::new(&line).listed(SKILLS));
            }
            _ => {
                return refuse(&format!(
                    "“{}” needs a name and one number. {EXAMPLE}",
                    piece.trim()
                ));
            }
        }
    }
    if foe.items.is_empty() && limit.is_none() {
        return refuse(&format!("It needs a rated skill, or a stress limit. {EXAMPLE}"));
    }
    foe.scores.set_max(STRESS, limit.unwrap_or(total.saturating_mul(durability)).max(1));
    if hidden {
        valor::hide(&mut foe);
    }
    Ok(foe)
}
