//! The app's screens, tapped through without a browser.

mod characters;
mod keeping;
mod parts;
mod random_play;
mod referee;
mod resuming;
mod undo;

use super::testing::Phone;
use crate::rules::Sheet;

const CITY: &str = "city-of-the-damned";

/// A phone showing Sander: STR 8, DEX 15, CHA 8, 6 HP, chainmail, a d6 sword and a lantern.
fn sander() -> Phone {
    let mut phone = Phone::new(1);
    phone.go(&format!("new/{CITY}/Sander van Okker"));
    phone
}

/// The sheet with this name.
fn named(phone: &Phone, name: &str) -> Sheet {
    let records = phone.app.store.records("sheet:");
    let mut sheets = records.iter().filter_map(|record| record.sheet());
    sheets.find(|sheet| sheet.name.starts_with(name)).unwrap().clone()
}
