//! How much Armour counts against a blow.

use super::gear::{Gear, Key};
use super::marks::{POWERS, STOWED, marked};
use super::ward::{Blow, Condition, Ward};
use crate::content::capitalised;
use crate::engine::ruleset::words::SPELLS;
use crate::mechanics::inventory;
use crate::rules::text::joined;
use crate::rules::{Context, Item, Played, Rulebook, Sheet};

pub const ARMOUR: &str = "Armour";
const MOST: i64 = 3;

/// All the Armour that someone has in use.
pub struct Armour {
    wards: Vec<Ward>,
    /// What adds to the best stops at this.
    most: i64,
}

impl Armour {
    /// A number set by hand stands for all that counts against anything.
    pub fn of(sheet: &Sheet, rules: Rulebook) -> Armour {
        let mut wards = Vec::new();
        let is_worn = |item| !marked(item, STOWED) && inventory::is_sound(item, rules);
        // A talent may be armour too, but a spell or power only speaks of it.
        let counts = |item: &&Item| ![POWERS, SPELLS].contains(&item.list.as_str());
        for item in sheet.items.iter().filter(counts).filter(|item| is_worn(item)) {
            let gear = Gear::of(item, rules);
            let adds = gear.has(Key::Buckler) && rules.on("buckler-adds");
            wards.extend(
                gear.wards.into_iter().map(|ward| Ward { adds: ward.adds || adds, ..ward }),
            );
        }
        if sheet.overruled.has(ARMOUR) {
            wards.retain(|ward| ward.against.met_by(&Blow::default()) != Some(true));
            wards.push(Ward { value: sheet.derived(ARMOUR, 0), ..Ward::default() });
        }
        Armour { wards, most: MOST }
    }

    pub fn unlimited(self) -> Armour {
        Armour { most: i64::MAX, ..self }
    }

    /// The best that applies, then anything that adds, less what the blow ignores.
    pub fn against(&self, blow: &Blow) -> i64 {
        let (mut best, mut added) = (0, 0);
        for ward in self.wards.iter().filter(|ward| ward.against.met_by(blow) == Some(true)) {
            if ward.adds {
                added += ward.value;
            } else {
                best = ward.value.max(best);
            }
        }
        ((best + added).min(self.most.max(best)) - blow.pierce).max(0)
    }

    /// What counts against anything.
    pub fn always(&self) -> i64 {
        self.against(&Blow::default())
    }

    fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.wards.iter().take(20).map(|ward| &ward.against)
    }

    /// Each kind of blow that meets more Armour than the rest, with how much, best first.
    fn exceptions(&self) -> Vec<(i64, &Condition)> {
        let (always, mut found) = (self.always(), Vec::<(i64, &Condition)>::new());
        for against in self.conditions() {
            let value = self.against(&against.foil());
            let said = |&(best, other): &(i64, &Condition)| best >= value && other.covers(against);
            if value > always && !found.iter().any(said) {
                found.retain(|&(best, other)| best > value || !against.covers(other));
                let place = found.partition_point(|&(best, _)| best >= value);
                found.insert(place, (value, against));
            }
        }
        found
    }

    /// Like `against`, asking about any condition that would matter and cannot be worked out.
    pub fn settle(&self, blow: &Blow, ctx: &mut Context) -> Played<i64> {
        let mut blow = blow.clone();
        for against in self.conditions() {
            let mut stopped = blow.clone();
            stopped.meets.push(against.text.clone());
            if against.met_by(&blow).is_none()
                && self.against(&stopped) > self.against(&blow)
                && ctx.confirm(&format!("Does Armour against {} count here?", against.text))?
            {
                blow = stopped;
            }
        }
        Ok(self.against(&blow))
    }

    /// For damage from an attack that this phone has not seen: one question at most.
    pub fn ask(&self, prompt: &str, ctx: &mut Context) -> Played<i64> {
        let exceptions = self.exceptions();
        let label = |(value, against): &(i64, &Condition)| match against.is_a_die() {
            true => {
                format!("Attack of {} or lower: Armour {value}", against.brief.replace('≤', ""))
            }
            false => format!("{}: Armour {value}", capitalised(&against.text)),
        };
        let mut options: Vec<String> = exceptions.iter().map(label).collect();
        options.push(format!("Anything else: Armour {}", self.always()));
        let choice = ctx.choose_from(prompt, options)?;
        Ok(exceptions.get(choice).map_or(self.always(), |&(value, _)| value))
    }

    /// `1 vs melee ≤d6`, for each exception.
    pub fn fine_print(&self) -> String {
        let brief = |(value, against): (i64, &Condition)| format!("{value} vs {}", against.brief);
        joined(self.exceptions().into_iter().map(brief).collect(), "; ")
    }
}
