//! The Log tab: every roll and change, with the referee's notes between them.

use crate::app::App;
use crate::app::log::NOTE;
use crate::app::stage::Stage;
use crate::app::verbs::Logs;
use crate::rules::widget::{
    button, covered, field, hint, stack, styled, switch, text, toned, wrap,
};
use crate::rules::{Action, Given, Input, Played, Tone, Verb, Widget, refuse};
use crate::save::LogLine;

/// Lines shown before "Show earlier".
const PAGE: usize = 50;
const SECRETS: &str = "visit:secrets";

pub fn log(app: &App, stage: &Stage) -> Vec<Widget> {
    let lines = app.log_lines(&stage.campaign.id);
    let shown = app.draft("shown").parse().unwrap_or(PAGE);
    let mut rows = Vec::new();
    let own = app.store.local("name");
    let mut named = own.trim();
    for line in lines.iter().rev().take(shown) {
        // A name heads each run of one person's lines.
        let by = if line.by.is_empty() { own.trim() } else { &line.by };
        if by != std::mem::replace(&mut named, by) {
            rows.push(toned(Tone::Strong, if named.is_empty() { "This phone" } else { named }));
        }
        rows.push(text(&line.text));
        if !line.secret.is_empty() {
            rows.push(covered("Secret", &line.secret));
        }
    }
    let of = |verb: Logs| verb.action().of(&stage.campaign.id);
    vec![
        stack(vec![
            field("Add a note", "", Input::Submit("Add"), of(Logs::Note { text: Given::LATER })),
            wrap(vec![button("Copy", of(Logs::Copy)), button("Save as Markdown", of(Logs::Save))]),
            switch("Include secrets", app.draft(SECRETS) == "on", Action::draft(SECRETS))
                .when(lines.iter().any(|line| !line.secret.is_empty())),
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

pub fn act(app: &mut App, campaign: &str, verb: Logs) -> Played {
    match &verb {
        Logs::Note { text } if text.trim().is_empty() => return refuse("Type a note first."),
        Logs::Note { text } => app.write_note(campaign, [NOTE, text.trim()].concat()),
        Logs::Copy => app.copy(markdown(app, campaign), "The log"),
        Logs::Save => app.download("log.md", markdown(app, campaign), ""),
        Logs::Trim => app.trim_log(campaign)?,
        Logs::Later => app.long_log.put_off(),
    }
    if matches!(verb, Logs::Copy | Logs::Save) {
        app.set_draft(SECRETS, "");
    }
    Ok(())
}

fn markdown(app: &App, campaign: &str) -> String {
    let name = app.campaign(campaign).unwrap_or_default().name;
    let mut markdown = format!("# {}\n\n", escaped(if name.is_empty() { "Log" } else { &name }));
    let secrets = app.draft(SECRETS) == "on";
    for LogLine { text, secret, by, .. } in app.log_lines(campaign) {
        let by = if by.is_empty() { by } else { format!("**{}:** ", escaped(&by)) };
        markdown.push_str(&format!("- {by}{}\n", escaped(&text)));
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
