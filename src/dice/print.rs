//! Writes the syntax tree as notation that reads back the same.

use std::fmt::{Display, Formatter, Result};

use super::syntax::{Compare, Dice, Die, Expr, Node, Op, Pool, Relation, Repeat};

impl Display for Repeat {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.times > 1 {
            write!(f, "{}#", self.times)?;
        }
        self.expr.fmt(f)
    }
}

impl Display for Expr {
    fn fmt(&self, f: &mut Formatter) -> Result {
        self.0.fmt(f)
    }
}

impl Display for Node {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Node::Number(number) => number.fmt(f),
            Node::Dice(dice) => dice.fmt(f),
            Node::Negative(inner) => write!(f, "-{inner}"),
            Node::Brackets(inner) => write!(f, "({inner})"),
            Node::Binary(left, op, right) => {
                let sign = match op {
                    Op::Add => "+",
                    Op::Subtract => "-",
                    Op::Multiply => "*",
                    Op::Divide => "/",
                };
                write!(f, "{left}{sign}{right}")
            }
            Node::Group(members, pool) => {
                let mut before = "{";
                for member in members {
                    write!(f, "{before}{member}")?;
                    before = ",";
                }
                write!(f, "}}{pool}")
            }
        }
    }
}

impl Display for Dice {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if self.count != 1 {
            self.count.fmt(f)?;
        }
        self.die.fmt(f)?;
        for &on in &self.reroll {
            f.write_str(if self.reroll_once { "ro" } else { "r" })?;
            faces(f, on)?;
        }
        if let Some(explode) = self.explode {
            f.write_str(if explode.compound { "!!" } else { "!" })?;
            // After a bare `!`, a target would be read as the faces that explode.
            let target_next = self.pool.keep.is_none() && self.pool.target.is_some();
            if target_next || explode.on != Compare(Relation::Equal, self.die.highest()) {
                faces(f, explode.on)?;
            }
        }
        self.pool.fmt(f)
    }
}

/// `r1` is the usual way to write `r=1`.
fn faces(f: &mut Formatter, on: Compare) -> Result {
    match on {
        Compare(Relation::Equal, number @ 0..) => number.fmt(f),
        _ => on.fmt(f),
    }
}

impl Display for Die {
    fn fmt(&self, f: &mut Formatter) -> Result {
        match self {
            Die::Sides(sides) => write!(f, "d{sides}"),
            Die::Fate => f.write_str("dF"),
            Die::D66 => f.write_str("d66"),
        }
    }
}

impl Display for Pool {
    fn fmt(&self, f: &mut Formatter) -> Result {
        if let Some(keep) = self.keep {
            f.write_str(if keep.drop { "d" } else { "k" })?;
            f.write_str(if keep.highest { "h" } else { "l" })?;
            keep.count.fmt(f)?;
        }
        self.target.map_or(Ok(()), |target| target.fmt(f))
    }
}

impl Display for Compare {
    fn fmt(&self, f: &mut Formatter) -> Result {
        f.write_str(match self.0 {
            Relation::Equal => "=",
            Relation::Under => "<",
            Relation::AtMost => "<=",
            Relation::Over => ">",
            Relation::AtLeast => ">=",
        })?;
        self.1.fmt(f)
    }
}
