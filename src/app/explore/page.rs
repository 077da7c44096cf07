//! The Explore tab from top to bottom, and the map that the players may see.

use super::checks::{as_time_passes, at_hand, passing};
use super::place::{live, place};
use super::{ROUTE, whereabouts};
use crate::app::adventures::{Sight, chart, field_of};
use crate::app::opened::Opened;
use crate::app::stage::Stage;
use crate::app::verbs::Exploring;
use crate::app::{App, Page};
use crate::content::capitalised;
use crate::games::adventures::SHIPPED;
use crate::mechanics::explore::{Explore, Procedure, bearers, haul, is_light, lights};
use crate::mechanics::{inventory, torch};
use crate::rules::widget::{
    Chart, Piece, button, field, hint, nothing, primary, quiet, row, section, stack, styled, toned,
    warning, wrap,
};
use crate::rules::{Action, Expedition, Given, Input, Span, Tone, Verb, Widget, kit};
use crate::save::Shelf;

/// Lights offered, since a party may carry dozens.
const MOST_LIGHTS: usize = 4;

fn seen(opened: &Opened, expedition: &Expedition) -> Vec<bool> {
    let mut seen = vec![false; opened.adventure.places.len()];
    let keys = expedition.visit().into_iter().flat_map(|visit| &visit.seen);
    keys.filter_map(|key| opened.adventure.place(key)).for_each(|place| seen[place] = true);
    seen
}

/// What the tab is made of, which a wide screen sets beside the fight.
pub struct Parts {
    pub map: Widget,
    /// Where the party is, or else the choice of an adventure.
    pub place: Widget,
    pub clock: Widget,
    pub light: Widget,
    pub treasure: Widget,
    pub about: Widget,
    pub checks: Widget,
    pub tables: Widget,
}

pub fn explore(app: &App, stage: &Stage) -> Page {
    let Parts { map, place, clock, light, treasure, about, checks, tables } = parts(app, stage);
    let body = vec![map, place, light, treasure, about, checks, tables];
    Page { dock: vec![clock], ..Page::new("", body) }
}

pub fn parts(app: &App, stage: &Stage) -> Parts {
    let [map, place, about] = match whereabouts(app, &stage.scene.expedition) {
        Some((opened, here)) => running(app, stage, &opened, here),
        None => [nothing(), choosing(app, stage), nothing()],
    };
    Parts {
        map,
        place,
        clock: clock(app, stage),
        light: light(stage),
        treasure: treasure(stage),
        about,
        checks: as_time_passes(app, stage),
        tables: at_hand(app, stage),
    }
}

fn clock(app: &App, stage: &Stage) -> Widget {
    let pass = |label, span: Span| {
        button(label, passing(app, stage, span)).spoken(&format!("A {} passes", span.word()))
    };
    let burning =
        stage.scene.timers.iter().filter(|timer| is_light(timer)).map(|timer| timer.left).max();
    let burning = burning.map(|left| format!("Light for {}", kit::count(left.into(), "turn")));
    let time = stack(vec![
        toned(Tone::Strong, &stage.scene.expedition.time()),
        toned(Tone::Muted, &burning.unwrap_or_default()),
    ]);
    styled("clock", vec![time, pass("+ Turn", Span::Turn), pass("+ Day", Span::Day)])
}

fn running(app: &App, stage: &Stage, opened: &Opened, here: Option<usize>) -> [Widget; 3] {
    let (adventure, seen) = (&opened.adventure, seen(opened, &stage.scene.expedition));
    let sight = Sight { here, seen, is_players: false, takes_taps: true };
    let is_reading = here.is_none() || app.draft("opening") == "on";
    let mut about = vec![wrap(vec![
        button("Players' map", Action::go("map")),
        kit::toggle(stage.view(app), "Opening and appendices", "opening", "on")
            .when(here.is_some()),
        quiet("Read, edit or print", Action::go(&format!("adventures/{}", opened.id))),
        quiet("Put it away", Exploring::Run { adventure: String::new() }.action()),
    ])];
    for span in
        [&adventure.opening].into_iter().chain(&adventure.rest).take(50).filter(|_| is_reading)
    {
        about.extend(live(app, stage, adventure, span, ""));
    }
    let first = field_of(adventure, "Start").next().and_then(|key| adventure.place(key));
    let start = match (here, adventure.places.get(first.unwrap_or(0))) {
        (Some(here), _) => place(app, stage, adventure, here, &sight.seen),
        (None, Some(first)) => stack(vec![
            primary(
                format!("Start at {} {}", first.key, first.name).trim(),
                Exploring::Go { key: first.key.clone() }.action(),
            ),
            hint("Or tap any place on the map."),
        ]),
        (None, None) => {
            warning("This adventure has no places. Give each a numbered heading: “## 1. Gate”.")
        }
    };
    [chart(adventure, opened.map(), &sight), start, section(&adventure.title, "", about)]
}

fn choosing(app: &App, stage: &Stage) -> Widget {
    let run = |title: &str, about: &str, id: &str| {
        row(title, about).tap(Exploring::Run { adventure: id.into() }.action())
    };
    let own = app.store.records(&Shelf::Adventure.key(""));
    let own = own.iter().take(20).map(|one| run(one.body.name(), "Yours", one.body.id()));
    let shipped = SHIPPED.iter().filter(|one| one.game == stage.campaign.game);
    let shipped = shipped.map(|one| run(one.title(), "Ready to play tonight", one.id));
    let has_foes = stage.rules().book.section("Foes").is_some();
    let gone =
        warning("The adventure that was being run is no longer on this phone, or cannot be read.");
    section(
        "Run an adventure",
        "",
        vec![
            gone.when(!stage.scene.expedition.adventure.is_empty()),
            stack(shipped.chain(own).collect()),
            wrap(vec![
                button("Roll a dungeon", Exploring::RollDungeon.action()).when(has_foes),
                button("Add your own", Action::go("adventures")),
            ]),
        ],
    )
}

fn light(stage: &Stage) -> Widget {
    let others = stage.scene.timers.iter().enumerate().filter(|(_, timer)| !is_light(timer));
    let mut body = vec![torch::burning(&stage.scene, None)];
    body.extend(others.map(|(place, timer)| kit::timer(place, timer)));
    let is_lit = stage.scene.timers.iter().any(is_light);
    let procedure = Procedure::of(stage.rules());
    let held = bearers(&stage.scene).flat_map(|sheet| {
        lights(sheet, &procedure, stage.rules()).into_iter().map(move |light| (sheet, light))
    });
    let lights = held.take(MOST_LIGHTS).map(|(sheet, (item, place))| {
        let left = inventory::left(&sheet.items[place], stage.rules());
        let whose = left.map_or(sheet.name.clone(), |left| format!("{}, {left} left", sheet.name));
        let spoken = format!("Light {item}: {}", sheet.name);
        button(&capitalised(&item), Explore::Light { item }.by(sheet)).note(&whose).spoken(&spoken)
    });
    let mut buttons: Vec<Widget> = lights.collect();
    body.push(hint("Nobody carries anything to burn.").when(buttons.is_empty() && !is_lit));
    buttons.push(quiet("Put them out", Explore::PutOut.action()).when(is_lit));
    body.push(wrap(buttons));
    section("Light and timers", "", body)
}

fn treasure(stage: &Stage) -> Widget {
    let split = haul(&stage.scene, stage.rules())
        .map(|(label, what)| primary(label, Explore::Split.action()).note(&what));
    let stash = stage.scene.group().map(|group| quiet("Open the stash", Action::open(group)));
    let typed = Exploring::Stash { treasure: Given::LATER }.action();
    section(
        "Treasure",
        "",
        vec![
            split.unwrap_or_default(),
            field("Treasure found", "", Input::Submit("Stash"), typed)
                .note("200 gp; Ring worth 50 gp"),
            stash.unwrap_or_default(),
        ],
    )
}

/// The map as the players may see it, if they have seen any of it.
pub fn players_chart(app: &App, expedition: &Expedition) -> Option<Chart> {
    let (opened, here) = whereabouts(app, expedition)?;
    let seen = seen(&opened, expedition);
    let sight =
        Sight { here: here.filter(|&here| seen[here]), seen, is_players: true, takes_taps: false };
    match chart(&opened.adventure, opened.map(), &sight).piece() {
        // The adventure's title may give something away.
        Piece::Map(chart) => {
            Some(Chart { label: "The map so far".to_owned(), ..Chart::clone(chart) })
        }
        _ => None,
    }
}

/// To turn round and show the table. It has no tabs, which would lead to what is hidden.
pub fn players_map(app: &App) -> Option<Page> {
    let campaign = app.current_campaign()?;
    let map = players_chart(app, &campaign.expedition)
        .map(|chart| Widget::new(Piece::Map(Box::new(chart))));
    let map = map.unwrap_or_default();
    let body = if map.is_nothing() {
        hint("The party has seen nothing yet.")
    } else {
        styled("whole", vec![map])
    };
    let page = Page { wide: true, ..Page::new("The map so far", vec![body]) };
    Some(
        page.subtitle(&campaign.expedition.time())
            .of(app.game(&campaign.game).card())
            .back("Explore", ROUTE),
    )
}
