//! Obsidian's links and its Dice Roller's calls, rewritten line for line as ours.

use std::collections::BTreeMap;

use crate::content::text::until;
use crate::content::{among, capitalised, die, grid, markdown, plain};
use crate::dice::Expr;

use super::VAGUE_NAMES;

/// The name of the table that each `^id` marks.
type Names<'a> = BTreeMap<&'a str, String>;

pub(super) fn rewritten(text: &str) -> String {
    if !text.contains("[[") && !text.contains("`dice:") && !text.contains("\n^") {
        return text.to_owned();
    }
    let source: Vec<&str> = text.split('\n').collect();
    let mut lines: Vec<String> = source.iter().map(|line| (*line).to_owned()).collect();
    let mut names = Names::new();
    for (index, line) in source.iter().enumerate() {
        if let Some(id) = block_id(line)
            && let Some(start) = start_of_block(source.get(..index).unwrap_or_default())
        {
            lines.get_mut(index).map(String::clear);
            if names.len() < 500 && text.contains(&format!("^{id}]]")) {
                names.insert(id, entitle(&mut lines, start, id));
            }
        }
    }
    for (index, line) in lines.iter_mut().enumerate() {
        // The dice in a header are the table's own.
        if !source.get(index + 1).is_some_and(|next| grid::is_rule(next)) {
            *line = with_our_calls(line, &names);
        }
    }
    lines.join("\n")
}

fn block_id(line: &str) -> Option<&str> {
    let is_id = |id: &&str| !id.is_empty() && id.chars().all(|c| c.is_alphanumeric() || c == '-');
    line.trim().strip_prefix('^').filter(is_id)
}

/// Where the table or list that ends these lines starts.
fn start_of_block(above: &[&str]) -> Option<usize> {
    let end = above.iter().rposition(|line| !line.trim().is_empty())?;
    let inside = |line: &&&str| {
        line.starts_with('|')
            || markdown::bullet(line).is_some()
            || super::range::row(line).is_some()
    };
    let length = above.iter().take(end + 1).rev().take_while(inside).count();
    (length > 0).then_some(end + 1 - length)
}

/// Sees that the block has a heading to be called by, and gives its name.
fn entitle(lines: &mut [String], start: usize, id: &str) -> String {
    let header = lines.get(start).filter(|line| line.starts_with('|'));
    let mut headers = header.map(|line| grid::split_pipes(line)).unwrap_or_default();
    headers.retain(|header| !grid::names_rolls(header) && !among(header, VAGUE_NAMES));
    let name = if let [only] = headers.as_slice() { plain(only) } else { capitalised(id) };
    let above = lines.get_mut(..start).unwrap_or_default();
    let nearest = above.iter().rfind(|line| !line.trim().is_empty());
    if let Some((_, heading)) = nearest.and_then(|line| markdown::heading(line)) {
        return die::split_heading(&plain(heading)).0.to_owned();
    }
    if let Some(blank) = above.last_mut().filter(|line| line.trim().is_empty()) {
        *blank = format!("## {name}");
    }
    name
}

fn with_our_calls(line: &str, names: &Names) -> String {
    let (mut written, mut rest) = (String::new(), line);
    while let Some(first) = rest.chars().next() {
        let (text, after) = roller(rest, names).or_else(|| alias(rest)).unwrap_or_else(|| {
            (first.to_string(), rest.get(first.len_utf8()..).unwrap_or_default())
        });
        written += &text;
        rest = after;
    }
    written
}

/// `` `dice: 2d6` ``, `` `dice: [[Note#^id]]` `` and `` `dice: 3[[Note#^id]]` ``.
fn roller<'a>(text: &'a str, names: &Names) -> Option<(String, &'a str)> {
    let (code, rest) = until(text.strip_prefix("`dice:")?, "`")?;
    let code = code.trim();
    if code.parse::<Expr>().is_ok() {
        return Some((format!("[[{code}]]"), rest));
    }
    let (count, link) = code.strip_suffix("]]")?.split_once("[[")?;
    let id = link.rsplit(['^', '#']).next()?;
    let name = names.get(id).map_or(id, String::as_str);
    let call = match count.trim().trim_end_matches('d') {
        "" | "1" => format!("[[{name}]]"),
        count => format!("[[{count} x {name}]]"),
    };
    Some((call, rest))
}

/// `[[Note|words]]` is a link, of which only the words show.
fn alias(text: &str) -> Option<(String, &str)> {
    let (link, rest) = until(text.strip_prefix("[[")?, "]]")?;
    let (_, words) = link.split_once('|').filter(|_| !link.contains('['))?;
    Some((words.to_owned(), rest))
}
