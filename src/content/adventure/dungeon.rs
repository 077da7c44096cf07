//! An export of Watabou's One Page Dungeon, written out as places and a plan.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::import::escaped;
use super::plan::{Cell, DOORS, Piece, Plan, SIDES, Step, Use};
use super::{MAX_PLACES, TOO_MANY_PLACES, key};
use crate::content::text::one_line;

const NOT_A_DUNGEON: &str = "This is JSON, but not a One Page Dungeon export: it has no “rects”.";
/// The most exits that are written for one room.
const MAX_EXITS: usize = 30;

#[derive(Default)]
struct Room {
    piece: usize,
    key: Option<String>,
    notes: Vec<String>,
}

fn list<'a>(dungeon: &'a Value, name: &str) -> &'a [Value] {
    dungeon[name].as_array().map_or(&[], Vec::as_slice)
}

fn number(value: &Value, name: &str) -> Result<i32, String> {
    // The cast saturates, and the plan then refuses what is out of reach.
    let number = value[name].as_f64().map(|number| number.floor() as i32);
    number.ok_or(format!("This One Page Dungeon export is damaged: a number “{name}” is missing."))
}

fn cell(value: &Value) -> Result<Cell, String> {
    Ok((number(value, "x")?, number(value, "y")?))
}

fn square((x, y): Cell, is: Use) -> Piece {
    Piece { x, y, width: 1, height: 1, is }
}

pub fn markdown(json: &str) -> Result<String, String> {
    let dungeon: Value = serde_json::from_str(json)
        .map_err(|fault| format!("This JSON is broken or cut short at line {}.", fault.line()))?;
    if list(&dungeon, "rects").is_empty() {
        return Err(NOT_A_DUNGEON.into());
    }
    let (mut plan, round) = plan(&dungeon)?;
    let ground = plan.ground();
    let mut opening = vec![escaped(dungeon["story"].as_str().unwrap_or_default())];
    let mut rooms = rooms(&dungeon, &plan, &ground, &mut opening)?;
    let mut make_places = |rooms: &[Room]| {
        for (place, room) in rooms.iter().enumerate() {
            plan.pieces[room.piece].is = Use::Room { place, round: round.contains(&room.piece) };
        }
        plan.clone()
    };
    let unsorted = make_places(&rooms);
    let joins = unsorted.joins(&ground);
    let entrance = rooms.remove(entrance(&unsorted, &joins).unwrap_or_default());
    let rooms = keyed(entrance, rooms);
    let plan = make_places(&rooms);
    let keys: Vec<String> = rooms.iter().filter_map(|room| room.key.clone()).collect();

    let mut paragraphs = vec![title(dungeon["title"].as_str().unwrap_or_default())];
    paragraphs.append(&mut opening);
    for (place, room) in rooms.into_iter().enumerate() {
        paragraphs.push(format!("## {}. {}", keys[place], name(&plan.pieces[room.piece])));
        paragraphs.extend(room.notes);
        paragraphs.extend(ways_on(&plan, &plan.walk(&joins, room.piece), &keys));
    }
    let pieces: Vec<String> = plan.pieces.iter().map(|piece| piece.written(&keys)).collect();
    let lines: Vec<String> = pieces.chunks(4).map(|line| line.join("; ")).collect();
    paragraphs.push(format!("```plan\n{}\n```\n", lines.join("\n")));
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    Ok(paragraphs.join("\n\n"))
}

fn title(title: &str) -> String {
    let title = one_line(&title.replace(char::is_control, " "));
    match key::heading(&title) {
        // As a heading it could be taken for a place.
        Some(_) => format!("---\ntitle: \"{title}\"\n---"),
        None if title.is_empty() => "# Dungeon".to_owned(),
        None => format!("# {}", escaped(&title)),
    }
}

/// The plan with every room still a floor, and which pieces are round.
fn plan(dungeon: &Value) -> Result<(Plan, BTreeSet<usize>), String> {
    let (mut plan, mut round) = (Plan::default(), BTreeSet::new());
    let mut doors = BTreeMap::new();
    for door in list(dungeon, "doors") {
        let facing = cell(&door["dir"])?;
        let side = SIDES.iter().position(|side| side.1 == facing).unwrap_or_default();
        let kind = number(door, "type").ok().and_then(|kind| usize::try_from(kind).ok());
        let kind = kind.filter(|kind| *kind < DOORS.len()).unwrap_or(1);
        doors.insert(cell(door)?, Use::Door { side, kind });
    }
    for rect in list(dungeon, "rects") {
        let (at, width, height) = (cell(rect)?, number(rect, "w")?, number(rect, "h")?);
        if (width, height) != (1, 1) || !doors.contains_key(&at) {
            round.extend((rect["rotunda"] == true).then_some(plan.pieces.len()));
            plan.add(Piece { width, height, ..square(at, Use::Floor) })?;
        }
    }
    for (at, door) in doors {
        plan.add(square(at, door))?;
    }
    for column in list(dungeon, "columns") {
        plan.add(square(cell(column)?, Use::Column))?;
    }
    let ground = plan.ground();
    let mut pools = Vec::<Piece>::new();
    for water in list(dungeon, "water") {
        match (cell(water)?, pools.last_mut()) {
            (at, _) if !ground.contains_key(&at) => {}
            (at, Some(pool)) if at == (pool.x + pool.width, pool.y) => pool.width += 1,
            (at, _) => pools.push(square(at, Use::Water)),
        }
    }
    pools.into_iter().try_for_each(|pool| plan.add(pool))?;
    Ok((plan, round))
}

/// Whatever is wider than a corridor, or holds a note. A note in no room goes to the `opening`.
fn rooms(
    dungeon: &Value,
    plan: &Plan,
    ground: &BTreeMap<Cell, usize>,
    opening: &mut Vec<String>,
) -> Result<Vec<Room>, String> {
    let room = |piece| Room { piece, ..Room::default() };
    let wide = |at: &usize| plan.pieces[*at].width > 1 && plan.pieces[*at].height > 1;
    let mut rooms: BTreeMap<_, _> =
        (0..plan.pieces.len()).filter(wide).map(|at| (at, room(at))).collect();
    let mut taken = BTreeSet::new();
    for note in list(dungeon, "notes") {
        let text = escaped(note["text"].as_str().unwrap_or_default());
        let piece = cell(&note["pos"]).ok().and_then(|at| ground.get(&at));
        let Some(&piece) = piece.filter(|piece| plan.pieces[**piece].is == Use::Floor) else {
            opening.push(text);
            continue;
        };
        let room = rooms.entry(piece).or_insert_with(|| room(piece));
        room.notes.push(text);
        let key =
            note["ref"].as_str().map_or_else(|| note["ref"].to_string(), |it| it.trim().into());
        // A key with a `d` could be read back as dice.
        let is_sound = key::is_key(&key) && !key.contains(['d', 'D']);
        if room.key.is_none() && is_sound && taken.insert(key::normal(&key)) {
            room.key = Some(key);
        }
    }
    match rooms.len() {
        0 => Err("This One Page Dungeon export has no rooms.".into()),
        1..=MAX_PLACES => Ok(rooms.into_values().collect()),
        _ => Err(TOO_MANY_PLACES.into()),
    }
}

/// The generator puts the front door at 0, 0.
fn entrance(plan: &Plan, joins: &[BTreeMap<usize, usize>]) -> Option<usize> {
    let doors = plan.pieces.iter().enumerate().filter(|(_, piece)| piece.door() == Some("out"));
    let (door, _) = doors.min_by_key(|(_, piece)| (piece.x, piece.y) != (0, 0))?;
    plan.walk(joins, door).iter().find_map(|step| plan.pieces[step.piece].place())
}

/// Every room with a key: the entrance first, and the others in order.
fn keyed(mut entrance: Room, mut others: Vec<Room>) -> Vec<Room> {
    let written = others.iter().chain([&entrance]).filter_map(|room| room.key.as_deref());
    let taken: BTreeSet<String> = written.map(key::normal).collect();
    let mut free = (1..).map(|key: usize| key.to_string()).filter(|key| !taken.contains(key));
    for room in [&mut entrance].into_iter().chain(&mut others) {
        room.key = room.key.take().or_else(|| free.next());
    }
    let order = |room: &Room| room.key.clone().map(|key| (key.len(), key));
    let others: BTreeMap<_, _> = others.into_iter().map(|room| (order(&room), room)).collect();
    [entrance].into_iter().chain(others.into_values()).collect()
}

fn name(room: &Piece) -> &'static str {
    match (room.is, room.width * room.height) {
        (Use::Room { place: 0, .. }, _) => "Entrance",
        (Use::Room { round: true, .. }, _) => "Round room",
        _ if room.width == 1 || room.height == 1 => "Passage",
        (_, ..=9) => "Small room",
        (_, 35..) => "Hall",
        _ => "Room",
    }
}

/// A sentence for each way off the plan, and the line of exits.
fn ways_on(plan: &Plan, steps: &[Step], keys: &[String]) -> Vec<String> {
    let (mut paragraphs, mut exits) = (Vec::new(), Vec::new());
    for step in steps {
        let (piece, side) = (&plan.pieces[step.piece], SIDES[step.side].0);
        let beyond = if step.secret { ", beyond a secret door" } else { "" };
        match (piece.place(), piece.door()) {
            _ if paragraphs.len() + exits.len() == MAX_EXITS => break,
            (Some(to), _) => exits.push(format!("{} ({side} {})", keys[to], DOORS[step.kind].1)),
            (_, Some("out")) => paragraphs.push(format!("A way out lies {side}{beyond}.")),
            (_, Some("down")) => paragraphs.push(format!("Stairs down lie {side}{beyond}.")),
            _ => {}
        }
    }
    paragraphs.extend((!exits.is_empty()).then(|| format!("Exits: {}", exits.join(", "))));
    paragraphs
}
