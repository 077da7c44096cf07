//! Into the Odd's own procedures: attacks that always hit, wounds that reach STR, Scars, and the
//! keywords, builders, powers and hirelings of the games that descend from it.

pub mod armour;
pub mod attack;
pub mod builder;
pub mod fight;
pub mod foes;
pub mod gear;
pub mod group;
pub mod harm;
pub mod items;
pub mod marks;
pub mod powers;
pub mod quirks;
mod scars;
pub mod sheet;
pub mod strike;
pub mod ward;
pub mod words;

pub use fight::band;

use super::{Hack, Pressed};
use crate::rules::{Action, Context, Deed, Played, Rulebook, Scene, Sheet, Span, Word, edit};

pub fn deed(action: &Action) -> Option<Deed<'_>> {
    Some(match action.verb.as_str() {
        "attack" => Deed::Effort { by: action.ids(0), on: action.ids(2) },
        "power" => Deed::alone(action, Vec::new()),
        "rest" if action.arg(0).is_empty() => Deed::Rest(1, Span::Turn),
        "rest" => Deed::Rest(7, Span::Day),
        _ => return None,
    })
}

pub fn apply(game: &Hack, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    if let Ok(sheet) = scene.sheet(&action.who) {
        ctx.title(&sheet.name, "");
    }
    match action.verb.as_str() {
        "attack" if game.is_odd() => attack::attack(game, scene, action, ctx),
        "power" => powers::use_power(game, scene, action, ctx),
        "morale" if game.is_odd() => fight::morale(game, scene, ctx),
        "reaction" if game.is_odd() => fight::reaction(game, scene, ctx),
        "surprise" => fight::surprise(game, scene, ctx),
        "luck" => fight::luck(ctx),
        "pay-debt" => group::pay_debt(scene, &action.who, ctx),
        "recruit" => group::recruit(game, scene, action, ctx),
        "promote" => group::promote(game, scene, &action.who, ctx),
        "build" | "roll-build" => builder::apply(action, ctx),
        "attack" | "morale" | "reaction" => action.unknown(),
        "save" | "damage" | "rest" if !game.is_odd() => action.unknown(),
        _ => act(game, scene.sheet_mut(&action.who)?, action, ctx),
    }
}

/// The verbs that touch one sheet alone.
fn act(game: &Hack, sheet: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
    let (name, first) = (sheet.name.clone(), action.arg(0));
    let mut title = |what: &str, rule: &str| ctx.title(&format!("{name}: {what}"), rule);
    match action.verb.as_str() {
        "save" => {
            title(&format!("{first} save"), "Saves");
            Pressed::read(Some(action.arg(1)))?.apply(game, sheet, ctx);
            harm::announce_save(game, sheet, first, ctx)?;
        }
        "damage" => {
            title("damage", "Damage");
            let damage = if first.is_empty() {
                ctx.number("How much damage?", 13)?
            } else {
                edit::typed_number(first)?
            };
            harm::take_damage(game, sheet, damage, action.arg(1).is_empty(), ctx)?;
            ctx.set_draft(sheet::HURT, "");
            ctx.set_draft(sheet::UNARMOURED, "");
        }
        "rest" => {
            title(if first.is_empty() { "Short Rest" } else { "Full Rest" }, "Rests");
            harm::rest(game, sheet, !first.is_empty(), ctx)?;
        }
        "heal" => scars::heal(game, sheet, action.place(0), ctx)?,
        "mark" => items::toggle_mark(sheet, action.place(0), action.arg(1), ctx)?,
        "venom" => {
            if let Some(loss) = attack::use_venom(sheet, action.place(0), ctx)? {
                items::roll_loss(&loss, ctx)?;
            }
        }
        "gain" | "spend" => group::gain_or_spend(sheet, action.verb == "gain", ctx)?,
        "write" => {
            let text = ctx.text(first, sheet.fact(first))?;
            sheet.set_fact(first, &text);
            ctx.say(&format!("{first}: {text}"));
        }
        "learn" => powers::learn(sheet, ctx)?,
        _ => action.unknown()?,
    }
    Ok(())
}

pub fn settle(game: &Hack, sheet: &mut Sheet, rules: Rulebook) {
    items::settle(sheet, rules);
    if game.is_odd() {
        powers::settle(sheet);
        harm::settle(sheet);
    }
}
