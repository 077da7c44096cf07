//! Tests, Advantage and the Doom die.

use super::wounds::{IMPAIRED, INJURED};
use super::{gear, knows, level};
use crate::mechanics::usage;
use crate::rules::{Context, Field, Played, Rulebook, Sheet, Tone, View, fields, refuse};

pub const DOOM: &str = "Doom";
pub const DESTINED: &str = "Destined";
pub const ADVANTAGE: &str = "Advantage";
pub const DISADVANTAGE: &str = "Disadvantage";
pub const CALL: &str = "Call on Doom";
pub const REPEAT: &str = "Repeat action";
/// The drafts that shape the next roll only.
const ONE_ROLL: [&str; 4] = ["edge", CALL, REPEAT, "twist"];

fields! {
    /// What the player pressed before rolling.
    #[derive(Default)]
    pub struct Stance {
        /// Divided by bars.
        pressed: String,
        /// The opponent's level.
        foe: Option<i64>,
    }
}

impl Stance {
    /// Without Doom its two buttons are hidden, so they count as let go.
    pub fn drafted(sheet: &Sheet, twist: &str, view: View) -> Self {
        let doom = |key| if sheet.scores.get(DOOM) > 0 { view.draft(key) } else { "" };
        let pressed = [view.draft("edge"), doom(CALL), doom(REPEAT), twist].join("|");
        Stance { pressed, foe: Some(view.number("foe", 0)) }
    }

    /// The same, against a foe of this level.
    pub fn against(&self, foe: i64) -> Self {
        Stance { pressed: self.pressed.clone(), foe: Some(foe) }
    }

    /// Keeps it for the tests that an item's effects ask of its user.
    pub fn note(&self, who: &str, ctx: &mut Context) {
        who.clone_into(&mut ctx.noted.by);
        ctx.noted.pressed = vec![self.pressed.clone(), self.foe.unwrap_or(0).to_string()];
    }

    /// What was noted for this sheet, or nothing.
    pub fn noted(sheet: &Sheet, ctx: &Context) -> Played<Self> {
        let words = if ctx.noted.by == sheet.id { &ctx.noted.pressed[..] } else { &[] };
        Stance::take(&mut words.iter())
    }

    pub fn has(&self, choice: &str) -> bool {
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

/// `Ud6`, or `spent`.
pub fn doom_die(hero: &Sheet) -> String {
    if is_doomed(hero) { "spent".to_owned() } else { format!("Ud{}", hero.scores.get(DOOM)) }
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
    purpose: Purpose,

    /// The highest natural roll that is a critical success.
    critical: i64,
    /// Whether the action has already rolled the Doom that repeating it costs.
    pub doom_paid: bool,
    edge: Edge,

    reasons: String,
}

impl<'a> Test<'a> {
    pub fn new(ability: &'a str, purpose: Purpose) -> Self {
        Test {
            ability,
            purpose,

            critical: 1,
            doom_paid: false,
            edge: Edge::default(),

            reasons: String::new(),
        }
    }

    pub fn advantage(&mut self, applies: bool, why: &str) {
        self.edge.up |= applies;
        self.explain(applies, why, ADVANTAGE);
    }

    pub fn disadvantage(&mut self, applies: bool, why: &str) {
        self.edge.down |= applies;
        self.explain(applies, why, DISADVANTAGE);
    }

    fn explain(&mut self, applies: bool, why: &str, effect: &str) {
        if applies {
            self.reasons += &format!(" {why}: {effect}.");
        }
    }

    /// Adds what the sheet itself does to it.
    fn weigh(&mut self, hero: &Sheet, rules: Rulebook) {
        self.disadvantage(is_doomed(hero), "Doomed");
        self.disadvantage(hero.is(INJURED), INJURED);
        self.disadvantage(hero.is(IMPAIRED) && self.ability == "DEX", IMPAIRED);
        for talent in ["Scout", "Paranoid"] {
            let applies = self.purpose == Purpose::Initiative && knows(hero, talent, rules);
            self.advantage(applies, talent);
        }
        let parrying = self.purpose == Purpose::Defence && self.ability == "STR";
        self.advantage(parrying && gear::shield(hero, rules).is_some(), "Shield");
        if self.purpose != Purpose::Plain && knows(hero, "Battle hardened", rules) {
            self.critical = 3;
        }
    }

    pub fn roll(mut self, hero: &mut Sheet, stance: &Stance, ctx: &mut Context) -> Played<Outcome> {
        Stance::release(ctx);
        ctx.hand_dice_to(hero);
        if stance.has(REPEAT) && !self.doom_paid {
            doom(hero, Edge::default(), ctx)?;
        }
        self.edge.up |= stance.has(ADVANTAGE);
        self.edge.down |= stance.has(DISADVANTAGE);
        self.weigh(hero, ctx.rules);
        let (mut working, stronger) =
            (String::new(), (stance.foe.unwrap_or(0) - level(hero)).max(0));
        if stronger > 0 {
            working += &format!(" + {stronger} for a stronger foe");
        }
        let score = hero.scores.get(self.ability);
        let natural = ctx.roll(&self.edge.dice(20, true), self.ability)?;
        let mut total = natural + stronger;
        let doom_die = hero.scores.get(DOOM);
        let could_turn = (score..score + doom_die).contains(&total);
        if stance.has(CALL) && could_turn && natural > self.critical && natural < 20 {
            let relief = ctx.roll(&format!("d{doom_die}"), DOOM)?;
            total -= relief;
            working += &format!(" − {relief} Doom");
            hero.scores.set(DOOM, usage::step_down(doom_die, DOOM, ctx));
        }
        if !working.is_empty() {
            working += &format!(" = {total}");
        }
        ctx.say(&format!("{natural}{working} against {} {score}.{}", self.ability, self.reasons));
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

pub fn test(hero: &mut Sheet, ability: &str, stance: &Stance, ctx: &mut Context) -> Played<bool> {
    Ok(Test::new(ability, Purpose::Plain).roll(hero, stance, ctx)?.passed())
}

pub fn roll_doom(hero: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(hero, DOOM, DOOM);
    let tone = if doom(hero, Edge::default(), ctx)? > 2 { Tone::Good } else { Tone::Bad };
    ctx.verdict(tone, &format!("Doom {}", doom_die(hero)));
    Ok(())
}
