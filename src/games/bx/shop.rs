//! The shop, and the kit that a new character buys from it.

use super::class;
use super::gear::{barred, fields, ware_name};
use super::lookup::{mentions, number};
use crate::rules::widget::{button, hint, row, section, stack};
use crate::rules::{Action, Context, Item, Played, Rulebook, Sheet, Widget, kit, refuse};

const SHELVES: [&str; 3] = ["Weapons", "Armour", "Equipment"];

/// A ware's line and its price in gp.
fn ware<'a>(name: &str, rules: Rulebook<'a>) -> Option<(&'a str, i64)> {
    let mut wares = SHELVES.iter().flat_map(|shelf| fields(rules, shelf));
    let (line, price) = wares.find(|(line, _)| ware_name(line) == name)?;
    Some((line, number(price)))
}

/// Rolls gold and works down the class's kit, taking the first choice that it can afford.
pub fn outfit(sheet: &mut Sheet, at: &mut Context) -> Played {
    let mut gold = at.roll("3d6", "tens of gp")? * 10;
    let mut bought: Vec<Item> = Vec::new();
    for want in at.expand(at.rules.field("Starting kits", class::of(sheet)))?.split("; ") {
        let hands_full = bought.first().is_some_and(|arm| mentions(&arm.line, "Two-handed"));
        for choice in want.split(" or ").filter(|&choice| !(hands_full && choice == "Shield")) {
            let wares: Vec<_> =
                choice.split(" with ").filter_map(|name| ware(name, at.rules)).collect();
            let price: i64 = wares.iter().map(|(_, price)| price).sum();
            if price <= gold {
                gold -= price;
                bought.extend(wares.iter().map(|(line, _)| Item::new(line)));
                break;
            }
        }
    }
    sheet.replace_part("Gear", bought);
    sheet.scores.set("gp", gold);
    Ok(())
}

pub fn buy(sheet: &mut Sheet, name: &str, at: &mut Context) -> Played {
    let Some((line, price)) = ware(name, at.rules) else {
        return refuse("The shop does not sell that.");
    };
    // Other coins make up what gold cannot, and change comes in the largest coins below platinum.
    let mut owed = price * 100;
    for (coin, copper) in [("gp", 100), ("ep", 50), ("sp", 10), ("cp", 1), ("pp", 500)] {
        let paid = ((owed + copper - 1) / copper).min(sheet.scores.get(coin));
        if paid > 0 && owed > 0 {
            at.say(&format!("{}.", sheet.scores.shift(coin, -paid)));
            owed -= paid * copper;
        }
    }
    if owed > 0 {
        return refuse(&format!("{name} costs {price} gp, which is more than {} has.", sheet.name));
    }
    for (coin, change) in [("gp", -owed / 100), ("sp", -owed % 100 / 10), ("cp", -owed % 10)] {
        if change > 0 {
            at.say(&format!("Change: {}.", sheet.scores.shift(coin, change)));
        }
    }
    at.title(&format!("{} buys {name}", sheet.name), "");
    sheet.items.push(Item::new(line));
    Ok(())
}

pub fn page(buyer: Option<&Sheet>, rules: Rulebook) -> Vec<Widget> {
    let mut page = vec![match buyer {
        Some(buyer) => kit::track(buyer, "gp"),
        None => hint("Open the shop from a character's sheet to buy."),
    }];
    for shelf in SHELVES {
        let rows = fields(rules, shelf).into_iter().map(|(line, price)| {
            let item = Item::new(line);
            let (name, listed) = (item.name(), row(item.name(), &item.detail()));
            let Some(buyer) = buyer else {
                return listed.tag(price);
            };
            let buy = button(price, Action::by(buyer, "buy").with(name));
            let buy = buy.spoken(&format!("Buy {name} for {price}"));
            listed.tag(barred(buyer, shelf, &item, rules)).and(buy)
        });
        page.push(section(shelf, "", vec![stack(rows.collect())]));
    }
    page
}
