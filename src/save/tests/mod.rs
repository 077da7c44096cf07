mod backups;
mod frozen;
mod frozen_2;
mod links;

use super::{Body, Campaign, Parcel, Record, Shelf, Writing};
use crate::rules::{Fact, Item, Kind, Sheet};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

pub const AWKWARD: &str = "<b>Þóra O’Neil 龍🎲";

/// Runs a case for each of `quick` seeds, or of `HACKPACK_FUZZ` seeds for a long run.
pub fn seeded(quick: u64, mut case: impl FnMut(&mut Xoshiro128PlusPlus)) {
    let long = std::env::var("HACKPACK_FUZZ").ok().and_then(|runs| runs.parse().ok());
    for seed in 0..long.unwrap_or(quick) {
        case(&mut Xoshiro128PlusPlus::seed_from_u64(seed));
    }
}

fn pick<'a>(random: &mut Xoshiro128PlusPlus, options: &[&'a str]) -> &'a str {
    options[random.random_range(0..options.len() as u32) as usize]
}

fn words(random: &mut Xoshiro128PlusPlus) -> String {
    let bits = [AWKWARD, "\n", "\r", "\"", "\\", "\0", "\u{2028}", "},", " ", "#/c/", "Pike (d8)"];
    (0..random.random_range(0..5)).map(|_| pick(random, &bits)).collect()
}

pub fn any_record(random: &mut Xoshiro128PlusPlus) -> Record {
    let (id, name) = (format!("r{}", random.random::<u32>()), words(random));
    let body = match random.random_range(0..4) {
        0 => {
            let options = vec![(words(random), words(random))];
            Body::Campaign(Campaign {
                id,
                name,
                options,
                notes: words(random),
                ..Campaign::default()
            })
        }
        1 => Body::Writing(Writing {
            id,
            name,
            shelf: Shelf::Hack,
            text: words(random),
            ..Writing::default()
        }),
        _ => {
            let mut sheet =
                Sheet { id, name, notes: words(random), ..Sheet::new("lost", Kind::Character) };
            for _ in 0..random.random_range(0..6) {
                sheet.scores.fill(&words(random), random.random::<i32>().into());
                sheet.items.push(Item::new(&words(random)));
                sheet.facts.push(Fact {
                    label: words(random),
                    text: words(random),
                    secret: random.random(),
                });
            }
            Body::Sheet(sheet)
        }
    };
    Record::new(body, random.random::<u32>().into())
}

fn any_parcel(random: &mut Xoshiro128PlusPlus) -> Parcel {
    let records = (0..random.random_range(1..4)).map(|_| any_record(random)).collect();
    Parcel { from: pick(random, &["", AWKWARD]).to_owned(), records, ..Parcel::default() }
}

/// The text with a short run replaced, dropped or added, or one number changed.
pub fn mutate(random: &mut Xoshiro128PlusPlus, text: &str) -> String {
    let chars: Vec<char> = text.chars().collect();
    let mut start = random.random_range(0..chars.len() as u32) as usize;
    let mut end = chars.len().min(start + random.random_range(0..3u32) as usize);
    let mut bits = vec!["", "A", "-", "\"", "]", "{", ",", "null", "é", "\\", "\n"];
    if let Some(ahead) =
        chars[start..].iter().position(char::is_ascii_digit).filter(|_| random.random())
    {
        start += ahead;
        end = start + chars[start..].iter().take_while(|next| next.is_ascii_digit()).count();
        bits = vec![
            "0",
            "2",
            "-1",
            "1e99",
            "2147483647",
            "9223372036854775807",
            "-9223372036854775808",
        ];
    }
    let (before, after): (String, String) =
        (chars[..start].iter().collect(), chars[end..].iter().collect());
    [before.as_str(), pick(random, &bits), &after].concat()
}

#[test]
fn a_mutated_record_is_refused_with_a_reason_or_survives_another_save() {
    seeded(600, |random| {
        let text = any_record(random).write();
        match Record::read(&mutate(random, &text)) {
            Ok(record) => assert_eq!(Record::read(&record.write()), Ok(record)),
            Err(why) => assert!(why.contains("damaged") || why.contains("newer"), "{why}"),
        }
    });
}
