//! Saying where a merge could not simply keep both sides' changes.

use super::compare::Incoming;
use super::name_of;
use crate::rules::kit;
use crate::save::merge::{self, Double, Overlap};

/// A sentence for each.
pub fn overlaps(incoming: &[Incoming], doubles: &[Double]) -> Vec<String> {
    let mut told = Vec::new();
    for one in incoming.iter().filter(|one| !one.differs()) {
        let Some(mine) = &one.mine else { continue };
        let (merged, name) = (&one.taken.base, name_of(&one.taken.body));
        let overlaps =
            if one.merges() { merge::overlaps([mine, &one.sent], merged) } else { Vec::new() };
        told.extend(overlaps.into_iter().map(|overlap| match overlap {
            Overlap::Stopped(score, sum, now) => {
                format!("Together the changes take {name}'s {score} to {sum}, so it stops at {now}.")
            }
            Overlap::Overdrawn(score) => {
                format!("Together the changes take more {score} than {name} had, which leaves a debt.")
            }
            Overlap::UsedAndGone(item) => format!(
                "{item} was used on one phone as it left {name} on the other: check what is left of it."
            ),
        }));
        let clashes = merge::clashes(merged).len().saturating_sub(merge::clashes(mine).len());
        if clashes > 0 {
            let things = kit::count(clashes as i64, "thing");
            told.push(format!(
                "The two phones disagree on {things} about {name}: both are kept for you to pick."
            ));
        }
    }
    let stays =
        |Double { line, keeper, loser }: &Double| format!("{line} is with {keeper}, not {loser}.");
    told.extend(doubles.iter().map(stays));
    told
}
