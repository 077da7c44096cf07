//! A link as a QR code.

use crate::rules::Widget;
use crate::rules::widget::{Piece, Shape};
use qrcodegen::{QrCode, QrCodeEcc};
use std::fmt::Write;

/// What version 25 holds. A denser code is too fine to scan from a phone's screen.
const LONGEST: usize = 1273;
/// The blank border that scanners need.
const MARGIN: i32 = 4;

pub fn code(url: &str) -> Option<Widget> {
    if url.len() > LONGEST {
        return None;
    }
    let code = QrCode::encode_binary(url.as_bytes(), QrCodeEcc::Low).ok()?;
    let mut path = String::new();
    for y in 0..code.size() {
        let mut run = 0;
        // The module past the edge is light, which ends the row's last run.
        for x in 0..=code.size() {
            if code.get_module(x, y) {
                run += 1;
            } else if run > 0 {
                write!(path, "M{} {}v1h-{run}v-1z", x + MARGIN, y + MARGIN).ok()?;
                run = 0;
            }
        }
    }
    let side = (code.size() + 2 * MARGIN).unsigned_abs();
    Some(Widget::new(Piece::Picture {
        label: "QR code of the link".to_owned(),
        width: side,
        height: side,
        shapes: vec![Shape { path, paint: "qr", ..Shape::default() }],
    }))
}
