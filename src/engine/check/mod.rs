//! What is wrong with a hack, in plain words, each with its line and a likely fix.

mod declared;
mod lists;
mod recipes;

use super::Hack;
use super::roll::{Terms, unreadable};
use super::setup::{
    ACTIONS, ADVANTAGE, CONDITIONS, CORE_ROLL, DERIVED, DISADVANTAGE, FULL_PACK, GAME, REFEREE,
    ROLLS, TRACKS, ends, is_usage_die,
};
use super::spelling::{did_you_mean, is_slip};
use crate::content::{Line, Problem, among, plain, same_name};
use crate::dice::{Expr, find};
use crate::engine::odd::formula;
use crate::engine::odd::recipe::{self, Makes, bullets};
use crate::engine::odd::words::{STR, score_name};
use crate::rules::foes::stats_of;
use crate::rules::text::Coins;
use crate::rules::{Context, Dice, Game, Pause, Played, Rulebook, Sheet, refusal};

const CHARACTER: &str = "Character";
const HEADINGS: [&str; 12] = [
    CHARACTER, GAME, TRACKS, DERIVED, ROLLS, CONDITIONS, "Coins", "Foes", "Lackey", "Samples",
    ACTIONS, REFEREE,
];
const SETTINGS: [&str; 9] =
    [CORE_ROLL, "Damage", "Slots", "Hero", "Group", "Colour", ADVANTAGE, DISADVANTAGE, FULL_PACK];
const KEYWORDS: [&str; 8] =
    ["Bulky", "Blast", "Armour", "Ranged", "Melee", "misfires", "reload", "ignores"];
/// Real words that are a letter away from a keyword.
const NOT_SLIPS: &str = "armor|armoury|amour|beast|boast|last|blasts|bulk|range|ranger|ranges|misfire|misfired|reloads|ignore|ignored";
const MOST_PROBLEMS: usize = 30;
/// Calls and foes past this many go unchecked, so that the preview keeps up with typing.
const MOST_CHECKS: usize = 5000;

#[derive(Default)]
pub struct Problems {
    /// These could stop a character from being rolled.
    pub faults: Vec<Problem>,
    pub doubts: Vec<Problem>,
}

struct Checker<'a> {
    hack: &'a Hack,
    rules: Rulebook<'a>,
    /// Someone with every score that the hack declares.
    anyone: Sheet,
    /// The tables that are rolled or looked up, and whether only looked up.
    called: Vec<(&'a str, bool)>,
    /// Whether there were too many calls to read them all.
    is_partial: bool,
    found: Problems,
}

pub fn check(hack: &Hack) -> Problems {
    let (book, setup) = (hack.own.document(), hack.setup());
    if book.problems.iter().any(|problem| problem.line == 0) {
        return Problems { faults: book.problems.clone(), doubts: Vec::new() };
    }
    let (rules, mut anyone) = (Rulebook::of(hack.book().document()), Sheet::default());
    for step in recipe::steps(rules, CHARACTER).iter().filter(|step| step.makes == Makes::Score) {
        anyone.scores.set(&step.label, 1);
    }
    for (name, _) in setup.tracks.iter().chain(&setup.derived) {
        anyone.scores.set(name, 1);
    }
    let mut checker = Checker {
        hack,
        rules,
        anyone,
        called: Vec::new(),
        is_partial: false,
        found: Problems::default(),
    };
    let declared = checker.declared();
    // Only derived values and rolls may name worn armour.
    checker.anyone.scores = setup.scores(&checker.anyone, rules);
    checker.headings();
    checker.lines();
    checker.tables();
    for section in &book.sections {
        let cut = checker.limit(section).unwrap_or(usize::MAX);
        for line in bullets(section).take_while(|line| line.number < cut) {
            checker.declaration(&section.title, line);
        }
    }
    checker.recipes();
    checker.order();
    checker.run_together();
    checker.shop();
    for foe in book.children("Foes").into_iter().take(MOST_CHECKS / 50) {
        let mut ones = |_| Some(1);
        let mut ctx = Context::new(rules, Vec::new(), Dice::Thrown(&mut ones));
        if let Err(Pause::Refused(why)) =
            hack.make_foe(&stats_of(foe), &mut ctx).map_err(|pause| *pause)
        {
            checker.report(false, foe.line, &format!("{why} Put it first under the heading."));
        }
    }
    checker.found.doubts.extend(declared);
    checker.found
}

impl<'a> Checker<'a> {
    fn report(&mut self, is_fault: bool, line: usize, text: &str) {
        let list = if is_fault { &mut self.found.faults } else { &mut self.found.doubts };
        let problem = Problem { line, text: text.to_owned() };
        if list.len() < MOST_PROBLEMS && !list.contains(&problem) {
            list.push(problem);
        }
    }

    fn headings(&mut self) {
        let book = self.hack.own.document();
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
        } else if self.hack.setup().is_odd() && !self.anyone.scores.has(STR) {
            let line = book.section(CHARACTER).map_or(0, |section| section.line);
            self.report(false, line, "Wounds come off STR, which nobody has. Add it, or put “- Damage: HP” under “## Game”.");
        }
    }

    /// Checks the calls and keywords in every bullet and row. Prose may say what it likes.
    fn lines(&mut self) {
        let mut checks = 0;
        for (number, line) in (1..).zip(self.hack.own.text.lines()) {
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
            let inside = line.split_once('(').and_then(|(_, rest)| rest.rsplit_once(')'));
            for word in inside
                .map_or("", |(inside, _)| inside)
                .split(|letter: char| !letter.is_alphabetic())
            {
                if let Some(fix) = did_you_mean(word, &KEYWORDS).filter(|_| !among(word, NOT_SLIPS))
                {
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
        let (name, looked_up) = match (call.rsplit_once(" by "), call.split_once(" x ")) {
            _ if exists(call) => return self.called.push((call, false)),
            (Some((name, _)), _) => (name, true),
            (_, Some((_, name))) => (name, false),
            _ => (call, false),
        };
        let may_be_grid = looked_up && self.rules.book.section(name).is_some();
        if !may_be_grid && !exists(name) {
            return self.missing(line, name);
        }
        self.called.push((name, looked_up));
        let cell = formula::look_up(&format!("[[{call}]]"), &self.anyone.scores, self.rules);
        self.outcome(true, line, call, cell.map(drop));
    }

    fn missing(&mut self, line: usize, name: &str) {
        if self.found.faults.len() < MOST_PROBLEMS {
            let titles: Vec<&str> =
                self.rules.book.sections.iter().map(|section| section.title.as_str()).collect();
            let fix = did_you_mean(name, &titles).unwrap_or_else(|| {
                format!("Add the heading “## {name}”, and under it rows such as “1. Rope”.")
            });
            self.report(true, line, &format!("There is no table called “{name}”. {fix}"));
        }
    }

    fn tables(&mut self) {
        let book = self.hack.own.document();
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

    /// Checks a bullet of one of the sections that the app reads.
    fn declaration(&mut self, section: &str, line: &Line) {
        if !among(section, "Game|Character|Tracks|Derived|Rolls") {
            return;
        }
        let (bullet, setup) = (plain(&line.text), self.hack.setup());
        let Some((label, text)) =
            bullet.split_once(':').map(|(label, text)| (label.trim(), text.trim()))
        else {
            if !among(section, CHARACTER) {
                self.report(
                    false,
                    line.number,
                    "This needs a name and a colon, as in “- Stress: 0 of 6”.",
                );
            }
            return;
        };
        let is = |title: &str| among(section, title);
        let outcome = if is(ROLLS) || (is(GAME) && among(label, CORE_ROLL)) {
            let terms = Terms { foe: Some(&self.anyone), ..Terms::default() };
            let roll =
                setup.roll(if is(ROLLS) { label } else { "1" }, &self.anyone, terms, self.rules);
            if let Some(name) = roll
                .as_ref()
                .ok()
                .and_then(|roll| roll.table())
                .filter(|name| self.rules.table(name).is_none())
            {
                self.missing(line.number, name);
            }
            roll.map(drop)
        } else if is(TRACKS) && !is_usage_die(text, self.rules) {
            let (start, most) = ends(text);
            self.sum(most).and(start.map_or(Ok(()), |start| self.sum(start)))
        } else if is(DERIVED) && !text.starts_with("[[") {
            self.sum(text)
        } else if is(CHARACTER) {
            let (text, mark) = recipe::marked(text);
            let text = text.trim_start_matches('+');
            let starts_with_dice = find(text).first().is_some_and(|dice| dice.start == 0);
            let is_sum = score_name(label).is_some()
                || (among(mark, "number|money") && Coins::of(self.rules).read(text).is_none())
                || (starts_with_dice && text.contains('+'));
            if is_sum && !text.contains("[[") { self.sum(text) } else { Ok(()) }
        } else if is(GAME) && !SETTINGS.iter().any(|known| among(label, known)) {
            let fix = did_you_mean(label, &SETTINGS)
                .unwrap_or(format!("Those are {}.", SETTINGS.join(", ")));
            return self.report(false, line.number, &format!("“{label}” is not a setting. {fix}"));
        } else if is(GAME)
            && among(label, "Damage")
            && !among(text, "odd|none")
            && setup.health(&self.anyone).is_none()
        {
            Err(refusal(format!("“{text}” is not a track. Name one, or write “odd” or “none”.")))
        } else {
            Ok(())
        };
        self.outcome(is(TRACKS), line.number, text, outcome);
    }

    fn sum(&self, text: &str) -> Played {
        let dice = formula::dice(text, &self.anyone.scores, self.rules)?;
        dice.parse::<Expr>().map(drop).map_err(|_| unreadable(text))
    }

    /// Reports a refusal, with the score that `text` may have misspelt.
    fn outcome(&mut self, is_fault: bool, line: usize, text: &str, outcome: Played) {
        let Err(Pause::Refused(why)) = outcome.map_err(|pause| *pause) else {
            return;
        };
        self.report(is_fault, line, &format!("{why} {}", self.mend(text)));
    }

    /// The score that one of these words may be a slip for, or else all of them.
    fn mend(&self, words: &str) -> String {
        let scores: Vec<&str> =
            self.anyone.scores.0.iter().map(|score| score.name.as_str()).collect();
        let mut words = words.split(|letter: char| !letter.is_alphabetic());
        let fix = words.find_map(|word| did_you_mean(word, &scores));
        fix.unwrap_or_else(|| format!("The scores are {}.", scores.join(", ")))
    }
}
