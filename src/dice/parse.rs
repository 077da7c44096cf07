//! Reads dice notation as people type it.

use std::fmt;
use std::str::FromStr;

use super::syntax::{
    Compare, Dice, Die, Explode, Expr, Keep, MAX_TOTAL, Node, Op, Pool, Relation, Repeat,
};

const MAX_LENGTH: usize = 200;
const MAX_DICE: i64 = 1000;
const MAX_SIDES: i64 = 10_000;
const MAX_DEPTH: u32 = 20;
const MAX_REPEATS: i64 = 100;

const TOO_LONG: &str = "Dice can be at most 200 characters long, written out in full.";
const TOO_MANY: &str = "At most 1,000 dice can be rolled at once.";

/// Why some text is not dice, and where.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// Counted in characters; the length of the text if something is missing from its end.
    pub at: usize,
    pub why: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.why)
    }
}

impl FromStr for Expr {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        Ok(Parser::new(text)?.whole(1)?.expr)
    }
}

impl FromStr for Repeat {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        let mut parser = Parser::new(text)?;
        let times = parser.times()?;
        parser.whole(times)
    }
}

fn mistake<T>(at: usize, why: &str) -> Result<T, Mistake> {
    let why = why.into();
    Err(Mistake { at, why })
}

/// One ASCII byte for each character, so that places in the text carry over.
fn plain(typed: char) -> u8 {
    match typed {
        '×' | '✕' | '·' | '∗' => b'*',
        '÷' => b'/',
        '−' | '‐'..='—' => b'-',
        '≥' => b']',
        '≤' => b'[',
        // Square brackets are not notation, which frees them for the two signs above.
        '[' | ']' => b'?',
        _ if typed.is_whitespace() => b' ',
        _ if typed.is_ascii() => typed.to_ascii_lowercase() as u8,
        _ => b'?',
    }
}

struct Parser {
    text: Vec<u8>,
    /// Always past any spaces.
    at: usize,
    depth: u32,
    dice_left: i64,
}

impl Parser {
    fn new(text: &str) -> Result<Self, Mistake> {
        let text: Vec<u8> = text.chars().take(MAX_LENGTH + 1).map(plain).collect();
        if text.len() > MAX_LENGTH {
            return mistake(MAX_LENGTH, TOO_LONG);
        }
        let mut parser = Parser { text, at: 0, depth: 0, dice_left: MAX_DICE };
        parser.advance(0);
        Ok(parser)
    }

    fn rest(&self) -> &[u8] {
        self.text.get(self.at..).unwrap_or_default()
    }

    fn advance(&mut self, length: usize) {
        self.at += length;
        while self.rest().first() == Some(&b' ') {
            self.at += 1;
        }
    }

    fn eat(&mut self, token: &str) -> bool {
        let found = self.rest().starts_with(token.as_bytes());
        if found {
            self.advance(token.len());
        }
        found
    }

    fn after_space(&self) -> bool {
        self.text.get(self.at.wrapping_sub(1)) == Some(&b' ')
    }

    fn number(&mut self) -> Result<Option<i64>, Mistake> {
        let (mut number, mut length) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.rest().get(length) {
            number = number * 10 + i64::from(digit - b'0');
            length += 1;
            if number > MAX_TOTAL {
                return mistake(self.at, "That number is too large.");
            }
        }
        self.advance(length);
        Ok((length > 0).then_some(number))
    }

    /// Reads a leading `6#` or `6x `. Any other `x` multiplies.
    fn times(&mut self) -> Result<u32, Mistake> {
        let start = self.at;
        if let Some(times) = self.number()?
            && (self.eat("#") || (!self.after_space() && self.eat("x ")))
        {
            if !(1..=MAX_REPEATS).contains(&times) {
                return mistake(start, "A roll can be repeated 1 to 100 times.");
            }
            self.dice_left /= times;
            return Ok(times as u32);
        }
        self.at = start;
        Ok(1)
    }

    fn whole(&mut self, times: u32) -> Result<Repeat, Mistake> {
        let expr = Expr(Box::new(self.sum()?));
        let repeat = Repeat { times, expr };
        let why = match self.rest().first() {
            // Shorthand grows in print, though never fourfold, and must still be read back.
            None if self.at > MAX_LENGTH / 4 && repeat.to_string().len() > MAX_LENGTH => TOO_LONG,
            None => return Ok(repeat),
            Some(b')' | b'}') => "This bracket was never opened.",
            Some(b'.' | b',') => "Use whole numbers. Commas belong in a group, as in {d6,d8}kh1.",
            Some(b'<' | b'>' | b'=' | b'[' | b']') => {
                "A target goes straight after its dice, as in 6d10>=8, or a group, as in {d20+5}>=15."
            }
            Some(b'#') => "A repeat goes first, as in 6#4d6kh3.",
            Some(b'0'..=b'9' | b'd' | b'(' | b'{') => "Put + - * or / before this.",
            Some(_) => "This is not dice notation.",
        };
        mistake(self.at, why)
    }

    fn sum(&mut self) -> Result<Node, Mistake> {
        let mut node = self.product()?;
        loop {
            let op = match self.rest().first() {
                Some(b'+') => Op::Add,
                Some(b'-') => Op::Subtract,
                _ => return Ok(node),
            };
            self.advance(1);
            node = Node::Binary(Box::new(node), op, Box::new(self.product()?));
        }
    }

    fn product(&mut self) -> Result<Node, Mistake> {
        let mut node = self.term()?;
        loop {
            let op = match self.rest().first() {
                Some(b'*' | b'x') => Op::Multiply,
                Some(b'/') => Op::Divide,
                _ => return Ok(node),
            };
            self.advance(1);
            node = Node::Binary(Box::new(node), op, Box::new(self.term()?));
        }
    }

    fn term(&mut self) -> Result<Node, Mistake> {
        let mut negative = false;
        while let Some(&sign @ (b'+' | b'-')) = self.rest().first() {
            negative ^= sign == b'-';
            self.advance(1);
        }
        let node = match self.rest().first() {
            Some(b'(' | b'{') => self.bracketed()?,
            _ => self.dice_or_number()?,
        };
        Ok(if negative { Node::Negative(Box::new(node)) } else { node })
    }

    fn bracketed(&mut self) -> Result<Node, Mistake> {
        let start = self.at;
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return mistake(start, "Brackets can be at most 20 deep.");
        }
        let node = if self.eat("{") {
            self.group(start)?
        } else {
            self.advance(1);
            let inner = self.sum()?;
            self.close(start, ")")?;
            Node::Brackets(Box::new(inner))
        };
        self.depth -= 1;
        Ok(node)
    }

    fn close(&mut self, opened: usize, bracket: &str) -> Result<(), Mistake> {
        if self.eat(bracket) {
            Ok(())
        } else if self.rest().is_empty() {
            mistake(opened, "This bracket is never closed.")
        } else {
            mistake(self.at, &["Expected + - * / or ", bracket, " here."].concat())
        }
    }

    fn group(&mut self, start: usize) -> Result<Node, Mistake> {
        let mut members = vec![self.sum()?];
        while self.eat(",") {
            members.push(self.sum()?);
        }
        self.close(start, "}")?;
        let (modifiers, mut pool) = (self.at, Pool::default());
        while self.pool(&mut pool, members.len())? {}
        if pool.keep.is_some() && members.len() == 1 {
            let why = "To choose among a group, part it with commas, as in {d6,d8}kh1.";
            return mistake(modifiers, why);
        }
        Ok(Node::Group(members, pool))
    }

    fn dice_or_number(&mut self) -> Result<Node, Mistake> {
        let start = self.at;
        let number = self.number()?;
        if !self.eat("d") {
            return match number {
                Some(number) => Ok(Node::Number(number)),
                None => mistake(start, "Expected dice or a number here, such as 2d6 or 3."),
            };
        }
        let count = number.unwrap_or(1);
        self.dice_left -= count;
        if self.dice_left < 0 {
            return mistake(start, TOO_MANY);
        }
        let mut dice = Dice {
            count: count as u32,
            die: self.die()?,
            reroll: Vec::new(),
            reroll_once: false,
            explode: None,
            pool: Pool::default(),
        };
        let modifiers = self.at;
        while self.reroll(&mut dice)?
            || self.explode(&mut dice)?
            || self.pool(&mut dice.pool, count as usize)?
        {}
        let settles = |face| dice.can_show(face) && !dice.explodes(face);
        if !dice.die.faces().any(settles) {
            let why = "Every face rerolls or explodes, so this would never stop.";
            return mistake(modifiers, why);
        }
        Ok(Node::Dice(dice))
    }

    fn die(&mut self) -> Result<Die, Mistake> {
        let start = self.at;
        if self.eat("%") || self.eat("00") {
            return Ok(Die::Sides(100));
        }
        if self.eat("f") {
            return Ok(Die::Fate);
        }
        match self.number()? {
            Some(66) => Ok(Die::D66),
            Some(sides @ 1..=MAX_SIDES) => Ok(Die::Sides(sides as u32)),
            Some(_) => mistake(start, "A die has 1 to 10,000 sides."),
            None => mistake(start, "Say how many sides, as in d6, d% or dF."),
        }
    }

    fn reroll(&mut self, dice: &mut Dice) -> Result<bool, Mistake> {
        let start = self.at;
        let once = self.eat("ro");
        if !(once || self.eat("rr") || self.eat("r")) {
            return Ok(false);
        }
        if !dice.reroll.is_empty() && dice.reroll_once != once {
            return mistake(start, "Use r or ro, not both.");
        }
        dice.reroll_once = once;
        dice.reroll.push(self.faces(dice.die.lowest())?);
        Ok(true)
    }

    fn explode(&mut self, dice: &mut Dice) -> Result<bool, Mistake> {
        let start = self.at;
        if !self.eat("!") {
            return Ok(false);
        }
        if dice.explode.is_some() {
            return mistake(start, "These dice already explode.");
        }
        let compound = self.eat("!");
        let on = self.faces(dice.die.highest())?;
        dice.explode = Some(Explode { on, compound });
        Ok(true)
    }

    /// The faces that a reroll or explosion is for: a comparison, a number, or else `usual`.
    fn faces(&mut self, usual: i64) -> Result<Compare, Mistake> {
        Ok(match self.compare()? {
            Some(compare) => compare,
            None => Compare(Relation::Equal, self.number()?.unwrap_or(usual)),
        })
    }

    fn compare(&mut self) -> Result<Option<Compare>, Mistake> {
        let relation = if self.eat(">=") || self.eat("]") {
            Relation::AtLeast
        } else if self.eat("<=") || self.eat("[") {
            Relation::AtMost
        } else if self.eat(">") {
            Relation::Over
        } else if self.eat("<") {
            Relation::Under
        } else if self.eat("=") {
            Relation::Equal
        } else {
            return Ok(None);
        };
        let sign = if self.eat("-") { -1 } else { 1 };
        match self.number()? {
            Some(number) => Ok(Some(Compare(relation, sign * number))),
            None => mistake(self.at, "Expected a number to compare with."),
        }
    }

    /// Reads one keep, drop or target for a pool of `size`, if one is next.
    fn pool(&mut self, pool: &mut Pool, size: usize) -> Result<bool, Mistake> {
        let start = self.at;
        let repeated = if let Some(keep) = self.keep()? {
            if keep.drop && keep.count as usize >= size {
                return mistake(start, "That drops them all. To add dice, put + between.");
            }
            pool.keep.replace(keep).is_some()
        } else {
            // Foundry writes `cs` before a target.
            self.eat("cs");
            let Some(target) = self.compare()? else {
                self.at = start;
                return Ok(false);
            };
            pool.target.replace(target).is_some()
        };
        if repeated {
            return mistake(start, "Dice can have one keep or drop, and one target.");
        }
        Ok(true)
    }

    fn keep(&mut self) -> Result<Option<Keep>, Mistake> {
        let start = self.at;
        let (drop, highest) = if self.eat("kl") {
            (false, false)
        } else if self.eat("kh") || self.eat("k") {
            (false, true)
        } else if self.eat("dh") {
            (true, true)
        } else if self.eat("dl") || (!self.after_space() && self.eat("d")) {
            (true, false)
        } else {
            return Ok(None);
        };
        match self.number()?.unwrap_or(1) {
            count @ 1..=MAX_DICE => Ok(Some(Keep { drop, highest, count: count as u32 })),
            _ => mistake(start, "Keep or drop 1 to 1,000 dice."),
        }
    }
}
