//! Which scores a post seems to have, and how they are rolled.

use super::limits::tracks_in;
use super::{Hints, MOST_LINES, OTHERS, Prose};
use crate::content::{among, capitalised, says};
use crate::engine::odd::words::{die, score_name};
use crate::engine::post::Question;
use crate::engine::post::line::dice;
use crate::engine::post::lists::{NAME_MARKS, divided, fixed_numbers};
use crate::engine::post::tables::{DETAILS, GEAR};

const ABILITIES: [&str; 8] = ["STR", "DEX", "CON", "INT", "WIS", "WIL", "CHA", "LUCK"];
const SCORES: &str = "abilit|attribute|stats|scores|characteristics";
/// What else is rolled for, in the same words as scores are.
const NOT_SCORES: &str = "name|surname|hp|gold|money|coins|damage|initiative|reaction|morale|weather|encounters|treasure|loot|stats|scores|abilities|attributes";

/// The names in `three stats: Brawn, Wits and Nerve`.
fn names_in(sentence: &str) -> Option<Vec<String>> {
    let list = sentence
        .rsplit_once(':')
        .or(sentence.rsplit_once(" for "))
        .or(sentence.rsplit_once(" are "));
    names_of(list.map_or(sentence, |(_, list)| list))
}

/// The names that a list starts with.
fn names_of(list: &str) -> Option<Vec<String>> {
    let list = list.replace(" in order", "").replace(" in any order", "");
    let name = |piece: &String| {
        let name = piece.split('(').next()?.trim().trim_end_matches('.');
        let is_word = name.chars().all(|letter| letter.is_alphabetic() || letter == '-');
        // A formula would read a hyphen as a minus.
        (is_word && name.starts_with(char::is_uppercase)).then(|| name.replace('-', " "))
    };
    let names: Vec<String> = divided(&list, NAME_MARKS).iter().map_while(name).collect();
    (2..=20).contains(&names.len()).then_some(names)
}

/// The dice and names of `roll 3d6 for Grit, Wits and Nerve`.
fn rolled_in(sentence: &str) -> Option<(&str, Vec<String>)> {
    let (before, list) = sentence.split_once(" for ")?;
    let dice = dice(before).filter(|dice| !dice.ends_with("d20") && !says(before, OTHERS))?;
    let list = list.trim_start_matches("each of ").trim_start_matches("your ");
    // Without capitals, it takes several dice and three names to look like scores.
    let hurried = || {
        let list: Vec<String> =
            divided(list, NAME_MARKS).iter().map(|name| capitalised(name)).collect();
        names_of(&list.join(", ")).filter(|names| names.len() > 2 && !dice.starts_with(['d', '1']))
    };
    let mut names = names_of(list).or_else(hurried)?;
    let others = [NOT_SCORES, DETAILS, GEAR].join("|");
    names.retain(|name| !among(name, &others) && !among(name.trim_end_matches('s'), &others));
    (names.len() > 1).then_some((dice, names))
}

/// The numbers of `Assign +2, +1, 0 to stats`, and what they go to.
fn assigned_in(sentence: &str) -> Option<(&str, &str)> {
    let joints = [" to ", " among ", " between ", " across "];
    let (before, whom) = joints.iter().find_map(|joint| sentence.split_once(joint))?;
    let first = before.find(|letter: char| letter.is_ascii_digit() || "+-−".contains(letter))?;
    let (order, numbers) = before.split_at(first);
    let is_dealt = says(order, "assign|distribute|allocate|arrange|put|spread|split");
    (is_dealt && fixed_numbers(numbers).is_some()).then_some((numbers, whom))
}

/// `STR` for Strength, and so on for the usual six.
fn shortened(name: &str) -> &str {
    let usual = [("constitution", "CON"), ("intelligence", "INT"), ("wisdom", "WIS")];
    let short = usual.iter().find(|(long, _)| among(name, long)).map(|(_, short)| *short);
    score_name(name).or(short).unwrap_or(name)
}

impl Hints {
    pub(super) fn scores(&mut self, prose: &Prose) {
        // A list that only follows the words, with nothing to tie it to them, is `loose`.
        let listed = |words: &str, loose: bool| {
            prose.texts.iter().enumerate().find_map(|(place, text)| {
                let mut sentences = text.split(". ");
                let is_about = |sentence: &&str| {
                    says(sentence, words)
                        || (dice(sentence).is_some() && says(sentence, "each for"))
                };
                let sentence = sentences.find(is_about)?;
                // Bullets are left behind when a page is copied, but their labels are not.
                let below = prose.texts.get(place + 1..).unwrap_or_default();
                let labelled = below.iter().take(20).take_while(|text| text.contains(": ")).count();
                let labels =
                    below.iter().take(labelled.max(prose.list_under(place).len())).map(|bullet| {
                        bullet
                            .split([':', '(', '–', '—', '-', '.'])
                            .next()
                            .unwrap_or_default()
                            .trim()
                    });
                let labels = labels.collect::<Vec<_>>().join(", ");
                let next = prose.texts.get(place + 1).and_then(|next| next.split(". ").next());
                let names = names_in(sentence)
                    .filter(|names| !sentence.starts_with(&names.join(", ")))
                    .or_else(|| names_in(&labels));
                Some((names.or_else(|| names_in(next.filter(|_| loose)?))?, sentence))
            })
        };
        let texts = prose.lines.iter().take(MOST_LINES).map(|line| line.text());
        let words = texts.flat_map(|text| text.split(|letter: char| !letter.is_alphabetic()));
        let words: Vec<&str> =
            words.filter(|word| word.starts_with(char::is_uppercase)).map(shortened).collect();
        let usual = ABILITIES.into_iter().filter(|ability| words.contains(ability));
        let is_luck_spent = tracks_in(prose).iter().any(|(name, ..)| among(name, "luck"));
        let usual = usual.filter(|ability| *ability != "LUCK" || !is_luck_spent);
        let usual: Vec<String> = usual.map(str::to_owned).collect();
        let fits = |names: &[String]| {
            usual.len() < 3 || names.iter().any(|name| ABILITIES.contains(&shortened(name)))
        };
        let rolled = prose.sentences().find_map(|sentence| {
            Some((rolled_in(sentence).filter(|(_, names)| fits(names))?, sentence))
        });
        let assigned = prose.sentences().find_map(|sentence| {
            let (numbers, whom) = assigned_in(sentence)?;
            let names = names_of(whom);
            (names.is_some() || says(whom, SCORES)).then_some((numbers, names, sentence))
        });
        let by_start = (rolled.clone().map(|((_, names), sentence)| (names, sentence)))
            .or(assigned.clone().and_then(|(_, names, sentence)| Some((names?, sentence))));
        // Where the usual six are about, any other list is of something else.
        let found = listed(SCORES, false).or(by_start).filter(|(names, _)| {
            usual.len() < 6
                || names.iter().filter(|name| ABILITIES.contains(&shortened(name))).count() > 5
        });
        let found = found.or((usual.len() > 2).then_some((usual, "")));
        if let Some((names, evidence)) =
            found.or_else(|| listed(SCORES, true)).or_else(|| listed("skills", true))
        {
            let names: Vec<&str> = names.iter().map(|name| shortened(name)).collect();
            self.add(Question::Scores, &names.join(", "), evidence);
        }
        let phrases = ["abilit", "attribute", "stats", "scores", "each for", "each stat"];
        let scores = self.answer(&Question::Scores).replace(", ", "|");
        let rolled = rolled
            .filter(|((_, names), _)| names.iter().all(|name| among(shortened(name), &scores)))
            .map(|((dice, _), sentence)| (dice, sentence));
        let said = || prose.dice_for(&phrases).filter(|(dice, _)| !dice.ends_with("d20"));
        if let Some((numbers, _, sentence)) = assigned.filter(|_| rolled.is_none()) {
            return self.add(Question::ScoreDice, numbers, sentence);
        }
        let Some((dice, sentence)) = rolled.or_else(said) else {
            return;
        };
        let near: Vec<&str> =
            prose.sentences().skip_while(|other| *other != sentence).take(2).collect();
        let near = near.join(". ");
        let kept = match die(dice) {
            Some((3, _)) if says(&near, "two highest|highest two|best two") => "kh2",
            Some((4, _)) if says(&near, "drop|discard|three highest|highest three|best three") => {
                "kh3"
            }
            Some((3, _)) if says(&near, "drop the lowest") => "kh2",
            Some((2.., _)) if says(&near, "the lowest") => "kl1",
            _ => "",
        };
        self.add(Question::ScoreDice, &[&dice.to_ascii_lowercase(), kept].concat(), sentence);
    }
}
