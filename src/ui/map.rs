//! An adventure's map. `assets/map.js` owns its view, and tells of taps on it.

use super::html::{div, nothing, optional};
use crate::platform;
use crate::rules::widget::Chart;
use leptos::prelude::*;

pub fn map(chart: &Chart) -> AnyView {
    platform::announce("hackpack-map");
    let layer =
        |(paint, path): &(String, String)| view! { <path class=paint.clone() d=path.clone() /> };
    let key = |(key, x, y): &(String, i32, i32)| view! { <text x=*x y=*y>{key.clone()}</text> };
    let here = chart.here.map_or_else(nothing, |(x, y)| {
        view! { <circle class="here" cx=x cy=y r="33" /> }.into_any()
    });
    let [left, top, width, height] = chart.bounds;
    let drawing = view! {
        <svg
            class=if chart.is_hexes { "hexes" } else { "" }
            role="img"
            aria-label=chart.label.clone()
            data-bounds=format!("{left} {top} {width} {height}")
            data-taps=optional(if chart.takes_taps { "yes" } else { "" })
        >
            <g>{chart.layers.iter().map(layer).collect::<Vec<_>>()}</g>
            <g>{here}</g>
            <g>{chart.keys.iter().map(key).collect::<Vec<_>>()}</g>
        </svg>
    };
    let zoom = |sign: &'static str, label: &'static str, by: &'static str| {
        view! { <button type="button" class="button square" aria-label=label data-zoom=by data-keys="zoom">{sign}</button> }
            .into_any()
    };
    div(
        "map",
        vec![
            drawing.into_any(),
            div("zoom", vec![zoom("+", "Zoom in", "1.5"), zoom("−", "Zoom out", "0.67")]),
        ],
    )
}
