//! How two copies of a record differ, as a table that a player can read.

use crate::app::{App, hacks};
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

pub fn changes(app: &App, mine: &Body, theirs: &Body) -> Widget {
    let (mut mine, mut theirs) = (lines(app, mine), lines(app, theirs));
    mine.0.retain(|line| theirs.take(&|other| other == line).is_none());
    let mut rows = vec![["What", "Yours", "This copy"].map(str::to_owned).to_vec()];
    for line in &theirs.0 {
        let old = mine.take(&|other| other.label == line.label);
        rows.push(row(&line.label, old.as_ref(), Some(line)));
    }
    rows.extend(mine.0.iter().map(|line| row(&line.label, Some(line), None)));
    let unlisted = rows.len().saturating_sub(MOST_ROWS + 1);
    if unlisted > 0 {
        rows.truncate(MOST_ROWS + 1);
        rows.push(vec![format!("And {unlisted} more"), String::new(), String::new()]);
    }
    if rows.len() > 1 { grid(rows) } else { hint("They differ only in order or in small details.") }
}

fn row(label: &str, mine: Option<&Line>, theirs: Option<&Line>) -> Vec<String> {
    let alike = |(mine, theirs): (&Line, &Line)| {
        mine.value.chars().zip(theirs.value.chars()).take_while(|(a, b)| a == b).count()
    };
    let alike = mine.zip(theirs).map_or(0, alike);
    let skipped = if alike > EXCERPT / 2 { alike - LEAD_IN } else { 0 };
    let cell = |line: Option<&Line>| match line {
        None => "none".to_owned(),
        Some(line) if line.secret => "a secret".to_owned(),
        Some(line) => excerpt(&line.value, skipped),
    };
    vec![excerpt(label, 0), cell(mine), cell(theirs)]
}

fn excerpt(text: &str, skipped: usize) -> String {
    let mut rest = text.chars().skip(skipped);
    let shown: String = rest.by_ref().take(EXCERPT).collect();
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
            lines.add("Notes", &campaign.notes);
            lines.add("Round", &campaign.round.to_string());
            lines.add("Changed tables", &campaign.tables.len().to_string());
            let stage = app.stage(&campaign.game, Some(campaign.clone()));
            for option in stage.rules().options() {
                lines.add(option.wording().0, stage.rules().option(option.id));
            }
            for timer in &campaign.timers {
                lines.add(&timer.name, &timer.left.to_string());
            }
            add_sheet(app, &mut lines, &campaign.memo);
        }
        Body::Writing(writing) if writing.shelf == Shelf::Hack => {
            hacks::outline(writing).iter().for_each(|(label, value)| lines.add(label, value));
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
    let coins = Coins::of(Rulebook::of(game.book().document()));
    lines.add("Game", game.card().title);
    lines.add("Player", &sheet.player);
    lines.add("Campaign", &app.campaign(&sheet.campaign).unwrap_or_default().name);
    for score in sheet.scores.0.iter().chain(&sheet.counters.0) {
        let (label, value) = coins.worded(score).unwrap_or((&score.name, number(score)));
        lines.add(label, &value);
    }
    for score in &sheet.overruled.0 {
        lines.add(&score.name, &format!("{}, set by hand", score.now));
    }
    for condition in &sheet.conditions {
        lines.add(condition, "yes");
    }
    for fact in &sheet.facts {
        lines.add_fact(&fact.label, &fact.text, fact.secret);
    }
    for item in &sheet.items {
        let mut state = vec![item.detail(), crate::rules::items::stamp(item)];
        state.extend(item.marks.0.iter().map(stamp));
        let state = joined(state, ", ");
        lines.add(item.name(), if state.is_empty() { "yes" } else { &state });
    }
    lines.add("Notes", &sheet.notes);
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
        let table = changes(&Phone::new(1).app, &Body::Sheet(mine), &Body::Sheet(theirs));
        let listed = "What | Yours | This copy\nPurse | 3p | 2gc 3s 4p\nPistol | d6 | d6, Misfired";
        assert_eq!(widgets_text(&[table]), listed);
    }
}
