//! The labels of a game's stat lines, and the values that go with them: `AC 6 [13]`, `5hp`.

use super::phrase::{Phrase, longest};
use super::stat_line::ATTACKS;
use super::tokens::{Kind, Token, bracket_length, span, tokens, trim_brackets};
use super::{Amount, Reading, StatLine, Vocabulary};
use std::cell::RefCell;
use std::rc::Rc;

/// A run such as `1 Armour 8 STR` is followed this far, to see which way round it is.
const LONGEST_RUN: usize = 8;
/// In bytes.
const LONGEST_LABEL: usize = 40;
const MOST_LISTED: usize = 100;
/// Labels that blocks bring from other games. Where a game has no use for one, it is a note.
const BORROWED: &str = "HP HD AC THAC0 Morale XP Move Save Alignment Number Treasure";

/// A label and its value.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stat {
    /// The game's name for it, however it was written.
    pub label: String,
    /// The value as written.
    pub text: String,
    /// What the value starts with. A half is 0.
    pub amount: Option<Amount>,
    /// The 1 of `HD 3+1`, and the number of its stars.
    pub bonus: i64,
    pub stars: i64,
    /// Each number of `hp 4, 8, 6`, if there are several.
    pub listed: Vec<i64>,
    /// What stands in its first brackets.
    pub aside: String,
    /// It gives a choice or a span, as `3 to 7` does, of which `amount` is the first.
    pub varies: bool,
}

impl Stat {
    pub fn number(&self) -> Option<i64> {
        self.amount.as_ref().filter(|amount| !amount.has_dice()).map(|amount| amount.plus)
    }

    /// Each letter and number of `D12 W13 P14`, in capitals.
    pub fn lettered(&self) -> Vec<(String, i64)> {
        let all = tokens(&self.text);
        let pair = |(place, token): (usize, &Token)| match (
            token.kind,
            all.get(place + 1).map(|next| next.kind),
        ) {
            (Kind::Dice(1, number), _) => Some(("D".to_owned(), number.into())),
            (Kind::Word, Some(Kind::Number(number))) => {
                Some((token.stem.to_ascii_uppercase(), number))
            }
            _ => None,
        };
        all.iter().enumerate().filter_map(pair).collect()
    }

    /// The first whole number anywhere in its value: the 4 of `Fighter: 4`.
    pub fn any_number(&self) -> Option<i64> {
        tokens(&self.text).iter().find_map(|token| {
            if let Kind::Number(number) = token.kind { Some(number) } else { None }
        })
    }
}

/// The labels that one game's foes use.
pub struct Labels<'a> {
    pub(super) vocabulary: &'a Vocabulary,
    pub(super) phrases: Rc<Phrases>,
}

#[derive(Default)]
pub(super) struct Phrases {
    /// The labels that they were made for.
    names: Vec<String>,
    numbers: Vec<Phrase>,
    /// Those whose value is words, which run on to the next label.
    texts: Vec<Phrase>,
    /// A foe's line is read for its count, for its preview and for each one made.
    pub remembered: RefCell<Vec<(String, Reading<StatLine>)>>,
}

/// A label at the start of some tokens.
pub(super) enum Found<'a> {
    /// With its whole value, and the tokens after that.
    Value(Stat, &'a [Token]),
    /// Its name, and the tokens from its value on.
    Text(String, &'a [Token]),
}

impl Vocabulary {
    /// These labels, each under its own name and any others that the vocabulary has for it.
    pub fn labels(&self, names: &[String]) -> Labels<'_> {
        if self.last_labels.borrow().names != names {
            self.last_labels.replace(Rc::new(self.phrases(names)));
        }
        Labels { vocabulary: self, phrases: self.last_labels.borrow().clone() }
    }

    fn phrases(&self, names: &[String]) -> Phrases {
        let mut labels = Phrases { names: names.to_vec(), ..Phrases::default() };
        let known = |name: &String| {
            let own = self.stat_words.iter().filter(|(label, _)| label == name);
            own.flat_map(|(_, written)| written.split(',')).collect::<Vec<_>>()
        };
        let borrowed = BORROWED.split(' ').map(str::to_owned).filter(|name| !names.contains(name));
        for names in [names, &borrowed.collect::<Vec<_>>()] {
            // A label's own name outranks another's other name.
            for name in names
                .iter()
                .filter(|name| known(name).iter().all(|written| !written.contains("<words>")))
            {
                labels.numbers.extend(Phrase::all(name, name));
            }
            for name in names {
                for written in known(name) {
                    match written.trim().strip_suffix("<words>") {
                        Some(label) => labels.texts.extend(Phrase::all(name, label)),
                        None => labels.numbers.extend(Phrase::all(name, written)),
                    }
                }
            }
        }
        labels
    }
}

fn past_colon(tokens: &[Token]) -> (bool, &[Token]) {
    match tokens {
        [mark, rest @ ..] if mark.is_any(":=") => (true, rest),
        [mark, rest @ ..] if mark.is('\t') => (true, rest),
        _ => (false, tokens),
    }
}

/// An amount, or a half as 0: `½`, `1/2`, `0.5`.
fn figure(tokens: &[Token]) -> Option<(Amount, &[Token])> {
    let kinds: Vec<Kind> = tokens.iter().take(3).map(|token| token.kind).collect();
    match kinds[..] {
        [Kind::Mark('½' | '¼'), ..] => Some((Amount::number(0), &tokens[1..])),
        [Kind::Number(1), Kind::Mark('/'), Kind::Number(2 | 4 | 8)]
        | [Kind::Number(0), Kind::Mark('.'), Kind::Number(_)] => {
            Some((Amount::number(0), &tokens[3..]))
        }
        _ => Amount::read(tokens),
    }
}

/// Whether the rest starts with a signed number that stands apart from the tokens before it, and
/// before a word.
fn leads_a_word(all: &[Token], rest: &[Token]) -> bool {
    matches!(&all[all.len() - rest.len() - 1..], [before, sign, number, word, ..]
        if !before.touches(sign) && sign.touches(number) && word.kind == Kind::Word)
}

impl Labels<'_> {
    /// Whether this label is only another game's.
    pub(super) fn is_borrowed(&self, label: &str) -> bool {
        self.phrases.names.iter().all(|name| name != label)
    }

    /// The number's label that these tokens start with, and those after it.
    fn numbered<'a>(&self, text: &str, tokens: &'a [Token]) -> Option<(String, &'a [Token])> {
        tokens.first().filter(|first| first.kind == Kind::Word)?;
        let (found, rest) = longest(&self.phrases.numbers, text, tokens, &[])?;
        found.amounts.is_empty().then_some((found.name, rest))
    }

    /// Whether this text is a label and nothing more.
    pub(super) fn is_label(&self, text: &str) -> bool {
        if text.len() > LONGEST_LABEL {
            return false;
        }
        let all = tokens(text);
        let whole = |phrases| {
            longest(phrases, text, &all, &[]).is_some_and(|(found, rest)| {
                found.amounts.is_empty() && past_colon(rest).1.is_empty()
            })
        };
        whole(&self.phrases.numbers) || whole(&self.phrases.texts)
    }

    /// The label, before or after its number, that these tokens start with.
    pub(super) fn find<'a>(&self, text: &str, tokens: &'a [Token]) -> Option<Found<'a>> {
        self.label_first(text, tokens).or_else(|| {
            let (amount, mut rest) = figure(tokens)?;
            let mut stat = Stat { amount: Some(amount), ..Stat::default() };
            // `3+1* HD`
            if let [sign, Token { kind: Kind::Number(bonus), .. }, after @ ..] = rest
                && sign.is_any("+-")
            {
                (stat.bonus, rest) = (if sign.is('-') { -bonus } else { *bonus }, after);
            }
            let stars = rest.iter().take_while(|star| star.is('*')).count();
            (stat.stars, rest) = (stars as i64, &rest[stars..]);
            let (label, after) = self.numbered(text, rest)?;
            // A label that touches just one figure is its own: `11hp d8`, `4 ac6`.
            let (before, next) =
                (&tokens[tokens.len() - rest.len() - 1], figure(after).and(after.first()));
            let leads =
                match (before.touches(&rest[0]), next.is_some_and(|next| rest[0].touches(next))) {
                    (one, other) if one != other => one,
                    _ => stars > 0 || stat.bonus != 0 || self.numbers_lead(text, tokens),
                };
            if !leads {
                return None;
            }
            (stat.label, stat.text) =
                (label, span(text, &tokens[..tokens.len() - rest.len()]).to_owned());
            let bracket = if after.first().is_some_and(|next| next.is('(')) {
                bracket_length(after)
            } else {
                0
            };
            span(text, trim_brackets(&after[..bracket])).clone_into(&mut stat.aside);
            Some(Found::Value(stat, &after[bracket..]))
        })
    }

    pub(super) fn label_first<'a>(&self, text: &str, tokens: &'a [Token]) -> Option<Found<'a>> {
        let first = tokens.first().filter(|first| first.kind == Kind::Word || first.is('#'))?;
        let numbered = longest(&self.phrases.numbers, text, tokens, &[]);
        let worded = longest(&self.phrases.texts, text, tokens, &[]);
        let worded = worded.filter(|(found, rest)| {
            // `Attacks: d6 sting` is a list, even where `Attack 2` is a bonus.
            let is_list = found.name == ATTACKS
                && found.text.ends_with(['s', 'S'])
                && !past_colon(rest).1.first().is_some_and(|sign| sign.is_any("+-"));
            numbered.as_ref().is_none_or(|(_, other)| {
                rest.len() < other.len() || is_list && rest.len() == other.len()
            })
        });
        if let Some((found, rest)) = worded {
            let (colon, rest) = past_colon(rest);
            let next = rest.first()?;
            let figured = !next.is('-') && Amount::read(rest).is_some();
            // In `save or die` and `attacks at night` the word is no label.
            let capital = found.text.len() > 1
                && text.get(first.start..)?.starts_with(|letter: char| !letter.is_lowercase());
            // Nor is another game's, in `Treasure golem` and `Speed claw (d6)`.
            let is_name = self.is_borrowed(&found.name)
                && found.text.contains(char::is_lowercase)
                && !found.text.contains(' ');
            return (colon || figured || capital && !is_name && !next.is_any(",;.\n"))
                .then_some(Found::Text(found.name, rest));
        }
        let (found, rest) = numbered?;
        if let Some(amount) = found.amount().cloned() {
            return Some(Found::Value(
                Stat {
                    label: found.name,
                    text: found.text,
                    amount: Some(amount),
                    ..Stat::default()
                },
                rest,
            ));
        }
        // `Trench armour (1)`
        if let [open, Token { kind: Kind::Number(number), .. }, close, after @ ..] = rest
            && open.is('(')
            && close.is(')')
        {
            let amount = Some(Amount::number(*number));
            return Some(Found::Value(
                Stat { label: found.name, text: number.to_string(), amount, ..Stat::default() },
                after,
            ));
        }
        let (colon, rest) = past_colon(rest);
        match self.value(text, &found.name, rest) {
            Some((stat, after)) => Some(Found::Value(stat, after)),
            None => {
                // `AC plate` is a mistake to point out, and `STR save` is not.
                let one_word = matches!(rest, [word] | [word, Token { kind: Kind::Mark(',' | ';'), .. }, ..] if word.kind == Kind::Word && !word.says("saf test loss damag"));
                let shouted = !found.text.contains(char::is_lowercase);
                (colon || one_word && shouted).then_some(Found::Text(found.name, rest))
            }
        }
    }

    /// `1 Armour 8 STR` ends in a label, and `2 AC 6 HD 1` in a number.
    fn numbers_lead(&self, text: &str, mut rest: &[Token]) -> bool {
        for _ in 0..LONGEST_RUN {
            let Some((_, after)) = figure(rest) else { return true };
            let Some((_, after)) = self.numbered(text, after) else {
                // `5 HP 2 claws` ends in neither.
                return after.first().is_some_and(|next| next.kind == Kind::Word || next.is('×'));
            };
            rest = past_colon(after).1;
        }
        true
    }

    /// A number and all that books hang on it.
    fn value<'a>(
        &self,
        text: &str,
        label: &str,
        tokens: &'a [Token],
    ) -> Option<(Stat, &'a [Token])> {
        let (amount, mut rest) = figure(tokens)?;
        let mut stat = Stat { label: label.to_owned(), ..Stat::default() };
        loop {
            // The next figure may be the next label's, as in `HP 4, 8 STR`, but not in `HD 1+1 AC 6`.
            let goes_on = label == "HD"
                && rest.first().is_some_and(|joint| joint.is_any("+-") || joint.says("to or"));
            let figure_after = rest.get(1..).and_then(figure).filter(|(_, after)| {
                if goes_on { self.unit(text, after) } else { self.numbered(text, after) }.is_none()
            });
            rest = match (rest, figure_after) {
                ([star, after @ ..], _) if star.is('*') => {
                    stat.stars += 1;
                    after
                }
                ([sign, ..], Some((bonus, after)))
                    if sign.is_any("+-")
                        && !bonus.has_dice()
                        // In `AC 12 +2 bite d6` the bonus is the bite's.
                        && (label == "HD" || !leads_a_word(tokens, rest))
                        && stat.bonus == 0
                        && !stat.varies =>
                {
                    stat.bonus = if sign.is('-') { -bonus.plus } else { bonus.plus };
                    after
                }
                ([joint, ..], Some((_, after))) if joint.says("to or") || joint.is_any("/-+") => {
                    stat.varies = true;
                    after
                }
                ([comma, ..], Some((next, after)))
                    if label == "HP"
                        && (comma.is(',') || comma.says("and"))
                        && !next.has_dice()
                        && stat.listed.len() < MOST_LISTED
                        && after.first().is_none_or(|end| {
                            end.is_any(",;.)\n")
                                || end.says("and")
                                || self.label_first(text, after).is_some()
                        }) =>
                {
                    stat.listed.push(next.plus);
                    after
                }
                ([open, ..], _) if open.is_any("([") => {
                    let (bracket, after) = rest.split_at(bracket_length(rest));
                    if stat.aside.is_empty() {
                        span(text, super::tokens::trim(bracket, "([)]\n"))
                            .clone_into(&mut stat.aside);
                    }
                    after
                }
                ([word, after @ ..], _) if word.says("each") || word.is_any("†‡") => after,
                _ => break,
            };
        }
        span(text, &tokens[..tokens.len() - rest.len()]).clone_into(&mut stat.text);
        if !stat.listed.is_empty() {
            stat.listed.insert(0, amount.plus);
        }
        stat.amount = Some(amount);
        Some((stat, rest))
    }

    /// The label that ends `HD 1d4 HP`, with no number of its own, and the tokens after it.
    pub(super) fn unit<'a>(
        &self,
        text: &str,
        tokens: &'a [Token],
    ) -> Option<(String, &'a [Token])> {
        self.numbered(text, tokens).filter(|(_, rest)| figure(past_colon(rest).1).is_none())
    }
}
