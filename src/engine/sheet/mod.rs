//! A Markdown game's sheet: Into the Odd's with what the game adds, or else one of its own.

mod fight;
mod lists;
mod rolls;
mod values;

use super::Hack;
use super::carried::CARRIED;
use super::odd;
use super::ruleset::words::*;
use crate::mechanics::growth::LEVEL;
use crate::rules::text::{Coins, joined};
use crate::rules::widget::{section, stack, warning};
use crate::rules::{Game, Glance, Kind, Rulebook, Score, Sheet, View, Widget, kit};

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

    pub(super) fn draw(&self, sheet: &Sheet, view: View) -> Vec<Widget> {
        if sheet.kind == Kind::Group {
            return odd::sheet::draw(self, sheet, view);
        }
        let added = [
            self.spells(sheet, view),
            self.tracks_section(sheet, view),
            self.rolls_section(sheet, view),
            self.actions_section(sheet, view),
        ];
        let added = added
            .into_iter()
            .chain(self.lists_sections(sheet, view))
            .filter(|section| !section.is_nothing());
        let mut page = match self.is_odd() {
            true => odd::sheet::draw(self, sheet, view),
            false => {
                let standing = kit::standing(sheet, self.standing(sheet, view.rules));
                let top = [
                    standing,
                    self.scores_section(sheet, view),
                    self.vitals(sheet, view),
                    self.switches(sheet, view),
                ];
                let details = kit::details(
                    sheet,
                    &[CARRIED, if self.classes.is_empty() { "" } else { &self.class_label }],
                );
                vec![
                    stack(top.into()),
                    self.fight_section(sheet, view),
                    self.gear_section(sheet, view),
                    details,
                ]
            }
        };
        // After the scores and weapons, which belong on the first screen.
        page.splice(2..2, added);
        page.extend(
            [self.conditions_section(sheet, view), self.class_section(sheet, view)]
                .into_iter()
                .filter(|section| !section.is_nothing()),
        );
        if self.compiled().1.leaves_out {
            let why = "Some lines of this hack cannot play, so parts of the sheet may be missing. \
                       Its editor, under Library, says how to mend them.";
            page.insert(0, warning(why));
        }
        page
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
