//! Tasks, and all that Might and experience are spent on.

use super::{EXPERIENCE, LANGUAGES, MIGHT, TRAITS};
pub use crate::rules::DEAD;
use crate::rules::{Action, Context, Item, Kind, Played, Scene, Sheet, Tone, View, refuse};

pub const EFFORT: &str = "effort";
pub const TRAIT: &str = "trait";

/// Adds the trait and the effort that the page holds, as an action's first two arguments.
pub fn striving(action: Action, view: View) -> Action {
    action.with(view.draft(TRAIT)).with(view.number(EFFORT, 0).max(0))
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

/// Rolls 2d6 with a monster's bonus and the action's trait and effort, and gives the total.
pub fn strive(
    sheet: &mut Sheet,
    action: &Action,
    bonus: i64,
    target: i64,
    ctx: &mut Context,
) -> Played<i64> {
    let effort = action.number(1);
    spend(sheet, MIGHT, effort, ctx)?;
    ctx.hand_dice_to(sheet);
    let mut total = ctx.roll("2d6", "")?;
    let mut working = format!("2d6 {total}");
    let fitting = if action.arg(0).is_empty() { 0 } else { ctx.rules.number("trait-bonus") };
    let effort = effort * ctx.rules.number("effort-bonus");
    for (name, amount) in [(action.arg(0), fitting), (EFFORT, effort), ("bonus", bonus)] {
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

/// What one sheet does alone.
pub fn play(sheet: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
    match action.verb.as_str() {
        "task" => {
            ctx.title(&format!("{}: {} task", sheet.name, action.arg(2)), "Tasks");
            let target = ctx.rules.number(action.arg(2));
            let passed = strive(sheet, action, 0, target, ctx)? >= target;
            let (tone, verdict) =
                if passed { (Tone::Good, "Success") } else { (Tone::Bad, "Failure") };
            ctx.verdict(tone, verdict);
        }
        "wound" => {
            ctx.title_for(sheet, "wounded", "Fighting");
            let damage = ctx.number("How much damage?", 1)?;
            wound(sheet, damage.max(0), ctx);
        }
        "cast" => {
            ctx.title_for(sheet, action.arg(0), "Sorcery");
            let cost = match action.number(1) {
                0 => ctx.number("How much Might does the Judge ask?", 1)?,
                cost => cost,
            };
            spend(sheet, MIGHT, cost, ctx)?;
            ctx.verdict(Tone::Good, "Cast");
        }
        "learn" => learn(sheet, action.arg(0), ctx)?,
        _ => action.unknown()?,
    }
    Ok(())
}

fn learn(sheet: &mut Sheet, what: &str, ctx: &mut Context) -> Played {
    ctx.title(&sheet.name, "Rest and experience");
    spend(sheet, EXPERIENCE, ctx.rules.number(&format!("{what}-cost")), ctx)?;
    let (list, mut learned) = match what {
        "might" => {
            sheet.scores.set_max(MIGHT, sheet.scores.max(MIGHT) + 1);
            ctx.shift(sheet, MIGHT, 1);
            return Ok(());
        }
        "language" => {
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
        _ => (TRAITS, String::new()),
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
    let living = |sheet: &Sheet| who.is_empty() && sheet.kind == Kind::Character && !sheet.is(DEAD);
    let party: Vec<_> =
        scene.sheets.iter_mut().filter(|sheet| sheet.id == who || living(sheet)).collect();
    if party.is_empty() { refuse("There is no living adventurer at the table.") } else { Ok(party) }
}

/// Rest, madness or an award of experience, for one adventurer or for all.
pub fn each(scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let party = party(scene, &action.who)?;
    let award =
        if action.verb == "award" { ctx.number("How much experience each?", 1)? } else { 0 };
    let mut maddened = false;
    for sheet in party {
        ctx.say(&format!("{}:", sheet.name));
        ctx.hand_dice_to(sheet);
        if action.verb == "madness" {
            let target = ctx.rules.number("madness");
            if strive(sheet, action, 0, target, ctx)? < target {
                sheet.set_condition("Mad", true);
                ctx.say("Goes mad, and the Judge tells how.");
                maddened = true;
            }
            ctx.title("A Great Repugnance", "Madness");
            let (tone, verdict) =
                if maddened { (Tone::Bad, "Madness") } else { (Tone::Good, "Sanity holds") };
            ctx.verdict(tone, verdict);
        } else {
            let (title, score, gain) = match action.verb.as_str() {
                "rest" => {
                    ("A night's rest", MIGHT, ctx.roll(ctx.rules.option("rest-die"), "rest")?)
                }
                _ => (EXPERIENCE, EXPERIENCE, award),
            };
            ctx.title(title, "Rest and experience");
            ctx.shift(sheet, score, gain);
        }
    }
    Ok(())
}
