//! The scores and money that a post's prose gives a new character.

use super::line::dice;
use crate::content::capitalised;
use crate::content::says;
use crate::dice::find;
use crate::engine::odd::words::{pieces, score_name};
use crate::rules::whole_number;

const ABILITIES: [&str; 8] = ["STR", "DEX", "CON", "INT", "WIS", "WIL", "CHA", "LUCK"];

/// The dice named last before one of `phrases`, or else first after it.
fn dice_for<'a>(lines: &[&'a str], phrases: &[&str]) -> Option<&'a str> {
    lines.iter().find_map(|line| {
        let lower = line.to_ascii_lowercase();
        let place = phrases.iter().find_map(|phrase| lower.find(phrase))?;
        let (before, after) =
            line.split_at_checked(place).filter(|_| !says(&lower, "lackey|rival|hireling"))?;
        find(before).pop().map_or_else(|| dice(after), |last| before.get(last))
    })
}

/// The dice and scores of `Roll 3d6 each for Brawn, Wits and Nerve.`
fn own_scores(sentence: &str) -> Option<(&str, Vec<&str>)> {
    let (before, list) = sentence.rsplit_once(" for ")?;
    let mut names = pieces(list.rsplit(':').next()?, ", *.&");
    names.retain(|word| *word != "and");
    let is_name =
        |word: &&str| word.starts_with(char::is_uppercase) && word.chars().all(char::is_alphabetic);
    let is_list = list.contains(',') && (3..=8).contains(&names.len()) && names.iter().all(is_name);
    Some((dice(before).filter(|_| is_list)?, names))
}

/// The recipe's first bullets. What the post leaves unsaid is as in Into the Odd, and is
/// added to `guesses`.
pub fn scores(post: &str, lines: &[&str], guesses: &mut Vec<String>) -> String {
    let named = |ability: &&str| {
        post.split(|letter: char| !letter.is_alphabetic()).any(|word| word == *ability)
    };
    let mut abilities: Vec<&str> = ABILITIES.into_iter().filter(named).collect();
    let is_unnamed = abilities.len() < 3;
    if is_unnamed {
        abilities = vec!["STR", "DEX", if named(&"CHA") { "CHA" } else { "WIL" }];
    }
    let roll = dice_for(lines, &["ability score", "abilities", "attributes", "stats"]);
    let own = lines.iter().flat_map(|line| line.split(". ")).find_map(own_scores);
    if own.is_none() && is_unnamed {
        guesses.push(format!(
            "No scores were found, so {} stand in. Put yours under Character.",
            abilities.join(", ")
        ));
    }
    if own.is_none() && roll.is_none() {
        guesses.push(
            "No dice were found for the scores, so 3d6 stands in. Put yours under Character."
                .to_owned(),
        );
    }
    let (roll, abilities) = own.unwrap_or((roll.unwrap_or("3d6"), abilities));
    let mut bullets = String::new();
    for ability in abilities {
        let ability = score_name(ability).unwrap_or(ability);
        bullets += &format!("- {ability}: {roll}\n");
    }
    let health = dice_for(lines, &["hit protection", "hit points", " hp", "*hp"]);
    if health.is_none() {
        guesses.push(
            "No dice were found for HP, so d6 stands in. Change or remove it under Character."
                .to_owned(),
        );
    }
    bullets + &format!("- HP: {}\n", health.unwrap_or("d6"))
}

/// From `240 Pennies (p) = 1 Crown (gc)`: the smallest coin's name, and a bullet for each coin.
pub fn coins(line: &str) -> Option<(&str, String)> {
    let (mut smallest, mut bullets) = (None, String::new());
    for coin in line.trim_end_matches('.').split('=') {
        let (count, name) = coin.trim().split_once(' ')?;
        let count = whole_number(count).filter(|count| *count > 0)?;
        let (most, _) = *smallest.get_or_insert((count, name.split(" (").next()?));
        bullets += &format!("- {name}: {}\n", most / count);
    }
    smallest.filter(|(most, _)| *most > 1 && line.contains('=')).map(|(_, name)| (name, bullets))
}

/// The bullet for `You start with d6 Pennies`.
pub fn purse(lines: &[&str], coin: &str) -> Option<String> {
    let lower = coin.to_ascii_lowercase();
    Some(format!("- {coin}: {}\n", dice_for(lines, &[&lower])?))
}

/// The bullet for `You start with 2d6 nails, a knife (d6) and an oilskin.`
pub fn gear(line: &str) -> Option<String> {
    let (_, list) = line.split_once("You start with ")?;
    let list = pieces(list, ".").first()?.replace(" and ", ", ");
    let mut items = Vec::new();
    for item in pieces(&list, ",") {
        items.push(match item.split_once(' ') {
            Some(("a" | "an", name)) => capitalised(name),
            Some((count, name)) if dice(count).is_some() => format!("[[{count}]] {name}"),
            _ => capitalised(item),
        });
    }
    let is_gear = list.contains('(') && !says(&list, "hp|hit p");
    is_gear.then(|| format!("- Gear: {}\n", items.join("; ")))
}

/// The bullet for `a debt of 50gc`.
pub fn debt(line: &str) -> Option<String> {
    let (_, rest) = line.split_once("debt of ")?;
    let amount = rest.split(". ").next()?.trim_end_matches('.');
    amount.starts_with(|first: char| first.is_ascii_digit()).then(|| format!("- Debt: {amount}\n"))
}
