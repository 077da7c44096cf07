//! Odds as a player reads them.

use num_bigint::BigUint;

use super::Odds;
use super::ways::whole;

/// A certainty. A chance is in parts of this, rounded down.
pub const SURE: u64 = 1_000_000_000_000;

/// The chances of one total.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chance {
    pub exactly: u64,
    pub at_least: u64,
    pub at_most: u64,
}

impl Odds {
    /// The chances of each span of `width` totals from `first`, taking the span as one result.
    /// Only the impossible is 0 and only the certain is [`SURE`].
    pub fn chances(&self, first: i64, width: i64, count: usize) -> Vec<Chance> {
        let mut ways = self.ways.iter().peekable();
        let mut so_far = BigUint::ZERO;
        let mut below = |end: i64| {
            while let Some((_, weight)) = ways.next_if(|entry| entry.0 < end) {
                so_far += weight;
            }
            so_far.clone()
        };
        let (mut chances, mut before) = (Vec::new(), below(first));
        for step in 1..=count as i64 {
            let through = below(first + step * width);
            chances.push(Chance {
                exactly: self.share(&(&through - &before)),
                at_least: self.share(&(&self.out_of - &before)),
                at_most: self.share(&through),
            });
            before = through;
        }
        chances
    }

    fn share(&self, ways: &BigUint) -> u64 {
        let share = u64::try_from(&(&(ways * &whole(SURE)) / &self.out_of)).unwrap_or(SURE);
        share.max((*ways != BigUint::ZERO).into())
    }

    /// The lowest and highest totals, once a chance of one in `rare` is left off each end.
    pub fn likely(&self, rare: u64) -> (i64, i64) {
        let tail = &self.out_of / &whole(rare);
        let past_tail = |ways: &mut dyn Iterator<Item = &(i64, BigUint)>| {
            let mut so_far = BigUint::ZERO;
            for (total, weight) in ways {
                so_far += weight;
                if so_far > tail {
                    return *total;
                }
            }
            0
        };
        let low = past_tail(&mut self.ways.iter());
        (low, past_tail(&mut self.ways.iter().rev()))
    }

    /// The lowest and highest totals.
    pub fn ends(&self) -> (i64, i64) {
        super::ways::ends(&self.ways)
    }

    /// The mean, to the nearest hundredth, in hundredths.
    pub fn mean(&self) -> i64 {
        let low = self.ends().0;
        let mut sum = &self.out_of / &whole(2);
        for (total, weight) in &self.ways {
            sum += &(weight * &whole(100 * total.abs_diff(low)));
        }
        100 * low + u64::try_from(&(&sum / &self.out_of)).unwrap_or(0) as i64
    }
}
