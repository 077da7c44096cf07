//! Follows each recipe in order, to find what would fail or be misread when it is rolled.

use super::{CHARACTER, Checker, DERIVED, HEADINGS, TRACKS, ends};
use crate::content::{among, same_name};
use crate::dice::{Expr, find};
use crate::engine::odd::formula;
use crate::engine::odd::recipe::{self, Makes, Sort, Step, bullets};
use crate::rules::{Scores, whole_number};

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
        self.walk(&recipe::steps(self.rules, CHARACTER), true, &mut walk);
        let book = self.hack.own.document();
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
            let own = self.hack.own.document();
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
        formula::dice(text, scores, self.rules).ok()?.parse().ok()
    }

    /// A score of the hack's that `text` names, but that is not yet known.
    fn too_early(&self, text: &str, known: &Scores) -> Option<String> {
        let rest = formula::substitute(text, known);
        let late = self.anyone.scores.0.iter().filter(|score| !known.has(&score.name));
        let mut names = late
            .filter(|score| formula::substitute(&rest, &Scores(vec![(*score).clone()])) != rest);
        names.next().map(|score| score.name.clone())
    }

    /// Derived values, and tracks that are rolled, are each worked out from the top down.
    pub(super) fn order(&mut self) {
        let setup = self.hack.setup();
        for (title, list) in [(DERIVED, &setup.derived), (TRACKS, &setup.tracks)] {
            let is_rolled = |text: &str| !find(ends(text).1).is_empty();
            let mut known = self.anyone.scores.clone();
            for (name, _) in list.iter().filter(|(_, text)| title == DERIVED || is_rolled(text)) {
                known.remove(name);
            }
            for step in recipe::steps(self.rules, CHARACTER) {
                if step.makes == Makes::Score {
                    known.set(&step.label, 1);
                }
            }
            for (name, text) in list {
                let sum = ends(text).1;
                let late = self.parsed(sum, &self.anyone.scores).and(self.too_early(sum, &known));
                if let Some(late) = late {
                    let mut lines =
                        self.hack.own.document().section(title).into_iter().flat_map(bullets);
                    let line =
                        lines.find(|line| line.text.contains(name) && line.text.contains(text));
                    let text =
                        format!("“{late}” is used before it is set. Set it above this line.");
                    self.report(false, line.map_or(0, |line| line.number), &text);
                }
                known.set(name, 1);
            }
        }
    }
}
