//! Blows, armour, ongoing damage and being Helpless.

use super::super::gear::{self, TWO_HANDED};
use super::super::roll::{self, Edge, Outcome, Purpose, REPEAT, Stance, Test, is_doomed};
use super::super::{DEAD, Engine, HP, Terms, combat, hooks, knows, level};
use super::{BlackSword, ONGOING, pacts};
use crate::mechanics::{inventory, usage};
use crate::rules::{Action, Context, Item, Played, Rulebook, Scene, Sheet, Tone};

pub const RAGING: &str = "Raging";
pub const IMPAIRED: &str = "Impaired";
pub const INJURED: &str = "Injured";
pub const VULNERABLE: &str = "Vulnerable";
pub const RESISTANT: &str = "Resistant";
pub const RIDDLE: &str = "Riddle of steel";
pub const HELPLESS: &str = "Helpless";
pub const ARMOUR: &str = "Armour";
const ARMED: &str = "Weapon die";
const UNARMED: &str = "Unarmed die";
const ENTANGLED: &str = "Entangled";
const PINNED: &str = "Pinned down";
const FIRST_ARROW: &str = "First arrow";
const UNAWARE: &str = "Unaware target";

/// Each attack effect, whether it deals damage, and the condition that it leaves.
const EFFECTS: [(&str, bool, &str); 10] = [
    ("Break", true, "Weapon broken"),
    ("Brutal", true, ""),
    ("Disarm", false, "Disarmed"),
    ("Entangle", false, ENTANGLED),
    ("Flurry", true, ""),
    ("Pin down", true, PINNED),
    ("Sacrifice", true, ""),
    ("Shove", false, "Shoved"),
    ("Sweep", true, ""),
    ("Vicious", true, ""),
];

pub fn armour(hero: &Sheet, rules: Rulebook) -> i64 {
    let worked_out = match gear::best(hero, ARMOUR, rules) {
        Some(worn) => worn + i64::from(knows(hero, "Trollish ruggedness", rules)),
        None => i64::from(knows(hero, "Armour of scars", rules)),
    };
    hero.derived(ARMOUR, worked_out).max(0)
}

/// The sides of their own damage die.
fn own_die(hero: &Sheet, armed: bool, rules: Rulebook) -> i64 {
    let step = |name| 2 * i64::from(knows(hero, name, rules));
    let sides = match armed || knows(hero, "Pit-fighter", rules) {
        true => 6 + step("Vicious") + step("Bloodlust"),
        false => 4 + step("Vicious"),
    };
    hero.derived(if armed { ARMED } else { UNARMED }, sides).clamp(2, 100)
}

pub fn derived(hero: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
    let [armed, unarmed] = [true, false].map(|armed| own_die(hero, armed, rules));
    let numbers = [(ARMOUR, armour(hero, rules)), (ARMED, armed), (UNARMED, unarmed)];
    numbers.map(|(name, value)| (name.to_owned(), value)).into()
}

fn damage_die(hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> i64 {
    match weapon {
        Some(weapon) if weapon.marks.has(RIDDLE) => 12,
        _ => own_die(hero, weapon.is_some(), rules),
    }
}

/// A runic weapon deals one of its wielder's attributes.
fn runic_damage(hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> Option<i64> {
    let reading = rules.read(weapon?);
    Some(hero.scores.find(reading.value.get("Deals")?.scores.first()?)?.now)
}

impl Engine for BlackSword {
    fn terms(&self) -> Terms {
        Terms {
            initiative: "WIS",
            rank: "Level",
            fallen: HELPLESS,
            damage_over_rank: 3,
            defences: ["Parry", "Dodge"],
        }
    }

    fn weigh(&self, hero: &Sheet, test: &mut Test, rules: Rulebook) {
        test.disadvantage(is_doomed(hero), "Doomed");
        test.disadvantage(hero.is(INJURED), INJURED);
        test.disadvantage(hero.is(IMPAIRED) && test.ability == "DEX", IMPAIRED);
        for talent in ["Scout", "Paranoid"] {
            test.advantage(
                test.purpose == Purpose::Initiative && knows(hero, talent, rules),
                talent,
            );
        }
        let parrying = test.purpose == Purpose::Defence && test.ability == "STR";
        test.advantage(
            parrying && gear::carried(hero, &|item| gear::is_shield(item, rules), rules).is_some(),
            "Shield",
        );
        if test.purpose != Purpose::Plain && knows(hero, "Battle hardened", rules) {
            test.critical = 3;
        }
    }

    fn damage_dice(&self, hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> String {
        runic_damage(hero, weapon, rules)
            .map_or(format!("d{}", damage_die(hero, weapon, rules)), |fixed| fixed.to_string())
    }

    fn twists(&self, hero: &Sheet, rules: Rulebook) -> Vec<&'static str> {
        let mut twists: Vec<_> = EFFECTS.map(|effect| effect.0).into();
        twists.extend(knows(hero, "Hunter", rules).then_some(FIRST_ARROW));
        twists.extend(knows(hero, "Assassin", rules).then_some(UNAWARE));
        twists
    }

    fn strike(
        &self,
        hero: &mut Sheet,
        place: usize,
        target: &mut Sheet,
        mut stance: Stance,
        ctx: &mut Context,
    ) -> Played<Option<i64>> {
        Stance::release(ctx);
        let weapon = hero.items.get(place).cloned();
        let rules = ctx.rules;
        let is = |quality| weapon.as_ref().is_some_and(|weapon| gear::has(weapon, quality, rules));
        let effect = EFFECTS.into_iter().find(|effect| stance.has(effect.0));
        let mut test = combat::attack_test(hero, weapon.as_ref(), rules);
        let mut doom = 0;
        if effect.is_some() {
            doom = roll::doom(hero, Edge { up: false, down: stance.has(REPEAT) }, ctx)?;
            test.doom_paid = true;
        }
        test.advantage(target.is(ENTANGLED), ENTANGLED);
        if weapon.as_ref().is_some_and(|weapon| gear::is_ranged(weapon, rules))
            && gear::carried(hero, &|item| gear::is(item, "Targeting monocle", rules), rules)
                .is_some()
        {
            stance.foe = 0;
        }
        let sure = stance.has(FIRST_ARROW) || stance.has(UNAWARE);
        let outcome = if sure { Outcome::Passed } else { test.roll(self, hero, stance, ctx)? };
        if outcome == Outcome::Fumbled && is("Freezing") {
            inventory::destroy(hero, place, ctx)?;
            let rolled = ctx.roll("d6", "frost")?;
            ctx.shift(hero, HP, -rolled);
        }
        if !outcome.passed() {
            return Ok(None);
        }
        if let Some((_, harms, condition)) = effect.filter(|effect| !effect.2.is_empty()) {
            target.set_condition(condition, true);
            ctx.say(&format!("{condition}."));
            if !harms {
                return Ok(Some(0));
            }
        }
        let critical = outcome == Outcome::Critical;
        let mut damage = if stance.has(UNAWARE) {
            hero.scores.get("DEX")
        } else {
            blow(hero, place, target, critical, ctx)?
        };
        let mut add = |amount: i64, why: &str, ctx: &mut Context| {
            ctx.say(&format!("+ {amount} for {why}."));
            damage += amount;
        };
        if stance.has(FIRST_ARROW) {
            add(level(hero), "the first arrow", ctx);
        }
        if stance.has("Brutal") {
            add(doom, "a Brutal blow", ctx);
        }
        if hero.is(RAGING) {
            let fury = ctx.roll("d6", "rage")?;
            add(fury, if fury == 1 { "rage, which now ends" } else { "rage" }, ctx);
            hero.set_condition(RAGING, fury > 1);
        }
        if stance.has("Sacrifice") {
            damage *= if critical { 3 } else { 2 };
            ctx.say(if critical { "Tripled." } else { "Doubled." });
            if weapon.is_some() {
                inventory::destroy(hero, place, ctx)?;
            }
        }
        if stance.has("Vicious") || is("Burning") {
            target.items.push(ongoing(4));
            ctx.say("It also deals Ud4 ongoing damage.");
        }
        if stance.has("Flurry") {
            ctx.say("Attack again at once, for no action.");
        }
        Ok(Some(damage))
    }

    fn absorb(&self, sheet: &mut Sheet, damage: i64, fumbled: bool, ctx: &mut Context) -> i64 {
        let armour = armour(sheet, ctx.rules);
        let through = if fumbled { damage } else { (damage - armour).max(0) };
        if armour > 0 && fumbled {
            ctx.say("Armour is ignored.");
        } else if armour > 0 {
            ctx.say(&format!("{damage} − Armour {armour} = {through}."));
        }
        if sheet.is(RAGING) {
            ctx.say("Halved by rage.");
            return (through + 1) / 2;
        }
        through
    }
}

/// The weapon's own damage, before anything is added.
fn blow(
    hero: &mut Sheet,
    place: usize,
    target: &Sheet,
    critical: bool,
    ctx: &mut Context,
) -> Played<i64> {
    let weapon = hero.items.get(place);
    let raided = (critical && knows(hero, "Raider", ctx.rules)).then(|| hero.scores.get("STR"));
    if let Some(fixed) = runic_damage(hero, weapon, ctx.rules).max(raided) {
        return Ok(fixed);
    }
    let edge = Edge {
        up: weapon.is_some_and(|weapon| gear::has(weapon, TWO_HANDED, ctx.rules))
            || target.is(VULNERABLE),
        down: is_doomed(hero) || target.is(RESISTANT),
    };
    let sides = damage_die(hero, weapon, ctx.rules);
    let roll = ctx.roll(&edge.dice(sides, false), "damage")?;
    if roll == 1 && weapon.is_some_and(|weapon| weapon.marks.has(RIDDLE)) {
        inventory::destroy(hero, place, ctx)?;
    }
    if critical {
        ctx.say(&format!("Critical: {sides} + {roll}."));
    }
    Ok(if critical { sides + roll } else { roll })
}

pub fn ongoing(sides: i64) -> Item {
    Item::new(&format!("Wound (Ud{sides})")).listed(ONGOING)
}

pub fn afflict(hero: &mut Sheet, _action: &Action, ctx: &mut Context) -> Played {
    let size = ctx.choose("How bad is it?", &["Ud4", "Ud6", "Ud8"])? as i64;
    hero.items.push(ongoing(4 + 2 * size));
    ctx.title_for(hero, ONGOING, ONGOING);
    ctx.say("Roll it each turn until it is depleted.");
    Ok(())
}

/// Rolls one source of ongoing damage, and drops it once it is depleted.
pub fn bleed(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    let sides = usage::die(sheet.item(place)?, ctx.rules).unwrap_or(4).max(4);
    ctx.hand_dice_to(sheet);
    let (damage, left) = usage::roll(sides, &format!("d{sides}"), ONGOING, ctx)?;
    usage::set(sheet.item_mut(place)?, left);
    if left == 0 {
        sheet.take_item(place)?;
    }
    ctx.say(&format!("{}:", sheet.name));
    ctx.shift(sheet, HP, -damage);
    Ok(())
}

pub fn end_turn(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    for condition in [ENTANGLED, PINNED] {
        sheet.set_condition(condition, false);
    }
    for place in (0..sheet.items.len()).rev() {
        if sheet.item(place)?.list == ONGOING && sheet.scores.get(HP) > 0 {
            bleed(sheet, place, ctx)?;
        }
    }
    Ok(())
}

pub fn helpless(
    game: &BlackSword,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let hero = scene.sheet_mut(&action.who)?;
    ctx.title_for(hero, HELPLESS, HELPLESS);
    if hero.fact(pacts::OMEN) == pacts::HUNGRY {
        ctx.say("The runic weapon turns on its wielder.");
        ctx.verdict(Tone::Bad, "Killed");
        hero.set_condition(DEAD, true);
        return Ok(());
    }
    let sides = if action.arg(0).is_empty() { 6 } else { 4 };
    let row = pacts::mishap(HELPLESS, sides, knows(hero, "Will to live", ctx.rules), ctx)?;
    hooks::fate(game, scene, &action.who, &row, ctx)?;
    let hero = scene.sheet_mut(&action.who)?;
    if !hero.is(DEAD) && knows(hero, "Tough as nails", ctx.rules) {
        ctx.say("Tough as nails:");
        ctx.shift(hero, HP, level(hero));
    }
    Ok(())
}
