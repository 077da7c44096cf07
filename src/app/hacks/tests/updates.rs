//! A hack changes under its characters, or arrives beside another.

use super::*;
use crate::rules::Sheet;
use crate::save::Body;

const MICE: &str = "# Mice\n\n## Game\n- Core roll: d20 + score vs 12\n- Damage: Pluck\n\n\
    ## Character\n- Name: Rind\n- Brawn: 2\n- Scurry: 1\n- Gear: Needle (d8)\n\n\
    ## Tracks\n- Pluck: 6 + Brawn\n\n## Derived\n- Guard: 10 + Scurry\n- Leap: 3 + Scurry\n\n\
    ## Rolls\n- Attack: d20 + Brawn vs their Guard\n\n## Weather (d2)\n1. Rain\n2. Sun\n\n\
    ## Foes\n\n### Cat\nPluck 20, Guard 13, Brawn 4, claws (d8)\n";

fn rind(phone: &Phone) -> Sheet {
    phone.app.store.records("sheet:")[0].sheet().unwrap().clone()
}

fn scores(phone: &Phone) -> String {
    let scores = rind(phone).scores.0.into_iter();
    scores.map(|score| format!("{} {}", score.name, score.now)).collect::<Vec<_>>().join(", ")
}

fn with_wounded_mouse() -> Phone {
    let mut phone = Phone::new(1);
    open_file(&mut phone, MICE);
    phone.tap("Keep this hack");
    phone.tap("Roll a character: Mice");
    let mut sheet = rind(&phone);
    sheet.scores.set("Pluck", 5);
    phone.app.save("a wound", Body::Sheet(sheet));
    phone
}

#[test]
fn what_changed_is_said_in_the_games_terms() {
    let mut phone = with_wounded_mouse();
    let new = MICE.replace("vs 12", "vs 14").replace("Pluck", "Grit").replace("Sun", "Fog");
    open_file(
        &mut phone,
        &(new.replace("Scurry: 1", "Scurry: d4") + "\n## Conditions\n- Wet: -1 Brawn"),
    );
    for row in [
        "Core roll | d20 + score vs 12 | d20 + score vs 14",
        "Damage track | Pluck | Grit",
        "Score: Scurry | 1 | d4",
        "Track: Grit | none | 6 + Brawn",
        "Track: Pluck | 6 + Brawn | none",
        "Condition: Wet | none | -1 Brawn",
        "Table: Weather | d2: 1 Rain · 2 Sun | d2: 1 Rain · 2 Fog",
        "Foe: Cat | Pluck 20",
    ] {
        assert!(phone.text().contains(row), "{row} in {}", phone.text());
    }
    assert!(!phone.text().contains("##") && !phone.text().contains("Roll: Attack"));
}

#[test]
fn an_update_asks_what_was_renamed_and_is_undone_in_one_step() {
    let mut phone = with_wounded_mouse();
    let before = (rind(&phone), phone.app.writings(Shelf::Hack));
    open_file(&mut phone, &MICE.replace("Brawn", "Might").replace("Pluck", "Grit"));
    phone.tap("Update mine");
    phone.tap("Yes, to Might");
    assert_eq!((rind(&phone), phone.app.writings(Shelf::Hack)), before);
    phone.tap("Yes, to Grit");
    assert_eq!(scores(&phone), "Might 2, Scurry 1, Guard 11, Leap 4, Grit 5");
    assert!(phone.result().contains("Brought 1 character up to date."), "{}", phone.result());

    let mut table = Playtest::new(phone.app.game(&before.0.game));
    let id = table.make_seeded("", 1);
    table.sheet_mut(&id).scores = rind(&phone).scores;
    assert_eq!(table.play(&table.by(&id, "hack-test").with("Might"), "10").verdict, "Passed");

    phone.tap("Undo");
    assert_eq!((rind(&phone), phone.app.writings(Shelf::Hack)), before);
}

#[test]
fn new_scores_and_tracks_arrive_and_a_score_that_has_gone_is_kept() {
    let mut phone = with_wounded_mouse();
    let new = MICE.replace("Scurry: 1", "Wits: 3").replace("- Leap: 3 + Scurry\n", "");
    let new =
        new.replace("Scurry", "Wits").replace("Tracks\n", "Tracks\n- Fame: 0 of 9\n- Oil: Ud6\n");
    open_file(&mut phone, &new);
    phone.tap("Update mine");
    phone.tap("No, leave Scurry as it is");
    assert_eq!(scores(&phone), "Brawn 2, Scurry 1, Guard 13, Pluck 5, Wits 3, Fame 0");
    assert_eq!(rind(&phone).items.last().unwrap().line, "Oil (Ud6)");
}

#[test]
fn typing_refreshes_derived_values_and_one_tap_does_the_rest() {
    let mut phone = with_wounded_mouse();
    phone.go("hacks/edit/file-mice");
    assert!(!phone.text().contains("up to date"));
    for track in ["G: 1", "Gri: 1 + Brawn", "Grit: 6 + Brawn"] {
        let text = MICE.replace("Pluck: 6 + Brawn", track).replace("Pluck", "Grit");
        phone.fill("The hack", &text.replace("10 + Scurry", "12 + Scurry"));
        assert_eq!(scores(&phone), "Brawn 2, Scurry 1, Guard 13, Leap 4, Pluck 5");
    }
    phone.tap("Bring 1 character up to date");
    phone.tap("Yes, to Grit");
    assert_eq!(scores(&phone), "Brawn 2, Scurry 1, Guard 13, Leap 4, Grit 5");
    assert!(!phone.controls().iter().any(|control| control.starts_with("Bring")));
}

#[test]
fn opening_a_sheet_after_editing_its_hack_asks_once_even_across_a_reload() {
    let mut phone = with_wounded_mouse();
    let sheet = phone.route().to_owned();
    phone.go("hacks/edit/file-mice");
    phone.fill("The hack", &MICE.replace("Pluck", "Grit"));
    phone.go(&sheet);
    phone.reload();
    phone.tap("Yes, to Grit");
    assert!(phone.text().contains("Grit 5/8"), "{}", phone.text());
    phone.tap("Undo");
    phone.go(&sheet);
    assert!(phone.app.pending.is_none() && rind(&phone).scores.has("Pluck"));
}

#[test]
fn twins_carry_their_own_ids_in_their_files() {
    let mut phone = with_wounded_mouse();
    let before = rind(&phone);
    open_file(&mut phone, &MICE.replace("Pluck", "Grit"));
    phone.tap("Keep both");
    let twins = phone.app.writings(Shelf::Hack);
    assert_eq!((twins.len(), rind(&phone)), (2, before));
    assert!(twins.iter().all(|twin| super::super::unstamped(&twin.text).1 == twin.id));
}

#[test]
fn titles_in_any_script_are_different_games_and_an_old_id_is_kept() {
    let mut phone = Phone::new(1);
    let old = super::super::paper("file------", &TINY.replace("Tiny", "Крысы")).unwrap();
    phone.app.save("a hack", Body::Writing(old));
    for title in ["Волки", "Кошки", "地下城与龙"] {
        open_file(&mut phone, &TINY.replace("Tiny", title));
        phone.tap("Keep this hack");
    }
    assert_eq!(phone.app.writings(Shelf::Hack).len(), 4);
    for title in ["Крысы", "Волки"] {
        open_file(&mut phone, &TINY.replace("Tiny", title));
        assert!(phone.text().contains("already has all of this"), "{}", phone.text());
    }
}

#[test]
fn a_books_settings_are_no_chapter_of_its_rules() {
    let mut phone = Phone::new(1);
    phone.go("rules/city-of-the-damned");
    let chapters = phone.controls();
    assert!(chapters.contains(&"Character".into()) && !chapters.contains(&"Game".into()));
    phone.fill("Search the rules", "colour blood");
    assert!(!phone.text().contains("Colour: blood"), "{}", phone.text());
}
