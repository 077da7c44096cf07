//! What must hold for every game that ships.

mod effects;
mod loot;
pub(super) mod meanings;
mod panels;
pub(super) mod player;
mod saved_verbs;
mod spending;
mod standing;
mod stat_blocks;
mod time;
mod typed_gear;

use super::built_in;
use crate::dice::Expr;
use crate::mechanics::testing::Playtest;

/// A table for the built-in game or the hack template with this id or title.
fn table(name: &str) -> Playtest {
    let template = crate::engine::TEMPLATES.iter().find(|(title, _)| *title == name);
    let game = built_in().into_iter().find(|game| game.card().id == name);
    Playtest::new(game.unwrap_or_else(|| super::from_markdown("hack", template.unwrap().1)))
}

/// Seats a character called Ann, or Bo if Ann is already there.
fn hero(table: &mut Playtest) -> String {
    let name = if table.scene.party().is_empty() { "Ann" } else { "Bo" };
    let id = table.make_seeded("", 1);
    name.clone_into(&mut table.sheet_mut(&id).name);
    id
}

#[test]
fn every_book_reads_without_problems_and_gives_credit() {
    for game in built_in() {
        let (id, book) = (game.card().id, game.book().document());
        assert_eq!(book.problems, [], "{id}");
        assert!(book.section("Credits").is_some(), "{id}");
        let options = crate::rules::Rulebook::of(book);
        assert_eq!(options.options().len(), options.bullets("Options").len(), "{id}");
    }
}

#[test]
fn every_roll_of_every_table_lands_on_exactly_one_row() {
    for game in built_in() {
        for table in &game.book().document().tables {
            let dice: Expr = table.dice.parse().unwrap();
            for (total, _) in dice.odds().unwrap().small().unwrap().0 {
                let covers =
                    |row: &&crate::content::Row| (row.from.into()..=row.to.into()).contains(&total);
                let rows = table.rows.iter().filter(covers).count();
                assert_eq!(rows, 1, "{}: {} on {total}", game.card().id, table.name);
            }
        }
    }
}

#[test]
fn one_tap_makes_a_named_character_in_every_game() {
    for game in built_in().into_iter().filter(|game| !game.card().hero.is_empty()) {
        for seed in 0..30 {
            let mut table = Playtest::new(game.clone());
            let id = table.make_seeded("", seed);
            let text = table.text(&id);
            assert_eq!(table.sheet(&id).game, game.card().id);
            assert!(!table.sheet(&id).name.is_empty() && !text.contains("[["), "{text}");
        }
    }
}
