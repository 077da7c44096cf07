//! A light that is burning, drawn as a torch that shortens with each turn.

use super::explore::{Explore, Procedure, bearers, burns, is_named, light_in};
use super::inventory::{self, USED_UP, USING, each_item_row};
use crate::content::reader::Does;
use crate::rules::widget::{Piece, Shape, button, styled};
use crate::rules::{Scene, Sheet, Verb, View, Widget, kit};

/// Where the stick starts, past its grip.
const GRIP: i32 = 44;

/// The lights of one bearer or, with none named, of everyone.
pub fn burning(scene: &Scene, bearer: Option<&str>) -> Widget {
    let mut torches = Vec::new();
    for (place, timer) in scene.timers.iter().enumerate() {
        let Some((who, item)) = burns(timer) else { continue };
        if bearer.is_none_or(|id| id == who) {
            let class = if timer.left > 1 { "torch" } else { "torch guttering" };
            let mut row = kit::timer(place, timer);
            // One bearer may have both a torch and a lantern alight.
            if let Piece::Row(row) = row.piece_mut() {
                row.detail = item;
            }
            torches.push(styled(class, vec![row, torch(timer.left)]));
        }
    }
    let any = !torches.is_empty();
    styled("screen-only", torches).when(any)
}

/// Gives whatever they could light a button for that, in place of one that would only spend or
/// time it. While it burns, the button puts it out.
pub fn offer(sheet: &Sheet, view: View, widgets: &mut [Widget]) {
    if !bearers(view.scene).any(|own| own.id == sheet.id) {
        return;
    }
    let procedure = Procedure::of(view.rules);
    let alight = view.scene.timers.iter().filter_map(burns).filter(|(who, _)| *who == sheet.id);
    let alight: Vec<String> = alight.map(|(_, name)| name).collect();
    each_item_row(widgets, &mut |place, row| {
        let Some(item) = sheet.items.get(place) else { return };
        let (label, verb) = if alight.iter().any(|name| is_named(item, name, view.rules)) {
            row.tags.retain(|tag| tag != USED_UP);
            row.tags.push("Alight".to_owned());
            ("Put out", Explore::PutOut)
        } else if light_in(item, &procedure, view.rules).is_some() {
            ("Light", Explore::LightThis { place })
        } else {
            return;
        };
        let effects = inventory::effects_of(item, view.rules);
        if effects.iter().all(|effect| matches!(effect.does, Does::Timer { .. })) {
            row.controls
                .retain(|own| !matches!(own.piece(), Piece::Button(own) if own.label == USING));
        }
        row.controls
            .push(button(label, verb.by(sheet)).spoken(&format!("{label}: {}", item.name())));
    });
}

/// The last six turns take most of the length, so that a lantern's four hours fit too.
fn length(turns: i32) -> i32 {
    GRIP + 30 * turns.clamp(0, 6) + 4 * (turns.clamp(6, 24) - 6)
}

fn torch(turns: i32) -> Widget {
    let (end, whole) = (length(turns), length(turns.max(6)));
    let bands: String =
        (1..turns.min(24)).map(|turn| format!("M{} 38l-3 14", length(turn))).collect();
    let shapes = [
        ("faint", format!("M{end} 39H{whole}v12H{end}")),
        ("paper", format!("M{GRIP} 39L{end} 37v16L{GRIP} 51z{bands}")),
        ("ink", format!("M3 42L{GRIP} 38v14L3 48z")),
        (
            "flame",
            format!(
                "M{end} 57c-21-2-22-20-13-31q1 7 6 9c-3-14 3-25 12-33c-2 12 7 17 8 27q4-3 4-9c10 14 6 36-17 37z"
            ),
        ),
        ("core", format!("M{end} 54c-11-2-8-14 2-25c0 9 14 22-2 25z")),
    ];
    Widget::new(Piece::Picture {
        label: format!("Burning for {}", kit::count(turns.into(), "turn")),
        width: 324,
        height: 60,
        shapes: shapes.map(|(paint, path)| Shape { path, paint, ..Shape::default() }).into(),
    })
}
