//! The numbers that follow from class, level and gear, any of which a hand may overrule.

use super::super::{SPELLS, gear, knows, level};
use super::magic::SLOTS;
use super::{AP, class, fight};
use crate::rules::{Rulebook, Sheet, whole_number};

const CARRIES: &str = "Carrying limit";
const ATTACKS: &str = "Attacks";

fn max_of(pool: &str) -> String {
    format!("Max {pool}")
}

/// The items carried, and how many may be before they encumber.
pub fn load(hero: &Sheet, rules: Rulebook) -> (i64, i64) {
    let pack = gear::best(hero, "Carries", rules);
    let items = gear::sound(hero, rules).len() as i64 - i64::from(pack.is_some());
    (items, hero.derived(CARRIES, hero.scores.get("STR") + pack.unwrap_or(0)))
}

pub fn attacks(hero: &Sheet, rules: Rulebook) -> i64 {
    let blows = if knows(hero, "Many blows", rules) { level(hero) } else { 1 };
    hero.derived(ATTACKS, blows).clamp(1, 10)
}

pub fn armour_points(hero: &Sheet, rules: Rulebook) -> i64 {
    let worn = fight::worn(hero, rules).iter().map(|(points, _)| points).sum();
    hero.derived(&max_of(AP), worn).max(0)
}

fn slots(hero: &Sheet, rules: Rulebook) -> [(&'static str, i64); 7] {
    let mut counts = rules.cell("Spell slots", level(hero), class::played(hero, rules)).split(' ');
    SLOTS.map(|name| {
        let count = counts.next().and_then(whole_number).unwrap_or(0);
        (name, hero.derived(&max_of(name), count).max(0))
    })
}

pub fn all(hero: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
    let mut all = vec![
        (max_of(AP), armour_points(hero, rules)),
        (CARRIES.to_owned(), load(hero, rules).1),
        (ATTACKS.to_owned(), attacks(hero, rules)),
    ];
    // A caster is also shown the first level in which they have no slots.
    let mut next = !class(hero, SPELLS, rules).is_empty();
    for (name, count) in slots(hero, rules) {
        if count > 0 || std::mem::take(&mut next) || hero.overruled.has(&max_of(name)) {
            all.push((max_of(name), count));
        }
    }
    all
}

pub fn resize_pools(hero: &mut Sheet, rules: Rulebook) {
    resize(hero, AP, armour_points(hero, rules));
    for (name, count) in slots(hero, rules) {
        if count > 0 { resize(hero, name, count) } else { hero.scores.remove(name) }
    }
}

/// Gives a pool a new size. What has been spent from it stays spent.
fn resize(hero: &mut Sheet, name: &str, size: i64) {
    let spent = hero.scores.max(name) - hero.scores.get(name);
    hero.scores.fill(name, size);
    hero.scores.set(name, (size - spent).max(0));
}
