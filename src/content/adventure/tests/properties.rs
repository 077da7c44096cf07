use std::collections::BTreeSet;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};

use super::*;

/// Pieces of text that mean something to one format or another.
const PIECES: &str = "\n~\n\n~\n## ~\n## 2 ~\n- ~\n1. ~\n> ~\nExits: ~ leads to ~ to ~ and ~room ~\
    secret ~→~(~)~,~.~:~;~-~*~**~_~`~```~|~\\~[~](#1)~](https://a)~<!--~-->~<a ~\n---\n~é~火~\"~\
    0~1~9~0304~99~d6~2147483647~&#10;~ ";

fn mutated(rng: &mut Xoshiro128PlusPlus, text: &str) -> String {
    let pieces: Vec<&str> = PIECES.split('~').collect();
    let mut text = text.to_owned();
    for _ in 0..rng.random_range(1..=8) {
        let start = text.floor_char_boundary(rng.random_range(0..=text.len()));
        let end = text.floor_char_boundary(start + rng.random_range(0..3));
        text.replace_range(start..end, pieces[rng.random_range(0..pieces.len())]);
    }
    text
}

/// What the screens rely on, whatever the text.
fn check(text: &str) {
    let Ok(adventure) = import(text).and_then(|markdown| Adventure::read(&markdown)) else {
        return;
    };
    let (count, map) = (adventure.places.len(), adventure.map());
    for (index, place) in adventure.places.iter().enumerate() {
        assert_eq!(adventure.place(&place.key), Some(index), "{text}");
        assert!(place.exits.iter().all(|exit| exit.to < count && exit.to != index), "{text}");
        shown(&adventure, &place.span);
    }
    let names: BTreeSet<_> = adventure.tables.iter().map(|table| &table.name).collect();
    assert_eq!((names.len(), map.spots.len()), (adventure.tables.len(), count), "{text}");
    let inside = |(x, y): &(i32, i32)| (1..map.width).contains(x) && (1..map.height).contains(y);
    assert!(map.spots.iter().all(inside), "{text}");
    if adventure.plan.is_none() {
        assert_eq!(map.spots.iter().collect::<BTreeSet<_>>().len(), count, "{text}");
    }
    for mark in &map.marks {
        assert!(mark.path.starts_with('M') && mark.places.iter().all(|at| *at < count), "{text}");
    }
}

fn survives(seed: u64, text: &str) {
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
    (0..500).for_each(|_| check(&mutated(rng, text)));
}

#[test]
fn mutated_markdown_is_read_and_mapped() {
    survives(1, BARROW);
    survives(2, "## 1\nExits: [a](#2), 3. A secret door leads to 2 (b).\n## 2\n## 3");
}

#[test]
fn mutated_hexes_are_read_and_mapped() {
    survives(3, MAPPED);
    survives(4, &import(MAPPED).unwrap());
}

#[test]
fn mutated_dungeons_are_read_and_mapped() {
    survives(5, DUNGEON);
    survives(6, &import(DUNGEON).unwrap());
    // Changing only digits keeps the JSON whole, and moves rooms through each other.
    let rng = &mut Xoshiro128PlusPlus::seed_from_u64(7);
    for _ in 0..200 {
        let moved = DUNGEON.chars().map(|letter| match letter {
            '0'..='9' if rng.random_range(0..10) == 0 => rng.random_range('1'..='9'),
            _ => letter,
        });
        check(&moved.collect::<String>());
    }
}
