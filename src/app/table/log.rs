//! The Log tab: every roll and change, with the referee's notes between them.

use crate::app::stage::Stage;
use crate::app::{App, Effect};
use crate::rules::widget::{button, covered, field, hint, stack, styled, switch, text, wrap};
use crate::rules::{Action, Input, Played, Tone, Widget, refuse};

/// Lines shown before "Show earlier".
const PAGE: usize = 50;

pub fn log(app: &App, stage: &Stage) -> Vec<Widget> {
    let lines = app.log_lines(&stage.campaign.id);
    let shown = app.draft("shown").parse().unwrap_or(PAGE);
    let mut rows = Vec::new();
    for (open, secret) in lines.iter().rev().take(shown) {
        rows.push(text(open));
        if !secret.is_empty() {
            rows.push(covered("Secret", secret));
        }
    }
    let secrets = app.draft("secrets");
    let export = |label, verb| button(label, Action::new(verb).with(secrets));
    vec![
        stack(vec![
            field("Add a note", "", Input::Submit("Add"), Action::new("campaign.note")),
            wrap(vec![
                export("Copy", "campaign.copy-log"),
                export("Save as Markdown", "campaign.save-log"),
            ]),
            switch("Include secrets", secrets == "on", Action::draft("secrets"))
                .when(lines.iter().any(|(_, secret)| !secret.is_empty())),
        ]),
        stack(vec![
            hint("Every roll and change will be written here, the latest first.")
                .when(lines.is_empty()),
            styled("log", rows),
            button("Show earlier", Action::draft("shown").with(shown.saturating_add(4 * PAGE)))
                .when(lines.len() > shown),
        ]),
    ]
}

pub fn act(app: &mut App, stage: &Stage, verb: &str, value: &str) -> Played {
    match verb {
        "note" if value.trim().is_empty() => return refuse("Type a note first."),
        "note" => app.log(&stage.campaign.id, &format!("Note: {}", value.trim()), ""),
        "copy-log" => {
            app.effects.push(Effect::Copy(markdown(app, stage, value == "on")));
            app.tell(Tone::Plain, "The log is copied.");
        }
        _ => app.effects.push(Effect::Download {
            name: "log.md".to_owned(),
            text: markdown(app, stage, value == "on"),
        }),
    }
    Ok(())
}

fn markdown(app: &App, stage: &Stage, secrets: bool) -> String {
    let mut markdown =
        format!("# {}\n\n", escaped(if stage.is_loose() { "Log" } else { &stage.campaign.name }));
    for (open, secret) in app.log_lines(&stage.campaign.id) {
        markdown.push_str(&format!("- {}\n", escaped(&open)));
        if secrets && !secret.is_empty() {
            markdown.push_str(&format!("  - Secret: {}\n", escaped(&secret)));
        }
    }
    markdown
}

/// Names and notes stay text wherever the log is pasted.
fn escaped(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if "\\`*_[]<>#&|~".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(if letter.is_control() { ' ' } else { letter });
    }
    escaped
}
