//! The sheets of characters, challenges and the party.

use super::glimmer::{self, FREE};
use super::skills::{self, SKILLS, Skill};
use super::stress::{self, STRESS};
use super::test_roll::{self, DIE};
use super::valor::{self, RANK, VALOR};
use super::verbs::{Approach, Described, Play};
use super::{challenge, connections, feats, generator};
use crate::rules::text::joined;
use crate::rules::widget::{
    button, fold, pairs, primary, row, section, stack, stat, tiles, toned, wrap,
};
use crate::rules::{Action, Edit, Glance, Kind, Rulebook, Sheet, Tone, Verb, View, Widget, kit};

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

pub fn sheet(sheet: &Sheet, view: View) -> Vec<Widget> {
    let rules = view.rules;
    let looking = |widget| glimmer::shimmering(widget, glimmer::of_being(sheet, view), rules);
    let with_glimmer = glimmer::in_play(sheet, view);
    match sheet.kind {
        Kind::Character => {
            let mut page = vec![
                looking(vitals(sheet, rules)),
                looking(skill_list(sheet, view)),
                generator::class_notice(sheet),
                feats::rows(sheet, rules),
            ];
            if !valor::is_warrior(sheet) {
                page.extend(connections::sections(sheet));
            }
            page.push(looking(glimmer::page(sheet, view)).when(with_glimmer));
            page.push(gear(sheet, "Gear", rules));
            let shown = [&connections::FACTS[..], &["Class", DIE, "Fate"]].concat();
            page.push(kit::details(sheet, &shown));
            page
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
            let standing = kit::standing(sheet, stress::standing(sheet, rules));
            let state = section("Challenge", "Challenges", vec![standing, stack(tracks), controls]);
            vec![looking(state), looking(skill_list(sheet, view)), kit::details(sheet, &[])]
        }
        _ => vec![kit::track(sheet, FREE).when(with_glimmer), gear(sheet, "Stash", rules)],
    }
}

fn vitals(sheet: &Sheet, rules: Rulebook) -> Widget {
    let limit = stat("Hit points", &sheet.scores.max(STRESS)).tap(Action::rule(STRESS));
    let damage = stat("Damage", &sheet.fact(DIE)).tap(Action::rule("Tests"));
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
    let out = kit::standing(sheet, stress::standing(sheet, rules));
    let valor = kit::track(sheet, VALOR).when(valor::is_warrior(sheet));
    let tracks = pairs(vec![kit::track(sheet, STRESS).rising(true), valor]);
    stack(vec![out, tiles(vec![limit, damage]), tracks, wrap(buttons)])
}

/// Adds the switches for apt gear and for combat to a row.
pub fn circumstances(view: View, row: Widget) -> Widget {
    let gear = kit::toggle(view, "Apt gear", "gear", "on").when(view.rules.on("apt-gear"));
    row.and(gear).and(kit::toggle(view, "Combat", "combat", "on"))
}

fn skill_list(sheet: &Sheet, view: View) -> Widget {
    let own_valor = if valor::is_hidden(sheet) { 0 } else { valor::of(sheet) };
    let roll = |label, skill: &Skill| {
        let described = Described {
            approach: Approach::drafted(&skill.name, view),
            opposing_skill: view.number("against", 0),
            foes_valor: view.number("foe-valor", own_valor),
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
    let effect = view.rules.option("effect-die");
    let how = format!("Roll d20 + skill against 10 + the opposing skill. Effect die {effect}.");
    let foe_valor =
        kit::dial(view, "Foe's Valor", "foe-valor", own_valor).when(valor::is_warrior(sheet));
    let body = vec![
        stack(rows),
        toned(Tone::Muted, &how),
        pairs(vec![kit::dial(view, "Opposing skill", "against", 0), foe_valor]),
        circumstances(view, wrap(vec![roll("No skill", &Skill::default())])),
        fold("New skill", vec![kit::add_item(sheet, SKILLS, "Add a skill", "Beekeeping +2")]),
    ];
    section(SKILLS, "Tests", body)
}

fn gear(sheet: &Sheet, title: &str, rules: Rulebook) -> Widget {
    let rows = sheet
        .list("")
        .into_iter()
        .map(|(place, item)| glimmer::item_row(sheet, place, item, rules));
    section(
        title,
        "",
        vec![stack(rows.collect()), kit::add_item(sheet, "", "Add an item", "Lantern")],
    )
}
