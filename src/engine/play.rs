//! A Markdown game as the app sees any game.

use super::odd::powers::WARP_DIE;
use super::odd::{self, harm};
use super::ruleset::words::HP;
use super::ruleset::{Event, OddRule};
use super::verbs::Play;
use super::{Hack, book, carried, recipe};
use crate::content::reader::{COUNT, DAMAGE};
use crate::mechanics::aim::borrowed;
use crate::mechanics::growth::LEVEL;
use crate::mechanics::scope::{Knows, Scope};
use crate::mechanics::{inventory, shop};
use crate::rules::text::Coins;
use crate::rules::{
    Action, Blank, Book, Card, Cast, Context, Deed, Game, Glance, Item, Kind, Panels, Part, Played,
    Plays, Rulebook, Scene, Sheet, Span, Standing, Tool, Verb, View, Widget,
};

impl Hack {
    fn play(&self, who: &str, verb: Play, scene: &mut Scene, ctx: &mut Context) -> Played {
        match verb {
            Play::Roll { name, pressed } => self.tap_roll(who, &name, pressed, scene, ctx),
            Play::Act { name, pressed } => self.act(who, &name, &pressed, scene, ctx),
            Play::Use { place, targets, pressed } => {
                self.use_item(who, place, &borrowed(&targets), &pressed, scene, ctx)
            }
            Play::Strike { weapon, targets, pressed } => {
                self.attack(&[(who, weapon)], &borrowed(&targets), &pressed, scene, ctx)
            }
            Play::AllStrike { attackers, targets, pressed } => {
                let usual =
                    |id: &str| Some(self.weapons(scene.sheet(id).ok()?, ctx.rules).first()?.0);
                let attackers: Vec<_> =
                    attackers.iter().map(|id| (id.as_str(), usual(id))).collect();
                self.attack(&attackers, &borrowed(&targets), &pressed, scene, ctx)
            }
            Play::Defend { roll, foes, targets, pressed } => {
                self.defend(&roll, &borrowed(&foes), &borrowed(&targets), &pressed, scene, ctx)
            }
            Play::Hurt => self.take_damage(scene.sheet_mut(who)?, ctx),
            Play::Sacrifice { place, before } => {
                self.sacrifice(scene.sheet_mut(who)?, place, &before, ctx)
            }
            Play::Fallen => self.roll_fate(who, scene, ctx),
            Play::Linger { dice, left } => self.linger(who, &dice, left, scene, ctx),
            Play::Learn => self.learn(scene.sheet_mut(who)?, ctx),
            Play::Memorise => self.memorise(scene.sheet_mut(who)?, ctx),
            Play::Referee { name } => self.roll_for_referee(&name, scene, ctx),
        }
    }

    /// What an item will do, in a game that does without Into the Odd's keywords.
    fn plays_plainly(&self, item: &Item, rules: Rulebook) -> Plays {
        let (gear, weapon, nobody) =
            (&rules.read(item).value, self.is_weapon(item, rules), Sheet::default());
        let by_wielder = !self.fighting.weapon_damage.is_empty()
            && !self.fighting.weapon_damage.replace("weapon ", "").contains("weapon");
        let mut says = Vec::new();
        for quality in &gear.qualities {
            match quality.name.as_str() {
                "Melee" | "Ranged" | COUNT => {}
                DAMAGE if weapon && by_wielder => {
                    says.push(format!("the wielder’s damage in place of {}", quality.text))
                }
                DAMAGE if weapon => {}
                _ => says.push(quality.text.clone()),
            }
        }
        let worth = self.protection(&nobody, item, rules);
        if gear.magic != 0 {
            says.push(if worth > 0 {
                format!("{:+} makes it worth {worth}", gear.magic)
            } else {
                format!("a bonus of {:+}", gear.magic)
            });
        }
        Plays {
            weapon,
            attacks: self
                .weapon_dice(item, rules)
                .filter(|_| weapon && !by_wielder)
                .into_iter()
                .collect(),
            ranged: weapon && (gear.has("Ranged") || gear.has("Bow")),
            protects: worth > 0 || inventory::protects(gear),
            says,
        }
    }
}

impl Game for Hack {
    fn card(&self) -> Card<'_> {
        self.card.unwrap_or_else(|| book::card(&self.id, Rulebook::of(self.own.document())))
    }

    fn book(&self) -> &Book {
        self.book.get_or_init(|| Book::new(book::assemble(&self.own, self.sister).into()))
    }

    fn is_markdown(&self) -> bool {
        true
    }

    fn ways(&self) -> Vec<String> {
        self.other_ways()
    }

    fn make(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        self.refuse_if_faulty()?;
        self.sample(way, scene, ctx)
    }

    fn make_group(&self, founder: Option<&Sheet>, ctx: &mut Context) -> Played<Sheet> {
        self.found_group(founder, ctx)
    }

    fn stat_labels(&self) -> Vec<String> {
        self.foe_labels()
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        if self.is_odd() { odd::foes::make(self, line, ctx) } else { self.foe_by_tracks(line, ctx) }
    }

    fn parts(&self, sheet: &Sheet, view: View) -> Vec<Part> {
        self.rolled_parts(sheet, view.rules)
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        recipe::reroll(self, &self.recipe_of(sheet, ctx.rules), label, sheet, ctx)
    }

    fn abilities(&self) -> Vec<String> {
        self.abilities.clone()
    }

    fn coins(&self) -> Vec<String> {
        Coins::of(self.rules()).purse().map(str::to_owned).into_iter().collect()
    }

    fn is_grade(&self, score: &str) -> bool {
        let is_die = self.has_die_sizes() && self.abilities.iter().any(|name| name == score);
        is_die || [LEVEL, WARP_DIE].contains(&score)
    }

    fn rises(&self, score: &str) -> bool {
        self.counts_up(score)
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        self.glance_at(sheet, view)
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        if self.is_odd() { harm::standing(self, sheet) } else { self.standing_by_track(sheet) }
    }

    fn deed(&self, action: &Action) -> Option<Deed> {
        let Some(verb) = Play::of(action) else { return odd::deed(action) };
        match verb {
            Play::Use { targets, .. } | Play::Strike { targets, .. } => {
                Some(Deed::alone(action, targets))
            }
            Play::AllStrike { attackers, targets, .. } => {
                Some(Deed::Effort { by: attackers, on: targets })
            }
            Play::Defend { foes, targets, .. } => Some(Deed::Effort { by: foes, on: targets }),
            Play::Act { name, .. } => {
                let (count, span) = self.actions.iter().find(|action| action.name == name)?.takes?;
                Some(Deed::Rest(count, span))
            }
            _ => None,
        }
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        let is_odd = self.is_odd() || self.has(OddRule::Gear) && self.has(OddRule::HighestDie);
        if is_odd {
            odd::gear::Gear::of(item, rules).plays(self.has(OddRule::HighestDie))
        } else {
            self.plays_plainly(item, rules)
        }
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        self.worked_out(sheet, rules)
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        if self.is_odd() {
            return harm::hurt(self, sheet, damage, ctx);
        }
        let damage = self.past_armour(sheet, damage, None, ctx)?;
        if self.health(sheet).is_none() {
            ctx.shift_named(sheet, HP, -damage);
        }
        self.wound(sheet, damage, ctx).map(drop)
    }

    fn heal(
        &self,
        sheet: &mut Sheet,
        score: Option<&str>,
        amount: i64,
        ctx: &mut Context,
    ) -> Played {
        self.mend(sheet, score, amount, ctx);
        Ok(())
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        self.test(sheet, name, &[], ctx)
    }

    /// A group is tested against once, as its strongest.
    fn test(
        &self,
        sheet: &mut Sheet,
        name: &str,
        against: &[Sheet],
        ctx: &mut Context,
    ) -> Played<bool> {
        // Loot from a sister game may call the third ability by its other name.
        let is_will = self.is_odd() && matches!(name, "WIL" | "CHA") && !sheet.scores.has(name);
        let name = if is_will { harm::will(self, sheet) } else { name };
        let passed = match (self.roll(name), sheet.scores.has(name)) {
            (None, false) => {
                return ctx.confirm(&format!("{} has no {name}. Do they pass?", sheet.name));
            }
            (None, true) if self.saves() => return harm::announce_save(self, sheet, name, ctx),
            _ => {
                let outcome = self.make_roll(
                    name,
                    sheet,
                    against.iter().max_by_key(|other| self.rank_of(other)),
                    None,
                    ctx,
                )?;
                ctx.noted.due = (outcome.effects.clone(), outcome.words());
                outcome.passed
            }
        };
        passed.map_or_else(|| ctx.confirm(&format!("Does {} pass?", sheet.name)), Ok)
    }

    fn value(
        &self,
        name: &str,
        sheet: &Sheet,
        item: Option<&Item>,
        rules: Rulebook,
    ) -> Option<String> {
        Knows::value(&**self, name, Scope { item, ..self.scope(sheet, rules) })
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        self.special(name, with, cast, scene, ctx)
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Panels {
        self.draw(sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        if self.is_odd() {
            odd::fight::clash(self, attackers, targets, view)
        } else {
            self.clash_by_tracks(attackers, targets, view)
        }
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        self.referee_rolls(view)
    }

    fn tools(&self) -> Vec<Tool> {
        let benches = [odd::builder::WEAPON.tool(), odd::builder::ARMOUR.tool()];
        let benches =
            benches.into_iter().filter(|tool| self.rules().book.section(tool.title).is_some());
        shop::tool(self.rules()).into_iter().chain(benches).collect()
    }

    fn tool(&self, id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        match odd::builder::bench(id) {
            Some(bench) => bench.page(sheet, view),
            None => shop::page(sheet, &self.coins().concat(), view),
        }
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        match Play::read(action)? {
            Some(verb) => self.play(&action.who, verb, scene, ctx)?,
            None => odd::apply(self, scene, action, ctx)?,
        }
        if let Ok(sheet) = scene.sheet_mut(&action.who) {
            self.settle(sheet, ctx.rules);
        }
        Ok(())
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        let mut sheets = scene.sheets.iter_mut().filter(|_| span == Span::Round && self.is_odd());
        sheets.try_for_each(|sheet| odd::attack::linger(self, sheet, ctx))?;
        self.happens(Event::Passes(span), &format!("A {} passes", span.word()), scene, ctx)
    }

    fn fight_ends(&self, scene: &mut Scene, ctx: &mut Context) -> Played {
        for sheet in &mut scene.sheets {
            harm::end_fight(sheet, ctx);
            sheet.set_condition(odd::marks::ROUTED, false);
        }
        self.happens(Event::AfterFight, "After the fight", scene, ctx)
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        recipe::settle(self, sheet);
        odd::settle(self, sheet, rules);
        self.work_out(sheet, rules);
        // Every phone has the games that ship.
        if sheet.kind == Kind::Character && self.card.is_none() && !self.is_absent() {
            sheet.set_fact(carried::CARRIED, &self.to_carry(sheet));
        }
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        if sheet.kind == Kind::Character
            && sheet.fact(&self.class_label) != before.fact(&self.class_label)
        {
            self.retyped(before, sheet);
            self.settle(sheet, ctx.rules);
        }
        if self.is_odd() {
            harm::edited(self, before, sheet, ctx);
        }
        self.soak()
            .iter()
            .map(String::as_str)
            .chain(self.health(before))
            .for_each(|track| ctx.floor(sheet, track));
        Ok(())
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> Blank {
        self.blank_sheet(sheet, rules)
    }
}
