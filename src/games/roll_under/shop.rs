//! The shop: each shelf is a sub-section of the book, with bullets written `Line: price`.

use super::{COINS, Engine, shift, title};
use crate::content::Section;
use crate::rules::widget::{button, hint, row, section};
use crate::rules::{Action, Context, Item, Played, Rulebook, Sheet, Tone, Tool, View, Widget, kit};

pub const TOOL: Tool = Tool { id: "shop", title: "Shop" };

/// A shelf's lines, each with its price.
fn wares(shelf: &Section) -> Vec<(&str, &str)> {
    let bullets = shelf.bullets().into_iter();
    bullets.filter_map(|ware| ware.rsplit_once(": ")).collect()
}

/// The ware of this name, if its price is fixed.
pub fn ware(name: &str, rules: Rulebook) -> Option<(Item, i64)> {
    let shelves = rules.book.children(TOOL.title);
    let mut all = shelves.into_iter().flat_map(wares);
    let (line, price) = all.find(|(line, _)| line.split(" (").next() == Some(name))?;
    Some((Item::new(line), price.parse().ok()?))
}

pub fn page(buyer: Option<&Sheet>, view: View) -> Vec<Widget> {
    let mut page = vec![match buyer {
        Some(buyer) => kit::track(buyer, COINS),
        None => hint("Open the shop from a character's sheet to buy."),
    }];
    for shelf in view.rules.book.children(TOOL.title) {
        let mut rows = Vec::new();
        for (line, price) in wares(shelf) {
            let item = Item::new(line);
            rows.push(
                row(item.name(), &item.detail()).and(match buyer {
                    Some(buyer) => button(price, Action::by(buyer, "buy").with(line).with(price))
                        .spoken(&format!("Buy {} for {price}", item.name())),
                    None => hint(price),
                }),
            );
        }
        page.push(section(&shelf.title, TOOL.title, rows));
    }
    page
}

pub fn buy(engine: &dyn Engine, buyer: &mut Sheet, action: &Action, at: &mut Context) -> Played {
    let (item, purse) = (Item::new(action.arg(0)), buyer.scores.get(COINS));
    title(buyer, item.name(), TOOL.title, at);
    let price = at.roll(action.arg(1), "price")?;
    let haggled = action.arg(1).contains('d');
    if haggled || price > purse {
        let pay = if price > purse { "Pay what I have and take it" } else { "Pay" };
        if at.choose(&format!("It costs {price}, and you have {purse}."), &[pay, "Leave it"])? == 1
        {
            at.say(&format!("Left on the shelf at {price}."));
            return Ok(());
        }
    }
    at.verdict(Tone::Good, "Bought");
    shift(buyer, COINS, -price, at);
    buyer.items.push(item);
    engine.settle(buyer, at.rules);
    Ok(())
}
