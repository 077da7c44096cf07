//! Whether the names in a formula or an effect resolve.

use super::Checker;
use crate::content::among;
use crate::content::reader::{Aim, Change, Does, Effect, LEVEL_UP, OFFER, When};
use crate::engine::ruleset::effects_in;
use crate::engine::ruleset::words::HP;
use crate::engine::special;
use crate::engine::spelling::did_you_mean;
use crate::mechanics::effects::{GROUPS, limited};
use crate::mechanics::growth::LEVEL;
use crate::mechanics::scope::{Scope, after};
use crate::mechanics::{formula, span_of};
use crate::rules::{Kind, Played, Sheet, refusal, refuse};

/// What a roll, a wound or a spell leaves for the formulas after it.
pub const NOTED: [&str; 9] = [
    "total",
    "natural",
    "margin",
    "their total",
    "pass",
    "fail",
    "harm",
    "overflow",
    "Spell level",
];
const OUTCOMES: &str = "pass|fail|critical|fumble|healed|again";

impl Checker<'_> {
    pub(super) fn scope(&self) -> Scope<'_> {
        Scope {
            other: Some(&self.anyone),
            noted: Some(&self.noted),
            ..self.game.scope(&self.anyone, self.rules)
        }
    }

    pub(super) fn with_foe<T>(&self, look: impl FnOnce(Scope) -> T) -> T {
        let mut foe = Sheet { kind: Kind::Foe, ..self.anyone.clone() };
        foe.scores.set(&self.game.fighting.rank, 1);
        look(Scope { sheet: &foe, ..self.scope() })
    }

    pub(super) fn name(&self, name: &str) -> Option<String> {
        self.name_in(name, self.scope())
    }

    /// Anything at all may be had, so a thing is known only if the text names it somewhere else too.
    fn name_in(&self, name: &str, scope: Scope) -> Option<String> {
        let is_known = |thing: &str| {
            self.text.matches(thing).nth(1).is_some()
                || self.rules.book.vocabulary().entry(thing, None).is_some()
        };
        // Only a foe has a foe's default, so that a score which was renamed is missed.
        let fighting = &self.game.fighting;
        let is_a_foes = fighting.foe_defaults.iter().any(|own| among(&own.name, name))
            && scope.sheet.kind != Kind::Foe
            && formula::of(&scope.sheet.scores)(name).is_none()
            && self.game.by_class(scope.sheet, name).is_none()
            && self.game.roll(name).is_none()
            && !among(name, &fighting.rank)
            && !among(name, "Armour|Damage");
        scope.get(name).filter(|_| !is_a_foes).filter(|_| {
            after(name, "has").or(after(name, "count")).is_none_or(|thing| {
                among(thing, "weapon|armour|any item|Dead|Routed")
                    || is_known(thing)
                    || self.keyword(thing).is_ok()
            })
        })
    }

    /// Adds to a refusal the score that `text` may have misspelt.
    pub(super) fn explained<T>(&self, text: &str, outcome: Played<T>) -> Played<T> {
        outcome.map_err(|why| refusal(format!("{why} {}", self.mend(text))))
    }

    /// The score that one of these words may be a slip for, or else all of them.
    pub(super) fn mend(&self, words: &str) -> String {
        let scores: Vec<&str> =
            self.anyone.scores.0.iter().map(|score| score.name.as_str()).collect();
        let mut words = words.split(|letter: char| !letter.is_alphabetic());
        let fix = words.find_map(|word| did_you_mean(word, &scores));
        fix.unwrap_or_else(|| format!("The scores are {}.", scores.join(", ")))
    }

    pub(super) fn sum(&self, text: &str) -> Played {
        self.sum_in(text, self.scope())?;
        // Each class has its own values to put in.
        self.game.classes.iter().skip(1).try_for_each(|class| {
            let mut sheet = self.anyone.clone();
            sheet.set_fact(&self.game.class_label, &class.name);
            self.sum_in(text, Scope { sheet: &sheet, ..self.scope() })
                .map_err(|why| refusal(format!("For a {}: {why}", class.name)))
        })
    }

    pub(super) fn sum_in(&self, text: &str, scope: Scope) -> Played {
        self.explained(
            text,
            formula::check(text, &|name| self.name_in(name, scope), self.rules).map(drop),
        )
    }

    pub(super) fn test(&self, test: &str, may_roll: bool) -> Played {
        self.explained(
            test,
            formula::check_test(test, may_roll, &|name| self.name(name), self.rules),
        )
    }

    pub(super) fn score(&self, name: &str) -> Played {
        let is_known = |name: &str| {
            self.anyone.scores.has(name)
                || name.ends_with(" slots")
                || self.game.fighting.foe_defaults.iter().any(|own| own.name == name)
        };
        match is_known(name) || among(limited(name).0, GROUPS) || name.split(" or ").all(is_known) {
            true => Ok(()),
            false => refuse(&format!("“{name}” is not a score. {}", self.mend(name))),
        }
    }

    pub(super) fn keyword(&self, name: &str) -> Played {
        let why =
            || refusal(format!("“{name}” is not a keyword. Add it under Shorthand, Item words."));
        self.rules.book.vocabulary().quality(name).map(drop).ok_or_else(why)
    }

    pub(super) fn table(&self, name: &str) -> Played {
        if self.rules.table(name).is_some() {
            return Ok(());
        }
        let titles: Vec<&str> =
            self.rules.book.sections.iter().map(|section| section.title.as_str()).collect();
        let fix = did_you_mean(name, &titles).unwrap_or_else(|| {
            format!("Add the heading “## {name}”, and under it rows such as “1. Rope”.")
        });
        refuse(&format!("There is no table called “{name}”. {fix}"))
    }

    /// `if_prose` is what to say of a text that holds no effects at all.
    pub(super) fn written_effects(&self, text: &str, if_prose: &str) -> Played {
        let effects = effects_in(text).1;
        if !effects.is_empty() {
            return self.effects(&effects);
        }
        let braced = text.rsplit_once('{').map_or(text, |(_, inside)| inside.trim_end_matches('}'));
        match braced
            .split(';')
            .find(|one| effects_in(one).1.is_empty())
            .filter(|_| text.contains([';', '{']))
        {
            Some(unread) => refuse(&format!(
                "“{}” is not an effect, so none of these is played. Some are “HP + d6”, “target: deal d6” and “gain Weary”.",
                unread.trim()
            )),
            None => refuse(if_prose),
        }
    }

    pub(super) fn effects(&self, effects: &[Effect]) -> Played {
        effects.iter().try_for_each(|effect| {
            match &effect.when {
                When::If(test) => self.test(test, true)?,
                When::On(word) | When::Unless(word) if !among(word, OUTCOMES) => {
                    return refuse(&format!("“on {word}” never happens. Write “on pass”, “on fail”, “on critical”, “on fumble” or a test such as “if total = 1”."));
                }
                _ => {}
            }
            self.does(&effect.does)
        })
    }

    /// Refuses effects that ask for a `total` before anything is rolled.
    pub(super) fn rolls_first(&self, effects: &[Effect]) -> Played {
        match effects.first().map(|first| &first.when) {
            Some(When::If(test)) if test.split(' ').any(|word| word == "total") => refuse(
                "Nothing has been rolled yet, so there is no total. Roll first, or have a roll offer this, as in “{on fail: offer Luck}”.",
            ),
            _ => Ok(()),
        }
    }

    fn length(&self, length: &str) -> Played {
        let (amount, unit) = length.rsplit_once(' ').unwrap_or_default();
        match span_of(&format!("1 {unit}")) {
            Some(_) => self.sum(amount),
            None => refuse(&format!(
                "“{length}” is not a length of time. Give it in rounds, turns, minutes, hours, days or weeks."
            )),
        }
    }

    fn does(&self, does: &Does) -> Played {
        match does {
            Does::Change { score, amount, .. } | Does::Improve { score, dice: amount, .. } => {
                self.score(score).and(self.sum(amount))
            }
            Does::Fill(score) | Does::Step { score, .. } => self.score(score),
            Does::Heal { amount, score } => self.sum(amount).and(
                score.iter().filter(|score| *score != HP).try_for_each(|score| self.score(score)),
            ),
            Does::Deal { amount, .. }
            | Does::Throw(amount)
            | Does::Keep { amount, .. }
            | Does::Wear { amount, .. }
            | Does::Ask { most: Some(amount), .. } => self.sum(amount),
            Does::Save(name) if self.game.roll(name).is_none() => self.score(name),
            Does::Roll(table) | Does::Choose(table) | Does::Pick(table) => self.table(table),
            Does::Gain { length: Some(length), .. } | Does::Timer(length) => self.length(length),
            Does::Takes(length) if span_of(length).is_none() => {
                refuse(&format!("“{length}” is not a length of time. Write it like “1 hour”."))
            }
            Does::Refresh(limit) => self.keyword(limit),
            Does::Rule { name, .. } if name == LEVEL_UP && !self.anyone.scores.has(LEVEL) => {
                refuse("Nobody has a level. Add “- Level: 1” under “## Character”.")
            }
            Does::Rule { name, with } if name == OFFER => {
                let is_known = self.game.declared.iter().any(|one| one.name == *with)
                    || self.anyone.scores.has(with);
                if is_known { Ok(()) } else { self.table(with) }
            }
            Does::Rule { name, .. } if !special::NAMES.contains(&name.as_str()) => {
                refuse(&format!(
                    "There is no rule called “{name}”. Those are {}.",
                    special::NAMES[2..].join(", ")
                ))
            }
            _ => Ok(()),
        }
    }

    /// An action's effect that plays, but not as its author may think.
    pub(super) fn doubtful(&self, effects: &[Effect], text: &str) -> Option<String> {
        let conditions: Vec<&str> =
            self.game.conditions.iter().map(|condition| condition.name.as_str()).collect();
        let is_lowered =
            |score: &str| self.game.is_odd() || self.text.contains(&format!("{score} - "));
        effects.iter().find_map(|effect| match &effect.does {
            Does::Deal { .. } if effect.aim == Aim::Actor && !text.contains("self:") => {
                Some("This damage falls on whoever acts. Put “target:” before it, or “self:” if that is meant.".to_owned())
            }
            Does::Gain { condition, .. } | Does::Lose(condition) if !conditions.contains(&condition.as_str()) => {
                Some(format!("“{condition}” is not among the conditions. {}", did_you_mean(condition, &conditions)?))
            }
            Does::Change { score, max: false, how: Change::Add, .. }
                if self.game.abilities.contains(score) && self.game.has(crate::engine::ruleset::OddRule::AbilityLoss) && !is_lowered(score) =>
            {
                Some(format!("{score} cannot rise past its maximum, so this does nothing. Write “max {score} + 1”."))
            }
            _ => None,
        })
    }
}
