//! A post's price lists, each of which becomes a shelf of the shop.

use super::line::{name, row};
use super::lists::{bracketed, length};
use super::parts::{Reader, inert};
use super::tables::counted;
use super::{Kind, Part, Role};
use crate::content::{among, capitalised, fold, plain, says};
use std::collections::BTreeMap;

const SELLS: &str = "price|cost|shop|market|for sale|equipment list";
/// Units that follow a number in a list, and are no coin.
const MEASURES: &str =
    "ft|feet|m|lb|lbs|kg|xp|hp|hd|ac|x|slots|slot|days|turns|miles|hours|hr|hrs|min|mins|damage";
/// Besides signs such as `gp`.
const COINS: &str = "gold|silver|copper|coin|credit|pip|penn|shilling|crown|dollar";

/// The `gp` of `10 gp`, which is empty for a bare number.
pub fn unit(price: &str) -> Option<&str> {
    let unit = price.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == ',');
    let is_price = price.starts_with(|first: char| first.is_ascii_digit())
        && unit.trim().chars().all(char::is_alphabetic)
        && !among(unit.trim(), MEASURES);
    is_price.then(|| unit.trim())
}

fn is_coin(unit: &str) -> bool {
    matches!(unit.len(), 1 | 2) || says(unit, COINS)
}

/// The thing and the price of `knife d4 5s` or `rope 2 gold`, which no mark need divide.
pub fn priced(line: &str) -> Option<(&str, &str)> {
    line.rmatch_indices(' ').take(2).find_map(|(place, _)| {
        let (thing, price) = line.split_at(place);
        let (thing, price) = (thing.trim_end_matches([' ', ':', ',', '-', '–', '—']), price.trim());
        let is_thing = thing.starts_with(char::is_alphabetic)
            && length(thing) <= 5
            && !thing.split(' ').any(|word| among(word, "you|start|starts|has|have|is|are|roll"));
        (is_thing && unit(price).is_some_and(is_coin)).then_some((thing, price))
    })
}

impl Reader {
    /// Rows of a name, any keywords and a price, or two such lists side by side.
    pub fn priced_grid(&mut self, rows: &[Vec<String>]) -> bool {
        let is_price =
            |row: &[String], column: usize| row.get(column).and_then(|cell| unit(cell)).is_some();
        let Some(first) = rows.first() else { return false };
        let priced = first.iter().position(|cell| says(cell, "price|cost"));
        let body = rows.get(usize::from(priced.is_some())..).unwrap_or_default();
        let is_doubled = first.len() == 4
            && body
                .first()
                .is_some_and(|row| is_price(row, 1) && is_price(row, 3) && !is_price(row, 2));
        let (width, column) = match is_doubled {
            true => (2, 1),
            false => (first.len(), priced.unwrap_or(first.len() - 1)),
        };
        let mut wares = Vec::new();
        for row in body.iter().flat_map(|row| row.chunks(width)) {
            let Some((name, others)) = row.split_first().filter(|_| column > 0) else { continue };
            let others =
                (1..).zip(others).filter(|(place, cell)| *place != column && cell.len() > 1);
            let keywords: Vec<&str> = others.map(|(_, cell)| cell.as_str()).collect();
            let ware = match keywords.join(", ") {
                none if none.is_empty() => name.clone(),
                keywords => format!("{name} ({keywords})"),
            };
            wares.push((ware, row.get(column).cloned().unwrap_or_default()));
        }
        // Beside other columns, a sum of money may be a wage or a reward.
        let is_sold = priced.is_some() || says(&self.heading, SELLS);
        (is_sold || width == 2)
            && self.shelf("", &priced.map_or_else(String::new, |_| first.join(", ")), wares)
    }

    /// `Rope: 2gp`, `Rope – 2 gp`, `Rope (2gp)` or `rope 2gp`.
    pub fn priced_bullets(&mut self, intro: &str, bullets: &[&str]) -> bool {
        let ware = |bullet: &&str| {
            let bullet = plain(bullet);
            let marks = [": ", " - ", " – ", " — ", " (", ", "].into_iter();
            let mut splits =
                marks.filter_map(|mark| bullet.trim_end_matches(['.', ')']).rsplit_once(mark));
            match splits.find(|(_, price)| unit(price).is_some()).or_else(|| priced(&bullet)) {
                Some((name, price)) => (capitalised(&bracketed(name)), price.to_owned()),
                None => (bullet.clone(), String::new()),
            }
        };
        self.shelf(intro, "", bullets.iter().map(ware).collect())
    }

    /// Gives a table's bare `Sword` the keywords that the price list has for it.
    pub fn describe_gear(&mut self) {
        let mut known = BTreeMap::new();
        for (names, keywords) in self.wares.iter().filter_map(|ware| ware.split_once(" (")) {
            known.extend(names.split(", ").map(|name| (fold(name), keywords)));
        }
        for table in self.parts.iter_mut().filter(|part| part.role == Some(Role::Gear)) {
            for row in table.rows.iter_mut().filter(|row| !row.text.contains(['(', '.'])) {
                let mut said = row.text.split(", ").filter_map(|name| known.get(&fold(name)));
                let Some(keywords) = said.next().filter(|first| said.all(|other| other == *first))
                else {
                    continue;
                };
                row.text = match row.text.rsplit_once(", ") {
                    Some((others, last)) => format!("{others} or {last} ({keywords}"),
                    None => format!("{} ({keywords}", row.text),
                };
            }
            table.markdown = table.rows.iter().map(row).collect();
        }
    }

    fn shelf(&mut self, intro: &str, header: &str, wares: Vec<(String, String)>) -> bool {
        let is_ware = |(name, price): &&(String, String)| {
            unit(price).is_some() && name.starts_with(char::is_alphabetic)
        };
        let sold: Vec<_> = wares.iter().filter(is_ware).collect();
        let has_coins = sold.iter().all(|(_, price)| unit(price).is_some_and(is_coin));
        let is_shop = !header.is_empty()
            || has_coins
            || says(&self.heading, SELLS)
            || says(&self.chapter, SELLS);
        if !is_shop || sold.len() < 2 || sold.len() * 2 <= wares.len() {
            return false;
        }
        // The heading moves to the shop with its list, unless it has words of its own.
        let title = match self.free_heading.take() {
            Some(place) if place + 1 == self.parts.len() => {
                Some(self.parts.pop().unwrap_or_default().name)
                    .filter(|title| *title == name(&self.heading))
            }
            _ => None,
        };
        let about = name(if (1..=3).contains(&length(intro)) { intro } else { &self.heading });
        let title = title.unwrap_or_else(|| self.unique(&format!("{about} for sale")));
        let mut markdown = format!("### {}\n\n", title.trim());
        if !header.is_empty() {
            markdown += &format!("*{header}*\n\n");
        }
        markdown.extend(sold.iter().map(|(name, price)| format!("- {name}: {price}\n")));
        for (name, price) in wares.iter().filter(|ware| !is_ware(ware)) {
            markdown += &format!("\n{}\n", inert(&format!("{name} {price}")));
        }
        self.wares.extend(sold.iter().map(|(name, _)| name.clone()));
        let rows = counted(sold.iter().map(|(_, price)| price.as_str()));
        self.parts.push(Part { kind: Kind::Shelf, name: title, markdown, rows, ..Part::default() });
        true
    }
}
