//! The Dice place: rolling any dice, and their odds.

mod chart;
mod odds;
mod pad;
mod roller;
#[cfg(test)]
mod tests;

pub use odds::odds;
pub use roller::roller;

use super::{App, Effect, Page, Place};
use crate::dice::Repeat;
use crate::rules::widget::{button, styled};
use crate::rules::{Action, Played, Widget, refusal};

/// The `dice.` verbs.
pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    let (first, second) = (action.arg(0), action.arg(1));
    match verb {
        "roll" => roller::roll(app, first, second)?,
        "key" => pad::key(app, action),
        "save" => roller::save(app, first)?,
        "forget" => app.delete(first, &app.route.clone()),
        "clear" => app.store.set_local(roller::HISTORY, ""),
        "compare" => odds::compare(app, first, second)?,
        "show" => app.replace(first),
        "share" => {
            app.effects.push(Effect::Share { title: first.to_owned(), url: app.address(second) })
        }
        _ => action.unknown()?,
    }
    Ok(())
}

fn read(dice: &str) -> Played<Repeat> {
    dice.parse::<Repeat>().map_err(|mistake| refusal(mistake.why))
}

/// A page under the Roll and Odds tabs. Whichever is not open leads to the route `other`.
fn tabbed(title: &str, rolling: bool, other: &str, body: Vec<Widget>) -> Page {
    let tab = |label, open| {
        let action = if open { Action::new("app.close-result") } else { Action::go(other) };
        button(label, action).pressed(open)
    };
    let tabs = vec![tab("Roller", rolling), tab("Odds", !rolling)];
    Page { head: styled("tabs", tabs), ..Page::new(title, body).at(Place::Dice) }
}
