//! The Party tab: everyone at a glance, editable in place.

use crate::app::App;
use crate::app::characters::{copy, title_of};
use crate::app::stage::Stage;
use crate::app::verbs::{Characters, Joining};
use crate::rules::pictures::portrait;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, fold, hint, nothing, pairs, primary, quiet, row, section, stack, styled, wrap,
};
use crate::rules::{Action, Edit, Kind, Sheet, Verb, Widget, kit};

/// Members shown before "Show all".
const LISTED: usize = 12;

pub fn party(app: &App, stage: &Stage) -> Vec<Widget> {
    let (game, id, view) = (stage.game.card(), &stage.campaign.id, stage.view(app));
    let party = stage.scene.party();
    let most = if view.draft("all") == "on" { usize::MAX } else { LISTED };
    let mut body: Vec<Widget> =
        party.iter().take(most).map(|sheet| member(app, stage, sheet)).collect();
    body.push(kit::toggle(view, "Show all", "all", "on").when(party.len() > LISTED));
    let shared =
        stage.scene.sheets.iter().filter(|sheet| matches!(sheet.kind, Kind::Group | Kind::Ship));
    let shared = shared.map(|sheet| {
        let what = if sheet.kind == Kind::Group {
            format!("{} sheet and stash", game.group)
        } else {
            "Ship".to_owned()
        };
        row(title_of(sheet), &what).pictured(portrait(sheet)).tap(Action::open(sheet))
    });
    body.push(stack(shared.collect()));
    let mut rivals = stage.scene.all(Kind::Character);
    rivals.retain(|sheet| sheet.is_foe());
    let cards = rivals.iter().map(|sheet| member(app, stage, sheet));
    body.push(section("Rivals", "", cards.collect()).when(!rivals.is_empty()));
    let ways = stage.game.ways();
    let roll = |way: &str| {
        let joining = Joining::Campaign(id.clone());
        Characters::New { game: game.id.into(), way: way.into(), joining, stay: true }.action()
    };
    let others = ways.iter().map(|way| button(way, roll(way)));
    let others = fold("Other ways to roll", vec![wrap(others.collect())]).when(!ways.is_empty());
    let main = vec![
        primary(&format!("Roll a new {}", game.hero), roll("")),
        button("Invite players", Action::go(&format!("share/campaign/{id}"))),
        button("Send the table", Action::go(&format!("share/party/{id}"))),
        button("Scan a code", Action::go("scan")),
    ];
    let bring = match view.draft("bring") {
        "on" => unattached(app, stage),
        _ => nothing(),
    };
    let more = vec![
        kit::toggle(view, "From the roster", "bring", "on"),
        quiet("Copy from paper", copy::open(game.id, id)),
        quiet("Open a link", Action::go("paste")),
        quiet("Print spares", Action::go(&format!("spares/{}", game.id))),
    ];
    body.push(stack(vec![wrap(more), bring]));
    // First, so that the button stays under the thumb as the party grows.
    body.insert(0, stack(vec![pairs(main), others]));
    body
}

fn member(app: &App, stage: &Stage, sheet: &Sheet) -> Widget {
    let glance = stage.game.glance(sheet, stage.view(app));
    let changed = app
        .store
        .record(&crate::save::Shelf::Sheet.key(&sheet.id))
        .map_or(0, |record| record.changed);
    let copy = match sheet.player.is_empty() {
        true => String::new(),
        false => format!("{}'s, changed {}", sheet.player, app.ago(changed)),
    };
    let title = row(title_of(sheet), &joined(vec![glance.role, glance.line, copy], " · "))
        .tag(stage.game.standing(sheet, stage.rules()).unless_shown(sheet))
        .pictured(portrait(sheet))
        .tap(Action::open(sheet));
    let add = quiet("Condition", Edit::AskCondition.by(sheet))
        .spoken(&format!("Add a condition to {}", sheet.name));
    let tracks =
        glance.tracks.iter().map(|track| kit::track(sheet, track).rising(stage.game.rises(track)));
    let conditions = crate::app::characters::conditions(sheet);
    styled("card member", vec![title, conditions, styled("gauges", tracks.collect()).and(add)])
}

/// Characters of this game who have no campaign on this phone.
fn unattached(app: &App, stage: &Stage) -> Widget {
    let records = app.store.records("sheet:");
    let free = |sheet: &&Sheet| {
        sheet.kind == Kind::Character
            && sheet.game == stage.campaign.game
            && app.campaign(&sheet.campaign).is_none()
    };
    let sheets = records.iter().filter_map(|record| record.sheet()).filter(free);
    let rows: Vec<Widget> = sheets
        .take(50)
        .map(|sheet| {
            row(title_of(sheet), &sheet.player)
                .pictured(portrait(sheet))
                .tap(Characters::Move { campaign: stage.campaign.id.clone() }.by(sheet))
        })
        .collect();
    if rows.is_empty() {
        hint("Nobody in the roster plays this game without a campaign.")
    } else {
        stack(rows)
    }
}
