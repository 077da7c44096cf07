//! The page where any value of any sheet can be rerolled, picked or typed.

use super::title_of;
use crate::app::stage::{LOOSE, Stage};
use crate::app::verbs::{Campaigns, Characters, Naming};
use crate::app::{App, Page};
use crate::engine::CARRIED;
use crate::rules::pictures::portrait;
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, quiet, row, section, stack, styled, wrap,
};
use crate::rules::{
    Action, Edit, Given, Input, Item, Kind, Look, Part, Sheet, Verb, Widget, reading,
};

const REMOVE: &str = "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13";

pub fn edit(app: &App, id: &str) -> Option<Page> {
    let sheet = &app.sheet(id)?;
    let stage = app.stage_of_sheet(sheet);
    let add = |label, example, edit: Edit| {
        field(label, "", Input::Submit("Add"), edit.by(sheet)).note(example)
    };
    let parts: Vec<Widget> =
        stage.game.parts(sheet, stage.view(app)).iter().map(|part| part_row(sheet, part)).collect();
    let (rolled, swaps) =
        (!parts.is_empty(), sheet.kind == Kind::Character && stage.game.abilities().len() > 1);
    let counters = sheet.counters.0.iter().map(|counter| {
        row(&counter.name, "")
            .and(remove(&counter.name, Edit::DropCounter { name: counter.name.clone() }.by(sheet)))
    });
    let conditions = sheet.conditions.iter().map(|held| {
        row(held, "").and(remove(held, Edit::DropCondition { name: held.clone() }.by(sheet)))
    });
    let items =
        sheet.items.iter().enumerate().map(|(place, item)| item_fields(&stage, sheet, place, item));
    let derived = stage.game.derived(sheet, stage.rules());
    let derived_names: Vec<String> = derived.iter().map(|(name, _)| name.clone()).collect();
    let derived: Vec<Widget> =
        derived.iter().map(|(name, value)| worked_out(sheet, name, *value)).collect();
    let any_derived = !derived.is_empty();
    let rename = naming(sheet, Naming::Type, Edit::Name { to: Given::LATER });
    let mut body = vec![
        stack(vec![
            row("Portrait", "Reroll it, pick one or use a photo")
                .pictured(portrait(sheet))
                .tap(Action::go(&format!("portrait/{id}"))),
            field("Name", &sheet.name, Input::Line, rename).note("Nameless"),
            field(
                "Player",
                &sheet.player,
                Input::Line,
                Edit::Player { to: Given::LATER }.by(sheet),
            )
            .when(sheet.kind == Kind::Character),
        ]),
        section(
            "Reroll or pick",
            "",
            vec![stack(parts), button("Swap two abilities", Edit::Swap.by(sheet)).when(swaps)],
        )
        .when(rolled),
        section("Scores", "", scores(sheet, &derived_names)).when(!sheet.scores.is_empty()),
        section(
            "Worked out",
            "",
            vec![hint("Type over a number to overrule the rules."), pairs(derived)],
        )
        .when(any_derived),
        section(
            "Details",
            "",
            vec![
                facts(sheet),
                add("Add a detail", "Eyes: one", Edit::AddFact { line: Given::LATER }),
            ],
        ),
        section(
            "Items",
            "",
            vec![
                stack(items.collect()),
                add("Add an item", "", Edit::AddItem { list: String::new(), line: Given::LATER }),
            ],
        ),
        section(
            "Conditions",
            "",
            vec![
                stack(conditions.collect()),
                add("Add a condition", "Poisoned", Edit::TypeCondition { name: Given::LATER }),
            ],
        ),
        section(
            "Counters",
            "",
            vec![
                stack(counters.collect()),
                add("Add a counter", "Torches", Edit::AddCounter { name: Given::LATER }),
            ],
        ),
        campaigns(app, sheet),
        wrap(vec![
            primary("Done", Edit::Done.by(sheet)),
            button("Delete", Characters::Delete.by(sheet)).look(Look::Danger),
        ]),
    ];
    crate::mechanics::inventory::annotate(sheet, stage.rules(), &mut body);
    reading::annotate(&*stage.game, sheet, stage.view(app), &mut body);
    let page = Page::new(title_of(sheet), body)
        .of(stage.game.card())
        .subtitle("Every change is saved at once.");
    Some(page.back("the sheet", &format!("sheet/{id}")))
}

fn remove(name: &str, action: Action) -> Widget {
    button(&format!("Remove {name}"), action).look(Look::Icon(REMOVE))
}

/// A group's name is changed by its campaign, which may bear it too.
fn naming(sheet: &Sheet, how: Naming, edit: Edit) -> Action {
    match sheet.kind {
        Kind::Group => Campaigns::NameGroup { how, typed: Given::LATER }.by(sheet),
        _ => edit.by(sheet),
    }
}

fn part_row(sheet: &Sheet, part: &Part) -> Widget {
    let control = |label: &str, how, edit: Edit| {
        let action = if part.label == "Name" { naming(sheet, how, edit) } else { edit.by(sheet) };
        button(label, action).spoken(&format!("{label} {}", part.label))
    };
    row(&part.label, &part.shown)
        .and(control("Reroll", Naming::Reroll, Edit::Reroll { part: part.label.clone() }))
        .and(control("Pick", Naming::Pick, Edit::Pick { part: part.label.clone() }))
}

fn number(label: &str, value: i64, action: Action) -> Widget {
    field(label, &value.to_string(), Input::Number, action)
}

fn worked_out(sheet: &Sheet, name: &str, value: i64) -> Widget {
    let overrule = Edit::Overrule { name: name.into(), to: Given::LATER }.by(sheet);
    let release = quiet("Release", Edit::Release { name: name.into() }.by(sheet))
        .note("set by hand")
        .spoken(&format!("Release {name}"));
    stack(vec![number(name, value, overrule), release.when(sheet.overruled.has(name))])
}

/// A maximum that the rules work out is listed with those that they do.
fn scores(sheet: &Sheet, derived: &[String]) -> Vec<Widget> {
    let (mut tracks, mut plain) = (Vec::new(), Vec::new());
    for score in &sheet.scores.0 {
        let now = number(
            &score.name,
            score.now,
            Edit::Score { name: score.name.clone(), to: Given::LATER }.by(sheet),
        );
        match score.max.filter(|_| !derived.contains(&format!("Max {}", score.name))) {
            Some(max) => tracks.extend([
                now,
                number(
                    &format!("Max {}", score.name),
                    max,
                    Edit::Max { name: score.name.clone(), to: Given::LATER }.by(sheet),
                ),
            ]),
            None => plain.push(now),
        }
    }
    vec![pairs(tracks), pairs(plain)]
}

fn facts(sheet: &Sheet) -> Widget {
    let fields = sheet.facts.iter().filter(|fact| fact.label != CARRIED).map(|fact| {
        let typed = field(
            &fact.label,
            &fact.text,
            Input::Lines,
            Edit::Fact { label: fact.label.clone(), text: Given::LATER }.by(sheet),
        );
        let drop = remove(&fact.label, Edit::DropFact { label: fact.label.clone() }.by(sheet));
        let typed = styled("beside", vec![typed, drop]);
        if fact.secret { fold(&format!("{} (secret)", fact.label), vec![typed]) } else { typed }
    });
    stack(fields.collect())
}

fn item_fields(stage: &Stage, sheet: &Sheet, place: usize, item: &Item) -> Widget {
    let label = format!("{} {}", if item.list.is_empty() { "Item" } else { &item.list }, place + 1);
    let line =
        field(&label, &item.line, Input::Line, Edit::Item { place, line: Given::LATER }.by(sheet));
    let line =
        styled("beside", vec![line, remove(item.name(), Edit::DropItem { place }.by(sheet))]);
    let marks = item.marks.0.iter().flat_map(|mark| {
        let set = Edit::Mark { place, name: mark.name.clone(), to: Given::LATER };
        let clear = Edit::ClearMark { place, name: mark.name.clone() };
        let label = format!("{}: {}", item.name(), mark.name);
        [
            number(&label, mark.now, set.by(sheet)),
            quiet("Clear", clear.by(sheet)).spoken(&format!("Clear {label}")),
        ]
    });
    let read = stage.rules().read(item);
    let says_more =
        !read.value.qualities.is_empty() || !read.unread.is_empty() || read.value.near.is_some();
    let correct =
        |correction: &str| Edit::PlaysAs { place, correction: Given::now(correction) }.by(sheet);
    let shown = item.list.is_empty() && (says_more || !item.plays_as.is_unsaid());
    let reading = shown.then(|| reading::panel(&*stage.game, item, stage.rules(), &correct));
    stack(vec![line, reading.unwrap_or_default(), pairs(marks.collect())])
}

fn campaigns(app: &App, sheet: &Sheet) -> Widget {
    let records = app.store.records("campaign:");
    let fits = |game: &str| game == sheet.game || sheet.kind == Kind::Ship;
    let campaigns = records
        .iter()
        .filter_map(|record| record.campaign())
        .filter(|campaign| campaign.id != LOOSE && fits(&campaign.game));
    let choice = |name: &str, id: &str, on| {
        button(name, Characters::Move { campaign: id.into() }.by(sheet)).pressed(on)
    };
    let mut choices: Vec<Widget> = campaigns
        .map(|campaign| choice(&campaign.name, &campaign.id, campaign.id == sheet.campaign))
        .collect();
    let any = !choices.is_empty() && matches!(sheet.kind, Kind::Character | Kind::Ship);
    choices.push(choice("None", "", app.campaign(&sheet.campaign).is_none()));
    section("Campaign", "", vec![wrap(choices)]).when(any)
}
