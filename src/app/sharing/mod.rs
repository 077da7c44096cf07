//! Links, invitations and backups: what leaves this phone, and what arrives on it.
//!
//! Invariant: nothing that arrives replaces a record until the user has asked.

mod arrival;
mod backup;
mod changes;
mod manifest;
mod merge;
mod outgoing;
mod pasted;
mod preview;
mod qr;
mod send;
#[cfg(test)]
mod tests;

pub use arrival::{arrival, paste};
pub use backup::{backup, notices};
pub use changes::changes;
pub use merge::beside_mine;
pub use outgoing::copy_dialog;
pub use preview::freeze;
pub use send::share;

use super::App;
use crate::rules::{Action, Kind, Played, Tone};
use crate::save::{Body, Parcel};

#[derive(Default)]
pub struct Sharing {
    /// The file being previewed, which is too big to keep in an address or in storage.
    opened: Option<Parcel>,
    /// Settled when a page opens, so that the reminder never appears under a moving thumb.
    remind: bool,
    /// The last file saved, to be copied as text if the download came to nothing.
    downloaded: String,
    /// Text that the browser would not copy, shown to be copied by hand.
    uncopied: Option<String>,
}

/// The `share.` verbs.
pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    match verb {
        "link" | "copy" | "text" | "file" => send::send(app, verb)?,
        "paste" => pasted::follow(app, action.arg(0))?,
        "open" => open_file(app, action.arg(1))?,
        "copy-file" => app.copy(app.sharing.downloaded.clone(), "The file's text"),
        "copied" => app.sharing.uncopied = None,
        "take" => arrival::take(app, action)?,
        "backup" => backup::save(app, app.device.shares_files)?,
        "download-backup" => backup::save(app, false)?,
        "backed-up" => backup::confirm(app),
        "later" => backup::postpone(app),
        "export" => backup::export(app, action.arg(0)),
        "discard" if !app.confirm("Discard this record for good?", "Discard it")? => {}
        "discard" => {
            let purge = vec![action.arg(0).to_owned()];
            app.save_batch(
                "discarding a record",
                super::records::Batch { purge, ..Default::default() },
            );
            app.tell(Tone::Plain, "The record is discarded.");
        }
        _ => action.unknown()?,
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
        _ if body.shelf() == crate::save::Shelf::Dice => "favourite roll",
        _ => body.shelf().word(),
    }
}

/// `2 characters, 1 campaign`.
fn tally(bodies: &[&Body]) -> String {
    let mut counts: Vec<(&str, i64)> = Vec::new();
    for body in bodies {
        match counts.iter_mut().find(|(counted, _)| *counted == noun(body)) {
            Some((_, count)) => *count += 1,
            None => counts.push((noun(body), 1)),
        }
    }
    let counts = counts.iter().map(|&(noun, count)| crate::rules::kit::count(count, noun));
    counts.collect::<Vec<_>>().join(", ")
}
