//! What using a weapon does to it and to its wielder: misfires, reloading and mishaps.

use super::Odd;
use super::gear::{Gear, Key};
use super::harm::{self, Cause};
use super::items;
use super::marks::*;
use super::strike::{Strike, Throw};
use super::ward::{Blow, EXPLOSIVE};
use crate::engine::Hack;
use crate::engine::ruleset::OddRule;
use crate::rules::{Context, Played, Referee, Rulebook, Sheet, Tone, Verb};

pub fn aftermath(
    game: &Hack,
    sheet: &mut Sheet,
    strike: &Strike,
    first: &Throw,
    alone: bool,
    ctx: &mut Context,
) -> Played {
    let (gear, name, one) = (&strike.gear, strike.item.name(), first.shows(1));
    let consequences = [
        (one && gear.has(Key::Misfires), MISFIRED, "misfires on a 1, and needs a Rest to fix"),
        (
            one && gear.has(Key::Stalls),
            STALLED,
            "stalls on a 1: Impaired until a round restarts it",
        ),
        (gear.has(Key::Reloads), UNLOADED, "needs a Rest to reload"),
    ];
    for (_, mark, words) in consequences.into_iter().filter(|(happens, ..)| *happens) {
        set_mark(sheet.item_mut(strike.place)?, mark, true);
        ctx.say(&format!("{name} {words}."));
    }
    if gear.has(Key::OneUse) {
        items::spend(sheet.item_mut(strike.place)?, ctx);
    }
    if one && gear.has(Key::Misses) {
        ctx.say(&format!("{name} misses on a 1."));
    }
    if alone && strike.fails(first) {
        ctx.verdict(Tone::Bad, if gear.has(Key::Misfires) { "Misfire" } else { "Miss" });
    }
    if let (true, Some(place)) =
        (gear.has(Key::Bulky) && game.has(OddRule::Bulky), shield_in_use(sheet, ctx.rules))
    {
        let stow = Odd::Mark { place, mark: STOWED.into() }.by(sheet);
        ctx.say(&format!("{name} takes both hands, leaving none for a shield."));
        ctx.offer("Stow the shield", stow);
    }
    if let (Some(heat), Some(&sides)) = (gear.overheats, gear.dice.first())
        && first.shows(sides.into())
        && (strike.boosted || !ctx.rules.on("full-power-only"))
    {
        mishap(game, sheet, name, sides, heat, ctx)?;
    }
    Ok(())
}

pub fn shield_in_use(sheet: &Sheet, rules: Rulebook) -> Option<usize> {
    sheet.items.iter().position(|item| {
        let gear = Gear::of(item, rules);
        gear.has(Key::Shield) && !gear.wards.is_empty() && !marked(item, STOWED)
    })
}

fn mishap(
    game: &Hack,
    sheet: &mut Sheet,
    name: &str,
    sides: u32,
    heat: i64,
    ctx: &mut Context,
) -> Played {
    ctx.hand_dice_to(sheet);
    let (damage, blow) = if ctx.roll("d6", "mishap")? <= 3 {
        let dice = format!("d{sides}");
        ctx.say(&format!("{name} explodes: {dice} Blast, to its wielder and anyone close."));
        ctx.offer(
            &format!("Roll {dice} for a bystander"),
            Referee::Roll { dice: dice.to_string() }.action(),
        );
        let blow = Blow { die: Some(sides), kinds: vec![EXPLOSIVE.to_owned()], ..Blow::default() };
        (ctx.roll(&dice, "explosion")?, blow)
    } else {
        ctx.say(&format!("{name} overheats."));
        (heat, Blow { die: Some(1), ..Blow::default() })
    };
    let armour = game.wards(sheet, ctx.rules).against(&blow);
    harm::hit(game, sheet, damage, armour, Cause::Attack, ctx)?;
    ctx.entry.tone = Tone::Bad;
    Ok(())
}
