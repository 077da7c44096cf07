//! A hack's own buttons: a character's actions, and the referee's rolls.

use super::roll::{Terms, starts_with_dice, their_scores};
use super::setup::{ACTIONS, Declared, REFEREE, Setup};
use super::sheet::titled;
use crate::content::reader::{Aim, Change, Does, Effect, When, split_effects};
use crate::engine::odd::{Odd, band};
use crate::mechanics::effects::{self, Cast};
use crate::rules::widget::{button, pairs, section, styled};
use crate::rules::{
    Action, Context, Game, Kind, Played, Scene, Sheet, Tone, View, Widget, kit, refuse,
    whole_number,
};

pub const REACTION: &str = "Reaction";

/// An action's prose and its effects, which need no braces if they are all that it says.
pub fn read(text: &str) -> (&str, Vec<Effect>) {
    match split_effects(text) {
        (_, effects) if effects.is_empty() => {
            ("", split_effects(&format!("{{{}}}", text.trim_end_matches('.'))).1)
        }
        braced => braced,
    }
}

/// An action that starts with `Mana - 2` costs that much. Says so if they have less.
fn shortfall(sheet: &Sheet, cost: &Effect) -> Option<String> {
    let Effect {
        when: When::Always,
        aim: Aim::Actor,
        does: Does::Change { score, max: false, how: Change::Subtract, amount },
    } = cost
    else {
        return None;
    };
    let (price, has) = (whole_number(amount)?, sheet.scores.get(score));
    (has < price).then(|| format!("That costs {price} {score}, and {} has {has}.", sheet.name))
}

impl Setup {
    pub(super) fn actions_section(&self, sheet: &Sheet, view: View) -> Widget {
        let offer = |(name, text): &Declared| {
            let (prose, effects) = read(text);
            let action = Action::by(sheet, "hack-action").with(name);
            (!effects.is_empty()).then(|| button(name, action).note(prose))
        };
        let buttons: Vec<Widget> = self.actions.iter().filter_map(offer).collect();
        let shown = !buttons.is_empty() && sheet.kind == Kind::Character;
        titled(ACTIONS, shown, vec![styled("screen-only", vec![pairs(buttons)])], view)
    }

    pub(super) fn act(
        &self,
        game: &dyn Game,
        scene: &mut Scene,
        action: &Action,
        ctx: &mut Context,
    ) -> Played {
        let Some((name, text)) = self.actions.iter().find(|(name, _)| name == action.arg(0)) else {
            return refuse(&format!("This game no longer has “{}”.", action.arg(0)));
        };
        let (sheet, effects) = (scene.sheet(&action.who)?, read(text).1);
        if let Some(short) = effects.first().and_then(|cost| shortfall(sheet, cost)) {
            ctx.go_ahead(&short)?;
        }
        ctx.title_for(sheet, name, ACTIONS);
        ctx.verdict(Tone::Plain, name);
        let cast = Cast { by: &action.who, name, ..Cast::default() };
        effects::apply(game, scene, &effects, &cast, ctx)
    }

    /// Those that a hack declares take the place of the engine's.
    pub fn referee_rolls(&self, odd: &Odd, view: View) -> Vec<Widget> {
        // A section of that name may hold advice, and nothing to roll.
        let mut buttons: Vec<Widget> = self
            .referee
            .iter()
            .filter(|(_, text)| starts_with_dice(text))
            .map(|(name, _)| button(name, Action::new("hack-referee").with(name)))
            .collect();
        if buttons.is_empty() && self.is_odd() {
            return odd.referee(view);
        } else if self.is_odd() {
            buttons.push(kit::party_rest("Short Rest", "rest"));
        } else if buttons.is_empty() && view.rules.table(REACTION).is_some() {
            buttons.push(button(REACTION, Action::new("reaction")));
        }
        let rule = if self.referee.is_empty() { "" } else { REFEREE };
        let shown = !buttons.is_empty();
        vec![section("Referee’s rolls", rule, vec![pairs(buttons)]).when(shown)]
    }

    pub(super) fn roll_for_referee(&self, name: &str, scene: &Scene, ctx: &mut Context) -> Played {
        let Some((_, text)) = self.referee.iter().find(|(known, _)| known == name) else {
            return refuse(&format!("This game no longer has “{name}”."));
        };
        let mut foe = Sheet::default();
        if let Some(score) = their_scores(text) {
            let mut foes = scene.foes();
            // Foes of one kind need no choosing between.
            foes.dedup_by_key(|foe| (band(foe), foe.scores.get(score)));
            let names = foes.iter().map(|foe| band(foe).to_owned()).collect();
            let chosen = match foes.is_empty() {
                true => None,
                false => foes.get(ctx.choose_from(&format!("{name}: whose?"), names)?),
            };
            let value = match chosen.and_then(|foe| foe.scores.find(score)) {
                Some(own) => own.now,
                None => ctx.number(&format!("Give their {score}."), 7)?,
            };
            foe.scores.set(score, value);
            ctx.say(&chosen.map(|foe| format!("{}:", band(foe))).unwrap_or_default());
        }
        ctx.title(name, REFEREE);
        let roll =
            self.referee_roll(text, Terms { foe: Some(&foe), ..Terms::default() }, ctx.rules)?;
        roll.play(ctx).map(drop)
    }
}

/// Rolls a hack's own Reaction table, in place of the engine's save.
pub fn react(ctx: &mut Context) -> Played {
    ctx.title(REACTION, REACTION);
    let (row, _) = effects::roll_row(REACTION, ctx)?;
    ctx.verdict(Tone::Plain, &row);
    Ok(())
}
