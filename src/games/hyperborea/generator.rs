//! One tap to an adventurer, and the narrative that stands in for their abilities.

use super::{EXPERIENCE, LANGUAGES, MIGHT, NARRATIVE, SILVER, TRAITS};
use crate::rules::{Context, Item, Kind, Part, Played, Rulebook, Sheet, kit};

pub const SAMPLE: &str = "Ralibar Vooz";
const PARTS: [&str; 8] = ["Name", "Gender", "Class", "Homeland", "God", NARRATIVE, "Gear", SILVER];

/// What the narrative marks with asterisks, and then what has been learned since.
pub fn traits(sheet: &Sheet) -> Vec<String> {
    let narrative = sheet.fact(NARRATIVE).replace("**", "*");
    let marked = narrative.split('*').skip(1).step_by(2);
    let learned = sheet.list(TRAITS).into_iter().map(|(_, item)| item.line.as_str());
    marked.chain(learned).map(crate::content::capitalised).collect()
}

pub fn make(way: &str, ctx: &mut Context) -> Played<Sheet> {
    let mut sheet = Sheet::new(super::ID, Kind::Character);
    sheet.scores.fill(MIGHT, 10);
    sheet.scores.set(EXPERIENCE, 0);
    if way == SAMPLE {
        let field = |label| ctx.rules.field(SAMPLE, label);
        SAMPLE.clone_into(&mut sheet.name);
        for label in ["Class", "Gender", NARRATIVE] {
            sheet.set_fact(label, field(label));
        }
        sheet.replace_part("Homeland", vec![Item::new(field("Language")).listed(LANGUAGES)]);
        sheet.replace_part("Gear", field("Gear").split(';').map(Item::new).collect());
        sheet.scores.set(SILVER, ctx.roll(field(SILVER), SILVER)?);
        return Ok(sheet);
    }
    for label in PARTS {
        match label {
            "Class" if !way.is_empty() => sheet.set_fact(label, way),
            _ => roll_part(&mut sheet, label, ctx)?,
        }
    }
    Ok(sheet)
}

pub fn parts(sheet: &Sheet) -> Vec<Part> {
    let labels = PARTS.iter().filter(|_| sheet.kind == Kind::Character);
    let mut parts: Vec<Part> = labels.map(|label| kit::part(sheet, label)).collect();
    for part in &mut parts {
        part.shown.retain(|letter| letter != '*');
    }
    parts
}

/// The table of origins for the sheet's homeland, or one of those for its class. A homeland or
/// class of the player's own borrows another's.
fn table_for(sheet: &Sheet, list: &str, ctx: &Context) -> String {
    let (own, borrowed) = match list {
        "origins" => {
            (format!("Born in {}", sheet.fact("Homeland")), "Born in Mhu Thulan".to_owned())
        }
        _ => (format!("{} {list}", sheet.fact("Class")), format!("Warrior {list}")),
    };
    if ctx.rules.table(&own).is_some() { own } else { borrowed }
}

pub fn roll_part(sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    match label {
        "Name" => sheet.name = ctx.expand("[[Name]] [[Byname]]")?.trim().to_owned(),
        SILVER => sheet.scores.set(SILVER, ctx.roll("3d6", SILVER)?),
        "Class" => change(sheet, label, label, "callings", ctx)?,
        "Homeland" => {
            let old_cult = ctx.rules.field(sheet.fact(label), "Cult");
            change(sheet, label, "Realms", "origins", ctx)?;
            let language = ctx.rules.field(sheet.fact(label), "Language");
            let known = (!language.is_empty()).then(|| Item::new(language).listed(LANGUAGES));
            sheet.replace_part(label, known.into_iter().collect());
            // A god who has no following in the new homeland is left behind.
            let (realm, held) = (sheet.fact(label), sheet.fact("God"));
            let foreign = foreign_gods(realm, ctx.rules);
            let strayed = held == old_cult && held != ctx.rules.field(realm, "Cult");
            if !held.is_empty()
                && (strayed || foreign.iter().any(|god| Item::new(god).name() == held))
            {
                roll_part(sheet, "God", ctx)?;
            }
        }
        "God" => {
            let god = god(sheet.fact("Homeland"), ctx)?;
            sheet.set_fact(label, &god);
        }
        NARRATIVE => {
            let [origin, calling] = ["origins", "callings"].map(|list| table_for(sheet, list, ctx));
            let narrative =
                ctx.expand(&format!("[[{origin}]], this **[[{calling}]]** [[Tale]]"))?;
            sheet.set_fact(label, &narrative);
        }
        "Gear" => {
            let [weapon, tool] = ["weapons", "tools"].map(|list| table_for(sheet, list, ctx));
            let gear = ctx.expand(&format!(
                "[[{weapon}]];[[{tool}]];[[Keepsake]];Rations (7 days);Bedroll"
            ))?;
            sheet.replace_part(label, gear.split(';').map(Item::new).collect());
        }
        _ => {
            let text = ctx.table(label)?;
            sheet.set_fact(label, &text);
        }
    }
    Ok(())
}

/// Rolls the class or homeland, and rewrites only the words of the narrative that told of the old one.
fn change(sheet: &mut Sheet, label: &str, table: &str, list: &str, ctx: &mut Context) -> Played {
    let old = table_for(sheet, list, ctx);
    let text = ctx.table(table)?;
    sheet.set_fact(label, &text);
    let (new, narrative) = (table_for(sheet, list, ctx), sheet.fact(NARRATIVE));
    if let Some(rows) = ctx.rules.table(&old).filter(|_| new != old)
        && let Some(told) = rows.rows.iter().find(|row| narrative.contains(&row.text))
    {
        let retold = narrative.replacen(&told.text, &ctx.table(&new)?, 1);
        sheet.set_fact(NARRATIVE, &retold);
    }
    Ok(())
}

/// One of the realm's own gods if it has any; else its cult, or any of the twelve.
fn god(realm: &str, ctx: &mut Context) -> Played<String> {
    let cult = ctx.rules.field(realm, "Cult");
    if !cult.is_empty() && ctx.roll("d2", &format!("1 serves {cult}"))? == 1 {
        return Ok(cult.to_owned());
    }
    let god = ctx.table_except("Gods", &foreign_gods(realm, ctx.rules))?;
    Ok(Item::new(&god).name().to_owned())
}

/// Whether a realm is among those in a god's brackets.
pub fn is_worshipped(god: &str, realm: &str) -> bool {
    Item::new(god).detail().split(", ").any(|listed| listed == realm)
}

/// The gods of other realms, if this one has any of its own.
fn foreign_gods(realm: &str, rules: Rulebook) -> Vec<String> {
    let gods = rules.bullets("Gods");
    let mut foreign: Vec<String> =
        gods.iter().filter(|god| !is_worshipped(god, realm)).map(|&god| god.to_owned()).collect();
    if foreign.len() == gods.len() {
        foreign.clear();
    }
    foreign
}
