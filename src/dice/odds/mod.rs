//! The exact odds of an expression, as whole numbers of any size.

mod chance;
mod die;
mod estimate;
mod keep;
mod ways;

use num_bigint::BigUint;

use super::syntax::{Dice, Expr, Node, Op};
pub use chance::{Chance, SURE};
use die::{depth, extra_dice, faces};
use keep::keep;
use ways::{Ways, certain, combine, gather, map, pour, repeat, weight, whole};

/// Exploding dice are followed until the chance of going further is under this.
const LEFT_OVER: f64 = 1e-9;

const TOO_MUCH_WORK: &str =
    "These odds would take over a second to work out. Try fewer dice or fewer sides.";

/// Every total that an expression can give, and in how many ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// In ascending order.
    pub ways: Vec<(i64, BigUint)>,
    /// The sum of the ways.
    pub out_of: BigUint,
    /// Dice explode, and the last one in a billion of their rolls was not followed.
    pub cut_off: bool,
}

impl Odds {
    /// The totals with their ways, and the denominator, if they fit machine words.
    pub fn small(&self) -> Option<(Vec<(i64, u64)>, u64)> {
        let out_of = u64::try_from(&self.out_of).ok()?;
        let small = |(total, ways): &(i64, BigUint)| (*total, u64::try_from(ways).unwrap_or(0));
        Some((self.ways.iter().map(small).collect(), out_of))
    }
}

impl Expr {
    /// The exact odds, or why there are none: too much work, or a roll that can divide by zero.
    pub fn odds(&self) -> Result<Odds, String> {
        let exploding = self.0.count(&|dice| dice.explode.map_or(0, |_| dice.count));
        let slack = LEFT_OVER / f64::from(exploding.max(1));
        if !estimate::affordable(&self.0, slack) {
            return Err(TOO_MUCH_WORK.into());
        }
        let ways = of_node(&self.0, slack)?;
        Ok(Odds { out_of: weight(&ways), ways, cut_off: exploding > 0 })
    }
}

/// `slack` is each exploding die's share of [`LEFT_OVER`].
fn of_node(node: &Node, slack: f64) -> Result<Ways, &'static str> {
    match node {
        Node::Number(number) => Ok(certain(*number)),
        Node::Dice(dice) => of_dice(dice, slack),
        Node::Negative(inner) => Ok(map(of_node(inner, slack)?, &|total| -total)),
        Node::Brackets(inner) => of_node(inner, slack),
        Node::Binary(left, op, right) => {
            combine(&of_node(left, slack)?, *op, &of_node(right, slack)?)
        }
        Node::Group(members, pool) => {
            let mut kinds = Vec::new();
            for member in members {
                kinds.push((of_node(member, slack)?, 1));
            }
            if pool.keep.is_some() {
                return keep(&kinds, *pool);
            }
            let mut sum = certain(0);
            for (ways, _) in kinds {
                sum = combine(&sum, Op::Add, &map(ways, &|value| pool.score(value)))?;
            }
            Ok(sum)
        }
    }
}

fn of_dice(dice: &Dice, slack: f64) -> Result<Ways, &'static str> {
    let (count, pool) = (dice.count as usize, dice.pool);
    let score = |value| pool.score(value);
    if count == 0 {
        return Ok(certain(0));
    }
    let mut die: Ways = faces(dice).into_iter().map(|(face, ways)| (face, whole(ways))).collect();
    if let Some(explode) = dice.explode {
        let (again, stop): (Ways, Ways) = die.into_iter().partition(|face| dice.explodes(face.0));
        if explode.compound {
            die = chain(&again, &stop, depth(dice, slack))?;
        } else if pool.keep.is_some() {
            return keep_exploded(dice, again, stop, extra_dice(dice, slack));
        } else {
            let die = chain(&map(again, &score), &map(stop, &score), depth(dice, slack))?;
            return repeat(die, count);
        }
    }
    if pool.kept(count) < count {
        keep(&[(die, count)], pool)
    } else if pool.target.is_some() {
        repeat(map(die, &score), count)
    } else {
        repeat(die, count)
    }
}

/// The sum of one die and its explosions. The last throw followed does not explode.
fn chain(again: &Ways, stop: &Ways, depth: usize) -> Result<Ways, &'static str> {
    let mut chain = gather(&[again.as_slice(), stop].concat());
    for _ in 0..depth {
        let mut loose = combine(&chain, Op::Add, again)?;
        pour(&mut loose, stop, &weight(&chain));
        chain = gather(&loose);
    }
    Ok(chain)
}

/// A pool that grows as it explodes always ends as its first number of dice that did not
/// explode, and some extra that did. This mixes the odds for each number of extra dice.
fn keep_exploded(dice: &Dice, again: Ways, stop: Ways, most: usize) -> Result<Ways, &'static str> {
    let count = dice.count as usize;
    let throw = weight(&again) + &weight(&stop);
    let mut kinds = [(stop, count), (again, 0)];
    let (mut mixed, mut orders) = (Ways::new(), whole(1));
    for extra in 0..=most {
        kinds[1].1 = extra;
        let mut loose = Ways::new();
        pour(&mut loose, &mixed, &throw);
        pour(&mut loose, &keep(&kinds, dice.pool)?, &orders);
        mixed = gather(&loose);
        orders = &(&orders * &whole((count + extra) as u64)) / &whole(extra as u64 + 1);
    }
    Ok(mixed)
}
