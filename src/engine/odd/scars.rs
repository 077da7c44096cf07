//! Scars, which a blow to exactly 0 HP leaves, and the growth that comes of them.

use super::harm::Fate;
use super::marks::{SCARS, UNHEALED, marked, set_mark};
use crate::content::plain;
use crate::content::reader::{Does, Effect, When, split_effects};
use crate::engine::Hack;
use crate::mechanics::effects;
use crate::rules::{Context, Item, Played, Rulebook, Sheet, refuse};

/// The outcome that an effect waits for with `on healed:`.
const HEALED: &str = "healed";

fn waits(effect: &Effect) -> bool {
    matches!(&effect.when, When::On(outcome) if outcome == HEALED)
}

/// Those in its braces, or else in the Shorthand's words, or else those of the book's own row.
fn effects_of(scar: &Item, sheet: &Sheet, rules: Rulebook) -> Vec<Effect> {
    let worded =
        if scar.prose() == scar.line { worded(&scar.line, sheet, rules) } else { Vec::new() };
    if worded.is_empty() { effects::of_row(SCARS, &scar.line, rules) } else { worded }
}

/// The effects of a row with no braces, as the first release's were: `once healed, add d4 to HP`.
fn worded(row: &str, sheet: &Sheet, rules: Rulebook) -> Vec<Effect> {
    let qualities = rules.book.vocabulary().qualities(&row.replace(':', ";"));
    let waits = qualities.iter().any(|quality| quality.name == "Once healed");
    let when = if waits { "on healed: " } else { "" };
    let mut statements = Vec::new();
    for quality in &qualities {
        let named = quality.scores.first().unwrap_or(&quality.words);
        let score = sheet.scores.0.iter().find(|score| score.name.eq_ignore_ascii_case(named));
        statements.push(
            match (quality.name.as_str(), score.map(|score| &score.name), quality.dice()) {
                ("Deprives", ..) if waits => "gain Deprived; on healed: lose Deprived".to_owned(),
                ("Deprives", ..) => "gain Deprived".to_owned(),
                ("Rerolls", Some(score), Some(dice)) => {
                    format!("{when}max {score} at least {dice}")
                }
                ("Adds", Some(score), Some(dice)) => format!("{when}max {score} + {dice}"),
                _ => continue,
            },
        );
    }
    split_effects(&format!("{{{}}}", statements.join("; "))).1
}

/// The row is the HP lost to the blow.
pub fn take(game: &Hack, sheet: &mut Sheet, lost: i64, ctx: &mut Context) -> Played<Fate> {
    let Some(table) = ctx.rules.table(SCARS) else {
        return Ok(Fate::Standing);
    };
    let Some(row) = table.row(lost).or(table.rows.last()) else {
        return Ok(Fate::Standing);
    };
    ctx.hand_dice_to(sheet);
    let mut scar = Item::new(&plain(&ctx.expand(&row.text)?)).listed(SCARS);
    ctx.say(&format!("Exactly 0 HP leaves a Scar: {}.", scar.prose().trim_end_matches('.')));
    let (later, now): (Vec<_>, Vec<_>) =
        effects_of(&scar, sheet, ctx.rules).into_iter().partition(waits);
    set_mark(&mut scar, UNHEALED, !later.is_empty());
    game.aftermath(&now, scar.name(), sheet, ctx)?;
    sheet.items.push(scar);
    Ok(Fate::Scarred)
}

pub fn heal(game: &Hack, sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    let scar = sheet.item_mut(place)?;
    if !marked(scar, UNHEALED) {
        return refuse("That Scar has already healed.");
    }
    set_mark(scar, UNHEALED, false);
    let scar = scar.clone();
    ctx.say(&format!("{} has healed.", scar.name()));
    let unhealed = sheet.items.iter().filter(|other| marked(other, UNHEALED));
    let others: Vec<Effect> =
        unhealed.flat_map(|other| effects_of(other, sheet, ctx.rules)).collect();
    // A condition lasts until the last Scar that brought it has healed.
    let is_held = |effect: &Effect| matches!(effect.does, Does::Lose(_)) && others.contains(effect);
    let mut due = effects_of(&scar, sheet, ctx.rules);
    due.retain(|effect| waits(effect) && !is_held(effect));
    due.iter_mut().for_each(|effect| effect.when = When::Always);
    game.aftermath(&due, scar.name(), sheet, ctx)
}
