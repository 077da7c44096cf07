//! The blank sheet, for copying a character from paper. Its spaces are the recipe's bullets.

use super::coins::Coins;
use super::formula;
use super::group::{CHARACTER, LACKEY, RIVAL, STANDING};
use super::marks::*;
use super::recipe::{self, Makes, Step};
use super::words::HP;
use crate::dice::Expr;
use crate::rules::copying::{Blank, Holds, Space};
use crate::rules::{Rulebook, Sheet};

const MARKS: [&str; 9] =
    [MISFIRED, UNLOADED, STALLED, STOWED, UNPOWERED, ACTIVE, UNHEALED, HP, "Usage dice"];
/// A longer row is a story, which is easier typed than picked.
const LONGEST_OPTION: usize = 40;

pub fn blank(sheet: &Sheet, rules: Rulebook) -> Blank {
    let coins = Coins::of(rules);
    let [mut who, mut abilities, mut health, mut details]: [Vec<Space>; 4] = Default::default();
    let mut gear = vec![Space::gear("Pike (d8, Bulky), lantern, rope")];
    gear.extend(
        coins.purse().map(|purse| Space::new(Holds::Money, purse).labelled("Purse").or("0")),
    );
    let mut named: Vec<String> = coins.purse().map(str::to_owned).into_iter().collect();
    for step in steps(sheet, rules) {
        if named.contains(&step.label) || matches!(step.makes, Makes::Name | Makes::Items(_)) {
            continue;
        }
        let label = step.label.as_str();
        match step.makes {
            Makes::Score if step.is_number() => gear.push(Space::number(label, 0)),
            Makes::Score if label == HP => {
                health = Space::track(HP, &middling(&step.value, sheet, rules));
            }
            Makes::Score => {
                let usual = middling(&step.value, sheet, rules);
                abilities.push(Space::new(Holds::Pool, label).or(&usual));
            }
            _ => match detail(&step, rules) {
                picked if !picked.options.is_empty() => who.push(picked),
                typed => details.push(typed),
            },
        }
        named.push(step.label);
    }
    let hirelings = [LACKEY, RIVAL].into_iter().filter(|way| !rules.bullets(way).is_empty());
    let hirelings: Vec<&str> = hirelings.collect();
    match who.iter_mut().find(|space| space.name == STANDING) {
        Some(standing) => *standing = standing.clone().among(&hirelings),
        None if hirelings.is_empty() || named.iter().any(|name| name == STANDING) => {}
        None => details.push(Space::detail(STANDING).among(&hirelings).rare(true)),
    }
    let scars = Space { pending: Some(UNHEALED), ..Space::list(SCARS) };
    Blank { marks: &MARKS, ..Blank::default() }
        .panel("", who)
        .panel("Abilities", abilities)
        .panel("Hit Protection", health)
        .panel("Gear", gear)
        .panel("Powers", vec![powers(rules), scars.rare(true)])
        .panel("Details", details)
}

/// The recipe's steps, and then those of the kits that the sheet's details name.
fn steps(sheet: &Sheet, rules: Rulebook) -> Vec<Step> {
    let mut steps = recipe::steps(rules, CHARACTER);
    let facts = steps.iter().filter(|step| step.makes == Makes::Fact);
    let kits = facts.filter_map(|step| rules.book.section(sheet.fact(&step.label)));
    let kits: Vec<&str> =
        kits.filter(|kit| recipe::is_kit(rules, kit)).map(|kit| kit.title.as_str()).collect();
    steps.extend(kits.into_iter().flat_map(|kit| recipe::steps(rules, kit)));
    steps
}

fn detail(step: &Step, rules: Rulebook) -> Space {
    let table = step.value.strip_prefix("[[").and_then(|call| call.strip_suffix("]]"));
    let mut space = Space::detail(&step.label).rows_of(table.unwrap_or_default(), rules);
    if space.options.iter().any(|(shown, _)| shown.len() > LONGEST_OPTION) {
        space.options.clear();
    }
    space
}

/// What each Discipline teaches.
fn powers(rules: Rulebook) -> Space {
    let disciplines = Space::detail("").rows_of("Discipline", rules).options;
    let steps = disciplines.iter().flat_map(|(name, _)| recipe::steps(rules, name));
    let taught: Vec<Step> = steps.filter(|step| step.makes == Makes::Items(POWERS)).collect();
    let lines: Vec<&str> = taught.iter().map(|step| step.value.as_str()).collect();
    Space::list(POWERS).labelled("Psychic powers").among(&lines).rare(lines.is_empty())
}

/// About what a formula gives on average, or nothing if it cannot be rolled.
pub fn middling(text: &str, sheet: &Sheet, rules: Rulebook) -> String {
    let dice = formula::look_up(text.trim_start_matches('+'), &sheet.scores, rules)
        .and_then(|text| formula::dice(&text, &sheet.scores, rules));
    let mut high = true;
    let mut face = |sides: u32| {
        high = !high;
        Some((sides / 2 + u32::from(high)).clamp(1, sides.max(1)))
    };
    let roll = dice.ok().and_then(|dice| dice.parse::<Expr>().ok()?.roll(&mut face).ok());
    roll.map(|roll| roll.total.to_string()).unwrap_or_default()
}
