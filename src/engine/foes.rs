//! Foes from stat lines, in a hack that does without the odd engine's damage.

use super::fight::ATTACK;
use super::setup::{Setup, sum};
use crate::content::reader::StatLine;
use crate::rules::{Context, Played, Sheet, foes, refuse};

impl Setup {
    pub fn stat_labels(&self) -> Vec<String> {
        let attack = self.rolls.iter().filter(|(name, _)| name == ATTACK);
        let declared = self.derived.iter().chain(&self.tracks).chain(attack).map(|(name, _)| name);
        self.abilities
            .iter()
            .chain(&self.numbers)
            .chain(declared)
            .chain([&self.damage])
            .cloned()
            .collect()
    }

    /// From `Health 6, Defence 12, bite (d6)`. An ability that it leaves out is 0.
    pub fn make_foe(&self, mut foe: Sheet, line: &StatLine, ctx: &mut Context) -> Played<Sheet> {
        for stat in &line.stats {
            foe.scores.fill(&stat.label, ctx.roll_stat(line, &stat.label)?.unwrap_or(0));
        }
        foe.items = foes::carried(line, ctx);
        if self.health(&foe).is_none() && self.tracks.iter().any(|(name, _)| *name == self.damage) {
            return refuse(&format!(
                "A stat line needs {0}, as in “{0} 6, bite (d6)”.",
                self.damage
            ));
        }
        if self.health(&foe).is_none() && !self.damage.eq_ignore_ascii_case("none") {
            ctx.assume(&self.damage, "none, so it cannot be hurt");
        }
        for ability in
            self.abilities.iter().chain(&self.numbers).filter(|ability| line.get(ability).is_none())
        {
            foe.scores.set(ability, ctx.assume(ability, 0));
        }
        for (name, text) in &self.derived {
            if let Some(value) = sum(text, &self.scores(&foe, ctx.rules), ctx.rules)
                .filter(|_| !foe.scores.has(name))
            {
                foe.scores.set(name, ctx.assume(name, value));
            }
        }
        Ok(foe)
    }
}
