//! What is rolled as time passes, and the tables that are kept at hand.

use super::whereabouts;
use crate::app::App;
use crate::app::adventures::field_of;
use crate::app::stage::Stage;
use crate::app::verbs::Exploring;
use crate::content::capitalised;
use crate::mechanics::explore::{Check, EXPLORING, Explore, Procedure, TREASURE_TYPES, Terrain};
use crate::rules::widget::{
    button, field, fold, group, hint, quiet, section, select, stack, styled, switch, text, warning,
};
use crate::rules::{Action, Given, Input, Layout, Referee, Span, Verb, Widget};
use crate::save::Shelf;

const STAYING: &str = "Not travelling";
const CHOOSE: &str = "Choose a table";

/// The hex's terrain, or else the one that was chosen.
fn terrain<'a>(app: &App, stage: &'a Stage) -> (Option<Terrain<'a>>, String) {
    let expedition = &stage.scene.expedition;
    let hex = whereabouts(app, expedition)
        .and_then(|(opened, here)| Some(opened.adventure.places[here?].terrain.clone()));
    let hex = hex.unwrap_or_default();
    let chosen = Some(&expedition.terrain).filter(|chosen| *chosen == STAYING || hex.is_empty());
    (Terrain::named(chosen.unwrap_or(&hex), stage.rules()), hex)
}

/// Each check, and whose it is. An adventure's takes the place of the book's of that span.
fn checks(app: &App, stage: &Stage) -> Vec<(Check, &'static str)> {
    let (expedition, mut checks) = (&stage.scene.expedition, Vec::new());
    if let Some((opened, _)) = whereabouts(app, expedition) {
        let own = field_of(&opened.adventure, "Check");
        checks.extend(own.filter_map(|text| Some((Check::read(text).ok()?, "The adventure's"))));
    }
    let (spans, terrain): (Vec<Span>, _) =
        (checks.iter().map(|(check, _)| check.span).collect(), terrain(app, stage).0);
    for check in
        Procedure::of(stage.rules()).checks.into_iter().filter(|check| !spans.contains(&check.span))
    {
        checks.push(match terrain.as_ref().filter(|_| check.span == Span::Day) {
            Some(terrain) => {
                let table = if terrain.table.is_empty() {
                    check.table.clone()
                } else {
                    terrain.table.to_owned()
                };
                (
                    Check { chance: Some((terrain.encounter, 6)), table, ..check },
                    "The book's, for this terrain",
                )
            }
            None => (check, "The book's"),
        });
    }
    let own = expedition.checks.iter().filter_map(|text| Check::read(text).ok());
    checks.extend(own.map(|check| (check, "Yours. Switching it off removes it")));
    checks
}

/// The action that passes a turn or a day here, with all that it brings.
pub fn passing(app: &App, stage: &Stage, span: Span) -> Action {
    let mut checks: Vec<String> =
        checks(app, stage).iter().map(|(check, _)| check.to_string()).collect();
    checks.retain(|check| !stage.scene.expedition.muted.contains(check));
    let lost = terrain(app, stage).0.map_or(0, |terrain| terrain.lost);
    Explore::Pass { span, lost, checks: checks.join("\n") }.action()
}

pub fn as_time_passes(app: &App, stage: &Stage) -> Widget {
    let (rules, expedition) = (stage.rules(), &stage.scene.expedition);
    let mut body = vec![travel(app, stage)];
    for (check, whose) in checks(app, stage) {
        let text = check.to_string();
        let on = !expedition.muted.contains(&text);
        body.push(
            switch(&capitalised(&text), on, Exploring::Check { text, on: Given::LATER }.action())
                .note(whose),
        );
        let missing = format!("There is no table called “{}”.", check.table);
        body.push(warning(&missing).when(on && rules.table(&check.table).is_none()));
    }
    let procedure = Procedure::of(rules);
    let has_own = rules.book.section(EXPLORING).is_some();
    let food = format!("Each day, each character eats: {}.", procedure.food.join(" or "));
    body.push(hint(&food).when(!procedure.food.is_empty()));
    body.push(
        hint("Our addition: this game says nothing of exploring, so a torch burns for an hour.")
            .when(!has_own),
    );
    body.extend(
        procedure
            .problems
            .iter()
            .map(|(line, mend)| warning(&format!("“{line}” is left out. {mend}"))),
    );
    let add = field(
        "Add a check",
        "",
        Input::Submit("Add"),
        Exploring::AddCheck { text: Given::LATER }.action(),
    );
    body.push(add.note("1 in 6 every 3 turns on Foes"));
    section("As time passes", if has_own { EXPLORING } else { "" }, body)
}

fn travel(app: &App, stage: &Stage) -> Widget {
    let (all, (terrain, hex)) = (Terrain::all(stage.rules()), terrain(app, stage));
    let names: Vec<&str> =
        if hex.is_empty() { all.iter().map(Terrain::name).collect() } else { vec![&hex] };
    let is_staying =
        stage.scene.expedition.terrain == STAYING || (hex.is_empty() && terrain.is_none());
    let chosen = if is_staying {
        STAYING
    } else if hex.is_empty() {
        &stage.scene.expedition.terrain
    } else {
        &hex
    };
    let menu = select(
        "Travelling through",
        &[&[STAYING][..], &names].concat(),
        chosen,
        Exploring::Terrain { to: Given::LATER }.action(),
    );
    let about = match terrain {
        Some(terrain) => {
            text(&format!("{} miles a day. Lost on {} in 6.", terrain.miles, terrain.lost))
        }
        None => warning(&format!("The book has no terrain called “{hex}”, so nobody gets lost."))
            .when(!is_staying),
    };
    stack(vec![menu, about]).when(!all.is_empty())
}

/// The names of the tables that could be pinned or checked.
pub fn tables(app: &App, stage: &Stage) -> Vec<String> {
    let opened = whereabouts(app, &stage.scene.expedition).map(|(opened, _)| opened);
    let own = app.store.records(&Shelf::Table.key(""));
    let mut names: Vec<String> = own.iter().map(|table| table.body.name().to_owned()).collect();
    let tables = opened.iter().flat_map(|opened| &opened.adventure.tables).take(200);
    names.extend(tables.chain(&stage.rules().book.tables).map(|table| table.name.clone()));
    names.extend(stage.rules().book.section("Foes").map(|foes| foes.title.clone()));
    names
}

pub fn at_hand(app: &App, stage: &Stage) -> Widget {
    let pins = &stage.scene.expedition.pins;
    let pinned = pins.iter().map(|name| {
        let unpin = quiet("Unpin", Exploring::Unpin { name: name.clone() }.action());
        let roll = button(name, Referee::Table { name: name.clone() }.action())
            .spoken(&format!("Roll {name}"));
        styled("beside", vec![roll, unpin.spoken(&format!("Unpin {name}"))])
    });
    let mut body: Vec<Widget> = pinned.collect();
    // The list of every table is long, and is made only when it is wanted.
    body.push(if app.draft("visit:pinning") == pins.len().to_string() {
        let names = tables(app, stage);
        let names: Vec<&str> =
            [CHOOSE].into_iter().chain(names.iter().map(String::as_str)).collect();
        select("Pin a table", &names, CHOOSE, Exploring::Pin { name: Given::LATER }.action())
    } else {
        quiet("Pin a table", Action::draft("visit:pinning").with(pins.len()))
    });
    let types = stage.rules().fields(TREASURE_TYPES).into_iter().map(|(name, _)| {
        button(name, Explore::Hoard { name: name.into() }.action())
            .spoken(&format!("Treasure type {name}"))
    });
    let types: Vec<Widget> = types.collect();
    let any = !types.is_empty();
    body.push(fold("Roll a treasure type", vec![group(Layout::Keys, types)]).when(any));
    section("Tables", "", body)
}
