//! The Adventures page: the user's own, those that ship, and the ways to add another.

use super::PASTED;
use crate::app::verbs::Adventures;
use crate::app::{App, Page};
use crate::games::adventures::SHIPPED;
use crate::rules::widget::{button, field, file, fold, hint, primary, row, section, stack, wrap};
use crate::rules::{Action, Given, Input, Verb};
use crate::save::Shelf;

pub fn page(app: &App) -> Page {
    let open = |id: &str| Action::go(&format!("adventures/{id}"));
    let own = app.store.records(&Shelf::Adventure.key(""));
    let own: Vec<_> =
        own.iter().map(|one| row(one.body.name(), "").tap(open(one.body.id()))).collect();
    let shipped = SHIPPED.iter().map(|one| {
        let game = app.game(one.game);
        row(one.title(), game.card().title).emblem(game.card()).tap(open(one.id))
    });
    let add = |text| Adventures::Add { file: Given::now(""), text }.action();
    let adding = vec![
        field("Paste an adventure", app.draft(PASTED), Input::Lines, Action::draft(PASTED))
            .note("# The Old Mill\n## 1. Yard\n3 rats. A door leads to 2."),
        wrap(vec![
            primary("Add it", add(Given::now(app.draft(PASTED)))),
            file(
                "Open a file",
                Adventures::Add { file: Given::LATER, text: Given::LATER }.action(),
            ),
        ]),
        hint(
            "Markdown with a numbered heading for each place, a One Page Dungeon export, or Text Mapper's lines.",
        ),
    ];
    let dungeons = app.games().into_iter().map(|game| {
        button(game.card().title, Adventures::RollDungeon { game: game.card().id.into() }.action())
    });
    let any = !own.is_empty();
    let body = vec![
        section("Yours", "", vec![stack(own)]).when(any),
        section("Add your own", "", adding),
        section(
            "To play tonight",
            "",
            vec![stack(shipped.collect()), fold("Roll a dungeon", vec![wrap(dungeons.collect())])],
        ),
    ];
    Page::new("Adventures", body).subtitle("One Markdown file, with its map drawn for you.")
}
