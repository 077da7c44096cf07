//! Opening a link or a file: the preview, and taking what it holds.

use super::backup::{self, Extras};
use super::merge::{Incoming, compare, resolve};
use super::{changes::changes, name_of, noun, preview::preview, tally};
use crate::app::drafts::flip;
use crate::app::records::Batch;
use crate::app::routes::split;
use crate::app::verbs::{Choice, Share, Taken};
use crate::app::{App, Page, Place, characters, hacks};
use crate::rules::widget::{
    button, field, file, fold, hint, primary, section, stack, styled, switch, text, toned, warning,
    wrap,
};
use crate::rules::{Action, Given, Input, Played, Tone, Verb, Widget, Word, kit, refuse};
use crate::save::{Body, Parcel, Record, Shelf, link};

/// Drafts: the keys to leave as they are, and whether storage has refused a backup.
const SPARED: &str = "visit:spared";
const NO_ROOM: &str = "visit:no-room";

pub fn paste() -> Page {
    let link = field(
        "Paste a link",
        "",
        Input::Submit("Open"),
        Share::Paste { message: Given::LATER }.action(),
    );
    let body = vec![
        stack(vec![
            link,
            hint("Or paste a backup's text. You see what it holds before anything is saved."),
        ]),
        section("Or a file", "", vec![choose_file("Open a file")]),
    ];
    Page::new("Open a link", body).back("Characters", "")
}

pub fn choose_file(label: &str) -> Widget {
    file(label, Share::Open { file: Given::LATER, text: Given::LATER }.action())
}

fn parcel(app: &App) -> Result<Parcel, String> {
    match split(&app.route) {
        ("c", payload) => link::read(payload),
        _ => app
            .sharing
            .opened
            .clone()
            .ok_or_else(|| "The file is no longer open. Choose it again.".to_owned()),
    }
}

fn refusal(why: &str) -> Page {
    let again = wrap(vec![primary("Open another", Action::go("paste"))]);
    let body = stack(vec![warning(why), text("Nothing on this phone has changed."), again]);
    Page::new("Cannot open this", vec![body]).back("Characters", "")
}

pub fn arrival(app: &App) -> Page {
    let parcel = match parcel(app) {
        Ok(parcel) => parcel,
        Err(why) => return refusal(&why),
    };
    let incoming = compare(app, &parcel);
    let faults = parcel.faults.first().map(|first| {
        let count = kit::count(parcel.faults.len() as i64, "record");
        format!("{count} in this file cannot be read and will be left out. {first}")
    });
    let extras = backup::extras(app, &parcel);
    if incoming.is_empty() && parcel.bin.is_empty() {
        return refusal(faults.as_deref().unwrap_or("There is nothing in it."));
    }
    let first = incoming.first().filter(|_| !parcel.is_backup).map(|first| &first.record);
    let subject = first.map(|first| &first.body);
    let mut body = vec![stack(vec![
        summary(&incoming, parcel.is_backup, &extras),
        warning(&faults.unwrap_or_default()),
    ])];
    body.extend(differences(app, &incoming));
    let mut offers = offers(app, &incoming, subject, !extras.told.is_empty());
    offers.retain(|offer| !offer.is_nothing());
    let dock = vec![styled("offers", offers)];
    let Some(Record { body: subject, changed, .. }) = first else {
        return Page {
            dock,
            ..Page::new("Restore a backup", body).at(Place::Library).back("Backup", "backup")
        };
    };
    let preview = preview(app, subject);
    if incoming.iter().any(|one| one.rival().is_some()) {
        body.push(fold("See this copy whole", preview));
    } else {
        body.extend(preview);
    }
    let (game, owner) = match subject {
        Body::Sheet(sheet) => (sheet.game.as_str(), sheet.player.as_str()),
        Body::Campaign(campaign) => (campaign.game.as_str(), campaign.referee.as_str()),
        _ => ("", ""),
    };
    let whose = match if parcel.from.is_empty() { owner } else { &parcel.from } {
        "" if subject.shelf() == Shelf::Campaign => "An invitation".to_owned(),
        "" => format!("A shared {}", noun(subject)),
        name => format!("{name}'s copy"),
    };
    let page = Page::new(name_of(subject), body)
        .subtitle(&format!("{whose}, changed {}", app.ago(*changed)));
    let page = if game.is_empty() { page } else { page.of(app.game(game).card()) };
    Page { dock, ..page.back("Characters", "") }
}

fn summary(incoming: &[Incoming], is_backup: bool, extras: &Extras) -> Widget {
    let (mut new, mut differing, mut same) = (Vec::new(), Vec::new(), Vec::new());
    for one in incoming {
        let pile = match one.rival() {
            Some(_) => &mut differing,
            None if one.is_new() => &mut new,
            None => &mut same,
        };
        pile.push(&one.record.body);
    }
    let records = match (incoming, new.len(), differing.len()) {
        (_, 0, 0) if extras.told.is_empty() => {
            toned(Tone::Good, "This phone already has all of this.")
        }
        (_, _, 0) if !is_backup => toned(Tone::Muted, "A preview: nothing is saved yet."),
        ([_], _, 1) => toned(Tone::Strong, "This phone has a different copy."),
        _ => {
            let piles = [("New", new), ("Different from yours", differing), ("Already here", same)];
            let piles = piles.iter().filter(|(_, pile)| !pile.is_empty());
            stack(piles.map(|(label, pile)| text(&format!("{label}: {}.", tally(pile)))).collect())
        }
    };
    stack(vec![records, text(&extras.told)])
}

fn differences(app: &App, incoming: &[Incoming]) -> Vec<Widget> {
    let rivals = incoming.iter().filter_map(|one| Some((one.rival()?, &one.record)));
    let rivals: Vec<(&Record, &Record)> = rivals.collect();
    let listed = rivals.iter().map(|(mine, theirs)| {
        let ages = match (app.ago(mine.changed), app.ago(theirs.changed)) {
            (mine, theirs) if mine == theirs => format!("Both changed {mine}."),
            (mine, theirs) => format!("Yours changed {mine}; this copy, {theirs}."),
        };
        let (spared, flipped) = flip(app.draft(SPARED), &mine.body.key());
        let spare = switch(
            &format!("Leave {} as it is", name_of(&mine.body)),
            spared,
            Action::draft(SPARED).with(flipped),
        );
        let body = vec![
            warning("Yours is the newer.").when(mine.changed > theirs.changed),
            toned(Tone::Muted, &ages),
            changes(app, &mine.body, &theirs.body),
            spare.when(rivals.len() > 1),
        ];
        section(if incoming.len() > 1 { name_of(&mine.body) } else { "What changed" }, "", body)
    });
    listed.collect()
}

fn offers(app: &App, incoming: &[Incoming], subject: Option<&Body>, extras: bool) -> Vec<Widget> {
    let take_and = |choice, then| Share::Take { choice, then }.action();
    let take = |choice| take_and(choice, None);
    let any_new = extras || incoming.iter().any(Incoming::is_new);
    let mut offers = match subject {
        _ if incoming.iter().any(|one| one.rival().is_some()) => vec![
            primary("Update mine", take(Choice::Update)),
            button("Keep both", take(Choice::KeepBoth)),
            button(if any_new { "Add only the new" } else { "Keep mine" }, take(Choice::KeepMine)),
        ],
        Some(Body::Campaign(campaign)) => {
            let game = app.game(&campaign.game);
            let hero = game.card().hero;
            let join = if any_new { "Join and roll" } else { "Roll a character" };
            let roll = primary(join, take_and(Choice::KeepMine, Some(Taken::RollCharacter)));
            vec![
                roll.when(!hero.is_empty()),
                button(if any_new { "Just join" } else { "Open it" }, take(Choice::KeepMine)),
            ]
        }
        Some(body) if any_new => {
            vec![primary(&format!("Keep this {}", noun(body)), take(Choice::KeepMine))]
        }
        Some(_) => vec![primary("Open it", take(Choice::KeepMine))],
        None => vec![primary("Restore", take(Choice::KeepMine)).when(any_new)],
    };
    if let Ok(choice) = Choice::read(Some(app.draft(NO_ROOM))) {
        offers.push(button("Open it without saving", take_and(choice, Some(Taken::EvenUnsaved))));
    }
    offers
}

pub fn take(app: &mut App, choice: Choice, then: Option<Taken>) -> Played {
    let parcel = parcel(app)?;
    let (incoming, spared) = (compare(app, &parcel), app.draft(SPARED).to_owned());
    let subject =
        incoming.first().filter(|_| !parcel.is_backup).map(|first| first.record.body.clone());
    let mut put = resolve(app, incoming, choice, &spared);
    let (followers, followed) = hacks::following(app, &put)?;
    let saved = tally(&put.iter().map(|record| &record.body).collect::<Vec<_>>());
    // After "Keep both", the copy is what there is to see.
    let shown = subject.map(|subject| {
        let stored = put.iter().find(|record| record.body.shelf() == subject.shelf());
        stored.map_or(subject, |record| record.body.clone())
    });
    // A copy that is replaced waits in the bin. A log is only ever added to.
    let replaced = put.iter().filter(|record| record.body.shelf() != Shelf::Log);
    let replaced = replaced.map(|record| record.body.key());
    let bin = replaced.filter(|key| app.store.record(key).is_some()).collect();
    let extras = backup::extras(app, &parcel);
    let what = format!("adding {}", if saved.is_empty() { "a backup" } else { &saved });
    put.extend(followers);
    let batch = Batch { put, bin, also: extras.binned, ..Batch::default() };
    if !parcel.is_backup
        || (batch.put.is_empty() && batch.also.is_empty())
        || then == Some(Taken::EvenUnsaved)
    {
        app.save_batch(&what, batch);
    } else if !app.save_if_room(&what, batch) {
        app.set_draft(NO_ROOM, choice.word());
        return refuse(
            "There is no room for this backup: the browser's storage is full or blocked. Nothing has changed. Delete something and empty the bin, then try again.",
        );
    }
    app.store.commit(extras.settings);
    app.sharing.opened = None;
    if let Some(Body::Campaign(campaign)) = &shown {
        app.store.set_local("campaign", &campaign.id);
    }
    app.replace(&shown.as_ref().map_or("characters".to_owned(), home_of));
    match shown {
        Some(Body::Campaign(campaign)) if then == Some(Taken::RollCharacter) => {
            app.act(characters::new(&campaign.game, "", &campaign.id))
        }
        _ if saved.is_empty() && parcel.is_backup => {
            app.tell(Tone::Plain, "The backup is restored.")
        }
        _ if saved.is_empty() => {}
        _ => {
            let verb = if app.store.all_saved() { "Saved" } else { "Opened" };
            app.tell(Tone::Plain, format!("{verb} {saved}. {followed}").trim_end());
        }
    }
    Ok(())
}

/// The route where a record is found.
pub fn home_of(body: &Body) -> String {
    match body.shelf() {
        Shelf::Sheet => format!("sheet/{}", body.id()),
        Shelf::Campaign => "table/party".to_owned(),
        Shelf::Table => format!("tables/{}", body.id()),
        Shelf::Hack => "hacks".to_owned(),
        _ => "library".to_owned(),
    }
}
