mod notation;
mod odds;
mod rolling;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

fn expr(text: &str) -> Expr {
    text.parse().unwrap_or_else(|mistake| panic!("{text}: {mistake}"))
}

/// Makes up small expressions that use every part of the notation.
struct Writer(Xoshiro128PlusPlus);

impl Writer {
    fn new(seed: u64) -> Self {
        Writer(Xoshiro128PlusPlus::seed_from_u64(seed))
    }

    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.0.random_range(0..choices.len())]
    }

    fn pool(&mut self) -> String {
        let keep = self.pick(&["", "", "k", "kh2", "kl1", "kl2", "dl", "dh1", "kh9"]);
        let target = self.pick(&["", "", "", ">=2", "<3", "=2", ">1", "<=-1"]);
        [keep, target].concat()
    }

    fn node(&mut self, depth: u32, modifiers: &[&'static str]) -> String {
        match self.0.random_range(if depth == 0 { 0..4 } else { 2..9 }) {
            0 => self.pick(&["0", "1", "2", "7", "1000"]).into(),
            1..4 => {
                let dice = self.pick(&["d4", "d6", "2d2", "2d3", "3d2", "2dF", "0d6", "d1"]);
                [dice, self.pick(modifiers), &self.pool()].concat()
            }
            4 => format!("-({})", self.node(depth - 1, modifiers)),
            5 | 6 => {
                let members: Vec<_> = (0..self.0.random_range(1..4))
                    .map(|_| self.node(depth - 1, modifiers))
                    .collect();
                format!("{{{}}}{}", members.join(","), self.pool())
            }
            _ => {
                let (left, sign) =
                    (self.node(depth - 1, modifiers), self.pick(&["+", "-", "*", "/"]));
                [left.as_str(), sign, &self.node(depth - 1, modifiers)].concat()
            }
        }
    }

    /// Nonsense such as `d6dl` is passed over.
    fn expr(&mut self, depth: u32, modifiers: &[&'static str]) -> Expr {
        loop {
            if let Ok(expr) = self.node(depth, modifiers).parse() {
                return expr;
            }
        }
    }
}
