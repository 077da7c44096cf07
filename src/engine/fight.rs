//! Fights in which a roll decides whether a blow lands: the attacker's, or a player's defence.

use super::book::about;
use super::odd::gear::Gear;
use super::odd::ward::Blow;
use super::roll::{Outcome, spread};
use super::ruleset::Harm;
use super::ruleset::words::ATTACK;
use super::settle::MOST_ATTACKS;
use super::{Hack, Pressed};
use crate::mechanics::scope::Scope;
use crate::mechanics::{aim, formula, inventory};
use crate::rules::{
    Cast, Context, Fraction, Game, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, kit, leading,
};

/// The headings under which a book may tell of fighting.
pub const FIGHTS: [&str; 4] = ["Attacks", "Combat", "Fights", "Fighting"];

/// What an action's blows have come to.
#[derive(Default)]
struct Tally {
    hits: i64,
    damage: i64,
    /// The total of a roll to hit that only the referee can judge.
    unjudged: Option<i64>,
    /// There was no damage to roll, so the roll itself is the result.
    is_harmless: bool,
}

impl Hack {
    /// The weapons that they could use now, each with its place.
    pub fn weapons<'a>(&self, sheet: &'a Sheet, rules: Rulebook) -> Vec<(usize, &'a Item)> {
        let mut weapons = sheet.list("");
        weapons.retain(|(_, item)| self.is_weapon(item, rules) && inventory::is_sound(item, rules));
        weapons
    }

    /// The dice of a blow by whoever the scope is about, with the item in it.
    pub fn damage(&self, scope: Scope) -> Played<String> {
        let written = match (scope.sheet.kind, scope.item) {
            (Kind::Foe, _) => &self.fighting.foe_damage,
            (_, None) if !self.fighting.unarmed_damage.is_empty() => &self.fighting.unarmed_damage,
            _ => &self.fighting.weapon_damage,
        };
        Ok(formula::tidy(&scope.dice(if written.is_empty() { "weapon" } else { written })?))
    }

    /// What a critical makes of these dice, or of what they rolled.
    fn critical_damage(&self, usual: &str, scope: Scope) -> Played<String> {
        let names =
            |name: &str| if name == "damage" { Some(usual.to_owned()) } else { scope.get(name) };
        match self.fighting.critical_damage.as_str() {
            "" => Ok(usual.to_owned()),
            written => formula::dice(written, &names, scope.rules),
        }
    }

    /// Rolls a blow that has landed, and gives what gets past the target's armour.
    fn roll_damage(&self, scope: Scope, is_critical: bool, ctx: &mut Context) -> Played<i64> {
        ctx.hand_dice_to(scope.sheet);
        let mut damage = ctx.roll(&self.damage(scope)?, "damage")?.max(0);
        if is_critical && !self.fighting.critical_damage.is_empty() {
            let usual = damage;
            damage =
                ctx.roll(&self.critical_damage(&usual.to_string(), scope)?, "critical")?.max(0);
            ctx.say(&format!("Critical: {usual} becomes {damage}."));
        }
        let fists = Blow { die: Some(4), ranged: Some(false), ..Blow::default() };
        let blow = scope.item.map_or(fists, |item| Blow::of(&Gear::of(item, ctx.rules)));
        scope.other.map_or(Ok(damage), |target| self.past_armour(target, damage, Some(&blow), ctx))
    }

    /// Whether this blow has any damage to roll. In a game with none, only a weapon with dice has.
    pub fn deals_damage(&self, item: Option<&Item>, rules: Rulebook) -> bool {
        self.harm != Harm::None || item.is_some_and(|item| self.weapon_dice(item, rules).is_some())
    }

    /// One blow, at a target on this phone or at nobody.
    fn strike(
        &self,
        who: &str,
        weapon: Option<usize>,
        target: Option<&str>,
        tally: &mut Tally,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (attacker, other) = (scene.sheet(who)?, target.map(|id| scene.sheet(id)).transpose()?);
        let item = weapon.map(|place| attacker.item(place)).transpose()?;
        let outcome = match self.roll(ATTACK) {
            Some(_) => self.make_roll(ATTACK, attacker, other, item, ctx)?,
            None => Outcome::default(),
        };
        tally.is_harmless = !self.deals_damage(item, ctx.rules);
        tally.unjudged =
            self.roll(ATTACK).filter(|_| outcome.passed.is_none()).map(|_| outcome.total);
        if outcome.passed != Some(false) && !tally.is_harmless {
            let noted = ctx.noted.clone();
            let scope =
                Scope { other, item, noted: Some(&noted), ..self.scope(attacker, ctx.rules) };
            let damage = self.roll_damage(scope, outcome.is_critical, ctx)?;
            (tally.hits, tally.damage) = (tally.hits + 1, tally.damage + damage);
            if let Some(id) = target {
                self.wound(scene.sheet_mut(id)?, damage, ctx)?;
            }
        }
        let cast = Cast {
            by: who,
            name: ATTACK,
            targets: target.into_iter().collect(),
            item: weapon,
            is_unarmed: weapon.is_none(),
            ..Cast::default()
        };
        self.follow(&outcome, cast, scene, ctx)
    }

    /// Each attacker comes with the place of their weapon. In a game that counts blows, each goes
    /// to the first target still standing; in any other, every target gets one.
    pub(super) fn attack(
        &self,
        attackers: &[(&str, Option<usize>)],
        targets: &[&str],
        pressed: &Pressed,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (mut tally, mut reached) = (Tally::default(), Vec::new());
        for &(who, weapon) in attackers {
            let attacker = scene.sheet(who)?;
            pressed.apply(self, attacker, ctx);
            ctx.title_for(
                attacker,
                weapon.map(|place| attacker.item(place)).transpose()?.map_or("Unarmed", Item::name),
                about(&FIGHTS, ctx.rules),
            );
            if attackers.len() > 1 {
                ctx.say(&format!("{}.", ctx.entry.title));
                ctx.title("All attack", "");
            }
            // A foe's `2 × claw` is two blows.
            let claws = weapon
                .and_then(|place| leading(&attacker.items.get(place)?.line))
                .filter(|count| *count > 1);
            let claws =
                claws.filter(|_| attacker.kind == Kind::Foe).map(|count| count.min(MOST_ATTACKS));
            let blows = self.attacks(attacker, ctx.rules).or(claws);
            for nth in 0..blows.map_or(targets.len().max(1), |blows| blows as usize) {
                let stands = |id: &&&str| {
                    **id != who
                        && scene
                            .sheet(id)
                            .is_ok_and(|sheet| self.standing(sheet, ctx.rules).is_up())
                };
                let target =
                    if blows.is_some() { targets.iter().find(stands) } else { targets.get(nth) }
                        .copied();
                match target {
                    None if !targets.is_empty() => {
                        ctx.say("No target is left standing.");
                        break;
                    }
                    Some(id) if targets.len() > 1 => {
                        ctx.say(&format!("{}:", scene.sheet(id)?.name))
                    }
                    _ => {}
                }
                reached.extend(target);
                self.strike(who, weapon, target, &mut tally, scene, ctx)?;
            }
        }
        aim::say_spared(scene, targets, &reached, ctx)?;
        let by_foes =
            attackers.first().is_some_and(|(who, _)| scene.sheet(who).is_ok_and(Sheet::is_foe));
        let tone = if (tally.hits > 0) != by_foes { Tone::Good } else { Tone::Bad };
        match tally {
            Tally { is_harmless: true, .. } => {}
            Tally { hits: 1, damage, unjudged: Some(total), .. } => {
                ctx.verdict(Tone::Plain, &format!("{total} to hit, {damage} damage"));
            }
            Tally { hits: 0, .. } => ctx.verdict(tone, "Miss"),
            Tally { hits: 1, damage, .. } => ctx.verdict(tone, &format!("{damage} damage")),
            Tally { hits, damage, .. } => {
                ctx.verdict(tone, &format!("{}, {damage} damage", kit::count(hits, "hit")))
            }
        }
        Ok(())
    }

    /// Foes and targets pair off in turn, until every one of each has had a blow. With no foe,
    /// the player is asked the damage.
    pub(super) fn defend(
        &self,
        roll: &str,
        foes: &[&str],
        targets: &[&str],
        pressed: &Pressed,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        let (mut hits, mut lost) = (0, 0);
        for (nth, &who) in targets.iter().cycle().take(foes.len().max(targets.len())).enumerate() {
            let foe_id = foes.get(nth % foes.len().max(1)).copied();
            let (hero, foe) = (scene.sheet(who)?, foe_id.map(|id| scene.sheet(id)).transpose()?);
            pressed.apply(self, hero, ctx);
            ctx.title_for(hero, roll, about(&[roll, "Defence"], ctx.rules));
            if let Some(foe) = foe {
                ctx.say(&format!("{} attacks {}:", foe.name, hero.name));
            }
            let outcome =
                match hero.kind == Kind::Character && self.standing(hero, ctx.rules).is_up() {
                    true => self.make_roll(roll, hero, foe, None, ctx)?,
                    false => Outcome::default(),
                };
            if outcome.passed != Some(true) && self.harm != Harm::None {
                let mut stranger = Hack::stranger("", 0);
                if foe.is_none() {
                    stranger.set_fact(
                        "Damage",
                        &ctx.number(&format!("Hit! {}", self.how_much_damage()), 1)?.to_string(),
                    );
                }
                let (foe, is_known) = (foe.unwrap_or(&stranger), foe.is_some());
                let item = self.weapons(foe, ctx.rules).first().map(|&(_, item)| item);
                let scope = Scope { other: Some(hero), item, ..self.scope(foe, ctx.rules) };
                let damage = if is_known {
                    self.roll_damage(scope, outcome.is_critical, ctx)?
                } else {
                    self.told_damage(scope, outcome.is_critical, ctx)?
                };
                (hits, lost) = (hits + 1, lost + self.wound(scene.sheet_mut(who)?, damage, ctx)?);
            }
            let cast = Cast {
                by: who,
                name: roll,
                targets: foe_id.into_iter().collect(),
                ..Cast::default()
            };
            self.follow(&outcome, cast, scene, ctx)?;
        }
        if targets.len() > 1 {
            ctx.title(roll, "");
        }
        match targets.first() {
            _ if self.harm == Harm::None => {}
            Some(first) if hits > 0 => self.say_lost(scene.sheet(first)?, lost, ctx),
            _ => ctx.verdict(Tone::Good, "Unharmed"),
        }
        Ok(())
    }

    /// Like `roll_damage`, for a stranger whose damage the player has typed.
    fn told_damage(&self, scope: Scope, is_critical: bool, ctx: &mut Context) -> Played<i64> {
        let typed = scope.dice("weapon")?;
        let damage = ctx.roll(
            &if is_critical { self.critical_damage(&typed, scope)? } else { typed },
            "critical",
        )?;
        scope.other.map_or(Ok(damage), |target| self.past_armour(target, damage, None, ctx))
    }

    /// The chance that one blow leaves its target down, given those of a plain hit and a critical.
    pub fn drop_chance(&self, scope: Scope, [plain, critical]: [Fraction; 2]) -> Option<Fraction> {
        let (target, rules) = (scope.other?, scope.rules);
        let soak: i64 = self.soak().iter().map(|track| target.scores.get(track).max(0)).sum();
        let armour = if self.fighting.counts_armour { 0 } else { self.armour(target, rules) };
        let needed = target.scores.get(self.health(target)?) + soak + armour;
        let usual = self.damage(scope).ok()?;
        let reaching = |dice: &str, hit: Fraction| {
            let (totals, of) = spread(dice)?;
            hit.times(Fraction::new(
                totals.iter().filter(|(total, _)| *total >= needed).map(|(_, ways)| ways).sum(),
                of,
            ))
        };
        reaching(&usual, plain)?
            .plus(reaching(&self.critical_damage(&usual, scope).ok()?, critical)?)
    }
}
