//! Photos. Each is a record of its own, under its sheet's id, so that nothing which sends, merges
//! or plays a sheet can carry it along.

use crate::app::records::Batch;
use crate::app::{App, Page};
use crate::rules::widget::{Piece, or_nameless};
use crate::rules::{Played, Sheet, Widget, refuse};
use crate::save::{Body, Shelf, Writing};
use std::slice::from_mut;

/// In characters of base64, which is 15 KB. `assets/canvas.js` shrinks a photo to fit.
const LARGEST: usize = 20_000;

/// Nothing else is ever put in the page.
fn is_jpeg(text: &str) -> bool {
    let is_base64 = |byte: u8| byte.is_ascii_alphanumeric() || b"+/=".contains(&byte);
    text.starts_with("/9j/") && text.len() <= LARGEST && text.bytes().all(is_base64)
}

/// A sheet's photo, as a JPEG in base64.
pub fn photo_of(app: &App, id: &str) -> Option<String> {
    app.writing(Shelf::Photo, id).map(|photo| photo.text).filter(|text| is_jpeg(text))
}

/// Gives each portrait its sheet's photo, if there is one.
pub fn put_in_photos(app: &App, page: &mut Page) {
    let Page { portrait, head, body, dock, .. } = page;
    for widgets in [from_mut(portrait), from_mut(head), body, dock] {
        put_in(app, widgets);
    }
}

fn put_in(app: &App, widgets: &mut [Widget]) {
    for widget in widgets {
        match widget.piece_mut() {
            Piece::Art(art) if !art.whose.is_empty() => {
                art.photo = photo_of(app, &art.whose).unwrap_or_default();
            }
            Piece::Row(row) => {
                put_in(app, from_mut(&mut row.art));
                put_in(app, &mut row.controls);
            }
            Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                put_in(app, body)
            }
            _ => {}
        }
    }
}

/// Takes what the browser has made of a file: a JPEG, or a word for why there is none.
pub fn keep(app: &mut App, sheet: &Sheet, jpeg: &str) -> Played {
    if jpeg == "not-loaded" {
        return refuse(
            "The part of the app that reads photos has not arrived. Reload where there is a signal.",
        );
    } else if !is_jpeg(jpeg) {
        return refuse(
            "That file is not a picture that this browser can read. Try a JPEG or a PNG.",
        );
    }
    let photo = Writing {
        id: sheet.id.clone(),
        shelf: Shelf::Photo,
        name: format!("Photo of {}", or_nameless(&sheet.name)),
        text: jpeg.to_owned(),
        ..Writing::default()
    };
    let put = vec![app.stamp(Body::Writing(photo))];
    if !app.save_if_room("changing the photo", Batch { put, ..Batch::default() }) {
        return refuse("There is no room for a photo. Delete something and empty the bin.");
    }
    app.result = None;
    Ok(())
}

/// The keys of photos whose sheets have gone. They wait until the bin is emptied, as those do.
pub fn orphaned(app: &App) -> Vec<String> {
    let (mut keys, shelf) = (app.store.keys(&Shelf::Photo.key("")), Shelf::Photo.key(""));
    keys.retain(|key| app.store.read(&Shelf::Sheet.key(key.trim_start_matches(&shelf))).is_none());
    keys
}
