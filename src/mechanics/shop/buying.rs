//! Paying for a ware, and taking it.

use super::price::{Price, USUAL_COINS, unit_of, usual};
use super::tool;
use crate::content::capitalised;
use crate::rules::text::Coins;
use crate::rules::{
    Action, Context, Game, Item, Kind, Played, Scene, Sheet, Tone, edit, refuse, verbs,
    whole_number,
};

verbs! {
    /// With nobody named, each asks who it is for.
    pub enum Shop {
        Buy { line: String, price: String } = "buy",
        Give { line: String } = "give",
    }
}

pub fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    verb: Shop,
    ctx: &mut Context,
) -> Played {
    let id = taker(game, scene, who, ctx)?;
    let taker = scene.sheet_mut(&id)?;
    let (Shop::Buy { line, .. } | Shop::Give { line }) = &verb;
    let mut item = Item::new(line);
    ctx.title_for(taker, item.name(), tool(ctx.rules).map_or("", |tool| tool.title));
    if let Shop::Buy { price, .. } = &verb {
        if !pay(game, taker, price, ctx)? {
            return Ok(());
        }
        item = one_of(&item, ctx)?;
    }
    ctx.verdict(Tone::Good, if matches!(verb, Shop::Buy { .. }) { "Bought" } else { item.name() });
    ctx.say(&format!("{} now has {}.", taker.name, item.prose()));
    ctx.offer("Back to the sheet", Action::open(taker));
    taker.items.push(item);
    edit::settle(game, taker, ctx);
    Ok(())
}

fn taker(game: &dyn Game, scene: &Scene, who: &str, ctx: &mut Context) -> Played<String> {
    let mut takers: Vec<&Sheet> = scene.sheets.iter().collect();
    takers.retain(|sheet| match who {
        "" => sheet.game == game.card().id && sheet.kind != Kind::Foe,
        who => sheet.id == who,
    });
    if takers.is_empty() {
        return refuse("Nobody is here to take it. Open this page from a character’s sheet.");
    }
    let names = takers.iter().map(|taker| taker.name.clone()).collect();
    Ok(takers[ctx.choose_from("For whom?", names)?].id.clone())
}

/// `Axe, club or flail (d6)` is sold as one of them.
fn one_of(item: &Item, ctx: &mut Context) -> Played<Item> {
    let Some((names, rest)) = item.line.split_once('(').filter(|(names, _)| names.contains(" or "))
    else {
        return Ok(item.clone());
    };
    let names = names.split(" or ").flat_map(|names| names.split(',')).map(str::trim);
    let names: Vec<String> = names.filter(|name| !name.is_empty()).map(capitalised).collect();
    Ok(Item::new(&format!("{} ({rest}", names[ctx.choose_from("Which one?", names.clone())?])))
}

/// Gives whether they take it.
fn pay(game: &dyn Game, buyer: &mut Sheet, written: &str, ctx: &mut Context) -> Played<bool> {
    let (names, coins) = (game.coins(), Coins::of(ctx.rules));
    let purse = names.first().map_or("", String::as_str);
    let Some(price) = Price::read(written, purse, ctx.rules).filter(|_| !purse.is_empty()) else {
        return match ctx.choose("It cannot be bought.", &["Leave it", "The referee grants it"])? {
            0 => refuse("It cannot be bought."),
            _ => Ok(true),
        };
    };
    let unit = unit_of(purse, ctx.rules);
    let is_usual = usual(purse).is_some() && coins.purse().is_none();
    let mut wallet = vec![(purse, unit)];
    if is_usual {
        let others = USUAL_COINS.into_iter().filter(|(coin, _)| *coin != purse);
        wallet.extend(others.filter(|(coin, _)| buyer.scores.has(coin)));
    }
    let held: i64 = wallet.iter().map(|(coin, worth)| buyer.scores.get(coin).max(0) * worth).sum();
    let cost = ctx.roll(&price.amount, "price")?.max(0).saturating_mul(price.each);
    let show = |amount: i64| if is_usual { in_usual_coins(amount) } else { coins.show(amount) };
    if cost > held || whole_number(&price.amount).is_none() {
        let options: &[&str] = match cost > held {
            true => &["Pay what I have and take it", "Leave it", "The referee grants it"],
            false => &["Pay", "Leave it"],
        };
        match ctx
            .choose(&format!("It costs {}, and you have {}.", show(cost), show(held)), options)?
        {
            0 => {}
            1 => {
                ctx.say(&format!("Left on the shelf at {}.", show(cost)));
                return Ok(false);
            }
            _ => return Ok(true),
        }
    }
    if coins.purse().is_some() {
        buyer.scores.add(purse, -cost.min(held));
        ctx.say(&format!("Purse {} to {}.", show(held), show(buyer.scores.get(purse))));
    } else {
        hand_over(buyer, &wallet, cost.min(held), ctx);
    }
    Ok(true)
}

/// Other coins make up what the purse cannot, and change comes in gold, silver and copper.
fn hand_over(buyer: &mut Sheet, wallet: &[(&str, i64)], mut owed: i64, ctx: &mut Context) {
    for &(coin, worth) in wallet {
        let paid = ((owed + worth - 1) / worth).min(buyer.scores.get(coin));
        if paid > 0 && owed > 0 {
            ctx.shift(buyer, coin, -paid);
            owed -= paid * worth;
        }
    }
    for (coin, change) in counted_out(-owed) {
        ctx.say(&format!("Change: {}.", buyer.scores.shift(coin, change)));
    }
}

fn counted_out(copper: i64) -> impl Iterator<Item = (&'static str, i64)> {
    let coins = [("gp", copper / 100), ("sp", copper % 100 / 10), ("cp", copper % 10)];
    coins.into_iter().filter(|(_, count)| *count > 0)
}

fn in_usual_coins(copper: i64) -> String {
    let coins: Vec<_> =
        counted_out(copper).map(|(coin, count)| format!("{count} {coin}")).collect();
    if coins.is_empty() { "nothing".to_owned() } else { coins.join(" ") }
}
