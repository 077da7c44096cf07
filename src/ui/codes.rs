//! QR codes going out, and the camera that takes them in.

use super::html::{div, span};
use super::session::draw_code;
use crate::platform;
use leptos::prelude::*;
use std::cell::Cell;

/// Long enough for a slow phone to read one frame, and no longer.
const FRAME_MILLISECONDS: i32 = 180;

thread_local! {
    static FRAME: ArcRwSignal<usize> = ArcRwSignal::new(0);
    static IS_DUE: Cell<bool> = const { Cell::new(false) };
}

/// Only a loop that is on the page asks for the next frame, so the timer stops with it.
fn frame() -> usize {
    if !IS_DUE.replace(true) {
        platform::after(FRAME_MILLISECONDS, || {
            IS_DUE.set(false);
            FRAME.with(|frame| frame.update(|frame| *frame = frame.wrapping_add(1)));
        });
    }
    FRAME.with(ArcRwSignal::get)
}

/// One code, or several in turn. Each is encoded only as it is shown.
pub fn codes(texts: &[String]) -> AnyView {
    let texts = texts.to_vec();
    let shown = move || {
        let count = texts.len();
        let place = if count > 1 { frame() % count } else { 0 };
        let (side, path) = texts.get(place).and_then(|text| draw_code(text)).unwrap_or_default();
        let label =
            if count > 1 { "QR codes of the link, in a loop" } else { "QR code of the link" };
        let code = view! {
            <svg class="picture code" viewBox=format!("0 0 {side} {side}") role="img" aria-label=label.to_owned()>
                <g class="qr"><path d=path /></g>
            </svg>
        };
        let counted = if count > 1 { format!("{} of {count}", place + 1) } else { String::new() };
        div("codes", vec![code.into_any(), span("note", &counted)])
    };
    shown.into_any()
}

/// `assets/scanner.js` puts the camera in it. Leptos would make a custom element anew at each
/// drawing, which would restart the camera.
pub fn camera() -> AnyView {
    platform::announce("hackpack-scanner");
    view! { <div id="camera" /> }.into_any()
}
