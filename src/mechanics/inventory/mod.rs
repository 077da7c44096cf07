//! Things that run down: counts, limits and usage dice, and using whatever has them.

mod row;
#[cfg(test)]
mod tests;
mod using;

pub use row::{USING, annotate, each_item_row, plain_row, row, stamped};
pub(super) use using::apply;
pub use using::{Inventory, begin, describe, destroy, effects_of, restock, spend, wear};

use super::usage::{self, USAGE_DIE};
use crate::content::reader::{DAMAGE, Does, Gear};
pub use crate::rules::items::{BROKEN, SPENT, USED, USED_UP};
use crate::rules::{Item, Rulebook, Scene, Sheet, Span};

/// The qualities that limit uses.
pub const HOURLY: &str = "Hourly";
pub const DAILY: &str = "Daily";
pub const EACH_REST: &str = "Each rest";
pub const EACH_SESSION: &str = "Each session";
const LIMITS: [&str; 4] = [HOURLY, DAILY, EACH_REST, EACH_SESSION];
const SINGLE_USE: &str = "Single use";
/// Bastionland's, which leaves a weapon a weapon.
const ONE_USE: &str = "One use";
const ROLLS: &str = "Rolls";
const USE: &str = "Use";
/// A week of rations still fits across a phone as dots.
pub const MOST_DOTS: i64 = 7;
/// Any of these qualities makes a weapon.
const ARMS: [&str; 8] =
    ["Melee", "Ranged", "Two-handed", "Blunt", "Sword", "Dagger", "Staff", "Bow"];
const GUARDS: [&str; 4] = ["Armour", "AP", "AC", "Shield"];

/// Whether its line gives it something to do, or to count, when it is used.
pub fn is_usable(gear: &Gear) -> bool {
    let qualities = [USE, ROLLS, SINGLE_USE, USAGE_DIE].iter().chain(&LIMITS);
    !gear.effects.is_empty() || qualities.into_iter().any(|quality| gear.has(quality))
}

/// Bare dice make a weapon, unless they are what using it does.
pub fn is_armed(gear: &Gear) -> bool {
    ARMS.iter().any(|quality| gear.has(quality)) || (gear.has(DAMAGE) && !is_usable(gear))
}

pub fn protects(gear: &Gear) -> bool {
    GUARDS.iter().any(|quality| gear.has(quality))
}

/// Its uses between one refreshing and the next. A talent's count is such a limit.
fn limit(item: &Item, gear: &Gear) -> Option<i64> {
    let limit = LIMITS.iter().find_map(|limit| gear.get(limit));
    limit.map(|limit| limit.number().unwrap_or(1)).or(gear.count.filter(|_| !item.list.is_empty()))
}

/// How many there were. A potion with nothing else to run down is drunk once.
fn stock(item: &Item, gear: &Gear) -> Option<i64> {
    let lasts = limit(item, gear).is_some() || gear.has(USAGE_DIE);
    let drunk = !lasts && gear.effects.iter().any(|effect| effect.does == Does::Spend);
    let single = drunk || gear.has(SINGLE_USE) || gear.has(ONE_USE) || item.marks.has(SPENT);
    gear.count.or(single.then_some(1)).filter(|_| item.list.is_empty())
}

fn in_stock(item: &Item, gear: &Gear) -> Option<i64> {
    let is_gone = gear.count.is_none() && item.marks.has(USED_UP);
    stock(item, gear).map(|stock| if is_gone { 0 } else { (stock - item.marks.get(SPENT)).max(0) })
}

/// What remains of its uses until it is refreshed, or else of its stock.
pub fn left(item: &Item, rules: Rulebook) -> Option<i64> {
    let gear = &rules.read(item).value;
    limit(item, gear).map(|limit| (limit - item.marks.get(USED)).max(0)).or(in_stock(item, gear))
}

pub fn is_used_up(item: &Item, rules: Rulebook) -> bool {
    let gear = &rules.read(item).value;
    let was_used = item.list.is_empty() && item.marks.get(USED) > 0 && limit(item, gear).is_none();
    item.marks.has(USED_UP)
        || was_used
        || in_stock(item, gear) == Some(0)
        || usage::die(item, rules).is_some_and(|sides| sides <= 0)
}

/// `Broken` or `Used up`, if it is either.
pub fn fault(item: &Item, rules: Rulebook) -> Option<&'static str> {
    item.marks.has(BROKEN).then_some(BROKEN).or_else(|| is_used_up(item, rules).then_some(USED_UP))
}

pub fn is_sound(item: &Item, rules: Rulebook) -> bool {
    fault(item, rules).is_none()
}

/// Keeps the Used up stamp in step with counts that were changed by hand.
pub fn settle(sheet: &mut Sheet, rules: Rulebook) {
    sheet.items.iter_mut().for_each(|item| settle_item(item, rules));
}

fn settle_item(item: &mut Item, rules: Rulebook) {
    let gear = &rules.read(item).value;
    match in_stock(item, gear) {
        Some(0) => {
            item.marks.set(USED_UP, 1);
            if gear.count.is_none() {
                item.marks.remove(SPENT);
            }
        }
        Some(_) if gear.count.is_some() && item.marks.has(USED_UP) => {
            item.marks.remove(USED_UP);
            usage::restock(item);
        }
        _ => {}
    }
}

/// Gives back the uses of whatever has this limit.
pub fn refresh(sheet: &mut Sheet, limit: &str, rules: Rulebook) {
    for item in sheet.items.iter_mut().filter(|item| rules.read(item).value.has(limit)) {
        item.marks.remove(USED);
    }
}

/// Refreshes what this long outlasts, for one sheet or, with nobody named, for all.
pub(super) fn time_passes(scene: &mut Scene, who: &str, count: i64, span: Span, rules: Rulebook) {
    let limits: &[&str] = match (span, count) {
        (Span::Day, 1..) => &[HOURLY, DAILY],
        (Span::Turn, 6..) => &[HOURLY],
        _ => &[],
    };
    for sheet in scene.sheets.iter_mut().filter(|sheet| who.is_empty() || sheet.id == who) {
        limits.iter().for_each(|limit| refresh(sheet, limit, rules));
    }
}

/// What is left of the number in its line, and that number: its stock, or else its limit.
pub fn count(item: &Item, rules: Rulebook) -> Option<(i64, i64)> {
    let gear = &rules.read(item).value;
    match gear.count.filter(|_| item.list.is_empty()) {
        Some(count) => in_stock(item, gear).zip(Some(count)),
        None => left(item, rules).zip(limit(item, gear)),
    }
}
