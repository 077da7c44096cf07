//! The shop, and the kit that a new character buys from it.

use super::class;
use super::gear::barred;
use super::lookup::number;
use crate::content::Section;
use crate::rules::{Action, Context, Item, Played, Rulebook, Sheet, Widget, kit, refuse};

fn shelves(rules: Rulebook<'_>) -> Vec<&Section> {
    ["Weapons", "Armour", "Equipment"]
        .iter()
        .filter_map(|shelf| rules.book.section(shelf))
        .collect()
}

pub fn page(buyer: Option<&Sheet>, rules: Rulebook) -> Vec<Widget> {
    kit::shop(buyer, "gp", &shelves(rules), "", &|buyer, shelf, item| {
        barred(buyer, shelf, item, rules)
    })
}

/// One choice of a kit, with prices. What the shop does not sell comes free, as it is written.
fn wares<'a>(choice: &str, rules: Rulebook<'a>) -> Vec<(Item, &'a str)> {
    let sold = choice.split(" with ").map(|name| kit::ware(name, &shelves(rules)));
    sold.collect::<Option<_>>().unwrap_or_else(|| vec![(Item::new(choice), "0")])
}

/// Rolls gold and works down the class's kit, taking the first choice that it can afford.
pub fn outfit(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let mut gold = ctx.roll("3d6", "tens of gp")? * 10;
    let mut bought: Vec<Item> = Vec::new();
    for want in ctx.expand(ctx.rules.field("Starting kits", class::of(sheet)))?.split(';') {
        let hands_full =
            bought.first().is_some_and(|arm| ctx.rules.read(arm).value.has("Two-handed"));
        let choices = want.split(" or ").map(str::trim).filter(|choice| !choice.is_empty());
        for choice in choices.filter(|&choice| !(hands_full && choice == "Shield")) {
            let wares = wares(choice, ctx.rules);
            let price: i64 = wares.iter().map(|(_, price)| number(price)).sum();
            if price <= gold {
                gold -= price;
                bought.extend(wares.into_iter().map(|(item, _)| item));
                break;
            }
        }
    }
    sheet.replace_part("Gear", bought);
    sheet.scores.set("gp", gold);
    Ok(())
}

pub fn buy(sheet: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
    let (item, price) = (Item::new(action.arg(0)), number(action.arg(1)));
    let name = item.name();
    // Other coins make up what gold cannot, and change comes in the largest coins below platinum.
    let mut owed = price * 100;
    for (coin, copper) in [("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1), ("pp", 500)] {
        let paid = ((owed + copper - 1) / copper).min(sheet.scores.get(coin));
        if paid > 0 && owed > 0 {
            ctx.shift(sheet, coin, -paid);
            owed -= paid * copper;
        }
    }
    if owed > 0 {
        return refuse(&format!("{name} costs {price} gp, which is more than {} has.", sheet.name));
    }
    for (coin, change) in [("gp", -owed / 100), ("sp", -owed % 100 / 10), ("cp", -owed % 10)] {
        if change > 0 {
            ctx.say(&format!("Change: {}.", sheet.scores.shift(coin, change)));
        }
    }
    ctx.title(&format!("{} buys {name}", sheet.name), "");
    sheet.items.push(item);
    Ok(())
}
