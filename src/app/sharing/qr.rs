//! A link as a QR code or, if it is too long for one, as a loop of them.

use crate::app::App;
use crate::rules::Widget;
use crate::rules::widget::Piece;
use qrcodegen::{QrCode, QrCodeEcc};
use std::fmt::Write;

/// What version 25 holds. A denser code is too fine to scan from a phone's screen.
const LONGEST: usize = 1273;
/// Of a link's payload in each code of a loop. These are coarser, being seen only for a moment.
const PIECE: usize = 600;
/// Enough for the longest link.
const MOST_PIECES: usize = 120;
/// The blank border that scanners need.
const MARGIN: i32 = 4;

/// One code of a loop: `scan/NAME-PLACE-COUNT/TEXT`, counting from 1.
pub struct Frame<'a> {
    /// Tells one loop from another.
    pub name: &'a str,
    pub place: usize,
    pub count: usize,
    pub text: &'a str,
}

impl<'a> Frame<'a> {
    /// Reads what follows `scan/`.
    pub fn read(rest: &'a str) -> Option<Self> {
        let (head, text) = rest.split_once('/')?;
        let mut parts = head.rsplitn(3, '-');
        let (count, place) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
        let fits = count <= MOST_PIECES && (1..=count).contains(&place) && text.len() <= LONGEST;
        fits.then_some(Frame { name: parts.next()?, place, count, text })
    }
}

/// The texts of the codes that carry a link's payload. Each is an address, so that a phone's own
/// camera opens the app's scanner on a loop.
pub fn frames(app: &App, payload: &str) -> Vec<String> {
    let whole = app.address(&format!("c/{payload}"));
    if whole.len() <= LONGEST {
        return vec![whole];
    }
    // A payload ends with its checksum and one more letter.
    let name = payload.get(payload.len().saturating_sub(7)..).unwrap_or_default();
    let count = payload.len().div_ceil(PIECE);
    let pieces =
        payload.as_bytes().chunks(payload.len().div_ceil(count)).map(String::from_utf8_lossy);
    let frame = |(place, text)| app.address(&format!("scan/{name}-{place}-{count}/{text}"));
    (1..).zip(pieces).map(frame).collect()
}

pub fn codes(frames: Vec<String>) -> Widget {
    Widget::new(Piece::Codes(frames))
}

/// The side of a code's square, and the SVG path of its dark modules.
pub fn draw_code(text: &str) -> Option<(i32, String)> {
    let code = QrCode::encode_binary(text.as_bytes(), QrCodeEcc::Low).ok()?;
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
    Some((code.size() + 2 * MARGIN, path))
}
