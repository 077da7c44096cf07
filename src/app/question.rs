//! A rule that has paused to ask for a choice or a real die, and the dialog that asks.

use super::verbs::Reply;
use super::{App, Dialog};
use crate::rules::widget::{button, field, group, primary, quiet, stack, switch, warning};
use crate::rules::{
    Action, Asking, Context, Dice, Entry, Given, Input, Layout, Played, Question, Rulebook, Verb,
    Widget, whole_number,
};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

/// Dice that a player can be expected to own. The app rolls any other.
const REAL_DICE: [u32; 8] = [3, 4, 6, 8, 10, 12, 20, 100];
const TICKED: &str = "question:ticked";
const MISTAKE: &str = "question:mistake";
/// What the keys of a question's drafts start with. They last until it is answered or replaced.
pub(super) const HALF_ANSWER: [&str; 3] = [TICKED, MISTAKE, "typing:Your "];

/// How many answers came before a question, and its wording.
pub type Asked = (usize, String);

#[derive(Clone, Default)]
pub struct Answers {
    pub given: Vec<String>,
    /// How many of them the rule took.
    pub used: usize,
    /// The choices that they answer.
    pub asked: Vec<Asked>,
    /// The player has asked the app to roll the rest.
    pub roll_for_me: bool,
}

pub struct Pending {
    pub action: Action,
    pub answers: Answers,
    pub question: Question,
}

impl Pending {
    /// The wording holds the options, since an answer is only a place among them.
    pub fn asked(&self) -> Asked {
        let options = match &self.question.asking {
            Asking::One(options) | Asking::Many(options, _) => options.join("\n"),
            _ => String::new(),
        };
        (self.answers.given.len(), [self.question.prompt.as_str(), &options].join("\n"))
    }
}

/// Who supplies the dice.
#[derive(Clone, Copy, PartialEq)]
pub enum Roller {
    /// The player, if they have switched to real dice.
    Player,
    App,
    /// Nobody: the player picks rows and types totals.
    Picker,
}

impl App {
    /// Runs a rule with the answers so far. Use it once in an action, before changing
    /// anything: on a pause the whole action is run again.
    pub fn roll(
        &mut self,
        rules: Rulebook,
        roller: Roller,
        rule: &mut dyn FnMut(&mut Context) -> Played,
    ) -> Played<Entry> {
        self.parts.check()?;
        let real = roller == Roller::Player
            && !self.answers.roll_for_me
            && self.store.local("real-dice") == "on";
        let unseen = real.then(|| Xoshiro128PlusPlus::seed_from_u64(self.random.random()));
        let mut throw = |sides: u32| {
            let lent = self.lent.extract_if(.., |(own, _)| *own == sides).next();
            let is_thrown = !real || !REAL_DICE.contains(&sides);
            lent.map(|(_, face)| face)
                .or(is_thrown.then(|| self.random.random_range(1..=sides.max(1))))
        };
        let dice = if roller == Roller::Picker { Dice::Picked } else { Dice::Thrown(&mut throw) };
        let mut ctx = Context::new(rules, std::mem::take(&mut self.answers.given), dice);
        if let Some(mut unseen) = unseen {
            ctx.behind_screen = Some(Box::new(move |sides| unseen.random_range(1..=sides.max(1))));
        }
        let played = rule(&mut ctx);
        (self.answers.given, self.answers.used) = (ctx.answers, ctx.used);
        played.map(|()| ctx.entry)
    }

    pub(super) fn reply(&mut self, reply: Reply) {
        let Some(pending) = &self.pending else { return };
        let (action, mut answers) = (pending.action.clone(), pending.answers.clone());
        // A die is only checked against its sides, or a handful would be rehearsed once for each.
        if !matches!(pending.question.asking, Asking::Face(_)) {
            answers.asked.push(pending.asked());
        }
        match &reply {
            Reply::Answer { answer } => match checked(&pending.question.asking, answer) {
                Ok(answer) => answers.given.push(answer),
                Err(mistake) => return self.set_draft(MISTAKE, &mistake),
            },
            Reply::RollForMe => answers.roll_for_me = true,
            Reply::Cancel => {}
        }
        self.set_pending(None);
        self.clear_drafts(&HALF_ANSWER);
        if reply != Reply::Cancel {
            self.run(action, answers);
        }
    }

    pub(super) fn question_dialog(&self) -> Option<Dialog> {
        let question = &self.pending.as_ref()?.question;
        let answer = Reply::Answer { answer: Given::LATER }.action();
        let keys = |most: u32, counted: &str| {
            let key = |number: u32| button(&number.to_string(), answer.clone().with(number));
            group(Layout::Keys, (1..=most).map(|number| key(number).counted_as(counted)).collect())
        };
        let typed = |label, value: &str| field(label, value, Input::Submit("OK"), answer.clone());
        let mut body = match &question.asking {
            Asking::Face(sides) => {
                // Two dice of one kind may well show the same face.
                let faces = if *sides <= 20 {
                    keys(*sides, &format!("d{sides}"))
                } else {
                    typed("Your roll", "")
                };
                vec![faces, quiet("Roll for me", Reply::RollForMe.action())]
            }
            Asking::One(options) => {
                let short = options.iter().all(|option| option.chars().count() <= 5);
                let options = options
                    .iter()
                    .enumerate()
                    .map(|(place, option)| button(option, answer.clone().with(place)));
                vec![group(
                    if short { Layout::Keys } else { Layout::Styled("options") },
                    options.collect(),
                )]
            }
            Asking::Many(options, ticked) => self.ticks(options, ticked, answer.clone()),
            Asking::Number(suggestion) => {
                let shown = if *suggestion == 0 { String::new() } else { suggestion.to_string() };
                vec![keys(15, "").when((1..=15).contains(suggestion)), typed("Your number", &shown)]
            }
            Asking::Sum(0) => vec![typed("Your number", "")],
            Asking::Sum(suggestion) => vec![typed("Your number", &suggestion.to_string())],
            Asking::Text(suggestion) => vec![typed("Your words", suggestion)],
            Asking::Total(..) => Vec::new(),
        };
        body.insert(0, question.about.clone());
        body.push(warning(self.draft(MISTAKE)));
        self.restore_typing(&mut body);
        Some(Dialog::new(&question.prompt, body, Reply::Cancel.action()))
    }

    fn ticks(&self, options: &[String], at_first: &[usize], answer: Action) -> Vec<Widget> {
        // The first word keeps a list with every tick removed apart from an untouched one.
        let at_first =
            at_first.iter().fold("ticked".to_owned(), |list, place| format!("{list} {place}"));
        let ticked =
            Some(self.draft(TICKED)).filter(|draft| !draft.is_empty()).unwrap_or(&at_first);
        let ticks = options.iter().enumerate().map(|(place, option)| {
            let (on, flipped) = super::drafts::flip(ticked, &place.to_string());
            switch(option, on, Action::draft(TICKED).with(flipped))
        });
        vec![stack(ticks.collect()), primary("Done", answer.with(ticked))]
    }
}

fn checked(asking: &Asking, typed: &str) -> Result<String, String> {
    match (asking, whole_number(typed)) {
        // Percentile dice show 00 for 100.
        (Asking::Face(100), Some(0)) => Ok("100".to_owned()),
        (Asking::Face(sides), Some(face)) if (1..=i64::from(*sides)).contains(&face) => {
            Ok(face.to_string())
        }
        (Asking::Face(sides), _) => Err(format!("A d{sides} shows a number from 1 to {sides}.")),
        (Asking::Number(_) | Asking::Sum(_), None) => {
            Err(format!("“{typed}” is not a whole number of up to nine digits."))
        }
        _ => Ok(typed.to_owned()),
    }
}
