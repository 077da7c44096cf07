//! An adventure's text as widgets.

use crate::content::adventure::{Adventure, Passage, Span};
use crate::content::plain;
use crate::rules::widget::{button, fold, grid, prose, stack, styled, toned};
use crate::rules::{Referee, Tone, Verb, Widget};

/// A place that runs on for pages is cut here, and says so.
const MOST_PASSAGES: usize = 300;
const MOST_ROWS: usize = 100;

/// Given a line and whether it is quoted, it gives what goes under it, and whether that says all
/// that the line does.
type After<'a> = &'a mut dyn FnMut(&str, bool) -> (Vec<Widget>, bool);

/// Tables can be rolled only `at_the_table`.
pub fn drawn(adventure: &Adventure, span: &Span, after: After, at_the_table: bool) -> Vec<Widget> {
    let (passages, mut widgets) = (adventure.passages(span), Vec::new());
    for passage in passages.iter().take(MOST_PASSAGES) {
        match passage {
            Passage::Heading(title) => {
                widgets.push(styled("subheading", vec![toned(Tone::Strong, title)]))
            }
            Passage::Text { line, depth, quoted } => {
                let class = match (quoted, depth) {
                    (true, _) => "read-aloud",
                    (_, 0) => "paragraph",
                    (_, 1) => "bullet",
                    _ => "bullet nested",
                };
                let (under, says_it_all) = after(line, *quoted);
                widgets.push(styled(class, vec![prose(line.clone())]).when(!says_it_all));
                widgets.extend(under);
            }
            Passage::Table(place) => {
                let Some(table) = adventure.tables.get(*place) else { continue };
                let mut rows = vec![vec![table.dice.clone(), table.name.clone()]];
                let shown = table.rows.iter().take(MOST_ROWS);
                rows.extend(shown.map(|row| {
                    vec![row.label(), plain(&row.text.replace("[[", "").replace("]]", ""))]
                }));
                let roll = Referee::Table { name: table.name.clone() }.action();
                widgets.push(match at_the_table {
                    true => stack(vec![
                        button(&format!("Roll {}", table.name), roll),
                        fold("Its rows", vec![grid(rows)]),
                    ]),
                    false => grid(rows),
                });
            }
            Passage::Grid(rows) => {
                widgets.push(grid(rows.iter().take(MOST_ROWS).cloned().collect()))
            }
            Passage::Code(text) => {
                widgets.push(toned(Tone::Code, text));
                widgets.extend(after(text, false).0);
            }
        }
    }
    let cut = toned(Tone::Muted, "The rest is too long to show here. Read it in the editor.");
    widgets.push(cut.when(passages.len() > MOST_PASSAGES));
    widgets
}
