//! The sheets, and the Judge's own rolls.

use super::foes::{self, ATTACKS, BONUS};
use super::might::{self, EFFORT, TRAIT};
use super::verbs::{Lesson, Play, Striving};
use super::{EXPERIENCE, LANGUAGES, MIGHT, NARRATIVE, SILVER, TRAITS, fight, generator};
use crate::content::capitalised;
use crate::content::same_name;
use crate::mechanics::inventory;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, prose, row, section, stack, styled, tiles, toned,
    warning, wrap,
};
use crate::rules::{
    Glance, Input, Kind, Panels, Rulebook, Sheet, Tone, Verb, View, Widget, chance, kit,
    whole_number,
};

const MOST_WORDS: usize = 30;

/// The book's classes that the sheet's names. A `Sorcerer-thief` has two.
fn classes<'a>(sheet: &Sheet, rules: Rulebook<'a>) -> Vec<&'a str> {
    let typed = sheet.fact("Class");
    let is_typed = |name| typed.split([' ', '-', '/']).chain([typed]).any(|it| same_name(it, name));
    let known = rules.fields("Names for classes").into_iter();
    let named = known.filter(|(class, others)| others.split(", ").chain([*class]).any(is_typed));
    named.map(|(class, _)| class).collect()
}

pub fn is_sorcerer(sheet: &Sheet, rules: Rulebook) -> bool {
    classes(sheet, rules).contains(&"Sorcerer")
}

pub fn glance(sheet: &Sheet) -> Glance {
    let line = match sheet.kind {
        Kind::Character => generator::traits(sheet).join(" · "),
        Kind::Foe => format!("{} ({:+})", sheet.fact(ATTACKS), sheet.scores.get(BONUS)),
        _ => return Glance::default(),
    };
    let role =
        vec![sheet.fact("Class").to_owned(), sheet.fact("Homeland").replace("Eig", "the Eig")];
    Glance { role: joined(role, " of "), tracks: vec![MIGHT.to_owned()], line }
}

/// A button that rolls against the number in this option, with its chance.
fn trial(label: &str, verb: Play, option: &str, sheet: &Sheet, view: View) -> Widget {
    let striving = might::striving(view);
    let target = view.rules.number(option);
    let odds = chance(view.rules, &|ctx| {
        Ok(might::strive(&mut sheet.clone(), &striving, 0, target, ctx)? >= target)
    });
    button(&format!("{label} {target}+"), verb.by(sheet)).note(&kit::percent(odds))
}

/// The madness roll for one adventurer, or for the whole band.
pub fn madness(sheet: Option<&Sheet>, view: View) -> Widget {
    match sheet {
        Some(sheet) => trial(
            "Madness",
            Play::Madness { striving: might::striving(view) },
            "madness",
            sheet,
            view,
        ),
        None => {
            button("All roll for madness", Play::Madness { striving: Striving::default() }.action())
        }
    }
}

pub fn adventurer(sheet: &Sheet, view: View) -> Panels {
    let narrative = sheet.fact(NARRATIVE).replace("**", "*").replace('*', "**");
    let words = narrative.split_whitespace().count();
    let long =
        warning(&format!("This narrative has {words} words, and the limit is {MOST_WORDS}."));
    let traits = generator::traits(sheet);
    let traits = traits.iter().map(|name| kit::toggle(view, name, TRAIT, name));
    let tasks = ["easy", "hard", "dire"].map(|task| {
        let verb = Play::Task { striving: might::striving(view), difficulty: task.into() };
        trial(&capitalised(task), verb, task, sheet, view)
    });
    let unmarked =
        hint("Put *asterisks* round three traits in the narrative.").when(!narrative.contains('*'));
    let class = sheet.fact("Class");
    let unknown =
        toned(Tone::Muted, &format!("“{class}” plays as an Adventurer, with no sorcery."))
            .when(!class.trim().is_empty() && classes(sheet, view.rules).is_empty());
    let scores = vec![
        prose(narrative),
        long.when(words > MOST_WORDS),
        unmarked,
        unknown,
        styled("chips traits", traits.collect()),
        tiles(tasks.into()),
    ];

    let (mut weapons, mut gear) = (Vec::new(), Vec::new());
    for (place, item) in sheet.list("") {
        let line = inventory::plain_row(sheet, place, item, view.rules);
        if fight::is_weapon(item, view.rules) && inventory::is_sound(item, view.rules) {
            let attack = fight::attack_button("Attack", &item.line, &[sheet], &[], view);
            weapons.push(line.and(attack.spoken(&format!("Attack with {}", item.name()))));
        } else {
            gear.push(line);
        }
    }
    let perils = vec![
        button("Wound", Play::Wound.by(sheet)),
        button("Rest", Play::Rest.by(sheet)),
        button("Fear", Play::Fear.by(sheet)),
    ];
    let rolls =
        vec![fight::attack_button("Unarmed", "", &[sheet], &[], view), madness(Some(sheet), view)];
    let gear = vec![
        kit::cards(gear),
        kit::track(sheet, SILVER),
        kit::add_item(sheet, "", "Add an item", "Bronze axe (two-handed)"),
    ];
    Panels {
        vitals: vec![kit::track(sheet, MIGHT), kit::dial(view, "Effort", EFFORT, 0)],
        care: perils,
        scores: section("Tasks", "", scores),
        attacks: section("Fighting", "Fighting", vec![stack(weapons), pairs(rolls)]),
        powers: vec![sorcery(sheet, view).when(is_sorcerer(sheet, view.rules))],
        gear: section("Gear", "", gear),
        rest: vec![
            learning(sheet, view),
            stack(vec![
                kit::details(sheet, &["Class", NARRATIVE]),
                kit::tool(sheet, "gazetteer", "Gazetteer"),
            ]),
        ],
        ..Panels::default()
    }
}

fn sorcery(sheet: &Sheet, view: View) -> Widget {
    let mut spells = Vec::new();
    for (spell, cost) in
        view.rules.bullets("Sorcery").iter().filter_map(|spell| spell.split_once(": "))
    {
        let cast = Play::Cast { spell: Some(spell.into()), cost: whole_number(cost) };
        spells.push(button(spell, cast.by(sheet)).note(&format!("{cost} Might")));
    }
    let any = field(
        "Any other spell",
        "",
        Input::Submit("Cast"),
        Play::Cast { spell: None, cost: None }.by(sheet),
    );
    section("Sorcery", "Sorcery", vec![wrap(spells), any.note("Unbar the door")])
}

fn learning(sheet: &Sheet, view: View) -> Widget {
    let mut rows = Vec::new();
    for (list, tag) in [(TRAITS, TRAIT), (LANGUAGES, "language")] {
        rows.extend(
            sheet
                .list(list)
                .into_iter()
                .map(|(place, item)| kit::item(sheet, place, item).tag(tag)),
        );
    }
    rows.push(row("A little of the trade tongue", ""));
    let lessons = [Lesson::Might, Lesson::Trait, Lesson::Language].map(|lesson| {
        let what = lesson.word();
        let cost = format!("costs {}", view.rules.number(&format!("{what}-cost")));
        button(&format!("+1 {}", capitalised(what)), Play::Learn { lesson }.by(sheet)).note(&cost)
    });
    let granted = vec![
        kit::add_item(sheet, LANGUAGES, "Add a language", ""),
        kit::add_item(sheet, TRAITS, "Add a trait", ""),
    ];
    let body = vec![
        stack(rows),
        kit::track(sheet, EXPERIENCE),
        tiles(lessons.into()),
        fold("Learn at no cost", granted),
    ];
    section("Learning", "Rest and experience", body)
}

pub fn foe(sheet: &Sheet, view: View) -> Panels {
    let attack = fight::attack_button("Attack", "", &[sheet], &[], view);
    Panels {
        vitals: vec![kit::track(sheet, MIGHT)],
        care: vec![button("Wound", Play::Wound.by(sheet))],
        attacks: section(
            "Fighting",
            "Fighting",
            vec![pairs(vec![kit::track(sheet, BONUS), attack])],
        ),
        rest: vec![kit::details(sheet, &[])],
        ..Panels::default()
    }
}

pub fn judge(view: View) -> Vec<Widget> {
    let fear =
        primary("Roll fear", Play::Fear.action()).note("Each new round then rolls it for you");
    let rolls = vec![
        button("Nameless abomination", Play::Abomination.action()),
        madness(None, view),
        button("The band rests", Play::Rest.action()),
        button("Award experience", Play::Award.action()),
    ];
    vec![
        fear.when(foes::is_fear_due(view.scene, view.rules)),
        section("The Judge", "", vec![pairs(rolls)]),
    ]
}
