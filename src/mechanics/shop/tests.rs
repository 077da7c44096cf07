use super::*;
use crate::mechanics::testing::{Playtest, bare, find};

const COINS: &str = "## Coins\n- Pennies (p): 1\n- Shillings (s): 12\n";

fn buying(table: &Playtest, id: &str, name: &str) -> Action {
    let page = page(Some(table.sheet(id)), &table.game.coins()[0], table.view());
    find(&page, &format!("Buy {name}"))
}

#[test]
fn a_price_is_found_however_the_list_is_written() {
    let (table, _) = bare(COINS, &[]);
    for (bullet, line, price) in [
        ("Rope: 2", "Rope", "2"),
        ("Rope. 2s", "Rope", "2s"),
        ("Rope - 10gp", "Rope", "10gp"),
        ("Rope (10gp)", "Rope", "10gp"),
        ("Sword (d6, 1s 6p)", "Sword (d6)", "1s 6p"),
        ("Horse: d6×100", "Horse", "d6×100"),
        ("Tonic: 5 {heal d6}", "Tonic {heal d6}", "5"),
        ("Tonic {heal d6}: 5", "Tonic {heal d6}", "5"),
        ("Arrows (20)", "Arrows (20)", ""),
        ("Rope (50 ft)", "Rope (50 ft)", ""),
        ("Sword (d6)", "Sword (d6)", ""),
    ] {
        assert_eq!(priced(bullet, table.rules()), (line.to_owned(), price.to_owned()));
    }
}

#[test]
fn a_table_sells_its_rows_with_their_other_columns() {
    let grid = "| Item | Cost | Damage | Uses |\n|---|---|---|---|\n| Axe | 1s 2p | d6 | 3 |";
    let (table, _) = bare(&format!("{COINS}## Armoury\n{grid}"), &[]);
    assert_eq!(ware("axe", "", table.rules()), Some((Item::new("Axe (d6, Uses 3)"), 14)));
}

#[test]
fn a_rolled_price_is_offered_and_paid_in_the_books_coins() {
    let (mut table, id) = bare(&format!("{COINS}## Shop\n- Mule: 2d6 s"), &[]);
    table.sheet_mut(&id).scores.set("Pennies", 40);
    let buy = buying(&table, &id, "Mule");
    assert_eq!(table.prompt(&buy, "1, 2"), "It costs 3s, and you have 3s 4p.");
    table.play(&buy, "1, 2, 1");
    assert!(table.sheet(&id).items.is_empty());
    table.play(&buy, "1, 2, 0");
    assert_eq!((table.score(&id, "Pennies"), table.sheet(&id).items.len()), (4, 1));
}

#[test]
fn gold_is_changed_for_a_price_in_silver() {
    let (mut table, id) = bare("## Shop\n- Lamp - 1 gp 2 sp\n- Candle (5cp)", &[]);
    table.sheet_mut(&id).scores.set("gp", 2);
    table.play(&buying(&table, &id, "Lamp"), "");
    table.play(&buying(&table, &id, "Candle"), "");
    assert_eq!(["gp", "sp", "cp"].map(|coin| table.score(&id, coin)), [0, 7, 5]);
}

#[test]
fn starting_money_buys_the_first_choice_that_is_affordable_and_fits() {
    let (table, id) =
        bare("## Shop\n- Mail: 40\n- Hide: 5\n- Bow: 3\n- Arrows (20): 1\n- Anvil: 1", &[]);
    let (mut sheet, wants) =
        (table.sheet(&id).clone(), "Mail or Hide; Anvil; Bow with Arrows; A toad");
    let fits = |laden: &Sheet| laden.items.iter().all(|item| item.name() != "Anvil");
    assert_eq!(outfit(&mut sheet, wants, 11, "gp", &fits, table.rules()), 2);
    assert_eq!(kit::part(&sheet, GEAR).shown, "Hide, Bow, Arrows, A toad");
    assert_eq!(sheet.scores.get("gp"), 2);
}
