//! How a post seems to roll, and how harm seems to work in it.

use super::{Hints, Prose, granted};
use crate::content::says;
use crate::engine::odd::words::die;
use crate::engine::post::{Choice, CoreRoll, Harm, Kind, Part, Question, line, tables};
use crate::rules::whole_number;

const ODD: &str = "into the odd|bastionland";

/// The total that `12 or more`, `DC 12` or `greater than 11` asks for.
fn target(text: &str) -> Option<i64> {
    let lower = text.to_ascii_lowercase();
    let words: Vec<&str> =
        lower.split([' ', ',', '.', ';', ':']).filter(|word| !word.is_empty()).collect();
    (1..words.len()).find_map(|place| {
        let word = words.get(place)?;
        let number = whole_number(word.trim_end_matches('+')).filter(|_| !word.starts_with('+'))?;
        match (*words.get(place - 1)?, words.get(place + 1..place + 3)) {
            (_, Some(["or", "more" | "higher" | "better" | "above"])) => Some(number),
            ("than" | "beat" | "beats" | "over", _) => Some(number + 1),
            ("vs" | "dc" | "against" | "reach" | "least" | "dr", _) => Some(number),
            _ => word.ends_with('+').then_some(number),
        }
    })
}

/// The roll that a paragraph describes, and its dice.
fn roll_in(text: &str) -> Option<(CoreRoll, &str)> {
    let named = |dice: &'static str| says(text, dice) || text.contains(&format!("1{dice}"));
    let is_pool = says(text, "pool|dice equal|d6s equal|d6 equal|as many d|d6 for each|d6 per");
    let adds = says(text, "add|plus") || text.contains("d20+") || text.contains("d20 +");
    let is_under = says(text, "under|below|less than or equal|or less|or lower");
    let big = ["d20", "d100"].into_iter().find(|dice| named(dice));
    Some(match big {
        _ if says(text, "skill die|die size|step die") => (CoreRoll::Size, ""),
        _ if is_pool && says(text, "highest|best") => (CoreRoll::Highest, ""),
        _ if is_pool && says(text, "success|hit") => (CoreRoll::Pool, ""),
        Some(dice) if adds && (target(text).is_some() || says(text, "target|difficulty")) => {
            (CoreRoll::Over, dice)
        }
        Some(dice) if is_under => (CoreRoll::Under, dice),
        _ if named("2d6") && (adds || text.contains("2d6 +") || text.contains("2d6+")) => {
            let is_banded = text.contains("7-9") || text.contains("7–9") || target(text).is_none();
            let is_test = says(text, "stat|score|abilit|attribute|modifier|skill|bonus");
            is_test.then_some((if is_banded { CoreRoll::Bands } else { CoreRoll::Over }, "2d6"))?
        }
        _ => return None,
    })
}

impl Hints {
    pub(super) fn roll(&mut self, prose: &Prose, parts: &[Part]) {
        let found = prose.texts.iter().find_map(|text| Some((roll_in(text)?, text.as_str())));
        let borrowed = || Some(((CoreRoll::Under, "d20"), prose.saying(ODD)?));
        let Some(((roll, dice), text)) = found.or_else(borrowed) else { return };
        let sentence = text.split(". ").position(|sentence| line::dice(sentence).is_some());
        let evidence: Vec<&str> = text.split(". ").skip(sentence.unwrap_or(0)).take(2).collect();
        self.add(Question::Roll, roll.label(), &evidence.join(". "));
        self.add(Question::RollDice(roll), dice, "");
        let mut outcomes = parts.iter().filter(|part| part.kind == Kind::Table);
        match outcomes.find(|table| tables::is_outcome(&table.rows)) {
            Some(table) if roll != CoreRoll::Over => {
                self.add(Question::Judge(roll), &table.name, "")
            }
            _ if roll == CoreRoll::Pool => {}
            _ => self.add(
                Question::Target(roll),
                &target(text).map_or(String::new(), |n| n.to_string()),
                "",
            ),
        }
        if roll == CoreRoll::Size {
            self.answers.retain(|hint| hint.question != Question::ScoreDice);
            if let Some((1, sides)) = line::dice(text).and_then(die) {
                self.add(Question::ScoreDice, &sides.to_string(), "");
            }
        }
    }

    pub(super) fn harm(&mut self, prose: &Prose) {
        let tracks = [
            ("HP", &["hit protection", "hit points", " hp", "hp:"][..]),
            ("Health", &["health"]),
            ("Stamina", &["stamina"]),
            ("Wounds", &["wounds"]),
        ];
        let fixed = |phrases: &[&str]| {
            prose
                .sentences()
                .filter(|sentence| says(sentence, "start|begin") || granted(sentence).is_some())
                .find_map(|sentence| {
                    let lower = sentence.to_ascii_lowercase();
                    let place = phrases.iter().find_map(|phrase| lower.find(phrase))?;
                    let number = sentence.get(..place)?.split_whitespace().next_back()?;
                    whole_number(number).map(|_| (number, sentence))
                })
        };
        let start = tracks.iter().find_map(|(track, phrases)| {
            Some((*track, fixed(phrases).or_else(|| prose.dice_for(phrases))?))
        });
        let mut scores = self.answers.iter().filter(|hint| hint.question == Question::Scores);
        let lacks_strength = scores.any(|hint| !hint.answer.contains("STR"));
        let odd = prose
            .sentences()
            .find(|sentence| says(sentence, "hit protection") && sentence.len() > 20);
        let odd = odd.or_else(|| prose.saying(ODD));
        match (odd.filter(|_| !lacks_strength), start) {
            (Some(evidence), _) => self.add(Question::Harm, Harm::Odd.label(), evidence),
            (_, Some((_, (_, evidence)))) => {
                self.add(Question::Harm, Harm::Track.label(), evidence)
            }
            _ => {}
        }
        if let Some((track, (start, evidence))) = start {
            self.add(Question::Track, track, "");
            self.add(Question::TrackStart, &start.to_ascii_lowercase(), evidence);
        }
        let to_hit =
            "attack roll|roll to hit|armor class|armour class|armor defense|armour defence";
        if let Some(evidence) = prose.saying(to_hit).filter(|_| odd.is_none()) {
            self.add(Question::ToHit, "on", evidence);
        }
    }
}
