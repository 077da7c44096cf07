//! The shop: each bullet or table row under `## Shop` or `## Armoury` is an item and its price.

mod buying;
mod price;
#[cfg(test)]
mod tests;

pub use buying::Shop;
pub(super) use buying::apply;
pub use price::{Price, priced, stock};

use crate::content::{Section, fold, same_name};
use crate::rules::text::Coins;
use crate::rules::widget::{button, field, hint, row, section, stack, stat};
use crate::rules::{Action, Input, Item, Rulebook, Sheet, Tool, Verb, View, Widget, kit};

pub const SHOP: Tool = Tool { id: "shop", title: "Shop" };
pub const ARMOURY: Tool = Tool { id: "armoury", title: "Armoury" };
/// The part of the generator that `outfit` fills.
pub const GEAR: &str = "Gear";

/// Whether a tool's id is the shop's, under either of its names.
pub fn is_tool(id: &str) -> bool {
    [SHOP.id, ARMOURY.id].contains(&id)
}

/// The shop's own section, and then its sub-sections.
pub fn shelves(rules: Rulebook<'_>) -> Vec<&Section> {
    let under = |title| rules.book.section(title).into_iter().chain(rules.book.children(title));
    under(SHOP.title).chain(under(ARMOURY.title)).collect()
}

/// The shop, under the name that the book gives it, if it has one.
pub fn tool(rules: Rulebook) -> Option<Tool> {
    [SHOP, ARMOURY].into_iter().find(|tool| rules.book.section(tool.title).is_some())
}

fn listing(name: &str, rules: Rulebook) -> Option<(Item, String)> {
    let sought = fold(name);
    let stock = shelves(rules).into_iter().flat_map(stock);
    let likely = stock.filter(|(_, bullet)| fold(bullet).starts_with(&sought));
    let wares = likely.map(|(_, bullet)| priced(&bullet, rules));
    wares
        .map(|(line, price)| (Item::new(&line), price))
        .find(|(item, _)| same_name(item.name(), name))
}

/// The ware of this name, if its price is fixed.
pub fn ware(name: &str, purse: &str, rules: Rulebook) -> Option<(Item, i64)> {
    let (item, price) = listing(name, rules)?;
    Some((item, Price::read(&price, purse, rules)?.fixed(purse, rules)?))
}

pub fn page(buyer: Option<&Sheet>, purse: &str, view: View) -> Vec<Widget> {
    stamped_page(buyer, purse, view, &|_, _, _| "")
}

/// `stamp` is given the buyer, a shelf's title and a ware, and may warn them off it.
pub fn stamped_page(
    buyer: Option<&Sheet>,
    purse: &str,
    view: View,
    stamp: &dyn Fn(&Sheet, &str, &Item) -> &'static str,
) -> Vec<Widget> {
    let (coins, sought) = (Coins::of(view.rules), fold(view.draft("find")));
    let name = tool(view.rules).unwrap_or(SHOP).id;
    let who = buyer.map_or("", |buyer| &buyer.id);
    let mut page = Vec::new();
    for shelf in shelves(view.rules) {
        let mut rows = Vec::new();
        for (_, bullet) in stock(shelf) {
            let text = fold(&format!("{} {bullet}", shelf.title));
            if !sought.split_whitespace().all(|word| text.contains(word)) {
                continue;
            }
            let (line, price) = priced(&bullet, view.rules);
            let item = Item::new(&line);
            let (label, spoken) = match Price::read(&price, purse, view.rules) {
                Some(_) => ("Buy", format!("Buy {} for {price}", item.name())),
                None => ("Grant", format!("Grant {}", item.name())),
            };
            let buy = button(label, Shop::Buy { line, price: price.clone() }.action().of(who));
            let warning = buyer.map_or("", |buyer| stamp(buyer, &shelf.title, &item));
            rows.push(
                row(item.name(), &item.detail()).tag(warning).and(buy.note(&price).spoken(&spoken)),
            );
        }
        if !rows.is_empty() {
            page.push(section(&shelf.title, &shelf.title, vec![stack(rows)]));
        }
    }
    let held = buyer.filter(|_| !purse.is_empty()).map(|buyer| match coins.purse() {
        Some(_) => stat(&buyer.name, &coins.show(buyer.scores.get(purse))),
        None => kit::track(buyer, purse),
    });
    let top = vec![
        held.unwrap_or_default(),
        field(
            &format!("Search the {name}"),
            view.draft("find"),
            Input::Line,
            Action::draft("find"),
        ),
        hint(&format!("Nothing in the {name} matches that.")).when(page.is_empty()),
    ];
    page.insert(0, stack(top));
    page
}

/// Spends starting money down a list such as `Torches with Flint and steel; Leather or Gambeson`,
/// taking from each want the first choice that is affordable and `fits`. What the shop does not
/// sell comes free. The change goes in the purse, and is given.
pub fn outfit(
    sheet: &mut Sheet,
    wants: &str,
    mut coins: i64,
    purse: &str,
    fits: &dyn Fn(&Sheet) -> bool,
    rules: Rulebook,
) -> i64 {
    let mut bought: Vec<Item> = Vec::new();
    for want in wants.split(';') {
        for choice in want.split(" or ").map(str::trim).filter(|choice| !choice.is_empty()) {
            let sold = choice.split(" with ").map(|name| ware(name.trim(), purse, rules));
            let wares = sold.collect::<Option<_>>().unwrap_or_else(|| vec![(Item::new(choice), 0)]);
            let (owned, price) = (bought.len(), wares.iter().map(|(_, price)| price).sum::<i64>());
            bought.extend(wares.into_iter().map(|(item, _)| item));
            let mut laden = sheet.clone();
            laden.replace_part(GEAR, bought.clone());
            if price <= coins && fits(&laden) {
                coins -= price;
                break;
            }
            bought.truncate(owned);
        }
    }
    sheet.replace_part(GEAR, bought);
    sheet.scores.set(purse, coins);
    coins
}
