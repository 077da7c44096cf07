//! localStorage as a `Disk`.

use crate::save::Disk;
use gloo_storage::{LocalStorage, Storage};
use leptos::prelude::window;
use wasm_bindgen::JsCast;

/// Other sites on the same host share the storage.
const PREFIX: &str = "hackpack:";

/// Holds nothing and takes nothing where the browser blocks site data.
pub struct BrowserDisk(Option<web_sys::Storage>);

impl BrowserDisk {
    pub fn open() -> Self {
        // gloo-storage aborts on blocked storage, so ask the window first.
        let allowed = matches!(window().local_storage(), Ok(Some(_)));
        BrowserDisk(allowed.then(LocalStorage::raw))
    }
}

impl Disk for BrowserDisk {
    fn get(&self, key: &str) -> Option<String> {
        self.0.as_ref()?.get_item(&[PREFIX, key].concat()).ok()?
    }

    fn set(&self, key: &str, text: Option<&str>) -> bool {
        let key = [PREFIX, key].concat();
        self.0.as_ref().is_some_and(|storage| match text {
            Some(text) => storage.set_item(&key, text).is_ok(),
            None => storage.remove_item(&key).is_ok(),
        })
    }

    fn keys(&self) -> Vec<String> {
        let keys = self.0.iter().flat_map(|storage| {
            js_sys::Object::keys::<wasm_bindgen::JsValue>(storage.unchecked_ref())
        });
        keys.filter_map(|key| Some(key.as_string()?.strip_prefix(PREFIX)?.to_owned())).collect()
    }
}

/// The key that a `storage` event is about; `Some(None)` if all were cleared.
pub fn changed_key(event: &web_sys::Event) -> Option<Option<String>> {
    match event.unchecked_ref::<web_sys::StorageEvent>().key() {
        Some(key) => Some(Some(key.strip_prefix(PREFIX)?.to_owned())),
        None => Some(None),
    }
}
