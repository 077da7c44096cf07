//! Torches that burn from a pack, and rations that go with each day.

use super::{Explore, Procedure};
use crate::content::reader::name_key;
use crate::mechanics::effects;
use crate::mechanics::inventory::{self, is_sound, wear};
use crate::rules::{
    Cast, Context, Game, Item, Played, Rulebook, Scene, Sheet, Span, Standing, Timer, Verb, refuse,
};

/// Whether an item is what the book calls by this name.
pub fn is_named(item: &Item, name: &str, rules: Rulebook) -> bool {
    let (key, gear) = (name_key(name), &rules.read(item).value);
    [Some(&gear.name), gear.entry.as_ref()].into_iter().flatten().any(|own| name_key(own) == key)
}

/// The place of the first of these that is not used up.
fn find(sheet: &Sheet, name: &str, rules: Rulebook) -> Option<usize> {
    let mut gear = sheet.list("").into_iter();
    let found = gear.find(|(_, item)| is_named(item, name, rules) && is_sound(item, rules));
    found.map(|(place, _)| place)
}

/// If the timer is a light, its bearer's id and its name in the book.
pub fn burns(timer: &Timer) -> Option<(&str, String)> {
    let then = timer.then.as_ref()?;
    let Explore::Relight { item } = Explore::of(then)? else { return None };
    Some((&then.who, item))
}

pub fn is_light(timer: &Timer) -> bool {
    burns(timer).is_some()
}

/// Those whose lights serve the party.
pub fn bearers(scene: &Scene) -> impl Iterator<Item = &Sheet> {
    scene.party().into_iter().chain(scene.group())
}

/// What they could light, by its name in the book and its place in their pack.
pub fn lights(sheet: &Sheet, procedure: &Procedure, rules: Rulebook) -> Vec<(String, usize)> {
    let held = |(name, _): &(String, _)| Some((name.clone(), find(sheet, name, rules)?));
    procedure.lights.iter().filter_map(held).collect()
}

/// Spends a use, and says nothing of it.
fn spend(sheet: &mut Sheet, place: usize, ctx: &mut Context) -> Played {
    let told = ctx.entry.clone();
    wear(sheet.item_mut(place)?, ctx)?;
    ctx.entry = told;
    Ok(())
}

/// Says whether there was one to light.
pub(super) fn light(scene: &mut Scene, who: &str, name: &str, ctx: &mut Context) -> Played<bool> {
    let sheet = scene.sheet(who)?;
    let is_light = |place: &usize| {
        light_in(&sheet.items[*place], &Procedure::of(ctx.rules), ctx.rules).is_some()
    };
    let Some(place) = find(sheet, name, ctx.rules).filter(is_light) else { return Ok(false) };
    light_this(scene, who, place, ctx).map(|()| true)
}

/// The name in the book of the light that an item can still give, and its turns.
pub fn light_in(item: &Item, procedure: &Procedure, rules: Rulebook) -> Option<(String, i32)> {
    let light = procedure.lights.iter().find(|(name, _)| is_named(item, name, rules));
    light.filter(|_| item.list.is_empty() && is_sound(item, rules)).cloned()
}

pub(super) fn light_this(scene: &mut Scene, who: &str, place: usize, ctx: &mut Context) -> Played {
    let sheet = scene.sheet_mut(who)?;
    let Some((name, left)) = &light_in(sheet.item(place)?, &Procedure::of(ctx.rules), ctx.rules)
    else {
        return refuse("That cannot be lit.");
    };
    spend(sheet, place, ctx)?;
    let item = sheet.item(place)?;
    let more = match inventory::left(item, ctx.rules) {
        _ if find(sheet, name, ctx.rules).is_none() => ", the last".to_owned(),
        Some(left @ 1..) => format!(", {left} left"),
        _ => String::new(),
    };
    ctx.say(&format!("{} lights one: {name}{more}.", sheet.name));
    let (name, then) =
        (format!("{}'s light", sheet.name), Explore::Relight { item: name.into() }.by(sheet));
    scene.timers.push(Timer { name, left: *left, span: Span::Turn, then: Some(then) });
    Ok(())
}

pub(super) fn relight(scene: &mut Scene, who: &str, name: &str, ctx: &mut Context) -> Played {
    if !light(scene, who, name, ctx)? {
        let dark =
            if scene.timers.iter().any(is_light) { "" } else { " The party is in the dark." };
        ctx.say(&format!("{} has no more {name}.{dark}", scene.sheet(who)?.name));
    }
    Ok(())
}

/// Each of the living eats from their own pack, or else from the stash.
pub(super) fn eat(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    let (Procedure { food, hunger, .. }, rules) = (Procedure::of(ctx.rules), ctx.rules);
    let meal = |sheet: &Sheet| {
        food.iter().find_map(|name| Some((sheet.id.clone(), find(sheet, name, rules)?)))
    };
    let mut eaters = scene.party();
    eaters.retain(|sheet| !food.is_empty() && game.standing(sheet, rules) != Standing::Dead);
    let (mut hungry, mut last) = (Vec::new(), Vec::new());
    for (id, name) in
        eaters.iter().map(|sheet| (sheet.id.clone(), sheet.name.clone())).collect::<Vec<_>>()
    {
        let cast = Cast { by: &id, name: "A day passes", ..Cast::default() };
        let Some((pack, place)) = meal(scene.sheet(&id)?).or_else(|| meal(scene.group()?)) else {
            effects::apply(game, scene, &hunger, &cast, ctx)?;
            hungry.push(name);
            continue;
        };
        let pack = scene.sheet_mut(&pack)?;
        spend(pack, place, ctx)?;
        last.extend(meal(pack).is_none().then(|| pack.name.clone()));
        let (told, filling) =
            (ctx.entry.clone(), rules.read(pack.item(place)?).value.effects.clone());
        effects::apply(game, scene, &filling, &cast, ctx)?;
        ctx.entry = told;
    }
    last.retain(|_| scene.group().and_then(meal).is_none());
    for (names, news) in [(last, "Food has run out for"), (hungry, "Nothing to eat for")] {
        if !names.is_empty() {
            ctx.say(&format!("{news} {}.", names.join(", ")));
        }
    }
    Ok(())
}
