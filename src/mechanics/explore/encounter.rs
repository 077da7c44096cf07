//! Starting an encounter with its reaction, and remembering how it ended.

use super::Procedure;
use crate::mechanics::effects::roll_row;
use crate::rules::foes::add_foes;
use crate::rules::{Context, Fate, Game, Kind, Played, Scene, Sheet, Tone, Topic};

/// Ours, on 2d6, for a game with no table of reactions: the highest total of each.
const REACTIONS: [(i64, &str); 5] =
    [(2, "Hostile"), (5, "Unfriendly"), (8, "Unsure"), (11, "Willing to talk"), (12, "Friendly")];

pub(super) fn begin(
    game: &dyn Game,
    scene: &mut Scene,
    foes: &str,
    keyed: &str,
    ctx: &mut Context,
) -> Played {
    add_foes(game, scene, 1, foes, ctx)?;
    let reaction = match Procedure::of(ctx.rules).reaction.as_str() {
        "" => {
            let total = ctx.roll("2d6", "reaction")?;
            ctx.say("The reaction is our addition: this game has no table of them.");
            REACTIONS
                .iter()
                .find(|(most, _)| total <= *most)
                .map_or("", |(_, word)| word)
                .to_owned()
        }
        table => roll_row(table, ctx)?.0,
    };
    let (word, more) = reaction.split_once(". ").unwrap_or((reaction.trim_end_matches('.'), ""));
    if !more.is_empty() {
        ctx.say(more);
    }
    ctx.title("Encounter: their reaction", "");
    ctx.verdict(Tone::Plain, word);
    ctx.entry.rows.clear();
    ctx.entry.go = Some("table".to_owned());
    scene.expedition.set_fate(keyed, Some(Fate::Met));
    scene.expedition.fighting.extend((!keyed.is_empty()).then(|| keyed.to_owned()));
    Ok(())
}

/// `3 × Skeleton, Ogre`.
fn tally(foes: &[&Sheet]) -> String {
    let mut kinds: Vec<(&str, usize)> = Vec::new();
    for foe in foes {
        let kind = foe.name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_end();
        match kinds.iter_mut().find(|(own, _)| *own == kind) {
            Some((_, count)) => *count += 1,
            None => kinds.push((kind, 1)),
        }
    }
    let kind = |(kind, count): &(&str, usize)| {
        if *count > 1 { format!("{count} × {kind}") } else { (*kind).to_owned() }
    };
    kinds.iter().map(kind).collect::<Vec<_>>().join(", ")
}

/// The foes are still in the scene.
pub fn fight_ends(game: &dyn Game, scene: &mut Scene, ctx: &mut Context) {
    let foes = scene.all(Kind::Foe).into_iter();
    let (standing, beaten): (Vec<&Sheet>, Vec<&Sheet>) =
        foes.partition(|foe| game.standing(foe, ctx.rules).is_up());
    for (foes, fate) in [(&beaten, "beaten"), (&standing, "met")] {
        if !foes.is_empty() {
            ctx.entry.tells.push((Topic::Foes, format!("{} ({fate})", tally(foes))));
        }
    }
    let fate = if standing.is_empty() && !beaten.is_empty() { Fate::Slain } else { Fate::Met };
    for keyed in std::mem::take(&mut scene.expedition.fighting) {
        scene.expedition.set_fate(&keyed, Some(fate));
    }
}
