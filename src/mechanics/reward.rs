//! What a fight has earned, kept on the referee's memo until it is claimed or dismissed.

use crate::rules::{Action, Context, Game, Item, Played, Referee, Scene, Verb, Word, refuse};

const REWARDS: &str = "Rewards";
const AMOUNT: &str = "Amount";

/// A reward that waits, and what its two buttons do.
pub struct Reward<'a> {
    pub label: &'a str,
    pub claim: Action,
    pub dismiss: Action,
}

impl Scene {
    /// Keeps a reward. Claiming it plays the game's `verb`, with the amount as its last field.
    pub fn owe(&mut self, label: &str, verb: impl Into<Action>, amount: i64) {
        let verb = verb.into().written().unwrap_or_default();
        let mut reward = Item::new(label).listed(REWARDS).of_part(&verb);
        reward.marks.set(AMOUNT, amount);
        self.memo.items.push(reward);
    }

    pub fn rewards(&self) -> Vec<Reward<'_>> {
        let mut rewards = Vec::new();
        for (_, Item { line, .. }) in self.memo.list(REWARDS) {
            let claim = Referee::Claim { reward: line.clone() }.action();
            let dismiss = Referee::Dismiss { reward: line.clone() }.action();
            rewards.push(Reward { label: line, claim, dismiss });
        }
        rewards
    }
}

fn take(scene: &mut Scene, label: &str) -> Played<Item> {
    match scene.memo.list(REWARDS).into_iter().find(|(_, reward)| reward.line == label) {
        Some((place, _)) => scene.memo.take_item(place),
        None => refuse("That reward has already been claimed or dismissed."),
    }
}

pub(super) fn claim(game: &dyn Game, scene: &mut Scene, label: &str, ctx: &mut Context) -> Played {
    let reward = take(scene, label)?;
    let verb: Action = Word::read(Some(&reward.part))?;
    game.apply(scene, &verb.with(reward.marks.get(AMOUNT)), ctx)
}

pub(super) fn dismiss(scene: &mut Scene, label: &str, ctx: &mut Context) -> Played {
    ctx.say(&format!("Dismissed: {}.", take(scene, label)?.line));
    Ok(())
}
