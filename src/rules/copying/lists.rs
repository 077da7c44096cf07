//! Items as they are written in a list: `- Sword: d8, Melee [Stowed]`.

use super::blank::{Blank, Space, alike};
use super::clauses::{bulleted, clauses, quoted, score, score_text, unquoted};
use crate::content::reader::{PlaysAs, split_effects};
use crate::rules::items::{AS_WRITTEN, JUST_GEAR, MARKS};
use crate::rules::{Item, Rulebook, Score};

/// Empties a list for which something would otherwise be assumed.
pub const NONE: &str = "None";
pub const MOST_ITEMS: usize = 200;
/// Starts a mark that the game's description does not name.
const MARKED: &str = "marked ";

/// The corrections, bar `as Sword`, in the words that are written for them.
const CORRECTIONS: [(&str, PlaysAs); 4] = [
    (JUST_GEAR, PlaysAs::Gear),
    (AS_WRITTEN, PlaysAs::Written),
    ("As typed", PlaysAs::Typed),
    ("As assumed", PlaysAs::Unsaid),
];

/// The line that these words stand for: `Sword: d8` is `Sword (d8)`.
pub fn line_of(words: &str) -> String {
    let prose = split_effects(words).0;
    match (unquoted(words), prose.split_once(": ")) {
        (Some(exact), _) => exact.to_owned(),
        (_, Some((name, detail))) if !name.contains(['(', '{']) => {
            format!("{name} ({detail}){}", words.strip_prefix(prose).unwrap_or_default())
        }
        _ => words.to_owned(),
    }
}

/// The lines that are assumed for a list.
pub fn usual(list: &Space) -> impl Iterator<Item = &str> {
    list.usual.lines().filter_map(bulleted)
}

/// The book's whole line, effects and all, for a name in a list or for the words before them.
pub fn whole_line(line: &str, list: Option<&Space>, rules: Rulebook) -> String {
    let name = list.map_or("", |list| &list.name);
    let entries = rules.book.vocabulary().entries().iter().filter(|entry| entry.list == name);
    let options = list.iter().flat_map(|list| &list.options).map(|(_, line)| line.as_str());
    let usual = list.into_iter().flat_map(usual);
    let mut known = options.chain(usual).chain(entries.map(|entry| entry.line.as_str()));
    let whole = known.find(|known| split_effects(known).0 == line);
    whole.or_else(|| list?.option(line)).unwrap_or(line).to_owned()
}

/// The words, and the clauses in the square brackets that end them. `AC 5 [14]` has none.
pub fn with_state(words: &str) -> (&str, Vec<&str>) {
    let mut depth = 0;
    let opening = words.ends_with(']').then(|| {
        words.rfind(|letter| {
            depth += i32::from(letter == ']') - i32::from(letter == '[');
            depth == 0
        })
    });
    let parts = opening.flatten().and_then(|at| words.split_at_checked(at));
    let parts = parts.and_then(|(line, state)| Some((line, state.get(1..state.len() - 1)?)));
    match parts.filter(|(line, state)| !line.is_empty() && state.contains(char::is_alphabetic)) {
        Some((line, state)) => (line.trim_end(), clauses(state)),
        None => (words, Vec::new()),
    }
}

/// The first of the ways to write an item's line that reads back as it.
pub fn words_of(item: &Item, pleasant: &str) -> String {
    let reads = |words: &&str| {
        !words.is_empty() && line_of(words) == item.line && with_state(words).1.is_empty()
    };
    let words = [pleasant, &item.line].into_iter().find(reads);
    words.map_or_else(|| quoted(&item.line), str::to_owned)
}

/// `Stowed`, `Spent 2` or `1 mark`.
pub fn mark(clause: &str, blank: &Blank) -> Option<Score> {
    let counted = |words: &str| score(words).unwrap_or((words.to_owned(), 1, None).into());
    if let Some(words) = clause.strip_prefix(MARKED) {
        return Some(counted(words));
    }
    let mark = counted(clause);
    let is_it = |name: &&&str| alike(name.trim_end_matches('s'), mark.name.trim_end_matches('s'));
    Some(Score { name: (*blank.marks.iter().chain(&MARKS).find(is_it)?).to_owned(), ..mark })
}

fn correction(clause: &str) -> Option<PlaysAs> {
    let known = CORRECTIONS.into_iter().find(|(words, _)| alike(words, clause));
    let entry = || Some(PlaysAs::Entry(clause.strip_prefix("as ")?.to_owned()));
    known.map(|(_, correction)| correction).or_else(entry)
}

pub fn correction_text(item: &Item) -> String {
    match CORRECTIONS.into_iter().find(|(_, correction)| *correction == item.plays_as) {
        Some((words, _)) => words.to_lowercase(),
        None => crate::rules::items::stamp(item),
    }
}

/// Gives the item what a clause says of its state, if it says any such thing.
pub fn take_state(item: &mut Item, clause: &str, blank: &Blank) -> bool {
    if let Some(correction) = correction(clause) {
        item.plays_as = correction;
    } else if let Some(mark) = mark(clause, blank) {
        item.marks.remove(&mark.name);
        item.marks.0.push(mark);
    } else {
        return false;
    }
    true
}

/// The clauses that give an item its marks.
pub fn state_of(item: &Item, blank: &Blank) -> Vec<String> {
    let clause = |held: &Score| {
        let plain = (held.now, held.max) == (1, None);
        let words = if plain { held.name.clone() } else { score_text(held) };
        if mark(&words, blank).as_ref() == Some(held) { words } else { [MARKED, &words].concat() }
    };
    item.marks.0.iter().map(clause).collect()
}

/// Items as the text of a list's field, one to a line, which `items` reads back.
pub fn list_text(held: &[&Item], space: &Space, blank: &Blank, rules: Rulebook) -> String {
    let line = |&held: &&Item| {
        let book = Item::new(held.name());
        let short = (whole_line(&book.line, Some(space), rules) == held.line).then_some(&book);
        let (words, mut state) = (words_of(short.unwrap_or(held), ""), state_of(held, blank));
        let typed = item(&words, space, blank, rules);
        if (&typed.line, &typed.list, &typed.plays_as) != (&held.line, &held.list, &held.plays_as) {
            state.push(correction_text(held));
            return format!("- {} [{}]", words_of(held, ""), state.join(", "));
        }
        if state.is_empty() {
            format!("- {words}")
        } else {
            format!("- {words} [{}]", state.join(", "))
        }
    };
    let emptied = held.is_empty() && !space.usual.is_empty();
    if emptied { NONE.to_owned() } else { held.iter().map(line).collect::<Vec<_>>().join("\n") }
}

/// One typed item. With a correction after it, its line is kept to the letter.
fn item(words: &str, space: &Space, blank: &Blank, rules: Rulebook) -> Item {
    let (mut named, mut state) = with_state(words);
    if !state.iter().all(|clause| take_state(&mut Item::default(), clause, blank)) {
        (named, state) = (words, Vec::new());
    }
    let line = line_of(named);
    let is_usual = usual(space).any(|usual| usual == named);
    let mut item = match space.option(&line) {
        _ if is_usual => Item::new(named).listed(&space.name),
        _ if state.iter().any(|clause| correction(clause).is_some()) => {
            Item::new(&line).listed(&space.name)
        }
        Some(whole) => Item::new(whole).listed(&space.name),
        None => rules.typed(&line, &space.name),
    };
    state.iter().for_each(|clause| _ = take_state(&mut item, clause, blank));
    item
}

/// The items in a field. A bullet is one item, and any other line is split at its commas.
pub fn items(text: &str, space: &Space, blank: &Blank, rules: Rulebook) -> Vec<Item> {
    let mut pieces = Vec::new();
    for line in text.lines().filter(|_| !text.eq_ignore_ascii_case(NONE)) {
        let headed = line.split_once(':').filter(|(heading, _)| alike(heading, &space.label));
        match (bulleted(line), headed) {
            (Some(one), _) => pieces.push(one),
            (_, Some((_, rest))) => pieces.extend(clauses(rest)),
            _ => pieces.extend(clauses(line).into_iter().flat_map(|clause| rules.several(clause))),
        }
    }
    pieces.retain(|words| !matches!(*words, "" | "-" | "*" | "•"));
    let made = |(nth, words): (usize, &str)| {
        item(words, space, blank, rules).of_part(&space.part.replace('#', &nth.to_string()))
    };
    (1..=MOST_ITEMS + 1).zip(pieces).map(made).collect()
}
