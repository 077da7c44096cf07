//! How a record that arrives stands to this phone's, and what taking it would store.

use crate::app::drafts::flip;
use crate::app::stage::LOOSE;
use crate::app::verbs::Choice;
use crate::app::{App, hacks};
use crate::rules::{Kind, Sheet};
use crate::save::merge::{self, Apart, Double, Part, Revision};
use crate::save::{Body, Campaign, Parcel, Record, Shelf, Writing};
use std::rc::Rc;

/// Drafts that list keys: copies to leave as they are, and others' sheets whose switch is flipped.
pub const SPARED: &str = "visit:spared";
pub const FLIPPED: &str = "visit:flipped";

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    New,
    /// New to this phone, and maybe someone else's.
    Offered {
        wanted: bool,
    },
    /// It brings nothing that can be seen.
    Same,
    Merges,
    /// One copy has to be chosen.
    Differs(Apart),
}

pub struct Incoming {
    pub sent: Record,
    pub mine: Option<Rc<Record>>,
    /// What taking it would store.
    pub taken: Revision,
    pub standing: Standing,
}

impl Incoming {
    /// Whether it adds something and changes nothing.
    pub fn is_new(&self) -> bool {
        matches!(self.standing, Standing::New | Standing::Offered { wanted: true })
    }

    pub fn differs(&self) -> bool {
        matches!(self.standing, Standing::Differs(_))
    }

    pub fn merges(&self) -> bool {
        self.standing == Standing::Merges
    }
}

/// Each record, then any of this phone's sheets that would lose an item to one of them.
pub fn compare(app: &App, parcel: &Parcel) -> (Vec<Incoming>, Vec<Double>) {
    let is_shareable =
        |body: &Body| !matches!(body.shelf(), Shelf::Log | Shelf::Photo) && body.id() != LOOSE;
    let records = parcel.records.iter().filter(|one| parcel.is_backup || is_shareable(&one.body));
    let mut all: Vec<Incoming> = records.map(|record| incoming(app, parcel, record)).collect();
    if !parcel.is_backup {
        offer_others(app, parcel, &mut all);
    }
    let doubles = single_out(app, &mut all);
    (all, doubles)
}

fn incoming(app: &App, parcel: &Parcel, record: &Record) -> Incoming {
    let mut sent = match &record.body {
        Body::Campaign(_) if !parcel.is_backup => Record {
            version: record.version,
            ..merge::for_sending(record, &[Part::Secrets, Part::Notes])
        },
        _ => record.clone(),
    };
    // A wrong clock must not keep a record at the top of every list for ever.
    sent.changed = sent.changed.min(app.device.now).max(0);
    let Some(mine) = app.store.record(&record.body.key()) else {
        return Incoming {
            taken: Revision::of(sent.clone()),
            sent,
            mine: None,
            standing: Standing::New,
        };
    };
    let is_log = matches!(sent.body, Body::Log(_));
    let merged = match sent.is_format_1() && !is_log {
        true => Err(Apart::Unrelated),
        false => merge::merge(&mine, &sent),
    };
    let (taken, standing) = match merged {
        Ok(merged) if merged.body == mine.body && !brings_a_clash(&mine, &merged) => {
            (Revision::of(Record { changed: mine.changed, ..merged }), Standing::Same)
        }
        Ok(merged) => {
            let standing = if is_log { Standing::New } else { Standing::Merges };
            (Revision::of(Record { changed: app.device.now, ..merged }), standing)
        }
        Err(apart) => match replacement(app, parcel, &mine, &sent) {
            taken if taken.body == mine.body => {
                (Revision::of(Record::clone(&mine)), Standing::Same)
            }
            taken => (taken, Standing::Differs(apart)),
        },
    };
    Incoming { sent, mine: Some(mine), taken, standing }
}

/// My version may be the one that shows, and theirs must still be asked about.
fn brings_a_clash(mine: &Record, merged: &Record) -> bool {
    let versions =
        |record| merge::clashes(record).iter().map(|clash| clash.versions.len()).sum::<usize>();
    mine.history != merged.history && versions(merged) != versions(mine)
}

/// Theirs in place of mine, with whatever of mine it must not erase.
fn replacement(app: &App, parcel: &Parcel, mine: &Record, sent: &Record) -> Revision {
    let mut body = sent.body.clone();
    match (&mut body, &mine.body) {
        (Body::Sheet(theirs), Body::Sheet(mine)) if !parcel.is_backup => {
            keep_my_parts(app, theirs, mine);
        }
        // Saving enrols any member who is new to this phone.
        (Body::Campaign(theirs), Body::Campaign(mine)) if parcel.is_backup => {
            theirs.members.clone_from(&mine.members);
        }
        (Body::Campaign(theirs), Body::Campaign(mine)) => {
            let Campaign { game, name, referee, options, tables, .. } = theirs.clone();
            *theirs = Campaign { game, name, referee, options, tables, ..mine.clone() };
        }
        _ => {}
    }
    // Taking their history lets the next link from that phone merge. Format 1 has none to take.
    match sent.is_format_1() && !mine.history.is_empty() {
        true => Revision::new(mine, body),
        false => Revision::new(&merge::adopt(mine, sent), body),
    }
}

/// A link may lack the secrets, the notes, the portrait, the player's name, and a campaign
/// that only this phone knows.
fn keep_my_parts(app: &App, theirs: &mut Sheet, mine: &Sheet) {
    for (place, fact) in mine.facts.iter().enumerate().filter(|(_, fact)| fact.secret) {
        if !theirs.facts.iter().any(|sent| sent.label == fact.label) {
            theirs.facts.insert(place.min(theirs.facts.len()), fact.clone());
        }
    }
    if theirs.notes.is_empty() {
        theirs.notes.clone_from(&mine.notes);
    }
    if theirs.portrait.is_empty() {
        theirs.portrait.clone_from(&mine.portrait);
    }
    if theirs.player.is_empty() {
        theirs.player.clone_from(&mine.player);
    }
    if !app.is_campaign(&theirs.campaign) && app.is_campaign(&mine.campaign) {
        theirs.campaign.clone_from(&mine.campaign);
    }
}

/// A sheet that is new here is its sender's if the link is to it. Those that come along with a
/// table or a trade are offered: a player wants their own, and a referee all.
fn offer_others(app: &App, parcel: &Parcel, all: &mut [Incoming]) {
    let name = app.store.local("name");
    let with_table = all.first().is_some_and(|first| first.sent.campaign().is_some());
    for (place, one) in all.iter_mut().enumerate().filter(|(_, one)| one.mine.is_none()) {
        let key = one.sent.body.key();
        let Body::Sheet(sheet) = &mut one.taken.body else { continue };
        let is_character = sheet.kind == Kind::Character;
        if place > 0 && (is_character || !with_table) {
            let is_mine =
                !name.trim().is_empty() && sheet.player.trim().eq_ignore_ascii_case(name.trim());
            let runs_it = app.is_campaign(&sheet.campaign) && !app.has_joined(&sheet.campaign);
            let wanted = (is_mine || runs_it) != flip(app.draft(FLIPPED), &key).0;
            one.standing = Standing::Offered { wanted };
        } else if is_character && sheet.player.is_empty() {
            sheet.player.clone_from(&parcel.from);
        }
    }
}

/// Leaves every item that has changed hands on one sheet.
fn single_out(app: &App, all: &mut Vec<Incoming>) -> Vec<Double> {
    let counts = |one: &&Incoming| one.is_new() || one.merges() || one.standing == Standing::Same;
    let arriving: Vec<&Record> = all.iter().filter(counts).map(|one| &one.taken.base).collect();
    let mut stored = app.store.records("sheet:");
    stored.retain(|held| all.iter().all(|one| one.sent.body.id() != held.body.id()));
    let sheets: Vec<&Record> =
        arriving.into_iter().chain(stored.iter().map(|held| &**held)).collect();
    let (revisions, doubles) = merge::single_out(&sheets);
    for mut taken in revisions {
        let key = taken.body.key();
        let Some(one) = all.iter_mut().find(|one| one.sent.body.key() == key) else {
            let (sent, mine) = (taken.base.clone(), app.store.record(&key));
            all.push(Incoming { sent, mine, taken, standing: Standing::Merges });
            continue;
        };
        if let (Body::Sheet(sheet), Body::Sheet(named)) = (&mut taken.body, &one.taken.body) {
            sheet.player.clone_from(&named.player);
        }
        if let Some(mine) = &one.mine {
            let is_same = mine.body == taken.body && !brings_a_clash(mine, &taken.base);
            one.standing = if is_same { Standing::Same } else { Standing::Merges };
        }
        one.taken = taken;
    }
    doubles
}

/// What to store: all that is new or merges, and the rest as chosen unless it is spared.
pub fn resolve(app: &mut App, incoming: Vec<Incoming>, choice: Choice) -> Vec<Revision> {
    let mut revisions = Vec::new();
    // A copy of a sheet goes with the copy of its campaign: each old id, and the new one.
    let mut copied_campaigns: Vec<(String, String)> = Vec::new();
    let mut copies = Vec::new();
    let is_photo = |one: &&Incoming| one.sent.body.shelf() == Shelf::Photo;
    let photos: Vec<Body> =
        incoming.iter().filter(is_photo).map(|one| one.sent.body.clone()).collect();
    for one in incoming {
        let chosen = one.differs() && !flip(app.draft(SPARED), &one.sent.body.key()).0;
        let learns = one.standing == Standing::Same
            && one.mine.as_ref().is_some_and(|mine| mine.history != one.taken.base.history);
        if one.is_new() || one.merges() || learns || (chosen && choice == Choice::Update) {
            revisions.push(one.taken);
        } else if chosen && choice == Choice::KeepBoth && one.sent.body.id() != LOOSE {
            let copy = copy_of(app, one.taken.body);
            let photo = photo_for(app, &copy, one.sent.body.id(), &photos);
            if let Some(campaign) = one.sent.campaign() {
                copied_campaigns.push((campaign.id.clone(), copy.id().to_owned()));
            }
            copies.extend([copy].into_iter().chain(photo));
        }
    }
    for mut copy in copies {
        if let Body::Sheet(sheet) = &mut copy
            && let Some((_, fresh)) =
                copied_campaigns.iter().find(|(old, _)| *old == sheet.campaign)
        {
            sheet.campaign.clone_from(fresh);
        }
        revisions.push(Revision::of(app.stamp(copy)));
    }
    revisions
}

/// A photo is kept under its sheet's id, so a sheet's copy needs one of its own.
pub fn photo_for(app: &App, copy: &Body, original: &str, sent: &[Body]) -> Option<Body> {
    let Body::Sheet(sheet) = copy else { return None };
    let photo = match sent.iter().find(|photo| photo.id() == original) {
        Some(Body::Writing(photo)) => photo.clone(),
        _ => app.writing(Shelf::Photo, original)?,
    };
    Some(Body::Writing(Writing { id: sheet.id.clone(), ..photo }))
}

/// What to store so that these are on the phone, and nothing is replaced or merged.
pub fn beside_mine(app: &mut App, records: Vec<Record>) -> Vec<Revision> {
    let records = records.into_iter().map(Record::without_pen).collect();
    let (mut incoming, _) = compare(app, &Parcel { records, is_backup: true, ..Parcel::default() });
    for one in &mut incoming {
        let is_log = matches!(one.sent.body, Body::Log(_));
        if !is_log && one.mine.as_ref().is_some_and(|mine| mine.body != one.sent.body) {
            (one.standing, one.taken.body) =
                (Standing::Differs(Apart::Unrelated), one.sent.body.clone());
        }
    }
    resolve(app, incoming, Choice::KeepBoth)
}

/// Under an id and a name of its own.
pub fn copy_of(app: &mut App, mut body: Body) -> Body {
    let (id, name) = match &mut body {
        Body::Sheet(sheet) => (&mut sheet.id, &mut sheet.name),
        Body::Campaign(campaign) => (&mut campaign.id, &mut campaign.name),
        Body::Writing(writing) => (&mut writing.id, &mut writing.name),
        Body::Log(_) => return body,
    };
    *id = app.fresh_id();
    name.push_str(" (copy)");
    if let Body::Writing(writing) = &mut body
        && writing.shelf == Shelf::Hack
    {
        hacks::restamp(writing);
    }
    body
}
