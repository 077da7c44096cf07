//! A floor plan on squared paper, its lines of text, and the ways through it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use super::key::Keys;
use crate::content::Problem;

pub type Cell = (i32, i32);

/// How far from 0 a cell may be.
pub const MAX_REACH: i32 = 2000;
const MAX_CELLS: i32 = 200_000;
/// How many corridors and doors are followed from one room.
const MAX_WALK: usize = 300;

pub const SIDES: [(&str, Cell); 4] =
    [("north", (0, -1)), ("east", (1, 0)), ("south", (0, 1)), ("west", (-1, 0))];
/// In the order of One Page Dungeon's numbers: each kind's word in a plan, and in an exit.
pub const DOORS: [(&str, &str); 10] = [
    ("open", "passage"),
    ("door", "door"),
    ("arch", "archway"),
    ("out", "way out"),
    ("portcullis", "portcullis"),
    ("double", "double door"),
    ("secret", "secret door"),
    ("steel", "steel door"),
    ("down", "stairs down"),
    ("stairs", "stairs"),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Room {
        place: usize,
        round: bool,
    },
    Floor,
    /// Indexes into [`SIDES`] and [`DOORS`].
    Door {
        side: usize,
        kind: usize,
    },
    Water,
    /// It stands on its cell's top left corner.
    Column,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
    pub is: Use,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Plan {
    pub pieces: Vec<Piece>,
    cells: i32,
}

impl Piece {
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let Piece { x, y, width, height, .. } = *self;
        (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
    }

    pub fn place(&self) -> Option<usize> {
        if let Use::Room { place, .. } = self.is { Some(place) } else { None }
    }

    /// Its word in a plan, if it is a door.
    pub fn door(&self) -> Option<&'static str> {
        if let Use::Door { kind, .. } = self.is { Some(DOORS[kind].0) } else { None }
    }

    fn opens(&self, towards: usize) -> bool {
        !matches!(self.is, Use::Door { side, .. } if side % 2 != towards % 2)
    }

    /// `keys` are the places'.
    pub fn written(&self, keys: &[String]) -> String {
        let Piece { x, y, width, height, is } = *self;
        match is {
            Use::Room { place, round } => {
                let word = if round { "round" } else { "room" };
                format!("{word} {x} {y} {width} {height} {}", keys[place])
            }
            Use::Floor => format!("floor {x} {y} {width} {height}"),
            Use::Water => format!("water {x} {y} {width} {height}"),
            Use::Door { side, kind } => format!("door {x} {y} {} {}", SIDES[side].0, DOORS[kind].0),
            Use::Column => format!("column {x} {y}"),
        }
    }

    fn read(line: &str, keys: &Keys) -> Result<Piece, &'static str> {
        const UNREAD: &str = "This is no room, round, floor, door, water or column of a plan.";
        let words: Vec<&str> = line.split_whitespace().collect();
        let number = |at: usize| words.get(at).and_then(|word| word.parse().ok()).ok_or(UNREAD);
        let is = match words[..] {
            [word @ ("room" | "round"), _, _, _, _, key] => {
                let place = keys.find(key, 0).ok_or("No place has this room’s key.")?;
                Use::Room { place, round: word == "round" }
            }
            ["floor", _, _, _, _] => Use::Floor,
            ["water", _, _, _, _] => Use::Water,
            ["column", _, _] => Use::Column,
            ["door", _, _, side, kind] => Use::Door {
                side: SIDES.iter().position(|known| known.0 == side).ok_or(UNREAD)?,
                kind: DOORS.iter().position(|known| known.0 == kind).ok_or(UNREAD)?,
            },
            _ => return Err(UNREAD),
        };
        let sized = !matches!(is, Use::Column | Use::Door { .. });
        let (width, height) = if sized { (number(3)?, number(4)?) } else { (1, 1) };
        Ok(Piece { x: number(1)?, y: number(2)?, width, height, is })
    }
}

impl Plan {
    /// Nothing, unless the lines give a room.
    pub fn read<'a>(
        lines: impl Iterator<Item = (usize, &'a str)>,
        keys: &Keys,
        problems: &mut Vec<Problem>,
    ) -> Option<Plan> {
        let mut plan = Plan::default();
        for (line, text) in lines {
            for piece in text.split(';').filter(|piece| !piece.trim().is_empty()) {
                if let Err(why) = Piece::read(piece, keys).and_then(|piece| plan.add(piece)) {
                    problems.push(Problem { line, text: why.to_owned() });
                }
            }
        }
        plan.pieces.iter().any(|piece| piece.place().is_some()).then_some(plan)
    }

    pub fn add(&mut self, piece: Piece) -> Result<(), &'static str> {
        let Piece { x, y, width, height, .. } = piece;
        if [x, y].iter().any(|at| !(-MAX_REACH..=MAX_REACH).contains(at))
            || [width, height].iter().any(|size| !(1..=MAX_REACH).contains(size))
        {
            return Err("A plan’s positions are within 2,000 of 0, and its sizes from 1 to 2,000.");
        } else if self.cells + width * height > MAX_CELLS {
            return Err("The plan is larger than the limit of 200,000 squares.");
        }
        self.cells += width * height;
        self.pieces.push(piece);
        Ok(())
    }

    /// The piece that is walked on in each cell. A door lies over whatever else is there.
    pub fn ground(&self) -> BTreeMap<Cell, usize> {
        let mut ground = BTreeMap::new();
        for (at, piece) in self.pieces.iter().enumerate() {
            match piece.is {
                Use::Water | Use::Column => {}
                Use::Door { .. } => drop(ground.insert((piece.x, piece.y), at)),
                _ => piece.cells().for_each(|cell| _ = ground.entry(cell).or_insert(at)),
            }
        }
        ground
    }

    /// For each piece, those that it opens on to, and on which side.
    pub fn joins(&self, ground: &BTreeMap<Cell, usize>) -> Vec<BTreeMap<usize, usize>> {
        let mut joins = vec![BTreeMap::new(); self.pieces.len()];
        for (&(x, y), &here) in ground {
            for (side, (_, step)) in SIDES.iter().enumerate() {
                if let Some(&there) = ground.get(&(x + step.0, y + step.1))
                    && there != here
                    && [here, there].iter().all(|piece| self.pieces[*piece].opens(side))
                {
                    joins[here].insert(there, side);
                }
            }
        }
        joins
    }

    /// All that is reached from a piece without crossing a room, the open ways first.
    pub fn walk(&self, joins: &[BTreeMap<usize, usize>], from: usize) -> Vec<Step> {
        let first = |(&piece, &side)| Step { piece, side, kind: 0, secret: false };
        let mut open: VecDeque<Step> = joins[from].iter().take(MAX_WALK).map(first).collect();
        let (mut behind, mut seen) = (VecDeque::new(), BTreeSet::from([from]));
        let mut steps = Vec::new();
        while steps.len() < MAX_WALK
            && let Some(mut step) = open.pop_front().or_else(|| behind.pop_front())
        {
            if !seen.insert(step.piece) {
                continue;
            }
            let piece = &self.pieces[step.piece];
            let hides = piece.door() == Some("secret");
            if let Use::Door { kind, .. } = piece.is
                && (hides || step.kind == 0)
            {
                step.kind = kind;
            }
            steps.push(step);
            step.secret |= hides;
            if piece.place().is_none() {
                let room = MAX_WALK.saturating_sub(open.len() + behind.len());
                let next = joins[step.piece].keys().take(room).map(|&piece| Step { piece, ..step });
                if step.secret { &mut behind } else { &mut open }.extend(next);
            }
        }
        steps
    }
}

#[derive(Clone, Copy)]
pub struct Step {
    pub piece: usize,
    /// The side that the walk set out from, and the first door that it met.
    pub side: usize,
    pub kind: usize,
    /// It lies beyond a secret door.
    pub secret: bool,
}
