//! A roll with one sheet's scores and modifiers filled in: its odds, and throwing it.

use super::odd::words::die;
use super::pressed::Pressed;
use super::ruleset::words::{ADVANTAGE, DISADVANTAGE, SAVE};
use super::ruleset::{Bearing, Judge, RollRule, Ruleset, Shift};
use crate::content::plain;
use crate::content::reader::{Effect, split_effects};
use crate::dice::Expr;
use crate::mechanics::formula::{self, unreadable};
use crate::mechanics::scope::Scope;
use crate::rules::{Context, Fraction, Kind, Played, Rulebook, Tone};
use std::cell::RefCell;
use std::ops::RangeInclusive;

/// Odds are shown for dice with no more sides than this between them.
const MOST_SIDES: u32 = 200;

#[derive(Default)]
pub struct Roll {
    pub dice: String,
    judge: Judge,
    /// A number, the other side's dice, or a table's name.
    pub target: String,
    /// The least that its total can be.
    floor: Option<i64>,
    criticals: [Option<RangeInclusive<i64>>; 2],
    verdicts: [String; 2],
    /// The abilities that went into it.
    pub abilities: Vec<String>,
    /// What modified it, a sentence each.
    pub reasons: Vec<String>,
    pub effects: Vec<Effect>,
}

#[derive(Default)]
pub struct Outcome {
    pub total: i64,
    /// `None` if nothing judges it.
    pub passed: Option<bool>,
    pub is_critical: bool,
    /// Those of the row that it landed on, and then the roll's own.
    pub effects: Vec<Effect>,
}

impl Outcome {
    /// What `on pass:` and the like wait for.
    pub fn words(&self) -> Vec<&'static str> {
        match (self.passed, self.is_critical) {
            (Some(true), true) => vec!["pass", "critical"],
            (Some(false), true) => vec!["fail", "fumble"],
            (Some(passed), false) => vec![if passed { "pass" } else { "fail" }],
            (None, _) => Vec::new(),
        }
    }
}

/// The first dice in a formula, without what is added or kept: `2d6`.
fn first_dice(text: &str) -> Option<&str> {
    let mut words = text.split(|letter: char| !letter.is_ascii_digit() && letter != 'd');
    words.find(|word| die(word).is_some())
}

/// Each total's ways, and how many there are in all, if they can be had at a glance.
pub fn spread(dice: &str) -> Option<(Vec<(i64, u64)>, u64)> {
    let (dice, mut all_sides) = (dice.parse::<Expr>().ok()?, 0);
    let mut small = |sides| {
        all_sides += sides;
        (all_sides <= MOST_SIDES).then_some(1)
    };
    dice.roll(&mut small).ok()?;
    dice.odds().ok()?.small()
}

impl Ruleset {
    /// A named roll, or the core roll with a score.
    pub fn plan(&self, name: &str, scope: Scope) -> Played<Roll> {
        let Some(mut rule) = self.roll(name).cloned() else {
            return self.plan_rule(
                name,
                RollRule { dice: name.to_owned(), ..RollRule::default() },
                &self.core,
                scope,
            );
        };
        // A foe's `Attack +4` is all that it adds, or else the number that it rolls under.
        if let Some(own) = scope.sheet.scores.find(name).filter(|_| scope.sheet.kind == Kind::Foe) {
            match first_dice(&rule.dice) {
                _ if rule.judge.wants_low() => rule.target = own.now.to_string(),
                Some(die) if rule.judge != Judge::Nothing || !self.core.judge.wants_low() => {
                    rule.dice = format!("{die} + {}", own.now);
                }
                _ => rule.dice = own.now.to_string(),
            }
        }
        self.plan_rule(name, rule, &self.core, scope)
    }

    /// Into the Odd's save, which its wounds call for whatever the core roll is.
    pub fn plan_save(&self, ability: &str, scope: Scope) -> Played<Roll> {
        let score = if scope.sheet.scores.has(ability) { ability } else { "0" };
        let rule = RollRule { dice: score.to_owned(), ..RollRule::default() };
        let mut roll = self.plan_rule(ability, rule, &RollRule::read(SAVE), scope)?;
        roll.criticals = [Some(1..=1), Some(20..=20)];
        Ok(roll)
    }

    /// A formula with no dice is the core roll with that as its score, and one with the core
    /// roll's dice is judged as that is.
    fn plan_rule(
        &self,
        name: &str,
        mut rule: RollRule,
        core: &RollRule,
        scope: Scope,
    ) -> Played<Roll> {
        let (pressed, used, rules) = (Pressed::of(scope), RefCell::new(Vec::new()), scope.rules);
        let recording = |name: &str| {
            let ability = self.abilities.iter().find(|ability| ability.eq_ignore_ascii_case(name));
            used.borrow_mut().extend(ability.cloned());
            scope.get(name)
        };
        let mut dice = formula::filled(&rule.dice, &recording, rules)?;
        let score = formula::value(&dice);
        let names = |name: &str| {
            score
                .filter(|_| name == "score")
                .map(|score| score.to_string())
                .or_else(|| recording(name))
        };
        if score.is_some() {
            dice = formula::filled(&core.dice, &names, rules)?;
            if self.has_die_sizes() {
                dice = dice.replacen("1d ", "d", 1).replacen("d ", "d", 1);
            }
        }
        let is_core =
            score.is_some() || first_dice(&dice).map(die) == first_dice(&core.dice).map(die);
        let mut target = None;
        if rule.judge == Judge::Nothing && is_core && (score.is_some() || !core.judge.wants_low()) {
            (rule.judge, rule.target) = (core.judge, core.target.clone());
            target = pressed
                .target
                .filter(|_| !core.judge.wants_low() && formula::value(&core.target).is_some());
            rule.effects.extend(core.effects.iter().cloned());
        }
        let target = match (rule.target.strip_prefix("their "), scope.theirs()) {
            _ if matches!(rule.judge, Judge::Nothing | Judge::On) => rule.target.clone(),
            (Some(text), Some(theirs))
                if !theirs.sheet.id.is_empty() || theirs.get(text).is_some() =>
            {
                theirs.dice(text)?
            }
            (Some(_), _) => {
                rule.judge = Judge::Nothing;
                String::new()
            }
            _ => target.map_or_else(
                || formula::dice(&rule.target, &names, rules),
                |own| Ok(own.to_string()),
            )?,
        };
        let mut roll = Roll {
            dice,
            judge: rule.judge,
            target,
            criticals: [0, 1].map(|which| {
                let rolls = &self.critical_rolls[which];
                self.criticals[which].clone().filter(|_| {
                    if rolls.is_empty() { is_core } else { rolls.iter().any(|roll| roll == name) }
                })
            }),
            verdicts: self.verdicts.clone(),
            abilities: used.take(),
            effects: rule.effects,
            ..Roll::default()
        };
        let has_edges = is_core && first_dice(&core.dice) == first_dice(&self.core.dice);
        let shifts = self.shifts(name, &mut roll, &pressed, has_edges, scope);
        roll.shift(&shifts, &names, rules)?;
        Ok(roll)
    }

    /// All that bears on a roll, with its edges come to one or none. It notes the reasons.
    fn shifts(
        &self,
        name: &str,
        roll: &mut Roll,
        pressed: &Pressed,
        has_edges: bool,
        scope: Scope,
    ) -> Vec<Shift> {
        let is_chosen = |name: &str| pressed.chosen.iter().any(|chosen| chosen == name);
        let mut noted = scope.noted.cloned().unwrap_or_default();
        // A modifier's test may ask which roll this is.
        if self.roll(name).is_some() && !scope.sheet.scores.has(name) {
            noted.numbers.set(name, 1);
        }
        let scope = Scope { noted: Some(&noted), ..scope };
        let applies = |modifier: &&Bearing| {
            scope.sheet.kind != Kind::Foe
                && (!modifier.by_choice || is_chosen(&modifier.name))
                && scope.holds(&modifier.when)
        };
        let conditions = self.held(scope.sheet).map(|condition| (condition, true));
        let (mut shifts, mut edges) = (Vec::new(), [is_chosen(ADVANTAGE), is_chosen(DISADVANTAGE)]);
        for (bearing, is_condition) in conditions
            .chain(self.modifiers.iter().filter(applies).map(|modifier| (modifier, false)))
        {
            let mut own: Vec<&Shift> = Vec::new();
            for (shift, on) in &bearing.shifts {
                let is_named = self.roll(name).is_some() && on.as_deref() == Some(name);
                // A condition's amount is in the ability already.
                let by_ability = !(is_condition && matches!(shift, Shift::Add(_)))
                    && on.as_ref().is_none_or(|on| roll.abilities.contains(on));
                own.extend(((is_named || by_ability) && !own.contains(&shift)).then_some(shift));
            }
            for shift in own {
                let told = match shift {
                    Shift::Add(amount) => match scope.number(amount.trim_start_matches('+')) {
                        None | Some(0) => continue,
                        Some(amount) => {
                            shifts.push(Shift::Add(amount.to_string()));
                            format!("{amount:+}")
                        }
                    },
                    Shift::Edge(_) if !has_edges => continue,
                    Shift::Edge(edge) => {
                        edges[usize::from(*edge < 0)] = true;
                        if *edge < 0 { DISADVANTAGE } else { ADVANTAGE }.to_owned()
                    }
                    Shift::Instead(dice) | Shift::Extra(dice) => {
                        shifts.push(shift.clone());
                        dice.clone()
                    }
                    Shift::Floor(least) => {
                        roll.floor = roll.floor.max(Some(*least));
                        format!("at least {least}")
                    }
                    Shift::Helper => continue,
                };
                roll.reasons.push(format!("{}: {told}.", bearing.name));
            }
        }
        if has_edges && edges[0] != edges[1] {
            // A roll that goes the other way from the core roll wants the other dice.
            let is_reversed = roll.judge != Judge::Nothing
                && roll.judge.wants_low() != self.core.judge.wants_low();
            let are_dice = self.edges.iter().all(|edge| matches!(edge, Some(Shift::Instead(_))));
            shifts.extend(self.edges[usize::from(edges[1] != (is_reversed && are_dice))].clone());
        }
        shifts.extend(pressed.modifier.map(|amount| Shift::Add(amount.to_string())));
        shifts.extend(pressed.extra.map(|sides| Shift::Extra(format!("d{sides}"))));
        shifts
    }

    /// A roll that is nobody's, and so owes nothing to the core roll.
    pub fn plan_for_referee(&self, rule: &RollRule, scope: Scope) -> Played<Roll> {
        let target = if matches!(rule.judge, Judge::Nothing | Judge::On) {
            rule.target.clone()
        } else {
            scope.dice(&rule.target)?
        };
        let (dice, verdicts, effects) =
            (scope.dice(&rule.dice)?, self.verdicts.clone(), rule.effects.clone());
        let mut roll =
            Roll { dice, judge: rule.judge, target, verdicts, effects, ..Roll::default() };
        roll.shift(&[], &|_| None, scope.rules)?;
        Ok(roll)
    }
}

impl Roll {
    fn shift(&mut self, shifts: &[Shift], names: formula::Names, rules: Rulebook) -> Played {
        let (mut modifier, mut extra, low) = (0, Vec::new(), self.judge.wants_low());
        for shift in shifts {
            match shift {
                Shift::Add(amount) => modifier += crate::rules::whole_number(amount).unwrap_or(0),
                Shift::Instead(dice) if let Some(usual) = first_dice(&self.dice) => {
                    self.dice = self.dice.replacen(usual, &formula::dice(dice, names, rules)?, 1);
                }
                Shift::Extra(dice) => extra.push(dice.as_str()),
                _ => {}
            }
        }
        if let Some(pool) = formula::pool(&self.dice, modifier) {
            (self.dice, modifier) = (pool, 0);
        }
        self.dice = formula::counted(std::mem::take(&mut self.dice));
        if self.dice.contains(['<', '>'])
            && let Some(usual) = first_dice(&self.dice).filter(|_| !extra.is_empty())
            && let Some((count, sides)) = die(usual)
        {
            // Where each die may score, an extra one joins the pool.
            self.dice =
                self.dice.replacen(usual, &format!("{}d{sides}", count + extra.len() as i64), 1);
        } else if !extra.is_empty() {
            let (own, plus) = formula::terms(&self.dice);
            self.dice = format!("{{{own},{}}}{}", extra.join(","), if low { "kl1" } else { "kh1" });
            modifier += if low { -plus } else { plus };
        }
        if modifier != 0 {
            let helped = if low { &mut self.target } else { &mut self.dice };
            *helped = format!("{helped} + {modifier}").replace("+ -", "- ");
        }
        let is_judged = !matches!(self.judge, Judge::Nothing | Judge::On);
        for sum in [&self.dice].into_iter().chain(is_judged.then_some(&self.target)) {
            sum.parse::<Expr>().map_err(|_| unreadable(sum))?;
        }
        if let Some(number) = formula::value(&self.target).filter(|_| is_judged) {
            self.target = number.to_string();
        }
        Ok(())
    }

    /// The table that judges it, if one does.
    pub fn table(&self) -> Option<&str> {
        (self.judge == Judge::On).then_some(&self.target)
    }

    pub fn is_judged(&self) -> bool {
        self.judge != Judge::Nothing
    }

    /// `d20 + 2 vs 12`.
    pub fn shown(&self) -> String {
        let word = match self.judge {
            Judge::Nothing | Judge::On => return self.dice.clone(),
            Judge::Under => "under",
            Judge::Below => "below",
            Judge::AtLeast => "vs",
            Judge::Over => "over",
        };
        format!("{} {word} {}", self.dice, self.target)
    }

    /// The totals of the other side, of which there is one unless they roll too.
    fn against(&self, rules: Rulebook) -> Option<String> {
        match self.judge {
            Judge::Nothing => None,
            Judge::On => Some(rules.table(&self.target)?.nearest(i64::MIN)?.to.to_string()),
            _ => Some(self.target.clone()),
        }
    }

    fn floored(&self, total: i64) -> i64 {
        self.floor.map_or(total, |least| total.max(least))
    }

    /// Whether a total passes, and whether by its natural alone. `plus` is what the dice had added.
    fn judged(&self, total: i64, plus: i64, target: i64) -> (bool, bool) {
        let shows = |which: usize| {
            self.criticals[which].as_ref().is_some_and(|faces| faces.contains(&(total - plus)))
        };
        let total = self.floored(total);
        let passed = match self.judge {
            _ if shows(0) || shows(1) => return (shows(0), true),
            Judge::Under => total <= target,
            Judge::Below => total < target,
            Judge::AtLeast => total >= target,
            _ => total > target,
        };
        (passed, false)
    }

    /// The chance of each outcome that `counts`, given whether it passed and was a critical.
    pub fn chance_of(
        &self,
        counts: impl Fn(bool, bool) -> bool,
        rules: Rulebook,
    ) -> Option<Fraction> {
        let ((totals, of), (targets, of_theirs)) =
            (spread(&self.dice)?, spread(&self.against(rules)?)?);
        let (plus, all, mut ways) = (formula::terms(&self.dice).1, of.checked_mul(of_theirs)?, 0);
        for (total, own) in totals {
            for &(target, theirs) in &targets {
                let (passed, is_critical) = self.judged(total, plus, target);
                ways += if counts(passed, is_critical) { own * theirs } else { 0 };
            }
        }
        Some(Fraction::new(ways, all))
    }

    pub fn chance(&self, rules: Rulebook) -> Option<Fraction> {
        self.chance_of(|passed, _| passed, rules)
    }

    /// Rolls it without a word, and notes its total, natural and margin for what follows.
    pub fn throw(&self, label: &str, ctx: &mut Context) -> Played<Outcome> {
        let (total, plus) = (ctx.roll_noted(&self.dice, label)?, formula::terms(&self.dice).1);
        let (effects, counted) = (self.effects.clone(), self.floored(total));
        let mut outcome = Outcome { total: counted, effects, ..Outcome::default() };
        ctx.noted.numbers.set("total", counted);
        ctx.noted.numbers.set("natural", total - plus);
        if let Some(against) = self.against(ctx.rules) {
            let target = ctx.roll(&against, "for the other side")?;
            let (passed, is_critical) = self.judged(total, plus, target);
            (outcome.passed, outcome.is_critical) = (Some(passed), is_critical);
            ctx.noted.numbers.set(
                "margin",
                if self.judge.wants_low() { target - counted } else { counted - target },
            );
            ctx.noted.numbers.set("their total", target);
        } else if let (passed, true) = self.judged(total, plus, 0) {
            // A natural needs no target to judge it.
            (outcome.passed, outcome.is_critical) = (Some(passed), true);
        }
        Ok(outcome)
    }

    /// Rolls it and tells of it.
    pub fn play(&self, ctx: &mut Context) -> Played<Outcome> {
        let mut outcome = self.throw("", ctx)?;
        let is_opposed =
            self.is_judged() && self.table().is_none() && formula::value(&self.target).is_none();
        let theirs = if is_opposed {
            format!(" against {}", ctx.noted.numbers.get("their total"))
        } else {
            String::new()
        };
        ctx.say(&format!("{}: {}{theirs}.", self.shown(), outcome.total));
        self.reasons.iter().for_each(|reason| ctx.say(reason));
        match (outcome.passed, outcome.is_critical) {
            (Some(true), true) => ctx.verdict(Tone::Good, "Critical success"),
            (Some(false), true) => ctx.verdict(Tone::Bad, "Critical failure"),
            (Some(true), _) => ctx.verdict(Tone::Good, &self.verdicts[0]),
            (Some(false), _) => ctx.verdict(Tone::Bad, &self.verdicts[1]),
            (None, _) => ctx.verdict(Tone::Plain, &outcome.total.to_string()),
        }
        if let Some(table) = self.table().and_then(|name| ctx.rules.table(name)) {
            let row = table.nearest(outcome.total).map_or("", |row| &row.text);
            let (prose, effects) = split_effects(row);
            let prose = plain(&ctx.expand(prose)?);
            let (verdict, meaning) = prose.split_once(". ").unwrap_or((&prose, ""));
            ctx.verdict(ctx.entry.tone, verdict.trim_end_matches('.'));
            if !meaning.is_empty() {
                ctx.say(meaning);
            }
            ctx.entry.rule.clone_from(&table.name);
            outcome.effects.splice(..0, effects);
        }
        Ok(outcome)
    }
}
