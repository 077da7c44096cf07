//! Whom an aimed effect is for.

use super::{Cast, Subject};
use crate::content::reader::{Does, Effect};
use crate::mechanics::aim;
use crate::rules::{Context, Game, Played, Scene, Sheet, Standing, refuse};

const ELSEWHERE: &str = "Someone else";
/// So many foes can be ticked all at once.
const MOB: usize = 4;

/// Those marked or, with none, those chosen from the table.
pub fn find(
    game: &dyn Game,
    effect: &Effect,
    most: usize,
    cast: &Cast,
    scene: &Scene,
    ctx: &mut Context,
) -> Played<Vec<Subject>> {
    let actor = scene.sheet(cast.by)?;
    let kindly = matches!(effect.does, Does::Heal { .. } | Does::Fill(_) | Does::Lose(_));
    let mut among: Vec<Option<&Sheet>> =
        cast.targets.iter().map(|id| scene.sheet(id).ok()).collect();
    if among.is_empty() {
        let sides = if kindly == actor.is_foe() {
            [scene.foes(), scene.party()]
        } else {
            [scene.party(), scene.foes()]
        };
        let (dead, living): (Vec<&Sheet>, Vec<&Sheet>) = sides
            .concat()
            .into_iter()
            .partition(|sheet| game.standing(sheet, ctx.rules) == Standing::Dead);
        among = living.into_iter().chain(dead).map(Some).chain([None]).collect();
        // The likeliest patient is the one who holds the potion.
        if let Some(own) = among.iter().position(|sheet| kindly && *sheet == Some(actor)) {
            among[..=own].rotate_right(1);
        }
    }
    let name = |sheet: &Sheet| match game.standing(sheet, ctx.rules).word() {
        "" => sheet.name.clone(),
        state => format!("{} ({state})", sheet.name),
    };
    let names: Vec<String> =
        among.iter().map(|sheet| sheet.map_or(ELSEWHERE.to_owned(), name)).collect();
    let is_foe_up = |sheet: &Sheet| sheet.is_foe() && game.standing(sheet, ctx.rules).is_up();
    let mob: Vec<usize> =
        (0..among.len()).filter(|&place| among[place].is_some_and(is_foe_up)).collect();
    let places = match most {
        _ if (1..=most).contains(&cast.targets.len()) => (0..among.len()).collect(),
        1 => vec![ctx.choose_from(&format!("{}: on whom?", cast.name), names)?],
        usize::MAX if mob.len() >= MOB && !kindly && !actor.is_foe() => {
            let options = [format!("All {} foes", mob.len())].into_iter().chain(names).collect();
            let ticked = ctx.choose_many(&format!("{}: on whom?", cast.name), options)?;
            let is_meant = |place: &usize| {
                ticked.contains(&(place + 1)) || ticked.contains(&0) && mob.contains(place)
            };
            (0..among.len()).filter(is_meant).collect()
        }
        usize::MAX => ctx.choose_many(&format!("{}: on whom?", cast.name), names)?,
        _ => ctx.choose_many(&format!("{}: on whom? It reaches {most}.", cast.name), names)?,
    };
    if places.is_empty() {
        return refuse("Nobody was ticked, so nothing was done.");
    }
    let chosen: Vec<Option<&Sheet>> =
        places.iter().filter_map(|&place| among.get(place).copied()).collect();
    let (reached, _) = chosen.split_at(most.min(chosen.len()));
    let ids = |sheets: &[Option<&'_ Sheet>]| -> Vec<String> {
        sheets.iter().flatten().map(|sheet| sheet.id.clone()).collect()
    };
    let (meant, hit) = (ids(if cast.targets.is_empty() { &chosen } else { &among }), ids(reached));
    let [meant, hit] = [&meant, &hit].map(|ids| ids.iter().map(String::as_str).collect::<Vec<_>>());
    aim::say_spared(scene, &meant, &hit, ctx)?;
    if matches!(effect.does, Does::Heal { .. } | Does::Fill(_)) {
        let dead = |sheet: &&Sheet| {
            sheet.id != cast.by && game.standing(sheet, ctx.rules) == Standing::Dead
        };
        let dead: Vec<_> = reached
            .iter()
            .flatten()
            .copied()
            .filter(dead)
            .map(|sheet| (sheet, Standing::Dead))
            .collect();
        ctx.overrule(&dead)?;
    }
    Ok(reached.iter().map(|sheet| sheet.map(|sheet| sheet.id.clone())).collect())
}
