//! The blank sheet, for copying a character from paper: the engine's, with the hack's tracks.

use super::setup::{CARRIED, Setup, TRACKS, USAGE, ends, is_usage_die};
use crate::engine::odd::paper::{self, middling};
use crate::rules::copying::{Blank, Holds, Panel, Space};
use crate::rules::{Rulebook, Sheet};

impl Setup {
    pub fn blank(&self, sheet: &Sheet, rules: Rulebook) -> Blank {
        let (mut tracks, mut dice) = (Vec::new(), Vec::new());
        for (name, text) in &self.tracks {
            if is_usage_die(text, rules) {
                dice.push(format!("- {name} ({text})"));
                continue;
            }
            let (start, most) = ends(text);
            let start = start.map(|start| middling(start, sheet, rules)).unwrap_or_default();
            let most = Space::new(Holds::Most, name).or(&middling(most, sheet, rules));
            tracks.push(Space::new(Holds::Pool, name).or(&start));
            tracks.push(most.labelled(&format!("Max {name}")));
        }
        tracks.push(Space::list(USAGE).or(&dice.join("\n")).rare(dice.is_empty()));
        let mut blank = paper::blank(sheet, rules);
        for panel in &mut blank.panels {
            panel.spaces.retain(|space| tracks.iter().all(|track| track.key() != space.key()));
        }
        let gear = blank.panels.iter().position(|panel| panel.title == "Gear").unwrap_or(0);
        blank.panels.insert(gear, Panel { title: TRACKS, spaces: tracks });
        let derived = self.derived.iter().map(|(name, _)| name.clone());
        Blank { unwritten: derived.chain([CARRIED.to_owned()]).collect(), ..blank }
    }
}
