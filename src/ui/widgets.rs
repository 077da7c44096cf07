//! The one renderer: a widget in, a view out. Drawn again, it patches the page in place.

use super::html::{Aria, button, div, heading, icon, link, nothing, span};
use super::kept::Kept;
use super::{codes, controls, drawings, map};
use crate::rules::prose::{Run, runs};
use crate::rules::widget::{Piece, Row};
use crate::rules::{Action, Button, Layout, Look, Referee, Tone, Verb, Widget};
use leptos::prelude::*;

pub fn draw_all(widgets: &[Widget]) -> Vec<AnyView> {
    widgets.iter().map(draw).collect()
}

pub fn draw(widget: &Widget) -> AnyView {
    match widget.piece() {
        Piece::Nothing => nothing(),
        Piece::Section { title, rule, body } => section(title, rule, body),
        Piece::Fold { title, body } => {
            view! { <details><summary>{title.clone()}</summary>{div("stack", draw_all(body))}</details> }.into_any()
        }
        Piece::Group(layout, body) => div(layout_class(*layout), draw_all(body)),
        Piece::Text(tone, text) => span(tone_class(*tone), text),
        Piece::Prose(line) => div("prose", runs(line).into_iter().map(run).collect()),
        Piece::Button(inner) => labelled_button(inner),
        Piece::Stat { label, value, note, action } => {
            let size = if value.chars().count() > 5 { "value long" } else { "value" };
            let parts = vec![span("label", label), span(size, value), span("note", note)];
            let class = match label.chars().count() {
                0..=4 => "stat",
                5..=7 => "stat spelt",
                _ => "stat spelt wide",
            };
            tappable(class, action.as_ref(), parts)
        }
        Piece::Track { whose, now, dots: count @ 1.., action, .. } => controls::dots(whose, *now, *count, action),
        Piece::Track { label, whose, now, max, rising, action, .. } => controls::track(label, whose, *now, *max, *rising, action),
        Piece::Row(inner) => Kept::new(inner).into_any(),
        Piece::Field { label, value, hint, input, action } => controls::field(label, value, hint, *input, action.clone()),
        Piece::Select { label, options, chosen, action } => unprinted_if_draft(action, controls::select(label, options, chosen, action.clone())),
        Piece::Switch { label, hint, on, action } => controls::switch(label, hint, *on, action.clone()),
        Piece::File { label, action } => controls::file(label, action.clone()),
        Piece::Photo { label, action } => controls::photo(label, action),
        Piece::Secret { label, text } => {
            vec![controls::secret(label, text), div("write-in", vec![span("title", &format!("{label} (secret)"))])].into_any()
        }
        Piece::Bars(bars) => drawings::bars(bars),
        Piece::Grid(rows) => grid(rows),
        Piece::Picture { label, width, height, shapes } => drawings::picture(label, *width, *height, shapes),
        Piece::Art(art) => drawings::art(art),
        Piece::Dice(faces) => drawings::dice(faces),
        Piece::Codes(texts) => codes::codes(texts),
        Piece::Map(chart) => map::map(chart),
        Piece::Camera => codes::camera(),
    }
}

fn layout_class(layout: Layout) -> &'static str {
    match layout {
        Layout::Stack => "stack",
        Layout::Wrap => "wrap",
        Layout::Tiles => "tiles",
        Layout::Pairs => "pairs",
        Layout::Keys => "keys",
        Layout::Card => "card",
        Layout::Columns => "columns",
        Layout::Styled(class) => class,
    }
}

fn tone_class(tone: Tone) -> &'static str {
    match tone {
        Tone::Plain => "text",
        Tone::Hint => "text hint",
        Tone::Muted => "text muted",
        Tone::Strong => "text strong",
        Tone::Good => "text good",
        Tone::Bad => "text bad",
        Tone::Warning => "text warning",
        Tone::Code => "text code",
    }
}

fn unprinted_if_draft(action: &Action, control: AnyView) -> AnyView {
    if action.is_draft() { div("screen-only", vec![control]) } else { control }
}

fn tappable(class: &str, action: Option<&Action>, parts: Vec<AnyView>) -> AnyView {
    match action {
        Some(action) => button(class, Aria::default(), action.clone(), parts),
        None => div(class, parts),
    }
}

fn section(title: &str, rule: &str, body: &[Widget]) -> AnyView {
    let aria = Aria { label: &format!("Rule: {rule}"), ..Aria::default() };
    let ask = if rule.is_empty() {
        nothing()
    } else {
        button("ask", aria, Action::rule(rule), vec![span("", "?")])
    };
    div("section", vec![div("heading", vec![heading(title), ask]), div("stack", draw_all(body))])
}

fn labelled_button(inner: &Button) -> AnyView {
    let words = || vec![span("", &inner.label), span("note", &inner.note)];
    let (class, parts) = match inner.look {
        Look::Plain => ("button", words()),
        Look::Primary => ("button primary", words()),
        Look::Quiet => ("button quiet", words()),
        Look::Danger => ("button danger", words()),
        Look::Icon(path) => ("button square", vec![icon("icon", 24, path)]),
    };
    let unlettered = matches!(inner.look, Look::Icon(_)) && inner.spoken.is_empty();
    let aria = Aria {
        label: if unlettered { &inner.label } else { &inner.spoken },
        pressed: inner.pressed,
        keys: &inner.keys,
    };
    let printed = if inner.on_paper().is_empty() { "" } else { " printed" };
    button(&[class, printed].concat(), aria, inner.action.clone(), parts)
}

pub fn row(row: &Row) -> AnyView {
    let emblem = row
        .emblem
        .as_ref()
        .map_or_else(nothing, |(path, accent)| icon(&format!("emblem {accent}"), 48, path));
    let mut words = vec![span("title", &row.title)];
    words.extend(row.tags.iter().map(|tag| span("tag", tag)));
    words.push(span("detail", &row.detail));
    let about =
        tappable("about", row.action.as_ref(), vec![emblem, draw(&row.art), div("words", words)]);
    div("row", vec![about, div("controls", draw_all(&row.controls))])
}

fn run(run: Run) -> AnyView {
    match run {
        Run::Words(words) => span("", &words),
        Run::Strong(words) => span("strong", &words),
        Run::Mark(mark) => span("tag", mark),
        Run::Dice(dice) => {
            let aria = Aria { label: &format!("Roll {dice}"), ..Aria::default() };
            button(
                "inline",
                aria,
                Referee::Roll { dice: dice.clone() }.action(),
                vec![span("", &dice)],
            )
        }
        Run::Link { words, address } => link("", &address, false, vec![span("", &words)]),
    }
}

fn grid(rows: &[Vec<String>]) -> AnyView {
    let line = |(place, cells): (usize, &Vec<String>)| {
        let cell = |text: &String| match place == 0 && !text.is_empty() {
            true => view! { <th>{text.clone()}</th> }.into_any(),
            false => view! { <td>{text.clone()}</td> }.into_any(),
        };
        let cells: Vec<AnyView> = cells.iter().map(cell).collect();
        view! { <tr>{cells}</tr> }.into_any()
    };
    let lines: Vec<AnyView> = rows.iter().enumerate().map(line).collect();
    // It may scroll sideways, so a keyboard must be able to reach it.
    view! { <table tabindex="0">{lines}</table> }.into_any()
}
