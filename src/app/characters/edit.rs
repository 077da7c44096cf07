//! The page where any value of any sheet can be rerolled, picked or typed.

use super::title_of;
use crate::app::stage::{LOOSE, Stage};
use crate::app::{App, Page};
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, quiet, row, section, stack, styled, wrap,
};
use crate::rules::{Action, Input, Item, Kind, Look, Part, Sheet, Widget, reading};

const REMOVE: &str = "M5 7h14M9 7V4h6v3M7 7l1 13h8l1-13";

pub fn edit(app: &App, id: &str) -> Option<Page> {
    let sheet = &app.sheet(id)?;
    let stage = app.stage_of_sheet(sheet);
    let by = |verb| Action::by(sheet, verb);
    let add = |label, example, action| field(label, "", Input::Submit("Add"), action).note(example);
    let parts: Vec<Widget> =
        stage.game.parts(sheet, stage.view(app)).iter().map(|part| part_row(sheet, part)).collect();
    let (rolled, swaps) =
        (!parts.is_empty(), sheet.kind == Kind::Character && stage.game.abilities().len() > 1);
    let counters = sheet.counters.0.iter().map(|counter| {
        row(&counter.name, "")
            .and(remove(&counter.name, by("edit.drop-counter").with(&counter.name)))
    });
    let conditions = sheet
        .conditions
        .iter()
        .map(|held| row(held, "").and(remove(held, by("edit.drop-condition").with(held))));
    let items =
        sheet.items.iter().enumerate().map(|(place, item)| item_fields(&stage, sheet, place, item));
    let derived = stage.game.derived(sheet, stage.rules());
    let derived_names: Vec<String> = derived.iter().map(|(name, _)| name.clone()).collect();
    let derived: Vec<Widget> =
        derived.iter().map(|(name, value)| worked_out(sheet, name, *value)).collect();
    let any_derived = !derived.is_empty();
    let mut body = vec![
        stack(vec![
            field("Name", &sheet.name, Input::Line, naming(sheet, "name")).note("Nameless"),
            field("Player", &sheet.player, Input::Line, by("edit.player"))
                .when(sheet.kind == Kind::Character),
        ]),
        section(
            "Reroll or pick",
            "",
            vec![stack(parts), button("Swap two abilities", by("edit.swap")).when(swaps)],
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
            vec![facts(sheet), add("Add a detail", "Eyes: one", by("edit.add-fact"))],
        ),
        section(
            "Items",
            "",
            vec![stack(items.collect()), add("Add an item", "", by("edit.add-item").with(""))],
        ),
        section(
            "Conditions",
            "",
            vec![
                stack(conditions.collect()),
                add("Add a condition", "Poisoned", by("edit.add-condition")),
            ],
        ),
        section(
            "Counters",
            "",
            vec![
                stack(counters.collect()),
                add("Add a counter", "Torches", by("edit.add-counter")),
            ],
        ),
        campaigns(app, sheet),
        wrap(vec![
            primary("Done", by("edit.done")),
            button("Delete", by("characters.delete")).look(Look::Danger),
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
fn naming(sheet: &Sheet, how: &str) -> Action {
    match sheet.kind {
        Kind::Group => Action::by(sheet, "campaign.name-group").with(how),
        _ => Action::by(sheet, &format!("edit.{how}")),
    }
}

fn part_row(sheet: &Sheet, part: &Part) -> Widget {
    let control = |label: &str, how| {
        let action = match part.label.as_str() {
            "Name" => naming(sheet, how),
            _ => Action::by(sheet, &format!("edit.{how}")),
        };
        button(label, action.with(&part.label)).spoken(&format!("{label} {}", part.label))
    };
    row(&part.label, &part.shown).and(control("Reroll", "reroll")).and(control("Pick", "pick"))
}

fn number(label: &str, value: i64, action: Action) -> Widget {
    field(label, &value.to_string(), Input::Number, action)
}

fn worked_out(sheet: &Sheet, name: &str, value: i64) -> Widget {
    let by = |verb| Action::by(sheet, verb).with(name);
    let release =
        quiet("Release", by("edit.release")).note("set by hand").spoken(&format!("Release {name}"));
    stack(vec![number(name, value, by("edit.overrule")), release.when(sheet.overruled.has(name))])
}

/// A maximum that the rules work out is listed with those that they do.
fn scores(sheet: &Sheet, derived: &[String]) -> Vec<Widget> {
    let (mut tracks, mut plain) = (Vec::new(), Vec::new());
    for score in &sheet.scores.0 {
        let now = number(&score.name, score.now, Action::by(sheet, "edit.score").with(&score.name));
        match score.max.filter(|_| !derived.contains(&format!("Max {}", score.name))) {
            Some(max) => tracks.extend([
                now,
                number(
                    &format!("Max {}", score.name),
                    max,
                    Action::by(sheet, "edit.max").with(&score.name),
                ),
            ]),
            None => plain.push(now),
        }
    }
    vec![pairs(tracks), pairs(plain)]
}

fn facts(sheet: &Sheet) -> Widget {
    let fields = sheet.facts.iter().map(|fact| {
        let typed = field(
            &fact.label,
            &fact.text,
            Input::Lines,
            Action::by(sheet, "edit.fact").with(&fact.label),
        );
        let drop = remove(&fact.label, Action::by(sheet, "edit.drop-fact").with(&fact.label));
        let typed = styled("beside", vec![typed, drop]);
        if fact.secret { fold(&format!("{} (secret)", fact.label), vec![typed]) } else { typed }
    });
    stack(fields.collect())
}

fn item_fields(stage: &Stage, sheet: &Sheet, place: usize, item: &Item) -> Widget {
    let label = format!("{} {}", if item.list.is_empty() { "Item" } else { &item.list }, place + 1);
    let line = field(&label, &item.line, Input::Line, Action::by(sheet, "edit.item").with(place));
    let line = styled(
        "beside",
        vec![line, remove(item.name(), Action::by(sheet, "edit.drop-item").with(place))],
    );
    let marks = item.marks.0.iter().flat_map(|mark| {
        let by = |verb| Action::by(sheet, verb).with(place).with(&mark.name);
        let label = format!("{}: {}", item.name(), mark.name);
        [
            number(&label, mark.now, by("edit.mark")),
            quiet("Clear", by("edit.clear-mark")).spoken(&format!("Clear {label}")),
        ]
    });
    let read = stage.rules().read(item);
    let says_more =
        !read.value.qualities.is_empty() || !read.unread.is_empty() || read.value.near.is_some();
    let correct =
        |correction: &str| Action::by(sheet, "edit.plays-as").with(place).with(correction);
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
        button(name, Action::by(sheet, "characters.move").with(id)).pressed(on)
    };
    let mut choices: Vec<Widget> = campaigns
        .map(|campaign| choice(&campaign.name, &campaign.id, campaign.id == sheet.campaign))
        .collect();
    let any = !choices.is_empty() && matches!(sheet.kind, Kind::Character | Kind::Ship);
    choices.push(choice("None", "", app.campaign(&sheet.campaign).is_none()));
    section("Campaign", "", vec![wrap(choices)]).when(any)
}
