//! Glimmer: free, absorbed and solid; levels; and death.

use super::stress;
use super::verbs::{Glimmer, Play};
use crate::mechanics::{aim, inventory};
use crate::rules::widget::{button, fold, pairs, primary, section, stat, styled, warning, wrap};
use crate::rules::{
    Context, Edit, Item, Kind, Look, Played, Rulebook, Scene, Sheet, Tone, Verb, View, Widget,
    chance, edit, kit, refuse,
};

/// Free Glimmer as a score, and solid Glimmer as an item's mark.
pub const FREE: &str = "Glimmer";
const ABSORBED: &str = "Absorbed";

const FATE: &str = "Fate";
const HIGHEST_LEVEL: i64 = 999;

/// A sheet that is here without its party has no campaign to say so, and keeps the Glimmer it brought.
pub fn in_play(sheet: &Sheet, view: View) -> bool {
    view.rules.on("glimmer") || (view.scene.group().is_none() && sheet.scores.has(ABSORBED))
}

pub fn begin(sheet: &mut Sheet, rules: Rulebook) {
    sheet.scores.add(FREE, rules.number("glimmer-start").max(0));
    sheet.scores.add(ABSORBED, 0);
}

pub fn total(sheet: &Sheet) -> i64 {
    sheet.scores.get(FREE).max(0) + sheet.scores.get(ABSORBED).max(0)
}

pub fn is_gone(sheet: &Sheet) -> bool {
    !sheet.fact(FATE).is_empty() && total(sheet) == 0
}

fn threshold(level: i64, rules: Rulebook) -> i64 {
    rules.number("level-step").max(1) * level * (level - 1) / 2
}

pub fn level(sheet: &Sheet, rules: Rulebook) -> i64 {
    let steps = sheet.scores.get(ABSORBED) / threshold(2, rules);
    (1..HIGHEST_LEVEL).find(|level| level * (level + 1) / 2 > steps).unwrap_or(HIGHEST_LEVEL)
}

/// The stylesheet's class and the word for anything that holds this much, if it shows.
pub fn look(amount: i64, rules: Rulebook) -> Option<(&'static str, &'static str)> {
    if amount < rules.number("faint-below") {
        Some(("faint", "Translucent"))
    } else {
        (amount >= rules.number("solid-from")).then_some(("solid", "Unusually solid"))
    }
}

/// Draws a widget as faint or as solid as its Glimmer, if it has any to show.
pub fn shimmering(widget: Widget, amount: Option<i64>, rules: Rulebook) -> Widget {
    match amount.and_then(|amount| look(amount, rules)) {
        Some((class, _)) => styled(class, vec![widget]),
        None => widget,
    }
}

/// The Glimmer that decides how a being looks.
pub fn of_being(sheet: &Sheet, view: View) -> Option<i64> {
    (in_play(sheet, view) && sheet.scores.has(FREE)).then(|| total(sheet))
}

pub fn item_row(sheet: &Sheet, place: usize, item: &Item, rules: Rulebook) -> Widget {
    let solid = item.marks.find(FREE).map(|mark| mark.now);
    let tag = solid.map(|amount| format!("{amount} {FREE}")).unwrap_or_default();
    shimmering(inventory::plain_row(sheet, place, item, rules).tag(&tag), solid, rules)
}

/// What death takes from this much Glimmer: half, and then a die.
fn toll(total: i64, ctx: &mut Context) -> Played<(i64, i64)> {
    let half = (total + i64::from(ctx.rules.option("glimmer-half") == "up")) / 2;
    Ok((half, ctx.roll("d6", "lost to the void")?))
}

pub fn page(sheet: &Sheet, view: View) -> Widget {
    let step = |step: Glimmer| button(step.word(), Play::Glimmer { step }.by(sheet));
    if !sheet.scores.has(ABSORBED) {
        let start =
            primary("Take your starting Glimmer", Play::Glimmer { step: Glimmer::Begin }.by(sheet));
        return section(FREE, FREE, vec![start]);
    }
    let (held, level) = (total(sheet), level(sheet, view.rules));
    let survival =
        chance(view.rules, &|ctx| toll(held, ctx).map(|(half, more)| half + more < held));
    let next = format!("next at {}", threshold(level + 1, view.rules));
    let absorbed = kit::score(sheet, ABSORBED).note(&next);
    let looks = look(held, view.rules).map_or("", |(_, word)| word);
    let give = button("Give", Edit::GiveCoins { coin: FREE.into() }.by(sheet));
    let give = give.when(!edit::receivers(view.scene, sheet).is_empty());
    let death = step(Glimmer::Die)
        .note(&format!("{} to survive", kit::percent(survival)))
        .look(Look::Danger);
    let free = kit::track(sheet, FREE).labelled("Free Glimmer");
    let body = vec![
        warning(sheet.fact(FATE)).when(is_gone(sheet)),
        free,
        pairs(vec![absorbed, stat("Level", &level).note(looks)]),
        wrap(vec![step(Glimmer::Find), step(Glimmer::Trade), give, step(Glimmer::Absorb), death]),
        fold(
            "Glimmer in items",
            vec![wrap(vec![
                step(Glimmer::Manifest),
                step(Glimmer::Enhance),
                step(Glimmer::FindItem),
            ])],
        ),
    ];
    section(FREE, FREE, body)
}

pub fn play(sheet: &mut Sheet, how: Glimmer, ctx: &mut Context) -> Played {
    ctx.title_for(sheet, FREE, FREE);
    let before = level(sheet, ctx.rules);
    match how {
        Glimmer::Begin => {
            begin(sheet, ctx.rules);
            ctx.say(&format!("{} free.", sheet.scores.get(FREE)));
        }
        Glimmer::Find => {
            let found = amount("How much Glimmer do you find, or get in trade?", ctx)?;
            ctx.shift(sheet, FREE, found);
        }
        Glimmer::Trade => {
            spend(sheet, "Pay how much?", ctx)?;
            let bought = ctx.text("For what? Leave this empty if it is nothing to carry.", "")?;
            if !bought.is_empty() {
                ctx.say(&format!("Bought {bought}."));
                sheet.items.push(Item::new(&bought));
            }
        }
        Glimmer::Absorb => {
            let absorbed = spend(sheet, "Absorb how much, for good?", ctx)?;
            ctx.shift(sheet, ABSORBED, absorbed);
        }
        Glimmer::Die => die(sheet, ctx)?,
        Glimmer::Manifest | Glimmer::Enhance | Glimmer::FindItem => solidify(sheet, how, ctx)?,
    }
    let after = level(sheet, ctx.rules);
    if after != before {
        ctx.say(&format!("Level {before} to {after}."));
    }
    Ok(())
}

fn amount(prompt: &str, ctx: &mut Context) -> Played<i64> {
    let amount = ctx.number(prompt, 1)?;
    if amount < 1 { refuse("That takes at least 1 Glimmer.") } else { Ok(amount) }
}

fn spend(sheet: &mut Sheet, prompt: &str, ctx: &mut Context) -> Played<i64> {
    let free = sheet.scores.get(FREE);
    let spent = amount(&format!("{prompt} You have {free} free."), ctx)?;
    if spent > free {
        return refuse(&format!(
            "{} has {free} free Glimmer, and cannot spend {spent}.",
            sheet.name
        ));
    }
    ctx.shift(sheet, FREE, -spent);
    Ok(spent)
}

/// Manifests, enhances or finds an item with Glimmer solid in it.
fn solidify(sheet: &mut Sheet, how: Glimmer, ctx: &mut Context) -> Played {
    let place = if how == Glimmer::Enhance {
        let gear = sheet.list("");
        let lines = gear.iter().map(|(_, item)| item.line.clone()).collect();
        let place =
            gear.get(ctx.choose_from("Enhance which item?", lines)?).map_or(0, |held| held.0);
        let power = ctx.text("What power does it gain?", "enchanted")?;
        let item = sheet.item_mut(place)?;
        let powers = crate::rules::text::joined(vec![item.detail(), power], ", ");
        if !powers.is_empty() {
            item.line = format!("{} ({powers})", item.name());
        }
        place
    } else {
        let line = ctx.text("What is the item?", "")?;
        if line.is_empty() {
            return refuse("The item needs a name.");
        }
        sheet.items.push(Item::new(&line));
        sheet.items.len() - 1
    };
    let solid = match how {
        Glimmer::FindItem => amount("How much Glimmer is solid in it?", ctx)?,
        _ => spend(sheet, "Put how much Glimmer into it?", ctx)?,
    };
    let item = sheet.item_mut(place)?;
    item.marks.add(FREE, solid);
    // It is the player's own now, so rolling the starting gear again leaves it be.
    item.part.clear();
    ctx.say(&format!("{} holds {}.", item.line, item.marks.get(FREE)));
    Ok(())
}

fn die(sheet: &mut Sheet, ctx: &mut Context) -> Played {
    let held = total(sheet);
    let (half, more) = toll(held, ctx)?;
    let from_free = (half + more).min(sheet.scores.get(FREE).max(0));
    let free = sheet.scores.shift(FREE, -from_free);
    let absorbed = sheet.scores.shift(ABSORBED, from_free - half - more);
    ctx.say(&format!("Of {held}, the void takes {half} and then {more}: {free}, {absorbed}."));
    if total(sheet) > 0 {
        ctx.verdict(Tone::Good, &format!("Survives with {}", total(sheet)));
    } else {
        ctx.verdict(Tone::Bad, "Gone");
        sheet.set_fact(FATE, "Dissolved, with no Glimmer left.");
    }
    Ok(())
}

/// Keeps the Glimmer of each beaten foe, for the party to take once the foe has gone.
pub fn leave_spoils(scene: &mut Scene, rules: Rulebook) {
    for foe in scene.clone().all(Kind::Foe) {
        let held = foe.scores.get(FREE);
        if held > 0 && stress::is_down(foe, rules) {
            scene.owe(
                &format!("Take {held} Glimmer from {}", foe.name),
                Play::Spoils { amount: None },
                held,
            );
        }
    }
}

/// One of the party takes all of a foe's Glimmer.
pub fn wrest(scene: &mut Scene, foe: &str, ctx: &mut Context) -> Played {
    take(scene, scene.sheet(foe)?.scores.get(FREE), ctx)?;
    let foe = scene.sheet_mut(foe)?;
    foe.scores.set(FREE, 0);
    ctx.title(&format!("Wrested from {}", foe.name), FREE);
    Ok(())
}

/// Asks who of the party gains this much.
pub fn take(scene: &mut Scene, amount: i64, ctx: &mut Context) -> Played {
    let taker = aim::choose(&scene.party(), "Who takes its Glimmer?", ctx)?;
    let taker = scene.sheet_mut(&taker)?;
    let working = taker.scores.shift(FREE, amount.max(0));
    ctx.title(FREE, FREE);
    ctx.say(&format!("{}: {working}.", taker.name));
    Ok(())
}
