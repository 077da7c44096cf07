mod backups;
mod five_phones;
mod invitations;
mod links;
mod merging;
mod older;
mod scanning;
mod table;

use crate::app::testing::Phone;
use crate::rules::{Item, Kind, Sheet};
use crate::save::tests::AWKWARD;
use crate::save::{Body, Disk, Record};

const SECRET: &str = "Poison the duke";

fn rogue() -> Sheet {
    let mut sheet =
        Sheet { id: "rogue".into(), name: AWKWARD.into(), ..Sheet::new("lost", Kind::Character) };
    sheet.scores.fill("HP", 6);
    sheet.set_fact("Mission", SECRET);
    sheet.set_secret("Mission", true);
    sheet.set_fact("Eyes", "Grey");
    sheet.items = vec![Item::new("Pike (d8)"), Item::new("Rope")];
    sheet
}

fn holding(seed: u64, sheet: &Sheet) -> Phone {
    let mut phone = Phone::new(seed);
    phone.app.save("setting up", Body::Sheet(sheet.clone()));
    phone
}

fn link_to(phone: &mut Phone, route: &str) -> String {
    phone.go(&format!("share/{route}"));
    phone.tap("Copy link");
    phone.sent()
}

fn paste(phone: &mut Phone, message: &str) {
    phone.go("paste");
    phone.fill("Paste a link", message);
}

fn open_file(phone: &mut Phone, text: &str) {
    phone.app.act(crate::rules::Action::new("share.open").with("a.json").with(text));
}

/// Every stored record, without the phone's own settings and pen.
fn records(phone: &Phone) -> Vec<(String, String)> {
    let mut texts = phone.disk.texts.borrow().clone();
    texts.retain(|(key, _)| !key.starts_with("local:"));
    for (_, text) in &mut texts {
        *text = Record::read(text).unwrap().without_pen().write();
    }
    texts.sort();
    texts
}

#[track_caller]
fn assert_shows(phone: &Phone, words: &str) {
    assert!(phone.text().contains(words), "no “{words}” in:\n{}", phone.text());
}
