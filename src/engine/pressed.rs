//! What the player pressed before a roll: its edge, modifier, target and chosen modifiers.

use super::ruleset::Ruleset;
use super::ruleset::words::{ADVANTAGE, DISADVANTAGE};
use crate::mechanics::scope::Scope;
use crate::rules::edit::typed_number;
use crate::rules::{Context, Noted, Played, Rulebook, Sheet, View, Word, whole_number};

/// The drafts that hold it. The chosen modifiers are in one, divided by bars.
pub const EDGE: &str = "edge";
pub const MODIFIER: &str = "modifier";
pub const TARGET: &str = "target";
pub const CHOSEN: &str = "twist";
pub const FOE: &str = "foe";
const EXTRA: &str = "extra";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pressed {
    /// Advantage or Disadvantage, and any modifiers that are by choice.
    pub chosen: Vec<String>,
    /// Helps by this much: on the total, the number to roll under, or the size of a pool.
    pub modifier: Option<i64>,
    /// Stands in for the core roll's usual target.
    pub target: Option<i64>,
    /// The rank of a foe who is not on this phone.
    pub foe: Option<i64>,
    /// The sides of a helper's die.
    pub extra: Option<i64>,
}

impl Pressed {
    pub fn drafted(view: View) -> Self {
        let edge = match view.number(EDGE, 0) {
            0 => "",
            1.. => ADVANTAGE,
            _ => DISADVANTAGE,
        };
        let chosen = view.draft(CHOSEN).split('|').chain([edge]).filter(|name| !name.is_empty());
        let [modifier, target, foe] =
            [MODIFIER, TARGET, FOE].map(|key| whole_number(view.draft(key)));
        Pressed { chosen: chosen.map(str::to_owned).collect(), modifier, target, foe, extra: None }
    }

    /// What this sheet's player pressed. It is nothing to anyone else in the action.
    pub fn of(scope: Scope) -> Self {
        let noted = scope.noted.filter(|noted| noted.by == scope.sheet.id);
        noted.and_then(|noted| Pressed::from_words(&noted.pressed).ok()).unwrap_or_default()
    }

    /// A modifier that was chosen for someone else does not pass to one who cannot have it.
    pub fn noted(&self, game: &Ruleset, sheet: &Sheet, rules: Rulebook) -> Noted {
        let mut own = self.clone();
        let is_barred = |name: &String| {
            game.modifiers.iter().any(|modifier| {
                modifier.name == *name && !game.scope(sheet, rules).holds(&modifier.when)
            })
        };
        own.chosen.retain(|name| !is_barred(name));
        Noted { by: sheet.id.clone(), pressed: own.words(), ..Noted::default() }
    }

    /// Hands it to the rules, and lets go of the buttons so that they shape only this action.
    pub fn apply(&self, game: &Ruleset, sheet: &Sheet, ctx: &mut Context) {
        ctx.noted = self.noted(game, sheet, ctx.rules);
        [EDGE, MODIFIER, CHOSEN].into_iter().for_each(|key| ctx.set_draft(key, ""));
    }

    fn words(&self) -> Vec<String> {
        let numbers = [
            (MODIFIER, self.modifier),
            (TARGET, self.target),
            (FOE, self.foe),
            (EXTRA, self.extra),
        ];
        let numbers =
            numbers.into_iter().filter_map(|(key, number)| Some(format!("{key}={}", number?)));
        self.chosen.iter().cloned().chain(numbers).collect()
    }

    fn from_words(words: &[impl AsRef<str>]) -> Played<Self> {
        let mut pressed = Pressed::default();
        for word in words.iter().map(AsRef::as_ref).filter(|word| !word.is_empty()) {
            let (field, number) = match word.split_once('=') {
                Some((MODIFIER, number)) => (&mut pressed.modifier, number),
                Some((TARGET, number)) => (&mut pressed.target, number),
                Some((FOE, number)) => (&mut pressed.foe, number),
                Some((EXTRA, number)) => (&mut pressed.extra, number),
                _ => {
                    pressed.chosen.push(word.to_owned());
                    continue;
                }
            };
            *field = Some(typed_number(number)?);
        }
        Ok(pressed)
    }
}

impl Word for Pressed {
    fn written(&self) -> Option<String> {
        Some(self.words().join("|")).filter(|words| !words.is_empty())
    }

    fn read(word: Option<&str>) -> Played<Self> {
        Pressed::from_words(&word.unwrap_or_default().split('|').collect::<Vec<_>>())
    }
}
