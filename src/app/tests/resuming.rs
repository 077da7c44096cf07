//! Questions and timers that were saved before a reload, or by an earlier version.

use super::{named, sander};
use crate::app::testing::Phone;
use crate::rules::{Action, Timer};
use crate::save::Body;

const DROPPED: &str = "so it was dropped. Nothing was changed.";

/// Sander's page, reloaded with this question waiting. `ID` stands for his id.
fn reloaded_with(saved: &str) -> Phone {
    let mut phone = sander();
    let before = named(&phone, "Sander");
    phone.app.store.set_local("real-dice", "on");
    phone.app.store.set_local("question", &saved.replace("ID", &before.id));
    phone.reload();
    assert_eq!(named(&phone, "Sander"), before, "resuming played {saved}");
    phone
}

fn prompt(phone: &Phone) -> Option<String> {
    phone.app.screen().dialog.map(|dialog| dialog.title)
}

#[track_caller]
fn assert_dropped(saved: &str) {
    let mut phone = reloaded_with(saved);
    assert_eq!(prompt(&phone), None, "{saved}");
    assert!(phone.result().contains(DROPPED), "{saved}: {}", phone.result());
    phone.reload();
    assert_eq!(phone.result(), "", "it is said once");
}

#[test]
fn a_question_saved_by_the_first_release_is_asked_again_with_its_answers() {
    let mut phone =
        reloaded_with(r#"["sheet/ID",{"verb":"edit.swap","who":"ID","args":[]},["0"]]"#);
    assert_eq!(prompt(&phone).unwrap(), "With which?");
    phone.tap("DEX");
    assert_eq!(named(&phone, "Sander").scores.get("STR"), 15);

    let mut phone =
        reloaded_with(r#"["sheet/ID",{"verb":"referee.roll","who":"","args":["2d6"]},["5"]]"#);
    assert_eq!(prompt(&phone).unwrap(), "Roll 2d6, die 2");
    phone.tap("4");
    assert!(phone.result().contains('9'), "{}", phone.result());
}

#[test]
fn a_first_release_question_that_no_longer_fits_is_dropped_and_never_played() {
    for saved in [
        // The verb has gone.
        r#"["sheet/ID",{"verb":"juggle","who":"ID","args":[]},[]]"#,
        // It now asks less, or nothing.
        r#"["sheet/ID",{"verb":"edit.swap","who":"ID","args":[]},["0","0"]]"#,
        r#"["sheet/ID",{"verb":"edit.score","who":"ID","args":["HP","1"]},[]]"#,
        r#"["sheet/ID",{"verb":"characters.delete","who":"ID","args":[]},[]]"#,
        // An answer is not among the options, or not on the die.
        r#"["sheet/ID",{"verb":"edit.swap","who":"ID","args":[]},["7"]]"#,
        r#"["sheet/ID",{"verb":"referee.roll","who":"","args":["2d6"]},["17"]]"#,
        r#"["sheet/ID",{"verb":"#,
    ] {
        assert_dropped(saved);
    }
}

#[test]
fn a_question_is_dropped_if_it_or_one_before_it_is_now_worded_otherwise() {
    let saved = r#"["sheet/ID",{"verb":"edit.swap","who":"ID","args":[]},["0"],[[0,"Swap which ability?\nSTR 8\nDEX 15\nCHA 8"],[1,"With which?\nDEX 15\nCHA 8"]]]"#;
    let phone = reloaded_with(saved);
    assert_eq!(prompt(&phone).unwrap(), "With which?");
    let id = named(&phone, "Sander").id;
    assert_eq!(phone.app.store.local("question"), saved.replace("ID", &id));

    assert_dropped(&saved.replace("With which?", "And lose which?"));
    assert_dropped(&saved.replace("STR 8", "WIL 8"));
}

#[test]
fn a_question_is_saved_with_its_wording_and_waits_for_its_own_page() {
    let mut phone = sander();
    let (sander, route) = (named(&phone, "Sander"), phone.route().to_owned());
    phone.app.act(Action::by(&sander, "edit.swap"));
    phone.tap("STR");
    assert!(phone.app.store.local("question").contains("Swap which ability?"));
    phone.go("library");
    assert_eq!((prompt(&phone), phone.result()), (None, String::new()));
    phone.go(&route);
    assert_eq!(prompt(&phone).unwrap(), "With which?");
}

#[test]
fn a_timer_whose_verb_has_gone_ends_with_a_message_and_time_passes() {
    let mut phone = sander();
    phone.app.act(Action::new("campaign.new").with(super::CITY));
    let mut campaign = phone.app.current_campaign().unwrap();
    let saved = r#"[{"name":"Hex","left":1,"span":"turn","then":{"verb":"lift-hex","who":"","args":[]}},
        {"name":"Torch","left":6,"span":"turn","then":null}]"#;
    campaign.timers = serde_json::from_str::<Vec<Timer>>(saved).unwrap();
    phone.app.save("timers", Body::Campaign(campaign));
    phone.go("table");
    phone.tap("A turn passes");
    let result = phone.result();
    assert!(result.contains("Hex: time is up. What should follow is left for you"), "{result}");
    let timers = phone.app.current_campaign().unwrap().timers;
    assert_eq!(
        timers.iter().map(|timer| (&*timer.name, timer.left)).collect::<Vec<_>>(),
        [("Torch", 5)]
    );
}
