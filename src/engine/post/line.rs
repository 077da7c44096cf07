//! What each line of a post looks like: alone, and then beside its neighbours.

use super::prices::priced;
use crate::content::{Row, among, capitalised, numbered_row, plain, says};
use crate::dice::find;
use crate::engine::odd::words::{ability, die, words};
use crate::rules::whole_number;

/// The words that a step of making a character starts with, and a kit's name does not.
const ORDERS: &str =
    "roll|choose|pick|determine|select|assign|record|note|buy|name|calculate|generate|create|step";
const HEALTH: &str = "hp|hd|health|wounds|stamina|vitality";

#[derive(Clone, Copy, PartialEq)]
pub enum Line<'a> {
    /// How many `#` it has, which in plain text is none.
    Heading(usize, &'a str),
    /// Its first and last numbers, and its text.
    Row(i32, i32, &'a str),
    Bullet(&'a str),
    /// A line of a pipe table, or of one copied from a page with tabs between its cells.
    Cells(&'a str),
    Stats(&'a str),
    Prose(&'a str),
}

/// A line that is not blank.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    pub after_gap: bool,
}

/// The post's lines, and apart from them its front matter and other words for a site's builder.
pub fn texts(post: &str) -> (Vec<Text<'_>>, Vec<&str>) {
    let lines: Vec<&str> =
        post.lines().flat_map(|line| line.split('\r')).map(|line| line.trim_matches(' ')).collect();
    let (mut texts, mut markup, mut after_gap, mut place) = (Vec::new(), Vec::new(), true, 0);
    let is_setting = |line: &&&str| {
        line.split_once(':').is_some_and(|(key, _)| {
            key.chars().all(|letter| letter.is_ascii_lowercase() || "_-".contains(letter))
        })
    };
    while let Some([line, rest @ ..]) = lines.get(place..) {
        place += 1;
        let settings = rest.iter().take(30).take_while(is_setting).count();
        if *line == "---" && settings > 0 && rest.get(settings) == Some(&"---") {
            markup.extend(rest.iter().take(settings));
            place += settings + 1;
        } else if ["{:", ":::", "```"].iter().any(|mark| line.starts_with(mark))
            || (line.starts_with('<') && line.ends_with('>') && line.matches('<').count() == 1)
        {
            markup.push(*line);
        } else if line.trim().is_empty() || *line == "<p></p>" || is_break(line) {
            after_gap = true;
        } else {
            let text = line.trim_end().trim_start_matches("> ").trim_start_matches(' ');
            texts.push(Text { text, after_gap: std::mem::take(&mut after_gap) });
        }
    }
    (texts, markup)
}

fn is_break(line: &str) -> bool {
    line.chars().all(|letter| "-=*_> ".contains(letter))
}

impl<'a> Line<'a> {
    fn read(raw: &'a str) -> Self {
        let line = raw.trim();
        let bullet = ["•", "◦", "- ", "* ", "+ "].iter().find_map(|mark| line.strip_prefix(mark));
        let text = bullet.unwrap_or(line).trim();
        let bare = text.trim_matches(['#', '*', ' ', '\t']);
        let level = line.len() - line.trim_start_matches('#').len();
        // A kit's number may be part of its heading.
        let titled = text.starts_with(['#', '*']) && !bare.contains('*');
        if line.starts_with('|') || (level == 0 && bullet.is_none() && line.contains('\t')) {
            Line::Cells(raw)
        } else if let Some((from, to, text, true)) = numbered_row(if titled { bare } else { text })
        {
            Line::Row(from, to, text)
        } else if bullet.is_some() {
            Line::Bullet(text)
        } else if is_stats(bare) {
            Line::Stats(bare)
        } else if level > 0 || is_heading(bare) {
            Line::Heading(level, bare)
        } else {
            Line::Prose(text)
        }
    }

    /// Reads every line, with the help of its neighbours.
    pub fn read_all(texts: &[Text<'a>]) -> Vec<Self> {
        let (mut lines, mut sources) = (Vec::new(), Vec::new());
        for (place, source) in texts.iter().enumerate() {
            let next = texts.get(place + 1).and_then(|next| unmarked_row(next.text));
            match (Line::read(source.text), unmarked_row(source.text)) {
                (line @ (Line::Row(..) | Line::Stats(_) | Line::Cells(_)), _) => lines.push(line),
                // `3 Mercy` is a row only if the line before or after counts with it.
                (_, Some(row @ Line::Row(from, to, _)))
                    if matches!(lines.last(), Some(Line::Row(_, last, _)) if last + 1 == from)
                        || matches!(next, Some(Line::Row(first, ..)) if to + 1 == first) =>
                {
                    lines.push(row);
                }
                _ if let Some((who, stats)) = named_stats(source.text) => {
                    lines.extend([Line::Heading(0, who), Line::Stats(stats)]);
                }
                (line, _) => lines.push(line),
            }
            sources.resize(lines.len(), *source);
        }
        unnumber_steps(&mut lines, &sources);
        bullet_prices(&mut lines);
        bullet_bare_lists(&mut lines, &sources);
        lines
    }

    pub fn text(self) -> &'a str {
        match self {
            Line::Heading(_, text)
            | Line::Row(.., text)
            | Line::Bullet(text)
            | Line::Cells(text)
            | Line::Stats(text)
            | Line::Prose(text) => text,
        }
    }
}

/// Whether a text tells the player to do something.
pub fn is_order(text: &str) -> bool {
    text.trim_start_matches('*').split_once(' ').is_some_and(|(first, _)| among(first, ORDERS))
}

/// Whether the lines start with a short row that has bullets of its own.
pub fn is_kit(lines: &[Line], number: usize) -> bool {
    match lines {
        [Line::Row(from, _, title), Line::Bullet(_), ..]
        | [Line::Row(from, _, title), Line::Prose(_), Line::Bullet(_), ..] => {
            *from == number as i32
                && title.split(' ').count() <= 4
                && !title.contains('(')
                && !is_order(title)
                && !says(title, "abilit|attributes|hit points|hit protection")
        }
        _ => false,
    }
}

/// A numbered line that is neither a kit nor one of a run is a step: a heading, or prose.
fn unnumber_steps<'a>(lines: &mut [Line<'a>], sources: &[Text<'a>]) {
    let (mut kits, mut step, mut before) = (0, 0, None);
    for (place, source) in sources.iter().enumerate() {
        let rest = lines.get(place..).unwrap_or_default();
        let Some(&Line::Row(from, to, text)) = rest.first() else {
            before = None;
            continue;
        };
        let after = match rest.get(1) {
            Some(Line::Row(next, ..)) => Some(*next),
            _ => None,
        };
        let level = source.text.len() - source.text.trim_start_matches('#').len();
        let is_alone = if level > 0 {
            after != Some(to + 1) && before != Some((from - 1, true))
        } else {
            let runs_on = after == Some(to + 1) || before.is_some_and(|(last, _)| last + 1 == from);
            (after.is_none() && before.is_none()) || (step > 0 && from == step + 1 && !runs_on)
        };
        before = Some((to, level > 0));
        if is_kit(rest, kits + 1) {
            kits += 1;
        } else if let Some(line) = lines.get_mut(place).filter(|_| is_alone && from == to) {
            let is_title = level > 0 || is_heading(text);
            *line = if is_title { Line::Heading(level, text) } else { Line::Prose(source.text) };
            (step, before) = (from, None);
        }
    }
}

/// Two or more lines running, each of a thing and its price, get bullets.
fn bullet_prices(lines: &mut [Line]) {
    let is_ware = |line: &Line| matches!(line, Line::Heading(0, text) | Line::Prose(text) if priced(text).is_some());
    for run in lines.chunk_by_mut(|one, next| is_ware(one) && is_ware(next)) {
        if run.len() > 1 {
            run.iter_mut().for_each(|line| *line = Line::Bullet(line.text()));
        }
    }
}

/// Names one to a line, and a list whose bullets were left behind on the page, get bullets.
fn bullet_bare_lists(lines: &mut [Line], sources: &[Text]) {
    let heads_list = |text: &str| says(text, "names|surnames") || ends_with_dice(text);
    for place in 0..lines.len() {
        let Some((intro, rest)) = lines.get_mut(place..).and_then(<[_]>::split_first_mut) else {
            break;
        };
        let (is_sentence, fewest) = match *intro {
            Line::Prose(text) if text.ends_with(':') => (true, 2),
            Line::Heading(_, text) if heads_list(text) || among(text, "name") => (false, 2),
            _ => continue,
        };
        let below = sources.get(place + 1..).unwrap_or_default();
        let is_spaced = below.get(1).is_some_and(|second| second.after_gap);
        let belongs = |(index, (line, source)): &(usize, (&Line, &Text))| {
            let heads_more = matches!(
                rest.get(index + 1),
                Some(Line::Row(..) | Line::Cells(_) | Line::Stats(_) | Line::Bullet(_))
            );
            matches!(line, Line::Heading(0, _) | Line::Prose(_))
                && line.text().split(' ').count() <= if is_sentence { 8 } else { 4 }
                && !line.text().ends_with(['.', ':', '!', '?'])
                && !source.text.starts_with('*')
                && (*index == 0 || is_spaced || !source.after_gap)
                && !heads_more
                && (is_sentence || !line.text().contains(','))
                && !says(line.text(), "names|surnames")
        };
        let count = rest.iter().zip(below).enumerate().take_while(belongs).count();
        for line in rest.iter_mut().take(count).filter(|_| count >= fewest) {
            *line = Line::Bullet(line.text());
        }
    }
}

fn ends_with_dice(text: &str) -> bool {
    dice(text).is_some_and(|dice| text.trim_end_matches(')').ends_with(dice))
}

/// `3 Mercy` or `1-2 – A lock of hair`. After a bullet, a lone number is how many there are.
fn unmarked_row(line: &str) -> Option<Line<'_>> {
    let (from, to, text, _) = numbered_row(line)?;
    let is_row = from != to || line.starts_with(|first: char| first.is_ascii_digit());
    (is_row && !text.is_empty()).then_some(Line::Row(from, to, text))
}

/// A row as Markdown has it.
pub fn row(row: &Row) -> String {
    format!("{}. {}\n", row.label(), row.text)
}

/// The two halves of `Mall cop: 3 HP, torch (d6)`.
fn named_stats(line: &str) -> Option<(&str, &str)> {
    let mut splits = [":", " - ", " – ", " — "].iter().filter_map(|mark| line.split_once(mark));
    splits.find_map(|(who, stats)| {
        let (who, stats) =
            (who.trim_matches(['#', '*', '-', '•', ' ']), stats.trim_matches(['*', ' ']));
        (is_heading(who) && is_stats(stats)).then_some((who, stats))
    })
}

fn is_stats(line: &str) -> bool {
    let words: Vec<&str> = line.split(',').flat_map(words).take(100).collect();
    let is_number = |word: &str| whole_number(word).is_some();
    let starts = words.first().is_some_and(|first| {
        ability(first).is_some() || among(first, HEALTH) || among(first, "ac") || is_number(first)
    });
    let has_health = |pair: &[&str]| matches!(pair, [one, other] if (among(one, HEALTH) && is_number(other)) || (is_number(one) && among(other, HEALTH)));
    starts && line.contains(',') && words.windows(2).any(has_health)
}

fn is_heading(line: &str) -> bool {
    let introduces_table = line.split(' ').count() > 1
        && !line.split('(').next().unwrap_or(line).contains(char::is_lowercase);
    after_dice(line).starts_with(char::is_uppercase)
        && line.split(' ').count() <= 6
        && !line.contains('|')
        && line.matches(',').count() < 2
        && !line.ends_with(['.', '!', '?', ',', ';'])
        && !line.contains(": ")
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
    let text = plain(text);
    let text = after_dice(&text)
        .split(['(', '.', ':', '[', ']', '{', '|'])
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
    let sentence = text.split(". ").next()?.trim_end_matches([':', '.']);
    let (before, what) = sentence.rsplit_once(" for ").or(sentence.rsplit_once(" to "))?;
    let what =
        ["your ", "a ", "an "].iter().find_map(|word| what.strip_prefix(word)).unwrap_or(what);
    (dice(before).is_some() && what.split(' ').count() <= 6).then(|| name(what))
}

/// The Patron of `Roll a d3 to determine your PATRON.`
pub fn determined(text: &str) -> Option<String> {
    let (_, rest) =
        ["determine your ", "determine the "].iter().find_map(|phrase| text.split_once(phrase))?;
    if !text.contains("determine your ") && !rest.starts_with(char::is_uppercase) {
        return None;
    }
    let words = rest.split(['.', ',']).next()?.split(' ');
    let words: Vec<&str> =
        words.skip_while(|word| word.ends_with("'s") || word.ends_with("’s")).collect();
    let capitals = words.iter().take_while(|word| word.starts_with(char::is_uppercase)).count();
    Some(name(&words.get(..capitals.max(1))?.join(" ")))
}

/// The title and subtitle of `Salt & Tallow: a whaling game`.
pub fn title(line: &str) -> Option<(&str, &str)> {
    let (is_marked, line) = (line.starts_with("# "), line.trim_matches(['#', '*', ' ']));
    let split = [" - ", " – ", " — ", ": "].iter().find_map(|mark| line.split_once(mark));
    let (title, subtitle) = split.unwrap_or((line, ""));
    (title.len() <= 60 && (is_marked || is_heading(title.trim_start_matches(char::is_numeric))))
        .then_some((title, subtitle))
}
