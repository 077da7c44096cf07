//! Running a fight in any game: foes, rounds, rests and rewards.

use crate::mechanics::reward;
use crate::mechanics::time::{add_timer, count_down, end_timers, pass};
use crate::rules::edit::typed_number;
use crate::rules::foes::add_foes;
use crate::rules::kit::count;
use crate::rules::{
    Action, Context, Deed, Game, Kind, Pause, Played, Referee, Said, Scene, Span, Standing, Tone,
};

/// The drafts that say who is marked.
pub const ATTACKERS: &str = "attackers";
pub const TARGETS: &str = "targets";
/// The draft that says the marks have had their blow.
pub const SPENT: &str = "marks-spent";

pub(super) fn apply(
    game: &dyn Game,
    scene: &mut Scene,
    who: &str,
    verb: &Referee,
    ctx: &mut Context,
) -> Played {
    match verb {
        Referee::AddFoes { number, text } => {
            // The list has done its job, and folds away.
            for draft in ["adding", "foe", "count"] {
                ctx.set_draft(draft, "");
            }
            add_foes(game, scene, *number, text, ctx)
        }
        Referee::Remove => {
            ctx.say(&format!("{} leaves the fight.", scene.sheet(who)?.name));
            scene.sheets.retain(|sheet| sheet.id != who);
            Ok(())
        }
        Referee::Pass { span } => pass(game, scene, *span, ctx),
        Referee::EndFight => end_fight(game, scene, ctx),
        Referee::Claim { reward } => reward::claim(game, scene, reward, ctx),
        Referee::Dismiss { reward } => reward::dismiss(scene, reward, ctx),
        Referee::Rivals => {
            scene.bring_rivals(!scene.has_rivals());
            ctx.say(if scene.has_rivals() {
                "The Rivals join in."
            } else {
                "The Rivals withdraw."
            });
            Ok(())
        }
        Referee::Rest { rest, label } => party_rest(game, scene, rest, label, ctx),
        Referee::Round { to } => {
            let round = typed_number(to)?.max(0);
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
        Referee::AddTimer { typed } => add_timer(scene, typed, ctx),
        Referee::Timer { place, left } => {
            let left = typed_number(left)?;
            if let Some(timer) = scene.timers.get_mut(*place) {
                timer.left = left as i32;
                ctx.say(&format!(
                    "{}: {} left.",
                    timer.name,
                    count(left.max(0), timer.span.word())
                ));
            }
            end_timers(game, scene, ctx)
        }
        Referee::Save { name } => {
            let sheet = scene.sheet_mut(who)?;
            let passed = game.save(sheet, name, ctx)?;
            ctx.title_for(sheet, &format!("{name} save"), "");
            ctx.judge(passed, "Passed", "Failed");
            Ok(())
        }
        Referee::Table { name } => {
            ctx.title(name, "");
            let (row, _) = crate::mechanics::effects::roll_row(name, ctx)?;
            ctx.say(&row);
            Ok(())
        }
        Referee::Roll { dice } => {
            let total = ctx.roll(dice, "")?;
            ctx.title(dice, "");
            ctx.verdict(Tone::Plain, &total.to_string());
            Ok(())
        }
    }
}

fn end_fight(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) -> Played {
    ctx.title("The fight ends", "");
    ctx.say(&format!("It lasted {}.", count(scene.round, "round")));
    super::explore::fight_ends(game, scene, ctx);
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

fn party_rest(
    game: &dyn Game,
    scene: &mut Scene,
    rest: &Action,
    label: &str,
    ctx: &mut Context,
) -> Played {
    for sheet in scene.clone().party() {
        if game.standing(sheet, ctx.rules) == Standing::Dead {
            continue;
        }
        ctx.hand_dice_to(sheet);
        let said = ctx.entry.lines.len();
        match game.apply(scene, &rest.clone().of(&sheet.id), ctx).map_err(|pause| *pause) {
            // One who cannot rest does not stop the others.
            Err(Pause::Refused(why)) => ctx.say(&why),
            played => played?,
        }
        // Their name heads their lines, and need not stand in each.
        for line in ctx.entry.lines.iter_mut().skip(said + 1) {
            if let Some(rest) = line.text.strip_prefix(&format!("{}: ", sheet.name)) {
                line.text = rest.to_owned();
            }
        }
        let unnamed = |line: &&mut Said| !line.text.starts_with(&sheet.name);
        if let Some(line) = ctx.entry.lines.get_mut(said).filter(unnamed) {
            line.text = format!("{}: {}", sheet.name, line.text);
        }
    }
    if let Some(Deed::Rest(count, span)) = game.deed(rest) {
        count_down(game, scene, count, span, ctx)?;
    }
    ctx.title(label, "");
    ctx.verdict(Tone::Plain, "The party rests");
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::mechanics::testing::{Playtest, find};
    use crate::rules::*;

    verbs! {
        enum Own {
            Gain { score: String, amount: Given } = "gain",
        }
    }

    /// Says what it was asked to do.
    struct Echo(Book);

    impl Game for Echo {
        fn card(&self) -> Card<'_> {
            Card { id: "", title: "", blurb: "", hero: "", group: "", accent: "", emblem: "" }
        }

        fn book(&self) -> &Book {
            &self.0
        }

        fn make(&self, _: &str, _: &Scene, _: &mut Context) -> Played<Sheet> {
            Ok(Sheet::default())
        }

        fn glance(&self, _: &Sheet, _: View) -> Glance {
            Glance::default()
        }

        fn sheet(&self, _: &Sheet, _: View) -> Panels {
            Panels::default()
        }

        fn apply(&self, _: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
            let Own::Gain { score, amount } = Own::only(action)?;
            ctx.say(&format!("{score} +{}.", &*amount));
            Ok(())
        }
    }

    #[test]
    fn a_party_rest_and_a_reward_pass_on_their_verbs_fields() {
        let mut table = Playtest::new(std::rc::Rc::new(Echo(Book::new("# Echo".into()))));
        for name in ["Ann", "Bo"] {
            table.scene.add(Sheet { name: name.into(), ..Sheet::new("", Kind::Character) });
        }
        let gain = |score: &str, amount| Own::Gain { score: score.into(), amount };
        let nap = find(&[kit::party_rest("Nap", gain("HP", Given::now(2)))], "Nap");
        assert_eq!(table.play(&nap, "").working(false), "Ann: HP +2. Bo: HP +2.");

        table.scene.owe("Spoils", gain("XP", Given::LATER), 30);
        let claim = table.scene.rewards().remove(0).claim;
        assert_eq!(table.play(&claim, "").working(false), "XP +30.");
    }
}
