//! How a record that arrives stands to this phone's, and what taking it would store.

use super::send::with_public_parts;
use crate::app::stage::LOOSE;
use crate::app::verbs::Choice;
use crate::app::{App, hacks};
use crate::rules::{Kind, Sheet};
use crate::save::{Body, Campaign, Log, Parcel, Record, Shelf};
use std::rc::Rc;

pub struct Incoming {
    /// Theirs, with whatever of mine it must not erase.
    pub record: Record,
    pub mine: Option<Rc<Record>>,
}

impl Incoming {
    /// Whether it adds something and replaces nothing. A log only ever gains lines.
    pub fn is_new(&self) -> bool {
        let grows =
            |mine: &Rc<Record>| matches!(mine.body, Body::Log(_)) && mine.body != self.record.body;
        self.mine.as_ref().is_none_or(grows)
    }

    /// My copy, if taking theirs would change it.
    pub fn rival(&self) -> Option<&Record> {
        self.mine.as_deref().filter(|mine| mine.body != self.record.body && !self.is_new())
    }
}

pub fn compare(app: &App, parcel: &Parcel) -> Vec<Incoming> {
    let records =
        parcel.records.iter().filter(|record| parcel.is_backup || is_shareable(&record.body));
    records.map(|record| incoming(app, parcel, record.clone())).collect()
}

fn is_shareable(body: &Body) -> bool {
    !matches!(body, Body::Log(_)) && body.id() != LOOSE
}

fn incoming(app: &App, parcel: &Parcel, mut record: Record) -> Incoming {
    let mine = app.store.record(&record.body.key());
    // A wrong clock must not keep a record at the top of every list for ever.
    record.changed = record.changed.min(app.device.now).max(0);
    let is_older = mine.as_ref().is_some_and(|mine| record.changed < mine.changed);
    match (&mut record.body, mine.as_ref().map(|mine| &mine.body)) {
        (Body::Sheet(theirs), Some(Body::Sheet(mine))) if !parcel.is_backup => {
            keep_my_parts(app, theirs, mine)
        }
        (Body::Sheet(theirs), None)
            if theirs.kind == Kind::Character && theirs.player.is_empty() =>
        {
            theirs.player.clone_from(&parcel.from);
        }
        (Body::Campaign(theirs), Some(Body::Campaign(mine))) if parcel.is_backup => {
            // Saving enrols any member who is new to this phone.
            theirs.members.clone_from(&mine.members);
        }
        (Body::Campaign(theirs), Some(Body::Campaign(mine))) => {
            *theirs = with_public_parts(mine.clone(), theirs)
        }
        (Body::Campaign(theirs), None) if !parcel.is_backup => {
            *theirs = with_public_parts(Campaign::default(), theirs)
        }
        (Body::Log(theirs), Some(Body::Log(mine))) => join_logs(theirs, mine, is_older),
        _ => {}
    }
    Incoming { record, mine }
}

/// A link may lack the secrets, the notes, the player's name, and a campaign that only this phone knows.
fn keep_my_parts(app: &App, theirs: &mut Sheet, mine: &Sheet) {
    for (place, fact) in mine.facts.iter().enumerate().filter(|(_, fact)| fact.secret) {
        if !theirs.facts.iter().any(|sent| sent.label == fact.label) {
            theirs.facts.insert(place.min(theirs.facts.len()), fact.clone());
        }
    }
    if theirs.notes.is_empty() {
        theirs.notes.clone_from(&mine.notes);
    }
    if theirs.player.is_empty() {
        theirs.player.clone_from(&mine.player);
    }
    if app.campaign(&theirs.campaign).is_none() && app.campaign(&mine.campaign).is_some() {
        theirs.campaign.clone_from(&mine.campaign);
    }
}

fn join_logs(theirs: &mut Log, mine: &Log, is_older: bool) {
    let mut lines = std::mem::take(&mut theirs.lines);
    if lines.starts_with(&mine.lines) {
        theirs.lines = lines;
        return;
    }
    lines.retain(|line| !mine.lines.contains(line));
    let parts = if is_older { [&lines[..], &mine.lines] } else { [&mine.lines[..], &lines] };
    theirs.lines = parts.concat();
}

/// The records to store: all that is new, and the rest as chosen unless its key is spared.
pub fn resolve(
    app: &mut App,
    incoming: Vec<Incoming>,
    choice: Choice,
    spared: &str,
) -> Vec<Record> {
    let mut records = Vec::new();
    // A copy of a sheet goes with the copy of its campaign: each old id, and the new one.
    let mut copied_campaigns: Vec<(String, String)> = Vec::new();
    let mut copies = Vec::new();
    for one in incoming {
        let key = one.record.body.key();
        let chosen = one.rival().is_some() && !spared.split(' ').any(|other| other == key);
        if one.is_new() || (chosen && choice == Choice::Update) {
            records.push(one.record);
        } else if chosen && choice == Choice::KeepBoth && one.record.body.id() != LOOSE {
            let (mut copy, fresh) = (one.record, app.fresh_id());
            if let Some(campaign) = copy.campaign() {
                copied_campaigns.push((campaign.id.clone(), fresh.clone()));
            }
            rename(&mut copy.body, fresh);
            copies.push(copy);
        }
    }
    for mut copy in copies {
        if let Body::Sheet(sheet) = &mut copy.body
            && let Some((_, fresh)) =
                copied_campaigns.iter().find(|(old, _)| *old == sheet.campaign)
        {
            sheet.campaign.clone_from(fresh);
        }
        records.push(copy);
    }
    records
}

/// The records to store so that these are on the phone, and nothing is replaced.
pub fn beside_mine(app: &mut App, records: Vec<Record>) -> Vec<Record> {
    let incoming = compare(app, &Parcel { records, is_backup: true, ..Parcel::default() });
    resolve(app, incoming, Choice::KeepBoth, "")
}

fn rename(body: &mut Body, fresh: String) {
    let (id, name) = match body {
        Body::Sheet(sheet) => (&mut sheet.id, &mut sheet.name),
        Body::Campaign(campaign) => (&mut campaign.id, &mut campaign.name),
        Body::Writing(writing) => (&mut writing.id, &mut writing.name),
        Body::Log(_) => return,
    };
    *id = fresh;
    name.push_str(" (copy)");
    if let Body::Writing(writing) = body
        && writing.shelf == Shelf::Hack
    {
        hacks::restamp(writing);
    }
}
