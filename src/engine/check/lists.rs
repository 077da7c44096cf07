//! Lists that would be cut short, run together or left unread.

use super::Checker;
use crate::content::{Block, Section, among};
use crate::engine::recipe::{self, MOST_STEPS, bullets};
use crate::engine::ruleset::words::{CHARACTER, DECLARING, MOST_DECLARED};
use crate::mechanics::shop;
use crate::rules::text::Coins;

const MOST_COINS: usize = 10;

impl Checker<'_> {
    /// Reports a section that is too long, and gives the first line that is left out.
    pub(super) fn limit(&mut self, section: &Section) -> Option<usize> {
        if among(&section.title, CHARACTER) {
            return self.steps_limit(section);
        }
        let limits = DECLARING[1..].iter().map(|&(title, _)| (title, MOST_DECLARED));
        let (title, most) = limits
            .chain([("Coins", MOST_COINS)])
            .find(|(title, _)| among(&section.title, title))?;
        let line = bullets(section).nth(most)?.number;
        let text = format!(
            "“{title}” holds {most} at most, so from here on they are left out. Remove some."
        );
        self.report(false, line, &text);
        Some(line)
    }

    pub(super) fn steps_limit(&mut self, section: &Section) -> Option<usize> {
        let line = recipe::cut_at(self.rules, section)?;
        let text = format!(
            "A recipe has {MOST_STEPS} steps and items at most, so from here on they are left out. Move some to a kit."
        );
        self.report(false, line, &text);
        Some(line)
    }

    /// Finds tables whose lines were joined into one paragraph, and so into one result.
    pub(super) fn run_together(&mut self) {
        for (name, _) in self.called.clone() {
            if let Some(section) = self.own.section(name)
                && let [Block::Paragraph(paragraph)] = section.blocks.as_slice()
                && self.rules.table(name).is_some_and(|table| table.rows.len() == 1)
                && let Some(first) = self.text.lines().nth(paragraph.number.saturating_sub(1))
                && first.trim().len() < paragraph.text.len()
            {
                let text = format!(
                    "These lines are read as one result of “{name}”. Start each with “- ”, or put commas between them."
                );
                self.report(false, paragraph.number, &text);
            }
        }
    }

    pub(super) fn shop(&mut self) {
        let (shelves, coins) = (shop::shelves(self.rules), Coins::of(self.rules));
        let Some(armoury) = shelves.first() else {
            return;
        };
        let stock: Vec<_> = shelves.iter().copied().flat_map(shop::stock).collect();
        if stock.is_empty() {
            self.report(
                false,
                armoury.line,
                "The shop is empty. List its wares as bullets, such as “- Sword (d6): 10”.",
            );
        }
        for (line, ware) in &stock {
            let price = &shop::priced(ware, self.rules).1;
            if !price.starts_with(|first: char| first.is_ascii_digit()) {
                continue;
            }
            if coins.purse().is_none() {
                return self.report(false, *line, "Nobody has a purse to pay from. Add “## Coins”, and under it a bullet such as “- Gold (gp): 1”.");
            }
            if shop::Price::read(price, "", self.rules).is_none() {
                let text = format!(
                    "“{price}” is not a price, so this cannot be bought. Write it like “{}”, or add its coin under “## Coins”.",
                    coins.show(10)
                );
                self.report(false, *line, &text);
            }
        }
    }
}
