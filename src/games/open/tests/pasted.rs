//! Stat blocks from one game, pasted into another.

use crate::content::reader::Reading;
use crate::engine::Hack;
use crate::games::open::{CAIRN, KNAVE, MAUSRITTER, ROLL_UNDER, TWENTY_FOUR};
use crate::mechanics::testing::Playtest;
use crate::rules::{Sheet, foes};
use std::rc::Rc;

const GOBLIN: &str = "Goblin\nAC 6 [13], HD 1-1 (3hp), Att 1 × weapon (1d6 or by weapon), \
    THAC0 19 [0], MV 60’ (20’), SV D14 W15 P16 B17 S18 (NH), ML 7 (9 with king), AL Chaotic, \
    XP 5, NA 2d4 (6d10), TT R (C)";
pub const WASP: &str =
    "Wasp\n2hp, STR 6, DEX 15, WIL 8\nAttacks: d6 sting (damages DEX instead of STR)";

fn tables() -> [Playtest; 5] {
    [CAIRN, KNAVE, MAUSRITTER, ROLL_UNDER, TWENTY_FOUR].map(|game| table(game.hack()))
}

fn table(game: Hack) -> Playtest {
    Playtest::new(Rc::new(game))
}

/// The name and preview of the only foe in a paste.
fn preview(table: &Playtest, paste: &str) -> (String, Reading<Sheet>) {
    let found = foes::find(&*table.game, paste, table.rules()).unwrap();
    assert_eq!(found.len(), 1);
    (found[0].name.clone(), found[0].sample(&*table.game, 0, table.rules()).unwrap())
}

#[test]
fn saves_numbers_and_treasure_are_notes_in_every_game() {
    for table in tables() {
        let ((name, read), game) = (preview(&table, GOBLIN), table.game.card().id);
        assert_eq!(name, "Goblin", "{game}");
        assert_eq!(preview(&table, &GOBLIN.replace('\n', ": ")).0, "Goblin", "{game}");
        assert_eq!(foes::damages(&*table.game, &read.value, table.rules()), ["d6"], "{game}");
        for note in ["SV D14 W15 P16 B17 S18 (NH)", "NA 2d4 (6d10)", "TT R (C)"] {
            assert!(read.unread.iter().any(|own| own == note), "{game}: {:?}", read.unread);
        }
    }
}

#[test]
fn a_block_keeps_its_name_in_a_game_with_none_of_its_scores() {
    assert_eq!(preview(&table(TWENTY_FOUR.hack()), WASP).0, "Wasp");
}

#[test]
fn a_list_of_attacks_is_no_attack_bonus() {
    let (_, read) = preview(&table(KNAVE.hack()), "Wasp\nHD 2\nAttacks: d6 sting");
    assert_eq!((read.value.scores.get("Attack"), read.value.items[0].name()), (2, "Sting"));
}

#[test]
fn another_games_label_may_start_a_name() {
    let table = table(CAIRN.hack());
    for name in ["Treasure golem", "Speed demon", "Level 3 thief"] {
        let (read_as, read) = preview(&table, &format!("{name}: 3 HP, Speed claw (d8)"));
        assert_eq!((&*read_as, read.value.items[0].name()), (name, "Speed claw"));
    }
}

#[test]
fn what_an_attacks_bracket_does_not_play_is_shown_as_a_note() {
    let (_, read) = preview(&table(CAIRN.hack()), "Wasp\n2hp\nAttacks: d6 sting (itches for days)");
    assert_eq!(read.value.items[0].name(), "Sting");
    assert_eq!(read.unread, ["itches for days"]);
}

#[test]
fn each_game_has_one_table_of_party_names() {
    for table in tables() {
        let sections = table.rules().book.sections.iter();
        assert!(sections.filter(|part| part.title.starts_with("Party names")).count() < 2);
    }
}
