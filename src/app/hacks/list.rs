//! The Hacks page: the user's own, and the ways to start another.

use super::{Hacks, post};
use crate::app::{App, Page, characters};
use crate::engine::TEMPLATES;
use crate::games::copyable;
use crate::rules::widget::{button, file, hint, pairs, primary, quiet, row, section, stack};
use crate::rules::{Action, Given, Verb};
use crate::save::Shelf;

pub fn page(app: &App) -> Page {
    let mut mine = Vec::new();
    for paper in app.writings(Shelf::Hack) {
        let game = app.game(&paper.id);
        let card = game.card();
        let roll = primary("Roll", characters::new(card.id, "", ""))
            .spoken(&format!("Roll a character: {}", card.title));
        let edit = Action::go(&format!("hacks/edit/{}", card.id));
        mine.push(row(card.title, "Edit or share").emblem(card).tap(edit).and(roll));
    }
    let template = |roll: &str| Hacks::Template { roll: roll.to_owned() }.action();
    let templates = TEMPLATES.iter().map(|(roll, text)| {
        let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
        button(roll, template(roll)).note(title)
    });
    let copies = copyable().into_iter().map(|game| {
        let card = game.card();
        row(card.title, "").emblem(card).tap(Hacks::Copy { game: card.id.to_owned() }.action())
    });
    let own = vec![
        row("Start from a post", "Paste your rules, and answer a few questions")
            .tap(Action::go(post::ROUTE)),
        row("Start from nothing", "").tap(template("")),
        file("Open a hack’s file", Hacks::File { name: Given::LATER, text: Given::LATER }.action()),
    ];
    let any = !mine.is_empty();
    let credits = hint("A copy keeps the game’s Credits. Leave them in when you share it.");
    let body = vec![
        section("Yours", "", vec![stack(mine)]).when(any),
        section("Your own text", "", vec![stack(own)]),
        section("From a template", "", vec![pairs(templates.collect())]),
        section("From a copy", "", vec![credits, stack(copies.collect())]),
    ];
    Page::new("Hacks", body)
        .subtitle("One Markdown file makes a whole game.")
        .menu(quiet("Guide", Action::go("hacks/guide")))
}
