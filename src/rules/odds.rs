//! The exact odds of one action, found by running its rule on every total.

use super::{Asking, Context, Dice, Pause, Played, Rulebook};
use std::fmt;

/// Runs of the rule allowed for one answer.
const WORK: usize = 20_000;

/// A chance in lowest terms. It prints as `5/8`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fraction {
    pub ways: u64,
    pub of: u64,
}

fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a.max(1) } else { gcd(b, a % b) }
}

impl Fraction {
    pub fn new(ways: u64, of: u64) -> Self {
        let common = gcd(ways, of);
        Fraction { ways: ways / common, of: (of / common).max(1) }
    }

    pub fn times(self, other: Fraction) -> Option<Self> {
        Some(Fraction::new(self.ways.checked_mul(other.ways)?, self.of.checked_mul(other.of)?))
    }

    pub fn plus(self, other: Fraction) -> Option<Self> {
        let of = (self.of / gcd(self.of, other.of)).checked_mul(other.of)?;
        let ways = (self.ways * (of / self.of)).checked_add(other.ways * (of / other.of))?;
        Some(Fraction::new(ways, of))
    }

    /// Thousandths, for drawing a bar.
    pub fn share(self) -> u32 {
        (self.ways as f64 * 1000.0 / self.of as f64 + 0.5) as u32
    }

    /// `63%`. Only a certainty shows as 0% or 100%.
    pub fn percent(self) -> String {
        match (self.ways as f64 * 100.0 / self.of as f64 + 0.5) as u32 {
            0 if self.ways > 0 => "<1%".to_owned(),
            100 if self.ways < self.of => ">99%".to_owned(),
            percent => format!("{percent}%"),
        }
    }
}

impl fmt::Display for Fraction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}/{}", self.ways, self.of)
    }
}

/// Each outcome that `rule` can return, ascending, with its chance. `None` if the rule
/// refuses, or has too many branches to try while a player waits.
pub fn odds(
    rules: Rulebook,
    rule: &dyn Fn(&mut Context) -> Played<i64>,
) -> Option<Vec<(i64, Fraction)>> {
    let mut outcomes: Vec<(i64, Fraction)> = Vec::new();
    let mut open = vec![(Vec::new(), Fraction::new(1, 1))];
    let mut runs = 1;
    while let Some((answers, weight)) = open.pop() {
        let mut ctx = Context::new(rules, answers, Dice::Weighed);
        match rule(&mut ctx).map_err(|pause| *pause) {
            Ok(outcome) => {
                let place = outcomes.partition_point(|&(other, _)| other < outcome);
                match outcomes.get_mut(place) {
                    Some((other, sum)) if *other == outcome => *sum = sum.plus(weight)?,
                    _ => outcomes.insert(place, (outcome, weight)),
                }
            }
            Err(Pause::Ask(question)) => {
                let totals = branches(question.asking)?;
                runs += totals.len();
                if runs > WORK {
                    return None;
                }
                let of = totals.iter().map(|&(_, ways)| ways).sum();
                for (total, ways) in totals {
                    let mut answers = ctx.answers.clone();
                    answers.push(total.to_string());
                    open.push((answers, weight.times(Fraction::new(ways, of))?));
                }
            }
            Err(Pause::Refused(_)) => return None,
        }
    }
    Some(outcomes)
}

fn branches(asking: Asking) -> Option<Vec<(i64, u64)>> {
    match asking {
        Asking::Face(sides) => Some((1..=sides).map(|face| (face.into(), 1)).collect()),
        Asking::Total(expr, again) => {
            let (mut totals, _) = expr.odds().ok()?.small()?;
            totals.retain(|(total, _)| !again.contains(total));
            Some(totals)
        }
        _ => None,
    }
}

/// The chance that `rule` returns true.
pub fn chance(rules: Rulebook, rule: &dyn Fn(&mut Context) -> Played<bool>) -> Option<Fraction> {
    chances(rules, &|ctx| Ok([rule(ctx)?, false])).map(|[chance, _]| chance)
}

/// The chance of each of two things, for the price of one search.
pub fn chances(
    rules: Rulebook,
    rule: &dyn Fn(&mut Context) -> Played<[bool; 2]>,
) -> Option<[Fraction; 2]> {
    let bits = |[one, other]: [bool; 2]| i64::from(one) + 2 * i64::from(other);
    let mut sums = [Fraction::new(0, 1); 2];
    for (outcome, chance) in odds(rules, &|ctx| rule(ctx).map(bits))? {
        for (sum, _) in sums.iter_mut().zip([1, 2]).filter(|(_, bit)| outcome & bit != 0) {
            *sum = sum.plus(chance)?;
        }
    }
    Some(sums)
}
