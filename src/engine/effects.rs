//! What damage, healing and a save are in a hack, for the effects of its items.

use super::roll::Terms;
use super::setup::Setup;
use crate::engine::odd::Odd;
use crate::engine::odd::armour::{ARMOUR, Armour};
use crate::engine::odd::words::{HP, STR};
use crate::rules::{Context, Game, Played, Rulebook, Sheet};

impl Setup {
    pub fn derived(&self, odd: &Odd, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        let mut all = odd.derived(sheet, rules);
        all.retain(|_| !self.is_derived(ARMOUR));
        all.extend(self.worked_out(sheet, rules));
        all
    }

    pub fn hurt(&self, odd: &Odd, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        if self.is_odd() {
            return odd.hurt(sheet, damage, ctx);
        }
        let armour = match self.counts_armour() {
            true => 0,
            false => Armour::of(sheet, ctx.rules).ask(&format!("What hit {}?", sheet.name), ctx)?,
        };
        if armour > 0 {
            ctx.say(&format!("{damage} − Armour {armour}."));
        }
        let health = self.health(sheet).unwrap_or(HP).to_owned();
        ctx.shift_named(sheet, &health, -(damage - armour).max(0));
        Ok(())
    }

    /// What would mend the odd engine's wounds mends the track that the hack has instead.
    pub fn heal(&self, sheet: &mut Sheet, score: Option<&str>, amount: i64, ctx: &mut Context) {
        let named = score.filter(|name| sheet.scores.has(name) || ![HP, STR].contains(name));
        let score = named.or(self.health(sheet)).unwrap_or(HP).to_owned();
        ctx.shift_named(sheet, &score, amount);
    }

    pub fn save(
        &self,
        odd: &Odd,
        sheet: &mut Sheet,
        name: &str,
        ctx: &mut Context,
    ) -> Played<bool> {
        let is_rolled = sheet.scores.has(name) || self.rolls.iter().any(|(roll, _)| roll == name);
        if self.saves() || !is_rolled {
            return odd.save(sheet, name, ctx);
        }
        match self.roll(name, sheet, Terms::default(), ctx.rules)?.play(ctx)? {
            Some(passed) => Ok(passed),
            None => ctx.confirm(&format!("Does {} pass?", sheet.name)),
        }
    }
}
