//! Every call to the browser, bar drawing.

pub mod outside;
pub mod page;
mod storage;
pub mod taps;

pub use storage::{BrowserDisk, changed_key};

use crate::app::{Device, Offline, Safari, route_of};
use leptos::prelude::{document, queue_microtask, request_animation_frame, window};
use wasm_bindgen::prelude::*;

/// Listens for as long as the page lives, before any element hears of the event.
pub fn listen(event: &str, handler: fn(web_sys::Event)) {
    let handler = Closure::<dyn FnMut(web_sys::Event)>::new(handler).into_js_value();
    let _ =
        window().add_event_listener_with_callback_and_bool(event, handler.unchecked_ref(), true);
}

/// Runs once the present event, and those that the browser sends with it, are over.
pub fn soon(then: fn()) {
    after(0, then);
}

pub fn after(milliseconds: i32, then: fn()) {
    let then = Closure::once_into_js(then);
    let _ = window()
        .set_timeout_with_callback_and_timeout_and_arguments_0(then.unchecked_ref(), milliseconds);
}

/// Runs once what has changed is on screen. A hidden page paints nothing, so it does not wait.
pub fn after_paint(then: fn()) {
    match document().hidden() {
        true => queue_microtask(then),
        false => request_animation_frame(move || request_animation_frame(then)),
    }
}

pub fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}

pub fn seed() -> u64 {
    getrandom::u64().unwrap_or(js_sys::Date::now() as u64)
}

pub fn device() -> Device {
    let address = window().location().href().unwrap_or_default();
    // Only Safari has `standalone`, and it is false in a tab.
    let standalone = js_sys::Reflect::get(&window().navigator(), &"standalone".into());
    let touched = window().navigator().max_touch_points() > 0;
    let safari = if touched { Safari::Mobile } else { Safari::Mac };
    Device {
        now: now(),
        utc_offset: -60 * js_sys::Date::new_0().get_timezone_offset() as i64,
        home: address.split(['#', '?']).next().unwrap_or_default().to_owned(),
        safari: (standalone == Ok(JsValue::FALSE)).then_some(safari),
        // A laptop's share sheet often has no way to save a file.
        shares_files: touched && outside::can_share_files(),
        wide: is_wide(),
        offline: offline(),
        update_ready: noted("data-update").is_some(),
    }
}

pub fn is_wide() -> bool {
    window().inner_width().ok().and_then(|width| width.as_f64()) >= Some(1152.0)
}

/// What `boot.js` has noted on the page.
fn noted(attribute: &str) -> Option<String> {
    document().document_element()?.get_attribute(attribute)
}

pub fn offline() -> Offline {
    match noted("data-offline").as_deref() {
        Some("ready") => Offline::Ready,
        Some("unavailable") => Offline::Unavailable,
        _ => Offline::Preparing,
    }
}

pub fn route() -> String {
    route_of(&window().location().hash().unwrap_or_default())
}

pub fn set_address(hash: &str, replace: bool) {
    if let Ok(history) = window().history() {
        let _ = match replace {
            true => history.replace_state_with_url(&JsValue::NULL, "", Some(hash)),
            false => history.push_state_with_url(&JsValue::NULL, "", Some(hash)),
        };
    }
}

/// Asks `boot.js` for something: to switch to the version that is waiting, or for the scanner.
pub fn announce(event: &str) {
    announce_with(event, "");
}

/// The same, with a text.
pub fn announce_with(event: &str, detail: &str) {
    if let Ok(event) = web_sys::Event::new(event) {
        let _ = js_sys::Reflect::set(&event, &"detail".into(), &detail.into());
        let _ = window().dispatch_event(&event);
    }
}

/// The text that one of our scripts has sent with an event.
pub fn detail(event: &web_sys::Event) -> String {
    let detail = js_sys::Reflect::get(event, &"detail".into());
    detail.ok().and_then(|detail| detail.as_string()).unwrap_or_default()
}
