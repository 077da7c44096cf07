//! The foes and treasure that a line of an adventure, or a table's row, names.
//!
//! A find is only ever an offer, worded as it was read. Nothing happens until it is tapped.

use super::money::{self, amount, sum};
use crate::content::adventure::TREASURE_LABELS;
use crate::content::reader::name_key;
use crate::content::{among, capitalised, plain};
use crate::rules::foes::{self, has_stats};
use crate::rules::{Game, Rulebook};

const FOE_LABELS: &str = "foes|foe|monsters|monster|encounter|enemies|creatures|occupants";
const NUMBERS: [&str; 13] = [
    "a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve",
];
/// The most words in a foe's name, and the most bytes of a line that are looked through.
const LONGEST_NAME: usize = 4;
const LONGEST_LINE: usize = 4000;

#[derive(Clone, Debug, PartialEq)]
pub enum Find {
    /// What to call them, and the text that adds them to a fight.
    Foes { label: String, text: String },
    /// Named as foes, but in no bestiary.
    Strangers(String),
    /// Its pieces, between semicolons.
    Treasure(String),
}

/// Foes by the keys of their names: each one's name, and its stats unless it is the book's.
pub struct Bestiary(Vec<(String, String, String)>);

impl Bestiary {
    /// `others` are lines such as `Bog wight: HD 3, AC 5`, which outrank the book.
    pub fn new(others: &[String], rules: Rulebook) -> Self {
        let others = others.iter().filter_map(|line| line.split_once(':'));
        let book = rules.book.children("Foes").into_iter().map(|foe| (foe.title.as_str(), ""));
        Bestiary(
            others
                .chain(book)
                .map(|(name, stats)| (name_key(name), name.to_owned(), stats.to_owned()))
                .collect(),
        )
    }

    /// The foe whose name these words start with, and how many words it took.
    fn named(&self, words: &[String]) -> Option<(&str, &str, usize)> {
        (1..=LONGEST_NAME.min(words.len())).rev().find_map(|length| {
            let key = name_key(&words[..length].join(" "));
            let (_, name, stats) =
                self.0.iter().find(|(own, ..)| *own == key && !key.is_empty())?;
            Some((name.as_str(), stats.as_str(), length))
        })
    }
}

fn count(word: &str) -> Option<String> {
    let word = word.to_lowercase();
    let word = if word == "dozen" { "twelve" } else { &word };
    let spelt = NUMBERS.iter().position(|own| *own == word || (*own == "a" && word == "an"));
    spelt.map(|number| number.max(1).to_string()).or_else(|| amount(word))
}

pub fn finds(line: &str, game: &dyn Game, bestiary: &Bestiary, rules: Rulebook) -> Vec<Find> {
    if line.len() > LONGEST_LINE {
        return Vec::new();
    }
    let line = plain(&line.replace("[[", "").replace("]]", ""));
    let (label, rest) = line.split_once(':').unwrap_or_default();
    if among(label.trim(), TREASURE_LABELS) {
        let pieces = pieces(rest);
        let is_nothing = matches!(pieces[..], [only] if among(only, "none|nothing"));
        return (!pieces.is_empty() && !is_nothing)
            .then(|| Find::Treasure(pieces.join("; ")))
            .into_iter()
            .collect();
    }
    let (is_labelled, mut finds) = (among(label.trim(), FOE_LABELS), Vec::new());
    let text = if is_labelled { rest.trim() } else { &line };
    let (mut foes, mut strangers) = (with_stats(text, game, rules), Vec::new());
    if foes.is_empty() {
        for clause in clauses(text) {
            let named = mentioned(clause, bestiary, is_labelled, clause.len() == text.len());
            // In a list of foes, what starts with neither a capital nor a number says what they do.
            let is_name =
                clause.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit());
            strangers.extend((named.is_empty() && is_labelled && is_name).then_some(clause));
            foes.extend(named);
        }
    }
    if !foes.is_empty() {
        let (labels, texts): (Vec<String>, Vec<String>) = foes.into_iter().unzip();
        finds.push(Find::Foes { label: labels.join(", "), text: texts.join("\n\n") });
        finds.extend((!strangers.is_empty()).then(|| Find::Strangers(strangers.join(", "))));
    } else if is_labelled && !among(text.trim_end_matches('.'), "none|nothing|") {
        finds.push(Find::Strangers(text.to_owned()));
    }
    let priced = money::with_worth(text, false, game, rules);
    let money: Vec<String> =
        clauses(&priced).flat_map(|clause| money_in(clause, game, rules)).collect();
    finds.extend((!money.is_empty()).then(|| Find::Treasure(money.join("; "))));
    finds
}

/// So that a number at the end of one is not taken for a count in the next.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let sentences = text.split(". ").flat_map(|sentence| sentence.split("; "));
    sentences.flat_map(|part| part.split(", ")).map(str::trim)
}

/// Split at semicolons or, if there are none, at commas that are in no bracket or number.
pub(super) fn pieces(text: &str) -> Vec<&str> {
    let (mark, mut depth) = (if text.contains(';') { ';' } else { ',' }, 0);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (place, letter) in text.char_indices() {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        if letter == mark && depth <= 0 && (mark == ';' || text[place + 1..].starts_with(' ')) {
            pieces.push(&text[start..place]);
            start = place + 1;
        }
    }
    pieces.push(&text[start..]);
    let pieces = pieces
        .into_iter()
        .map(|piece| piece.trim().trim_start_matches("and ").trim_end_matches('.'));
    pieces.filter(|piece| !piece.is_empty()).collect()
}

/// `Two guards (HD 1, AC 7) doze here`, or a stat line by itself.
fn with_stats(text: &str, game: &dyn Game, rules: Rulebook) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for (start, _) in text.match_indices('(') {
        let mut depth = 0;
        let closes = |letter: char| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            depth == 0
        };
        let Some(stats) = text[start..].find(closes).map(|end| &text[start + 1..start + end])
        else {
            continue;
        };
        if has_stats(game, stats, rules) {
            let before = money::words(
                text[..start].rsplit(['.', ',', ';', ':', ')']).next().unwrap_or_default(),
            );
            let near = &before[before.len().saturating_sub(LONGEST_NAME)..];
            let counted = near.iter().rposition(|word| count(word).is_some());
            let number = counted.and_then(|place| count(&near[place])).unwrap_or("1".to_owned());
            let name = &near[counted.map_or(near.len().saturating_sub(2), |place| place + 1)..];
            lines.push(format!("{number} {}: {stats}", name.join(" ")));
        }
    }
    if lines.is_empty() && has_stats(game, text, rules) {
        lines.push(text.to_owned());
    }
    let read = |line: String| {
        let found = foes::find(game, &line, rules).ok()?.into_iter().next()?;
        found.sample(game, 0, rules).ok()?;
        let number = found.count.as_ref().map_or("1".to_owned(), ToString::to_string);
        Some((label(&number, &found.one(if number == "1" { 1 } else { 2 })), line))
    };
    lines.into_iter().filter_map(read).collect()
}

fn label(number: &str, name: &str) -> String {
    if number == "1" { name.to_owned() } else { format!("{number} × {name}") }
}

/// `3 skeletons`, `two hungry wolves`, or a name that needs no number: the whole text, or in a list of foes.
fn mentioned(
    text: &str,
    bestiary: &Bestiary,
    is_list: bool,
    is_whole: bool,
) -> Vec<(String, String)> {
    let (words, mut found, mut place) = (money::words(text), Vec::new(), 0);
    while place < words.len() {
        let named = |skipped: usize| {
            bestiary.named(words.get(place + skipped..)?).map(|foe| (skipped, foe))
        };
        let alone =
            || named(0).filter(|(_, (.., length))| is_list || (is_whole && *length == words.len()));
        let number = count(&words[place]);
        let foe = if number.is_some() {
            named(1).or_else(|| named(2).filter(|_| count(&words[place + 1]).is_none()))
        } else {
            alone()
        };
        let Some((skipped, (name, stats, length))) = foe else {
            place += 1;
            continue;
        };
        let number = number.unwrap_or("1".to_owned());
        let stats = if stats.is_empty() { String::new() } else { format!(":{stats}") };
        found.push((label(&number, name), format!("{number} {name}{stats}")));
        place += skipped + length;
    }
    found
}

/// Each sum of money, and each thing said to be worth one.
fn money_in(text: &str, game: &dyn Game, rules: Rulebook) -> Vec<String> {
    let (words, mut found, mut place) = (money::words(text), Vec::new(), 0);
    while place < words.len() {
        let Some(sum) = sum(&words[place..], game, rules) else {
            place += 1;
            continue;
        };
        let (before, after) = (&words[..place], words.get(place + sum.words).map(String::as_str));
        // `2 silver daggers`
        let is_metalwork = sum.unit.len() > 3
            && sum.words == 2
            && after.is_some_and(|next| next.ends_with('s') && next.len() > 3);
        match before.split_last() {
            Some((worth, thing)) if worth.eq_ignore_ascii_case("worth") => {
                let near = &thing[thing.len().saturating_sub(3 * LONGEST_NAME)..];
                // In `a silver icon of a king`, the second `a` starts nothing.
                let start = (0..near.len()).rfind(|&place| {
                    let starts =
                        count(&near[place]).is_some() || among(&near[place], "the|and|is|holds");
                    starts && (place == 0 || near[place - 1] != "of")
                });
                let number =
                    start.and_then(|start| count(&near[start])).filter(|number| number != "1");
                let name = capitalised(&near[start.map_or(0, |start| start + 1)..].join(" "));
                let each = if after == Some("each") { " each" } else { "" };
                let name = if name.is_empty() { "Valuables" } else { &name };
                found.push(
                    format!("{} {name} worth {}{each}", number.unwrap_or_default(), sum.written())
                        .trim()
                        .to_owned(),
                );
            }
            Some((word, _)) if among(word, "cost|costs|for|pay|pays|charge|charges") => {}
            _ if is_metalwork => {}
            _ => found.push(sum.written()),
        }
        place += sum.words;
    }
    found
}
