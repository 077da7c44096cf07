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
mod verbs;
pub mod ward;
pub mod words;

pub use fight::band;
pub use verbs::{Odd, Weapon};

use super::Hack;
use crate::rules::{
    Action, Context, Deed, Played, Rulebook, Scene, Sheet, Span, Verb, unknown_verb,
};

pub fn deed(action: &Action) -> Option<Deed> {
    Some(match Odd::of(action)? {
        Odd::Attack { attack } => Deed::Effort { by: attack.attackers, on: attack.targets },
        Odd::Power { .. } => Deed::alone(action, Vec::new()),
        Odd::Rest { full: false } => Deed::Rest(1, Span::Turn),
        Odd::Rest { full: true } => Deed::Rest(7, Span::Day),
        _ => return None,
    })
}

pub fn apply(game: &Hack, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let (verb, who) = (Odd::only(action)?, action.who.as_str());
    let sheet = scene.sheet_mut(who);
    if let Ok(sheet) = &sheet {
        ctx.title(&sheet.name, "");
    }
    match verb {
        Odd::Attack { .. }
        | Odd::Save { .. }
        | Odd::Damage { .. }
        | Odd::Rest { .. }
        | Odd::Morale
        | Odd::Reaction
            if !game.is_odd() =>
        {
            unknown_verb(action)
        }
        Odd::Attack { attack } => attack::attack(game, scene, &attack, ctx),
        Odd::Save { ability, pressed } => {
            let sheet = sheet?;
            ctx.title(&format!("{}: {ability} save", sheet.name), "Saves");
            pressed.apply(game, sheet, ctx);
            harm::announce_save(game, sheet, &ability, ctx).map(drop)
        }
        Odd::Damage { amount, ignores_armour } => {
            let sheet = sheet?;
            ctx.title(&format!("{}: damage", sheet.name), "Damage");
            let damage = amount.map_or_else(|| ctx.number("How much damage?", 13), Ok)?;
            harm::take_damage(game, sheet, damage, !ignores_armour, ctx)?;
            ctx.set_draft(sheet::HURT, "");
            ctx.set_draft(sheet::UNARMOURED, "");
            Ok(())
        }
        Odd::Rest { full } => {
            let (sheet, length) = (sheet?, if full { "Full" } else { "Short" });
            ctx.title(&format!("{}: {length} Rest", sheet.name), "Rests");
            harm::rest(game, sheet, full, ctx)
        }
        Odd::HealScar { place } => scars::heal(game, sheet?, place, ctx),
        Odd::Mark { place, mark } => items::toggle_mark(sheet?, place, &mark, ctx),
        Odd::Venom { place } => match attack::use_venom(sheet?, place, ctx)? {
            Some(loss) => items::roll_loss(&loss, ctx).map(drop),
            None => Ok(()),
        },
        Odd::Power { place, cost, reckless } => {
            powers::use_power(game, scene, who, place, &cost, reckless, ctx)
        }
        Odd::Learn => powers::learn(sheet?, ctx),
        Odd::Write { label } => {
            let sheet = sheet?;
            let text = ctx.text(&label, sheet.fact(&label))?;
            sheet.set_fact(&label, &text);
            ctx.say(&format!("{label}: {text}"));
            Ok(())
        }
        Odd::Gain => group::gain_or_spend(sheet?, true, ctx),
        Odd::Spend => group::gain_or_spend(sheet?, false, ctx),
        Odd::PayDebt => group::pay_debt(scene, who, ctx),
        Odd::Recruit { way } => group::recruit(game, scene, who, &way, ctx),
        Odd::Promote => group::promote(game, scene, who, ctx),
        Odd::Morale => fight::morale(game, scene, ctx),
        Odd::Reaction => fight::reaction(game, scene, ctx),
        Odd::Surprise => fight::surprise(game, scene, ctx),
        Odd::Luck => fight::luck(ctx),
        Odd::Build { bench, line } => builder::open(&bench, Some(&line), ctx),
        Odd::RollBuild { bench } => builder::open(&bench, None, ctx),
    }
}

pub fn settle(game: &Hack, sheet: &mut Sheet, rules: Rulebook) {
    items::settle(sheet, rules);
    if game.is_odd() {
        powers::settle(sheet);
        harm::settle(sheet);
    }
}
