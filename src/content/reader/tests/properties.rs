//! Any text is read, with every word accounted for, at a cost that grows with its length.

use super::book;
use crate::content::reader::phrase::TRIES;
use crate::content::reader::tokens::{Kind, tokens};
use crate::content::reader::*;
use crate::save::tests::{mutate, seeded};
use rand::RngExt;
use rand::rngs::Xoshiro128PlusPlus;

const PIECES: &str = "HD|AC|hp|HP|STR|Armour|Att|#AT|Dam|D|ML|Save|Move|or|and|to|each|x|×|1|2|14|999999999999|½|1-4|d6|2d4+1|d0|\
    +|-|*|/|(|)|[|]|{|}|,|,|;|:|.|%|'|\n|\n\n|\t|# |- |é|龍|sword|bulky|heals|worth|damage|uses";
const SAMPLES: [&str; 3] = [
    "3 × Hand axe +1 (d6, Armour 1 against fire, my father's) {target: deal d4; on fail: gain Cut for 2 rounds}",
    "Reed cat (AC 6; HD 3+1*; hp 14, 9; #AT 2 claws/1 bite + hug; D 1-4/1-4/1-8; Save F3; ML 9) waits.",
    "## Ant\n| AC | 3 | 5 |\n| HD | 4 (9hp) | 2 |\n| Attacks | [2 × claw (d4), bite (d8)] or spit |\n- It digs.",
];

fn labels() -> Vec<String> {
    ["HD", "AC", "HP", "STR", "Armour", "Attacks", "Damage", "Morale", "Save", "Move"]
        .map(str::to_owned)
        .into()
}

/// Pieces of the grammar, among made-up words that each stand once.
fn jumble(random: &mut Xoshiro128PlusPlus) -> String {
    let pieces: Vec<&str> = PIECES.split('|').chain(["|"]).collect();
    let piece = |nth: u8| match random.random_range(0..4) {
        0 => format!(" zq{}{} ", char::from(b'a' + nth / 8), char::from(b'a' + nth % 8)),
        spaced => [if spaced > 1 { " " } else { "" }, pieces[random.random_range(0..pieces.len())]]
            .concat(),
    };
    (0..24).map(piece).collect()
}

#[track_caller]
fn assert_accounted_for(text: &str, reading: &dyn std::fmt::Debug) {
    let reading = format!("{reading:?}");
    for word in
        tokens(text).iter().filter(|token| token.kind == Kind::Word && token.stem.starts_with("zq"))
    {
        let word = &text[word.start..word.end];
        assert!(reading.contains(word), "“{word}” of {text:?} is lost in {reading}");
    }
}

fn read_every_way(text: &str) {
    let book = book();
    let words = book.vocabulary();
    for plays_as in [PlaysAs::Unsaid, PlaysAs::Gear, PlaysAs::Entry("Sword".into())] {
        assert_accounted_for(split_effects(text).0, &words.item(text, "", &plays_as));
    }
    let labels = words.labels(&labels());
    assert_accounted_for(text, &labels.stat_line(text));
    for foe in labels.paste(text, &|_| false) {
        assert_accounted_for(&foe.stats, &labels.stat_line(&foe.stats));
    }
}

#[test]
fn any_jumble_or_mutation_is_read_with_every_word_accounted_for() {
    seeded(400, |random| {
        read_every_way(&jumble(random));
        let sample = SAMPLES[random.random_range(0..SAMPLES.len())];
        read_every_way(&mutate(random, sample));
    });
}

#[test]
fn a_paste_loses_no_word_of_a_name_or_description() {
    let book = book();
    let labels = book.vocabulary().labels(&labels());
    seeded(200, |random| {
        // A table's further columns are left out, and said to be.
        let mut text = jumble(random).replace(['|', '\t'], ";").replace('{', "");
        while text.contains("  ") {
            text = text.replace("  ", " ");
        }
        assert_accounted_for(
            &text.replace("](", "] ("),
            &labels.paste(&text.replace("](", "] ("), &|_| false),
        );
    });
}

#[test]
fn ten_times_the_text_costs_about_ten_times_the_tries() {
    let book = book();
    let (words, labels) = (book.vocabulary(), book.vocabulary().labels(&labels()));
    let tries = |text: &str| {
        TRIES.set(0);
        words.item(text, "", &PlaysAs::Unsaid);
        labels.stat_line(text);
        labels.paste(text, &|_| false);
        TRIES.get()
    };
    let runs = [
        "1 STR ",
        "HP 1, ",
        "Att (",
        "a ",
        "Move 1 ",
        "bulky ",
        "d6 + ",
        "Orc: HD 1\n",
        "AC 1 or ",
    ];
    for run in runs.into_iter().chain(SAMPLES) {
        let (short, long) = (tries(&run.repeat(40)), tries(&run.repeat(400)));
        assert!(long <= 12 * short, "{run:?}: {short} and then {long}");
    }
}

#[test]
fn an_amount_prints_as_dice_with_the_ends_of_its_range() {
    for (low, high) in (0..12).flat_map(|low| (low + 1..40).map(move |high| (low, high))) {
        let (amount, _) = Amount::read(&tokens(&format!("{low}-{high}"))).unwrap();
        let dice: crate::dice::Expr = amount.to_string().parse().unwrap();
        let total = |most: bool| {
            dice.roll(&mut |sides| Some(if most { sides } else { 1 })).ok().unwrap().total
        };
        assert_eq!((total(false), total(true)), (low, high));
    }
}

#[test]
fn words_before_a_name_and_in_an_open_bracket_are_kept() {
    read_every_way("5 HP (zqaa zqab");
    let book = book();
    let foes = book.vocabulary().labels(&labels()).paste("Hall. 6 rats (HD 1)", &|_| false);
    assert_eq!((foes[0].name.as_str(), foes[0].about.join("")), ("rats", "Hall.".to_owned()));
}
