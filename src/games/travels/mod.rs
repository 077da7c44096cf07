//! Traveller's Tales: journeys, ships, voyages and sea fights for any campaign.
//!
//! A voyage and its fights live on the ship's sheet, and the last journey in the scene's
//! memo, so a reload resumes either.

mod battle;
mod journey;
mod picture;
mod ship;
#[cfg(test)]
mod tests;
mod verbs;
mod voyage;

use super::{Code, Shipped};
use crate::content::shipped_text;
use crate::mechanics::effects::Cast;
use crate::rules::text::joined;
use crate::rules::widget::{button, hint, row, section, stack, tiles};
use crate::rules::{
    Action, Book, Card, Context, Game, Glance, Kind, Panels, Part, Played, Scene, Sheet, Tone,
    Tool, Verb, View, Widget, edit, kit,
};
use battle::Spend;
use verbs::Play;

const ID: &str = "travellers-tales";

pub const SHIPPED: Shipped = Shipped {
    card: Card {
        id: ID,
        title: "Traveller's Tales",
        blurb: "No road is empty and no sea is safe.",
        hero: "",
        group: "Crew",
        accent: "sea",
        emblem: "M5 30h38l-7 8H12zM23 30V4l8 2.5L23 9M23 12c9 2 13 8 13 14H23M19 13c-6 3-9 8-9 13h9z\
                     M4 43q5-3 10 0t10 0 10 0 10 0",
    },
    book: shipped_text!("src/games/travels/book.md"),
    code: Code::Travels,
};

pub struct Travels(Book);

impl Travels {
    pub fn new() -> Self {
        Travels(Book::new(SHIPPED.book.words().into()))
    }
}

impl Game for Travels {
    fn card(&self) -> Card<'_> {
        SHIPPED.card
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn make(&self, _way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        ship::launch(1, ctx)
    }

    fn parts(&self, ship: &Sheet, _view: View) -> Vec<Part> {
        vec![kit::part(ship, "Name"), kit::part(ship, ship::CREW)]
    }

    fn roll_part(&self, ship: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        ship::roll_part(ship, label, ctx)
    }

    fn glance(&self, ship: &Sheet, _view: View) -> Glance {
        Glance { role: ship::summary(ship), line: voyage::doing(ship), ..Glance::default() }
    }

    fn sheet(&self, ship: &Sheet, view: View) -> Panels {
        Panels::plain(ship::page(ship, view))
    }

    fn tools(&self) -> Vec<Tool> {
        vec![Tool { id: "journeys", title: "Journeys and ships" }]
    }

    fn tool(&self, _id: &str, _sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        let berth = |ship: &Sheet| {
            let detail = joined(vec![ship::summary(ship), voyage::doing(ship)], " · ");
            row(&ship.name, &detail).tap(Action::open(ship))
        };
        let launch = |masts| {
            button(&kit::count(masts, "mast"), Play::Launch { masts }.action()).note("New ship")
        };
        let journey = vec![
            hint("One tap gives the days on the road and what happens there."),
            journey::destinations(&|place| Play::Journey { place }.action()),
            journey::plan(&view.scene.memo, view),
        ];
        let ships = vec![
            stack(view.scene.all(Kind::Ship).into_iter().map(berth).collect()),
            tiles((1..=ship::MOST_MASTS).map(launch).collect()),
        ];
        vec![section("Journey", "Journeys", journey), section("Ships", "Ships", ships)]
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        _at: &mut Context,
    ) -> Played {
        voyage::own_effect(scene.sheet_mut(cast.by)?, cast.name, name, with)
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let (who, ship) = (&action.who, scene.sheet_mut(&action.who));
        if let Ok(ship) = &ship {
            ctx.title(&ship.name, if battle::is_on(ship) { "Ship combat" } else { "Ships" });
        }
        match Play::only(action)? {
            Play::Journey { place } => journey::set_out(&mut scene.memo, &place, ctx)?,
            Play::Reroll { part } if who.is_empty() => {
                journey::reroll(&mut scene.memo, &part, ctx)?
            }
            Play::Reroll { part } => journey::reroll(ship?, &part, ctx)?,
            Play::Launch { masts } => {
                let ship = ship::launch(masts, ctx)?;
                ctx.title(&ship.name, "Ships");
                ctx.say(&format!("Launched: {}.", ship::summary(&ship)));
                ctx.entry.go = Some(format!("sheet/{}", scene.add(ship)));
            }
            Play::Captain { name } => ship::appoint(scene, who, &name)?,
            Play::CaptainsInt { to } => ship::hire(ship?, edit::typed_number(&to)?),
            Play::Rig { masts } => ship::rig(ship?, edit::typed_number(&masts)?),
            Play::Refit => ship::refit(ship?, ctx),
            Play::SetSail { place } => voyage::set_sail(ship?, &place, ctx)?,
            Play::Sail => voyage::sail(self, scene, who, ctx)?,
            Play::Engage { masts } => battle::engage(ship?, masts, ctx)?,
            Play::Round => battle::round(ship?, ctx)?,
            Play::Fell => battle::spend(ship?, Spend::Fell, ctx)?,
            Play::Board => battle::spend(ship?, Spend::Board, ctx)?,
            Play::Flee => battle::spend(ship?, Spend::Flee, ctx)?,
            Play::BreakOff => battle::finish(ship?, Tone::Plain, "Fight ended", ctx),
            Play::Lose { score } => battle::lose(ship?, &score, ctx),
            Play::Boarded => battle::stage(ship?, battle::BOARDED, ctx),
            Play::CrewTest => battle::crew_test(ship?, ctx)?,
            Play::Characters { passed, failed } => {
                battle::by_characters(ship?, passed, failed, ctx)?
            }
        }
        Ok(())
    }
}
