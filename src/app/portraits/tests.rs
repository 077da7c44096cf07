use super::*;
use crate::app::testing::Phone;
use crate::games;
use crate::mechanics::testing::flatten;
use crate::rules::Action;
use crate::rules::widget::Art;
use crate::save::{Disk, Parcel, Record, Writing, link};

const PHOTO: &str = "/9j/4AAQSkZJRg+first=";

/// A phone showing a new cleric's portraits, and the cleric's id.
fn choosing() -> (Phone, String) {
    let mut phone = Phone::new(1);
    phone.go("new/bx-house-rules/Cleric");
    let id = phone.route().trim_start_matches("sheet/").to_owned();
    phone.go(&format!("portrait/{id}"));
    (phone, id)
}

fn portraits(phone: &Phone) -> Vec<Art> {
    let art = |widget: &Widget| match widget.piece() {
        Piece::Art(art) if !art.whose.is_empty() => Some(art.clone()),
        _ => None,
    };
    let of = |widget: &Widget| match widget.piece() {
        Piece::Row(row) => art(&row.art),
        _ => art(widget),
    };
    flatten(&phone.widgets()).into_iter().filter_map(of).collect()
}

fn in_roster(phone: &mut Phone) -> (&'static str, String) {
    phone.go("characters");
    let art = portraits(phone).remove(0);
    (art.name, art.photo)
}

fn send(from: &mut Phone, id: &str, to: &mut Phone, taking: &str) {
    from.go(&format!("share/sheet/{id}"));
    from.tap("Copy link");
    to.go("paste");
    to.fill("Paste a link", &from.sent());
    to.tap(taking);
}

fn restore(from: &mut Phone, to: &mut Phone, taking: &str) {
    from.go("backup");
    from.tap("Save a backup");
    to.app.act(Action::new("share.open").with("a.json").with(from.sent()));
    to.tap(taking);
}

#[test]
fn every_games_characters_and_foes_have_pictures_of_their_own() {
    let anyone = pictures::suiting(&Sheet::default());
    let mut unmatched = Vec::new();
    for game in games::built_in().iter().filter(|game| !game.card().hero.is_empty()) {
        let mut phone = Phone::new(1);
        for _ in 0..20 {
            phone.go(&format!("new/{}", game.card().id));
        }
        let sheets = phone.app.store.records("sheet:");
        let sheets = sheets.iter().filter_map(|record| record.sheet());
        let suited = sheets.filter(|sheet| pictures::suiting(sheet) != anyone).count();
        assert!(suited >= 18, "{}: {suited} of 20", game.card().id);
        for foe in game.book().document().children("Foes") {
            let sheet = Sheet { name: foe.title.clone(), ..Sheet::new("", Kind::Foe) };
            unmatched.extend((pictures::of_sheet(&sheet) == "evil-minion").then_some(sheet.name));
        }
    }
    assert!(unmatched.is_empty(), "{unmatched:?}");
}

#[test]
fn a_reroll_gives_another_that_suits_and_a_pick_travels_in_a_link() {
    let (mut phone, id) = choosing();
    let suiting = pictures::suiting(&phone.app.sheet(&id).unwrap());
    for _ in 0..10 {
        let before = portraits(&phone)[0].name;
        phone.tap("Reroll");
        let after = portraits(&phone)[0].name;
        assert!(after != before && suiting.contains(&after), "{before} to {after}");
    }
    let mut friend = Phone::new(2);
    send(&mut phone, &id, &mut friend, "Keep this");
    phone.go(&format!("portrait/{id}"));
    phone.tap("Owl");
    send(&mut phone, &id, &mut friend, "Merge");
    assert_eq!(in_roster(&mut friend).0, "owl");
    phone.app.act(Portraits::Pick { name: "../owl".into() }.action().of(&id));
    assert!(phone.result().contains("no picture called"));
}

#[test]
fn a_photo_stays_out_of_links_outlasts_a_merge_and_goes_in_a_backup() {
    let (mut phone, id) = choosing();
    phone.fill("Use a photo", PHOTO);
    let mut friend = Phone::new(2);
    send(&mut phone, &id, &mut friend, "Keep this");
    assert!(friend.disk.texts.borrow().iter().all(|(_, text)| !text.contains(PHOTO)));
    phone.go(&format!("share/photo/{id}"));
    assert!(phone.text().starts_with("Not here"));

    friend.go(&format!("edit/{id}"));
    friend.fill("Name", "Renamed");
    send(&mut friend, &id, &mut phone, "Merge");
    assert_eq!(in_roster(&mut phone).1, PHOTO);

    let mut new = Phone::new(3);
    restore(&mut phone, &mut new, "Restore");
    assert_eq!(in_roster(&mut new).1, PHOTO);
}

#[test]
fn two_photos_taken_apart_are_asked_about_when_backups_merge() {
    let ((mut phone, id), mut other) = (choosing(), Phone::new(2));
    phone.fill("Use a photo", PHOTO);
    restore(&mut phone, &mut other, "Restore");
    for (phone, photo) in [(&mut phone, "/9j/mine"), (&mut other, "/9j/theirs")] {
        phone.go(&format!("portrait/{id}"));
        phone.fill("Use a photo", photo);
    }
    restore(&mut other, &mut phone, "Merge");
    phone.go(&format!("sheet/{id}"));
    assert!(phone.text().contains("On another phone") && !phone.text().contains("/9j/"));
    let keeps: Vec<String> =
        phone.controls().into_iter().filter(|name| name.starts_with("Keep ")).collect();
    assert_eq!(keeps.len(), 2, "{keeps:?}");
    phone.tap(&keeps[0]);
    assert!(["/9j/mine", "/9j/theirs"].contains(&in_roster(&mut phone).1.as_str()));
}

#[test]
fn a_copy_that_is_kept_beside_a_character_has_their_photo() {
    let ((mut phone, id), mut friend) = (choosing(), Phone::new(2));
    phone.fill("Use a photo", PHOTO);
    send(&mut phone, &id, &mut friend, "Keep this");
    friend.go(&format!("edit/{id}"));
    friend.fill("Name", "Renamed");
    send(&mut friend, &id, &mut phone, "Keep both");
    phone.go("characters");
    let photos: Vec<String> = portraits(&phone).into_iter().map(|art| art.photo).collect();
    assert_eq!(photos, [PHOTO, PHOTO]);
}

#[test]
fn a_link_cannot_bring_a_photo() {
    let (mut phone, id) = choosing();
    let photo = Writing { id, shelf: Shelf::Photo, text: PHOTO.into(), ..Writing::default() };
    let records = vec![Record::new(Body::Writing(photo), 0)];
    phone.go(&format!("c/{}", link::write(&Parcel { records, ..Parcel::default() }).unwrap()));
    assert!(phone.text().contains("nothing in it"));
}

#[test]
fn what_is_no_small_jpeg_is_refused_and_if_stored_is_not_shown() {
    let long = ["/9j/", &"A".repeat(20_000)].concat();
    for text in ["unreadable", "https://example.org/a.jpg", "/9j/\"><script>", &long] {
        let (mut phone, id) = choosing();
        phone.fill("Use a photo", text);
        assert!(phone.result().contains("not a picture"));
        let photo = Writing { id, shelf: Shelf::Photo, text: text.into(), ..Writing::default() };
        phone.app.save("forging", Body::Writing(photo));
        assert_eq!(in_roster(&mut phone).1, "");
    }
}

#[test]
fn a_photo_that_does_not_fit_is_refused() {
    let (mut phone, _) = choosing();
    phone.disk.room.set(Some(0));
    phone.fill("Use a photo", PHOTO);
    assert!(phone.result().contains("no room") && portraits(&phone)[0].photo.is_empty());
}

#[test]
fn picking_a_picture_bins_the_photo_and_undo_brings_it_back() {
    let (mut phone, _) = choosing();
    phone.fill("Use a photo", PHOTO);
    phone.tap("Owl");
    assert_eq!(
        (portraits(&phone)[0].photo.as_str(), phone.result().as_str()),
        ("", "The photo is in the bin.")
    );
    phone.tap("Undo");
    assert_eq!(portraits(&phone)[0].photo, PHOTO);
}

#[test]
fn a_deleted_sheets_photo_lasts_until_the_bin_is_emptied() {
    let (mut phone, id) = choosing();
    phone.fill("Use a photo", PHOTO);
    let delete = |phone: &mut Phone| {
        phone.go(&format!("edit/{id}"));
        phone.tap("Delete");
        phone.go("bin");
    };
    delete(&mut phone);
    phone.tap("Restore");
    assert_eq!(in_roster(&mut phone).1, PHOTO);
    delete(&mut phone);
    phone.tap("Empty the bin");
    phone.tap("Throw away");
    assert_eq!(phone.disk.get(&Shelf::Photo.key(&id)), None);
}

#[test]
fn the_log_marks_a_line_with_whoever_it_begins_with() {
    let (mut phone, id) = choosing();
    phone.go(&format!("sheet/{id}"));
    phone.tap("Start a");
    let sheet = phone.app.sheet(&id).unwrap();
    phone.go("table/log");
    let before = portraits(&phone).len();
    phone.app.log(&sheet.campaign, &format!("{}x is someone else", sheet.name), "");
    phone.app.log(&sheet.campaign, &format!("{}: STR test", sheet.name), "");
    assert_eq!((portraits(&phone).len(), &portraits(&phone)[0].whose), (before + 1, &id));
}

#[test]
fn a_dwarf_is_never_rerolled_into_another_age() {
    let mut dwarf = Sheet::new("bx-house-rules", Kind::Character);
    dwarf.set_fact("Class", "Dwarf");
    assert_eq!(others(&dwarf), ["barbute", "light-helm", "eyepatch", "bandana", "hood", "cowled"]);
    dwarf.portrait = "hood".into();
    assert!(others(&dwarf).contains(&"dwarf-face"));
}
