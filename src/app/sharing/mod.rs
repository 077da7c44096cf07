//! Links, invitations and backups: what leaves this phone, and what arrives on it.
//!
//! Invariant: nothing that arrives replaces a record until the user has asked.

mod arrival;
mod backup;
mod changes;
mod clashes;
mod compare;
mod gather;
mod manifest;
mod outgoing;
mod overlaps;
mod pasted;
mod poster;
mod preview;
mod qr;
mod scan;
mod send;
mod take;
#[cfg(test)]
mod tests;

pub use arrival::{arrival, paste};
pub use backup::{backup, notices};
pub use changes::{changes, in_words};
pub use clashes::{clashes, has_clashes};
pub use compare::beside_mine;
pub use gather::books_of;
pub use outgoing::copy_dialog;
pub use qr::draw_code;
pub use scan::{scan, scan_opened};
pub use send::share;

use super::App;
use super::verbs::Share;
use crate::rules::{Kind, Played, Tone};
use crate::save::{Body, Change, Parcel, Shelf};
use send::Way;

#[derive(Clone, Default)]
pub struct Sharing {
    /// The file being previewed, which is too big to keep in an address or in storage.
    opened: Option<Parcel>,
    /// Settled when a page opens, so that the reminder never appears under a moving thumb.
    remind: bool,
    /// The last file saved, to be copied as text if the download came to nothing.
    downloaded: String,
    /// Text that the browser would not copy, shown to be copied by hand.
    uncopied: Option<String>,
    /// What was stored before and after the last merge.
    merged: Option<(Vec<Change>, Vec<Change>)>,
    scan: scan::Scan,
}

pub fn act(app: &mut App, _who: &str, verb: Share) -> Played {
    match verb {
        Share::SendLink => send::send(app, Way::Link)?,
        Share::CopyLink => send::send(app, Way::CopiedLink)?,
        Share::CopyText => send::send(app, Way::Text)?,
        Share::SaveFile => send::send(app, Way::File)?,
        Share::SavePicture => send::send(app, Way::Picture)?,
        Share::Painted { outcome } => poster::painted(app, &outcome)?,
        Share::CopyFile => app.copy(app.sharing.downloaded.clone(), "The file's text"),
        Share::CopiedByHand => app.sharing.uncopied = None,
        Share::Paste { message } => pasted::follow(app, &message)?,
        Share::Open { text, .. } => open_file(app, &text)?,
        Share::Take { choice, then } => take::take(app, choice, then)?,
        Share::TakeCopy => take::take_copy(app)?,
        Share::TakeBack => take::take_back(app)?,
        Share::Pick { key, cell, version } => clashes::pick(app, &key, &cell, version)?,
        Share::Scanned { text } => scan::scanned(app, &text),
        Share::CameraFault { name } => scan::camera_fault(app, name),
        Share::Backup => backup::save(app, app.device.shares_files)?,
        Share::DownloadBackup => backup::save(app, false)?,
        Share::BackedUp => backup::confirm(app),
        Share::Later => backup::postpone(app),
        Share::Export { key } => backup::export(app, &key),
        Share::Discard { .. } if !app.confirm("Discard this record for good?", "Discard it")? => {}
        Share::Discard { key } => {
            let purge = vec![key];
            app.save_batch(
                "discarding a record",
                super::records::Batch { purge, ..Default::default() },
            );
            app.tell(Tone::Plain, "The record is discarded.");
        }
    }
    Ok(())
}

fn open_file(app: &mut App, text: &str) -> Played {
    app.sharing.opened = Some(crate::save::backup::read(text)?);
    app.go("file");
    Ok(())
}

/// Runs as each page opens.
pub fn page_opened(app: &mut App) {
    app.sharing.uncopied = None;
    backup::check_reminder(app);
}

/// The id of the log that tells of a record.
fn log_of(app: &App, body: &Body) -> String {
    let campaign = if let Body::Sheet(sheet) = body { &sheet.campaign } else { body.id() };
    if app.is_campaign(campaign) { campaign } else { super::stage::LOOSE }.to_owned()
}

/// The route where a record is found.
fn home_of(body: &Body) -> String {
    match body.shelf() {
        Shelf::Sheet => format!("sheet/{}", body.id()),
        Shelf::Campaign => "table/party".to_owned(),
        Shelf::Table => format!("tables/{}", body.id()),
        Shelf::Hack => "hacks".to_owned(),
        Shelf::Adventure => format!("adventures/{}", body.id()),
        _ => "library".to_owned(),
    }
}

pub fn name_of(body: &Body) -> &str {
    match body.name().trim() {
        "" if body.id() == super::stage::LOOSE => "Timers and journeys with no campaign",
        "" => "Nameless",
        name => name,
    }
}

/// The id of the game that it belongs to, if any.
pub fn game_of(body: &Body) -> &str {
    match body {
        Body::Sheet(sheet) => &sheet.game,
        Body::Campaign(campaign) => &campaign.game,
        Body::Writing(writing) => &writing.game,
        Body::Log(_) => "",
    }
}

/// What a player would call it.
pub fn noun(body: &Body) -> &'static str {
    match body {
        Body::Sheet(sheet) => match sheet.kind {
            Kind::Character => "character",
            Kind::Foe => "foe",
            Kind::Group => "group",
            Kind::Ship => "ship",
        },
        _ if body.shelf() == Shelf::Dice => "favourite roll",
        _ => body.shelf().word(),
    }
}

/// `2 characters, 1 campaign`.
fn tally(bodies: &[&Body]) -> String {
    let mut counts: Vec<(&str, i64)> = Vec::new();
    // What holds the timers of those with no campaign is none.
    for body in bodies.iter().filter(|body| body.key() != Shelf::Campaign.key(super::stage::LOOSE))
    {
        match counts.iter_mut().find(|(counted, _)| *counted == noun(body)) {
            Some((_, count)) => *count += 1,
            None => counts.push((noun(body), 1)),
        }
    }
    let counts = counts.iter().map(|&(noun, count)| crate::rules::kit::count(count, noun));
    counts.collect::<Vec<_>>().join(", ")
}
