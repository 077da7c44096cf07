//! Opening a link or a file: what it holds, what it would change, and the ways to take it.

use super::backup;
use super::changes::changes;
use super::compare::{FLIPPED, Incoming, SPARED, Standing, compare};
use super::overlaps::overlaps;
use super::preview::{game_for, preview};
use super::take::{NO_ROOM, parcel};
use super::{game_of, name_of, noun, tally};
use crate::app::drafts::flip;
use crate::app::verbs::{Choice, Share, Taken};
use crate::app::{App, Page, Place};
use crate::rules::pictures::portrait;
use crate::rules::widget::{
    button, field, file, fold, hint, primary, section, stack, styled, switch, text, toned, warning,
    wrap,
};
use crate::rules::{Action, Game, Given, Input, Tone, Verb, Widget, Word, kit};
use crate::save::merge::Apart;
use crate::save::{Body, Shelf};

pub fn paste(or_a_sheet: Widget) -> Page {
    let link = field(
        "Paste a link",
        "",
        Input::Submit("Open"),
        Share::Paste { message: Given::LATER }.action(),
    );
    let body = vec![
        primary("Scan a code", Action::go("scan")),
        stack(vec![
            link,
            hint("Or paste a backup's text. You see what it holds before anything is saved."),
        ]),
        or_a_sheet,
        section("Or a file", "", vec![choose_file("Open a file")]),
    ];
    Page::new("Open a link", body).back("Characters", "")
}

pub fn choose_file(label: &str) -> Widget {
    file(label, Share::Open { file: Given::LATER, text: Given::LATER }.action())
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
    let (incoming, doubles) = compare(app, &parcel);
    let faults = parcel.faults.first().map(|first| {
        let count = kit::count(parcel.faults.len() as i64, "record");
        format!("{count} in this file cannot be read and will be left out. {first}")
    });
    let extras = backup::extras(app, &parcel);
    if incoming.is_empty() && parcel.bin.is_empty() {
        return refusal(faults.as_deref().unwrap_or("There is nothing in it."));
    }
    let campaign = incoming.first().map_or("", |first| first.sent.body.id());
    let relay = parcel.relay.as_ref().filter(|relay| app.would_connect(campaign, relay));
    let live = relay.map(|relay| {
        format!("This table is live: joining connects to the relay at {}.", relay.host())
    });
    let has_extras = !extras.told.is_empty() || relay.is_some();
    let mut told = vec![
        summary(&incoming, parcel.is_backup, has_extras),
        toned(Tone::Strong, &live.unwrap_or_default()),
        text(&extras.told),
    ];
    told.extend(faults.iter().chain(&overlaps(&incoming, &doubles)).map(|line| warning(line)));
    let mut body = vec![stack(told), others(app, &incoming)];
    body.extend(incoming.iter().filter_map(|one| difference(app, one, &incoming)));
    let first = incoming.first().filter(|_| !parcel.is_backup);
    let game = game_for(app, &parcel, first.map_or("", |first| game_of(&first.sent.body)));
    let mut offers = offers(app, &incoming, first, &*game, has_extras);
    offers.retain(|offer| !offer.is_nothing());
    let dock = vec![styled("offers", offers)];
    let Some(first) = first else {
        return Page {
            dock,
            ..Page::new("Restore a backup", body).at(Place::Library).back("Backup", "backup")
        };
    };
    let subject =
        if first.differs() || first.is_new() { &first.taken.body } else { &first.sent.body };
    let preview = preview(app, subject, &game);
    if incoming.iter().any(|one| one.differs() || one.merges()) {
        body.push(fold("See this copy whole", preview));
    } else {
        body.extend(preview);
    }
    let owner = match subject {
        Body::Sheet(sheet) => sheet.player.as_str(),
        Body::Campaign(campaign) => campaign.referee.as_str(),
        _ => "",
    };
    let whose = match if parcel.from.is_empty() { owner } else { &parcel.from } {
        "" if subject.shelf() == Shelf::Campaign => "From the referee".to_owned(),
        "" => format!("A shared {}", noun(subject)),
        name => format!("{name}'s copy"),
    };
    let page = Page::new(name_of(subject), body).subtitle(&whose);
    let page = if game_of(subject).is_empty() { page } else { page.of(game.card()) };
    let portrait =
        if let Body::Sheet(sheet) = subject { portrait(sheet) } else { Widget::default() };
    Page { dock, portrait, ..page.back("Characters", "") }
}

fn summary(incoming: &[Incoming], is_backup: bool, has_extras: bool) -> Widget {
    let pile = |test: fn(&Incoming) -> bool| -> Vec<&Body> {
        incoming.iter().filter(|one| test(one)).map(|one| &one.sent.body).collect()
    };
    let (new, merging, differing) =
        (pile(Incoming::is_new), pile(Incoming::merges), pile(Incoming::differs));
    let is_offered = |one: &Incoming| matches!(one.standing, Standing::Offered { .. });
    match (incoming, new.len(), merging.len(), differing.len()) {
        (_, 0, 0, 0) if !has_extras && !incoming.iter().any(is_offered) => {
            toned(Tone::Good, "This phone already has all of this.")
        }
        (_, _, 0, 0) if !is_backup => toned(Tone::Muted, "A preview: nothing is saved yet."),
        (_, 0, _, 0) if !is_backup => text("Merging brings this in, and keeps your own changes."),
        ([_], _, _, 1) => toned(Tone::Strong, "This phone has a different copy."),
        _ => {
            let piles = [
                ("New", new),
                ("To merge", merging),
                ("Different from yours", differing),
                ("Already here", pile(|one| one.standing == Standing::Same)),
            ];
            let piles = piles.iter().filter(|(_, pile)| !pile.is_empty());
            stack(piles.map(|(label, pile)| text(&format!("{label}: {}.", tally(pile)))).collect())
        }
    }
}

/// A switch for each sheet that may be someone else's.
fn others(app: &App, incoming: &[Incoming]) -> Widget {
    let mut switches = Vec::new();
    for one in incoming {
        let (Standing::Offered { wanted }, Some(sheet)) = (one.standing, one.sent.sheet()) else {
            continue;
        };
        let (_, flipped) = flip(app.draft(FLIPPED), &one.sent.body.key());
        let label = format!("Take {}", name_of(&one.sent.body));
        let whose =
            if sheet.player.is_empty() { String::new() } else { format!("{}'s", sheet.player) };
        switches.push(switch(&label, wanted, Action::draft(FLIPPED).with(flipped)).note(&whose));
    }
    let any = !switches.is_empty();
    switches.push(hint("Take your own, and anyone you may hand things to."));
    section("Not on this phone yet", "", switches).when(any)
}

fn difference(app: &App, one: &Incoming, all: &[Incoming]) -> Option<Widget> {
    let (mine, taken) = (&one.mine.as_ref()?.body, &one.taken.body);
    let (title, body) = match one.standing {
        Standing::Merges if mine != taken => {
            ("What it brings", vec![changes(app, mine, taken, ["Now", "Merged"])])
        }
        Standing::Differs(apart) => {
            let (spared, flipped) = flip(app.draft(SPARED), &mine.key());
            let label = format!("Leave {} as it is", name_of(mine));
            let spare = switch(&label, spared, Action::draft(SPARED).with(flipped));
            let why = match apart {
                Apart::Unrelated => toned(
                    Tone::Muted,
                    "These copies share no history, so they cannot be merged: choose by what differs.",
                ),
                Apart::Contradictory => warning(
                    "It will not be merged: its history is forged, or one phone's storage was cloned or wound back.",
                ),
            };
            let several = all.iter().filter(|one| one.differs()).count() > 1;
            (
                "What changed",
                vec![why, changes(app, mine, taken, ["Yours", "This copy"]), spare.when(several)],
            )
        }
        _ => return None,
    };
    Some(section(if all.len() > 1 { name_of(mine) } else { title }, "", body))
}

fn offers(
    app: &App,
    incoming: &[Incoming],
    first: Option<&Incoming>,
    game: &dyn Game,
    extras: bool,
) -> Vec<Widget> {
    let take_and = |choice, then| Share::Take { choice, then }.action();
    let take = |choice| take_and(choice, None);
    let any = |test: fn(&Incoming) -> bool| incoming.iter().any(test);
    let (any_new, merges) = (extras || any(Incoming::is_new), any(Incoming::merges));
    // An older copy brings nothing to merge, and may be just what its owner wants back.
    let is_copy = |first: &Incoming| first.sent.campaign().is_none() && first.mine.is_some();
    let copy = button("Keep both", Share::TakeCopy.action()).when(first.is_some_and(is_copy));
    let mut offers = match first.map(|first| &first.sent.body) {
        _ if any(Incoming::differs) => {
            let rest = match (merges, any_new) {
                (true, _) => "Merge only the rest",
                (_, true) => "Add only the new",
                _ => "Keep mine",
            };
            vec![
                primary("Update mine", take(Choice::Update)),
                button("Keep both", take(Choice::KeepBoth)),
                button(rest, take(Choice::KeepMine)),
            ]
        }
        _ if merges => vec![primary("Merge", take(Choice::KeepMine)), copy],
        Some(Body::Campaign(_))
            if any(|one| one.standing == Standing::Offered { wanted: true }) =>
        {
            let is_new = first.is_some_and(Incoming::is_new);
            vec![primary(if is_new { "Join" } else { "Take them" }, take(Choice::KeepMine))]
        }
        // All that is new is the live table, and they have a character already.
        Some(Body::Campaign(campaign))
            if extras && !any(Incoming::is_new) && app.is_campaign(&campaign.id) =>
        {
            vec![primary("Connect", take(Choice::KeepMine))]
        }
        Some(Body::Campaign(_)) => {
            let join = if any_new { "Join and roll" } else { "Roll a character" };
            let roll = primary(join, take_and(Choice::KeepMine, Some(Taken::RollCharacter)));
            vec![
                roll.when(!game.card().hero.is_empty()),
                button(if any_new { "Just join" } else { "Open it" }, take(Choice::KeepMine)),
            ]
        }
        Some(body) if any_new => {
            vec![primary(&format!("Keep this {}", noun(body)), take(Choice::KeepMine))]
        }
        Some(_) => vec![primary("Open it", take(Choice::KeepMine)), copy],
        None => vec![primary("Restore", take(Choice::KeepMine)).when(any_new)],
    };
    if let Ok(choice) = Choice::read(Some(app.draft(NO_ROOM))) {
        offers.push(button("Open it without saving", take_and(choice, Some(Taken::EvenUnsaved))));
    }
    offers
}
