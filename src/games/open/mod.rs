//! Openly licensed games that are Markdown alone: a card and a book each.

#[cfg(test)]
pub(super) mod tests;

use crate::engine::Hack;
use crate::rules::Card;

pub fn roll_under() -> Hack {
    let card = Card {
        id: "roll-under-hack",
        title: "Roll-Under Hack",
        blurb: "Four classes, one d20 and a torch that is burning down.",
        hero: "adventurer",
        group: "Party",
        accent: "slate",
        emblem: "M24 3l18 10v22L24 45 6 35V13zM24 35L13 16h22zM6 13l7 3L6 35h36l-7-19 7-3M13 16L24 3l11 13\
                 M24 35v10M24 19v8m-3-3l3 3 3-3",
    };
    Hack::shipped(card, include_str!("roll-under.md"), "")
}
