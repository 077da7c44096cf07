//! The sheet of a game that this phone does not have, played from what the sheet carries.

use super::Hack;
use super::carried::{markdown_carried, title_carried};
use crate::rules::widget::{primary, stack, warning};
use crate::rules::{
    Action, Book, Card, Cast, Context, Deed, Game, Glance, Item, Panels, Played, Plays, Rulebook,
    Scene, Sheet, Standing, View, refuse,
};
use std::cell::RefCell;
use std::rc::Rc;

/// Starts the id of a hack that is hosted beside the app. The rest is its name.
pub const HOSTED: &str = "hosted-";

pub struct Absent {
    /// Known only if it stands in for one sheet's hack.
    title: String,
    /// A hack that declares nothing, whose shared rules and words are all the book that there is.
    bare: Hack,
    blank: Book,
    /// That of the last sheet, which is likely that of the next.
    last: RefCell<Option<Rc<Hack>>>,
}

impl Absent {
    pub fn new(id: &str) -> Self {
        Absent {
            title: String::new(),
            bare: Hack::new(id, ""),
            blank: Book::new("".into()),
            last: RefCell::default(),
        }
    }

    /// The hack as this sheet carries it: under its own title, and with no offer to get the rest.
    pub fn carried_by(sheet: &Sheet) -> Self {
        Absent { title: title_carried(sheet).to_owned(), ..Absent::new(&sheet.game) }
    }

    fn hack_of(&self, sheet: &Sheet) -> Rc<Hack> {
        let (text, mut last) = (markdown_carried(sheet), self.last.borrow_mut());
        last.take_if(|hack| hack.own.text != text);
        last.get_or_insert_with(|| {
            Rc::new(Hack { is_absent: true, ..Hack::unchecked(&sheet.game, &text) })
        })
        .clone()
    }
}

impl Game for Absent {
    fn card(&self) -> Card<'_> {
        Card {
            id: &self.bare.id,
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
        if self.bare.id.is_empty() { &self.blank } else { self.bare.book() }
    }

    fn make(&self, _way: &str, _scene: &Scene, _ctx: &mut Context) -> Played<Sheet> {
        refuse(&format!("There is no game called “{}” on this phone.", self.bare.id))
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        self.hack_of(sheet).glance(sheet, view)
    }

    fn standing(&self, sheet: &Sheet, rules: Rulebook) -> Standing {
        self.hack_of(sheet).standing(sheet, rules)
    }

    fn deed(&self, action: &Action) -> Option<Deed> {
        self.bare.deed(action)
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        self.bare.plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        self.hack_of(sheet).derived(sheet, rules)
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        let panels = self.hack_of(sheet).sheet(sheet, view);
        if !self.title.is_empty() {
            return panels;
        }
        let title =
            Some(title_carried(sheet)).filter(|title| !title.is_empty()).unwrap_or("This game");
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
        Panels { notice: stack(vec![warning(&notice), get]), ..panels }
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        self.hack_of(scene.sheet(&action.who)?).apply(scene, action, ctx)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        self.hack_of(sheet).hurt(sheet, damage, ctx)
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        self.hack_of(sheet).heal(sheet, score, amount, ctx)
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        self.hack_of(sheet).save(sheet, name, ctx)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        self.hack_of(scene.sheet(cast.by)?).own_effect(name, with, cast, scene, ctx)
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        // A sheet that carries no hack may be of any game, whose marks are not this engine's.
        if !title_carried(sheet).is_empty() {
            self.hack_of(sheet).settle(sheet, rules);
        }
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        self.hack_of(before).edited(before, sheet, ctx)
    }
}
