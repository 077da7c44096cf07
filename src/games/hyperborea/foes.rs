//! Monsters: the nameless ones, and fear.

use super::might::{self, DEAD};
use super::verbs::Play;
use super::{MIGHT, fight};
use crate::content::same_name;
use crate::mechanics::effects::{self, Cast};
use crate::rules::text::joined;
use crate::rules::{Context, Game, Kind, Played, Rulebook, Scene, Sheet, Tone, Verb, foes};

pub const BONUS: &str = "Bonus";
pub const ATTACKS: &str = "Attacks";
pub const FLEEING: &str = "Fleeing";
/// On the Judge's memo: the last round for which fear was rolled.
const FEARED: &str = "Fear";

/// Whether one of a foe's attacks is this keyword of the book's Shorthand.
pub fn has(foe: &Sheet, keyword: &str, rules: Rulebook) -> bool {
    let found = rules.book.vocabulary().qualities(foe.fact(ATTACKS));
    found.iter().any(|quality| same_name(&quality.name, keyword))
}

pub fn abomination(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    let line = ctx.expand("[[Abominable hide]] [[Abominable shape]], [[Abominable attack]]")?;
    let (ways, effects) = effects::roll_row("Abominable ways", ctx)?;
    foes::add_foes(game, scene, 1, &line, ctx)?;
    ctx.title("Something nameless", "Nameless abominations");
    let Some(foe) = scene.sheets.last_mut() else { return Ok(()) };
    foe.set_fact("About", &ways);
    ctx.say(&format!("It attacks with {}. {ways}", foe.fact(ATTACKS)));
    let (id, name) = (foe.id.clone(), foe.name.clone());
    effects::apply(game, scene, &effects, &Cast { by: &id, name: &name, ..Cast::default() }, ctx)
}

/// Plays `{rule Fear}`: from now on, the sight of them is frightful.
pub fn make_frightful(scene: &mut Scene, ids: &[&str], ctx: &mut Context) -> Played {
    for id in ids {
        let foe = scene.sheet_mut(id)?;
        foe.set_fact(ATTACKS, &joined(vec![foe.fact(ATTACKS).to_owned(), "fear".to_owned()], ", "));
    }
    ctx.offer("Roll fear", Play::Fear.action());
    Ok(())
}

pub fn is_frightful(scene: &Scene, rules: Rulebook) -> bool {
    let frightful = |foe: &&Sheet| has(foe, "Fear", rules) && !foe.is(DEAD);
    let watching = |sheet: &&Sheet| !fight::is_down(sheet);
    scene.all(Kind::Foe).iter().any(frightful) && scene.all(Kind::Character).iter().any(watching)
}

/// Something frightful has come into sight since the round began.
pub fn is_fear_due(scene: &Scene, rules: Rulebook) -> bool {
    is_frightful(scene, rules)
        && scene.memo.scores.find(FEARED).is_none_or(|rolled| rolled.now != scene.round)
}

/// One round's fear, for one adventurer or for all who are still there to see.
pub fn fear(scene: &mut Scene, who: &str, round: i64, ctx: &mut Context) -> Played {
    if who.is_empty() {
        scene.memo.scores.set(FEARED, round);
    }
    ctx.title("Fear", "Fear");
    ctx.verdict(Tone::Good, "Nobody flees");
    let before = ctx.rules.option("pay-for-fear") == "before";
    for sheet in might::party(scene, who)? {
        if who.is_empty() && fight::is_down(sheet) {
            continue;
        }
        let (name, able) = (sheet.name.clone(), sheet.scores.get(MIGHT) > 0);
        let pays = |ctx: &mut Context, prompt: &str, otherwise| -> Played<bool> {
            Ok(able
                && ctx
                    .choose(&format!("{name} {prompt}"), &["Spend 1 Might and stand", otherwise])?
                    == 0)
        };
        let mut paid = before && pays(ctx, "faces the horror.", "Risk the roll")?;
        ctx.hand_dice_to(sheet);
        if !paid && ctx.roll("d6", "fear")? == 1 {
            paid = !before && pays(ctx, "is seized by terror.", "Flee")?;
            if !paid {
                sheet.set_condition(FLEEING, true);
                ctx.verdict(Tone::Bad, "Terror");
                ctx.say(&format!("{name} flees."));
                continue;
            }
        }
        ctx.say(&format!("{name} stands firm."));
        might::spend(sheet, MIGHT, paid.into(), ctx)?;
    }
    Ok(())
}

pub fn calm(scene: &mut Scene) {
    scene.memo.scores.remove(FEARED);
    for sheet in &mut scene.sheets {
        sheet.set_condition(FLEEING, false);
    }
}
