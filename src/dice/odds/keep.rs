//! Keeping the best of a pool, without going through its rolls one by one.
//!
//! Say `k` results are kept and the last of them is `t`. Then fewer than `k` beat `t`, and the
//! other places are filled with `t`. That also covers the rolls in which fewer than `k` even match
//! `t`, so those are taken away again. A bar is lowered past each `t` in turn to count both.

use num_bigint::BigUint;

use super::ways::{Ways, certain, combine, gather, map, pour, power, weight, whole};
use crate::dice::syntax::{Op, Pool};

/// So many independent results with the same odds.
pub type Kind = (Ways, usize);

/// For each count from 0, the ways that just so many results are over the bar, by their score.
type Leaders = Vec<Ways>;

pub fn keep(kinds: &[Kind], pool: Pool) -> Result<Ways, &'static str> {
    let kept = pool.kept(kinds.iter().map(|kind| kind.1).sum());
    let (mut parts, mut ranks) = (Vec::new(), Ways::new());
    for (ways, size) in kinds {
        ranks.extend_from_slice(ways);
        parts.push(Part {
            size: *size,
            under: map(ways.clone(), &|value| -pool.rank(value)),
            under_weight: weight(ways),
            over: Ways::new(),
        });
    }
    let (mut plus, mut minus) = (Ways::new(), Ways::new());
    let mut beating = leaders(&parts, kept)?;
    let mut room = 50_000;
    for (rank, _) in map(ranks, &|value| pool.rank(value)) {
        // Ranking twice gives the value back.
        let filler = pool.score(pool.rank(rank));
        for part in &mut parts {
            part.lower_bar(rank, filler);
        }
        let matching = leaders(&parts, kept)?;
        for (loose, sums) in [(&mut plus, beating), (&mut minus, matching.clone())] {
            for (count, sum) in sums.into_iter().enumerate() {
                let shift = Op::Multiply.apply(filler, (kept - count) as i64)?;
                for (total, weight) in sum {
                    loose.push((total + shift, weight));
                }
            }
        }
        // Gathering now and then bounds the memory used.
        if minus.len() > room {
            (plus, minus) = (gather(&plus), gather(&minus));
            room = room.max(2 * minus.len());
        }
        beating = matching;
    }
    let mut ways = gather(&plus);
    for (total, weight) in &gather(&minus) {
        let place = ways.partition_point(|entry| entry.0 < *total);
        if let Some(entry) = ways.get_mut(place) {
            entry.1 -= weight;
        }
    }
    Ok(gather(&ways))
}

/// The like results in a pool, as seen from the bar.
struct Part {
    size: usize,
    /// What is still under the bar, by negated rank, so that the best is last.
    under: Ways,
    under_weight: BigUint,
    /// The scores of what is over it, in no order.
    over: Ways,
}

impl Part {
    fn lower_bar(&mut self, rank: i64, score: i64) {
        if let Some((_, weight)) = self.under.pop_if(|best| best.0 == -rank) {
            self.under_weight -= &weight;
            self.over.push((score, weight));
        }
    }

    fn leaders(&self, limit: usize) -> Result<Leaders, &'static str> {
        let (mut leaders, mut sum, mut choices) = (Leaders::new(), certain(0), whole(1));
        let mut over = Ways::new();
        for count in 0..limit.min(self.size + 1) {
            if count == 1 {
                over = gather(&self.over);
            }
            if count > 0 {
                sum = combine(&sum, Op::Add, &over)?;
                choices = &choices * &whole((self.size + 1 - count) as u64);
                choices = &choices / &whole(count as u64);
            }
            let others = &choices * &power(&self.under_weight, self.size - count);
            let mut scaled = Ways::new();
            pour(&mut scaled, &sum, &others);
            leaders.push(scaled);
        }
        Ok(leaders)
    }
}

/// The leaders of a whole pool, for counts below `limit`.
fn leaders(parts: &[Part], limit: usize) -> Result<Leaders, &'static str> {
    let mut all = Leaders::new();
    for part in parts {
        let more = part.leaders(limit)?;
        all = if all.is_empty() { more } else { join(&all, &more, limit)? };
    }
    Ok(all)
}

/// Two parts of a pool as one: their counts add up, and so do their scores.
fn join(left: &Leaders, right: &Leaders, limit: usize) -> Result<Leaders, &'static str> {
    let mut joined = Leaders::new();
    for count in 0..limit.min(left.len() + right.len() - 1) {
        let mut loose = Ways::new();
        for (from_right, sum) in right.iter().enumerate().take(count + 1) {
            if let Some(other) = left.get(count - from_right) {
                loose.append(&mut combine(other, Op::Add, sum)?);
            }
        }
        joined.push(gather(&loose));
    }
    Ok(joined)
}
