//! What stays on every page: the header, the result tray, the dialog and the bottom bar.

use super::html::{div, heading, icon, link, nothing, span};
use super::session::send;
use super::widgets::{draw, draw_all};
use crate::app::{Page, Place, Screen};
use crate::platform::page;
use leptos::prelude::*;

const PLACES: [(Place, &str, &str, &str); 4] = [
    (Place::Characters, "Characters", "#/", "M12 3a4 4 0 1 0 .01 0M4 21c0-5 4-7 8-7s8 2 8 7z"),
    (Place::Table, "Table", "#/table", "M2 7l6-2h8l6 2v13l-6-2H8l-6 2zM8 5v13M16 5v13"),
    (
        Place::Dice,
        "Dice",
        "#/dice",
        "M12 2l9 5v10l-9 5-9-5V7zM12 7l5 9H7zM12 2v5M3 17l4-1M21 17l-4-1",
    ),
    (
        Place::Library,
        "Library",
        "#/library",
        "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
    ),
];

/// A part of the page that follows the screen.
fn live(screen: &ArcRwSignal<Screen>, part: fn(&Screen) -> AnyView) -> AnyView {
    let screen = screen.clone();
    (move || part(&screen.read())).into_any()
}

pub fn shell(screen: ArcRwSignal<Screen>) -> AnyView {
    follow(screen.clone());
    let live = |part| live(&screen, part);
    let tray = |screen: &Screen| {
        div("result", if screen.result_in_dialog { Vec::new() } else { draw_all(&screen.result) })
    };
    let (dressed, busy, dismissed) = (screen.clone(), screen.clone(), screen.clone());
    let dismiss = move || {
        let action =
            dismissed.read_untracked().dialog.as_ref().map(|dialog| dialog.dismiss.clone());
        action.iter().for_each(send);
    };
    let dismiss_on_backdrop = dismiss.clone();
    view! {
        <div class=move || format!("app {}", dressed.read().page.accent)>
            <main aria-busy=move || busy.read().is_cut.then_some("true")>
                <div class="notices" role="alert">{live(|screen| div("stack", draw_all(&screen.notices)))}</div>
                {live(|screen| content(&screen.page))}
            </main>
            <aside aria-label="Results">
                <div role="status">{live(tray)}</div>
                {live(|screen| div("dock", draw_all(&screen.page.dock)))}
            </aside>
            <nav>{live(places)}</nav>
            <dialog
                aria-labelledby="question"
                on:close=move |_: leptos::ev::Event| dismiss()
                on:click=move |event| {
                    if event.target() == event.current_target() {
                        dismiss_on_backdrop();
                    }
                }
            >
                {live(dialog)}
            </dialog>
        </div>
    }
    .into_any()
}

/// Keeps the browser in step with the screen, once each change has been drawn.
fn follow(screen: ArcRwSignal<Screen>) {
    Effect::new(move |before: Option<(String, Option<String>, bool, bool)>| {
        let screen = screen.read();
        // A page that has just loaded is at its top already, and announced by the browser.
        let (route, dialog, awake, had_struck) =
            before.unwrap_or_else(|| (screen.route.clone(), None, false, true));
        let strikes = screen.page.has_struck && !had_struck;
        page::dress(&format!("{} · Hackpack", screen.page.title), &screen.theme);
        let asking = screen.dialog.as_ref().map(|dialog| dialog.title.clone());
        let (turned, asked, open) = (route != screen.route, asking != dialog, asking.is_some());
        queue_microtask(move || {
            if asked || open && turned {
                page::show_dialog(open);
            }
            if turned && !open {
                page::turn();
            } else if strikes {
                page::uncover_fighters();
            }
        });
        if awake != screen.keep_awake {
            page::keep_awake(screen.keep_awake);
        }
        (screen.route.clone(), asking, screen.keep_awake, screen.page.has_struck)
    });
}

fn content(page: &Page) -> AnyView {
    let emblem = match page.portrait.is_nothing() && !page.emblem.is_empty() {
        true => icon("emblem", 48, &page.emblem),
        false => draw(&page.portrait),
    };
    let masthead = match page.slim {
        true => "masthead slim",
        false if page.portrait.is_nothing() => "masthead",
        false => "masthead personal",
    };
    let size = if page.title.chars().count() > 22 { "long" } else { "" };
    let title =
        view! { <h1 tabindex="-1" class=size.to_owned()>{page.title.clone()}</h1> }.into_any();
    let words = div("words", vec![title, span("subtitle", &page.subtitle), draw(&page.motto)]);
    div(
        "page",
        vec![
            div(
                masthead,
                vec![
                    div("back", vec![draw(&page.back)]),
                    div("name", vec![emblem, words]),
                    div("menu", draw_all(&page.menu)),
                ],
            ),
            draw(&page.head),
            div(if page.wide { "body" } else { "body flow" }, draw_all(&page.body)),
        ],
    )
}

fn places(screen: &Screen) -> AnyView {
    let place = |&(place, name, address, path): &(Place, &str, &str, &str)| {
        let here = place == screen.page.place;
        // From a sheet, its own tab leads up to the roster.
        let address = if here && screen.route.starts_with("sheet/") && place == Place::Characters {
            "#/characters"
        } else {
            address
        };
        link("", address, here, vec![icon("icon", 24, path), span("", name)])
    };
    div("places", PLACES.iter().map(place).collect())
}

fn dialog(screen: &Screen) -> AnyView {
    let Some(dialog) = &screen.dialog else {
        return nothing();
    };
    let result =
        div("result", if screen.result_in_dialog { draw_all(&screen.result) } else { Vec::new() });
    view! {
        <div class="top"><div id="question">{heading(&dialog.title)}</div>{draw(&dialog.close)}</div>
        <div class="body" tabindex="0">{draw_all(&dialog.body)}</div>
        <div aria-live="polite">{result}</div>
    }
    .into_any()
}
