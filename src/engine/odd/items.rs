//! Items in play: their rows on a sheet, and using them.

use super::attack::{self, drafted_edge};
use super::gear::{FILLER, Gear, Key, Loss};
use super::harm::{self, Fate};
use super::marks::*;
use super::strike::Strike;
use super::words::HP;
use crate::content::capitalised;
use crate::content::reader::Does;
use crate::mechanics::effects::{self, Cast};
use crate::rules::items::{SPENT, left};
use crate::rules::text::joined;
use crate::rules::widget::{Piece, button, nothing, primary};
use crate::rules::{
    Action, Context, Game, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, View, Widget, kit,
    refuse,
};

/// An item's row, with a control for each thing that it can do.
pub fn row(sheet: &Sheet, place: usize, item: &Item, view: View) -> Widget {
    let (gear, name) = (Gear::of(item, view.rules), item.name());
    let mut row = described(sheet, place, item, view.rules);
    for mark in item.marks.0.iter().filter(|mark| mark.max.is_none() && mark.now != 0) {
        row = row.tag(if mark.name == SPENT { "" } else { &mark.name });
    }
    if sheet.kind == Kind::Group {
        return row;
    }
    if item.marks.has(HP) {
        row = row.and(kit::mark_track(sheet, place, item, HP));
    }
    let has = |mark| marked(item, mark);
    let applied = gear.venom.is_some() && !gear.is_weapon() && !gear.has(Key::ForBows);
    let fresh = !is_used(item, &gear);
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
        let action = Action::by(sheet, "mark").with(place).with(mark);
        row = row.and(button(label, action).spoken(&format!("{label}: {name}")));
    }
    if gear.is_weapon() {
        row = row.and(attack_button(sheet, place, false, view));
        row = row.and(if gear.boost.is_some() {
            attack_button(sheet, place, true, view)
        } else {
            nothing()
        });
    }
    with_use(row, sheet, place, &gear)
}

/// `kit::item`, in which a line that is only a name shows what its entry makes it.
pub fn described(sheet: &Sheet, place: usize, item: &Item, rules: Rulebook) -> Widget {
    let (mut widget, reading) = (kit::item(sheet, place, item), rules.read(item));
    if let Piece::Row(row) = widget.piece_mut()
        && row.detail.is_empty()
        && reading.value.entry.is_some()
    {
        let written = reading.value.qualities.iter().filter(|quality| quality.name != FILLER);
        row.detail = joined(written.map(|quality| quality.text.clone()).collect(), ", ");
    }
    widget
}

/// Adds Use to the row of an item that acts, or Refill once it has.
pub fn with_use(row: Widget, sheet: &Sheet, place: usize, gear: &Gear) -> Widget {
    let Some(item) = sheet.items.get(place) else {
        return row;
    };
    // The rest are spent in a fight.
    let is_consumed = !gear.is_weapon() && gear.venom.is_none() && gear.lends.is_none();
    let acts = !gear.effects.is_empty() || (gear.has(Key::OneUse) && is_consumed);
    if marked(item, USED) {
        let refill = button("Refill", Action::by(sheet, "mark").with(place).with(USED));
        row.and(refill.spoken(&format!("Refill: {}", item.name())))
    } else if acts && item.list.is_empty() && !is_used(item, gear) {
        let take = button("Use", Action::by(sheet, "use").with(place));
        row.and(take.spoken(&format!("Use {}", item.name())))
    } else {
        row
    }
}

fn can_stow(sheet: &Sheet, item: &Item, gear: &Gear) -> bool {
    let built_in = sheet.kind == Kind::Foe || gear.has(Key::BuiltIn);
    marked(item, STOWED) || !(gear.wards.is_empty() || built_in)
}

pub fn is_used(item: &Item, gear: &Gear) -> bool {
    marked(item, USED) || left(item, &gear.reading.value) == Some(0)
}

/// Uses up something that had one use, or one of several, and says so.
pub fn spend(item: &mut Item, ctx: &mut Context) {
    set_mark(item, ACTIVE, false);
    crate::rules::items::spend(item, ctx);
    mark_if_used(item, ctx.rules);
}

/// One that has no count is marked Used, and can be refilled.
fn mark_if_used(item: &mut Item, rules: Rulebook) {
    if marked(item, SPENT) && rules.read(item).value.count.is_none() {
        item.marks.remove(SPENT);
        set_mark(item, USED, true);
    }
}

pub fn attack_button(sheet: &Sheet, place: usize, boosted: bool, view: View) -> Widget {
    let edge = drafted_edge(view, boosted);
    let strike = Strike::new(sheet, place, edge, view.rules);
    let when = strike.gear.boost.as_ref().filter(|_| boosted).map(|(_, when)| capitalised(when));
    let how = when.as_deref().unwrap_or("Attack");
    primary(how, attack::action(&[sheet], &place.to_string(), &[], edge))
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

/// Takes a poison, a remedy or a drug, or gives it to someone.
pub fn use_item(game: &dyn Game, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let (sheet, place) = (scene.sheet_mut(&action.who)?, action.place(0));
    let item = sheet.item(place)?.clone();
    let gear = Gear::of(&item, ctx.rules);
    if is_used(&item, &gear) {
        return refuse(&format!("{} is already used up.", item.name()));
    }
    ctx.title_for(sheet, item.name(), "");
    ctx.verdict(Tone::Plain, USED);
    if !item.detail().is_empty() {
        ctx.say(&format!("{}: {}.", item.name(), item.detail()));
    }
    if gear.has(Key::OneUse) && gear.effects.iter().all(|effect| effect.does != Does::Spend) {
        spend(sheet.item_mut(place)?, ctx);
    }
    let cast = Cast { by: &action.who, name: item.name(), item: Some(place), ..Cast::default() };
    effects::apply(game, scene, &gear.effects, &cast, ctx)?;
    settle(scene.sheet_mut(&action.who)?, ctx.rules);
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
    for item in sheet.items.iter_mut().filter(|item| item.list.is_empty()) {
        mark_if_used(item, rules);
        match Gear::of(item, rules).hp {
            Some(hp) if !item.marks.has(HP) || item.marks.max(HP) != hp => item.marks.fill(HP, hp),
            Some(_) => {}
            None => item.marks.remove(HP),
        }
    }
}
