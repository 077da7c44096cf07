//! Slots: what fills them, what adds to them, and what a full pack does.

use super::setup::{SLOTS, Setup, sum};
use crate::mechanics::slots::{Held, Pack, fills};
use crate::rules::{Kind, Rulebook, Sheet};

impl Setup {
    /// Nothing, in a hack without slots.
    pub fn pack(&self, sheet: &Sheet, rules: Rulebook) -> Option<Pack> {
        let own = sum(&self.slots, &sheet.scores, rules).filter(|_| sheet.kind != Kind::Foe)?;
        let (mut held, mut added) = (Vec::new(), 0);
        for (place, item) in sheet.list("") {
            let (slots, adds) = fills(item, rules);
            held.push(Held { name: item.name().to_owned(), slots, place: Some(place) });
            added += adds;
        }
        for (name, rule) in self.conditions.iter().filter(|(name, _)| sheet.is(name)) {
            // Its own slots would keep a pack full for ever.
            let slots = if *name == self.full_pack { 0 } else { self.condition(rule).slots };
            held.push(Held { name: name.clone(), slots, place: None });
        }
        Some(Pack { held, places: vec![(String::new(), sheet.derived(SLOTS, own + added))] })
    }

    /// Gives the hack's condition to someone who carries too much, and takes it from anyone else.
    pub fn weigh(&self, sheet: &mut Sheet, rules: Rulebook) {
        if let Some(pack) = self.pack(sheet, rules).filter(|_| !self.full_pack.is_empty()) {
            sheet.set_condition(&self.full_pack, pack.is_overfull());
        }
    }
}
