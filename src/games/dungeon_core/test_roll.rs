//! One test: d20 and skill against a target, then effectiveness.

use super::skills::{self, Skill};
use super::verbs::Described;
use super::{challenge, feats, signed, valor};
use crate::rules::{Context, Fraction, Kind, Played, Rulebook, Sheet, Tone, chance};

/// The fact that holds a character's damage die, or a challenge's effectiveness die.
pub const DIE: &str = "Damage die";

/// Someone in a test, and what they bring to it.
pub struct Side<'a> {
    pub sheet: &'a Sheet,
    pub skill: Skill,
    pub gear: bool,
}

pub struct Test {
    skill: i64,
    /// What else adds to the d20, by name.
    bonuses: Vec<(&'static str, i64)>,
    target: i64,
    die: String,
    valor: i64,
    /// The stress that even a failure deals.
    graze: i64,
    /// The working would give away a hidden Valor.
    pub secret: bool,
    pub combat: bool,
}

#[derive(Clone, Copy)]
pub struct Outcome {
    pub success: bool,
    pub stress: i64,
}

impl Test {
    pub fn new(actor: &Side, defender: &Side, combat: bool, rules: Rulebook) -> Self {
        let (sheet, foe) = (actor.sheet, defender.sheet);
        let obstacle = challenge::is_obstacle(foe);
        let combat = !obstacle
            && !challenge::is_obstacle(sheet)
            && (combat || actor.skill.is_for_fighting(rules));
        let gear = |side: &Side| i64::from(side.gear && rules.on("apt-gear"));
        let fights_with = |feat| i64::from(combat && feats::has(sheet, feat));
        let valor = i64::from(combat) * valor::bonus(sheet, foe, rules);
        let outmatched = i64::from(valor::of(foe) > valor::of(sheet));
        let feat = 2 * outmatched * fights_with("Giant-Killer")
            + sheet.conditions.len() as i64 * fights_with("Cornered Badger");
        let guard = 2 * i64::from(feats::has(foe, "Sure Guard"));

        let own_die =
            combat || sheet.kind == Kind::Foe || (obstacle && feats::has(sheet, "Wrecker"));
        let die = if !actor.skill.die.is_empty() && rules.on("skill-dice") {
            &actor.skill.die
        } else if own_die && !sheet.fact(DIE).is_empty() {
            sheet.fact(DIE)
        } else {
            rules.option("effect-die")
        };
        let twice = fights_with("Heavy Hand") == 1 && die.starts_with('d');
        Test {
            skill: actor.skill.rating,
            bonuses: vec![("gear", gear(actor)), ("Valor", valor), ("feat", feat)],
            target: 10 + defender.skill.rating + gear(defender) + guard,
            die: if twice { format!("2{die}kh1") } else { die.to_owned() },
            valor,
            graze: fights_with("Relentless"),
            secret: combat && (valor::is_hidden(sheet) || valor::is_hidden(foe)),
            combat,
        }
    }

    pub fn roll(&self, ctx: &mut Context) -> Played<Outcome> {
        let face = ctx.roll("d20", "skill")?;
        let mut total = face + self.skill;
        let mut working = format!("d20 {face}, skill {}", signed(self.skill));
        for &(name, bonus) in self.bonuses.iter().filter(|(_, bonus)| *bonus != 0) {
            total += bonus;
            working += &format!(", {name} {}", signed(bonus));
        }
        working += &format!(" = {total} against {}.", self.target);
        let (success, mut stress) = (total >= self.target, self.graze);
        if success {
            let effect = ctx.roll(&self.die, "effectiveness")?;
            stress = (effect + self.valor).max(0);
            working += &format!(" Effectiveness {} {effect}", self.die);
            if self.valor > 0 {
                working += &format!(", Valor +{} = {stress}", self.valor);
            }
            working.push('.');
        }
        if self.secret {
            ctx.whisper(&working);
        } else {
            ctx.say(&working);
        }
        Ok(Outcome { success, stress })
    }

    /// The chance of a success that deals at least this much stress.
    pub fn chance(&self, stress: i64, rules: Rulebook) -> Option<Fraction> {
        chance(rules, &|ctx| {
            let outcome = self.roll(ctx)?;
            Ok(outcome.success && outcome.stress >= stress)
        })
    }

    pub fn announce(&self, outcome: Outcome, ctx: &mut Context) {
        match (outcome.success, outcome.stress) {
            // More stress than the die can roll would give the bonus away.
            (true, _) if self.secret => ctx.verdict(Tone::Good, "Success"),
            (true, stress) => ctx.verdict(Tone::Good, &format!("Success: {stress} stress")),
            (false, 0) => ctx.verdict(Tone::Bad, "Failure"),
            (false, stress) => ctx.verdict(Tone::Bad, &format!("Failure, but {stress} stress")),
        }
    }
}

/// A test from a lone sheet, against what the referee calls out.
pub fn described(sheet: &Sheet, test: &Described, rules: Rulebook) -> Test {
    let mut foe = Sheet::new(super::ID, Kind::Foe);
    foe.scores.set(valor::VALOR, test.foes_valor);
    let opposing = Skill { rating: test.opposing_skill, ..Skill::default() };
    let actor = Side {
        sheet,
        skill: skills::named(sheet, &test.approach.skill),
        gear: test.approach.apt_gear,
    };
    let defender = Side { sheet: &foe, skill: opposing, gear: false };
    let combat = test.approach.combat || sheet.kind == Kind::Foe;
    Test::new(&actor, &defender, combat, rules)
}

pub fn alone(sheet: &Sheet, test: &Described, ctx: &mut Context) -> Played {
    let skill = skills::named(sheet, &test.approach.skill);
    ctx.title_for(sheet, &skill.label(), "Tests");
    let test = described(sheet, test, ctx.rules);
    let outcome = test.roll(ctx)?;
    test.announce(outcome, ctx);
    Ok(())
}
