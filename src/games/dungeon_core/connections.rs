//! A Rogue's Association, History and secret Mission.

use super::valor::RANK;
use super::verbs::{Mission, Play};
use crate::rules::widget::{button, covered, hint, pairs, row, section, styled, text, tiles, wrap};
use crate::rules::{Context, Edit, Item, Played, Sheet, Verb, Widget, kit};

const REPUTATION: &str = "Reputation";
pub const MISSION: &str = "Mission";
/// The facts, each a part of the generator. A Rogue has a Disgrace or a Rival at most.
pub const FACTS: [&str; 9] = [
    "Association",
    "Known as",
    "Purpose",
    "Contact",
    "Signs",
    "History",
    "Disgrace",
    "Rival",
    MISSION,
];

pub fn begin(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    for label in ["Association", "Contact", "Signs", "History", MISSION] {
        roll(sheet, label, ctx)?;
    }
    Ok(())
}

pub fn forget(sheet: &mut Sheet) {
    FACTS.iter().for_each(|label| sheet.remove_fact(label));
    sheet.scores.remove(RANK);
    sheet.scores.remove(REPUTATION);
}

/// `Criminal`, from `Criminal (profit, whatever the law says)`.
pub fn kind(sheet: &Sheet, label: &str) -> String {
    Item::new(sheet.fact(label)).name().to_owned()
}

/// Rolls one of the facts, and those that follow from it.
pub fn roll(sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
    let text = match label {
        "Known as" | "Purpose" => {
            let list = if label == "Purpose" { "purposes" } else { "names" };
            // An Association of the player's own borrows the spies' lists.
            let own = format!("{} {list}", kind(sheet, "Association"));
            ctx.table(&if ctx.rules.table(&own).is_some() {
                own
            } else {
                format!("Espionage {list}")
            })?
        }
        MISSION => ctx.secretly(|ctx| ctx.table(label))?,
        _ => ctx.table(label)?,
    };
    sheet.set_fact(label, &text);
    match label {
        "Association" => {
            roll(sheet, "Known as", ctx)?;
            roll(sheet, "Purpose", ctx)?;
        }
        "History" => start_from_history(sheet, ctx)?,
        MISSION => {
            sheet.set_secret(MISSION, true);
            ctx.whisper(&text);
        }
        _ => {}
    }
    Ok(())
}

fn start_from_history(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let (rank, reputation, story) = match kind(sheet, "History").as_str() {
        "Disgraced" => (2, -1, Some("Disgrace")),
        "Rival" => (1, 2, Some("Rival")),
        _ => (1, 1, None),
    };
    sheet.scores.set(RANK, rank);
    sheet.scores.set(REPUTATION, reputation);
    sheet.remove_fact("Disgrace");
    sheet.remove_fact("Rival");
    story.map_or(Ok(()), |label| roll(sheet, label, ctx))
}

fn is_secret(sheet: &Sheet) -> bool {
    sheet.facts.iter().any(|fact| fact.label == MISSION && fact.secret)
}

pub fn play(sheet: &mut Sheet, turn: Mission, ctx: &mut Context) -> Played {
    ctx.title_for(sheet, MISSION, "Connections");
    let (change, place) = match turn {
        Mission::Done => (1, ctx.choose("Mission done. Which rises?", &[RANK, REPUTATION])?),
        Mission::Failed => {
            (-1, ctx.choose("Mission failed. Which falls?", &[RANK, REPUTATION, "Neither"])?)
        }
        Mission::Reveal | Mission::Conceal => {
            let reveal = is_secret(sheet);
            sheet.set_secret(MISSION, !reveal);
            ctx.say(if reveal {
                "Revealed: links, text and print now hold it."
            } else {
                "Secret again."
            });
            return Ok(());
        }
    };
    ctx.say(&format!("{}.", turn.word()));
    if let Some(&name) = [RANK, REPUTATION].get(place) {
        let before = sheet.scores.get(name);
        let after = if name == RANK { (before + change).max(1) } else { before + change };
        sheet.scores.set(name, after);
        ctx.say(&format!("{name} {before} to {after}."));
    }
    ctx.say("A new Mission follows.");
    roll(sheet, MISSION, ctx)
}

pub fn sections(sheet: &Sheet) -> [Widget; 2] {
    let mut facts = Vec::new();
    for label in FACTS {
        facts.push(
            row(label, sheet.fact(label)).when(label != MISSION && !sheet.fact(label).is_empty()),
        );
    }
    let standing = pairs(vec![kit::track(sheet, RANK), kit::track(sheet, REPUTATION)]);
    let connections = vec![standing, styled("facts", facts)];

    let (mission, secret) = (sheet.fact(MISSION), is_secret(sheet));
    let step = |turn: Mission| button(turn.word(), Play::Mission { turn }.by(sheet));
    let pick =
        button("Choose", Edit::Pick { part: MISSION.into() }.by(sheet)).spoken("Choose a Mission");
    let body = if mission.is_empty() {
        let new = button("Roll a Mission", Edit::Reroll { part: MISSION.into() }.by(sheet));
        vec![hint("This copy holds no Mission."), wrap(vec![new, pick])]
    } else {
        let showing = step(if secret { Mission::Reveal } else { Mission::Conceal });
        let shown = if secret { covered(MISSION, mission) } else { text(mission) };
        vec![shown, tiles(vec![step(Mission::Done), step(Mission::Failed), showing, pick])]
    };
    [section(MISSION, "Connections", body), section("Connections", "Connections", connections)]
}
