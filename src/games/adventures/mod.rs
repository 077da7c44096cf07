//! The adventures that ship, and rolling a dungeon for any game.

mod dungeon;

pub use dungeon::{DUNGEON, dungeon_tables, roll_dungeon};

use crate::content::{Text, shipped_text};

pub struct Shipped {
    pub id: &'static str,
    pub game: &'static str,
    pub text: Text,
}

pub const SHIPPED: [Shipped; 2] = [
    Shipped {
        id: "ruin",
        game: "city-of-the-damned",
        text: shipped_text!("src/games/adventures/ruin.md"),
    },
    Shipped {
        id: "region",
        game: "bx-house-rules",
        text: shipped_text!("src/games/adventures/region.md"),
    },
];

impl Shipped {
    pub fn title(&self) -> &'static str {
        self.text.words().lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
