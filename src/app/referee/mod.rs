//! The Table place: the referee's screen for one campaign.

mod campaigns;
mod fight;
mod foes;
mod log;
mod party;
mod sessions;
mod setup;
mod spread;

pub use campaigns::campaigns;
pub use log::act as act_on_log;

use super::stage::{Stage, TRAVELS};
use super::verbs::Campaigns;
use super::{App, Page, explore, library, live};
use crate::rules::widget::{button, row, section, stack, styled};
use crate::rules::{Action, Kind, Played, Sheet, Widget};
use crate::save::{Body, Campaign};

const TABS: [(&str, &str); 6] = [
    ("", "Fight"),
    ("explore", "Explore"),
    ("party", "Party"),
    ("log", "Log"),
    ("rules", "Rules"),
    ("setup", "Setup"),
];

pub fn page(app: &App, tab: &str) -> Page {
    let stage = app.page_stage();
    let is_watching =
        app.has_joined(&stage.campaign.id) && app.relay_of(&stage.campaign.id).is_some();
    // A wide screen has the fight and the exploring under one tab.
    let is_one_tab = is_watching || app.device.wide;
    let tab = if tab == "explore" && app.device.wide && !is_watching { "" } else { tab };
    let mut page = match tab {
        "log" if stage.is_loose() => {
            return Page::new("Log", log::log(app, &stage)).back("campaigns", "campaigns");
        }
        _ if stage.is_loose() => return campaigns(app),
        "explore" => explore::explore(app, &stage),
        "party" => Page::new("", party::party(app, &stage)),
        "log" => Page::new("", log::log(app, &stage)),
        "rules" => Page::new("", library::search_page(app, &stage)),
        "setup" => Page::new("", setup::setup(app, &stage)),
        _ if let Some(page) = live::players_table(app, &stage) => page,
        _ if app.device.wide => spread::spread(app, &stage, voyages(app, &stage.scene.sheets)),
        _ => {
            let mut page = fight::fight(app, &stage);
            page.body.insert(0, voyages(app, &stage.scene.sheets));
            page
        }
    };
    let tabs = TABS.into_iter().filter(|(route, _)| !is_one_tab || *route != "explore");
    let tabs = tabs.map(|(route, label)| {
        let label = match route {
            "" if is_watching => "Table",
            "" if is_one_tab => "Map and fight",
            _ => label,
        };
        button(label, Action::go(format!("table/{route}").trim_end_matches('/')))
            .pressed(route == tab)
    });
    page.head = styled("tabs", tabs.collect());
    page.slim = true;
    page.title.clone_from(&stage.campaign.name);
    let expedition = &stage.campaign.expedition;
    let has_begun = tab != "explore" && (expedition.day, expedition.turn) != (0, 0);
    page.of(stage.game.card())
        .subtitle(&if has_begun { expedition.time() } else { stage.game.card().title.to_owned() })
        .back("campaigns", "campaigns")
}

/// The way back to each of these ships that is at sea.
fn voyages<'a>(app: &App, sheets: impl IntoIterator<Item = &'a Sheet>) -> Widget {
    let mut rows = Vec::new();
    for ship in sheets.into_iter().filter(|sheet| sheet.kind == Kind::Ship) {
        let stage = app.stage(&ship.game, None);
        let doing = stage.game.glance(ship, stage.view(app)).line;
        if !doing.is_empty() {
            rows.push(row(&ship.name, &doing).emblem(stage.game.card()).tap(Action::open(ship)));
        }
    }
    let any = !rows.is_empty();
    section("At sea", "", vec![stack(rows)]).when(any)
}

/// Buttons to the game's own tools, and to journeys and ships.
fn tools(app: &App, stage: &Stage) -> Vec<Widget> {
    let mut buttons = Vec::new();
    for game in [stage.game.clone(), app.game(TRAVELS)] {
        let route = |tool: &str| format!("tool/{}/{tool}", game.card().id);
        buttons.extend(
            game.tools().iter().map(|tool| button(tool.title, Action::go(&route(tool.id)))),
        );
    }
    buttons
}

pub fn act(app: &mut App, who: &str, verb: Campaigns) -> Played {
    let stage = app.page_stage();
    let campaign = stage.campaign.clone();
    match verb {
        Campaigns::New { game } => campaigns::found(app, &game, who)?,
        Campaigns::Open { id, route } => {
            app.store.set_local("campaign", &id);
            app.go(route.as_deref().unwrap_or("table"));
        }
        Campaigns::Delete => campaigns::delete(app, &stage)?,
        Campaigns::Name { to } => typed(app, "name", Campaign { name: to.to_string(), ..campaign }),
        Campaigns::Referee { to } => {
            typed(app, "referee", Campaign { referee: to.to_string(), ..campaign })
        }
        Campaigns::Notes { to } => {
            typed(app, "notes", Campaign { notes: to.to_string(), ..campaign })
        }
        Campaigns::Option { id, to } => setup::set_option(app, &stage, &id, &to)?,
        Campaigns::NameGroup { how, typed } => campaigns::name_group(app, who, how, &typed)?,
        Campaigns::Mark { side, id } => fight::mark(app, side, id.as_deref()),
        Campaigns::SaveFoe { text } => foes::save(app, &stage, &text)?,
        Campaigns::ForgetFoe { id } => foes::forget(app, &id)?,
    }
    Ok(())
}

fn typed(app: &mut App, field: &str, campaign: Campaign) {
    app.save(&format!("typing the campaign's {field}"), Body::Campaign(campaign));
}
