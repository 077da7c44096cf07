//! Tasks, and all that Might and experience are spent on.

use super::verbs::{Lesson, Striving};
use super::{EXPERIENCE, LANGUAGES, MIGHT, TRAITS};
use crate::mechanics::{aim, growth};
pub use crate::rules::DEAD;
use crate::rules::{Context, Item, Played, Scene, Sheet, Tone, View, refuse};

pub const EFFORT: &str = "effort";
pub const TRAIT: &str = "trait";

/// The trait and the effort that the page holds.
pub fn striving(view: View) -> Striving {
    Striving { fitting: view.draft(TRAIT).into(), effort: Some(view.number(EFFORT, 0).max(0)) }
}

pub fn spend(sheet: &mut Sheet, score: &str, cost: i64, ctx: &mut Context) -> Played {
    let held = sheet.scores.get(score);
    if cost < 0 || cost > held.max(0) {
        return refuse(&format!("{} has {held} {score}, and cannot spend {cost}.", sheet.name));
    }
    if cost > 0 {
        ctx.shift(sheet, score, -cost);
    }
    Ok(())
}

/// Rolls 2d6 with a monster's bonus , a trait and effort, and gives the total.
pub fn strive(
    sheet: &mut Sheet,
    striving: &Striving,
    bonus: i64,
    target: i64,
    ctx: &mut Context,
) -> Played<i64> {
    let effort = striving.effort.unwrap_or(0);
    spend(sheet, MIGHT, effort, ctx)?;
    ctx.hand_dice_to(sheet);
    let mut total = ctx.roll("2d6", "")?;
    let mut working = format!("2d6 {total}");
    let fitting = if striving.fitting.is_empty() { 0 } else { ctx.rules.number("trait-bonus") };
    let effort = effort * ctx.rules.number("effort-bonus");
    for (name, amount) in [(striving.fitting.as_str(), fitting), (EFFORT, effort), ("bonus", bonus)]
    {
        if amount != 0 {
            total += amount;
            working += &format!(", {name} {amount:+}");
        }
    }
    ctx.say(&format!("{working} = {total} against {target}."));
    // Might is too dear to be spent again by accident.
    ctx.set_draft(EFFORT, "0");
    Ok(total)
}

pub fn wound(sheet: &mut Sheet, damage: i64, ctx: &mut Context) {
    let left = sheet.scores.get(MIGHT) - damage;
    let working = sheet.scores.shift(MIGHT, -damage);
    ctx.say(&format!("{}: {working}.", sheet.name));
    if left < 0 || (left == 0 && ctx.rules.option("zero-might") == "dead") {
        sheet.set_condition(DEAD, true);
        ctx.say(&format!("{} dies.", sheet.name));
    }
}

/// Might that a hand takes below 0 is a wound that cannot be paid for. Giving some back revives.
pub fn edited(before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) {
    let might = sheet.scores.get(MIGHT);
    if might < 0 {
        ctx.floor(sheet, MIGHT);
        sheet.set_condition(DEAD, true);
    } else if might > 0 && before.scores.get(MIGHT) <= 0 && sheet.is(DEAD) {
        sheet.set_condition(DEAD, false);
        ctx.say("No longer Dead.");
    }
}

pub fn task(sheet: &mut Sheet, striving: &Striving, difficulty: &str, ctx: &mut Context) -> Played {
    ctx.title(&format!("{}: {difficulty} task", sheet.name), "Tasks");
    let target = ctx.rules.number(difficulty);
    let passed = strive(sheet, striving, 0, target, ctx)? >= target;
    ctx.judge(passed, "Success", "Failure");
    Ok(())
}

pub fn take_wound(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title_for(sheet, "wounded", "Fighting");
    wound(sheet, ctx.number("How much damage?", 1)?.max(0), ctx);
    Ok(())
}

pub fn cast(sheet: &mut Sheet, spell: &str, cost: Option<i64>, ctx: &mut Context) -> Played {
    ctx.title_for(sheet, spell, "Sorcery");
    let cost = match cost {
        None | Some(0) => ctx.number("How much Might does the Judge ask?", 1)?,
        Some(cost) => cost,
    };
    ctx.verdict(Tone::Good, "Cast");
    spend(sheet, MIGHT, cost, ctx)
}

pub fn learn(sheet: &mut Sheet, lesson: Lesson, ctx: &mut Context) -> Played {
    let what = lesson.word();
    ctx.title(&sheet.name, "Rest and experience");
    spend(sheet, EXPERIENCE, ctx.rules.number(&format!("{what}-cost")), ctx)?;
    let (list, mut learned) = match lesson {
        Lesson::Might => {
            growth::grow(sheet, MIGHT, 1, ctx);
            return Ok(());
        }
        Lesson::Language => {
            let realms = ctx.rules.book.children("Realms");
            let mut tongues: Vec<&str> =
                realms.iter().filter_map(|realm| realm.field("Language")).collect();
            tongues.retain(|tongue| {
                !sheet.list(LANGUAGES).iter().any(|(_, known)| known.line == *tongue)
            });
            let place =
                ctx.choose("Learn which language?", &[&tongues[..], &["Another"]].concat())?;
            (LANGUAGES, tongues.get(place).copied().unwrap_or_default().to_owned())
        }
        Lesson::Trait => (TRAITS, String::new()),
    };
    if learned.is_empty() {
        learned = ctx.text(&format!("Name the new {what}."), "")?;
    }
    if learned.is_empty() {
        return refuse(&format!("The new {what} needs a name."));
    }
    ctx.say(&format!("Learned {learned}."));
    sheet.items.push(Item::new(&learned).listed(list));
    Ok(())
}

/// The one who acts or, if nobody is named, every living adventurer.
pub fn party<'a>(scene: &'a mut Scene, who: &str) -> Played<Vec<&'a mut Sheet>> {
    let party = aim::one_or_party(scene, who, &|sheet| !sheet.is(DEAD));
    if party.is_empty() { refuse("There is no living adventurer at the table.") } else { Ok(party) }
}

pub fn madness(scene: &mut Scene, who: &str, striving: &Striving, ctx: &mut Context) -> Played {
    ctx.title("A Great Repugnance", "Madness");
    ctx.verdict(Tone::Good, "Sanity holds");
    let target = ctx.rules.number("madness");
    for sheet in party(scene, who)? {
        ctx.say(&format!("{}:", sheet.name));
        if strive(sheet, striving, 0, target, ctx)? < target {
            sheet.set_condition("Mad", true);
            ctx.say("Goes mad, and the Judge tells how.");
            ctx.verdict(Tone::Bad, "Madness");
        }
    }
    Ok(())
}

pub fn rest(scene: &mut Scene, who: &str, ctx: &mut Context) -> Played {
    ctx.title("A night's rest", "Rest and experience");
    for sheet in party(scene, who)? {
        ctx.say(&format!("{}:", sheet.name));
        ctx.hand_dice_to(sheet);
        let healed = ctx.roll(ctx.rules.option("rest-die"), "rest")?;
        ctx.shift(sheet, MIGHT, healed);
    }
    Ok(())
}

pub fn award(scene: &mut Scene, who: &str, ctx: &mut Context) -> Played {
    let (party, award) = (party(scene, who)?, ctx.number("How much experience each?", 1)?);
    ctx.title(EXPERIENCE, "Rest and experience");
    for sheet in party {
        ctx.say(&format!("{}:", sheet.name));
        ctx.shift(sheet, EXPERIENCE, award);
    }
    Ok(())
}
