//! A book's contents, and searching its rules, items, foes and tables as you type.

use super::reader::passage;
use crate::app::App;
use crate::app::stage::Stage;
use crate::content::{Block, Document, Section, fold, plain};
use crate::rules::widget::{field, hint, row, stack, styled};
use crate::rules::{Action, Input, Widget};

const MOST_HITS: usize = 40;

pub fn search_page(app: &App, stage: &Stage) -> Vec<Widget> {
    let book = stage.game.book().document();
    let sought = fold(app.draft("search"));
    let words: Vec<&str> = sought.split_whitespace().collect();
    let search =
        field("Search the rules", app.draft("search"), Input::Line, Action::draft("search"));
    let open =
        |part: &Section, detail: &str| row(&part.title, detail).tap(Action::rule(&part.title));
    if words.is_empty() {
        let opening =
            book.sections.first().map(|first| passage(stage, first, false)).unwrap_or_default();
        let chapters =
            book.sections.iter().skip(1).filter(|part| part.level <= 2).map(|part| open(part, ""));
        return vec![stack(vec![search, stack(opening)]), styled("contents", chapters.collect())];
    }
    let matches = |text: &str| {
        let text = fold(text);
        words.iter().all(|word| text.contains(word))
    };
    // Sections named for it come before those that only mention it.
    let (mut named, mut mentions) = (Vec::new(), Vec::new());
    for part in &book.sections {
        let lines = lines(book, part);
        if matches(&part.title) {
            named.push(open(part, &excerpt(lines.first().map_or("", String::as_str))));
        } else if mentions.len() < MOST_HITS {
            mentions.extend(
                lines
                    .iter()
                    .filter(|line| matches(line))
                    .take(3)
                    .map(|line| open(part, &excerpt(line))),
            );
        }
    }
    named.append(&mut mentions);
    named.truncate(MOST_HITS);
    let none = hint("Nothing in this game has those words.").when(named.is_empty());
    vec![stack(vec![search, none]), stack(named)]
}

fn lines(book: &Document, part: &Section) -> Vec<String> {
    let mut lines = Vec::new();
    for block in &part.blocks {
        match block {
            Block::Paragraph(line) => lines.push(line.text.clone()),
            Block::List(list) => lines.extend(list.iter().map(|line| line.text.clone())),
            Block::Grid(rows) => lines.extend(rows.iter().map(|cells| cells.join(" · "))),
            Block::Table(place) => lines.extend(
                book.tables
                    .get(*place)
                    .iter()
                    .flat_map(|table| &table.rows)
                    .map(|row| row.text.clone()),
            ),
        }
    }
    lines
}

fn excerpt(line: &str) -> String {
    let line = plain(&line.replace("[[", "").replace("]]", ""));
    let short: String = line.chars().take(200).collect();
    if short.len() < line.len() { short + "…" } else { short }
}
