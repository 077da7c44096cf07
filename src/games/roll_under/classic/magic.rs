//! Spell slots, casting tests and banishing the undead.

use super::super::roll::{Purpose, Stance, Test};
use super::super::{SPELL_LEVEL, SPELLS, gear, level, page, pick, powers, rows};
use super::{RollUnderHack, class};
use crate::content::reader::Effect;
use crate::content::same_name;
use crate::mechanics::effects::of_row;
use crate::mechanics::inventory;
use crate::rules::widget::{button, hint, pairs, section, stack, warning};
use crate::rules::{
    Action, Context, Item, Played, Rulebook, Scene, Sheet, Span, Timer, Tone, View, Widget, kit,
    refuse,
};
use std::ops::RangeInclusive;

pub const BANISH: &str = "Banish";
const MEMORISED: &str = "Memorised";
pub const SLOTS: [&str; 7] = [
    "Level 1 slots",
    "Level 2 slots",
    "Level 3 slots",
    "Level 4 slots",
    "Level 5 slots",
    "Level 6 slots",
    "Level 7 slots",
];

/// The class's spells of these levels, each written as it stands on a sheet.
pub fn spells(hero: &Sheet, levels: RangeInclusive<usize>, rules: Rulebook) -> Vec<String> {
    let mut lines = Vec::new();
    for level in levels {
        let list = format!("{} {level}", class(hero, "Spell lists", rules));
        let levelled = |line: &String| line.replacen('(', &format!("(level {level}. "), 1);
        lines.extend(rows(&[&list], rules).iter().map(levelled));
    }
    lines
}

pub fn invoke(
    game: &RollUnderHack,
    scene: &mut Scene,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    let item = scene.sheet(&action.who)?.item(action.place(Stance::NEXT))?.clone();
    match item.list.as_str() {
        SPELLS => cast(game, scene, action, &item, ctx),
        _ => powers::use_item(game, scene, action, ctx),
    }
}

/// A spell's level and effects. What its line leaves out comes from the lists, in which two spells
/// may share a name: the caster's own list is tried first, and a written level must agree.
fn look_up(hero: &Sheet, spell: &Item, ctx: &mut Context) -> (i64, Vec<Effect>) {
    let (rules, gear) = (ctx.rules, &ctx.rules.read(spell).value);
    let written = gear.number(SPELL_LEVEL).map(|rank| rank.clamp(1, 7));
    let name = gear.entry.as_deref().unwrap_or(spell.name());
    let schools = [class(hero, "Spell lists", rules), "Divine", "Arcane"];
    let mut lists = schools.iter().flat_map(|school| (1..=7).map(move |rank| (school, rank)));
    let listed = lists.find_map(|(school, rank)| {
        let list = format!("{school} {rank}");
        let lines =
            if written.is_none_or(|own| own == rank) { rows(&[&list], rules) } else { Vec::new() };
        let line = lines.into_iter().find(|line| same_name(Item::new(line).name(), name))?;
        Some((rank, of_row(&list, &line, rules)))
    });
    let rank = written.or(listed.as_ref().map(|(rank, _)| *rank));
    if rank.is_none() {
        ctx.say("Its line gives no level, so it is cast as level 1.");
    }
    let has_own = spell.prose() != spell.line
        || gear.qualities.iter().any(|quality| !quality.effects.is_empty());
    let lent = listed.map(|(_, effects)| effects).filter(|effects| !has_own && !effects.is_empty());
    (rank.unwrap_or(1), lent.unwrap_or_else(|| inventory::effects_of(spell, rules)))
}

fn cast(
    game: &RollUnderHack,
    scene: &mut Scene,
    action: &Action,
    spell: &Item,
    ctx: &mut Context,
) -> Played {
    let hero = scene.sheet(&action.who)?;
    let (rank, effects) = look_up(hero, spell, ctx);
    let slots = SLOTS[rank as usize - 1];
    ctx.title_for(hero, spell.name(), "Casting");
    let slotless = hero.scores.get(slots) <= 0;
    if slotless && !ctx.confirm(&format!("You have no level {rank} slot. Cast it anyway?"))? {
        return refuse("The spell was not cast.");
    }
    let is_book = |item: &Item| gear::kind(item, ctx.rules).as_deref() == Some("Spellbook");
    if !spell.marks.has(MEMORISED) && gear::carried(hero, &is_book, ctx.rules).is_none() {
        ctx.say("By the rules this needs your spellbook, as it is not memorised.");
    }
    inventory::describe(spell, ctx);
    powers::perform(game, scene, action, &effects, None, ctx)?;
    if slotless {
        ctx.verdict(Tone::Plain, "Cast without a slot");
        return Ok(());
    }
    let hero = scene.sheet_mut(&action.who)?;
    let ability = Some(class(hero, "Casts with", ctx.rules)).filter(|stat| !stat.is_empty());
    let mut test = Test::new(ability.unwrap_or("INT"), Purpose::Plain);
    test.add(rank, "for the spell's level");
    if test.roll(game, hero, Stance { foe: 0, ..Stance::of(action) }, ctx)?.passed() {
        ctx.verdict(Tone::Good, "Cast, slot kept");
    } else {
        ctx.verdict(Tone::Bad, "Cast, slot lost");
        ctx.shift(hero, slots, -1);
    }
    Ok(())
}

/// One test against a group of undead: those marked in a fight, or else one whose HD is asked.
pub fn banish(
    game: &RollUnderHack,
    scene: &mut Scene,
    who: &str,
    stance: Stance,
    group: &[&str],
    ctx: &mut Context,
) -> Played {
    let hd = match group.iter().filter_map(|id| scene.sheet(id).ok()).map(level).max() {
        Some(hd) => hd,
        None => ctx.number("How many HD has each of the undead?", stance.foe.max(1))?,
    };
    let hero = scene.sheet_mut(who)?;
    ctx.title_for(hero, BANISH, "Banishing");
    let mut test = Test::new("WIS", Purpose::Plain);
    test.add(hd, "for their HD");
    test.adjust(gear::best(hero, "Banishes", ctx.rules).unwrap_or(0), "Holy symbol");
    if !test.roll(game, hero, Stance { foe: 0, ..stance }, ctx)?.passed() {
        return Ok(());
    }
    let moments = ctx.roll("2d4", "Moments")?;
    ctx.verdict(Tone::Good, &format!("They flee for {moments} Moments"));
    for id in group {
        let foe = scene.sheet_mut(id)?;
        foe.set_condition("Banished", true);
        let then = Some(Action::by(foe, "edit.drop-condition").with("Banished"));
        let name = format!("{} flees", foe.name);
        scene.timers.push(Timer { name, left: moments as i32, span: Span::Round, then });
    }
    Ok(())
}

pub fn learn(hero: &mut Sheet, _action: &Action, ctx: &mut Context) -> Played {
    let levels = (1..=SLOTS.len()).map(|level| format!("Level {level}")).collect();
    let rank = ctx.choose_from("A spell of which level?", levels)? + 1;
    let spell = pick(hero, "Which spell?", spells(hero, rank..=rank, ctx.rules), ctx)?;
    ctx.title_for(hero, spell.name(), "Casting");
    ctx.say("Copied into the spellbook.");
    hero.items.push(spell.listed(SPELLS));
    Ok(())
}

pub fn memorise(hero: &mut Sheet, _action: &Action, ctx: &mut Context) -> Played {
    ctx.title_for(hero, "memorising", "Casting");
    let prompt = format!("Memorise up to {}.", kit::count(level(hero), "spell"));
    let known = hero.list(SPELLS);
    let names = known.iter().map(|(_, spell)| spell.name().to_owned()).collect();
    let by_heart = (0..).zip(&known).filter(|(_, (_, spell))| spell.marks.has(MEMORISED));
    let chosen = ctx.choose_again(&prompt, names, by_heart.map(|(place, _)| place).collect())?;
    for (place, spell) in hero.items.iter_mut().filter(|item| item.list == SPELLS).enumerate() {
        spell.marks.remove(MEMORISED);
        if chosen.contains(&place) {
            spell.marks.set(MEMORISED, 1);
        }
    }
    ctx.say(&format!("{} by heart.", kit::count(chosen.len() as i64, "spell")));
    Ok(())
}

pub fn panel(hero: &Sheet, view: View) -> Widget {
    let slots =
        SLOTS.iter().filter(|name| hero.scores.max(name) > 0).map(|name| kit::track(hero, name));
    let slots: Vec<_> = slots.collect();
    let known = hero.list(SPELLS);
    let by_heart = known.iter().filter(|(_, spell)| spell.marks.has(MEMORISED)).count() as i64;
    let body = vec![
        hint("No spell slots yet.").when(slots.is_empty()),
        pairs(slots),
        stack(page::rows(hero, SPELLS, "Cast", view)),
        warning("You can memorise only as many spells as your level.").when(by_heart > level(hero)),
        pairs(vec![
            button("Memorise", Action::by(hero, "memorise")),
            button("Learn a spell", Action::by(hero, "learn")),
        ]),
    ];
    section(SPELLS, "Casting", body)
        .when(!known.is_empty() || !class(hero, SPELLS, view.rules).is_empty())
}
