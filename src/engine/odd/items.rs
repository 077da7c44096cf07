//! Items in play: their rows on a sheet.

use super::attack::{self, drafted_edge};
use super::gear::{Gear, Key, Loss};
use super::harm::{self, Fate};
use super::marks::*;
use super::strike::Strike;
use super::words::HP;
use super::{Odd, Weapon};
use crate::content::capitalised;
use crate::engine::Hack;
use crate::engine::magic::is_spell;
use crate::mechanics::effects::Cast;
use crate::mechanics::inventory;
use crate::rules::widget::{button, primary};
use crate::rules::{
    Context, DEAD, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, Verb, View, Widget, kit,
    refuse,
};

const STAMPS: [&str; 7] = [MISFIRED, UNLOADED, STALLED, STOWED, UNPOWERED, ACTIVE, UNHEALED];

/// An item's row, with a control for each thing that it can do.
pub fn row(game: &Hack, sheet: &Sheet, place: usize, item: &Item, view: View) -> Widget {
    let (gear, name) = (Gear::of(item, view.rules), item.name());
    let is_spent_in_a_fight =
        gear.is_weapon() || gear.venom.is_some() || gear.lends.is_some() || !gear.wards.is_empty();
    let acts = !is_spent_in_a_fight
        || inventory::is_usable(&gear.reading.value)
        || is_spell(item, view.rules);
    let row = match acts && sheet.kind != Kind::Group {
        true => game.item_row(sheet, place, item, view),
        false => inventory::stamped(sheet, place, item, view.rules),
    };
    let mut row = STAMPS.into_iter().filter(|mark| marked(item, mark)).fold(row, Widget::tag);
    if sheet.kind == Kind::Group {
        return row;
    }
    if item.marks.has(HP) {
        row = row.and(kit::mark_track(sheet, place, item, HP));
    }
    let has = |mark| marked(item, mark);
    let applied = gear.venom.is_some() && !gear.is_weapon() && !gear.has(Key::ForBows);
    let fresh = inventory::is_sound(item, view.rules);
    // Each switch: whether the item has it, its mark, and its labels for setting and clearing that.
    let switches = [
        (has(MISFIRED), MISFIRED, ["", "Fixed"]),
        (has(UNLOADED), UNLOADED, ["", "Reloaded"]),
        (has(STALLED), STALLED, ["", "Restart"]),
        (gear.has(Key::Switched), ACTIVE, ["Switch on", "Switch off"]),
        (applied && fresh, ACTIVE, ["Apply", "Wipe off"]),
        (gear.lends.is_some() && fresh, ACTIVE, ["Load", "Unload"]),
        (gear.has(Key::NeedsPower), UNPOWERED, ["Power off", "Power on"]),
        (can_stow(sheet, item, &gear), STOWED, ["Stow", "Use"]),
    ];
    for (_, mark, [set, clear]) in switches.into_iter().filter(|(offered, ..)| *offered) {
        let label = if has(mark) { clear } else { set };
        let action = Odd::Mark { place, mark: mark.into() }.by(sheet);
        row = row.and(button(label, action).spoken(&format!("{label}: {name}")));
    }
    if gear.is_weapon() {
        row = row.and(attack_button(sheet, place, false, view));
        row = row.and(attack_button(sheet, place, true, view).when(gear.boost.is_some()));
    }
    row
}

fn can_stow(sheet: &Sheet, item: &Item, gear: &Gear) -> bool {
    let built_in = sheet.kind == Kind::Foe || gear.has(Key::BuiltIn);
    marked(item, STOWED) || !(gear.wards.is_empty() || built_in)
}

/// Uses up something that had one use, or one of several, and says so.
pub fn spend(item: &mut Item, ctx: &mut Context) {
    set_mark(item, ACTIVE, false);
    inventory::spend(item, 1, ctx);
}

pub fn attack_button(sheet: &Sheet, place: usize, boosted: bool, view: View) -> Widget {
    let edge = drafted_edge(view, boosted);
    let strike = Strike::new(sheet, place, edge, view.rules);
    let when = strike.gear.boost.as_ref().filter(|_| boosted).map(|(_, when)| capitalised(when));
    let how = when.as_deref().unwrap_or("Attack");
    primary(how, attack::action(&[sheet], Weapon::At(place), &[], edge))
        .note(&strike.label())
        .spoken(&format!("{how} with {}", strike.item.name()))
        .when(strike.hindrance().is_none())
}

pub fn toggle_mark(sheet: &mut Sheet, place: usize, mark: &str, ctx: &mut Context) -> Played {
    let item = sheet.item_mut(place)?;
    let on = !marked(item, mark);
    set_mark(item, mark, on);
    let now = if on { "now" } else { "no longer" };
    ctx.say(&format!("{} is {now} {}.", item.name(), mark.to_ascii_lowercase()));
    Ok(())
}

/// `{rule Drain d20 STR}`, which the immune shrug off, and `{rule Suffer sneeze}`, which the
/// referee plays.
pub fn own_effect(
    name: &str,
    with: &str,
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    match (name, with.rsplit_once(' ')) {
        ("Drain", Some((dice, ability))) => {
            let loss = Loss { dice: dice.to_owned(), ability: ability.to_owned() };
            if cast.targets.is_empty() {
                roll_loss(&loss, ctx)?;
            }
            for id in &cast.targets {
                if harm::drain(scene.sheet_mut(id)?, &loss, ctx)? == Fate::Dead {
                    ctx.verdict(Tone::Bad, DEAD);
                }
            }
        }
        ("Suffer", _) => ctx.verdict(Tone::Bad, &capitalised(with)),
        _ => {
            return refuse(&format!(
                "This game has no rule called “{}”.",
                [name, with].join(" ").trim()
            ));
        }
    }
    Ok(())
}

/// Rolls a loss for a victim whose sheet is not on this phone.
pub fn roll_loss(loss: &Loss, ctx: &mut Context) -> Played {
    let amount = ctx.roll(&loss.dice, &format!("{} loss", loss.ability))?;
    ctx.verdict(Tone::Plain, &format!("They lose {amount} {}", loss.ability));
    Ok(())
}

/// Gives each animal the HP that its line says, and marks what is used up.
pub fn settle(sheet: &mut Sheet, rules: Rulebook) {
    inventory::settle(sheet, rules);
    for item in sheet.items.iter_mut().filter(|item| item.list.is_empty()) {
        match Gear::of(item, rules).hp {
            Some(hp) if !item.marks.has(HP) || item.marks.max(HP) != hp => item.marks.fill(HP, hp),
            Some(_) => {}
            None => item.marks.remove(HP),
        }
    }
}
