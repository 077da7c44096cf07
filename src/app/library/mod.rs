//! The Library place: rules, settings, credits and the bin.

mod bin;
mod credits;
mod reader;
mod search;

pub use bin::{act as act_on_bin, bin};
pub use credits::{OPEN_GAME_LICENSE, credits};
pub use reader::{rule_dialog, rules};
pub use search::search_page;

use super::verbs::Shell;
use super::{App, Page};
use crate::rules::pictures::drawing;
use crate::rules::widget::{row, section, select, stack, switch};
use crate::rules::{Action, Given, Verb};

pub fn home(app: &App) -> Page {
    let books = app.books();
    let books = books.iter().map(|game| {
        let card = game.card();
        row(card.title, "").emblem(card).tap(Action::go(&format!("rules/{}", card.id)))
    });
    let link = |title, detail, route| row(title, detail).tap(Action::go(route));
    let shelf =
        |picture, title, detail, route| link(title, detail, route).pictured(drawing(picture));
    let setting = |name: &str| Shell::Setting { name: name.into(), to: Given::LATER }.action();
    let body = vec![
        section(
            "Yours",
            "",
            vec![stack(vec![
                shelf("scroll-unfurled", "Tables", "Paste any table and roll it", "tables"),
                shelf("spell-book", "Hacks", "Turn a blog post into a game", "hacks"),
                shelf(
                    "dungeon-gate",
                    "Adventures",
                    "Paste one, and its map is drawn",
                    "adventures",
                ),
                shelf("toolbox", "Backup", "Everything in one file", "backup"),
                shelf(
                    "rope-coil",
                    "Open a link",
                    "A character, campaign, table, hack or adventure",
                    "paste",
                ),
                shelf("swap-bag", "Bin", "Whatever you have deleted", "bin"),
            ])],
        ),
        section("Rules", "", vec![stack(books.collect())]),
        section(
            "This phone",
            "",
            vec![
                app.offline_state(),
                app.real_dice_switch(),
                switch("Keep the screen awake", app.keeps_awake(), setting("awake")),
                select(
                    "Theme",
                    &["System", "Light", "Dark"],
                    &app.store.local("theme"),
                    setting("theme"),
                ),
                link("Credits and licences", "", "credits"),
            ],
        ),
    ];
    Page::new("Library", body)
}
