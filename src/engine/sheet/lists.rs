//! The parts of a sheet that hold lines: gear and its slots, spells, and a game's own lists.

use super::titled;
use crate::engine::magic::{MEMORISED, is_spell};
use crate::engine::ruleset::words::*;
use crate::engine::verbs::Play;
use crate::engine::{Hack, Pressed, odd};
use crate::mechanics::inventory;
use crate::rules::text::Coins;
use crate::rules::widget::{button, fold, hint, pairs, stack, stat, styled, toned, warning};
use crate::rules::{Item, Kind, Sheet, Tone, Verb, View, Widget, kit};

impl Hack {
    /// An item's row, with a button to use or cast it if it has anything to do.
    pub fn item_row(&self, sheet: &Sheet, place: usize, item: &Item, view: View) -> Widget {
        let using = Play::Use { place, targets: Vec::new(), pressed: Pressed::drafted(view) };
        let label = if is_spell(item, view.rules) { "Cast" } else { "" };
        inventory::row(sheet, place, item, label, using.by(sheet), view.rules)
            .tag(if item.marks.has(MEMORISED) { MEMORISED } else { "" })
    }

    fn rows(&self, sheet: &Sheet, list: &str, view: View) -> Widget {
        let items =
            sheet.list(list).into_iter().filter(|(_, item)| !self.is_weapon(item, view.rules));
        let rows = items.map(|(place, item)| self.item_row(sheet, place, item, view)).collect();
        if list.is_empty() { kit::cards(rows) } else { stack(rows) }
    }

    /// How full the pack is, and its grid.
    pub fn load_panel(&self, sheet: &Sheet, view: View) -> Widget {
        let Some(pack) = self.pack(sheet, view.rules) else { return Widget::default() };
        let (filled, most) = (pack.filled(), pack.most());
        if self.load_name() == CARRYING_LIMIT {
            let tone = if pack.is_overfull() { Tone::Warning } else { Tone::Muted };
            return toned(tone, &format!("Carrying {filled} of {most}"));
        }
        stack(vec![
            styled(
                "load",
                vec![kit::derived(sheet, SLOTS, stat(SLOTS, &format_args!("{filled}/{most}")))],
            ),
            pack.grid(sheet, view.rules),
            warning("Carrying more than the slots hold.").when(pack.is_overfull()),
        ])
    }

    pub(super) fn gear_section(&self, sheet: &Sheet, view: View) -> Widget {
        let body = vec![
            self.load_panel(sheet, view),
            self.rows(sheet, "", view),
            match Coins::of(view.rules).only().filter(|_| sheet.kind != Kind::Foe) {
                Some(coin) => kit::track(sheet, coin),
                None => odd::sheet::purse(self, sheet, view),
            },
            kit::add_item(sheet, "", "Add an item", "Such as: Spear (d8) or Torches (Ud6)"),
            odd::sheet::tools(self, sheet),
        ];
        titled("Gear", body, view)
    }

    /// Each list, bar those that have a place of their own.
    pub(super) fn lists_sections(&self, sheet: &Sheet, view: View) -> Vec<Widget> {
        let mut lists: Vec<&str> = vec!["", SPELLS];
        if self.is_odd() {
            lists.extend([odd::marks::POWERS, odd::marks::SCARS]);
        }
        let mut sections = Vec::new();
        for list in sheet.items.iter().map(|item| item.list.as_str()) {
            if !lists.contains(&list) {
                lists.push(list);
                sections.push(titled(list, vec![self.rows(sheet, list, view)], view));
            }
        }
        let empty =
            self.lists.iter().filter(|list| !lists.contains(list) && sheet.kind == Kind::Character);
        sections.extend(empty.map(|list| {
            fold(list, vec![kit::add_item(sheet, list, &format!("Add to {list}"), "")])
        }));
        sections
    }

    pub(super) fn spells(&self, sheet: &Sheet, view: View) -> Widget {
        let known = sheet.list(SPELLS);
        if known.is_empty() && !self.casts(sheet) {
            return Widget::default();
        }
        let slots = sheet.scores.0.iter().filter(|score| slot_level(&score.name).is_some());
        let slots: Vec<Widget> = slots.map(|score| kit::track(sheet, &score.name)).collect();
        let most = self
            .scope(sheet, view.rules)
            .number(&self.magic.memorise)
            .filter(|_| sheet.kind == Kind::Character);
        let by_heart = known.iter().filter(|(_, spell)| spell.marks.has(MEMORISED)).count() as i64;
        let body = vec![
            hint("No spell slots yet.").when(slots.is_empty() && !self.magic.slots.is_empty()),
            pairs(slots),
            self.rows(sheet, SPELLS, view),
            warning(&format!("You can memorise only {}.", kit::count(most.unwrap_or(0), "spell")))
                .when(most.is_some_and(|most| by_heart > most)),
            pairs(vec![
                button("Memorise", Play::Memorise.by(sheet)).when(most.is_some()),
                button("Learn a spell", Play::Learn.by(sheet)).when(self.casts(sheet)),
            ]),
        ];
        titled(SPELLS, body, view)
    }
}
