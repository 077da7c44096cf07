//! Openly licensed games that are Markdown alone: a card and a book each.

#[cfg(test)]
pub(super) mod tests;

use super::{Code, Shipped};
use crate::content::shipped_text;
use crate::rules::Card;

pub const ROLL_UNDER: Shipped = Shipped {
    card: Card {
        id: "roll-under-hack",
        title: "Roll-Under Hack",
        blurb: "Four classes, one d20 and a torch that is burning down.",
        hero: "adventurer",
        group: "Party",
        accent: "slate",
        emblem: "M24 3l18 10v22L24 45 6 35V13zM24 35L13 16h22zM6 13l7 3L6 35h36l-7-19 7-3M13 16L24 3l11 13\
                 M24 35v10M24 19v8m-3-3l3 3 3-3",
    },
    book: shipped_text!("src/games/open/roll-under.md"),
    code: Code::Engine(None),
};

pub const CAIRN: Shipped = Shipped {
    card: Card {
        id: "cairn",
        title: "Cairn",
        blurb: "Ten slots, a dark Wood, and only your scars to grow by.",
        hero: "adventurer",
        group: "Party",
        accent: "moss",
        // Stacked stones under a moon.
        emblem: "M3 44h42M12 44c-5-2-4-9 2-10h20c6 1 7 8 2 10M17 34c-5-1-5-8 0-9l13-1c6 1 6 9 1 10\
                 M20 24.5c-4-2-3-7 1-8h6c4 1 4 6 1 7.5M23 16.5c-4-2-3-8 1-9 4 1 5 7 1 9\
                 M23 34l2 4-2 6M41 4a5 5 0 1 0 4 8 6 6 0 0 1-4-8",
    },
    book: shipped_text!("src/games/open/cairn.md"),
    code: Code::Engine(None),
};

pub const KNAVE: Shipped = Shipped {
    card: Card {
        id: "knave",
        title: "Knave",
        blurb: "No classes. You are what you carry, and it is wearing out.",
        hero: "knave",
        group: "Party",
        accent: "blood",
        // A sack of swag with a keyhole.
        emblem: "M19 14C11 20 7 27 7 34c0 7 6 10 17 10s17-3 17-10c0-7-4-14-12-20zM19 14l-4-9 6 2 3-3 3 3 6-2-4 9\
                 M29 14l8 1M24 21a3.5 3.5 0 0 0-2 6.4L20 37h8l-2-9.6A3.5 3.5 0 0 0 24 21",
    },
    book: shipped_text!("src/games/open/knave.md"),
    code: Code::Engine(None),
};

pub const MAUSRITTER: Shipped = Shipped {
    card: Card {
        id: "mausritter",
        title: "Mausritter",
        blurb: "Small mice, long odds and a pack that never has room.",
        hero: "mouse",
        group: "Party",
        accent: "brass",
        // A mouse's face.
        emblem: "M13 23a8 8 0 1 1 7-7q4-1 8 0a8 8 0 1 1 7 7c0 8-7 14-11 19-4-5-11-11-11-19\
                 M19.5 26v2M28.5 26v2M22 38h4M17 35L6 33M19 38L8 42M31 35l11-2M29 38l11 4",
    },
    book: shipped_text!("src/games/open/mausritter.md"),
    code: Code::Engine(None),
};

pub const TWENTY_FOUR: Shipped = Shipped {
    card: Card {
        id: "24xx",
        title: "24XX",
        blurb: "A crew, a ship, a risky job and one die to settle it.",
        hero: "spacer",
        group: "Crew",
        accent: "sea",
        // A space helmet.
        emblem: "M11 35a17 17 0 1 1 26 0M11 35q13 6 26 0v6q-13 6-26 0zM13 21q0-7 11-7t11 7q0 10-11 10T13 21\
                 M18 21q1-3 5-3M7 20H4v8h3M41 20h3v8h-3M44 20V8",
    },
    book: shipped_text!("src/games/open/24xx.md"),
    code: Code::Engine(None),
};
