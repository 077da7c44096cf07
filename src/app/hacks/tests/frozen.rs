//! A hack's file and links as version 1 wrote them. These are never edited or remade.

use super::*;

const FILE: &str = include_str!("../../../save/tests/fixtures/hack-1.md");
/// One of its characters, and then the hack.
const LINKS: &str = include_str!("../../../save/tests/fixtures/hack-links-1.txt");

fn with_character() -> Phone {
    let mut phone = Phone::new(1);
    phone.go(&format!("c/{}", LINKS.lines().next().unwrap()));
    phone.tap("Keep this character");
    phone
}

#[track_caller]
fn assert_plays(phone: &mut Phone, guard: &str) {
    phone.go("sheet/ida000001");
    for part in ["Hush 1", "Wax 5/6", guard, "Slots 2/5", "Candles: Ud6 [Now Ud4]"] {
        assert!(phone.text().contains(part), "{part} in {}", phone.text());
    }
    phone.tap("Roll Creep");
    assert!(phone.result().contains("2d6 + 1 vs 9"), "{}", phone.result());
}

#[test]
fn a_first_version_character_plays_without_its_hack() {
    assert_plays(&mut with_character(), "Guard 10");
}

#[test]
fn a_first_version_file_or_link_gives_that_character_its_hack() {
    for by_file in [true, false] {
        let mut phone = with_character();
        match by_file {
            true => open_file(&mut phone, FILE),
            false => phone.go(&format!("c/{}", LINKS.lines().last().unwrap())),
        }
        phone.tap("Keep this hack");
        // She is Dusty, which her Guard follows once it is worked out afresh.
        assert_plays(&mut phone, "Guard 9");
        assert!(!phone.text().contains("not on this phone"));
    }
}
