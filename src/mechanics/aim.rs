//! Whom a blow or a spell is for. No marked target is passed over in silence.

use crate::rules::{Context, Played, Scene};

pub fn names(scene: &Scene, ids: &[&str]) -> Played<Vec<String>> {
    ids.iter().map(|id| Ok(scene.sheet(id)?.name.clone())).collect()
}

/// Asks which one of several is meant. `why` is a sentence that says why it must be one.
pub fn one_of<'a>(scene: &Scene, ids: &[&'a str], why: &str, ctx: &mut Context) -> Played<&'a str> {
    let place = ctx.choose_from(&format!("{why} Who is the target?"), names(scene, ids)?)?;
    Ok(ids.get(place).copied().unwrap_or_default())
}

/// Names those who were marked and whom nothing reached.
pub fn say_spared(scene: &Scene, marked: &[&str], reached: &[&str], ctx: &mut Context) -> Played {
    let mut spared = marked.to_vec();
    spared.retain(|id| !reached.contains(id));
    if !spared.is_empty() {
        ctx.say(&format!("Left alone: {}.", names(scene, &spared)?.join(", ")));
    }
    Ok(())
}
