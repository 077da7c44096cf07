//! Adds to a character's page whatever its plain text would otherwise lack to be read back.

use super::blank::{Blank, Holds};
use super::clauses::{amount, bare, clauses, figure, score_text};
use super::lists::{correction_text, mark, state_of, take_state, usual, whole_line, words_of};
use super::read::{BY_HAND, DETAILS, FROM, OTHER_SCORES, from_title};
use crate::rules::text::{Coins, joined, row_text, widgets_text};
use crate::rules::widget::{Piece, Row, nothing, section, text};
use crate::rules::{Edit, Fact, Item, Rulebook, Score, Sheet, Verb, Widget, leading};

struct Writer<'a> {
    sheet: &'a Sheet,
    blank: &'a Blank,
    rules: Rulebook<'a>,
    /// What has yet to be written.
    overruled: Vec<&'a Score>,
    scores: Vec<&'a Score>,
    facts: Vec<&'a Fact>,
    items: Vec<usize>,
    /// Each list that is to get a heading of its own, and the heading that it was under.
    moved: Vec<(String, String)>,
}

/// Takes a page whose controls are spelled out, and the line that stands under the name.
pub fn complete(
    page: &mut Vec<Widget>,
    sheet: &Sheet,
    title: &str,
    blank: &Blank,
    rules: Rulebook,
) {
    let titled = from_title(title, blank);
    let owed = |name: &String, value: &str| {
        let told = titled.iter().any(|(space, told)| space.name == *name && told == value);
        !told && !value.is_empty() && !blank.unwritten.contains(name)
    };
    let purse = Coins::of(rules).purse();
    let scores = sheet.scores.0.iter().filter(|score| Some(score.name.as_str()) != purse);
    let mut writer = Writer {
        sheet,
        blank,
        rules,
        overruled: sheet.overruled.0.iter().collect(),
        scores: scores.filter(|score| owed(&score.name, &figure(score))).collect(),
        facts: sheet.facts.iter().filter(|fact| owed(&fact.label, &fact.text)).collect(),
        items: (0..sheet.items.len()).collect(),
        moved: Vec::new(),
    };
    writer.facts.retain(|fact| !fact.secret);
    writer.walk(page, "");
    writer.add_the_rest(page);
}

/// Further lines are indented, so that they stay with the first.
fn fact_text(fact: &Fact) -> String {
    format!("{}: {}", fact.label, fact.text.replace('\n', "\n  "))
}

fn place_of(page: &[Widget], heading: &str) -> Option<usize> {
    page.iter()
        .position(|one| matches!(one.piece(), Piece::Section { title, .. } if title == heading))
}

/// Adds to the section with this title, or starts it.
fn add(page: &mut Vec<Widget>, heading: &str, line: &str) {
    match place_of(page, heading).and_then(|place| page.get_mut(place)) {
        Some(found) => *found = std::mem::take(found).and(text(line)),
        None => page.push(section(heading, "", vec![text(line)])),
    }
}

impl<'a> Writer<'a> {
    fn walk(&mut self, widgets: &mut [Widget], heading: &str) {
        for widget in widgets {
            let written = match widget.piece_mut() {
                Piece::Section { title, body, .. } => {
                    self.walk(body, title);
                    None
                }
                Piece::Group(_, body) => {
                    self.walk(body, heading);
                    None
                }
                Piece::Row(row) => Some(self.row(row, heading)),
                Piece::Stat { label, value, .. } => {
                    self.stat(label, value);
                    self.overruled_stat(label, value);
                    None
                }
                Piece::Track { label, now, max, action, .. } if !action.is_draft() => {
                    let mut value = figure(&(String::new(), *now, *max).into());
                    // With no space of its own, it is written among the other scores.
                    let moved = !self.stat(label, &mut value)
                        && self.scores.iter().any(|score| score.name == *label);
                    moved.then(nothing)
                }
                Piece::Text(_, words) | Piece::Prose(words) => {
                    let words = words.replace('*', "");
                    let fact = self.take_fact(&|fact| fact.text.replace('*', "") == words);
                    fact.map(|fact| text(&fact_text(fact)))
                }
                _ => None,
            };
            if let Some(written) = written {
                *widget = written;
            }
        }
    }

    fn take_fact(&mut self, is_it: &dyn Fn(&Fact) -> bool) -> Option<&'a Fact> {
        let place = self.facts.iter().position(|fact| is_it(fact))?;
        Some(self.facts.remove(place))
    }

    /// Makes a large number exact, and says whether the blank sheet has a space for it.
    fn stat(&mut self, label: &str, value: &mut String) -> bool {
        let Some(space) = self.blank.spaces().find(|space| space.label == label) else {
            return false;
        };
        if space.is_detail() && !value.contains([' ', ',']) {
            self.take_fact(&|fact| fact.label == space.name && fact.text == *value);
        }
        let score = self.sheet.scores.find(&space.name);
        if let Some(score) = score.filter(|_| matches!(space.holds, Holds::Number | Holds::Pool)) {
            let read = amount(bare(value));
            let read =
                read.map(|(now, max)| (now, max.or((space.holds == Holds::Pool).then_some(now))));
            if read != Some((score.now, score.max)) {
                *value = format!("{} (now {value})", figure(score));
            }
            self.scores.retain(|other| other.name != space.name);
        }
        true
    }

    /// Says that a large number is set by hand, if it shows the very number that was set.
    fn overruled_stat(&mut self, label: &str, value: &mut String) {
        let shown = |set: &&Score| set.name == label && leading(value) == Some(set.now);
        if let Some(place) = self.overruled.iter().position(shown) {
            self.overruled.remove(place);
            *value = format!("{value} ({})", BY_HAND.to_lowercase());
        }
    }

    /// Only items and details have bullets.
    fn row(&mut self, row: &Row, heading: &str) -> Widget {
        if let Some(Edit::ItemMenu { place }) = row.action.as_ref().and_then(Edit::of) {
            let list = self.blank.list_under(heading).map_or("", |list| &list.name);
            let item = self.sheet.items.get(place);
            self.moved.extend(item.map(|item| (item.list.clone(), heading.to_owned())));
            let item = item.filter(|item| item.list == list);
            let item = item.filter(|_| self.items.contains(&place));
            self.items.retain(|other| *other != place || item.is_none());
            return item.map_or_else(nothing, |item| text(&self.item(item, row)));
        }
        let shown = |fact: &Fact| fact.label == row.title && fact.text == row.detail;
        let listed = self.blank.spaces().any(|space| space.is_detail() && space.name == row.title);
        if self.sheet.facts.iter().any(shown) && !self.blank.unwritten.contains(&row.title) {
            let fact = (listed || heading == DETAILS).then(|| self.take_fact(&shown));
            let titled = || Some(text(&format!("- {}", row_text(row)))).filter(|_| listed);
            let line = fact.flatten().map(|fact| text(&format!("- {}", fact_text(fact))));
            return line.or_else(titled).unwrap_or_default();
        }
        let list = self.blank.list_under(&row.title);
        self.moved.extend(list.map(|list| (list.name.clone(), heading.to_owned())));
        text(&row_text(row)).when(list.is_none())
    }

    /// An item's own words, and then in square brackets its state and what the sheet says of it.
    fn item(&self, item: &Item, row: &Row) -> String {
        let by_name = self.blank.list(&item.list).is_some_and(|list| list.by_name);
        let plain =
            item.line == item.name() || item.line == format!("{} ({})", item.name(), item.detail());
        let by_name = by_name && plain && row.title == item.name() && !row.title.contains(": ");
        let detail = if by_name { row.detail.clone() } else { item.detail() };
        let words = joined(vec![item.name().to_owned(), detail.clone()], ": ");
        // Effects that are over, or that the book would give back, go without saying.
        let whole = whole_line(item.prose(), self.blank.list(&item.list), self.rules);
        let pending = self.blank.list(&item.list).and_then(|list| list.pending);
        let is_over = pending.is_some_and(|mark| !item.marks.has(mark));
        let own = Item::new(if whole == item.line || is_over { item.prose() } else { &item.line });
        let effects = own.line.strip_prefix(own.prose()).unwrap_or_default();
        let words = if by_name { words } else { words_of(&own, &(words + effects)) };
        let mut state = row.tags.clone();
        // A bare stamp gives way to the mark's number.
        state.retain(|tag| !item.marks.has(tag) || mark(tag, self.blank).is_some());
        state.extend(
            row.controls.chunks(1).map(|control| widgets_text(control).replace('\n', ", ")),
        );
        let said: Vec<Score> = state.iter().filter_map(|said| mark(said, self.blank)).collect();
        state.retain(|said| mark(said, self.blank).is_none_or(|mark| item.marks.0.contains(&mark)));
        let unsaid = |clause: &String| {
            !state.contains(clause) && mark(clause, self.blank).is_none_or(|m| !said.contains(&m))
        };
        let unsaid: Vec<String> = state_of(item, self.blank).into_iter().filter(unsaid).collect();
        state.extend(unsaid);
        let reckoned = by_name && item.line != item.name() && row.detail != item.detail();
        state.extend(reckoned.then(|| format!("{FROM}({})", item.detail())));
        state.extend((!item.plays_as.is_unsaid()).then(|| correction_text(item)));
        state.extend((row.title != item.name()).then(|| format!("now {}", row.title)));
        let more = row.detail.strip_prefix(&detail).unwrap_or(&row.detail);
        // What the sheet adds must not pass for the item's state, as a hound's `2 HP` would.
        let more = clauses(more.trim_start_matches([' ', ',', '·'])).into_iter();
        let is_state = |clause: &&str| take_state(&mut Item::default(), clause, self.blank);
        state.extend(more.filter(|clause| !is_state(clause)).map(str::to_owned));
        match joined(state, ", ") {
            state if state.is_empty() => format!("- {words}"),
            state => format!("- {words} [{state}]"),
        }
    }

    fn add_the_rest(&self, page: &mut Vec<Widget>) {
        for item in self.items.iter().filter_map(|&place| self.sheet.items.get(place)) {
            let list = self.blank.list(&item.list);
            // A skill that the class has yet to grow into comes back with the class.
            if list.is_some_and(|list| list.by_name && usual(list).any(|line| line == item.line)) {
                continue;
            }
            let heading = list.map_or(&item.list, |list| &list.label);
            let row =
                Row { title: item.name().to_owned(), detail: item.detail(), ..Row::default() };
            let under = self.moved.iter().find(|(list, _)| *list == item.list);
            if let Some(place) = under.and_then(|(_, under)| place_of(page, under))
                && place_of(page, heading).is_none()
            {
                page.insert(place + 1, section(heading, "", Vec::new()));
            }
            add(page, heading, &self.item(item, &row));
        }
        for fact in &self.facts {
            add(page, DETAILS, &format!("- {}", fact_text(fact)));
        }
        for set in &self.overruled {
            add(page, BY_HAND, &score_text(set));
        }
        for score in &self.scores {
            let space = self.blank.spaces().find(|space| space.name == score.name);
            // An empty purse goes without saying.
            if space.is_none_or(|space| space.usual != "0" || figure(score) != "0") {
                add(page, OTHER_SCORES, &score_text(score));
            }
        }
    }
}
