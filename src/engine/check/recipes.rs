//! Follows each recipe in order, to find what would fail or be misread when it is rolled.

use super::{Checker, DERIVED, HEADINGS, TRACKS};
use crate::content::{among, same_name};
use crate::dice::{Expr, find};
use crate::engine::recipe::{self, Makes, Sort, Step, bullets};
use crate::mechanics::formula;
use crate::mechanics::usage::USAGE_DIE;
use crate::rules::{Item, Scores, whole_number};
use std::cell::OnceCell;

/// Rows past this many are not searched for kits, so that the preview keeps up with typing.
const MOST_ROWS: usize = 300;

/// How far the reading of a recipe has got.
struct Walk {
    /// The scores that are set by now.
    known: Scores,
    /// The heading lines of the kits that have been read.
    kits: Vec<usize>,
    rows_left: usize,
}

impl Checker<'_> {
    pub(super) fn recipes(&mut self) {
        let mut walk = Walk { known: Scores::default(), kits: Vec::new(), rows_left: MOST_ROWS };
        self.walk(&self.game.recipe.clone(), true, &mut walk);
        let book = self.own;
        let others = ["Lackey", "Rival"].into_iter().filter_map(|title| book.section(title));
        for section in others.chain(book.children("Samples")).take(20) {
            self.steps_limit(section);
            walk.known = Scores::default();
            self.walk(&recipe::steps(self.rules, &section.title), false, &mut walk);
        }
    }

    /// `is_everyones` if no character can be rolled without these steps.
    fn walk(&mut self, steps: &[Step], is_everyones: bool, walk: &mut Walk) {
        for step in steps {
            self.step(step, is_everyones, &walk.known);
            match step.makes {
                Makes::Score => walk.known.set(&step.label, 1),
                Makes::Fact if step.label == self.game.class_label => {
                    self.game.classes.iter().for_each(|class| self.walk(&class.kit, false, walk));
                }
                Makes::Fact => self.kits(step, walk),
                _ => {}
            }
        }
    }

    fn kits(&mut self, step: &Step, walk: &mut Walk) {
        let table = step.table().and_then(|name| self.rules.table(name));
        let rows = table.iter().flat_map(|table| &table.rows).map(|row| &row.text);
        for text in rows.chain([&step.value]) {
            let Some(left) = walk.rows_left.checked_sub(1) else {
                return;
            };
            walk.rows_left = left;
            let own = self.own;
            let Some(section) = recipe::named(self.rules, text).filter(|section| {
                !walk.kits.contains(&section.line)
                    && bullets(section).next().is_some()
                    && own.section(&section.title).is_some()
            }) else {
                continue;
            };
            walk.kits.push(section.line);
            let title = &section.title;
            if recipe::is_kit(self.rules, section) {
                self.steps_limit(section);
                self.walk(&recipe::kit(self.rules, text), false, walk);
            } else if !HEADINGS.iter().chain(&["Rival"]).any(|heading| among(title, heading))
                && !self.called.iter().any(|(name, _)| same_name(name, title))
            {
                let text = format!(
                    "“{title}” is read as rule text, so nobody gets what it lists. To make it a kit, write “### {title}”."
                );
                self.report(false, section.line, &text);
            }
        }
    }

    fn step(&mut self, step: &Step, is_everyones: bool, known: &Scores) {
        let (label, value) = (&step.label, step.value.trim_start_matches('+'));
        let is_score = step.makes == Makes::Score;
        let is_sum =
            is_score || (step.makes == Makes::Fact && value.contains(['+', '-', '*', '/']));
        let early = match is_sum && self.parsed(value, &self.anyone.scores).is_some() {
            true => self.too_early(value, known),
            false => value.split("[[").skip(1).find_map(|call| {
                let call = call.split_once("]]")?.0;
                let keys = call.rsplit_once(" by ").filter(|_| self.rules.table(call).is_none())?.1;
                self.too_early(keys, known)
            }),
        };
        let starts_with_dice = find(value).first().is_some_and(|dice| dice.start == 0);
        let text = if let Some(name) = early {
            let text = format!(
                "“{name}” is used before it is set. Set it under “## Character”, above this line."
            );
            return self.report(is_everyones && (is_score || !is_sum), step.line, &text);
        } else if matches!(step.makes, Makes::Items(_)) && whole_number(value).is_some() {
            format!(
                "This gives an item called “{value}”. Name it, as in “- Gear: Mail (Armour 1)”."
            )
        } else if step.makes == Makes::Fact
            && step.sort == Sort::Number
            && starts_with_dice
            && !value.contains('+')
        {
            format!(
                "“{value}” is written on the sheet unrolled. Give the dice alone, as in “- {label}: 3d6”."
            )
        } else if step.makes == Makes::Fact && recipe::drawn(value, self.rules).is_some() {
            format!(
                "“{label}” is no list, so this is written on the sheet unrolled. Call it Gear, or add “- Lists: {label}” under “## Game”."
            )
        } else if step.makes == Makes::Fact && self.is_an_item(value) {
            format!(
                "“{label}” is no list, so this is only a line of text. Call it Gear, or add “- Lists: {label}” under “## Game”."
            )
        } else if !is_score || known.has(label) {
            return;
        } else if step.sort == Sort::Zero {
            format!(
                "“{label}” is taken for a plain number, with no save. Say so with “(number)” after its value, or write “(ability)”."
            )
        } else if step.sort == Sort::Unmarked && self.is_odd_ability(step) {
            format!(
                "“{label}” is taken for an ability, with a save. Say so with “(ability)” after its value, or write “(number)” or “(money)”."
            )
        } else {
            return;
        };
        self.report(false, step.line, &text);
    }

    fn is_an_item(&self, line: &str) -> bool {
        let gear = &self.rules.read(&Item::new(line)).value;
        line.ends_with(')')
            && (gear.count.is_some() && gear.has("Count")
                || gear.damage().is_some()
                || gear.has(USAGE_DIE))
    }

    /// Whether a score would be saved against, though its values hardly suit a d20.
    fn is_odd_ability(&self, step: &Step) -> bool {
        let Ok(dice) = step.value.trim_start_matches('+').parse::<Expr>() else {
            return false;
        };
        let ends = [dice.roll(&mut |_| Some(1)), dice.roll(&mut Some)];
        recipe::rolls_under(self.rules, &step.label)
            && ends.into_iter().flatten().any(|end| !(2..=20).contains(&end.total))
    }

    fn parsed(&self, text: &str, scores: &Scores) -> Option<Expr> {
        formula::check(text, &formula::of(scores), self.rules).ok()
    }

    /// A score of the hack's that `text` names, but that is not yet known.
    fn too_early(&self, text: &str, known: &Scores) -> Option<String> {
        let late = OnceCell::new();
        let names = |name: &str| {
            let score =
                self.anyone.scores.0.iter().find(|score| score.name.eq_ignore_ascii_case(name))?;
            if !known.has(&score.name) {
                late.get_or_init(|| score.name.clone());
            }
            Some("1".to_owned())
        };
        // Whether it reads is another check's business.
        let _ = formula::check(text, &names, self.rules);
        late.into_inner()
    }

    /// Derived values, and tracks that are rolled, are each worked out from the top down.
    pub(super) fn order(&mut self) {
        for title in [DERIVED, TRACKS] {
            let list = self.game.declared.iter().filter(|one| one.section == title);
            let most = |text: &str| text.rsplit(" of ").next().unwrap_or_default().to_owned();
            let mut known = self.anyone.scores.clone();
            for one in
                list.clone().filter(|one| title == DERIVED || !find(&most(&one.text)).is_empty())
            {
                if self.game.recipe.iter().all(|step| step.label != one.name) {
                    known.remove(&one.name);
                }
            }
            for one in list {
                if let Some(late) = self.too_early(&most(&one.text), &known) {
                    self.report(
                        false,
                        one.line,
                        &format!("“{late}” is used before it is set. Set it above this line."),
                    );
                }
                known.set(&one.name, 1);
            }
        }
    }
}
