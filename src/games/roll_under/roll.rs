//! Tests, Advantage and the Doom die.

use super::{Engine, level};
use crate::mechanics::usage;
use crate::rules::{Action, Context, Item, Played, Sheet, Tone, View, refuse};

pub const DOOM: &str = "Doom";
pub const DESTINED: &str = "Destined";
pub const ADVANTAGE: &str = "Advantage";
pub const DISADVANTAGE: &str = "Disadvantage";
pub const CALL: &str = "Call on Doom";
pub const REPEAT: &str = "Repeat action";
/// The drafts that shape the next roll only.
const ONE_ROLL: [&str; 4] = ["edge", CALL, REPEAT, "twist"];

/// What the player pressed before rolling. It travels as an action's first two arguments.
#[derive(Clone, Copy, Default)]
pub struct Stance<'a> {
    pub(super) pressed: &'a str,
    /// The opponent's level or Hit Dice.
    pub foe: i64,
}

impl<'a> Stance<'a> {
    /// The place of the first argument after the stance.
    pub const NEXT: usize = 2;

    pub fn action(view: View, sheet: &Sheet, verb: &str) -> Action {
        Self::twisted(view, sheet, verb, "")
    }

    /// Without Doom its two buttons are hidden, so they count as let go.
    pub fn twisted(view: View, sheet: &Sheet, verb: &str, twist: &str) -> Action {
        let doom = |key| {
            if sheet.scores.get(DOOM) > 0 { view.draft(key) } else { "" }
        };
        let pressed = [view.draft("edge"), doom(CALL), doom(REPEAT), twist].join("|");
        Action::by(sheet, verb).with(pressed).with(view.number("foe", 0))
    }

    pub fn of(action: &'a Action) -> Self {
        Stance { pressed: action.arg(0), foe: action.number(1) }
    }

    pub fn has(self, choice: &str) -> bool {
        self.pressed.split('|').any(|pressed| pressed == choice)
    }

    /// Lets go of the buttons, so that they do not shape the roll after this one.
    pub fn release(ctx: &mut Context) {
        for key in ONE_ROLL {
            ctx.set_draft(key, "");
        }
    }
}

/// Any mix of Advantage and Disadvantage cancels.
#[derive(Clone, Copy, Default)]
pub struct Edge {
    pub up: bool,
    pub down: bool,
}

impl Edge {
    /// One die or two. Tests and mishaps want a `low` roll; damage and usage dice a high one.
    pub fn dice(self, sides: i64, low: bool) -> String {
        match (self.up == self.down, self.up == low) {
            (true, _) => format!("d{sides}"),
            (false, true) => format!("2d{sides}kl1"),
            (false, false) => format!("2d{sides}kh1"),
        }
    }
}

pub fn is_doomed(hero: &Sheet) -> bool {
    hero.scores.has(DOOM) && hero.scores.get(DOOM) <= 0
}

pub fn doom(hero: &mut Sheet, mut edge: Edge, ctx: &mut Context) -> Played<i64> {
    if is_doomed(hero) {
        return refuse("The Doomed can do nothing that rolls Doom until after a long rest.");
    }
    edge.up |= hero.is(DESTINED);
    hero.set_condition(DESTINED, false);
    let sides = hero.scores.get(DOOM);
    let (roll, left) = usage::roll(sides, &edge.dice(sides, false), DOOM, ctx)?;
    hero.scores.set(DOOM, left);
    Ok(roll)
}

/// Steps the Doom die down, whatever was rolled.
pub fn spend_doom(hero: &mut Sheet, ctx: &mut Context) {
    hero.scores.set(DOOM, usage::step_down(hero.scores.get(DOOM), DOOM, ctx));
}

#[derive(Clone, Copy, PartialEq)]
pub enum Outcome {
    Critical,
    Passed,
    Failed,
    Fumbled,
}

impl Outcome {
    pub fn passed(self) -> bool {
        matches!(self, Outcome::Critical | Outcome::Passed)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Plain,
    Initiative,
    Attack,
    Defence,
}

pub struct Test<'a> {
    pub ability: &'a str,
    pub purpose: Purpose,
    pub weapon: Option<&'a Item>,
    /// The highest natural roll that is a critical success.
    pub critical: i64,
    /// Whether the action has already rolled the Doom that repeating it costs.
    pub doom_paid: bool,
    edge: Edge,
    added: i64,
    bonus: i64,
    working: String,
    reasons: String,
}

impl<'a> Test<'a> {
    pub fn new(ability: &'a str, purpose: Purpose) -> Self {
        Test {
            ability,
            purpose,
            weapon: None,
            critical: 1,
            doom_paid: false,
            edge: Edge::default(),
            added: 0,
            bonus: 0,
            working: String::new(),
            reasons: String::new(),
        }
    }

    pub fn advantage(&mut self, applies: bool, why: &str) {
        self.edge.up |= applies;
        self.explain(applies, why, &ADVANTAGE);
    }

    pub fn disadvantage(&mut self, applies: bool, why: &str) {
        self.edge.down |= applies;
        self.explain(applies, why, &DISADVANTAGE);
    }

    fn explain(&mut self, applies: bool, why: &str, effect: &dyn std::fmt::Display) {
        if applies {
            self.reasons += &format!(" {why}: {effect}.");
        }
    }

    /// Adds to the die, which makes the test harder.
    pub fn add(&mut self, amount: i64, why: &str) {
        if amount > 0 {
            self.added += amount;
            self.working += &format!(" + {amount} {why}");
        }
    }

    pub fn roll(
        mut self,
        engine: &dyn Engine,
        hero: &mut Sheet,
        stance: Stance,
        ctx: &mut Context,
    ) -> Played<Outcome> {
        Stance::release(ctx);
        ctx.hand_dice_to(hero);
        if stance.has(REPEAT) && !self.doom_paid {
            doom(hero, Edge::default(), ctx)?;
        }
        self.edge.up |= stance.has(ADVANTAGE);
        self.edge.down |= stance.has(DISADVANTAGE);
        self.add(stance.foe - level(hero), "for a stronger foe");
        engine.weigh(hero, &mut self, ctx.rules);
        let score = hero.scores.get(self.ability) + self.bonus;
        let natural = ctx.roll(&self.edge.dice(20, true), self.ability)?;
        let mut total = natural + self.added;
        let doom_die = hero.scores.get(DOOM);
        let could_turn = (score..score + doom_die).contains(&total);
        if stance.has(CALL) && could_turn && natural > self.critical && natural < 20 {
            let relief = ctx.roll(&format!("d{doom_die}"), DOOM)?;
            total -= relief;
            self.working += &format!(" − {relief} Doom");
            spend_doom(hero, ctx);
        }
        if !self.working.is_empty() {
            self.working += &format!(" = {total}");
        }
        ctx.say(&format!(
            "{natural}{} against {} {score}.{}",
            self.working, self.ability, self.reasons
        ));
        let (outcome, verdict) = match natural {
            20 => (Outcome::Fumbled, "Critical failure"),
            _ if natural <= self.critical => (Outcome::Critical, "Critical success"),
            _ if total < score => (Outcome::Passed, "Success"),
            _ => (Outcome::Failed, "Failure"),
        };
        ctx.verdict(if outcome.passed() { Tone::Good } else { Tone::Bad }, verdict);
        if outcome == Outcome::Fumbled && doom_die > 0 {
            doom(hero, Edge::default(), ctx)?;
        }
        Ok(outcome)
    }
}
