//! The adventures that ship, and rolling a dungeon for any game.

mod dungeon;

pub use dungeon::{dungeon_tables, roll_dungeon};

pub struct Shipped {
    pub id: &'static str,
    pub game: &'static str,
    pub text: &'static str,
}

pub const SHIPPED: [Shipped; 2] = [
    Shipped { id: "ruin", game: "city-of-the-damned", text: include_str!("ruin.md") },
    Shipped { id: "region", game: "bx-house-rules", text: include_str!("region.md") },
];

impl Shipped {
    pub fn title(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
