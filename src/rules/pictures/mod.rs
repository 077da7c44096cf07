//! Which picture suits a sheet or an item.
//!
//! `pictures.txt` lists every picture that ships, under its shelf, with the words that suggest it.
//! The build makes a file of each. A word after `@` is sought in the name of the game.
//!
//! This goes by names alone, which no rule may do: a picture only decorates, and can be changed.

#[cfg(test)]
mod tests;

use super::widget::{Art, Piece, or_nameless, styled};
use super::{Action, Item, Kind, Sheet, Widget};
use crate::content::reader::singular;
use crate::content::{capitalised, fold};
use std::sync::LazyLock;

pub const PEOPLE: &str = "People";
pub const BEASTS: &str = "Beasts";
pub const PLACES: &str = "Places";
pub const GEAR: &str = "Gear";

/// The facts and lists that say what someone is, the most telling first.
const CALLINGS: &str = "Class,Specialty,Background,Backgrounds,Past Life,Career,Calling,Profession,\
    Role,Job,Kin,Ancestry,Species,Origin,Standing";
/// The stylesheet's accents, which tell apart two people with one face.
const TINTS: [&str; 8] = ["blood", "brass", "moss", "sea", "violet", "rust", "ice", "plum"];

struct Picture {
    name: &'static str,
    shelf: &'static str,
    words: Vec<&'static str>,
}

static PICTURES: LazyLock<Vec<Picture>> = LazyLock::new(|| {
    let (mut shelf, mut pictures) = ("", Vec::new());
    for line in include_str!("pictures.txt").lines() {
        match line.split_once(": ") {
            Some((name, words)) => {
                pictures.push(Picture { name, shelf, words: words.split(' ').collect() });
            }
            None => shelf = line.trim_start_matches("# "),
        }
    }
    pictures
});

/// Its name as it ships. Only such a name ever becomes an address.
pub fn known(name: &str) -> Option<&'static str> {
    PICTURES.iter().map(|picture| picture.name).find(|known| *known == name)
}

fn on_shelf(shelf: &str) -> Vec<&'static str> {
    PICTURES.iter().filter(|picture| picture.shelf == shelf).map(|picture| picture.name).collect()
}

/// Others that could stand in for this one. For a person, those are the faces that fit any age:
/// the rest of that shelf has both wizards and cyborgs.
pub fn akin_to(name: &str) -> Vec<&'static str> {
    match PICTURES.iter().find(|picture| picture.name == name).map_or(PEOPLE, |own| own.shelf) {
        PEOPLE => tagged("anyone", &[PEOPLE]).iter().map(|picture| picture.name).collect(),
        shelf => on_shelf(shelf),
    }
}

fn tagged(word: &str, shelves: &[&str]) -> Vec<&'static Picture> {
    let fits =
        |picture: &&Picture| shelves.contains(&picture.shelf) && picture.words.contains(&word);
    PICTURES.iter().filter(fits).collect()
}

/// A name's words, its noun first: the `vial` of `Glass vial of oil`.
fn nouns_first(name: &str) -> Vec<String> {
    let name = fold(name);
    let words = name.split(|letter: char| !letter.is_ascii_alphabetic() && letter != '-');
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).take(8).collect();
    let clauses = words.split(|word| ["of", "and", "with", "in", "on", "that"].contains(word));
    clauses.flat_map(|clause| clause.iter().rev()).map(|&word| word.to_owned()).collect()
}

/// The pictures of the first word that has any. `Hellhounds` is tried as far as `hound`.
fn suggested(name: &str, shelves: &[&str]) -> Option<Vec<&'static Picture>> {
    nouns_first(name).iter().find_map(|word| {
        let one = singular(word);
        let starts =
            (3..one.len().min(20)).filter(|at| at + 4 <= one.len() || one[..*at].ends_with('-'));
        let forms = [word.as_str(), &one].into_iter().chain(starts.map(|at| &one[at..]));
        forms.map(|form| tagged(form, shelves)).find(|found| !found.is_empty())
    })
}

fn for_character(sheet: &Sheet) -> Option<Vec<&'static Picture>> {
    let shelves = [PEOPLE, BEASTS];
    // A secret must not show in a face.
    let open = || sheet.facts.iter().filter(|fact| !fact.secret);
    let title = sheet.fact("Hack").split('·').next().unwrap_or_default();
    let game = nouns_first(&[&sheet.game, " ", title].concat());
    let mut by_game = game.iter().map(|word| tagged(&["@", word].concat(), &shelves));
    let by_calling = |label| {
        let facts = open().filter(|fact| fact.label == label).map(|fact| fact.text.as_str());
        let items = sheet.items.iter().filter(|item| item.list == label).map(Item::name);
        facts.chain(items).find_map(|calling| suggested(calling, &shelves))
    };
    // A hack may have a label of its own for a calling, which is short whatever it is called.
    let mut brief = open().filter(|fact| fact.text.len() < 24);
    by_game
        .find(|found| !found.is_empty())
        .or_else(|| CALLINGS.split(',').find_map(by_calling))
        .or_else(|| brief.find_map(|fact| suggested(&fact.text, &[PEOPLE])))
}

/// The pictures that suit a sheet. There is always one.
pub fn suiting(sheet: &Sheet) -> Vec<&'static str> {
    let all = [PEOPLE, BEASTS, PLACES];
    let (found, otherwise) = match sheet.kind {
        Kind::Character => (for_character(sheet), "anyone"),
        Kind::Foe => (suggested(&sheet.name, &all), "foe"),
        Kind::Group => (suggested(&sheet.name, &[BEASTS]), "group"),
        Kind::Ship => (None, "ship"),
    };
    let mut found = found.unwrap_or_else(|| tagged(otherwise, &all));
    let says =
        |pronouns| sheet.facts.iter().any(|fact| !fact.secret && fact.text.contains(pronouns));
    for (pronouns, unlike) in [("she/her", "♂"), ("he/him", "♀")] {
        if says(pronouns) && found.iter().any(|picture| !picture.words.contains(&unlike)) {
            found.retain(|picture| !picture.words.contains(&unlike));
        }
    }
    found.iter().map(|picture| picture.name).collect()
}

/// Stands in for a roll, so that every phone draws the same face. Foes of one name look alike.
fn lot(sheet: &Sheet) -> usize {
    let name = sheet.name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let seed = if sheet.kind == Kind::Foe || sheet.id.is_empty() { name } else { &sheet.id };
    let fnv = |sum: u32, byte| (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    (seed.bytes().fold(0x811c_9dc5, fnv) >> 8) as usize
}

/// The picture that was chosen for a sheet, or else one that suits it.
pub fn of_sheet(sheet: &Sheet) -> &'static str {
    known(&sheet.portrait).unwrap_or_else(|| {
        let suiting = suiting(sheet);
        suiting.get(lot(sheet) % suiting.len().max(1)).copied().unwrap_or_default()
    })
}

pub fn of_item(item: &Item) -> &'static str {
    let is_gear = item.list.is_empty();
    let clue = if is_gear { item.name() } else { &item.list };
    let found = suggested(clue, &[GEAR]).or_else(|| suggested(clue, &[BEASTS]));
    let found = found.unwrap_or_else(|| {
        let has_die =
            ["d4", "d6", "d8", "d10", "d12"].iter().any(|die| item.detail().starts_with(die));
        tagged(
            if has_die {
                "weapon"
            } else if is_gear {
                "gear"
            } else {
                "skill"
            },
            &[GEAR],
        )
    });
    found.first().map_or("", |picture| picture.name)
}

/// The portrait of a character, foe, group or ship.
pub fn portrait(sheet: &Sheet) -> Widget {
    let tint = if sheet.is_foe() { "hostile" } else { TINTS[lot(sheet) / 64 % TINTS.len()] };
    let class = ["portrait ", tint].concat();
    Widget::new(Piece::Art(Art {
        name: of_sheet(sheet),
        whose: sheet.id.clone(),
        class,
        ..Art::default()
    }))
}

/// The same, as a button that leads to changing it.
pub fn portrait_button(sheet: &Sheet) -> Widget {
    let spoken = format!("Portrait of {}", or_nameless(&sheet.name));
    portrait(sheet).tap(Action::go(&format!("portrait/{}", sheet.id))).spoken(&spoken)
}

/// An item's icon.
pub fn icon(item: &Item) -> Widget {
    drawing(of_item(item))
}

/// One of `pictures.txt` by name, in the colour of the text, or nothing.
pub fn drawing(name: &str) -> Widget {
    let art = |name| Widget::new(Piece::Art(Art { name, ..Art::default() }));
    known(name).map(art).unwrap_or_default()
}

/// A shelf's pictures, to pick from.
pub fn gallery(shelf: &str, chosen: &str, pick: &dyn Fn(&str) -> Action) -> Widget {
    let choice = |name: &'static str| {
        let (spoken, pressed) = (capitalised(&name.replace('-', " ")), Some(name == chosen));
        let art = Art { name, spoken, pressed, action: Some(pick(name)), ..Art::default() };
        Widget::new(Piece::Art(art))
    };
    styled("gallery", on_shelf(shelf).into_iter().map(choice).collect())
}
