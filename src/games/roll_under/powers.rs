//! Using an item, talent or spell, with the Advantage or Doom that its user has called on.

use super::Engine;
use super::roll::{ADVANTAGE, DISADVANTAGE, Purpose, Stance, Test};
use crate::content::reader::{Aim, Does, Effect, When};
use crate::mechanics::effects::{self, Cast};
use crate::mechanics::inventory::{self, USED};
use crate::rules::{Action, Context, Played, Scene};

pub fn use_item(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let (hero, place) = (scene.sheet_mut(&action.who)?, action.place(Stance::NEXT));
    let again = hero.item(place)?.marks.has(USED).then_some("again");
    let effects = inventory::begin(hero, place, ctx)?;
    perform(engine, scene, action, &effects, again, ctx)
}

/// Plays effects for the item that a `use` action names. Its user's own tests are rolled here,
/// where the buttons that they pressed are known.
pub fn perform(
    engine: &dyn Engine,
    scene: &mut Scene,
    action: &Action,
    effects: &[Effect],
    outcome: Option<&str>,
    ctx: &mut Context,
) -> Played {
    let (place, stance) = (action.place(Stance::NEXT), Stance::of(action));
    let name = scene.sheet(&action.who)?.item(place)?.name().to_owned();
    let edges = [ADVANTAGE, DISADVANTAGE].into_iter().filter(|edge| stance.has(edge));
    let outcomes = edges.chain(outcome).collect();
    let mut cast =
        Cast { by: &action.who, name: &name, item: Some(place), outcomes, ..Cast::default() };
    let mut waiting = Vec::new();
    for effect in effects {
        match effect {
            Effect { when: When::Always, aim: Aim::Actor, does: Does::Save(ability) }
                if scene.sheet(cast.by)?.scores.has(ability) =>
            {
                effects::apply(engine, scene, &std::mem::take(&mut waiting), &cast, ctx)?;
                let (hero, test) = (scene.sheet_mut(cast.by)?, Test::new(ability, Purpose::Plain));
                let passed = test.roll(engine, hero, stance, ctx)?.passed();
                cast.outcomes.retain(|outcome| !["pass", "fail"].contains(outcome));
                cast.outcomes.push(if passed { "pass" } else { "fail" });
            }
            _ => waiting.push(effect.clone()),
        }
    }
    effects::apply(engine, scene, &waiting, &cast, ctx)
}
