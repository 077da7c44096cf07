//! Five phones play at random, with links lost, repeated and reordered.

use super::table::{gold, player_of, referee_of, table_link};
use super::*;
use crate::rules::Action;
use crate::save::link;
use crate::save::tests::seeded;
use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::{IndexedMutRandom, IndexedRandom};

const PARTY: [&str; 4] = ["Ada", "Bo", "Cy", "Di"];

fn party(phone: &Phone) -> Vec<Sheet> {
    PARTY.iter().map(|name| phone.app.sheet(name).unwrap().without_secrets()).collect()
}

/// What has to be the same on every phone at every moment: all the gold, and each relic once.
fn wealth(phone: &Phone) -> (i64, Vec<String>) {
    let (party, gold) = (party(phone), gold(phone));
    let items = party.iter().flat_map(|sheet| &sheet.items).map(|item| item.line.clone());
    let mut relics: Vec<String> = items.filter(|line| line.starts_with("Relic")).collect();
    relics.sort();
    (party.iter().map(|sheet| sheet.scores.get(&gold)).sum(), relics)
}

fn play(phone: &mut Phone, random: &mut Xoshiro128PlusPlus) {
    let sheet = party(phone).choose(random).unwrap().clone();
    let taker =
        *PARTY.iter().filter(|name| **name != sheet.id).collect::<Vec<_>>().choose(random).unwrap();
    let taker = phone.app.sheet(taker).unwrap().name;
    phone.go(&format!("sheet/{}", sheet.id));
    let (by, gold) = (|verb| Action::by(&sheet, verb), gold(phone));
    let place = random.random_range(0..sheet.items.len().max(1) as u32);
    match random.random_range(0..10) {
        0..=2 if !sheet.items.is_empty() => {
            phone.app.act(by("edit.item-menu").with(place));
            phone.tap(&format!("Give to {taker}"));
        }
        3..=4 => {
            phone.app.act(by("edit.give-coins").with(gold));
            phone.tap(&taker);
            phone.app.act(Action::new("question.answer").with(random.random_range(1..40)));
        }
        5 => phone.app.act(by("edit.fact").with("Mood").with(random.random::<u8>())),
        6 => phone.app.act(by("edit.notes").with(format!("hidden {}", random.random::<u8>()))),
        7 => phone.app.act(Action::new(["app.undo", "app.redo"].choose(random).unwrap())),
        _ => phone.step("HP", random.random_range(-2..=2)),
    }
}

fn open(phone: &mut Phone, link: &str) {
    phone.go(link.split_once("#/").unwrap().1);
    assert!(!phone.controls().contains(&"Update mine".to_owned()), "{}", phone.text());
    phone.app.act(Action::new("share.take").with("mine"));
}

#[test]
fn they_end_in_agreement_with_no_coin_or_item_made_or_lost_and_no_secret_sent() {
    seeded(3, |random| {
        let mut referee = referee_of(&PARTY);
        let mut phones = Vec::new();
        for (seed, name) in (2..).zip(PARTY) {
            let others: Vec<&str> = PARTY.into_iter().filter(|other| *other != name).collect();
            let mut phone = player_of(&mut referee, seed, name, &others);
            let mut sheet = phone.app.sheet(name).unwrap();
            sheet.set_fact("Mission", "hidden mission");
            sheet.set_secret("Mission", true);
            phone.app.save("setting up", Body::Sheet(sheet));
            phones.push(phone);
        }
        phones.push(referee);
        for phone in &mut phones {
            // So that Undo cannot reach the setting up.
            phone.disk.texts.borrow_mut().retain(|(key, _)| !key.starts_with(crate::save::UNDO));
            phone.reload();
        }
        let (start, mut links) = (wealth(&phones[0]), Vec::<String>::new());
        for _ in 0..160 {
            let phone = phones.choose_mut(random).unwrap();
            phone.app.device.now += random.random_range(-9_999_999..9_999_999);
            match (random.random_range(0..10), links.choose(random).cloned()) {
                (0, _) => links.push(table_link(phone)),
                (1, _) => {
                    links.push(link_to(phone, &format!("sheet/{}", PARTY.choose(random).unwrap())))
                }
                (2..=4, Some(link)) => open(phone, &link),
                (5, _) => phone.reload(),
                _ => play(phone, random),
            }
            assert_eq!(wealth(phone), start, "{}", phone.result());
        }
        for turn in 0..10 {
            links.push(table_link(&mut phones[turn % 5]));
            open(&mut phones[(turn + 1) % 5], links.last().unwrap());
        }
        let open_parts = |phone: &Phone| -> Vec<Sheet> {
            party(phone).into_iter().map(|sheet| Sheet { notes: String::new(), ..sheet }).collect()
        };
        for phone in &phones {
            assert_eq!((open_parts(phone), wealth(phone)), (open_parts(&phones[0]), start.clone()));
        }
        for (phone, name) in phones.iter().zip(PARTY) {
            assert_eq!(phone.app.sheet(name).unwrap().fact("Mission"), "hidden mission");
        }
        for link in links {
            let sent = link::read(link.split_once("#/c/").unwrap().1).unwrap().texts().concat();
            assert!(!sent.contains("hidden") && !sent.contains("Mission"), "{sent}");
        }
    });
}
