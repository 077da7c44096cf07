//! A character's rolls and actions, and the effects that a game hangs on its events.

use super::Hack;
use super::book::about;
use super::pressed::Pressed;
use super::roll::Outcome;
use super::ruleset::words::{ACTIONS, ROLLS};
use super::ruleset::{Event, RollRule, Shift};
use crate::content::reader::{Aim, Change, Does, Effect, When};
use crate::mechanics::effects;
use crate::mechanics::scope::Scope;
use crate::rules::{
    Cast, Context, DEAD, Given, Item, Kind, Played, Referee, Scene, Sheet, Tone, Verb, refuse,
    whole_number,
};

/// An action that starts with `Mana - 2` or `spend a use of Rations` costs that. Says so if they
/// cannot pay.
fn shortfall(scope: Scope, effects: &[Effect]) -> Option<String> {
    let cost = effects.iter().find(|effect| !matches!(effect.does, Does::Takes(_)))?;
    let name = &scope.sheet.name;
    match &cost.does {
        _ if cost.when != When::Always || cost.aim != Aim::Actor => None,
        Does::Change { score, max: false, how: Change::Subtract, amount } => {
            let (price, has) = (whole_number(amount)?, scope.sheet.scores.find(score)?.now);
            (has < price).then(|| format!("That costs {price} {score}, and {name} has {has}."))
        }
        Does::Wear { what, .. } if !what.is_empty() && !scope.holds(&format!("has {what}")) => {
            Some(format!("That takes a use of {what}, and {name} has none."))
        }
        _ => None,
    }
}

/// The `HD` of a roll that names `their HD`.
pub fn their_score(text: &str) -> Option<&str> {
    let after = text.split_once("their ")?.1;
    let name = after.split(|letter: char| !letter.is_alphanumeric() && letter != ' ').next()?;
    name.split(" if ").next().map(str::trim)
}

impl Hack {
    /// Someone who is not on this phone, known only by one score.
    pub fn stranger(score: &str, value: i64) -> Sheet {
        let mut stranger = Sheet::new("", Kind::Foe);
        stranger.scores.set(score, value);
        stranger
    }

    /// The foe whose rank was dialled on the sheet, if one was.
    pub fn dialled(&self, pressed: &Pressed) -> Option<Sheet> {
        pressed
            .foe
            .filter(|_| !self.fighting.rank.is_empty())
            .map(|rank| Hack::stranger(&self.fighting.rank, rank))
    }

    /// Makes a named roll, or the core roll with a score, and tells of it.
    pub fn make_roll(
        &self,
        name: &str,
        sheet: &Sheet,
        other: Option<&Sheet>,
        item: Option<&Item>,
        ctx: &mut Context,
    ) -> Played<Outcome> {
        let mut noted = ctx.noted.clone();
        let mut pressed =
            Pressed::of(Scope { noted: Some(&noted), ..self.scope(sheet, ctx.rules) });
        if pressed.extra.is_none()
            && let Some(sides) = self.helpers_die(name, &pressed, sheet, &Scene::default(), ctx)?
        {
            pressed.extra = Some(sides);
            noted.pressed = pressed.noted(self, sheet, ctx.rules).pressed;
        }
        let scope = Scope { item, noted: Some(&noted), ..self.scope(sheet, ctx.rules) };
        let mut stranger = self.dialled(&pressed);
        let needed = self.roll(name).and_then(|RollRule { dice, .. }| their_score(dice));
        if let Some(score) = needed.filter(|_| other.is_none()) {
            let usual = stranger.map_or(1, |stranger| stranger.scores.get(score).max(1));
            stranger =
                Some(Hack::stranger(score, ctx.number(&format!("Give their {score}."), usual)?));
        }
        ctx.hand_dice_to(sheet);
        self.plan(name, Scope { other: other.or(stranger.as_ref()), ..scope })?.play(ctx)
    }

    /// Plays what hangs on a roll. The roll stays the headline, whatever that comes to.
    pub fn follow(
        &self,
        outcome: &Outcome,
        cast: Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (tone, verdict) = (ctx.entry.tone, ctx.entry.verdict.clone());
        effects::apply(
            self,
            scene,
            &outcome.effects,
            &Cast { outcomes: outcome.words(), ..cast },
            ctx,
        )?;
        let says = |effect: &Effect| matches!(effect.does, Does::Say { headline: true, .. });
        if !outcome.effects.iter().any(says) {
            ctx.verdict(tone, &verdict);
        }
        Ok(())
    }

    pub(super) fn tap_roll(
        &self,
        who: &str,
        name: &str,
        mut pressed: Pressed,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let sheet = scene.sheet(who)?;
        ctx.title_for(sheet, name, about(&[name, "Tests", "Saves", ROLLS], ctx.rules));
        pressed.extra = self.helpers_die(name, &pressed, sheet, scene, ctx)?;
        pressed.apply(self, sheet, ctx);
        let outcome = self.make_roll(name, sheet, None, None, ctx)?;
        self.follow(&outcome, Cast { by: who, name, ..Cast::default() }, scene, ctx)
    }

    /// Asks who helps, if a modifier that takes a helper's die was chosen, and gives its sides.
    fn helpers_die(
        &self,
        name: &str,
        pressed: &Pressed,
        sheet: &Sheet,
        scene: &Scene,
        ctx: &mut Context,
    ) -> Played<Option<i64>> {
        let chosen =
            self.modifiers.iter().filter(|modifier| pressed.chosen.contains(&modifier.name));
        if !chosen.flat_map(|modifier| &modifier.shifts).any(|(shift, _)| *shift == Shift::Helper) {
            return Ok(None);
        }
        let mut helpers = scene.party();
        helpers.retain(|helper| {
            helper.id != sheet.id && helper.scores.has(name) && self.has_die_sizes()
        });
        let sides = |helper: &Sheet| self.score(helper, name, ctx.rules);
        let mut options: Vec<(String, i64)> = helpers
            .iter()
            .map(|helper| (format!("{}: d{}", helper.name, sides(helper)), sides(helper)))
            .collect();
        options
            .extend([4, 6, 8, 10, 12, 20].map(|sides| (format!("Someone with a d{sides}"), sides)));
        let chosen = ctx
            .choose_from("Who helps?", options.iter().map(|(label, _)| label.clone()).collect())?;
        ctx.say(&format!("Help from {}.", options[chosen].0));
        Ok(Some(options[chosen].1))
    }

    pub(super) fn act(
        &self,
        who: &str,
        name: &str,
        pressed: &Pressed,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let Some(action) = self.actions.iter().find(|action| action.name == name) else {
            return refuse(&format!("This game no longer has “{name}”."));
        };
        // One who rests while down is safe at last, and rolls for it first.
        if action.takes.is_some() && self.has_fallen(scene.sheet(who)?, ctx.rules) {
            self.roll_fate(who, scene, ctx)?;
            if scene.sheet(who)?.is(DEAD) {
                return Ok(());
            }
        }
        let sheet = scene.sheet(who)?;
        if let Some(short) = shortfall(self.scope(sheet, ctx.rules), &action.effects) {
            ctx.go_ahead(&short)?;
        }
        pressed.apply(self, sheet, ctx);
        let kind = if action.takes.is_some() { "Rests" } else { ACTIONS };
        ctx.title_for(sheet, name, about(&[name, kind], ctx.rules));
        ctx.verdict(Tone::Plain, name);
        effects::apply(
            self,
            scene,
            &action.effects,
            &Cast { by: who, name, ..Cast::default() },
            ctx,
        )?;
        if action.takes.is_some() {
            ctx.verdict(Tone::Good, name);
        }
        Ok(())
    }

    /// Plays an event for each of the party who is alive.
    pub(super) fn happens(
        &self,
        event: Event,
        name: &str,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        if self.event(event).is_empty() {
            return Ok(());
        }
        let living =
            scene.party().into_iter().filter(|sheet| sheet.game == self.id && !sheet.is(DEAD));
        for by in &living.map(|sheet| sheet.id.clone()).collect::<Vec<_>>() {
            let (tone, verdict) = (ctx.entry.tone, ctx.entry.verdict.clone());
            effects::apply(
                self,
                scene,
                self.event(event),
                &Cast { by, name, ..Cast::default() },
                ctx,
            )?;
            ctx.verdict(tone, &verdict);
        }
        Ok(())
    }

    /// Plays effects on one sheet in the middle of a wound, and leaves the verdict to the blow.
    /// Any damage in them sets off no more, or one row could go on for ever.
    pub fn aftermath(
        &self,
        effects: &[Effect],
        name: &str,
        sheet: &mut Sheet,
        ctx: &mut Context,
    ) -> Played {
        if effects.is_empty() || self.is_in_aftermath.replace(true) {
            return Ok(());
        }
        let mut scene = Scene { sheets: vec![sheet.clone()], ..Scene::default() };
        let (tone, verdict) = (ctx.entry.tone, ctx.entry.verdict.clone());
        let cast = Cast { by: &sheet.id, name, targets: vec![&sheet.id], ..Cast::default() };
        let played = effects::apply(self, &mut scene, effects, &cast, ctx);
        self.is_in_aftermath.set(false);
        played?;
        ctx.verdict(tone, &verdict);
        // A wound knows nothing of the table, where timers run.
        for timer in &scene.timers {
            let typed = Given::now(format!("{} {} {}", timer.name, timer.left, timer.span.word()));
            ctx.offer(&format!("Time {}", timer.name), Referee::AddTimer { typed }.action());
        }
        *sheet = scene.sheet(&sheet.id)?.clone();
        Ok(())
    }

    /// Plays what the game hangs on a character's wound. `overflow` is what went past 0.
    pub fn wounded(
        &self,
        sheet: &mut Sheet,
        [damage, overflow]: [i64; 2],
        fell: bool,
        ctx: &mut Context,
    ) -> Played {
        for (event, name, happens) in
            [(Event::Hurt, "Hurt", damage > 0), (Event::Down, "Down", fell)]
        {
            if happens && sheet.kind == Kind::Character && !sheet.is(DEAD) {
                ctx.noted.numbers.set("harm", damage);
                ctx.noted.numbers.set("overflow", overflow);
                self.aftermath(self.event(event), name, sheet, ctx)?;
            }
        }
        Ok(())
    }
}
