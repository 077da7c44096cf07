//! The parts of a sheet that roll: scores, named rolls, actions, and the switches before them.

use super::titled;
use crate::engine::pressed::{CHOSEN, EDGE, MODIFIER, TARGET};
use crate::engine::roll::Roll;
use crate::engine::ruleset::Bearing;
use crate::engine::ruleset::words::*;
use crate::engine::verbs::Play;
use crate::engine::{Hack, Pressed};
use crate::mechanics::formula;
use crate::mechanics::scope::Scope;
use crate::rules::text::joined;
use crate::rules::widget::{button, fold, pairs, primary, row, stack, stat, styled, tiles};
use crate::rules::{Action, Edit, Kind, Rulebook, Sheet, Verb, View, Widget, kit};

impl Hack {
    /// Looks at a sheet as its switches now stand.
    pub fn with_switches<T>(
        &self,
        sheet: &Sheet,
        other: Option<&Sheet>,
        view: View,
        look: impl FnOnce(Scope) -> T,
    ) -> T {
        let pressed = Pressed::drafted(view);
        let (noted, dialled) = (pressed.noted(self, sheet, view.rules), self.dialled(&pressed));
        look(Scope {
            other: other.or(dialled.as_ref()),
            noted: Some(&noted),
            ..self.scope(sheet, view.rules)
        })
    }

    /// What a roll's button does, and the roll as it would be made now.
    fn offer_roll(&self, name: &str, sheet: &Sheet, view: View) -> (Action, Option<Roll>) {
        let action =
            Play::Roll { name: name.to_owned(), pressed: Pressed::drafted(view) }.by(sheet);
        (action, self.with_switches(sheet, None, view, |scope| self.plan(name, scope).ok()))
    }

    pub(super) fn trained<'a>(&'a self, sheet: &'a Sheet) -> impl Iterator<Item = &'a String> {
        self.abilities.iter().filter(|name| {
            sheet.scores.find(name).is_some_and(|score| Some(score.now) != self.untrained)
        })
    }

    pub(super) fn shown_score(&self, sheet: &Sheet, name: &str, rules: Rulebook) -> String {
        format!("{}{}", if self.has_die_sizes() { "d" } else { "" }, self.score(sheet, name, rules))
    }

    /// The formula and the label of `score + 10 as Def`.
    pub fn beside_parts(setting: &str) -> (&str, &str) {
        setting.split_once(" as ").unwrap_or((setting, ""))
    }

    pub fn scores_section(&self, sheet: &Sheet, view: View) -> Widget {
        let tile = |name: &String| {
            let (action, roll) = self.offer_roll(name, sheet, view);
            let (formula, label) = Self::beside_parts(&self.beside);
            let score = format!("({})", self.score(sheet, name, view.rules));
            let beside = self.scope(sheet, view.rules).number(&formula.replace("score", &score));
            let beside = beside.map(|number| format!("{label} {number}").trim().to_owned());
            let note = roll.map(|roll| {
                roll.chance(view.rules).map_or_else(|| roll.shown(), |chance| chance.percent())
            });
            stat(name, &self.shown_score(sheet, name, view.rules))
                .note(&joined(beside.into_iter().chain(note).collect(), ", "))
                .tap(action)
        };
        let trained: Vec<&String> = self.trained(sheet).collect();
        let others: Vec<Widget> = self
            .abilities
            .iter()
            .filter(|name| sheet.scores.has(name) && !trained.contains(name))
            .map(tile)
            .collect();
        let others = fold("Everything else", vec![tiles(others.clone())]).when(!others.is_empty());
        let trained = tiles(trained.into_iter().map(tile).collect());
        let (edges, more) = self.switches(sheet, view);
        let body =
            vec![trained, self.warnings(sheet, view), edges, styled("folds", vec![others, more])];
        titled(if self.has_die_sizes() { "Skills" } else { "Abilities" }, body, view)
    }

    /// Advantage and disadvantage, and each modifier that these may choose, for the next roll.
    pub fn edge_switches(&self, sheet: &Sheet, view: View) -> Widget {
        let edges = [(ADVANTAGE, "1"), (DISADVANTAGE, "-1")]
            .into_iter()
            .zip(&self.edges)
            .filter(|(_, does)| does.is_some());
        let mut switches: Vec<Widget> =
            edges.map(|((label, edge), _)| kit::toggle(view, label, EDGE, edge)).collect();
        let chosen: Vec<&str> =
            view.draft(CHOSEN).split('|').filter(|name| !name.is_empty()).collect();
        let is_open = |modifier: &&Bearing| {
            modifier.by_choice
                && sheet.kind == Kind::Character
                && self.scope(sheet, view.rules).holds(&modifier.when)
        };
        for Bearing { name, prose, .. } in self.modifiers.iter().filter(is_open) {
            let is_on = chosen.contains(&name.as_str());
            let next = chosen
                .iter()
                .copied()
                .filter(|own| own != name)
                .chain((!is_on).then_some(name.as_str()));
            let next = next.collect::<Vec<_>>().join("|");
            switches.push(
                button(name, Action::draft(CHOSEN).with(next))
                    .note(prose.trim_end_matches('.'))
                    .pressed(is_on),
            );
        }
        let shown = !switches.is_empty();
        styled("screen-only", vec![kit::chips(switches)]).when(shown)
    }

    /// The modifier for the next roll and, where the core roll has a usual one, its target.
    pub(super) fn dials(&self, with_target: bool, view: View) -> Widget {
        let usual = formula::value(&self.core.target)
            .filter(|_| with_target && !self.core.judge.wants_low());
        let target = usual.map(|usual| kit::dial(view, "Target", TARGET, usual));
        styled(
            "screen-only",
            vec![pairs(vec![kit::dial(view, "Modifier", MODIFIER, 0), target.unwrap_or_default()])],
        )
    }

    /// What shapes the next roll. A game with edges seldom wants the dials, which then wait in a fold.
    fn switches(&self, sheet: &Sheet, view: View) -> (Widget, Widget) {
        if !self.abilities.iter().any(|name| sheet.scores.has(name)) {
            return Default::default();
        }
        let (edges, dials) = (self.edge_switches(sheet, view), self.dials(true, view));
        let dials = if edges.is_nothing() { dials } else { fold("Modifier", vec![dials]) };
        // A die-sized skill is changed by swapping its die.
        (edges, dials.when(!self.has_die_sizes()))
    }

    /// Those that a fight or a spell makes are offered there instead.
    pub(super) fn rolls_section(&self, sheet: &Sheet, view: View) -> Widget {
        let is_offered_elsewhere = |name: &String| {
            let is_rolled_with_weapons = name == ATTACK && !self.is_odd();
            let needs_a_foe = self.roll(name).is_some_and(|rule| rule.dice.contains("their "));
            is_rolled_with_weapons
                || needs_a_foe
                || self.fighting.defences.contains(name)
                || *name == self.magic.keep
        };
        let mut rows = Vec::new();
        for (name, _) in self
            .rolls
            .iter()
            .filter(|(name, _)| sheet.kind != Kind::Foe && !is_offered_elsewhere(name))
        {
            let (action, roll) = self.offer_roll(name, sheet, view);
            let chance = kit::percent(roll.as_ref().and_then(|roll| roll.chance(view.rules)));
            let button = primary("Roll", action).note(&chance).spoken(&format!("Roll {name}"));
            rows.push(row(name, &roll.map(|roll| roll.shown()).unwrap_or_default()).and(button));
        }
        let dials = self.dials(false, view).when(self.saves() && !rows.is_empty());
        titled(ROLLS, vec![stack(rows), dials], view)
    }

    pub(super) fn actions_section(&self, sheet: &Sheet, view: View) -> Widget {
        let open = self.actions.iter().filter(|action| {
            sheet.kind == Kind::Character && self.scope(sheet, view.rules).holds(&action.when)
        });
        let buttons = open.map(|action| {
            let act = Play::Act { name: action.name.clone(), pressed: Pressed::drafted(view) };
            button(&action.name, act.by(sheet)).note(&action.prose)
        });
        titled(ACTIONS, vec![styled("screen-only", vec![kit::chips(buttons.collect())])], view)
    }

    pub(super) fn conditions_section(&self, sheet: &Sheet, view: View) -> Widget {
        let toggle = |Bearing { name, brief, prose, .. }: &Bearing| {
            let edit = if sheet.is(name) {
                Edit::DropCondition { name: name.clone() }
            } else {
                Edit::AddCondition { name: name.clone() }
            };
            // A formula is for the app, and the prose after it for the player.
            button(name, edit.by(sheet))
                .note(if brief.contains('(') && !prose.is_empty() { prose } else { brief })
                .pressed(sheet.is(name))
        };
        let laid = if self.conditions.len() == 3 { tiles } else { pairs };
        titled(CONDITIONS, vec![laid(self.conditions.iter().map(toggle).collect())], view)
    }
}
