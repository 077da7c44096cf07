//! One tap to a Warrior or a Rogue.

use super::feats::FEAT;
use super::skills::SKILLS;
use super::stress::STRESS;
use super::test_roll::DIE;
use super::valor::{self, VALOR};
use super::verbs::Play;
use super::{connections, glimmer, signed};
use crate::content::same_name;
use crate::rules::widget::{button, hint, stack, warning};
use crate::rules::{Context, Item, Kind, Part, Played, Sheet, Verb, Widget, kit};

const PARTS: [&str; 6] = ["Name", SKILLS, "Weapon", "Items", "Look", "Former trade"];

pub fn make(way: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut sheet = Sheet::new(super::ID, Kind::Character);
    let class = if way.is_empty() { ctx.table("Class")? } else { way.to_owned() };
    join_class(&mut sheet, &class, ctx)?;
    for label in PARTS {
        roll_part(&mut sheet, label, ctx)?;
    }
    if ctx.rules.on("glimmer") {
        glimmer::begin(&mut sheet, ctx.rules);
    }
    Ok(sheet)
}

/// Any class but Warrior has a Rogue's numbers and Connections.
fn join_class(sheet: &mut Sheet, class: &str, ctx: &mut Context) -> Played {
    let warrior = same_name(class, "Warrior");
    let (hp, die) = if warrior { ("warrior-hp", "warrior-die") } else { ("rogue-hp", "rogue-die") };
    sheet.set_fact("Class", class);
    sheet.set_fact(DIE, ctx.rules.option(die));
    sheet.scores.set_max(STRESS, ctx.rules.number(hp).max(1));
    if warrior {
        connections::forget(sheet);
        sheet.scores.set(VALOR, ctx.rules.number("valor-start"));
        roll_part(sheet, FEAT, ctx)
    } else {
        sheet.scores.remove(VALOR);
        sheet.replace_part(FEAT, Vec::new());
        connections::begin(sheet, ctx)
    }
}

/// Says what a retyped class plays as. The change waits for a tap, since it drops Valor or a story.
pub fn class_notice(sheet: &Sheet) -> Widget {
    let [held, other] =
        if valor::is_warrior(sheet) { ["Warrior", "Rogue"] } else { ["Rogue", "Warrior"] };
    let class = sheet.fact("Class");
    let words = match same_name(class, other) {
        true => warning(&format!("This {other} still plays as a {held}.")),
        false => hint(&format!("“{class}” plays as a {held}.")),
    };
    let change =
        button(&format!("Play as a {other}"), Play::TakeClass { class: other.into() }.by(sheet));
    stack(vec![words, change]).when(!same_name(class, held) && !class.trim().is_empty())
}

/// Takes a class's numbers and powers, and keeps the name that the player typed.
pub fn play_as(sheet: &mut Sheet, class: &str, ctx: &mut Context) -> Played {
    let typed = sheet.fact("Class").to_owned();
    ctx.title(&sheet.name, "");
    ctx.say(&format!("Now plays as a {class}."));
    join_class(sheet, class, ctx)?;
    sheet.set_fact("Class", &typed);
    Ok(())
}

pub fn parts(sheet: &Sheet) -> Vec<Part> {
    let mut labels = Vec::new();
    if sheet.kind == Kind::Character {
        labels.push("Class");
        labels.extend(PARTS);
        labels.extend(valor::is_warrior(sheet).then_some(FEAT));
        labels.extend(connections::FACTS.iter().filter(|label| !sheet.fact(label).is_empty()));
    }
    labels.iter().map(|label| kit::part(sheet, label)).collect()
}

pub fn roll_part(sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    match label {
        "Name" => sheet.name = ctx.expand("[[Name]] [[Byname]]")?.trim().to_owned(),
        "Class" => {
            let class = ctx.table(label)?;
            // The same class again must not cost a Warrior their Valor or a Rogue their story.
            if class != sheet.fact(label) {
                join_class(sheet, &class, ctx)?;
            }
        }
        SKILLS | "Items" | "Weapon" | FEAT => {
            let items = draw(label, valor::is_warrior(sheet), ctx)?;
            sheet.replace_part(label, items);
        }
        _ => connections::roll(sheet, label, ctx)?,
    }
    Ok(())
}

/// A part's lines, all different.
fn draw(label: &str, warrior: bool, ctx: &mut Context) -> Played<Vec<Item>> {
    let (mut taken, mut items) = (Vec::new(), Vec::new());
    for nth in 0..if matches!(label, SKILLS | "Items") { 3 } else { 1 } {
        let fighting = label == SKILLS && warrior && nth == 0;
        let text = ctx.table_except(if fighting { "Fighting skills" } else { label }, &taken)?;
        items.push(match label {
            SKILLS => {
                let rating = signed(ctx.rules.number("best-skill") - nth);
                Item::new(&format!("{text} {rating}")).listed(SKILLS)
            }
            FEAT => Item::new(&text).listed(FEAT),
            _ => Item::new(&text),
        });
        taken.push(text);
    }
    Ok(items)
}
