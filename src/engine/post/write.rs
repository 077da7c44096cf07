//! Puts the hack together, and makes sure of it.
//!
//! The hack's own checks have the last word: any part of the post that they find fault with
//! becomes rule text, and is named. A fault in an answer is handed back.

use super::parts::inert;
use super::recipe::{self, section};
use super::{Answers, Kind, Part, Question};
use crate::content::{fold, same_name};
use crate::dice::Expr;
use crate::engine::Hack;
use std::collections::{BTreeMap, BTreeSet};

/// Each round of checks finds only so many problems.
const MOST_ROUNDS: usize = 12;

pub struct Written {
    pub markdown: String,
    /// What looked like a table, kit, foe or price, and is only rule text.
    pub as_text: Vec<String>,
    /// Why, for those that the checks found fault with.
    pub reasons: Vec<String>,
    /// What is wrong with the answers, each with the line that it wrote.
    pub problems: Vec<String>,
}

/// The hack's text, and the line that each of the post's parts starts on.
#[derive(Default)]
struct Layout {
    text: String,
    lines: usize,
    /// A part's first and last lines, and its place among the parts.
    spans: Vec<(usize, usize, usize)>,
}

impl Layout {
    fn push(&mut self, text: &str) {
        self.text += text;
        self.lines += text.matches('\n').count();
    }

    fn part(&mut self, (place, part): (usize, &Part)) {
        if !part.markdown.trim().is_empty() {
            let first = self.lines + 1;
            self.push(part.markdown.trim_end());
            self.spans.push((first, self.lines + 1, place));
            self.push("\n\n");
        }
    }
}

impl Answers<'_> {
    /// Makes sense once nothing is [`missing`](Answers::missing).
    pub fn write(&self) -> Written {
        let mut parts = self.post.parts.clone();
        let mut as_text: Vec<String> = (parts.iter())
            .filter(|part| part.kind == Kind::Text && !part.name.is_empty())
            .map(|part| part.name.clone())
            .collect();
        let (mut round, mut reasons) = (0, Vec::new());
        loop {
            round += 1;
            drop_idle_calls(&mut parts);
            let layout = self.lay_out(&parts);
            let hack = Hack::new("post", &layout.text);
            let (mut problems, mut faulty) = (Vec::new(), BTreeMap::new());
            for problem in hack.problems() {
                let holds =
                    |span: &&(usize, usize, usize)| (span.0..=span.1).contains(&problem.line);
                match layout.spans.iter().find(holds).filter(|_| round < MOST_ROUNDS) {
                    Some((first, _, place)) => {
                        _ = faulty.insert((*place, problem.line - first), &problem.text)
                    }
                    None => {
                        problems.push(match layout.text.lines().nth(problem.line.wrapping_sub(1)) {
                            Some(line) => format!(
                                "“{}”: {}",
                                line.trim_start_matches(['-', '#', ' ']),
                                problem.text
                            ),
                            None => problem.text.clone(),
                        })
                    }
                }
            }
            if faulty.is_empty() {
                as_text.dedup();
                return Written { markdown: layout.text, as_text, reasons, problems };
            }
            // From the end, so that the lines before keep their places.
            for ((place, line), why) in faulty.into_iter().rev() {
                if let Some(lost) = parts.get_mut(place).and_then(|part| mend(part, line)) {
                    reasons.push(format!("{lost}: {why}"));
                    as_text.push(lost);
                }
            }
        }
    }

    fn lay_out(&self, parts: &[Part]) -> Layout {
        let (mut layout, hints) = (Layout::default(), &self.post.hints);
        layout.push(&format!("# {}\n\n", self.get(&Question::Title).trim()));
        let is_opening = |part: &&Part| part.kind == Kind::Text && !part.markdown.starts_with('#');
        let opening = parts.iter().take_while(is_opening).count();
        parts.iter().enumerate().take(opening).for_each(|part| layout.part(part));
        layout.push(&recipe::write(self, parts));
        let moved = [(Kind::Shelf, "Armoury"), (Kind::Sample, "Samples"), (Kind::Foe, "Foes")];
        let stays = |(_, part): &(usize, &Part)| moved.iter().all(|(kind, _)| part.kind != *kind);
        let mut body = parts.iter().enumerate().skip(opening).filter(stays).peekable();
        if body.peek().is_some_and(|(_, first)| !first.markdown.starts_with("## ")) {
            layout.push("## From the post\n\n");
        }
        body.for_each(|part| layout.part(part));
        for (kind, title) in moved {
            let mut own = parts.iter().enumerate().filter(|(_, part)| part.kind == kind).peekable();
            if own.peek().is_some() {
                layout.push(&format!("## {title}\n\n"));
            }
            own.for_each(|part| layout.part(part));
        }
        if !parts.iter().any(|part| same_name(&part.name, "Credits")) {
            layout.push(&section("Credits", &hints.licence.join("\n\n")));
        }
        if !self.post.markup.is_empty() {
            layout.push(&format!("<!-- {} -->\n", self.post.markup));
        }
        layout
    }
}

/// Makes a part harmless, as little of it as will do, and names what no longer plays.
fn mend(part: &mut Part, line: usize) -> Option<String> {
    let mut lines: Vec<String> = part.markdown.lines().map(str::to_owned).collect();
    let faulty = lines.get_mut(line)?;
    let lost = if faulty.starts_with("## ") {
        // A sub-heading is never taken for a misspelt section.
        faulty.insert(0, '#');
        None
    } else if faulty.starts_with("- ") && part.kind != Kind::Foe {
        let words = faulty.trim_start_matches("- ").to_owned();
        *faulty = format!("\n{}\n", inert(faulty));
        (part.kind != Kind::Text).then_some(words)
    } else {
        lines.retain(|line| line.contains(|mark| !"|- ".contains(mark)));
        lines.iter_mut().for_each(|line| *line = inert(line) + "\n");
        let kind = std::mem::take(&mut part.kind);
        (!matches!(kind, Kind::Text | Kind::Heading)).then(|| part.name.clone())
    };
    part.markdown = lines.join("\n");
    lost
}

/// Takes the brackets from the post's own `[[links]]`, unless they name dice or a table.
fn drop_idle_calls(parts: &mut [Part]) {
    let tables = parts.iter().filter(|part| part.kind == Kind::Table);
    let tables: BTreeSet<String> = tables.map(|table| fold(&table.name)).collect();
    for part in parts.iter_mut().filter(|part| part.markdown.contains("[[")) {
        let is_made = |call: &str| {
            let name = crate::content::counted(call).map_or(call, |(_, name)| name).trim();
            call.parse::<Expr>().is_ok()
                || tables.contains(&fold(name))
                || (part.kind == Kind::Kit && part.markdown.contains(&format!("#### {name}\n")))
        };
        let mut pieces = part.markdown.split("[[");
        let mut kept = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            kept += &match piece.split_once("]]") {
                Some((call, _)) if is_made(call) => ["[[", piece].concat(),
                Some((link, rest)) => [link, rest].concat(),
                None => piece.to_owned(),
            };
        }
        part.markdown = kept;
    }
}
