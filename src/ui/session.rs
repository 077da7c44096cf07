//! Holds the app, hands it each tap and browser event, and carries out its effects.

use crate::app::{App, Effect, Screen};
use crate::platform::{self, BrowserDisk, outside, page};
use crate::rules::{Action, Tone};
use leptos::prelude::*;
use std::cell::{Cell, RefCell};

thread_local! {
    static SESSION: RefCell<Option<(App, ArcRwSignal<Screen>)>> = const { RefCell::new(None) };
    static VALUES_SENT: Cell<u32> = const { Cell::new(0) };
}

pub fn begin() -> ArcRwSignal<Screen> {
    let app = App::new(Box::new(BrowserDisk::open()), platform::device(), platform::seed());
    let screen = ArcRwSignal::new(Screen::default());
    SESSION.set(Some((app, screen.clone())));
    follow_address();
    platform::listen("hashchange", |_| follow_address());
    platform::listen("storage", |event| {
        if let Some(key) = platform::changed_key(&event) {
            change(&|app| app.store.forget(key.as_deref()));
        }
    });
    platform::listen("hackpack-update", |_| change(&|app| app.device.update_ready = true));
    platform::listen("visibilitychange", |_| {
        // A sleeping tab may have missed what others wrote.
        change(&|app| {
            app.store.forget(None);
            page::keep_awake(app.keeps_awake());
        });
    });
    screen
}

fn follow_address() {
    let route = platform::route();
    change(&|app| app.open(&route));
}

pub fn send(action: &Action) {
    change(&|app| app.act(action.clone()));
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

fn change(step: &dyn Fn(&mut App)) {
    let effects = SESSION.with_borrow_mut(|session| {
        let (app, screen) = session.as_mut()?;
        app.device.now = platform::now();
        step(app);
        screen.set(app.screen());
        Some(std::mem::take(&mut app.effects))
    });
    effects.into_iter().flatten().for_each(perform);
}

fn perform(effect: Effect) {
    const NO_CLIPBOARD: &str =
        "This browser would not copy it. Select the text and copy it by hand, or save a file.";
    match effect {
        Effect::Address { hash, replace } => platform::set_address(&hash, replace),
        Effect::Copy(text) => outside::copy(&text, |copied| {
            if !copied {
                warn(NO_CLIPBOARD);
            }
        }),
        Effect::Share { title, url } => outside::share(&title, url, |copied| match copied {
            true => change(&|app| app.tell(Tone::Plain, "The link is copied.")),
            false => warn(NO_CLIPBOARD),
        }),
        Effect::Download { name, text } => {
            if outside::download(&name, &text).is_none() {
                warn("This browser would not save the file.");
            }
        }
        Effect::Fetch { path, then } => {
            outside::fetch(&path, Box::new(move |text| send_with(&then, &text.unwrap_or_default())))
        }
        Effect::Print => page::print(),
        Effect::Update => platform::update(),
    }
}
