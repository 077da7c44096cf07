use super::*;
use crate::mechanics::testing::{bare, control, flatten};
use crate::rules::widget::Piece;

#[test]
fn a_stock_runs_out_and_is_refilled() {
    let (mut table, id) = bare("", &["2 rations"]);
    let eat = table.control(&id, "Use: 2 rations");
    assert_eq!(table.play(&eat, "").working(false), "Rations: 1 left.");
    table.play(&eat, "");
    assert_eq!(table.refusal(&eat, ""), "2 rations is used up.");
    table.tap(&id, "Refill", "");
    assert_eq!(left(&table.sheet(&id).items[0], table.rules()), Some(2));
}

#[test]
fn each_of_a_bundle_has_a_whole_usage_die() {
    let (mut table, id) = bare("", &["Torches (bundle of 2, Ud4 each)"]);
    let verdicts = ["3", "2", "1"].map(|face| table.tap(&id, "Ud4: Torches", face).verdict);
    assert_eq!(verdicts, ["Ud4", "Depleted", "Depleted"]);
    assert!(table.text(&id).contains("[Used up]"));
}

#[test]
fn a_conditional_spending_is_the_only_one() {
    let (mut table, id) = bare("", &["Charm (3 uses) {save WIL; on fail: spend a use}"]);
    for (passes, remains) in [("1", 3), ("0", 2)] {
        table.tap(&id, "Use: Charm", passes);
        assert_eq!(left(&table.sheet(&id).items[0], table.rules()), Some(remains));
    }
}

#[test]
fn spending_with_no_roll_takes_from_whatever_the_item_has() {
    let (table, _) = bare("", &[]);
    for (line, said) in [
        ("Sword (d8, 3 uses)", "Sword: 1 left."),
        ("Horn (3 times a day)", "Horn: 1 left."),
        ("Oil (Ud8)", "Oil drops to Ud6. Oil drops to Ud4."),
        ("Egg", "Egg is used up."),
    ] {
        let spent = table.run("", |ctx| {
            spend(&mut Item::new(line), 2, ctx);
            Ok(())
        });
        assert_eq!(spent.unwrap().1.working(false), said);
    }
}

#[test]
fn the_first_releases_marks_keep_their_meaning() {
    let (table, _) = bare("", &[]);
    for (line, mark, value, expected) in [
        ("Vial (one use)", "Used", 1, Some(USED_UP)),
        ("Horn (once a day)", "Used", 1, None),
        ("Darts (3)", "Spent", 3, Some(USED_UP)),
        ("Darts (3)", "Spent", 2, None),
        ("Oil (Ud6)", "Usage dice", 0, Some(USED_UP)),
        ("Oil (Ud6)", "Usage die", 4, None),
        ("Axe (d6)", "Broken", 1, Some(BROKEN)),
    ] {
        let mut item = Item::new(line);
        item.marks.set(mark, value);
        assert_eq!(fault(&item, table.rules()), expected, "{line}, {mark} {value}");
    }
}

#[test]
fn a_small_count_is_dots_and_a_weapon_has_no_use() {
    let lines = ["Sword (d8, 3 uses)", "Arrows (20)", "Horn (2 times a day)", "Rope"];
    let (table, id) = bare("", &lines);
    let mut page = table.page(&id);
    annotate(table.sheet(&id), table.rules(), &mut page);
    let shown = flatten(&page).into_iter().filter_map(|widget| match widget.piece() {
        Piece::Track { now, dots, .. } => Some(format!("{now} in {dots} dots")),
        _ => control(widget).map(|(name, _)| name.to_owned()),
    });
    assert_eq!(
        shown.collect::<Vec<_>>().join("; "),
        "Sword; 3 in 3 dots; Arrows; 20 in 0 dots; Use: Arrows; Horn; 2 in 2 dots; Use: Horn; Rope"
    );
}
