//! The page around the views: its title, theme, focus and the screen's sleep.

use super::outside::after;
use js_sys::Promise;
use leptos::prelude::{document, window};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlDialogElement, HtmlElement, HtmlTextAreaElement};

// web-sys keeps the wake lock behind an unstable flag.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = ["navigator", "wakeLock"], js_name = request)]
    fn request_wake_lock(kind: &str) -> Result<Promise, JsValue>;
    type WakeLock;
    #[wasm_bindgen(method)]
    fn release(this: &WakeLock);
}

thread_local! {
    static WAKE_LOCK: RefCell<Option<WakeLock>> = const { RefCell::new(None) };
}

/// The browser drops the lock whenever the page hides, so call this again when it shows.
pub fn keep_awake(wanted: bool) {
    if let Some(lock) = WAKE_LOCK.take() {
        lock.release();
    }
    if wanted {
        after(
            request_wake_lock("screen"),
            Box::new(|lock| WAKE_LOCK.set(lock.ok().map(JsCast::unchecked_into))),
        );
    }
}

fn find(selector: &str) -> Option<HtmlElement> {
    Some(document().query_selector(selector).ok()??.unchecked_into())
}

pub fn remove_splash() {
    if let Some(splash) = find("#splash") {
        splash.remove();
    }
}

pub fn dress(title: &str, theme: &str) {
    document().set_title(title);
    if let Some(root) = document().document_element() {
        let _ = root.set_attribute("data-theme", theme);
    }
}

/// Starts a new page at its top, with its folds closed and its heading announced.
pub fn turn() {
    while let Some(fold) = find("main details[open]") {
        let _ = fold.remove_attribute("open");
    }
    if let Some(heading) = find("main h1") {
        let _ = heading.focus();
    }
    window().scroll_to_with_x_and_y(0.0, 0.0);
}

/// How far down the page an element starts.
fn top(element: &HtmlElement) -> i32 {
    element.offset_top() + element.offset_parent().map_or(0, |parent| top(parent.unchecked_ref()))
}

/// Scrolls the fighters out from under the result, but never the first of them off the top.
pub fn uncover_fighters() -> Option<()> {
    let (first, after, tray) = (find(".fighters")?, find(".battle > .after")?, find("aside")?);
    let spare = top(&first) - window().scroll_y().ok()? as i32;
    let covered = (top(&after) - top(&tray)).min(spare);
    // On a laptop the result lies beside them.
    if covered > 0 && find(".spread").is_none() {
        window().scroll_by_with_x_and_y(0.0, covered.into());
    }
    Some(())
}

pub fn show_dialog(open: bool) -> Option<()> {
    let dialog: HtmlDialogElement = find("dialog")?.unchecked_into();
    if !open {
        dialog.close();
        return Some(());
    }
    if !dialog.open() {
        dialog.show_modal().ok()?;
    }
    find("dialog .body")?.set_scroll_top(0);
    // The keyboard comes up only where typing is the one way to answer.
    let typed = find("dialog .body > form:first-child input");
    typed.or_else(|| find("dialog h2"))?.focus().ok()
}

/// A line past the last puts the caret at the end.
pub fn select_line(line: usize) -> Option<()> {
    let area: HtmlTextAreaElement = find(".manuscript textarea")?.unchecked_into();
    let text = area.value();
    let before: String = text.split_inclusive('\n').take(line.saturating_sub(1)).collect();
    let own = text.get(before.len()..)?.lines().next().unwrap_or_default();
    let length = |text: &str| text.encode_utf16().count() as u32;
    // Browsers do not scroll to a selection, and lines wrap, so a copy measures the text above it.
    let copy: HtmlTextAreaElement = area.clone_node().ok()?.unchecked_into();
    copy.set_class_name("measure");
    copy.set_value(&before);
    area.after_with_node_1(&copy).ok()?;
    let top = copy.scroll_height();
    copy.remove();
    area.set_selection_range(length(&before), length(&before) + length(own)).ok()?;
    area.focus().ok()?;
    // High on the screen, since the keyboard is about to cover the rest.
    area.set_scroll_top(top - area.client_height() / 3);
    area.scroll_into_view();
    Some(())
}

pub fn print() {
    let _ = window().print();
}
