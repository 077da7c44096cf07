//! One weapon as it is about to be used: its dice, and the chance that they drop someone.

use super::gear::{Gear, Key};
use super::harm::save_target;
use super::marks::*;
use super::ward::Blow;
use super::words::{HP, STR};
use crate::engine::Hack;
use crate::engine::roll::spread;
use crate::engine::ruleset::{OddRule, without};
use crate::mechanics::inventory;
use crate::rules::{Context, Fraction, Item, Played, Rulebook, Sheet};

pub const IMPAIRED: &str = "Impaired";
pub const ENHANCED: &str = "Enhanced";
/// The place of the weapon that everyone has.
pub const UNARMED: usize = 9999;

/// What the situation does to an attack.
#[derive(Clone, Copy, Default)]
pub struct Edge<'a> {
    /// `IMPAIRED`, `ENHANCED` or nothing.
    pub stance: &'a str,
    pub bonus: Option<u32>,
    /// Whether the weapon's own optional die is called on.
    pub boosted: bool,
}

pub struct Strike {
    pub who: String,
    pub place: usize,
    pub item: Item,
    pub gear: Gear,
    pub dice: Vec<u32>,
    pub boosted: bool,
    /// Its dice are added, in a game where it is not only the highest that counts.
    pub adds: bool,
    /// `Broken` or `Used up`.
    unsound: Option<&'static str>,
}

/// A strike's dice once thrown.
pub struct Throw {
    pub kept: i64,
    /// The faces that can set off a quirk.
    faces: Vec<i64>,
}

impl Throw {
    pub fn shows(&self, face: i64) -> bool {
        self.faces.contains(&face)
    }
}

/// Dice of which the highest counts, as notation.
pub fn highest_of(dice: &[u32]) -> String {
    match dice {
        [one] => format!("d{one}"),
        [one, rest @ ..] if rest.iter().all(|other| other == one) => {
            format!("{}d{one}kh1", dice.len())
        }
        _ => {
            let dice: Vec<String> = dice.iter().map(|sides| format!("d{sides}")).collect();
            format!("{{{}}}kh1", dice.join(","))
        }
    }
}

impl Strike {
    pub fn new(sheet: &Sheet, place: usize, edge: Edge, rules: Rulebook) -> Strike {
        let held = sheet.items.get(place).cloned();
        let item = held.unwrap_or_else(|| Item::new("Unarmed (d4)"));
        let gear = Gear::of(&item, rules);
        let mut dice = if gear.is_weapon() { gear.dice.clone() } else { vec![4] };
        if edge.boosted && gear.boost_replaces {
            dice.remove(0);
        }
        dice.extend(gear.boost.iter().filter(|_| edge.boosted).map(|(sides, _)| sides));
        dice.extend(edge.bonus);
        for helper in sheet.items.iter().filter(|helper| marked(helper, ACTIVE)).take(5) {
            let helper = Gear::of(helper, rules);
            dice.extend(helper.lends.filter(|_| gear.is_gun() || !helper.has(Key::ForGuns)));
        }
        if edge.stance == IMPAIRED || marked(&item, STALLED) {
            dice = vec![4];
        } else if let (ENHANCED, Some(own)) = (edge.stance, dice.first_mut()) {
            *own = 12;
        }
        let unsound = inventory::fault(&item, rules);
        let adds = without(rules).contains(&OddRule::HighestDie);
        Strike {
            who: sheet.id.clone(),
            adds,
            place,
            item,
            gear,
            dice,
            boosted: edge.boosted,
            unsound,
        }
    }

    /// Every attack that someone could make now; their fists if there is no other.
    pub fn ready(sheet: &Sheet, edge: Edge, rules: Rulebook) -> Vec<Strike> {
        let armed =
            |(_, item): &(usize, &Item)| item.list != SCARS && Gear::of(item, rules).is_weapon();
        let weapons = sheet.items.iter().enumerate().filter(armed).take(20);
        let mut ready: Vec<Strike> =
            weapons.map(|(place, _)| Strike::new(sheet, place, edge, rules)).collect();
        ready.retain(|strike| strike.hindrance().is_none());
        if !ready.iter().any(Strike::is_ordinary) {
            ready.push(Strike::new(sheet, UNARMED, edge, rules));
        }
        ready
    }

    /// What they use when nobody says: their heaviest weapon that costs nothing.
    pub fn best(sheet: &Sheet, edge: Edge, rules: Rulebook) -> Strike {
        let ready = Strike::ready(sheet, edge, rules).into_iter().rev().filter(Strike::is_ordinary);
        let best =
            ready.max_by_key(|strike| (strike.gear.dice.iter().max().copied(), strike.dice.len()));
        best.unwrap_or_else(|| Strike::new(sheet, UNARMED, edge, rules))
    }

    fn is_ordinary(&self) -> bool {
        let special =
            self.gear.has(Key::OneUse) || self.gear.hp.is_some() || !self.gear.prey.is_empty();
        self.item.list.is_empty() && !special
    }

    /// Why it cannot be used.
    pub fn hindrance(&self) -> Option<&'static str> {
        let fallen = self.item.marks.has(HP) && self.item.marks.get(HP) <= 0;
        let mark = [MISFIRED, UNLOADED].into_iter().find(|mark| marked(&self.item, mark));
        mark.or(self.unsound).or(fallen.then_some("Down"))
    }

    pub fn label(&self) -> String {
        self.gear.label(&self.dice)
    }

    pub fn blow(&self) -> Blow {
        let off = self.gear.has(Key::Switched) && !marked(&self.item, ACTIVE);
        Blow {
            die: self.dice.iter().max().copied(),
            pierce: if off { 0 } else { self.gear.pierce },
            ..Blow::of(&self.gear)
        }
    }

    /// The damage of a roll, before Armour.
    pub fn damage(&self, kept: i64) -> i64 {
        (kept + self.gear.plus).max(0)
    }

    pub fn fails_on_one(&self) -> bool {
        self.gear.has(Key::Misfires) || self.gear.has(Key::Misses)
    }

    pub fn fails(&self, throw: &Throw) -> bool {
        self.fails_on_one() && throw.shows(1)
    }

    fn notation(&self) -> String {
        let each = self.dice.iter().map(|sides| format!("d{sides}"));
        if self.adds { each.collect::<Vec<_>>().join("+") } else { highest_of(&self.dice) }
    }

    pub fn throw(&self, ctx: &mut Context) -> Played<Throw> {
        let roll = ctx.throw(&self.notation(), self.item.name())?;
        let faces = match ctx.rules.on("any-die") {
            true => roll.faces.iter().map(|face| face.value.into()).collect(),
            false => vec![roll.total],
        };
        Ok(Throw { kept: roll.total, faces })
    }

    /// The chance of doing no more than `damage`, before Armour.
    fn at_most(&self, damage: i64, any_die: bool) -> f64 {
        let all_within = |low: i64, high: i64| -> f64 {
            let within =
                |&sides: &u32| (high.min(sides.into()) - low + 1).max(0) as f64 / f64::from(sides);
            self.dice.iter().map(within).product()
        };
        let face = damage - self.gear.plus;
        if self.adds
            && self.dice.len() > 1
            && let Some((totals, of)) = spread(&self.notation())
        {
            let within = totals.iter().filter(|(total, _)| *total <= face);
            return within.map(|(_, ways)| *ways as f64).sum::<f64>() / of as f64;
        }
        match (self.fails_on_one(), any_die) {
            (false, _) => all_within(1, face),
            (true, false) => all_within(1, face.max(1)),
            (true, true) => 1.0 - all_within(2, 100) + all_within(2, face),
        }
    }
}

/// The chance that these strikes together leave the target dead or out of the fight.
///
/// A gang has too many throws to try one by one, so this sums over which strike rolls
/// highest. A test holds it to the exact odds of the attack itself.
pub fn drop_chance(game: &Hack, strikes: &[Strike], target: &Sheet, rules: Rulebook) -> Fraction {
    const PARTS: f64 = 1e9;
    let (armour, any_die) = (game.wards(target, rules), rules.on("any-die"));
    let armours: Vec<i64> = strikes.iter().map(|strike| armour.against(&strike.blow())).collect();
    let (hp, strength) = (target.scores.get(HP).max(0), target.scores.get(STR));
    let mut chance = 0.0;
    for (place, (strike, armour)) in strikes.iter().zip(&armours).enumerate() {
        let most =
            strike.dice.iter().map(|&sides| i64::from(sides)).sum::<i64>() + strike.gear.plus;
        for damage in (hp + armour + 1).max(1)..=most {
            let mut wins = strike.at_most(damage, any_die) - strike.at_most(damage - 1, any_die);
            for (other, (rival, its_armour)) in strikes.iter().zip(&armours).enumerate() {
                if other != place {
                    let takes_ties = (its_armour, other) < (armour, place);
                    wins *= rival.at_most(damage - i64::from(takes_ties), any_die);
                }
            }
            let left = strength - (damage - armour - hp);
            let fails = if game.has(OddRule::CriticalDamage) { 20 - save_target(left) } else { 0 };
            chance += wins * if left <= 0 { 1.0 } else { fails as f64 / 20.0 };
        }
    }
    Fraction::new((chance * PARTS + 0.5) as u64, PARTS as u64)
}
