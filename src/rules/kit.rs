//! Ready-made pieces of a sheet, so that every game's looks and works alike.

use super::widget::{
    Piece, button, covered, field, quiet, row, section, stat, stepper, styled, toned,
};
use super::{
    Action, Edit, Fraction, Given, Input, Item, Part, Referee, Sheet, Standing, Timer, Tone, Verb,
    View, Widget,
};

/// A score with − and +.
pub fn track(sheet: &Sheet, name: &str) -> Widget {
    let set = Edit::Score { name: name.into(), to: Given::LATER }.by(sheet);
    stepper(name, &sheet.name, sheet.scores.get(name), set)
        .out_of(sheet.scores.find(name).and_then(|score| score.max))
}

/// One of an item's marks with − and +, such as a hound's HP.
pub fn mark_track(sheet: &Sheet, place: usize, item: &Item, name: &str) -> Widget {
    stepper(
        name,
        item.name(),
        item.marks.get(name),
        Edit::Mark { place, name: name.into(), to: Given::LATER }.by(sheet),
    )
    .out_of(item.marks.find(name).and_then(|score| score.max))
}

/// A timer's row, with − and + for what is left of it.
pub fn timer(place: usize, timer: &Timer) -> Widget {
    let (label, set) =
        (format!("{}s", timer.span.word()), Referee::Timer { place, left: Given::LATER }.action());
    row(&timer.name, "").and(stepper(&label, &timer.name, timer.left.into(), set))
}

/// Says that someone is down or dead, where no condition of theirs does.
pub fn standing(sheet: &Sheet, standing: Standing) -> Widget {
    toned(Tone::Bad, standing.unless_shown(sheet))
}

/// A score as a large number: `9`, or `9/12` when it is off its maximum.
pub fn score(sheet: &Sheet, name: &str) -> Widget {
    let (now, max) = (sheet.scores.get(name), sheet.scores.max(name));
    if now == max { stat(name, &now) } else { stat(name, &format_args!("{now}/{max}")) }
}

/// Marks a stat whose number a hand has overruled. One that does nothing else when tapped offers that.
pub fn derived(sheet: &Sheet, name: &str, mut stat: Widget) -> Widget {
    if let Piece::Stat { note, action, .. } = stat.piece_mut() {
        action.get_or_insert_with(|| {
            Edit::Overrule { name: name.into(), to: Given::LATER }.by(sheet)
        });
        if sheet.overruled.has(name) {
            "set by hand".clone_into(note);
        }
    }
    stat
}

/// An item's name and detail. Tapping it offers to change it, hand it over or drop it.
pub fn item(sheet: &Sheet, place: usize, item: &Item) -> Widget {
    row(item.name(), &item.detail()).tap(Edit::ItemMenu { place }.by(sheet))
}

/// A field that adds a typed line to one of the sheet's lists.
pub fn add_item(sheet: &Sheet, list: &str, label: &str, example: &str) -> Widget {
    let action = Edit::AddItem { list: list.into(), line: Given::LATER }.by(sheet);
    field(label, "", Input::Submit("Add"), action).note(example)
}

/// The row of an attack with nothing in hand.
pub fn bare_hands(title: &str) -> Widget {
    row(title, "").pictured(super::pictures::drawing("fist"))
}

/// Items' rows, drawn as cards.
pub fn cards(rows: Vec<Widget>) -> Widget {
    styled("cards", rows)
}

/// Buttons that shape the next roll, as many to a line as fit.
pub fn chips(buttons: Vec<Widget>) -> Widget {
    styled("chips", buttons)
}

/// The gear as plain rows, for a sheet whose items do nothing, such as a stash.
pub fn gear(sheet: &Sheet, title: &str) -> Widget {
    let rows = sheet.list("").into_iter().map(|(place, held)| item(sheet, place, held));
    section(title, "", vec![cards(rows.collect()), add_item(sheet, "", "Add an item", "")])
}

/// The facts that have text, bar those in `except`, with secrets covered.
pub fn facts(sheet: &Sheet, except: &[&str]) -> Widget {
    let facts = sheet
        .facts
        .iter()
        .filter(|fact| !fact.text.is_empty() && !except.contains(&fact.label.as_str()));
    let rows = facts.map(|fact| match fact.secret {
        true => covered(&fact.label, &fact.text),
        false => row(&fact.label, &fact.text),
    });
    styled("facts", rows.collect())
}

/// `facts` under a heading, if there are any.
pub fn details(sheet: &Sheet, except: &[&str]) -> Widget {
    let facts = facts(sheet, except);
    let any = matches!(facts.piece(), Piece::Group(_, rows) if !rows.is_empty());
    section("Details", "", vec![facts]).when(any)
}

/// A part of the generator, showing the name, score, fact or items that bear its label.
pub fn part(sheet: &Sheet, label: &str) -> Part {
    let items = sheet.items.iter().filter(|item| item.part == label);
    let shown = if label == "Name" {
        sheet.name.clone()
    } else if sheet.scores.has(label) {
        sheet.scores.max(label).to_string()
    } else if sheet.facts.iter().any(|fact| fact.label == label && fact.secret) {
        "Secret".to_owned()
    } else if sheet.fact(label).is_empty() {
        items.map(Item::name).collect::<Vec<_>>().join(", ")
    } else {
        sheet.fact(label).to_owned()
    };
    Part { label: label.to_owned(), shown }
}

/// A button that stays pressed while the draft `key` is `value`, and clears it if tapped again.
pub fn toggle(view: View, label: &str, key: &str, value: &str) -> Widget {
    let on = view.draft(key) == value;
    button(label, Action::draft(key).with(if on { "" } else { value })).pressed(on)
}

/// A number with − and + that lives in a draft, such as a modifier. Read it with `View::number`.
pub fn dial(view: View, label: &str, key: &str, start: i64) -> Widget {
    stepper(label, "", view.number(key, start), Action::draft(key))
}

/// A button that stays pressed while the sheet has a condition.
pub fn condition(sheet: &Sheet, name: &str) -> Widget {
    let verb = match sheet.is(name) {
        true => Edit::DropCondition { name: name.into() },
        false => Edit::AddCondition { name: name.into() },
    };
    button(name, verb.by(sheet)).pressed(sheet.is(name))
}

/// A button that opens one of the game's tools for this sheet.
pub fn tool(sheet: &Sheet, id: &str, label: &str) -> Widget {
    button(label, Action::go(&format!("tool/{}/{id}/{}", sheet.game, sheet.id)))
}

/// A button that plays one of the game's rests for everyone in the party.
pub fn party_rest(label: &str, rest: impl Into<Action>) -> Widget {
    button(label, Referee::Rest { rest: rest.into(), label: label.into() }.action())
        .note("whole party")
}

/// A small link to a section of the book.
pub fn rule(section: &str) -> Widget {
    quiet(section, Action::rule(section)).spoken(&format!("Rule: {section}"))
}

/// `63%`, or nothing where the odds were too much work.
pub fn percent(chance: Option<Fraction>) -> String {
    chance.map(Fraction::percent).unwrap_or_default()
}

/// `1 day`, `3 days`.
pub fn count(number: i64, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Starts the key of the draft that holds what is typed in a field that has not been sent yet.
pub const TYPING: &str = "typing:";
/// Starts its value, so that an emptied field differs from an untouched one.
pub const TYPED: &str = "=";

impl<'a> View<'a> {
    /// What is typed so far in the field with this label.
    pub fn typed(&self, label: &str) -> &'a str {
        self.draft(&[TYPING, label].concat()).strip_prefix(TYPED).unwrap_or_default()
    }

    /// Whether a draft that a toggle sets holds anything.
    pub fn is_on(&self, key: &str) -> bool {
        !self.draft(key).is_empty()
    }

    /// A draft that holds a number, or `start` until it does.
    pub fn number(&self, key: &str, start: i64) -> i64 {
        super::whole_number(self.draft(key)).unwrap_or(start)
    }
}
