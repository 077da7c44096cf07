//! What dice can and cannot give, judged without working out their odds.

use super::syntax::{Dice, Expr, Node, Op, Pool};

impl Expr {
    /// The lowest and highest totals, for dice that are only rerolled, kept, counted and added.
    pub fn ends(&self) -> Option<(i64, i64)> {
        ends(&self.0)
    }

    /// A warning about a target that no die, or every die, meets: its author meant the total.
    pub fn caution(&self) -> Option<String> {
        caution(&self.0)
    }
}

fn ends(node: &Node) -> Option<(i64, i64)> {
    match node {
        Node::Number(number) => Some((*number, *number)),
        Node::Dice(dice) if dice.explode.is_none() => {
            let faces = dice.die.faces().filter(|face| dice.can_show(*face));
            let mut scores = faces.map(|face| dice.pool.score(face));
            let first = scores.next()?;
            let (low, high) =
                scores.fold((first, first), |(low, high), score| (low.min(score), high.max(score)));
            let kept = i64::try_from(dice.pool.kept(dice.count as usize)).ok()?;
            Some((low * kept, high * kept))
        }
        Node::Binary(left, op @ (Op::Add | Op::Subtract), right) => {
            let ((low, high), (least, most)) = (ends(left)?, ends(right)?);
            let (least, most) = if *op == Op::Add { (least, most) } else { (most, least) };
            Some((op.apply(low, least).ok()?, op.apply(high, most).ok()?))
        }
        _ => None,
    }
}

fn caution(node: &Node) -> Option<String> {
    match node {
        Node::Number(_) => None,
        Node::Dice(dice) => foregone(dice),
        Node::Negative(inner) | Node::Brackets(inner) => caution(inner),
        Node::Binary(left, _, right) => caution(left).or_else(|| caution(right)),
        Node::Group(members, _) => members.iter().find_map(caution),
    }
}

fn foregone(dice: &Dice) -> Option<String> {
    let target = dice.pool.target.filter(|_| dice.explode.is_none_or(|more| !more.compound))?;
    let met = dice.die.faces().filter(|face| target.holds(*face)).count();
    let which = match met {
        0 => "none can",
        _ if met == dice.die.face_count() as usize => "every one must",
        _ => return None,
    };
    let summed = Dice { pool: Pool { target: None, ..dice.pool }, ..dice.clone() };
    let group = Node::Group(vec![Node::Dice(summed)], Pool { keep: None, target: Some(target) });
    let meant = Expr(Box::new(group));
    Some(format!(
        "Each die is tested alone, and {which} succeed. To test the total, write {meant}."
    ))
}
