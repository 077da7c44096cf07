//! Damage that comes off tracks: what soaks it, who is down, and what becomes of them.

use super::Hack;
use super::odd::marks::ROUTED;
use super::odd::ward::Blow;
use super::ruleset::words::HP;
use super::verbs::Play;
use crate::content::reader::split_effects;
use crate::mechanics::scope::answers_to;
use crate::mechanics::{effects, inventory};
use crate::rules::edit::typed_number;
use crate::rules::{
    Cast, Context, DEAD, Game, Kind, Played, Rulebook, Scene, Sheet, Standing, Tone, Verb,
};

impl Hack {
    /// Where the fallen roll for their fate, foes simply die.
    pub(super) fn standing_by_track(&self, sheet: &Sheet) -> Standing {
        let is_spent = self.health(sheet).is_some_and(|health| sheet.scores.get(health) <= 0);
        match (Standing::by_conditions(sheet, &[], &[ROUTED]), self.fighting.fallen) {
            (standing, _) if standing == Standing::Dead || !is_spent => standing,
            (_, "") => Standing::Down("Down"),
            _ if sheet.kind == Kind::Foe => Standing::Dead,
            (_, fallen) => Standing::Down(fallen),
        }
    }

    /// Whether they are down, and have yet to roll for it.
    pub fn has_fallen(&self, sheet: &Sheet, rules: Rulebook) -> bool {
        let is_down = matches!(self.standing_by_track(sheet), Standing::Down(_));
        is_down && !self.fighting.fallen.is_empty() && rules.table(self.fighting.fallen).is_some()
    }

    /// What is left of damage once armour has come off it. With no `blow` known, it may ask.
    pub fn past_armour(
        &self,
        sheet: &Sheet,
        damage: i64,
        blow: Option<&Blow>,
        ctx: &mut Context,
    ) -> Played<i64> {
        let armour = match blow {
            _ if self.fighting.counts_armour => 0,
            _ if !self.fighting.worn.is_empty() => self.armour(sheet, ctx.rules),
            Some(blow) => self.wards(sheet, ctx.rules).settle(blow, ctx)?,
            None => self.wards(sheet, ctx.rules).ask(&format!("What hit {}?", sheet.name), ctx)?,
        };
        let through = (damage - armour).max(0);
        if armour > 0 {
            ctx.say(&format!("{damage} − Armour {armour} = {through}."));
        }
        Ok(through)
    }

    /// Takes damage that is past armour, and gives the health lost.
    pub fn wound(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played<i64> {
        let Some(health) = self.health(sheet).map(str::to_owned) else { return Ok(0) };
        let tracks = self.soak().iter().chain([&health]);
        let before: Vec<String> = tracks.map(|track| sheet.scores.get(track).to_string()).collect();
        let (had, mut left) = (sheet.scores.get(&health), damage.max(0));
        for track in self.soak() {
            let soaked = sheet.scores.get(track).clamp(0, left);
            if soaked > 0 {
                ctx.shift(sheet, track, -soaked);
                left -= soaked;
            }
        }
        ctx.shift_named(sheet, &health, -left);
        let lost = had - sheet.scores.get(&health);
        self.wounded(sheet, [left, left - lost], had > 0 && lost == had, ctx)?;
        self.settle(sheet, ctx.rules);
        let sacrifice = self
            .fighting
            .sacrifice
            .as_ref()
            .filter(|_| damage > 0 && sheet.kind == Kind::Character);
        if let Some((what, _)) =
            sacrifice.filter(|(_, when)| self.scope(sheet, ctx.rules).holds(when))
        {
            for (place, item) in sheet.list("") {
                if answers_to(item, what, ctx.rules) {
                    let action = Play::Sacrifice { place, before: before.clone() }.by(sheet);
                    ctx.offer(&format!("Lose {} instead", item.name()), action);
                }
            }
        }
        Ok(lost)
    }

    /// `3 HP lost`.
    pub fn say_lost(&self, sheet: &Sheet, lost: i64, ctx: &mut Context) {
        ctx.verdict(Tone::Bad, &format!("{lost} {} lost", self.health(sheet).unwrap_or(HP)));
    }

    pub(super) fn how_much_damage(&self) -> &'static str {
        let is_whole = self.fighting.counts_armour || self.fighting.worn == "0";
        if is_whole { "How much damage?" } else { "How much damage, before armour?" }
    }

    /// Damage that the player taps in.
    pub(super) fn take_damage(&self, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        ctx.title_for(sheet, "damage", "");
        let damage = ctx.number(self.how_much_damage(), 1)?;
        let damage = self.past_armour(sheet, damage, None, ctx)?;
        let lost = self.wound(sheet, damage, ctx)?;
        self.say_lost(sheet, lost, ctx);
        Ok(())
    }

    pub(super) fn sacrifice(
        &self,
        sheet: &mut Sheet,
        place: usize,
        before: &[String],
        ctx: &mut Context,
    ) -> Played {
        ctx.title_for(sheet, "the blow is turned", "");
        if !inventory::is_sound(sheet.item(place)?, ctx.rules) {
            return crate::rules::refuse("That is already broken.");
        }
        inventory::destroy(sheet, place, ctx)?;
        let health = self.health(sheet).map(str::to_owned);
        for (track, before) in self.soak().iter().chain(&health).zip(before) {
            let lost = typed_number(before)? - sheet.scores.get(track);
            if lost > 0 {
                ctx.shift(sheet, track, lost);
            }
        }
        sheet.set_condition(DEAD, false);
        Ok(())
    }

    /// What would mend Into the Odd's wounds mends the track that the game has instead.
    pub(super) fn mend(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) {
        let named = score.filter(|name| sheet.scores.has(name) || ![HP, "STR"].contains(name));
        let score = named.or(self.health(sheet)).unwrap_or(HP).to_owned();
        if self.health(sheet) == Some(&score) && self.has_fallen(sheet, ctx.rules) {
            ctx.offer(
                &format!("{}: roll {}", sheet.name, self.fighting.fallen),
                Play::Fallen.by(sheet),
            );
        }
        ctx.shift_named(sheet, &score, amount);
    }

    pub(super) fn roll_fate(&self, who: &str, scene: &mut Scene, ctx: &mut Context) -> Played {
        let (table, sheet) = (self.fighting.fallen, scene.sheet(who)?);
        ctx.title_for(sheet, table, table);
        let (row, mut effects) = effects::roll_row(table, ctx)?;
        ctx.say(&row);
        if effects.is_empty() {
            let health = self.health(sheet).unwrap_or(HP);
            let prompt = format!("“{row}” has no effects in braces. What becomes of them?");
            let dies =
                ctx.choose(&prompt, &[&format!("They live, with d4 {health}"), "They die"])? == 1;
            effects = split_effects(&if dies {
                "{gain Dead}".to_owned()
            } else {
                format!("{{{health} + d4}}")
            })
            .1;
        }
        effects::apply(
            self,
            scene,
            &effects,
            &Cast { by: who, name: table, ..Cast::default() },
            ctx,
        )?;
        ctx.verdict(Tone::Bad, row.split([':', '.']).next().unwrap_or_default());
        Ok(())
    }
}
