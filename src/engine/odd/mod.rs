//! The odd engine: any game descended from Into the Odd, played from its Markdown alone.
//!
//! Invariant: outside `shipped`, no code names a game. What a book switches on is listed
//! in `docs/hacks.md`.

pub mod armour;
pub mod attack;
pub mod book;
pub mod builder;
pub mod coins;
pub mod conditions;
mod fight;
mod foes;
pub mod formula;
pub mod gear;
mod group;
pub mod harm;
pub mod items;
pub mod marks;
pub mod paper;
pub mod powers;
pub mod quirks;
pub mod recipe;
mod scars;
pub mod sheet;
pub mod strike;
pub mod ward;
pub mod words;

pub use fight::band;

use crate::content::plain;
use crate::mechanics::effects::Cast;
use crate::mechanics::shop;
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Item, Kind, Part, Played, Plays, Rulebook,
    Scene, Sheet, Span, Standing, Tone, Tool, View, Widget, edit, kit, refuse,
};
use armour::{ARMOUR, Armour};
use coins::Coins;
use gear::Gear;
use group::{CHARACTER, LACKEY, RIVAL, STANDING};
use harm::Cause;
use recipe::Makes;
use std::borrow::Cow;
use std::cell::OnceCell;

const SAMPLES: &str = "Samples";

pub struct Odd {
    id: Cow<'static, str>,
    /// A shipped game's card, which lists it without reading its book.
    card: Option<Card<'static>>,
    /// The game's own Markdown, and any that it shares with a sister game.
    texts: (Cow<'static, str>, &'static str),
    book: OnceCell<Book>,
    /// What the damage of an effect counts as.
    effects_deal: Cause,
}

impl Odd {
    /// A game made from any Markdown.
    pub fn new(id: &str, markdown: &str) -> Odd {
        let texts = (markdown.to_owned().into(), "");
        let (id, book) = (id.to_owned().into(), OnceCell::new());
        Odd { id, card: None, texts, book, effects_deal: Cause::Attack }
    }

    /// A game that ships, with any Markdown that it shares with a sister game.
    pub fn shipped(card: Card<'static>, own: &'static str, shared: &'static str) -> Odd {
        let (id, texts) = (card.id.into(), (own.into(), shared));
        Odd { id, card: Some(card), texts, ..Odd::new("", "") }
    }

    fn rules(&self) -> Rulebook<'_> {
        Rulebook::of(self.book().document())
    }

    fn recipe_of(&self, sheet: &Sheet, rules: Rulebook) -> Vec<recipe::Step> {
        group::recipe_of(sheet, self.card().group, rules)
    }

    /// The verbs that touch one sheet alone.
    fn act(&self, sheet: &mut Sheet, action: &Action, ctx: &mut Context) -> Played {
        let (name, first) = (sheet.name.clone(), action.arg(0));
        let mut title = |what: &str, rule: &str| ctx.title(&format!("{name}: {what}"), rule);
        match action.verb.as_str() {
            "save" => {
                title(&format!("{first} save"), "Saves");
                match harm::save(sheet, first, ctx)? {
                    true => ctx.verdict(Tone::Good, "Passed"),
                    false => ctx.verdict(Tone::Bad, "Failed"),
                }
            }
            "damage" => {
                title("damage", "Damage");
                let damage = if first.is_empty() {
                    ctx.number("How much damage?", 13)?
                } else {
                    edit::typed_number(first)?
                };
                harm::take_damage(sheet, damage, action.arg(1).is_empty(), ctx)?;
                ctx.set_draft(sheet::HURT, "");
                ctx.set_draft(sheet::UNARMOURED, "");
            }
            "rest" => {
                title(if first.is_empty() { "Short Rest" } else { "Full Rest" }, "Rests");
                harm::rest(sheet, !first.is_empty(), ctx)?;
            }
            "heal" => scars::heal(sheet, action.place(0), ctx)?,
            "mark" => items::toggle_mark(sheet, action.place(0), action.arg(1), ctx)?,
            "venom" => {
                if let Some(loss) = attack::use_venom(sheet, action.place(0), ctx)? {
                    items::roll_loss(&loss, ctx)?;
                }
            }
            "gain" | "spend" => group::gain_or_spend(sheet, action.verb == "gain", ctx)?,
            "write" => {
                let text = ctx.text(first, sheet.fact(first))?;
                sheet.set_fact(first, &text);
                ctx.say(&format!("{first}: {text}"));
            }
            "learn" => powers::learn(sheet, ctx)?,
            _ => action.unknown()?,
        }
        Ok(())
    }
}

impl Odd {
    /// A foe with the labels of `game`, which may have more than the engine's.
    pub fn foe_for(&self, game: &dyn Game, line: &str, ctx: &mut Context) -> Played<Sheet> {
        let lines: Vec<String> = line.lines().map(plain).collect();
        let line = crate::rules::foes::stat_line(game, &lines.join("\n"), ctx)?;
        foes::make(self, &line, ctx)
    }
}

impl Game for Odd {
    fn card(&self) -> Card<'_> {
        self.card.unwrap_or_else(|| book::card(&self.id, self.rules()))
    }

    fn book(&self) -> &Book {
        self.book.get_or_init(|| Book::new(book::assemble(&self.texts.0, self.texts.1).into()))
    }

    fn ways(&self) -> Vec<String> {
        let rules = self.rules();
        let mut ways = vec![LACKEY, RIVAL];
        ways.retain(|way| !rules.bullets(way).is_empty());
        ways.extend(rules.book.children(SAMPLES).iter().map(|sample| sample.title.as_str()));
        ways.into_iter().map(str::to_owned).collect()
    }

    fn make(&self, way: &str, scene: &Scene, ctx: &mut Context) -> Played<Sheet> {
        let title = if way.is_empty() { CHARACTER } else { way };
        let steps = recipe::steps(ctx.rules, title);
        if steps.is_empty() {
            return refuse(&format!(
                "This game has no “## {title}” section with bullets such as “- STR: 3d6”."
            ));
        }
        let mut sheet = Sheet::new(&self.id, Kind::Character);
        let shared = scene.group().filter(|group| way != RIVAL && group.game == self.id);
        recipe::follow(&steps, &mut sheet, shared, ctx)?;
        if way == LACKEY || way == RIVAL {
            sheet.set_fact(STANDING, way);
        }
        if way == RIVAL {
            sheet.make_enemy();
        }
        if sheet.name.is_empty() {
            sheet.name = if way.is_empty() {
                format!("Nameless {}", self.card().hero)
            } else {
                way.to_owned()
            };
        }
        self.settle(&mut sheet, ctx.rules);
        Ok(sheet)
    }

    fn make_group(&self, founder: Option<&Sheet>, ctx: &mut Context) -> Played<Sheet> {
        let mut group = Sheet::new(&self.id, Kind::Group);
        group.name = format!("The {}", self.card().group.to_lowercase());
        recipe::follow(&self.recipe_of(&group, ctx.rules), &mut group, founder, ctx)?;
        for fact in
            group.facts.iter_mut().filter(|fact| fact.text.eq_ignore_ascii_case("the founder"))
        {
            fact.text = founder.map(|founder| founder.name.clone()).unwrap_or_default();
        }
        Ok(group)
    }

    fn stat_labels(&self) -> Vec<String> {
        foes::labels(self.abilities())
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        self.foe_for(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, view: View) -> Vec<Part> {
        let labels = recipe::parts(view.rules, &self.recipe_of(sheet, view.rules), sheet);
        let mut parts: Vec<Part> = labels.iter().map(|label| kit::part(sheet, label)).collect();
        for part in parts.iter_mut().filter(|part| part.shown.is_empty()) {
            "None".clone_into(&mut part.shown);
        }
        parts
    }

    fn roll_part(&self, sheet: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        recipe::reroll(&self.recipe_of(sheet, ctx.rules), label, sheet, ctx)
    }

    fn abilities(&self) -> Vec<String> {
        let (mut abilities, mut numbers) = (Vec::new(), Vec::new());
        for step in recipe::steps(self.rules(), CHARACTER) {
            numbers.extend(step.is_number().then(|| step.label.clone()));
            let is_ability = step.makes == Makes::Score
                && step.label != words::HP
                && !numbers.contains(&step.label);
            if is_ability && !abilities.contains(&step.label) {
                abilities.push(step.label);
            }
        }
        abilities
    }

    fn coins(&self) -> Vec<String> {
        Coins::of(self.rules()).purse().map(str::to_owned).into_iter().collect()
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        sheet::glance(sheet, view)
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        harm::standing(sheet)
    }

    fn deed<'a>(&self, action: &'a Action) -> Option<Deed<'a>> {
        Some(match action.verb.as_str() {
            "attack" => Deed::Effort { by: action.ids(0), on: action.ids(2) },
            "power" => Deed::alone(action, Vec::new()),
            "rest" if action.arg(0).is_empty() => Deed::Rest(1, Span::Turn),
            "rest" => Deed::Rest(7, Span::Day),
            _ => return None,
        })
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        Gear::of(item, rules).plays()
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        match sheet.kind {
            Kind::Group => Vec::new(),
            _ => vec![(ARMOUR.to_owned(), Armour::of(sheet, rules).always())],
        }
    }

    fn hurt(&self, sheet: &mut Sheet, damage: i64, ctx: &mut Context) -> Played {
        harm::hurt(sheet, damage, self.effects_deal, ctx)
    }

    fn save(&self, sheet: &mut Sheet, name: &str, ctx: &mut Context) -> Played<bool> {
        // Loot from a sister game may call the third ability by its other name.
        let name = if matches!(name, "WIL" | "CHA") && !sheet.scores.has(name) {
            harm::will(sheet)
        } else {
            name
        };
        let passed = match sheet.scores.has(name) {
            true => harm::save(sheet, name, ctx)?,
            false => ctx.confirm(&format!("{} has no {name}. Do they pass?", sheet.name))?,
        };
        match passed {
            true => ctx.verdict(Tone::Good, "Passed"),
            false => ctx.verdict(Tone::Bad, "Failed"),
        }
        Ok(passed)
    }

    fn own_effect(
        &self,
        name: &str,
        with: &str,
        cast: &Cast,
        scene: &mut Scene,
        ctx: &mut Context,
    ) -> Played {
        items::own_effect(name, with, cast, scene, ctx)
    }

    fn sheet(&self, sheet: &Sheet, view: View) -> Vec<Widget> {
        sheet::draw(self, sheet, view)
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        fight::clash(attackers, targets, view)
    }

    fn referee(&self, view: View) -> Vec<Widget> {
        fight::referee(view)
    }

    fn tools(&self) -> Vec<Tool> {
        let mut tools = vec![builder::WEAPON.tool(), builder::ARMOUR.tool()];
        tools.retain(|tool| self.rules().book.section(tool.title).is_some());
        shop::tool(self.rules()).into_iter().chain(tools).collect()
    }

    fn tool(&self, id: &str, sheet: Option<&Sheet>, view: View) -> Vec<Widget> {
        match builder::bench(id) {
            Some(bench) => bench.page(sheet, view),
            None => shop::page(sheet, Coins::of(view.rules).purse().unwrap_or_default(), view),
        }
    }

    fn apply(&self, scene: &mut Scene, action: &Action, ctx: &mut Context) -> Played {
        if let Ok(sheet) = scene.sheet(&action.who) {
            ctx.title(&sheet.name, "");
        }
        match action.verb.as_str() {
            "attack" => attack::attack(scene, action, ctx)?,
            "power" => powers::use_power(self, scene, action, ctx)?,
            "morale" => fight::morale(scene, ctx)?,
            "reaction" => fight::reaction(scene, ctx)?,
            "surprise" => fight::surprise(scene, ctx)?,
            "luck" => fight::luck(ctx)?,
            "pay-debt" => group::pay_debt(scene, &action.who, ctx)?,
            "recruit" => group::recruit(self, scene, action, ctx)?,
            "promote" => group::promote(self, scene, &action.who, ctx)?,
            "build" | "roll-build" => builder::apply(action, ctx)?,
            _ => self.act(scene.sheet_mut(&action.who)?, action, ctx)?,
        }
        if let Ok(sheet) = scene.sheet_mut(&action.who) {
            self.settle(sheet, ctx.rules);
        }
        Ok(())
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        let mut sheets = scene.sheets.iter_mut().filter(|_| span == Span::Round);
        sheets.try_for_each(|sheet| attack::linger(sheet, ctx))
    }

    fn fight_ends(&self, scene: &mut Scene, ctx: &mut Context) -> Played {
        for sheet in &mut scene.sheets {
            harm::end_fight(sheet, ctx);
            sheet.set_condition(marks::ROUTED, false);
        }
        Ok(())
    }

    fn settle(&self, sheet: &mut Sheet, rules: Rulebook) {
        recipe::settle(sheet, rules);
        items::settle(sheet, rules);
        powers::settle(sheet);
        harm::settle(sheet);
    }

    fn edited(&self, before: &Sheet, sheet: &mut Sheet, ctx: &mut Context) -> Played {
        harm::edited(before, sheet, ctx);
        Ok(())
    }

    fn blank(&self, sheet: &Sheet, rules: Rulebook) -> crate::rules::Blank {
        paper::blank(sheet, rules)
    }
}
