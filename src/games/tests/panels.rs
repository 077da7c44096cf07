//! Every game and template lays a character out alike.

use super::{built_in, table};
use crate::engine::TEMPLATES;
use crate::mechanics::testing::flatten;
use crate::rules::widget::Piece;
use crate::rules::{Layout, Widget};

fn class(widget: &Widget) -> &str {
    match widget.piece() {
        Piece::Group(Layout::Styled(class), _) => class,
        _ => "",
    }
}

#[test]
fn health_scores_and_attacks_open_every_sheet_and_gear_is_on_cards() {
    let games = built_in();
    let games = games.iter().map(|game| game.card()).filter(|card| !card.hero.is_empty());
    for name in games.map(|card| card.id).chain(TEMPLATES.iter().map(|(title, _)| *title)) {
        for seed in 0..10 {
            let mut table = table(name);
            let id = table.make_seeded("", seed);
            let page = table.game.sheet(table.sheet(&id), table.view()).laid_out();
            let opening: Vec<&str> = page[2..5].iter().map(class).collect();
            // A template may have no fights.
            let attacks =
                if table.game.card().id == "hack" && page[4].is_nothing() { "" } else { "attacks" };
            assert_eq!(opening, ["health", "scores", attacks], "{name}");
            let rest = flatten(&page[5..]);
            assert!(rest.into_iter().any(|widget| class(widget) == "cards"), "{name}");
        }
    }
}
