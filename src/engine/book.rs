//! A game's whole book: its own Markdown, then the shared rules that it does not replace.

use super::ruleset::words::{DECLARING, ODD_RULES};
use super::ruleset::{Harm, OddRule, harm_of, without};
use crate::content::{MAX_BYTES, among, same_name};
use crate::rules::{Book, Card, Rulebook, pictures};

const BASE: &str = include_str!("odd/base.md");
/// Its Shorthand is a sub-section, so that the contents do not list two of that name.
const SHORTHAND: &str = include_str!("odd/shorthand.md");
pub const ACCENTS: &str = "blood|brass|rust|moss|sea|violet|slate|ice";
/// A quill.
const EMBLEM: &str = "M8 42C14 24 24 10 42 6c-1 14-9 25-25 27M15 27l9-1M21 19l10-1";

fn heading(line: &str) -> Option<&str> {
    let title = line.strip_prefix('#')?.trim_start_matches('#');
    title.split('(').next().map(str::trim)
}

/// Shared text only ever follows the game's own, so the author's line numbers hold.
pub fn assemble(own: &Book, sister: &str) -> String {
    let (rules, own, mut shared) = (Rulebook::of(own.document()), &*own.text, sister.to_owned());
    let (off, mut headings): (_, Vec<&str>) =
        (without(rules), own.lines().filter_map(heading).collect());
    headings.extend(
        ODD_RULES.iter().filter(|(_, rule, _)| off.contains(rule)).map(|(.., heading)| *heading),
    );
    let takes_rules = harm_of(rules) == Harm::Odd && !off.contains(&OddRule::RuleText);
    for section in BASE.split("\n## ").skip(1).filter(|_| takes_rules) {
        let title = section.split(['(', '\n']).next().unwrap_or_default();
        if !headings.iter().any(|heading| same_name(heading, title)) {
            shared.push_str("\n## ");
            shared.push_str(section);
        }
    }
    // The shared text says WIL, which some games call CHA.
    let sets = |ability: &str| {
        own.contains(&format!("{ability}:")) || own.contains(&format!("{ability}**:"))
    };
    if (sets("CHA") || sets("Charisma")) && !sets("WIL") {
        shared = shared.replace("WIL", "CHA");
    }
    // A book's own Shorthand adds to the shared one, which a copy of a game already holds.
    let book = followed_by(own, &shared);
    let is_wanted = !off.contains(&OddRule::Gear) && !book.contains(SHORTHAND.trim_end());
    if is_wanted { followed_by(&book, SHORTHAND) } else { book }
}

fn followed_by(own: &str, shared: &str) -> String {
    if shared.is_empty() || own.len() + shared.len() >= MAX_BYTES {
        own.to_owned()
    } else {
        format!("{own}\n{shared}")
    }
}

/// The picture that `Cover` names, as `wolf-head` or `Wolf head`.
pub fn cover(name: &str) -> Option<&'static str> {
    pictures::known(&name.to_ascii_lowercase().replace(' ', "-"))
}

/// A hack's card: its title, its first paragraph and the fields of its `## Game`.
pub fn card<'a>(id: &'a str, rules: Rulebook<'a>) -> Card<'a> {
    let or = |text: &'a str, usual: &'a str| if text.is_empty() { usual } else { text };
    let opening = rules.book.sections.first().and_then(|first| first.paragraphs().first().copied());
    let opening = opening.unwrap_or_default();
    let accent = ACCENTS.split('|').find(|known| among(rules.field("Game", "Colour"), known));
    Card {
        id,
        title: or(&rules.book.title, "Untitled hack"),
        blurb: opening.split_inclusive(". ").next().unwrap_or_default().trim(),
        hero: or(rules.field("Game", "Hero"), "character"),
        group: or(rules.field("Game", "Group"), "Party"),
        accent: accent.unwrap_or("slate"),
        emblem: cover(rules.field("Game", "Cover")).unwrap_or(EMBLEM),
    }
}

/// The first of these headings under which the book tells players something, or none. A section
/// of declarations alone speaks to the app.
pub fn about<'a>(titles: &[&'a str], rules: Rulebook) -> &'a str {
    let tells = |title: &&str| {
        let is_declaring = DECLARING.iter().any(|(known, _)| known == title);
        rules
            .book
            .section(title)
            .is_some_and(|section| !is_declaring || !section.paragraphs().is_empty())
    };
    titles.iter().copied().find(tells).unwrap_or_default()
}
