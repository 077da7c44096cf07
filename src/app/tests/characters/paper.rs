//! Sheets as text, and spares.

use crate::app::testing::Phone;
use crate::dice::Expr;
use crate::mechanics::testing::flatten;
use crate::rules::text::sheet_text;
use crate::rules::widget::Piece;
use crate::rules::{Action, Sheet};

fn rolled(game: &str, way: &str, seed: u64) -> (Phone, String) {
    let mut phone = Phone::start(Default::default(), seed, &format!("new/{game}/{way}"));
    // Some ways ask for a class and a level.
    while phone.app.screen().dialog.is_some() {
        phone.app.act(Action::new("question.answer").with(1));
    }
    let stage = phone.app.page_stage();
    let text = sheet_text(&*stage.game, &stage.scene.sheets[0], stage.view(&phone.app));
    (phone, text)
}

fn spares(phone: &Phone) -> Vec<Sheet> {
    serde_json::from_str(&phone.app.store.local("spares")).unwrap()
}

#[test]
fn the_text_of_every_sheet_has_each_die_and_modifier_of_its_screen() {
    let mut compared = 0;
    for game in Phone::new(0).app.games() {
        for (seed, way) in (0..).zip([vec![String::new(); 4], game.ways()].concat()) {
            let (phone, text) = rolled(game.card().id, &way, seed);
            for widget in flatten(&phone.app.screen().page.body) {
                let note = match widget.piece() {
                    Piece::Button(button) => &button.note,
                    Piece::Stat { note, .. } => note,
                    _ => continue,
                };
                for figure in note.split([' ', ',']).filter(|word| word.parse::<Expr>().is_ok()) {
                    assert!(text.contains(figure), "no {figure} of “{note}” in {text}");
                    compared += 1;
                }
            }
        }
    }
    assert!(compared > 100);
}

#[test]
fn text_keeps_traits_spells_and_targets_but_no_chances() {
    let sorcerers = (0..30).map(|seed| rolled("hyperborea", "", seed).1);
    let text = sorcerers.into_iter().find(|text| text.contains("\nSorcery\n")).unwrap();
    for kept in ["\nTraits: ", "Easy 7+, Hard 9+, Dire 11+", "Madness 9+", " Might)"] {
        assert!(text.contains(kept), "no {kept} in {text}");
    }
    assert!(!text.contains('%'));
    assert!(rolled("bx-house-rules", "Fighter", 1).1.contains("\nModifiers: STR "));
}

#[test]
fn a_spare_rogue_has_room_for_a_mission_and_does_not_give_it_away() {
    let mut phone = Phone::start(Default::default(), 1, "spares/dungeon-core");
    phone.fill("Who", "Rogue");
    phone.tap("Roll");
    assert_eq!(phone.text().matches("Mission (secret):\n____").count(), 6);
    assert!(spares(&phone).iter().all(|rogue| !phone.text().contains(rogue.fact("Mission"))));
}

#[test]
fn spares_never_repeat_a_name_and_outlast_a_reload() {
    for game in Phone::new(0).app.games() {
        let mut phone = Phone::start(Default::default(), 1, &format!("spares/{}", game.card().id));
        phone.fill("How many", "20");
        for way in [None, game.ways().first()] {
            way.inspect(|way| phone.fill("Who", way));
            phone.tap("Roll");
            let mut names: Vec<String> = spares(&phone).into_iter().map(|one| one.name).collect();
            names.sort();
            names.dedup();
            assert_eq!(names.len(), 20, "{names:?}");
        }
        phone.tap("Keep");
        let page = phone.text();
        phone.reload();
        assert_eq!((phone.text(), spares(&phone).len()), (page, 19));
    }
}
