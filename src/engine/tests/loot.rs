//! Typed items and numbers set by hand, in a hack with rules of its own.

use super::*;
use crate::engine::Absent;

const MICE: &str = "# Mice
## Game
- Core roll: d20 + score vs 12
- Damage: Pluck
- Slots: 5 + Brawn
## Character
- Brawn: 2
- Gear: Needle (d8, ignores 1 Armour); Lid (Armour 2 against melee); Crumb (tiny)
## Tracks
- Pluck: 6 + Brawn
## Derived
- Guard: 10 + Brawn
## Rolls
- Attack: d20 + Brawn vs their Guard
";

fn mouse(line: &str) -> (Playtest, String) {
    let mut table = table(MICE);
    let id = table.make("", "");
    table.play(&table.by(&id, "edit.add-item").with("").with(line), "");
    (table, id)
}

#[test]
fn a_potion_heals_the_hacks_own_track_with_or_without_the_hack() {
    for has_hack in [true, false] {
        let (mut table, id) = mouse("Potion of healing");
        if !has_hack {
            table.game = std::rc::Rc::new(Absent::carried_by(table.sheet(&id)));
        }
        table.sheet_mut(&id).scores.set("Pluck", 1);
        table.tap(&id, "Use: Potion", "0, 4");
        assert_eq!(table.score(&id, "Pluck"), 5);
        table.control(&id, "Refill: Potion");
    }
}

#[test]
fn an_effect_saves_by_the_core_roll_and_hurts_the_hacks_own_track() {
    let (mut table, id) = mouse("Trap {save Brawn; on fail: deal 3}");
    table.tap(&id, "Use: Trap", "10");
    table.tap(&id, "Use: Trap", "9, 1");
    assert_eq!(table.score(&id, "Pluck"), 5);
}

#[test]
fn a_blow_meets_conditional_armour_and_a_guard_set_by_hand() {
    let (mut table, id) = mouse("Thread");
    let other = table.make("", "");
    table.tap(&other, "Guard", "15");
    assert_eq!(table.fight(&[&id], &[&other], "Needle", "12").verdict, "Miss");
    assert_eq!(table.fight(&[&id], &[&other], "Needle", "13, 5").verdict, "4 damage");
    table.tap(&other, "Guard", "1");
    assert_eq!(table.score(&other, "Guard"), 12);
}

#[test]
fn slots_and_a_tracks_maximum_can_be_set_by_hand_and_released() {
    let (mut table, id) = mouse("Spoon (3 slots)");
    assert!(table.text(&id).contains("5/7"));
    table.tap(&id, "Slots", "4");
    assert!(table.text(&id).contains("Carrying more"));
    table.play(&table.by(&id, "edit.overrule").with("Max Pluck").with(12), "");
    assert_eq!(table.sheet(&id).scores.max("Pluck"), 12);
    table.tap(&id, "Max Pluck", "1");
    assert_eq!(table.sheet(&id).scores.max("Pluck"), 8);
}
