//! The sheets of characters, challenges and the party.

use super::glimmer::{self, FREE};
use super::skills::{self, SKILLS, Skill};
use super::stress::{self, STRESS};
use super::test_roll::{self, DIE};
use super::valor::{self, RANK, VALOR};
use super::verbs::{Approach, Described, Play};
use super::{challenge, connections, feats, generator};
use crate::rules::text::joined;
use crate::rules::widget::{button, fold, pairs, primary, row, section, stack, stat, toned, wrap};
use crate::rules::{
    Action, Edit, Glance, Kind, Panels, Rulebook, Sheet, Tone, Verb, View, Widget, kit,
};

pub fn glance(sheet: &Sheet, view: View) -> Glance {
    if sheet.kind == Kind::Group {
        return Glance::default();
    }
    let mut line = vec![valor::words(sheet), skills::labels(&skills::all(sheet)).join(", ")];
    if let Some(held) = glimmer::of_being(sheet, view) {
        line.push(format!("{held} {FREE}"));
        line.extend(glimmer::look(held, view.rules).map(|(_, word)| word.to_owned()));
    }
    let association = connections::kind(sheet, "Association");
    let role = [sheet.fact("Class"), &association, sheet.fact("Nature")];
    Glance {
        role: joined(role.map(str::to_owned).into(), " · "),
        tracks: vec![STRESS.to_owned()],
        line: joined(line, " · "),
    }
}

pub fn sheet(sheet: &Sheet, view: View) -> Panels {
    let rules = view.rules;
    let looking = |widget| glimmer::shimmering(widget, glimmer::of_being(sheet, view), rules);
    let with_glimmer = glimmer::in_play(sheet, view);
    match sheet.kind {
        Kind::Character => {
            let mut powers = vec![
                more_of_skills(sheet, rules),
                generator::class_notice(sheet),
                feats::rows(sheet, rules),
            ];
            if !valor::is_warrior(sheet) {
                powers.extend(connections::sections(sheet));
            }
            powers.push(looking(glimmer::page(sheet, view)).when(with_glimmer));
            let shown = [&connections::FACTS[..], &["Class", DIE, "Fate"]].concat();
            let health = health(sheet, rules);
            Panels {
                vitals: health.vitals.into_iter().map(looking).collect(),
                scores: looking(skill_list(sheet, view)),
                attacks: looking(fighting(sheet, view)),
                powers,
                gear: gear(sheet, "Gear", rules),
                rest: vec![kit::details(sheet, &shown)],
                ..health
            }
        }
        Kind::Foe => {
            let mut tracks = vec![kit::track(sheet, STRESS).rising(true)];
            let held = [VALOR, RANK, FREE].into_iter().filter(|name| sheet.scores.has(name));
            tracks.extend(held.map(|name| kit::track(sheet, name)));
            let wrest = button("Wrest its Glimmer", Play::Wrest.by(sheet));
            let mut controls = wrap(vec![wrest.when(sheet.scores.get(FREE) > 0)]);
            if !challenge::is_obstacle(sheet) {
                controls = valor::controls(sheet, rules, controls);
            }
            Panels {
                vitals: tracks.into_iter().map(looking).collect(),
                alarms: vec![kit::standing(sheet, stress::standing(sheet, rules)), controls],
                scores: looking(skill_list(sheet, view)),
                rest: vec![
                    more_of_skills(sheet, rules),
                    kit::details(sheet, &[]),
                    kit::rule("Challenges"),
                ],
                ..Panels::default()
            }
        }
        _ => Panels::plain(vec![
            kit::track(sheet, FREE).when(with_glimmer),
            gear(sheet, "Stash", rules),
        ]),
    }
}

fn health(sheet: &Sheet, rules: Rulebook) -> Panels {
    let limit = stat("Hit points", &sheet.scores.max(STRESS)).tap(Action::rule(STRESS));
    let suffer = match stress::room(sheet) {
        1.. => button("Take stress", Play::Suffer.by(sheet)),
        _ => primary("Take a condition", Play::Suffer.by(sheet)),
    };
    let owed = stress::marks_owed(sheet, rules);
    let marks =
        format!("{} {}", if owed > 0 { "Place" } else { "Free" }, kit::count(owed.abs(), "mark"));
    let buttons = vec![
        suffer,
        button("Rest", Play::Rest.by(sheet)),
        button("Lift a condition", Play::Lift.by(sheet)).when(!sheet.conditions.is_empty()),
        primary(&marks, Play::MendMarks.by(sheet)).when(owed != 0),
    ];
    Panels {
        vitals: vec![kit::track(sheet, STRESS).rising(true), limit],
        care: buttons,
        alarms: vec![kit::standing(sheet, stress::standing(sheet, rules))],
        ..Panels::default()
    }
}

/// A blow is a test of a skill, so this is only what a fight adds to one.
fn fighting(sheet: &Sheet, view: View) -> Widget {
    let damage = stat("Damage", &sheet.fact(DIE)).tap(Action::rule("Tests"));
    let valor = kit::track(sheet, VALOR).when(valor::is_warrior(sheet));
    let foes = kit::dial(view, "Foe's Valor", "foe-valor", own_valor(sheet));
    let body = vec![pairs(vec![damage, valor]), foes.when(valor::is_warrior(sheet))];
    section("Fighting", "", body)
}

fn own_valor(sheet: &Sheet) -> i64 {
    if valor::is_hidden(sheet) { 0 } else { valor::of(sheet) }
}

/// Adds the switches for apt gear and for combat to a row.
pub fn circumstances(view: View, row: Widget) -> Widget {
    let gear = kit::toggle(view, "Apt gear", "gear", "on").when(view.rules.on("apt-gear"));
    row.and(gear).and(kit::toggle(view, "Combat", "combat", "on"))
}

fn skill_list(sheet: &Sheet, view: View) -> Widget {
    let roll = |label, skill: &Skill| {
        let described = Described {
            approach: Approach::drafted(&skill.name, view),
            opposing_skill: view.number("against", 0),
            foes_valor: view.number("foe-valor", own_valor(sheet)),
        };
        let test = test_roll::described(sheet, &described, view.rules);
        let action = Play::Test { test: described }.by(sheet);
        let chance = kit::percent(test.chance(0, view.rules).filter(|_| !test.secret));
        button(label, action).note(&chance).spoken(&format!("Roll {}", skill.label()))
    };
    let mut rows = Vec::new();
    for skill in skills::all(sheet) {
        let die = if view.rules.on("skill-dice") { skill.die.as_str() } else { "" };
        let combat = if skill.is_for_fighting(view.rules) { "combat" } else { "" };
        let detail = joined(vec![combat.to_owned(), die.to_owned()], ", ");
        let marks = if skill.marks > 0 { kit::count(skill.marks, "mark") } else { String::new() };
        let menu = Edit::ItemMenu { place: skill.place }.by(sheet);
        rows.push(row(&skill.label(), &detail).tag(&marks).tap(menu).and(roll("Roll", &skill)));
    }
    let body = vec![
        kit::cards(rows),
        circumstances(view, kit::chips(vec![roll("No skill", &Skill::default())])),
        kit::dial(view, "Opposing skill", "against", 0),
    ];
    section(SKILLS, "Tests", body)
}

fn more_of_skills(sheet: &Sheet, rules: Rulebook) -> Widget {
    let effect = rules.option("effect-die");
    let how = format!("Roll d20 + skill against 10 + the opposing skill. Effect die {effect}.");
    let add = kit::add_item(sheet, SKILLS, "Add a skill", "Beekeeping +2");
    stack(vec![toned(Tone::Muted, &how), fold("New skill", vec![add])])
}

fn gear(sheet: &Sheet, title: &str, rules: Rulebook) -> Widget {
    let rows = sheet
        .list("")
        .into_iter()
        .map(|(place, item)| glimmer::item_row(sheet, place, item, rules));
    section(
        title,
        "",
        vec![kit::cards(rows.collect()), kit::add_item(sheet, "", "Add an item", "Lantern")],
    )
}
