//! What one line of a blog post looks like, taken alone.

use crate::content::capitalised;
use crate::content::{among, says};
use crate::dice::find;
use crate::engine::odd::words::{ability, die, words};
use crate::rules::whole_number;

const DASHES: [char; 3] = ['-', '–', '—'];
/// The words that a step of making a character starts with, and a kit's name does not.
const ORDERS: &str =
    "roll|choose|pick|determine|select|assign|record|note|buy|name|calculate|generate|create|step";

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    Heading(&'a str),
    /// Its first and last numbers, and its text.
    Row(i64, i64, &'a str),
    Bullet(&'a str),
    Stats(&'a str),
    Prose(&'a str),
}

impl<'a> Line<'a> {
    pub fn read(line: &'a str) -> Self {
        let bullet = ["•", "◦", "- ", "* "].iter().find_map(|mark| line.strip_prefix(mark));
        let text = bullet.unwrap_or(line).trim();
        let bare = text.trim_matches(['#', '*', ' ']);
        // A kit's number may be part of its heading.
        let titled = text.starts_with(['#', '*']) && !bare.contains('*');
        if let Some(row) = row(if titled { bare } else { text }) {
            row
        } else if bullet.is_some() {
            Line::Bullet(text)
        } else if is_stats(bare) {
            Line::Stats(bare)
        } else if line.starts_with('#') || is_heading(bare) {
            Line::Heading(bare)
        } else {
            Line::Prose(text)
        }
    }

    /// Reads every line, with the help of its neighbours.
    pub fn read_all(texts: &[&'a str]) -> Vec<Self> {
        let (mut lines, mut headed) = (Vec::new(), Vec::new());
        for (place, text) in texts.iter().enumerate() {
            if text.starts_with('#') {
                headed.push(lines.len());
            }
            let next = texts.get(place + 1).and_then(|next| unmarked_row(next));
            match (Line::read(text), unmarked_row(text)) {
                (line @ (Line::Row(..) | Line::Stats(_)), _) => lines.push(line),
                // `3 Mercy` is a row only if the line before or after counts with it.
                (_, Some(row @ Line::Row(from, to, _)))
                    if matches!(lines.last(), Some(Line::Row(_, last, _)) if last + 1 == from)
                        || matches!(next, Some(Line::Row(first, ..)) if to + 1 == first) =>
                {
                    lines.push(row);
                }
                (Line::Prose(_) | Line::Heading(_), _)
                    if let Some((who, stats)) = named_stats(text) =>
                {
                    lines.extend([Line::Heading(who), Line::Stats(stats)]);
                }
                (line, _) => lines.push(line),
            }
        }
        unnumber_steps(&mut lines, &headed);
        lines
    }

    pub fn text(self) -> &'a str {
        match self {
            Line::Heading(text)
            | Line::Row(.., text)
            | Line::Bullet(text)
            | Line::Stats(text)
            | Line::Prose(text) => text,
        }
    }
}

/// Whether the lines start with a short row that has bullets of its own.
pub fn is_kit(lines: &[Line], number: usize) -> bool {
    match lines {
        [Line::Row(from, _, title), Line::Bullet(_), ..]
        | [Line::Row(from, _, title), Line::Prose(_), Line::Bullet(_), ..] => {
            *from == number as i64
                && title.split(' ').count() <= 4
                && !title.contains('(')
                && !title.split_once(' ').is_some_and(|(first, _)| among(first, ORDERS))
                && !says(title, "abilit|attributes|hit points|hit protection")
        }
        _ => false,
    }
}

/// A numbered line that is neither a kit nor one of a run is a step: a heading, or prose.
/// `headed` holds the places of the lines that were written as headings.
fn unnumber_steps(lines: &mut [Line], headed: &[usize]) {
    let (mut kits, mut step, mut before) = (0, 0, None);
    for place in 0..lines.len() {
        let rest = lines.get(place..).unwrap_or_default();
        let Some(&Line::Row(from, to, text)) = rest.first() else {
            before = None;
            continue;
        };
        let after = match rest.get(1) {
            Some(Line::Row(next, ..)) => Some(*next),
            _ => None,
        };
        let is_alone = match headed.binary_search(&place).is_ok() {
            true => after != Some(to + 1) && before != Some((from - 1, true)),
            false => {
                let runs_on =
                    after == Some(to + 1) || before.is_some_and(|(last, _)| last + 1 == from);
                (after.is_none() && before.is_none()) || (step > 0 && from == step + 1 && !runs_on)
            }
        };
        before = Some((to, headed.binary_search(&place).is_ok()));
        if is_kit(rest, kits + 1) {
            kits += 1;
        } else if let Some(line) = lines.get_mut(place).filter(|_| is_alone && from == to) {
            *line = if is_heading(text) { Line::Heading(text) } else { Line::Prose(text) };
            (step, before) = (from, None);
        }
    }
}

/// `4. Pike`, `1-2: Club`, `[3] Thief` or `(3) Thief`.
fn row(line: &str) -> Option<Line<'_>> {
    let (range, text) =
        line.trim_start_matches(['[', '(']).split_once(['.', ':', ')', ']', '\t'])?;
    let is_row = !text.starts_with(|first: char| first.is_ascii_digit());
    numbered(range.trim_end_matches('\\'), text).filter(|_| is_row)
}

/// `3 Mercy` or `1-2 – A lock of hair`.
fn unmarked_row(line: &str) -> Option<Line<'_>> {
    let (range, text) = line.split_once(' ')?;
    let dashed = DASHES.iter().find_map(|dash| text.strip_prefix(*dash)?.strip_prefix(' '));
    numbered(range, dashed.unwrap_or(text))
}

fn numbered<'a>(range: &str, text: &'a str) -> Option<Line<'a>> {
    let (from, to) = range.split_once(DASHES).unwrap_or((range, range));
    let to = if to == "00" { "100" } else { to };
    Some(Line::Row(whole_number(from)?, whole_number(to)?, text.trim()))
}

/// The two halves of `Mall cop: 3 HP, torch (d6)`.
fn named_stats(line: &str) -> Option<(&str, &str)> {
    let mut splits = [":", " - ", " – ", " — "].iter().filter_map(|mark| line.split_once(mark));
    splits.find_map(|(who, stats)| {
        let (who, stats) = (who.trim_matches(['#', '*', ' ']), stats.trim_matches(['*', ' ']));
        (is_heading(who) && is_stats(stats)).then_some((who, stats))
    })
}

fn is_stats(line: &str) -> bool {
    let words: Vec<&str> = line.split(',').flat_map(words).collect();
    let starts = words.first().is_some_and(|first| {
        ability(first).is_some() || among(first, "hp") || whole_number(first).is_some()
    });
    starts
        && line.contains(',')
        && line.contains(|letter: char| letter.is_ascii_digit())
        && words.iter().any(|word| among(word, "hp"))
}

fn is_heading(line: &str) -> bool {
    let introduces_table = line.split(' ').count() > 1
        && !line.split('(').next().unwrap_or(line).contains(char::is_lowercase);
    after_dice(line).starts_with(char::is_uppercase)
        && line.split(' ').count() <= 6
        && !line.contains('|')
        && !line.ends_with(['.', '!', '?', ',', ';'])
        && (!line.ends_with(':') || introduces_table)
}

/// The Keepsakes of `d6 Keepsakes`.
fn after_dice(text: &str) -> &str {
    let split = text.split_once(' ').filter(|(first, _)| die(first).is_some());
    split.map_or(text, |(_, rest)| rest)
}

/// The first dice that a text names.
pub fn dice(text: &str) -> Option<&str> {
    text.get(find(text).into_iter().next()?)
}

/// A heading's or row's words as a name: without its dice, its lead-in or its shouting.
pub fn name(text: &str) -> String {
    let text = after_dice(text)
        .split(['(', '.', ':', '[', ']'])
        .next()
        .unwrap_or_default()
        .trim_matches(['*', ' ']);
    let text =
        if text.contains(char::is_lowercase) { text.to_owned() } else { text.to_ascii_lowercase() };
    let lead_ins = ["here are some ", "Here are some ", "An ", "A "];
    capitalised(lead_ins.iter().find_map(|lead_in| text.strip_prefix(lead_in)).unwrap_or(&text))
}

/// What `Roll a d4 for why you left:` rolls.
pub fn rolled_for(text: &str) -> Option<String> {
    let (before, what) = text.strip_suffix(':')?.rsplit_once(" for ")?;
    let what = what.strip_prefix("your ").unwrap_or(what);
    (dice(before).is_some() && what.split(' ').count() <= 6).then(|| name(what))
}

/// The Patron of `Roll a d3 to determine your PATRON.`
pub fn determined(text: &str) -> Option<String> {
    let (_, rest) =
        ["determine your ", "determine the "].iter().find_map(|phrase| text.split_once(phrase))?;
    let words: Vec<&str> = rest.split(['.', ',']).next()?.split(' ').collect();
    let capitals = words.iter().take_while(|word| word.starts_with(char::is_uppercase)).count();
    Some(name(&words.get(..capitals.max(1))?.join(" ")))
}

/// The title and subtitle of `Salt & Tallow: a whaling game`.
pub fn title(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_matches(['#', '*', ' ']);
    let split = [" - ", " – ", " — ", ": "].iter().find_map(|mark| line.split_once(mark));
    let (title, subtitle) = split.unwrap_or((line, ""));
    (title.len() <= 60 && matches!(Line::read(title), Line::Heading(_)))
        .then_some((title, subtitle))
}
