//! A first draft of a hack, from a pasted blog post.
//!
//! Its tables, kits and stat lines are found by their shape, and a recipe is guessed from them.
//! Invariant: none of the post's prose is dropped, and whatever stands in for something that it
//! does not say is listed under [`GUESSES`].

mod line;
mod recipe;

use crate::content::{Document, among, same_name, says};
use crate::dice::Expr;
use crate::engine::odd::words::die;
use line::{Line, determined, dice, is_kit, name, rolled_for};

/// The section whose bullets are each a problem until the author deletes them.
pub const GUESSES: &str = "Guessed from the post";
/// Headings that the app reads, which a post's own must not take by chance.
const RESERVED: &str = "Game|Character|Group|Coins|Tracks|Derived|Rolls|Conditions|Foes|Samples|Lackey|Rival|Options|Armoury|Psychic powers|Actions|Referee|Guessed from the post";
const GEAR: &str = "armour|armor|shield|weapon|trinket|gear|equipment|item|kit|curio|keepsake|possession|belonging";
const FACTS: &str = "background|career|trait|patron|class|origin|quirk|calling|name|job|profession|occupation|appearance|motivation|bond";
/// Past so many headings, the rest are not told apart.
const MOST_NAMES: usize = 2000;

/// The hack as it is written, a part at a time.
#[derive(Default)]
struct Draft {
    body: String,
    character: String,
    group: String,
    lackey: String,
    foes: String,
    samples: String,
    /// The rows of the table that gives a kit, and that table's name.
    kits: Vec<String>,
    kit_table: String,
    names: Vec<String>,
    /// What the prose has just said is to be rolled.
    announced: Option<String>,
}

/// Turns a post into a hack. Text that is already one is left as it is.
pub fn tidy(post: &str) -> String {
    if Document::read(post).section("Character").is_some_and(|recipe| !recipe.fields().is_empty()) {
        return post.to_owned();
    }
    // Web pages are full of spaces that do not break.
    let post = &post.replace('\u{a0}', " ");
    let mut texts: Vec<&str> =
        post.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim).collect();
    texts.retain(|text| !text.is_empty());
    let (title, subtitle) = texts.first().and_then(|first| line::title(first)).unzip();
    let lines = Line::read_all(texts.get(usize::from(title.is_some())..).unwrap_or_default());
    let mut guesses = Vec::new();
    let mut draft =
        Draft { character: recipe::scores(post, &texts, &mut guesses), ..Draft::default() };
    let mut coins = String::new();
    if let Some((smallest, bullets)) = texts.iter().find_map(|text| recipe::coins(text)) {
        draft.character.extend(recipe::purse(&texts, smallest));
        draft.group.extend(texts.iter().find_map(|text| recipe::debt(text)));
        coins = bullets;
    } else {
        draft.character.extend(texts.iter().find_map(|text| recipe::gear(text)));
    }
    draft.body = format!("\n{}\n", subtitle.unwrap_or_default());
    let mut rest = lines.as_slice();
    while !rest.is_empty() {
        rest = draft.take(rest, &texts);
    }
    draft.drop_idle_calls(&mut guesses);
    let (opening, body) = draft.body.split_at(draft.body.find("\n## ").unwrap_or(draft.body.len()));
    let mut hack = format!("# {}\n{opening}", title.unwrap_or("My hack"));
    let kits = draft.kits.concat();
    // The odd engine's wounds come off STR.
    let has_strength = draft.character.contains("- STR:");
    guesses.push("Rolls are taken to be a d20 under a score, as in Into the Odd. If yours differ, give a Core roll under Game, such as “2d6 + score vs 8”.".to_owned());
    guesses.push(match has_strength {
        true => "Attacks are taken to always hit, and to come off HP and then STR, as in Into the Odd. If yours differ, put “Damage: HP” or “Damage: none” under Game.",
        false => "Attacks are taken to always hit, and to come off HP. If yours differ, change Damage under Game.",
    }.to_owned());
    if draft.character.contains("[[") {
        guesses.push("The tables that a new character rolls on were picked by their names. Check them under Character.".to_owned());
    }
    let guesses = format!("- {}\n", guesses.join("\n- "));
    for (title, text) in [
        (GUESSES, guesses.as_str()),
        ("Game", if has_strength { "" } else { "- Damage: HP\n" }),
        ("Character", draft.character.as_str()),
        (&draft.kit_table, &kits),
        ("Coins", &coins),
        ("Group", &draft.group),
        ("Lackey", &draft.lackey),
        ("", body),
        ("Samples", &draft.samples),
        ("Foes", &draft.foes),
    ] {
        if !title.is_empty() && !text.is_empty() {
            hack += &format!("\n## {title}\n\n");
        }
        hack += text;
    }
    hack.replace("\n\n\n", "\n\n")
}

/// The bullets that the lines start with, and what follows them.
fn bullets<'a, 'b>(lines: &'a [Line<'b>]) -> (&'a [Line<'b>], &'a [Line<'b>]) {
    lines.split_at(lines.iter().take_while(|line| matches!(line, Line::Bullet(_))).count())
}

fn listed(bullets: &[Line]) -> String {
    let mut list = String::new();
    for bullet in bullets {
        list += &format!("- {}\n", bullet.text());
    }
    list
}

fn heading(level: &str, name: &str, intro: &str) -> String {
    match dice(intro) {
        Some(dice) => format!("\n{level} {name} ({})\n\n", dice.to_ascii_lowercase()),
        None => format!("\n{level} {name}\n\n"),
    }
}

/// A line that keeps coming back, and does not shout, is a picture's caption.
fn is_caption(text: &str, post: &[&str]) -> bool {
    let mut copies = post.iter().take(MOST_NAMES).filter(|line| **line == text);
    text.contains(char::is_lowercase) && copies.nth(1).is_some()
}

impl Draft {
    /// Takes out of the recipes any call to a heading that turned out to have no table, and the
    /// brackets from the post's own `[[links]]`.
    fn drop_idle_calls(&mut self, guesses: &mut Vec<String>) {
        let made = Document::read(&format!("# Post\n{}", self.body));
        let is_made = |call: &str| {
            let name = call.split_once(" x ").map_or(call, |(_, name)| name).trim();
            call.parse::<Expr>().is_ok()
                || name == self.kit_table
                || made
                    .table(name)
                    .is_some_and(|table| table.rows.len() > 1 || made.tables.contains(&table))
        };
        for recipe in [&mut self.character, &mut self.lackey] {
            let mut kept = String::new();
            for bullet in recipe.split_inclusive('\n') {
                let call =
                    bullet.split_once(": [[").and_then(|(_, call)| call.strip_suffix("]]\n"));
                match call.filter(|call| !is_made(call)) {
                    Some(name) => guesses.push(format!("No table was found under “{name}”, so nobody rolls on it. If it is one, number its rows and call it under Character.")),
                    None => kept += bullet,
                }
            }
            *recipe = kept;
        }
        for text in [&mut self.body, &mut self.group, &mut self.samples, &mut self.foes] {
            let mut parts = text.splitn(MOST_NAMES, "[[");
            let mut kept = parts.next().unwrap_or_default().to_owned();
            for part in parts {
                kept += &match part.split_once("]]").filter(|(call, _)| !is_made(call)) {
                    Some((link, rest)) => [link, rest].concat(),
                    None => ["[[", part].concat(),
                };
            }
            *text = kept;
        }
    }

    /// Writes whatever the lines start with, and gives the rest.
    fn take<'a, 'b>(&mut self, lines: &'a [Line<'b>], all: &[&str]) -> &'a [Line<'b>] {
        match lines {
            [Line::Row(..), ..] if is_kit(lines, self.kits.len() + 1) => self.kit(lines),
            [Line::Heading(text), rest @ ..]
                if self.kits.is_empty() && self.announced.is_none() && is_kit(rest, 1) =>
            {
                self.announced = Some(name(text).trim_end_matches('s').to_owned());
                rest
            }
            [Line::Heading(who), Line::Stats(stats), rest @ ..] => {
                self.someone(who, "", stats, rest)
            }
            [Line::Heading(who), Line::Prose(about), Line::Stats(stats), rest @ ..] => {
                self.someone(who, about, stats, rest)
            }
            [intro @ (Line::Heading(_) | Line::Prose(_) | Line::Bullet(_)), rest @ ..]
                if matches!(rest.first(), Some(Line::Row(..)))
                    && !is_kit(rest, self.kits.len() + 1) =>
            {
                let table = self.introduce(*intro);
                self.table(&table, intro.text(), rest)
            }
            [Line::Row(..), ..] => {
                let table = self.unique("Table");
                self.table(&table, "", lines)
            }
            [Line::Heading(text), rest @ ..] if !text.contains(" - ") && !is_caption(text, all) => {
                // With a die, it heads a list or a pipe table.
                let header = rest.first().map_or("", |next| next.text());
                let title = match dice(text).or(dice(header).filter(|_| header.starts_with('|'))) {
                    Some(_) => self.introduce(Line::Heading(text)),
                    None => self.unique(&name(text)),
                };
                self.body += &heading("##", &title, text);
                if dice(text).is_none() && text.trim_end_matches(':').contains(['(', '.', ':', '['])
                {
                    self.body += &format!("{text}\n\n");
                }
                rest
            }
            [Line::Prose(cells), rest @ ..] if cells.starts_with('|') => {
                self.body += &format!("{cells}\n");
                rest
            }
            [Line::Bullet(_), ..] => {
                let (list, rest) = bullets(lines);
                // The last may introduce a table.
                let held =
                    usize::from(list.len() > 1 && matches!(rest.first(), Some(Line::Row(..))));
                let (list, rest) = lines.split_at(list.len() - held);
                self.announced =
                    list.iter().find_map(|line| determined(line.text())).or(self.announced.take());
                self.body += &listed(list);
                rest
            }
            [line, rest @ ..] => self.prose(line.text(), rest),
            [] => lines,
        }
    }

    fn prose<'a, 'b>(&mut self, text: &str, rest: &'a [Line<'b>]) -> &'a [Line<'b>] {
        let (list, after) = bullets(rest);
        let lower = text.to_ascii_lowercase();
        self.announced = determined(text).or(self.announced.take());
        if dice(text).and_then(die) == Some((1, list.len() as u32)) {
            // A bullet for each face of the die is a table.
            let table = self.introduce(Line::Prose(text));
            let rows: Vec<Line> =
                (1..).zip(list).map(|(face, line)| Line::Row(face, face, line.text())).collect();
            self.table(&table, text, &rows);
            return after;
        }
        if says(&lower, "as a group|as a company|as a party|together you") && lower.ends_with(':') {
            self.group += &listed(list);
        }
        self.body += &format!("\n{text}\n\n");
        rest
    }

    fn unique(&mut self, name: &str) -> String {
        let mut unique = match name {
            "" => "Table".to_owned(),
            _ if among(name, RESERVED) => format!("{name} in play"),
            _ => name.to_owned(),
        };
        if self.names.iter().take(MOST_NAMES).any(|taken| same_name(taken, &unique)) {
            unique = format!("{unique} {}", self.names.len());
        }
        self.names.push(unique.clone());
        unique
    }

    /// Names the table that a line introduces, and puts it in the recipe that it belongs to.
    fn introduce(&mut self, intro: Line) -> String {
        let (text, announced) = (intro.text(), self.announced.take());
        let (lower, announced) = (
            text.to_ascii_lowercase(),
            determined(text).or(announced).or(rolled_for(text).filter(|_| text.contains(" you"))),
        );
        let for_lackeys = says(&lower, "lackey|hireling");
        let title = if let Line::Heading(_) = intro {
            name(text)
        } else {
            self.body += &format!("\n{text}\n");
            if for_lackeys {
                "Lackey gear".to_owned()
            } else {
                announced.clone().or(rolled_for(text)).unwrap_or_default()
            }
        };
        let title = self.unique(&title);
        let lower = title.to_ascii_lowercase();
        if for_lackeys {
            self.lackey = format!(
                "{}- Gear: [[{title}]]\n",
                self.character.split("- HP").next().unwrap_or_default().replace("3d6", "2d6")
                    + "- HP: 1\n"
            );
        } else if says(&lower, GEAR) {
            self.character += &format!("- Gear: [[{title}]]\n");
        } else if announced.is_some() || says(&lower, FACTS) {
            let label = announced.as_deref().unwrap_or(title.trim_end_matches('s'));
            self.character += &format!("- {label}: [[{title}]]\n");
        }
        title
    }

    /// Writes a table. A row that names a die, before rows that start again, calls those.
    fn table<'a, 'b>(
        &mut self,
        title: &str,
        intro: &str,
        mut lines: &'a [Line<'b>],
    ) -> &'a [Line<'b>] {
        // A kit's own table must not part it from the kits that follow.
        let level = if title.ends_with(" special") { "####" } else { "##" };
        self.body += &heading(
            level,
            title,
            intro.rsplit(". ").find(|sentence| dice(sentence).is_some()).unwrap_or_default(),
        );
        let (mut last, mut inner) = (i64::MIN, String::new());
        while let [Line::Row(from, to, text), rest @ ..] = lines
            && *from > last
            && (self.kits.is_empty() || !is_kit(lines, self.kits.len() + 1))
        {
            (last, lines) = (*to, rest);
            let mut text = (*text).to_owned();
            if let (Some((1, sides)), [Line::Row(1, ..), ..]) = (dice(&text).and_then(die), rest) {
                let title = self.unique(&name(&text));
                inner += &format!("{}{text}\n\n", heading("###", &title, &text));
                let mut reached = 0;
                while let [Line::Row(from, to, text), rest @ ..] = lines
                    && *from == reached + 1
                    && reached < sides.into()
                {
                    inner += &row(*from, *to, text);
                    (reached, lines) = (*to, rest);
                }
                text = format!("[[{title}]]");
            }
            self.body += &row(*from, *to, &text);
        }
        self.body += &inner;
        self.body.push('\n');
        lines
    }

    fn kit<'a, 'b>(&mut self, lines: &'a [Line<'b>]) -> &'a [Line<'b>] {
        let Some((first, mut lines)) = lines.split_first() else {
            return lines;
        };
        if self.kits.is_empty() {
            let announced = self.announced.take();
            self.kit_table = self.unique(announced.as_deref().unwrap_or("Background"));
            self.character += &format!("- {0}: [[{0}]]\n", self.kit_table);
            self.body += "\n## Kits\n";
        }
        let title = self.unique(&name(first.text()));
        self.kits.push(format!("{}. {title}\n", self.kits.len() + 1));
        self.body += &format!("\n### {title}\n\n");
        loop {
            lines = match lines {
                [Line::Bullet(text), rest @ ..]
                    if matches!(rest.first(), Some(Line::Row(..))) && text.ends_with(':') =>
                {
                    let table = self.unique(&format!("{title} special"));
                    self.body += &format!("\n{text}\n\n- Special: [[{table}]]\n");
                    return self.table(&table, text, rest);
                }
                // A sentence is not a thing to carry, unless it has keywords.
                [Line::Bullet(text), rest @ ..]
                    if text.contains('(') || !text.starts_with("You") =>
                {
                    self.body += &format!("- {text}\n");
                    rest
                }
                [line @ Line::Bullet(_), rest @ ..] | [line @ Line::Prose(_), rest @ ..]
                    if matches!(line, Line::Bullet(_))
                        || matches!(rest.first(), Some(Line::Bullet(_))) =>
                {
                    self.body += &format!("\n{}\n\n", line.text());
                    rest
                }
                _ => return lines,
            };
        }
    }

    /// A stat line with gear listed under it is a sample character, and any other is a foe.
    fn someone<'a, 'b>(
        &mut self,
        who: &str,
        about: &str,
        stats: &str,
        lines: &'a [Line<'b>],
    ) -> &'a [Line<'b>] {
        let ((list, rest), who) = (bullets(lines), who.trim_end_matches('*'));
        if stats.contains('(') || !list.iter().any(|line| line.text().contains('(')) {
            self.foes += &format!("### {who}\n\n{stats}\n\n{about}\n\n{}\n", listed(list));
            return rest;
        }
        let name = who.split(',').next().unwrap_or(who);
        self.samples += &format!("### {name}\n\n{who}. {about}\n\n");
        for score in stats.split(',') {
            let score = crate::engine::odd::words::words(score);
            self.samples += &match score.as_slice() {
                [amount, name] | [name, amount]
                    if amount.starts_with(|first: char| first.is_ascii_digit()) =>
                {
                    format!("- {name}: {amount}\n")
                }
                other => format!("- {}\n", other.join(" ")),
            };
        }
        self.samples += &(listed(list) + "\n");
        rest
    }
}

fn row(from: i64, to: i64, text: &str) -> String {
    if from == to { format!("{from}. {text}\n") } else { format!("{from}-{to}. {text}\n") }
}
