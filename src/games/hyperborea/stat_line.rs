//! A monster, from its stat line.

use super::MIGHT;
use super::foes::{ATTACKS, BONUS, has};
use super::verbs::Play;
use crate::rules::text::joined;
use crate::rules::{Context, Game, Item, Kind, Played, Sheet, Verb, foes, refuse, whole_number};

const MOVE: &str = "Move";
pub const LABELS: [&str; 3] = [MIGHT, MOVE, BONUS];
const EXAMPLE: &str =
    "Give its Might as a number, a range or dice: “Cave bear: Might 5-10, Move 40', claws (+2)”.";

/// From our own `Might 5-10, Move 30', tendrils (+3)`, or the setting's
/// `Might: 5-10 Move: 30' Damage/Bonus: tendrils (+3)`.
pub fn read(game: &dyn Game, text: &str, ctx: &mut Context) -> Played<Sheet> {
    // A number at the very start needs no label.
    let unlabelled = text.trim_start().starts_with(|first: char| first.is_ascii_digit());
    let mut line = foes::stat_line(game, text, ctx)?;
    if line.get(MIGHT).is_none() && unlabelled {
        line = foes::stat_line(game, &format!("{MIGHT} {text}"), ctx)?;
    }
    let Some(might) =
        line.amount(MIGHT).filter(|_| line.get(MIGHT).is_some_and(|stat| stat.bonus == 0))
    else {
        return refuse(EXAMPLE);
    };
    // Every figure in one of the setting's ranges is as likely as another.
    let dice = match might.range {
        Some((1, high)) => format!("d{high}"),
        Some((low, high)) => format!("d{}{:+}", high - low + 1, low - 1),
        None => might.to_string(),
    };
    let mut foe = Sheet::new(super::ID, Kind::Foe);
    if let Some(speed) = line.get(MOVE) {
        foe.set_fact(MOVE, &speed.text);
    }
    let clauses = line
        .get(BONUS)
        .map(|stat| &stat.text)
        .into_iter()
        .chain(line.parts.iter().map(|part| &part.line));
    let mut attacks = Vec::new();
    for clause in clauses {
        let attack = Item::new(clause);
        let is_bonus =
            |text: &str| whole_number(text).filter(|_| text.starts_with(['+', '-', '−']));
        let gear = &ctx.rules.read(&attack).value;
        let (name, bonus) =
            match (is_bonus(clause.trim_matches(['(', ')'])), is_bonus(&attack.detail())) {
                (Some(bonus), _) => ("", Some(bonus)),
                (_, Some(bonus)) => (attack.name(), Some(bonus)),
                _ if gear.magic != 0 => (gear.name.as_str(), Some(gear.magic)),
                _ => (clause.as_str(), None),
            };
        bonus.inspect(|&bonus| foe.scores.set(BONUS, bonus));
        attacks.push(name.to_owned());
    }
    if !foe.scores.has(BONUS) {
        ctx.assume("bonus", "+0");
    }
    foe.scores.fill(MIGHT, ctx.roll(&dice, MIGHT)?.max(1));
    foe.set_fact(ATTACKS, &joined(attacks, ", "));
    // The first round's roll is due at once, and its own button is far down the page.
    if has(&foe, "Fear", ctx.rules) && ctx.entry.offers.is_empty() {
        ctx.offer("Roll fear", Play::Fear.action());
    }
    Ok(foe)
}
