//! The blank sheet, for copying a character from paper.

use super::connections::{self, MISSION};
use super::feats::FEAT;
use super::glimmer::FREE;
use super::skills::SKILLS;
use super::stress::STRESS;
use super::test_roll::DIE;
use super::valor::{self, RANK, VALOR};
use crate::rules::copying::{Blank, Holds, Space};
use crate::rules::{Rulebook, Sheet};

pub fn blank(sheet: &Sheet, rules: Rulebook) -> Blank {
    let warrior = sheet.fact("Class") == "Warrior";
    let option =
        |what| rules.option(&format!("{}-{what}", if warrior { "warrior" } else { "rogue" }));
    let mut vitals = vec![
        Space::new(Holds::Pool, STRESS).or("0"),
        Space::new(Holds::Most, STRESS).labelled("Hit points").or(option("hp")),
        Space::detail(DIE).labelled("Damage").or(option("die")),
    ];
    if warrior && !valor::is_hidden(sheet) {
        vitals.push(Space::number(VALOR, rules.number("valor-start")));
    }
    let skills = Space { example: "Climbing +3, Swordplay +2", ..Space::list(SKILLS) };
    let feat = Space::list(FEAT).rows_of(FEAT, rules).rare(!warrior);
    let shining = rules.on("glimmer");
    let glimmer = [(FREE, "Free Glimmer"), ("Absorbed", "Absorbed")].map(|(name, label)| {
        let space = Space::new(Holds::Number, name).labelled(label);
        space.or(if shining { "0" } else { "" }).rare(!shining)
    });
    Blank { marks: &["Marks", FREE], ..Blank::default() }
        .panel("", vec![Space::detail("Class").rows_of("Class", rules).or("Warrior").in_title()])
        .panel(STRESS, vitals)
        .panel(SKILLS, vec![skills.of_part(SKILLS), feat.of_part(FEAT)])
        .panel("Connections", if warrior { Vec::new() } else { connections(rules) })
        .panel(FREE, glimmer.into())
        .panel("Gear", vec![Space::gear("Spear, lantern, rope")])
        .panel("Details", ["Look", "Former trade"].map(Space::detail).into())
}

fn connections(rules: Rulebook) -> Vec<Space> {
    let fact = |label| match label {
        "Association" | "History" => Space::detail(label).rows_of(label, rules),
        MISSION => Space::new(Holds::Secret, label),
        _ => Space::detail(label).rare(matches!(label, "Disgrace" | "Rival")),
    };
    let standing = [RANK, "Reputation"].map(|name| Space::number(name, 1));
    standing.into_iter().chain(connections::FACTS.map(fact)).collect()
}
