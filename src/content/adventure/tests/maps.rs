use super::*;
use crate::content::adventure::map::Mark;

fn count(map: &Map, paint: &str) -> usize {
    map.marks.iter().filter(|mark| mark.paint == paint).count()
}

#[test]
fn linked_places_lie_the_way_their_exits_say() {
    let text =
        "## 1\nExits: 2 (north), 3 (E), 4 (secret, down)\n## 2\n## 3\n## 4\n## 5\nExits: east to 1";
    let map = read(text).map();
    let (x, y) = map.spots[0];
    assert_eq!(map.spots[1..], [(x, y - 100), (x + 100, y), (x, y + 100), (x - 100, y)]);
    let secret: Vec<_> = map.marks.iter().filter(|mark| mark.secret).map(|it| &it.places).collect();
    assert_eq!((count(&map, "way"), secret), (4, vec![&vec![0, 3]]));
}

#[test]
fn a_chain_a_hub_and_loose_places_are_all_squarish() {
    let ways: [fn(usize) -> String; 4] = [
        |key| format!("{}", key + 1),
        |key| format!("east to {}", key + 1),
        |_| "1".into(),
        |_| "none".into(),
    ];
    for way in ways {
        let text: String =
            (1..=100).map(|key| format!("## {key}\nExits: {}\n", way(key))).collect();
        let map = read(&text).map();
        assert!(map.width.max(map.height) <= 2100, "{} by {}", map.width, map.height);
    }
}

#[test]
fn even_columns_of_hexes_are_lower_and_roads_keep_to_their_hex() {
    let map = read(MAPPED).map();
    assert_eq!(map.spots, [(70, 70), (157, 120), (70, 170), (157, 220)]);
    assert_eq!(["hex", "sign", "road", "way"].map(|paint| count(&map, paint)), [4, 3, 4, 0]);
    assert!(map.marks.iter().all(|mark| mark.places.len() == 1));
}

#[test]
fn nothing_seen_from_a_room_gives_its_secret_door_away() {
    let seen = |text: &str| -> Vec<Mark> {
        let marks = read(text).map().marks.into_iter();
        marks.filter(|mark| !mark.secret && mark.places.contains(&0)).collect()
    };
    let markdown = import(DUNGEON).unwrap();
    let walled = ["door 2 2 south secret", "floor 2 3 1 2", "door 2 5 south open"]
        .iter()
        .fold(markdown.clone(), |text, piece| text.replace(piece, ""));
    assert_eq!(seen(&markdown), seen(&walled));
    let map = read(&markdown).map();
    let secret: Vec<_> = map.marks.iter().filter(|mark| mark.secret).map(|it| it.paint).collect();
    assert_eq!(secret, ["floor", "water", "door"]);
}

#[test]
fn a_place_added_to_a_plan_is_a_box_beneath_it() {
    let map = read(&(import(DUNGEON).unwrap() + "## 4. Pit\nExits: 3")).map();
    assert_eq!((count(&map, "room"), count(&map, "way")), (4, 1));
    assert!(
        problems("## 1\n```plan\nroom 0 0 2 2 1\nroom 4 4 2 2 7\n```")[0].starts_with("Line 4")
    );
}

#[test]
fn a_way_is_secret_if_the_sentence_that_it_refers_to_says_so() {
    let text = "## 1 Hall\nA secret door is behind the shelf. It leads to 2. An arch leads to 3.\n## 2 Cell\n## 3 Yard\n";
    let exits = &Adventure::read(text).unwrap().places[0].exits;
    assert_eq!(exits.iter().map(|exit| exit.secret).collect::<Vec<_>>(), [true, false]);
}
