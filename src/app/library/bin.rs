//! Deleted and replaced things, which wait here until the bin is emptied.

use crate::app::records::Batch;
use crate::app::sharing::{beside_mine, changes, game_of, name_of, noun};
use crate::app::verbs::Bin;
use crate::app::{App, Page, portraits};
use crate::content::capitalised;
use crate::rules::text::joined;
use crate::rules::widget::{button, fold, hint, row, stack};
use crate::rules::{Kind, Look, Played, Tone, Verb, Widget, kit, refuse};
use crate::save::{Body, Record, Shelf, bin};

/// The key of the campaign that this went into the bin with, and comes back with.
fn binned_with(app: &App, key: &str) -> Option<String> {
    let record = app.store.record(key)?;
    let campaign = match &record.body {
        Body::Log(log) => &log.id,
        Body::Sheet(sheet) if sheet.kind != Kind::Character => &sheet.campaign,
        _ => return None,
    };
    let key = [bin::split(key).0, &Shelf::Campaign.key(campaign)].concat();
    app.store.record(&key).map(|_| key)
}

/// The keys of what is listed, the latest deleted first.
fn listed(app: &App) -> Vec<String> {
    let mut listed: Vec<String> = Vec::new();
    for key in app.store.keys(bin::BIN).into_iter().filter(|key| binned_with(app, key).is_none()) {
        let later = |other: &String| (bin::time(other), other) > (bin::time(&key), &key);
        listed.insert(listed.partition_point(later), key);
    }
    listed
}

fn entry(app: &App, key: &str) -> Widget {
    let Some(record) = app.store.record(key) else {
        return row("A record that cannot be read", "It goes into every backup.");
    };
    let (name, game) = (name_of(&record.body), game_of(&record.body));
    let title =
        if game.is_empty() { String::new() } else { app.game(game).card().title.to_owned() };
    let kept = app.store.record(bin::split(key).1);
    let when = match bin::time(key) {
        Some(time) if kept.is_some() => format!("another copy, binned {}", app.ago(time)),
        Some(time) => format!("deleted {}", app.ago(time)),
        None => format!("changed {}", app.ago(record.changed)),
    };
    let restore = button("Restore", Bin::Restore { key: key.into() }.action());
    let listed = row(name, &joined(vec![capitalised(noun(&record.body)), title, when], " · "));
    let differences = kept.map(|kept| {
        fold("How it differs", vec![changes(app, &kept.body, &record.body, ["Yours", "This copy"])])
    });
    stack(vec![
        listed.and(restore.spoken(&format!("Restore {name}"))),
        differences.unwrap_or_default(),
    ])
}

pub fn bin(app: &App) -> Page {
    let rows: Vec<Widget> = listed(app).iter().map(|key| entry(app, key)).collect();
    let last = match rows.is_empty() {
        true => hint("The bin is empty. To free room, delete something and then empty the bin."),
        false => button("Empty the bin", Bin::Empty.action()).look(Look::Danger),
    };
    Page::new("Bin", vec![stack(rows).and(last)]).back("the library", "library")
}

pub fn act(app: &mut App, _who: &str, verb: Bin) -> Played {
    match verb {
        Bin::Empty => empty(app),
        Bin::Restore { key } => restore(app, &key),
    }
}

fn empty(app: &mut App) -> Played {
    let things = kit::count(listed(app).len() as i64, "thing");
    if !app.confirm(&format!("Throw away {things} for good?"), "Throw away")? {
        return Ok(());
    }
    let mut batch = Batch { purge: app.store.keys(bin::BIN), ..Batch::default() };
    batch.purge.extend(portraits::orphaned(app));
    for key in batch.purge.clone() {
        let own = bin::split(&key).1;
        if let (Some((_, id)), None) = (own.split_once(':'), app.store.text(own)) {
            // Drafts change outside Undo, so they are no part of its step.
            let drafts = app.drafts_about(id).into_iter().map(|key| (key, None));
            app.store.commit(drafts.collect());
        }
    }
    // A campaign keeps a place for a binned member only while they may come back.
    for record in app.store.records("campaign:") {
        let mut pruned = Record::clone(&record);
        if let Body::Campaign(campaign) = &mut pruned.body {
            campaign.members.retain(|id| app.store.read(&Shelf::Sheet.key(id)).is_some());
        }
        batch.put.extend((pruned != *record).then_some(pruned));
    }
    app.save_batch("emptying the bin", batch);
    app.tell(Tone::Plain, "The bin is empty.");
    Ok(())
}

fn restore(app: &mut App, key: &str) -> Played {
    let Some(record) = app.store.record(key) else {
        return refuse("That is no longer in the bin.");
    };
    let mut purge = app.store.keys(bin::BIN);
    purge.retain(|other| other == key || binned_with(app, other).as_deref() == Some(key));
    let records = purge.iter().filter_map(|key| app.store.record(key));
    let records = records.map(|record| Record::clone(&record)).collect();
    let name = name_of(&record.body);
    let is_photo = record.body.shelf() == Shelf::Photo;
    if is_photo && app.store.record(&record.body.key()).is_some() {
        return refuse("That sheet has a photo now. Remove it first.");
    }
    let told = match app.store.record(&record.body.key()) {
        None => format!("{name} is back."),
        Some(mine) if mine.body == record.body => {
            format!("{name} was here already, just the same.")
        }
        Some(_) => format!("{name} is back as “{name} (copy)”, beside the copy that is here."),
    };
    let revised = beside_mine(app, records);
    app.save_batch(&format!("restoring {name}"), Batch { revised, purge, ..Batch::default() });
    app.tell(Tone::Plain, &told);
    Ok(())
}
