//! Rolling characters and opening their links, for scripts.

use crate::engine::Absent;
use crate::games;
use crate::rules::text::sheet_text;
use crate::rules::{Context, Dice, Game, Pause, Rulebook, Scene, Sheet, View};
use crate::save::{Body, Parcel, Record, fresh_id, link};
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use serde_json::json;
use std::rc::Rc;
use std::time::UNIX_EPOCH;

const HACK: &str = "hack";

/// Rolls the characters of one game, and reads lines as it does.
pub struct Generator {
    pub(super) game: Rc<dyn Game>,
    random: Xoshiro128PlusPlus,
}

impl Generator {
    /// A built-in game, by its id.
    ///
    /// # Errors
    /// Lists the ids, if this is not one of them.
    pub fn of_game(id: &str) -> Result<Self, String> {
        let mut games = games::built_in();
        games.retain(|game| !game.card().hero.is_empty());
        match games.iter().find(|game| game.card().id == id) {
            Some(game) => Self::new(game.clone()),
            None => {
                let ids: Vec<&str> = games.iter().map(|game| game.card().id).collect();
                Err(format!(
                    "There is no game or file called “{id}”. The games are {}.",
                    ids.join(", ")
                ))
            }
        }
    }

    /// A hack, from its Markdown.
    ///
    /// # Errors
    /// Only if the system has no randomness. A faulty hack is reported when it is rolled.
    pub fn of_hack(markdown: &str) -> Result<Self, String> {
        Self::new(games::from_markdown(HACK, markdown))
    }

    fn new(game: Rc<dyn Game>) -> Result<Self, String> {
        let seed = getrandom::u64().map_err(|fault| fault.to_string())?;
        Ok(Generator { game, random: Xoshiro128PlusPlus::seed_from_u64(seed) })
    }

    /// A new character, without its secrets, as a line of JSON: `{"link": "#/c/...", "text"}`.
    ///
    /// # Errors
    /// Says why the game cannot make one.
    pub fn roll(&mut self) -> Result<String, String> {
        let mut throw = |sides: u32| Some(self.random.random_range(1..=sides.max(1)));
        let rules = Rulebook::of(self.game.book().document());
        let mut ctx = Context::new(rules, Vec::new(), Dice::Thrown(&mut throw));
        let mut sheet =
            match self.game.make("", &Scene::default(), &mut ctx).map_err(|pause| *pause) {
                Ok(sheet) => sheet.without_secrets(),
                Err(Pause::Refused(why)) => return Err(why),
                Err(Pause::Ask(question)) => {
                    return Err(format!("This game asks: {}", question.prompt));
                }
            };
        sheet.id = fresh_id(&mut self.random);
        let now = UNIX_EPOCH.elapsed().map_or(0, |since| since.as_secs().cast_signed());
        let records = vec![Record::new(Body::Sheet(sheet.clone()), now)];
        let game = if sheet.game == HACK { drawn_by(&sheet) } else { self.game.clone() };
        Ok(line(&*game, &sheet, &link::write(&Parcel { records, ..Parcel::default() })?))
    }
}

/// The line that [`Generator::roll`] would give for the character in a link.
///
/// # Errors
/// Says why, if the link is cut, altered, past a limit or holds no sheet.
pub fn open_link(address: &str) -> Result<String, String> {
    let (_, payload) =
        address.trim().split_once("#/c/").ok_or("A character's link has “#/c/” in it.")?;
    let parcel = link::read(payload)?;
    let sheet =
        parcel.records.first().and_then(Record::sheet).ok_or("This link holds no character.")?;
    Ok(line(&*drawn_by(sheet), sheet, payload))
}

/// A link holds no hack, so a hack's character is always drawn from what its sheet carries.
fn drawn_by(sheet: &Sheet) -> Rc<dyn Game> {
    let mut games = games::built_in().into_iter();
    let known = games.find(|game| game.card().id == sheet.game);
    known.unwrap_or_else(|| Rc::new(Absent::carried_by(sheet)))
}

fn line(game: &dyn Game, sheet: &Sheet, payload: &str) -> String {
    let scene = Scene { sheets: vec![sheet.clone()], ..Scene::default() };
    let view = View { rules: Rulebook::of(game.book().document()), scene: &scene, drafts: &[] };
    json!({"text": sheet_text(game, sheet, view), "link": format!("#/c/{payload}")}).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeded(id: &str) -> Generator {
        let random = Xoshiro128PlusPlus::seed_from_u64(1);
        Generator { random, ..Generator::of_game(id).unwrap() }
    }

    fn link_of(line: &str) -> String {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        line["link"].as_str().unwrap().to_owned()
    }

    #[test]
    fn every_games_character_comes_back_from_its_link_as_the_same_line() {
        for game in games::built_in().iter().filter(|game| !game.card().hero.is_empty()) {
            let line = seeded(game.card().id).roll().unwrap();
            assert_eq!(open_link(&format!("https://example.org/{}", link_of(&line))), Ok(line));
        }
    }

    #[test]
    fn a_hacks_character_comes_back_from_its_link_as_the_same_line() {
        let copies = games::copyable().into_iter().map(|game| game.book().text.to_string());
        let templates = crate::engine::TEMPLATES.map(|(_, text)| text.to_owned());
        for hack in copies.chain(templates) {
            let mut generator = Generator::of_hack(&hack).unwrap();
            generator.random = Xoshiro128PlusPlus::seed_from_u64(1);
            let line = generator.roll().unwrap();
            assert!(
                line.contains(generator.game.card().title) && !line.contains("phone"),
                "{line}"
            );
            assert_eq!(open_link(&link_of(&line)), Ok(line));
        }
    }

    #[test]
    fn a_new_mercenarys_link_is_short_enough_for_a_coarse_qr_code() {
        let mut generator = seeded("city-of-the-damned");
        for _ in 0..20 {
            let link = link_of(&generator.roll().unwrap());
            assert!(link.len() < 350, "{link}");
        }
    }

    #[test]
    fn an_unknown_game_is_answered_with_the_known_ones() {
        let why = Generator::of_game("chess").err().unwrap();
        assert!(why.contains("“chess”") && why.contains("city-of-the-damned"));
    }
}
