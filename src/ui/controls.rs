//! Widgets that take a value: fields, tracks, menus, switches and files.

use super::fingers;
use super::html::{div, label, nothing, optional, span};
use super::session::{send, send_step, send_typed, send_with, type_number, typed_for, warn};
use crate::app::typing;
use crate::platform::announce_with;
use crate::platform::outside::read_file;
use crate::rules::{Action, Input, whole_number};
use leptos::prelude::*;

/// The largest backup, which is the largest file of any kind.
const LARGEST_FILE: f64 = 20.0 * 1024.0 * 1024.0;

/// What each is called here, and by the browser.
const ENCODINGS: [(&str, &str); 12] = [
    ("Not chosen", ""),
    ("Western (Windows, Excel)", "windows-1252"),
    ("Western (Mac)", "macintosh"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Japanese", "shift_jis"),
    ("Korean", "euc-kr"),
    ("Simplified Chinese", "gb18030"),
    ("Traditional Chinese", "big5"),
    ("UTF-8, with letters lost", "utf-8"),
];

#[derive(Clone)]
enum Sends {
    EachKeystroke(Action),
    OnLeaving(Action),
    /// Keeps what is typed under this label, until its form is sent.
    Nothing(String),
}

fn input(value: &str, spoken: &str, hint: &str, sends: Sends) -> AnyView {
    let numeric = matches!(sends, Sends::OnLeaving(_))
        && whole_number(if value.is_empty() { hint } else { value }).is_some();
    // A numeric keypad may have no minus, which a score at 0 or below may well need.
    let has_digits_alone = numeric && whole_number(value).is_none_or(|number| number > 0);
    let on_leaving = sends.clone();
    let typed = if let Sends::OnLeaving(action) = &sends { typed_for(action) } else { None };
    view! {
        <input
            type="text"
            autocomplete="off"
            inputmode=has_digits_alone.then(|| "numeric".to_owned())
            aria-label=optional(spoken)
            placeholder=optional(hint)
            size=numeric.then(|| value.len().max(2).to_string())
            prop:value=typed.unwrap_or(value.to_owned())
            on:input=move |event| match &sends {
                Sends::EachKeystroke(action) => send_with(action, &event_target_value(&event)),
                Sends::Nothing(label) => send(&typing(label, &event_target_value(&event))),
                Sends::OnLeaving(action) => type_number(action, event_target_value(&event), false),
            }
            on:change=move |_| {
                if let Sends::OnLeaving(action) = &on_leaving
                    && let Some(typed) = typed_for(action)
                {
                    type_number(action, typed, true);
                    // Its result would slide under the tap that has left the field.
                    if !fingers::is_down() {
                        send_typed(false);
                    }
                }
            }
        />
    }
    .into_any()
}

pub fn field(name: &str, value: &str, hint: &str, kind: Input, action: Action) -> AnyView {
    let labelled = |class, control| label(class, vec![span("label", name), control]);
    match kind {
        Input::Line => labelled("field", input(value, "", hint, Sends::EachKeystroke(action))),
        Input::Number => labelled("field", input(value, "", hint, Sends::OnLeaving(action))),
        Input::Fixed => {
            let area = view! { <textarea readonly prop:value=value.to_owned() /> };
            div("field lines", vec![labelled("field", area.into_any())])
        }
        Input::Lines | Input::Page => {
            let area = view! {
                <textarea
                    placeholder=optional(hint)
                    spellcheck=(kind == Input::Page).then(|| "false".to_owned())
                    prop:value=value.to_owned()
                    on:input=move |event| send_with(&action, &event_target_value(&event))
                />
            };
            let class = match (kind, value.is_empty()) {
                (Input::Page, _) => "field manuscript",
                (_, true) => "field lines blank",
                (_, false) => "field lines",
            };
            // A textarea prints only the lines in view, so paper gets a copy.
            let printed = if kind == Input::Page { "" } else { value };
            div(class, vec![labelled("field", area.into_any()), span("print-only", printed)])
        }
        Input::Submit(verb) => {
            let typed = labelled("field", input(value, "", hint, Sends::Nothing(name.to_owned())));
            let action = action.with(value);
            let submit = move |event: leptos::ev::SubmitEvent| {
                event.prevent_default();
                send(&action);
            };
            view! { <form on:submit=submit>{typed}<button class="button">{verb.to_owned()}</button></form> }.into_any()
        }
    }
}

pub fn track(
    name: &str,
    whose: &str,
    now: i64,
    max: Option<i64>,
    rising: bool,
    action: &Action,
) -> AnyView {
    let spoken = if whose.is_empty() { name.to_owned() } else { format!("{name} of {whose}") };
    let step = |sign: &str, word, by: i64| {
        let action = action.clone();
        // It steps from what has just been typed, which the page may not show yet.
        let from = move |action: &Action| typed_for(action).and_then(|typed| whole_number(&typed));
        view! {
            <button
                type="button"
                class="step"
                aria-label=format!("{word} {spoken}")
                data-keys=spoken.clone()
                on:click=move |_| send_step(&action.clone().with(from(&action).unwrap_or(now).saturating_add(by)))
            >
                {span("", sign)}
            </button>
        }
        .into_any()
    };
    let value = input(&now.to_string(), &spoken, "", Sends::OnLeaving(action.clone()));
    let of = max.map_or_else(nothing, |max| span("max", &format!("/{max}")));
    let class = if max.is_some_and(|max| max > 0 && if rising { now >= max } else { now <= 0 }) {
        "track spent"
    } else if action.is_draft() {
        "track draft"
    } else {
        "track"
    };
    let controls =
        vec![step("−", "Lower", -1), label("value", vec![value, of]), step("+", "Raise", 1)];
    let gauge = max.filter(|&max| max > 0).map_or_else(nothing, |max| {
        view! { <progress max=max.to_string() value=now.max(0).to_string() aria-hidden="true" /> }
            .into_any()
    });
    div(class, vec![span("label", name), div("dial", controls), gauge])
}

/// Any full dot spends one and any empty dot gives one back, so a thumb need not aim.
pub fn dots(whose: &str, now: i64, count: i64, action: &Action) -> AnyView {
    let dot = |nth: i64| {
        let (class, verb, to) =
            if nth <= now { ("dot full", "Spend", now - 1) } else { ("dot", "Regain", now + 1) };
        let action = action.clone().with(to);
        view! {
            <button
                type="button"
                class=class.to_owned()
                aria-label=format!("{verb} {whose}: {nth} of {count}")
                data-keys=whose.to_owned()
                on:click=move |_| send_step(&action)
            />
        }
        .into_any()
    };
    div("dots", (1..=count).map(dot).collect())
}

pub fn select(name: &str, options: &[String], chosen: &str, action: Action) -> AnyView {
    menu(name, options, chosen, Box::new(move |picked| send_with(&action, picked)))
}

fn menu(name: &str, options: &[String], chosen: &str, pick: Box<dyn Fn(&str)>) -> AnyView {
    let options = options.iter().map(|option| {
        view! { <option value=option.clone() prop:selected=option == chosen>{option.clone()}</option> }.into_any()
    });
    let options: Vec<AnyView> = options.collect();
    let menu = view! { <select on:change=move |event| pick(&event_target_value(&event))>{options}</select> };
    label("field", vec![span("label", name), menu.into_any()])
}

pub fn switch(name: &str, hint: &str, on: bool, action: Action) -> AnyView {
    let toggle = view! {
        <input
            type="checkbox"
            role="switch"
            prop:checked=on
            on:change=move |_| send_with(&action, if on { "off" } else { "on" })
        />
    };
    label("switch", vec![span("title", name), toggle.into_any(), span("detail", hint)])
}

/// A file that is not UTF-8 waits until its encoding is chosen. Opening it again asks again.
pub fn file(name: &str, action: Action) -> AnyView {
    let waiting = RwSignal::new_local(None::<web_sys::File>);
    let open = move |file: web_sys::File, encoding: Option<&str>| {
        let (action, is_chosen) = (action.clone().with(file.name()), encoding.is_some());
        let held = file.clone();
        let then = move |text: Option<String>| match text {
            Some(text) if !is_chosen && text.contains(char::REPLACEMENT_CHARACTER) => {
                // The page may have been drawn afresh meanwhile, and this control with it.
                if waiting.try_set(Some(held)).is_some() {
                    warn("That file is not UTF-8. Open it again to choose its encoding.");
                }
            }
            Some(text) => send_with(&action, &text),
            None => warn("The browser could not read that file."),
        };
        read_file(&file, encoding.unwrap_or("utf-8"), Box::new(then));
    };
    let reopen = open.clone();
    let chosen = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        let Some(file) = input.files().and_then(|files| files.get(0)) else {
            return;
        };
        // So that the same file can be opened twice running.
        input.set_value("");
        waiting.set(None);
        if file.size() > LARGEST_FILE {
            return warn("That file is over 20 MB, the most that Hackpack opens.");
        }
        open(file, None);
    };
    let question = move || {
        let Some(file) = waiting.try_get().flatten() else { return nothing() };
        let (reopen, asked) =
            (reopen.clone(), format!("{} is not UTF-8. Choose its encoding", file.name()));
        let menu = menu(
            &asked,
            &ENCODINGS.map(|(name, _)| name.to_owned()),
            ENCODINGS[0].0,
            Box::new(move |picked| {
                let known = ENCODINGS.iter().skip(1).find(|(name, _)| *name == picked);
                if let Some((_, encoding)) = known {
                    reopen(file.clone(), Some(encoding));
                }
            }),
        );
        view! { <div class="warning" role="alert">{menu}</div> }.into_any()
    };
    let input = view! { <input type="file" on:change=chosen /> }.into_any();
    (label("button file", vec![span("", name), input]), question).into_any()
}

/// `assets/canvas.js` finds the file by the input's id.
pub fn photo(name: &str, action: &Action) -> AnyView {
    let order = serde_json::json!({ "then": action }).to_string();
    let chosen = move |_| announce_with("hackpack-canvas", &order);
    let input = view! { <input type="file" id="photo" accept="image/*" on:change=chosen /> };
    label("button file", vec![span("", name), input.into_any()])
}

/// Its text is not in the page at all until the cover is held.
pub fn secret(name: &str, text: &str) -> AnyView {
    let (held, text) = (RwSignal::new(false), text.to_owned());
    let shown = move || {
        if held.get() { span("detail", &text) } else { span("cover", "Hold to read") }
    };
    view! {
        <button
            type="button"
            class="secret"
            on:pointerdown=move |_| held.set(true)
            on:pointerup=move |_| held.set(false)
            on:pointerleave=move |_| held.set(false)
            on:blur=move |_| held.set(false)
            // A keyboard or screen reader clicks with no count, and cannot hold.
            on:click=move |event| held.set(event.detail() == 0 && !held.get_untracked())
        >
            {span("title", name)}
            {shown}
        </button>
    }
    .into_any()
}
