//! Saving what a link or a file holds, and telling the log of it.

use super::changes::in_words;
use super::compare::{Incoming, compare, copy_of, photo_for, resolve};
use super::overlaps::overlaps;
use super::{backup, home_of, log_of, name_of, tally};
use crate::app::records::Batch;
use crate::app::routes::split;
use crate::app::verbs::{Choice, Share, Taken};
use crate::app::written_tables::set_apart;
use crate::app::{App, characters, hacks};
use crate::rules::text::joined;
use crate::rules::{Played, Tone, Verb, refuse};
use crate::save::merge::Revision;
use crate::save::{Body, LogLine, Parcel, link};

/// A draft: the choice that storage had no room for.
pub const NO_ROOM: &str = "visit:no-room";

/// What the page is showing.
pub fn parcel(app: &App) -> Result<Parcel, String> {
    match split(&app.route) {
        ("c", payload) => link::read(payload),
        _ => app
            .sharing
            .opened
            .clone()
            .ok_or_else(|| "The file is no longer open. Choose it again.".to_owned()),
    }
}

/// Keeps the first thing in it beside this phone's copy, as it was sent.
pub fn take_copy(app: &mut App) -> Played {
    let Some(sent) = parcel(app)?.records.into_iter().next() else { return Ok(()) };
    let mut copy = copy_of(app, sent.body.clone());
    let photo = photo_for(app, &copy, sent.body.id(), &[]);
    // In the party, it would double everything that they carry.
    if let Body::Sheet(sheet) = &mut copy {
        sheet.campaign.clear();
    }
    let apart = set_apart(app, [&mut copy].into_iter());
    let (route, name) = (home_of(&copy), name_of(&copy).to_owned());
    let put = [copy].into_iter().chain(photo).map(|body| app.stamp(body)).collect();
    app.save_batch(&format!("adding {name}"), Batch { put, ..Batch::default() });
    app.replace(&route);
    app.tell(Tone::Plain, format!("Saved {name}. {apart}").trim_end());
    Ok(())
}

pub fn take(app: &mut App, choice: Choice, then: Option<Taken>) -> Played {
    let parcel = parcel(app)?;
    let (incoming, doubles) = compare(app, &parcel);
    let subject = incoming.first().filter(|_| !parcel.is_backup);
    let joins = subject.is_some_and(|first| first.mine.is_none());
    let subject = subject.map(|first| first.taken.body.clone());
    let merged: Vec<&Body> =
        incoming.iter().filter(|one| one.merges()).map(|one| &one.taken.body).collect();
    let (merged, overlaps) = (names(&merged), overlaps(&incoming, &doubles).join(" "));
    let mut news = news(app, &incoming);
    let keys = |test: fn(&Incoming) -> bool| -> Vec<String> {
        incoming.iter().filter(|one| test(one)).map(|one| one.sent.body.key()).collect()
    };
    let (rivals, known) = (keys(Incoming::differs), keys(|one| !one.differs() && !one.is_new()));

    let mut revised = resolve(app, incoming, choice);
    let arriving = revised.iter_mut().filter(|_| !parcel.is_backup);
    let apart = set_apart(app, arriving.map(|one| &mut one.body));
    let bodies: Vec<&Body> = revised.iter().map(|one| &one.body).collect();
    let (put, followed) = hacks::following(app, &bodies)?;
    let is_stored = |key: &String| bodies.iter().any(|body| body.key() == *key);
    news.retain(|(key, ..)| is_stored(key) && !parcel.is_backup);
    // A copy that is replaced waits in the bin.
    let bin = rivals.into_iter().filter(is_stored).collect();
    // After "Keep both", the copy is what there is to see.
    let shown = subject.map(|subject| {
        let is_copy = |body: &&&Body| choice == Choice::KeepBoth && body.shelf() == subject.shelf();
        bodies.iter().find(is_copy).map_or(subject.clone(), |&body| body.clone())
    });
    let added: Vec<&Body> =
        bodies.iter().copied().filter(|body| !known.contains(&body.key())).collect();
    let (saved, is_merge) = (tally(&added), added.len() < bodies.len());
    let extras = backup::extras(app, &parcel);
    let batch = Batch { put, revised, bin, also: extras.binned, whole: true, ..Batch::default() };
    let needs_room = parcel.is_backup && then != Some(Taken::EvenUnsaved);
    let what = format!("adding {}", if saved.is_empty() { "a backup" } else { &saved });
    if !store(app, batch, (!is_merge).then_some(&what), needs_room) {
        app.set_draft(NO_ROOM, choice.word());
        return refuse(
            "There is no room for this backup: the browser's storage is full or blocked. Nothing has changed. Delete something and empty the bin, then try again.",
        );
    }
    app.store.commit(extras.settings);
    app.sharing.opened = None;
    if let Some(Body::Campaign(campaign)) = &shown {
        app.store.set_local("campaign", &campaign.id);
        if joins {
            app.take_seat(&campaign.id, true);
        }
        if let Some(relay) =
            parcel.relay.clone().filter(|relay| app.would_connect(&campaign.id, relay))
        {
            app.take_seat(&campaign.id, true);
            app.connect(&campaign.id, relay);
        }
    }
    let by = match (parcel.from.trim(), &shown) {
        ("", Some(Body::Campaign(campaign))) if app.has_joined(&campaign.id) => "The referee",
        ("", _) => "Another phone",
        (from, _) => from,
    };
    log(app, news, &overlaps, by);

    let is_live = shown.as_ref().is_some_and(|body| app.relay_of(body.id()).is_some());
    app.replace(&if is_live {
        "table".to_owned()
    } else {
        shown.as_ref().map_or("characters".to_owned(), home_of)
    });
    let verb = if app.store.all_saved() { "Saved" } else { "Opened" };
    let sentence =
        |verb, what: &str| if what.is_empty() { String::new() } else { format!("{verb} {what}.") };
    let told = joined(
        vec![sentence("Merged", &merged), sentence(verb, &saved), apart, overlaps, followed],
        " ",
    );
    match shown {
        Some(Body::Campaign(campaign)) if then == Some(Taken::RollCharacter) => {
            app.act(characters::new(&campaign.game, "", &campaign.id))
        }
        _ if told.is_empty() && parcel.is_backup => {
            app.tell(Tone::Plain, "The backup is restored.")
        }
        _ if told.is_empty() => {}
        _ => {
            app.tell(Tone::Plain, &told);
            if is_merge {
                app.offer("Take it back", Share::TakeBack.action());
            }
        }
    }
    Ok(())
}

/// A merge is no step, since Undo is for what this phone has done. It can be taken back at once.
fn store(app: &mut App, batch: Batch, step: Option<&String>, needs_room: bool) -> bool {
    let is_empty = batch.revised.is_empty() && batch.also.is_empty();
    let Some(what) = step else {
        let after = app.changes(batch);
        let before = app.before(&after);
        if !needs_room {
            app.store.commit(after.clone());
        } else if !app.store.commit_if_room(&after) {
            return false;
        }
        app.sharing.merged = Some((before, after));
        return true;
    };
    if needs_room && !is_empty {
        return app.save_if_room(what, batch);
    }
    app.save_batch(what, batch);
    true
}

pub fn take_back(app: &mut App) -> Played {
    let merged = app.sharing.merged.take();
    let Some(batch) = merged.and_then(|(before, after)| app.replayed(&after, &before, true)) else {
        return refuse("It has changed since it was merged, so the merge stays.");
    };
    let revised: Vec<&Revision> = batch.revised.iter().collect();
    let log = revised.first().map(|first| log_of(app, &first.body));
    let changes = app.changes(batch);
    app.store.commit(changes);
    let told = "The merge is taken back.";
    if let Some(log) = log {
        app.log(&log, told, "");
    }
    app.tell(Tone::Plain, told);
    Ok(())
}

/// Up to three by name, and more by number.
fn names(bodies: &[&Body]) -> String {
    match bodies.len() {
        ..=3 => bodies.iter().map(|body| name_of(body)).collect::<Vec<_>>().join(", "),
        _ => tally(bodies),
    }
}

/// For each sheet and campaign: its key, what it is, and what the log would say of taking it.
fn news(app: &App, incoming: &[Incoming]) -> Vec<(String, Body, String)> {
    let line = |one: &Incoming| {
        let (body, name) = (&one.taken.body, name_of(&one.taken.body));
        let told = match (&one.mine, body) {
            (_, Body::Log(_) | Body::Writing(_)) => return None,
            (None, Body::Campaign(_)) => format!("Invited to {name}."),
            (None, _) => format!("{name} arrives."),
            (Some(mine), _) if mine.body == *body => return None,
            (Some(mine), _) => {
                let verb = if one.merges() { "merged" } else { "replaced" };
                format!("{name}, {verb}: {}.", in_words(app, &mine.body, body))
            }
        };
        Some((body.key(), body.clone(), told))
    };
    incoming.iter().filter_map(line).collect()
}

fn log(app: &mut App, mut news: Vec<(String, Body, String)>, overlaps: &str, by: &str) {
    if let Some((.., last)) = news.last_mut().filter(|_| !overlaps.is_empty()) {
        *last = [last, overlaps].join(" ");
    }
    for (_, body, text) in news {
        let line = LogLine { text, by: LogLine::signed(by), ..LogLine::default() };
        app.log_line(&log_of(app, &body), line);
    }
}
