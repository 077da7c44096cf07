//! One table's page: its rows with their chances, the ways to roll it, and its keeping.

use super::rolling::{COUNT, DICE, MODIFIER, NO_REPEATS, SETTINGS, Way};
use super::{calls, export_buttons, tables_of};
use crate::app::verbs::{Columns, Tables};
use crate::app::{App, Page};
use crate::content::{Table, export, same_name};
use crate::rules::widget::{
    button, field, fold, grid, hint, nothing, pairs, primary, quiet, section, stack, stepper,
    styled, switch, warning, wrap,
};
use crate::rules::{Action, Given, Input, Look, Verb, Widget, whole_number};
use crate::save::{Shelf, Writing};

const SHOWN: &str = "shown";
const ROWS_AT_A_TIME: usize = 200;
const MOST_WARNINGS: usize = 20;

pub fn page(app: &App, writing: &Writing) -> Page {
    let tables = tables_of(writing);
    let way = Way::chosen(app);
    let id = || writing.id.clone();
    let roll = |columns| Tables::Roll { id: id(), columns }.action();
    let shown = app.draft(SHOWN).parse().unwrap_or(ROWS_AT_A_TIME);
    let mut rows = grids(&tables, shown, &|table| way.chances(table));
    let more = Action::draft(SHOWN).with(shown.saturating_add(ROWS_AT_A_TIME));
    rows.push(
        button("Show more rows", more).when(tables.iter().any(|table| table.rows.len() > shown)),
    );
    let mut columns = vec![hint("Roll just")];
    for (place, table) in tables.iter().enumerate().filter(|_| tables.len() > 1) {
        columns.push(
            button(&table.name, roll(Columns::Only(place)))
                .spoken(&format!("Roll {} alone", table.name)),
        );
    }
    let body = vec![
        stack(vec![
            warnings(&tables, false),
            calls::doubtful(app, writing),
            in_campaigns(app, writing, &tables),
            other_ways(app, writing),
            wrap(columns).when(tables.len() > 1),
            stack(rows),
        ]),
        section(
            "Keep and share",
            "",
            vec![
                pairs(vec![
                    button("Share a link", Action::go(&["share/table/", &writing.id].concat())),
                    button("Make a copy", Tables::Copy { id: id() }.action()),
                ]),
                field(
                    "Group",
                    &writing.folder,
                    Input::Line,
                    Tables::Group { id: id(), to: Given::LATER }.action(),
                )
                .note("Such as Marshes, or Friday game"),
                hint("Export as a file:"),
                export_buttons(&writing.id),
                button("Delete", Tables::Delete { id: id() }.action()).look(Look::Danger),
            ],
        ),
    ];
    let dice = tables.first().map(|table| way.label(table)).unwrap_or_default();
    let dock = if tables.len() > 1 {
        let one_die =
            tables.windows(2).all(|pair| matches!(pair, [one, other] if one.dice == other.dice));
        let each = primary("A die each", roll(Columns::Each));
        let together = button("One die for all", roll(Columns::Together));
        vec![if one_die { pairs(vec![together.note(&dice), each.note(&dice)]) } else { each }]
    } else {
        vec![primary(&format!("Roll {dice}"), roll(Columns::Each))]
    };
    let page = Page::new(&writing.name, body).subtitle(&writing.folder).back("Tables", "tables");
    Page { dock, ..page.menu(quiet("Edit", Action::go(&["tables/edit/", &writing.id].concat()))) }
}

/// A table's rows, to be looked at before it is kept. Nothing for any other writing.
pub fn preview(writing: &Writing) -> Option<Vec<Widget>> {
    let tables = Some(writing).filter(|writing| writing.shelf == Shelf::Table).map(tables_of)?;
    let longest = tables.iter().map(|table| table.rows.len()).max()?;
    let mut body = vec![warnings(&tables, false)];
    body.extend(grids(&tables, ROWS_AT_A_TIME, &|_| Vec::new()));
    body.push(hint("These are the first 200 rows.").when(longest > ROWS_AT_A_TIME));
    Some(vec![stack(body)])
}

/// Up to `most` rows of each table. Columns on the same rolls stand side by side, three at a time.
pub fn grids(
    tables: &[Table],
    most: usize,
    chances: &dyn Fn(&Table) -> Vec<String>,
) -> Vec<Widget> {
    let mut grids = Vec::new();
    for columns in tables
        .chunk_by(export::in_step)
        .flat_map(|columns| columns.chunks(if columns.len() == 3 { 3 } else { 2 }))
    {
        let Some(first) = columns.first() else {
            continue;
        };
        let chances = chances(first);
        let mut header = vec![first.dice.clone()];
        header.extend(
            columns
                .iter()
                .map(|table| if tables.len() > 1 { &table.name } else { "Result" }.to_owned()),
        );
        header.extend(chances.first().map(|_| "Chance".to_owned()));
        let mut lines = vec![header];
        for (place, row) in first.rows.iter().enumerate().take(most) {
            let mut cells = vec![row.label()];
            for row in columns.iter().filter_map(|table| table.rows.get(place)) {
                cells.push(row.text.replace("[[", "‹").replace("]]", "›"));
            }
            cells.extend(chances.get(place).cloned());
            lines.push(cells);
        }
        grids.push(styled(
            if chances.is_empty() { "rolls" } else { "rolls chances" },
            vec![grid(lines)],
        ));
    }
    grids
}

/// Each gap and overlap, once, though every column may share it.
pub fn warnings(tables: &[Table], with_lines: bool) -> Widget {
    let mut said = Vec::new();
    for problem in tables.iter().flat_map(|table| &table.problems) {
        let text = if with_lines { problem.to_string() } else { problem.text.clone() };
        if said.len() <= MOST_WARNINGS && !said.contains(&text) {
            said.push(text);
        }
    }
    if let Some(last) = said.get_mut(MOST_WARNINGS) {
        "There are more problems. Mend these to see them.".clone_into(last);
    }
    stack(said.iter().map(|text| warning(text)).collect()).when(!said.is_empty())
}

fn other_ways(app: &App, writing: &Writing) -> Widget {
    let dial = |label: &str, key: &str, start| {
        stepper(label, "", whole_number(app.draft(key)).unwrap_or(start), Action::draft(key))
    };
    let changed = SETTINGS.iter().any(|key| !app.draft(key).is_empty());
    fold(
        "Other ways to roll",
        vec![
            dial("How many", COUNT, 1),
            switch("No repeats", app.draft(NO_REPEATS) == "on", Action::draft(NO_REPEATS)),
            dial("Modifier", MODIFIER, 0),
            field("Another die", app.draft(DICE), Input::Line, Action::draft(DICE))
                .note("Such as d4, or 2d6kh1."),
            field(
                "Look up a number",
                "",
                Input::Submit("Look up"),
                Tables::LookUp { id: writing.id.clone(), total: Given::LATER }.action(),
            ),
            quiet("Back to a plain roll", Tables::Reset.action()).when(changed),
        ],
    )
}

/// For a copy of a game's table: which campaigns roll it in place of the original.
fn in_campaigns(app: &App, writing: &Writing, tables: &[Table]) -> Widget {
    if writing.game.is_empty() {
        return nothing();
    }
    let game = app.game(&writing.game);
    let known = |table: &Table| {
        game.book()
            .document()
            .table(&table.name)
            .is_some_and(|own| same_name(&own.name, &table.name))
    };
    if !tables.iter().any(known) {
        return hint(&format!(
            "{} has no table of this name, so its generators will not use this one.",
            game.card().title
        ));
    }
    let mut switches = Vec::new();
    for record in app.store.records("campaign:") {
        // A book that makes no characters, such as one of journeys, serves every campaign.
        let plays = |game_id: &str| {
            !game_id.is_empty() && (game_id == writing.game || game.card().hero.is_empty())
        };
        if let Some(campaign) = record.campaign().filter(|campaign| plays(&campaign.game)) {
            // The switch adds whether it is on.
            let action =
                Tables::Use { id: writing.id.clone(), campaign: campaign.id.clone(), on: false }
                    .action();
            switches.push(
                switch(
                    &format!("Use in {}", campaign.name),
                    campaign.tables.contains(&writing.id),
                    action,
                )
                .note("Its generators roll this in place of the game's own."),
            );
        }
    }
    if switches.is_empty() {
        switches.push(hint("A campaign's generators can roll this in place of the game's own."));
        switches.push(button("Start a campaign", Action::go("campaigns")));
    }
    stack(switches)
}
