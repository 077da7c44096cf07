//! What games unlike those that ship ask for: bands, pools, talents and costs.

use super::*;
use crate::rules::{Edit, Verb};

const DELVE: &str = "# Delve
## Game
- Core roll: 2d6 + score on Outcome {on fail: if has Lucky: offer Luck}
- Damage: HP
- Without: Ability loss, Rule text
- Lists: Skills, Talents
## Character
- Level: 2
- CON: [[Bonus]]
- HP: 4
- Skills: Lore
- Skills: 1 from Studies
- Talents: 1 from Knacks
## Bonus (d4)
1-3. 0
4. 2
## Outcome (2d6)
6 or less. Miss.
7+. Hit.
## Studies
Lore, Tracking, Climbing
## Knacks
- Hardy
- Tough (+1 Armour)
- Lucky (once a day)
### Hardy
- HP: +6
## Modifiers
- Skilled (by choice): total at least 7
## Actions
- Rest: takes 1 hour; spend a use of Rations; throw (Level + 1)d6kh(Level); max HP = total
- Luck (when has Lucky): spend a use of Lucky; say Hit
## Coins
- Silver (s): 1
## Shop
- Sword (d6+1): 30s
";

const PILOT: &str = "# Pilot
## Game
- Core roll: 1d6<=(Cool) on Outcome {if faces Cool: note Insight}
- Damage: none
- Without: everything
## Character
- Cool: 3
## Outcome
0. Trouble.
1. Barely.
2+. Well done.
## Modifiers
- Prepared (by choice): extra d6
";

fn delver(script: &str) -> (Playtest, String) {
    assert_eq!(problems(DELVE), [""; 0]);
    let mut table = table(DELVE);
    let id = table.make("", script);
    (table, id)
}

#[test]
fn an_ability_is_rolled_on_a_table_and_a_known_skill_is_not_drawn_again() {
    let (table, id) = delver("4, 1, 3");
    assert_eq!(table.score(&id, "CON"), 2);
    assert_eq!(items(&table, &id), ["Lore", "Tracking", "Lucky"]);
}

#[test]
fn a_drawn_talent_changes_scores_until_it_is_rerolled() {
    let (mut table, id) = delver("1, 1, 1");
    assert_eq!(table.score(&id, "HP"), 10);
    table.play(&Edit::Reroll { part: "Talents".into() }.by(table.sheet(&id)), "2");
    assert_eq!(table.score(&id, "HP"), 4);
    assert_eq!(Hack::new("test", DELVE).armour(table.sheet(&id), table.rules()), 1);
}

#[test]
fn a_switch_puts_a_floor_under_a_total() {
    let (mut table, id) = delver("1, 1, 1");
    assert_eq!(table.tap(&id, "CON", "1, 3").verdict, "Miss");
    table.tap(&id, "Skilled", "");
    let entry = table.tap(&id, "CON", "1, 3");
    assert_eq!(entry.verdict, "Hit");
    assert!(entry.working(false).contains("Skilled: at least 7."));
}

#[test]
fn a_miss_offers_a_talent_that_turns_it_once() {
    let (mut table, id) = delver("1, 1, 3");
    assert_eq!(table.tap(&id, "CON", "1, 3").offers.len(), 1);
    assert_eq!(table.tap(&id, "Luck", "").verdict, "Hit");
    assert_eq!(table.tap(&id, "CON", "1, 3").offers.len(), 0);
}

#[test]
fn a_rest_asks_when_there_is_no_ration_and_keeps_as_many_dice_as_levels() {
    let (mut table, id) = delver("1, 1, 3");
    let rest = table.control(&id, "Rest");
    assert!(table.prompt(&rest, "").starts_with("That takes a use of Rations"));
    table.sheet_mut(&id).items.push(crate::rules::Item::new("Rations (2 uses)"));
    table.play(&rest, "1, 5, 6");
    assert_eq!(table.sheet(&id).scores.max("HP"), 11);
}

#[test]
fn what_the_shop_sells_is_known_by_name() {
    let (table, _) = delver("1, 1, 3");
    assert_eq!(table.rules().book.vocabulary().entry("sword", None).unwrap().line, "Sword (d6+1)");
}

#[test]
fn an_extra_die_joins_a_pool_and_a_score_names_a_face() {
    assert_eq!(problems(PILOT), [""; 0]);
    let mut table = table(PILOT);
    let id = table.make("", "");
    table.tap(&id, "Prepared", "");
    assert_eq!(table.tap(&id, "Cool", "6, 5").verdict, "Trouble");
    table.tap(&id, "Prepared", "");
    let entry = table.tap(&id, "Cool", "3, 1");
    assert_eq!(entry.verdict, "Well done");
    assert!(entry.working(false).contains("Insight"));
}

#[test]
fn what_would_do_nothing_is_a_problem() {
    for (added, problem) in [
        ("## Modifiers\n- Bold (by choice): try harder", "This switch changes nothing."),
        ("- Charm (once a day) {if total < 7: say Hit}", "Nothing has been rolled yet"),
        ("## Actions\n- Luck: if total < 7: say Hit", "Nothing has been rolled yet"),
        ("## Tracks\n- Stress: 0 to 6", "as in “- Stress: 0 of 6”"),
        ("## Rolls\n- Shove: d20 + STR\n## Foe defaults\n- STR: 1", "The scores are Might."),
    ] {
        let found = problems(&format!(
            "# Game\n## Game\n- Damage: none\n## Character\n- Might: 3d6\n{added}"
        ));
        assert!(found.len() == 1 && found[0].contains(problem), "{added}: {found:?}");
    }
}

#[test]
fn the_recipes_problem_comes_first_and_a_sheet_tells_of_lines_left_out() {
    let broken = "# Game\n## Actions\n- Rest: fill HP\n## Character\n- STR: 9\n- HP: d8 +";
    assert!(problems(broken)[0].starts_with("Line 6"), "{:?}", problems(broken));
    let mut table = table(broken);
    let id = table.make_seeded("", 1);
    assert!(table.text(&id).contains("Some lines of this hack cannot play"));
}
