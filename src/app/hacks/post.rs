//! Starting from a post: paste it, answer its questions, and write the hack.
//!
//! The post and the answers are this page's drafts, so they outlast a reload and Back.

use super::{Hacks, edit, paper, questions, unstamped};
use crate::app::records::Batch;
use crate::app::{App, Page};
use crate::engine::post::{Answers, Post, is_hack};
use crate::engine::readable;
use crate::rules::widget::{field, hint, primary, quiet, stack};
use crate::rules::{Action, Given, Input, Played, Verb, refuse};

pub const ROUTE: &str = "hacks/new/post";
const POST: &str = "post";
/// Set while the questions show in place of the text.
const ASKING: &str = "asking";
/// The first line of the post that the answers are about.
const ABOUT: &str = "about";
const ANSWER: &str = "answer:";
/// Starts each answer, since an empty draft is no draft and an emptied field is an answer.
const SAID: &str = "=";

pub fn page(app: &App) -> Page {
    let text = app.draft(POST);
    if !app.draft(ASKING).is_empty() && !text.is_empty() {
        let change = quiet("Change the text", Action::draft(ASKING).with(""));
        return questions::page(app, &answers(app, &Post::read(text)), change);
    }
    let body = stack(vec![
        field("Paste the post", text, Input::Page, Hacks::TypePost { text: Given::LATER }.action()),
        hint(
            "Markdown, or text copied from a page. Next you see what was found in it, and say how it plays.",
        ),
    ]);
    let dock = vec![primary("Read the post", Hacks::ReadPost.action())];
    Page { dock, wide: true, ..Page::new("Start from a post", vec![body]) }
}

fn answers<'a>(app: &'a App, post: &'a Post) -> Answers<'a> {
    let given = |(key, value): &'a (String, String)| {
        Some((key.strip_prefix(ANSWER)?, value.strip_prefix(SAID)?))
    };
    Answers { post, given: app.drafts().iter().filter_map(given).collect() }
}

pub fn keep(app: &mut App, text: &str) {
    let also = app.drafted(&[(POST, text)]);
    app.save_batch("typing the post", Batch { also, ..Batch::default() });
}

pub fn read(app: &mut App) -> Played {
    let text = readable(app.draft(POST))?.to_owned();
    if is_hack(&text) {
        return start(app, unstamped(&text).0);
    }
    let first: String =
        text.trim_start().lines().next().unwrap_or_default().chars().take(200).collect();
    if app.draft(ABOUT) != first {
        app.clear_drafts(&[ANSWER]);
        app.set_draft(ABOUT, &first);
    }
    app.set_draft(ASKING, "yes");
    Ok(())
}

pub fn answer(app: &mut App, question: &str, answer: &str) {
    app.set_draft(&[ANSWER, question].concat(), &[SAID, answer].concat());
}

pub fn write(app: &mut App) -> Played {
    let post = Post::read(readable(app.draft(POST))?);
    let answers = answers(app, &post);
    let missing = answers.missing();
    if !missing.is_empty() {
        return refuse(&missing.join(" "));
    }
    let written = answers.write();
    match written.problems.first() {
        Some(problem) => refuse(problem),
        None => start(app, &written.markdown),
    }
}

/// Opens the new hack and empties this page, in one step that Undo takes back.
fn start(app: &mut App, text: &str) -> Played {
    let hack = paper(&app.fresh_id(), text)?;
    let emptied: Vec<_> = app.drafts().iter().map(|(key, _)| (key.as_str(), "")).collect();
    let also = app.drafted(&emptied);
    edit(app, hack, also);
    Ok(())
}
