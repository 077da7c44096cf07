//! What a party shares: purses, the debt, Lackeys and a Rival.

use super::gear::{Gear, Key};
use super::words::HP;
use crate::engine::Hack;
use crate::engine::recipe::Makes;
use crate::engine::ruleset::OddRule;
use crate::rules::text::Coins;
use crate::rules::text::joined;
use crate::rules::{
    Action, Context, Game, Item, Kind, Played, Rulebook, Scene, Sheet, Tone, refuse,
};

pub const LACKEY: &str = "Lackey";
pub const RIVAL: &str = "Rival";
/// The fact that says which recipe made someone.
pub const STANDING: &str = "Standing";
pub const DEBT: &str = Coins::DEBT;
/// One more Bulky item than this drops HP to 0.
const MOST_BULKY: usize = 2;

pub fn gain_or_spend(sheet: &mut Sheet, gains: bool, ctx: &mut Context) -> Played {
    let coins = Coins::of(ctx.rules);
    let Some(purse) = coins.purse() else {
        return refuse("This game has no coins.");
    };
    let amount = coins.ask(if gains { "Gain how much?" } else { "Spend how much?" }, ctx)?;
    change_purse(sheet, purse, if gains { amount } else { -amount }, ctx)
}

pub fn change_purse(sheet: &mut Sheet, purse: &str, amount: i64, ctx: &mut Context) -> Played {
    let (coins, held) = (Coins::of(ctx.rules), sheet.scores.get(purse));
    if amount < 0 && held + amount < 0 {
        let (held, wanted) = (coins.show(held), coins.show(-amount));
        return refuse(&format!("{} has {held}, and cannot spend {wanted}.", sheet.name));
    }
    sheet.scores.add(purse, amount);
    let left = coins.show(sheet.scores.get(purse));
    ctx.say(&format!("{}’s purse: {} to {left}.", sheet.name, coins.show(held)));
    Ok(())
}

pub fn pay_debt(scene: &mut Scene, group: &str, ctx: &mut Context) -> Played {
    let (coins, owed) = (Coins::of(ctx.rules), scene.sheet(group)?.scores.get(DEBT));
    let amount = coins.ask("Pay off how much?", ctx)?.min(owed.max(0));
    let purse = coins.purse().unwrap_or_default();
    let can_pay = |sheet: &&Sheet| !sheet.is_foe() && sheet.scores.get(purse) >= amount.max(1);
    let payers: Vec<&Sheet> = scene.sheets.iter().filter(can_pay).collect();
    let mut options: Vec<String> =
        payers.iter().map(|payer| format!("{}’s purse", payer.name)).collect();
    options.push("Somewhere else".to_owned());
    if let Some(payer) = payers.get(ctx.choose_from("Where does it come from?", options)?) {
        let payer = payer.id.clone();
        change_purse(scene.sheet_mut(&payer)?, purse, -amount, ctx)?;
    }
    scene.sheet_mut(group)?.scores.add(DEBT, -amount);
    let left = coins.show(owed - amount);
    ctx.say(&format!("Debt {} − {} = {left}.", coins.show(owed), coins.show(amount)));
    ctx.verdict(
        Tone::Good,
        &if owed > amount { format!("{left} to go") } else { "Paid off".to_owned() },
    );
    Ok(())
}

/// Rolls a Lackey or a Rival into the campaign of whoever asks.
pub fn recruit(game: &Hack, scene: &mut Scene, who: &str, way: &str, ctx: &mut Context) -> Played {
    let master = scene.sheet(who)?;
    let mut recruit = game.make(way, scene, ctx)?;
    recruit.campaign.clone_from(&master.campaign);
    if master.kind == Kind::Character {
        recruit.refer(Sheet::SERVES, master);
    }
    if master.is_foe() {
        recruit.make_enemy();
    }
    // The dice of a whole character would bury the result.
    ctx.entry.rolls.clear();
    ctx.verdict(Tone::Plain, &recruit.name);
    let scores = game
        .abilities
        .iter()
        .map(String::as_str)
        .chain([HP])
        .filter(|name| recruit.scores.has(name));
    let scores = scores.map(|name| format!("{name} {}", recruit.scores.get(name)));
    ctx.say(&format!("A new {way}: {}.", joined(scores.collect(), ", ")));
    let serves = recruit.serves(master);
    let id = scene.add(recruit);
    if serves {
        scene.sheet_mut(who)?.take_on(&id);
    }
    ctx.offer("Open their sheet", Action::open(scene.sheet(&id)?));
    Ok(())
}

/// A stand-in for the Lackey's group, with what they already share, such as a Patron: their
/// own, else their master's, else the real group's.
fn allegiance(game: &Hack, lackey: &Sheet, scene: &Scene, rules: Rulebook) -> Sheet {
    let mut shared = scene.group().cloned().unwrap_or(Sheet::new(&lackey.game, Kind::Group));
    let master = scene.sheets.iter().find(|master| lackey.serves(master));
    for step in game.recipe_of(&shared, rules) {
        let mut held = [lackey].into_iter().chain(master).map(|sheet| sheet.fact(&step.label));
        let held = held.find(|text| !text.is_empty());
        if let Some(text) = held.filter(|_| step.makes == Makes::Fact) {
            shared.set_fact(&step.label, text);
        }
    }
    shared
}

/// Rolls a whole character, and gives the Lackey whatever of it is better or new.
pub fn promote(game: &Hack, scene: &mut Scene, id: &str, ctx: &mut Context) -> Played {
    let shared = allegiance(game, scene.sheet(id)?, scene, ctx.rules);
    let rolled = game.rolled("", &scene.only(&[&shared]), ctx)?;
    let (lackey, mut gains) = (scene.sheet_mut(id)?, Vec::new());
    for score in &rolled.scores.0 {
        let (name, before) = (score.name.as_str(), lackey.scores.max(&score.name));
        if name != HP && !game.abilities.contains(&score.name) {
            lackey.scores.add(name, score.now);
            let money = Coins::of(ctx.rules).worded(score).map(|(_, amount)| amount);
            gains.push(money.unwrap_or(format!("{name} {}", score.now)));
        } else if score.now > before {
            lackey.scores.add(name, score.now - before);
            lackey.scores.set_max(name, score.now);
            ctx.say(&format!("{name} {before} to {}.", score.now));
        }
    }
    lackey.remove_fact(STANDING);
    lackey.remove_fact(Sheet::SERVES);
    for fact in &rolled.facts {
        if lackey.fact(&fact.label).is_empty() {
            lackey.set_fact(&fact.label, &fact.text);
            if !fact.text.is_empty() {
                ctx.say(&format!("{}: {}.", fact.label, fact.text.trim_end_matches('.')));
            }
        }
    }
    for item in &mut lackey.items {
        item.part.clear();
    }
    let mut surplus = Vec::new();
    for item in rolled.items {
        if game.has(OddRule::Bulky)
            && game.load.is_none()
            && is_bulky(&item, ctx.rules)
            && lackey.items.iter().filter(|held| is_bulky(held, ctx.rules)).count() >= MOST_BULKY
        {
            surplus.push(item.of_part(""));
        } else {
            gains.push(item.name().to_owned());
            lackey.items.push(item);
        }
    }
    if !gains.is_empty() {
        ctx.say(&format!("Gains {}.", gains.join(", ")));
    }
    set_aside(scene, surplus, ctx);
    ctx.entry.rolls.clear();
    ctx.verdict(Tone::Good, "Promoted");
    Ok(())
}

fn is_bulky(item: &Item, rules: Rulebook) -> bool {
    item.list.is_empty() && Gear::of(item, rules).has(Key::Bulky)
}

/// What is too Bulky to carry goes to the group's kit, if there is a group.
fn set_aside(scene: &mut Scene, items: Vec<Item>, ctx: &mut Context) {
    let mut group = scene.sheets.iter_mut().find(|sheet| sheet.kind == Kind::Group);
    for item in items {
        let fate = if group.is_some() { "goes to the shared kit" } else { "is left behind" };
        ctx.say(&format!("{} {fate}: a third Bulky item would drop HP to 0.", item.prose()));
        if let Some(group) = &mut group {
            group.items.push(item);
        }
    }
}
