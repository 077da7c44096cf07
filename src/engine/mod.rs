//! A user's hack: the odd engine, with whatever the hack declares laid over it.
//!
//! Invariant: no code names a hack. One that declares nothing plays as the engine alone does.

mod absent;
mod actions;
mod changes;
mod check;
mod effects;
mod fight;
mod foes;
pub mod odd;
mod pack;
mod paper;
pub mod post;
mod roll;
mod setup;
mod sheet;
mod spelling;
#[cfg(test)]
mod tests;

pub use absent::{Absent, HOSTED};
pub use changes::{readable, within_limit};
pub use fight::deed;
pub use setup::Setup;

use crate::content::Problem;
use crate::mechanics::effects::Cast;
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Kind, Part, Played, Plays, Rulebook,
    Scene, Sheet, Span, Standing, Tool, View, Widget, refuse, whole_number,
};
use odd::Odd;
use roll::Terms;
use std::cell::OnceCell;

/// Each core roll, and a small game to start from that uses it.
pub const TEMPLATES: [(&str, &str); 4] = [
    ("Roll under a score", include_str!("templates/under.md")),
    ("d20 against a target", include_str!("templates/target.md")),
    ("2d6 bands", include_str!("templates/bands.md")),
    ("A pool of dice", include_str!("templates/pool.md")),
];

pub struct Hack {
    odd: Odd,
    /// The author's text alone, without the engine's rules.
    own: Book,
    /// The same with the shared Shorthand, for a hack that takes none of the rules.
    bare: OnceCell<Book>,
    setup: OnceCell<Setup>,
    problems: OnceCell<check::Problems>,
}

impl Hack {
    pub fn new(id: &str, markdown: &str) -> Self {
        Hack {
            odd: Odd::new(id, markdown),
            own: Book::new(markdown.to_owned().into()),
            bare: OnceCell::new(),
            setup: OnceCell::new(),
            problems: OnceCell::new(),
        }
    }

    fn setup(&self) -> &Setup {
        let rules = Rulebook::of(self.own.document());
        self.setup.get_or_init(|| Setup::read(rules, self.card().title, self.odd.abilities()))
    }

    fn checked(&self) -> &check::Problems {
        self.problems.get_or_init(|| check::check(self))
    }

    fn refuse_if_faulty(&self) -> Played {
        match self.checked().faults.first() {
            Some(fault) => refuse(&format!("This hack needs mending. {fault}")),
            None => Ok(()),
        }
    }

    /// What the author should mend: first whatever stops a character from being rolled.
    pub fn problems(&self) -> Vec<&Problem> {
        let found = self.checked();
        found.faults.iter().chain(&found.doubts).collect()
    }

    /// Makes a character if the dice allow, whatever is wrong elsewhere in the hack.
    pub fn sample(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let mut sheet = self.odd.make(way, scene, ctx)?;
        self.setup().start(&mut sheet, ctx)?;
        Ok(sheet)
    }
}

impl Setup {
    /// Plays a hack's own verbs, and hands the rest to the engine.
    pub fn apply(
        &self,
        game: &dyn Game,
        odd: &Odd,
        scene: &mut Scene,
        action: &Action,
        ctx: &mut Context,
    ) -> Played {
        match action.verb.as_str() {
            "hack-attack" => self.attack(scene, action, ctx),
            "hack-roll" => {
                let (sheet, name) = (scene.sheet(&action.who)?, action.arg(0));
                let (modifier, target) = (action.number(1), whole_number(action.arg(2)));
                ctx.title_for(sheet, name, "");
                let terms = Terms { modifier, target, edge: action.number(3), foe: None };
                let (_, effects) = self.roll(name, sheet, terms, ctx.rules)?.outcome(ctx)?;
                ctx.set_draft(sheet::MODIFIER, "");
                ctx.set_draft(sheet::EDGE, "");
                // The row stays the headline, whatever its effects come to.
                let (tone, verdict) = (ctx.entry.tone, ctx.entry.verdict.clone());
                let cast = Cast { by: &action.who, name, ..Cast::default() };
                crate::mechanics::effects::apply(game, scene, &effects, &cast, ctx)?;
                ctx.verdict(tone, &verdict);
                Ok(())
            }
            "hack-action" => self.act(game, scene, action, ctx),
            "hack-referee" => self.roll_for_referee(action.arg(0), scene, ctx),
            "reaction" if ctx.rules.table(actions::REACTION).is_some() => actions::react(ctx),
            "power" => odd::powers::use_power(game, scene, action, ctx),
            "rest" => {
                // The engine refills every score with a maximum, which a track must be spared.
                let scores = &mut scene.sheet_mut(&action.who)?.scores.0;
                let extra: Vec<_> =
                    scores.extract_if(.., |score| self.is_extra(&score.name)).collect();
                odd.apply(scene, action, ctx)?;
                scene.sheet_mut(&action.who)?.scores.0.extend(extra);
                Ok(())
            }
            _ => odd.apply(scene, action, ctx),
        }
    }
}

impl Game for Hack {
    fn card(&self) -> Card<'_> {
        self.odd.card()
    }

    fn book(&self) -> &Book {
        match setup::has_odd_damage(Rulebook::of(self.own.document())) {
            true => self.odd.book(),
            false => self
                .bare
                .get_or_init(|| Book::new(odd::book::with_shorthand(&self.own.text).into())),
        }
    }

    fn ways(&self) -> Vec<String> {
        self.odd.ways()
    }

    fn make(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        self.refuse_if_faulty()?;
        self.sample(way, scene, ctx)
    }

    fn make_group(&self, founder: Option<&Sheet>, ctx: &mut Context) -> Played<Sheet> {
        self.odd.make_group(founder, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        let setup = self.setup();
        let mut labels = if setup.is_odd() { self.odd.stat_labels() } else { setup.stat_labels() };
        for score in setup.referee.iter().filter_map(|(_, text)| roll::their_scores(text)) {
            if labels.iter().all(|label| label != score) {
                labels.push(score.to_owned());
            }
        }
        labels
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        match self.setup().is_odd() {
            true => self.odd.foe_for(self, line, ctx),
            false => {
                let line = crate::rules::foes::stat_line(self, line, ctx)?;
                self.setup().make_foe(Sheet::new(self.card().id, Kind::Foe), &line, ctx)
            }
        }
    }

    fn parts(&self, sheet: &Sheet, view: View) -> Vec<Part> {
        self.odd.parts(sheet, view)
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        self.odd.roll_part(sheet, label, ctx)
    }

    fn abilities(&self) -> Vec<String> {
        self.setup().abilities.clone()
    }

    fn coins(&self) -> Vec<String> {
        self.odd.coins()
    }

    fn rises(&self, score: &str) -> bool {
        self.setup().rises(score)
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        self.setup().glance(&self.odd, sheet, view)
    }

    fn standing(&self, sheet: &Sheet, rules: Rulebook) -> Standing {
        self.setup().standing(&self.odd, sheet, rules)
    }

    fn deed<'a>(&self, action: &'a Action) -> Option<Deed<'a>> {
        deed(&self.odd, action)
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        self.odd.plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        self.setup().derived(&self.odd, sheet, rules)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        self.setup().hurt(&self.odd, sheet, damage, ctx)
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        self.setup().heal(sheet, score, amount, ctx);
        Ok(())
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        self.setup().save(&self.odd, sheet, name, ctx)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        self.odd.own_effect(name, with, cast, scene, ctx)
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Vec<Widget> {
        self.setup().draw(&self.odd, sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        match self.setup().is_odd() {
            true => self.odd.clash(attackers, targets, view),
            false => self.setup().clash(attackers, targets, view),
        }
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        self.setup().referee_rolls(&self.odd, view)
    }

    fn tools(&self) -> Vec<Tool> {
        self.odd.tools()
    }

    fn tool(&self, id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        self.odd.tool(id, sheet, view)
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let known = scene.sheets.len();
        self.setup().apply(self, &self.odd, scene, action, ctx)?;
        for (place, sheet) in scene.sheets.iter_mut().enumerate() {
            if place >= known && sheet.kind == Kind::Character {
                self.setup().start(sheet, ctx)?;
            } else if sheet.game == self.card().id {
                self.setup().settle(sheet, ctx.rules);
            }
        }
        Ok(())
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        self.odd.time_passes(span, scene, ctx)
    }

    fn fight_ends(&self, scene: &mut Scene, ctx: &mut Context) -> Played {
        self.odd.fight_ends(scene, ctx)
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        self.odd.settle(sheet, rules);
        self.setup().settle(sheet, rules);
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        self.setup().edited(&self.odd, before, sheet, ctx)
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        self.setup().blank(sheet, rules)
    }
}
