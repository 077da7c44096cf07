//! Stress, the conditions it leaves, and their marks on skills.

use super::skills::{self, MARKS, Skill};
use super::verbs::Play;
use super::{feats, glimmer};
use crate::mechanics::aim;
use crate::rules::widget::button;
use crate::rules::{
    Context, DEAD, Kind, Played, Rulebook, Scene, Sheet, Standing, Tone, Verb, Widget,
};

/// Its maximum is the limit: a character's hit points.
pub const STRESS: &str = "Stress";
pub const YIELDED: &str = "Yielded";

/// How much more stress reaches the limit.
pub fn room(sheet: &Sheet) -> i64 {
    sheet.scores.max(STRESS).max(1) - sheet.scores.get(STRESS)
}

pub fn standing(sheet: &Sheet, rules: Rulebook) -> Standing {
    let out_at = rules.number("out-at");
    let spare = i64::from(feats::has(sheet, "Too Stubborn to Fall"));
    match sheet.kind {
        _ if sheet.is(DEAD) || glimmer::is_gone(sheet) => Standing::Dead,
        Kind::Foe if room(sheet) <= 0 => Standing::Down("Beaten"),
        Kind::Foe if sheet.is(YIELDED) => Standing::Away(YIELDED),
        Kind::Character if out_at > 0 && sheet.conditions.len() as i64 >= out_at + spare => {
            Standing::Down("Out of action")
        }
        _ => Standing::Up,
    }
}

pub fn is_down(sheet: &Sheet, rules: Rulebook) -> bool {
    !standing(sheet, rules).is_up()
}

/// Stress that a hand moves to the limit has the same end as any other.
pub fn edited(before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.floor(sheet, STRESS);
    let stress = sheet.scores.get(STRESS);
    if stress > before.scores.get(STRESS) && room(sheet) <= 0 {
        return reach_limit(sheet, stress, ctx);
    }
    Ok(())
}

/// Adds stress, and whatever follows from reaching the limit.
pub fn take(sheet: &mut Sheet, amount: i64, ctx: &mut Context) -> Played {
    let hide = amount > 0 && feats::has(sheet, "Thick Hide");
    let (before, limit) = (sheet.scores.get(STRESS), sheet.scores.max(STRESS).max(1));
    let after = before.saturating_add(amount) - i64::from(hide);
    let feat = if hide { ", after Thick Hide" } else { "" };
    // The excess goes unsaid, since it could betray a hidden Valor.
    let shown = after.clamp(0, limit);
    ctx.say(&format!("{}: stress {before} to {shown} of {limit}{feat}.", sheet.name));
    sheet.scores.set(STRESS, shown);
    if after < limit { Ok(()) } else { reach_limit(sheet, after, ctx) }
}

fn reach_limit(sheet: &mut Sheet, after: i64, ctx: &mut Context) -> Played {
    let limit = sheet.scores.max(STRESS).max(1);
    if sheet.kind == Kind::Foe {
        sheet.scores.set(STRESS, limit);
        ctx.say(&format!("{} is beaten.", sheet.name));
        return Ok(());
    }
    let carried = if ctx.rules.on("carry-over") { (after - limit).min(limit - 1) } else { 0 };
    sheet.scores.set(STRESS, carried);
    gain_condition(sheet, ctx)
}

fn gain_condition(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let listed = ctx.rules.table("Conditions");
    let mut unheld = listed.iter().flat_map(|table| &table.rows);
    let usual = unheld.find(|row| !sheet.is(&row.text)).map_or("Hurt", |row| &row.text);
    let typed =
        ctx.text(&format!("{} reaches the stress limit. Name the condition.", sheet.name), usual)?;
    let mut name = if typed.is_empty() { usual.to_owned() } else { typed };
    while sheet.is(&name) {
        name += " again";
    }
    sheet.set_condition(&name, true);
    ctx.say(&format!("Now {name}, with stress back at {}.", sheet.scores.get(STRESS)));
    move_marks(sheet, marks_each(sheet, ctx.rules), ctx)?;
    if is_down(sheet, ctx.rules) {
        ctx.say(&format!("{} is out of action.", sheet.name));
    }
    Ok(())
}

fn marks_each(sheet: &Sheet, rules: Rulebook) -> i64 {
    let marks = rules.number("marks") - i64::from(feats::has(sheet, "Old Scars"));
    marks.clamp(0, skills::all(sheet).len() as i64)
}

/// Marks that the conditions still call for or, below 0, that no condition accounts for. A
/// condition added or removed by hand leaves some.
pub fn marks_owed(sheet: &Sheet, rules: Rulebook) -> i64 {
    let held: i64 = skills::all(sheet).iter().map(|skill| skill.marks).sum();
    marks_each(sheet, rules) * sheet.conditions.len() as i64 - held
}

/// Marks this many different skills or, below 0, frees this many marks, as the player picks.
fn move_marks(sheet: &mut Sheet, count: i64, ctx: &mut Context) -> Played {
    let mut marked = Vec::new();
    let prompt = if count > 0 { "Mark which skill?" } else { "Free a mark from which skill?" };
    for _ in 0..count.abs().min(20) {
        let mut open: Vec<Skill> = skills::all(sheet);
        open.retain(
            |skill| {
                if count > 0 { !marked.contains(&skill.place) } else { skill.marks > 0 }
            },
        );
        if open.is_empty() {
            break;
        }
        let Some(skill) = open.get(ctx.choose_from(prompt, skills::labels(&open))?) else {
            break;
        };
        marked.push(skill.place);
        sheet.item_mut(skill.place)?.marks.add(MARKS, count.signum());
        ctx.say(&format!("{} to {}.", skill.label(), super::signed(skill.rating - count.signum())));
    }
    Ok(())
}

pub fn mend_marks(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title(&sheet.name, STRESS);
    let owed = marks_owed(sheet, ctx.rules).min(marks_each(sheet, ctx.rules));
    move_marks(sheet, owed, ctx)
}

/// With no condition left there is nothing to choose.
pub fn free_all_if_well(sheet: &mut Sheet) {
    if sheet.conditions.is_empty() {
        sheet.items.iter_mut().for_each(|item| item.marks.remove(MARKS));
    }
}

pub fn suffer(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title(&sheet.name, STRESS);
    let amount = if room(sheet) > 0 { ctx.number("How much stress?", 1)? } else { 0 };
    take(sheet, amount, ctx)
}

pub fn lift(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    ctx.title(&sheet.name, STRESS);
    let place = ctx.choose_from("Lift which condition?", sheet.conditions.clone())?;
    ctx.say(&format!("No longer {}.", sheet.conditions.remove(place)));
    free_all_if_well(sheet);
    move_marks(sheet, marks_owed(sheet, ctx.rules).min(0), ctx)
}

/// One character rests or, if none is named, the party.
pub fn rest(scene: &mut Scene, who: &str, ctx: &mut Context) -> Played {
    ctx.title("Rest", STRESS);
    ctx.verdict(Tone::Good, "Rested");
    let rules = ctx.rules;
    for sheet in aim::one_or_party(scene, who, &|sheet| standing(sheet, rules) != Standing::Dead) {
        ctx.say(&format!("{}: stress {} to 0.", sheet.name, sheet.scores.get(STRESS)));
        sheet.scores.set(STRESS, 0);
        sheet.items.iter_mut().for_each(|item| item.marks.remove(feats::USED));
    }
    Ok(())
}

pub fn party_rest() -> Widget {
    button("The party rests", Play::Rest.action())
}
