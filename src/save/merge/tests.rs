use super::*;
use crate::rules::{Item, Kind, Sheet, Timer};
use crate::save::tests::{any_record, mutate, seeded};
use crate::save::{Campaign, Parcel, link};
use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;
use rand::seq::IndexedRandom;

fn born() -> Record {
    let mut sheet =
        Sheet { id: "s".into(), name: "Sander".into(), ..Sheet::new("g", Kind::Character) };
    sheet.scores.fill("HP", 9);
    sheet.scores.set("Gold", 50);
    sheet.set_fact("Eyes", "Grey");
    sheet.set_fact("Mission", "Poison the duke");
    sheet.set_secret("Mission", true);
    sheet.items = ["Rope", "Rations (7)", "Rope"].map(Item::new).into();
    Record::new(Body::Sheet(sheet), 0)
}

fn changed(record: &Record, pen: &str, steps: bool, body: Body) -> Record {
    let hand = Hand { fresh_pen: pen, now: 0, steps: &|_, _| steps };
    revise(&[Revision::new(record, body)], &hand).remove(0)
}

fn edited(record: &Record, pen: &str, steps: bool, edit: impl FnOnce(&mut Sheet)) -> Record {
    let mut sheet = record.sheet().unwrap().clone();
    edit(&mut sheet);
    changed(record, pen, steps, Body::Sheet(sheet))
}

fn stepped(record: &Record, pen: &str, score: &str, by: i64) -> Record {
    edited(record, pen, true, |sheet| sheet.scores.add(score, by))
}

fn typed(record: &Record, pen: &str, score: &str, to: i64) -> Record {
    edited(record, pen, false, |sheet| sheet.scores.set(score, to))
}

fn both(mine: &Record, theirs: &Record) -> Record {
    merge(mine, theirs).unwrap()
}

fn score(record: &Record, name: &str) -> i64 {
    record.sheet().unwrap().scores.get(name)
}

fn any_edit(random: &mut Xoshiro128PlusPlus, body: &mut Body) {
    let word = *["Rope", "Eyes", "Mission", "HP", "Gold", ""].choose(random).unwrap();
    let (number, coin) = (random.random_range(-4..12), random.random::<bool>());
    let sheet = match body {
        Body::Sheet(sheet) => sheet,
        Body::Campaign(campaign) => {
            match random.random_range(0..6) {
                0 => campaign.timers.push(Timer { name: word.into(), left: 3, ..Timer::default() }),
                1 => campaign.timers.iter_mut().for_each(|timer| timer.left -= 1),
                2 => campaign.timers.retain(|timer| timer.name != word),
                3 => campaign.options = vec![(word.into(), number.to_string())],
                4 => campaign.memo.notes = word.into(),
                _ => campaign.round = number as i32,
            }
            return;
        }
        _ => return,
    };
    let place = random.random_range(0..sheet.items.len().max(1) as u32) as usize;
    match (random.random_range(0..14), sheet.items.get_mut(place)) {
        (0..=2, _) => sheet.scores.add(if coin { "HP" } else { "Gold" }, number),
        (3, _) => sheet.scores.set_max("HP", number),
        (4, _) if coin => sheet.counters.add(word, number),
        (4, _) => sheet.counters.remove(word),
        (5, _) => sheet.set_fact(word, &number.to_string()),
        (6, _) if coin => sheet.remove_fact(word),
        (6, _) => sheet.set_secret(word, number > 4),
        (7, _) => sheet.set_condition(word, coin),
        (8, _) if coin => sheet.name = word.into(),
        (8, _) => sheet.notes = word.into(),
        (9, Some(_)) => _ = sheet.items.remove(place),
        (10, Some(item)) => item.line = word.into(),
        (11, Some(item)) => item.marks.add("Spent", number),
        (12, Some(item)) => item.marks.remove("Spent"),
        _ => sheet.items.insert(place, Item::new(word)),
    }
}

/// Every copy that four phones have held or sent, as they changed and merged at random.
fn any_copies(random: &mut Xoshiro128PlusPlus) -> Vec<Record> {
    let campaign =
        Record::new(Body::Campaign(Campaign { id: "c".into(), ..Campaign::default() }), 0);
    let first = if random.random_bool(0.8) { born() } else { campaign };
    let (mut phones, mut copies) = (vec![first.clone(); 4], vec![first]);
    for turn in 0..40 {
        let phone = &mut phones[random.random_range(0..4u32) as usize];
        if random.random_bool(0.3) {
            *phone = both(phone, copies.choose(random).unwrap());
        } else {
            let mut body = phone.body.clone();
            any_edit(random, &mut body);
            *phone = changed(phone, &format!("p{turn}"), random.random_bool(0.7), body);
        }
        let withheld = [Part::Secrets, Part::Notes];
        copies.push(for_sending(phone, &withheld[..random.random_range(0..3u32) as usize]));
    }
    copies
}

#[test]
fn merging_is_commutative_associative_and_idempotent() {
    seeded(40, |random| {
        let copies = any_copies(random);
        for _ in 0..12 {
            let [a, b, c] = [0; 3].map(|_| copies.choose(random).unwrap());
            let ab = both(a, b);
            assert_eq!(ab, both(b, a));
            assert_eq!(both(&ab, c), both(a, &both(b, c)));
            assert_eq!((&both(a, a), &both(&ab, b)), (a, &ab));
            assert_eq!((check(&ab), Record::read(&ab.write())), (Ok(()), Ok(ab)));
        }
    });
}

#[test]
fn any_body_comes_back_from_its_cells() {
    seeded(300, |random| {
        let record = any_record(random);
        let is_plain = |sheet: &Sheet| sheet.facts.iter().all(|fact| !fact.secret);
        if !record.write().contains("u0000") && record.sheet().is_none_or(is_plain) {
            assert_eq!(for_sending(&record, &[]), record);
        }
    });
}

#[test]
fn steps_add_up_however_often_they_are_merged() {
    let (here, there) = (stepped(&born(), "a", "HP", -3), stepped(&born(), "b", "HP", -2));
    let merged = both(&both(&here, &there), &there);
    assert_eq!((score(&merged, "HP"), clashes(&merged).len()), (4, 0));
}

#[test]
fn a_typed_value_wipes_the_steps_that_it_has_seen_and_no_others() {
    let spent = stepped(&born(), "a", "Gold", -10);
    let counted = typed(&both(&born(), &spent), "b", "Gold", 100);
    assert_eq!(score(&both(&spent, &counted), "Gold"), 100);
    assert_eq!(score(&both(&stepped(&spent, "a", "Gold", -5), &counted), "Gold"), 95);
}

#[test]
fn two_typed_values_clash_unless_they_are_the_same() {
    let here = typed(&born(), "a", "Gold", 7);
    assert!(clashes(&both(&here, &typed(&born(), "b", "Gold", 7))).is_empty());
    let merged = both(&here, &typed(&born(), "b", "Gold", 8));
    let [clash] = &clashes(&merged)[..] else { panic!("not one clash") };
    let hand = Hand { fresh_pen: "", now: 0, steps: &|_, _| false };
    let picked = [0, 1].map(|version| pick(&merged, &clash.cell, Some(version), &hand).unwrap());
    assert_eq!(picked.each_ref().map(|picked| score(picked, "Gold")), [8, 7]);
    assert!(clashes(&both(&picked[1], &merged.without_pen())).is_empty());
}

#[test]
fn two_healings_stop_at_the_maximum_and_later_blows_count_from_there() {
    let hurt = stepped(&born(), "a", "HP", -8).without_pen();
    let (here, there) = (stepped(&hurt, "b", "HP", 7), stepped(&hurt, "c", "HP", 7));
    let rested = both(&here, &there);
    assert_eq!(overlaps([&here, &there], &rested), [Overlap::Stopped("HP".into(), 15, 9)]);
    let blows = [stepped(&rested, "b", "HP", -1), stepped(&both(&there, &here), "c", "HP", -2)];
    let merged = both(&blows[0], &blows[1]);
    assert_eq!((score(&merged, "HP"), clashes(&merged).len()), (6, 0));
}

#[test]
fn a_rest_that_both_phones_took_swallows_no_later_blow() {
    let hurt = stepped(&born(), "a", "HP", -8).without_pen();
    let struck = stepped(&stepped(&hurt, "b", "HP", 8), "b", "HP", -2);
    let merged = both(&struck, &stepped(&hurt, "c", "HP", 8));
    assert_eq!((score(&merged, "HP"), clashes(&merged).len()), (7, 0));
}

#[test]
fn a_purse_spent_twice_goes_below_nothing_rather_than_make_coins() {
    let [here, there] = ["a", "b"].map(|pen| stepped(&born(), pen, "Gold", -40));
    let merged = both(&here, &there);
    assert_eq!(score(&merged, "Gold"), -30);
    assert_eq!(overlaps([&here, &there], &merged), [Overlap::Overdrawn("Gold".into())]);
}

#[test]
fn a_rival_text_outlasts_more_typing() {
    let noted = |record: &Record, pen, notes: &str| {
        edited(record, pen, false, |sheet| sheet.notes = notes.into())
    };
    let merged = both(&noted(&born(), "a", "North"), &noted(&born(), "b", "South"));
    let typed_on = noted(&merged, "a", "South by east");
    let hand = Hand { fresh_pen: "", now: 0, steps: &|_, _| false };
    let kept = pick(&typed_on, &clashes(&typed_on)[0].cell, None, &hand).unwrap();
    assert_eq!(kept.sheet().unwrap().notes, "South by east\n\nNorth");
}

#[test]
fn what_is_withheld_leaves_no_trace_and_erases_nothing() {
    let mine = edited(&born(), "a", false, |sheet| {
        sheet.set_fact("Mission", "Poison the bishop");
        sheet.notes = "The bishop knows".into();
    });
    let sent = for_sending(&mine, &[Part::Secrets, Part::Notes]);
    assert!(!["Mission", "bishop", "secrets"].iter().any(|word| sent.write().contains(word)));
    let back = both(&mine, &stepped(&sent, "b", "HP", -1));
    assert_eq!(back.sheet().unwrap().facts, mine.sheet().unwrap().facts);
    assert_eq!(back.sheet().unwrap().notes, "The bishop knows");
}

#[test]
fn an_item_used_on_one_phone_and_dropped_on_the_other_is_gone_and_told_of() {
    let eaten = edited(&born(), "a", true, |sheet| sheet.items[1].marks.add("Spent", 1));
    let dropped = edited(&born(), "b", true, |sheet| _ = sheet.items.remove(1));
    let merged = both(&eaten, &dropped);
    assert_eq!(merged.body, dropped.body);
    assert_eq!(overlaps([&eaten, &dropped], &merged), [Overlap::UsedAndGone("Rations".into())]);
}

/// Changing it would part every copy that people hold from every other.
#[test]
fn a_history_is_written_as_format_2_has_it() {
    let text = serde_json::to_string(&stepped(&born(), "pen", "HP", -3).history).unwrap();
    assert_eq!(
        text,
        r##"{"pen":"pen","open":[[["pen",1],["xksqgs",0]],{"#sHP":[1,0,9],"+sHP":[0,1,-3]}]}"##
    );
}

#[test]
fn a_forged_or_absurd_history_in_a_link_is_refused_by_name() {
    let honest = stepped(&born(), "zzzzzzz", "HP", -3).without_pen().write();
    let pens: String = (100..700).map(|pen| format!(r#",["zzzzzzz{pen}",1]"#)).collect();
    for (true_part, forged, why) in [
        ("[1,1,-3]", "[1,1,-1]", "does not add up"),
        ("[1,1,-3]", "[1,2,-3]", "a change that no phone made"),
        ("[1,1,-3]", "[7,1,-3]", "a change that no phone made"),
        ("[1,1,-3]", "[1,1,-9223372036854775808]", "an absurd number"),
        ("[1,1,-3]", "[1,1,-3,0]", "is malformed"),
        (r#"zzz",1]"#, r#"zzz",4000000000]"#, "more than a billion changes"),
        (r#"zzz",1]"#, &format!(r#"zzz",1]{pens}"#), "more than 500 phones"),
        (r#""history":{"#, r#""history":{"ids":"one","#, "does not name each of its items"),
    ] {
        assert!(honest.contains(true_part));
        let records = vec![Record::read(&honest.replace(true_part, forged)).unwrap()];
        let refusal = link::read(&link::write(&Parcel { records, ..Parcel::default() }).unwrap());
        let refusal = refusal.unwrap_err();
        assert!(refusal.contains("forged or damaged") && refusal.contains(why), "{refusal}");
    }
}

#[test]
fn a_history_that_rewrites_or_foretells_my_own_changes_is_not_merged() {
    let mine = stepped(&born(), "a", "HP", -3);
    for forged in [stepped(&born(), "a", "HP", -1), stepped(&mine, "a", "HP", -1)] {
        assert_eq!(merge(&mine, &forged.without_pen()), Err(Apart::Contradictory));
    }
}

#[test]
fn a_mutated_history_is_refused_or_merges_into_a_sound_record() {
    seeded(30, |random| {
        let copies = any_copies(random);
        for _ in 0..20 {
            let [mine, theirs] = [0; 2].map(|_| copies.choose(random).unwrap());
            let Ok(theirs) = Record::read(&mutate(random, &theirs.write())) else { continue };
            clashes(&theirs);
            if let (Ok(()), Ok(merged)) = (check(&theirs), merge(mine, &theirs)) {
                assert_eq!(check(&merged), Ok(()));
            }
        }
    });
}
