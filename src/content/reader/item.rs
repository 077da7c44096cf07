//! An item's line: `3 × Hand axe +1 (d6, thrown, my father's) {effects}`.

use super::phrase::{longest, run};
use super::tokens::{Kind, Token, span, tokens, trim};
use super::{Amount, Effect, Entry, Quality, Reading, Vocabulary, split_effects};
use serde::{Deserialize, Serialize};

/// The quality of bare dice.
pub const DAMAGE: &str = "Damage";
/// The quality of a bare number in the brackets, or of `3 doses`.
pub const COUNT: &str = "Count";
/// The quality of a clause that is known to do nothing, such as a price.
const NOTE: &str = "Note";
/// A name with no brackets after it ends within this many tokens, or is the whole line.
const LONGEST_NAME: usize = 12;

/// The user's say in what a line means, which outranks the reading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PlaysAs {
    /// The book or the first release wrote it, so the kind of thing that its name ends in is assumed.
    #[default]
    Unsaid,
    /// It was typed, so a near miss is only offered.
    Typed,
    /// It means what it says, and nothing is offered.
    Written,
    /// It does nothing.
    Gear,
    /// The catalogue's entry of this name, in all but the figures that the line gives.
    Entry(String),
}

impl PlaysAs {
    pub fn is_unsaid(&self) -> bool {
        *self == PlaysAs::Unsaid
    }
}

/// What an item's line means.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gear {
    /// As written, without its count or bonus.
    pub name: String,
    /// The 3 of `3 torches`, `3 × claw`, `Torches (3)` and `3 doses`.
    pub count: Option<i64>,
    /// The 1 of `Sword +1`.
    pub magic: i64,
    /// The line's own first, and then those that its entry lends.
    pub qualities: Vec<Quality>,
    /// Those in its braces, or else its qualities', or else its entry's.
    pub effects: Vec<Effect>,
    /// The name of the catalogue's entry that it plays as.
    pub entry: Option<String>,
    /// The name of an entry that it nearly matches, to be offered.
    pub near: Option<String>,
    /// The line with brackets put round what follows its name, if it had none.
    pub tidied: Option<String>,
}

impl Gear {
    pub fn get(&self, quality: &str) -> Option<&Quality> {
        self.qualities.iter().find(|held| held.name == quality)
    }

    pub fn has(&self, quality: &str) -> bool {
        self.get(quality).is_some()
    }

    pub fn all<'a>(&'a self, quality: &'a str) -> impl Iterator<Item = &'a Quality> {
        self.qualities.iter().filter(move |held| held.name == quality)
    }

    pub fn number(&self, quality: &str) -> Option<i64> {
        self.get(quality)?.number()
    }

    pub fn damage(&self) -> Option<&Amount> {
        self.get(DAMAGE)?.amount()
    }

    /// Whether it plays as the entry of this name.
    pub fn is(&self, entry: &str) -> bool {
        self.entry.as_deref() == Some(entry)
    }
}

pub fn read(words: &Vocabulary, line: &str, list: &str, plays_as: &PlaysAs) -> Reading<Gear> {
    let mut reading = as_written(words, line);
    let (gear, catalogue) = (&mut reading.value, &words.catalogue);
    match plays_as {
        PlaysAs::Gear => {
            let mut own = std::mem::take(&mut gear.qualities);
            own.retain(|quality| quality.name != COUNT);
            reading.unread.extend(own.into_iter().map(|quality| quality.text));
            (gear.magic, gear.effects, reading.assumed) = Default::default();
        }
        PlaysAs::Entry(name) if let Some(entry) = catalogue.find(name, Some(list)) => {
            let theirs = with_own_dice(words, gear, entry);
            borrow(gear, entry, theirs, &|_| true);
            reading.assumed.clear();
        }
        _ if let Some(entry) = catalogue.find(&gear.name, Some(list)) => lend(words, gear, entry),
        PlaysAs::Written => {}
        _ => {
            let head = catalogue.by_head(&gear.name).filter(|_| list.is_empty());
            if let Some(entry) = head.or_else(|| catalogue.by_slip(&gear.name, list)) {
                let mut lent = gear.clone();
                lend(words, &mut lent, entry);
                let matters = (&lent.qualities, &lent.effects) != (&gear.qualities, &gear.effects);
                if head.is_some() && plays_as.is_unsaid() {
                    *gear = lent;
                    if matters {
                        reading.assume("plays as", &entry.name);
                    }
                } else if matters {
                    gear.near = lent.entry;
                }
            }
        }
    }
    reading
}

/// Fills in from an entry what the line leaves out.
fn lend(words: &Vocabulary, gear: &mut Gear, entry: &Entry) {
    let theirs = with_own_dice(words, gear, entry);
    let complete = words.complete_with.iter().any(|quality| gear.has(quality));
    let lends = |quality: &str| !complete || words.always_lent.iter().any(|lent| lent == quality);
    // Most books do not lend it, since one torch is not the shop's bundle.
    if words.always_lent.iter().any(|lent| lent == COUNT) && gear.count.is_none() {
        gear.count = theirs.count;
    }
    borrow(gear, entry, theirs, &lends);
}

/// What an entry means. The dice of `Potion of healing (d6+1)` are no blow, and move into its effect.
fn with_own_dice(words: &Vocabulary, gear: &mut Gear, entry: &Entry) -> Gear {
    let theirs = as_written(words, &entry.line).value;
    let acting = theirs.qualities.iter().filter(|quality| !quality.effects.is_empty());
    let (Some(own), None, Some(dice)) =
        (gear.damage(), theirs.damage(), acting.filter_map(Quality::dice).next())
    else {
        return theirs;
    };
    let line = entry.line.replacen(&dice.to_string(), &own.to_string(), 1);
    gear.qualities.retain(|quality| quality.name != DAMAGE);
    as_written(words, &line).value
}

/// Effects are lent as a quality with no name.
fn borrow(gear: &mut Gear, entry: &Entry, mut theirs: Gear, lends: &dyn Fn(&str) -> bool) {
    theirs
        .qualities
        .retain(|lent| lent.name != COUNT && lends(&lent.name) && !gear.has(&lent.name));
    gear.qualities.append(&mut theirs.qualities);
    if gear.effects.is_empty() && lends("") {
        gear.effects = theirs.effects;
    }
    gear.entry = Some(entry.name.clone());
}

fn as_written(words: &Vocabulary, line: &str) -> Reading<Gear> {
    let (text, effects) = split_effects(line);
    let all = tokens(text);
    let (count, all) = leading_count(words, text, &all);
    let (name, rest) = all.split_at(name_length(words, text, all));
    let Reading { value: qualities, assumed, mut unread } = clauses(words, text, rest);
    let (magic, plain_name, after_bonus) = without_bonus(trim(name, ",:-"));
    unread.extend((!after_bonus.is_empty()).then(|| span(text, after_bonus).to_owned()));
    let counted = qualities.iter().find(|quality| quality.name == COUNT).and_then(Quality::number);
    let tidied = rest.first().filter(|first| !first.is('(')).and_then(|first| {
        let name = text.get(..first.start)?.trim_end_matches([' ', ',', ':', '-']);
        Some(format!("{name} ({}){}", span(text, trim(rest, ",:-")), line.strip_prefix(text)?))
    });
    let value = Gear {
        name: span(text, plain_name).to_owned(),
        count: count.or(counted).filter(|count| *count > 0),
        magic,
        effects: match effects.is_empty() {
            true => qualities.iter().flat_map(|quality| quality.effects.clone()).collect(),
            false => effects,
        },
        qualities,
        tidied,
        ..Gear::default()
    };
    Reading { value, assumed, unread }
}

/// The 3 of `3 torches` and `3 × claw`, but not the 10 of `10 ft pole`.
fn leading_count<'a>(
    words: &Vocabulary,
    text: &str,
    all: &'a [Token],
) -> (Option<i64>, &'a [Token]) {
    let is_measure = || {
        longest(&words.item_words, text, all, &words.scores)
            .is_some_and(|(found, _)| found.name == NOTE)
    };
    match all {
        [Token { kind: Kind::Number(count), .. }, times, rest @ ..]
            if times.is_times() && !rest.is_empty() =>
        {
            (Some(*count), rest)
        }
        [first @ Token { kind: Kind::Number(count), .. }, word, ..]
            if word.kind == Kind::Word && !first.touches(word) && !is_measure() =>
        {
            (Some(*count), &all[1..])
        }
        _ => (None, all),
    }
}

/// A name runs to the first bracket or, with none, to where a clause with a figure starts: `Sword d6`.
fn name_length(words: &Vocabulary, text: &str, all: &[Token]) -> usize {
    if let Some(bracket) = all.iter().position(|token| token.is('(')).filter(|&place| place > 0) {
        return bracket;
    }
    let starts_a_clause = |&place: &usize| {
        let parted = all[place - 1].is_any(",:")
            || all[place - 1].is('-') && !all[place - 1].touches(&all[place]);
        let clause = all[place..].split(ends_a_clause).next().unwrap_or_default();
        let (found, rest) = run(&words.item_words, text, clause, &words.scores);
        // The 1 of `Sword +1` and the 2 of `Mark 2` are part of the name.
        let telling = |quality: &Quality| match quality.name.as_str() {
            NOTE => false,
            COUNT => quality.text.contains(['x', 'X', '×']),
            _ => parted || !quality.amounts.is_empty() && !quality.text.starts_with(['+', '-']),
        };
        rest.is_empty() && found.first().is_some_and(telling)
    };
    (1..all.len().min(LONGEST_NAME)).find(starts_a_clause).unwrap_or(all.len())
}

/// The bonus in `+1 sword` or `Sword +1, +3 vs dragons`, the name, and what follows them both.
fn without_bonus(name: &[Token]) -> (i64, &[Token], &[Token]) {
    for (place, pair) in name.windows(2).enumerate() {
        let apart = place == 0 || pair[0].is('+') || !name[place - 1].touches(&pair[0]);
        if let (true, Kind::Number(bonus)) =
            (pair[0].is_any("+-") && pair[0].touches(&pair[1]) && apart, pair[1].kind)
        {
            let bonus = if pair[0].is('-') { -bonus } else { bonus };
            let (before, after) = (trim(&name[..place], ","), trim(&name[place + 2..], ","));
            return if place == 0 { (bonus, after, before) } else { (bonus, before, after) };
        }
    }
    (0, name, &[])
}

fn ends_a_clause(token: &Token) -> bool {
    token.is_any(",;.()\n")
}

/// Reads each clause whole, or leaves it as a note. So dice belong to their clause.
pub fn clauses(words: &Vocabulary, text: &str, tokens: &[Token]) -> Reading<Vec<Quality>> {
    let mut reading = Reading::<Vec<Quality>>::default();
    for clause in tokens.split(ends_a_clause).map(|clause| trim(clause, ":")) {
        let (found, rest) = run(&words.item_words, text, clause, &words.scores);
        let armed = reading.value.iter().any(|quality| quality.name == DAMAGE);
        let is_damage = |found: &[Quality]| found.first().is_some_and(|first| first.name == DAMAGE);
        let few_words =
            |rest: &[Token]| rest.len() <= 2 && rest.iter().all(|token| token.kind == Kind::Word);
        let (found, note) = match (clause, rest) {
            (_, []) => (found, rest),
            // `d6 + poison`, `d6 or by weapon`
            _ if let Some((first, after @ [joint, ..])) =
                longest(&words.item_words, text, clause, &words.scores)
                && first.name == DAMAGE
                && (joint.is_any("+&") || joint.says("or plus")) =>
            {
                (vec![first], after)
            }
            // `d6 bite`, `d8 slashing`
            _ if !armed && is_damage(&found) && few_words(rest) => {
                reading.assume("damage", &found[0].text);
                (found, rest)
            }
            // `bite d6`
            ([word, dice @ ..], _)
                if !armed && word.kind == Kind::Word && !word.says("no not never") =>
            {
                match run(&words.item_words, text, dice, &words.scores) {
                    (found, []) if is_damage(&found) => {
                        reading.assume("damage", &found[0].text);
                        (found, &clause[..1])
                    }
                    _ => (Vec::new(), clause),
                }
            }
            _ => (Vec::new(), clause),
        };
        for quality in found {
            if quality.name == NOTE {
                reading.unread.push(quality.text)
            } else {
                reading.value.push(quality)
            }
        }
        reading.unread.extend((!note.is_empty()).then(|| span(text, note).to_owned()));
    }
    reading
}
