//! Black Sword Hack: a d20 under an attribute, the Doom die and dark pacts.
//!
//! Gear, gifts and spells are lines whose qualities and effects act, so most of the game is its book.

mod clash;
mod combat;
mod effects;
mod foes;
mod gear;
mod growth;
mod make;
mod pacts;
mod paper;
mod powers;
mod roll;
mod sheet;
mod strike;
#[cfg(test)]
pub(super) mod tests;
mod verbs;
mod wounds;

use super::{Code, Shipped};
use crate::content::same_name;
use crate::content::shipped_text;
use crate::mechanics::effects::Cast;
use crate::mechanics::{inventory, shop};
use crate::rules::{
    Action, Book, Card, Context, DEAD, Deed, Game, Glance, Item, Kind, Panels, Part, Played, Plays,
    Rulebook, Scene, Sheet, Span, Standing, Tool, Verb, View, Widget, kit,
};
use roll::Stance;
use verbs::Play;

const ID: &str = "black-sword-hack";
const ABILITIES: [&str; 6] = ["STR", "DEX", "CON", "INT", "WIS", "CHA"];
const HP: &str = "HP";
const LEVEL: &str = "Level";
const TOP_LEVEL: i64 = 10;
const COINS: &str = "Coins";
const DAMAGE: &str = "Damage";
const RESTED: &str = "Rested today";
/// The marks that are stamped on an item's row.
const STAMPS: [&str; 3] = [pacts::BARRED, pacts::ALLIED, strike::RIDDLE];
const SPELLS: &str = "Spells";
const BACKGROUNDS: &str = "Backgrounds";
const GIFTS: &str = "Gifts";
const ONGOING: &str = "Ongoing damage";

pub const SHIPPED: Shipped = Shipped {
    card: Card {
        id: ID,
        title: "Black Sword Hack",
        blurb: "Doomed swords, demon pacts and dying empires.",
        hero: "wanderer",
        group: "Band",
        accent: "violet",
        emblem: "M43 5l-2 10-21 19-6-6L33 7zM35 13l-2 2m-3 3l-2 2m-3 3l-2 2M7 25q4-1 7 3l6 6q4 3 3 7\
                     M17 31l-7 7-5 1v4h4l1-5M17 6a8 8 0 1 0 0 12 7 7 0 0 1 0-12",
    },
    book: shipped_text!("src/games/black_sword/book.md"),
    code: Code::BlackSword,
};

pub struct BlackSword(Book);

impl BlackSword {
    pub fn new() -> Self {
        BlackSword(Book::new(SHIPPED.book.words().into()))
    }
}

impl Game for BlackSword {
    fn card(&self) -> Card<'_> {
        SHIPPED.card
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn ways(&self) -> Vec<String> {
        make::ORIGINS.map(str::to_owned).into()
    }

    fn make(&self, way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        make::character(way, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        foes::LABELS.map(str::to_owned).into()
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        foes::make(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, _view: View) -> Vec<Part> {
        let parts = make::PARTS.iter().filter(|_| sheet.kind == Kind::Character);
        parts.map(|label| kit::part(sheet, label)).collect()
    }

    fn roll_part(&self, hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        make::change_part(hero, label, ctx)
    }

    fn is_grade(&self, score: &str) -> bool {
        [LEVEL, roll::DOOM].contains(&score)
    }

    fn coins(&self) -> Vec<String> {
        vec![COINS.to_owned()]
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        sheet::glance(sheet, view.rules)
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        wounds::standing(sheet)
    }

    fn deed(&self, action: &Action) -> Option<Deed> {
        Some(match Play::of(action)? {
            Play::Attack { attack } => Deed::Effort { by: attack.attackers, on: attack.targets },
            Play::Defend { defence } => Deed::Effort { by: defence.foes, on: defence.targets },
            Play::Use { .. } => Deed::alone(action, Vec::new()),
            Play::ShortRest => Deed::Rest(6, Span::Turn),
            Play::LongRest => Deed::Rest(1, Span::Day),
            _ => return None,
        })
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        gear::plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        if sheet.kind == Kind::Character { strike::derived(sheet, rules) } else { Vec::new() }
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        wounds::wound(sheet, damage, false, ctx);
        Ok(())
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        wounds::heal(sheet, score.unwrap_or(HP), amount, ctx);
        Ok(())
    }

    /// Foes have nothing to test, so for them the table decides.
    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        if !sheet.scores.has(name) {
            return ctx.confirm(&format!("{} has no {name} to test. Do they resist?", sheet.name));
        }
        let stance = Stance::noted(sheet, ctx)?;
        roll::test(sheet, name, &stance, ctx)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        effects::play(name, with, cast, scene, ctx)
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        sheet::draw(sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        clash::draw(attackers, targets, view)
    }

    fn referee(&self, _view: View) -> Vec<Widget> {
        vec![clash::referee()]
    }

    fn tools(&self) -> Vec<Tool> {
        vec![shop::SHOP]
    }

    fn tool(&self, _id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        shop::page(sheet, COINS, view)
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let (verb, who) = (Play::only(action)?, &action.who);
        // One who rests at 0 HP is safe at last, and rolls for it first.
        if matches!(verb, Play::ShortRest | Play::LongRest)
            && wounds::is_helpless(scene.sheet(who)?)
        {
            wounds::helpless(self, scene, who, false, ctx)?;
            if scene.sheet(who)?.is(DEAD) {
                return Ok(());
            }
        }
        let hero = scene.sheet_mut(who);
        match verb {
            Play::Test { stance, ability } => {
                let hero = hero?;
                ctx.title_for(hero, &format!("{ability} test"), "Tests");
                roll::test(hero, &ability, &stance, ctx).map(drop)
            }
            Play::Use { stance, place } => powers::invoke(self, scene, who, place, &stance, ctx),
            Play::Doom => roll::roll_doom(hero?, ctx),
            Play::Initiative { stance } => combat::initiative(scene, who, &stance, ctx),
            Play::Attack { attack } => combat::attack(scene, &attack, ctx),
            Play::Defend { defence } => combat::defend(scene, &defence, ctx),
            Play::Morale => combat::morale(scene, ctx),
            Play::Hurt => wounds::take_damage(hero?, ctx),
            Play::Sacrifice { place, hp } => {
                let hero = hero?;
                wounds::sacrifice(hero, place, hp, ctx).map(|()| self.settle(hero, ctx.rules))
            }
            Play::Afflict => wounds::afflict(hero?, ctx),
            Play::Helpless { surgeon } => wounds::helpless(self, scene, who, surgeon, ctx),
            Play::ShortRest => growth::short_rest(hero?, ctx),
            Play::LongRest => growth::long_rest(hero?, ctx),
            Play::NewSession => growth::new_session(hero?, ctx),
            Play::Upkeep => growth::upkeep(hero?, ctx),
            Play::Story { name } => growth::story(hero?, &name, ctx),
            Play::LevelUp => growth::level_up(hero?, ctx),
            Play::Gift => growth::new_gift(hero?, ctx),
            Play::Learn { list } => pacts::learn(hero?, &list, ctx),
            Play::NewWeek => pacts::new_week(hero?, ctx),
            Play::Build => pacts::build(hero?, ctx),
            Play::RunicWeapon => pacts::runic_weapon(hero?, ctx),
        }
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        if span == Span::Day {
            scene.sheets.iter_mut().for_each(|sheet| sheet.set_condition(RESTED, false));
        }
        scene.sheets.iter_mut().try_for_each(|sheet| wounds::end_turn(sheet, ctx))
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        inventory::settle(sheet, rules);
    }

    fn edited(&self, _before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        ctx.floor(sheet, HP);
        Ok(())
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}

/// A character's level or a foe's, bounded so that it may count dice.
fn level(sheet: &Sheet) -> i64 {
    sheet.scores.get(LEVEL).clamp(0, 99)
}

/// Whether one of their lists has this line, in any wording.
fn holds(hero: &Sheet, line: &str) -> bool {
    let other = Item::new(line);
    hero.items.iter().any(|item| !item.list.is_empty() && same_name(item.name(), other.name()))
}

/// Whether they have a background, gift or talent that plays as the one of this name.
fn knows(hero: &Sheet, name: &str, rules: Rulebook) -> bool {
    hero.items.iter().any(|item| !item.list.is_empty() && gear::is(item, name, rules))
}

/// The rows of several tables, one after another.
fn rows(tables: &[&str], rules: Rulebook) -> Vec<String> {
    let mut texts = Vec::new();
    for table in tables.iter().filter_map(|name| rules.table(name)) {
        texts.extend(table.rows.iter().map(|row| row.text.clone()));
    }
    texts
}

/// Asks for one of `lines` that is not yet on the sheet.
fn pick(hero: &Sheet, prompt: &str, mut lines: Vec<String>, ctx: &mut Context) -> Played<Item> {
    lines.retain(|line| !holds(hero, line));
    let shown = lines.iter().map(|line| Item::new(line).prose().to_owned()).collect();
    let place = ctx.choose_from(prompt, shown)?;
    Ok(Item::new(&lines.swap_remove(place)))
}
