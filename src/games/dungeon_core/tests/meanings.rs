//! What the book's skills and challenges mean, held to `meanings.tsv`. Its lines are as the first
//! release wrote them, so it also proves that saved characters keep their meaning.

use super::super::{DungeonCore, skills};
use crate::mechanics::play;
use crate::mechanics::testing::Playtest;
use crate::rules::{Action, Context, Dice, Item, Sheet};
use std::rc::Rc;

fn skill_list(sheet: &Sheet, table: &Playtest) -> String {
    let told = |skill: &skills::Skill| {
        let fighting = if skill.is_for_fighting(table.rules()) { " (combat)" } else { "" };
        format!("{}{}{fighting}", skill.label(), skill.die)
    };
    skills::all(sheet).iter().map(told).collect::<Vec<_>>().join(", ")
}

/// With a 2 on every die.
fn foe(line: &str, table: &Playtest) -> String {
    let mut twos = |_| Some(2);
    let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut twos));
    let (mut scene, add) =
        (table.scene.clone(), Action::new("referee.add-foes").with(1).with(line));
    play(&*table.game, &mut scene, &add, &mut ctx).unwrap();
    let foe = scene.sheets.last().unwrap();
    let scores = ["Stress", "Rank", "Valor"].map(|name| foe.scores.max(name));
    let (die, nature) = (foe.fact("Damage die"), foe.fact("Nature"));
    format!("{}; {scores:?} {die} {nature}", skill_list(foe, table)).trim().to_owned()
}

#[test]
fn every_line_of_the_book_keeps_its_meaning() {
    let (table, mut changed) = (Playtest::new(Rc::new(DungeonCore::new())), Vec::new());
    for row in include_str!("meanings.tsv").lines() {
        let [kind, line, recorded] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("not three cells: {row}");
        };
        let skilled = Sheet { items: vec![Item::new(line).listed("Skills")], ..Sheet::default() };
        let meaning = if kind == "foe" { foe(line, &table) } else { skill_list(&skilled, &table) };
        if meaning != recorded {
            changed.push(format!("{kind}\t{line}\t{meaning}"));
        }
    }
    assert!(changed.is_empty(), "these now mean:\n{}\n", changed.join("\n"));
}
