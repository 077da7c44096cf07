//! The syntax tree, and what each of its parts means for one number.

/// A dice expression, such as `4d6kh3+1`. Parse one from text; printing gives the text back.
#[derive(Clone, Debug, PartialEq)]
pub struct Expr(pub(super) Box<Node>);

/// An expression to be rolled several times over, such as `6#4d6kh3`, or just once.
#[derive(Clone, Debug, PartialEq)]
pub struct Repeat {
    pub times: u32,
    pub expr: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Node {
    Number(i64),
    Dice(Dice),
    Negative(Box<Node>),
    Brackets(Box<Node>),
    Binary(Box<Node>, Op, Box<Node>),
    Group(Vec<Node>, Pool),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Op {
    Add,
    Subtract,
    Multiply,
    Divide,
}

/// Like dice. However the modifiers were typed, they act in the order of these fields.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Dice {
    pub count: u32,
    pub die: Die,
    pub reroll: Vec<Compare>,
    pub reroll_once: bool,
    pub explode: Option<Explode>,
    pub pool: Pool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Die {
    Sides(u32),
    Fate,
    /// Two d6, read as tens and units.
    D66,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Explode {
    pub on: Compare,
    /// The extra roll adds to its die, where otherwise it joins the pool as a die of its own.
    pub compound: bool,
}

/// How several results become one: which are kept, and whether they are added or counted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pool {
    pub keep: Option<Keep>,
    pub target: Option<Compare>,
}

/// Keep, or drop, so many of the highest or lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Keep {
    pub drop: bool,
    pub highest: bool,
    pub count: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Compare(pub Relation, pub i64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Relation {
    Equal,
    Under,
    AtMost,
    Over,
    AtLeast,
}

/// The largest total, chosen so that JavaScript and spreadsheets hold every one exactly.
pub(super) const MAX_TOTAL: i64 = 1_000_000_000_000_000;

impl Expr {
    /// False for plain arithmetic, such as `(3+1)*2`.
    pub fn has_dice(&self) -> bool {
        self.0.count(&|_| 1) > 0
    }
}

impl Node {
    /// Adds up `measure` over every set of dice in the tree.
    pub fn count(&self, measure: &dyn Fn(&Dice) -> u32) -> u32 {
        match self {
            Node::Number(_) => 0,
            Node::Dice(dice) => measure(dice),
            Node::Negative(inner) | Node::Brackets(inner) => inner.count(measure),
            Node::Binary(left, _, right) => left.count(measure) + right.count(measure),
            Node::Group(members, _) => members.iter().map(|member| member.count(measure)).sum(),
        }
    }
}

impl Op {
    /// Division rounds down.
    pub fn apply(self, left: i64, right: i64) -> Result<i64, &'static str> {
        let total = match self {
            Op::Add => left.checked_add(right),
            Op::Subtract => left.checked_sub(right),
            Op::Multiply => left.checked_mul(right),
            Op::Divide if right == 0 => return Err("That divides by zero."),
            Op::Divide => (left * right.signum()).checked_div_euclid(right.abs()),
        };
        total
            .filter(|total| (-MAX_TOTAL..=MAX_TOTAL).contains(total))
            .ok_or("That goes past the largest total, a thousand million million.")
    }
}

impl Die {
    pub fn face_count(self) -> u32 {
        match self {
            Die::Sides(sides) => sides,
            Die::Fate => 3,
            Die::D66 => 36,
        }
    }

    /// The value of each face, from 0 for the lowest.
    pub fn face(self, index: u32) -> i64 {
        let index = i64::from(index);
        match self {
            Die::Sides(_) => index + 1,
            Die::Fate => index - 1,
            Die::D66 => 11 + index / 6 * 10 + index % 6,
        }
    }

    pub fn faces(self) -> impl Iterator<Item = i64> {
        (0..self.face_count()).map(move |index| self.face(index))
    }

    pub fn lowest(self) -> i64 {
        self.face(0)
    }

    pub fn highest(self) -> i64 {
        self.face(self.face_count() - 1)
    }
}

impl Dice {
    pub fn rerolls(&self, value: i64) -> bool {
        self.reroll.iter().any(|on| on.holds(value))
    }

    pub fn explodes(&self, value: i64) -> bool {
        self.explode.is_some_and(|explode| explode.on.holds(value))
    }

    /// Whether a die can be left showing `value` once its rerolls are done.
    pub fn can_show(&self, value: i64) -> bool {
        self.reroll_once || !self.rerolls(value)
    }
}

impl Pool {
    /// What a kept result adds to the total.
    pub fn score(self, value: i64) -> i64 {
        self.target.map_or(value, |target| target.holds(value).into())
    }

    /// How many of `size` results are kept.
    pub fn kept(self, size: usize) -> usize {
        match self.keep {
            Some(keep) if keep.drop => size.saturating_sub(keep.count as usize),
            Some(keep) => size.min(keep.count as usize),
            None => size,
        }
    }

    /// A key by which the results to keep come first.
    pub fn rank(self, value: i64) -> i64 {
        match self.keep {
            Some(keep) if keep.highest != keep.drop => -value,
            _ => value,
        }
    }
}

impl Compare {
    pub fn holds(self, value: i64) -> bool {
        let Compare(relation, number) = self;
        match relation {
            Relation::Equal => value == number,
            Relation::Under => value < number,
            Relation::AtMost => value <= number,
            Relation::Over => value > number,
            Relation::AtLeast => value >= number,
        }
    }
}
