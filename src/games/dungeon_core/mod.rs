//! Dungeon Core: skill and effectiveness, stress, Valor, Connections and Glimmer.

mod challenge;
mod clash;
mod connections;
mod feats;
mod generator;
mod glimmer;
mod pages;
mod paper;
mod skills;
mod stress;
mod test_roll;
#[cfg(test)]
mod tests;
mod valor;
mod verbs;

use super::{Code, Shipped};
use crate::content::shipped_text;
use crate::mechanics::effects::Cast;
use crate::rules::items::{SPENT, USED};
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Panels, Part, Played, Plays, Rulebook,
    Scene, Sheet, Span, Standing, Verb, View, Widget,
};
use verbs::Play;

const ID: &str = "dungeon-core";

pub const SHIPPED: Shipped = Shipped {
    card: Card {
        id: ID,
        title: "Dungeon Core",
        blurb: "Warriors with a name to make, Rogues with a secret, and cliffs that hit back.",
        hero: "delver",
        group: "Party",
        accent: "moss",
        // A stone arch with a shining shard inside it.
        emblem: "M3 43h42M7 43V22a17 17 0 0 1 34 0v21M14 43V22a10 10 0 0 1 20 0v21M24 5v7\
                M12 10l5 5M36 10l-5 5M7 22h7M34 22h7M7 33h7M34 33h7M24 21l5 8-5 9-5-9zM19 29h10",
    },
    book: shipped_text!("src/games/dungeon_core/book.md"),
    code: Code::DungeonCore,
};

pub struct DungeonCore(Book);

impl DungeonCore {
    pub fn new() -> Self {
        DungeonCore(Book::new(SHIPPED.book.words().into()))
    }
}

impl Game for DungeonCore {
    fn card(&self) -> Card<'_> {
        SHIPPED.card
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn ways(&self) -> Vec<String> {
        vec!["Warrior".to_owned(), "Rogue".to_owned()]
    }

    fn make(&self, way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        generator::make(way, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        challenge::LABELS.map(str::to_owned).into()
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        challenge::read(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, _view: View) -> Vec<Part> {
        generator::parts(sheet)
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        generator::roll_part(sheet, label, ctx)
    }

    /// Gear has no numbers: it is apt or it is not.
    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        let gear = &rules.read(item).value;
        let acting = gear.qualities.iter().filter(|quality| !quality.effects.is_empty());
        let mut says: Vec<String> = acting.map(|quality| quality.text.clone()).collect();
        says.extend(
            gear.damage().map(|dice| format!("gear, whose {dice} is not rolled in this game")),
        );
        Plays { says, ..Plays::default() }
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        stress::take(sheet, damage, ctx)
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        let score = score.unwrap_or(stress::STRESS);
        ctx.shift_named(sheet, score, if self.rises(score) { -amount } else { amount });
        Ok(())
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        feats::own_effect(name, with, cast.by, scene, ctx)
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        pages::glance(sheet, view)
    }

    fn is_grade(&self, score: &str) -> bool {
        score == valor::RANK
    }

    fn is_tally(&self, mark: &str) -> bool {
        [SPENT, USED, skills::MARKS, glimmer::FREE].contains(&mark)
    }

    fn rises(&self, score: &str) -> bool {
        score == stress::STRESS
    }

    fn standing(&self, sheet: &Sheet, rules: Rulebook) -> Standing {
        stress::standing(sheet, rules)
    }

    fn deed(&self, action: &Action) -> Option<Deed> {
        Some(match Play::of(action)? {
            Play::Clash { clash } => Deed::Effort { by: clash.attackers, on: clash.targets },
            Play::Test { .. } | Play::Feat { .. } => Deed::alone(action, Vec::new()),
            Play::Rest => Deed::Rest(1, Span::Turn),
            _ => return None,
        })
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        pages::sheet(sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        clash::choices(attackers, targets, view)
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        vec![valor::standings(view), stress::party_rest()]
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        valor::note_start(scene);
        let (who, sheet) = (&action.who, scene.sheet_mut(&action.who));
        match Play::only(action)? {
            Play::Test { test } => test_roll::alone(sheet?, &test, ctx),
            Play::Clash { clash } => clash::play(scene, &clash, ctx),
            Play::Feat { place } => feats::play(self, scene, who, place, ctx),
            Play::TakeClass { class } => generator::play_as(sheet?, &class, ctx),
            Play::Mission { turn } => connections::play(sheet?, turn, ctx),
            Play::Suffer => stress::suffer(sheet?, ctx),
            Play::Lift => stress::lift(sheet?, ctx),
            Play::MendMarks => stress::mend_marks(sheet?, ctx),
            Play::Rest => stress::rest(scene, who, ctx),
            Play::Hide => valor::hide_or_reveal(sheet?, ctx),
            Play::Yield => valor::give_in(sheet?, ctx),
            Play::Glimmer { step } => glimmer::play(sheet?, step, ctx),
            Play::Wrest => glimmer::wrest(scene, who, ctx),
            Play::Spoils { amount } => glimmer::take(scene, amount.unwrap_or(0), ctx),
        }
    }

    fn time_passes(&self, _span: Span, scene: &mut Scene, _at: &mut Context) -> Played {
        valor::note_start(scene);
        Ok(())
    }

    fn fight_ends(&self, scene: &mut Scene, ctx: &mut Context) -> Played {
        glimmer::leave_spoils(scene, ctx.rules);
        valor::reckon(scene, ctx)
    }

    fn settle(&self, sheet: &mut Sheet, _rules: Rulebook) {
        stress::free_all_if_well(sheet);
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        stress::edited(before, sheet, ctx)
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}

/// `+2`, `-1`, `+0`.
fn signed(number: i64) -> String {
    format!("{number:+}")
}
