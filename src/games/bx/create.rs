//! Rolling a character, whole or a part at a time.

use super::class::{self, BASE, CLASSES};
use super::{ABILITIES, COINS, ID, advance, spells};
use crate::content::same_name;
use crate::mechanics::shop;
use crate::rules::{Context, Kind, Played, Rulebook, Sheet, refuse};

pub const VETERAN: &str = "Higher level";
pub const CUSTOM: &str = "Custom class";

pub fn make(way: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut sheet = Sheet::new(ID, Kind::Character);
    let mut chosen = CLASSES.into_iter().find(|&class| class == way).unwrap_or_default();
    let custom = match way {
        CUSTOM => ctx.text("What is the class called?", "Assassin")?,
        _ => String::new(),
    };
    sheet.scores.set("Level", 1);
    if [VETERAN, CUSTOM].contains(&way) {
        let prompt = if way == CUSTOM { "Which class is it most like?" } else { "Which class?" };
        chosen = CLASSES.get(ctx.choose(prompt, &CLASSES)?).unwrap_or(&"");
        sheet.set_fact("Class", chosen);
        ask_level(&mut sheet, ctx)?;
    }
    let needed =
        ["Needs", "Prime"].map(|line| class::abilities_in(chosen, line, ctx.rules)).concat();
    for ability in ABILITIES {
        let low: &[i64] = if needed.contains(&ability) { &[3, 4, 5, 6, 7, 8] } else { &[] };
        sheet.scores.set(ability, ctx.roll_except("3d6", ability, low)?);
    }
    let class = match chosen {
        "" => ctx.table_except("Classes", &unsuited(&sheet, ctx.rules))?,
        _ => chosen.to_owned(),
    };
    sheet.set_fact("Class", &class);
    if way == CUSTOM {
        class::customise(&mut sheet, ctx.rules);
        sheet.set_fact("Class", if custom.is_empty() { "Adventurer" } else { &custom });
        let assassin = custom.split([' ', '-', '/']).any(|class| same_name(class, "Assassin"));
        sheet.set_fact("Assassin", if assassin { "on" } else { "off" });
        sheet.scores.set("Victim's save", 0);
        let prompt = "How many sides has its hit die?";
        let sides = ctx.number(prompt, class::hit_die(&sheet, ctx.rules))?;
        if !(1..=100).contains(&sides) {
            return refuse("A hit die has from 1 to 100 sides.");
        }
        sheet.scores.set("Hit die", sides);
    }
    roll_part(&mut sheet, "Alignment", ctx)?;
    roll_part(&mut sheet, "Name", ctx)?;
    take_class(&mut sheet, ctx)?;
    Ok(sheet)
}

/// The classes whose needs are not met, or whose prime requisite is not the best on offer.
fn unsuited(sheet: &Sheet, rules: Rulebook) -> Vec<String> {
    let first = |class, label| rules.field(class, label).get(..3).unwrap_or_default();
    let prime = |class| sheet.scores.get(first(class, "Prime"));
    let best = CLASSES.into_iter().map(prime).max().unwrap_or(0);
    let short = |class| {
        let needs = class::abilities_in(class, "Needs", rules);
        needs.iter().any(|ability| sheet.scores.get(ability) < 9)
    };
    let unsuited = CLASSES.into_iter().filter(|&class| prime(class) < best || short(class));
    unsuited.map(str::to_owned).collect()
}

fn ask_level(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let top = class::top_level(sheet, ctx.rules);
    let level = ctx.number(&format!("Which level, from 1 to {top}?"), class::level(sheet))?;
    if !(1..=top).contains(&level) {
        return refuse(&format!("This class has levels 1 to {top}."));
    }
    sheet.scores.set("Level", level);
    Ok(())
}

pub fn roll_part(sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    match label {
        "Name" => {
            let own = format!("{} names", class::of(sheet));
            let names = if ctx.rules.table(&own).is_some() { &own } else { "Human names" };
            sheet.name = ctx.table(names)?;
        }
        "Alignment" => sheet.set_fact(label, &ctx.table(label)?),
        "Class" => {
            sheet.set_fact(label, &ctx.table("Classes")?);
            for fact in [BASE, "Martial", "Assassin"] {
                sheet.remove_fact(fact);
            }
            class::ratings().chain(["Hit die"]).for_each(|name| sheet.scores.remove(name));
            take_class(sheet, ctx)?;
        }
        "Level" => {
            let before = sheet.clone();
            ask_level(sheet, ctx)?;
            advance::move_ratings(sheet, &before, ctx);
            take_level(sheet, ctx)?;
        }
        "HP" => {
            let mut hp = 0;
            for level in 1..=class::level(sheet) {
                hp += advance::roll_hp(sheet, level, ctx)?;
            }
            sheet.scores.fill(label, hp);
        }
        "Gear" => outfit(sheet, ctx)?,
        _ => sheet.scores.set(label, ctx.roll("3d6", label)?),
    }
    Ok(())
}

fn take_class(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let level = class::level(sheet).min(class::top_level(sheet, ctx.rules));
    sheet.scores.set("Level", level);
    take_level(sheet, ctx)?;
    COINS.iter().for_each(|coin| sheet.scores.add(coin, 0));
    outfit(sheet, ctx)?;
    sheet.replace_part("Skills", class::skills(sheet, ctx.rules));
    learn_languages(sheet, ctx)
}

/// Rolls gold and buys down the class's kit. A two-handed first weapon leaves no hand for a shield.
fn outfit(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let (gold, rules) = (ctx.roll("3d6", "tens of gp")? * 10, ctx.rules);
    let wants = ctx.expand(rules.field("Starting kits", class::of(sheet)))?;
    let fits = |laden: &Sheet| {
        let mut kit = laden.items.iter().filter(|item| item.part == shop::GEAR);
        let hands_full = kit.next().is_some_and(|arm| rules.read(arm).value.has("Two-handed"));
        !(hands_full && kit.any(|item| item.name() == "Shield"))
    };
    shop::outfit(sheet, &wants, gold, COINS[0], &fits, rules);
    Ok(())
}

fn take_level(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let xp = advance::xp_for(sheet, class::level(sheet), ctx.rules);
    sheet.scores.set("XP", xp.unwrap_or(0));
    roll_part(sheet, "HP", ctx)?;
    spells::deal(sheet, ctx)
}

fn learn_languages(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let in_play = ctx.rules.on("languages");
    let given = class::field(sheet, if in_play { "Native tongue" } else { "Languages" }, ctx.rules);
    let mut known = vec!["Common".to_owned()];
    known.extend(given.split_terminator(", ").map(str::to_owned));
    if !in_play {
        for _ in 0..class::modifier(sheet, "INT", ctx.rules) {
            known.push(ctx.table_except("Other languages", &known)?);
        }
    }
    sheet.set_fact("Languages", &known.join(", "));
    Ok(())
}
