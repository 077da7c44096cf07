use super::posts::{POST, WHALERS, answered};
use super::*;
use crate::games::missing;
use crate::mechanics::testing::{control, flatten};
use crate::rules::{Context, Dice, Game, Pause};
use crate::save::tests::{mutate, seeded};
use rand::RngExt;
use rand::seq::IndexedRandom;

const SCRAPS: [&str; 20] = [
    "[[",
    "]]",
    " by ",
    "é",
    "(",
    ")",
    " d",
    "999999999",
    "-",
    "\n",
    "\n1. ",
    " of ",
    "|",
    ":",
    " vs ",
    "\n• ",
    "=",
    " · ",
    "３",
    "\n## ",
];

#[test]
fn a_mutated_hack_or_post_plays_or_is_refused_with_a_reason() {
    let texts = [&TEMPLATES.map(|(_, text)| text)[..], &[POST, WHALERS]].concat();
    let (mut played, mut refused) = (0, 0);
    seeded(60, |random| {
        let mut text = texts.choose(random).unwrap().to_string();
        for _ in 0..random.random_range(1..8) {
            let place = text.floor_char_boundary(random.random_range(0..text.len()));
            text.insert_str(place, SCRAPS.choose(random).unwrap());
            text = mutate(random, &text);
        }
        if !crate::engine::post::is_hack(&text) {
            text = answered(&text, &[]).markdown;
        }
        let hack = Rc::new(Hack::new("test", &text));
        let table = Playtest::new(hack.clone());
        let mut throw = |sides| Some(random.random_range(1..=sides));
        let mut ctx = Context::new(table.rules(), Vec::new(), Dice::Thrown(&mut throw));
        let sheet = match hack.make("", &table.scene, &mut ctx).map_err(|pause| *pause) {
            Ok(sheet) => sheet,
            Err(Pause::Refused(why)) if !why.is_empty() => return refused += 1,
            Err(_) => panic!("no reason was given for {text}"),
        };
        played += 1;
        for game in [table.game.clone(), missing("test")] {
            let page = game.sheet(&sheet, table.view()).laid_out();
            for (_, action) in flatten(&page).into_iter().filter_map(control) {
                let mut scene = table.scene.clone();
                scene.sheets.push(sheet.clone());
                let outcome = game.apply(&mut scene, action, &mut ctx).map_err(|pause| *pause);
                assert!(!matches!(outcome, Err(Pause::Refused(why)) if why.is_empty()));
            }
        }
    });
    assert!(played > 0 && refused > 0, "{played} and {refused}");
}
