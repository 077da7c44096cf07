//! Fetches the parts that the app is waiting for, and then the rest.

use super::session::change;
use crate::app::{self, App, Part};
use crate::content::{NotArrived, Text};
use crate::games::{SHIPPED, Shipped};
use crate::platform;
use futures::future::{try_join_all, try_join3};
use std::cell::RefCell;

/// Has `boot.js` start the worker, which stores everything and looks for updates.
const STARTED: &str = "hackpack-started";

thread_local! {
    /// Those that are on their way, or here.
    static ASKED: RefCell<Vec<Part>> = const { RefCell::new(Vec::new()) };
}

pub fn fetch_the_rest() {
    platform::announce(STARTED);
    ask_for(Part::Rest);
}

pub fn ask_for(part: Part) {
    if ASKED.with_borrow(|asked| asked.contains(&part)) {
        return;
    }
    ASKED.with_borrow_mut(|asked| asked.push(part));
    wasm_bindgen_futures::spawn_local(async move {
        if bring(part).await.is_err() {
            ASKED.with_borrow_mut(|asked| asked.retain(|own| *own != part));
            change(&App::part_failed);
            // A new version may be the cure.
            platform::announce(STARTED);
        }
    });
}

async fn bring(part: Part) -> Result<(), NotArrived> {
    let wanted = |game: &&Shipped| part == Part::Rest || part == Part::Game(game.card.id);
    let games: Vec<&Shipped> = SHIPPED.iter().filter(wanted).collect();
    let mut texts: Vec<Text> = games.iter().flat_map(|game| game.texts()).collect();
    texts.extend(if part == Part::Rest { app::texts() } else { Vec::new() });
    let rest = async { if part == Part::Rest { app::rest().await.map(Some) } else { Ok(None) } };
    let makers = try_join_all(games.iter().map(|game| game.maker()));
    let (makers, rest, _) =
        try_join3(makers, rest, try_join_all(texts.into_iter().map(text))).await?;
    change(&|app| {
        games.iter().zip(&makers).for_each(|(game, make)| app.receive_game(make(game)));
        rest.into_iter().for_each(|rest| app.receive_rest(rest));
    });
    if rest.is_some() {
        platform::announce("hackpack-whole");
    }
    Ok(())
}

async fn text(text: Text) -> Result<(), NotArrived> {
    if !text.is_here() {
        text.keep(platform::outside::shipped_text(text.path).await.ok_or(NotArrived)?);
    }
    Ok(())
}
