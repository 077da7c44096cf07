//! The blank sheet, for copying a character from paper.

use super::super::roll::DOOM;
use super::super::{ABILITIES, COINS, HP, LEVEL, SPELLS, level, rows};
use super::growth::STORIES;
use super::make::{ORIGIN, ORIGINS};
use super::pacts::{DEMONS, FAERIE, POINTS, SPIRITS};
use super::{BACKGROUNDS, GIFTS, ONGOING};
use crate::rules::copying::{Blank, Holds, Space};
use crate::rules::{Rulebook, Sheet};

const MARKS: [&str; 3] = ["Barred", "Allied", "Riddle of steel"];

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
    let backgrounds = ["Barbarian backgrounds", "Civilised backgrounds", "Decadent backgrounds"];
    let callings = vec![
        list(BACKGROUNDS, &backgrounds).of_part("Background #"),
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
    Blank { marks: &MARKS, ..Blank::default() }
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
