//! Arithmetic on totals and the number of ways to get each.

use std::ops::RangeInclusive;

use num_bigint::BigUint;

use crate::dice::syntax::Op;

/// Totals in ascending order, each with its weight, which is never zero.
pub type Ways = Vec<(i64, BigUint)>;

pub fn whole(number: u64) -> BigUint {
    BigUint::from(number)
}

pub fn certain(total: i64) -> Ways {
    vec![(total, whole(1))]
}

pub fn weight(ways: &[(i64, BigUint)]) -> BigUint {
    let mut sum = BigUint::ZERO;
    for (_, weight) in ways {
        sum += weight;
    }
    sum
}

/// The lowest and highest totals.
pub fn ends(ways: &Ways) -> (i64, i64) {
    let total = |entry: Option<&(i64, BigUint)>| entry.map_or(0, |entry| entry.0);
    (total(ways.first()), total(ways.last()))
}

/// Gathers weights by total, in any order.
pub struct Tally {
    /// Every total that is expected, in order.
    slots: Ways,
    /// The first total, if they run without a gap, so that a slot is found by subtraction.
    first: Option<i64>,
}

impl Tally {
    pub fn between(low: i64, high: i64) -> Self {
        let slots = (low..=high).map(|total| (total, BigUint::ZERO)).collect();
        let first = Some(low);
        Tally { slots, first }
    }

    /// Ready for the given totals, which may repeat and be far apart.
    pub fn of(totals: &[i64]) -> Self {
        let low = totals.iter().copied().min().unwrap_or(0);
        let high = totals.iter().copied().max().unwrap_or(0);
        if high - low <= 2 * totals.len() as i64 {
            return Tally::between(low, high);
        }
        // Pairs, because rolling sorts those already and each kind of sort weighs on the bundle.
        let mut order: Vec<(i64, usize)> = totals.iter().map(|&total| (total, 0)).collect();
        order.sort_unstable();
        order.dedup();
        let slots = order.iter().map(|entry| (entry.0, BigUint::ZERO)).collect();
        Tally { slots, first: None }
    }

    pub fn add(&mut self, total: i64, weight: &BigUint) {
        let place = match self.first {
            Some(first) => (total - first) as usize,
            None => self.slots.partition_point(|slot| slot.0 < total),
        };
        if let Some(slot) = self.slots.get_mut(place) {
            slot.1 += weight;
        }
    }

    pub fn finish(mut self) -> Ways {
        self.slots.retain(|slot| slot.1 != BigUint::ZERO);
        self.slots
    }
}

/// Puts weighted totals in order, adding up those that repeat.
pub fn gather(loose: &[(i64, BigUint)]) -> Ways {
    let totals: Vec<i64> = loose.iter().map(|entry| entry.0).collect();
    let mut tally = Tally::of(&totals);
    for (total, weight) in loose {
        tally.add(*total, weight);
    }
    tally.finish()
}

/// Changes each total.
pub fn map(mut ways: Ways, change: &dyn Fn(i64) -> i64) -> Ways {
    for entry in &mut ways {
        entry.0 = change(entry.0);
    }
    gather(&ways)
}

/// Appends `ways` to `loose`, with each weight multiplied.
pub fn pour(loose: &mut Ways, ways: &Ways, factor: &BigUint) {
    if *factor != BigUint::ZERO {
        loose.extend(ways.iter().map(|(total, weight)| (*total, weight * factor)));
    }
}

/// Every pairing of two independent results.
pub fn combine(left: &Ways, op: Op, right: &Ways) -> Result<Ways, &'static str> {
    let ((left_low, left_high), (right_low, right_high)) = (ends(left), ends(right));
    let pairs = left.len() * right.len();
    let close = left_high - left_low + right_high - right_low <= 2 * pairs as i64;
    let mut tally = if op == Op::Add && close {
        let low = op.apply(left_low, right_low)?;
        let high = op.apply(left_high, right_high)?;
        if let Some(weight) = even(right) {
            return Ok(slide(left, low..=high, right.len() as i64, weight));
        }
        Tally::between(low, high)
    } else {
        let mut totals = Vec::with_capacity(pairs);
        for (a, _) in left {
            for (b, _) in right {
                totals.push(op.apply(*a, *b)?);
            }
        }
        Tally::of(&totals)
    };
    let one = whole(1);
    for (b, times) in right {
        let plain = *times == one;
        for (a, weight) in left {
            let total = op.apply(*a, *b)?;
            if plain {
                tally.add(total, weight);
            } else {
                tally.add(total, &(weight * times));
            }
        }
    }
    Ok(tally.finish())
}

/// The one weight of a fair die, whose totals run without a gap and are all as likely.
fn even(ways: &Ways) -> Option<&BigUint> {
    let (low, weight) = ways.first()?;
    let fair =
        (ways.iter().zip(*low..)).all(|(entry, total)| entry.0 == total && entry.1 == *weight);
    fair.then_some(weight)
}

/// Adds a fair die by moving a window as wide as the die along `ways`.
fn slide(ways: &Ways, totals: RangeInclusive<i64>, width: i64, weight: &BigUint) -> Ways {
    let (mut entering, mut leaving) = (ways.iter().peekable(), ways.iter().peekable());
    let (mut sums, mut window) = (Ways::new(), BigUint::ZERO);
    for (total, front) in totals.zip(ends(ways).0..) {
        if let Some(entry) = entering.next_if(|entry| entry.0 == front) {
            window += &entry.1;
        }
        if let Some(entry) = leaving.next_if(|entry| entry.0 == front - width) {
            window -= &entry.1;
        }
        if window != BigUint::ZERO {
            sums.push((total, &window * weight));
        }
    }
    sums
}

pub fn power(base: &BigUint, exponent: usize) -> BigUint {
    match exponent {
        0 => whole(1),
        _ if exponent % 2 == 1 => &power(base, exponent - 1) * base,
        _ => {
            let root = power(base, exponent / 2);
            &root * &root
        }
    }
}

/// The sum of `count` like dice.
pub fn repeat(die: Ways, count: usize) -> Result<Ways, &'static str> {
    if count > 1 && (count > die.len() || even(&die).is_none()) {
        return Ok(raise(&die, count));
    }
    let mut sum = die.clone();
    for _ in 1..count {
        sum = combine(&sum, Op::Add, &die)?;
    }
    Ok(sum)
}

/// The sum of many dice, by J. C. P. Miller's recurrence for the power of a polynomial:
/// `k a[0] c[k] = Σ ((count + 1) i - k) a[i] c[k - i]`. Each total costs one pass over the die,
/// however many dice there are.
fn raise(die: &Ways, count: usize) -> Ways {
    let Some(((low, lowest), rest)) = die.split_first() else {
        return Ways::new();
    };
    let dice = count as i64;
    let mut sums = vec![(low * dice, power(lowest, count))];
    for k in 1..=(ends(die).1 - low) * dice {
        let (mut plus, mut minus) = (BigUint::ZERO, BigUint::ZERO);
        for (face, weight) in rest {
            let i = face - low;
            let Some((_, earlier)) = usize::try_from(k - i).ok().and_then(|at| sums.get(at)) else {
                break;
            };
            let factor = (dice + 1) * i - k;
            let side = if factor < 0 { &mut minus } else { &mut plus };
            *side += &(earlier * &(weight * &whole(factor.unsigned_abs())));
        }
        plus -= &minus;
        sums.push((low * dice + k, &plus / &(lowest * &whole(k as u64))));
    }
    sums.retain(|sum| sum.1 != BigUint::ZERO);
    sums
}
