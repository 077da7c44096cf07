//! Hyperborea: a setting for Blood of Pangea, where Might is the only score.

mod fight;
mod foes;
mod gazetteer;
mod generator;
mod might;
mod pages;
mod paper;
mod stat_line;
#[cfg(test)]
mod tests;
mod verbs;

use super::{Code, Shipped};
use crate::content::shipped_text;
use crate::mechanics::effects::Cast;
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Kind, Panels, Part, Played, Plays,
    Rulebook, Scene, Sheet, Span, Standing, Tool, Verb, View, Widget, kit, no_such_rule,
};
use verbs::Play;

const ID: &str = "hyperborea";
const MIGHT: &str = "Might";
const EXPERIENCE: &str = "Experience";
const SILVER: &str = "Silver";
const NARRATIVE: &str = "Narrative";
const LANGUAGES: &str = "Languages";
const TRAITS: &str = "Traits";

pub const SHIPPED: Shipped = Shipped {
    card: Card {
        id: ID,
        title: "Hyperborea",
        blurb: "Thirty words, a bronze sword and the last warm age before the ice.",
        hero: "adventurer",
        group: "Band",
        accent: "ice",
        // Four-peaked Voormithadreth under the pole star.
        emblem: "M2 42l8-17 4 6 6-13 5 9 5-7 5 11 3-5 8 16zM20 18l-2 13 4 5M30 20l1 12-3 5M10 25v10\
                M38 3l1.5 4.5L44 9l-4.5 1.5L38 15l-1.5-4.5L32 9l4.5-1.5zM4 15q5-8 11-6t11-4",
    },
    book: shipped_text!("src/games/hyperborea/book.md"),
    code: Code::Hyperborea,
};

pub struct Hyperborea(Book);

impl Hyperborea {
    pub fn new() -> Self {
        Hyperborea(Book::new(SHIPPED.book.words().into()))
    }
}

impl Game for Hyperborea {
    fn card(&self) -> Card<'_> {
        SHIPPED.card
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn ways(&self) -> Vec<String> {
        ["Warrior", "Thief", "Sorcerer", generator::SAMPLE].map(str::to_owned).into()
    }

    fn make(&self, way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        generator::make(way, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        stat_line::LABELS.map(str::to_owned).into()
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        stat_line::read(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, _view: View) -> Vec<Part> {
        generator::parts(sheet)
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        generator::roll_part(sheet, label, ctx)
    }

    fn coins(&self) -> Vec<String> {
        vec![SILVER.to_owned()]
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        fight::plays(item, rules)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        might::wound(sheet, damage, ctx);
        Ok(())
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        ctx.shift_named(sheet, score.unwrap_or(MIGHT), amount);
        Ok(())
    }

    fn own_effect(
        &self,
        name: &str,
        _with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        match name {
            "Fear" => foes::make_frightful(scene, &cast.targets, ctx),
            _ => no_such_rule(name),
        }
    }

    fn glance(&self, sheet: &Sheet, _view: View) -> Glance {
        pages::glance(sheet)
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        fight::standing(sheet)
    }

    fn deed(&self, action: &Action) -> Option<Deed> {
        Some(match Play::of(action)? {
            Play::Attack { attack } => Deed::Effort { by: attack.attackers, on: attack.targets },
            Play::Blast { targets } => Deed::alone(action, targets),
            Play::Cast { .. } => Deed::alone(action, Vec::new()),
            Play::Rest => Deed::Rest(1, Span::Day),
            _ => return None,
        })
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        match sheet.kind {
            Kind::Character => pages::adventurer(sheet, view),
            Kind::Foe => pages::foe(sheet, view),
            _ => Panels::plain(vec![kit::track(sheet, SILVER), kit::gear(sheet, "Hoard")]),
        }
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        fight::clash(attackers, targets, view)
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        pages::judge(view)
    }

    fn tools(&self) -> Vec<Tool> {
        vec![Tool { id: "gazetteer", title: "Gazetteer" }]
    }

    fn tool(&self, _id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        gazetteer::page(sheet, view)
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let (who, sheet) = (&action.who, scene.sheet_mut(&action.who));
        match Play::only(action)? {
            Play::Task { striving, difficulty } => might::task(sheet?, &striving, &difficulty, ctx),
            Play::Attack { attack } => fight::attack(scene, who, &attack, ctx),
            Play::Wound => might::take_wound(sheet?, ctx),
            Play::Cast { spell, cost } => {
                might::cast(sheet?, &spell.unwrap_or_default(), cost, ctx)
            }
            Play::Blast { targets } => fight::blast(scene, who, &targets, ctx),
            Play::Learn { lesson } => might::learn(sheet?, lesson, ctx),
            Play::Fear => foes::fear(scene, who, scene.round, ctx),
            Play::Madness { striving } => might::madness(scene, who, &striving, ctx),
            Play::Rest => might::rest(scene, who, ctx),
            Play::Award => might::award(scene, who, ctx),
            Play::Abomination => foes::abomination(self, scene, ctx),
        }
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        if span == Span::Round && foes::is_frightful(scene, ctx.rules) {
            foes::fear(scene, "", scene.round + 1, ctx)?;
        }
        Ok(())
    }

    fn fight_ends(&self, scene: &mut Scene, _at: &mut Context) -> Played {
        foes::calm(scene);
        Ok(())
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        might::edited(before, sheet, ctx);
        Ok(())
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}
