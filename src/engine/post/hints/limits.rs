//! How much a post lets a character carry, and what they keep count of besides harm.

use super::{Hints, OTHERS, Prose, granted, is_amount};
use crate::content::{among, capitalised, same_name, says};
use crate::engine::post::Question;
use crate::engine::post::lists::divided;

/// Taken for tracks however they are written. Any other needs a capital.
const TRACKS: &str = "luck|oxygen|air|stress|sanity|mana|fuel|hope|fate|focus|stamina|resolve";
const NOT_TRACKS: &str = "hp|hit|hd|xp|ac|armour|armor|level|slot|skill|gp|sp|cp";

/// The 8 of `You can carry 8 things`, `You have 8 inventory slots` or `Slots: 8`.
fn slots_in(sentence: &str) -> Option<&str> {
    let words: Vec<&str> =
        sentence.split([' ', ',', '.', ':', ';']).filter(|word| !word.is_empty()).collect();
    let (carries, is_granted) = (says(sentence, "carry|carries"), granted(sentence).is_some());
    (0..words.len()).find_map(|place| match *words.get(place..)? {
        [label, count] if place == 0 && among(label, "slots") && is_amount(count) => Some(count),
        [count, ref rest @ ..] if is_amount(count) => {
            let what = rest.iter().find(|word| !among(word, "inventory|item|gear|equipment"))?;
            let is_limit = (carries && among(what, "things|items|objects|slots"))
                || ((is_granted || says(sentence, "inventory")) && among(what, "slots"));
            is_limit.then_some(count)
        }
        _ => None,
    })
}

/// Each name and amount in the likes of `Everyone has 3 Luck and 6 Oxygen`, with its sentence.
pub fn tracks_in<'a>(prose: &'a Prose) -> Vec<(String, String, &'a str)> {
    let mut tracks: Vec<(String, String, &str)> = Vec::new();
    for sentence in prose.sentences() {
        for piece in divided(granted(sentence).unwrap_or_default(), ",;&.") {
            let words = piece.split(' ').filter(|word| !among(word, "points|point|of|each"));
            let [amount, name] = words.collect::<Vec<_>>()[..] else { continue };
            // What a character starts with is more often gear.
            let is_named = name.starts_with(char::is_uppercase)
                && name.chars().all(char::is_alphabetic)
                && !name.ends_with('s')
                && !says(sentence, "start|begin");
            let is_track = among(name, TRACKS) || (is_named && !among(name, NOT_TRACKS));
            let is_new = tracks.len() < 20 && tracks.iter().all(|old| !same_name(&old.0, name));
            if is_track && is_new && is_amount(amount) {
                tracks.push((capitalised(name), amount.to_owned(), sentence));
            }
        }
    }
    tracks
}

impl Hints {
    pub(super) fn slots(&mut self, prose: &Prose) {
        let own = |sentence: &&str| {
            !says(sentence, OTHERS) && !says(sentence, "spell|mule|horse|cart|take|bulky|more")
        };
        let mut sentences = prose.sentences().filter(own);
        if let Some((count, evidence)) = sentences.find_map(|text| Some((slots_in(text)?, text))) {
            self.add(Question::Slots, count, evidence);
        }
    }

    /// Comes after the scores, harm and money, whose names it leaves to them.
    pub(super) fn tracks(&mut self, prose: &Prose) {
        let taken = [Question::Scores, Question::Track, Question::Coin];
        let taken = taken.map(|question| self.answer(&question).replace(", ", "|")).join("|");
        let (mut tracks, mut evidence) = (Vec::new(), Vec::new());
        for (name, amount, sentence) in tracks_in(prose) {
            if !among(&name, &taken) {
                tracks.push(format!("{name} {amount}"));
                evidence.push(sentence.trim_end_matches('.'));
            }
        }
        evidence.dedup();
        self.add(Question::OtherTracks, &tracks.join(", "), &evidence.join(". "));
    }
}
