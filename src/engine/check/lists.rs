//! Lists that would be cut short, run together or left unread.

use super::Checker;
use crate::content::{Block, Section, among, same_name};
use crate::engine::recipe::{self, Form, MOST_STEPS, bullets};
use crate::engine::ruleset::words::{CHARACTER, DECLARING, GAME, MOST_DECLARED, SPELL_LISTS};
use crate::mechanics::shop;
use crate::rules::text::Coins;

const MOST_COINS: usize = 10;

impl Checker<'_> {
    /// Reports a section that is too long, and gives the first line that is left out.
    pub(super) fn limit(&mut self, section: &Section) -> Option<usize> {
        if among(&section.title, CHARACTER) {
            return self.steps_limit(section);
        }
        if same_name(&section.title, self.rules.field(GAME, "Classes"))
            && let Some(first) = self.own.children(&section.title).get(self.game.classes.len())
        {
            self.report(
                false,
                first.line,
                "A game has 40 classes at most, so from here on they are left out. Remove some.",
            );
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

    /// What a class or a recipe names in the rest of the book.
    pub(super) fn references(&mut self) {
        let game = self.game;
        for class in &game.classes {
            let line = self.own.section(&class.name).map_or(0, |section| section.line);
            let suited = class.value("Suits").map_or(Ok(()), |ability| self.score(ability));
            let lists = class
                .value(SPELL_LISTS)
                .map_or(Ok(()), |name| self.table(&format!("{name} 1")).or(self.table(name)));
            self.outcome(false, line, suited.and(lists));
        }
        let purse = Coins::of(self.rules).purse().unwrap_or_default();
        let steps = game.recipe.iter().chain(game.classes.iter().flat_map(|class| &class.kit));
        for step in steps.filter(|step| matches!(step.form, Form::Bought(_))) {
            let choices = step
                .value
                .split(';')
                .flat_map(|want| want.split(" or "))
                .flat_map(|choice| choice.split(" with "));
            let unsold = choices
                .map(str::trim)
                .find(|name| !name.is_empty() && shop::ware(name, purse, self.rules).is_none());
            if let Some(name) = unsold {
                self.report(false, step.line, &format!("“{name}” has no fixed price in the shop, so it is given free. Add it under “## Shop”."));
            }
        }
        for (name, _) in self.called.clone() {
            if let Some(table) = self
                .rules
                .table(name)
                .filter(|table| table.expression().parse::<crate::dice::Expr>().is_err())
            {
                let text = format!(
                    "{} needs {}, which is more than one die can roll. Split it into smaller tables.",
                    table.name, table.dice
                );
                self.report(true, self.own.section(name).map_or(0, |section| section.line), &text);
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
            if price.is_empty() {
                self.report(false, *line, "This has no price, so only the referee can grant it. Write it like “- Rope: 2”.");
            }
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
