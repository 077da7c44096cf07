//! One foe's stats, without its name: labelled values, and the attacks and traits between them.

use super::labels::Found;
use super::tokens::{Kind, Token, bracket_length, span, tokens, trim};
use super::{Amount, Labels, Reading, Stat, attacks};

pub const ATTACKS: &str = "Attacks";
pub const DAMAGE: &str = super::DAMAGE;
/// As many as a fight has foes.
const MOST_REMEMBERED: usize = 100;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct StatLine {
    /// No two have one label.
    pub stats: Vec<Stat>,
    pub parts: Vec<Part>,
}

/// A clause with no label.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Part {
    /// As an item's line: `2 × claw (d4)`, `thick hide (Armour 1)`.
    pub line: String,
    pub is_attack: bool,
    /// An attack that is made in place of those before it.
    pub instead: bool,
}

impl StatLine {
    pub fn get(&self, label: &str) -> Option<&Stat> {
        self.stats.iter().find(|stat| stat.label == label)
    }

    pub fn amount(&self, label: &str) -> Option<&Amount> {
        self.get(label)?.amount.as_ref()
    }

    pub fn number(&self, label: &str) -> Option<i64> {
        self.get(label)?.number()
    }
}

impl Labels<'_> {
    pub fn stat_line(&self, text: &str) -> Reading<StatLine> {
        let mut remembered = self.phrases.remembered.borrow_mut();
        if let Some((_, reading)) = remembered.iter().find(|(known, _)| known == text) {
            return reading.clone();
        }
        let reading = self.read(text);
        if remembered.len() >= MOST_REMEMBERED {
            remembered.remove(0);
        }
        remembered.push((text.to_owned(), reading.clone()));
        reading
    }

    fn read(&self, text: &str) -> Reading<StatLine> {
        let all = tokens(text);
        let wrapped =
            all.first().is_some_and(|first| first.is('(')) && bracket_length(&all) == all.len();
        let all = if wrapped { &all[1..] } else { &all[..] };
        let mut reading = Reading::<StatLine>::default();
        let (mut loose, mut listed, mut damage) = (Vec::new(), None, None);
        let (mut start, mut place) = (0, 0);
        while place < all.len() {
            let rest = &all[place..];
            let before = all[start..place].last();
            let Some(found) = self.find(text, rest).filter(|found| {
                // `up to 8 attack 1 target`
                let is_verb = matches!(found, Found::Text(..))
                    && before.is_some_and(|before| matches!(before.kind, Kind::Number(_)))
                    && !is_capital(text, &rest[0]);
                may_start(text, before, &rest[0]) && !is_verb
            }) else {
                place += if rest[0].is_any("([") { bracket_length(rest) } else { 1 };
                continue;
            };
            loose.push(&all[start..place]);
            let starts_line = place == 0 || all[place - 1].is('\n');
            let (stat, after) = match found {
                Found::Value(stat, after) => self.with_unit(text, stat, after, &mut reading),
                Found::Text(label, from) => {
                    let (value, after) =
                        from.split_at(self.text_length(text, from, &label, starts_line));
                    let value = trim(value, ",;");
                    match label.as_str() {
                        ATTACKS => listed = listed.or(Some(value)),
                        DAMAGE => damage = damage.or(Some(value)),
                        _ => {}
                    }
                    let amount = Amount::read(value).map(|(amount, _)| amount);
                    (
                        Stat {
                            label,
                            text: span(text, value).to_owned(),
                            amount,
                            ..Stat::default()
                        },
                        after,
                    )
                }
            };
            place = all.len() - after.len();
            start = place;
            let again = reading.value.get(&stat.label).is_some();
            if again || self.is_borrowed(&stat.label) {
                reading.unread.push(span(text, &rest[..rest.len() - after.len()]).to_owned());
            }
            if !again {
                reading.value.stats.push(stat);
            }
        }
        loose.push(&all[start..]);
        self.read_hit_dice(&mut reading);
        reading.value.stats.retain(|stat| !self.is_borrowed(&stat.label));
        for stat in reading.value.stats.clone().iter().filter(|stat| stat.varies) {
            let first = stat.amount.clone().unwrap_or_default();
            reading.assume(&stat.label, &format_args!("{first}, the first of “{}”", stat.text));
        }
        let labelled = listed.is_some() || damage.is_some();
        if labelled {
            attacks::labelled(
                text,
                listed.unwrap_or_default(),
                damage.unwrap_or_default(),
                &mut reading,
            );
        }
        for tokens in loose {
            attacks::loose(self.vocabulary, text, tokens, labelled, &mut reading.value.parts);
        }
        reading
    }

    /// `HD 1d4 HP` gives hit points, and less than one die.
    fn with_unit<'a>(
        &self,
        text: &str,
        stat: Stat,
        after: &'a [Token],
        reading: &mut Reading<StatLine>,
    ) -> (Stat, &'a [Token]) {
        match self.unit(text, after).filter(|(unit, _)| stat.label == "HD" && unit == "HP") {
            Some((label, after)) => {
                let stars = after.iter().take_while(|token| token.is('*')).count();
                let dice = Stat {
                    amount: Some(Amount::number(0)),
                    bonus: 0,
                    stars: stat.stars + stars as i64,
                    ..stat.clone()
                };
                if reading.value.get(&label).is_none() {
                    reading.value.stats.push(Stat { label, varies: false, ..stat });
                }
                (dice, &after[stars..])
            }
            None => (stat, after),
        }
    }

    /// Takes the hit points of `HD 4 (18hp)` and the bonus of `HD 18 (+12)`, and the low end of `HD 3-7`.
    fn read_hit_dice(&self, reading: &mut Reading<StatLine>) {
        let line = &mut reading.value;
        let Some(dice) = line.stats.iter_mut().find(|stat| stat.label == "HD") else { return };
        if let Some((low, _)) = dice.amount.as_ref().and_then(|amount| amount.range) {
            (dice.amount, dice.varies) = (Some(Amount::number(low)), true);
        }
        let (text, aside) = (dice.aside.clone(), tokens(&dice.aside));
        let inner = match Amount::read(&aside) {
            Some((amount, [])) if amount.signed => Some(("Attack bonus", amount)),
            Some((amount, rest))
                if rest.is_empty()
                    || (0..rest.len().min(30)).any(|from| {
                        self.unit(&text, &rest[from..]).is_some_and(|(unit, _)| unit == "HP")
                    }) =>
            {
                Some(("HP", amount))
            }
            _ => match self.label_first(&text, &aside) {
                Some(Found::Value(Stat { label, amount: Some(amount), .. }, _))
                    if label == "HP" =>
                {
                    Some(("HP", amount))
                }
                _ => None,
            },
        };
        if let Some((label, amount)) = inner.filter(|(label, _)| line.get(label).is_none()) {
            line.stats.push(Stat {
                label: label.to_owned(),
                text,
                amount: Some(amount),
                ..Stat::default()
            });
        }
    }

    /// A value in words runs to the next label or its clause's end. A list of attacks, or a value
    /// that has its line to itself, runs over commas.
    fn text_length(&self, text: &str, from: &[Token], label: &str, starts_line: bool) -> usize {
        let (listing, ends) =
            (label == ATTACKS || label == DAMAGE, if label == ATTACKS { "|)" } else { ";|)" });
        let (mut place, mut first_comma) = (0, None);
        while let Some(token) = from.get(place) {
            let rest = &from[place..];
            let after_comma = place > 0 && from[place - 1].is_any(",;");
            let next_label = match after_comma {
                true => self.find(text, rest).is_some(),
                false => {
                    place > 0
                        && may_start(text, from.get(place - 1), token)
                        && self.label_first(text, rest).is_some()
                }
            };
            let ends_sentence = token.is('.')
                && rest.get(1).is_none_or(|next| !token.touches(next) && next.kind == Kind::Word);
            if token.is('\n') {
                return place;
            } else if next_label || token.is_any(ends) || ends_sentence {
                break;
            } else if token.is(',') && !listing {
                first_comma = first_comma.or(Some(place));
                if !starts_line {
                    break;
                }
            }
            place += if token.is_any("([") { bracket_length(rest) } else { 1 };
        }
        first_comma.unwrap_or(place)
    }
}

/// In `their chief has 9 hp` the number is not this foe's. Only a label with a capital may follow a word.
pub(super) fn may_start(text: &str, before: Option<&Token>, first: &Token) -> bool {
    is_capital(text, first)
        || before.is_none_or(|before| before.kind != Kind::Word || before.says("and"))
}

fn is_capital(text: &str, word: &Token) -> bool {
    text.get(word.start..)
        .is_some_and(|word| word.starts_with(|letter: char| letter.is_uppercase() || letter == '#'))
}
