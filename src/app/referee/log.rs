//! The Log tab: every roll and change, with the referee's notes between them.

use super::sessions::{TOPICS, recap, sessions, title};
use crate::app::App;
use crate::app::log::NOTE;
use crate::app::stage::Stage;
use crate::app::verbs::Logs;
use crate::content::fold;
use crate::rules::pictures::portrait;
use crate::rules::widget::{
    button, covered, field, hint, pairs, section, select, stack, styled, switch, text, toned, wrap,
};
use crate::rules::{Action, Given, Input, Played, Sheet, Tone, Verb, Widget, refuse};
use crate::save::LogLine;

/// Lines shown before "Show earlier".
const PAGE: usize = 50;
const SECRETS: &str = "visit:secrets";
const FIND: &str = "find";
const ONLY: &str = "only";
const EVERYTHING: &str = "Everything";
const NOTES: &str = "Notes";

/// Whether the filters let a line through.
fn is_wanted(app: &App, line: &LogLine) -> bool {
    let is_about = match TOPICS.iter().find(|(_, label)| *label == app.draft(ONLY)) {
        Some((topic, _)) => line.tells.iter().any(|(own, _)| own == topic),
        None => app.draft(ONLY) != NOTES || line.text.starts_with(NOTE),
    };
    let sought = fold(app.draft(FIND).trim());
    is_about
        && (sought.is_empty()
            || fold(&line.text).contains(&sought)
            || fold(&line.by).contains(&sought))
}

/// The sheet whose name a line begins with. Of `Rat` and `Rat King`, the longer wins.
fn about<'a>(stage: &'a Stage, line: &str) -> Option<&'a Sheet> {
    let begins = |sheet: &&Sheet| {
        let rest = line.strip_prefix(&sheet.name).filter(|_| !sheet.name.is_empty());
        rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    stage.scene.sheets.iter().filter(begins).max_by_key(|sheet| sheet.name.len())
}

fn rows(app: &App, stage: &Stage, lines: &[&LogLine]) -> Widget {
    let (own, mut rows) = (app.store.local("name"), Vec::new());
    let mut named = own.trim();
    for line in lines {
        // A name heads each run of one person's lines.
        let by = if line.by.is_empty() { own.trim() } else { &line.by };
        if by != std::mem::replace(&mut named, by) {
            rows.push(toned(Tone::Strong, if named.is_empty() { "This phone" } else { named }));
        }
        let face = about(stage, &line.text).map(portrait).unwrap_or_default();
        rows.push(styled("logged", vec![face, text(&line.text)]));
        if !line.secret.is_empty() {
            rows.push(covered("Secret", &line.secret));
        }
    }
    styled("log", rows)
}

pub fn log(app: &App, stage: &Stage) -> Vec<Widget> {
    let lines = app.log_lines(&stage.campaign.id);
    let shown = app.draft("shown").parse().unwrap_or(PAGE);
    let of = |verb: Logs| verb.action().of(&stage.campaign.id);
    let (mut listed, mut wanted) = (Vec::new(), 0);
    for (place, session) in sessions(&lines).into_iter().enumerate().rev() {
        let mut own: Vec<&LogLine> =
            session.iter().rev().filter(|line| is_wanted(app, line)).collect();
        let room = shown.saturating_sub(wanted);
        wanted += own.len();
        own.truncate(room);
        let title = title(app, session);
        let recap = button("Copy a recap", of(Logs::Recap { session: place }))
            .spoken(&format!("Copy a recap: {title}"));
        listed.extend((!own.is_empty()).then(|| {
            section(&title, "", vec![recap.when(!stage.is_loose()), rows(app, stage, &own)])
        }));
    }
    let kinds = [&[EVERYTHING, NOTES][..], &TOPICS.map(|(_, label)| label)].concat();
    let filters = pairs(vec![
        field("Find", app.draft(FIND), Input::Line, Action::draft(FIND)),
        select("Show", &kinds, app.draft(ONLY), Action::draft(ONLY)),
    ]);
    listed.extend([
        hint("Every roll and change will be written here, the latest first.")
            .when(lines.is_empty()),
        hint("No line fits.").when(wanted == 0 && !lines.is_empty()),
        button("Show earlier", Action::draft("shown").with(shown.saturating_add(4 * PAGE)))
            .when(wanted > shown),
    ]);
    vec![
        stack(vec![
            field("Add a note", "", Input::Submit("Add"), of(Logs::Note { text: Given::LATER })),
            filters.when(!lines.is_empty()),
        ]),
        stack(listed),
        stack(vec![
            wrap(vec![button("Copy", of(Logs::Copy)), button("Save as Markdown", of(Logs::Save))]),
            switch("Include secrets", app.draft(SECRETS) == "on", Action::draft(SECRETS))
                .when(lines.iter().any(|line| !line.secret.is_empty())),
        ]),
    ]
}

pub fn act(app: &mut App, campaign: &str, verb: Logs) -> Played {
    match &verb {
        Logs::Note { text } if text.trim().is_empty() => return refuse("Type a note first."),
        Logs::Note { text } => app.write_note(campaign, [NOTE, text.trim()].concat()),
        Logs::Copy => app.copy(markdown(app, campaign), "The log"),
        Logs::Recap { session } => {
            let (lines, name) =
                (app.log_lines(campaign), app.campaign(campaign).unwrap_or_default().name);
            let session = sessions(&lines).get(*session).copied().unwrap_or_default();
            app.copy(recap(app, &name, session), "The recap");
        }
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
    let mut markdown = format!("# {}\n", escaped(if name.is_empty() { "Log" } else { &name }));
    let secrets = app.draft(SECRETS) == "on";
    let lines = app.log_lines(campaign);
    for session in sessions(&lines) {
        markdown.push_str(&format!("\n## {}\n\n", title(app, session)));
        for LogLine { text, secret, by, .. } in session {
            let by = if by.is_empty() { String::new() } else { format!("**{}:** ", escaped(by)) };
            markdown.push_str(&format!("- {by}{}\n", escaped(text)));
            if secrets && !secret.is_empty() {
                markdown.push_str(&format!("  - Secret: {}\n", escaped(secret)));
            }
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
