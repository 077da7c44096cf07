//! Changing a portrait: rerolled, picked from the pictures, or a photo.

mod photos;
#[cfg(test)]
mod tests;

pub use photos::{orphaned, photo_of, put_in_photos};

use super::characters::{acting, title_of};
use super::records::Batch;
use super::verbs::Portraits;
use super::{App, Page, Place};
use crate::rules::pictures::{self, BEASTS, PEOPLE, PLACES, portrait};
use crate::rules::widget::{Piece, button, hint, primary, section, stack, styled};
use crate::rules::{Given, Kind, Played, Sheet, Tone, Verb, Widget, refuse};
use crate::save::{Body, Shelf};
use rand::RngExt;

/// With fewer that suit, a reroll would only go back and forth.
const FEW: usize = 3;

pub fn page(app: &App, id: &str) -> Option<Page> {
    let sheet = &app.sheet(id)?;
    let has_photo = photo_of(app, id).is_some();
    let chosen = if has_photo { "" } else { pictures::of_sheet(sheet) };
    let photo = Piece::Photo {
        label: "Use a photo".to_owned(),
        action: Portraits::Photo { jpeg: Given::LATER }.by(sheet),
    };
    let ways = stack(vec![
        primary("Reroll", Portraits::Reroll.by(sheet)),
        Widget::new(photo),
        button("Remove photo", Portraits::DropPhoto.by(sheet)).when(has_photo),
    ]);
    let mut body = vec![
        styled("sitting", vec![portrait(sheet), ways]),
        hint("A photo stays on this phone and in its backups. Other phones show the drawing."),
    ];
    let pick = |name: &str| Portraits::Pick { name: name.into() }.by(sheet);
    let shelves = match sheet.kind {
        Kind::Character => [PEOPLE, BEASTS, PLACES],
        Kind::Foe => [BEASTS, PEOPLE, PLACES],
        Kind::Group | Kind::Ship => [PLACES, BEASTS, PEOPLE],
    };
    body.extend(
        shelves.map(|shelf| section(shelf, "", vec![pictures::gallery(shelf, chosen, &pick)])),
    );
    let page =
        Page::new("Portrait", body).subtitle(title_of(sheet)).of(app.game(&sheet.game).card());
    let place = if sheet.kind == Kind::Character { Place::Characters } else { Place::Table };
    Some(Page { wide: true, ..page.at(place).back("the sheet", &format!("sheet/{id}")) })
}

pub fn act(app: &mut App, who: &str, verb: Portraits) -> Played {
    let sheet = acting(app, who)?;
    match verb {
        Portraits::Reroll => {
            let others = others(&sheet);
            let rolled = others.get(app.random.random_range(0..others.len().max(1)));
            choose(app, sheet, rolled.unwrap_or(&""))?;
        }
        Portraits::Pick { name } => choose(app, sheet, &name)?,
        Portraits::Photo { jpeg } => photos::keep(app, &sheet, &jpeg)?,
        Portraits::DropPhoto => {
            let bin = vec![Shelf::Photo.key(who)];
            app.save_batch("removing the photo", Batch { bin, ..Batch::default() });
            app.tell(Tone::Plain, "The photo is in the bin.");
        }
    }
    Ok(())
}

/// What a reroll may give.
fn others(sheet: &Sheet) -> Vec<&'static str> {
    let (mut names, now) = (pictures::suiting(sheet), pictures::of_sheet(sheet));
    if names.len() < FEW {
        let more = pictures::akin_to(names.first().unwrap_or(&now));
        names.extend(more);
    }
    names.retain(|name| *name != now);
    names
}

/// A photo would hide the picture, and so makes way.
fn choose(app: &mut App, sheet: Sheet, name: &str) -> Played {
    let Some(name) = pictures::known(name) else {
        return refuse(&format!("There is no picture called “{name}”."));
    };
    let (had_photo, bin) = (photo_of(app, &sheet.id).is_some(), vec![Shelf::Photo.key(&sheet.id)]);
    let put = vec![app.stamp(Body::Sheet(Sheet { portrait: name.to_owned(), ..sheet }))];
    app.save_batch("changing the portrait", Batch { put, bin, ..Batch::default() });
    app.result = None;
    if had_photo {
        app.tell(Tone::Plain, "The photo is in the bin.");
    }
    Ok(())
}
