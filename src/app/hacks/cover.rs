//! Picking a hack's cover, which writes the line that its author could have typed.

use super::Hacks;
use crate::app::App;
use crate::content::{Block, Document, same_name};
use crate::rules::pictures::{self, BEASTS, GEAR, PEOPLE, PLACES};
use crate::rules::widget::{button, section, stack};
use crate::rules::{Action, Verb, Widget};

/// A draft: whether the pictures are showing.
pub const PICKING: &str = "visit:cover";

pub fn opener(app: &App) -> Widget {
    let is_open = !app.draft(PICKING).is_empty();
    button("Pick a cover", Action::draft(PICKING).with(if is_open { "" } else { "on" }))
        .pressed(is_open)
}

/// The pictures, once they are asked for. They take the text's place, or a phone would not show them.
pub fn picker(app: &App, id: &str, chosen: &str) -> Option<Vec<Widget>> {
    if app.draft(PICKING).is_empty() {
        return None;
    }
    let pick = |name: &str| Hacks::Cover { id: id.into(), name: name.into() }.action();
    let shelf = |shelf| section(shelf, "", vec![pictures::gallery(shelf, chosen, &pick)]);
    Some(vec![opener(app), stack([PLACES, BEASTS, PEOPLE, GEAR].map(shelf).into())])
}

/// The text with this cover, in place of any other.
pub fn with_cover(text: &str, name: &str) -> String {
    let (book, field) = (Document::read(text), format!("- Cover: {name}"));
    let Some(game) = book.section("Game") else {
        return format!("{}\n\n## Game\n{field}\n", text.trim_end());
    };
    let lists = game.blocks.iter().filter_map(|block| match block {
        Block::List(lines) => Some(lines),
        _ => None,
    });
    let is_cover = |text: &str| {
        same_name(text.split(':').next().unwrap_or_default().trim_matches('*'), "Cover")
    };
    let old = lists.clone().flatten().find(|line| is_cover(&line.text));
    let mut lines: Vec<&str> = text.split('\n').collect();
    let place = |number: usize| number.saturating_sub(1).min(lines.len() - 1);
    match (old, lists.flatten().next()) {
        (Some(old), _) => {
            let place = place(old.number);
            lines[place] = &field;
        }
        (None, Some(first)) => lines.insert(place(first.number), &field),
        // The blank line keeps what follows out of the bullet.
        (None, None) => {
            let under = place(game.line) + 1;
            lines.splice(under..under, [field.as_str(), ""]);
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::testing::Phone;

    #[test]
    fn the_line_goes_under_game_once() {
        for (before, after) in [
            ("# A\n", "# A\n\n## Game\n- Cover: owl\n"),
            ("# A\n## Game", "# A\n## Game\n- Cover: owl\n"),
            ("# A\n## Game\nWords.", "# A\n## Game\n- Cover: owl\n\nWords."),
            ("# A\n### Game\n\n- Hero: elf\n", "# A\n### Game\n\n- Cover: owl\n- Hero: elf\n"),
            (
                "# A\n## Game\n- Hero: elf\n- **cover**: rat\n",
                "# A\n## Game\n- Hero: elf\n- Cover: owl\n",
            ),
        ] {
            assert_eq!(with_cover(before, "owl"), after);
        }
    }

    #[test]
    fn an_unknown_cover_is_a_problem_that_a_pick_mends() {
        let mut phone = Phone::new(1);
        phone.go("hacks");
        phone.tap("Start from nothing");
        phone.fill("The hack", "# A\n## Game\n- Cover: wolve\n## Character\n- STR: 9\n- HP: 3\n");
        assert!(
            phone.text().contains("Line 3: “wolve” is not one of the pictures"),
            "{}",
            phone.text()
        );
        phone.tap("Pick a cover");
        phone.tap("Wolf head");
        assert!(phone.text().contains("No problems"), "{}", phone.text());
        assert_eq!(phone.app.games().last().unwrap().card().emblem, "wolf-head");
    }
}
