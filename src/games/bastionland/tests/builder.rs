use super::*;
use crate::engine::odd::builder::{ARMOUR, WEAPON};
use crate::rules::text::widgets_text;
use crate::rules::widget::Piece;
use crate::rules::{Context, Dice, odds};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

fn bench(table: &Playtest, id: &str) -> Vec<Widget> {
    table.game.tool(id, table.scene.sheets.first(), table.view())
}

fn build(table: &mut Playtest, id: &str, taps: &[&str]) -> String {
    for control in taps {
        let action = find(&bench(table, id), control);
        table.press(&action, "");
    }
    widgets_text(&bench(table, id))
}

#[test]
fn every_sample_opens_as_itself_and_all_but_the_flamer_balance_exactly() {
    let mut table = second();
    for (id, maker, list) in
        [("weapon", &WEAPON, "Weapon samples"), ("armour", &ARMOUR, "Armour samples")]
    {
        let samples: Vec<String> =
            table.rules().bullets(list).into_iter().map(str::to_owned).collect();
        for line in samples {
            assert!(build(&mut table, id, &[Item::new(&line).name()]).contains(&line), "{line}");
            let (good, bad) = maker.read(&line, table.rules()).balance();
            assert_eq!(bad - good, usize::from(line.starts_with("Flamer")), "{line}");
        }
    }
    assert_eq!(
        WEAPON.read("Storm bolter (d8, 2x Bonus damage, Bulky, Exotic)", table.rules()).balance(),
        (3, 3)
    );
    assert_eq!(
        ARMOUR
            .read("Terminator armour (Armour 3, Unique, Perk: strength)", table.rules())
            .balance(),
        (4, 4)
    );
}

#[test]
fn an_unbalanced_build_is_explained_and_still_works() {
    let mut table = second();
    let id = seat(&mut table, "4 HP");
    let shown = build(&mut table, "weapon", &["+ Die increase", "+ Blast", "− Bulky"]);
    assert!(
        shown.contains("Weapon (d8, Blast, Bulky)\nClass B, Good 2, Bad 1\nUnbalanced"),
        "{shown}"
    );
    assert!(shown.contains("add 1 bad keyword."));
    assert!(build(&mut table, "weapon", &["Give it", "+ Blast"]).contains("Balanced."));
    assert_eq!(table.tap(&id, "Attack with Weapon", "8, 0").verdict, "8 damage");
    build(&mut table, "weapon", &["Storm bolter", "Give it"]);
    assert_eq!(table.tap(&id, "Attack with Storm bolter", "1, 7, 3").verdict, "7 damage");
}

#[test]
fn class_c_armour_needs_a_condition() {
    let mut table = second();
    assert!(build(&mut table, "armour", &[]).contains("needs a condition"));
    assert!(build(&mut table, "armour", &["Flak armour"]).contains("Balanced."));
}

#[test]
fn an_option_demands_an_exact_balance() {
    let mut table = second();
    assert!(build(&mut table, "weapon", &["Flamer"]).contains("Legal"));
    table.option("exact-balance", "on");
    assert!(build(&mut table, "weapon", &[]).contains("add 1 good keyword."));
}

#[test]
fn the_chart_shows_mean_damage_against_each_armour() {
    let mut table = second();
    for (dice, ways, of) in [([6, 6], 161, 36), ([8, 8], 93, 16)] {
        let dice = crate::engine::odd::strike::highest_of(&dice);
        let rolls = odds(table.rules(), &|ctx| ctx.roll(&dice, "")).unwrap();
        let sum: u64 =
            rolls.iter().map(|(face, chance)| *face as u64 * chance.ways * (576 / chance.of)).sum();
        assert_eq!(sum * of, ways * 576);
    }
    build(&mut table, "weapon", &["Lasgun"]);
    let page = bench(&table, "weapon");
    let means =
        crate::mechanics::testing::flatten(&page).into_iter().find_map(|widget| {
            match widget.piece() {
                Piece::Bars(bars) => {
                    Some(bars.iter().map(|bar| bar.value.as_str()).collect::<Vec<_>>())
                }
                _ => None,
            }
        });
    assert_eq!(means.unwrap(), ["4.5", "3.5", "2.5", "1.6"]);
}

#[test]
fn a_rolled_item_is_balanced_and_has_a_perk_and_a_quirk() {
    let table = second();
    let mut random = Xoshiro128PlusPlus::seed_from_u64(7);
    for (id, maker) in [("weapon", &WEAPON), ("armour", &ARMOUR)].repeat(60) {
        let mut throw = |sides| Some(random.random_range(1..=sides));
        let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut throw));
        table
            .game
            .apply(&mut table.scene.clone(), &Action::new("roll-build").with(id), &mut ctx)
            .unwrap();
        let line = ctx.entry.working(false);
        let (good, bad) = maker.read(line.trim_end_matches('.'), table.rules()).balance();
        assert!(good == bad && line.contains("Perk: ") && line.contains("Quirk: "), "{line}");
    }
}

#[test]
fn a_keyword_stacks_and_comes_off_in_one_tap() {
    let mut table = second();
    let taps = ["− Rarity increase", "Rarity increase ×2", "Rarity increase ×3"];
    assert!(build(&mut table, "weapon", &taps).contains("Weapon (d6, Legendary)"));
    assert!(build(&mut table, "weapon", &["− Rarity increase ×3"]).contains("Weapon (d6)"));
}
