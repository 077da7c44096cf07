//! The page that sends a sheet, an invitation, a table or a hack.

use super::gather::{NOTES, SECRETS, TRADES, gather, is_whole_table, parcel, traded_with};
use super::manifest::manifest;
use super::{home_of, name_of, poster, qr};
use crate::app::characters::acting;
use crate::app::verbs::{Share, Shell};
use crate::app::{App, Effect, Page, Place};
use crate::rules::text::sheet_text;
use crate::rules::widget::{
    button, field, fold, hint, pairs, primary, section, stack, switch, warning,
};
use crate::rules::{Action, Given, Input, Played, Sheet, Verb, refuse};
use crate::save::{Body, Parcel, Record, Shelf, backup, link};

/// What a Discord message holds.
const CHAT_MESSAGE: usize = 2000;
/// Signal cuts a link at about this length.
const SIGNAL: usize = 1000;

fn url(app: &App, parcel: &Parcel) -> Result<String, String> {
    Ok(app.address(&format!("c/{}", link::write(parcel)?)))
}

pub fn share(app: &App) -> Option<Page> {
    let records = gather(app)?;
    let subject = records.first()?.body.clone();
    let secret = subject_secrets(&subject);
    let has_notes = |sheet: &Sheet| !sheet.notes.trim().is_empty();
    let noted = if subject.shelf() == Shelf::Sheet { &records[..1] } else { &records };
    let notes = noted.iter().filter_map(Record::sheet).any(has_notes);
    let parcel = parcel(app, &records);
    let payload = link::write(&parcel);
    let url = payload.as_ref().map(|payload| app.address(&format!("c/{payload}")));
    let frames = payload.as_ref().map(|payload| qr::frames(app, payload)).unwrap_or_default();
    let fits_a_chat = url.as_ref().is_ok_and(|url| url.len() <= CHAT_MESSAGE);
    let advice = match &url {
        Err(why) => warning(&format!("{why} Send the file.")),
        Ok(url) => hint(&advice(frames.len(), url.len())),
    };
    let code = qr::codes(frames).when(url.is_ok());
    let sending = |label, verb: Share| button(label, verb.action());
    let mut ways = vec![
        match fits_a_chat {
            true => primary("Send link", Share::SendLink.action()),
            false => primary("Save as a file", Share::SaveFile.action()),
        },
        sending("Copy link", Share::CopyLink).when(url.is_ok()),
        sending("Save as a picture", Share::SavePicture).when(subject.shelf() == Shelf::Sheet),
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
            "They get a copy. Send it again, either way, and the two merge.",
            Place::Characters,
            format!("sheet/{}", sheet.id),
            sheet.game.as_str(),
        ),
        Body::Campaign(campaign) if is_whole_table(app) => (
            "Send the table",
            "One code for everyone: each player takes what is theirs, and keeps their own changes.",
            Place::Table,
            "table/party".to_owned(),
            campaign.game.as_str(),
        ),
        Body::Campaign(campaign) => (
            "Invite players",
            "Players get all that they need to roll a character.",
            Place::Table,
            "table/party".to_owned(),
            campaign.game.as_str(),
        ),
        _ => (
            "Share",
            "They get a copy of their own to use and change.",
            Place::Library,
            home_of(&subject),
            "",
        ),
    };
    let trades =
        switch("Include those they traded with", app.draft(TRADES) != "off", Action::draft(TRADES))
            .note("So that a gift arrives along with its giving");
    let hack = button("Share its hack too", Action::go(&format!("share/hack/{game}")));
    let body = vec![
        stack(vec![code, advice]),
        stack(vec![pairs(ways), hint(about)]),
        section(
            "What goes",
            "",
            vec![
                manifest(&records, &parcel),
                include("Include secrets", SECRETS).note(&secret).when(!secret.is_empty()),
                include("Include notes", NOTES).when(notes),
                trades.when(!traded_with(app, &records[0]).is_empty()),
                name.note("So they know whose copy this is"),
                hack.when(
                    subject.shelf() == Shelf::Sheet
                        && app.store.record(&Shelf::Hack.key(game)).is_some(),
                ),
                fold("Show the link", vec![link]).when(url.is_ok()),
            ],
        ),
    ];
    let page =
        Page::new(title, body).subtitle(name_of(&subject)).at(place).back(name_of(&subject), &back);
    Some(if game.is_empty() { page } else { page.of(app.game(game).card()) })
}

fn advice(codes: usize, length: usize) -> String {
    let scanning = match codes {
        1 => "Have a friend point their camera at this.",
        _ => "This plays as a loop. Have a friend tap Scan a code, and hold still.",
    };
    let sending = match length {
        ..=SIGNAL => "Or send the link.",
        _ if length <= CHAT_MESSAGE => {
            "Or send the link or, on Signal, which cuts long links, the file."
        }
        _ => "Or send the file, since the link is too long for a chat message.",
    };
    [scanning, sending].join(" ")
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
    Picture,
}

pub fn send(app: &mut App, way: Way) -> Played {
    let parcel = parcel(app, &gather(app).unwrap_or_default());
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
            "They open it under Library, in Tables, Hacks or Adventures.",
        ),
        (Way::File, _) => app.download(
            &file_name(&title, "json"),
            backup::write_shared(&parcel),
            "They open it under Library, Open a link.",
        ),
        (Way::Picture, _) => poster::paint(app, &acting(app, body.id())?),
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
pub fn file_name(title: &str, ending: &str) -> String {
    format!("{}.{ending}", title.chars().take(60).collect::<String>())
}
