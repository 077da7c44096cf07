//! The few elements that every view is built from.
//!
//! Each `view!` compiles to its own code, so the fewer there are, the smaller the bundle.

use super::session::send;
use crate::rules::{Action, pictures};
use leptos::prelude::*;

pub fn nothing() -> AnyView {
    ().into_any()
}

pub fn div(class: &str, children: Vec<AnyView>) -> AnyView {
    view! { <div class=class.to_owned()>{children}</div> }.into_any()
}

/// Empty text draws nothing.
pub fn span(class: &str, text: &str) -> AnyView {
    if text.is_empty() {
        return nothing();
    }
    view! { <span class=class.to_owned()>{text.to_owned()}</span> }.into_any()
}

/// An attribute that is absent when empty.
pub fn optional(text: &str) -> Option<String> {
    (!text.is_empty()).then(|| text.to_owned())
}

/// What a screen reader, and the guard against double taps, are told of a button.
#[derive(Default)]
pub struct Aria<'a> {
    pub label: &'a str,
    pub pressed: Option<bool>,
    pub keys: &'a str,
}

pub fn button(class: &str, aria: Aria, action: Action, children: Vec<AnyView>) -> AnyView {
    view! {
        <button
            type="button"
            class=class.to_owned()
            aria-label=optional(aria.label)
            aria-pressed=aria.pressed.map(|pressed| pressed.to_string())
            data-keys=optional(aria.keys)
            on:click=move |_| send(&action)
        >
            {children}
        </button>
    }
    .into_any()
}

/// One of the pictures that ship.
pub fn woodcut(class: &str, name: &'static str) -> AnyView {
    let address = format!("pictures/{name}.svg#p");
    view! { <svg class=class.to_owned() aria-hidden="true"><use href=address /></svg> }.into_any()
}

/// A stroked path on a square of this size, or a hack's cover by name. A screen reader skips it.
pub fn icon(class: &str, size: u32, path: &str) -> AnyView {
    if let Some(name) = pictures::known(path) {
        return woodcut(class, name);
    }
    view! {
        <svg class=class.to_owned() viewBox=format!("0 0 {size} {size}") aria-hidden="true">
            <path d=path.to_owned() />
        </svg>
    }
    .into_any()
}

pub fn link(class: &str, address: &str, current: bool, children: Vec<AnyView>) -> AnyView {
    let away = !address.starts_with('#');
    view! {
        <a
            class=class.to_owned()
            href=address.to_owned()
            aria-current=current.then(|| "page".to_owned())
            target=away.then(|| "_blank".to_owned())
            rel="noreferrer"
        >
            {children}
        </a>
    }
    .into_any()
}

pub fn heading(title: &str) -> AnyView {
    view! { <h2 tabindex="-1">{title.to_owned()}</h2> }.into_any()
}

pub fn label(class: &str, children: Vec<AnyView>) -> AnyView {
    view! { <label class=class.to_owned()>{children}</label> }.into_any()
}
