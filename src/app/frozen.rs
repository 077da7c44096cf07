//! A sheet drawn to be looked at, and not played.

use crate::rules::Widget;
use crate::rules::text::widgets_text;
use crate::rules::widget::{Piece, paper, stat};

/// Takes out all that could be tapped, since there is no saved sheet for it to act on.
pub fn freeze(widgets: &mut Vec<Widget>) {
    paper::spell_out(widgets);
    widgets.retain(|widget| !widgets_text(std::slice::from_ref(widget)).is_empty());
    for widget in widgets {
        match widget.piece_mut() {
            Piece::Section { rule, body, .. } => {
                rule.clear();
                freeze(body);
            }
            Piece::Group(_, body) => freeze(body),
            Piece::Row(row) => {
                row.action = None;
                freeze(&mut row.controls);
            }
            Piece::Stat { action, .. } => *action = None,
            Piece::Track { label, now, max, .. } => {
                let of = max.map(|max| format!("/{max}")).unwrap_or_default();
                *widget = stat(label, &format!("{now}{of}"));
            }
            _ => {}
        }
    }
}
