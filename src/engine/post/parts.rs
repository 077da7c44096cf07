//! Cuts a post into its parts: headings, prose, kits, foes and ready-made characters.

use super::line::{Line, determined, dice, is_kit, name};
use super::{Kind, Part, Role};
use crate::content::{Row, among, fold, says};
use crate::engine::odd::words::words;
use std::collections::BTreeSet;

/// Headings that the app reads, which a post's own must not take by chance.
const RESERVED: &str = "Game|Character|Group|Coins|Tracks|Derived|Rolls|Conditions|Foes|Samples|Lackey|Rival|Options|Armoury|Psychic powers|Modifiers|Foe defaults|Actions|Referee|Shorthand|Weapon builder|Armour builder|Any name|Any surname";
/// Headings over several foes, which are not one's name.
const BESTIARY: &str = "monster|foe|creature|enem|bestiar|example|npc|adversar|sample";

pub type Lines<'a, 'b> = &'a [Line<'b>];

#[derive(Default)]
pub struct Reader {
    pub parts: Vec<Part>,
    taken: BTreeSet<String>,
    /// The place of the last heading, until a table takes its name.
    pub free_heading: Option<usize>,
    /// The last heading, and the last that had another straight under it.
    pub heading: String,
    pub chapter: String,
    level: usize,
    /// What the prose has just said is to be rolled.
    pub announced: Option<String>,
    /// The place of the table that gives a numbered kit.
    kit_table: Option<usize>,
    /// Everything in a price list, with its keywords.
    pub wares: Vec<String>,
    /// The kits that were in a table's rows. They go last, so that no later bullet joins one.
    pub row_kits: Vec<Part>,
}

pub fn read(subtitle: &str, mut lines: &[Line]) -> Vec<Part> {
    let mut reader = Reader::default();
    reader.prose(subtitle);
    while !lines.is_empty() {
        lines = reader.take(lines);
    }
    reader.describe_gear();
    reader.make_way_for_scars();
    reader.find_kits();
    reader.parts.append(&mut reader.row_kits);
    reader.parts
}

/// The bullets that the lines start with, and what follows them.
pub fn bullets<'a, 'b>(lines: Lines<'a, 'b>) -> (Lines<'a, 'b>, Lines<'a, 'b>) {
    lines.split_at(lines.iter().take_while(|line| matches!(line, Line::Bullet(_))).count())
}

pub fn listed(bullets: &[Line]) -> String {
    bullets.iter().map(|bullet| format!("- {}\n", bullet.text())).collect()
}

/// A line as a paragraph that nothing takes for a row, a bullet or a heading.
pub fn inert(line: &str) -> String {
    let line = line.trim().trim_start_matches("- ").replace("[[", "").replace("]]", "");
    let is_marked =
        line.starts_with(|first: char| first.is_ascii_digit() || "#|-+•".contains(first));
    if line.starts_with('#') {
        format!("**{}**", line.trim_start_matches(['#', ' ']))
    } else if is_marked || line.starts_with("<!--") {
        format!("· {line}")
    } else {
        line
    }
}

impl Reader {
    /// Reads whatever the lines start with, and gives the rest.
    fn take<'a, 'b>(&mut self, lines: Lines<'a, 'b>) -> Lines<'a, 'b> {
        match lines {
            [Line::Row(..), ..] if is_kit(lines, self.kits() + 1) => self.kit(lines),
            [Line::Heading(_, who), Line::Stats(stats), rest @ ..] => {
                self.someone(who, "", stats, rest)
            }
            [Line::Heading(_, who), Line::Prose(about), Line::Stats(stats), rest @ ..] => {
                self.someone(who, about, stats, rest)
            }
            [Line::Heading(_, who), Line::Heading(0, about), Line::Stats(stats), rest @ ..]
                if !who.ends_with(['s', 'S']) && !says(who, BESTIARY) =>
            {
                self.someone(who, about, stats, rest)
            }
            [Line::Heading(level, text), rest @ ..] => {
                if matches!(rest.first(), Some(Line::Heading(..))) || (1..=2).contains(level) {
                    (*text).clone_into(&mut self.chapter);
                }
                self.level = (*level).clamp(2, 4);
                self.head(text);
                rest
            }
            [Line::Row(..), ..] => self.numbered("", lines),
            [Line::Cells(_), ..] => self.grid("", lines),
            [Line::Bullet(_), ..] => self.list("", lines),
            [line, rest @ ..] => self.introduced(line.text(), rest),
            [] => lines,
        }
    }

    /// Prose, and any table that it leads to.
    fn introduced<'a, 'b>(&mut self, text: &str, rest: Lines<'a, 'b>) -> Lines<'a, 'b> {
        self.announced = determined(text).or(self.announced.take());
        if self.commas(text) {
            return rest;
        }
        self.prose(text);
        match rest.first() {
            Some(Line::Row(..)) if !is_kit(rest, self.kits() + 1) => self.numbered(text, rest),
            Some(Line::Cells(_)) => self.grid(text, rest),
            Some(Line::Bullet(_)) => self.list(text, rest),
            _ => rest,
        }
    }

    pub fn prose(&mut self, text: &str) {
        let starts_row = text.starts_with(|first: char| first.is_ascii_digit() || first == '#');
        self.text(if starts_row || text.starts_with("<!--") {
            inert(text)
        } else {
            text.to_owned()
        });
    }

    pub fn text(&mut self, markdown: String) {
        self.parts.push(Part { markdown, ..Part::default() });
    }

    fn head(&mut self, text: &str) {
        let title = self.unique(&name(text));
        let rolled = dice(text).map(|dice| format!(" ({})", dice.to_ascii_lowercase()));
        self.free_heading = Some(self.parts.len());
        (self.heading, self.announced) = (text.to_owned(), None);
        self.add_heading(&title, &rolled.clone().unwrap_or_default());
        let letters = |text: &str| text.chars().filter(|letter| letter.is_alphanumeric()).count();
        if letters(text) > letters(&name(text)) + letters(&rolled.unwrap_or_default()) {
            self.prose(text);
        }
    }

    pub fn add_heading(&mut self, title: &str, dice: &str) {
        let markdown = format!("{} {title}{dice}", "#".repeat(self.level.max(2)));
        let name = title.to_owned();
        self.parts.push(Part { kind: Kind::Heading, name, markdown, ..Part::default() });
    }

    pub fn unique(&mut self, name: &str) -> String {
        let name = match name {
            "" => "Table".to_owned(),
            _ if among(name, RESERVED) => format!("{name} in play"),
            _ => name.to_owned(),
        };
        // Counting from the start each time would be slow on thousands of namesakes.
        let numbers = (2..20).chain(self.taken.len() + 20..);
        let mut names = [name.clone()].into_iter().chain(numbers.map(|n| format!("{name} {n}")));
        names.find(|name| self.taken.insert(fold(name))).unwrap_or_default()
    }

    pub fn kits(&self) -> usize {
        self.kit_table.and_then(|place| self.parts.get(place)).map_or(0, |table| table.rows.len())
    }

    /// One of `1. Harpooner` and the like, each with its bullets. Together they are a table.
    fn kit<'a, 'b>(&mut self, lines: Lines<'a, 'b>) -> Lines<'a, 'b> {
        let Some((first, mut lines)) = lines.split_first() else {
            return lines;
        };
        if self.kit_table.is_none() {
            let announced = self.announced.take();
            let (title, label) = match announced {
                None if self.free_heading.is_some() => (self.claim(""), None),
                _ => (self.entitle(announced.as_deref().unwrap_or("Background"), ""), announced),
            };
            self.kit_table = Some(self.parts.len());
            self.add_table(&title, label, Vec::new(), Some(Role::Detail));
        }
        let (title, face) = (self.unique(&name(first.text())), self.kits() as i32 + 1);
        if let Some(table) = self.kit_table.and_then(|place| self.parts.get_mut(place)) {
            let row = Row { from: face, to: face, text: title.clone() };
            table.markdown += &super::line::row(&row);
            table.rows.push(row);
        }
        let mut markdown = format!("### {title}\n\n");
        if title.len() + 3 < first.text().len() {
            markdown += &format!("{}\n\n", inert(first.text()));
        }
        loop {
            lines = match lines {
                [Line::Bullet(text), rest @ ..]
                    if matches!(rest.first(), Some(Line::Row(..))) && text.ends_with(':') =>
                {
                    let table = self.unique(&format!("{title} special"));
                    markdown += &format!("\n{text}\n\n- Special: [[{table}]]\n\n#### {table}\n\n");
                    let (rows, rest) = self.rows(rest);
                    markdown.extend(rows.iter().map(super::line::row));
                    rest
                }
                // A sentence is not a thing to carry, unless it has keywords.
                [Line::Bullet(text), rest @ ..]
                    if text.contains('(') || !text.starts_with("You") =>
                {
                    markdown += &format!("- {text}\n");
                    rest
                }
                [line @ (Line::Bullet(_) | Line::Prose(_)), rest @ ..]
                    if matches!(line, Line::Bullet(_))
                        || matches!(rest.first(), Some(Line::Bullet(_))) =>
                {
                    markdown += &format!("\n{}\n\n", inert(line.text()));
                    rest
                }
                _ => break,
            };
        }
        self.parts.push(Part { kind: Kind::Kit, name: title, markdown, ..Part::default() });
        lines
    }

    /// The app rolls on whatever is called Scars, so only a table may be.
    fn make_way_for_scars(&mut self) {
        let mut tables = self.parts.iter().filter(|part| part.kind == Kind::Table);
        let table = tables.find(|table| among(&table.name, "Scars|Scars 2"));
        let table = table.map(|table| table.name.clone());
        for part in &mut self.parts {
            let name = match &table {
                Some(table) if part.name == *table => "Scars",
                _ if among(&part.name, "Scars") => "About scars",
                _ => continue,
            };
            if part.kind != Kind::Table {
                part.markdown = part.markdown.replacen(&part.name, name, 1);
            }
            name.clone_into(&mut part.name);
        }
    }

    /// A heading with bullets that is also a table's result is a kit, if most of its results are.
    /// Otherwise the two only share a name, and the heading gives way.
    fn find_kits(&mut self) {
        let mut listing = BTreeSet::new();
        let mut heading = String::new();
        for part in &self.parts {
            match part.kind {
                Kind::Heading => heading = fold(&part.name),
                Kind::Text if part.markdown.starts_with("- ") => {
                    _ = listing.insert(heading.clone())
                }
                _ => {}
            }
        }
        let (mut kits, mut namesakes) = (BTreeSet::new(), BTreeSet::new());
        for table in self.parts.iter_mut().filter(|part| part.kind == Kind::Table) {
            namesakes.extend(table.rows.iter().map(|row| fold(&name(&row.text))));
            let results = table.rows.iter().map(|row| fold(&name(&row.text)));
            let headed: Vec<String> = results.filter(|name| listing.contains(name)).collect();
            if headed.len() * 2 > table.rows.len() {
                table.role = Some(Role::Detail);
                kits.extend(headed);
            }
        }
        let is_table: BTreeSet<String> = (self.parts.iter())
            .filter(|part| part.kind == Kind::Table)
            .map(|table| fold(&table.name))
            .collect();
        for part in self.parts.iter_mut().filter(|part| part.kind == Kind::Heading) {
            let folded = fold(&part.name);
            if kits.contains(&folded) {
                (part.kind, part.markdown) = (Kind::Kit, format!("### {}", part.name));
            } else if listing.contains(&folded)
                && namesakes.contains(&folded)
                && !is_table.contains(&folded)
            {
                part.markdown =
                    part.markdown.replacen(&part.name, &format!("{} in play", part.name), 1);
            }
        }
    }

    /// A stat line with gear listed under it is a sample character, and any other is a foe.
    fn someone<'a, 'b>(
        &mut self,
        who: &str,
        about: &str,
        stats: &str,
        mut lines: Lines<'a, 'b>,
    ) -> Lines<'a, 'b> {
        let (mut stats, who) = (stats.to_owned(), who.trim_end_matches('*'));
        if let [Line::Prose(next), rest @ ..] = lines
            && let Some((label, attacks)) = next.split_once(':')
            && among(label.trim_matches('*'), "attack|attacks")
        {
            (stats, lines) = (format!("{stats}, {label}:{attacks}"), rest);
        }
        let ((list, mut rest), about) = (bullets(lines), inert(about));
        let is_armed = stats.contains('(') || dice(&stats).is_some();
        let is_foe = is_armed || !list.iter().any(|line| line.text().contains('('));
        let name = self.unique(if is_foe { who } else { who.split(',').next().unwrap_or(who) });
        let mut markdown = format!("### {name}\n\n");
        if is_foe {
            markdown += &format!("{stats}\n\n{about}\n\n{}", listed(list));
            if let [Line::Prose(more), after @ ..] = rest
                && !more.ends_with(':')
                && !matches!(after.first(), Some(Line::Row(..) | Line::Cells(_)))
            {
                (markdown, rest) = (format!("{markdown}\n{}", inert(more)), after);
            }
        } else {
            markdown += &format!("{who}. {about}\n\n");
            for score in stats.split(',') {
                markdown += &match words(score).as_slice() {
                    [amount, name] | [name, amount]
                        if amount.starts_with(|first: char| first.is_ascii_digit()) =>
                    {
                        format!("- {name}: {amount}\n")
                    }
                    other => format!("- {}\n", other.join(" ")),
                };
            }
            markdown += &listed(list);
        }
        let kind = if is_foe { Kind::Foe } else { Kind::Sample };
        self.free_heading = None;
        self.parts.push(Part { kind, name, markdown, ..Part::default() });
        rest
    }
}
