//! Widgets as plain text, for pasting into a chat or printing small. Secrets are left out.

mod coins;

pub use coins::Coins;

use super::copying::{self, clauses, quoted};
use super::widget::{Piece, Row, or_nameless, paper};
use super::{Game, Kind, Layout, Sheet, Tone, View, Widget};
use crate::content::plain;

/// The labels under which any game's sheet is written.
pub const CONDITIONS: &str = "Conditions";
pub const COUNTERS: &str = "Counters";
pub const NOTES: &str = "Notes";

/// A whole sheet, which for a character `copying::read` reads back. To include its secrets,
/// pass a copy on which they are not secret.
pub fn sheet_text(game: &dyn Game, sheet: &Sheet, view: View) -> String {
    let role = game.glance(sheet, view).role;
    let mut page = game.sheet(sheet, view).laid_out();
    paper::spell_out(&mut page);
    let blank = game.blank(sheet, view.rules);
    if sheet.kind == Kind::Character && !blank.panels.is_empty() {
        copying::complete(&mut page, sheet, &role, &blank, view.rules);
    }
    paper::spell_out_notes(&mut page);
    paper::blank_secrets(&mut page);
    let whole = |held: &String| if clauses(held).len() > 1 { quoted(held) } else { held.clone() };
    let conditions = joined(sheet.conditions.iter().map(whole).collect(), ", ");
    let counters = sheet.counters.0.iter().map(|one| format!("{} {}", one.name, one.now));
    let headed = |heading: String, words: &str| match words.trim() {
        "" => String::new(),
        _ => heading + words,
    };
    let lines = vec![
        or_nameless(&sheet.name).to_owned(),
        joined(vec![role, game.card().title.to_owned()], " · "),
        headed(format!("{CONDITIONS}: "), &conditions),
        widgets_text(&page),
        headed(format!("\n{COUNTERS}\n"), &joined(counters.collect(), "\n")),
        headed(format!("\n{NOTES}\n"), &sheet.notes),
    ];
    joined(lines, "\n")
}

/// The parts that are not empty.
pub fn joined(mut parts: Vec<String>, between: &str) -> String {
    parts.retain(|part| !part.is_empty());
    parts.join(between)
}

/// All but the controls, hints and folds.
pub fn widgets_text(widgets: &[Widget]) -> String {
    each(widgets, "\n")
}

fn each(widgets: &[Widget], between: &str) -> String {
    joined(widgets.iter().map(widget_text).collect(), between)
}

fn widget_text(widget: &Widget) -> String {
    match widget.piece() {
        Piece::Section { title, body, .. } => match widgets_text(body) {
            body if body.is_empty() => body,
            body => format!("\n{title}\n{body}"),
        },
        Piece::Group(Layout::Wrap | Layout::Tiles | Layout::Pairs | Layout::Keys, body) => {
            each(body, ", ")
        }
        Piece::Group(Layout::Styled("screen-only" | "print-only"), _) => String::new(),
        Piece::Group(_, body) => widgets_text(body),
        Piece::Text(tone, text) if *tone != Tone::Hint => text.clone(),
        Piece::Prose(text) => plain(text),
        Piece::Stat { label, value, .. } => format!("{label} {value}"),
        Piece::Track { label, now, max, action, .. } if !action.is_draft() => match max {
            Some(max) => format!("{label} {now}/{max}"),
            None => format!("{label} {now}"),
        },
        Piece::Row(row) => format!("- {}", row_text(row)),
        Piece::Grid(rows) => joined(rows.iter().map(|cells| cells.join(" | ")).collect(), "\n"),
        _ => String::new(),
    }
}

pub(super) fn row_text(row: &Row) -> String {
    let state = joined(vec![row.tags.join(", "), each(&row.controls, ", ")], ", ");
    let state = if state.is_empty() { state } else { format!(" [{state}]") };
    joined(vec![row.title.clone(), row.detail.clone()], ": ") + &state
}
