//! Running a fight in any game: the `referee.` verbs for foes, rounds, rests and rewards.

use crate::mechanics::reward;
use crate::mechanics::time::{add_timer, count_down, end_timers, pass};
use crate::rules::foes::add_foes;
use crate::rules::kit::count;
use crate::rules::{
    Action, Context, Deed, Game, Kind, Pause, Played, Said, Scene, Span, Standing, Tone,
};

/// The drafts that say who is marked.
pub const ATTACKERS: &str = "attackers";
pub const TARGETS: &str = "targets";
/// The draft that says the marks have had their blow.
pub const SPENT: &str = "marks-spent";

pub(super) fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    verb: &str,
    action: &Action,
    ctx: &mut Context,
) -> Played {
    match verb {
        "add-foes" => {
            // The list has done its job, and folds away.
            for draft in ["adding", "foe", "count"] {
                ctx.set_draft(draft, "");
            }
            add_foes(game, scene, action.number(0), action.arg(1), ctx)
        }
        "remove" => {
            ctx.say(&format!("{} leaves the fight.", scene.sheet(&action.who)?.name));
            scene.sheets.retain(|sheet| sheet.id != action.who);
            Ok(())
        }
        "pass" => {
            pass(game, scene, Span::ALL.get(action.place(0)).copied().unwrap_or_default(), ctx)
        }
        "end-fight" => end_fight(game, scene, ctx),
        "claim" => reward::claim(game, scene, action.arg(0), ctx),
        "dismiss" => reward::dismiss(scene, action.arg(0), ctx),
        "rivals" => {
            scene.bring_rivals(!scene.has_rivals());
            ctx.say(if scene.has_rivals() {
                "The Rivals join in."
            } else {
                "The Rivals withdraw."
            });
            Ok(())
        }
        "rest" => rest(game, scene, action, ctx),
        "round" => {
            let round = crate::rules::edit::typed_number(action.arg(0))?.max(0);
            if round == scene.round + 1 {
                return pass(game, scene, Span::Round, ctx);
            }
            scene.round = round;
            ctx.say(&format!("Round {round}."));
            if scene.timers.iter().any(|timer| timer.span == Span::Round) {
                ctx.say("Timers are left as they were.");
            }
            Ok(())
        }
        "add-timer" => add_timer(scene, action.arg(0), ctx),
        "timer" => {
            let left = crate::rules::edit::typed_number(action.arg(1))?;
            if let Some(timer) = scene.timers.get_mut(action.place(0)) {
                timer.left = left as i32;
                ctx.say(&format!(
                    "{}: {} left.",
                    timer.name,
                    count(left.max(0), timer.span.word())
                ));
            }
            end_timers(game, scene, ctx)
        }
        "table" => {
            ctx.title(action.arg(0), "");
            let (row, _) = crate::mechanics::effects::roll_row(action.arg(0), ctx)?;
            ctx.say(&row);
            Ok(())
        }
        "roll" => {
            let total = ctx.roll(action.arg(0), "")?;
            ctx.title(action.arg(0), "");
            ctx.verdict(Tone::Plain, &total.to_string());
            Ok(())
        }
        _ => action.unknown(),
    }
}

fn end_fight(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    ctx.title("The fight ends", "");
    ctx.say(&format!("It lasted {}.", count(scene.round, "round")));
    game.fight_ends(scene, ctx)?;
    for timer in scene.timers.iter_mut().filter(|timer| timer.span == Span::Round) {
        timer.left = 0;
    }
    end_timers(game, scene, ctx)?;
    scene.sheets.retain(|sheet| sheet.kind != Kind::Foe);
    scene.round = 0;
    scene.bring_rivals(false);
    for reward in scene.rewards() {
        ctx.offer(reward.label, reward.claim);
    }
    for draft in [ATTACKERS, TARGETS, SPENT] {
        ctx.set_draft(draft, "");
    }
    Ok(())
}

/// Has each of the party take a rest, given the game's verb for it and its name.
fn rest(game: &dyn Game, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
    for sheet in scene.clone().party() {
        if game.standing(sheet, ctx.rules) == Standing::Dead {
            continue;
        }
        ctx.hand_dice_to(sheet);
        let said = ctx.entry.lines.len();
        match game.apply(scene, &Action::by(sheet, action.arg(0)), ctx).map_err(|pause| *pause) {
            // One who cannot rest does not stop the others.
            Err(Pause::Refused(why)) => ctx.say(&why),
            played => played?,
        }
        let unnamed = |line: &&mut Said| !line.text.starts_with(&sheet.name);
        if let Some(line) = ctx.entry.lines.get_mut(said).filter(unnamed) {
            line.text = format!("{}: {}", sheet.name, line.text);
        }
    }
    if let Some(Deed::Rest(count, span)) = game.deed(&Action::new(action.arg(0))) {
        count_down(game, scene, count, span, ctx)?;
    }
    ctx.title(action.arg(1), "");
    ctx.verdict(Tone::Plain, "The party rests");
    Ok(())
}
