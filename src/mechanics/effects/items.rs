//! The effects that give, take, wear down or break items.

use crate::content::plain;
use crate::content::reader::{Does, name_key, split_effects};
use crate::mechanics::inventory;
use crate::mechanics::scope::answers_to;
use crate::rules::{Cast, Context, Item, Played, Sheet, refuse};

/// The item in hand if it will do, and otherwise one of those that answer to `what`.
fn find(
    what: &str,
    doing: &str,
    fits: &dyn Fn(&Item) -> bool,
    cast: &Cast,
    sheet: &Sheet,
    ctx: &mut Context,
) -> Played<Option<usize>> {
    let in_hand = cast.item.filter(|_| sheet.id == cast.by);
    if what.is_empty() {
        return Ok(in_hand);
    }
    let mut places: Vec<usize> = (0..sheet.items.len()).collect();
    places.retain(|&place| {
        answers_to(&sheet.items[place], what, ctx.rules) && fits(&sheet.items[place])
    });
    if what == "weapon" && sheet.id == cast.by && (in_hand.is_some() || cast.is_unarmed) {
        return Ok(in_hand.filter(|place| places.contains(place)));
    }
    // Of two alike, either will do.
    places.dedup_by_key(|place| &sheet.items[*place].line);
    if places.is_empty() {
        return Ok(None);
    }
    let names = places.iter().map(|&place| sheet.items[place].name().to_owned()).collect();
    Ok(Some(places[ctx.choose_from(&format!("{}: which {doing}?", sheet.name), names)?]))
}

pub(super) fn wear(
    what: &str,
    uses: i64,
    cast: &Cast,
    sheet: &mut Sheet,
    ctx: &mut Context,
) -> Played {
    let (rules, is_a_kind) = (ctx.rules, ["weapon", "armour", "armor"].contains(&what));
    // A sword with no uses to count does not wear out, though a lone ration is eaten.
    let wears = |item: &Item| !is_a_kind || inventory::left(item, rules).is_some();
    match find(what, "is used", &wears, cast, sheet, ctx)? {
        Some(place) => inventory::spend(sheet.item_mut(place)?, uses, ctx),
        None if what.is_empty() || is_a_kind => {}
        None => ctx.say(&format!("{} has no {what} to use.", sheet.name)),
    }
    Ok(())
}

pub(super) fn apply(does: &Does, cast: &Cast, sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let is = |item: &Item, name: &str| name_key(item.name()) == name_key(name);
    match does {
        Does::GainItem(line) => gain(sheet, line, ctx),
        Does::LoseItem(name) => {
            let place = sheet.items.iter().position(|item| is(item, name));
            let lost = place.map(|place| sheet.items.remove(place));
            ctx.say(&format!(
                "{} {} {name}.",
                sheet.name,
                if lost.is_some() { "loses" } else { "has no" }
            ));
        }
        Does::LoseItems(name) => {
            let lost = sheet.items.extract_if(.., |item| is(item, name)).count();
            if lost > 0 {
                ctx.say(&format!("{} loses {lost} {name}.", sheet.name));
            }
        }
        Does::Break(what) => match find(what, "breaks", &|_| true, cast, sheet, ctx)? {
            Some(place) => inventory::destroy(sheet, place, ctx)?,
            None => ctx.say(&format!("{} has nothing to break.", sheet.name)),
        },
        Does::Refresh(limit) => {
            let limit = ctx.rules.book.vocabulary().quality(limit).unwrap_or(limit);
            inventory::refresh(sheet, limit, ctx.rules);
        }
        Does::Choose(table) => {
            let Some(table) = ctx.rules.table(table) else {
                return refuse(&format!("There is no table called “{table}”."));
            };
            let mut rows: Vec<String> = table.rows.iter().map(|row| plain(&row.text)).collect();
            rows.retain(|row| {
                !sheet.items.iter().any(|held| !held.list.is_empty() && held.line == *row)
            });
            let shown = rows.iter().map(|row| split_effects(row).0.to_owned()).collect();
            let place = ctx.choose_from(&table.name, shown)?;
            gain(sheet, &rows[place], ctx);
        }
        _ => {}
    }
    Ok(())
}

fn gain(sheet: &mut Sheet, line: &str, ctx: &mut Context) {
    let item = Item::new(line);
    let entry = ctx.rules.book.vocabulary().entry(item.name(), None);
    ctx.say(&format!("{} gains {}.", sheet.name, item.name()));
    sheet.items.push(item.listed(entry.map_or("", |entry| &entry.list)));
}

/// What to tell someone who is not on this phone.
pub(super) fn for_another(does: &Does) -> String {
    match does {
        Does::GainItem(item) => format!("They gain {item}."),
        Does::LoseItem(item) | Does::LoseItems(item) => format!("They lose {item}."),
        Does::Break(item) => format!("Their {item} breaks."),
        Does::Choose(table) => format!("They choose from {table}."),
        _ => String::new(),
    }
}
