//! The shop: each shelf is a sub-section of the book, with bullets written `Line: price`.

use super::{COINS, Engine, shift, title};
use crate::rules::widget::{button, hint, row, section};
use crate::rules::{Action, Context, Item, Played, Sheet, Tone, Tool, View, Widget, kit};

pub const TOOL: Tool = Tool {
    id: "shop",
    title: "Shop",
};

pub fn page(buyer: Option<&Sheet>, view: View) -> Vec<Widget> {
    let mut page = vec![match buyer {
        Some(buyer) => kit::track(buyer, COINS),
        None => hint("Open the shop from a character's sheet to buy."),
    }];
    for shelf in view.rules.book.children(TOOL.title) {
        let mut wares = Vec::new();
        for (line, price) in shelf
            .bullets()
            .iter()
            .filter_map(|ware| ware.rsplit_once(": "))
        {
            let item = Item::new(line);
            wares.push(
                row(item.name(), &item.detail()).and(match buyer {
                    Some(buyer) => button(price, Action::by(buyer, "buy").with(line).with(price))
                        .spoken(&format!("Buy {} for {price}", item.name())),
                    None => hint(price),
                }),
            );
        }
        page.push(section(&shelf.title, TOOL.title, wares));
    }
    page
}

pub fn buy(engine: &dyn Engine, buyer: &mut Sheet, action: &Action, at: &mut Context) -> Played {
    let (item, purse) = (Item::new(action.arg(0)), buyer.scores.get(COINS));
    title(buyer, item.name(), TOOL.title, at);
    let price = at.roll(action.arg(1), "price")?;
    let haggled = action.arg(1).contains('d');
    if haggled || price > purse {
        let pay = if price > purse {
            "Pay what I have and take it"
        } else {
            "Pay"
        };
        if at.choose(
            &format!("It costs {price}, and you have {purse}."),
            &[pay, "Leave it"],
        )? == 1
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
