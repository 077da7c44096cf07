//! What is wrong with a hack, in plain words, each with its line and a likely fix.

mod declared;
mod lists;
mod names;
mod recipes;

pub use declared::sound_part;

use super::Hack;
use super::odd::words::{STR, score_name};
use super::recipe::{self, Makes, bullets};
use super::ruleset::words::*;
use super::ruleset::{Declared, Ruleset, declarations, effects_in};
use super::spelling::{did_you_mean, is_slip};
use crate::content::reader::{Aim, Does, split_effects};
use crate::content::{Document, Line, Problem, among, plain, same_name};
use crate::dice::{Expr, find};
use crate::mechanics::explore::{EXPLORING, Procedure};
use crate::mechanics::formula;
use crate::rules::foes::stats_of;
use crate::rules::text::Coins;
use crate::rules::{Book, Context, Dice, Game, Noted, Pause, Played, Rulebook, Sheet};

pub const HEADINGS: [&str; 14] = [
    CHARACTER,
    GAME,
    TRACKS,
    DERIVED,
    ROLLS,
    CONDITIONS,
    MODIFIERS,
    "Coins",
    "Foes",
    "Lackey",
    "Samples",
    ACTIONS,
    REFEREE,
    FOE_DEFAULTS,
];
const KEYWORDS: [&str; 8] =
    ["Bulky", "Blast", "Armour", "Ranged", "Melee", "misfires", "reload", "ignores"];
/// Real words that are a letter away from a keyword.
const NOT_SLIPS: &str = "armor|armoury|amour|beast|boast|last|blasts|bulk|range|ranger|ranges|misfire|misfired|reloads|ignore|ignored";
const MOST_PROBLEMS: usize = 30;
/// Calls and foes past this many go unchecked, so that the preview keeps up with typing.
const MOST_CHECKS: usize = 5000;

#[derive(Clone, Default)]
pub struct Problems {
    /// These could stop a character from being rolled.
    pub faults: Vec<Problem>,
    pub doubts: Vec<Problem>,
    /// Whether any declaration cannot play.
    pub leaves_out: bool,
}

struct Checker<'a> {
    game: &'a Ruleset,
    /// The author's own, without the shared rules.
    text: &'a str,
    own: &'a Document,
    /// Its declarations, with any that were left out.
    written: Vec<Declared>,
    rules: Rulebook<'a>,
    /// Someone with every score that the hack declares.
    anyone: Sheet,
    /// Every number that a roll or a question may leave for a formula.
    noted: Noted,
    /// The tables that are rolled or looked up, and whether only looked up.
    called: Vec<(&'a str, bool)>,
    /// Whether there were too many calls to read them all.
    is_partial: bool,
    found: Problems,
}

pub fn check(hack: &Hack) -> Problems {
    let (book, rules) = (hack.own.document(), hack.rules());
    if book.problems.iter().any(|problem| problem.line == 0) {
        return Problems { faults: book.problems.clone(), ..Problems::default() };
    }
    let mut checker =
        Checker { found: hack.compiled().1.clone(), ..Checker::new(hack, &hack.own, rules) };
    checker.headings();
    checker.lines();
    checker.tables();
    for section in &book.sections {
        let cut = checker.limit(section).unwrap_or(usize::MAX);
        for line in bullets(section)
            .take_while(|line| line.number < cut && among(&section.title, CHARACTER))
        {
            checker.recipe_line(line);
        }
    }
    checker.recipes();
    checker.order();
    checker.run_together();
    checker.shop();
    checker.references();
    for (bullet, mend) in Procedure::of(rules).problems {
        let mut lines = book.section(EXPLORING).into_iter().flat_map(bullets);
        let value = bullet.split_once(": ").map_or("", |(_, value)| value);
        checker.report(
            false,
            lines.find(|line| line.text.contains(value)).map_or(0, |line| line.number),
            &mend,
        );
    }
    for foe in book.children("Foes").into_iter().take(MOST_CHECKS / 50) {
        let mut ones = |_| Some(1);
        let mut ctx = Context::new(rules, Vec::new(), Dice::Thrown(&mut ones));
        if let Err(Pause::Refused(why)) =
            hack.make_foe(&stats_of(foe), &mut ctx).map_err(|pause| *pause)
        {
            checker.report(false, foe.line, &format!("{why} Put it first under the heading."));
        }
    }
    // What is wrong with the recipe is the cause of much else.
    let recipe: Vec<usize> =
        book.section(CHARACTER).into_iter().flat_map(bullets).map(|line| line.number).collect();
    checker.found.doubts.sort_by_key(|doubt| !recipe.contains(&doubt.line));
    checker.found
}

impl<'a> Checker<'a> {
    fn new(game: &'a Ruleset, own: &'a Book, rules: Rulebook<'a>) -> Self {
        let (mut anyone, mut noted) = (Sheet::default(), Noted::default());
        let steps = game.recipe.iter().chain(game.classes.iter().flat_map(|class| &class.kit));
        let scores = steps.filter(|step| step.makes == Makes::Score).map(|step| &step.label);
        let tracks = game.tracks.iter().map(|track| &track.name);
        for name in scores.chain(tracks).chain(game.derived.iter().map(|derived| &derived.name)) {
            anyone.scores.set(name, 1);
        }
        Coins::of(rules).purse().into_iter().for_each(|purse| anyone.scores.set(purse, 1));
        names::NOTED.into_iter().for_each(|name| noted.numbers.set(name, 1));
        let written = declarations(own.document());
        let asking =
            written.iter().filter(|one| one.text.contains("ask ") || one.text.contains("keep "));
        for effect in asking.flat_map(|one| effects_in(&one.text).1) {
            if let Does::Ask { name, .. } | Does::Keep { name, .. } = effect.does {
                noted.numbers.set(&name, 1);
            }
        }
        let (text, own, found) = (&*own.text, own.document(), Problems::default());
        Checker {
            game,
            text,
            own,
            written,
            rules,
            anyone,
            noted,
            called: Vec::new(),
            is_partial: false,
            found,
        }
    }

    fn report(&mut self, is_fault: bool, line: usize, text: &str) {
        let list = if is_fault { &mut self.found.faults } else { &mut self.found.doubts };
        let problem = Problem { line, text: text.to_owned() };
        if list.len() < MOST_PROBLEMS && !list.contains(&problem) {
            list.push(problem);
        }
    }

    fn headings(&mut self) {
        let book = self.own;
        if book.title.is_empty() {
            self.report(
                false,
                1,
                "The hack has no title. Start it with a line such as “# My game”.",
            );
        }
        let mut absent = HEADINGS.to_vec();
        absent.retain(|title| book.section(title).is_none());
        for section in book.sections.iter().filter(|section| section.level == 2) {
            if let Some(fix) = did_you_mean(&section.title, &absent) {
                self.report(
                    false,
                    section.line,
                    &format!("“{}” is read as rule text. {fix}", section.title),
                );
            }
        }
        if self.rules.bullets(CHARACTER).is_empty() {
            self.report(true, 0, "Nothing says how to make a character. Add “## Character”, and under it bullets such as “- STR: 3d6”.");
        } else if self.game.is_odd() && !self.anyone.scores.has(STR) {
            let line = book.section(CHARACTER).map_or(0, |section| section.line);
            self.report(false, line, "Wounds come off STR, which nobody has. Add it, or put “- Damage: HP” under “## Game”.");
        }
    }

    /// Checks the calls and keywords in every bullet and row. Prose may say what it likes.
    fn lines(&mut self) {
        let mut checks = 0;
        for (number, line) in (1..).zip(self.text.lines()) {
            if !line
                .trim_start()
                .starts_with(|first: char| first.is_ascii_digit() || "-*+•|".contains(first))
            {
                continue;
            }
            for call in line.split("[[").skip(1) {
                checks += 1;
                if checks > MOST_CHECKS {
                    self.is_partial = true;
                    let text = format!(
                        "Only the first {MOST_CHECKS} calls are checked. Move the rest to tables of your own, or try them by hand."
                    );
                    return self.report(false, number, &text);
                }
                match call.split_once("]]") {
                    Some((call, _)) => self.call(number, call.trim()),
                    None => self.report(
                        false,
                        number,
                        "A “[[” is never closed. End the name with “]]”.",
                    ),
                }
            }
            if line.ends_with(['}', '|', ' ']) && line.contains('{') && checks < MOST_CHECKS {
                checks += 5;
                self.braces(number, line);
            }
            let inside = line.split_once('(').and_then(|(_, rest)| rest.rsplit_once(')'));
            for word in inside
                .map_or("", |(inside, _)| inside)
                .split(|letter: char| !letter.is_alphabetic())
            {
                if let Some(fix) = did_you_mean(word, &KEYWORDS).filter(|_| {
                    !among(word, NOT_SLIPS) && self.game.has(super::ruleset::OddRule::Gear)
                }) {
                    self.report(
                        false,
                        number,
                        &format!("“{word}” is not a keyword, so it does nothing. {fix}"),
                    );
                }
            }
        }
    }

    fn call(&mut self, line: usize, call: &'a str) {
        if call.parse::<Expr>().is_ok() || self.called.contains(&(call, false)) {
            return;
        }
        let exists = |name| self.rules.table(name).is_some();
        let (name, looked_up) = match (call.rsplit_once(" by "), crate::content::counted(call)) {
            _ if exists(call) => return self.called.push((call, false)),
            (Some((name, _)), _) => (name, true),
            (_, Some((_, name))) => (name, false),
            _ => (call, false),
        };
        let may_be_grid = looked_up && self.rules.book.section(name).is_some();
        if !may_be_grid && !exists(name) {
            // A formula in what an effect says is no call.
            if self.found.faults.len() < MOST_PROBLEMS && self.sum(call).is_err() {
                self.outcome(true, line, self.table(name));
            }
            return;
        }
        self.called.push((name, looked_up));
        let cell = formula::look_up(&format!("[[{call}]]"), &|name| self.name(name), self.rules);
        self.outcome(true, line, self.explained(call, cell).map(drop));
    }

    fn tables(&mut self) {
        let book = self.own;
        for table in book.tables.iter().take(MOST_CHECKS) {
            let called = self.called.iter().find(|(name, _)| same_name(name, &table.name)).copied();
            let looked_up = called.is_some_and(|(_, looked_up)| looked_up);
            for problem in &table.problems {
                let is_gap = problem.text.starts_with("No row");
                // A look-up past either end takes that end's row.
                if (looked_up || (self.is_partial && called.is_none()))
                    && problem.line == table.line
                {
                    continue;
                }
                let fix = if is_gap {
                    "Add a row, or change the die."
                } else {
                    "Check the numbers and the die."
                };
                self.report(
                    is_gap && called.is_some(),
                    problem.line,
                    &format!("{}: {} {fix}", table.name, problem.text),
                );
            }
            // A row that is a slip away from a sub-heading was meant to give that kit.
            let kits = if called.is_some() { book.children(&table.name) } else { Vec::new() };
            for kit in kits
                .into_iter()
                .take(100)
                .filter(|kit| !table.rows.iter().any(|row| same_name(&row.text, &kit.title)))
            {
                if let Some(row) = table.rows.iter().find(|row| is_slip(&row.text, &kit.title)) {
                    self.report(
                        false,
                        kit.line,
                        &format!(
                            "No row gives the kit “{}”. Spell it as the row does: “{}”.",
                            kit.title, row.text
                        ),
                    );
                }
            }
        }
    }

    /// A bullet of the recipe that is plainly meant for a sum must be one.
    fn recipe_line(&mut self, line: &Line) {
        let bullet = plain(&line.text);
        let Some((label, text)) = bullet.split_once(':') else { return };
        let (text, mark) = recipe::marked(text.trim());
        let text = text.trim_start_matches('+');
        let starts_with_dice = find(text).first().is_some_and(|dice| dice.start == 0);
        let is_sum = score_name(label.trim()).is_some()
            || (among(mark, "number|money") && Coins::of(self.rules).read(text).is_none())
            || (starts_with_dice && text.contains('+') && !text.contains(" from "));
        if is_sum && !text.contains("[[") {
            let read = formula::check(text, &formula::of(&self.anyone.scores), self.rules);
            self.outcome(false, line.number, self.explained(text, read).map(drop));
        }
    }

    /// Braces at the end of a row or an item hold effects, and all that those name must be there.
    fn braces(&mut self, number: usize, line: &str) {
        let is_declared = self.written.iter().any(|one| one.line == number);
        let is_pattern = line.contains('<') && line.contains('>') && !line.contains(" > ");
        let line = line.trim_end_matches(['|', ' ']);
        if is_declared || is_pattern || !line.ends_with('}') {
            return;
        }
        let mut effects = split_effects(line).1;
        let asked = effects
            .iter()
            .any(|effect| matches!(effect.does, Does::Ask { .. } | Does::Keep { .. }));
        // A foe's score is none of the recipe's, and an answer is known only as it is played.
        effects.retain(|effect| {
            !asked && (effect.aim == Aim::Actor || !matches!(effect.does, Does::Save(_)))
        });
        let read = match split_effects(line).1.is_empty() {
            true if line.rsplit_once('{').is_some_and(|(_, inside)| inside.contains(' ')) => {
                self.written_effects(line, "")
            }
            // Unlike a table's row, an item follows no roll.
            _ if split_effects(line).0.trim_end().ends_with(')') => {
                self.rolls_first(&effects).and(self.effects(&effects))
            }
            _ => self.effects(&effects),
        };
        self.outcome(false, number, read);
    }

    fn outcome(&mut self, is_fault: bool, line: usize, outcome: Played) {
        if let Err(why) = outcome {
            self.report(is_fault, line, &why.to_string());
        }
    }
}
