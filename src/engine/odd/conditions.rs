//! What a book's conditions do: `- Drunk: +1 STR, -2 DEX and WIL, disadvantage on Sneak, 1 slot. Prose.`

use crate::content::{among, plain, same_name};
use crate::rules::{Rulebook, Sheet, whole_number};

pub const CONDITIONS: &str = "Conditions";
const FILLERS: &str = "to|on|and|&|roll|rolls|save|saves|test|tests";
/// In words.
const LONGEST_NAME: usize = 4;
const MOST_WORDS: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Does {
    Add(i64),
    /// 1 for advantage, and -1 for disadvantage.
    Edge(i64),
}

#[derive(Debug, Default, PartialEq)]
pub struct Condition {
    /// Each with the name that it falls on, or none for all.
    effects: Vec<(Does, Option<String>)>,
    pub slots: i64,
    /// Words beside an effect that are no name, and so do nothing.
    pub unread: Vec<String>,
}

/// What someone's conditions do to one score or roll.
#[derive(Clone, Copy, Default)]
pub struct Bearing {
    pub amount: i64,
    /// Above 0 for advantage. One of each cancels out.
    pub edge: i64,
}

fn does(word: &str) -> Option<Does> {
    match word.to_lowercase().as_str() {
        "advantage" => Some(Does::Edge(1)),
        "disadvantage" => Some(Does::Edge(-1)),
        _ if word.starts_with(['+', '-', '−']) => whole_number(word).map(Does::Add),
        _ => None,
    }
}

impl Condition {
    /// Reads the first sentence of a condition's rule. `known` are the scores and rolls.
    pub fn read(rule: &str, known: &[&str]) -> Self {
        let (mut read, mut last) = (Condition::default(), None);
        let sentence = rule.split('.').next().unwrap_or_default();
        for clause in sentence.split([',', ';']).take(MOST_WORDS) {
            let words: Vec<&str> = clause.split_whitespace().take(MOST_WORDS).collect();
            match words.as_slice() {
                [.., count, slots] if among(slots, "slot|slots") && words.len() <= 4 => {
                    read.slots += whole_number(count).unwrap_or(1)
                }
                _ => read.take(&words, known, &mut last),
            }
        }
        read
    }

    /// In `-1 STR, DEX` a clause of names alone goes on from the `last` effect.
    fn take(&mut self, mut words: &[&str], known: &[&str], last: &mut Option<Does>) {
        let own = words.iter().find_map(|word| does(word));
        // In `STR -1 and DEX -2` each name comes before its effect.
        let trailing = own.is_some() && words.last().is_some_and(|word| does(word).is_some());
        let (mut found, mut unread, mut now) = (Vec::new(), Vec::new(), own.or(*last));
        while let [word, rest @ ..] = words {
            let named = (1..=words.len().min(LONGEST_NAME)).rev().find_map(|length| {
                let name = known.iter().find(|name| same_name(name, &words[..length].join(" ")))?;
                Some((Some((*name).to_owned()), &words[length..]))
            });
            words = rest;
            match named.or(among(word, "all").then_some((None, rest))) {
                Some((name, after)) => {
                    let next = after.iter().find_map(|word| does(word)).filter(|_| trailing);
                    found.extend(next.or(now).map(|does| (does, name)));
                    words = after;
                }
                None if does(word).is_some() => now = does(word),
                None if among(word, FILLERS) => {}
                None => unread.push(*word),
            }
        }
        *last = now.filter(|_| own.is_some() || unread.is_empty());
        match (own, found.is_empty(), unread.is_empty()) {
            (None, _, false) => return,
            (Some(edge @ Does::Edge(_)), true, true) => found.push((edge, None)),
            (Some(Does::Add(amount)), true, true) => self.unread.push(format!("{amount:+}")),
            (.., false) => self.unread.push(unread.join(" ")),
            _ => {}
        }
        self.effects.extend(found);
    }

    pub fn does_nothing(&self) -> bool {
        self.effects.is_empty() && self.slots == 0
    }

    pub fn gives_an_edge(&self) -> bool {
        self.effects.iter().any(|(does, _)| matches!(does, Does::Edge(_)))
    }
}

/// What these conditions do to a name. An amount for `all` falls only on abilities.
pub fn bearing(conditions: &[Condition], name: &str, is_ability: bool) -> Bearing {
    let mut sum = Bearing::default();
    for (does, on) in conditions.iter().flat_map(|condition| &condition.effects) {
        match (does, on) {
            (_, Some(on)) if on != name => {}
            (Does::Add(amount), on) if on.is_some() || is_ability => sum.amount += amount,
            (Does::Edge(edge), _) => sum.edge += edge,
            _ => {}
        }
    }
    sum
}

/// An ability as the book's conditions leave it.
pub fn ability(sheet: &Sheet, name: &str, rules: Rulebook) -> i64 {
    if sheet.conditions.is_empty() {
        return sheet.scores.get(name);
    }
    let known: Vec<&str> = sheet.scores.0.iter().map(|score| score.name.as_str()).collect();
    let held = rules.fields(CONDITIONS).into_iter().filter(|(held, _)| sheet.is(&plain(held)));
    let held: Vec<Condition> =
        held.map(|(_, rule)| Condition::read(&plain(rule), &known)).collect();
    sheet.scores.get(name) + bearing(&held, name, true).amount
}
