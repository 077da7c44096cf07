//! A post's tables: numbered rows, bullets or names on a line, and what each seems to be for.

use super::kits::is_armed;
use super::line::{Line, determined, dice, is_kit, is_order, name, rolled_for, row};
use super::parts::{Lines, Reader, bullets, inert, listed};
use super::{Kind, Part, Role};
use crate::content::reader::singular;
use crate::content::{Document, Row, plain, says};
use crate::dice::Expr;
use crate::engine::odd::words::{die, pieces};

pub const GEAR: &str = "armour|armor|shield|weapon|trinket|gear|equipment|item|kit|curio|keepsake|possession|belonging";
pub const DETAILS: &str = "background|career|trait|patron|class|origin|quirk|calling|job|profession|occupation|appearance|motivation|bond|birthsign|physical|demeano|look|personality|physique|hair|colour|color|pattern|detail|virtue|vice|alignment";
/// Tables that sit among a character's, and that not everyone rolls on.
const OPTIONAL: &str = "spell|bonus|treasure|loot|nickname|ship|npc|magic|optional|encounter";
/// What leads to backgrounds without calling them so.
const WHO: &str = "you were|were you|who are you|who you are";
const RESULTS: &str = "miss|fail|success|succeed|disaster|setback|partial|hit|cost|complication";

pub fn is_outcome(rows: &[Row]) -> bool {
    (2..=5).contains(&rows.len()) && rows.iter().filter(|row| says(&row.text, RESULTS)).count() > 1
}

/// Results in order, numbered from 1.
pub fn counted<'a>(results: impl Iterator<Item = &'a str>) -> Vec<Row> {
    (1..).zip(results).map(|(face, text)| Row { from: face, to: face, text: text.into() }).collect()
}

/// The dice that these rows are rolled on, if each roll lands on one of them.
fn fitting_dice(stated: Option<&str>, rows: &[Row]) -> Option<String> {
    let rows: String = rows.iter().map(row).collect();
    let stated = stated.map(|dice| format!(" ({dice})"));
    stated.into_iter().chain([String::new()]).find_map(|dice| {
        let read = Document::read(&format!("## Rows{dice}\n{rows}"));
        let [table] = read.tables.as_slice() else { return None };
        (table.problems.is_empty() && table.expression().parse::<Expr>().is_ok())
            .then(|| table.dice.clone())
    })
}

fn role(title: &str) -> Option<Role> {
    let roles = [
        (OPTIONAL, Role::Nothing),
        ("surname|last name|family name|matriname", Role::Surname),
        ("name|birthname", Role::Name),
        (GEAR, Role::Gear),
        (DETAILS, Role::Detail),
    ];
    roles.into_iter().find(|(words, _)| says(title, words)).map(|(_, role)| role)
}

impl Reader {
    /// The rows that count upwards from here, and what follows them.
    pub fn rows<'a, 'b>(&self, mut lines: Lines<'a, 'b>) -> (Vec<Row>, Lines<'a, 'b>) {
        let mut rows: Vec<Row> = Vec::new();
        // Markdown lets every row be numbered 1, and a table of outcomes may start with the best.
        let (all_ones, falls) = match lines {
            [Line::Row(1, 1, _), Line::Row(1, 1, _), Line::Row(1, 1, _), ..] => (true, false),
            [Line::Row(first, ..), Line::Row(_, second, _), ..] => (false, second + 1 == *first),
            _ => (false, false),
        };
        while let [Line::Row(from, to, text), rest @ ..] = lines
            && rows.last().is_none_or(|last| all_ones || (*from > last.to) != falls)
            && (self.kits() == 0 || rows.is_empty() || !is_kit(lines, self.kits() + 1))
        {
            let face = rows.len() as i32 + 1;
            let (from, to) = if all_ones { (face, face) } else { (*from, *to) };
            rows.push(Row { from, to, text: (*text).to_owned() });
            lines = rest;
        }
        if falls {
            rows.reverse();
        }
        (rows, lines)
    }

    /// Numbered rows. One that names a die, before rows that start again, calls those.
    pub fn numbered<'a, 'b>(&mut self, intro: &str, mut lines: Lines<'a, 'b>) -> Lines<'a, 'b> {
        let (mut rows, mut inner): (Vec<Row>, _) = (Vec::new(), Vec::new());
        loop {
            let (more, rest) = self.rows(lines);
            rows.extend(more);
            lines = rest;
            let Some(last) = rows.last_mut() else { break };
            let (Some((1, sides)), [Line::Row(1, ..), ..]) =
                (dice(&last.text).and_then(die), lines)
            else {
                break;
            };
            let within = |line: &&Line| matches!(line, Line::Row(_, to, _) if *to <= sides as i32);
            let count = lines.iter().take(sides as usize).take_while(within).count();
            let (own, left) = self.rows(lines.get(..count).unwrap_or_default());
            lines = lines.get(count - left.len()..).unwrap_or_default();
            let title = self.unique(&name(&last.text));
            let said = std::mem::replace(&mut last.text, format!("[[{title}]]"));
            inner.push((title, said, own));
            if !matches!(lines.first(), Some(Line::Row(next, ..)) if *next == last.to + 1) {
                break;
            }
        }
        self.table(intro, rows);
        for (title, said, rows) in inner {
            self.add_heading(&title, "");
            self.prose(&said);
            self.add_table(&title, None, rows, Some(Role::Nothing));
        }
        lines
    }

    /// Bullets are a table if there is one for each face of their die, or if they are names.
    pub fn list<'a, 'b>(&mut self, intro: &str, lines: Lines<'a, 'b>) -> Lines<'a, 'b> {
        let (list, rest) = bullets(lines);
        let texts: Vec<&str> = list.iter().map(|line| line.text()).collect();
        let title =
            if intro.is_empty() && self.free_heading.is_some() { &self.heading } else { intro };
        let fits = dice(title).and_then(die) == Some((1, list.len() as u32));
        let is_short = texts.iter().all(|text| text.split(' ').count() <= 4 && !text.contains(':'));
        let are_choices = title.split(' ').count() <= 4
            && matches!(role(title), Some(Role::Name | Role::Surname | Role::Detail));
        let are_kits = texts.iter().any(|text| is_armed(text));
        if fits || ((is_short || are_kits) && are_choices && list.len() > 1) {
            self.table(intro, counted(texts.into_iter()));
        } else if !self.priced_bullets(intro, &texts) {
            self.announced =
                texts.iter().find_map(|text| determined(text)).or(self.announced.take());
            self.text(listed(list));
            // The last may introduce a table.
            if let (Some(last), Some(Line::Row(..))) = (texts.last(), rest.first())
                && !is_kit(rest, self.kits() + 1)
            {
                return self.numbered(last, rest);
            }
        }
        rest
    }

    /// Takes `Odo, Wren, Mags` under Names, or after `Names:`, for a table.
    pub fn commas(&mut self, text: &str) -> bool {
        let text = plain(text);
        let (label, list) = text.split_once(": ").unwrap_or(("", &text));
        let names = pieces(list.trim_end_matches('.'), ",");
        let title =
            if label.is_empty() && self.free_heading.is_some() { &self.heading } else { label };
        let is_table = names.len() > 2
            && names.iter().all(|name| name.split(' ').count() <= 3)
            && title.split(' ').count() <= 3
            && matches!(role(title), Some(Role::Name | Role::Surname | Role::Detail));
        if is_table {
            let role = role(title);
            let title = if label.is_empty() { self.claim("") } else { self.entitle(label, "") };
            self.add_table(&title, None, counted(names.into_iter()), role);
        }
        is_table
    }

    /// Names a table after the line that leads to it, or else its heading.
    pub fn table(&mut self, intro: &str, mut rows: Vec<Row>) {
        let stated = intro.rsplit(". ").find_map(dice).or(dice(&self.heading));
        let are_steps = rows.iter().filter(|row| is_order(&row.text)).count() * 2 > rows.len();
        let dice = match fitting_dice(stated, &rows).filter(|_| rows.len() > 1 && !are_steps) {
            _ if is_outcome(&rows) => String::new(),
            Some(dice) => format!(" ({dice})"),
            None => {
                let lines: Vec<String> = rows.iter().map(|line| inert(&row(line))).collect();
                let name = if are_steps { String::new() } else { name(&self.heading) };
                return self.parts.push(Part {
                    name,
                    markdown: lines.join("\n\n"),
                    ..Part::default()
                });
            }
        };
        let for_lackeys = says(if intro.is_empty() { &self.heading } else { intro }, "lackey")
            || (says(intro, "hireling") && says(intro, GEAR));
        let announced = determined(intro).or(self.announced.take());
        let announced = announced
            .or(rolled_for(intro).filter(|_| intro.contains(" you") && intro.ends_with(':')));
        let is_label = intro.split(' ').count() <= 3
            && (intro.ends_with(|last: char| last == ':' || last.is_alphabetic())
                || (intro.ends_with(')') && role(intro).is_some()))
            && !intro.starts_with(['*', '_'])
            && !is_order(intro);
        let own = match () {
            () if is_outcome(&rows) => Some("Outcome".to_owned()),
            () if intro.is_empty() && self.free_heading.is_some() => None,
            () if for_lackeys => Some("Lackey gear".to_owned()),
            () if is_label => Some(name(intro)),
            () if self.free_heading.is_some() && !intro.ends_with(':') => announced.clone(),
            () => announced.clone().or(rolled_for(intro)),
        };
        let title = match &own {
            None if self.free_heading.is_some() => self.claim(&dice),
            None => self.entitle(&name(&self.heading), &dice),
            Some(own) => self.entitle(own, &dice),
        };
        let announced = announced.filter(|announced| own.as_ref() == Some(announced));
        let are_kits = rows.iter().any(|row| is_armed(&row.text));
        let role = match () {
            () if is_outcome(&rows) => None,
            () if for_lackeys => Some(Role::LackeyGear),
            () if are_kits && (says(&title, WHO) || says(intro, WHO)) => Some(Role::Detail),
            () => role(&title).or(announced.as_ref().map(|_| Role::Detail)),
        };
        if are_kits && role == Some(Role::Detail) {
            self.unpack(&title, &mut rows);
        }
        self.add_table(&title, announced, rows, role);
    }

    /// Gives the last heading to a table, with the table's dice.
    pub fn claim(&mut self, dice: &str) -> String {
        let Some(heading) = self.free_heading.take().and_then(|place| self.parts.get_mut(place))
        else {
            return self.entitle("", dice);
        };
        let marks = heading.markdown.split(' ').next().unwrap_or_default();
        heading.markdown = format!("{marks} {}{dice}", heading.name);
        heading.name.clone()
    }

    /// Gives a table a heading of its own.
    pub fn entitle(&mut self, name: &str, dice: &str) -> String {
        let title = self.unique(name);
        self.free_heading = None;
        self.add_heading(&title, dice);
        title
    }

    /// One table for each column, under the column's header.
    pub fn column(&mut self, header: &str, dice: &str, rows: Vec<Row>) {
        let title = self.entitle(&name(header), &format!(" ({dice})"));
        self.add_table(&title, None, rows, role(&title));
    }

    pub fn add_table(
        &mut self,
        title: &str,
        label: Option<String>,
        rows: Vec<Row>,
        own: Option<Role>,
    ) {
        let by_chapter =
            || role(&self.chapter).filter(|role| matches!(role, Role::Gear | Role::Detail));
        let is_plural = title.ends_with('s') && !title.ends_with("ss");
        let one = match is_plural {
            true => singular(title),
            false => title.to_owned(),
        };
        self.parts.push(Part {
            kind: Kind::Table,
            name: title.to_owned(),
            markdown: rows.iter().map(row).collect(),
            role: own.or_else(by_chapter).filter(|_| !is_outcome(&rows)),
            label: label.unwrap_or(one),
            rows,
        });
    }
}
