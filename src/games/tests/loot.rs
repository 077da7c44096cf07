//! What players type onto a sheet, in each game.

use crate::games::built_in;
use crate::mechanics::testing::Playtest;
use crate::rules::reading::summary;

#[test]
fn a_potion_heals_its_own_dice_wherever_the_game_has_one() {
    let mut stocked = 0;
    for game in built_in() {
        let table = Playtest::new(game);
        let potion = table.rules().typed("potion of healing (2d4+1)", "");
        if table.rules().read(&potion).value.entry.is_some() {
            let said = summary(&*table.game, &potion, table.rules()).to_lowercase();
            assert!(said.contains("heals 2d4+1") && !said.contains("weapon"), "{said}");
            stocked += 1;
        }
    }
    assert_eq!(stocked, 8);
}

#[test]
fn a_list_is_added_as_several_items_and_a_line_with_commas_as_one() {
    let bx = built_in().into_iter().find(|game| game.card().id == "bx-house-rules");
    let mut table = Playtest::new(bx.unwrap());
    let id = table.make_seeded("Fighter", 1);
    for (typed, names) in [
        ("rope, 3 torches, odd key, bow & 20 arrows", "rope|3 torches|odd key|bow|20 arrows"),
        ("Sword, d8, two-handed", "Sword"),
        ("flint & steel", "flint & steel"),
        ("Map, torn, of the north", "Map, torn, of the north"),
    ] {
        table.sheet_mut(&id).items.clear();
        table.play(&table.by(&id, "edit.add-item").with("").with(typed), "");
        let added: Vec<&str> = table.sheet(&id).items.iter().map(|item| item.name()).collect();
        assert_eq!(added.join("|"), names);
    }
}
