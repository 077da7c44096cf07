//! Keeping the best of a pool, without going through its rolls one by one.
//!
//! Say `k` results are kept and the last of them is `t`. Then fewer than `k` beat `t`, and the
//! other places are filled with `t`. That covers too the rolls in which fewer than `k` even match
//! `t`, so those are taken away again. Both counts come from [`beating`].

use super::ways::{Ways, certain, combine, gather, map, pour, power, weight, whole};
use crate::dice::syntax::{Op, Pool};

/// So many independent results with the same odds.
pub type Kind = (Ways, usize);

pub fn keep(kinds: &[Kind], pool: Pool) -> Result<Ways, &'static str> {
    let kept = pool.kept(kinds.iter().map(|kind| kind.1).sum());
    let mut ranks = Ways::new();
    for (ways, _) in kinds {
        pour(&mut ranks, ways, 0, &whole(1));
    }
    let (mut plus, mut minus) = (Ways::new(), Ways::new());
    let mut better = beating(kinds, pool, i64::MIN, kept)?;
    for (rank, _) in map(ranks, &|value| pool.rank(value)) {
        let as_good = beating(kinds, pool, rank + 1, kept)?;
        // Ranking twice gives the value back.
        let filler = pool.score(pool.rank(rank));
        for (loose, sums) in [(&mut plus, &better), (&mut minus, &as_good)] {
            for (count, sum) in sums.iter().enumerate() {
                let shift = Op::Multiply.apply(filler, (kept - count) as i64)?;
                pour(loose, sum, shift, &whole(1));
            }
            // Gathering now and then bounds the memory used.
            if loose.len() > 100_000 {
                *loose = gather(loose);
            }
        }
        better = as_good;
    }
    let mut ways = gather(&plus);
    for (total, weight) in &minus {
        let place = ways.partition_point(|entry| entry.0 < *total);
        if let Some(entry) = ways.get_mut(place) {
            entry.1 -= weight;
        }
    }
    combine(&gather(&ways), Op::Add, &certain(0))
}

/// For each count below `limit`: the ways that just so many results rank before `rank`,
/// by what those results score.
fn beating(kinds: &[Kind], pool: Pool, rank: i64, limit: usize) -> Result<Vec<Ways>, &'static str> {
    let mut all = Vec::new();
    for (ways, size) in kinds {
        let (good, bad): (Ways, Ways) = ways
            .iter()
            .cloned()
            .partition(|entry| pool.rank(entry.0) < rank);
        let (good, bad) = (map(good, &|value| pool.score(value)), weight(&bad));
        let (mut sums, mut sum, mut choices) = (Vec::new(), certain(0), whole(1));
        for count in 0..limit.min(size + 1) {
            if count > 0 {
                sum = combine(&sum, Op::Add, &good)?;
                choices = &(&choices * &whole((size + 1 - count) as u64)) / &whole(count as u64);
            }
            let factor = &choices * &power(&bad, size - count);
            let mut scaled = Ways::new();
            if factor != whole(0) {
                pour(&mut scaled, &sum, 0, &factor);
            }
            sums.push(scaled);
        }
        all = if all.is_empty() {
            sums
        } else {
            join(&all, &sums, limit)?
        };
    }
    Ok(all)
}

/// Two parts of a pool as one: their counts add up, and so do their scores.
fn join(left: &[Ways], right: &[Ways], limit: usize) -> Result<Vec<Ways>, &'static str> {
    let mut joined = Vec::new();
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
