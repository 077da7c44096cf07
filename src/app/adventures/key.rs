//! An adventure from end to end, under its map, to read or print.

use super::game_of;
use super::map::{Sight, chart};
use super::passages::drawn;
use crate::app::verbs::{Adventures, Exploring, Shell};
use crate::app::{App, Page};
use crate::content::adventure::Span;
use crate::content::plain;
use crate::rules::widget::{button, primary, quiet, section, stack, styled, toned, warning, wrap};
use crate::rules::{Action, Tone, Verb};
use crate::save::Shelf;

/// Places shown before "Show all".
const LISTED: usize = 40;

pub fn page(app: &App, id: &str) -> Option<Page> {
    let is_own = app.store.record(&Shelf::Adventure.key(id)).is_some();
    let edit = match is_own {
        true => button("Edit", Action::go(&format!("adventures/edit/{id}"))),
        false => button("Copy and edit", Adventures::Copy { id: id.into() }.action()),
    };
    let opened = match app.adventure(id)? {
        Ok(opened) => opened,
        Err(why) => return Some(Page::new("Adventure", vec![warning(&why), edit])),
    };
    let (adventure, most) =
        (&opened.adventure, if app.draft("all") == "on" { usize::MAX } else { LISTED });
    let count = adventure.places.len();
    let print = match count > most {
        true => {
            button(&format!("Show all {count} places, to print"), Action::draft("all").with("on"))
        }
        false => button("Print", Shell::Print.action()),
    };
    let text = |span: &Span| drawn(adventure, span, &mut |_, _| (Vec::new(), false), false);
    let game = game_of(app, id).map(|game| app.game(&game));
    // The subtitle says it in the reader's words.
    let mut is_game =
        |line: &str, _| (Vec::new(), game.is_some() && plain(line).starts_with("Game:"));
    let mut key = vec![stack(drawn(adventure, &adventure.opening, &mut is_game, false))];
    for place in adventure.places.iter().take(most) {
        let exits: Vec<&str> =
            place.exits.iter().map(|exit| adventure.places[exit.to].key.as_str()).collect();
        let exits = toned(Tone::Muted, &format!("Leads to {}.", exits.join(", ")))
            .when(!exits.is_empty() && !adventure.is_hexes());
        let title = format!("{} {}", place.key, place.name);
        key.push(section(title.trim(), "", [text(&place.span), vec![exits]].concat()));
    }
    key.extend(adventure.rest.iter().take(most).map(|span| stack(text(span))));
    let body = vec![
        wrap(vec![
            primary("Run it", Exploring::Run { adventure: id.into() }.action()),
            edit,
            print,
        ]),
        chart(adventure, opened.map(), &Sight::default()),
        styled("places-key", key),
    ];
    let page = Page { wide: true, ..Page::new(&adventure.title, body) };
    let page = match game {
        Some(game) => page.of(game.card()).subtitle(game.card().title),
        None => page,
    };
    Some(page.menu(quiet("Share", Action::go(&format!("share/adventure/{id}"))).when(is_own)))
}
