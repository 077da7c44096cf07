//! The values on a sheet that follow from others, and keeping them in step.

use super::ruleset::words::*;
use super::ruleset::{Formula, Ruleset, Track};
use crate::mechanics::growth::LEVEL;
use crate::mechanics::{formula, usage};
use crate::rules::{Context, Item, Kind, Played, Rulebook, Sheet, whole_number};

pub const MOST_ATTACKS: i64 = 10;

impl Ruleset {
    fn derived_value(&self, derived: &Formula, sheet: &Sheet, rules: Rulebook) -> Option<i64> {
        let (scope, name) = (self.scope(sheet, rules), derived.name.as_str());
        let modifiers = self.modifiers.iter().filter(|modifier| !modifier.by_choice);
        let amounts = modifiers.flat_map(|modifier| {
            modifier.amounts(name, false).filter(|_| scope.holds(&modifier.when))
        });
        let modified: i64 = amounts.filter_map(|amount| scope.number(amount)).sum();
        let value =
            scope.number(&derived.text)? + modified + self.by_conditions(sheet, name, rules);
        Some(sheet.derived(name, value))
    }

    /// A track's maximum, if it rests on no dice. Conditions come and go, and so do not move it.
    fn most(&self, track: &Track, sheet: &Sheet, rules: Rulebook) -> Option<i64> {
        let well = if sheet.conditions.is_empty() {
            sheet
        } else {
            &Sheet { conditions: Vec::new(), ..sheet.clone() }
        };
        Some(
            sheet
                .derived(&Track::max_of(&track.name), self.scope(well, rules).number(&track.most)?),
        )
    }

    /// The blows in one action, in a game that gives several.
    pub fn attacks(&self, sheet: &Sheet, rules: Rulebook) -> Option<i64> {
        let written = Some(&self.fighting.attacks)
            .filter(|text| !text.is_empty() && sheet.kind == Kind::Character)?;
        let blows = self.scope(sheet, rules).number(written).unwrap_or(1);
        Some(sheet.derived(ATTACKS, blows).clamp(1, MOST_ATTACKS))
    }

    /// The name and size of their slots for each level of spell.
    fn spell_slots(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        let grid = &self.magic.slots;
        if grid.is_empty() {
            return Vec::new();
        }
        let column = self.class_of(sheet).map_or(SLOTS, |class| &class.name);
        let written = self
            .by_class(sheet, grid)
            .unwrap_or_else(|| rules.cell(grid, sheet.scores.get(LEVEL), column));
        let mut counts = written.split([' ', '/', ',']).filter(|count| !count.is_empty());
        let slots = (1..=MOST_SPELL_LEVELS).map(slots_of).map(|name| {
            let count = sheet
                .derived(&Track::max_of(&name), counts.next().and_then(whole_number).unwrap_or(0));
            (name, count.max(0))
        });
        slots.collect()
    }

    /// The numbers that the rules work out, unless a hand has overruled them.
    pub fn worked_out(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        let mut all = Vec::new();
        if sheet.kind != Kind::Group && !self.is_extra(ARMOUR) && self.fighting.worn.is_empty() {
            all.push((ARMOUR.to_owned(), self.armour(sheet, rules)));
        }
        if sheet.kind != Kind::Character {
            return all;
        }
        for derived in &self.derived {
            all.extend(
                self.derived_value(derived, sheet, rules)
                    .map(|value| (derived.name.clone(), value)),
            );
        }
        for track in self.tracks.iter().filter(|track| whole_number(&track.most).is_none()) {
            all.extend(
                self.most(track, sheet, rules).map(|most| (Track::max_of(&track.name), most)),
            );
        }
        all.extend(self.pack(sheet, rules).map(|pack| (self.load_name().to_owned(), pack.most())));
        all.extend(self.attacks(sheet, rules).map(|blows| (ATTACKS.to_owned(), blows)));
        // A caster is also shown the first level in which they have no slots.
        let mut next = self.casts(sheet);
        for (name, count) in self.spell_slots(sheet, rules) {
            let name = Track::max_of(&name);
            if count > 0 || std::mem::take(&mut next) || sheet.overruled.has(&name) {
                all.push((name, count));
            }
        }
        all
    }

    /// Gives a new character some tracks: `Stress: 0 of 6`, `Health: d6 + Might`, `Nerve: Ud8`.
    pub fn start(&self, tracks: &[Track], sheet: &mut Sheet, ctx: &mut Context) -> Played {
        self.work_out(sheet, ctx.rules);
        for Track { name, start, most, is_usage_die } in tracks {
            if *is_usage_die {
                sheet.items.push(Item::new(&format!("{name} ({most})")).listed(usage::USAGE_DICE));
                continue;
            }
            let most = ctx.roll(&self.scope(sheet, ctx.rules).dice(most)?, name)?;
            sheet.scores.fill(name, most);
            if let Some(start) = start {
                let start = ctx.roll(&self.scope(sheet, ctx.rules).dice(start)?, name)?;
                sheet.scores.set(name, start);
            }
        }
        Ok(())
    }

    /// Works out some derived values. One that is looked up may be words.
    pub fn derive<'a>(
        &self,
        which: impl IntoIterator<Item = &'a Formula>,
        sheet: &mut Sheet,
        rules: Rulebook,
    ) {
        for derived in which {
            if let Some(value) = self.derived_value(derived, sheet, rules) {
                sheet.scores.set(&derived.name, value);
                continue;
            }
            let scope = self.scope(sheet, rules);
            let words = formula::look_up(&derived.text, &|name| scope.get(name), rules);
            if let Some(words) = words.ok().filter(|words| *words != derived.text) {
                sheet.set_fact(&derived.name, &words);
            }
        }
    }

    /// Brings a character's load, derived values and maximums into step.
    pub fn work_out(&self, sheet: &mut Sheet, rules: Rulebook) {
        if sheet.kind != Kind::Character {
            return;
        }
        if let Some(load) = self.load.as_ref().filter(|load| !load.full.is_empty()) {
            let is_overfull = self.pack(sheet, rules).is_some_and(|pack| pack.is_overfull());
            sheet.set_condition(&load.full, is_overfull);
        }
        self.derive(&self.derived, sheet, rules);
        for track in &self.tracks {
            self.resize_track(track, sheet, rules);
        }
        for (name, count) in self.spell_slots(sheet, rules) {
            if count > 0 { resize_pool(sheet, &name, count) } else { sheet.scores.remove(&name) }
        }
        let modifiers = self
            .modifiers
            .iter()
            .filter(|modifier| modifier.ceiling.is_some() && !modifier.by_choice);
        let modifiers = modifiers.filter(|modifier| self.scope(sheet, rules).holds(&modifier.when));
        let ceilings: Vec<_> =
            self.held(sheet).chain(modifiers).filter_map(|one| one.ceiling.clone()).collect();
        for (score, most) in ceilings {
            if sheet.scores.has(&score) {
                sheet.scores.set(&score, sheet.scores.get(&score).min(most));
            }
        }
    }

    fn resize_track(&self, track: &Track, sheet: &mut Sheet, rules: Rulebook) {
        let (Some(most), name) = (self.most(track, sheet, rules), &track.name) else { return };
        if !sheet.scores.has(name) {
            let start =
                track.start.as_ref().and_then(|start| self.scope(sheet, rules).number(start));
            sheet.scores.set(name, start.unwrap_or(most));
        } else if whole_number(&track.most).is_some() {
            // A plain number is only where it starts, and may be changed by hand.
            return;
        } else if self.soak().contains(name) {
            return resize_pool(sheet, name, most.max(0));
        } else if most != sheet.scores.max(name) {
            let now = sheet.scores.get(name);
            let is_full = track.start.is_none() && now == sheet.scores.max(name);
            sheet.scores.set(name, if is_full { most } else { now.min(most) });
        }
        sheet.scores.set_max(name, most);
    }
}

/// What has been spent from it stays spent.
fn resize_pool(sheet: &mut Sheet, name: &str, size: i64) {
    let spent = sheet.scores.max(name) - sheet.scores.get(name);
    sheet.scores.fill(name, size);
    sheet.scores.set(name, (size - spent).max(0));
}
