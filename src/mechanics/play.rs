//! Playing an action, with what every game does before and after its own rule.

use crate::mechanics::explore::{self, Explore};
use crate::mechanics::growth::LEVEL;
use crate::mechanics::inventory::{self, Inventory};
use crate::mechanics::referee::SPENT;
use crate::mechanics::shop::{self, Shop};
use crate::mechanics::{referee, time};
use crate::rules::standing::{headline, muster};
use crate::rules::{
    Action, Context, Deed, Edit, Game, Played, Referee, Scene, Standing, Topic, Verb, edit,
};

/// Plays any action on a scene. On a pause the scene is half-changed: throw it away.
pub fn play(game: &dyn Game, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    let before = muster(game, scene, ctx.rules);
    let levels: Vec<(String, i64)> =
        scene.party().iter().map(|sheet| (sheet.id.clone(), sheet.scores.get(LEVEL))).collect();
    let uses = matches!(Inventory::of(action), Some(Inventory::Use { .. }));
    let deed = game.deed(action).or(uses.then(|| Deed::alone(action, Vec::new())));
    let actors = match &deed {
        Some(Deed::Effort { by, .. }) => by.clone(),
        _ => vec![action.who.clone()],
    };
    let mut stopped = Vec::new();
    for (id, standing) in before.iter().filter(|(id, _)| actors.contains(id)) {
        let able = match deed {
            Some(Deed::Effort { .. }) => standing.is_up(),
            Some(Deed::Rest(..)) => *standing != Standing::Dead,
            None => true,
        };
        stopped.extend((!able).then_some((scene.sheet(id)?, *standing)));
    }
    ctx.overrule(&stopped)?;
    let roller = actors.first().and_then(|id| scene.sheet(id).ok());
    if let Some(roller) = roller.filter(|_| Edit::of(action).is_none()) {
        ctx.hand_dice_to(roller);
    }
    dispatch(game, scene, action, ctx)?;
    if let Some(Deed::Rest(count, span)) = deed {
        inventory::time_passes(scene, &action.who, count, span, ctx.rules);
    }
    match deed {
        Some(Deed::Effort { on, .. }) if !on.is_empty() => ctx.set_draft(SPENT, "on"),
        Some(Deed::Rest(count, span)) if action.who.is_empty() || scene.party().len() < 2 => {
            time::count_down(game, scene, count, span, ctx)?;
        }
        Some(Deed::Rest(count, span)) => time::outlast(game, scene, count, span, ctx)?,
        _ => {}
    }
    headline(game, &before, scene, ctx);
    for (id, level) in levels {
        let Ok(sheet) = scene.sheet(&id) else { continue };
        let was_alive = before.iter().any(|(own, was)| *own == id && *was != Standing::Dead);
        if was_alive && game.standing(sheet, ctx.rules) == Standing::Dead {
            ctx.entry.tells.push((Topic::Deaths, sheet.name.clone()));
        }
        if sheet.scores.get(LEVEL) > level {
            ctx.entry.tells.push((
                Topic::Levels,
                format!("{} reaches {}", sheet.name, sheet.scores.get(LEVEL)),
            ));
        }
    }
    Ok(())
}

/// The rule alone, as when one action sets off another.
pub(super) fn dispatch(
    game: &dyn Game,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    if let Some(edit) = Edit::read(action)? {
        edit::apply(game, scene, &action.who, &edit, ctx)
    } else if let Some(verb) = Referee::read(action)? {
        referee::apply(game, scene, &action.who, &verb, ctx)
    } else if let Some(verb) = Inventory::read(action)? {
        inventory::apply(game, scene, &action.who, verb, ctx)
    } else if let Some(verb) = Explore::read(action)? {
        explore::apply(game, scene, &action.who, verb, ctx)
    } else if let Some(verb) = Shop::read(action)? {
        shop::apply(game, scene, &action.who, verb, ctx)
    } else {
        game.apply(scene, action, ctx)
    }
}
