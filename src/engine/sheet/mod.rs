//! A Markdown game's sheet: Into the Odd's with what the game adds, or else one of its own.

mod fight;
mod lists;
mod rolls;
mod values;

use super::Hack;
use super::carried::CARRIED;
use super::odd;
use super::ruleset::words::*;
use super::verbs::Play;
use crate::mechanics::growth::LEVEL;
use crate::rules::text::{Coins, joined};
use crate::rules::widget::{button, primary, section, stack, warning};
use crate::rules::{Game, Glance, Kind, Panels, Rulebook, Score, Sheet, Verb, View, Widget, kit};

/// A section, with a button to the book if that has one of the same name. Nothing if it is empty.
fn titled(title: &str, body: Vec<Widget>, view: View) -> Widget {
    let shown = body.iter().any(|widget| !widget.is_empty());
    section(title, super::book::about(&[title], view.rules), body).when(shown)
}

impl Hack {
    /// Every score with a maximum, bar HP and the game's tracks. A foe may have more than the recipe.
    pub fn abilities_of<'a>(&self, sheet: &'a Sheet) -> Vec<&'a str> {
        let is_ability = |score: &&Score| {
            self.abilities.contains(&score.name)
                || score.max.is_some() && score.name != HP && !self.is_extra(&score.name)
        };
        sheet.scores.0.iter().filter(is_ability).map(|score| score.name.as_str()).collect()
    }

    /// Whether a score is a number such as Level, which stands with the tracks. A group's stand in its ledger.
    pub fn is_plain(&self, sheet: &Sheet, score: &Score, rules: Rulebook) -> bool {
        let is_money = Coins::of(rules).worded(score).is_some() || score.name == Coins::DEBT;
        let is_the_rules = self.is_extra(&score.name)
            || [HP, odd::powers::WARP_DIE].contains(&score.name.as_str());
        score.max.is_none()
            && !(is_money
                || is_the_rules
                || self.abilities.contains(&score.name)
                || self.health(sheet) == Some(&score.name))
    }

    pub(super) fn draw(&self, sheet: &Sheet, view: View) -> Panels {
        if sheet.kind == Kind::Group {
            return Panels::plain(odd::sheet::group::draw(self, sheet, view));
        }
        let mut panels = match self.is_odd() {
            true => odd::sheet::panels(self, sheet, view),
            false => self.panels(sheet, view),
        };
        panels.powers.push(self.spells(sheet, view));
        // With no health to lose, harm is told by tracks and conditions.
        let has_health = self.is_odd() || self.health(sheet).is_some();
        let tracks = self.tracks_section(sheet, view);
        match self.tracks.iter().any(|track| !self.is_vital(sheet, &track.name)) {
            true if has_health => panels.powers.push(tracks),
            true => panels.alarms.push(tracks),
            // Level and the like are not marked in the thick of play.
            false => panels.rest.insert(0, tracks),
        }
        panels.powers.extend([self.rolls_section(sheet, view), self.actions_section(sheet, view)]);
        panels.powers.extend(self.lists_sections(sheet, view));
        let conditions = self.conditions_section(sheet, view);
        match has_health {
            true => panels.rest.push(conditions),
            false => panels.alarms.push(conditions),
        }
        panels.rest.push(self.class_section(sheet, view));
        if self.compiled().1.leaves_out {
            let why = "Some lines of this hack cannot play, so parts of the sheet may be missing. \
                       Its editor, under Library, says how to mend them.";
            panels.notice = warning(why);
        }
        panels
    }

    fn panels(&self, sheet: &Sheet, view: View) -> Panels {
        let fate =
            primary(&format!("{}: roll once safe", self.fighting.fallen), Play::Fallen.by(sheet));
        let class = if self.classes.is_empty() { "" } else { &self.class_label };
        Panels {
            vitals: self.vitals(sheet, view),
            care: vec![
                button("Take damage", Play::Hurt.by(sheet)).when(self.health(sheet).is_some()),
            ],
            alarms: vec![
                kit::standing(sheet, self.standing(sheet, view.rules)),
                fate.when(self.has_fallen(sheet, view.rules)),
            ],
            scores: self.scores_section(sheet, view),
            attacks: self.fight_section(sheet, view),
            gear: self.gear_section(sheet, view),
            rest: vec![kit::details(sheet, &[CARRIED, class])],
            ..Panels::default()
        }
    }

    /// What the player must not overlook: a class that is not the book's, and each modifier that now counts.
    pub fn warnings(&self, sheet: &Sheet, view: View) -> Widget {
        let mut warnings = Vec::new();
        let typed = sheet.fact(&self.class_label).trim();
        if let Some(played) =
            self.class_of(sheet).filter(|_| self.class_named(typed).is_none() && !self.is_absent())
        {
            let names: Vec<&str> = self.classes.iter().map(|class| class.name.as_str()).collect();
            let why = match typed {
                "" => format!("No {} is written down", self.class_label.to_lowercase()),
                _ => format!("“{typed}” is none of {}", names.join(", ")),
            };
            warnings.push(warning(&format!("{why}, so this sheet plays as a {}.", played.name)));
        }
        let counts =
            |when| sheet.kind == Kind::Character && self.scope(sheet, view.rules).holds(when);
        for modifier in self.modifiers.iter().filter(|modifier| {
            !modifier.by_choice && !modifier.prose.is_empty() && counts(&modifier.when)
        }) {
            warnings.push(warning(&format!("{}: {}", modifier.name, modifier.prose)));
        }
        stack(warnings)
    }

    pub(super) fn glance_at(&self, sheet: &Sheet, view: View) -> Glance {
        let mut glance = match self.is_odd() || sheet.kind == Kind::Group {
            true => odd::sheet::glance(self, sheet, view),
            false => self.glance_by_tracks(sheet, view),
        };
        if let Some(class) =
            self.class_of(sheet).filter(|_| sheet.scores.has(LEVEL) && self.role.is_empty())
        {
            let named = Some(sheet.fact(&self.class_label)).filter(|typed| !typed.is_empty());
            glance.role =
                format!("Level {} {}", sheet.scores.get(LEVEL), named.unwrap_or(&class.name));
        }
        let (first, abilities) = glance.line.split_once('\n').unwrap_or((&glance.line, ""));
        let mut line = vec![first.to_owned()];
        for score in sheet
            .scores
            .0
            .iter()
            .filter(|score| self.is_extra(&score.name) && slot_level(&score.name).is_none())
        {
            if self.is_derived(&score.name) {
                line.push(format!("{} {}", score.name, score.now));
            } else if !glance.tracks.contains(&score.name) && score.max != Some(0) {
                glance.tracks.push(score.name.clone());
            }
        }
        glance.line =
            joined(line, " · ") + if abilities.is_empty() { "" } else { "\n" } + abilities;
        glance
    }

    fn glance_by_tracks(&self, sheet: &Sheet, view: View) -> Glance {
        let (rank, scope) = (&self.fighting.rank, self.scope(sheet, view.rules));
        let told = |name: &str, value: i64| {
            if value == 0 { String::new() } else { format!("{name} {value}") }
        };
        let rank = told(rank, sheet.scores.get(rank));
        // A fight shows only the first track, so those that soak go in the line too.
        let mut line = vec![rank.clone()];
        line.extend(self.soak().iter().map(|track| told(track, sheet.scores.get(track))));
        line.extend(
            (!self.fighting.counts_armour).then(|| told(ARMOUR, self.armour(sheet, view.rules))),
        );
        let tracks = self.health(sheet).map(str::to_owned).into_iter().collect();
        if sheet.kind == Kind::Foe {
            let item = self.weapons(sheet, view.rules).first().map(|&(_, item)| item);
            let damage = self
                .damage(crate::mechanics::scope::Scope { item, ..scope })
                .ok()
                .filter(|_| self.health(sheet).is_some());
            line.extend(damage.map(|dice| format!("damage\u{a0}{dice}")));
            return Glance { role: rank, tracks, line: joined(line, " · ") };
        }
        let abilities = self
            .trained(sheet)
            .map(|name| format!("{name}\u{a0}{}", self.shown_score(sheet, name, view.rules)));
        let line = format!("{}\n{}", joined(line, " · "), abilities.collect::<Vec<_>>().join(" "));
        Glance { role: odd::sheet::role(self, sheet, view), tracks, line }
    }
}
