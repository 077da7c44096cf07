//! Roll-Under Hack: four classes, armour points, spell slots and foes by Hit Dice.

mod class;
mod derived;
mod effects;
mod fight;
mod growth;
mod magic;
mod paper;

use super::{ABILITIES, COINS, HP, combat, hooks, page};
use crate::content::reader::{Does, split_effects};
use crate::mechanics::effects::{Cast, of_row};
use crate::mechanics::{inventory, shop};
use crate::rules::widget::{button, pairs, section, stack, tiles, toned, warning};
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Kind, Part, Played, Plays, Rulebook,
    Scene, Sheet, Span, Standing, Tone, Tool, View, Widget, kit,
};
use class::class;

pub(super) const ID: &str = "roll-under-hack";
pub(super) const AP: &str = "AP";
const CLASS: &str = "Class";
const TALENTS: &str = "Talents";

pub struct RollUnderHack(Book);

impl RollUnderHack {
    pub fn new() -> Self {
        RollUnderHack(Book::new(include_str!("book.md").into()))
    }
}

impl Game for RollUnderHack {
    fn card(&self) -> Card<'_> {
        Card {
            id: ID,
            title: "Roll-Under Hack",
            blurb: "Four classes, one d20 and a torch that is burning down.",
            hero: "adventurer",
            group: "Party",
            accent: "slate",
            emblem: "M24 3l18 10v22L24 45 6 35V13zM24 35L13 16h22zM6 13l7 3L6 35h36l-7-19 7-3M13 16L24 3l11 13\
                     M24 35v10M24 19v8m-3-3l3 3 3-3",
        }
    }

    fn book(&self) -> &Book {
        &self.0
    }

    fn ways(&self) -> Vec<String> {
        growth::CLASSES.map(str::to_owned).into()
    }

    fn make(&self, way: &str, _scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let mut hero = growth::character(way, ctx)?;
        self.settle(&mut hero, ctx.rules);
        Ok(hero)
    }

    fn stat_labels(&self) -> Vec<String> {
        super::foes::labels("HD")
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        super::foes::classic(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, view: View) -> Vec<Part> {
        let casts = !class(sheet, "Spells", view.rules).is_empty();
        let parts = growth::PARTS
            .iter()
            .filter(|&&part| sheet.kind == Kind::Character && (casts || part != "Spells"));
        parts.map(|label| kit::part(sheet, label)).collect()
    }

    fn roll_part(&self, hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        growth::roll_part(hero, label, ctx)
    }

    fn abilities(&self) -> Vec<String> {
        ABILITIES.map(str::to_owned).into()
    }

    fn coins(&self) -> Vec<String> {
        vec![COINS.to_owned()]
    }

    fn glance(&self, sheet: &Sheet, _view: View) -> Glance {
        page::glance(self, sheet, sheet.fact(CLASS).to_owned(), String::new())
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        super::standing(sheet, fight::OUT)
    }

    fn deed<'a>(&self, action: &'a Action) -> Option<Deed<'a>> {
        match action.verb.as_str() {
            "banish" => Some(Deed::alone(action, action.ids(super::Stance::NEXT))),
            "rest" => Some(Deed::Rest(6, Span::Turn)),
            "sleep" => Some(Deed::Rest(1, Span::Day)),
            _ => super::deed(action),
        }
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        fight::plays(item, rules)
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        if sheet.kind == Kind::Character { derived::all(sheet, rules) } else { Vec::new() }
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        combat::wound(self, sheet, damage, false, ctx);
        Ok(())
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        hooks::heal(self, sheet, score, amount, ctx)
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        hooks::save(self, sheet, name, ctx)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        effects::play(self, name, with, cast, scene, ctx)
    }

    fn sheet(&self, hero: &Sheet, view: View) -> Vec<Widget> {
        if hero.kind != Kind::Character {
            return page::other(self, hero, kit::track(hero, AP), view);
        }
        let act = |label: &str, verb: &str| button(label, Action::by(hero, verb));
        let (items, limit) = derived::load(hero, view.rules);
        let load = stack(vec![
            toned(Tone::Muted, &format!("Carrying {items} of {limit}")),
            warning("Encumbered: Disadvantage on every test, and only Nearby moves.")
                .when(items > limit),
            warning("Nobody can carry more than twice their STR.")
                .when(items > limit + hero.scores.get("STR")),
            warning("This armour is not for your class: its AP add to attack and defence rolls.")
                .when(fight::wrong_armour(hero, view.rules)),
        ]);
        let rests = vec![
            act("Rest an hour", "rest"),
            act("Rest all night", "sleep"),
            act("Level up", "level-up"),
        ];
        vec![
            stack(vec![
                page::vitals(self, hero, kit::track(hero, AP), view),
                class::notice(hero, view.rules),
            ]),
            page::fight(self, hero, view),
            magic::panel(hero, view),
            page::list(hero, TALENTS, "", view),
            page::gear(hero, load, "Leather (4 AP), Oil (Ud6)", view),
            section("Rest and growth", "Rests", vec![tiles(rests)]),
            kit::details(hero, &[CLASS]),
        ]
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        let mut moves = page::clash(self, attackers, targets, view);
        if let [cleric] = attackers
            && super::knows(cleric, magic::BANISH, view.rules)
        {
            let action = super::Stance::action(view, cleric, "banish").with_ids(targets);
            moves.insert(1, pairs(vec![button("Banish undead", action)]));
        }
        moves
    }

    fn referee(&self, _view: View) -> Vec<Widget> {
        page::referee(
            self,
            &[("Initiative", "initiative"), ("Reaction", "reaction"), ("Encounter", "encounter")],
            [("Rest an hour", "rest"), ("Rest all night", "sleep")],
        )
    }

    fn tools(&self) -> Vec<Tool> {
        vec![shop::SHOP]
    }

    fn tool(&self, _id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        shop::page(sheet, COINS, view)
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        let rule: fn(&mut Sheet, &Action, &mut Context) -> Played = match action.verb.as_str() {
            "use" => return magic::invoke(self, scene, action, ctx),
            "banish" => {
                let (stance, group) = (super::Stance::of(action), action.ids(super::Stance::NEXT));
                return magic::banish(self, scene, &action.who, stance, &group, ctx);
            }
            "reaction" => return reaction(ctx),
            "encounter" => return encounter(ctx),
            "plague" => return effects::plague(scene, action, ctx),
            "fallen" => return fight::out_of_action(self, scene, &action.who, ctx),
            "rest" | "sleep" if !hooks::come_round(self, scene, &action.who, ctx)? => return Ok(()),
            "rest" | "sleep" => growth::rest,
            "level-up" => growth::level_up,
            "learn" => magic::learn,
            "memorise" => magic::memorise,
            _ => return super::apply(self, scene, action, ctx),
        };
        let hero = scene.sheet_mut(&action.who)?;
        rule(hero, action, ctx)?;
        self.settle(hero, ctx.rules);
        Ok(())
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, _ctx: &mut Context) -> Played {
        if span == Span::Day {
            super::dawn(scene);
            scene.sheets.iter_mut().for_each(fight::mend);
        }
        Ok(())
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        if sheet.kind == Kind::Character {
            class::retyped(before, sheet, ctx.rules);
        }
        ctx.floor(sheet, HP);
        ctx.floor(sheet, AP);
        Ok(())
    }

    fn settle(&self, hero: &mut Sheet, rules: Rulebook) {
        inventory::settle(hero, rules);
        if hero.kind == Kind::Character {
            derived::resize_pools(hero, rules);
        }
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}

fn reaction(ctx: &mut Context) -> Played {
    ctx.title("Reaction", "Reactions");
    let (mut rolled, rules): (Vec<String>, _) = (Vec::new(), ctx.rules);
    let rolls_again = |row: &String| {
        of_row("Reactions", row, rules).iter().any(|effect| matches!(effect.does, Does::Roll(_)))
    };
    // A row that asks for another roll does not come up twice, so this ends.
    while rolled.len() < 3 && rolled.last().is_none_or(rolls_again) {
        rolled.push(ctx.table_except("Reactions", &rolled)?);
    }
    let told: Vec<_> = rolled.iter().map(|row| split_effects(row).0).collect();
    ctx.verdict(Tone::Plain, &told.join(": "));
    Ok(())
}

fn encounter(ctx: &mut Context) -> Played {
    ctx.title("Random encounter", "Encounters");
    if ctx.roll("d4", "encounter")? > 2 {
        ctx.verdict(Tone::Good, "All quiet");
    } else {
        ctx.verdict(Tone::Bad, "Something comes");
        ctx.offer("Roll its reaction", Action::new("reaction"));
    }
    Ok(())
}
