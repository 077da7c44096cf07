//! The shop: each bullet or table row under `## Armoury` and its sub-headings is an item, then its price.

use super::coins::Coins;
use super::group::change_purse;
use super::recipe::variants;
use crate::content::{Block, Section, fold, plain};
use crate::rules::widget::{button, field, hint, row, section, stack, stat};
use crate::rules::{
    Action, Context, Input, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, Tool, View, Widget,
    refuse,
};

pub const TOOL: Tool = Tool { id: "armoury", title: "Armoury" };

/// `Sword (d6): 50 Thrones`, or `Sword (d6). 50 Thrones.`, as its line and its price.
pub fn ware(bullet: &str) -> (&str, &str) {
    let bullet = bullet.trim_end_matches('.');
    let split = |mark| bullet.rsplit_once(mark).filter(|(_, price)| !price.contains([')', '}']));
    let is_amount = |price: &str| price.starts_with(|first: char| first.is_ascii_digit());
    let labelled = split(": ").filter(|(line, price)| line.ends_with(')') || is_amount(price));
    split(". ").or(labelled).unwrap_or((bullet, ""))
}

/// The Armoury's own section, and then its sub-sections.
pub fn shelves(rules: Rulebook<'_>) -> Vec<&Section> {
    rules.book.section(TOOL.title).into_iter().chain(rules.book.children(TOOL.title)).collect()
}

/// What a shelf sells, each with its line. A table's row is a name, any keywords, and a price.
pub fn stock(shelf: &Section) -> Vec<(usize, String)> {
    let mut stock = Vec::new();
    for block in &shelf.blocks {
        match block {
            Block::List(lines) => {
                stock.extend(lines.iter().map(|line| (line.number, plain(&line.text))));
            }
            Block::Grid(rows) => {
                for row in rows.iter().skip(1) {
                    if let [name, keywords @ .., price] = row.as_slice() {
                        let ware = match keywords.join(", ").trim_matches([',', ' ', '-']) {
                            "" => format!("{name}. {price}"),
                            keywords => format!("{name} ({keywords}). {price}"),
                        };
                        stock.push((shelf.line, plain(&ware)));
                    }
                }
            }
            _ => {}
        }
    }
    stock
}

pub fn page(buyer: Option<&Sheet>, view: View) -> Vec<Widget> {
    let (coins, sought) = (Coins::of(view.rules), fold(view.draft("find")));
    let mut top =
        vec![field("Search the armoury", view.draft("find"), Input::Line, Action::draft("find"))];
    if let (Some(buyer), Some(purse)) = (buyer, coins.purse()) {
        top.insert(0, stat(&buyer.name, &coins.show(buyer.scores.get(purse))));
    }
    let mut shelves = Vec::new();
    for shelf in self::shelves(view.rules) {
        let mut rows = Vec::new();
        for (_, bullet) in stock(shelf) {
            let text = fold(&format!("{} {bullet}", shelf.title));
            if !sought.split_whitespace().all(|word| text.contains(word)) {
                continue;
            }
            let (line, price) = ware(&bullet);
            let (item, label) =
                (Item::new(line), if coins.read(price).is_some() { "Buy" } else { "Grant" });
            let who = buyer.map(|buyer| buyer.id.clone()).unwrap_or_default();
            let action = Action::new("buy").of(&who).with(line).with(price);
            let buy = button(label, action).note(price).spoken(&format!("{label} {}", item.name()));
            rows.push(row(item.name(), &item.detail()).and(buy));
        }
        if !rows.is_empty() {
            shelves.push(section(&shelf.title, &shelf.title, vec![stack(rows)]));
        }
    }
    top.push(hint("Nothing in the armoury matches that.").when(shelves.is_empty()));
    shelves.insert(0, stack(top));
    shelves
}

/// Buys an item or, for the verb `give`, simply hands it over.
pub fn acquire(game: &str, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let mut takers: Vec<&Sheet> = scene.sheets.iter().collect();
    takers.retain(|sheet| match action.who.as_str() {
        "" => sheet.game == game && sheet.kind != Kind::Foe,
        who => sheet.id == who,
    });
    if takers.is_empty() {
        return refuse("Nobody is here to take it. Open this page from a character’s sheet.");
    }
    let choice =
        ctx.choose_from("For whom?", takers.iter().map(|taker| taker.name.clone()).collect())?;
    let id = takers.get(choice).map(|taker| taker.id.clone()).unwrap_or_default();
    let (taker, mut line) = (scene.sheet_mut(&id)?, action.arg(0).to_owned());
    if action.verb == "buy" {
        pay(taker, action.arg(1), ctx)?;
        let names = variants(&line);
        if let Some((_, rest)) = action.arg(0).split_once('(').filter(|_| names.len() > 1) {
            let name = names.get(ctx.choose_from("Which one?", names.clone())?);
            line = format!("{} ({rest}", name.map_or("", String::as_str));
        }
    }
    let item = Item::new(&line);
    ctx.title(&taker.name, "");
    ctx.verdict(Tone::Good, item.name());
    ctx.say(&format!("{} now has {}.", taker.name, item.prose()));
    ctx.offer("Back to the sheet", Action::open(taker));
    taker.items.push(item);
    super::items::settle(taker, ctx.rules);
    Ok(())
}

fn pay(buyer: &mut Sheet, price: &str, ctx: &mut Context) -> Played {
    let coins = Coins::of(ctx.rules);
    let purse = coins.purse().unwrap_or_default();
    let held = buyer.scores.get(purse);
    let obstacle = match coins.read(price) {
        Some(cost) if cost <= held => return change_purse(buyer, purse, -cost, ctx),
        Some(_) => format!("It costs {price}, and {} has {}.", buyer.name, coins.show(held)),
        None => "It cannot be bought.".to_owned(),
    };
    if ctx.choose(&obstacle, &["Leave it", "The referee grants it"])? == 0 {
        return refuse(&obstacle);
    }
    Ok(())
}
