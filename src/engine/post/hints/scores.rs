//! Which scores a post seems to have, and how they are rolled.

use super::{Hints, MOST_LINES, Prose};
use crate::content::{among, says};
use crate::engine::odd::words::{die, pieces, score_name};
use crate::engine::post::Question;
use crate::engine::post::line::dice;

const ABILITIES: [&str; 8] = ["STR", "DEX", "CON", "INT", "WIS", "WIL", "CHA", "LUCK"];
const SCORES: &str = "abilit|attribute|stats|scores|characteristics";

/// The names in `three stats: Brawn, Wits and Nerve`.
fn names_in(sentence: &str) -> Option<Vec<String>> {
    let list = sentence
        .rsplit_once(':')
        .or(sentence.rsplit_once(" for "))
        .or(sentence.rsplit_once(" are "));
    let list = list.map_or(sentence, |(_, list)| list).replace(" and ", ", ").replace(" & ", ", ");
    let name = |piece: &str| {
        let name = piece.split('(').next()?.trim().trim_end_matches('.');
        let is_word = name.chars().all(|letter| letter.is_alphabetic() || letter == '-');
        // A formula would read a hyphen as a minus.
        (is_word && name.starts_with(char::is_uppercase)).then(|| name.replace('-', " "))
    };
    let names: Vec<String> = pieces(&list, ",").into_iter().map_while(name).collect();
    (2..=20).contains(&names.len()).then_some(names)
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
        let usual: Vec<String> = usual.map(str::to_owned).collect();
        // Where the usual six are about, any other list is of something else.
        let found = listed(SCORES, false).filter(|(names, _)| {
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
        let Some((dice, sentence)) =
            prose.dice_for(&phrases).filter(|(dice, _)| !dice.ends_with("d20"))
        else {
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
