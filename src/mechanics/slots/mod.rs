//! Slots: what fills them, where each thing is carried, and their grid.

use super::inventory::{self, Inventory};
use super::usage;
use crate::rules::widget::{button, styled, toned};
use crate::rules::{Context, Edit, Item, Played, Rulebook, Sheet, Tone, Verb, Widget, pictures};

/// The quality of `3 slots` and `+4 slots`.
pub const SLOTS: &str = "Slots";
/// Past so many, the slots are only counted.
const MOST_DRAWN: i64 = 40;
/// Starts the mark of where an item was put: `In Paws`. The latest put has the highest.
const PUT: &str = "In ";

pub struct Pack {
    /// Each place's name and slots. Plain slots are one place with no name.
    pub places: Vec<(String, i64)>,
    pub held: Vec<Held>,
}

pub struct Held {
    pub name: String,
    pub slots: i64,
    /// An item's place on the sheet, or none for a condition.
    pub place: Option<usize>,
}

/// The slots that an item fills, and those that it adds: one, unless it is Bulky or tiny, or says
/// `3 slots` or `+4 slots`.
pub fn fills(item: &Item, rules: Rulebook) -> (i64, i64) {
    let gear = &rules.read(item).value;
    match gear.get(SLOTS).and_then(|slots| slots.amount()) {
        Some(more) if more.signed => (2 * i64::from(gear.has("Bulky")), more.plus),
        Some(own) => (own.plus, 0),
        None if gear.has("Tiny") => (0, 0),
        None => (1 + i64::from(gear.has("Bulky")), 0),
    }
}

impl Held {
    fn item<'a>(&self, sheet: &'a Sheet) -> Option<&'a Item> {
        sheet.items.get(self.place?)
    }
}

impl Pack {
    pub fn filled(&self) -> i64 {
        self.held.iter().map(|held| held.slots).sum()
    }

    pub fn most(&self) -> i64 {
        self.places.iter().map(|(_, slots)| slots).sum()
    }

    pub fn is_overfull(&self) -> bool {
        self.filled() > self.most()
    }

    /// For each thing held, which of `places` it is in. What was put somewhere by hand goes first,
    /// then weapons to the first place, armour to the second and the rest to the last.
    pub fn lodged(&self, sheet: &Sheet, rules: Rulebook) -> Vec<usize> {
        let last = self.places.len().saturating_sub(1);
        // Each thing's claim, of which the highest is met first, and the place that it claims.
        let claim = |held: &Held| {
            let Some(item) = held.item(sheet) else {
                return (-2, last);
            };
            let put = self.places.iter().enumerate().find_map(|(lodging, (name, _))| {
                Some((item.marks.find(&[PUT, name].concat())?.now, lodging))
            });
            match &rules.read(item).value {
                _ if let Some(put) = put => put,
                gear if inventory::is_armed(gear) => (0, 0),
                gear if inventory::protects(gear) => (0, last.min(1)),
                _ => (-1, last),
            }
        };
        let mut waiting: Vec<_> = self.held.iter().map(claim).zip(&self.held).enumerate().collect();
        let mut room: Vec<i64> = self.places.iter().map(|(_, slots)| *slots).collect();
        let mut lodged = vec![last; self.held.len()];
        let rank = |((claim, _), held): &((i64, usize), &Held)| {
            (-claim, -held.slots * i64::from(*claim < 0))
        };
        while let Some(next) = (0..waiting.len()).min_by_key(|&next| rank(&waiting[next].1)) {
            let (nth, ((_, claimed), held)) = waiting.remove(next);
            let mut tried = [claimed].into_iter().chain((0..=last).rev());
            let fits = |&lodging: &usize| room.get(lodging).is_some_and(|&room| room >= held.slots);
            lodged[nth] = tried.find(fits).unwrap_or(last);
            if let Some(room) = room.get_mut(lodged[nth]) {
                *room -= held.slots;
            }
        }
        lodged
    }

    /// A cell for each thing and each empty slot, under the name of its place.
    pub fn grid(&self, sheet: &Sheet, rules: Rulebook) -> Widget {
        if !(1..=MOST_DRAWN).contains(&self.filled().max(self.most())) {
            return Widget::default();
        }
        let lodged = self.lodged(sheet, rules);
        let mut places = Vec::new();
        for (lodging, (name, slots)) in self.places.iter().enumerate() {
            let (mut room, mut cells) = (*slots, Vec::new());
            for (held, _) in self.held.iter().zip(&lodged).filter(|(_, at)| **at == lodging) {
                if held.slots > 0 {
                    room -= held.slots;
                    cells.push(self.cell(held, name, room < 0, sheet, rules));
                }
            }
            let empty = || styled("slot empty", vec![toned(Tone::Muted, "Empty")]);
            cells.extend((0..room.min(MOST_DRAWN)).map(|_| empty()));
            let class = if *slots > 2 { "place" } else { "place small" };
            places.push(styled(class, vec![toned(Tone::Muted, name), styled("slots", cells)]));
        }
        styled("screen-only", vec![styled("pack", places)])
    }

    fn cell(
        &self,
        held: &Held,
        lodging: &str,
        over: bool,
        sheet: &Sheet,
        rules: Rulebook,
    ) -> Widget {
        let class = match (held.slots, over) {
            (..=1, false) => "slot",
            (..=1, true) => "slot over",
            (2, false) => "slot two",
            (2, true) => "slot two over",
            (_, false) => "slot many",
            (_, true) => "slot many over",
        };
        let size = if held.slots > 2 { format!("{} slots", held.slots) } else { String::new() };
        let (Some(place), Some(item)) = (held.place, held.item(sheet)) else {
            return styled(class, vec![toned(Tone::Bad, &held.name), toned(Tone::Muted, &size)]);
        };
        let (action, spoken) = match self.places.len() {
            1 => (Edit::ItemMenu { place }.by(sheet), format!("Slot: {}", held.name)),
            _ => {
                let others = self.places.iter().map(|(name, _)| name.as_str());
                let among = others.filter(|name| *name != lodging).collect::<Vec<_>>().join("\n");
                (Inventory::Move { place, among }.by(sheet), format!("{lodging}: {}", held.name))
            }
        };
        let notes = vec![state(item, rules), size, if over { "No room" } else { "" }.to_owned()];
        let note = crate::rules::text::joined(notes, ", ");
        styled(
            class,
            vec![pictures::icon(item), button(&held.name, action).note(&note).spoken(&spoken)],
        )
    }
}

/// What is left of an item, in the little room that a cell has.
fn state(item: &Item, rules: Rulebook) -> String {
    match (inventory::count(item, rules), usage::die(item, rules)) {
        _ if item.marks.has(inventory::BROKEN) => inventory::BROKEN.to_owned(),
        (Some((left, full)), _) if full.max(left) <= inventory::MOST_DOTS => {
            "●".repeat(left as usize) + &"○".repeat((full - left).max(0) as usize)
        }
        (Some((left, _)), _) => format!("{left} left"),
        _ if inventory::is_used_up(item, rules) => inventory::USED_UP.to_owned(),
        (_, Some(sides)) => format!("Ud{sides}"),
        _ => String::new(),
    }
}

/// Puts an item in one of the places named, a line each. Whatever has to make way moves on.
pub(super) fn ask_move(sheet: &mut Sheet, place: usize, among: &str, ctx: &mut Context) -> Played {
    let marks = sheet.items.iter().flat_map(|item| &item.marks.0);
    let latest = marks.filter(|mark| mark.name.starts_with(PUT)).map(|mark| mark.now).max();
    let item = sheet.item_mut(place)?;
    let options = among.lines().map(|name| format!("Move to {name}")).collect();
    let to = among.lines().nth(ctx.choose_from(item.prose(), options)?).unwrap_or_default();
    item.marks.0.retain(|mark| !mark.name.starts_with(PUT));
    item.marks.set(&[PUT, to].concat(), latest.unwrap_or(0).max(0) + 1);
    ctx.say(&format!("{} moves to {to}.", item.name()));
    Ok(())
}

#[cfg(test)]
mod tests;
