//! Rolls an expression with dice that are handed in.

use std::ops::Range;

use super::syntax::{Dice, Die, Expr, Node, Op, Pool};

/// Rerolls and explosions have no end of their own.
const MAX_FACES: usize = 10_000;

/// One die as it fell.
#[derive(Clone, Debug, PartialEq)]
pub struct Face {
    /// 0 for a Fate die, whose value is -1, 0 or 1. A d66 is two d6 faces.
    pub sides: u32,
    pub value: i32,
    /// False if it was dropped or rerolled.
    pub kept: bool,
    /// Whether it was counted for meeting a target.
    pub success: bool,
}

/// A total, and every die thrown for it, in order.
#[derive(Clone, Debug, PartialEq)]
pub struct Roll {
    pub total: i64,
    pub faces: Vec<Face>,
}

/// Why a roll has no total.
#[derive(Clone, Debug, PartialEq)]
pub enum Halt {
    /// `throw` had no answer.
    NoFace,
    Refused(String),
}

impl From<&str> for Halt {
    fn from(why: &str) -> Self {
        Halt::Refused(why.into())
    }
}

impl Expr {
    /// Throws the dice from left to right. `throw(sides)` gives `1..=sides`, or `None` when the
    /// answers have run out; it is asked with 3 for a Fate die.
    pub fn roll(&self, throw: &mut dyn FnMut(u32) -> Option<u32>) -> Result<Roll, Halt> {
        let faces = Vec::new();
        let mut roller = Roller { throw, faces };
        let total = roller.node(&self.0)?;
        let faces = roller.faces;
        Ok(Roll { total, faces })
    }
}

struct Roller<'a> {
    throw: &'a mut dyn FnMut(u32) -> Option<u32>,
    faces: Vec<Face>,
}

/// One result in a pool, and the faces that made it.
struct Member {
    value: i64,
    faces: Range<usize>,
}

impl Roller<'_> {
    fn node(&mut self, node: &Node) -> Result<i64, Halt> {
        match node {
            Node::Number(number) => Ok(*number),
            Node::Dice(dice) => self.dice(dice),
            Node::Negative(inner) => Ok(-self.node(inner)?),
            Node::Brackets(inner) => self.node(inner),
            Node::Binary(left, op, right) => Ok(op.apply(self.node(left)?, self.node(right)?)?),
            Node::Group(nodes, pool) => {
                let mut members = Vec::new();
                for node in nodes {
                    let start = self.faces.len();
                    let value = self.node(node)?;
                    let faces = start..self.faces.len();
                    members.push(Member { value, faces });
                }
                self.pool(&members, *pool)
            }
        }
    }

    fn dice(&mut self, dice: &Dice) -> Result<i64, Halt> {
        let compound = dice.explode.is_some_and(|explode| explode.compound);
        let mut members = Vec::with_capacity(dice.count as usize);
        self.faces.reserve(dice.count as usize);
        let (mut left, mut start, mut value) = (dice.count, self.faces.len(), 0);
        while left > 0 {
            let face = self.rerolled(dice)?;
            value += face;
            if !dice.explodes(face) {
                left -= 1;
            } else if compound {
                continue;
            }
            let faces = start..self.faces.len();
            members.push(Member { value, faces });
            (start, value) = (self.faces.len(), 0);
        }
        self.pool(&members, dice.pool)
    }

    fn rerolled(&mut self, dice: &Dice) -> Result<i64, Halt> {
        let mut may_reroll = true;
        loop {
            let start = self.faces.len();
            let value = match dice.die {
                Die::Sides(sides) => self.face(sides)?,
                Die::Fate => self.face(0)?,
                Die::D66 => self.face(6)? * 10 + self.face(6)?,
            };
            if !(may_reroll && dice.rerolls(value)) {
                return Ok(value);
            }
            self.strike(start..self.faces.len());
            may_reroll = !dice.reroll_once;
        }
    }

    fn face(&mut self, sides: u32) -> Result<i64, Halt> {
        if self.faces.len() >= MAX_FACES {
            return Err("Stopped: that took more than 10,000 throws.".into());
        }
        let (asked, offset) = if sides == 0 { (3, -2) } else { (sides, 0) };
        let thrown = (self.throw)(asked).ok_or(Halt::NoFace)?;
        if !(1..=asked).contains(&thrown) {
            return Err(Halt::Refused(format!("A d{asked} cannot show {thrown}.")));
        }
        let (value, kept) = (thrown as i32 + offset, true);
        self.faces.push(Face { sides, value, kept, success: false });
        Ok(value.into())
    }

    fn strike(&mut self, faces: Range<usize>) {
        for face in self.faces.get_mut(faces).unwrap_or_default() {
            (face.kept, face.success) = (false, false);
        }
    }

    fn pool(&mut self, members: &[Member], pool: Pool) -> Result<i64, Halt> {
        let kept = pool.kept(members.len());
        // The rank and place of the first result to go; among equals the earlier is kept.
        let mut first_dropped = (i64::MAX, 0);
        if kept < members.len() {
            let ranks = members.iter().map(|member| pool.rank(member.value));
            let mut order: Vec<(i64, usize)> = ranks.zip(0..).collect();
            order.sort_unstable();
            first_dropped = order.get(kept).copied().unwrap_or(first_dropped);
        }
        let mut total = 0;
        for (place, member) in members.iter().enumerate() {
            if (pool.rank(member.value), place) < first_dropped {
                total = Op::Add.apply(total, pool.score(member.value))?;
                if let Some(target) = pool.target {
                    for face in self.faces.get_mut(member.faces.clone()).unwrap_or_default() {
                        face.success = face.kept && target.holds(member.value);
                    }
                }
            } else {
                self.strike(member.faces.clone());
            }
        }
        Ok(total)
    }
}
