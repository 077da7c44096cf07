//! What the book's lines mean, held to `meanings.tsv`. Its lines are as the first release wrote
//! them on sheets, so it also proves that saved adventurers keep their meaning.

use super::*;
use crate::rules::{Context, Dice, Sheet};

fn item(line: &str) -> String {
    let (mut table, id) = table();
    table.sheet_mut(&id).items = vec![Item::new(line)];
    if !fight::is_weapon(&Item::new(line), table.rules()) {
        return "gear".to_owned();
    }
    table.tap(&id, "Attack with", "5, 5").verdict
}

fn ways(foe: &Sheet, table: &Playtest) -> String {
    let ways = ["fear", "huge", "carries off"]
        .into_iter()
        .filter(|way| foes::has(foe, way, table.rules()));
    format!("[{}]", ways.collect::<Vec<_>>().join(", "))
}

/// With a 2 on every die.
fn foe(line: &str) -> String {
    let ((table, _), mut twos) = (table(), |_| Some(2));
    let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut twos));
    let (mut scene, add) =
        (table.scene.clone(), Action::new("referee.add-foes").with(1).with(line));
    play(&*table.game, &mut scene, &add, &mut ctx).unwrap();
    let foe = scene.sheets.last().unwrap();
    let [might, bonus] = ["Might", foes::BONUS].map(|name| foe.scores.get(name));
    format!("Might {might}, {bonus:+} {}", ways(foe, &table))
}

/// The fact as it stands on a saved monster.
fn attacks(fact: &str) -> String {
    let mut foe = Sheet::default();
    foe.set_fact(foes::ATTACKS, fact);
    ways(&foe, &table().0)
}

#[test]
fn every_line_of_the_book_keeps_its_meaning() {
    let mut changed = Vec::new();
    for row in include_str!("meanings.tsv").lines() {
        let [kind, line, recorded] = row.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("not three cells: {row}");
        };
        let meaning = match kind {
            "item" => item(line),
            "foe" => foe(line),
            _ => attacks(line),
        };
        if meaning != recorded {
            changed.push(format!("{kind}\t{line}\t{meaning}"));
        }
    }
    assert!(changed.is_empty(), "these now mean:\n{}\n", changed.join("\n"));
}
