//! Text leaving and entering the app: the clipboard, the share sheet and files.

use js_sys::{Object, Promise, Reflect};
use leptos::prelude::{document, window};
use wasm_bindgen::prelude::*;

// Bound by hand, since each may be missing and must then fail, not throw.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "clipboard"], js_name = writeText)]
    fn write_text(text: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = share)]
    fn system_share(data: &Object) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_namespace = navigator, js_name = canShare)]
    fn can_share(data: &Object) -> Result<bool, JsValue>;
    #[wasm_bindgen(method, js_name = then)]
    fn settle(this: &Thenable, kept: &JsValue, broken: &JsValue);
    type Thenable;
}

#[wasm_bindgen(module = "/assets/texts.js")]
extern "C" {
    #[wasm_bindgen(js_name = shippedText)]
    fn fetch_shipped(path: &str) -> Promise;
}

/// One of the release's own texts, or nothing if it cannot be fetched.
pub async fn shipped_text(path: &str) -> Option<String> {
    wasm_bindgen_futures::JsFuture::from(fetch_shipped(path)).await.ok()?.as_string()
}

pub type Then<T> = Box<dyn FnOnce(T)>;

/// Calls `then` with what the promise gives, or with why it failed or could not start.
pub(super) fn after(promise: Result<Promise, JsValue>, then: Then<Result<JsValue, JsValue>>) {
    let promise = promise.unwrap_or_else(|fault| Promise::reject(&fault));
    let then = std::rc::Rc::new(std::cell::Cell::new(Some(then)));
    let callback = |wrap: fn(JsValue) -> Result<JsValue, JsValue>| {
        let then = then.clone();
        let call = move |value| then.take().map_or((), |then| then(wrap(value)));
        Closure::<dyn FnMut(JsValue)>::new(call).into_js_value()
    };
    promise.unchecked_ref::<Thenable>().settle(&callback(Ok), &callback(Err));
}

/// Tells `then` whether it worked.
pub fn copy(text: &str, then: Then<bool>) {
    after(write_text(text), Box::new(move |copied| then(copied.is_ok())));
}

pub enum Shared {
    Sent,
    Cancelled,
    /// There is no share sheet, or it would not open.
    Failed,
}

fn share(data: &Object, then: Then<Shared>) {
    let cancelled = |fault: &JsValue| {
        Reflect::get(fault, &"name".into()).is_ok_and(|name| name == "AbortError")
    };
    let outcome = move |shared: Result<JsValue, JsValue>| match shared {
        Ok(_) => then(Shared::Sent),
        Err(fault) if cancelled(&fault) => then(Shared::Cancelled),
        Err(_) => then(Shared::Failed),
    };
    after(system_share(data), Box::new(outcome));
}

fn object(fields: &[(&str, JsValue)]) -> Object {
    let object = Object::new();
    for (name, value) in fields {
        let _ = Reflect::set(&object, &(*name).into(), value);
    }
    object
}

pub fn share_link(title: &str, url: &str, then: Then<Shared>) {
    share(&object(&[("title", title.into()), ("url", url.into())]), then);
}

fn with_file(name: &str, text: &str) -> Object {
    let kind = web_sys::FilePropertyBag::new();
    kind.set_type("text/plain");
    let parts = js_sys::Array::of1(&text.into());
    let file = web_sys::File::new_with_str_sequence_and_options(&parts, name, &kind);
    object(&[("files", file.into_iter().collect::<js_sys::Array>().into())])
}

pub fn can_share_files() -> bool {
    can_share(&with_file("backup.txt", "")).unwrap_or(false)
}

pub fn share_file(name: &str, text: &str, then: Then<Shared>) {
    share(&with_file(name, text), then);
}

pub fn download(name: &str, text: &str) -> Option<()> {
    let kind = web_sys::BlobPropertyBag::new();
    kind.set_type("application/octet-stream");
    let parts = js_sys::Array::of1(&text.into());
    let blob = web_sys::Blob::new_with_str_sequence_and_options(&parts, &kind).ok()?;
    let link: web_sys::HtmlAnchorElement = document().create_element("a").ok()?.unchecked_into();
    link.set_href(&web_sys::Url::create_object_url_with_blob(&blob).ok()?);
    link.set_download(name);
    link.click();
    Some(())
}

/// Gives `then` the file's text, or nothing if it cannot be read. A byte order mark outranks
/// `encoding`, and bytes that do not fit it become U+FFFD.
pub fn read_file(file: &web_sys::File, encoding: &str, then: Then<Option<String>>) -> Option<()> {
    let reader = web_sys::FileReader::new().ok()?;
    reader.read_as_text_with_label(file, encoding).ok()?;
    let done = reader.clone();
    let loaded =
        Closure::once_into_js(move || then(done.result().ok().and_then(|text| text.as_string())));
    reader.set_onloadend(Some(loaded.unchecked_ref()));
    Some(())
}

/// Gives `then` the text of a file beside the app, or nothing if it is not there.
pub fn fetch(path: &str, then: Then<Option<String>>) {
    after(
        Ok(window().fetch_with_str(path)),
        Box::new(|response| match response.map(JsCast::unchecked_into::<web_sys::Response>) {
            Ok(response) if response.ok() => {
                after(
                    response.text(),
                    Box::new(|text| then(text.ok().and_then(|text| text.as_string()))),
                );
            }
            _ => then(None),
        }),
    );
}
