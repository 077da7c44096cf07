//! The blank sheet, for copying a character from paper.

use super::growth::STORIES;
use super::make::{ORIGIN, ORIGIN_LISTS, ORIGINS};
use super::pacts::{DEMONS, FAERIE, POINTS, SPIRITS};
use super::roll::DOOM;
use super::{
    ABILITIES, BACKGROUNDS, COINS, GIFTS, HP, LEVEL, ONGOING, SPELLS, STAMPS, level, rows,
};

use crate::rules::copying::{Blank, Holds, Space};
use crate::rules::{Rulebook, Sheet};

pub fn blank(hero: &Sheet, rules: Rulebook) -> Blank {
    let list = |name, tables: &[&str]| {
        Space::list(name).among(&rows(tables, rules).iter().map(String::as_str).collect::<Vec<_>>())
    };
    let who = vec![
        Space::detail(ORIGIN).among(&ORIGINS).or("Civilised").in_title(),
        Space::number(LEVEL, 1).in_title(),
    ];
    let hp = hero.scores.get("CON") + (level(hero) - 1).clamp(0, 8);
    let mut vitals = Space::track(HP, &hp.to_string());
    vitals.push(Space::new(Holds::Pool, DOOM).or("6"));

    let callings = vec![
        list(BACKGROUNDS, &ORIGIN_LISTS).of_part("Background #"),
        list(GIFTS, &["Gifts of Balance", "Gifts of Chaos", "Gifts of Law"]),
    ];
    let details = vec![
        Space::detail("Born"),
        Space::detail("Speaks").or("Thyrenian"),
        Space::list(STORIES).rare(true),
        Space::new(Holds::Number, STORIES).labelled("Stories this level").rare(true),
        Space::new(Holds::Number, POINTS).rare(true),
        Space::list(ONGOING).rare(true),
    ];
    Blank { marks: &STAMPS, ..Blank::default() }
        .panel("", who)
        .panel("Attributes", ABILITIES.map(|name| Space::number(name, 10)).into())
        .panel("Hit points and Doom", vitals)
        .panel("Backgrounds and gifts", callings)
        .panel(
            "Dark pacts",
            [DEMONS, SPIRITS, SPELLS, FAERIE].map(|name| list(name, &[name])).into(),
        )
        .panel("Gear", vec![Space::gear("Sword, light armour, oil (Ud6)"), Space::number(COINS, 0)])
        .panel("Details", details)
}
