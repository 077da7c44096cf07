//! The controls for a live table, and the mark that says how it stands.

use super::ADDRESS;
use super::link::{Signal, advice};
use super::table::Table;
use crate::app::App;
use crate::app::stage::Stage;
use crate::app::verbs::Live;
use crate::rules::widget::{
    button, field, fold, hint, nothing, primary, quiet, row, section, stack, styled, switch, text,
    toned, warning, wrap,
};
use crate::rules::{Action, Given, Input, Look, Sheet, Tone, Verb, Widget};

const HANDOUT: &str = "handout";
const GOING: &str = "visit:going-live";

fn signal<'a>(app: &'a App, campaign: &str) -> Option<&'a Signal> {
    app.link.to.as_ref().filter(|(own, ..)| own == campaign).map(|_| &app.link.signal)
}

/// For the top bar of the live campaign's pages.
pub fn mark(app: &App) -> Widget {
    let (class, word) = match signal(app, &app.campaign_on_screen()) {
        None => return nothing(),
        Some(Signal::Live) => ("signal live", "Live"),
        Some(Signal::CatchingUp) => ("signal", "Catching up"),
        Some(Signal::Offline(_)) => ("signal off", "Offline"),
    };
    styled(class, vec![text(word)])
}

/// What is wrong, if anything is.
pub fn trouble(app: &App, campaign: &str, table: &Table) -> Widget {
    let fault = match signal(app, campaign) {
        Some(Signal::Offline(fault)) if fault == "lost" => {
            toned(Tone::Muted, &advice(fault, &table.relay))
        }
        Some(Signal::Offline(fault)) => warning(&advice(fault, &table.relay)),
        _ => nothing(),
    };
    let any = !fault.is_nothing() || !app.link.trouble.is_empty();
    stack(vec![fault, warning(&app.link.trouble)]).when(any)
}

pub fn setup(app: &App, stage: &Stage) -> Widget {
    let id = &stage.campaign.id;
    let address = |value: &str| {
        field(
            "Relay address",
            value,
            Input::Submit("Connect"),
            Live::Connect { address: Given::LATER }.action(),
        )
        .note("wss://relay.example.org/mqtt")
    };
    let body = match app.live_table(id) {
        None if app.has_joined(id) => return nothing(),
        None if app.draft(GOING).is_empty() => vec![
            hint("Keep every phone in step, where there is a signal. Play still needs none."),
            button("Go live", Action::draft(GOING).with("on")),
        ],
        None => vec![
            address(&app.store.local(ADDRESS)),
            hint(
                "Any MQTT broker that takes WebSockets. It carries only what it cannot read. With a password: wss://name:password@host.",
            ),
        ],
        Some(table) if app.has_joined(id) => vec![
            text(&format!("Through the relay at {}.", table.relay.host())),
            trouble(app, id, &table),
            button("Leave the live table", Live::Leave.action()),
        ],
        Some(table) => {
            let is_failing =
                matches!(signal(app, id), Some(Signal::Offline(fault)) if fault != "lost");
            vec![
                text(&format!("Through the relay at {}.", table.relay.host())),
                trouble(app, id, &table),
                stack(vec![
                    address(&table.relay.address),
                    hint("Connecting anew makes a new key, so invite the players again."),
                ])
                .when(is_failing),
                primary("Invite players to it", Action::go(&format!("share/campaign/{id}")))
                    .when(!is_failing),
                wrap(vec![
                    button("Change the key", Live::NewKey.action()),
                    button("End the live table", Live::End.action()).look(Look::Danger),
                ]),
            ]
        }
    };
    section("Live table", "", body)
}

/// For the Fight tab: the attacks that wait, and the referee's ways to reach the players.
pub fn at_the_fight(app: &App, stage: &Stage) -> [Widget; 2] {
    let Some(table) = app.live_table(&stage.campaign.id) else { return Default::default() };
    let attacks = table.attacks.iter().map(|attack| {
        let (label, faces) = (&attack.label, attack.faces.iter().take(8));
        let faces: Vec<String> = faces.map(|(sides, face)| format!("d{sides} {face}")).collect();
        let apply = primary("Apply", Live::Apply { label: label.clone() }.action());
        let dismiss = quiet("Dismiss", Live::Dismiss { label: label.clone() }.action());
        row(label, &faces.join(", "))
            .and(apply.spoken(&format!("Apply {label}")))
            .and(dismiss.spoken(&format!("Dismiss {label}")))
    });
    let asked = table.board.save.as_ref().map_or("", |(_, name)| name);
    let answer = |sheet: &&Sheet| {
        let verdict = table
            .verdicts
            .iter()
            .find(|(id, _)| *id == sheet.id)
            .map(|(_, verdict)| verdict.as_str());
        text(&format!("{}: {}", sheet.name, verdict.unwrap_or("not yet")))
    };
    let answers = stage.scene.party().iter().filter(|_| !asked.is_empty()).map(answer).collect();
    let saves = stage.game.saves_to_ask().into_iter().map(|name| {
        button(&name, Live::AskSave { name: name.clone() }.action())
            .spoken(&format!("Ask for a save: {name}"))
    });
    let saves: Vec<Widget> = saves.collect();
    let has_saves = !saves.is_empty();
    let handout = table.board.handout.as_ref().map(|(_, shown)| {
        row("Showing", &shown.chars().take(80).collect::<String>())
            .and(quiet("Put it away", Live::Show { text: Given::now("") }.action()))
    });
    let tools = vec![
        trouble(app, &stage.campaign.id, &table),
        switch("Roll in secret", table.in_secret, Live::InSecret { on: Given::LATER }.action())
            .note("Tables, checks and foes' numbers are never shown"),
        fold("Ask everyone for a save", vec![wrap(saves)]).when(has_saves),
        styled("log", answers),
        quiet(&format!("Stop asking for {asked}"), Live::AskSave { name: String::new() }.action())
            .when(!asked.is_empty()),
        field("Handout", app.draft(HANDOUT), Input::Lines, Action::draft(HANDOUT))
            .note("What the letter says"),
        button("Show it", Live::Show { text: Given::now(app.draft(HANDOUT)) }.action())
            .when(!app.draft(HANDOUT).trim().is_empty()),
        handout.unwrap_or_default(),
    ];
    [
        section("From the players", "", attacks.collect())
            .when(!table.attacks.is_empty() && !stage.scene.foes().is_empty()),
        section("Live table", "", tools),
    ]
}
