//! Warnings about calls, given before anyone rolls the row.

use crate::app::App;
use crate::app::written_tables::{
    called_by, calls_any, calls_in, headings, is_the_games, meanings, names_of, tables_of,
    within_reach,
};
use crate::content::{Table, fold};
use crate::rules::Widget;
use crate::rules::widget::{stack, warning};
use crate::save::{Shelf, Writing};

const MOST_WARNINGS: usize = 10;
const MOST_NAMED: usize = 5;

/// The calls that no table answers, and those that several could.
pub fn doubtful(app: &App, writing: &Writing) -> Widget {
    let calls = calls_in(writing);
    if calls.is_empty() {
        return warnings(&[]);
    }
    let (own, others) = (names_of(&tables_of(writing)), within_reach(app, writing));
    let played = app.current_campaign().unwrap_or_default().game;
    let game = app.game(if writing.game.is_empty() { &played } else { &writing.game });
    let mut said = Vec::new();
    for call in &calls {
        let names = meanings(call);
        let folded = names.map(fold);
        let is_meant = |names: &[String]| folded.iter().any(|name| names.contains(name));
        // The game's own rows may hold formulas, which are no tables.
        let is_formula =
            !writing.game.is_empty() && game.book().text.contains(&format!("[[{call}]]"));
        if is_meant(&own) || is_formula || names.iter().any(|name| is_the_games(app, writing, name))
        {
            continue;
        }
        let mut found = others.iter().filter(|(names, _)| is_meant(names)).map(|(_, other)| other);
        let [_, name] = names;
        match (found.next(), found.next()) {
            (None, _) if names.iter().all(|name| game.book().document().table(name).is_none()) => {
                said.push(format!("A row calls “{name}”, but there is no table of that name."));
            }
            (Some(first), Some(second))
                if first.folder != writing.folder || second.folder == writing.folder =>
            {
                said.push(format!("More than one table is called “{name}”. Rename one, or let only the one you mean share this table's group."));
            }
            _ => {}
        }
    }
    warnings(&said)
}

/// The tables whose calls find this one by any of these names, as a list in words.
pub fn callers(app: &App, writing: &Writing, names: &[String]) -> Option<String> {
    let calls_it = |other: &Writing| {
        calls_any(other, names)
            && called_by(app, other).iter().any(|called| called.id == writing.id)
    };
    let callers = app.writings(Shelf::Table).into_iter().filter(calls_it);
    let mut callers: Vec<String> = callers.take(MOST_NAMED + 1).map(|other| other.name).collect();
    if let Some(last) = callers.get_mut(MOST_NAMED) {
        "and more".clone_into(last);
    }
    (!callers.is_empty()).then(|| callers.join(", "))
}

/// What an edit would do to the tables that call this one.
pub fn renamed(app: &App, before: &Writing, after: &[Table]) -> Widget {
    let (mut lost, kept) = (names_of(&headings(before).tables), names_of(after));
    lost.retain(|name| !kept.contains(name));
    let callers = if lost.is_empty() { None } else { callers(app, before, &lost) };
    let said = callers.map(|callers| {
        format!("Its old name is called by {callers}. Change the call there too, or it will fail.")
    });
    warnings(said.as_slice())
}

fn warnings(said: &[String]) -> Widget {
    stack(said.iter().take(MOST_WARNINGS).map(|text| warning(text)).collect())
        .when(!said.is_empty())
}
