use super::*;
use crate::save::link::{pack, read, write};

fn of_text(text: String) -> Parcel {
    let writing = Writing { id: "a".into(), text, ..Writing::default() };
    Parcel { records: vec![Record::new(Body::Writing(writing), 0)], ..Parcel::default() }
}

/// Text that compresses badly.
fn noise(length: usize) -> String {
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    (0..length).map(|_| char::from(random.random_range(35..127u8))).collect()
}

#[test]
fn any_parcel_comes_out_of_its_link_unchanged() {
    seeded(30, |random| {
        let parcel = any_parcel(random);
        assert_eq!(read(&write(&parcel).unwrap()), Ok(parcel));
    });
}

#[test]
fn a_link_has_no_long_run_and_ends_on_a_letter_at_every_length_around_a_separator() {
    for length in (100..170).step_by(2).chain([3000]) {
        let parcel = of_text(noise(length));
        let link = write(&parcel).unwrap();
        assert!(link.split('-').all(|run| run.len() <= 250), "{link}");
        assert!(link.ends_with('z'));
        assert_eq!(read(&link), Ok(parcel));
    }
}

#[test]
fn a_link_cut_anywhere_says_so() {
    let link = write(&of_text(noise(300))).unwrap();
    for length in 0..link.len() {
        assert!(read(&link[..length]).unwrap_err().contains("cut short"), "{length}");
    }
}

#[test]
fn an_altered_link_is_refused_or_gives_what_was_sent() {
    let parcel = of_text(noise(300));
    let link = write(&parcel).unwrap();
    seeded(600, |random| match read(&mutate(random, &link)) {
        Ok(opened) => assert_eq!(opened, parcel),
        Err(why) => assert!(why.contains("altered") || why.contains("newer"), "{why}"),
    });
}

#[test]
fn punctuation_after_a_link_is_ignored() {
    let parcel = of_text("d6".into());
    assert_eq!(read(&(write(&parcel).unwrap() + ").")), Ok(parcel));
}

#[test]
fn a_newer_link_or_a_newer_record_in_one_asks_for_an_update() {
    assert!(read("2AAAAAAAAz").unwrap_err().contains("newer Hackpack"));
    let link = pack(b"\n{\"v\":3,\"shape\":\"unknown\"}");
    assert!(read(&link).unwrap_err().contains("newer Hackpack"));
}

#[test]
fn a_link_past_64_kilobytes_is_neither_written_nor_read() {
    assert!(write(&of_text(noise(62_000))).unwrap_err().contains("64 KB"));
    assert!(read(&"1".repeat(65_537)).unwrap_err().contains("64 KB"));
}

#[test]
fn a_short_link_that_unpacks_past_a_megabyte_is_refused() {
    let link = pack(&vec![b'a'; 1024 * 1024 + 1]);
    assert!(link.len() < 3000);
    assert!(read(&link).unwrap_err().contains("1 MB"));
}

#[test]
fn a_link_with_too_many_records_or_rows_is_refused() {
    let record = r#"{"v":1,"body":{"sheet":{"id":"a","items":[{}]}}}"#;
    let many = format!("\n{record}").repeat(101);
    let long = format!("\n{}", record.replace("{}", &["{}"; 1001].join(",")));
    for text in [many, long] {
        assert!(read(&pack(text.as_bytes())).unwrap_err().contains("up to 100 things"));
    }
}
