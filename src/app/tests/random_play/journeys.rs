//! Every state survives the trip to another phone, by link or by backup.

use super::{Records, records};
use crate::app::testing::Phone;
use crate::rules::{Action, Sheet};
use crate::save::{Body, Parcel, Record, backup, link};

fn parcel(records: Vec<Record>) -> Parcel {
    Parcel { records, ..Parcel::default() }
}

/// The route that opens a link to this sheet.
pub fn link_to(sheet: Sheet) -> String {
    format!("c/{}", link::write(&parcel(vec![Record::new(Body::Sheet(sheet), 0)])).unwrap())
}

/// Each format gives back exactly what it was given.
pub fn check_formats(records: Vec<Record>) {
    let parcel = parcel(records);
    assert_eq!(link::read(&link::write(&parcel).unwrap()).as_ref(), Ok(&parcel));
    assert_eq!(backup::read(&backup::write_shared(&parcel)).as_ref(), Ok(&parcel));
}

/// A copy of the phone, on which pages can be opened without disturbing the evening.
fn twin(phone: &Phone) -> Phone {
    let disk = crate::save::MemoryDisk::default();
    disk.texts.replace(phone.disk.texts.borrow().clone());
    Phone::start(disk, 0, "backup")
}

/// A backup, restored on a new phone, gives the same records.
pub fn check_backup(phone: &Phone) {
    let (mut sender, mut receiver) = (twin(phone), Phone::new(0));
    sender.app.act(Action::new("share.backup"));
    receiver.app.act(Action::new("share.open").with("backup.json").with(sender.sent()));
    receiver.tap("Restore");
    let outside_the_bin = |phone: &Phone| -> Records {
        records(phone).into_iter().filter(|(key, _)| !key.starts_with("bin:")).collect()
    };
    assert_eq!(outside_the_bin(&receiver), outside_the_bin(phone));
}

/// A sheet, sent from its Share page and kept on a new phone, is the same sheet.
pub fn check_link(phone: &Phone, sheet: &Sheet) {
    let (mut sender, mut receiver) = (twin(phone), Phone::new(0));
    sender.app.store.set_local("name", "");
    sender.go(&format!("share/sheet/{}", sheet.id));
    sender.app.act(Action::draft("secrets").with("on"));
    sender.app.act(Action::new("share.copy"));
    receiver.app.act(Action::new("share.paste").with(sender.sent()));
    receiver.tap("Keep this");
    assert_eq!(receiver.app.sheet(&sheet.id).as_ref(), Some(sheet));
    assert_eq!(receiver.app.screen().route, format!("sheet/{}", sheet.id));
}
