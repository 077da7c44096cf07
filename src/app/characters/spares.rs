//! A page of characters rolled at once, to print and hand out.

use super::{is_taken, make_another};
use crate::app::question::Roller;
use crate::app::verbs::{Characters, Shell};
use crate::app::{App, Page};
use crate::rules::pictures::{of_sheet, portrait};
use crate::rules::text::sheet_text;
use crate::rules::widget::{button, card, group, primary, quiet, row, select, stack, styled, wrap};
use crate::rules::{Action, Given, Layout, Played, Sheet, Tone, Verb, Widget, kit, refuse};
use crate::save::{Body, json};

/// How many are rolled on opening the page.
pub const SPARES: i64 = 6;
const MOST: i64 = 20;
const ANY: &str = "Anyone";
/// The setting that holds the last set, so that a page already printed can still be kept from.
const SAVED: &str = "spares";

/// The last set that was rolled, if it is of this game.
fn rolled(app: &App, game: &str) -> Vec<Sheet> {
    let mut spares: Vec<Sheet> = serde_json::from_str(&app.store.local(SAVED)).unwrap_or_default();
    spares.retain(|sheet| sheet.game == game);
    spares
}

fn save(app: &mut App, spares: &[Sheet]) {
    app.store.set_local(SAVED, &json(spares));
}

pub fn spares(app: &App) -> Page {
    let stage = app.page_stage();
    let (view, game) = (stage.view(app), stage.game.card());
    let ways = stage.game.ways();
    let ways: Vec<&str> = [ANY].into_iter().chain(ways.iter().map(String::as_str)).collect();
    let way = view.draft("way");
    let roll = Characters::Spares {
        count: view.number("count", SPARES),
        way: Given::now(if way == ANY { "" } else { way }),
    };
    let cards: Vec<Widget> = rolled(app, game.id)
        .iter()
        .enumerate()
        .map(|(place, sheet)| {
            let whole = sheet_text(&*stage.game, sheet, view);
            let name = &sheet.name;
            let keep = quiet("Keep", Characters::KeepSpare { place }.action())
                .spoken(&format!("Keep {name}"));
            let parts = whole.split("\n\n").map(|part| {
                let (title, lines) = part.split_once('\n').unwrap_or((part, ""));
                row(title, lines)
            });
            card(vec![styled("spare", [portrait(sheet)].into_iter().chain(parts).collect()), keep])
        })
        .collect();
    let controls = stack(vec![
        kit::dial(view, "How many", "count", SPARES),
        select("Who", &ways, way, Action::draft("way")).when(ways.len() > 1),
        wrap(vec![
            primary("Roll", roll.action()),
            button("Print", Shell::Print.action()).when(!cards.is_empty()),
        ]),
    ]);
    let body = vec![styled("screen-only", vec![controls]), group(Layout::Columns, cards)];
    let page = Page::new("Spares", body).of(game).subtitle(game.title);
    Page { wide: true, ..page.back("the table", "table/party") }
}

pub fn roll(app: &mut App, count: i64, way: &Given) -> Played {
    let stage = app.page_stage();
    if !way.is_given() && !rolled(app, stage.game.card().id).is_empty() {
        return Ok(());
    }
    if !(1..=MOST).contains(&count) {
        return refuse("Roll from 1 to 20 spares at once.");
    }
    let mut all = stage.scene.clone();
    app.roll(stage.rules(), Roller::App, &mut |ctx| {
        for _ in 0..count {
            let mut spare = make_another(&*stage.game, way, &all, ctx)?;
            let name = spare.name.clone();
            let mut nth = 1;
            while is_taken(&spare.name, &all) {
                nth += 1;
                spare.name = format!("{name} {nth}");
            }
            all.sheets.push(spare);
        }
        Ok(())
    })?;
    save(app, &all.sheets.split_off(stage.scene.sheets.len()));
    Ok(())
}

pub fn keep(app: &mut App, place: usize) {
    let stage = app.page_stage();
    let mut spares = rolled(app, stage.game.card().id);
    if place < spares.len() {
        let mut sheet = spares.remove(place);
        // The face on the printed page, which a new id might change.
        sheet.portrait = of_sheet(&sheet).to_owned();
        sheet.id = app.fresh_id();
        if !stage.is_loose() {
            sheet.campaign = stage.campaign.id;
        }
        let told = format!("{} joins the roster.", sheet.name);
        app.save(&told, Body::Sheet(sheet));
        save(app, &spares);
        app.tell(Tone::Plain, &told);
    }
}
