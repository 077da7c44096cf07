//! Using an item, talent or spell, with the Advantage or Doom that its user has called on.

use super::pacts::{ALLIED, BARRED, DEMONS, SPIRITS, mishap};
use super::roll::{self, ADVANTAGE, DISADVANTAGE, Edge, Outcome, Purpose, REPEAT, Stance, Test};
use super::{BlackSword, ONGOING, SPELLS, knows, wounds};
use crate::content::reader::{Effect, split_effects};
use crate::mechanics::effects::{self, Cast, of_row};
use crate::mechanics::inventory::{self, USED};
use crate::rules::{Context, Played, Scene};

pub fn invoke(
    game: &BlackSword,
    scene: &mut Scene,
    who: &str,
    place: usize,
    stance: &Stance,
    ctx: &mut Context,
) -> Played {
    let hero = scene.sheet_mut(who)?;
    let item = hero.item(place)?.clone();
    stance.note(who, ctx);
    let perform = |scene: &mut Scene, effects: &[Effect], outcome, ctx: &mut Context| {
        let edges = [ADVANTAGE, DISADVANTAGE].into_iter().filter(|edge| stance.has(edge));
        let outcomes = edges.chain::<Option<&str>>(outcome).collect();
        let cast =
            Cast { by: who, name: item.name(), item: Some(place), outcomes, ..Cast::default() };
        effects::apply(game, scene, effects, &cast, ctx)
    };
    ctx.title_for(hero, item.name(), &item.list);
    if item.marks.has(BARRED) {
        ctx.say("By the rules this is barred for now.");
    }
    let (works, one, table, luck) = match item.list.as_str() {
        ONGOING => return wounds::bleed(hero, place, ctx),
        SPELLS => {
            let mut test = Test::new("INT", Purpose::Plain);
            test.disadvantage(item.marks.has(USED), "Cast before today");
            let outcome = test.roll(hero, stance, ctx)?;
            if !outcome.passed() {
                hero.item_mut(place)?.marks.set(BARRED, 1);
                ctx.say("The spell is barred until a long rest.");
            }
            let torn = (outcome == Outcome::Fumbled).then_some("Torn Veil");
            (outcome.passed(), outcome == Outcome::Critical, torn, "Dark revelation")
        }
        DEMONS | SPIRITS => {
            Stance::release(ctx);
            let again = hero.list(&item.list).iter().any(|(_, other)| other.marks.has(USED));
            let edge = Edge {
                up: item.marks.has(ALLIED) || stance.has(ADVANTAGE),
                down: again || stance.has(REPEAT) || stance.has(DISADVANTAGE),
            };
            let one = roll::doom(hero, edge, ctx)? == 1;
            ctx.judge(!one, "It answers", "It answers, at a price");
            let revenge =
                (item.list == DEMONS && roll::is_doomed(hero)).then_some("Demon's revenge");
            (true, one, revenge, "Dubious friendships")
        }
        _ => {
            let (again, effects) = (item.marks.has(USED), inventory::begin(hero, place, ctx)?);
            return perform(scene, &effects, again.then_some("again"), ctx);
        }
    };
    hero.item_mut(place)?.marks.add(USED, 1);
    let lucky = knows(hero, luck, ctx.rules);
    if works {
        let (effects, answer) = (inventory::effects_of(&item, ctx.rules), ctx.entry.clone());
        if one || effects.is_empty() {
            inventory::describe(&item, ctx);
        }
        perform(scene, &effects, one.then_some("1"), ctx)?;
        if item.list != SPELLS {
            ctx.verdict(answer.tone, &answer.verdict);
        }
    }
    let Some(table) = table else { return Ok(()) };
    let row = mishap(table, 6, lucky, ctx)?;
    ctx.say(&format!("{table}! {}", split_effects(&row).0));
    perform(scene, &of_row(table, &row, ctx.rules), None, ctx)?;
    wounds::announce(&row, ctx);
    Ok(())
}
