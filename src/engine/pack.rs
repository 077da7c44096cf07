//! Slots: what fills them, what adds to them, and what a full pack does.

use super::setup::{SLOTS, Setup, sum};
use crate::engine::odd::gear::{Gear, Key};
use crate::rules::widget::{styled, toned};
use crate::rules::{Item, Kind, Rulebook, Sheet, Tone, Widget};

/// Past so many, the slots are only counted.
const MOST_DRAWN: i64 = 30;

pub struct Pack {
    /// Each item or condition, and the slots that it fills.
    held: Vec<(String, i64)>,
    pub most: i64,
}

/// The slots that an item fills, and those that it adds: one, unless it is Bulky or tiny, or says
/// `3 slots` or `+4 slots`.
fn slots(item: &Item, rules: Rulebook) -> (i64, i64) {
    let gear = Gear::of(item, rules);
    let line = &gear.reading.value;
    match line.get(SLOTS).and_then(|slots| slots.amount()) {
        Some(more) if more.signed => (0, more.plus),
        Some(own) => (own.plus, 0),
        None if line.has("Tiny") => (0, 0),
        None => (1 + i64::from(gear.has(Key::Bulky)), 0),
    }
}

impl Setup {
    /// Nothing, in a hack without slots.
    pub fn pack(&self, sheet: &Sheet, rules: Rulebook) -> Option<Pack> {
        let own = sum(&self.slots, &sheet.scores, rules).filter(|_| sheet.kind != Kind::Foe)?;
        let (mut held, mut added) = (Vec::new(), 0);
        for (_, item) in sheet.list("") {
            let (fills, adds) = slots(item, rules);
            held.push((item.name().to_owned(), fills));
            added += adds;
        }
        for (name, rule) in self.conditions.iter().filter(|(name, _)| sheet.is(name)) {
            // Its own slots would keep a pack full for ever.
            let fills = if *name == self.full_pack { 0 } else { self.condition(rule).slots };
            held.push((name.clone(), fills));
        }
        Some(Pack { held, most: sheet.derived(SLOTS, own + added) })
    }

    /// Gives the hack's condition to someone who carries too much, and takes it from anyone else.
    pub fn weigh(&self, sheet: &mut Sheet, rules: Rulebook) {
        if let Some(pack) = self.pack(sheet, rules).filter(|_| !self.full_pack.is_empty()) {
            sheet.set_condition(&self.full_pack, pack.is_overfull());
        }
    }
}

impl Pack {
    pub fn filled(&self) -> i64 {
        self.held.iter().map(|(_, slots)| slots).sum()
    }

    pub fn is_overfull(&self) -> bool {
        self.filled() > self.most
    }

    /// A cell for each slot, and one more for each that is lacking.
    pub fn grid(&self) -> Widget {
        let count = self.filled().max(self.most);
        let mut names = self.held.iter().flat_map(|(name, slots)| (0..*slots).map(move |_| name));
        let cell = |place| match names.next() {
            Some(name) if place < self.most => toned(Tone::Strong, name),
            Some(name) => toned(Tone::Warning, name),
            None => toned(Tone::Muted, "Empty"),
        };
        let cells = styled("slots", (0..count.min(MOST_DRAWN)).map(cell).collect());
        styled("screen-only", vec![cells]).when((1..=MOST_DRAWN).contains(&count))
    }
}
