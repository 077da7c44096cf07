//! The camera's page: reading a code, or gathering a loop of them from any frame on.

use super::qr::Frame;
use crate::app::routes::split;
use crate::app::verbs::Share;
use crate::app::{App, Page, route_of};
use crate::rules::widget::{Bar, Piece, hint, primary, quiet, stack, styled, toned, warning};
use crate::rules::{Action, Tone, Verb, Widget};

/// Characters quoted of a code that is not ours.
const QUOTED: usize = 60;

#[derive(Clone, Default)]
pub struct Scan {
    /// The loop that is being gathered, and a place for each of its pieces.
    name: String,
    pieces: Vec<Option<String>>,
    refused: String,
    /// The browser's name for what stopped the camera.
    fault: String,
}

pub fn scan(app: &App) -> Page {
    let Scan { pieces, refused, fault, .. } = &app.sharing.scan;
    let paste = quiet("Paste a link instead", Action::go("paste"));
    let body = if fault.is_empty() {
        let (read, count) = (pieces.iter().flatten().count(), pieces.len());
        let progress = match count {
            0 => hint("Point the camera at the code on a friend's Share page."),
            _ => {
                let (label, value) = ("Read".to_owned(), format!("{read} of {count}"));
                let bar = Bar { label, value, share: (read * 1000 / count) as _, series: 0 };
                stack(vec![
                    Widget::new(Piece::Bars(vec![bar])),
                    toned(Tone::Muted, "Hold still: the codes come round again."),
                ])
            }
        };
        vec![styled("scanner", vec![Widget::new(Piece::Camera), progress, warning(refused)]), paste]
    } else {
        let again = primary("Try again", Share::CameraFault { name: String::new() }.action());
        vec![stack(vec![warning(advice(fault)), again, paste])]
    };
    Page::new("Scan a code", body).back("Characters", "")
}

fn advice(fault: &str) -> &'static str {
    match fault {
        "NotAllowedError" | "SecurityError" => {
            "Hackpack may not use the camera. Allow it in the browser's settings for this site."
        }
        "NotFoundError" | "OverconstrainedError" => {
            "This device has no camera that the browser can find."
        }
        "NotReadableError" | "AbortError" => {
            "The camera would not start. Another app may be using it."
        }
        "NotSupportedError" => "This browser offers no camera here: it needs an https address.",
        _ => {
            "The scanner has not been stored on this phone yet. Reload the app where there is a signal."
        }
    }
}

pub fn camera_fault(app: &mut App, name: String) {
    app.sharing.scan.fault = name;
}

/// Runs as each page opens. A phone's own camera may have brought the first frame of a loop.
pub fn scan_opened(app: &mut App) {
    app.sharing.scan = Scan::default();
    let route = app.route.clone();
    if let ("scan", rest) = split(&route)
        && let Some(frame) = Frame::read(rest)
    {
        gather(app, &frame);
    }
}

/// Takes the text of a code that the camera has seen.
pub fn scanned(app: &mut App, text: &str) {
    if split(&app.route).0 != "scan" {
        return;
    }
    let route = text.split_once("#/").map(|(_, rest)| route_of(rest)).unwrap_or_default();
    match split(&route) {
        ("c", payload) if !payload.is_empty() => app.replace(&route),
        ("scan", rest) if let Some(frame) = Frame::read(rest) => gather(app, &frame),
        _ => {
            let quoted: String = text.chars().take(QUOTED).collect();
            let more = if quoted.len() < text.len() { "…" } else { "" };
            app.sharing.scan.refused =
                format!("That is not a Hackpack code. It says “{quoted}{more}”.");
        }
    }
}

fn gather(app: &mut App, frame: &Frame) {
    let scan = &mut app.sharing.scan;
    if scan.name != frame.name || scan.pieces.len() != frame.count {
        *scan = Scan {
            name: frame.name.to_owned(),
            pieces: vec![None; frame.count],
            ..Scan::default()
        };
    }
    scan.refused.clear();
    if let Some(piece) = scan.pieces.get_mut(frame.place - 1) {
        *piece = Some(frame.text.to_owned());
    }
    if let Some(payload) = scan.pieces.iter().map(Option::as_deref).collect::<Option<String>>() {
        app.replace(&format!("c/{payload}"));
    }
}
