//! Copying a character by hand, and pasting a sheet's text.

mod round_trip;

use crate::app::testing::Phone;
use crate::engine::TEMPLATES;
use crate::rules::text::sheet_text;
use crate::rules::{Action, Sheet};
use rand::rngs::Xoshiro128PlusPlus as Random;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const BX: &str = "bx-house-rules";

fn blank(game: &str) -> Phone {
    Phone::start(Default::default(), 1, &format!("copy/{game}"))
}

fn write(phone: &mut Phone, fields: &[(&str, &str)]) {
    fields.iter().for_each(|(label, value)| phone.fill(label, value));
}

#[track_caller]
fn save(phone: &mut Phone) -> Sheet {
    phone.tap("Save the character");
    let id = phone.route().strip_prefix("sheet/");
    phone.app.sheet(id.unwrap_or_else(|| panic!("{}", phone.result()))).unwrap()
}

/// Without the timers, which belong to the table and not to the character.
fn text_of(phone: &Phone, sheet: &Sheet) -> String {
    let mut stage = phone.app.stage_of_sheet(sheet);
    stage.scene.timers.clear();
    sheet_text(&*stage.game, sheet, stage.view(&phone.app))
}

fn paste(phone: &mut Phone, text: &str) {
    phone.fill("A character's text", text);
    phone.tap("Read the text");
}

fn lines(sheet: &Sheet, list: &str) -> Vec<String> {
    sheet.list(list).iter().map(|(_, item)| item.line.clone()).collect()
}

fn rolled(game: &str, way: &str) -> (Phone, String) {
    let phone = Phone::start(Default::default(), 3, &format!("new/{game}/{way}"));
    let text = text_of(&phone, &phone.app.page_stage().scene.sheets[0]);
    (phone, text)
}

#[test]
fn a_fighter_has_the_armour_and_attacks_of_their_gear() {
    let mut phone = blank(BX);
    write(&mut phone, &[("Class", "Fighter"), ("Level", "3"), ("DEX", "13"), ("AC", "3")]);
    phone.fill("Gear", "Chain mail, Shield, Longsword, Longbow");
    let sheet = save(&mut phone);
    assert!(phone.text().contains("AC 3 [16]") && sheet.overruled.is_empty());
    let mut attacks = phone.controls();
    attacks.retain(|name| name.starts_with("Attack with"));
    assert_eq!(attacks, ["Attack with Longsword", "Attack with Longbow"]);
}

#[test]
fn a_near_miss_is_only_offered_and_another_ac_overrules_the_rules() {
    let mut phone = blank(BX);
    write(&mut phone, &[("Gear", "Sheild, dagger"), ("AC", "2")]);
    assert!(phone.text().contains("AC 2 is set by hand: The rules make it 9."));
    phone.tap("Plays as Shield?");
    phone.tap("Just gear: dagger");
    assert_eq!(phone.app.draft("list:"), "- Sheild [as Shield]\n- dagger [just gear]");
    assert!(phone.text().contains("The rules make it 8."));
    assert_eq!(save(&mut phone).overruled.get("AC"), 2);
}

#[test]
fn a_changed_ac_in_a_paste_is_set_by_hand_unless_it_only_counts_the_other_way() {
    let (mut phone, _) = rolled(BX, "Fighter");
    for (ac, set) in [("AC 7 [12]", None), ("AC 12 [7]", None), ("AC 1", Some(1))] {
        phone.go("paste");
        paste(&mut phone, &format!("Hild\nFighter 1 · B/X Advanced House Rules\n{ac}\n- Leather"));
        assert_eq!(save(&mut phone).overruled.find("AC").map(|ac| ac.now), set, "{ac}");
    }
}

#[test]
fn a_typed_maximum_outlasts_the_rules_and_a_rest() {
    let mut phone = blank("roll-under-hack");
    write(&mut phone, &[("Gear", "Leather (4 AP)"), ("AP", "3"), ("Max AP", "10")]);
    let sheet = save(&mut phone);
    assert_eq!((sheet.scores.get("AP"), sheet.scores.max("AP")), (3, 10));
    phone.tap("Rest an hour");
    assert_eq!(phone.app.sheet(&sheet.id).unwrap().scores.get("AP"), 10);
}

#[test]
fn a_hacks_formulas_fill_the_blanks_and_yield_to_what_is_typed() {
    let mut phone = Phone::new(1);
    phone.app.act(Action::new("hacks.type").with("knights").with(TEMPLATES[1].1));
    phone.go("copy/knights");
    write(&mut phone, &[("Vow", "Needle"), ("Brawn", "2"), ("Scurry", "1")]);
    assert!(phone.text().contains("Assumed: Pluck 8, Max Pluck 8, Renown 0, Max Renown 9."));
    write(&mut phone, &[("Max Pluck", "12"), ("Guard", "15")]);
    let id = save(&mut phone).id;
    phone.app.act(Action::new("edit.score").of(&id).with("Renown").with(1));
    let scores = phone.app.sheet(&id).unwrap().scores;
    assert_eq!(["Scurry", "Pluck", "Guard"].map(|name| scores.get(name)), [1, 12, 15]);
}

#[test]
fn any_text_is_read_or_refused() {
    let mut random = Random::seed_from_u64(1);
    let scraps =
        ["[", "]", "(", "“", "\n", "\n\n", "- ", ": ", ", ", "/", "é", "999999999", "-", "{"];
    for game in Phone::new(0).app.games() {
        let (mut phone, text) = rolled(game.card().id, "");
        for _ in 0..20 {
            let mut letters: Vec<String> = text.chars().map(String::from).collect();
            for _ in 0..random.random_range(1..40) {
                let place = random.random_range(0..letters.len());
                letters[place] = (*scraps.choose(&mut random).unwrap()).to_owned();
            }
            phone.go(&format!("copy/{}", game.card().id));
            paste(&mut phone, &letters.concat());

            phone.tap("Save the character");
            let is_saved = phone.route().starts_with("sheet/") && !phone.text().is_empty();
            assert_ne!(is_saved, phone.app.has_refused());
        }
    }
}

#[test]
fn gear_is_split_at_lines_bullets_and_commas_outside_brackets() {
    let mut phone = blank("city-of-the-damned");
    let gear = "Gear: Pike (d8, Bulky), lantern; 1,000 nails\n\n• Rope, frayed\n2. Axe: d6\nRing [cursed]\nBow (d6) [Stowed]";
    phone.fill("Gear", gear);
    let sheet = save(&mut phone);
    assert_eq!(
        lines(&sheet, "").join("|"),
        "Pike (d8, Bulky)|lantern|1,000 nails|Rope, frayed|Axe (d6)|Ring [cursed]|Bow (d6)"
    );
    assert_eq!(sheet.items[6].marks.get("Stowed"), 1);
}

#[test]
fn no_background_or_level_changes_a_typed_number() {
    let mut phone = blank("black-sword-hack");
    write(&mut phone, &[("STR", "12"), ("CON", "9"), ("CHA", "13"), ("HP", "4"), ("Max HP", "17")]);
    write(&mut phone, &[("Backgrounds", "Berserker"), ("Backgrounds", "Diplomat"), ("Level", "3")]);
    write(&mut phone, &[("Gifts", "Spirit alliance"), ("Gifts", "Riddle of steel")]);
    phone.tap("Remove Spirit alliance");
    let sheet = save(&mut phone);
    assert_eq!(["STR", "CON", "CHA", "HP"].map(|name| sheet.scores.get(name)), [12, 9, 13, 4]);
    assert_eq!(sheet.scores.max("HP"), 17);
    assert!(lines(&sheet, "Backgrounds")[1].starts_with("Diplomat (+1 CHA"));
    assert_eq!(lines(&sheet, "Gifts").len(), 1);
}

#[test]
fn what_is_left_blank_is_shown_as_assumed() {
    let mut phone = blank(BX);
    write(&mut phone, &[("Class", "Thief"), ("Level", "3"), ("STR", "7"), ("Max HP", "11")]);
    let page = phone.text();
    for said in ["Assumed: Alignment Neutral, XP 2400.", "Assumed: INT 10, WIS", "Assumed: HP 11."]
    {
        assert!(page.contains(said), "no {said} in {page}");
    }
    assert!(lines(&save(&mut phone), "skills").contains(&"Open locks".to_owned()));
}

#[test]
fn a_bad_number_is_named_and_a_half_typed_page_outlasts_a_reload() {
    let mut phone = blank("hyperborea");
    write(&mut phone, &[("Name", "Satampra"), ("Might", "lots"), ("Gear", "Bronze axe, ro")]);
    phone.tap("Save the character");
    assert!(phone.result().contains("Might: “lots” is not a number."));
    phone.reload();
    phone.fill("Might", "7/12");
    let sheet = save(&mut phone);
    assert_eq!((sheet.scores.get("Might"), sheet.scores.max("Might")), (7, 12));
    assert_eq!((&*sheet.name, lines(&sheet, "").join("|")), ("Satampra", "Bronze axe|ro".into()));
    phone.go("copy/hyperborea");
    assert!(phone.app.drafts().is_empty());
    phone.app.act(Action::new("app.undo"));
    assert_eq!((phone.app.draft("name"), phone.app.sheet(&sheet.id)), ("Satampra", None));
}

#[test]
fn a_character_copied_from_the_party_tab_joins_the_campaign() {
    let mut phone = Phone::new(1);
    phone.app.act(Action::new("campaign.new").with("dungeon-core"));
    phone.tap("Copy from paper");
    write(&mut phone, &[("Name", "Wren"), ("Class", "Rogue"), ("Stress", "2"), ("Mission", "Spy")]);
    let sheet = save(&mut phone);
    assert!(phone.app.current_campaign().unwrap().members.contains(&sheet.id));
    assert_eq!((sheet.scores.get("Stress"), sheet.scores.max("Stress")), (2, 6));
    assert!(!sheet.scores.has("Valor") && sheet.without_secrets().fact("Mission").is_empty());
}

#[test]
fn a_class_of_ones_own_says_which_it_follows() {
    let mut phone = blank(BX);
    write(&mut phone, &[("Class", "Something else"), ("Class, in your words", "Ranger")]);
    assert!(phone.text().contains("Assumed: Advances as Fighter"));
    phone.fill("Class, in your words", "magic user");
    let sheet = save(&mut phone);
    assert_eq!((sheet.fact("Class"), sheet.fact("Advances as")), ("Magic-User", ""));
}

#[test]
fn edits_to_a_pasted_sheet_count_and_the_rest_is_reported() {
    let (mut phone, text) = rolled("city-of-the-damned", "Sander van Okker");
    let text =
        text.replace("STR 8", "STR 5/11").replace("\nGear\n", "\nGear\n- Cat [asleep]\nLuck 3\n");
    phone.go("paste");
    paste(&mut phone, &text.replace('\n', "\r\n"));
    assert_eq!(phone.route(), "copy/city-of-the-damned");
    assert_eq!(phone.app.draft("unread"), "Cat: asleep\nLuck 3");
    let sheet = save(&mut phone);
    assert_eq!((sheet.scores.get("STR"), sheet.scores.max("STR")), (5, 11));
    assert!(lines(&sheet, "").contains(&"Cat".to_owned()) && sheet.notes.ends_with("Luck 3"));
}

#[test]
fn a_sheet_that_a_chat_has_squeezed_or_fenced_still_reads() {
    let (mut phone, text) = rolled(BX, "Elf");
    for pasted in [text.replace("\n\n", "\n"), format!("```\n{text}\n```\n")] {
        phone.go("copy/hyperborea");
        paste(&mut phone, &pasted);
        assert_eq!(phone.app.draft("unread"), "");
        let sheet = save(&mut phone);
        assert_eq!(text_of(&phone, &sheet), text);
    }
}

#[test]
fn a_players_own_notes_fill_what_they_can() {
    let mut phone = blank(BX);
    paste(
        &mut phone,
        "Borin\nClass: dwarf\nLevel 2\nStr: 16, Dex: 9\nHP 9/14\nGear: axe, rope\nHates elves",
    );
    assert_eq!(phone.app.draft("unread"), "Hates elves");
    let sheet = save(&mut phone);
    assert_eq!((&*sheet.name, sheet.fact("Class")), ("Borin", "Dwarf"));
    assert_eq!(["Level", "STR", "DEX", "HP"].map(|name| sheet.scores.get(name)), [2, 16, 9, 9]);
    assert_eq!(lines(&sheet, ""), ["axe", "rope"]);
}

#[test]
fn a_paste_that_cannot_be_read_says_why_and_loses_nothing() {
    let (mut phone, text) = rolled(BX, "Elf");
    phone.go("paste");
    phone.fill("Paste a link", &text.replace('\n', " "));
    assert!(phone.result().contains("larger box"));
    paste(&mut phone, "Borin\nSTR 9");
    assert!(phone.result().contains("does not name a game"));
    phone.go("copy/hyperborea");
    phone.fill("Name", "Satampra");
    for (pasted, why) in
        [("Hello there", "Nothing in this text"), (&"a\n".repeat(9000), "too long")]
    {
        paste(&mut phone, pasted);
        assert!(phone.result().contains(why) && phone.app.draft("name") == "Satampra");
    }
}

#[test]
fn small_print_after_a_number_is_no_fault_and_a_written_maximum_no_guess() {
    let mut phone = blank(BX);
    write(&mut phone, &[("STR", "16 (+2)"), ("HP", "14/19"), ("Gear", "short bow & 20 arrows")]);
    assert!(!phone.text().contains("Assumed: Max HP"), "{}", phone.text());
    let sheet = save(&mut phone);
    assert_eq!((sheet.scores.get("STR"), sheet.scores.max("HP")), (16, 19));
    assert_eq!(lines(&sheet, ""), ["short bow", "20 arrows"]);
}
