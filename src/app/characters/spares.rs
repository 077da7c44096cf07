//! A page of characters rolled at once, to print and hand out.

use crate::app::question::Roller;
use crate::app::{App, Page, Place};
use crate::rules::text::sheet_text;
use crate::rules::widget::{button, card, group, primary, quiet, row, select, stack, styled, wrap};
use crate::rules::{Action, Layout, Played, Tone, Widget, kit, refuse};
use crate::save::Body;

/// How many are rolled on opening the page.
pub const SPARES: i64 = 6;
const MOST: i64 = 20;
const ANY: &str = "Anyone";

pub fn spares(app: &App) -> Page {
    let stage = app.page_stage();
    let (view, game) = (stage.view(app), stage.game.card());
    let ways = stage.game.ways();
    let ways: Vec<&str> = [ANY].into_iter().chain(ways.iter().map(String::as_str)).collect();
    let way = view.draft("way");
    let roll = Action::new("characters.spares")
        .with(view.number("count", SPARES))
        .with(if way == ANY { "" } else { way });
    let rolled = app.spares.iter().enumerate().filter(|(_, sheet)| sheet.game == game.id);
    let cards: Vec<Widget> = rolled
        .map(|(place, sheet)| {
            let whole = sheet_text(&*stage.game, &sheet.without_secrets(), view);
            let name = &sheet.name;
            let keep = quiet("Keep", Action::new("characters.keep-spare").with(place))
                .spoken(&format!("Keep {name}"));
            let parts = whole.split("\n\n").map(|part| {
                let (title, lines) = part.split_once('\n').unwrap_or((part, ""));
                row(title, lines)
            });
            card(vec![styled("spare", parts.collect()), keep])
        })
        .collect();
    let controls = stack(vec![
        kit::dial(view, "How many", "count", SPARES),
        select("Who", &ways, way, Action::draft("way")).when(ways.len() > 1),
        wrap(vec![
            primary("Roll", roll),
            button("Print", Action::new("app.print")).when(!cards.is_empty()),
        ]),
    ]);
    let body = vec![styled("screen-only", vec![controls]), group(Layout::Columns, cards)];
    let page = Page::new("Spares", body).of(game).subtitle(game.title).at(Place::Table);
    Page { wide: true, ..page.back("the table", "table/party") }
}

pub fn roll(app: &mut App, action: &Action) -> Played {
    if !(1..=MOST).contains(&action.number(0)) {
        return refuse("Roll from 1 to 20 spares at once.");
    }
    let stage = app.page_stage();
    let mut spares = Vec::new();
    app.roll(stage.rules(), Roller::App, &mut |at| {
        for _ in 0..action.number(0) {
            spares.push(stage.game.make(action.arg(1), &stage.scene, at)?);
        }
        Ok(())
    })?;
    app.spares = spares;
    Ok(())
}

pub fn keep(app: &mut App, place: usize) {
    if place < app.spares.len() {
        let (mut sheet, stage) = (app.spares.remove(place), app.page_stage());
        sheet.id = app.fresh_id();
        if !stage.is_loose() {
            sheet.campaign = stage.campaign.id;
        }
        let told = format!("{} joins the roster.", sheet.name);
        app.save(&told, Body::Sheet(sheet));
        app.tell(Tone::Plain, &told);
    }
}
