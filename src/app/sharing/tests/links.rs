use super::*;
use crate::mechanics::testing::flatten;
use crate::rules::Widget;
use crate::rules::widget::Piece;
use crate::save::tests::{any_record, mutate, seeded};
use crate::save::{Parcel, Shelf, Writing, link};

/// A phone with the whole rogue, previewing a wounded copy that has no secret.
fn offered_a_changed_copy() -> Phone {
    let mut theirs = rogue();
    theirs.scores.set("HP", 2);
    theirs.items[1] = Item::new("Lantern");
    let link = link_to(&mut holding(1, &theirs), "sheet/rogue");
    let mut phone = holding(2, &rogue());
    paste(&mut phone, &link);
    phone
}

#[test]
fn a_link_is_previewed_with_its_sender_and_saved_only_when_asked() {
    let mut ana = holding(1, &rogue());
    ana.go("share/sheet/rogue");
    ana.fill("Your name", "Ana");
    ana.tap("Send link");
    let mut friend = Phone::new(2);
    paste(&mut friend, &ana.sent());
    assert_shows(&friend, &format!("{AWKWARD}\nAna's copy"));
    assert_shows(&friend, "Pike");
    assert_eq!(friend.controls(), ["Keep this character", "Back to Characters"]);
    assert_eq!(records(&friend), []);

    friend.tap("Keep this character");
    assert_eq!(friend.route(), "sheet/rogue");
    let expected = Sheet { player: "Ana".into(), ..rogue().without_secrets() };
    assert_eq!(friend.app.sheet("rogue"), Some(expected));
}

#[test]
fn a_secret_leaves_by_link_file_or_text_only_on_the_visit_when_it_is_included() {
    let mut phone = holding(1, &rogue());
    for included in [false, true, false] {
        phone.go("share/sheet/rogue");
        if included {
            phone.fill("Include secrets", "on");
        }
        for way in ["Copy as text", "Save as a file"] {
            phone.tap(way);
            assert_eq!(phone.sent().contains(SECRET), included, "{way}");
        }
        phone.tap("Copy link");
        let parcel = link::read(phone.sent().split_once("#/c/").unwrap().1).unwrap();
        assert_eq!(parcel.texts()[0].contains(SECRET), included);
    }
}

#[test]
fn a_changed_copy_lists_what_differs_and_nothing_else() {
    let phone = offered_a_changed_copy();
    let listed = "This copy\nHP | 6/6 | 2/6\nLantern | none | yes\nRope | yes | none";
    assert!(phone.text().ends_with(listed), "{}", phone.text());
    assert!(!phone.text().contains(SECRET));
    assert_eq!(phone.app.sheet("rogue"), Some(rogue()));
}

#[test]
fn an_update_keeps_the_secret_that_the_link_left_out_and_can_be_undone() {
    let mut phone = offered_a_changed_copy();
    phone.tap("Update mine");
    let sheet = phone.app.sheet("rogue").unwrap();
    assert_eq!((sheet.scores.get("HP"), &sheet.facts), (2, &rogue().facts));
    phone.tap("Undo");
    assert_eq!(phone.app.sheet("rogue"), Some(rogue()));
}

#[test]
fn keeping_both_opens_a_copy_and_keeping_mine_changes_nothing() {
    let mut phone = offered_a_changed_copy();
    phone.tap("Keep both");
    assert_shows(&phone, &format!("{AWKWARD} (copy)"));
    assert_shows(&phone, "HP 2/6");
    assert_eq!(phone.app.sheet("rogue"), Some(rogue()));

    let mut phone = offered_a_changed_copy();
    let before = records(&phone);
    phone.tap("Keep mine");
    assert_eq!(records(&phone), before);
}

#[test]
fn no_copy_is_called_newer_by_its_clock_and_long_notes_show_where_they_part() {
    let noted = |end: &str| Sheet { notes: "We went down. ".repeat(20) + end, ..rogue() };
    let mut sender = holding(1, &noted("All died."));
    sender.go("share/sheet/rogue");
    sender.fill("Include notes", "on");
    sender.tap("Copy link");
    let link = sender.sent();
    let mut phone = Phone::new(2);
    phone.app.device.now += 7200;
    phone.app.save("later", Body::Sheet(noted("Got rich.")));
    paste(&mut phone, &link);
    assert!(!phone.text().contains("newer") && !phone.text().contains("ago"));
    assert_shows(&phone, "Notes | … We went down. Got rich. | … We went down. All died.");
}

#[test]
fn my_own_link_is_already_here() {
    let mut phone = holding(1, &rogue());
    let link = link_to(&mut phone, "sheet/rogue");
    paste(&mut phone, &link);
    assert_shows(&phone, "already has all of this");
}

#[test]
fn a_link_is_found_in_a_message_or_wrapped_over_lines() {
    let link = link_to(&mut holding(1, &rogue()), "sheet/rogue");
    let (start, end) = link.split_at(72);
    let (_, payload) = link.split_once("#/c/").unwrap();
    for message in [
        format!("My rogue ({link}). See you!"),
        format!(" {start}\r\n{end}\nAna"),
        format!("> {start}\n> {end}\n> Ana"),
        format!("{link}?fbclid=IwAR0z"),
        format!("{start}%0A{end}"),
        format!("{start}%20{end}"),
        format!("{start}\u{200b}{end}"),
        format!("[{link}]({link})"),
        format!("[{start}…]({link})"),
        format!("_{}_", link.replace('_', "\\_")),
        format!("https://example.org/#%2Fc%2F{payload}"),
    ] {
        let mut phone = Phone::new(2);
        paste(&mut phone, &message);
        assert_shows(&phone, AWKWARD);
    }
}

#[test]
fn a_cut_link_or_no_link_says_what_is_wrong() {
    let link = link_to(&mut holding(1, &rogue()), "sheet/rogue");
    let cut = &link[..link.len() - 9];
    let mut phone = Phone::new(2);
    for (message, reason) in [(cut, "cut short"), ("hello", "not a Hackpack link")] {
        paste(&mut phone, message);
        assert!(phone.result().contains(reason));
    }
    phone.go(cut.split_once("#/").unwrap().1);
    assert_shows(&phone, "cut short or altered");
}

#[test]
fn what_outgrows_a_qr_code_or_a_chat_message_is_offered_another_way() {
    let numbers =
        |count: u32| (0..count).map(|n| n.wrapping_mul(2_654_435_761).to_string()).collect();
    for (count, advice) in
        [(0, "Or send the link."), (200, "on Signal"), (600, "too long for a chat")]
    {
        let mut phone = holding(1, &Sheet { notes: numbers(count), ..rogue() });
        phone.go("share/sheet/rogue");
        if count > 0 {
            phone.fill("Include notes", "on");
        }
        let widgets = phone.widgets();
        let advises = |widget: &&Widget| matches!(widget.piece(), Piece::Text(_, text) if text.contains(advice));
        assert!(flatten(&widgets).iter().any(advises), "{advice}");
        assert_eq!(super::scanning::codes(&phone).len() > 1, count > 0);

        phone.tap("Save as a file");
        let mut friend = Phone::new(2);
        open_file(&mut friend, &phone.sent());
        friend.tap("Keep this character");
        assert_eq!(friend.app.sheet("rogue").unwrap().notes, numbers(count));
    }
}

#[test]
fn a_table_travels_by_link_and_its_file_is_its_markdown() {
    let text = "## Smells (d2)\n1. Tar\n2. Rot\n".to_owned();
    let table = Writing { id: "t".into(), name: "Smells".into(), text, ..Writing::default() };
    let (mut phone, mut friend) = (Phone::new(1), Phone::new(2));
    phone.app.save("setting up", Body::Writing(table.clone()));
    paste(&mut friend, &link_to(&mut phone, "table/t"));
    assert_shows(&friend, "1 | Tar");
    friend.tap("Keep this table");
    phone.tap("Save as a file");
    assert_eq!(phone.sent(), table.text);
    assert_eq!(friend.app.writing(Shelf::Table, "t"), Some(table));
}

#[test]
fn a_mutated_format_1_record_under_my_id_replaces_nothing_without_an_update() {
    seeded(20, |random| {
        let mine = any_record(random);
        let Ok(theirs) = Record::read(&mutate(random, &mine.write())) else {
            return;
        };
        let route = format!(
            "c/{}",
            link::write(&Parcel {
                records: vec![Record { version: 1, ..theirs }],
                ..Parcel::default()
            })
            .unwrap()
        );
        let mut phone = Phone::new(1);
        phone.app.store.put(mine.clone());
        for choice in ["mine", "both"] {
            phone.go(&route);
            phone.app.screen();
            phone.app.act(crate::rules::Action::new("share.take").with(choice));
            phone.app.screen();
            assert_eq!(phone.disk.get(&mine.body.key()), Some(mine.write()));
        }
    });
}

#[test]
fn a_table_takes_along_the_tables_it_calls_and_no_others() {
    let (mut phone, mut friend) = (Phone::new(1), Phone::new(2));
    for (name, row) in [("Room", "It reeks of [[Smell]]"), ("Smell", "tar"), ("Plot", "Treason")] {
        let text = format!("## {name} (d2)\n1-2. {row}\n");
        let table = Writing { id: name.into(), name: name.into(), text, ..Writing::default() };
        phone.app.save("setting up", Body::Writing(table));
    }
    paste(&mut friend, &link_to(&mut phone, "table/Room"));
    friend.tap("Keep this table");
    assert_eq!(friend.route(), "tables/Room");
    assert_eq!(
        friend.disk.keys().iter().filter(|key| key.starts_with("table:")).collect::<Vec<_>>(),
        ["table:Room", "table:Smell"]
    );
}

#[test]
fn an_address_is_read_through_escapes_and_tracking_codes() {
    for message in [
        "https://example.org/#/dice/2d6%2B1",
        "Try (https://example.org/#/dice/2d6%2B1).",
        "[roll](https://example.org/#/dice/2d6%2B1?fbclid=Iw)",
        "<https://example.org/#%2Fdice%2F2d6%2B1>",
    ] {
        let mut phone = Phone::new(1);
        paste(&mut phone, message);
        assert_eq!(phone.route(), "dice/2d6+1", "{message}");
    }
    assert_eq!(crate::app::route_of("#%2Fc%2F1abz?fbclid=Iw"), "c/1abz");
}

#[test]
fn notes_go_only_when_ticked_and_the_page_lists_what_goes_and_stays() {
    let noted = |notes: &str| Sheet { notes: notes.into(), ..rogue() };
    let (mut referee, mut player) = (
        holding(1, &noted("A spy")),
        holding(2, &Sheet { name: "Thora".into(), ..noted("My own") }),
    );
    player.app.act(crate::rules::Action::by(&rogue(), "edit.score").with("HP").with(1));
    let link = link_to(&mut referee, "sheet/rogue");
    assert_shows(&referee, "Character: name, 1 score, 2 items, 1 detail.");
    assert_shows(&referee, "Stays here: The secret Mission; the sheet's notes.");
    referee.fill("Include notes", "on");
    assert_shows(&referee, "1 detail, the sheet's notes.");

    paste(&mut player, &link);
    player.tap("Update mine");
    assert_eq!(player.app.sheet("rogue"), Some(noted("My own")));
    let replaced = player.app.store.records("bin:");
    assert_eq!(replaced[0].sheet().unwrap().scores.get("HP"), 1);
}
