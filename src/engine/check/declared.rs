//! What is wrong with a hack's conditions, edges, slots, actions and referee's rolls.

use super::{Checker, MOST_PROBLEMS};
use crate::content::reader::{Aim, Does};
use crate::content::{Problem, among, plain};
use crate::dice::Expr;
use crate::engine::actions;
use crate::engine::odd::recipe::bullets;
use crate::engine::odd::words::HP;
use crate::engine::roll::{Terms, their_scores};
use crate::engine::setup::{
    ACTIONS, ADVANTAGE, CONDITIONS, DISADVANTAGE, FULL_PACK, GAME, MOST_DECLARED, REFEREE, SLOTS,
    declaration, sum,
};
use crate::engine::spelling::did_you_mean;
use crate::rules::{Sheet, whole_number};

impl Checker<'_> {
    pub(super) fn declared(&self) -> Vec<Problem> {
        let (own, mut found) = (self.hack.own.document(), Vec::new());
        for title in [GAME, CONDITIONS, ACTIONS, REFEREE] {
            for line in own.section(title).into_iter().flat_map(bullets).take(MOST_DECLARED) {
                let (label, text) = declaration(&plain(&line.text));
                let wrong = match title {
                    GAME => self.setting(&label, &text),
                    CONDITIONS => self.condition(&text),
                    ACTIONS => self.action(&text),
                    _ => self.referee(&text),
                };
                found.extend(wrong.map(|text| Problem { line: line.number, text }));
            }
        }
        found.truncate(MOST_PROBLEMS);
        found
    }

    fn setting(&self, label: &str, text: &str) -> Option<String> {
        if among(label, SLOTS) && sum(text, &self.anyone.scores, self.rules).is_none() {
            Some(format!("“{text}” is not a sum of numbers and scores. {}", self.mend(text)))
        } else if among(label, FULL_PACK) && self.hack.setup().slots.is_empty() {
            Some("A pack is never full without slots. Add “- Slots: 10”.".to_owned())
        } else if (among(label, ADVANTAGE) || among(label, DISADVANTAGE))
            && whole_number(text).is_none()
            && text.parse::<Expr>().is_err()
        {
            Some(format!("“{text}” is not dice or a modifier. Write “2d20kh”, or “+2”."))
        } else if among(label, ADVANTAGE)
            && text.contains(if self.hack.setup().rolls_low() { "kh" } else { "kl" })
        {
            Some("Advantage keeps the worse die for this core roll. Swap “kh” and “kl”.".to_owned())
        } else {
            None
        }
    }

    fn condition(&self, rule: &str) -> Option<String> {
        let condition = self.hack.setup().condition(rule);
        if let Some(words) = condition.unread.first() {
            let fix = self.mend(words);
            Some(format!(
                "“{words}” is not read. Name a score or roll, and put any prose after a full stop. {fix}"
            ))
        } else if condition.does_nothing()
            && rule
                .split(|letter: char| !letter.is_alphanumeric())
                .any(|word| self.anyone.scores.has(word))
        {
            Some("This names a score and changes nothing. Start it with an effect such as “-2 STR.”, or else the table plays it by hand.".to_owned())
        } else if condition.gives_an_edge() && self.hack.setup().edges.iter().any(String::is_empty)
        {
            Some("Say what an edge does, under “## Game”: “- Advantage: 2d20kh” and “- Disadvantage: 2d20kl”.".to_owned())
        } else if condition.slots != 0 && self.hack.setup().slots.is_empty() {
            Some("There are no slots for it to fill. Add “- Slots: 10” under “## Game”.".to_owned())
        } else {
            None
        }
    }

    fn action(&self, text: &str) -> Option<String> {
        let effects = actions::read(text).1;
        let braced = text.rsplit_once('{').map_or(text, |(_, inside)| inside.trim_end_matches('}'));
        let unread = braced.split(';').find(|one| actions::read(one).1.is_empty());
        if let Some(unread) = unread.filter(|_| effects.is_empty() && text.contains([';', '{'])) {
            return Some(format!(
                "“{}” is not an effect, so this gets no button. Some are “HP + d6”, “target: deal d6” and “gain Weary”.",
                unread.trim()
            ));
        } else if effects.is_empty() {
            return Some("This is only rule text, and gets no button. Give it effects, as in “- Rest: fill HP; lose Weary”.".to_owned());
        }
        effects.iter().find_map(|effect| match &effect.does {
            Does::Change { score, amount, .. } => self.score(score).or(self.amount(amount)),
            Does::Fill(score) | Does::Step { score, .. } => self.score(score),
            Does::Heal { amount, score } => self.amount(amount).or(score
                .as_ref()
                .filter(|score| *score != HP)
                .and_then(|score| self.score(score))),
            Does::Deal { .. } if effect.aim == Aim::Actor && !text.contains("self:") => {
                Some("This damage falls on whoever acts. Put “target:” before it, or “self:” if that is meant.".to_owned())
            }
            Does::Gain { condition, .. } | Does::Lose(condition) => {
                let known: Vec<&str> = self.hack.setup().conditions.iter().map(|(name, _)| name.as_str()).collect();
                let fix = did_you_mean(condition, &known).filter(|_| !known.contains(&condition.as_str()))?;
                Some(format!("“{condition}” is not among the conditions. {fix}"))
            }
            Does::Deal { amount, .. } => self.amount(amount),
            Does::Save(name) if self.hack.setup().rolls.iter().all(|(roll, _)| roll != name) => {
                self.score(name)
            }
            Does::Roll(table) | Does::Choose(table) => self.table(table),
            _ => None,
        })
    }

    fn score(&self, name: &str) -> Option<String> {
        let known = self.anyone.scores.has(name);
        (!known).then(|| format!("“{name}” is not a score. {}", self.mend(name)))
    }

    fn amount(&self, amount: &str) -> Option<String> {
        let unread = self.sum(amount).is_err();
        unread
            .then(|| format!("“{amount}” is not dice, a number or a score. {}", self.mend(amount)))
    }

    fn table(&self, name: &str) -> Option<String> {
        let missing = self.rules.table(name).is_none();
        missing.then(|| format!("There is no table called “{name}”. Add the heading “## {name}”, and under it rows such as “1. Rope”."))
    }

    fn referee(&self, text: &str) -> Option<String> {
        let mut foe = Sheet::default();
        their_scores(text).into_iter().for_each(|score| foe.scores.set(score, 1));
        match self.hack.setup().referee_roll(
            text,
            Terms { foe: Some(&foe), ..Terms::default() },
            self.rules,
        ) {
            Ok(roll) => self.table(roll.table()?),
            Err(why) => {
                Some(format!("{why} Write it as “2d6 on Reaction” or “2d6 under their Morale”."))
            }
        }
    }
}
