//! Weapons and armour by class, and being Out of Action.

use super::super::gear::{self, TWO_HANDED};
use super::super::roll::{Outcome, Purpose, Stance, Test};
use super::super::{Engine, Terms, combat, hooks, knows, level};
use super::{AP, RollUnderHack, class, derived};
use crate::content::same_name;
use crate::rules::{Context, Item, Played, Plays, Rulebook, Scene, Sheet};

pub const FAT_HEAD: &str = "Fat Head";
const CRACKED: &str = "Cracked Bones";
pub const OUT: &str = "Out of Action";
const BLESSED: &str = "Blessed";
const PRAYER: &str = "In Prayer";
const FEEBLE: &str = "Feebleminded";
const BEHIND: &str = "From behind";

fn points(item: &Item, rules: Rulebook) -> i64 {
    let doubled = |points| if magic(Some(item), rules) > 0 { points * 2 } else { points };
    gear::number(item, AP, rules).map_or(0, doubled)
}

/// The best suit of armour and the best shield, each with its points.
pub fn worn<'a>(hero: &'a Sheet, rules: Rulebook) -> [(i64, Option<&'a Item>); 2] {
    let (mut suit, mut shield) = ((0, None), (0, None));
    for (_, item) in gear::sound(hero, rules) {
        let points = points(item, rules);
        if points > 0 {
            let best = if gear::is_shield(item, rules) { &mut shield } else { &mut suit };
            if points >= best.0 {
                *best = (points, Some(item));
            }
        }
    }
    [suit, shield]
}

/// Whether a class's list, such as `one-handed sword, blunt`, names an item's kind or a quality of it.
fn allowed(item: &Item, list: &str, rules: Rulebook) -> bool {
    let (gear, kind) = (&rules.read(item).value, gear::kind(item, rules));
    list.split(", ").any(|listed| match listed.strip_prefix("one-handed ") {
        _ if listed == "any" => true,
        Some(listed) => !gear.has(TWO_HANDED) && allowed(item, listed, rules),
        None if listed == "shield" => gear::is_shield(item, rules),
        None => {
            let qualities = gear.qualities.iter().map(|quality| &quality.name);
            qualities.chain(&kind).any(|name| same_name(name, listed))
        }
    })
}

pub fn wrong_armour(hero: &Sheet, rules: Rulebook) -> bool {
    let mut worn = worn(hero, rules).into_iter().filter_map(|(_, item)| item);
    worn.any(|item| !allowed(item, class(hero, "Armour", rules), rules))
}

fn heft(weapon: Option<&Item>, rules: Rulebook) -> i64 {
    2 * i64::from(weapon.is_some_and(|weapon| gear::has(weapon, TWO_HANDED, rules)))
}

/// The bonus of `Sword +2`, `Sword (magic +2)`, `Sword (magic)` or `Magic sword`.
fn magic(item: Option<&Item>, rules: Rulebook) -> i64 {
    let Some(item) = item else { return 0 };
    let gear = &rules.read(item).value;
    match (gear.magic, gear.get("Magic")) {
        (0, Some(magic)) => magic.number().unwrap_or(1),
        (0, None) => {
            let (first, _) = gear.name.split_once(' ').unwrap_or_default();
            i64::from(gear::has(&Item::new(&format!("It ({first})")), "Magic", rules))
        }
        (bonus, _) => bonus,
    }
}

pub fn plays(item: &Item, rules: Rulebook) -> Plays {
    let mut plays = gear::plays(item, AP, rules);
    match magic(Some(item), rules) {
        0 => {}
        bonus if plays.weapon => plays.says.push(format!("{bonus:+} to hit and damage")),
        1.. if plays.protects => {
            plays.says.push(format!("magic doubles it to {} AP", points(item, rules)))
        }
        _ => {}
    }
    plays
}

impl Engine for RollUnderHack {
    fn terms(&self) -> Terms {
        Terms {
            initiative: "DEX",
            rank: "HD",
            fallen: OUT,
            damage_over_rank: 1,
            defences: ["Defend melee", "Defend ranged"],
        }
    }

    fn weigh(&self, hero: &Sheet, test: &mut Test, rules: Rulebook) {
        let (items, limit) = derived::load(hero, rules);
        test.disadvantage(items > limit, "Encumbered");
        test.disadvantage(hero.is(FAT_HEAD), FAT_HEAD);
        if hero.is(CRACKED) && ["STR", "DEX", "CON"].contains(&test.ability) {
            test.adjust(-2, CRACKED);
        }
        if matches!(test.purpose, Purpose::Attack | Purpose::Defence) && wrong_armour(hero, rules) {
            test.add(derived::armour_points(hero, rules), "for armour");
        }
        if test.purpose == Purpose::Attack && hero.is(BLESSED) {
            test.adjust(1, BLESSED);
        }
        if test.purpose == Purpose::Defence {
            test.adjust(i64::from(hero.is(BLESSED)), BLESSED);
            test.advantage(hero.is(PRAYER), PRAYER);
        }
        if test.ability == "INT" && hero.is(FEEBLE) {
            test.adjust((4 - hero.scores.get("INT")).min(0), FEEBLE);
        }
        let weapon = test.weapon;
        let strange =
            weapon.is_some_and(|weapon| !allowed(weapon, class(hero, "Weapons", rules), rules));
        test.disadvantage(strange, "Not a class weapon");
        test.add(heft(weapon, rules), "two-handed");
        test.adjust(magic(weapon, rules), "Magic");
    }

    fn attacks(&self, hero: &Sheet, rules: Rulebook) -> i64 {
        derived::attacks(hero, rules)
    }

    fn damage_dice(&self, hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> String {
        let dice = class(hero, if weapon.is_some() { "Damage" } else { "Unarmed" }, rules);
        plus(dice, heft(weapon, rules) + magic(weapon, rules))
    }

    fn twists(&self, hero: &Sheet, rules: Rulebook) -> Vec<&'static str> {
        knows(hero, "Backstab", rules).then_some(BEHIND).into_iter().collect()
    }

    fn strike(
        &self,
        hero: &mut Sheet,
        place: usize,
        _target: &mut Sheet,
        stance: Stance,
        ctx: &mut Context,
    ) -> Played<Option<i64>> {
        let weapon = hero.items.get(place).cloned();
        let (weapon, behind) = (weapon.as_ref(), stance.has(BEHIND));
        let mut test = combat::attack_test(hero, weapon, ctx.rules);
        test.advantage(behind, BEHIND);
        let outcome = test.roll(self, hero, stance, ctx)?;
        if !outcome.passed() {
            return Ok(None);
        }
        let dice = match behind {
            true => plus(
                if weapon.is_some() { "2d6" } else { "2d4" },
                level(hero) + heft(weapon, ctx.rules) + 2 * magic(weapon, ctx.rules),
            ),
            false => self.damage_dice(hero, weapon, ctx.rules),
        };
        let damage = ctx.roll(&dice, "damage")?.max(0);
        if outcome == Outcome::Critical {
            ctx.say(&format!("Critical: {damage} doubled."));
            return Ok(Some(damage * 2));
        }
        Ok(Some(damage))
    }

    fn absorb(&self, sheet: &mut Sheet, mut damage: i64, fumbled: bool, ctx: &mut Context) -> i64 {
        if fumbled {
            ctx.say(&format!("Critical: {damage} doubled."));
            damage *= 2;
        }
        let soaked = sheet.scores.get(AP).clamp(0, damage);
        if soaked > 0 {
            ctx.shift(sheet, AP, -soaked);
        }
        damage - soaked
    }
}

fn plus(dice: &str, bonus: i64) -> String {
    if bonus != 0 { format!("{dice}{bonus:+}") } else { dice.to_owned() }
}

/// A day has passed.
pub fn mend(hero: &mut Sheet) {
    hero.set_condition(FAT_HEAD, false);
    hero.set_condition(CRACKED, false);
}

pub fn out_of_action(
    game: &RollUnderHack,
    scene: &mut Scene,
    who: &str,
    ctx: &mut Context,
) -> Played {
    ctx.title_for(scene.sheet(who)?, OUT, OUT);
    hooks::fate(game, scene, who, &ctx.table(OUT)?, ctx)
}
