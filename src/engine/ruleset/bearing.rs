//! What a condition or a modifier does: `+1 STR, -2 DEX and WIL, disadvantage on Sneak, 1 slot. Prose.`

use super::Declared;
use crate::content::{among, same_name};
use crate::engine::odd::words::pieces;
use crate::mechanics::formula;
use crate::rules::whole_number;

const FILLERS: &str = "to|on|and|&|roll|rolls|save|saves|test|tests";
/// In words.
const LONGEST_NAME: usize = 4;
const MOST_WORDS: usize = 60;

#[derive(Clone, Debug, PartialEq)]
pub enum Shift {
    /// `+2`, or `-(max AP)`.
    Add(String),
    /// 1 for advantage, and -1 for disadvantage.
    Edge(i64),
    /// `roll d4`: these dice in place of the usual ones.
    Instead(String),
    /// `extra d6`: rolled beside the usual dice, and the better counts.
    Extra(String),
    /// `helper's die`: the extra die is another character's.
    Helper,
    /// `total at least 7`.
    Floor(i64),
}

#[derive(Debug, Default, PartialEq)]
pub struct Bearing {
    pub name: String,
    /// A modifier counts while this test holds and, if it is `by_choice`, once it is switched on.
    pub when: String,
    pub by_choice: bool,
    /// Its first sentence, which acts, and the rest.
    pub brief: String,
    pub prose: String,
    /// Each with the name that it falls on, or none for all.
    pub shifts: Vec<(Shift, Option<String>)>,
    pub slots: i64,
    /// `HP at most 0` holds a score down while it lasts.
    pub ceiling: Option<(String, i64)>,
    /// Words beside a shift that are no name, and so do nothing.
    pub unread: Vec<String>,
}

impl Shift {
    /// What advantage or disadvantage is declared to be.
    pub fn edge(text: &str) -> Shift {
        match text.strip_prefix("extra ") {
            Some(dice) => Shift::Extra(dice.to_owned()),
            None if whole_number(text).is_some() => Shift::Add(text.to_owned()),
            None => Shift::Instead(text.to_owned()),
        }
    }

    /// The shift that these words start with, and the words after it.
    fn read<'a, 'w>(words: &'a [&'w str]) -> Option<(Shift, &'a [&'w str])> {
        let is_dice = |word: &str| !crate::dice::find(word).is_empty();
        Some(match words {
            [word, rest @ ..] if among(word, "advantage") => (Shift::Edge(1), rest),
            [word, rest @ ..] if among(word, "disadvantage") => (Shift::Edge(-1), rest),
            [word, dice, rest @ ..] if among(word, "extra") && is_dice(dice) => {
                (Shift::Extra((*dice).to_owned()), rest)
            }
            [word, dice, rest @ ..] if among(word, "roll") && is_dice(dice) => {
                (Shift::Instead((*dice).to_owned()), rest)
            }
            [word, "at", "least", least, rest @ ..] if among(word, "total") => {
                (Shift::Floor(whole_number(least)?), rest)
            }
            [word, "die", rest @ ..] if among(word, "helper's|helper’s") => (Shift::Helper, rest),
            [word, rest @ ..] => {
                let amount = word.strip_prefix(['+', '-', '−'])?;
                let is_amount = amount.starts_with('(') || whole_number(word).is_some();
                (is_amount.then(|| Shift::Add(word.replace('−', "-")))?, rest)
            }
            [] => return None,
        })
    }
}

impl Bearing {
    /// `known` are the scores and rolls.
    pub fn read(declared: &Declared, known: &[&str]) -> Self {
        let (brief, prose) = formula::split(&declared.text, ".").unwrap_or((&declared.text, ""));
        let mut read = Bearing {
            name: declared.name.clone(),
            when: declared.when.clone(),
            by_choice: declared.by_choice,
            brief: brief.to_owned(),
            prose: prose.trim().to_owned(),
            ..Bearing::default()
        };
        let mut last = None;
        for clause in pieces(brief, ",;").into_iter().take(MOST_WORDS) {
            let words: Vec<&str> = pieces(clause, " ").into_iter().take(MOST_WORDS).collect();
            match words.as_slice() {
                [.., count, slots] if among(slots, "slot|slots") && words.len() <= 4 => {
                    read.slots += whole_number(count).unwrap_or(1)
                }
                [score @ .., "at", "most", most] if let Some(most) = whole_number(most) => {
                    read.ceiling = Some((score.join(" "), most));
                }
                _ => read.take(&words, known, &mut last),
            }
        }
        read
    }

    /// In `-1 STR, DEX` a clause of names alone goes on from the `last` shift.
    fn take(&mut self, mut words: &[&str], known: &[&str], last: &mut Option<Shift>) {
        let first =
            |words: &[&str]| (0..words.len()).find_map(|from| Some(Shift::read(&words[from..])?.0));
        let own = first(words);
        // In `STR -1 and DEX -2` each name comes before its shift.
        let trailing = first(&words[words.len().saturating_sub(1)..]).is_some();
        let (mut found, mut unread, mut now) =
            (Vec::new(), Vec::new(), own.clone().or(last.take()));
        while let [word, rest @ ..] = words {
            let named = (1..=words.len().min(LONGEST_NAME)).rev().find_map(|length| {
                let name = known.iter().find(|name| same_name(name, &words[..length].join(" ")))?;
                Some((Some((*name).to_owned()), &words[length..]))
            });
            words = match (named.or(among(word, "all").then_some((None, rest))), Shift::read(words))
            {
                (Some((name, after)), _) => {
                    let next = first(after).filter(|_| trailing);
                    found.extend(next.or(now.clone()).map(|shift| (shift, name)));
                    after
                }
                (None, Some((shift, after))) => {
                    now = Some(shift);
                    after
                }
                (None, None) => {
                    unread.extend((!among(word, FILLERS)).then_some(*word));
                    rest
                }
            };
        }
        *last = now.filter(|_| own.is_some() || unread.is_empty());
        match (own, found.is_empty(), unread.is_empty()) {
            (None, _, false) => return,
            // A bare amount is plain enough for a modifier, which bears only on rolls.
            (Some(Shift::Add(amount)), true, true) if self.when.is_empty() && !self.by_choice => {
                self.unread.push(amount)
            }
            (Some(shift), true, true) => found.push((shift, None)),
            (.., false) => self.unread.push(unread.join(" ")),
            _ => {}
        }
        self.shifts.extend(found);
    }

    pub fn does_nothing(&self) -> bool {
        self.shifts.is_empty() && self.slots == 0 && self.ceiling.is_none()
    }

    /// The amounts that fall on a name, with those for `all` if that includes it.
    pub fn amounts<'a>(&'a self, name: &'a str, among_all: bool) -> impl Iterator<Item = &'a str> {
        self.shifts.iter().filter_map(move |shift| match shift {
            (Shift::Add(amount), on) if on.as_deref().map_or(among_all, |on| on == name) => {
                Some(amount.trim_start_matches('+'))
            }
            _ => None,
        })
    }
}
