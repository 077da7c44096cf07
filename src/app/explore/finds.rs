//! Buttons for the foes and treasure that a text names.

use super::whereabouts;
use crate::app::App;
use crate::app::stage::Stage;
use crate::app::verbs::Exploring;
use crate::content::adventure::Passage;
use crate::content::plain;
use crate::mechanics::explore::Explore;
use crate::mechanics::explore::finds::{Bestiary, Find, finds};
use crate::rules::foes::has_stats;
use crate::rules::{Action, Button, Entry, Verb};
use crate::save::Shelf;
use std::rc::Rc;

const MOST_OWN_FOES: usize = 500;

/// The book's foes, those that were saved, and those in the adventure's appendices.
pub fn bestiary(app: &App, stage: &Stage) -> Bestiary {
    let saved = app.writings(Shelf::Foe).into_iter().filter(|foe| foe.game == stage.campaign.game);
    let lines: Vec<String> =
        described(app, stage).iter().cloned().chain(saved.map(|foe| foe.text)).collect();
    Bestiary::new(&lines, stage.rules())
}

fn described(app: &App, stage: &Stage) -> Rc<Vec<String>> {
    let Some((opened, _)) = whereabouts(app, &stage.scene.expedition) else { return Rc::default() };
    if let Some((_, lines)) =
        opened.foes.borrow().as_ref().filter(|(game, _)| *game == stage.campaign.game)
    {
        return lines.clone();
    }
    let (adventure, mut heading, mut lines) = (&opened.adventure, String::new(), Vec::new());
    let has_stats = |text: &str| has_stats(&*stage.game, text, stage.rules());
    let spans = [&adventure.opening].into_iter().chain(&adventure.rest);
    for passage in spans.flat_map(|span| adventure.passages(span)).take(20 * MOST_OWN_FOES) {
        match passage {
            Passage::Heading(title) => heading = title,
            Passage::Text { line, .. }
                if lines.len() < MOST_OWN_FOES && has_stats(&plain(&line)) =>
            {
                let line = plain(&line);
                let is_named = line.split_once(':').is_some_and(|(name, stats)| {
                    has_stats(stats)
                        && !name.contains(|letter: char| letter.is_ascii_digit())
                        && name.len() > 3
                });
                lines.push(if is_named { line } else { format!("{heading}: {line}") });
            }
            _ => {}
        }
    }
    let lines = Rc::new(lines);
    opened.foes.replace(Some((stage.campaign.game.clone(), lines.clone())));
    lines
}

/// What a find says it is, the word on its button, and what that does.
pub fn offer(find: Find, keyed: &str) -> (String, &'static str, Action) {
    let keyed = keyed.to_owned();
    match find {
        Find::Foes { label, text } => {
            (label, "Meet", Explore::Encounter { foes: text, keyed }.action())
        }
        Find::Strangers(foes) => {
            (foes.clone(), "Give stats", Exploring::Describe { foes }.action())
        }
        Find::Treasure(treasure) => {
            (treasure.clone(), "Stash", Explore::Stash { treasure: treasure + ";", keyed }.action())
        }
    }
}

impl App {
    /// Puts a button under a result for whatever its tables' rows name.
    pub(in crate::app) fn offer_finds(&self, campaign: &str, entry: &mut Entry) {
        let rows = std::mem::take(&mut entry.rows);
        let campaign = self.current_campaign().filter(|own| !rows.is_empty() && own.id == campaign);
        let Some(campaign) = campaign else { return };
        let stage = self.stage(&campaign.game.clone(), Some(campaign));
        let bestiary = bestiary(self, &stage);
        for find in
            rows.iter().take(10).flat_map(|row| finds(row, &*stage.game, &bestiary, stage.rules()))
        {
            let (what, word, mut action) = offer(find, "");
            if !self.route.starts_with("table/") && self.route != "table" {
                action = Exploring::AtTable { action }.action();
            }
            entry.offers.push(Button::new(&format!("{word} {what}"), action));
        }
    }
}
