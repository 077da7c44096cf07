//! A dungeon as an adventure's Markdown: rooms grown on a grid, and stocked from a game's book.

use crate::content::{Document, Table, Text, capitalised, shipped_text};
use crate::mechanics::explore::Procedure;
use crate::rules::{Context, Game, Played, Scene, View, foes};
use std::fmt::Write;

const ROOMS: usize = 10;
/// Ways beyond those that join every room. The first is secret.
const LOOPS: usize = 2;
const WAYS: [(&str, i32, i32); 4] =
    [("north", 0, -1), ("east", 1, 0), ("south", 0, 1), ("west", -1, 0)];

pub const DUNGEON: Text = shipped_text!("src/games/adventures/dungeon.md");

pub fn dungeon_tables() -> Vec<Table> {
    Document::read(DUNGEON.words()).tables
}

struct Room {
    at: (i32, i32),
    /// Each way out: the room that it leads to, and its words.
    exits: Vec<(usize, String)>,
}

fn any(count: usize, ctx: &mut Context) -> Played<usize> {
    Ok(if count < 2 { 0 } else { ctx.roll(&format!("d{count}"), "")? as usize - 1 })
}

fn join(rooms: &mut [Room], from: usize, to: usize, way: usize, kind: &str) {
    rooms[from].exits.push((to, format!("{}, {kind}", WAYS[way].0)));
    rooms[to].exits.push((from, format!("{}, {kind}", WAYS[(way + 2) % 4].0)));
}

/// A side of a room: the room, the way, where that leads and any room that is there.
type Side = (usize, usize, (i32, i32), Option<usize>);

fn sides(rooms: &[Room]) -> Vec<Side> {
    let mut sides = Vec::new();
    for (from, room) in rooms.iter().enumerate() {
        for (way, (_, east, south)) in WAYS.iter().enumerate() {
            let at = (room.at.0 + east, room.at.1 + south);
            sides.push((from, way, at, rooms.iter().position(|other| other.at == at)));
        }
    }
    sides
}

fn dig(ctx: &mut Context) -> Played<Vec<Room>> {
    let mut rooms = vec![Room { at: (0, 0), exits: Vec::new() }];
    while rooms.len() < ROOMS {
        // Four by four keeps it compact, so that there are loops to make.
        let mut free = sides(&rooms);
        free.retain(|&(.., (x, y), there)| {
            there.is_none() && (-1..=2).contains(&x) && (0..=3).contains(&y)
        });
        let (from, way, at, _) = free[any(free.len(), ctx)?];
        rooms.push(Room { at, exits: Vec::new() });
        let to = rooms.len() - 1;
        join(&mut rooms, from, to, way, &ctx.table("Way")?);
    }
    for made in 0..LOOPS {
        let is_joined = |from: usize, to| rooms[from].exits.iter().any(|(own, _)| *own == to);
        let walls = sides(&rooms).into_iter();
        let walls: Vec<_> = walls
            .filter_map(|(from, way, _, to)| {
                Some((from, to.filter(|&to| !is_joined(from, to))?, way))
            })
            .collect();
        if let Some(&(from, to, way)) = walls.get(any(walls.len(), ctx)?) {
            let kind = if made == 0 { "secret door".to_owned() } else { ctx.table("Way")? };
            join(&mut rooms, from, to, way, &kind);
        }
    }
    Ok(rooms)
}

/// The book's foes that can be put in a fight, the frailest first.
fn ranked(game: &dyn Game, ctx: &Context) -> Vec<String> {
    let (rules, mut ranked) = (ctx.rules, Vec::<(i64, String)>::new());
    for foe in rules.book.children("Foes") {
        let found =
            foes::find(game, &foe.title, rules).ok().and_then(|found| found.into_iter().next());
        let Some(sample) = found.and_then(|found| found.sample(game, 0, rules).ok()) else {
            continue;
        };
        let tracks = game
            .glance(&sample.value, View { rules, scene: &Scene::default(), drafts: &[] })
            .tracks;
        let might = tracks.iter().map(|track| sample.value.scores.max(track)).sum();
        ranked.insert(
            ranked.partition_point(|(other, _)| *other <= might),
            (might, foe.title.clone()),
        );
    }
    ranked.into_iter().map(|(_, name)| name).collect()
}

/// The context's tables must include [`dungeon_tables`].
pub fn roll_dungeon(game: &dyn Game, ctx: &mut Context) -> Played<String> {
    let (foes, hoard) = (ranked(game, ctx), Procedure::of(ctx.rules).hoard);
    let (lesser, greater) = foes.split_at(foes.len().div_ceil(2));
    let greater = if greater.is_empty() { lesser } else { &greater[..greater.len().div_ceil(2)] };
    let one_of = |foes: &[String], ctx: &mut Context| -> Played<String> {
        Ok(foes.get(any(foes.len(), ctx)?).cloned().unwrap_or_default())
    };
    let (title, story) = (ctx.table("Dungeon name")?, ctx.table("Story")?);
    let mut text = format!(
        "# {title}\nGame: {}\nCheck: 1 in 6 every 2 turns on Wanderers\n\n{story}\n\n## Wanderers (d4)\n\n",
        game.card().id
    );
    for row in 1..=4 {
        let _ = writeln!(text, "{row}. [[d3]] {}, {}", one_of(lesser, ctx)?, ctx.table("Doing")?);
    }
    let mut taken = Vec::new();
    for (place, room) in dig(ctx)?.iter().enumerate() {
        taken.push(ctx.table_except("Room", &taken)?);
        let (name, look) = taken.last().and_then(|row| row.split_once(": ")).unwrap_or_default();
        let mut lines = Vec::new();
        // The way in is quiet, and the deepest room holds the worst of it.
        let is_lair = place == ROOMS - 1;
        let holds = if place == 0 {
            6
        } else if is_lair {
            0
        } else {
            ctx.roll("d6", "")?
        };
        match holds {
            0 => lines.push(format!("Foes: 1 {}, {}", one_of(greater, ctx)?, ctx.table("Doing")?)),
            1 | 2 => lines.push(format!(
                "Foes: {} {}, {}",
                ctx.roll("d3+1", "")?,
                one_of(lesser, ctx)?,
                ctx.table("Doing")?
            )),
            3 => lines.push(format!("Trap: {}", ctx.table("Trap")?)),
            4 => lines.push(ctx.table("Oddity")?),
            _ => {}
        }
        if is_lair || (place > 0 && ctx.roll("d6", "")? <= if holds <= 2 { 3 } else { 2 }) {
            let coins = if hoard.is_empty() { String::new() } else { ctx.expand(&hoard)? + "; " };
            lines.push(format!("Hidden: {}", ctx.table("Hiding place")?));
            lines.push(format!("Treasure: {coins}{}", capitalised(&ctx.table("Valuable")?)));
        }
        let exits: Vec<String> =
            room.exits.iter().map(|(to, way)| format!("{} ({way})", to + 1)).collect();
        lines.push(format!("Exits: {}", exits.join(", ")));
        let _ = write!(
            text,
            "\n## {}. {name}\n\n> {}\n\n- {}\n",
            place + 1,
            capitalised(look),
            lines.join("\n- ")
        );
    }
    Ok(text)
}
