//! A table for tests to play at, with scripted dice.

use super::play;
use crate::rules::widget::Piece;
use crate::rules::*;
use rand::rngs::Xoshiro128PlusPlus;
use rand::{RngExt, SeedableRng};
use std::rc::Rc;

pub struct Playtest {
    pub game: Rc<dyn Game>,
    pub scene: Scene,
    pub options: Vec<(String, String)>,
    pub drafts: Vec<(String, String)>,
}

/// Die faces, places in a list of choices, numbers and typed text, in the order asked,
/// separated by commas: `"3, 4, 5, Broken nose"`.
fn answers(script: &str) -> Vec<String> {
    let answers = script.split(',').map(|answer| answer.trim().to_owned());
    answers.filter(|_| !script.is_empty()).collect()
}

impl Playtest {
    pub fn new(game: Rc<dyn Game>) -> Self {
        let scene = Scene { stamp: "s".to_owned(), ..Scene::default() };
        Playtest { game, scene, options: Vec::new(), drafts: Vec::new() }
    }

    pub fn option(&mut self, id: &str, value: &str) {
        assert!(self.rules().options().iter().any(|option| option.id == id), "no option {id}");
        self.options.insert(0, (id.to_owned(), value.to_owned()));
    }

    pub fn rules(&self) -> Rulebook<'_> {
        Rulebook { chosen: &self.options, ..Rulebook::of(self.game.book().document()) }
    }

    pub fn view(&self) -> View<'_> {
        View { rules: self.rules(), scene: &self.scene, drafts: &self.drafts }
    }

    /// Runs a rule on a script, all of which it must use unless it stops short.
    #[track_caller]
    pub fn run<T>(
        &self,
        script: &str,
        rule: impl FnOnce(&mut Context) -> Played<T>,
    ) -> Result<(T, Entry), Pause> {
        let mut no_dice = |_| None;
        let mut ctx = Context::new(self.rules(), answers(script), Dice::Thrown(&mut no_dice));
        let result = rule(&mut ctx).map_err(|pause| *pause)?;
        assert_eq!(ctx.used, ctx.answers.len(), "answers left over after: {}", ctx.entry);
        Ok((result, ctx.entry))
    }

    /// Plays an action, changing the scene only if it finishes.
    #[track_caller]
    pub fn attempt(&mut self, action: &Action, script: &str) -> Result<Entry, Pause> {
        let mut scene = self.scene.clone();
        let ((), entry) = self.run(script, |ctx| play(&*self.game, &mut scene, action, ctx))?;
        self.scene = scene;
        Ok(entry)
    }

    #[track_caller]
    pub fn play(&mut self, action: &Action, script: &str) -> Entry {
        self.attempt(action, script).unwrap()
    }

    /// Why an action is refused, which it must be.
    #[track_caller]
    pub fn refusal(&mut self, action: &Action, script: &str) -> String {
        match self.attempt(action, script) {
            Err(Pause::Refused(why)) => why,
            other => panic!("not refused: {other:?}"),
        }
    }

    /// Makes a character with scripted dice, seats them and gives their id.
    #[track_caller]
    pub fn make(&mut self, way: &str, script: &str) -> String {
        let (sheet, _) = self.run(script, |ctx| self.game.make(way, &self.scene, ctx)).unwrap();
        self.scene.add(sheet)
    }

    /// Makes a character with seeded dice, seats them and gives their id.
    #[track_caller]
    pub fn make_seeded(&mut self, way: &str, seed: u64) -> String {
        let mut random = Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut throw = |sides| Some(random.random_range(1..=sides));
        let mut ctx = Context::new(self.rules(), Vec::new(), Dice::Thrown(&mut throw));
        let sheet = self.game.make(way, &self.scene, &mut ctx).unwrap();
        self.scene.add(sheet)
    }

    /// Adds one foe from `Name: stat line` and gives its id.
    #[track_caller]
    pub fn foe(&mut self, line: &str, script: &str) -> String {
        self.play(&Action::new("referee.add-foes").with(1).with(line), script);
        self.scene.sheets.last().unwrap().id.clone()
    }

    pub fn sheet(&self, id: &str) -> &Sheet {
        self.scene.sheet(id).unwrap()
    }

    pub fn sheet_mut(&mut self, id: &str) -> &mut Sheet {
        self.scene.sheet_mut(id).unwrap()
    }

    pub fn standing(&self, id: &str) -> Standing {
        self.game.standing(self.sheet(id), self.rules())
    }

    /// What an action asks once its script runs out, which it must.
    #[track_caller]
    pub fn prompt(&mut self, action: &Action, script: &str) -> String {
        match self.attempt(action, script) {
            Err(Pause::Ask(question)) => question.prompt,
            other => panic!("nothing asked: {other:?}"),
        }
    }

    pub fn by(&self, id: &str, verb: &str) -> Action {
        Action::by(self.sheet(id), verb)
    }

    pub fn score(&self, id: &str, name: &str) -> i64 {
        self.sheet(id).scores.get(name)
    }

    pub fn draft(&mut self, key: &str, value: &str) {
        self.drafts.insert(0, (key.to_owned(), value.to_owned()));
    }

    pub fn page(&self, id: &str) -> Vec<Widget> {
        self.game.sheet(self.sheet(id), self.view()).laid_out()
    }

    /// What the fight offers these attackers against these targets.
    pub fn clash(&self, attackers: &[&str], targets: &[&str]) -> Vec<Widget> {
        let sheets = |ids: &[&str]| ids.iter().map(|id| self.sheet(id)).collect::<Vec<_>>();
        self.game.clash(&sheets(attackers), &sheets(targets), self.view())
    }

    /// Plays an action as the app does, drafts included.
    #[track_caller]
    pub fn press(&mut self, action: &Action, script: &str) -> Entry {
        if action.is_draft() {
            self.draft(action.arg(0), action.arg(1));
            return Entry::default();
        }
        let entry = self.play(action, script);
        entry.drafts.iter().for_each(|(key, value)| self.draft(key, value));
        entry
    }

    /// The action of a control on someone's sheet.
    #[track_caller]
    pub fn control(&self, id: &str, name: &str) -> Action {
        find(&self.page(id), name)
    }

    /// Taps a control on someone's sheet.
    #[track_caller]
    pub fn tap(&mut self, id: &str, name: &str, script: &str) -> Entry {
        self.press(&self.control(id, name), script)
    }

    /// Taps a button of the fight.
    #[track_caller]
    pub fn fight(
        &mut self,
        attackers: &[&str],
        targets: &[&str],
        name: &str,
        script: &str,
    ) -> Entry {
        self.press(&find(&self.clash(attackers, targets), name), script)
    }

    pub fn text(&self, id: &str) -> String {
        text::sheet_text(&*self.game, self.sheet(id), self.view())
    }

    /// The exact chance, as `5/8`, that `holds` after the action.
    pub fn chance(&self, action: &Action, holds: impl Fn(&Scene, &Entry) -> bool) -> String {
        let rule = |ctx: &mut Context| {
            let mut scene = self.scene.clone();
            play(&*self.game, &mut scene, action, ctx)?;
            Ok(holds(&scene, &ctx.entry))
        };
        chance(self.rules(), &rule).unwrap().to_string()
    }
}

/// Every widget in a page, however deep.
pub fn flatten(widgets: &[Widget]) -> Vec<&Widget> {
    let mut all = Vec::new();
    for widget in widgets {
        all.push(widget);
        match widget.piece() {
            Piece::Section { body, .. } | Piece::Fold { body, .. } | Piece::Group(_, body) => {
                all.extend(flatten(body))
            }
            Piece::Row(row) => all.extend(flatten(&row.controls)),
            _ => {}
        }
    }
    all
}

/// What a widget is called and what tapping or filling it does.
pub fn control(widget: &Widget) -> Option<(&str, &Action)> {
    match widget.piece() {
        Piece::Button(button) if button.spoken.is_empty() => Some((&button.label, &button.action)),
        Piece::Button(button) => Some((&button.spoken, &button.action)),
        Piece::Row(row) => Some((&row.title, row.action.as_ref()?)),
        Piece::Stat { label, action, .. } => Some((label, action.as_ref()?)),
        Piece::Track { label, action, .. }
        | Piece::Field { label, action, .. }
        | Piece::Select { label, action, .. }
        | Piece::Switch { label, action, .. }
        | Piece::Photo { label, action }
        | Piece::File { label, action } => Some((label, action)),
        Piece::Art(art) => Some((&art.spoken, art.action.as_ref()?)),
        _ => None,
    }
}

/// The action of the control with this name, or failing that the first that starts with it.
#[track_caller]
pub fn find(widgets: &[Widget], name: &str) -> Action {
    let controls: Vec<_> = flatten(widgets).into_iter().filter_map(control).collect();
    let exact = controls.iter().find(|(label, _)| *label == name);
    let found = exact.or_else(|| controls.iter().find(|(label, _)| label.starts_with(name)));
    let names: Vec<_> = controls.iter().map(|(label, _)| label).collect();
    found.unwrap_or_else(|| panic!("no “{name}” among {names:?}")).1.clone()
}

/// A game that is only a book, a purse of gp and a list of gear.
struct Bare(Book);

impl Game for Bare {
    fn card(&self) -> Card<'_> {
        Card { id: "", title: "", blurb: "", hero: "", group: "", accent: "", emblem: "" }
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn make(&self, name: &str, _: &Scene, _: &mut Context) -> Played<Sheet> {
        let mut sheet = Sheet { name: name.to_owned(), ..Sheet::default() };
        sheet.scores.fill("HP", 10);
        sheet.scores.set("Level", 1);
        Ok(sheet)
    }

    fn coins(&self) -> Vec<String> {
        vec![text::Coins::of(Rulebook::of(self.0.document())).purse().unwrap_or("gp").to_owned()]
    }

    fn glance(&self, _: &Sheet, _: View) -> Glance {
        Glance::default()
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        let row = |(place, item)| super::inventory::plain_row(sheet, place, item, view.rules);
        Panels::plain(sheet.items.iter().enumerate().map(row).collect())
    }

    fn apply(&self, _: &mut Scene, action: &Action, _: &mut Context) -> Played {
        crate::rules::unknown_verb(action)
    }
}

/// A table for a game with no rules of its own, and the id of Ann, who carries `lines`.
pub fn bare(book: &str, lines: &[&str]) -> (Playtest, String) {
    let mut table = Playtest::new(Rc::new(Bare(Book::new(book.to_owned().into()))));
    let id = table.make("Ann", "");
    table.sheet_mut(&id).items = lines.iter().map(|line| Item::new(line)).collect();
    (table, id)
}
