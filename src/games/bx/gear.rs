//! Weapons and armour, read from their lines, and the shop that sells them.

use super::class;
use super::lookup::{after, dice_in, leading, mentions, number};
use crate::rules::widget::{button, hint, row, section, stack};
use crate::rules::{Action, Context, Item, Played, Rulebook, Sheet, Widget, kit, refuse};

const SHELVES: [&str; 3] = ["Weapons", "Armour", "Equipment"];
pub const STOWED: &str = "Stowed";
/// Marks a monster's attack that is made in place of its others.
pub const INSTEAD: &str = "Instead";

pub struct Weapon {
    /// Its place among the sheet's items.
    pub place: usize,
    pub name: String,
    /// Empty if a hit does no damage.
    pub dice: String,
    /// How many attacks it makes: the 2 of `2 × claw`.
    pub count: i64,
    /// The 1 of `Sword +1`.
    pub magic: i64,
    pub instead: bool,
    words: String,
}

impl Weapon {
    pub fn is(&self, quality: &str) -> bool {
        mentions(&self.words, quality)
    }

    pub fn is_melee(&self) -> bool {
        self.is("Melee") || !self.is("Missile")
    }

    /// Its length in rank. Missiles and natural attacks have none.
    pub fn reach(&self, rules: Rulebook) -> Option<i64> {
        let mut ranks = Vec::new();
        for (rank, names) in fields(rules, "Reach") {
            ranks.extend(names.split(", ").map(|name| (name, rank)));
        }
        let typed = after(&self.words, "Reach").and_then(|rest| leading(&rest));
        let reach =
            typed.or_else(|| best_match(&self.name, &ranks).and_then(|(_, rank)| leading(rank)));
        reach.filter(|_| self.is_melee())
    }
}

fn fields<'a>(rules: Rulebook<'a>, section: &str) -> Vec<(&'a str, &'a str)> {
    rules
        .book
        .section(section)
        .map(|found| found.fields())
        .unwrap_or_default()
}

fn ware_name(line: &str) -> &str {
    line.split(" (").next().unwrap_or(line)
}

/// The longest name wins, so that a short sword is not taken for a sword.
fn best_match<'a>(name: &str, known: &[(&'a str, &'a str)]) -> Option<(&'a str, &'a str)> {
    let named = known
        .iter()
        .filter(|(line, _)| mentions(name, ware_name(line)));
    named.max_by_key(|(line, _)| ware_name(line).len()).copied()
}

fn magic(item: &Item) -> i64 {
    let signed = item
        .name()
        .split(' ')
        .find(|word| word.starts_with(['+', '-']));
    signed.map_or(0, number)
}

/// Reads a line as a weapon. The book fills in whatever the line leaves out.
pub fn weapon(sheet: &Sheet, place: usize, rules: Rulebook) -> Option<Weapon> {
    let item = sheet.items.get(place).filter(|item| item.list.is_empty())?;
    let (mut words, monster) = (item.detail(), class::is_monster(sheet));
    let ranged = |words: &str| mentions(words, "Melee") || mentions(words, "Missile");
    if !ranged(&words)
        && let Some((line, _)) = best_match(item.name(), &fields(rules, "Weapons"))
    {
        words = format!("{words}, {}", Item::new(line).detail());
    }
    let dice = dice_in(&words);
    if !monster && (dice.is_empty() || !(ranged(&words) || words.starts_with(dice))) {
        return None;
    }
    let fixed = !monster && !rules.on("variable-damage") && !mentions(&words, "Splash");
    let flat = leading(&words)
        .map(|damage| damage.to_string())
        .filter(|_| dice.is_empty());
    Some(Weapon {
        place,
        name: item.name().to_owned(),
        dice: if fixed {
            "d6".to_owned()
        } else {
            flat.unwrap_or(dice.to_owned())
        },
        count: if monster {
            number(item.name()).clamp(1, 20)
        } else {
            1
        },
        magic: magic(item),
        instead: item.marks.has(INSTEAD),
        words,
    })
}

/// The weapons to hand or, failing those, fists.
pub fn weapons(sheet: &Sheet, rules: Rulebook) -> Vec<Weapon> {
    let held = sheet
        .list("")
        .into_iter()
        .filter(|(_, item)| item.marks.get(STOWED) == 0);
    let mut all: Vec<Weapon> = held
        .filter_map(|(place, _)| weapon(sheet, place, rules))
        .collect();
    if !all.iter().any(Weapon::is_melee) {
        all.push(Weapon {
            place: sheet.items.len(),
            name: "Unarmed".to_owned(),
            dice: "d2".to_owned(),
            count: 1,
            magic: 0,
            instead: false,
            words: String::new(),
        });
    }
    all
}

/// What follows `AC` in an item's line or the book's: `5 [14]` for a suit, `+1` for a shield.
pub fn protection(item: &Item, rules: Rulebook) -> Option<String> {
    let listed = || after(best_match(item.name(), &fields(rules, "Armour"))?.0, "AC");
    let found =
        after(&item.detail(), "AC").or_else(|| listed().filter(|_| item.detail().is_empty()));
    found.filter(|text| leading(text).is_some())
}

/// A descending AC, from a number that may be written either way.
pub fn descending(written: i64) -> i64 {
    if written > 9 { 19 - written } else { written }
}

/// Descending armour class, and the feet moved in a turn.
pub fn armour(sheet: &Sheet, rules: Rulebook) -> (i64, i64) {
    let (mut best, mut bonus, mut feet) = (9, class::modifier(sheet, "DEX", rules), 120);
    for (_, item) in sheet.list("") {
        match protection(item, rules).filter(|_| item.marks.get(STOWED) == 0) {
            Some(text) if text.starts_with('+') => bonus += number(&text) + magic(item),
            Some(text) => {
                let suit = descending(number(&text));
                best = best.min(suit - magic(item));
                feet = feet.min(if suit < 7 { 60 } else { 90 });
            }
            None => {}
        }
    }
    (
        sheet.scores.find("AC").map_or(best - bonus, |own| own.now),
        feet,
    )
}

/// `5 [14]`, with the campaign's way of counting first.
pub fn both_ways(ac: i64, rules: Rulebook) -> String {
    let (first, second) = if rules.on("ascending-ac") {
        (19 - ac, ac)
    } else {
        (ac, 19 - ac)
    };
    format!("{first} [{second}]")
}

/// A stamp for something on one of the shop's shelves that the class may not use.
pub fn barred(sheet: &Sheet, shelf: &str, item: &Item, rules: Rulebook) -> &'static str {
    let allowed = class::field(sheet, shelf, rules);
    let mut listed = allowed.trim_start_matches("any but ").split(", ");
    let named = listed.any(|name| mentions(item.name(), name));
    let ware = best_match(item.name(), &fields(rules, shelf));
    let ruled = ware.is_some_and(|(line, _)| !mentions(line, "Splash"));
    let exempt = allowed.is_empty() || class::is_custom(sheet);
    if ruled && !exempt && named == allowed.starts_with("any") {
        "Not for this class"
    } else {
        ""
    }
}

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
    for want in at
        .expand(at.rules.field("Starting kits", class::of(sheet)))?
        .split("; ")
    {
        let hands_full = bought
            .first()
            .is_some_and(|arm| mentions(&arm.line, "Two-handed"));
        for choice in want
            .split(" or ")
            .filter(|&choice| !(hands_full && choice == "Shield"))
        {
            let wares: Vec<_> = choice
                .split(" with ")
                .filter_map(|name| ware(name, at.rules))
                .collect();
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
        return refuse(&format!(
            "{name} costs {price} gp, which is more than {} has.",
            sheet.name
        ));
    }
    for (coin, change) in [
        ("gp", -owed / 100),
        ("sp", -owed % 100 / 10),
        ("cp", -owed % 10),
    ] {
        if change > 0 {
            at.say(&format!("Change: {}.", sheet.scores.shift(coin, change)));
        }
    }
    at.title(&format!("{} buys {name}", sheet.name), "");
    sheet.items.push(Item::new(line));
    Ok(())
}

pub fn shop(buyer: Option<&Sheet>, rules: Rulebook) -> Vec<Widget> {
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
