//! Dice and choices, handed in to a rule.
//!
//! A rule asks; the context answers from its list, or from random dice, or pauses. The
//! caller then runs the rule again from the same scene with one more answer. That one
//! mechanism gives scripted tests, real dice, questions at the table and exact odds.

use super::sheet::bounded;
use super::{
    Action, Button, Entry, Rulebook, Said, Scores, Sheet, Thrown, Tone, Widget, whole_number,
};
use crate::content::reader::{Effect, Reading};
use crate::dice::{Expr, Halt, Roll};

/// What a rule returns: its result, or why it stopped short.
pub type Played<T = ()> = Result<T, Box<Pause>>;

#[derive(Clone, Debug, PartialEq)]
pub enum Pause {
    Ask(Question),
    /// It cannot be done, for this reason, and nothing has changed.
    Refused(String),
}

/// Why it stopped: the refusal, or the question.
impl std::fmt::Display for Pause {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str(match self {
            Pause::Refused(why) => why,
            Pause::Ask(question) => &question.prompt,
        })
    }
}

pub fn refuse<T>(why: &str) -> Played<T> {
    Err(refusal(why.to_owned()))
}

pub fn refusal(why: String) -> Box<Pause> {
    Box::new(Pause::Refused(why))
}

impl From<String> for Box<Pause> {
    fn from(why: String) -> Self {
        refusal(why)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub prompt: String,
    pub asking: Asking,
    /// What to know before answering.
    pub about: Widget,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Asking {
    /// The face of one die with this many sides.
    Face(u32),
    /// A whole roll's total, bar those that would be rolled again. Only the odds ask it.
    Total(Expr, Vec<i64>),
    /// Answered with a place in the list.
    One(Vec<String>),
    /// Holds the places that start ticked. Answered with places, separated by spaces.
    Many(Vec<String>, Vec<usize>),
    /// Holds the suggestion.
    Number(i64),
    /// A number that may be large, so that keys from 1 to 15 would pass for its digits.
    Sum(i64),
    /// Holds the suggestion.
    Text(String),
}

/// Where rolls come from once the given answers run out.
pub enum Dice<'a> {
    /// Gives a face for a number of sides, or `None` to ask the player.
    Thrown(&'a mut dyn FnMut(u32) -> Option<u32>),
    /// The player picks each row and types each total.
    Picked,
    /// Every total is tried in turn, and every choice takes its first or suggested answer.
    Weighed,
}

/// What formulas may read of the action so far.
#[derive(Clone, Debug, Default)]
pub struct Noted {
    /// `total`, `margin`, and whatever was asked for.
    pub numbers: Scores,
    /// Those of the last dice thrown.
    pub faces: Vec<i64>,
    /// The id of whoever acts, and the switches that they pressed first.
    pub by: String,
    pub pressed: Vec<String>,
    /// The effects that hang on the test just made, and the outcomes that they wait for.
    pub due: (Vec<Effect>, Vec<&'static str>),
}

pub struct Context<'a> {
    pub rules: Rulebook<'a>,
    pub entry: Entry,
    pub noted: Noted,
    /// Counted so that effects which set each other off come to an end.
    pub effects_played: u32,
    /// The given answers, and then the random faces, so that a second run repeats them.
    pub answers: Vec<String>,
    /// Rolls for secrets in the player's stead, since even a die's size can give one away.
    pub behind_screen: Option<Box<dyn FnMut(u32) -> u32>>,
    /// Whose dice are being rolled, or nobody's.
    roller: String,
    secret: bool,
    pub used: usize,
    pub(super) dice: Dice<'a>,
    pub(super) table_rolls: u32,
    /// What was assumed or left unread in making the last foe.
    pub(super) doubts: Reading<()>,
    about: Widget,
}

impl<'a> Context<'a> {
    pub fn new(rules: Rulebook<'a>, answers: Vec<String>, dice: Dice<'a>) -> Self {
        Context {
            rules,
            entry: Entry::default(),
            noted: Noted::default(),
            effects_played: 0,
            answers,
            behind_screen: None,
            roller: String::new(),
            secret: false,
            used: 0,
            dice,
            about: Widget::default(),
            doubts: Reading::default(),
            table_rolls: 0,
        }
    }

    fn given(&mut self) -> Option<String> {
        let answer = self.answers.get(self.used)?.clone();
        self.used += 1;
        Some(answer)
    }

    fn answer(&mut self, prompt: &str, asking: Asking) -> Played<String> {
        let about = std::mem::take(&mut self.about);
        let question =
            || Box::new(Pause::Ask(Question { prompt: prompt.to_owned(), asking, about }));
        self.given().ok_or_else(question)
    }

    fn chosen(&mut self, prompt: &str, asking: Asking, usual: &str) -> Played<String> {
        match self.dice {
            Dice::Weighed => Ok(usual.to_owned()),
            _ => self.answer(prompt, asking),
        }
    }

    fn face(&mut self, sides: u32) -> Option<u32> {
        if self.used == self.answers.len()
            && let Dice::Thrown(throw) = &mut self.dice
        {
            let unseen = self.behind_screen.as_mut().filter(|_| self.secret);
            self.answers
                .push(throw(sides).or_else(|| unseen.map(|throw| throw(sides)))?.to_string());
        }
        self.given()?.parse().ok().filter(|face| (1..=sides).contains(face))
    }

    /// Says whose the next rolls are, for a table that throws real dice.
    pub fn hand_dice_to(&mut self, sheet: &Sheet) {
        if matches!(self.dice, Dice::Thrown(_)) {
            self.roller.clone_from(&sheet.name);
        }
    }

    /// Runs a rule whose dice nobody may see, since anyone could look them up in the book.
    pub fn secretly<T>(&mut self, rule: impl FnOnce(&mut Self) -> Played<T>) -> Played<T> {
        let (shown, was_secret) =
            (self.entry.rolls.len(), std::mem::replace(&mut self.secret, true));
        let played = rule(self);
        self.secret = was_secret;
        self.entry.rolls.truncate(shown);
        played
    }

    /// Rolls an expression and gives its total. The label says what for: `damage`.
    pub fn roll(&mut self, dice: &str, label: &str) -> Played<i64> {
        self.roll_except(dice, label, &[])
    }

    /// Rolls, and notes the total and the faces for any formula that follows.
    pub fn roll_noted(&mut self, dice: &str, label: &str) -> Played<i64> {
        let before = self.entry.rolls.len();
        let total = self.roll(dice, label)?;
        if let Some(thrown) = self.entry.rolls.get(before) {
            self.noted.faces = thrown.roll.faces.iter().map(|face| face.value.into()).collect();
        }
        self.noted.numbers.set("total", total);
        Ok(total)
    }

    /// Rolls until the total is none of `again`.
    pub fn roll_except(&mut self, dice: &str, label: &str, again: &[i64]) -> Played<i64> {
        let expr = read(dice)?;
        match self.dice {
            Dice::Weighed if expr.has_dice() => {
                let total = self.answer(label, Asking::Total(expr, again.to_vec()))?;
                return Ok(whole_number(&total).unwrap_or(0));
            }
            Dice::Picked if expr.has_dice() => return self.number(&format!("{label} ({dice})"), 0),
            _ => {}
        }
        for _ in 0..10_000 {
            let total = self.throw_expr(&expr, dice, label)?.total;
            if !again.contains(&total) {
                return Ok(total);
            }
            self.entry.rolls.pop();
        }
        refuse(&format!("{dice} has no result left to give for {label}."))
    }

    /// Like `roll`, for a rule that reads single faces. Its odds try every face, so
    /// they cost more.
    pub fn throw(&mut self, dice: &str, label: &str) -> Played<Roll> {
        self.throw_expr(&read(dice)?, dice, label)
    }

    fn throw_expr(&mut self, expr: &Expr, dice: &str, label: &str) -> Played<Roll> {
        let (mut wanted, mut count) = (0, 0);
        let rolled = expr.roll(&mut |sides| {
            (wanted, count) = (sides, count + 1);
            self.face(sides)
        });
        let mut roll = rolled.map_err(|halt| match halt {
            Halt::Refused(why) => refusal(why),
            Halt::NoFace => {
                let nth = if count > 1 { format!(", die {count}") } else { String::new() };
                let roll = [dice, if self.secret { "in secret" } else { label }].join(" ");
                let prompt = match self.roller.as_str() {
                    "" => format!("Roll {}{nth}", roll.trim_end()),
                    roller => format!("{roller}: roll {}{nth}", roll.trim_end()),
                };
                Box::new(Pause::Ask(Question {
                    prompt,
                    asking: Asking::Face(wanted),
                    about: Widget::default(),
                }))
            }
        })?;
        roll.total = bounded(roll.total);
        if count > 0 {
            let (label, dice) = (label.to_owned(), dice.to_owned());
            self.entry.rolls.push(Thrown { label, dice, roll: roll.clone() });
        }
        Ok(roll)
    }

    /// Shows this above the next question's answers.
    pub fn explain(&mut self, about: Widget) {
        self.about = about;
    }

    /// Asks for one of `options` and gives its place. A list of one is not asked.
    pub fn choose(&mut self, prompt: &str, options: &[&str]) -> Played<usize> {
        self.choose_from(prompt, options.iter().map(|&option| option.to_owned()).collect())
    }

    /// `choose`, for options that were put together on the spot.
    pub fn choose_from(&mut self, prompt: &str, options: Vec<String>) -> Played<usize> {
        let count = options.len();
        let place = match count {
            0 => None,
            1 => Some(0),
            _ => self.chosen(prompt, Asking::One(options), "0")?.parse().ok(),
        };
        let place = place.filter(|&place| place < count);
        place.ok_or_else(|| refusal(format!("{prompt} There is nothing to choose.")))
    }

    /// Asks for any number of `options` and gives their places.
    pub fn choose_many(&mut self, prompt: &str, options: Vec<String>) -> Played<Vec<usize>> {
        self.choose_again(prompt, options, Vec::new())
    }

    /// `choose_many`, starting with the places that were chosen before.
    pub fn choose_again(
        &mut self,
        prompt: &str,
        options: Vec<String>,
        ticked: Vec<usize>,
    ) -> Played<Vec<usize>> {
        let count = options.len();
        let answer = self.chosen(prompt, Asking::Many(options, ticked), "")?;
        let picked = |place: &usize| answer.split(' ').any(|word| word.parse() == Ok(*place));
        Ok((0..count).filter(picked).collect())
    }

    /// Answered 0 for no and 1 for yes.
    pub fn confirm(&mut self, prompt: &str) -> Played<bool> {
        Ok(self.choose(prompt, &["No", "Yes"])? == 1)
    }

    pub fn number(&mut self, prompt: &str, suggestion: i64) -> Played<i64> {
        let answer = self.chosen(prompt, Asking::Number(suggestion), &suggestion.to_string())?;
        super::edit::typed_number(&answer)
    }

    /// `number`, for XP, coins and the like.
    pub fn sum(&mut self, prompt: &str, suggestion: i64) -> Played<i64> {
        let answer = self.chosen(prompt, Asking::Sum(suggestion), &suggestion.to_string())?;
        super::edit::typed_number(&answer)
    }

    pub fn text(&mut self, prompt: &str, suggestion: &str) -> Played<String> {
        let answer = self.chosen(prompt, Asking::Text(suggestion.to_owned()), suggestion)?;
        Ok(answer.trim().to_owned())
    }

    /// Names what is being done, after whoever does it, and the rule that applies.
    pub fn title(&mut self, title: &str, rule: &str) {
        title.clone_into(&mut self.entry.title);
        rule.clone_into(&mut self.entry.rule);
    }

    /// The usual title: `Edda: STR test`.
    pub fn title_for(&mut self, sheet: &Sheet, doing: &str, rule: &str) {
        self.title(&[&sheet.name, ": ", doing].concat(), rule);
    }

    pub fn verdict(&mut self, tone: Tone, verdict: &str) {
        self.entry.tone = tone;
        verdict.clone_into(&mut self.entry.verdict);
    }

    /// Gives the good verdict or the bad one.
    pub fn judge(&mut self, passed: bool, good: &str, bad: &str) {
        let (tone, verdict) = if passed { (Tone::Good, good) } else { (Tone::Bad, bad) };
        self.verdict(tone, verdict);
    }

    /// Says a line of working that may hold for several, unless it has been said.
    pub fn say_once(&mut self, text: &str) {
        if !self.entry.lines.iter().any(|line| line.text == text) {
            self.say(text);
        }
    }

    /// Adds a sentence of working.
    pub fn say(&mut self, text: &str) {
        self.entry.lines.push(Said { text: text.to_owned(), secret: false });
    }

    /// Moves a score within its bounds, and says so: `HP 4 to 0.`
    pub fn shift(&mut self, sheet: &mut Sheet, score: &str, amount: i64) {
        self.say(&(sheet.scores.shift(score, amount) + "."));
    }

    /// The same, saying whose: `Edda: HP 4 to 0.`
    pub fn shift_named(&mut self, sheet: &mut Sheet, score: &str, amount: i64) {
        let told = match sheet.scores.has(score) {
            true => sheet.scores.shift(score, amount),
            false => format!("no {score} to change by {amount:+}"),
        };
        self.say(&format!("{}: {told}.", sheet.name));
    }

    /// Brings a score that was typed or stepped below 0 back to it, and says so.
    pub fn floor(&mut self, sheet: &mut Sheet, score: &str) {
        if sheet.scores.get(score) < 0 {
            sheet.scores.set(score, 0);
            self.say(&format!("{score} stops at 0."));
        }
    }

    /// Adds a sentence that is covered on screen and left out of a shared log.
    pub fn whisper(&mut self, text: &str) {
        self.entry.lines.push(Said { text: text.to_owned(), secret: true });
    }

    /// Puts a button under the result.
    pub fn offer(&mut self, label: &str, action: Action) {
        self.entry.offers.push(Button::new(label, action));
    }

    pub fn set_draft(&mut self, key: &str, value: &str) {
        self.entry.drafts.push((key.to_owned(), value.to_owned()));
    }
}

fn read(dice: &str) -> Played<Expr> {
    dice.parse().map_err(|why| refusal(format!("“{dice}” cannot be rolled. {why}")))
}
