//! How two copies of a record differ, as a table that a player can read.

use crate::app::stage::TRAVELS;
use crate::app::{App, hacks};
use crate::engine::CARRIED;
use crate::mechanics::inventory::{self, SPENT, USED};
use crate::rules::text::{Coins, joined};
use crate::rules::widget::{grid, hint};
use crate::rules::{Rulebook, Score, Sheet, Widget};
use crate::save::{Body, Shelf};

/// Lines compared, and differences listed.
const MOST_LINES: usize = 1000;
const MOST_ROWS: usize = 30;
/// Characters shown of a long text, and how many of them come before the first difference.
const EXCERPT: usize = 90;
const LEAD_IN: usize = 15;
/// The lines and characters shown of each version in a clash.
const MOST_VERSION_LINES: usize = 4;
const VERSION: usize = 300;

const NOTES: &str = "Notes";
/// The value of a line that is simply there, such as a condition.
const HELD: &str = "yes";

#[derive(PartialEq)]
struct Line {
    label: String,
    value: String,
    secret: bool,
}

#[derive(Default)]
struct Lines(Vec<Line>);

impl Lines {
    fn add(&mut self, label: &str, value: &str) {
        self.add_fact(label, value, false);
    }

    fn add_fact(&mut self, label: &str, value: &str, secret: bool) {
        if !value.is_empty() && self.0.len() < MOST_LINES {
            self.0.push(Line { label: label.to_owned(), value: value.to_owned(), secret });
        }
    }

    fn take(&mut self, wanted: &dyn Fn(&Line) -> bool) -> Option<Line> {
        let place = self.0.iter().position(wanted)?;
        Some(self.0.remove(place))
    }
}

/// Each line that differs, as it is in one copy and in the other.
fn differences(app: &App, mine: &Body, theirs: &Body) -> Vec<[Option<Line>; 2]> {
    let (mut mine, mut theirs) = (lines(app, mine), lines(app, theirs));
    mine.0.retain(|line| theirs.take(&|other| other == line).is_none());
    let mut pairs = Vec::new();
    for line in theirs.0 {
        pairs.push([mine.take(&|other| other.label == line.label), Some(line)]);
    }
    pairs.extend(mine.0.into_iter().map(|line| [Some(line), None]));
    pairs
}

/// For the log, which may be pasted into a chat: `HP 6/6 to 3/6; gained Rope`.
pub fn in_words(app: &App, before: &Body, after: &Body) -> String {
    let pairs = differences(app, before, after);
    let worded = pairs.iter().take(MOST_ROWS).map(|pair| {
        let [label, old, new] = row(pair);
        match pair {
            _ if pair.iter().flatten().any(|line| line.secret) => "a secret changed".to_owned(),
            _ if label == NOTES => "the notes changed".to_owned(),
            [None, _] if new == HELD => format!("gained {label}"),
            [None, _] => format!("gained {label} ({new})"),
            [_, None] => format!("lost {label}"),
            _ if let Some(mark) = added(&old, &new) => format!("{label} is now {mark}"),
            _ if let Some(mark) = added(&new, &old) => format!("{label} is no longer {mark}"),
            _ => format!("{label} {old} to {new}"),
        }
    });
    let words = joined(worded.collect(), "; ");
    if words.is_empty() { "small details".to_owned() } else { words }
}

/// What has joined the end of a list, as `Unloaded` does an item's qualities.
fn added<'a>(old: &str, new: &'a str) -> Option<&'a str> {
    new.strip_prefix(old)?.strip_prefix(", ")
}

/// What the versions of a clash are about, and each in words, with whether it is a secret.
pub fn versions(app: &App, versions: &[Body]) -> (String, Vec<(String, bool)>) {
    let (mut about, mut worded) = (Vec::new(), Vec::new());
    for (place, version) in versions.iter().enumerate() {
        let pairs = differences(app, &versions[usize::from(place == 0)], version);
        let (mut words, mut is_secret) = (Vec::new(), false);
        for [other, own] in pairs.iter().take(MOST_VERSION_LINES) {
            let Some(own) = own else { continue };
            let value =
                excerpt(&own.value, other.as_ref().map_or(0, |other| alike(own, other)), VERSION);
            is_secret |= own.secret;
            words.push(match other {
                Some(_) if pairs.len() == 1 => value,
                _ if own.value == HELD => own.label.clone(),
                _ => format!("{} ({value})", own.label),
            });
            about.extend(other.as_ref().map(|other| other.label.clone()));
        }
        let words =
            if words.is_empty() { format!("Version {}", place + 1) } else { words.join("; ") };
        worded.push((words, is_secret));
    }
    (about.into_iter().next().unwrap_or("two versions".to_owned()), worded)
}

pub fn changes(app: &App, mine: &Body, theirs: &Body, [one, other]: [&str; 2]) -> Widget {
    let mut rows = vec![["What", one, other].map(str::to_owned).to_vec()];
    rows.extend(differences(app, mine, theirs).iter().map(|pair| row(pair).to_vec()));
    let unlisted = rows.len().saturating_sub(MOST_ROWS + 1);
    if unlisted > 0 {
        rows.truncate(MOST_ROWS + 1);
        rows.push(vec![format!("And {unlisted} more"), String::new(), String::new()]);
    }
    if rows.len() > 1 { grid(rows) } else { hint("They differ only in order or in small details.") }
}

/// The characters that need not be shown, since both values start with them.
fn alike(one: &Line, other: &Line) -> usize {
    let alike = one.value.chars().zip(other.value.chars()).take_while(|(a, b)| a == b).count();
    if alike > EXCERPT / 2 { alike - LEAD_IN } else { 0 }
}

fn row([mine, theirs]: &[Option<Line>; 2]) -> [String; 3] {
    let skipped =
        mine.as_ref().zip(theirs.as_ref()).map_or(0, |(mine, theirs)| alike(mine, theirs));
    let cell = |line: &Option<Line>| match line {
        None => "none".to_owned(),
        Some(line) if line.secret => "a secret".to_owned(),
        Some(line) => excerpt(&line.value, skipped, EXCERPT),
    };
    let label = mine.as_ref().or(theirs.as_ref()).map_or("", |line| &line.label);
    [excerpt(label, 0, EXCERPT), cell(mine), cell(theirs)]
}

fn excerpt(text: &str, skipped: usize, most: usize) -> String {
    let mut rest = text.chars().skip(skipped);
    let shown: String = rest.by_ref().take(most).collect();
    let cut = |is_cut| if is_cut { "…" } else { "" };
    [cut(skipped > 0), &shown, cut(rest.next().is_some())].concat()
}

fn lines(app: &App, body: &Body) -> Lines {
    let mut lines = Lines::default();
    lines.add("Name", body.name());
    match body {
        Body::Sheet(sheet) => add_sheet(app, &mut lines, sheet),
        Body::Campaign(campaign) => {
            lines.add("Game", app.game(&campaign.game).card().title);
            lines.add("Referee", &campaign.referee);
            lines.add(NOTES, &campaign.notes);
            lines.add("Round", &campaign.round.to_string());
            let expedition = &campaign.expedition;
            lines.add("Time", &expedition.time());
            for visit in &expedition.visits {
                lines.add("Place", &visit.here);
                lines.add("Places seen", &visit.seen.len().to_string());
                visit.notes.iter().for_each(|(_, note)| lines.add(NOTES, note));
            }
            lines.add("Changed tables", &campaign.tables.len().to_string());
            let stage = app.stage(&campaign.game, Some(campaign.clone()));
            let travels = app.game(TRAVELS);
            for rules in
                [stage.rules(), Rulebook { book: travels.book().document(), ..stage.rules() }]
            {
                for option in rules.options() {
                    lines.add(option.wording().0, rules.option(option.id));
                }
            }
            for timer in &campaign.timers {
                lines.add(&timer.name, &timer.left.to_string());
            }
            add_sheet(app, &mut lines, &campaign.memo);
        }
        Body::Writing(writing) if writing.shelf == Shelf::Hack => {
            hacks::outline(writing).iter().for_each(|(label, value)| lines.add(label, value));
        }
        Body::Writing(writing) if writing.shelf == Shelf::Photo => {
            lines.add("Photo", &format!("{} bytes", writing.text.len() * 3 / 4));
        }
        Body::Writing(writing) => {
            lines.add("Folder", &writing.folder);
            lines.add("Text", &writing.text);
        }
        Body::Log(_) => {}
    }
    lines
}

fn add_sheet(app: &App, lines: &mut Lines, sheet: &Sheet) {
    let game = app.game(&sheet.game);
    let rules = Rulebook::of(game.book().document());
    let coins = Coins::of(rules);
    lines.add("Game", game.card().title);
    lines.add("Player", &sheet.player);
    lines.add("Portrait", &sheet.portrait.replace('-', " "));
    lines.add("Campaign", &app.campaign(&sheet.campaign).unwrap_or_default().name);
    for score in sheet.scores.0.iter().chain(&sheet.counters.0) {
        let (label, value) = coins.worded(score).unwrap_or((&score.name, number(score)));
        lines.add(label, &value);
    }
    for score in &sheet.overruled.0 {
        lines.add(&score.name, &format!("{}, set by hand", score.now));
    }
    for condition in &sheet.conditions {
        lines.add(condition, HELD);
    }
    for fact in sheet.facts.iter().filter(|fact| fact.label != CARRIED) {
        lines.add_fact(&fact.label, &fact.text, fact.secret);
    }
    for item in &sheet.items {
        let count = inventory::count(item, rules);
        let detail = count.map_or(item.detail(), |(left, _)| format!("{left} left"));
        let mut state = vec![detail, crate::rules::items::stamp(item)];
        let is_counted =
            |mark: &Score| count.is_some() && [SPENT, USED].contains(&mark.name.as_str());
        state.extend(item.marks.0.iter().filter(|mark| !is_counted(mark)).map(stamp));
        let state = joined(state, ", ");
        lines.add(item.name(), if state.is_empty() { HELD } else { &state });
    }
    lines.add(NOTES, &sheet.notes);
}

/// An item's state as its row shows it: `Misfired`, `HP 2/5`.
fn stamp(mark: &Score) -> String {
    match (mark.now, mark.max) {
        (0, None) => String::new(),
        (1, None) => mark.name.clone(),
        _ => format!("{} {}", mark.name, number(mark)),
    }
}

fn number(score: &Score) -> String {
    match score.max {
        Some(max) => format!("{}/{max}", score.now),
        None => score.now.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::Phone;
    use crate::rules::text::widgets_text;
    use crate::rules::{Item, Kind};

    #[test]
    fn money_and_the_state_of_an_item_read_as_on_the_sheet() {
        let mut mine = Sheet::new("city-of-the-damned", Kind::Character);
        mine.scores.set("Pennies", 3);
        mine.items.push(Item::new("Pistol (d6)"));
        let mut theirs = mine.clone();
        theirs.scores.set("Pennies", 520);
        theirs.items[0].marks.set("Misfired", 1);
        let (mine, theirs) = (Body::Sheet(mine), Body::Sheet(theirs));
        let table = changes(&Phone::new(1).app, &mine, &theirs, ["Yours", "This copy"]);
        let listed = "What | Yours | This copy\nPurse | 3p | 2gc 3s 4p\nPistol | d6 | d6, Misfired";
        assert_eq!(widgets_text(&[table]), listed);
        let app = Phone::new(1).app;
        assert!(in_words(&app, &mine, &theirs).ends_with("; Pistol is now Misfired"));
        assert!(in_words(&app, &theirs, &mine).contains("Pistol is no longer Misfired"));
    }
}
