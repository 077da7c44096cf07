//! Widgets that are drawn: dice, bars and pictures.

use super::html::{Aria, button, div, icon, optional, span, woodcut};
use super::session::send;
use crate::dice::Face;
use crate::rules::widget::{Art, Bar, Shape};
use leptos::prelude::*;

/// Each die as its outline, on a 48 by 48 square.
fn outline(sides: u32) -> &'static str {
    match sides {
        4 => "M24 2 47 43H1z",
        0 | 6 => "M9 5h30q4 0 4 4v30q0 4-4 4H9q-4 0-4-4V9q0-4 4-4z",
        8 => "M24 1 46 24 24 47 2 24z",
        10 | 100 => "M24 1 45 22v8L24 46 3 30v-8z",
        12 => "M24 2 47 19 38 45H10L1 19z",
        20 => "M24 1 44 12v24L24 47 4 36V12z",
        _ => "M24 3a21 21 0 1 0 .01 0z",
    }
}

pub fn dice(faces: &[Face]) -> AnyView {
    let die = |face: &Face| {
        let (state, said) = match (face.kept, face.success) {
            (false, _) => ("dropped", "dropped "),
            (true, true) => ("kept success", "success, "),
            (true, false) => ("kept", ""),
        };
        let class = format!("die d{} {state}", face.sides);
        let name = if face.sides == 0 { "dF".to_owned() } else { format!("d{}", face.sides) };
        let spoken = format!("{said}{name}: ");
        div(
            &class,
            vec![
                icon("", 48, outline(face.sides)),
                span("spoken", &spoken),
                span("face", &face.value.to_string()),
            ],
        )
    };
    div("dice", faces.iter().map(die).collect())
}

pub fn art(art: &Art) -> AnyView {
    let drawn = vec![match art.photo.as_str() {
        "" => woodcut("", art.name),
        jpeg => view! { <img alt="" src=["data:image/jpeg;base64,", jpeg].concat() /> }.into_any(),
    }];
    let class = ["art ", &art.class].concat();
    let aria = Aria { label: &art.spoken, pressed: art.pressed, ..Aria::default() };
    match &art.action {
        Some(action) => button(&class, aria, action.clone(), drawn),
        None => div(&class, drawn),
    }
}

pub fn bars(bars: &[Bar]) -> AnyView {
    let cells = bars.iter().flat_map(|bar| {
        let class = format!("series-{}", bar.series);
        let length = view! { <progress class=class max="1000" value=bar.share.to_string() aria-hidden="true" /> };
        [div("label", vec![span("", &bar.label)]), length.into_any(), div("value", vec![span("", &bar.value)])]
    });
    div("bars", cells.collect())
}

fn shape(shape: &Shape) -> AnyView {
    let (tapped, keyed) = (shape.action.clone(), shape.action.clone());
    let live = |value| {
        if shape.action.is_some() { optional(value) } else { None }
    };
    view! {
        <g
            class=shape.paint.to_owned()
            role=live("button")
            tabindex=live("0")
            on:click=move |_| tapped.iter().for_each(send)
            on:keydown=move |event| keyed.iter().filter(|_| matches!(event.key().as_str(), "Enter" | " ")).for_each(send)
        >
            <path d=optional(&shape.path) />
            <text x=shape.at.0.to_string() y=shape.at.1.to_string()>{shape.text.clone()}</text>
        </g>
    }
    .into_any()
}

pub fn picture(label: &str, width: u32, height: u32, shapes: &[Shape]) -> AnyView {
    let role = if shapes.iter().any(|shape| shape.action.is_some()) { "group" } else { "img" };
    let shapes: Vec<AnyView> = shapes.iter().map(shape).collect();
    view! {
        <svg class="picture" viewBox=format!("0 0 {width} {height}") role=role.to_owned() aria-label=label.to_owned()>
            {shapes}
        </svg>
    }
    .into_any()
}
