//! The Dice place: rolling any dice, and their odds.

mod chart;
mod odds;
mod pad;
mod roller;
#[cfg(test)]
mod tests;

pub use odds::odds;
pub use roller::roller;

use super::verbs::{Dice, Shell};
use super::{App, Effect, Page};
use crate::dice::Repeat;
use crate::rules::widget::{button, styled};
use crate::rules::{Action, Played, Verb, Widget, refusal};

pub fn act(app: &mut App, _who: &str, verb: Dice) -> Played {
    match verb {
        Dice::Roll { name, dice } => roller::roll(app, &name, &dice)?,
        Dice::Key { draft, to } => pad::key(app, &draft, &to),
        Dice::Save { dice } => roller::save(app, &dice)?,
        Dice::Forget { key } => app.delete(&key, &app.route.clone()),
        Dice::ClearHistory => app.store.set_local(roller::HISTORY, ""),
        Dice::Compare { shown, dice } => odds::compare(app, &shown, &dice)?,
        Dice::Show { route } => app.replace(&route),
        Dice::Share { title, route } => {
            app.effects.push(Effect::Share { title, url: app.address(&route) })
        }
    }
    Ok(())
}

fn read(dice: &str) -> Played<Repeat> {
    dice.parse::<Repeat>().map_err(|mistake| refusal(mistake.why))
}

/// A page under the Roll and Odds tabs. Whichever is not open leads to the route `other`.
fn tabbed(title: &str, rolling: bool, other: &str, body: Vec<Widget>) -> Page {
    let tab = |label, open| {
        let action = if open { Shell::CloseResult.action() } else { Action::go(other) };
        button(label, action).pressed(open)
    };
    let tabs = vec![tab("Roller", rolling), tab("Odds", !rolling)];
    Page { head: styled("tabs", tabs), ..Page::new(title, body) }
}
