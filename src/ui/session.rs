//! Holds the app, hands it each tap and browser event, and carries out its effects.

use super::parts;
use crate::app::{App, Effect, Exploring, Screen, Share};
use crate::platform::outside::{self, Shared};
use crate::platform::{self, BrowserDisk, page};
use crate::rules::{Action, Tone, Verb};
use leptos::prelude::*;
use std::cell::{Cell, RefCell};

/// Long enough for the first page to be painted, and shorter than it takes to choose a tap.
const PAUSE_MILLISECONDS: i32 = 300;

thread_local! {
    static SESSION: RefCell<Option<(App, ArcRwSignal<Screen>)>> = const { RefCell::new(None) };
    static SHOW: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
    static VALUES_SENT: Cell<u32> = const { Cell::new(0) };
    static TYPED: RefCell<Option<Typed>> = const { RefCell::new(None) };
}

/// A number that is being typed. It is sent when its field is left, and at the latest before
/// the next action or as the page closes.
struct Typed {
    action: Action,
    text: String,
    left: bool,
}

/// `show` is called once there is a first page, or word of why there is none.
pub fn begin(show: fn(ArcRwSignal<Screen>)) {
    let app = App::new(Box::new(BrowserDisk::open()), platform::device(), platform::seed());
    let screen = ArcRwSignal::new(Screen::default());
    SESSION.set(Some((app, screen.clone())));
    SHOW.set(Some(Box::new(move || show(screen))));
    follow_address();
    platform::listen("hashchange", |_| follow_address());
    platform::listen("storage", |event| {
        if let Some(key) = platform::changed_key(&event) {
            change(&|app| app.follow_storage(key.as_deref()));
        }
    });
    platform::listen("hackpack-update", |_| change(&|app| app.device.update_ready = true));
    platform::listen("hackpack-offline", |_| {
        change(&|app| app.device.offline = platform::offline())
    });
    platform::listen("online", |_| {
        change(&App::retry);
        parts::fetch_the_rest();
    });
    platform::listen("resize", |_| {
        if ask(&|app| app.device.wide != platform::is_wide()) {
            change(&|app| app.device.wide = platform::is_wide());
        }
    });
    platform::listen("hackpack-code", |event| {
        send(&Share::Scanned { text: platform::detail(&event) }.action());
    });
    platform::listen("hackpack-canvas-done", |event| {
        serde_json::from_str(&platform::detail(&event)).iter().for_each(send);
    });
    platform::listen("hackpack-relayed", |event| {
        let relayed = platform::detail(&event);
        if !ask(&|app| app.has_heard(&relayed)) {
            change(&|app| app.hear(&relayed));
        }
    });
    platform::listen("hackpack-map-tap", |event| {
        let at = platform::detail(&event);
        if let Some((Ok(x), Ok(y))) = at.split_once(' ').map(|(x, y)| (x.parse(), y.parse())) {
            send(&Exploring::TapMap { x, y }.action());
        }
    });
    platform::listen("hackpack-camera-fault", |event| {
        send(&Share::CameraFault { name: platform::detail(&event) }.action());
    });
    platform::listen("visibilitychange", |_| {
        send_typed(true);
        // A sleeping tab may have missed what others wrote.
        change(&|app| {
            app.follow_storage(None);
            page::keep_awake(app.keeps_awake());
        });
    });
    platform::listen("beforeunload", |event| {
        send_typed(true);
        // The browser then asks before it leaves.
        if ask(&|app| !app.store.all_saved()) {
            event.prevent_default();
        }
    });
}

fn follow_address() {
    send_typed(true);
    let route = platform::route();
    change(&|app| app.open(&route));
}

fn ask(question: &dyn Fn(&App) -> bool) -> bool {
    SESSION.with_borrow(|session| session.as_ref().is_some_and(|(app, _)| question(app)))
}

pub fn draw_code(text: &str) -> Option<(i32, String)> {
    SESSION.with_borrow(|session| session.as_ref()?.0.draw_code(text))
}

pub fn type_number(action: &Action, text: String, left: bool) {
    if TYPED.with_borrow(|typed| typed.as_ref().is_some_and(|typed| typed.action != *action)) {
        send_typed(true);
    }
    // Buttons carry a draft's value, so they must have it before they are tapped.
    if action.is_draft() {
        change(&|app| app.act(action.clone().with(&text)));
    }
    TYPED.set(Some(Typed { action: action.clone(), text, left }));
}

/// What is being typed for this action, and has not been sent.
pub fn typed_for(action: &Action) -> Option<String> {
    TYPED.with_borrow(|typed| {
        typed.as_ref().filter(|typed| typed.action == *action).map(|typed| typed.text.clone())
    })
}

/// Sends the typed number, if its field has been left or `anyway`. False if it was refused.
pub fn send_typed(anyway: bool) -> bool {
    let Some(typed) = TYPED.with_borrow_mut(|typed| typed.take_if(|typed| anyway || typed.left))
    else {
        return true;
    };
    send_with(&typed.action, &typed.text);
    !ask(&App::has_refused)
}

pub fn send(action: &Action) {
    // A refusal must be seen, and the action would sweep it away.
    if send_typed(true) {
        change(&|app| app.act(action.clone()));
    }
}

/// From a stepper or a dot.
pub fn send_step(action: &Action) {
    if send_typed(true) {
        change(&|app| app.act_as_step(action.clone()));
    }
}

pub fn send_with(action: &Action, value: &str) {
    VALUES_SENT.set(values_sent().wrapping_add(1));
    send(&action.clone().with(value));
}

/// How often a field, menu or switch has sent its value.
pub fn values_sent() -> u32 {
    VALUES_SENT.get()
}

pub fn warn(why: &str) {
    change(&|app| app.tell(Tone::Warning, why));
}

pub fn change(step: &dyn Fn(&mut App)) {
    let due = SESSION.with_borrow_mut(|session| {
        let (app, screen) = session.as_mut()?;
        app.device.now = platform::now();
        step(app);
        let is_live = app.follow_table();
        screen.update(|shown| {
            let last = std::mem::take(shown);
            *shown = app.screen().after(&last);
            if shown.route != last.route && !app.device.wide {
                shown.cut_to_its_top();
            }
            if shown.is_cut {
                platform::after_paint(|| change(&|_| {}));
            }
        });
        Some((std::mem::take(&mut app.effects), app.awaited(), is_live))
    });
    let (effects, awaited, is_live) = due.unwrap_or_default();
    effects.into_iter().for_each(perform);
    if is_live {
        platform::after_paint(tell_the_table);
    }
    if awaited.is_empty()
        && let Some(show) = SHOW.take()
    {
        show();
        platform::after(PAUSE_MILLISECONDS, parts::fetch_the_rest);
    }
    awaited.into_iter().for_each(parts::ask_for);
}

fn tell_the_table() {
    let orders = SESSION.with_borrow_mut(|session| {
        let (app, _) = session.as_mut()?;
        app.tell_the_table();
        Some(std::mem::take(&mut app.effects))
    });
    orders.into_iter().flatten().for_each(perform);
}

fn copy(text: String, told: bool) {
    let sent = text.clone();
    let then = move |copied| match copied {
        true if told => {}
        true => change(&|app| app.tell(Tone::Plain, "The link is copied.")),
        false => change(&|app| app.copy_by_hand(&text)),
    };
    outside::copy(&sent, Box::new(then));
}

fn perform(effect: Effect) {
    match effect {
        Effect::Address { hash, replace } => platform::set_address(&hash, replace),
        Effect::Copy(text) => copy(text, true),
        Effect::Share { title, url } => {
            let link = url.clone();
            let then = move |shared| {
                if let Shared::Failed = shared {
                    copy(url, false);
                }
            };
            outside::share_link(&title, &link, Box::new(then));
        }
        Effect::ShareFile { name, text, then } => {
            let then = move |shared| match shared {
                Shared::Sent => send(&then),
                Shared::Cancelled => warn("It was not sent anywhere, so there is no new backup."),
                Shared::Failed => send(&Share::DownloadBackup.action()),
            };
            outside::share_file(&name, &text, Box::new(then));
        }
        Effect::Download { name, text } => {
            if outside::download(&name, &text).is_none() {
                change(&|app| app.copy_by_hand(&text));
            }
        }
        Effect::Fetch { path, then } => {
            outside::fetch(&path, Box::new(move |text| send_with(&then, &text.unwrap_or_default())))
        }
        Effect::ToTop => page::turn(),
        Effect::Relay(order) => {
            platform::announce_with("hackpack-relay", &crate::save::json(&order));
        }
        Effect::Canvas(order) => platform::announce_with("hackpack-canvas", &order),
        Effect::Print => page::print(),
        Effect::SelectLine(line) => _ = page::select_line(line),
        Effect::Update => platform::announce("hackpack-apply-update"),
    }
}
