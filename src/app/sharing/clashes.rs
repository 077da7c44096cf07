//! Asking which of two versions to keep, where both phones rewrote the same thing.

use super::changes::versions;
use super::name_of;
use crate::app::App;
use crate::app::records::Batch;
use crate::app::routes::split;
use crate::app::verbs::Share;
use crate::rules::widget::{button, covered, hint, row, stack, styled, toned};
use crate::rules::{Played, Tone, Verb, Widget, refuse};
use crate::save::merge::{self, Clash, Revision};
use crate::save::{Record, Shelf};

/// The records that a page is about.
fn keys(app: &App) -> Vec<String> {
    let id = app.route.rsplit('/').next().unwrap_or_default();
    match split(&app.route) {
        ("sheet", _) => vec![Shelf::Sheet.key(id), Shelf::Photo.key(id)],
        ("tables", _) => vec![Shelf::Table.key(id)],
        ("adventures", _) => vec![Shelf::Adventure.key(id)],
        ("hacks", "") => app.store.keys("hack:"),
        ("table", "party") => {
            let campaign = app.current_campaign().unwrap_or_default();
            let members = campaign.members.iter().map(|id| Shelf::Sheet.key(id));
            let tables = campaign.tables.iter().map(|id| Shelf::Table.key(id));
            let own = [Shelf::Campaign.key(&campaign.id), Shelf::Hack.key(&campaign.game)];
            own.into_iter().chain(members).chain(tables).collect()
        }
        _ => Vec::new(),
    }
}

pub fn has_clashes(app: &App) -> bool {
    keys(app)
        .iter()
        .filter_map(|key| app.store.record(key))
        .any(|record| !merge::clashes(&record).is_empty())
}

/// The questions that head this page until they are answered.
pub fn clashes(app: &App) -> Vec<Widget> {
    let mut questions = Vec::new();
    for record in keys(app).iter().filter_map(|key| app.store.record(key)) {
        questions.extend(merge::clashes(&record).iter().map(|clash| question(app, &record, clash)));
    }
    questions
}

fn question(app: &App, record: &Record, clash: &Clash) -> Widget {
    let pick = |version| {
        Share::Pick { key: record.body.key(), cell: clash.cell.clone(), version }.action()
    };
    let (label, worded) = versions(app, &clash.versions);
    let mut body = vec![
        toned(Tone::Strong, &format!("{} · {label}", name_of(&record.body))),
        hint("Two phones changed this at once. Which stays?"),
    ];
    for (place, (words, is_secret)) in worded.iter().enumerate() {
        let name = if *is_secret { format!("Secret {}", place + 1) } else { words.clone() };
        let keep = button("Keep", pick(Some(place))).spoken(&format!("Keep {name}"));
        let whose = if clash.mine == Some(place) { "On this phone" } else { "On another phone" };
        let cover = covered(&name, words).when(*is_secret);
        body.push(stack(vec![row(&name, whose).and(keep), cover]));
    }
    body.push(
        button("Keep both", pick(None)).spoken(&format!("Keep both: {label}")).when(clash.joins),
    );
    styled("clash", body)
}

pub fn pick(app: &mut App, key: &str, cell: &str, version: Option<usize>) -> Played {
    let record = app.store.record(key);
    let picked = app.with_hand(false, &|hand| merge::pick(record.as_ref()?, cell, version, hand));
    let Some(picked) = picked else { return refuse("That has been settled already.") };
    let told = format!(
        "{}: {}",
        name_of(&picked.body),
        if version.is_some() { "one version is kept." } else { "both versions are kept." }
    );
    let log = super::log_of(app, &picked.body);
    let revised = vec![Revision::of(picked)];
    app.save_batch("picking a version", Batch { revised, whole: true, ..Batch::default() });
    app.log(&log, &told, "");
    app.tell(Tone::Plain, &told);
    Ok(())
}
