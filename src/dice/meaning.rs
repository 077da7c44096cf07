//! Says in plain words what an expression means, since dialects of the notation differ.

use super::syntax::{Compare, Dice, Die, Node, Op, Pool, Relation, Repeat};

impl Repeat {
    /// A sentence such as "Roll four d6, keep the highest 3 and add them up."
    pub fn meaning(&self) -> String {
        let mut words = Words(String::new());
        words.say(if self.expr.has_dice() { "Roll " } else { "No dice, just " });
        words.node(&self.expr.0);
        words.say(".");
        if self.times > 1 {
            words.say(" Do that ").number(self.times.into());
            words.say(" times.");
        }
        words.0
    }
}

struct Words(String);

impl Words {
    fn say(&mut self, words: &str) -> &mut Self {
        self.0.push_str(words);
        self
    }

    fn number(&mut self, number: i64) -> &mut Self {
        self.say(&number.to_string())
    }

    fn node(&mut self, node: &Node) {
        match node {
            Node::Number(number) => {
                self.number(*number);
            }
            Node::Dice(dice) => self.dice(dice),
            Node::Negative(inner) => self.say("minus ").operand(inner, true),
            Node::Brackets(inner) => self.operand(inner, true),
            Node::Binary(left, op, right) => {
                let is_sum = matches!(op, Op::Add | Op::Subtract);
                self.operand(left, false);
                self.say(match op {
                    Op::Add => ", plus ",
                    Op::Subtract => ", minus ",
                    Op::Multiply => " times ",
                    Op::Divide => " divided by ",
                });
                // Bracket a product in a sum, as the words are read from left to right.
                self.operand(right, is_sum);
                if *op == Op::Divide {
                    self.say(" (rounded down)");
                }
            }
            Node::Group(members, pool) => {
                for (place, member) in members.iter().enumerate() {
                    self.say(if place == 0 { "" } else { " and " });
                    self.operand(member, true);
                }
                let counting = match members.len() {
                    1 => " and count one success if the total is ",
                    _ => " and count a success for each total of ",
                };
                self.pool(*pool, members.len() > 1, counting);
            }
        }
    }

    /// A part of something larger, in brackets if its own words could run on into the rest.
    fn operand(&mut self, node: &Node, enclose_arithmetic: bool) {
        let enclosed = match node {
            Node::Dice(dice) => {
                dice.pool != Pool::default() || dice.explode.is_some() || !dice.reroll.is_empty()
            }
            Node::Group(..) => true,
            Node::Binary(..) => enclose_arithmetic,
            _ => false,
        };
        match node {
            _ if enclosed => {
                self.say("(").node(node);
                self.say(")");
            }
            Node::Dice(dice) => self.name(dice),
            _ => self.node(node),
        }
    }

    fn name(&mut self, dice: &Dice) {
        const COUNTS: [&str; 11] =
            ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        match COUNTS.get(dice.count as usize) {
            Some(count) => self.say(count),
            None => self.number(dice.count.into()),
        };
        match dice.die {
            Die::Sides(sides) => self.say(" d").number(sides.into()),
            Die::Fate if dice.count == 1 => self.say(" Fate die (-1, 0 or +1)"),
            Die::Fate => self.say(" Fate dice (each -1, 0 or +1)"),
            Die::D66 => self.say(" d66 (two d6, read as tens and units)"),
        };
    }

    fn dice(&mut self, dice: &Dice) {
        self.name(dice);
        for (place, &on) in dice.reroll.iter().enumerate() {
            self.say(if place == 0 { ", reroll any " } else { " or " });
            self.compare(on);
        }
        if dice.reroll_once {
            self.say(" once only");
        } else if !dice.reroll.is_empty() {
            self.say(" as often as it takes");
        }
        if let Some(explode) = dice.explode {
            self.say(", on each ").compare(explode.on);
            self.say(if explode.compound {
                " roll again and add to that die"
            } else {
                " roll an extra die"
            });
        }
        let grows = dice.explode.is_some_and(|explode| !explode.compound);
        self.pool(
            dice.pool,
            dice.count > 1 || grows,
            " and count a success for each die that shows ",
        );
    }

    fn pool(&mut self, pool: Pool, mut several: bool, counting: &str) {
        if let Some(keep) = pool.keep {
            self.say(if keep.drop { ", drop the " } else { ", keep the " });
            self.say(if keep.highest { "highest" } else { "lowest" });
            if keep.count > 1 {
                self.say(" ").number(keep.count.into());
            }
            several &= keep.drop || keep.count > 1;
        }
        if let Some(target) = pool.target {
            self.say(counting).compare(target);
        } else if pool.keep.is_some_and(|keep| keep.drop) {
            self.say(" and add up the rest");
        } else if several {
            self.say(" and add them up");
        }
    }

    /// Always by its nearest face, so that nobody need wonder whether `>8` takes in 8.
    fn compare(&mut self, Compare(relation, number): Compare) {
        let (nearest, rest) = match relation {
            Relation::Equal => (number, ""),
            Relation::Under => (number - 1, " or less"),
            Relation::AtMost => (number, " or less"),
            Relation::Over => (number + 1, " or more"),
            Relation::AtLeast => (number, " or more"),
        };
        self.number(nearest).say(rest);
    }
}
