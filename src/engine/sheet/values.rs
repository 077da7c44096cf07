//! The parts of a sheet that hold numbers: health, tracks, derived values and a class's own.

use super::titled;
use crate::engine::Hack;
use crate::engine::ruleset::words::*;
use crate::rules::text::joined;
use crate::rules::widget::{fold, pairs, row, stack, stat, styled, tiles};
use crate::rules::{Edit, Given, Kind, Score, Sheet, Verb, View, Widget, kit};

impl Hack {
    pub(super) fn is_vital(&self, sheet: &Sheet, score: &str) -> bool {
        self.health(sheet) == Some(score) || self.soak().iter().any(|track| track == score)
    }

    /// The tracks that damage comes off, and the numbers that the rules work out.
    pub(super) fn vitals(&self, sheet: &Sheet, view: View) -> Vec<Widget> {
        let tracks = self.health(sheet).into_iter().chain(self.soak().iter().map(String::as_str));
        let tracks =
            tracks.filter(|track| sheet.scores.has(track)).map(|track| kit::track(sheet, track));
        let mut vitals: Vec<Widget> = tracks.chain(self.worked_out(sheet)).collect();
        let armour = self.armour(sheet, view.rules);
        let is_own_tile = !self.is_derived(ARMOUR) && self.soak().is_empty();
        if is_own_tile && (armour > 0 || sheet.overruled.has(ARMOUR)) {
            vitals.push(kit::derived(sheet, ARMOUR, stat(ARMOUR, &armour)));
        }
        vitals
    }

    fn other_scores<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a Score> {
        let scores = sheet.scores.0.iter();
        scores
            .filter(|score| !self.is_vital(sheet, &score.name) && slot_level(&score.name).is_none())
    }

    fn worked_out(&self, sheet: &Sheet) -> Vec<Widget> {
        let derived = self.other_scores(sheet).filter(|score| self.is_derived(&score.name));
        let tile = |score: &Score| match stat(&score.name, &score.now) {
            // A foe's stays as its stat line gave it.
            value if sheet.kind == Kind::Foe => value,
            value => kit::derived(sheet, &score.name, value),
        };
        derived.map(tile).collect()
    }

    pub(super) fn tracks_section(&self, sheet: &Sheet, view: View) -> Widget {
        let (mut tracks, mut shown) = (Vec::new(), vec![SLOTS, ARMOUR]);
        for score in self.other_scores(sheet) {
            // A score that the hack no longer declares is still drawn.
            let is_stray =
                !self.is_odd() && score.max.is_some() && !self.abilities.contains(&score.name);
            if self.is_derived(&score.name) {
                shown.push(&score.name);
            } else if self.is_extra(&score.name)
                || is_stray
                || self.is_plain(sheet, score, view.rules)
            {
                tracks.push(kit::track(sheet, &score.name).rising(self.counts_up(&score.name)));
            }
        }
        // Into the Odd's vitals are HP and Armour alone.
        let values = if self.is_odd() { self.worked_out(sheet) } else { Vec::new() };
        let by_hand =
            sheet.overruled.0.iter().filter(|score| !shown.contains(&score.name.as_str())).map(
                |score| {
                    let change = Edit::Overrule { name: score.name.clone(), to: Given::LATER };
                    row(&format!("{} {}", score.name, score.now), "")
                        .tag("set by hand")
                        .tap(change.by(sheet))
                },
            );
        titled(TRACKS, vec![pairs(tracks), tiles(values), stack(by_hand.collect())], view)
    }

    /// A track that starts empty, such as `Stress: 0 of 6`, counts up.
    pub fn counts_up(&self, score: &str) -> bool {
        self.tracks.iter().any(|track| track.name == score && track.start.as_deref() == Some("0"))
    }

    /// Their class's values and their level's row, for looking up.
    pub(super) fn class_section(&self, sheet: &Sheet, view: View) -> Widget {
        let class = self.class_of(sheet);
        let values = class.into_iter().flat_map(|class| &class.values).map(|value| &value.name);
        let headers =
            class.and_then(|class| class.levels.first()).into_iter().chain(self.levels.first());
        let names = values.chain(headers.flat_map(|header| header.iter().skip(1)));
        let names = names.filter(|name| {
            !sheet.scores.has(name) && !["Also called", "Suits"].contains(&name.as_str())
        });
        let values: Vec<_> =
            names.filter_map(|name| Some((name, self.by_class(sheet, name)?))).collect();
        let rows = values.iter().map(|(name, value)| row(name, value)).collect();
        let printed = values.iter().map(|(name, value)| format!("{name}: {value}")).collect();
        let title =
            class.filter(|_| !self.is_absent()).map_or("At this level", |class| &class.name);
        let rule = kit::rule(title).when(view.rules.book.section(title).is_some());
        stack(vec![
            styled("screen-only", vec![fold(title, vec![styled("facts", rows), rule])]),
            styled("print-only", vec![row(&joined(printed, " · "), "")]),
        ])
        .when(!values.is_empty())
    }
}
