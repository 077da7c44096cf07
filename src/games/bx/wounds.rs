//! Damage, dying and the slow road back.

use super::sleep::ASLEEP;
use super::spells;
use super::verbs::Play;
use crate::rules::widget::{button, card, nothing, primary, warning, wrap};
use crate::rules::{
    Action, Context, Kind, Played, Rulebook, Scene, Sheet, Span, Standing, Tone, Verb, Widget, kit,
    refuse,
};

const COMA: &str = "Coma turns";
const REST: &str = "Rest days";
/// Counts the rounds ended since the fall, and tells a wound from any other unconsciousness.
const BLED: &str = "Rounds down";

pub fn standing(sheet: &Sheet) -> Standing {
    let down = ["Dying", "Unconscious", "Coma", ASLEEP, "Paralysed", "Petrified"];
    Standing::by_conditions(sheet, &down, &["Fled", "Routed", "Surrendered", "Banished", "Afraid"])
}

/// Out of the fight, for whatever reason.
pub fn is_down(sheet: &Sheet) -> bool {
    !standing(sheet).is_up()
}

fn stabilise(sheet: &mut Sheet) {
    sheet.set_condition("Dying", false);
    sheet.scores.remove(BLED);
}

fn forget_recovery(sheet: &mut Sheet) {
    for state in ["Unconscious", "Coma", "Resting"] {
        sheet.set_condition(state, false);
    }
    sheet.scores.remove(COMA);
    sheet.scores.remove(REST);
}

pub fn kill(sheet: &mut Sheet) {
    stabilise(sheet);
    forget_recovery(sheet);
    sheet.scores.set("HP", sheet.scores.get("HP").min(0));
    sheet.set_condition(ASLEEP, false);
    sheet.set_condition("Dead", true);
}

/// What a blow that leaves 0 HP or less does.
fn fall(sheet: &mut Sheet, rules: Rulebook) {
    if !rules.on("dying") || sheet.scores.get("HP") < rules.number("threshold") {
        return kill(sheet);
    }
    if !sheet.is("Dying") {
        sheet.scores.remove(BLED);
    }
    forget_recovery(sheet);
    sheet.set_condition("Dying", true);
    sheet.set_condition("Unconscious", true);
    sheet.scores.add(BLED, 0);
}

/// Brings the conditions into step with HP and the two countdowns.
pub fn settle(sheet: &mut Sheet, rules: Rulebook) {
    let hp = sheet.scores.get("HP");
    if !sheet.scores.has("HP") || sheet.is("Dead") {
        return;
    }
    if hp <= -10 {
        kill(sheet);
    } else if hp <= 0 && !sheet.scores.has(BLED) {
        fall(sheet, rules);
    } else if hp <= -6 {
        sheet.set_condition("Scarred", true);
    } else if hp > 0 && sheet.scores.has(BLED) {
        stabilise(sheet);
        forget_recovery(sheet);
        sheet.set_condition("Coma", true);
    }
    let over = |sheet: &Sheet, state, count| {
        sheet.scores.find(count).is_some_and(|left| left.now <= 0 || !sheet.is(state))
    };
    if over(sheet, "Coma", COMA) {
        forget_recovery(sheet);
        sheet.set_condition("Resting", true);
        sheet.scores.set(REST, 7);
    }
    if over(sheet, "Resting", REST) {
        forget_recovery(sheet);
    }
}

/// Keeps HP and “Dead” in step, whichever of them a hand has changed.
pub fn edited(before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) {
    if !sheet.scores.has("HP") {
        return;
    }
    let hp = sheet.scores.get("HP");
    match (before.is("Dead"), sheet.is("Dead")) {
        (false, true) => kill(sheet),
        (true, false) if hp <= 0 => {
            sheet.scores.set("HP", 1);
            ctx.say("Alive again, with 1 HP.");
        }
        (true, true) if hp > 0 && before.scores.get("HP") <= 0 => {
            sheet.set_condition("Dead", false);
            ctx.say("No longer Dead.");
        }
        _ => {}
    }
    settle(sheet, ctx.rules);
}

/// Says how HP moved, and what state that leaves.
fn report(sheet: &Sheet, before: i64, ctx: &mut Context) {
    let states = [("Dead", ", dead"), ("Dying", ", dying"), ("Unconscious", ", stable")];
    let state = states.iter().find(|(state, _)| sheet.is(state)).map_or("", |(_, said)| said);
    ctx.say(&format!("{}: HP {before} to {}{state}.", sheet.name, sheet.scores.get("HP")));
}

fn aid(sheet: &Sheet) -> Action {
    Play::Aid { targets: vec![sheet.id.clone()], by: Vec::new() }.action()
}

pub fn offer_aid(sheet: &Sheet, ctx: &mut Context) {
    if sheet.is("Dying") && sheet.kind == Kind::Character {
        ctx.offer(&format!("Aid {}", sheet.name), aid(sheet));
    }
}

pub fn hurt(sheet: &mut Sheet, damage: i64, ctx: &mut Context) {
    let before = sheet.scores.get("HP");
    sheet.scores.add("HP", -damage);
    sheet.set_condition(ASLEEP, false);
    if damage > 0 && before <= damage && !sheet.is("Dead") {
        fall(sheet, ctx.rules);
    }
    report(sheet, before, ctx);
    offer_aid(sheet, ctx);
}

pub fn heal(sheet: &mut Sheet, amount: i64, ctx: &mut Context) -> Played {
    if sheet.is("Dead") {
        ctx.say(&format!("{} is dead, and past healing.", sheet.name));
        return Ok(());
    }
    let before = sheet.scores.get("HP");
    sheet.scores.shift("HP", amount);
    sheet.set_condition("Dying", false);
    settle(sheet, ctx.rules);
    report(sheet, before, ctx);
    roll_coma(sheet, ctx)
}

fn roll_coma(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    if sheet.is("Coma") && !sheet.scores.has(COMA) {
        ctx.hand_dice_to(sheet);
        let turns = ctx.roll("d6", "turns of coma")?;
        sheet.scores.set(COMA, turns);
        ctx.say(&format!("A coma for {}, then 7 days' rest.", kit::count(turns, "turn")));
    }
    Ok(())
}

fn bleed(sheet: &mut Sheet, ctx: &mut Context) {
    let (before, scarred) = (sheet.scores.get("HP"), sheet.is("Scarred"));
    sheet.scores.add("HP", -1);
    settle(sheet, ctx.rules);
    report(sheet, before, ctx);
    if sheet.is("Scarred") && !scarred {
        ctx.say("The wound will leave a scar for life.");
    }
    offer_aid(sheet, ctx);
}

#[derive(Clone, Copy)]
pub enum Care {
    Damage,
    Heal,
    Aid,
    Bleed,
    Coma,
}

pub fn tend(scene: &mut Scene, care: Care, targets: &[String], ctx: &mut Context) -> Played {
    let amount = match care {
        Care::Damage => ctx.number("How much damage, in one blow?", 1)?,
        Care::Heal => ctx.number("How many hit points are healed?", 1)?,
        _ => 1,
    };
    if amount < 1 {
        return refuse("Give a number from 1 up.");
    }
    ctx.title("Damage and healing", "Dying");
    for id in targets {
        let sheet = scene.sheet_mut(id)?;
        match care {
            Care::Damage => hurt(sheet, amount, ctx),
            Care::Heal => heal(sheet, amount, ctx)?,
            Care::Coma => roll_coma(sheet, ctx)?,
            Care::Bleed if sheet.is("Dying") => bleed(sheet, ctx),
            Care::Aid if sheet.is("Dying") => {
                sheet.set_condition("Dying", false);
                ctx.verdict(Tone::Good, "Stable");
                ctx.say(&format!(
                    "{} stops bleeding at HP {}.",
                    sheet.name,
                    sheet.scores.get("HP")
                ));
            }
            Care::Bleed | Care::Aid => ctx.say(&format!("{} is not dying.", sheet.name)),
        }
    }
    Ok(())
}

fn count_down(sheet: &mut Sheet, name: &str, amount: i64, ctx: &mut Context) {
    if sheet.scores.has(name) {
        ctx.say(&format!("{}: {}.", sheet.name, sheet.scores.shift(name, -amount)));
        settle(sheet, ctx.rules);
    }
}

/// A full day of rest.
pub fn rest(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    if sheet.is("Dying") {
        return refuse("The dying need aid before they can rest.");
    }
    roll_coma(sheet, ctx)?;
    count_down(sheet, COMA, sheet.scores.get(COMA), ctx);
    count_down(sheet, REST, 1, ctx);
    spells::refresh(sheet);
    ctx.hand_dice_to(sheet);
    let healed = ctx.roll("d3", "rest")?;
    heal(sheet, healed, ctx)
}

pub fn time_passes(sheet: &mut Sheet, span: Span, ctx: &mut Context) -> Played {
    if sheet.is("Dying") && span == Span::Round {
        if sheet.scores.get(BLED) > 0 {
            bleed(sheet, ctx);
        }
        if sheet.is("Dying") {
            sheet.scores.add(BLED, 1);
        }
    } else if sheet.is("Dying") {
        let prompt = format!("{} is dying. Did someone give aid in time?", sheet.name);
        if sheet.kind == Kind::Character && ctx.confirm(&prompt)? {
            sheet.set_condition("Dying", false);
        } else {
            sheet.scores.set("HP", -10);
            kill(sheet);
            ctx.say(&format!("{} bleeds to death.", sheet.name));
        }
    }
    let abed = ["Unconscious", "Coma", "Resting"].iter().any(|state| sheet.is(state));
    match span {
        Span::Day if abed => rest(sheet, ctx)?,
        Span::Day => spells::refresh(sheet),
        Span::Turn => {
            roll_coma(sheet, ctx)?;
            count_down(sheet, COMA, 1, ctx);
        }
        Span::Round => {}
    }
    Ok(())
}

/// How long is left of a coma or of the week's rest, or nothing.
pub fn countdown(sheet: &Sheet) -> String {
    let left = sheet.scores.find(COMA).or(sheet.scores.find(REST));
    left.map(|left| format!("{} {}", left.name, left.now)).unwrap_or_default()
}

/// What to do next for someone who has fallen.
pub fn care(sheet: &Sheet) -> Widget {
    let targets = vec![sheet.id.clone()];
    let (words, control) = if sheet.is("Dying") {
        let (aid, bleed) = (
            primary("Give aid", aid(sheet)),
            button("Bleed 1 HP", Play::Bleed { targets }.action()),
        );
        ("Dying: 1 HP is lost each round, and -10 is death.", wrap(vec![aid, bleed]))
    } else if sheet.scores.has(BLED) {
        ("Stable, but unconscious until healed to 1 HP.", nothing())
    } else if sheet.scores.has(COMA) {
        ("In a coma. A week's rest follows.", kit::track(sheet, COMA))
    } else if sheet.is("Coma") {
        ("In a coma for d6 turns.", primary("Roll the coma", Play::Coma { targets }.action()))
    } else if sheet.scores.has(REST) {
        ("Resting: nothing strenuous, in body or mind.", kit::track(sheet, REST))
    } else {
        return nothing();
    };
    card(vec![warning(words), control, kit::rule("Dying")])
}
