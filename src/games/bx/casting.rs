//! Casting a spell, and the parts of an effect that are this game's own.

use super::spells::{CAST, Known, is_spent};
use super::{SAVES, attack, checks, class, encounter, sleep, undead, wounds};
use crate::content::reader::{Aim, Does, Effect, When};
use crate::content::same_name;
use crate::mechanics::aim;
use crate::mechanics::effects::{self, Cast};
use crate::rules::{
    Context, Game, Played, Scene, Sheet, Tone, leading, no_such_rule, refuse, whole_number,
};

pub fn cast(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    place: usize,
    marked: Vec<&str>,
    form: &str,
    ctx: &mut Context,
) -> Played {
    let item = scene.sheet_mut(who)?.item_mut(place)?;
    if is_spent(item, ctx.rules) {
        return refuse("That spell is spent until it is prepared again.");
    }
    item.marks.add(CAST, 1);
    let (item, caster) = (item.clone(), scene.sheet(who)?.clone());
    let known = Known::to(&caster, ctx.rules);
    let spell = known.find(&item);
    let (name, words, effects) =
        match known.forms(&spell).into_iter().find(|other| other.name == form) {
            Some(form) => (form.name, form.detail(), form.effects()),
            None => (item.name(), [spell.detail(), item.detail()].join(" "), known.effects(&item)),
        };
    ctx.title(&format!("{} casts {name}", caster.name), "Magic");
    ctx.verdict(Tone::Plain, name);

    // With no foes on this phone, an attack is on someone who is not here, and asks nothing.
    let afar = marked.is_empty() && scene.foes().is_empty() && effects.iter().any(is_hostile);
    let targets = if afar { vec![""] } else { marked.clone() };
    let (beaten, said, running) =
        (encounter::beaten(scene), ctx.entry.lines.len(), scene.timers.clone());
    let cast = Cast { by: &caster.id, name, targets, ..Cast::default() };
    effects::apply(game, scene, &effects, &cast, ctx)?;
    // The caster keeps the time of a spell on someone who is not here.
    for timer in scene.timers.iter_mut().filter(|it| it.then.is_none() && !running.contains(it)) {
        timer.name = format!("{}'s {name}", caster.name);
    }
    if effects.is_empty() && !marked.is_empty() {
        let names = aim::names(scene, &marked)?.join(", ");
        ctx.say(&format!("The referee says what it does to {names}."));
    } else if !effects.is_empty() && ctx.entry.lines.len() == said {
        ctx.say("It finds nothing to change.");
    }
    // What it did comes first, as the table is waiting to hear.
    ctx.say(words.trim());
    encounter::offer_morale(scene, beaten, ctx);
    Ok(())
}

fn is_hostile(effect: &Effect) -> bool {
    effect.aim != Aim::Actor
        && matches!(effect.does, Does::Deal { .. } | Does::Save(_) | Does::Rule { .. })
}

/// Rolls `Spells`, or `Spells -2, persons only, up to 4 HD`. Whoever a limit spares has passed.
pub fn save(sheet: &Sheet, written: &str, ctx: &mut Context) -> Played<bool> {
    let mut parts = written.split(',').map(str::trim);
    let first = parts.next().unwrap_or_default();
    let signed = first.split_once(' ').and_then(|(name, bonus)| Some((name, whole_number(bonus)?)));
    let (name, bonus) = signed.unwrap_or((first, 0));
    let Some(name) = SAVES.into_iter().find(|save| same_name(save, name)) else {
        return refuse(&format!("“{first}” is not a save. They are {}.", SAVES.join(", ")));
    };
    for limit in parts {
        if !is_within(sheet, limit, ctx)? {
            ctx.say(&format!("{} is unaffected: {limit}.", sheet.name));
            return Ok(true);
        }
    }
    checks::save(sheet, name, bonus, true, ctx)
}

fn is_within(sheet: &Sheet, limit: &str, ctx: &mut Context) -> Played<bool> {
    Ok(match limit {
        "persons only" if class::is_monster(sheet) && sheet.fact("Type").is_empty() => {
            ctx.confirm(&format!("Is {} a person: human, or of like shape and size?", sheet.name))?
        }
        "persons only" => attack::is_like_a_human(sheet),
        "living only" => !undead::is_undead(sheet),
        "undead only" => undead::is_undead(sheet),
        _ => match limit.strip_prefix("up to ").and_then(leading) {
            Some(most) => class::level(sheet) <= most,
            None => {
                return refuse(&format!(
                    "“{limit}” is no limit to a save. Write persons only, living only, undead \
                     only or up to 4 HD."
                ));
            }
        },
    })
}

/// Plays `{rule Name with}`. The book's Shorthand lists them.
pub fn own_effect(
    game: &dyn Game,
    (name, with): (&str, &str),
    cast: &Cast,
    scene: &mut Scene,
    ctx: &mut Context,
) -> Played {
    let caster = scene.sheet(cast.by)?.clone();
    match name {
        "Sleep" => sleep::cast(game, with, cast, scene, ctx),
        "Slay" => {
            let hit_dice = effects::roll(with, &caster, "Hit Dice", ctx)?;
            ctx.verdict(Tone::Good, &format!("{}: {hit_dice} HD", cast.name));
            slay(scene, &cast.targets, hit_dice, ctx)
        }
        "Rout" => {
            let most = effects::roll(with, &caster, "Hit Dice", ctx)?;
            ctx.say(&format!("Those of up to {most} HD flee."));
            let mut routed = Vec::new();
            for &id in &cast.targets {
                let sheet = scene.sheet_mut(id)?;
                if class::level(sheet) <= most && !wounds::is_down(sheet) {
                    sheet.set_condition("Fled", true);
                    routed.push(id);
                }
            }
            aim::say_spared(scene, &cast.targets, &routed, ctx)
        }
        "Count" => {
            let (dice, things) = with.split_once(' ').unwrap_or((with, ""));
            let count = effects::roll(dice, &caster, things, ctx)?;
            ctx.verdict(Tone::Good, format!("{count} {things}").trim());
            Ok(())
        }
        "Draught" => {
            let potion = cast.item.map(|place| caster.item(place)).transpose()?;
            let dice = potion.and_then(|item| ctx.rules.read(item).value.damage().cloned());
            let Some(dice) = dice else {
                return refuse("Write the dice that a draught heals, as in “Tonic (d6, Draught)”.");
            };
            let does = Does::Heal { amount: dice.to_string(), score: None };
            let heal = Effect { when: When::Always, aim: Aim::One, does };
            effects::apply(game, scene, &[heal], &Cast { targets: Vec::new(), ..cast.clone() }, ctx)
        }
        _ => no_such_rule(name),
    }
}

/// So many Hit Dice of the living, weakest first, save against death or die.
fn slay(scene: &mut Scene, marked: &[&str], mut hit_dice: i64, ctx: &mut Context) -> Played {
    let mut reached = Vec::new();
    for (strength, id) in sleep::weakest_first(scene, marked, (7, i64::MAX))? {
        hit_dice -= strength.0;
        if hit_dice < 0 {
            break;
        }
        let victim = scene.sheet_mut(id)?;
        if !checks::save(victim, "Death", 0, true, ctx)? {
            wounds::kill(victim);
        }
        reached.push(id);
    }
    aim::say_spared(scene, marked, &reached, ctx)
}
