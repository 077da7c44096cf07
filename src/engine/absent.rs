//! The sheet of a game that this phone does not have, played from what the sheet carries.

use super::Setup;
use super::odd::Odd;
use crate::mechanics::effects::Cast;
use crate::rules::widget::{primary, stack, warning};
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Played, Plays, Rulebook, Scene, Sheet,
    Standing, View, Widget, refuse,
};

/// Starts the id of a hack that is hosted beside the app. The rest is its name.
pub const HOSTED: &str = "hosted-";

pub struct Absent {
    id: String,
    /// Known only if it stands in for one sheet's hack.
    title: String,
    /// The odd engine with no book of its own.
    odd: Odd,
    blank: Book,
}

impl Absent {
    pub fn new(id: &str) -> Self {
        Absent {
            id: id.to_owned(),
            title: String::new(),
            odd: Odd::new(id, ""),
            blank: Book::new("".into()),
        }
    }

    /// The hack as this sheet carries it: under its own title, and with no offer to get the rest.
    pub fn carried_by(sheet: &Sheet) -> Self {
        Absent { title: Setup::carried(sheet).title, ..Absent::new(&sheet.game) }
    }
}

impl Game for Absent {
    fn card(&self) -> Card<'_> {
        Card {
            id: &self.id,
            title: if self.title.is_empty() { "Unknown game" } else { &self.title },
            blurb: "",
            hero: "",
            group: "Party",
            accent: "slate",
            emblem: "M12 6h18l7 7v29H12zM18 20h13M18 27h13M18 34h8",
        }
    }

    fn book(&self) -> &Book {
        // A page that is about no game has no rules at all.
        if self.id.is_empty() { &self.blank } else { self.odd.book() }
    }

    fn make(&self, _way: &str, _scene: &Scene, _at: &mut Context) -> Played<Sheet> {
        refuse(&format!("There is no game called “{}” on this phone.", self.id))
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        Setup::carried(sheet).glance(&self.odd, sheet, view)
    }

    fn standing(&self, sheet: &Sheet, rules: Rulebook) -> Standing {
        Setup::carried(sheet).standing(&self.odd, sheet, rules)
    }

    fn deed<'a>(&self, action: &'a Action) -> Option<Deed<'a>> {
        super::deed(&self.odd, action)
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        self.odd.plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        Setup::carried(sheet).derived(&self.odd, sheet, rules)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        Setup::carried(sheet).hurt(&self.odd, sheet, damage, ctx)
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        Setup::carried(sheet).heal(sheet, score, amount, ctx);
        Ok(())
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        Setup::carried(sheet).save(&self.odd, sheet, name, ctx)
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
        let setup = Setup::carried(sheet);
        let mut page = setup.draw(&self.odd, sheet, view);
        if !self.title.is_empty() {
            return page;
        }
        let title = if setup.title.is_empty() { "This game" } else { &setup.title };
        let (how, get) = match sheet.game.strip_prefix(HOSTED) {
            Some(name) => {
                ("get its hack", primary("Get the hack", Action::go(&format!("hacks/{name}"))))
            }
            None => (
                "ask whoever sent this for the hack’s link or file",
                primary("Add the hack", Action::go("hacks")),
            ),
        };
        let notice = format!(
            "{title} is not on this phone. The sheet still plays; for the rules and the rest, {how}."
        );
        page.insert(0, stack(vec![warning(&notice), get]));
        page
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        Setup::carried(scene.sheet(&action.who)?).apply(self, &self.odd, scene, action, ctx)
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        let setup = Setup::carried(sheet);
        // A sheet that carries no hack may be of any game, whose marks are not the engine's.
        if !setup.title.is_empty() {
            self.odd.settle(sheet, rules);
            setup.derive(sheet, rules);
        }
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        Setup::carried(before).edited(&self.odd, before, sheet, ctx)
    }
}
