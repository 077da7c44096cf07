use super::*;
use crate::save::backup::{read, write_all, write_shared};
use crate::save::{MemoryDisk, Store};

fn stored(records: &[Record]) -> Store {
    let mut store = Store::new(Box::new(MemoryDisk::default()));
    for record in records {
        store.put(record.clone());
    }
    store
}

fn backup_of(store: &Store) -> String {
    write_all(store, &[])
}

#[test]
fn any_records_come_out_of_a_backup_or_a_shared_file_unchanged() {
    seeded(60, |random| {
        let parcel = any_parcel(random);
        let restored = read(&backup_of(&stored(&parcel.records))).unwrap();
        assert!(restored.is_backup);
        assert_eq!(restored.records, parcel.records);
        assert_eq!(read(&write_shared(&parcel)), Ok(parcel));
    });
}

#[test]
fn a_backup_saved_again_by_an_editor_reads_the_same() {
    seeded(10, |random| {
        let file = backup_of(&stored(&any_parcel(random).records));
        let value: serde_json::Value = serde_json::from_str(&file).unwrap();
        let edited = format!("\u{feff}{value:#}").replace('\n', "\r\n");
        assert_eq!(read(&edited).unwrap(), read(&file).unwrap());
    });
}

#[test]
fn a_backup_carries_unreadable_records_the_settings_and_the_bin() {
    let record = any_record(&mut Xoshiro128PlusPlus::seed_from_u64(1));
    let mut store = stored(std::slice::from_ref(&record));
    let others = [
        ("sheet:torn", "{\"v\":1,\"bo"),
        ("kept:next", "{\"v\":2}"),
        ("local:theme", "Dark"),
        ("bin:sheet:gone", &record.write()),
    ];
    store.commit(others.map(|(key, text)| (key.to_owned(), Some(text.to_owned()))).into());
    let file = backup_of(&store);
    assert!(file.contains(r#""{\"v\":1,\"bo""#) && file.contains(r#"{"v":2}"#));
    let parcel = read(&file).unwrap();
    assert_eq!((parcel.records, parcel.bin), (vec![record.clone()], vec![record]));
    assert_eq!(parcel.settings, [("theme".to_owned(), "Dark".to_owned())]);
    assert_eq!(parcel.faults.len(), 2);
}

#[test]
fn a_backup_cannot_bring_a_journal() {
    let file = r#"{"format":"hackpack-backup","records":[0],"settings":{"journal":"[]","a":1}}"#;
    assert_eq!(read(file).unwrap().settings, []);
}

#[test]
fn of_two_records_with_one_id_the_first_counts() {
    let record = |name| format!(r#"{{"v":1,"body":{{"sheet":{{"id":"a","name":"{name}"}}}}}}"#);
    let file =
        format!(r#"{{"format":"hackpack-backup","records":[{},{}]}}"#, record("A"), record("B"));
    let records = read(&file).unwrap().records;
    assert_eq!(records.iter().map(|record| record.body.name()).collect::<Vec<_>>(), ["A"]);
}

#[test]
fn a_file_that_cannot_be_restored_is_refused_by_name() {
    let many = format!(r#"{{"format":"hackpack-backup","records":[{}0]}}"#, "0,".repeat(20_000));
    for (file, reason) in [
        ("", "not a Hackpack backup"),
        ("# Trinkets\n1. Bone", "not a Hackpack backup"),
        (r#"{"name":"other app"}"#, "not a Hackpack backup"),
        (r#"{"format":"hackpack-backup","records":[{"v""#, "cut short"),
        (r#"{"format":"hackpack-backup","version":3}"#, "newer Hackpack"),
        (&" ".repeat(20_000_001), "20 MB"),
        (&many, "20,000 records"),
    ] {
        assert!(read(file).unwrap_err().contains(reason), "{reason}");
    }
}

#[test]
fn one_mutation_of_a_backup_costs_one_record_or_is_refused_whole() {
    seeded(200, |random| {
        let records = any_parcel(random).records;
        match read(&mutate(random, &backup_of(&stored(&records)))) {
            Ok(parcel) => {
                let lost = records.iter().filter(|record| !parcel.records.contains(record));
                assert!(lost.count() <= 1);
            }
            Err(why) => assert!(why.starts_with("This "), "{why}"),
        }
    });
}
