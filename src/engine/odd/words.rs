//! The small pieces that recipes and formulas are made of.

use crate::content::among;
use crate::rules::whole_number;

pub const HP: &str = "HP";
pub const STR: &str = "STR";
pub const DEX: &str = "DEX";

const ABILITIES: [(&str, &str); 4] =
    [(STR, "strength"), (DEX, "dexterity"), ("WIL", "willpower"), ("CHA", "charisma")];

/// The ability that a word names, short or in full.
pub fn ability(word: &str) -> Option<&'static str> {
    let named = |(short, long): &(&str, &str)| {
        word.eq_ignore_ascii_case(short) || word.eq_ignore_ascii_case(long)
    };
    ABILITIES.into_iter().find(named).map(|(short, _)| short)
}

/// The usual spelling of HP or an ability.
pub fn score_name(word: &str) -> Option<&'static str> {
    ability(word).or(among(word, "hp|hit protection|hit points").then_some(HP))
}

/// The words of a clause. `5HP` is two, and so is `d6+d6`, whose second keeps its plus.
pub fn words(text: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for mut word in text.split(|letter: char| letter.is_whitespace() || "-–:=*()".contains(letter))
    {
        while let Some(place) = word.get(1..).and_then(|rest| rest.find('+'))
            && let Some((first, rest)) = word.split_at_checked(place + 1)
        {
            words.push(first);
            word = rest;
        }
        match word.split_at_checked(word.len().saturating_sub(2)) {
            Some((amount, unit)) if unit.eq_ignore_ascii_case(HP) => words.extend([amount, unit]),
            _ => words.push(word),
        }
    }
    words.retain(|word| !word.is_empty());
    words
}

/// The count and sides of `d6`, `+d6` or `2d6`.
pub fn die(word: &str) -> Option<(i64, u32)> {
    let (count, sides) = word.trim_start_matches('+').split_once(['d', 'D'])?;
    let count = if count.is_empty() { 1 } else { whole_number(count)? };
    Some((count, sides.parse().ok().filter(|sides| (2..=100).contains(sides))?))
}

/// Splits at any of `marks` that stands outside brackets, leaving out empty pieces.
pub fn pieces<'a>(text: &'a str, marks: &str) -> Vec<&'a str> {
    let mut depth = 0_usize;
    let divides = |letter: char| {
        match letter {
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && marks.contains(letter)
    };
    text.split(divides).map(str::trim).filter(|piece| !piece.is_empty()).collect()
}
