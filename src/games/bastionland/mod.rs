//! The games that ship on this engine: a card and some Markdown each.

#[cfg(test)]
mod tests;

use super::{Code, Shipped};
use crate::content::{Text, shipped_text};
use crate::rules::Card;

/// The foes, names and Inquisitors of both editions. It carries on from their `## Foes`.
const HIVE: Text = shipped_text!("src/games/bastionland/hive.md");

pub const CITY_OF_THE_DAMNED: Shipped = Shipped {
    card: Card {
        id: "city-of-the-damned",
        title: "City of the Damned",
        blurb: "Debt-ridden mercenaries hunt wyrdstone in a city that a comet killed.",
        hero: "mercenary",
        group: "Company",
        accent: "blood",
        // A twin-tailed comet over broken towers.
        emblem: "M3 44h42M7 44V30l4-7 4 7v14M15 35h5v-4l3 2 2-3v14M31 44V28l3 3 3-4 3 2v15M11 33v3M35.5 35v3\
            M17 17a4 4 0 1 0 8 0 4 4 0 1 0-8 0M22 13c4-5 9-8 15-10M25 18c7-1 13-4 19-9M27 14l8-5",
    },
    book: shipped_text!("src/games/bastionland/city.md"),
    code: Code::Engine(None),
};

pub const OUTLAW_MERCHANT_2E: Shipped = Shipped {
    card: Card {
        id: "outlaw-merchant-2e",
        title: "Outlaw Merchant 2e",
        blurb: "Hunt heresy with home-built guns and bargained powers.",
        hero: "acolyte",
        group: "Band",
        accent: "brass",
        // A watching eye on a wax seal, with its ribbons.
        emblem: "M11 18a13 13 0 1 0 26 0 13 13 0 1 0-26 0M15 18q9-9 18 0-9 9-18 0M22 18a2 2 0 1 0 4 0 2 2 0 1 0-4 0\
            M17 29l-4 15 5-3 3 4 3-14 3 14 3-4 5 3-4-15",
    },
    book: shipped_text!("src/games/bastionland/merchant-2e.md"),
    code: Code::Engine(Some(HIVE)),
};

pub const OUTLAW_MERCHANT_1E: Shipped = Shipped {
    card: Card {
        id: "outlaw-merchant-1e",
        title: "Outlaw Merchant 1e",
        blurb: "Shadowy work in a hive city, with a full armoury.",
        hero: "acolyte",
        group: "Cell",
        accent: "rust",
        // A hive's spire, rising through the smog.
        emblem: "M3 44h42M8 44l3-11h5l2-11h3l3-19 3 19h3l2 11h5l3 11M20 44v-5a4 4 0 0 1 8 0v5M24 25v4M5 24h8M8 19h7M35 22h8M32 16h7",
    },
    book: shipped_text!("src/games/bastionland/merchant-1e.md"),
    code: Code::Engine(Some(HIVE)),
};
