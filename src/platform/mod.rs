//! Every call to the browser, bar drawing.

pub mod outside;
pub mod page;
mod storage;

pub use storage::{BrowserDisk, changed_key};

use crate::app::Device;
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;

/// Listens for as long as the page lives.
pub fn listen(event: &str, handler: fn(web_sys::Event)) {
    let handler = Closure::<dyn FnMut(web_sys::Event)>::new(handler).into_js_value();
    let _ = window().add_event_listener_with_callback(event, handler.unchecked_ref());
}

pub fn now() -> i64 {
    (js_sys::Date::now() / 1000.0) as i64
}

pub fn seed() -> u64 {
    getrandom::u64().unwrap_or(js_sys::Date::now() as u64)
}

pub fn device() -> Device {
    let address = window().location().href().unwrap_or_default();
    // Only iOS has `standalone`, and it is false in a tab.
    let standalone = js_sys::Reflect::get(&window().navigator(), &"standalone".into());
    Device {
        now: now(),
        home: address.split(['#', '?']).next().unwrap_or_default().to_owned(),
        ios_tab: standalone.is_ok_and(|standalone| standalone == JsValue::FALSE),
        update_ready: document()
            .document_element()
            .is_some_and(|root| root.has_attribute("data-update")),
    }
}

/// The address bar's route, decoded and without its `#/`.
pub fn route() -> String {
    let hash = window().location().hash().unwrap_or_default();
    let route = hash.trim_start_matches(['#', '/']);
    js_sys::decode_uri_component(route).map_or_else(|_| route.to_owned(), String::from)
}

pub fn set_address(hash: &str, replace: bool) {
    if let Ok(history) = window().history() {
        let _ = match replace {
            true => history.replace_state_with_url(&JsValue::NULL, "", Some(hash)),
            false => history.push_state_with_url(&JsValue::NULL, "", Some(hash)),
        };
    }
}

/// Asks `boot.js` to switch to the version that is waiting.
pub fn update() {
    if let Ok(event) = web_sys::Event::new("hackpack-apply-update") {
        let _ = window().dispatch_event(&event);
    }
}
