//! Price lists: what a shelf sells, and what each thing costs.

use crate::content::reader::split_effects;
use crate::content::{Block, Section, among, plain};
use crate::dice::Expr;
use crate::rules::text::Coins;
use crate::rules::{Rulebook, whole_number};

/// What the usual coins are worth in copper, in the order that a purse is emptied.
pub const USUAL_COINS: [(&str, i64); 5] =
    [("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1), ("pp", 500)];

/// What a shelf sells, each with the number of its line. A table's row is written as a bullet.
pub fn stock(shelf: &Section) -> Vec<(usize, String)> {
    let mut stock = Vec::new();
    for block in &shelf.blocks {
        match block {
            Block::List(lines) => {
                stock.extend(lines.iter().map(|line| (line.number, plain(&line.text))));
            }
            Block::Grid(rows) if let [header, rows @ ..] = rows.as_slice() => {
                stock
                    .extend(rows.iter().filter_map(|row| Some((shelf.line, bullet(header, row)?))));
            }
            _ => {}
        }
    }
    stock
}

/// The name comes first, and the price last unless a column is headed so. The rest are keywords.
fn bullet(header: &[String], row: &[String]) -> Option<String> {
    let is_price = |label: &String| among(label.split(' ').next().unwrap_or(label), "price|cost");
    let priced = header.iter().position(is_price).unwrap_or(row.len().checked_sub(1)?);
    let (name, price) = (row.first()?, row.get(priced).filter(|_| priced > 0)?);
    let mut keywords = Vec::new();
    for (_, (cell, label)) in
        row.iter().zip(header).enumerate().skip(1).filter(|(column, _)| *column != priced)
    {
        match cell.trim_matches([' ', '-', '–', '—']) {
            "" => {}
            // A bare number would be read as a count.
            number if whole_number(number).is_some() => keywords.push(format!("{label} {cell}")),
            _ => keywords.push(cell.clone()),
        }
    }
    Some(plain(&match keywords.join(", ").as_str() {
        "" => format!("{name}. {price}"),
        keywords => format!("{name} ({keywords}). {price}"),
    }))
}

/// `Rope: 2`, `Rope. 2s`, `Rope - 10gp` or `Rope (10gp)`, as the item's line and its price.
pub fn priced(bullet: &str, rules: Rulebook) -> (String, String) {
    let (prose, _) = split_effects(bullet);
    let (effects, prose) =
        (bullet.strip_prefix(prose).unwrap_or_default(), prose.trim_end_matches('.'));
    let is_amount = |price: &str| Price::read(price, "", rules).is_some();
    let split = |mark| prose.rsplit_once(mark).filter(|(_, price)| !price.contains([')', '}']));
    let starts_with_digit = |price: &str| price.starts_with(|first: char| first.is_ascii_digit());
    let labelled = [": ", " - ", " – ", " — "]
        .into_iter()
        .filter_map(split)
        .find(|(line, price)| line.ends_with(')') || starts_with_digit(price) || is_amount(price));
    if let Some((line, price)) = split(". ").or(labelled) {
        return ([line, effects].concat(), price.trim().to_owned());
    }
    // In brackets only a coin's name tells a price from a count or a weapon's dice.
    let last =
        prose.strip_suffix(')').and_then(|open| open.split_at_checked(open.rfind(['(', ','])?));
    match last.map(|(line, price)| (line, price.starts_with('('), price[1..].trim())) {
        Some((line, alone, price))
            if names_a_coin(price, rules) && (starts_with_digit(price) || is_amount(price)) =>
        {
            ([line.trim_end(), if alone { "" } else { ")" }, effects].concat(), price.to_owned())
        }
        _ => ([prose, effects].concat(), String::new()),
    }
}

fn names_a_coin(price: &str, rules: Rulebook) -> bool {
    let (coins, unit) = (Coins::of(rules), amount_and_unit(price).1);
    let own = coins.purse().is_some() && coins.read(&format!("1 {unit}")).is_some();
    !unit.is_empty() && (own || coins.is_coin(unit) || usual(unit).is_some())
}

fn amount_and_unit(price: &str) -> (&str, &str) {
    let amount = price.trim_end_matches(|letter: char| !letter.is_ascii_digit());
    (amount.trim(), price[amount.len()..].trim())
}

pub fn usual(coin: &str) -> Option<i64> {
    USUAL_COINS.iter().find(|(name, _)| name.eq_ignore_ascii_case(coin)).map(|(_, worth)| *worth)
}

/// So many of a coin, where the number may be dice.
pub struct Price {
    pub amount: String,
    /// What each is worth: in copper if the purse is one of the usual coins, else in the purse's.
    pub each: i64,
}

impl Price {
    pub fn read(price: &str, purse: &str, rules: Rulebook) -> Option<Price> {
        let (coins, price) =
            (Coins::of(rules), price.trim().trim_start_matches(['$', '£', '€', '₡']));
        if coins.purse().is_some() || usual(purse).is_none() {
            if let Some(sum) = coins.read(price) {
                return Some(Price { amount: sum.to_string(), each: 1 });
            }
        } else if let Some(copper) = mixed(price) {
            return Some(Price { amount: copper.to_string(), each: 1 });
        }
        let (amount, unit) = amount_and_unit(price);
        let amount = whole_number(amount).map_or(amount.to_owned(), |number| number.to_string());
        amount.parse::<Expr>().ok()?;
        let each = match coins.purse() {
            Some(_) => coins.read(&format!("1 {unit}"))?,
            None => usual(purse).map_or(1, |own| usual(unit).unwrap_or(own)),
        };
        Some(Price { amount, each })
    }

    /// In the purse's coin, rounded up, unless it is rolled.
    pub fn fixed(&self, purse: &str, rules: Rulebook) -> Option<i64> {
        let unit = unit_of(purse, rules);
        let price = (whole_number(&self.amount)? * self.each + unit - 1) / unit;
        // No purse holds more than a score can.
        whole_number(&price.to_string())
    }
}

/// What one of the purse's coins is worth in the units of a `Price`.
pub fn unit_of(purse: &str, rules: Rulebook) -> i64 {
    usual(purse).filter(|_| Coins::of(rules).purse().is_none()).unwrap_or(1)
}

/// `1 gp 5 sp`, in copper.
fn mixed(price: &str) -> Option<i64> {
    let (mut rest, mut copper) = (price, 0);
    while !rest.is_empty() {
        let (number, after) = rest.split_at(rest.find(char::is_alphabetic)?);
        let (coin, after) = after.split_at_checked(2)?;
        copper += whole_number(number)? * usual(coin)?;
        rest = after.trim_start_matches([',', ' ']);
    }
    whole_number(&copper.to_string()).filter(|_| !price.is_empty())
}
