//! Inventory that runs down, in each game.

use super::{hero, table};
use crate::games::built_in;
use crate::mechanics::testing::Playtest;
use crate::mechanics::{inventory, shop};
use crate::rules::{Item, Referee, Span, Verb};

/// A table for each game that has characters, and one who carries only `line`.
fn each_holding(line: &str) -> impl Iterator<Item = (Playtest, String)> {
    built_in().into_iter().filter(|game| !game.card().hero.is_empty()).map(move |game| {
        let mut table = Playtest::new(game);
        let id = hero(&mut table);
        table.sheet_mut(&id).items = vec![table.rules().typed(line, "")];
        (table, id)
    })
}

fn left(table: &Playtest, id: &str) -> Option<i64> {
    inventory::left(&table.sheet(id).items[0], table.rules())
}

#[test]
fn one_tap_uses_a_ration_an_arrow_or_a_charge() {
    for (line, remains) in [("3 rations", 2), ("20 arrows", 19), ("Orb (5 charges)", 4)] {
        for (mut table, id) in each_holding(line) {
            // The Roll-Under Hack's own supplies have usage dice.
            if crate::mechanics::usage::die(&table.sheet(&id).items[0], table.rules()).is_none() {
                table.tap(&id, "Use: ", "");
                assert_eq!(left(&table, &id), Some(remains), "{line}, {}", table.game.card().id);
            }
        }
    }
}

#[test]
fn a_usage_die_is_rolled_in_every_game() {
    for (mut table, id) in each_holding("Chalk (Ud6)") {
        assert_eq!(table.tap(&id, "Ud6: Chalk", "2").verdict, "Ud4");
    }
}

#[test]
fn a_day_refreshes_what_is_daily_or_hourly() {
    for line in ["Horn (once a day)", "Horn (once an hour)"] {
        for (mut table, id) in each_holding(line) {
            table.tap(&id, "Use: Horn", "");
            assert_eq!(left(&table, &id), Some(0));
            table.play(&Referee::Pass { span: Span::Day }.action(), "");
            assert_eq!(left(&table, &id), Some(1), "{}", table.game.card().id);
        }
    }
}

#[test]
fn the_books_own_supplies_are_counted() {
    let bx = table("bx-house-rules");
    for (name, count) in [
        ("Rations", 7),
        ("Iron rations", 7),
        ("Torches", 6),
        ("Arrows", 20),
        ("Bolts", 30),
        ("Iron spikes", 12),
        ("Wine", 2),
    ] {
        let (item, _) = shop::ware(name, "", bx.rules()).unwrap();
        assert_eq!(inventory::left(&item, bx.rules()), Some(count), "{name}");
        assert!(!bx.game.plays(&item, bx.rules()).weapon, "{name}");
    }
    let mut north = table("hyperborea");
    let id = hero(&mut north);
    north.control(&id, "Use: Rations");
    let core = table("dungeon-core");
    assert_eq!(inventory::left(&Item::new("Tallow candles (6)"), core.rules()), Some(6));
}

#[test]
fn a_weapon_that_is_used_up_no_longer_attacks() {
    for (mut table, id) in each_holding("Sword (d8, 1 use)") {
        let attacks = |table: &Playtest| {
            let page = table.page(&id);
            let all = crate::mechanics::testing::flatten(&page);
            let names = all.into_iter().filter_map(crate::mechanics::testing::control);
            names.into_iter().any(|(name, _)| name.starts_with("Attack") && name.ends_with("Sword"))
        };
        // In Dungeon Core a weapon has no button of its own.
        assert!(attacks(&table) || table.game.card().id == "dungeon-core");
        table.play(&table.by(&id, "edit.left").with(0).with(0), "");
        assert!(!attacks(&table), "{}", table.game.card().id);
    }
}
