//! The list of games, and the list of everyone on this phone.

use super::{copy, new, title_of};
use crate::app::{App, Page};
use crate::content::fold;
use crate::games::SHIPPED;
use crate::rules::pictures::portrait;
use crate::rules::text::joined;
use crate::rules::widget::{
    button, field, group, hint, primary, quiet, row, section, styled, tiles, wrap,
};
use crate::rules::{Action, Card, Game, Input, Kind, Layout, Look, Rulebook, Scene, Sheet, View};
use std::rc::Rc;

const FIND: &str = "visit:find";
/// Rows shown before "Show more".
const PAGE: usize = 30;
const MORE: &str = "M6 9l6 6 6-6";
/// A d20.
const MARK: &str = "M24 3 43 14v20L24 45 5 34V14zM24 13 35 32H13zM24 3v10L5 14l8 18-8 2M24 13l19 1-8 18 8 2M13 32l11 13 11-13";

/// Where the Characters place opens.
pub fn last_seen(app: &App) -> String {
    let id = app.store.local("sheet");
    if app.sheet(&id).is_some() {
        format!("sheet/{id}")
    } else if app.store.keys("sheet:").is_empty() {
        "games".to_owned()
    } else {
        "characters".to_owned()
    }
}

/// The games that fit what is sought. Those that are played on this phone come first.
fn listed<'a>(app: &App, hacks: &'a [Rc<dyn Game>]) -> Vec<Card<'a>> {
    let (sheets, sought) = (app.store.records("sheet:"), fold(app.draft(FIND).trim()));
    let shipped = SHIPPED.iter().map(|game| game.card);
    let mut cards: Vec<Card> = shipped.chain(hacks.iter().map(|hack| hack.card())).collect();
    cards.retain(|card| {
        let about = fold(&[card.title, card.blurb, card.hero, card.id].join(" "));
        !card.hero.is_empty() && sought.split_whitespace().all(|word| about.contains(word))
    });
    let played = || sheets.iter().filter_map(|record| record.sheet());
    cards.sort_by_cached_key(|card| !played().any(|sheet| sheet.game == card.id));
    cards
}

pub fn games(app: &App) -> Page {
    let (hacks, mut cards) = (app.own_games(), Vec::new());
    for card in listed(app, &hacks) {
        // Only the open game reads its book.
        let open = app.draft("more") == card.id;
        let more = Action::draft("more").with(if open { "" } else { card.id });
        let more = button("More", more).spoken(&format!("More ways to start: {}", card.title));
        let roll = row(card.title, card.blurb).emblem(card).tap(new(card.id, "", ""));
        let mut body = vec![roll.and(more.look(Look::Icon(MORE)).pressed(open))];
        if open {
            let ways = app.game(card.id).ways();
            let ways = ways.iter().map(|way| button(way, new(card.id, way, "")));
            let links = [
                quiet("Copy from paper", copy::open(card.id, ""))
                    .spoken(&format!("Copy from paper: {}", card.title)),
                quiet("Rules", Action::go(&format!("rules/{}", card.id))),
                quiet("Print spares", Action::go(&format!("spares/{}", card.id))),
            ];
            body.push(wrap(ways.chain(links).collect()));
        }
        cards.push(styled("game", body));
    }
    let ways_in = tiles(vec![
        button("Join a table", Action::go("paste")),
        button("Run a game", Action::go("campaigns")),
        button("Write your own", Action::go("hacks")),
    ]);
    let none = hint("No game fits that.").when(cards.is_empty());
    let find = field("Find a game", app.draft(FIND), Input::Line, Action::draft(FIND));
    let rolling = vec![
        styled("finder", vec![find.note("Mice, dungeon, B/X…")]),
        group(Layout::Columns, cards),
        none,
    ];
    let others = wrap(vec![
        quiet("Copy from paper", Action::go("copy")),
        quiet("Scan a code", Action::go("scan")),
        quiet("Open a link", Action::go("paste")),
    ]);
    let body = vec![ways_in, section("Roll a character", "", rolling), others, app.offline_state()];
    let page = Page::new("Hackpack", body);
    let page = Page {
        wide: true,
        emblem: MARK.to_owned(),
        ..page.subtitle("Sheets, dice and a referee's screen for old-school RPGs.")
    };
    if app.store.keys("sheet:").is_empty() { page } else { page.back("Characters", "characters") }
}

pub fn roster(app: &App) -> Page {
    let records = app.store.records("sheet:");
    let others = app.others_at(&app.store.local("campaign"));
    let listed = |sheet: &&Sheet| match sheet.kind {
        Kind::Character => !others.contains(&sheet.id),
        Kind::Foe => false,
        // A campaign shows its own.
        Kind::Group | Kind::Ship => app.campaign(&sheet.campaign).is_none(),
    };
    let mut sheets: Vec<&Sheet> =
        records.iter().filter_map(|record| record.sheet()).filter(listed).collect();
    let total = sheets.len();
    let sought = fold(app.draft("find"));
    sheets.retain(|sheet| {
        fold(&sheet.name).contains(&sought) || fold(&sheet.player).contains(&sought)
    });
    let shown = app.draft("shown").parse().unwrap_or(PAGE);
    let rows = sheets.iter().take(shown).map(|sheet| {
        let game = app.game(&sheet.game);
        let campaign = app.campaign(&sheet.campaign);
        let chosen = campaign.as_ref().map_or(&[][..], |campaign| &campaign.options);
        let view = View {
            rules: Rulebook { chosen, ..Rulebook::of(game.book().document()) },
            scene: &Scene::default(),
            drafts: &[],
        };
        let (glance, standing) = (game.glance(sheet, view), game.standing(sheet, view.rules));
        let campaign = campaign.map(|campaign| campaign.name);
        let detail = joined(
            vec![
                glance.role,
                campaign.unwrap_or(game.card().title.to_owned()),
                sheet.player.clone(),
            ],
            " · ",
        );
        row(title_of(sheet), &detail)
            .pictured(portrait(sheet))
            .tap(Action::open(sheet))
            .tag(standing.word())
    });
    let again = records
        .iter()
        .filter_map(|record| record.sheet())
        .find(|sheet| sheet.kind == Kind::Character);
    let again =
        again.map(|sheet| app.game(&sheet.game)).filter(|game| !game.card().hero.is_empty());
    let again = again
        .map(|game| button(&format!("Another {}", game.card().hero), new(game.card().id, "", "")));
    let body = vec![
        wrap(vec![
            primary("New character", Action::go("games")),
            again.unwrap_or_default(),
            quiet("Copy from paper", Action::go("copy")),
            quiet("Scan a code", Action::go("scan")),
            quiet("Open a link", Action::go("paste")),
        ]),
        field("Find", app.draft("find"), Input::Line, Action::draft("find"))
            .when(total > 8 || !sought.is_empty()),
        hint("Nobody is here yet.").when(total == 0),
        group(Layout::Columns, rows.collect()),
        button("Show more", Action::draft("shown").with(shown.saturating_add(PAGE)))
            .when(sheets.len() > shown),
    ];
    Page { wide: true, ..Page::new("Characters", body) }
}
