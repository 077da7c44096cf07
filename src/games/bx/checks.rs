//! Ability checks, saves, skills and languages.

use super::class;
use super::lookup::plus;
use crate::content::{fold, same_name};
use crate::rules::text::joined;
use crate::rules::{Context, Item, Played, Rulebook, Sheet, leading, refuse, whole_number};

/// How far a language is from home. Its place is its penalty.
pub const DISTANCES: [&str; 5] = ["Local", "Foreign", "Exotic", "Dead", "Magical"];
pub const UNKNOWN: &str = "Does not know";
/// The thief's skills that DEX does not help.
const NO_DEX: [&str; 3] = ["CS", "HN", "RL"];

pub fn ability(sheet: &Sheet, name: &str, bonus: i64, ctx: &mut Context) -> Played {
    ctx.title(&format!("{}: {name} check", sheet.name), "Checks and saves");
    let (rolled, score) = (ctx.roll("d20", name)?, sheet.scores.get(name));
    ctx.say(&format!("d20 {rolled}, needing {name} {score}{} or less.", plus(bonus)));
    ctx.judge(rolled == 1 || (rolled < 20 && rolled <= score + bonus), "Passed", "Failed");
    Ok(())
}

/// Rolls a save. WIS counts against wands and spells, and against anything else if `magic`.
pub fn save(sheet: &Sheet, name: &str, bonus: i64, magic: bool, ctx: &mut Context) -> Played<bool> {
    let magic = magic || ["Wands", "Spells"].contains(&name);
    let wisdom = if magic { class::modifier(sheet, "WIS", ctx.rules) } else { 0 };
    ctx.hand_dice_to(sheet);
    let (rolled, needed) = (ctx.roll("d20", "save")?, class::rating(sheet, name, ctx.rules));
    let saved = rolled + bonus + wisdom >= needed;
    let (who, verb) = (&sheet.name, if saved { "saves" } else { "fails" });
    ctx.say(&format!(
        "{who} {verb}: d20 {rolled}{} against {name} {needed}.",
        plus(bonus + wisdom)
    ));
    Ok(saved)
}

pub fn saving_throw(
    sheet: &Sheet,
    name: &str,
    bonus: i64,
    magic: bool,
    ctx: &mut Context,
) -> Played {
    ctx.title(&format!("{}: {name} save", sheet.name), "Checks and saves");
    let saved = save(sheet, name, bonus, magic, ctx)?;
    ctx.judge(saved, "Saved", "Failed");
    Ok(())
}

/// `40%` or `2-in-6`, as a chance and its die's sides.
fn odds(written: &str) -> Option<(i64, i64)> {
    let sides = match fold(written).replace([' ', '-'], "").split_once("in") {
        Some((chance, sides)) if whole_number(chance).is_some() => leading(sides),
        _ => None,
    };
    Some((leading(written)?, sides.filter(|sides| (2..=100).contains(sides)).unwrap_or(100)))
}

/// The column of the thief's table for a skill of this name, or nothing.
fn column<'a>(name: &str, rules: Rulebook<'a>) -> &'a str {
    rules.field("Thief skills", name)
}

/// A skill's chance and its die's sides. A line with no number follows the thief's table.
pub fn chance(sheet: &Sheet, skill: &Item, rules: Rulebook) -> Option<(i64, i64)> {
    let (name, detail) = (skill.name(), skill.detail());
    let (base, sides) = match odds(&detail) {
        Some(written) => written,
        None if same_name(name, "Open doors") => {
            (class::by_ability(sheet, "STR", "Doors", rules), 6)
        }
        None => odds(rules.cell("Thief skills", class::level(sheet), column(name, rules)))?,
    };
    // `Climb trees` is climbing, as `Climb` is.
    let verb = name.split(' ').next().unwrap_or_default();
    let plain = [name, verb].iter().any(|name| NO_DEX.contains(&column(name, rules)))
        || detail.split([',', ';']).any(|clause| same_name(clause, "no DEX"));
    let dexterity = match class::modifier(sheet, "DEX", rules) {
        _ if sides != 100 || plain || !rules.on("dex-skills") => 0,
        penalty @ ..0 if rules.on("dex-penalty") => penalty,
        bonus => bonus.max(0),
    };
    Some((base + 5 * dexterity, sides))
}

pub fn shown((chance, sides): (i64, i64)) -> String {
    if sides == 100 { format!("{chance}%") } else { format!("{chance}-in-{sides}") }
}

pub fn skill(sheet: &Sheet, place: usize, bonus: i64, ctx: &mut Context) -> Played {
    let skill = sheet.item(place)?;
    let Some((chance, sides)) = chance(sheet, skill, ctx.rules) else {
        return refuse("Give the skill its chance, as in “Disguise (40%)” or “Forage (2-in-6)”.");
    };
    ctx.title_for(sheet, skill.name(), "Thief skills");
    let chance = chance + bonus * if sides == 100 { 5 } else { 1 };
    let rolled = ctx.roll(&format!("d{sides}"), "")?;
    ctx.say(&format!("d{sides} {rolled} against {}.", shown((chance, sides))));
    if column(skill.name(), ctx.rules) == "PP" && rolled > 2 * chance {
        ctx.say("That is over twice the chance: the victim notices.");
    }
    ctx.judge(rolled <= chance.min(99), "Success", "Failure");
    Ok(())
}

pub fn language(sheet: &mut Sheet, distance: &str, name: &str, ctx: &mut Context) -> Played {
    let name = name.replace(',', " ");
    let name = crate::content::capitalised(name.trim());
    let penalty = DISTANCES.iter().position(|&known| known == distance).unwrap_or(0);
    if name.is_empty() {
        return refuse("Name the language first.");
    }
    ctx.title_for(sheet, &name, "Languages");
    let listed = |label| sheet.fact(label).split(',').any(|tried| same_name(tried, &name));
    let mut known = listed("Languages");
    if known || listed(UNKNOWN) {
        ctx.say("That was settled before, and there is only one try.");
    } else if distance == "Magical" {
        return refuse("A magical language cannot be known this way.");
    } else {
        let chance = 1 + class::modifier(sheet, "INT", ctx.rules) - penalty as i64;
        let chance = chance.max(ctx.rules.on("language-minimum").into());
        let rolled = ctx.roll("d6", &name)?;
        ctx.say(&format!("d6 {rolled} against {}.", shown((chance, 6))));
        known = rolled <= chance;
        let label = if known { "Languages" } else { UNKNOWN };
        sheet.set_fact(label, &joined(vec![sheet.fact(label).to_owned(), name], ", "));
    }
    ctx.judge(known, "Knows it", "Does not know it");
    Ok(())
}
