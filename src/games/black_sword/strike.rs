//! One blow: its test, its attack effect and its damage.

use super::gear::{self, ARMOUR, TWO_HANDED};
use super::roll::{self, Edge, Outcome, Purpose, REPEAT, Stance, Test, is_doomed};
use super::wounds::{RAGING, armour, ongoing};
use super::{HP, knows, level};
use crate::mechanics::{inventory, usage};
use crate::rules::{Context, Item, Played, Rulebook, Sheet};

pub const VULNERABLE: &str = "Vulnerable";
pub const RESISTANT: &str = "Resistant";
pub const RIDDLE: &str = "Riddle of steel";

const ARMED: &str = "Weapon die";
const UNARMED: &str = "Unarmed die";
pub const ENTANGLED: &str = "Entangled";
pub const PINNED: &str = "Pinned down";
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

/// What an attack with this weapon tests.
pub fn ability(hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> &'static str {
    let by_dex = |item: &Item| {
        let light_blade = gear::has(item, "Blade", rules) && !gear::has(item, TWO_HANDED, rules);
        let nimble = hero.scores.get("DEX") > hero.scores.get("STR");
        gear::is_ranged(item, rules)
            || (light_blade && nimble && knows(hero, "Sword master", rules))
    };
    if weapon.is_some_and(by_dex) { "DEX" } else { "STR" }
}

/// The sides of their own damage die.
fn own_die(hero: &Sheet, armed: bool, rules: Rulebook) -> i64 {
    let step =
        |sides, gift| usage::larger(sides).filter(|_| knows(hero, gift, rules)).unwrap_or(sides);
    let full = armed || knows(hero, "Pit-fighter", rules);
    let sides = step(if full { step(6, "Bloodlust") } else { 4 }, "Vicious");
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

pub fn damage_dice(hero: &Sheet, weapon: Option<&Item>, rules: Rulebook) -> String {
    runic_damage(hero, weapon, rules)
        .map_or(format!("d{}", damage_die(hero, weapon, rules)), |fixed| fixed.to_string())
}

/// The special attacks open to this character.
pub fn twists(hero: &Sheet, rules: Rulebook) -> Vec<&'static str> {
    let mut twists: Vec<_> = EFFECTS.map(|effect| effect.0).into();
    twists.extend(knows(hero, "Hunter", rules).then_some(FIRST_ARROW));
    twists.extend(knows(hero, "Assassin", rules).then_some(UNAWARE));
    twists
}

/// One attack with the item at `place`, or unarmed. Gives the damage if it hits.
pub fn strike(
    hero: &mut Sheet,
    place: usize,
    target: &mut Sheet,
    stance: &Stance,
    ctx: &mut Context,
) -> Played<Option<i64>> {
    Stance::release(ctx);
    let weapon = hero.items.get(place).cloned();
    let rules = ctx.rules;
    let is = |quality| weapon.as_ref().is_some_and(|weapon| gear::has(weapon, quality, rules));
    let effect = EFFECTS.into_iter().find(|effect| stance.has(effect.0));
    let mut test = Test::new(ability(hero, weapon.as_ref(), rules), Purpose::Attack);
    let mut doom = 0;
    if effect.is_some() {
        doom = roll::doom(hero, Edge { up: false, down: stance.has(REPEAT) }, ctx)?;
        test.doom_paid = true;
    }
    test.advantage(target.is(ENTANGLED), ENTANGLED);
    let monocle = gear::carried(hero, &|item| gear::is(item, "Targeting monocle", rules), rules);
    let aimed =
        monocle.is_some() && weapon.as_ref().is_some_and(|weapon| gear::is_ranged(weapon, rules));
    let stance = if aimed { &stance.against(0) } else { stance };
    let sure = stance.has(FIRST_ARROW) || stance.has(UNAWARE);
    let outcome = if sure { Outcome::Passed } else { test.roll(hero, stance, ctx)? };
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
