//! The shop: each shelf is a sub-section of the book, with bullets written `Line: price`.

use super::{COINS, Engine};
use crate::rules::{Action, Context, Item, Played, Rulebook, Sheet, Tone, Tool, View, Widget, kit};

pub const TOOL: Tool = Tool { id: "shop", title: "Shop" };

/// The ware of this name, if its price is fixed.
pub fn ware(name: &str, rules: Rulebook) -> Option<(Item, i64)> {
    let (item, price) = kit::ware(name, &rules.book.children(TOOL.title))?;
    Some((item, price.parse().ok()?))
}

pub fn page(buyer: Option<&Sheet>, view: View) -> Vec<Widget> {
    kit::shop(buyer, COINS, &view.rules.book.children(TOOL.title), TOOL.title, &|_, _, _| "")
}

pub fn buy(engine: &dyn Engine, buyer: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
    let (item, purse) = (Item::new(action.arg(0)), buyer.scores.get(COINS));
    ctx.title_for(buyer, item.name(), TOOL.title);
    let price = ctx.roll(action.arg(1), "price")?;
    let haggled = action.arg(1).contains('d');
    if haggled || price > purse {
        let pay = if price > purse { "Pay what I have and take it" } else { "Pay" };
        if ctx.choose(&format!("It costs {price}, and you have {purse}."), &[pay, "Leave it"])? == 1
        {
            ctx.say(&format!("Left on the shelf at {price}."));
            return Ok(());
        }
    }
    ctx.verdict(Tone::Good, "Bought");
    ctx.shift(buyer, COINS, -price);
    buyer.items.push(item);
    engine.settle(buyer, ctx.rules);
    Ok(())
}
