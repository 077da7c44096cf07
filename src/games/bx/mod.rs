//! B/X, with seven house rules after the Advanced game. Its numbers are in `book.md`.

mod advance;
mod attack;
mod casting;
mod checks;
mod clash;
mod class;
mod create;
mod encounter;
mod foes;
mod gear;
mod lookup;
mod paper;
mod sheet;
mod sleep;
mod spells;
#[cfg(test)]
mod tests;
mod undead;
mod verbs;
mod wounds;

use super::{Code, Shipped};
use crate::content::shipped_text;
use crate::mechanics::effects::Cast;
use crate::mechanics::{aim, shop};
use crate::rules::items::{SPENT, USED};
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Panels, Part, Played, Plays, Rulebook,
    Scene, Sheet, Span, Standing, Tool, Verb, View, Widget, kit,
};
use verbs::Play;
use wounds::Care;

const ID: &str = "bx-house-rules";
const ABILITIES: [&str; 6] = ["STR", "INT", "WIS", "DEX", "CON", "CHA"];
const SAVES: [&str; 5] = ["Death", "Wands", "Paralysis", "Breath", "Spells"];
const COINS: [&str; 5] = ["gp", "pp", "ep", "sp", "cp"];

pub const SHIPPED: Shipped = Shipped {
    card: Card {
        id: ID,
        title: "B/X Advanced House Rules",
        blurb: "The classic dungeon crawl, where fighters cleave and the dead take orders.",
        hero: "adventurer",
        group: "Party",
        accent: "plum",
        emblem: "M7 43V21a17 17 0 0 1 34 0v22zM15 43V21a9 9 0 0 1 18 0v22M15 38h18M21 38v-5h12\
                     M27 33v-5h6M21 4l1 8M27 4l-1 8M11 10l6 5M37 10l-6 5M7 22h8M33 22h8M7 32h8M33 32h8",
    },
    book: shipped_text!("src/games/bx/book.md"),
    code: Code::Bx,
};

pub struct Bx(Book);

impl Bx {
    pub fn new() -> Self {
        Bx(Book::new(SHIPPED.book.words().into()))
    }
}

fn owned(words: &[&str]) -> Vec<String> {
    words.iter().map(|&word| word.to_owned()).collect()
}

impl Game for Bx {
    fn card(&self) -> Card<'_> {
        SHIPPED.card
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn ways(&self) -> Vec<String> {
        owned(&[&class::CLASSES[..], &[create::VETERAN, create::CUSTOM]].concat())
    }

    fn make(&self, way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        create::make(way, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        foes::LABELS.map(str::to_owned).into()
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        foes::make(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, _view: View) -> Vec<Part> {
        let labels = ["Name", "Class", "Level", "Alignment", "HP", "Gear"];
        let labels = labels.iter().chain(&ABILITIES);
        let labels = labels.filter(|_| sheet.scores.has("Level"));
        labels.map(|label| kit::part(sheet, label)).collect()
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        create::roll_part(sheet, label, ctx)
    }

    fn abilities(&self) -> Vec<String> {
        owned(&ABILITIES)
    }

    fn saves_to_ask(&self) -> Vec<String> {
        owned(&SAVES)
    }

    fn award(&self, sheet: &mut Sheet, xp: i64, ctx: &mut Context) -> Played {
        if class::is_monster(sheet) { Ok(()) } else { advance::award(sheet, xp, ctx) }
    }

    fn is_tally(&self, mark: &str) -> bool {
        [SPENT, USED, spells::CAST].contains(&mark)
    }

    fn coins(&self) -> Vec<String> {
        owned(&COINS)
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        gear::plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        sheet::derived(sheet, rules)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        wounds::hurt(sheet, damage, ctx);
        Ok(())
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        match score {
            None | Some("HP") => return wounds::heal(sheet, amount, ctx),
            Some(score) => ctx.shift_named(sheet, score, amount),
        }
        Ok(())
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        casting::save(sheet, name, ctx)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        casting::own_effect(self, (name, with), cast, scene, ctx)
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
            Play::Cast { targets, .. } | Play::Turn { targets } => Deed::alone(action, targets),
            Play::Damage { targets } => Deed::Effort { by: Vec::new(), on: targets },
            Play::Heal { targets, by } | Play::Aid { targets, by } => {
                Deed::Effort { by, on: targets }
            }
            Play::Rest => Deed::Rest(1, Span::Day),
            _ => return None,
        })
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        sheet::draw(sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        clash::draw(attackers, targets, view)
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        encounter::draw(view)
    }

    fn tools(&self) -> Vec<Tool> {
        vec![shop::SHOP, Tool { id: "spells", title: "Spells" }]
    }

    fn tool(&self, id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        match id {
            "shop" => shop::stamped_page(sheet, COINS[0], view, &|buyer, shelf, item| {
                gear::barred(buyer, shelf, item, view.rules)
            }),
            _ => spells::chooser(sheet, view),
        }
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let (verb, who) = (Play::only(action)?, action.who.as_str());
        let sheet = scene.sheet_mut(who);
        if let Ok(sheet) = &sheet {
            ctx.title(&sheet.name, "");
        }
        match verb {
            Play::Attack { attack } => attack::play(scene, &attack, ctx),
            Play::Cast { place, targets, form } => {
                casting::cast(self, scene, who, place, aim::borrowed(&targets), &form, ctx)
            }
            Play::Turn { targets } => undead::turn(scene, who, &aim::borrowed(&targets), ctx),
            Play::Wake { sleepers } => sleep::wake(scene, &sleepers, ctx),
            Play::Release { bond } => undead::release(scene, &bond, ctx),
            Play::Damage { targets } => wounds::tend(scene, Care::Damage, &targets, ctx),
            Play::Heal { targets, .. } => wounds::tend(scene, Care::Heal, &targets, ctx),
            Play::Aid { targets, .. } => wounds::tend(scene, Care::Aid, &targets, ctx),
            Play::Bleed { targets } => wounds::tend(scene, Care::Bleed, &targets, ctx),
            Play::Coma { targets } => wounds::tend(scene, Care::Coma, &targets, ctx),
            Play::Rest => wounds::rest(sheet?, ctx),
            Play::Refresh => {
                spells::refresh(sheet?);
                ctx.say("Every prepared spell is ready again.");
                Ok(())
            }
            Play::Check { ability, modifier } => checks::ability(sheet?, &ability, modifier, ctx),
            Play::Save { name, modifier, magic } => {
                checks::saving_throw(sheet?, &name, modifier.unwrap_or(0), magic, ctx)
            }
            Play::Skill { place, modifier } => checks::skill(sheet?, place, modifier, ctx),
            Play::Language { distance, name } => checks::language(sheet?, &distance, &name, ctx),
            Play::AddXp => advance::award(
                sheet?,
                ctx.sum("How much XP, before the prime requisite's share?", 0)?,
                ctx,
            ),
            Play::LevelUp => advance::level_up(sheet?, ctx),
            Play::Customise => {
                class::customise(sheet?, ctx.rules);
                ctx.say("The class's numbers are now yours to change.");
                Ok(())
            }
            Play::Model => class::choose_model(sheet?, ctx),
            Play::Surprise => encounter::surprise(ctx),
            Play::Initiative => encounter::initiative(scene, ctx),
            Play::Reaction { modifier } => encounter::reaction(modifier.unwrap_or(0), ctx),
            Play::Morale { modifier } => encounter::morale(scene, modifier.unwrap_or(0), ctx),
            Play::ShareXp { suggested } => advance::share(scene, suggested.unwrap_or(0), ctx),
            Play::FoeByHitDice => foes::add_by_hit_dice(self, scene, ctx),
        }
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        let mut sheets = scene.sheets.iter_mut();
        sheets.try_for_each(|sheet| wounds::time_passes(sheet, span, ctx))
    }

    fn fight_ends(&self, scene: &mut Scene, ctx: &mut Context) -> Played {
        encounter::end(scene, ctx);
        Ok(())
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        wounds::edited(before, sheet, ctx);
        // Rolling the class again has already refitted the character.
        if before.items == sheet.items && !class::is_custom(sheet) {
            class::follow_change(before, sheet, ctx.rules);
        }
        Ok(())
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}
