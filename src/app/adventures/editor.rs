//! An adventure's text, beside its problems and its map.

use super::field_of;
use super::map::{Sight, chart};
use crate::app::verbs::{Adventures, Exploring};
use crate::app::{App, Page};
use crate::content::Problem;
use crate::content::adventure::Adventure;
use crate::mechanics::explore::Check;
use crate::rules::widget::{
    button, field, hint, primary, quiet, row, section, stack, styled, text, warning, wrap,
};
use crate::rules::{Action, Given, Input, Look, Verb, Widget, kit};
use crate::save::Writing;

const MOST_PROBLEMS: usize = 30;

/// The reader's, and any check that cannot be read.
fn problems(adventure: &Adventure) -> Vec<Problem> {
    let unread = field_of(adventure, "Check").filter_map(|check| {
        Some(Problem {
            line: 0,
            text: format!("“{check}” is not rolled. {}", Check::read(check).err()?),
        })
    });
    unread.chain(adventure.problems.iter().cloned()).collect()
}

fn found(adventure: &Adventure) -> String {
    let count = |number: usize, noun| kit::count(number as i64, noun);
    let problems = match problems(adventure).len() {
        0 => "no problems".to_owned(),
        number => count(number, "problem"),
    };
    format!(
        "{}, {}, {problems}",
        count(adventure.places.len(), "place"),
        count(adventure.tables.len(), "table")
    )
}

fn listed(adventure: &Adventure, is_beside_text: bool) -> Widget {
    let problems = problems(adventure);
    let rows = problems.iter().take(MOST_PROBLEMS).map(|problem| {
        let (told, line) = (row(&problem.to_string(), ""), problem.line.max(1));
        if is_beside_text { told.tap(Adventures::ShowLine { line }.action()) } else { told }
    });
    let more = hint(&format!("And {} more.", problems.len().saturating_sub(MOST_PROBLEMS)));
    let body = vec![styled("problems", rows.collect()), more.when(problems.len() > MOST_PROBLEMS)];
    section("Problems", "", body).when(!problems.is_empty())
}

pub fn page(app: &App, writing: &Writing) -> Page {
    let id = &writing.id;
    let typed = Adventures::Type { id: id.clone(), text: Given::LATER }.action();
    let buttons = wrap(vec![
        primary("Run it", Exploring::Run { adventure: id.clone() }.action()),
        button("Read and print", Action::go(&format!("adventures/{id}"))),
        button("Delete", Adventures::Delete { id: id.clone() }.action()).look(Look::Danger),
    ]);
    let (subtitle, checked) = match app.adventure(id) {
        Some(Ok(opened)) => {
            let map = chart(&opened.adventure, opened.map(), &Sight::default());
            (found(&opened.adventure), vec![listed(&opened.adventure, true), map])
        }
        unread => (String::new(), vec![warning(&unread.and_then(Result::err).unwrap_or_default())]),
    };
    let sides = vec![
        styled("side", vec![buttons, field("The adventure", &writing.text, Input::Page, typed)]),
        styled("side", checked),
    ];
    let page = Page { wide: true, ..Page::new(&writing.name, vec![styled("sides", sides)]) };
    page.subtitle(&subtitle).menu(quiet("Share", Action::go(&format!("share/adventure/{id}"))))
}

/// One that is not on this phone yet.
pub fn preview(writing: &Writing) -> Vec<Widget> {
    match Adventure::read(&writing.text) {
        Ok(adventure) => {
            let map = chart(&adventure, &adventure.map(), &Sight::default());
            vec![
                stack(vec![text(&format!("An adventure: {}.", found(&adventure))), map]),
                listed(&adventure, false),
            ]
        }
        Err(why) => vec![warning(&why)],
    }
}
