//! Deleted things, which wait here until the bin is emptied.

use crate::app::records::Batch;
use crate::app::{App, Page, Place};
use crate::rules::referee::capitalised;
use crate::rules::widget::{button, hint, row, stack};
use crate::rules::{Action, Look, Played, Tone, Widget, refuse};
use crate::save::{Body, Record, Shelf};

/// The campaign that a record went into the bin with, if it is there too.
fn binned_with(app: &App, record: &Record) -> Option<String> {
    let campaign = match &record.body {
        Body::Log(log) => &log.id,
        Body::Sheet(sheet) if sheet.kind != crate::rules::Kind::Character => &sheet.campaign,
        _ => return None,
    };
    let key = format!("campaign:{campaign}");
    app.store.record(&format!("bin:{key}")).map(|_| key)
}

pub fn bin(app: &App) -> Page {
    let records = app.store.records("bin:");
    let rows = records.iter().filter(|record| binned_with(app, record).is_none()).map(|record| {
        let name = record.body.name();
        let restore = button("Restore", Action::new("bin.restore").with(record.body.key()));
        row(name, &capitalised(record.body.shelf().word()))
            .and(restore.spoken(&format!("Restore {name}")))
    });
    let rows: Vec<Widget> = rows.collect();
    let last = match rows.is_empty() {
        true => hint("The bin is empty."),
        false => button("Empty the bin", Action::new("bin.empty")).look(Look::Danger),
    };
    Page::new("Bin", vec![stack(rows).and(last)]).at(Place::Library).back("the library", "library")
}

pub fn act(app: &mut App, verb: &str, action: &Action) -> Played {
    if verb == "empty" {
        let mut batch = Batch { purge: app.store.keys("bin:"), ..Batch::default() };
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
        return Ok(());
    }
    let key = action.arg(0);
    if app.store.text(key).is_some() {
        return refuse(
            "Another copy of it has arrived since. Delete that one first, or leave this in the bin.",
        );
    }
    let mut batch = Batch::default();
    for record in app.store.records("bin:") {
        let own = record.body.key();
        if own == key
            || (binned_with(app, &record).as_deref() == Some(key) && app.store.text(&own).is_none())
        {
            batch.purge.push(format!("bin:{own}"));
            batch.put.push(Record::clone(&record));
        }
    }
    app.save_batch("restoring from the bin", batch);
    app.tell(Tone::Plain, "It is back where it was.");
    Ok(())
}
