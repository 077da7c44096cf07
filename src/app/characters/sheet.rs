//! A sheet in play, and the tools that open from it.

use crate::app::routes::split;
use crate::app::stage::Stage;
use crate::app::verbs::{Campaigns, Shell};
use crate::app::{App, Page, Place};
use crate::mechanics::{inventory, shop, torch};
use crate::rules::edit::receivers;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, field, or_nameless, quiet, row, section, stack, stepper, styled, switch, wrap,
};
use crate::rules::{Action, Edit, Given, Input, Kind, Look, Sheet, Verb, Widget, pictures};

const EDIT: &str = "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4";
const SHARE: &str = "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8";

pub fn title_of(sheet: &Sheet) -> &str {
    or_nameless(&sheet.name)
}

pub fn sheet(app: &App, id: &str) -> Option<Page> {
    let sheet = &app.sheet(id)?;
    let stage = app.stage_of_sheet(sheet);
    let (view, card) = (stage.view(app), stage.game.card());
    let mut panels = stage.game.sheet(sheet, view);
    let motto = std::mem::take(&mut panels.motto);
    panels.powers.push(torch::burning(view.scene, Some(id)));
    let mut body = panels.laid_out();
    inventory::annotate(sheet, view.rules, &mut body);
    crate::rules::reading::annotate(&*stage.game, sheet, view, &mut body);
    // At someone else's table it is the referee who keeps the time.
    if !app.has_joined(&stage.campaign.id) {
        torch::offer(sheet, view, &mut body);
    }
    let has_motto = !motto.is_empty();
    let motto = styled("motto", vec![motto]).when(has_motto);
    let notes =
        field("Notes", &sheet.notes, Input::Lines, Edit::Notes { to: Given::LATER }.by(sheet));
    body.extend([counters(sheet), notes, company(app, &stage, sheet)]);
    let role = joined(vec![stage.game.glance(sheet, view).role, sheet.player.clone()], " · ");
    let (head, portrait) = (conditions(sheet), pictures::portrait_button(sheet));
    let page = Page { head, portrait, motto, ..Page::new(title_of(sheet), body) };
    let page = page.of(card).subtitle(if role.is_empty() { card.title } else { &role });
    let page = page.menu(button("Edit", Action::go(&format!("edit/{id}"))).look(Look::Icon(EDIT)));
    let page = page
        .menu(button("Share", Action::go(&format!("share/sheet/{id}"))).look(Look::Icon(SHARE)));
    Some(match sheet.kind {
        Kind::Character => page.back("Characters", "characters"),
        Kind::Foe => page.at(Place::Table).back("the fight", "table"),
        Kind::Group => page.at(Place::Table).back("the party", "table/party"),
        Kind::Ship => {
            page.at(Place::Table).back("journeys", &format!("tool/{}/journeys", sheet.game))
        }
    })
}

/// Stamps that come off with a tap.
pub fn conditions(sheet: &Sheet) -> Widget {
    let stamps = sheet.conditions.iter().map(|condition| {
        button(condition, Edit::DropCondition { name: condition.clone() }.by(sheet))
            .spoken(&format!("{condition}: remove"))
    });
    styled("conditions", stamps.collect())
}

fn counters(sheet: &Sheet) -> Widget {
    let tracks = sheet.counters.0.iter().map(|counter| {
        stepper(
            &counter.name,
            &sheet.name,
            counter.now,
            Edit::Counter { name: counter.name.clone(), to: Given::LATER }.by(sheet),
        )
    });
    section("Counters", "", tracks.collect()).when(!sheet.counters.is_empty())
}

/// Who they play with, and how this phone plays.
fn company(app: &App, stage: &Stage, sheet: &Sheet) -> Widget {
    let card = stage.game.card();
    let mut links = Vec::new();
    if let Some(group) = stage.scene.group().filter(|group| group.id != sheet.id) {
        links.push(row(title_of(group), "Shared sheet and stash").tap(Action::open(group)));
    }
    for other in &stage.scene.sheets {
        let tie = if other.serves(sheet) { "In their service" } else { "Their master" };
        if other.serves(sheet) || sheet.serves(other) {
            links.push(
                row(&other.name, tie).pictured(pictures::portrait(other)).tap(Action::open(other)),
            );
        }
    }
    let mut buttons = Vec::new();
    if !stage.is_loose() {
        let open = Campaigns::Open { id: stage.campaign.id.clone(), route: None }.action();
        links.push(row("The referee's table", "Fight, party and log").tap(open));
    } else if sheet.kind == Kind::Character && !card.hero.is_empty() {
        let found = Campaigns::New { game: card.id.into() }.by(sheet);
        buttons.push(button(&format!("Start a {}", card.group.to_lowercase()), found));
    }
    if sheet.kind != Kind::Foe && !receivers(&stage.scene, sheet).is_empty() {
        for coin in stage.game.coins().iter().filter(|coin| sheet.scores.get(coin) > 0) {
            buttons.push(button(
                &format!("Give {coin}"),
                Edit::GiveCoins { coin: coin.clone() }.by(sheet),
            ));
        }
    }
    buttons.push(quiet("Rules", Action::go(&format!("rules/{}", card.id))));
    buttons.push(quiet("Print", Shell::Print.action()));
    let body = vec![stack(links), wrap(buttons), app.real_dice_switch()];
    styled("screen-only", vec![section("At the table", "", body)])
}

impl App {
    pub fn real_dice_switch(&self) -> Widget {
        let real = switch(
            "Use real dice",
            self.store.local("real-dice") == "on",
            Shell::Setting { name: "real-dice".into(), to: Given::LATER }.action(),
        );
        real.note("The app asks what you rolled.")
    }
}

/// `<game>/<tool>`, and perhaps `/<sheet>`.
pub fn tool(app: &App, route: &str) -> Option<Page> {
    let (id, sheet) = split(split(route).1);
    let stage = app.page_stage();
    let tool = stage
        .game
        .tools()
        .into_iter()
        .find(|tool| tool.id == id || shop::is_tool(tool.id) && shop::is_tool(id))?;
    let sheet = stage.scene.sheet(sheet).ok();
    let page =
        Page::new(tool.title, stage.game.tool(id, sheet, stage.view(app))).of(stage.game.card());
    Some(match sheet {
        Some(sheet) => {
            page.subtitle(title_of(sheet)).back(title_of(sheet), &format!("sheet/{}", sheet.id))
        }
        None => page.subtitle(&stage.campaign.name).at(Place::Table).back("the table", "table"),
    })
}
