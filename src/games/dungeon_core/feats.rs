//! Warriors' feats. Those that are used by choice are here; the rest act where they apply.

use super::stress::{self, STRESS, YIELDED};
use super::valor;
use super::verbs::Play;
use crate::content::reader::{Does, Effect, PlaysAs, name_key, split_effects};
use crate::mechanics::aim;
use crate::mechanics::effects::{self, Cast};
pub use crate::mechanics::inventory::USED;
use crate::rules::widget::{button, section};
use crate::rules::{
    Context, Game, Kind, Played, Rulebook, Scene, Sheet, Verb, Widget, kit, no_such_rule, refuse,
};

pub const FEAT: &str = "Feat";
/// The rule by which a line names the feat that it always acts as.
pub const ALWAYS: &str = "Always";

fn always(effect: &Effect) -> Option<&str> {
    match &effect.does {
        Does::Rule { name, with } if name == ALWAYS => Some(with),
        _ => None,
    }
}

/// By the player's correction, or else by a line's effects, or else by its name.
pub fn has(sheet: &Sheet, feat: &str) -> bool {
    let is_it = |name: &str| name_key(name) == name_key(feat);
    sheet.list(FEAT).iter().any(|(_, item)| match (&item.plays_as, split_effects(&item.line).1) {
        (PlaysAs::Entry(name), _) => is_it(name),
        (_, effects) if effects.is_empty() => is_it(item.name()),
        (_, effects) => effects.iter().filter_map(always).any(is_it),
    })
}

pub fn rows(sheet: &Sheet, rules: Rulebook) -> Widget {
    let mut rows = Vec::new();
    for (place, feat) in sheet.list(FEAT) {
        let used = feat.marks.get(USED) > 0;
        let using =
            button("Use", Play::Feat { place }.by(sheet)).spoken(&format!("Use {}", feat.name()));
        let row = kit::item(sheet, place, feat).tag(if used { USED } else { "" });
        let by_choice = rules.read(feat).value.effects.iter().any(|it| always(it).is_none());
        rows.push(row.and(using.when(!used && by_choice)));
    }
    let any = !rows.is_empty();
    section(FEAT, "Valor", rows).when(any)
}

pub fn play(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    place: usize,
    ctx: &mut Context,
) -> Played {
    let feat = scene.sheet_mut(who)?.item_mut(place)?;
    if feat.marks.get(USED) > 0 {
        return refuse("That feat needs a rest before it can be used again.");
    }
    feat.marks.set(USED, 1);
    let (name, reading) = (feat.name().to_owned(), ctx.rules.read(feat));
    ctx.title_for(scene.sheet(who)?, &name, FEAT);
    let cast = Cast { by: who, name: &name, ..Cast::default() };
    effects::apply(game, scene, &reading.value.effects, &cast, ctx)
}

/// Plays `{rule Name with}`. The book's Shorthand lists them.
pub fn own_effect(
    name: &str,
    with: &str,
    who: &str,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    match name {
        ALWAYS => Ok(()),
        "Stare" => stare(scene, who, ctx),
        "Rally" => rally(scene, who, with, ctx),
        _ => no_such_rule(name),
    }
}

fn rally(scene: &mut Scene, who: &str, dice: &str, ctx: &mut Context) -> Played {
    let cleared = effects::roll(dice, scene.sheet(who)?, "stress cleared", ctx)?;
    ctx.say(&format!("Every companion clears {cleared} stress."));
    for sheet in &mut scene.sheets {
        if sheet.kind == Kind::Character && sheet.id != who {
            let working = sheet.scores.shift(STRESS, -cleared);
            ctx.say(&format!("{}: {working}.", sheet.name));
        }
    }
    Ok(())
}

fn stare(scene: &mut Scene, who: &str, ctx: &mut Context) -> Played {
    let own = valor::of(scene.sheet(who)?);
    let mut foes = valor::foes(scene);
    foes.retain(|foe| !stress::is_down(foe, ctx.rules));
    if foes.is_empty() {
        ctx.say(&format!("One foe with Valor or Rank under {own} yields."));
        return Ok(());
    }
    // Every foe is listed, so that the list gives away no hidden Valor.
    let id = aim::choose(&foes, "Stare down whom?", ctx)?;
    let foe = scene.sheet_mut(&id)?;
    let yields = valor::of(foe) < own;
    foe.set_condition(YIELDED, yields);
    ctx.say(&format!("{} {}.", foe.name, if yields { "yields" } else { "stares back" }));
    Ok(())
}
