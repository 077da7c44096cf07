//! A number, dice or a range, as people write them: `+1`, `d8-1`, `1d6 x 10`, `2-12`.

use super::tokens::{Kind, Token};
use std::fmt;

const MOST_TERMS: usize = 10;
const USUAL_SIDES: [i64; 6] = [4, 6, 8, 10, 12, 20];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Amount {
    /// How many of each die, and its sides: `d6+d6` is two terms, and `2d6` one.
    pub dice: Vec<(i64, u32)>,
    /// What is added to the dice or, with none, the number itself.
    pub plus: i64,
    pub times: Option<i64>,
    /// It was written with a sign in front, as a bonus is.
    pub signed: bool,
    /// Its ends, if it was written as a range.
    pub range: Option<(i64, i64)>,
}

impl Amount {
    pub fn number(plus: i64) -> Self {
        Amount { plus, ..Amount::default() }
    }

    pub fn has_dice(&self) -> bool {
        !self.dice.is_empty()
    }

    /// The amount that the tokens start with, and those after it.
    pub(super) fn read(tokens: &[Token]) -> Option<(Amount, &[Token])> {
        let (sign, tokens) = match tokens {
            [sign, rest @ ..] if sign.is('+') => (Some(1), rest),
            [sign, rest @ ..] if sign.is('-') && sign.touches(rest.first()?) => (Some(-1), rest),
            _ => (None, tokens),
        };
        let (first, rest) = tokens.split_first()?;
        let (amount, rest) = match (first.kind, rest) {
            (Kind::Dice(count, sides @ 1..), _) if sign != Some(-1) => {
                with_terms(count, sides, first, rest)
            }
            (Kind::Number(low), [dash, high, after @ ..])
                if sign.is_none()
                    && dash.is('-')
                    && let Kind::Number(high) = high.kind
                    && low < high =>
            {
                (range(low, high), after)
            }
            (Kind::Number(number), _) => (Amount::number(number * sign.unwrap_or(1)), rest),
            _ => return None,
        };
        Some((Amount { signed: sign.is_some(), ..amount }, rest))
    }
}

fn with_terms<'a>(
    count: i64,
    sides: u32,
    mut last: &'a Token,
    mut rest: &'a [Token],
) -> (Amount, &'a [Token]) {
    let mut amount = Amount { dice: vec![(count, sides)], ..Amount::default() };
    while let [sign, term, after @ ..] = rest
        && amount.dice.len() < MOST_TERMS
        && amount.times.is_none()
        // `d4 + 5% chance of fever`
        && !after.first().is_some_and(|next| next.is('%') || next.says("per level point"))
        // `d6 + d6/round`
        && !matches!(after, [stroke, unit, ..] if stroke.is('/') && unit.says("round rd turn"))
    {
        match term.kind {
            // In `d6 +d6 at point blank`, the second die starts a new thought.
            Kind::Dice(count, sides @ 1..)
                if sign.is('+') && last.touches(sign) == sign.touches(term) =>
            {
                amount.dice.push((count, sides));
            }
            Kind::Number(number) if sign.is_any("+-") && amount.plus == 0 => {
                amount.plus = if sign.is('-') { -number } else { number };
            }
            Kind::Number(number) if sign.is_times() => amount.times = Some(number),
            _ => break,
        }
        (last, rest) = (term, after);
    }
    (amount, rest)
}

/// The dice that old books mean by a range: `2-12` is 2d6, and `2-7` is d6+1.
fn range(low: i64, high: i64) -> Amount {
    let fits = |count: i64| {
        let sides = USUAL_SIDES.into_iter().find(|sides| count * (sides - 1) == high - low)?;
        Some((count, sides))
    };
    let usual = [low, 1, 2, 3].into_iter().find_map(fits);
    let (count, sides) = usual.unwrap_or((1, high - low + 1));
    let dice = vec![(count, sides as u32)];
    Amount { dice, plus: low - count, range: Some((low, high)), ..Amount::default() }
}

/// As dice notation, without any sign in front of a bonus.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let term = |&(count, sides): &(i64, u32)| match count {
            1 => format!("d{sides}"),
            _ => format!("{count}d{sides}"),
        };
        let mut sum = self.dice.iter().map(term).collect::<Vec<_>>().join("+");
        match self.plus {
            plus if sum.is_empty() => sum = plus.to_string(),
            0 => {}
            plus => sum += &format!("{plus:+}"),
        }
        match self.times {
            Some(times) if self.dice.len() > 1 || self.plus != 0 => write!(f, "({sum})×{times}"),
            Some(times) => write!(f, "{sum}×{times}"),
            None => f.write_str(&sum),
        }
    }
}
