//! What travels in a link, and what is withheld from it.

use crate::app::App;
use crate::app::routes::split;
use crate::app::written_tables::called_by;
use crate::rules::Kind;
use crate::save::merge::{self, Part};
use crate::save::{Body, Campaign, Parcel, Record, Shelf};

/// Drafts: what the sender has chosen to put in, or to leave out.
pub const SECRETS: &str = "visit:secrets";
pub const NOTES: &str = "visit:notes";
pub const TRADES: &str = "visit:trades";

/// Whether the page sends the whole table, and not just an invitation to it.
pub fn is_whole_table(app: &App) -> bool {
    app.route.starts_with("share/party/")
}

/// What the page's route names, and then what travels with it. Secrets are still in it.
pub fn gather(app: &App) -> Option<Vec<Record>> {
    let (shelf, id) = split(split(&app.route).1);
    let shelf = if is_whole_table(app) { Shelf::Campaign.word() } else { shelf };
    let subject = app.store.record(&[shelf, id].join(":"))?;
    let mut keys = vec![subject.body.key()];
    match &subject.body {
        Body::Campaign(campaign) => keys.extend(of_campaign(app, campaign)),
        Body::Writing(table) if table.shelf == Shelf::Table => {
            keys.extend(called_by(app, table).iter().map(|other| Shelf::Table.key(&other.id)));
        }
        Body::Sheet(_) if app.draft(TRADES) != "off" => keys.extend(traded_with(app, &subject)),
        Body::Writing(writing) if writing.shelf == Shelf::Photo => return None,
        Body::Log(_) => return None,
        Body::Sheet(_) | Body::Writing(_) => {}
    }
    let mut records: Vec<Record> = Vec::new();
    for record in keys.iter().filter_map(|key| app.store.record(key)) {
        if records.iter().all(|other| other.body.key() != record.body.key()) {
            records.push(Record::clone(&record));
        }
    }
    Some(records)
}

/// The keys of what travels with a campaign.
fn of_campaign(app: &App, campaign: &Campaign) -> Vec<String> {
    let scene = app.stage(&campaign.game, Some(campaign.clone())).scene;
    let mut sheets: Vec<_> = scene.group().into_iter().collect();
    if is_whole_table(app) {
        sheets.extend(scene.party().into_iter().chain(scene.all(Kind::Ship)));
    }
    let sheets = sheets.iter().map(|sheet| Shelf::Sheet.key(&sheet.id));
    sheets.chain(books_of(app, campaign)).collect()
}

/// The keys of a campaign's tables, with those that they call, and of its hack.
pub fn books_of(app: &App, campaign: &Campaign) -> Vec<String> {
    let mut keys = Vec::new();
    for table in campaign.tables.iter().filter_map(|id| app.writing(Shelf::Table, id)) {
        keys.push(Shelf::Table.key(&table.id));
        keys.extend(called_by(app, &table).iter().map(|other| Shelf::Table.key(&other.id)));
    }
    keys.push(Shelf::Hack.key(&campaign.game));
    keys
}

/// The keys of those it has traded with, and they with others. If only one side of a gift
/// travelled, the other phone would have it twice or not at all.
pub fn traded_with(app: &App, subject: &Record) -> Vec<String> {
    let campaign = subject.sheet().map(|sheet| &sheet.campaign);
    let (mut keys, mut ids) = (vec![subject.body.key()], subject.history.traded.clone());
    while let Some(key) = ids.pop().map(|id| Shelf::Sheet.key(&id)) {
        let Some(record) = app.store.record(&key).filter(|_| !keys.contains(&key)) else {
            continue;
        };
        if record.sheet().is_some_and(|sheet| Some(&sheet.campaign) == campaign && !sheet.is_foe())
        {
            keys.push(key);
            ids.extend(record.history.traded.iter().cloned());
        }
    }
    keys.split_off(1)
}

/// Only the first record's secrets can ever go, and never a campaign's.
pub fn parcel(app: &App, records: &[Record]) -> Parcel {
    let of_table = records.first().is_some_and(|first| first.campaign().is_some());
    let sent = |(place, record): (usize, &Record)| {
        let is_sheet = record.sheet().is_some();
        let goes = [
            (Part::Secrets, is_sheet && place == 0 && app.draft(SECRETS) == "on"),
            (Part::Notes, is_sheet && (place == 0 || of_table) && app.draft(NOTES) == "on"),
        ];
        let withheld = goes.into_iter().filter(|(_, goes)| !goes).map(|(part, _)| part);
        merge::for_sending(record, &withheld.collect::<Vec<_>>())
    };
    let relay =
        records.first().and_then(Record::campaign).and_then(|campaign| app.relay_of(&campaign.id));
    let records = records.iter().enumerate().map(sent).collect();
    Parcel { from: app.store.local("name").trim().to_owned(), records, relay, ..Parcel::default() }
}
