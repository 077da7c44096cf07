//! Black Sword Hack: origins, backgrounds, the Doom die and dark pacts.

mod effects;
mod fight;
mod growth;
mod make;
mod pacts;
mod paper;

use super::roll::{self, DOOM, Edge};
use super::{COINS, HP, SPELLS, combat, gear, has_fallen, hooks, is_down, level, page};
use crate::mechanics::effects::Cast;
use crate::mechanics::{inventory, shop};
use crate::rules::widget::{
    button, field, fold, pairs, primary, section, stack, stat, text, tiles,
};
use crate::rules::{
    Action, Book, Card, Context, Deed, Game, Glance, Input, Item, Kind, Part, Played, Plays,
    Rulebook, Scene, Sheet, Span, Standing, Tone, Tool, View, Widget, kit, refuse,
};
use growth::STORIES;
use pacts::{DEMONS, FAERIE, POINTS, SPIRITS};

pub(super) const ID: &str = "black-sword-hack";
const BACKGROUNDS: &str = "Backgrounds";
const GIFTS: &str = "Gifts";
const ONGOING: &str = "Ongoing damage";

pub struct BlackSword(Book);

impl BlackSword {
    pub fn new() -> Self {
        BlackSword(Book::new(include_str!("book.md").into()))
    }
}

impl Game for BlackSword {
    fn card(&self) -> Card<'_> {
        Card {
            id: ID,
            title: "Black Sword Hack",
            blurb: "Doomed swords, demon pacts and dying empires.",
            hero: "wanderer",
            group: "Band",
            accent: "violet",
            emblem: "M43 5l-2 10-21 19-6-6L33 7zM35 13l-2 2m-3 3l-2 2m-3 3l-2 2M7 25q4-1 7 3l6 6q4 3 3 7\
                     M17 31l-7 7-5 1v4h4l1-5M17 6a8 8 0 1 0 0 12 7 7 0 0 1 0-12",
        }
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
        super::foes::labels(super::LEVEL)
    }

    fn make_foe(&self, line: &str, ctx: &mut Context) -> Played<Sheet> {
        super::foes::sword(self, line, ctx)
    }

    fn parts(&self, sheet: &Sheet, _view: View) -> Vec<Part> {
        let parts = make::PARTS.iter().filter(|_| sheet.kind == Kind::Character);
        parts.map(|label| kit::part(sheet, label)).collect()
    }

    fn roll_part(&self, hero: &mut Sheet, label: &str, ctx: &mut Context) -> Played {
        make::change_part(hero, label, ctx)
    }

    fn coins(&self) -> Vec<String> {
        vec![COINS.to_owned()]
    }

    fn glance(&self, sheet: &Sheet, view: View) -> Glance {
        let line = format!("Doom {}, Armour {}", doom_die(sheet), fight::armour(sheet, view.rules));
        page::glance(self, sheet, sheet.fact(make::ORIGIN).to_owned(), line)
    }

    fn standing(&self, sheet: &Sheet, _rules: Rulebook) -> Standing {
        super::standing(sheet, fight::HELPLESS)
    }

    fn deed<'a>(&self, action: &'a Action) -> Option<Deed<'a>> {
        match action.verb.as_str() {
            "short-rest" => Some(Deed::Rest(6, Span::Turn)),
            "long-rest" => Some(Deed::Rest(1, Span::Day)),
            _ => super::deed(action),
        }
    }

    fn plays(&self, item: &Item, rules: Rulebook) -> Plays {
        let (mut plays, bonus) =
            (gear::plays(item, fight::ARMOUR, rules), rules.read(item).value.magic);
        plays.says.extend((bonus != 0).then(|| format!("its {bonus:+} does nothing in this game")));
        plays
    }

    fn derived(&self, sheet: &Sheet, rules: Rulebook) -> Vec<(String, i64)> {
        if sheet.kind == Kind::Character { fight::derived(sheet, rules) } else { Vec::new() }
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
        let ongoing = page::list(hero, ONGOING, "Roll", view);
        if hero.kind != Kind::Character {
            let toggle = |name: &str| {
                let verb = if hero.is(name) { "edit.drop-condition" } else { "edit.add-condition" };
                button(name, Action::by(hero, verb).with(name)).pressed(hero.is(name))
            };
            let toggles = pairs(vec![toggle(fight::VULNERABLE), toggle(fight::RESISTANT)]);
            return page::other(self, hero, stack(vec![toggles, ongoing]), view);
        }
        let act = |label: &str, verb: &str| button(label, Action::by(hero, verb));
        let doom = stat(DOOM, &doom_die(hero)).tap(Action::by(hero, "doom"));
        let tended =
            button("Roll with a surgeon's help", Action::by(hero, "fallen").with("surgeon"));
        let rests = vec![
            act("Short rest", "short-rest"),
            act("Long rest", "long-rest"),
            act("New session", "session"),
        ];
        let hardships = pairs(vec![act("Pay upkeep", "upkeep"), act("Ongoing damage", "afflict")]);
        vec![
            stack(vec![
                page::vitals(self, hero, doom, view),
                page::doomed(hero),
                tended.when(has_fallen(hero)),
            ]),
            ongoing,
            page::fight(self, hero, view),
            page::list(hero, DEMONS, "Invoke", view),
            page::list(hero, SPIRITS, "Call", view),
            page::list(hero, SPELLS, "Cast", view),
            page::list(hero, FAERIE, "", view),
            page::list(hero, BACKGROUNDS, "", view),
            gifts(hero, view),
            page::gear(
                hero,
                text(&format!("Armour {}", fight::armour(hero, view.rules))),
                "Mail (Armour 2), Oil (Ud6)",
                view,
            ),
            section("Rest", "Rests", vec![tiles(rests), hardships]),
            stories(hero, view),
            dark_pacts(hero, view),
            kit::details(hero, &[make::ORIGIN]),
        ]
    }

    fn clash(&self, attackers: &[&Sheet], targets: &[&Sheet], view: View) -> Vec<Widget> {
        page::clash(self, attackers, targets, view)
    }

    fn referee(&self, _view: View) -> Vec<Widget> {
        page::referee(
            self,
            &[("Initiative", "initiative"), ("Morale", "morale")],
            [("Short rest", "short-rest"), ("Long rest", "long-rest")],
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
            "use" => return pacts::invoke(self, scene, action, ctx),
            "morale" => return morale(scene, ctx),
            "learn" => {
                return pacts::learn(self, scene.sheet_mut(&action.who)?, action.arg(0), ctx);
            }
            "doom" => roll_doom,
            "fallen" => return fight::helpless(self, scene, action, ctx),
            "short-rest" | "long-rest" if !hooks::come_round(self, scene, &action.who, ctx)? => {
                return Ok(());
            }
            "afflict" => fight::afflict,
            "short-rest" => growth::short_rest,
            "long-rest" => growth::long_rest,
            "session" => growth::new_session,
            "upkeep" => growth::upkeep,
            "story" => growth::story,
            "level-up" => growth::level_up,
            "gift" => growth::new_gift,
            "week" => pacts::new_week,
            "build" => pacts::build,
            "runic" => pacts::runic_weapon,
            _ => return super::apply(self, scene, action, ctx),
        };
        rule(scene.sheet_mut(&action.who)?, action, ctx)
    }

    fn time_passes(&self, span: Span, scene: &mut Scene, ctx: &mut Context) -> Played {
        if span == Span::Day {
            super::dawn(scene);
        }
        scene.sheets.iter_mut().try_for_each(|sheet| fight::end_turn(sheet, ctx))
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

fn doom_die(hero: &Sheet) -> String {
    if roll::is_doomed(hero) { "spent".to_owned() } else { format!("Ud{}", hero.scores.get(DOOM)) }
}

fn roll_doom(hero: &mut Sheet, _action: &Action, ctx: &mut Context) -> Played {
    ctx.title_for(hero, DOOM, DOOM);
    let tone = if roll::doom(hero, Edge::default(), ctx)? > 2 { Tone::Good } else { Tone::Bad };
    ctx.verdict(tone, &format!("Doom {}", doom_die(hero)));
    Ok(())
}

fn morale(scene: &Scene, ctx: &mut Context) -> Played {
    let standing = scene.all(Kind::Foe).into_iter().filter(|foe| !is_down(foe));
    let Some(highest) = standing.map(level).max() else {
        return refuse("Morale needs a foe who is still standing.");
    };
    let roll = ctx.roll("d12", "morale")?;
    ctx.title("Morale", "Morale");
    ctx.say(&format!("{roll} against level {highest}."));
    ctx.verdict(Tone::Plain, if roll >= highest { "They flee" } else { "They hold" });
    Ok(())
}

fn gifts(hero: &Sheet, view: View) -> Widget {
    let due = growth::gifts_due(hero);
    let choose = primary("Choose a gift", Action::by(hero, "gift")).note(&format!("{due} due"));
    let body = vec![stack(page::rows(hero, GIFTS, "", view)), choose.when(due > 0)];
    section(GIFTS, GIFTS, body).when(due > 0 || !hero.list(GIFTS).is_empty())
}

fn stories(hero: &Sheet, view: View) -> Widget {
    let due = hero.scores.get(STORIES) >= level(hero);
    let level_up = if due { primary } else { button };
    let told = Action::by(hero, "story");
    let body = vec![
        stack(page::rows(hero, STORIES, "", view)),
        field("An adventure survived", "", Input::Submit("Add story"), told),
        level_up("Level up", Action::by(hero, "level-up")).note(&format!(
            "Stories {} of {}",
            hero.scores.get(STORIES),
            level(hero)
        )),
    ];
    section(STORIES, STORIES, body)
}

fn dark_pacts(hero: &Sheet, view: View) -> Widget {
    let learn = |(label, list): (&str, &str)| button(label, Action::by(hero, "learn").with(list));
    let lists = [
        ("New demon", DEMONS),
        ("New spirit", SPIRITS),
        ("Learn a spell", SPELLS),
        ("New faerie tie", FAERIE),
    ];
    let mut pacts: Vec<_> = lists.map(learn).into();
    pacts.push(button("Runic weapon", Action::by(hero, "runic")));
    pacts.push(button("New gift", Action::by(hero, "gift")));
    let workshop = vec![
        kit::track(hero, POINTS),
        pairs(vec![
            button("Build a marvel", Action::by(hero, "build")),
            button("New week", Action::by(hero, "week")),
        ]),
    ];
    stack(vec![
        section("Workshop", "Twisted science", workshop)
            .when(super::knows(hero, "Inventor", view.rules)),
        fold("Make a dark pact", vec![pairs(pacts), kit::rule("Dark pacts")]),
    ])
}
