//! Tidies text with no numbers or bullets into Markdown lists: each line is a result.

use crate::content::die::{self, Span};
use crate::content::{among, markdown, plain, range};

use super::VAGUE_NAMES;
use super::numbered::TITLE_LENGTH;

pub(super) fn tidy(lines: &[&str]) -> Vec<String> {
    let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
    let mut tidied = Vec::new();
    let (mut titled, mut results) = (false, 0);
    for (index, line) in lines.iter().enumerate() {
        let line = line.trim();
        let below = lines.get(index + 1..).unwrap_or_default();
        let after_blank = index
            .checked_sub(1)
            .and_then(|above| lines.get(above))
            .is_none_or(|above| above.trim().is_empty());
        let underlined = below.first().is_some_and(|next| next.starts_with("==="));
        if line.is_empty() || markdown::is_break(line) {
            tidied.push(String::new());
        } else if markdown::heading(line).is_some() {
            (titled, results) = (true, 0);
            tidied.push(line.to_owned());
        } else if let Some((title, rows)) = run_together(line) {
            (titled, results) = (true, 1);
            tidied.extend([format!("## {title}"), format!("1. {rows}")]);
        } else if underlined
            || is_title(line, below, if titled { results > 0 && after_blank } else { results == 0 })
        {
            (titled, results) = (true, 0);
            tidied.push(format!("## {}", line.trim_end_matches(':')));
        } else if results == 0 && filled <= 1 + usize::from(titled) {
            // A list on one line is split at its commas; any other lone line is no table.
            let names =
                line.trim_end_matches('.').split([',', ';']).filter(|_| line.contains([',', ';']));
            // Nor is a spreadsheet's header with nothing under it.
            if !names.clone().any(|name| among(name.trim(), VAGUE_NAMES)) {
                tidied.extend(names.map(|name| format!("- {name}")));
            }
        } else {
            results += 1;
            tidied.push(format!("- {line}"));
        }
    }
    tidied
}

/// The title and the rest of `Hair (d6): 1. bald, 2. curly, 3. ...`, a whole table on one line.
fn run_together(line: &str) -> Option<(&str, &str)> {
    let (title, rows) = line.split_once(": 1")?;
    let rows = rows.trim_start_matches(['.', ')']).strip_prefix(' ')?;
    let counts = rows.split_once(" 2")?.1.contains(" 3");
    (counts && !die::split_heading(title).1.is_empty()).then_some((title, rows))
}

/// Among numbered tables, numbers each bare list that is as long as its title's die says.
pub(super) fn number_titled(tidied: &mut [String]) {
    if !tidied.iter().any(|line| range::row(line).is_some()) {
        return;
    }
    for group in tidied.split_mut(|line| line.trim().is_empty()) {
        let Some((title, results)) = group.split_first_mut() else {
            continue;
        };
        let Some(span) = Span::of(&die::split_heading(title).1) else {
            continue;
        };
        let bare = |line: &String| line.starts_with(char::is_alphabetic);
        if span.within(span.low, span.high).take(results.len() + 1).count() == results.len()
            && results.iter().all(bare)
        {
            *title = format!("## {}", title.trim_start_matches('#'));
            for (total, line) in span.within(span.low, span.high).zip(results) {
                *line = format!("{total}. {line}");
            }
        }
    }
}

/// Whether a line is a title. `expected` says that it stands where one would.
fn is_title(line: &str, below: &[&str], expected: bool) -> bool {
    let line = plain(line);
    let blanks = below.iter().take(4).take_while(|line| line.trim().is_empty()).count();
    let group = || below.iter().skip(blanks).take_while(|line| !line.trim().is_empty());
    let Some(first) = group().next().filter(|_| line.len() <= TITLE_LENGTH) else {
        return false;
    };
    let (name, dice) = die::split_heading(&line);
    if !expected {
        return line.ends_with(':');
    }
    // `d6 goblins` and `Dagger (d4)` are results, unless that many lines follow.
    let fits = Span::of(&dice).is_some_and(|span| {
        span.within(span.low, span.high).take(1001).count() == group().take(1001).count()
    });
    let has_dice = |line: &&str| !die::split_heading(line).1.is_empty();
    let heads = !dice.is_empty()
        && !name.starts_with(char::is_lowercase)
        && !group().take(20).any(has_dice);
    let shouts =
        |line: &str| line.contains(char::is_uppercase) && !line.contains(char::is_lowercase);
    let stands_alone = blanks > 0 && group().nth(1).is_some();
    fits || heads || stands_alone || line.ends_with(':') || (shouts(&line) && !shouts(first))
}
