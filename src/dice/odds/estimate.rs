//! Judges the work that odds will take, before any is done.
//!
//! Each function follows the one of the same name that does the work, with the size of a
//! distribution standing in for the distribution.

use super::die::{depth, extra_dice, faces};
use crate::dice::syntax::{Dice, Node, Op, Pool};

/// In steps of about a nanosecond on a laptop. A browser takes longer over each.
const BUDGET: f64 = if cfg!(target_arch = "wasm32") { 5e8 } else { 1e9 };

pub fn affordable(node: &Node, slack: f64) -> bool {
    let mut estimate = Estimate { work: 0.0, slack };
    let size = estimate.node(node);
    // Whoever asked will divide, or print, each weight.
    estimate.charge(size.totals, size.bits, size.bits / 4.0);
    estimate.work <= BUDGET
}

/// Upper bounds on a distribution.
#[derive(Clone, Copy)]
struct Size {
    /// The furthest that a total is from zero.
    reach: f64,
    /// From the lowest total to the highest.
    span: f64,
    totals: f64,
    /// The length of the denominator.
    bits: f64,
    /// A fair die, which is quicker to add.
    even: bool,
}

const CERTAIN: Size = Size { reach: 0.0, span: 0.0, totals: 1.0, bits: 0.0, even: false };

impl Size {
    fn of(faces: &[(i64, u64)]) -> Size {
        let face = |entry: Option<&(i64, u64)>| entry.map_or(0.0, |entry| entry.0 as f64);
        let (low, high) = (face(faces.first()), face(faces.last()));
        let weight: u64 = faces.iter().map(|face| face.1).sum();
        Size {
            reach: high.max(-low),
            span: high - low,
            totals: faces.len() as f64,
            bits: f64::from(weight.max(1).ilog2()) + 0.6,
            even: high - low + 1.0 == faces.len() as f64 && weight == faces.len() as u64,
        }
    }

    fn scored(self, pool: Pool) -> Size {
        let success = Size { reach: 1.0, span: 1.0, totals: 2.0, even: false, ..self };
        pool.target.map_or(self, |_| success)
    }

    /// The sum of `count` of these.
    fn times(self, count: f64) -> Size {
        let span = self.span * count;
        // Past 64 results the span is the tighter bound.
        let pairings = (0..count.min(64.0) as u32).fold(1.0, |product, _| product * self.totals);
        Size {
            reach: self.reach * count,
            span,
            totals: pairings.min(span + 1.0),
            bits: self.bits * count,
            even: self.even && count == 1.0,
        }
    }
}

struct Estimate {
    work: f64,
    slack: f64,
}

impl Estimate {
    /// Pays for so many products of two weights, each added to a third.
    fn charge(&mut self, products: f64, left_bits: f64, right_bits: f64) {
        let words = (left_bits / 64.0 + 1.0) * (right_bits / 64.0 + 1.0);
        self.work += products * (70.0 + 4.0 * words);
    }

    fn node(&mut self, node: &Node) -> Size {
        match node {
            Node::Number(number) => Size { reach: *number as f64, ..CERTAIN },
            Node::Dice(dice) => self.dice(dice),
            Node::Negative(inner) | Node::Brackets(inner) => {
                let size = self.node(inner);
                self.charge(size.totals, size.bits, 0.0);
                size
            }
            Node::Binary(left, op, right) => {
                let (left, right) = (self.node(left), self.node(right));
                self.combine(left, *op, right)
            }
            Node::Group(members, pool) => {
                let (mut kinds, mut sum) = (Vec::new(), CERTAIN);
                for member in members {
                    let size = self.node(member);
                    kinds.push((size, 1));
                    if pool.keep.is_none() {
                        sum = self.combine(sum, Op::Add, size.scored(*pool));
                    }
                }
                pool.keep.map_or(sum, |_| self.keep(&kinds, *pool, 1.0))
            }
        }
    }

    fn combine(&mut self, left: Size, op: Op, right: Size) -> Size {
        let (reach, span) = match op {
            Op::Add | Op::Subtract => (left.reach + right.reach, left.span + right.span),
            Op::Multiply => {
                (left.reach * right.reach, left.span * right.reach + right.span * left.reach)
            }
            Op::Divide if right.span == 0.0 => (left.reach, left.span),
            Op::Divide => (left.reach, 2.0 * left.reach),
        };
        let pairs = left.totals * right.totals;
        let totals = pairs.min(span + 1.0);
        let slides = op == Op::Add && right.even && span < pairs;
        // Totals that seldom coincide have to be sorted and searched.
        let products = 3.0 * totals + if slides { 0.0 } else { pairs * 0.7 };
        self.charge(products, left.bits, right.bits);
        Size { reach, span, totals, bits: left.bits + right.bits, even: false }
    }

    fn dice(&mut self, dice: &Dice) -> Size {
        let (count, pool) = (dice.count as usize, dice.pool);
        let mut faces = faces(dice);
        let mut die = Size::of(&faces);
        self.charge(2.0 * die.totals, 0.0, 0.0);
        if let Some(explode) = dice.explode {
            faces.retain(|face| dice.explodes(face.0));
            let again = Size::of(&faces);
            if explode.compound {
                die = self.chain(die, again, dice);
            } else if pool.keep.is_some() {
                let extra = extra_dice(dice, self.slack);
                let again = Size { bits: die.bits, ..again };
                return self.keep(&[(die, count), (again, extra)], pool, extra as f64 / 2.0 + 1.0);
            } else {
                let die = self.chain(die.scored(pool), again.scored(pool), dice);
                return self.repeat(die, count);
            }
        }
        if pool.kept(count) < count {
            self.keep(&[(die, count)], pool, 1.0)
        } else {
            self.repeat(die.scored(pool), count)
        }
    }

    fn chain(&mut self, die: Size, again: Size, dice: &Dice) -> Size {
        let throws = depth(dice, self.slack) as f64 + 1.0;
        let span = die.span + again.reach.max(again.span) * throws;
        let bits = die.bits * throws;
        self.charge(throws * span / 2.0 * (again.totals + 4.0), bits, 0.0);
        Size { reach: die.reach * throws, span, totals: span + 1.0, even: false, bits }
    }

    fn repeat(&mut self, die: Size, count: usize) -> Size {
        let sum = die.times(count as f64);
        if count > 1 {
            let passes = if die.even { die.totals.min(count as f64) } else { die.totals };
            self.charge(sum.span * (1.5 * passes + 3.0), sum.bits, die.bits);
        }
        sum
    }

    /// Pays for keeping from this pool `rounds` times.
    fn keep(&mut self, kinds: &[(Size, usize)], pool: Pool, rounds: f64) -> Size {
        let kept = pool.kept(kinds.iter().map(|kind| kind.1).sum()) as f64;
        let mut any = Size { totals: 0.0, ..CERTAIN };
        let (mut bits, mut before, mut products) = (0.0, 0.0, 0.0);
        for &(size, count) in kinds {
            let earlier = any.scored(pool).times(f64::min(before, kept - 1.0));
            any.span = any.span.max(size.reach).max(size.span);
            any.reach = any.reach.max(size.reach);
            any.totals += size.totals;
            // On average the bar is halfway down, and half the places are taken.
            let leaders = f64::min(kept - 1.0, count as f64);
            let (one, all) = (size.scored(pool), size.scored(pool).times(leaders));
            let pairings = if one.even { 0.0 } else { one.totals / 8.0 };
            products += 15.0 * (leaders + 1.0) + leaders * all.totals * (pairings + 1.2);
            if before > 0.0 {
                let pairs = f64::min(before + 1.0, kept) * (leaders + 1.0) / 2.0;
                products += pairs * (10.0 + earlier.totals * (all.totals / 10.0 + 0.5));
            }
            before += count as f64;
            bits += size.bits * count as f64;
        }
        self.charge(rounds * any.totals * products, bits / 2.0, bits / 8.0);
        Size { bits, even: false, ..any.scored(pool).times(kept) }
    }
}
