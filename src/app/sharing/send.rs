//! The page that sends a sheet, an invitation, a table or a hack.

use super::manifest::manifest;
use super::{name_of, qr};
use crate::app::routes::split;
use crate::app::verbs::{Share, Shell};
use crate::app::written_tables::called_by;
use crate::app::{App, Effect, Page, Place};
use crate::rules::text::sheet_text;
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, section, stack, switch, warning,
};
use crate::rules::{Action, Given, Input, Played, Sheet, Verb, refuse};
use crate::save::{Body, Campaign, Parcel, Record, Shelf, backup, link};

/// What a Discord message holds.
const CHAT_MESSAGE: usize = 2000;
/// Signal cuts a link at about this length.
const SIGNAL: usize = 1000;
const SECRETS: &str = "visit:secrets";
const NOTES: &str = "visit:notes";

/// What the page's route names, and then what travels with it. Secrets are still in it.
fn gather(app: &App) -> Option<Vec<Record>> {
    let (shelf, id) = split(split(&app.route).1);
    let mut subject = Record::clone(&*app.store.record(&[shelf, id].join(":"))?);
    let mut keys = Vec::new();
    match &mut subject.body {
        Body::Campaign(campaign) => {
            let stage = app.stage(&campaign.game, Some(campaign.clone()));
            keys.extend(stage.scene.group().map(|group| Shelf::Sheet.key(&group.id)));
            keys.extend(campaign.tables.iter().map(|id| Shelf::Table.key(id)));
            *campaign = with_public_parts(Campaign::default(), campaign);
        }
        Body::Writing(table) if table.shelf == Shelf::Table => {
            let called = called_by(app, table);
            keys.extend(called.iter().map(|other| Shelf::Table.key(&other.id)));
        }
        Body::Log(_) => return None,
        Body::Sheet(_) | Body::Writing(_) => {}
    }
    let others = keys.iter().filter_map(|key| app.store.record(key));
    Some([subject].into_iter().chain(others.map(|record| Record::clone(&record))).collect())
}

/// `base`, with all that an invitation tells of `campaign`.
pub fn with_public_parts(base: Campaign, campaign: &Campaign) -> Campaign {
    let Campaign { id, game, name, referee, options, tables, .. } = campaign.clone();
    Campaign { id, game, name, referee, options, tables, ..base }
}

fn parcel(app: &App, mut records: Vec<Record>) -> Parcel {
    for record in &mut records {
        if let Body::Sheet(sheet) = &mut record.body {
            sheet.facts.retain(|fact| !fact.secret || app.draft(SECRETS) == "on");
            if app.draft(NOTES) != "on" {
                sheet.notes.clear();
            }
        }
    }
    Parcel { from: app.store.local("name").trim().to_owned(), records, ..Parcel::default() }
}

fn url(app: &App, parcel: &Parcel) -> Result<String, String> {
    Ok(app.address(&format!("c/{}", link::write(parcel)?)))
}

pub fn share(app: &App) -> Option<Page> {
    let records = gather(app)?;
    let subject = records.first()?.body.clone();
    let secret = subject_secrets(&subject);
    let has_notes = |sheet: &Sheet| !sheet.notes.trim().is_empty();
    let notes = records.iter().filter_map(Record::sheet).any(has_notes);
    let parcel = parcel(app, records.clone());
    let url = url(app, &parcel);
    let code = url.as_deref().ok().and_then(qr::code);
    let (advice, fits_a_chat) = match &url {
        Err(why) => (warning(&format!("{why} Send the file.")), false),
        Ok(url) if url.len() > CHAT_MESSAGE => (
            warning(
                "This is too long for a QR code or a chat message. Send the file, or email the link.",
            ),
            false,
        ),
        Ok(_) if code.is_none() => (
            warning(
                "This has outgrown a QR code. Send the link or, on Signal, which cuts long links, the file.",
            ),
            true,
        ),
        Ok(url) if url.len() > SIGNAL => (
            hint(
                "Have a friend point their camera at this, or send the link. Signal cuts a link this long: send the file there.",
            ),
            true,
        ),
        Ok(_) => (hint("Have a friend point their camera at this, or send the link."), true),
    };
    let sending = |label, verb: Share| button(label, verb.action());
    let mut ways = vec![
        match fits_a_chat {
            true => primary("Send link", Share::SendLink.action()),
            false => primary("Save as a file", Share::SaveFile.action()),
        },
        sending("Copy link", Share::CopyLink).when(url.is_ok()),
        sending("Copy as text", Share::CopyText).when(subject.shelf() != Shelf::Campaign),
        sending("Save as a file", Share::SaveFile).when(fits_a_chat),
    ];
    ways.retain(|way| !way.is_nothing());
    let include = |label, key| switch(label, app.draft(key) == "on", Action::draft(key));
    let link =
        field("Link", url.as_deref().unwrap_or_default(), Input::Fixed, Share::CopyLink.action());
    let name = field(
        "Your name",
        &app.store.local("name"),
        Input::Line,
        Shell::Setting { name: "name".into(), to: Given::LATER }.action(),
    );
    let (title, about, place, back, game) = match &subject {
        Body::Sheet(sheet) => (
            "Share",
            "They get a copy. Send it again to bring theirs up to date.",
            Place::Characters,
            format!("sheet/{}", sheet.id),
            sheet.game.as_str(),
        ),
        Body::Campaign(campaign) => (
            "Invite players",
            "Players get a copy. Send it again after changing an option.",
            Place::Table,
            "table/party".to_owned(),
            campaign.game.as_str(),
        ),
        _ => (
            "Share",
            "They get a copy of their own to use and change.",
            Place::Library,
            super::arrival::home_of(&subject),
            "",
        ),
    };
    let hack = button("Share its hack too", Action::go(&format!("share/hack/{game}")));
    let body = vec![
        stack(vec![code.unwrap_or_default(), advice]),
        stack(vec![pairs(ways), hint(about)]),
        section(
            "What goes",
            "",
            vec![
                manifest(&records, &parcel),
                include("Include secrets", SECRETS).note(&secret).when(!secret.is_empty()),
                include("Include notes", NOTES).when(notes),
                name.note("So they know whose copy this is"),
                hack.when(app.store.record(&Shelf::Hack.key(game)).is_some()),
                fold("Show the link", vec![link]).when(url.is_ok()),
            ],
        ),
    ];
    let page =
        Page::new(title, body).subtitle(name_of(&subject)).at(place).back(name_of(&subject), &back);
    Some(if game.is_empty() { page } else { page.of(app.game(game).card()) })
}

/// The labels of what the owner may choose to send. An invitation offers no such choice.
fn subject_secrets(subject: &Body) -> String {
    let Body::Sheet(sheet) = subject else {
        return String::new();
    };
    let secrets = sheet.facts.iter().filter(|fact| fact.secret);
    secrets.map(|fact| fact.label.as_str()).collect::<Vec<_>>().join(", ")
}

pub enum Way {
    Link,
    CopiedLink,
    Text,
    File,
}

pub fn send(app: &mut App, way: Way) -> Played {
    let parcel = parcel(app, gather(app).unwrap_or_default());
    let Some(Record { body, .. }) = parcel.records.first() else {
        return refuse("That is no longer on this phone.");
    };
    let title = name_of(body).to_owned();
    match (way, body) {
        (Way::Text, Body::Sheet(sheet)) => app.copy(as_text(app, sheet), "The sheet"),
        (Way::Text, Body::Writing(writing)) => app.copy(writing.text.clone(), "The text"),
        (Way::File, Body::Writing(writing)) if parcel.records.len() == 1 => app.download(
            &file_name(&title, "md"),
            writing.text.clone(),
            "They open it under Library, in Tables or Hacks.",
        ),
        (Way::File, _) => app.download(
            &file_name(&title, "json"),
            backup::write_shared(&parcel),
            "They open it under Library, Open a link.",
        ),
        (Way::CopiedLink, _) => app.copy(url(app, &parcel)?, "The link"),
        (Way::Link | Way::Text, _) => {
            app.effects.push(Effect::Share { url: url(app, &parcel)?, title })
        }
    }
    Ok(())
}

/// Any secret still on the sheet is one that its owner chose to send.
fn as_text(app: &App, sheet: &Sheet) -> String {
    let mut sheet = sheet.clone();
    for fact in &mut sheet.facts {
        fact.secret = false;
    }
    let stage = app.stage_of_sheet(&sheet);
    sheet_text(&*stage.game, &sheet, stage.view(app))
}

/// The browser replaces whatever a file's name may not hold.
fn file_name(title: &str, ending: &str) -> String {
    format!("{}.{ending}", title.chars().take(60).collect::<String>())
}
