//! A hack's sheet: the odd engine's with what the hack adds, or else one of the hack's own.

use super::fight::damage;
use super::roll::Terms;
use super::setup::{
    ADVANTAGE, CARRIED, CONDITIONS, DISADVANTAGE, ROLLS, SLOTS, Setup, TRACKS, USAGE, max_of,
};
use crate::engine::odd::armour::{ARMOUR, Armour};
use crate::engine::odd::{self, Odd};
use crate::mechanics::inventory::plain_row;
use crate::mechanics::slots::Pack;
use crate::rules::text::joined;
use crate::rules::widget::{
    Piece, button, pairs, primary, row, section, stack, stat, styled, tiles, toned,
};
use crate::rules::{Action, Game, Glance, Kind, Sheet, Tone, View, Widget, kit, whole_number};

pub const MODIFIER: &str = "modifier";
pub const EDGE: &str = "edge";
const TARGET: &str = "target";

/// The modifier for the next roll and, given the usual one, its target.
pub fn dials(target: Option<i64>, view: View) -> Widget {
    let target = target.map(|usual| kit::dial(view, "Target", TARGET, usual));
    let dials = pairs(vec![kit::dial(view, "Modifier", MODIFIER, 0), target.unwrap_or_default()]);
    styled("screen-only", vec![dials])
}

pub fn with_dials(action: Action, view: View) -> Action {
    action.with(view.draft(MODIFIER)).with(view.draft(TARGET))
}

/// A section, with a button to the book if that has one of the same name. Nothing if empty.
pub fn titled(title: &str, shown: bool, body: Vec<Widget>, view: View) -> Widget {
    let rule = if view.rules.book.section(title).is_some() { title } else { "" };
    section(title, rule, body).when(shown)
}

impl Setup {
    /// The sheet without what the odd engine would misread.
    pub(super) fn bare(&self, sheet: &Sheet) -> Sheet {
        let mut bare = sheet.clone();
        bare.remove_fact(CARRIED);
        bare.scores.0.retain(|score| !self.is_extra(&score.name));
        bare
    }

    /// A track that starts empty, such as `Stress: 0 of 6`, counts up.
    pub fn rises(&self, score: &str) -> bool {
        self.tracks.iter().any(|(name, text)| name == score && text.starts_with("0 of "))
    }

    pub fn glance(&self, odd: &Odd, sheet: &Sheet, view: View) -> Glance {
        let mut glance = odd.glance(&self.bare(sheet), view);
        if sheet.kind == Kind::Group {
            return glance;
        }
        if !self.is_odd() {
            let health = self.health(sheet);
            glance.tracks = health.map(str::to_owned).into_iter().collect();
            glance.line = format!("Armour {}", Armour::of(sheet, view.rules).always());
        }
        for score in sheet.scores.0.iter().filter(|score| self.is_extra(&score.name)) {
            if self.is_derived(&score.name) {
                glance.line =
                    joined(vec![glance.line, format!("{} {}", score.name, score.now)], " · ");
            } else if !glance.tracks.contains(&score.name) {
                glance.tracks.push(score.name.clone());
            }
        }
        glance
    }

    pub fn draw(&self, odd: &Odd, sheet: &Sheet, view: View) -> Vec<Widget> {
        let bare = self.bare(sheet);
        if sheet.kind == Kind::Group {
            return odd.sheet(&bare, view);
        }
        let mut page = if self.is_odd() {
            odd.sheet(&bare, view)
        } else {
            let (scores, gear) = (self.scores_section(sheet, view), gear(odd, &bare, self, view));
            let standing = kit::standing(sheet, self.standing(odd, sheet, view.rules));
            vec![stack(vec![standing, scores]), gear, odd::sheet::facts(&bare)]
        };
        if let Some(Piece::Group(_, top)) =
            page.first_mut().map(Widget::piece_mut).filter(|_| self.is_odd() && !self.saves())
        {
            for saves in top.iter_mut().filter(
                |part| matches!(part.piece(), Piece::Section { rule, .. } if rule == "Saves"),
            ) {
                *saves = self.scores_section(sheet, view);
            }
        }
        let added = [
            self.tracks_section(sheet, view),
            self.rolls_section(sheet, view),
            self.actions_section(sheet, view),
            usage(sheet, view),
        ];
        for section in added.into_iter().rev().filter(|section| !section.is_nothing()) {
            // After the engine's scores and weapons, which belong on the first screen.
            page.insert(page.len().min(1 + usize::from(self.is_odd())), section);
        }
        page.extend((!self.conditions.is_empty()).then(|| self.conditions_section(sheet, view)));
        page
    }

    /// A switch for each edge that the hack has, for the next roll.
    pub(super) fn edge_switches(&self, view: View) -> Widget {
        let edges = [(ADVANTAGE, "1"), (DISADVANTAGE, "-1")].into_iter().zip(&self.edges);
        let declared = edges.filter(|(_, does)| !does.is_empty());
        let switches: Vec<Widget> =
            declared.map(|((label, edge), _)| kit::toggle(view, label, EDGE, edge)).collect();
        let shown = !switches.is_empty();
        styled("screen-only", vec![pairs(switches)]).when(shown)
    }

    /// What a roll's button does, its dice and its chance.
    fn offer(&self, name: &str, sheet: &Sheet, view: View) -> (Action, String, String) {
        let (modifier, target) = (view.number(MODIFIER, 0), whole_number(view.draft(TARGET)));
        let terms = Terms { modifier, target, edge: view.number(EDGE, 0), foe: None };
        let roll = self.roll(name, sheet, terms, view.rules).ok();
        let chance = kit::percent(roll.as_ref().and_then(|roll| roll.chance(view.rules)));
        let action = with_dials(Action::by(sheet, "hack-roll").with(name), view).with(terms.edge);
        (action, roll.map(|roll| roll.shown()).unwrap_or_default(), chance)
    }

    fn scores_section(&self, sheet: &Sheet, view: View) -> Widget {
        let (scores, mut all) = (self.scores(sheet, view.rules), Vec::new());
        for ability in self.abilities.iter().filter(|ability| scores.has(ability)) {
            let (action, dice, chance) = self.offer(ability, sheet, view);
            let note = if chance.is_empty() { dice } else { chance };
            let value =
                format!("{}{}", if self.has_die_sizes() { "d" } else { "" }, scores.get(ability));
            all.push(stat(ability, &value).note(&note).tap(action));
        }
        let shown = !all.is_empty();
        titled(
            "Scores",
            shown,
            vec![tiles(all), self.edge_switches(view), dials(self.target(), view)],
            view,
        )
    }

    fn tracks_section(&self, sheet: &Sheet, view: View) -> Widget {
        let (mut tracks, mut values) = (Vec::new(), Vec::new());
        for score in &sheet.scores.0 {
            // A score that the hack no longer declares is still drawn.
            let stray =
                !self.is_odd() && score.max.is_some() && !self.abilities.contains(&score.name);
            if self.is_derived(&score.name) {
                let value = stat(&score.name, &score.now);
                // A foe's stays as its stat line gave it.
                values.push(if sheet.kind == Kind::Foe {
                    value
                } else {
                    kit::derived(sheet, &score.name, value)
                });
            } else if self.is_extra(&score.name) || stray {
                tracks.push(kit::track(sheet, &score.name).rising(self.rises(&score.name)));
                let most = max_of(&score.name);
                if sheet.overruled.has(&most) {
                    values.push(kit::derived(
                        sheet,
                        &most,
                        stat(&most, &sheet.scores.max(&score.name)),
                    ));
                }
            }
        }
        let armour = Armour::of(sheet, view.rules).always();
        if (armour > 0 || sheet.overruled.has(ARMOUR)) && !self.is_odd() && !self.is_derived(ARMOUR)
        {
            values.push(kit::derived(sheet, ARMOUR, stat(ARMOUR, &armour)));
        }
        let pack = self.pack(sheet, view.rules);
        let overloaded = pack.as_ref().is_some_and(Pack::is_overfull);
        if let Some(pack) = &pack {
            let count = stat(SLOTS, &format_args!("{}/{}", pack.filled(), pack.most()));
            values.push(kit::derived(sheet, SLOTS, count));
        }
        let grid = pack.as_ref().map(|pack| pack.grid(sheet, view.rules)).unwrap_or_default();
        let shown = !tracks.is_empty() || !values.is_empty();
        let warning = toned(Tone::Warning, "Carrying more than the slots hold.").when(overloaded);
        titled(TRACKS, shown, vec![pairs(tracks), tiles(values), grid, warning], view)
    }

    fn rolls_section(&self, sheet: &Sheet, view: View) -> Widget {
        let mut rows = Vec::new();
        for (name, _) in self.rolls.iter().filter(|_| sheet.kind != Kind::Foe) {
            let (action, dice, chance) = self.offer(name, sheet, view);
            let roll = primary("Roll", action).note(&chance).spoken(&format!("Roll {name}"));
            rows.push(row(name, &dice).and(roll));
        }
        let shown = !rows.is_empty();
        titled(ROLLS, shown, vec![stack(rows), dials(None, view).when(self.saves())], view)
    }

    fn conditions_section(&self, sheet: &Sheet, view: View) -> Widget {
        let toggle = |(name, effect): &(String, String)| {
            let verb = if sheet.is(name) { "edit.drop-condition" } else { "edit.add-condition" };
            let brief = effect.split('.').next().unwrap_or_default();
            button(name, Action::by(sheet, verb).with(name)).note(brief).pressed(sheet.is(name))
        };
        titled(CONDITIONS, true, vec![pairs(self.conditions.iter().map(toggle).collect())], view)
    }
}

fn usage(sheet: &Sheet, view: View) -> Widget {
    let dice = sheet.list(USAGE).into_iter();
    let rows: Vec<_> =
        dice.map(|(place, item)| plain_row(sheet, place, item, view.rules)).collect();
    titled(USAGE, !rows.is_empty(), vec![stack(rows)], view)
}

fn gear(odd: &Odd, sheet: &Sheet, setup: &Setup, view: View) -> Widget {
    let mut rows = Vec::new();
    for (place, item) in sheet.items.iter().enumerate().filter(|(_, item)| item.list != USAGE) {
        let strike = damage(item, view.rules).map(|dice| {
            let action = Action::by(sheet, "hack-attack").with(place);
            primary(&dice, action).note("Damage").spoken(&format!("Damage with {}", item.name()))
        });
        let row = plain_row(sheet, place, item, view.rules);
        rows.push(row.tag(&item.list).and(strike.unwrap_or_default()));
    }
    let mut money = sheet.clone();
    money.scores.0.retain(|score| !setup.abilities.contains(&score.name));
    let add = kit::add_item(sheet, "", "Add an item", "Such as: Spear (d8) or Torches (Ud6)");
    let body =
        vec![stack(rows), odd::sheet::purse(&money, view), add, odd::sheet::tools(odd, sheet)];
    titled("Gear", true, body, view)
}
